//! The time went inside this computer: it is starved, or a filter holds its traffic up. With packets that is
//! measured, between the socket and the wire. Without, the test can only notice that it was not running.
//!
//! Easily mistaken for a thinking server or a sender that pauses.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::Measured;
use crate::replay::Limit;
use crate::rounds::Round;
use crate::stats::{LOWER_QUARTILE, MOST, quantile};
use crate::tcp::SEGMENTS_PER_ACK;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    propose: |_, measured| late_acks(measured).into_iter().collect(),
    replaces: &[Cause::SendWindow, Cause::SenderPacing, Cause::BusyLine],
    ..Profile::of(Cause::ThisComputer, Ownership::Program)
};

/// Just over the timer with which a healthy system may hold an acknowledgement back.
const DELAYED_ACK: Millis = Millis(50.0);
/// Fewer give no quartile.
const FEWEST_ROUNDS: usize = 4;

fn find(observed: &Observed) -> Option<Finding> {
    let delay = observed.host_delay?;
    let cost = observed.excess(delay.before_data + delay.at_the_end, Millis::ZERO)?;
    let sign = Sign::new(Cause::ThisComputer, Party::Client, Figures::of(Figure::Duration, cost));
    Some(sign.costing(cost, Millis::ZERO, observed.phases.total_ms))
}

/// Acknowledgements that leave late hold the sender back just as a small window of its own would. TCP answers
/// two full segments at once (RFC 5681), so a wait longer than the round trip is this computer's.
fn late_acks(measured: &Measured) -> Option<Proposal> {
    let (transfer, open) = (measured.transfer, &measured.steady.rounds);
    let stream = transfer.stream;
    if transfer.sender != Party::Server || stream.seen_at_sender {
        return None;
    }
    let lag = |round: &Round| {
        let first =
            transfer.segments_of(round).first().filter(|_| round.bytes >= transfer.mss * SEGMENTS_PER_ACK)?;
        let answer = stream.acks.get(stream.acks.partition_point(|ack| ack.highest_acked() < first.end()))?;
        Some(answer.at - first.at)
    };
    let usual = quantile(transfer.pick(open).filter_map(lag), LOWER_QUARTILE)?;
    let sign =
        Sign::new(Cause::ThisComputer, Party::Client, Figures::of(Figure::Duration, transfer.time_in(open)));
    (usual > transfer.rtt.least.max(DELAYED_ACK) && open.len() >= FEWEST_ROUNDS)
        .then(|| sign.proposing(vec![Limit::Rate(measured.rates_in(open))], open.clone()))
}

/// Takes over a finding that this computer's own delay can mostly account for.
pub fn take_blame(observed: &Observed, finding: Finding) -> Option<Finding> {
    use Cause::*;
    // The measured delay is the same time, seen from the wire as a client that is slow to speak.
    let is_counted = finding.party == Party::Client && matches!(finding.cause, ClientWait | SlowTls);
    if is_counted && find(observed).is_some_and(|measured| measured.cost_ms > finding.cost_ms * MOST) {
        return None;
    }
    let timed_by_us = observed.connection.is_some_and(|(trace, _)| trace.is_timed_by_reads);
    // Our own test reads at once whenever it runs.
    let is_our_own_stall = finding.cause == ReceiverStall
        && finding.party == Party::Client
        && (timed_by_us || observed.host_delay.is_some());
    if is_our_own_stall {
        let sign = Sign::new(ThisComputer, Party::Client, Figures::of(Figure::Duration, finding.cost_ms));
        return Some(sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms));
    }
    let is_silence = matches!(
        finding.cause,
        ConnectRetry
            | ClientWait
            | SlowTls
            | ServerWait
            | SenderPacing
            | SendWindow
            | ReceiveWindow
            | LinkCapacity
            | Outage
            | BusyLine
            | Unexplained
    );
    // The program times these itself, whatever the evidence.
    let is_own_timing = matches!(finding.cause, SlowDns | SlowProxy | Ipv6Fallback | DeadAddress | Redirects);
    if !(timed_by_us && is_silence || is_own_timing) || observed.own_delay < finding.cost_ms * MOST {
        return Some(finding);
    }
    let sign = Sign::new(ThisComputer, Party::Client, Figures::of(Figure::Duration, observed.own_delay))
        .sure_if(false, &[finding.cause]);
    Some(sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_wait_is_taken_over_only_if_our_own_reads_timed_it_and_were_held_up() {
        let blamed = |is_timed_by_reads, held_up| {
            let wait = Sign::new(Cause::ServerWait, Party::Server, Figures::default()).costing(
                Millis(900.0),
                Millis::ZERO,
                Millis(900.0),
            );
            let download = Download::healthy()
                .with(|it| (it.trace.is_timed_by_reads, it.own_delay) = (is_timed_by_reads, Millis(held_up)));
            download.judge(|observed| take_blame(observed, wait)).unwrap().cause
        };
        assert_eq!(blamed(true, 800.0), Cause::ThisComputer);
        assert_eq!([blamed(true, 100.0), blamed(false, 800.0)], [Cause::ServerWait; 2]);
    }
}
