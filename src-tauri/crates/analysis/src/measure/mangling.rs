//! Signs that the two ends do not understand each other, since something between them rewrites TCP's headers.

use super::Measured;
use super::silences::{LONG, Quiet, Silence, rto};
use crate::payload::Content;
use crate::stats::{MOST, greatest, least, median, share};
use crate::tcp::{CLEAR_OF_RWND, RTT_WITH_JITTER, USUAL_INITIAL_CWND, USUAL_MSS};
use crate::trace::{Loss, Segment, Trace, peer};
use crate::transfer::Transfer;
use burstscope_model::*;

/// With fewer, a sender's own pauses or cap may match a window or a timer by chance.
const FEWEST_ROUNDS: usize = 8;
/// Auto-tuning keeps a window at up to four times the flight, so only a larger shift shows.
const LEAST_SHIFT: u8 = 3;
/// An advertised window shrinks by up to this factor with the data that waits to be read.
const WINDOW_WOBBLE: f64 = 1.1;
/// A server behind a SYN proxy may offer less than the proxy did, but not by this factor: four bits, less rounding.
const COLLAPSE: f64 = 12.0;
/// So many segments behind a hole start a fast retransmission (RFC 5681, RFC 6675).
const DUPLICATE_THRESHOLD: f64 = 3.0;
/// A lost retransmission or a blackout leaves a hole to the timer too, but not this often and every time.
const FEWEST_IGNORED: usize = 4;
/// Kernels round a long timer up, by as much as an eighth.
const TIMER_SLACK: f64 = 1.125;

#[derive(Debug, Clone, Copy)]
pub struct MisreadWindow {
    pub taken: Bytes,
    /// A socket does not tell it, and so cannot exclude a receiver whose buffer is that small.
    pub offered: Option<Bytes>,
}

pub fn misread_window(transfer: &Transfer) -> Option<MisreadWindow> {
    collapsed_window(transfer.trace, transfer.sender).or_else(|| kept_to_a_fraction(transfer))
}

/// The same for the data or for the requests.
pub fn in_either_direction(transfer: &Transfer) -> Option<MisreadWindow> {
    misread_window(transfer).or_else(|| collapsed_window(transfer.trace, peer(transfer.sender)))
}

/// Seen on the sender's side of the box: the window falls to a fraction of the SYN's, or below a segment, before any
/// data has filled it. No receiver takes back what it has offered (RFC 9293, 3.8.6).
fn collapsed_window(trace: &Trace, sender: Party) -> Option<MisreadWindow> {
    let (stream, mss) = (trace.stream(sender), trace.mss?);
    let offered = trace.stream(peer(sender)).headers.syn_window;
    let first =
        stream.acks.iter().find(|ack| Some(ack.rwnd()) != offered).filter(|_| stream.shows_windows)?;
    let edge = first.acked + first.rwnd();
    let has_collapsed = match offered {
        Some(offered) => edge * COLLAPSE <= offered,
        None => first.acked < mss && first.rwnd() < mss.min(USUAL_MSS),
    };
    (has_collapsed && first.window > 0).then_some(MisreadWindow { taken: first.rwnd(), offered })
}

/// Seen on the receiver's side: the sender never goes beyond the window shifted by some bits, not even in its first
/// flight, and mostly fills that.
fn kept_to_a_fraction(transfer: &Transfer) -> Option<MisreadWindow> {
    let whole_shift = transfer.trace.stream(peer(transfer.sender)).headers.window_shift?;
    transfer.trace.established?;
    let rwnd = |index: usize| transfer.rounds[index].rwnd.unwrap_or_default();
    let all = 0..transfer.rounds.len();
    let room = least(all.clone().map(|index| rwnd(index) * WINDOW_WOBBLE / transfer.rounds[index].flight))?;
    let shift = Some(whole_shift.min(room.log2() as u8)).filter(|shift| *shift >= LEAST_SHIFT)?;
    let edge = |index: usize| Bytes(rwnd(index).0 >> shift);
    // Whole segments leave some of a window unused. One that is smaller than a segment is filled to the byte.
    let is_exact = |&index: &usize| (transfer.rounds[index].flight - edge(index)).0.abs() <= 1;
    let fills = |&index: &usize| {
        is_exact(&index)
            || edge(index) > transfer.mss && transfer.rounds[index].flight > edge(index) * CLEAR_OF_RWND
    };
    let held: Vec<usize> = all.filter(fills).collect();
    let edges = || held.iter().copied().map(edge);
    let followed_it = greatest(edges())? > least(edges())? * 2.0;
    let is_held = held.len() >= FEWEST_ROUNDS && transfer.time_in(&held) > transfer.duration() * MOST;
    // A cap of the sender's own may be near such a size, and equal to it if that is a round number. But it neither
    // follows the window nor matches an odd size to the byte.
    let is_round = |size: Bytes| {
        [size.0, size.0 + 1].iter().any(|size| size.count_ones() == 1) || transfer.is_full_size(size)
    };
    let matches =
        held.iter().filter(|index| is_exact(index) && (shift == whole_shift || !is_round(edge(**index))));
    let (taken, offered) = (median(edges())?, median(held.iter().copied().map(rwnd)));
    (is_held && followed_it || matches.count() >= FEWEST_ROUNDS).then_some(MisreadWindow { taken, offered })
}

