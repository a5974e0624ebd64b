//! One hop's samples, and the kind of probe that it answers best.

use crate::probe::Means;
use burstscope_model::{HopFigures, Millis, PathHop, ProbeKind, Stretch};
use std::net::IpAddr;

/// A hop that drops three replies in ten misses this many in a row once in a hundred.
const SILENT_AFTER: usize = 4;
/// A kind that got no answer is tried again this often, in case the whole path had stalled.
const RETRY_SILENT: Millis = Millis(1_000.0);
/// TCP hardly moves at such a loss, so it is more likely the hop's own rationing.
const PATCHY: f64 = 0.12;
const ENOUGH_TO_COMPARE: usize = 12;
/// Expiries are rationed, and each handshake costs the server a little.
const BETWEEN_LAST_RESORTS: Millis = Millis(200.0);
/// Beyond twice the last round trip, so that a queue which is still growing is not taken for silence.
const OVERDUE: Millis = Millis(250.0);
/// A reply that is this late is of no more use to TCP than a lost one.
const LOST_AFTER: Millis = Millis(3_000.0);

#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub kind: ProbeKind,
    pub at: Millis,
    pub rtt: Option<Millis>,
}

/// The route of the probes that are addressed to the hop itself, beside the connection's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    Unchecked {
        tries: u8,
        last_at: Millis,
    },
    Same,
    /// They say nothing of the connection, so only probes for the server count.
    Other,
}

pub struct Station {
    pub address: IpAddr,
    pub distance: Option<u8>,
    pub is_end: bool,
    pub is_gateway: bool,
    pub route: Route,
    pub samples: Vec<Sample>,
    /// The station with the lowest is probed next.
    pub turn: f64,
    /// Set when this computer refused to send to it.
    pub refused_at: Option<Millis>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    pub answered: usize,
    pub missing: usize,
}

impl Tally {
    pub fn loss(self) -> f64 {
        self.missing as f64 / (self.answered + self.missing).max(1) as f64
    }

    fn is_silent(self) -> bool {
        self.answered == 0 && self.missing >= SILENT_AFTER
    }

    fn is_telling(self) -> bool {
        self.answered + self.missing >= ENOUGH_TO_COMPARE
    }

    pub fn is_patchy(self) -> bool {
        self.is_telling() && self.loss() >= PATCHY
    }
}

impl Station {
    pub fn router(address: IpAddr, distance: u8) -> Station {
        Station { distance: Some(distance), is_end: false, ..Station::end(address) }
    }

    pub fn end(address: IpAddr) -> Station {
        let samples = Vec::new();
        Station {
            address,
            distance: None,
            is_end: true,
            is_gateway: false,
            route: Route::Unchecked { tries: 0, last_at: Millis(f64::MIN) },
            samples,
            turn: 0.0,
            refused_at: None,
        }
    }

    pub fn into_gateway(self) -> Station {
        Station { is_gateway: true, ..self }
    }

    pub fn resumed(hop: &PathHop) -> Option<Station> {
        let samples = hop.samples.iter().map(|&(at, rtt)| Sample { kind: hop.probe, at, rtt }).collect();
        Some(Station { distance: hop.distance, is_end: hop.is_end, samples, ..Station::end(hop.address?) })
    }

    pub fn is_router_at(&self, distance: u8) -> bool {
        !self.is_end && !self.is_gateway && self.distance == Some(distance)
    }

    /// Only the newest sample can be withdrawn, since replies find theirs by position.
    pub fn withdraw(&mut self, sample: usize, now: Millis) {
        self.samples.truncate(sample);
        // macOS refuses every send to the local network unless the user has allowed it. Expiries go to the server.
        if self.refused_at.replace(now).is_some() && self.best(now).is_none() && !self.is_end {
            self.route = Route::Other;
        }
    }

    fn counts(&self, kind: ProbeKind) -> bool {
        self.route != Route::Other || matches!(kind, ProbeKind::Expiry | ProbeKind::Handshake)
    }

    fn on_route(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.samples.iter().filter(|sample| self.counts(sample.kind))
    }

    fn of_kind(&self, kind: ProbeKind) -> impl DoubleEndedIterator<Item = &Sample> {
        self.on_route().filter(move |sample| sample.kind == kind)
    }

