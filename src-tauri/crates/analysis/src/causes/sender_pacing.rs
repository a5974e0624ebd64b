//! The sender holds back by itself. It falls silent for longer than a round trip with everything acknowledged and
//! the window open: a rate limit or a slow back end. Or it writes equal pieces on a timer of its own. Or it sends
//! evenly at one rate, with no queue, on a line that its first flight showed to be faster.
//!
//! Silences are easily mistaken for time-outs after losses; a timer for a send cap, whose bursts follow our
//! acknowledgements; an even flow for a full link, or for a pacing sender under a send cap, whose rate wanders.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::cadence::{
    IDLE_MARGIN, could_be_a_window, is_evenly_paced, keeps_its_own_time, writes_in_a_round_trip,
};
use crate::measure::silences::{Quiet, before_the_body, idle_after, thinking};
use crate::measure::{Measured, bottleneck, mangling, nagle, rwnd};
use crate::replay::{Limit, Rates};
use crate::stats::{MOST, median, share};
use crate::tcp::SEGMENTS_PER_ACK;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    settled_by: &[(ExperimentKind::Parallel, Showing::Scales)],
    limits_speed: true,
    cured_by_a_cache: true,
    ..Profile::of(Cause::SenderPacing, Ownership::Program)
};

/// One or two silences may be anything. A limit repeats.
const FEWEST_PAUSES: usize = 3;
/// Beyond jitter: as a share of a round trip.
const IDLE_SHARE: f64 = 0.4;
/// A lost tail is a silence too, so pauses must outnumber the episodes of loss.
const PAUSES_PER_LOSS: usize = 3;
/// The share of the transfer that pauses take: to be proposed, and to exclude a send cap whose reader was late.
const NOTABLY_IDLE: f64 = 0.15;
const CLEARLY_IDLE: f64 = 0.25;

fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let steady = on_a_timer(measured).or_else(|| even(measured));
    [frequent_pauses(measured), long_pauses(measured), held_by_nagle(measured), steady]
        .into_iter()
        .flatten()
        .collect()
}

fn pausing(measured: &Measured, idle: &[usize]) -> Sign {
    let transfer = measured.transfer;
    let period = median(transfer.pick(idle).map(|round| round.duration()));
    let figures = Figures::of(Figure::Speed, transfer.bytes() / transfer.duration())
        .and(Figure::Count, idle.len() as f64);
    Sign::new(Cause::SenderPacing, transfer.sender, figures.and_known(Figure::Period, period))
        .sure_if(transfer.stream.shows_losses && transfer.stream.shows_windows, &[Cause::PacketLoss])
        // The clock must be the program's, and not one of TCP's timers.
        .sure_if(mangling::scraps(measured).is_empty(), &[Cause::Middlebox])
        // A shaper lets offloaded bundles through whole, and only timestamps show that they waited in its queue.
        .sure_if(measured.delay.is_exact || whole_segments(measured, idle).is_none(), &[Cause::LinkCapacity])
}

/// How many segments these rounds usually had, if TCP cut them so. A program's write seldom ends with a full one.
fn whole_segments(measured: &Measured, rounds: &[usize]) -> Option<f64> {
    let transfer = measured.transfer;
    let are_whole = share(transfer.pick(rounds).map(|round| transfer.is_full_size(round.bytes))) > MOST;
    Some(median(transfer.pick(rounds).map(|round| round.bytes))? / transfer.mss).filter(|_| are_whole)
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
    // Near by, a narrow link leaves such a silence after every packet or two.
    let is_by_packet = whole_segments(measured, &idle).is_some_and(|segments| segments <= SEGMENTS_PER_ACK);
    let sign = pausing(measured, &idle).sure_if(idle_share > CLEARLY_IDLE, &[Cause::SendWindow]);
    (idle.len() >= FEWEST_PAUSES && few_losses && !is_by_packet && idle_share > NOTABLY_IDLE)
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
    let waits = thinking(measured).chain(before_the_body(measured));
    (waits.filter(|silence| silence.kind == Quiet::Idle).count() < idle.len())
        .then(|| sign.proposing(vec![measured.pauses_after(&idle)], idle))
}

/// Each short write waits for the acknowledgement of the one before, which the receiver delays.
fn held_by_nagle(measured: &Measured) -> Option<Proposal> {
    let transfer = measured.transfer;
    let mut stalls = nagle::stalls(transfer, transfer.stream);
    stalls.retain(|(at, _)| (transfer.start()..transfer.end()).contains(at));
    let mut rounds: Vec<usize> = stalls.iter().map(|(at, _)| transfer.round_at(*at)).collect();
    rounds.dedup();
    let held: Millis = stalls.iter().map(|(_, held)| *held).sum();
    let figures = Figures::of(Figure::Speed, transfer.bytes() / transfer.duration()).and(Figure::Held, held);
    let sign =
        Sign::new(Cause::SenderPacing, transfer.sender, figures.and(Figure::Count, stalls.len() as f64));
    (rounds.len() >= FEWEST_PAUSES).then(|| sign.proposing(vec![measured.pauses_after(&rounds)], rounds))
}

fn at_its_pace(sign: Sign, measured: &Measured, rate: Rate) -> Proposal {
    sign.proposing(vec![Limit::Rate(Rates::constant(rate))], measured.steady.rounds.clone())
}

fn on_a_timer(measured: &Measured) -> Option<Proposal> {
    let (cadence, flow) = measured.steady.cadence.zip(measured.steady.shape)?;
    let figures = Figures::of(Figure::Speed, flow.rate).and(Figure::Period, cadence.period);
    let sign = Sign::new(Cause::SenderPacing, measured.transfer.sender, figures)
        .sure_if(!writes_in_a_round_trip(measured).is_some_and(could_be_a_window), &[Cause::SendWindow]);
    (keeps_its_own_time(measured) && !bottleneck::holds_a_queue(measured) && !rwnd::is_full(measured))
        .then(|| at_its_pace(sign, measured, flow.rate))
}

fn even(measured: &Measured) -> Option<Proposal> {
    let (transfer, flow) = (measured.transfer, measured.steady.shape?);
    if !is_evenly_paced(measured) {
        return None;
    }
    let sign = match transfer.trace.established {
        None => Sign::unexplained(&[Cause::SenderPacing, Cause::LinkCapacity]),
        // Near by, nothing else tells a pace from a shaper.
        _ if transfer.hides_round_trips() && !measured.delay.is_exact => {
            Sign::unexplained(&[Cause::SenderPacing, Cause::LinkCapacity])
        }
        // A shaper also lets a first flight through at once; only the absence of its queue excludes it. One on
        // the sender itself pushes back instead of queueing.
        Some(_) => Sign::new(Cause::SenderPacing, transfer.sender, Figures::of(Figure::Speed, flow.rate))
            .sure_if(
                measured.delay.is_timed && flow.started_faster() && !transfer.hides_round_trips(),
                &[Cause::LinkCapacity],
            ),
    };
    Some(at_its_pace(sign, measured, flow.rate))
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
