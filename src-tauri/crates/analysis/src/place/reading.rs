//! Each hop's samples, sorted by what we were doing when they were sent.

use super::filter;
use super::layout::{self, Span};
use crate::load::Delivery;
use crate::stats::{MEDIAN, UPPER_QUARTILE, least, median, quantile};
use crate::tcp::RTT_WITH_JITTER;
use burstscope_model::*;

/// Fewer give no quartile worth the name.
pub const FEWEST_SAMPLES: usize = 5;
/// A hop that loses this much more than one behind it drops its own replies.
const OWN_DROPS: f64 = 0.1;
/// With fewer, one lost probe is more than 5%.
const FEWEST_FOR_A_LOSS: usize = 20;
/// Small counts of lost probes differ by this factor between hops.
const CHANCE: f64 = 2.0;
/// What a busy computer at either end may add to the one handshake that a short download is timed by.
const SLOW_HANDSHAKE: Millis = Millis(35.0);

pub type Sample = (Millis, Option<Millis>);

pub struct Reading {
    pub distance: Option<u8>,
    pub address: Option<std::net::IpAddr>,
    pub is_end: bool,
    pub is_gateway: bool,
    pub counts_losses: bool,
    pub all: Vec<Sample>,
    pub idle: Vec<Sample>,
    pub loaded: Vec<Sample>,
    pub least: Option<Millis>,
}

/// The hops in the order in which a packet meets them.
pub struct Way {
    pub hops: Vec<Reading>,
    /// For each hop: the links between it and the one before.
    pub spans: Vec<Span>,
    pub end: PathEnd,
    /// Whether the proxy or filter runs on this computer.
    pub ends_here: bool,
    pub link: Option<LocalLink>,
    /// At which the transfer, or the page's files, crossed these hops.
    pub speed: Option<Rate>,
    pub delivery: Option<Delivery>,
    pub loaded_rate: Option<Rate>,
    /// Whether something other than TCP showed that the site is as far away as its handshake says.
    pub end_is_confirmed: bool,
}

pub fn answers(samples: &[Sample]) -> impl Iterator<Item = Millis> {
    samples.iter().filter_map(|(_, rtt)| *rtt)
}

/// `None` of too few answers.
pub fn level(samples: &[Sample], share: f64) -> Option<Millis> {
    quantile(answers(samples), share).filter(|_| answers(samples).count() >= FEWEST_SAMPLES)
}

pub fn lost(samples: &[Sample]) -> usize {
    samples.len() - answers(samples).count()
}

pub fn during(samples: &[Sample], stretches: &[Stretch]) -> Vec<Sample> {
    let is_within =
        |at: Millis| stretches.iter().any(|stretch| (stretch.start_ms..=stretch.end_ms).contains(&at));
    samples.iter().copied().filter(|(at, _)| is_within(*at)).collect()
}

/// A firewall's mark may steer one port into a tunnel, which no routing table shows. TCP's best round trip is then far
/// longer than the usual one of the probes that reached the same server meanwhile.
fn took_a_shorter_route(side: &Side, path: &Path) -> bool {
    let end = path.hops.last().filter(|hop| hop.is_end && hop.probe != ProbeKind::Handshake);
    let meanwhile = [Stretch { start_ms: Millis::ZERO, end_ms: side.phases.total_ms }];
    let probes = end.and_then(|end| level(&during(&end.samples, &meanwhile), MEDIAN));
    // A busy browser stamps its handshakes late.
    side.rtt_ms
        .filter(|_| side.load.is_none())
        .zip(probes)
        .is_some_and(|(tcp, probes)| tcp > probes * RTT_WITH_JITTER + SLOW_HANDSHAKE)
}

impl Reading {
    fn of(hop: &PathHop, path: &Path, is_gateway: bool) -> Reading {
        Reading {
            distance: hop.distance,
            address: hop.address,
            is_end: hop.is_end,
            is_gateway,
            counts_losses: hop.probe != ProbeKind::Expiry,
            all: hop.samples.clone(),
            idle: during(&hop.samples, &path.idle),
            loaded: during(&hop.samples, &path.loaded),
            least: least(answers(&hop.samples)),
        }
    }

    /// Of all its probes, where enough were sent to say.
    pub fn loss(&self) -> Option<f64> {
        (self.counts_losses && self.all.len() >= FEWEST_FOR_A_LOSS)
            .then(|| lost(&self.all) as f64 / self.all.len() as f64)
    }
}

impl Way {
    /// Also notes in `path` where it ends, and each hop's place and figures.
    pub fn of(side: &Side, path: &mut Path) -> Way {
        filter::drop_its_answers(side, path);
        if took_a_shorter_route(side, path) {
            path.hops.clear();
        }
        let (end, beyond) = filter::end_of(side, path);
        (path.end, path.beyond_ms) = (end, beyond);
        let delivery = side.load.as_ref().and_then(Delivery::of);
        let speed = (filter::follow_upload(side, path).or_else(|| side.transfer.as_ref()?.speed_rate))
            .or(delivery.map(Delivery::speed));
        let gateway = path.gateway.iter().map(|hop| Reading::of(hop, path, true));
        let hops: Vec<Reading> =
            gateway.chain(path.hops.iter().map(|hop| Reading::of(hop, path, false))).collect();
        let is_loopback = side.server.is_some_and(|server| server.ip().to_canonical().is_loopback());
        let spans = match is_loopback {
            true => vec![Span { places: vec![Place::ThisComputer], is_certain: true }; hops.len()],
            false => layout::spans(&hops, path.is_tunnelled(), end),
        };
        for (index, hop) in path.gateway.iter_mut().chain(&mut path.hops).enumerate() {
            let reading = &hops[index];
            let behind = least(hops[index + 1..].iter().filter_map(Reading::loss));
            hop.place = spans[index].places.last().copied();
            hop.figures = HopFigures {
                least_ms: reading.least,
                idle_ms: median(answers(&reading.idle)),
                loaded_ms: level(&reading.loaded, UPPER_QUARTILE),
                loss_percent: reading.loss().map(|loss| rounded(loss * 100.0)),
                drops_replies: reading
                    .loss()
                    .zip(behind)
                    .is_some_and(|(own, behind)| own > behind * CHANCE + OWN_DROPS),
            };
        }
        let first_router = hops.first().filter(|hop| !hop.is_end).and_then(|hop| hop.least);
        let is_nearer_than_router = filter::tcp_rtt(side)
            .zip(first_router)
            .is_some_and(|(tcp, router)| tcp * RTT_WITH_JITTER < router);
        Way {
            end_is_confirmed: end == PathEnd::Site && filter::outermost(&path.hops).is_some(),
            ends_here: end != PathEnd::Site && (is_loopback || is_nearer_than_router),
            hops,
            spans,
            end,
            speed,
            delivery,
            loaded_rate: path.loaded_rate,
            link: path.link.clone(),
        }
    }

    /// The place of the proxy or filter.
    pub fn the_box(&self) -> Place {
        if self.ends_here { Place::ThisComputer } else { Place::Proxy }
    }

    pub fn is_tunnelled(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.vpn)
    }

    /// The round trip to the farthest hop that answers, while we are idle.
    pub fn idle_rtt(&self) -> Option<Millis> {
        self.hops.iter().rev().find_map(|hop| level(&hop.idle, MEDIAN))
    }
}