    fn tally(&self, kind: ProbeKind, now: Millis) -> Tally {
        let last_rtt = self.on_route().rev().find_map(|sample| sample.rtt).unwrap_or_default();
        let overdue = now - OVERDUE - last_rtt * 2.0;
        let mut tally = Tally::default();
        for sample in self.of_kind(kind) {
            tally.answered += usize::from(sample.rtt.is_some());
            tally.missing += usize::from(sample.rtt.is_none() && sample.at < overdue);
        }
        tally
    }

    /// Of the kinds whose losses count, the one that it answers most faithfully.
    pub fn best(&self, now: Millis) -> Option<(ProbeKind, Tally)> {
        let tallies = [ProbeKind::Echo, ProbeKind::Reset, ProbeKind::Handshake]
            .map(|kind| (kind, self.tally(kind, now)));
        // Laplace's rule, so that a few lucky answers do not outrank a long record.
        let doubt = |tally: &Tally| (tally.missing + 1) as f64 / (tally.answered + tally.missing + 2) as f64;
        let answering = tallies.into_iter().filter(|(_, tally)| tally.answered > 0);
        answering.min_by(|a, b| doubt(&a.1).total_cmp(&doubt(&b.1)))
    }

    /// `None` if it should be left alone for now.
    pub fn next_kind(&self, means: Means, now: Millis) -> Option<ProbeKind> {
        if self.refused_at.is_some_and(|at| now - at < RETRY_SILENT) {
            return None;
        }
        let has_rested =
            |kind, pause| self.of_kind(kind).next_back().is_none_or(|sample| now - sample.at >= pause);
        let allowed = [(ProbeKind::Echo, means.echo), (ProbeKind::Reset, means.reset)];
        let direct = || {
            allowed
                .iter()
                .filter(|(kind, is_allowed)| *is_allowed && self.counts(*kind))
                .map(|(kind, _)| *kind)
        };
        let best = self.best(now).filter(|(kind, _)| *kind != ProbeKind::Handshake);
        if let Some((kind, _)) = best.filter(|(_, tally)| !tally.is_patchy()) {
            return Some(kind);
        }
        let is_untried = |kind: &ProbeKind| {
            let tally = self.tally(*kind, now);
            !tally.is_silent() && !tally.is_telling()
        };
        let last_resort = if self.is_end { ProbeKind::Handshake } else { ProbeKind::Expiry };
        direct()
            .find(is_untried)
            .or(best.map(|(kind, _)| kind))
            .or_else(|| direct().find(|kind| has_rested(*kind, RETRY_SILENT)))
            // An expiry would go into the tunnel, and the gateway is outside it.
            .or((!self.is_gateway && has_rested(last_resort, BETWEEN_LAST_RESORTS)).then_some(last_resort))
    }

    /// Every answer gives a delay. Only the best kind's silences are losses, unless it is patchy too: then the
    /// path itself may be, and to keep only the others' answers would flatter this hop.
    pub fn as_hop(&self, now: Millis, absences: &[Stretch]) -> Option<PathHop> {
        let (probe, best) = self.best(now).unwrap_or((ProbeKind::Expiry, Tally::default()));
        let counted = [ProbeKind::Echo, ProbeKind::Reset, ProbeKind::Handshake].map(|kind| {
            (kind == probe || best.is_patchy() && self.tally(kind, now).answered > 0).then_some(kind)
        });
        let answered = self.on_route().filter(|sample| sample.rtt.is_some());
        let last_answered = answered.map(|sample| sample.at).reduce(Millis::max)?;
        // Queues keep their order, so a probe that a later one overtook is gone. A newer one may yet come.
        let is_lost = |sample: &Sample| {
            let is_gone = sample.at < last_answered || now - sample.at > LOST_AFTER;
            counted.contains(&Some(sample.kind)) && is_gone
        };
        let met_absence = |sample: &Sample| {
            let heard = sample.at + sample.rtt.unwrap_or_default();
            absences.iter().any(|absence| sample.at < absence.end_ms && heard > absence.start_ms)
        };
        let mut samples: Vec<_> = (self.on_route())
            .filter(|sample| (sample.rtt.is_some() || is_lost(sample)) && !met_absence(sample))
            .map(|sample| (sample.at, sample.rtt))
            .collect();
        samples.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        Some(PathHop {
            distance: self.distance,
            address: Some(self.address),
            is_end: self.is_end,
            probe,
            samples,
            place: None,
            figures: HopFigures::default(),
        })
    }
}