/// The rounds that each brought less than a segment because TCP took the window to be that small: it sends such a scrap
/// when its persist timer runs out (RFC 9293, 3.8.6.2.1), or in every round trip if the window was never larger. Empty
/// unless they take most of the time.
pub fn scraps(measured: &Measured) -> Vec<usize> {
    let (transfer, rtt) = (measured.transfer, measured.transfer.rtt);
    let is_probe = |silence: &&Silence| {
        silence.kind == Quiet::Idle
            && transfer.rounds[silence.round].bytes < transfer.mss
            && (LONG + rtt.least..rto(rtt.typical) * TIMER_SLACK).contains(&silence.length)
    };
    let probes: Vec<usize> = measured.silences.iter().filter(is_probe).map(|silence| silence.round).collect();
    let is_scrap = |&index: &usize| {
        let round = &transfer.rounds[index];
        round.bytes < transfer.mss && round.rwnd.is_none_or(|rwnd| rwnd > USUAL_INITIAL_CWND)
    };
    let cut = Some((0..transfer.rounds.len()).filter(is_scrap).collect::<Vec<_>>())
        .filter(|rounds| are_cut_by_tcp(transfer, rounds));
    let is_the_pace = |rounds: &Vec<usize>| {
        rounds.len() >= FEWEST_ROUNDS && transfer.time_in(rounds) > transfer.duration() * MOST
    };
    [probes].into_iter().chain(cut).find(is_the_pace).unwrap_or_default()
}

/// A program's writes each begin a TLS record. Pieces that do not were cut by TCP.
pub fn are_cut_by_tcp(transfer: &Transfer, rounds: &[usize]) -> bool {
    let firsts = transfer.pick(rounds).filter_map(|round| transfer.segments_of(round).first());
    transfer.is_tls && share(firsts.map(|first| first.content == Content::Other)) > MOST
}

/// How long the sender stood still for each hole that the receiver had reported at once, if it never seems to hear
/// such reports.
pub fn ignored_loss_reports(measured: &Measured) -> Vec<Millis> {
    let (transfer, stream) = (measured.transfer, measured.transfer.stream);
    let (mut ignored, mut heeded, mut repaired_by) = (Vec::new(), 0, Time(i64::MIN));
    for episode in &measured.losses.episodes {
        let (first, repaired) = (episode[0], episode.iter().filter_map(|loss| loss.retransmitted).min());
        // What is lost while an earlier hole is open is repaired along with that.
        let Some(repaired) = repaired.filter(|_| first.at > repaired_by) else { continue };
        repaired_by = repaired;
        let behind = stream.segments_in(first.at, Time(repaired.0 - 1));
        let idle = repaired - behind.last().map_or(first.at, |last| last.at);
        let rtt = measured.delay.loaded_rtt[transfer.round_at(first.at)].unwrap_or(transfer.rtt.typical);
        let took = repaired - first.at;
        // At the sender, a fast retransmission that was lost in its turn shows.
        let is_resent =
            |loss: &Loss| loss.offset == first.offset && loss.at > first.at && loss.at - first.at < LONG;
        if took < LONG.max(rtt * RTT_WITH_JITTER)
            || idle < took * MOST
            || stream.losses_in(first.at, repaired).iter().any(is_resent)
        {
            heeded += 1;
        } else if behind.iter().map(Segment::bytes).sum::<Bytes>() >= transfer.mss * DUPLICATE_THRESHOLD {
            ignored.push(idle);
        }
    }
    // A sender that knows what has arrived does not send it again.
    let resends_what_arrived = stream.spurious_retransmissions.len() >= ignored.len().max(FEWEST_IGNORED);
    let is_deaf = match resends_what_arrived {
        true => ignored.len() > heeded.max(1),
        false => ignored.len() >= FEWEST_IGNORED && heeded == 0,
    };
    ignored.retain(|_| is_deaf);
    ignored
}

/// Selective acknowledgements of data that was never sent. Only the sender's side of the box sees them, and only a
/// capture from the connection's start knows what was.
pub fn stray_sacks(transfer: &Transfer) -> u32 {
    let is_known = transfer.stream.seen_at_sender && transfer.trace.established.is_some();
    Some(transfer.stream.stray_sacks)
        .filter(|count| is_known && f64::from(*count) >= DUPLICATE_THRESHOLD)
        .unwrap_or(0)
}
