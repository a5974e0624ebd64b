//! Which link loses packets. A few hundred probes meet only a handful of losses, so each link's claim is
//! weighed by how likely it makes all the hops' counts, with any hop free to drop replies of its own.

use super::onset::{self, Shown};
use super::queue::rise;
use super::reading::{Reading, Way, lost};
use super::symptoms;
use crate::candidates::Candidates;
use crate::stats::UPPER_QUARTILE;
use crate::tcp::{MATHIS, USUAL_MSS};
use burstscope_model::*;

/// The share of its own replies that a hop drops, and how common that is. Even a sound one misses the odd one.
const OWN_DROPS: [(f64, f64); 8] = [
    (0.0003, 0.85),
    (0.01, 0.01),
    (0.04, 0.015),
    (0.1, 0.025),
    (0.2, 0.025),
    (0.3, 0.025),
    (0.5, 0.025),
    (0.85, 0.025),
];
/// The losses that are tried, from the least up by a factor each.
const LEAST_LOSS: f64 = 0.002;
const LOSS_FACTOR: f64 = 1.4;
const LOSS_STEPS: i32 = 15;
/// Probes cross each link twice, and TCP's own count is rough: they agree to within about this factor.
const AGREEMENT: f64 = 2.5;
/// How often a loss spares small packets, as a policer's or a marginal radio's does.
const UNSEEN: f64 = 0.1;
/// Before any probe, for a page whose connections could not be watched.
const EVEN: f64 = 0.5;
const SURE: f64 = 0.99;
const LIKELY: f64 = 0.9;
const NAMED: f64 = 0.7;
/// The suspects together hold this much of the odds.
const SUSPECTED: f64 = 0.95;
/// Under a queue this long, losses are its overflow.
const FULL_QUEUE: Millis = Millis(10.0);
/// CUBIC does up to twice as well as Mathis's window.
const FASTEST_AGREEMENT: f64 = 2.0 * AGREEMENT;

struct Odds {
    /// That the loss begins on the way into each hop. What they lack of 1 is that the probes did not meet it.
    by_hop: Vec<f64>,
    loss: f64,
}

/// Lost and sent.
pub fn counts(way: &Way, hop: &Reading) -> Option<(usize, usize)> {
    let queued = onset::persisting(way, |hop| rise(hop, UPPER_QUARTILE)).into_iter().flatten().last();
    let samples = if queued.is_some_and(|queue| queue >= FULL_QUEUE.0) { &hop.idle } else { &hop.all };
    hop.counts_losses.then(|| (lost(samples), samples.len()))
}

fn log_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let greatest = logs.clone().fold(f64::MIN, f64::max);
    greatest + logs.map(|log| (log - greatest).exp()).sum::<f64>().ln()
}

fn log_likelihood((lost, sent): (usize, usize), on_the_way: f64) -> f64 {
    log_sum(OWN_DROPS.iter().map(|(own, weight)| {
        let kept = (1.0 - on_the_way) * (1.0 - own);
        weight.ln() + lost as f64 * (1.0 - kept).ln() + (sent - lost) as f64 * kept.ln()
    }))
}

/// `expected` is the loss that TCP met. `unseen` is how likely it is beforehand that the probes meet none.
fn odds(counts: &[(usize, usize)], expected: Option<f64>, unseen: f64) -> Odds {
    let losses = (0..LOSS_STEPS).map(|step| LEAST_LOSS * LOSS_FACTOR.powi(step));
    let closeness = |loss: f64| expected.map_or(0.0, |it| -((loss / it).ln() / AGREEMENT.ln()).powi(2) / 2.0);
    let each = ((1.0 - unseen) / counts.len() as f64).ln() - log_sum(losses.clone().map(closeness));
    let of = |onset: usize, loss: f64| -> f64 {
        let hops = counts.iter().enumerate();
        hops.map(|(hop, counts)| log_likelihood(*counts, if hop >= onset { loss } else { 0.0 })).sum()
    };
    let claims: Vec<(usize, f64, f64)> = (0..counts.len())
        .flat_map(|onset| losses.clone().map(move |loss| (onset, loss)))
        .map(|(onset, loss)| (onset, loss, each + closeness(loss) + of(onset, loss)))
        .collect();
    let whole = log_sum(claims.iter().map(|claim| claim.2).chain([unseen.ln() + of(0, 0.0)]));
    let mut by_hop = vec![0.0; counts.len()];
    claims.iter().for_each(|(onset, _, log)| by_hop[*onset] += (log - whole).exp());
    Odds { by_hop, loss: claims.iter().max_by(|a, b| a.2.total_cmp(&b.2)).map_or(0.0, |claim| claim.1) }
}

fn odds_of(way: &Way, expected: Option<f64>, unseen: f64) -> Odds {
    let counts: Vec<_> = way.hops.iter().map(|hop| counts(way, hop).unwrap_or_default()).collect();
    odds(&counts, expected, unseen)
}

/// A policer or a full queue drops only under load.
fn idle_odds(way: &Way, unseen: f64) -> Odds {
    let count = |hop: &Reading| if hop.counts_losses { (lost(&hop.idle), hop.idle.len()) } else { (0, 0) };
    odds(&way.hops.iter().map(count).collect::<Vec<_>>(), None, unseen)
}

