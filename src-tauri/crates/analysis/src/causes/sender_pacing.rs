//! The sender holds back by itself. It falls silent for longer than a round trip with everything acknowledged and
//! the window open: a rate limit or a slow back end. Or it writes equal pieces on a timer of its own. Or it sends
//! evenly at one rate, with no queue, on a line that its first flight showed to be faster.
//!
//! Silences are easily mistaken for time-outs after losses; a timer for a send cap, whose bursts follow our
//! acknowledgements; an even flow for a full link, or for a pacing sender under a send cap, whose rate wanders.

use super::{Case, Profile, Proposal, Role, Sign, link_capacity, receive_window, server_wait};
use crate::measure::cadence::Cadence;
use crate::measure::regime::Regime;
use crate::measure::silences::{Quiet, idle_after};
use crate::measure::{Measured, nagle};
use crate::replay::{Limit, Rates};
use crate::stats::median;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    cured_by_a_cache: true,
    ..Profile::of(Cause::SenderPacing, Role::Program)
};

/// One or two silences may be anything. A limit repeats.
const FEWEST_PAUSES: usize = 3;
/// Beyond jitter: this share of a round trip, and a host's own moment.
const IDLE_SHARE: f64 = 0.4;
const IDLE_MARGIN: Millis = Millis(2.0);
/// A fixed pace below the line's speed loses nothing by itself.
const MOST_EPISODES: usize = 2;
/// A round takes this much more than the least round trip with jitter, and hardly less.
const LONGEST_ROUND: f64 = 1.7;
const SOONEST_ROUND: f64 = 1.03;
/// The same over the typical round trip, on a calm path.
const USUAL_ROUND: f64 = 1.2;
/// A send buffer releases its window in one burst, or in two.
const WINDOW_PARTS: f64 = 2.0;
/// A lost tail is a silence too, so pauses must outnumber the episodes of loss.
const PAUSES_PER_LOSS: usize = 3;
/// The share of the transfer that pauses take: to be proposed, and to exclude a send cap whose reader was late.
const NOTABLY_IDLE: f64 = 0.15;
const CLEARLY_IDLE: f64 = 0.25;
/// The share of the writes that must keep to one size and one period. Jitter merges or splits the others.
const REGULAR: f64 = 0.6;
/// Jitter makes an interval late by about its spread, and not by twice that.
const LATE_BY_SPREADS: f64 = 2.0;
/// At this loss a loss-based sender is held back, however few the episodes.
const MOST_LOSS: f64 = 0.01;

fn propose(_: &Case, measured: &Measured) -> Vec<Proposal> {
    let steady = measured
        .regimes
        .iter()
        .filter_map(|regime| on_a_timer(measured, regime).or_else(|| even(measured, regime)));
    [frequent_pauses(measured), long_pauses(measured), held_by_nagle(measured)]
        .into_iter()
        .flatten()
        .chain(steady)
        .collect()
}

fn pausing(measured: &Measured, idle: &[usize]) -> Sign {
    let transfer = measured.transfer;
    let period = median(transfer.pick(idle).map(|round| round.duration()));
    let figures = Figures::of(Figure::Speed, transfer.bytes() / transfer.duration())
        .and(Figure::Count, idle.len() as f64);
    Sign::new(Cause::SenderPacing, transfer.sender, figures.and_known(Figure::Period, period))
        .sure_if(transfer.stream.shows_losses && transfer.stream.shows_windows, &[Cause::PacketLoss])
}

