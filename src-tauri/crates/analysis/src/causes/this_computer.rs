//! The time went inside this computer: it is starved, or a filter holds its traffic up. With packets that is
//! measured, between the socket and the wire. Without, the test can only notice that it was not running.
//!
//! Easily mistaken for a thinking server or a sender that pauses.

use super::{Case, Claim, Sign};
use crate::host_delay::Measured;
use crate::rounds::Round;
use crate::stats::quantile;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Just over the timer with which a healthy system may hold an acknowledgement back.
const DELAYED_ACK: Millis = Millis(50.0);

pub fn find(case: &Case, delay: Option<&Measured>) -> Option<Finding> {
    let delay = delay?;
    let cost = case.excess(delay.before_data + delay.at_the_end, Millis::ZERO)?;
    let sign = Sign::new(Cause::ThisComputer, Party::Client, Figures::of(Figure::Duration, cost));
    Some(sign.costing(cost, Millis::ZERO, case.phases.total_ms))
}

/// Acknowledgements that leave late hold the sender back just as a small window of its own would. TCP answers
/// two full segments at once (RFC 5681), so a wait longer than the round trip is this computer's.
pub fn claim_late_acks(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let stream = transfer.stream;
    if transfer.sender != Party::Server
        || stream.seen_at_sender
        || transfer.loss_episodes().len() * 10 > open.len()
    {
        return None;
    }
    let lag = |round: &Round| {
        let first = transfer.segments_of(round).first().filter(|_| round.bytes >= transfer.mss * 2.0)?;
        let answer = stream.acks.get(stream.acks.partition_point(|ack| ack.forward() < first.end()))?;
        Some(answer.at - first.at)
    };
    let usual = quantile(transfer.pick(open).filter_map(lag), 0.25)?;
    let sign =
        Sign::new(Cause::ThisComputer, Party::Client, Figures::of(Figure::Duration, transfer.time_in(open)));
    (usual > transfer.rtt.least.max(DELAYED_ACK) && open.len() > 3).then(|| sign.over(open.to_vec()))
}

/// Takes over a finding that this computer's own delay can mostly account for.
pub fn take_blame(case: &Case, measured: Option<&Finding>, finding: Finding) -> Option<Finding> {
    use Cause::*;
    // The measured delay is the same time, seen from the wire as a client that is slow to speak.
    let is_counted = finding.party == Party::Client && matches!(finding.cause, ClientWait | SlowTls);
    if is_counted && measured.is_some_and(|measured| measured.cost_ms > finding.cost_ms * 0.5) {
        return None;
    }
    let on_socket = case.connection.is_some_and(|(trace, _)| trace.is_from_socket());
    let is_silence = matches!(
        finding.cause,
        ConnectRetry
            | SlowTls
            | ServerWait
            | SenderPacing
            | SendWindow
            | ReceiveWindow
            | LinkCapacity
            | Unexplained
    );
    // The program times these itself, whatever the evidence.
    let is_own_timing = matches!(finding.cause, SlowDns | SlowProxy | Ipv6Fallback | DeadAddress | Redirects);
    if !(on_socket && is_silence || is_own_timing) || case.own_delay < finding.cost_ms * 0.5 {
        return Some(finding);
    }
    let sign = Sign::new(ThisComputer, Party::Client, Figures::of(Figure::Duration, case.own_delay))
        .sure_if(false, &[finding.cause]);
    Some(sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms))
}