impl Odds {
    fn of_any_loss(&self) -> f64 {
        self.by_hop.iter().sum()
    }
}

/// Whether more probes are likely to show a loss.
pub fn is_suspected(way: &Way) -> bool {
    idle_odds(way, EVEN).of_any_loss() >= EVEN
}

/// Where probes are lost while nothing else is sent, if they likely are.
pub fn when_idle(way: &Way) -> Option<Shown> {
    let odds = Some(idle_odds(way, 1.0 - UNSEEN)).filter(|odds| odds.of_any_loss() >= LIKELY)?;
    Some(place_of(&odds, way).unwrap_or_default())
}

pub fn locate(leader: &Finding, way: &Way) -> Option<Shown> {
    let is_random = leader.cause == Cause::PacketLoss;
    let met = leader.figures.get(Figure::Loss).filter(|met| is_random && *met > 0.0);
    // In a page, the figure is the probes' own.
    let both_ways = if way.delivery.is_some() { 1.0 } else { AGREEMENT.sqrt() };
    let expected = met.map(|percent| percent / 100.0 * both_ways);
    place_of(&odds_of(way, expected, if is_random { UNSEEN } else { 1.0 - UNSEEN }), way)
}

fn place_of(odds: &Odds, way: &Way) -> Option<Shown> {
    let mut by_place: Vec<(Place, f64, bool)> = Vec::new();
    for (span, odds) in way.spans.iter().zip(&odds.by_hop) {
        for place in &span.places {
            let odds = odds / span.places.len() as f64;
            match by_place.iter_mut().find(|(known, ..)| known == place) {
                Some(entry) => {
                    *entry = (*place, entry.1 + odds, entry.2 && (span.is_certain || odds < 1.0 - SURE))
                }
                None => by_place.push((*place, odds, span.is_certain)),
            }
        }
    }
    by_place.sort_by(|a, b| b.1.total_cmp(&a.1));
    let &(place, best, is_certain) = by_place.first()?;
    if best >= NAMED {
        let confidence = match best {
            SURE.. => Confidence::High,
            LIKELY.. => Confidence::Medium,
            _ => Confidence::Low,
        };
        return Some(Shown::at(place, PathSign::Loss, confidence).sure_if(is_certain));
    }
    let mut held = 0.0;
    let needed = by_place.iter().position(|(_, odds, _)| {
        held += odds;
        held >= SUSPECTED
    })?;
    let mut suspects: Vec<Place> = by_place[..=needed].iter().map(|(place, ..)| *place).collect();
    suspects.sort();
    Some(Shown { suspects, confidence: Confidence::Medium, sign: Some(PathSign::Loss) })
}

/// Where the connections could not show their losses: the probes' loss, if it would hold TCP to about this speed, or
/// delay a step by about that long.
pub fn offer(candidates: &mut Candidates, way: &Way) {
    use Cause::*;
    let (is_page, leader) = (way.delivery.is_some(), candidates.leading_cause());
    let alone = candidates.side.load.as_ref().and_then(|load| load.alone.as_ref());
    let (unseen, needed) = match alone.and_then(|alone| alone.side.finding(PacketLoss)) {
        // One of the page's files lost packets when it was fetched by itself.
        Some(_) => (UNSEEN, NAMED),
        None if is_page => (EVEN, NAMED),
        None => (1.0 - UNSEEN, SURE),
    };
    let odds = idle_odds(way, unseen);
    let Some(rtt) = way.idle_rtt().filter(|_| odds.of_any_loss() >= needed) else { return };
    let allowed = USUAL_MSS / rtt * (MATHIS / odds.loss.sqrt());
    // Timeouts slow a page's short flows further, and its connections each get their share.
    let (slowest, connections) =
        way.delivery.map_or((AGREEMENT, 1.0), |it| (FASTEST_AGREEMENT, it.connections));
    let agrees =
        |speed: &Rate| (1.0 / slowest..FASTEST_AGREEMENT * connections).contains(&(*speed / allowed));
    let speed = way.speed.filter(agrees);

    let mut mimics = symptoms::of(PacketLoss, Millis::ZERO, candidates, way);
    match speed {
        Some(_) => mimics.extend([Unexplained, SenderPacing, Policer, BusyLine]),
        None => mimics.retain(|cause| matches!(cause, ConnectRetry | SlowDns | SlowTls | ServerWait)),
    }
    if !(mimics.contains(&leader) || is_page && speed.is_some()) {
        return;
    }
    mimics.push(PacketLoss);
    let cost =
        if speed.is_some() { symptoms::cost(&mimics, candidates, way) } else { candidates.cost_of(&mimics) };
    let bytes = candidates.side.transfer.as_ref().map(|it| it.bytes).or(way.delivery.map(|it| it.bytes));
    let figures = Figures::of(Figure::Loss, odds.loss * 100.0)
        .and(Figure::Count, (bytes.unwrap_or_default() / USUAL_MSS * odds.loss).round())
        .and_known(Figure::Speed, speed)
        .and(Figure::Rtt, rtt);
    let confidence = if odds.of_any_loss() >= LIKELY { Confidence::Medium } else { Confidence::Low };
    candidates.offer_of_path(&mimics, PacketLoss, cost, confidence, figures);
}