/// Silences of any length beyond the round trip take up much of the transfer.
fn frequent_pauses(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let beyond = measured.rtt * IDLE_SHARE + IDLE_MARGIN;
    let others = measured.rounds_before(|kind| kind != Quiet::Idle);
    // No round idles for longer than its silence, which is far cheaper to ask.
    let idle_for = |index: usize| {
        let may_idle = transfer.rounds[index].pause > beyond && others.binary_search(&index).is_err();
        may_idle.then(|| idle_after(transfer, &measured.delay, index)).filter(|idle| *idle > beyond)
    };
    let (idle, lengths): (Vec<usize>, Vec<Millis>) =
        (0..transfer.rounds.len()).filter_map(|index| Some((index, idle_for(index)?))).unzip();
    let few_losses = measured.losses.episodes.len() * PAUSES_PER_LOSS < idle.len();
    let idle_share = lengths.into_iter().sum::<Millis>() / transfer.duration();
    let sign = pausing(measured, &idle).sure_if(idle_share > CLEARLY_IDLE, &[Cause::SendWindow]);
    (idle.len() >= FEWEST_PAUSES && few_losses && idle_share > NOTABLY_IDLE)
        .then(|| sign.proposing(vec![measured.pauses_after(&idle)], idle))
}

fn long_pauses(measured: &Measured) -> Option<Proposal> {
    let idle = measured.rounds_before(|kind| kind == Quiet::Idle);
    let is_shown = measured.silences.iter().all(|silence| silence.kind != Quiet::Idle || silence.is_shown);
    let sign = pausing(measured, &idle)
        .sure_if(
            idle.len() >= FEWEST_PAUSES || is_shown && idle.len() > 1,
            &[Cause::Outage, Cause::ServerWait],
        )
        .sure_if(measured.losses.episodes.len() < idle.len(), &[Cause::PacketLoss])
        .sure_if(!measured.transfer.has_many_requests, &[Cause::ServerWait]);
    (!idle.is_empty() && server_wait::thinking_rounds(measured).len() < idle.len())
        .then(|| sign.proposing(vec![measured.pauses_after(&idle)], idle))
}

fn held_by_nagle(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let stalls =
        nagle::stalls(transfer, transfer.stream).into_iter().filter(|(at, _)| *at >= transfer.start());
    let mut rounds: Vec<usize> = stalls.map(|(at, _)| transfer.round_at(at)).collect();
    rounds.dedup();
    (!rounds.is_empty())
        .then(|| pausing(measured, &rounds).proposing(vec![measured.pauses_after(&rounds)], rounds))
}

/// From the first steady round on, or from the start where the transfer had only one pace.
fn at_its_pace(measured: &Measured, regime: &Regime, rate: Rate) -> Vec<Limit> {
    let from = if regime.is_late { measured.offsets[regime.rounds[0]] } else { Bytes::ZERO };
    vec![Limit::Rate(Rates { pieces: vec![(from..measured.transfer.bytes(), rate)], elsewhere: None })]
}

/// How many writes come in a round trip, if they are of one size that is no whole number of segments, and evenly
/// spaced.
fn writes_in_a_round_trip(measured: &Measured, regime: &Regime) -> Option<f64> {
    let cadence = regime.cadence?;
    let is_a_write = cadence.same_size > REGULAR && !measured.transfer.is_full_size(cadence.size);
    (is_a_write && cadence.on_time > REGULAR).then(|| measured.transfer.rtt.least / cadence.period)
}

fn could_be_a_window(writes: f64) -> bool {
    (1.0 / LONGEST_ROUND..=SOONEST_ROUND).contains(&writes)
        || (WINDOW_PARTS / USUAL_ROUND..=WINDOW_PARTS * SOONEST_ROUND).contains(&writes)
}

/// What a window releases follows the acknowledgements. It comes in one burst for each round trip or a little
/// less often, or in two; never sooner, and not in many even parts. Nor does it run far ahead to catch up.
pub fn keeps_its_own_time(measured: &Measured, regime: &Regime) -> bool {
    let rtt = measured.transfer.rtt;
    let is_the_round_trip =
        |writes: f64| (rtt.least / rtt.typical / USUAL_ROUND..=SOONEST_ROUND).contains(&writes);
    let caught_up = regime.ceiling.as_ref().is_some_and(|ceiling| ceiling.overshoots > 1);
    // A window would have reopened once the whole write was acknowledged, so a longer wait is a timer's.
    let idles = regime.cadence.is_some_and(|cadence| is_late_like_a_clock(measured, cadence, cadence.length));
    writes_in_a_round_trip(measured, regime)
        .is_some_and(|writes| caught_up && !is_the_round_trip(writes) || !could_be_a_window(writes) || idles)
}

