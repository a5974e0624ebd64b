//! Full-size packets vanish, so the sender times out again and again, then tries a smaller size (RFC 4821).
//! That shows as a long silence, one smaller segment alone (a time-out leaves a window of one), and a round
//! trip later more of that size.
//!
//! Easily mistaken for a slow handshake or a thinking server, but those resume with a whole flight.

use super::{Case, Profile, Proposal, Role, Sign};
use crate::dialogue::Ending;
use crate::measure::Measured;
use crate::replay::Limit;
use crate::tcp::{RTT_WITH_JITTER, SOONEST_ANSWER, USUAL_MSS};
use crate::trace::{Arrival, Segment, Trace, peer};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |case| find(case).into_iter().collect(),
    propose,
    replaces: &[
        Cause::PacketLoss,
        Cause::Outage,
        Cause::SendWindow,
        Cause::SenderPacing,
        Cause::ServerWait,
        Cause::Policer,
    ],
    ..Profile::of(Cause::MtuBlackHole, Role::Path(Owner::ItStaff))
};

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
/// The next segment must come clearly sooner than another time-out would bring it.
const WITHIN_THE_SILENCE: f64 = 0.5;
/// One more segment of the same size may be chance.
const FEWEST_OF_ONE_SIZE: usize = 2;
/// No system falls back this far. A shorter segment is a short message.
const SMALLEST_FALLBACK: u32 = 256;

fn seen(case: &Case) -> Option<(Sign, Time, Time)> {
    let (trace, _) = case.connection?;
    let of_sender = |sender| recovered(trace, sender).or_else(|| never_recovered(case, trace, sender));
    [Party::Server, Party::Client].into_iter().find_map(of_sender)
}

/// When the sender was trying full-size packets in vain.
pub fn silence(case: &Case) -> Option<Stretch> {
    seen(case).map(|(_, from, until)| Stretch { start_ms: from - case.origin, end_ms: until - case.origin })
}

/// Its time-outs leave the sender with a tiny window and threshold for the rest of the transfer.
fn propose(case: &Case, measured: &Measured) -> Vec<Proposal> {
    let rounds: Vec<usize> = (0..measured.transfer.rounds.len()).collect();
    let propose = |(sign, ..): (Sign, Time, Time)| {
        sign.proposing(vec![Limit::Rate(measured.rates_in(&rounds))], rounds)
    };
    seen(case).map(propose).into_iter().collect()
}

fn find(case: &Case) -> Option<Finding> {
    let ((trace, dialogue), (sign, from, until)) = case.connection.zip(seen(case))?;
    let (start, end) = (from - case.origin, until - case.origin);
    // Within the transfer, the silence is priced with the rest of it.
    let bulk = dialogue.exchanges.first().and_then(|first| match dialogue.sender {
        Party::Client => first.asked(trace),
        _ => first.answered(trace),
    });
    let restart = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.typical);
    let cost =
        if bulk.is_some_and(|(began, _)| began < until) { Millis::ZERO } else { end - start + restart };
    Some(sign.costing(cost, start, end))
}

fn recovered(trace: &Trace, sender: Party) -> Option<(Sign, Time, Time)> {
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
        let came_alone = next > trace.rtt?.least * SOONEST_ANSWER
            && next < (rtt * RTT_WITH_JITTER + LONGEST_ACK_DELAY).min(silence * WITHIN_THE_SILENCE);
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
        let figures = Figures::of(Figure::Duration, silence).and(Figure::Segment, segment.bytes());
        let sign = Sign::new(Cause::MtuBlackHole, Party::Path, figures);
        let sign = sign.sure_if(signs > 1, &[Cause::SlowTls, Cause::PacketLoss]);
        (signs > 0 && segment.length >= SMALLEST_FALLBACK).then_some((sign, quiet_since, segment.at))
    })
}

/// A sender that does not probe never recovers: only the short tail of its flight arrives, behind a hole.
fn never_recovered(case: &Case, trace: &Trace, sender: Party) -> Option<(Sign, Time, Time)> {
    let (stream, mss) = (trace.stream(sender), trace.mss.unwrap_or(USUAL_MSS));
    let hole = stream.losses.iter().find(|loss| loss.retransmitted.is_none() && loss.bytes >= mss)?;
    let until = case.ending.map_or(trace.last_at, Ending::at);
    let only_small = stream.segments.iter().map(Segment::bytes).all(|size| size < mss);
    let sign = Sign::new(Cause::MtuBlackHole, Party::Path, Figures::of(Figure::Duration, until - hole.at));
    (only_small && until - hole.at > SHORTEST_SILENCE)
        .then(|| (sign.sure_if(false, &[Cause::PacketLoss]), hole.at, until))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_silence_is_a_black_hole_if_one_smaller_segment_ends_it_alone() {
        let silent = || Download::requested().wait(3_000.0);
        let probe = silent().segment(Bytes(1_024)).wait(40.0);
        let download = (0..10).fold(probe, |download, _| download.segment(Bytes(1_024)).wait(1.0));
        assert_eq!(download.signs(&PROFILE), [(Cause::MtuBlackHole, Party::Path, Confidence::High)]);
        assert_eq!(silent().flights([10, 20]).signs(&PROFILE), []);
    }
}
