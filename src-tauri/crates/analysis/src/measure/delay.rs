//! How much each round was delayed, on the data's way and on that of its acknowledgements.

use crate::rounds::Round;
use crate::stats::{NEAR_LEAST, TOP_DECILE, UPPER_QUARTILE, greatest, least, median, quantile, share};
use crate::trace::within;
use crate::transfer::Transfer;
use burstscope_model::{Millis, Time};

/// With less in flight, a receiver may sit on its acknowledgement (RFC 5681, 4.2), which is no queue.
const SEGMENTS_ACKED_AT_ONCE: f64 = 4.0;
/// TCP timestamps commonly tick this often, at both ends.
const TICKS: Millis = Millis(2.0);
/// A queue fills and drains over many round trips, whereas jitter is new in each.
const STEPS_IN_A_DRIFT: f64 = 3.0;
/// In fewer, the kernel's average changes a few times with timestamps or without.
const FEWEST_ROUNDS: usize = 6;
/// A round that is silent for this share of itself leaves the line time to drain a queue of its own data.
const THIN: f64 = 0.33;
/// A neighbour moves its queue by more than this even within the few rounds of a short download.
const STEADY: f64 = 0.08;
const LEAST_WANDER: Millis = Millis(10.0);
/// A period this many times the least round trip is a pause, whatever the queues.
const LONGEST_PERIOD: f64 = 4.0;
/// With timestamps, the kernel's average changes at least this often.
const ROUNDS_PER_SAMPLE: usize = 2;
/// The earlier rounds whose silences the average still remembers.
const ROUNDS_IN_THE_AVERAGE: usize = 2;
/// Growth in no more than a bare majority of the rounds may be chance.
const GROWING: f64 = 0.6;

pub struct Delay {
    /// For each round: its delay on the data's way above that of the least delayed one. Seen from the sender or from
    /// a socket, that of both ways.
    pub forward: Vec<Option<Millis>>,
    /// For each round: its round trip, queues included and the sender's idle time not.
    pub loaded_rtt: Vec<Option<Millis>>,
    /// Whether timestamps show the delay, and whether they do so for each packet rather than as an average.
    pub is_timed: bool,
    pub is_exact: bool,
    /// The round trips that our own data cannot have lengthened: the handshake's, and those of thin rounds' heads.
    pub unloaded_rtts: Vec<Millis>,
}

fn during(samples: &[(Time, Millis)], round: &Round) -> impl Iterator<Item = Millis> {
    within(samples, |(at, _)| *at, round.start, round.last).iter().map(|(_, delay)| *delay)
}

fn is_thin(round: &Round) -> bool {
    !round.is_last && round.pause > round.duration() * THIN
}

impl Delay {
    pub fn of(transfer: &Transfer) -> Delay {
        let (stream, rtt, rounds) = (transfer.stream, transfer.rtt, &transfer.rounds);
        let is_smoothed = stream.delays_are_smoothed;
        let forward = if is_smoothed { by_the_kernels_average(transfer) } else { by_timestamps(transfer) };
        let is_timed = forward.iter().any(Option::is_some);
        let is_exact = is_timed && !is_smoothed;
        let periods = if is_exact { vec![None; rounds.len()] } else { periods_of_a_growing_window(transfer) };
        let to_receiver = rtt.least - stream.to_sender;
        let loaded = |index: usize| {
            let unechoed = median(during(&stream.unechoed, &rounds[index])).map(|age| age + to_receiver);
            greatest(
                [forward[index].map(|queue| rtt.least + queue), unechoed, periods[index]]
                    .into_iter()
                    .flatten(),
            )
        };
        // The first packets of a burst have none of its others ahead of them.
        let head = |index: usize| {
            let unechoed =
                during(&stream.unechoed, &rounds[index]).next().map(|age| (age + to_receiver).max(rtt.least));
            unechoed.or(periods[index]).filter(|_| is_thin(&rounds[index]))
        };
        let unloaded_rtts =
            [rtt.least, rtt.typical].into_iter().chain((0..rounds.len()).filter_map(head)).collect();
        Delay {
            loaded_rtt: (0..rounds.len()).map(loaded).collect(),
            forward,
            is_timed,
            is_exact,
            unloaded_rtts,
        }
    }

    /// The queue on the data's way that stood for much of these rounds.
    pub fn queue(&self, rounds: &[usize]) -> Option<Millis> {
        quantile(rounds.iter().filter_map(|&index| self.forward[index]), UPPER_QUARTILE)
    }

    pub fn never_above(&self, notable: Millis) -> bool {
        self.is_timed && self.forward.iter().flatten().all(|queue| *queue <= notable)
    }

