//! The pattern of a transfer's losses.

use crate::stats::median;
use crate::tcp::{MATHIS, ONE_WAY, RTT_WITH_JITTER};
use crate::trace::{Arrival, Loss, Trace};
use crate::transfer::Transfer;
use burstscope_model::{Millis, Time};

/// What overflows a queue or a bucket: this many segments at once, and this share of their round.
const BUNCH_SEGMENTS: f64 = 5.0;
const BUNCH_SHARE: f64 = 0.1;
/// Random loss averages little more than one segment an episode.
const LOSSES_PER_BUNCH: usize = 3;
/// Where reordering is this much commoner than loss, the losses may be its longest cases.
const REORDERED_PER_LOSS: usize = 2;
/// Chance takes a retransmission no more often than any other packet: not this many times, and one in as many.
const FEWEST_LOST_AGAIN: usize = 3;
/// A retransmission that took less than this share of a wait did not cause it.
const EXPLAINS_A_WAIT: f64 = 0.25;
/// With rarer losses, the few packets of a handshake and a request get through nineteen times in twenty.
const SEGMENTS_PER_LOSS_WHEN_CLEAN: usize = 200;
/// With fewer, the window has not settled under the loss.
pub const EPISODES_TO_SETTLE: usize = 3;
/// Delayed acknowledgements and time-outs keep a window below Mathis's, and CUBIC above it.
const NEAR_MATHIS: std::ops::Range<f64> = 0.5..2.0;

pub struct Losses<'a> {
    /// Losses within a round trip of the first of them are one event to the sender (RFC 6582).
    pub episodes: Vec<&'a [Loss]>,
    pub in_bunches: bool,
    /// Whether a few packets were lost by chance, ahead of the bunches.
    pub begin_with_a_stray: bool,
    /// Whether an episode may hold more losses than were counted. On a socket, retransmissions behind the first hole
    /// look like new data.
    pub undercounted: bool,
    /// Whether they may be mere reordering. A socket has one count for both.
    pub may_be_reordering: bool,
    /// Whether the window was about the size at which so many episodes hold a loss-based sender.
    pub account_for_the_window: bool,
}

impl<'a> Losses<'a> {
    pub fn of(transfer: &Transfer<'a>) -> Losses<'a> {
        let (mut episodes, mut rest) = (Vec::new(), transfer.losses);
        while let Some(first) = rest.first() {
            let (episode, later) =
                rest.split_at(rest.partition_point(|loss| loss.at <= first.at + transfer.rtt.typical));
            episodes.push(episode);
            rest = later;
        }
        let is_dense = |episode: &&[Loss]| {
            let lost = episode.iter().map(|loss| loss.bytes).sum::<burstscope_model::Bytes>();
            let round = &transfer.rounds[transfer.round_at(episode[0].at)];
            lost >= transfer.mss * BUNCH_SEGMENTS && lost >= round.bytes * BUNCH_SHARE
        };
        let undercounted = transfer.stream.undercounts_losses;
        let overtaken =
            || transfer.segments().filter(|segment| segment.arrival == Arrival::Reordered).count();
        let mathis =
            transfer.mss * (MATHIS * (transfer.bytes() / transfer.mss / episodes.len() as f64).sqrt());
        let window = median(transfer.rounds.iter().map(|round| round.bytes)).unwrap_or_default();
        Losses {
            begin_with_a_stray: !undercounted
                && matches!(&episodes[..], [first, second, ..] if !is_dense(first) && is_dense(second)),
            account_for_the_window: episodes.len() >= EPISODES_TO_SETTLE
                && NEAR_MATHIS.contains(&(window / mathis)),
            in_bunches: transfer.lost_packets() as usize >= episodes.len() * LOSSES_PER_BUNCH
                && episodes.iter().any(is_dense)
                || undercounted && loses_retransmissions_too(transfer),
            undercounted,
            may_be_reordering: undercounted && overtaken() >= transfer.losses.len() * REORDERED_PER_LOSS,
            episodes,
        }
    }
}

/// A hole that lasts two round trips has lost its retransmission as well.
fn loses_retransmissions_too(transfer: &Transfer) -> bool {
    let is_late = |loss: &&Loss| {
        loss.retransmitted.is_some_and(|at| at - loss.at >= transfer.rtt.typical * RTT_WITH_JITTER)
    };
    let late = transfer.losses.iter().filter(is_late).count();
    late >= FEWEST_LOST_AGAIN && late * FEWEST_LOST_AGAIN >= transfer.losses.len()
}

/// How many retransmissions, in either direction, held up a wait that would otherwise be put down to the server.
pub fn retransmitted_during(trace: &Trace, from: Time, until: Time) -> usize {
    let one_way = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.least * ONE_WAY);
    let explains_the_wait = |loss: &&Loss| {
        loss.retransmitted
            .is_some_and(|at| at - loss.at > (until - from) * EXPLAINS_A_WAIT && at <= until + one_way)
    };
    let streams = [&trace.client, &trace.server].into_iter();
    streams.flat_map(|stream| stream.losses_in(from - one_way, until)).filter(explains_the_wait).count()
}

/// A flight that is lost whole leaves no hole, only a silence. That is excluded only on a path that hardly loses
/// anything else.
pub fn could_not_hide_in_setup(trace: &Trace) -> bool {
    // A bundle counts as one segment, which overstates the loss and so errs toward doubt.
    let is_clean = trace.server.seen_at_sender
        || trace.server.losses.len() * SEGMENTS_PER_LOSS_WHEN_CLEAN <= trace.server.segments.len();
    is_clean && trace.client.shows_losses
}
