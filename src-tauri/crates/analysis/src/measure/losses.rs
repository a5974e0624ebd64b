//! The pattern of a transfer's losses.

use crate::trace::{Arrival, Loss};
use crate::transfer::Transfer;

/// What overflows a queue or a bucket: this many segments at once, and this share of their round.
const BUNCH_SEGMENTS: f64 = 5.0;
const BUNCH_SHARE: f64 = 0.1;

pub struct Losses<'a> {
    /// Losses within a round trip of the first of them are one event to the sender (RFC 6582).
    pub episodes: Vec<&'a [Loss]>,
    pub in_bunches: bool,
    /// Whether an episode may hold more losses than were counted. On a socket, repairs behind the first hole look
    /// like new data.
    pub undercounted: bool,
    /// Whether they may be mere reordering. A socket has one count for both.
    pub may_be_reordering: bool,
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
        let undercounted = transfer.is_seen_by_reads();
        let overtaken = || transfer.segments().filter(|segment| segment.arrival == Arrival::Late).count();
        Losses {
            in_bunches: transfer.lost_packets() as usize >= episodes.len() * 3
                && episodes.iter().any(is_dense)
                || undercounted && loses_repairs_too(transfer),
            undercounted,
            may_be_reordering: undercounted && overtaken() >= transfer.losses.len() * 2,
            episodes,
        }
    }
}

/// A hole that lasts two round trips has lost its repair as well, which random loss does no more often than any
/// other packet.
fn loses_repairs_too(transfer: &Transfer) -> bool {
    let is_late = |loss: &&Loss| loss.repaired.is_some_and(|at| at - loss.at >= transfer.rtt.typical * 2.0);
    let late = transfer.losses.iter().filter(is_late).count();
    late >= 3 && late * 3 >= transfer.losses.len()
}