    /// Whether the round trip kept still enough to show that no other traffic's queue was in it.
    pub fn is_steady(&self) -> bool {
        let rtts = || self.unloaded_rtts.iter().copied();
        least(rtts())
            .zip(quantile(rtts(), UPPER_QUARTILE))
            .is_none_or(|(low, high)| high - low < (low * STEADY).max(LEAST_WANDER))
    }

    /// The same on the way of the acknowledgements.
    pub fn return_queue(&self, transfer: &Transfer, rounds: &[usize]) -> Option<Millis> {
        let beyond =
            |&index: &usize| Some(self.loaded_rtt[index]? - self.forward[index]? - transfer.rtt.typical);
        median(rounds.iter().filter_map(beyond)).filter(|_| self.is_exact)
    }

    /// The ends of the range in which the round trip moved without our doing, if it moved as a queue does.
    pub fn drift(&self) -> Option<(Millis, Millis)> {
        let rtts = || self.unloaded_rtts.iter().copied();
        let (low, high) = (quantile(rtts(), NEAR_LEAST)?, quantile(rtts(), TOP_DECILE)?);
        let step = median(self.unloaded_rtts.windows(2).map(|pair| (pair[1] - pair[0]).abs()))?;
        (step * STEPS_IN_A_DRIFT < high - low).then_some((low, high))
    }
}

/// Takes each round's median, since jitter can make a single sample look low.
fn by_timestamps(transfer: &Transfer) -> Vec<Option<Millis>> {
    let stream = transfer.stream;
    let delay = |round: &Round| {
        let may_be_a_timer = stream.seen_at_sender && round.flight < transfer.mss * SEGMENTS_ACKED_AT_ONCE;
        median(during(&stream.delays, round)).filter(|_| !may_be_a_timer)
    };
    let delays: Vec<Option<Millis>> = transfer.rounds.iter().map(delay).collect();
    let unloaded = least(delays.iter().flatten().copied()).unwrap_or_default();
    // The two clocks drift apart, which looks like a queue that grows. A real one ages the echoes as well.
    let by_the_echoes = |round: &Round| {
        let ages = transfer.segments_of(round).iter().map(|segment| f64::from(segment.echo_age));
        let age = median(ages.filter(|age| age.is_finite())).filter(|_| !stream.seen_at_sender);
        age.map_or(Millis(f64::INFINITY), |age| (Millis(age) - stream.to_sender).positive() + TICKS)
    };
    let queue =
        |(delay, round): (Option<Millis>, &Round)| Some((delay? - unloaded).min(by_the_echoes(round)));
    delays.into_iter().zip(&transfer.rounds).map(queue).collect()
}

/// Linux averages the age of the echoes, which holds the sender's idle time too: no more than a silence. Without
/// timestamps its figure is another one, and changes only a few times.
fn by_the_kernels_average(transfer: &Transfer) -> Vec<Option<Millis>> {
    let (rounds, delays) = (&transfer.rounds, &transfer.stream.delays);
    // On a short path a queue holds many rounds, and the kernel takes one sample for each pass through it.
    let passes =
        median(delays.iter().map(|(_, average)| *average)).map(|loaded| transfer.duration() / loaded);
    let expected = passes
        .filter(|_| transfer.hides_round_trips())
        .map_or(rounds.len(), |it| rounds.len().min(it as usize));
    let has_timestamps = expected >= FEWEST_ROUNDS && delays.len() * ROUNDS_PER_SAMPLE >= expected;
    let queue = |index: usize| {
        let silence = rounds[index.saturating_sub(ROUNDS_IN_THE_AVERAGE)..=index]
            .iter()
            .map(|round| round.pause)
            .fold(Millis::ZERO, Millis::max);
        let (_, average) = *delays[..delays.partition_point(|(at, _)| *at <= rounds[index].end)].last()?;
        Some((average - transfer.rtt.typical - silence).positive())
    };
    (0..rounds.len()).map(|index| queue(index).filter(|_| has_timestamps)).collect()
}

/// A sender whose bursts keep growing is held by its congestion window, so that they come once a round trip.
/// Bursts of one size may as well come by a timer.
fn periods_of_a_growing_window(transfer: &Transfer) -> Vec<Option<Millis>> {
    let rounds = &transfer.rounds;
    let whole = || rounds.windows(2).filter(|pair| !pair[0].is_last && !pair[1].is_last);
    let keeps_growing =
        share(whole().map(|pair| pair[1].bytes > pair[0].bytes && is_thin(&pair[0]))) > GROWING;
    let is_a_round_trip =
        |round: &Round| is_thin(round) && round.duration() < transfer.rtt.least * LONGEST_PERIOD;
    rounds.iter().map(|round| (keeps_growing && is_a_round_trip(round)).then(|| round.duration())).collect()
}
