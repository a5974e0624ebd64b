//! The silences that a retransmission timer ended: single time-outs, and blackouts in which nothing got through.

use super::Measured;
use super::silences::{Quiet, Silence, backed_off_rto};
use crate::replay::Limit;
use burstscope_model::Millis;

/// Even a healthy sender may lose one tail. More time-outs that take this share of a transfer set its pace.
pub const COSTLY: f64 = 0.2;
/// A path that loses this often by itself may lose a few retransmissions in a row.
const EPISODES_OF_A_LOSSY_PATH: usize = 4;
/// What an outage loses is retransmitted in this many rounds after it, from a window of one.
const ROUNDS_OF_RECOVERY: usize = 10;

/// A lost tail costs one time-out. For more, its retransmission must have been lost as well.
pub fn is_blackout(measured: &Measured, silence: &Silence) -> bool {
    match silence.kind {
        Quiet::Rto => {
            silence.length > backed_off_rto(measured.rtt) && losses_apart(measured) < EPISODES_OF_A_LOSSY_PATH
        }
        kind => matches!(kind, Quiet::Held | Quiet::Severed),
    }
}

/// The episodes of loss that no silence accounts for.
pub fn losses_apart(measured: &Measured) -> usize {
    let is_apart = |episode: &&&[crate::trace::Loss]| {
        let round = measured.transfer.round_at(episode[0].at);
        let before =
            &measured.silences[..measured.silences.partition_point(|silence| silence.round <= round)];
        before.last().is_none_or(|silence| round > silence.round + ROUNDS_OF_RECOVERY)
    };
    measured.losses.episodes.iter().filter(is_apart).take(EPISODES_OF_A_LOSSY_PATH).count()
}

pub fn timed_out(measured: &Measured) -> Vec<usize> {
    let timeouts = measured.silences.iter().filter(|silence| silence.kind == Quiet::Rto);
    timeouts.filter(|silence| !is_blackout(measured, silence)).map(|silence| silence.round).collect()
}

/// The time-outs that belong to whatever loses the packets.
pub fn timeouts(measured: &Measured) -> Limit {
    measured.pauses_after(&timed_out(measured))
}
/// How long the sender waited for its timer in all, if that set the transfer's pace.
pub fn if_costly(measured: &Measured) -> Option<Millis> {
    let waits = || measured.silences.iter().filter(|silence| silence.kind == Quiet::Rto);
    let waited: Millis = waits().map(|silence| silence.length).sum();
    (waits().count() > 1 && waited > measured.transfer.duration() * COSTLY).then_some(waited)
}
