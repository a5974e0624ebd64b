//! Gathers what the causes found and what the competition decided, and weighs it with the context in hand.

use crate::causes::{self, Case, middlebox, receiver_stall, this_computer, unexplained};
use crate::fit::{self, Explanation};
use burstscope_model::*;

/// Less is within the error of any timing.
const LEAST_COST: Millis = Millis(1.0);

/// One finding for each cause, the costliest first.
pub fn explain(case: &Case) -> Explanation {
    let of_transfer =
        case.measured.map(|measured| fit::explain(case, measured, causes::propose(case, measured)));
    let mut explanation = of_transfer.unwrap_or_default();
    let all = causes::find(case).into_iter().chain(std::mem::take(&mut explanation.findings));
    let findings = &mut explanation.findings;
    for finding in all.filter_map(|finding| this_computer::take_blame(case, finding)) {
        let finding = match case.relay {
            Some(relay) => middlebox::seen_through(case, relay, finding),
            None => finding,
        };
        add(findings, finding);
    }
    if let Some(measured) = case.measured {
        receiver_stall::take_over_the_last_wait(measured, findings);
    }
    if let Some(rest) = unexplained::unaccounted(case, findings) {
        add(findings, rest);
    }
    findings.retain(|finding| finding.cost_ms >= LEAST_COST);
    // Faults that multiply, such as a cap and a long queue, each save some of the same time.
    let together: Millis = findings.iter().map(|finding| finding.cost_ms).sum();
    let share = (case.phases.total_ms / together).min(1.0);
    let peer = case.hops.last().and_then(Hop::connected).map(|attempt| attempt.address.ip());
    let is_on_this_computer = case.relay.is_none() && peer.is_some_and(|ip| ip.to_canonical().is_loopback());
    for finding in findings.iter_mut() {
        // No line leads to a server on this computer, so no provider can widen one.
        if is_on_this_computer && finding.cause == Cause::LinkCapacity {
            (finding.party, finding.owner, finding.owner_confidence) = (Party::Client, Owner::Nobody, None);
        }
        finding.cost_ms = (finding.cost_ms * share).min(case.phases.total_ms);
        finding.owner_confidence = finding.owner_confidence.min(Some(finding.confidence));
    }
    findings.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    explanation
}

/// Of two occurrences of one cause, the costlier speaks for both.
fn add(findings: &mut Vec<Finding>, other: Finding) {
    let Some(known) = findings.iter_mut().find(|known| known.cause == other.cause) else {
        return findings.push(other);
    };
    let cost_ms = known.cost_ms + other.cost_ms;
    let sums = [Figure::Duration, Figure::Expected]
        .map(|name| (name, known.figures.get(name).zip(other.figures.get(name))));
    if other.cost_ms > known.cost_ms {
        *known = other;
    }
    // Several waits are told as one.
    if matches!(known.cause, Cause::ServerWait | Cause::Middlebox) {
        let sums = sums.into_iter().filter_map(|(name, both)| both.map(|(a, b)| (name, rounded(a + b))));
        known.figures.0.extend(sums);
    }
    known.cost_ms = cost_ms;
}
