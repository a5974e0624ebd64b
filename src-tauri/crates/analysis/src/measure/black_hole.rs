//! A silence in which a sender tried full-size packets in vain, while smaller ones got through (RFC 4821).

use crate::dialogue::Ending;
use crate::tcp::{RTT_WITH_JITTER, SOONEST_ANSWER, USUAL_MSS};
use crate::trace::{Arrival, Stream, Trace, peer};
use burstscope_model::*;

/// Senders shrink their segments after two or three time-outs, the first of at least 200 ms.
const SHORTEST_SILENCE: Millis = Millis(600.0);
/// What Linux, the BSDs and Windows fall back to, with and without timestamps.
const FALLBACK_SIZES: [u32; 8] = [1024, 1012, 1200, 1188, 536, 524, 512, 500];
/// The sender probes upward again later; these first segments are still at its fallback size.
const SEGMENTS_AT_FALLBACK: usize = 12;
/// On a long path, those time-outs take at least this many round trips.
const SHORTEST_SILENCE_RTTS: f64 = 4.0;
/// The black hole meets the first full-size segment, which comes within the handshake and the headers.
const SEGMENTS_SEARCHED: usize = 64;
/// A lone segment is acknowledged only when the delayed-ACK timer runs out.
const LONGEST_ACK_DELAY: Millis = Millis(250.0);
/// One more segment of the same size may be chance.
const FEWEST_OF_ONE_SIZE: usize = 2;
/// No system falls back this far. A shorter segment is a short message.
const SMALLEST_FALLBACK: u32 = 256;
/// Any tunnel carries this much, since IPv6 needs packets of 1,280 bytes. A larger one may vanish.
const ALWAYS_CARRIED: Bytes = Bytes(1_220);

#[derive(Debug, Clone, Copy)]
pub struct BlackHole {
    pub from: Time,
    pub until: Time,
    /// The smaller size with which the sender got through at last.
    pub fallback: Option<Bytes>,
    /// Whether more than one sign shows that size to be a fallback.
    pub is_certain: bool,
}

impl BlackHole {
    pub fn find(trace: &Trace, ending: Option<Ending>) -> Option<BlackHole> {
        let until = ending.map_or(trace.last_at, Ending::at);
        let of_sender = |sender| recovered(trace, sender).or_else(|| never_recovered(trace, sender, until));
        [Party::Server, Party::Client].into_iter().find_map(of_sender)
    }
}

fn recovered(trace: &Trace, sender: Party) -> Option<BlackHole> {
    let (rtt, mss) = (trace.rtt?.typical, trace.mss.unwrap_or(USUAL_MSS));
    let segments = &trace.stream(sender).segments;
    let prompts = &trace.stream(peer(sender)).segments;
    // Once a full-size segment has got through, the path is no black hole. Reads may join small ones.
    let candidates = segments.iter().take_while(|segment| segment.bytes() < mss || trace.is_timed_by_reads);
    candidates.enumerate().take(SEGMENTS_SEARCHED).find_map(|(index, segment)| {
        let prompt = prompts[..prompts.partition_point(|prompt| prompt.at < segment.at)].last();
        let previous = index.checked_sub(1).map(|index| segments[index].at);
        let quiet_since = previous
            .max(prompt.map(|prompt| {
                trace.stream(peer(sender)).first_try(prompt) + trace.stream(sender).to_sender
            }))?;
        let silence = segment.at - quiet_since;
        let following = &segments[index + 1..(index + SEGMENTS_AT_FALLBACK).min(segments.len())];
        let next = following.first()?.at - segment.at;
        let came_alone =
            next > trace.rtt?.least * SOONEST_ANSWER && next < rtt * RTT_WITH_JITTER + LONGEST_ACK_DELAY;
        if silence < SHORTEST_SILENCE.max(rtt * SHORTEST_SILENCE_RTTS)
            || segment.bytes() >= mss.min(USUAL_MSS)
            || !came_alone
        {
            return None;
        }
        let repeats = following.iter().filter(|later| later.length.is_multiple_of(segment.length)).count()
            >= FEWEST_OF_ONE_SIZE;
        let signs =
            [repeats, FALLBACK_SIZES.contains(&segment.length), segment.arrival == Arrival::Retransmitted];
        let signs = signs.into_iter().filter(|sign| *sign).count();
        let (fallback, is_certain) = (Some(segment.bytes()), signs > 1);
        (signs > 0 && segment.length >= SMALLEST_FALLBACK).then_some(BlackHole {
            from: quiet_since,
            until: segment.at,
            fallback,
            is_certain,
        })
    })
}

/// A sender that does not probe never recovers.
fn never_recovered(trace: &Trace, sender: Party, until: Time) -> Option<BlackHole> {
    let stream = trace.stream(sender);
    let from =
        if stream.seen_at_sender { repeated_in_vain(trace, stream) } else { never_arrived(trace, sender) }?;
    (until - from > SHORTEST_SILENCE).then_some(BlackHole { from, until, fallback: None, is_certain: false })
}

/// Only the short tail of a flight arrives, behind a hole, or an empty packet whose number shows that more was sent.
fn never_arrived(trace: &Trace, sender: Party) -> Option<Time> {
    let (stream, mss) = (trace.stream(sender), trace.mss.unwrap_or(USUAL_MSS));
    let hole = stream.losses.iter().find(|loss| loss.retransmitted.is_none() && loss.bytes > ALWAYS_CARRIED);
    let prompt = trace.stream(peer(sender)).segments.first().filter(|_| stream.missing_tail > ALWAYS_CARRIED);
    let only_small = stream.segments.iter().all(|segment| segment.bytes() < mss);
    hole.map(|hole| hole.at).or(prompt.map(|prompt| prompt.at + stream.to_sender)).filter(|_| only_small)
}

/// The first large packet is sent again and again and never acknowledged, on a path that had just carried small
/// ones, or goes on to.
fn repeated_in_vain(trace: &Trace, stream: &Stream) -> Option<Time> {
    let acked = stream.acks.last().map_or(Bytes::ZERO, |ack| ack.acked);
    let mut tries = stream.losses.iter().filter(|loss| loss.offset == acked && loss.bytes > ALWAYS_CARRIED);
    let (first, _) = (tries.next()?, tries.next()?);
    let only_small =
        stream.segments.iter().all(|segment| segment.start >= acked || segment.bytes() < first.bytes);
    let heard = stream.acks.last().map(|ack| ack.at).max(trace.established)?;
    (only_small && first.at - heard < SHORTEST_SILENCE).then_some(first.at)
}
