//! A transfer's steady state: its rounds after slow start, without the long silences and the restarts after them.

use super::cadence::Cadence;
use super::delay::Delay;
use super::flight::Ceiling;
use super::shape::Shape;
use super::silences::Silence;

use crate::stats::{MOST, share};
use crate::tcp::{CLEAR_OF_RWND, RTT_WITH_JITTER};
use crate::transfer::{Transfer, slow_start};
use burstscope_model::{Bytes, Millis};

/// A limit that sets in late is worth a look of its own if it at least halves the speed.
const SLOWDOWN: f64 = 2.0;
const FEWEST_LATE_ROUNDS: usize = 8;
/// On a short path, a busy host delays packets by this much.
const LEAST_QUEUE: Millis = Millis(3.0);
/// As a share of the RTT. Less is within the error of a delay taken from timestamps.
const LEAST_QUEUE_SHARE: f64 = 0.15;

pub struct Regime {
    pub rounds: Vec<usize>,
    /// Whether it follows a faster one, so that the start of the transfer says nothing about it.
    pub is_late: bool,
    pub shape: Option<Shape>,
    pub ceiling: Option<Ceiling>,
    pub cadence: Option<Cadence>,
    /// The least delay that is a queue, and not jitter or batching.
    pub notable: Millis,
    /// Whether the sender mostly came near to filling the receive window.
    pub nears_rwnd: bool,
}

impl Regime {
    fn of(transfer: &Transfer, delay: &Delay, rounds: Vec<usize>, is_late: bool) -> Regime {
        let (shape, rtt) = (Shape::of(transfer, delay, &rounds, is_late), transfer.rtt);

        Regime {
            is_late,
            shape,
            ceiling: Ceiling::of(transfer, &rounds, is_late),
            cadence: Cadence::of(transfer, &rounds),
            notable: (rtt.typical * LEAST_QUEUE_SHARE)
                .max((rtt.typical - rtt.least) * RTT_WITH_JITTER)
                .max(LEAST_QUEUE),
            nears_rwnd: share(transfer.pick(&rounds).map(|round| round.rwnd_used > CLEAR_OF_RWND)) > MOST,
            rounds,
        }
    }
}

pub fn find(transfer: &Transfer, delay: &Delay, silences: &[Silence]) -> Vec<Regime> {
    let steady = steady_rounds(transfer, silences);
    let parts =
        slowdown(transfer, &steady).map(|at| [(steady[..at].to_vec(), false), (steady[at..].to_vec(), true)]);
    let all = [(steady, false)].into_iter().chain(parts.into_iter().flatten());
    all.filter(|(rounds, _)| !rounds.is_empty())
        .map(|(rounds, late)| Regime::of(transfer, delay, rounds, late))
        .collect()
}

fn steady_rounds(transfer: &Transfer, silences: &[Silence]) -> Vec<usize> {
    let mut steady = Vec::new();
    let mut silent = silences.iter().map(|silence| silence.round).peekable();
    for span in &transfer.spans {
        let mut start = span.rounds.start;
        while start < span.rounds.end {
            let end = silent.next_if(|round| *round < span.rounds.end).unwrap_or(span.rounds.end);
            let ramp = slow_start(&transfer.rounds[start..end], transfer.rtt);
            steady.extend((start..end).zip(ramp).filter(|(_, in_ramp)| !in_ramp).map(|(index, _)| index));
            start = end + 1;
        }
    }
    steady
}

/// Where the transfer was furthest ahead of its mean speed, if it was much slower from there on.
fn slowdown(transfer: &Transfer, steady: &[usize]) -> Option<usize> {
    let (rate, mut lead) = (transfer.rate_in(steady), Bytes::ZERO);
    let leads = transfer.pick(steady).map(|round| {
        lead += round.bytes - rate * round.duration();
        lead
    });
    let at = leads.enumerate().max_by_key(|(_, lead)| *lead)?.0 + 1;
    let (early, late) = steady.split_at(at);
    (late.len() >= FEWEST_LATE_ROUNDS && transfer.rate_in(early) > transfer.rate_in(late) * SLOWDOWN)
        .then_some(at)
}