/// Whether each write comes later than a round trip and `allowed` after the one before, by far more than the
/// intervals vary. Jitter and other traffic's queues lengthen a round trip too, but not by the same each time.
fn is_late_like_a_clock(measured: &Measured, cadence: Cadence, allowed: Millis) -> bool {
    let late = cadence.period - measured.transfer.rtt.typical - allowed;
    late > IDLE_MARGIN.max(cadence.spread * LATE_BY_SPREADS)
}

/// A window's two parts are rarely of one size and half a round trip apart. Nor do most senders wait for more than a
/// write's first acknowledgements.
pub fn may_keep_its_own_time(measured: &Measured, regime: &Regime) -> bool {
    let waits = regime.cadence.is_some_and(|cadence| is_late_like_a_clock(measured, cadence, Millis::ZERO));
    writes_in_a_round_trip(measured, regime).is_some_and(|writes| writes > SOONEST_ROUND || waits)
}

fn on_a_timer(measured: &Measured, regime: &Regime) -> Option<Proposal> {
    let (cadence, flow) = regime.cadence.zip(regime.shape)?;
    let figures = Figures::of(Figure::Speed, flow.rate).and(Figure::Period, cadence.period);
    let sign = Sign::new(Cause::SenderPacing, measured.transfer.sender, figures).sure_if(
        !writes_in_a_round_trip(measured, regime).is_some_and(could_be_a_window),
        &[Cause::SendWindow],
    );
    (keeps_its_own_time(measured, regime)
        && !link_capacity::holds_a_queue(measured, regime)
        && !receive_window::is_full(measured, regime))
    .then(|| sign.proposing(at_its_pace(measured, regime, flow.rate), regime.rounds.clone()))
}

fn even(measured: &Measured, regime: &Regime) -> Option<Proposal> {
    let (transfer, flow) = (measured.transfer, regime.shape?);
    let loses = measured.losses.episodes.len() > MOST_EPISODES || transfer.loss_share() > MOST_LOSS;
    if !flow.is_even()
        || flow.went_faster()
        || loses
        || link_capacity::fits(measured, regime)
        || receive_window::is_full(measured, regime)
    {
        return None;
    }
    let sign = match transfer.trace.established {
        None => Sign::unexplained(&[Cause::SenderPacing, Cause::LinkCapacity]),
        // A shaper also lets a first flight through at once; only the absence of its queue excludes it. One on
        // the sender itself pushes back instead of queueing.
        Some(_) => Sign::new(Cause::SenderPacing, transfer.sender, Figures::of(Figure::Speed, flow.rate))
            .sure_if(
                measured.delay.is_timed && flow.started_faster() && !transfer.hides_round_trips(),
                &[Cause::LinkCapacity],
            ),
    };
    Some(sign.proposing(at_its_pace(measured, regime, flow.rate), regime.rounds.clone()))
}

/// Whether the flow is even enough to be a fixed pace, with which a level flight comes by itself.
pub fn is_paced(measured: &Measured, regime: &Regime) -> bool {
    keeps_its_own_time(measured, regime) || even(measured, regime).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn repeated_silences_with_everything_acknowledged_are_the_senders() {
        let download = (0..6).fold(Download::healthy(), |download, _| download.wait(500.0).flights([40]));
        assert_eq!(download.signs(&PROFILE), [(Cause::SenderPacing, Party::Server, Confidence::High)]);
    }

    #[test]
    fn an_even_flow_is_paced_only_if_no_queue_stands() {
        let signs = |queue| {
            let start = Download::requested().flights([10]).with(|it| it.queue = Millis(queue));
            start.evenly(1_000, Millis(2.0)).signs(&PROFILE)
        };
        assert_eq!(signs(0.0), [(Cause::SenderPacing, Party::Server, Confidence::High)]);
        assert_eq!(signs(60.0), []);
    }
}
