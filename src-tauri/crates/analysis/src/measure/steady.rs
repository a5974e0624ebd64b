//! A transfer's steady state: its rounds after slow start, without the long silences and the restarts after them.

use super::cadence::Cadence;
use super::delay::Delay;
use super::flight::Ceiling;
use super::shape::Shape;
use super::silences::Silence;

use crate::stats::{MOST, share};
use crate::tcp::{CLEAR_OF_RWND, RTT_WITH_JITTER};
use crate::transfer::{Transfer, slow_start};
use burstscope_model::Millis;

/// On a short path, a busy host delays packets by this much.
const LEAST_QUEUE: Millis = Millis(3.0);
/// As a share of the RTT. Less is within the error of a delay taken from timestamps.
const LEAST_QUEUE_SHARE: f64 = 0.15;

pub struct Steady {
    pub rounds: Vec<usize>,
    pub shape: Option<Shape>,
    pub ceiling: Option<Ceiling>,
    pub cadence: Option<Cadence>,
    /// The least delay that is a queue, and not jitter or batching.
    pub notable: Millis,
    /// Whether the sender mostly came near to filling the receive window.
    pub nears_rwnd: bool,
}

impl Steady {
    pub fn of(transfer: &Transfer, delay: &Delay, silences: &[Silence]) -> Steady {
        let (rounds, rtt) = (steady_rounds(transfer, silences), transfer.rtt);
        Steady {
            shape: Shape::of(transfer, delay, &rounds),
            ceiling: Ceiling::of(transfer, &rounds),
            cadence: Cadence::of(transfer, &rounds),
            notable: (rtt.typical * LEAST_QUEUE_SHARE)
                .max((rtt.typical - rtt.least) * RTT_WITH_JITTER)
                .max(LEAST_QUEUE),
            nears_rwnd: share(transfer.pick(&rounds).map(|round| round.rwnd_used > CLEAR_OF_RWND)) > MOST,
            rounds,
        }
    }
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
