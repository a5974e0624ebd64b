//! What one connection offers for the verdict: what the causes found, and what their competition decided.

use crate::candidates::OF_A_TRANSFER;
use crate::causes::{self, Observed, middlebox, receiver_stall, this_computer, unexplained};
use crate::caveats;
use crate::dialogue::left_open;
use crate::fit::{self, Explanation};
use crate::replay;
use crate::verdict::{FAR, NOTICEABLE};
use burstscope_model::*;

/// Less is within the error of any timing.
const LEAST_COST: Millis = Millis(1.0);
/// A window that grows by half each round (RFC 5681, 3.1) needs this many times the model's rounds.
const DELAYED_ACKS: f64 = 1.6;

/// One finding for each cause of the catalogue that shows, the costliest first.
pub fn explain(observed: &Observed, catalogue: &[Cause]) -> Explanation {
    let of_transfer = observed
        .measured
        .map(|measured| fit::explain(observed, measured, causes::propose(observed, measured, catalogue)));
    let mut explanation = of_transfer.unwrap_or_default();
    let all = causes::find(observed).into_iter().chain(std::mem::take(&mut explanation.findings));
    let findings = &mut explanation.findings;
    let is_known = |finding: &Finding| catalogue.contains(&finding.cause);
    for own in all.filter(is_known) {
        let Some(finding) = this_computer::take_blame(observed, own.clone()) else { continue };
        let finding = match observed.relay {
            Some(relay) => middlebox::seen_through(observed, relay, finding),
            None => finding,
        };
        add(findings, if is_known(&finding) { finding } else { own });
    }
    if let Some(measured) = observed.measured {
        receiver_stall::take_over_the_last_wait(measured, findings);
    }
    middlebox::take_over_the_timers(observed, findings);
    if let Some(rest) = unexplained::unaccounted(observed, findings) {
        add(findings, rest);
    }
    findings.retain(|finding| finding.cost_ms >= LEAST_COST);
    // Faults that multiply, such as a cap and a long queue, each save some of the same time.
    let together: Millis = findings.iter().map(|finding| finding.cost_ms).sum();
    let share = (observed.phases.total_ms / together).min(1.0);
    let peer = observed.hops.last().and_then(Hop::connected).map(|attempt| attempt.address.ip());
    let is_on_this_computer =
        observed.relay.is_none() && peer.is_some_and(|ip| ip.to_canonical().is_loopback());
    for finding in findings.iter_mut() {
        // No line leads to a server on this computer, so no provider can widen one.
        if is_on_this_computer && finding.cause == Cause::LinkCapacity {
            (finding.party, finding.owner, finding.owner_confidence) = (Party::Client, Owner::Nobody, None);
        }
        finding.cost_ms = (finding.cost_ms * share).min(observed.phases.total_ms);
        finding.owner_confidence = finding.owner_confidence.min(Some(finding.confidence));
    }
    findings.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    explanation
}

pub fn basis(observed: &Observed, mut candidates: Vec<Finding>, remarks: &[Remark]) -> Basis {
    if remarks.iter().any(|remark| remark.kind == RemarkKind::TlsInspection) {
        // Whatever made the certificate ends TLS, and so is the real sender.
        for at_the_server in candidates.iter_mut().filter(|found| found.party == Party::Server) {
            at_the_server.owner_confidence = at_the_server.owner_confidence.min(Some(Confidence::Medium));
        }
    }
    if observed.relay.is_some() {
        // Only a box between was seen, so nothing of the server's own is. A redirect is its words, whoever carries them.
        let is_beyond =
            |found: &&mut Finding| found.party == Party::Server && found.cause != Cause::Redirects;
        candidates
            .iter_mut()
            .filter(is_beyond)
            .for_each(|it| it.confidence = it.confidence.min(Confidence::Medium));
    }
    let basis = Basis::of(candidates);
    Basis {
        healthy_confidence: healthy_confidence(observed, basis.lost_ms),
        confidence_limit: caveats::confidence_limit(observed),
        ..basis
    }
}

/// Nothing is broken only if all of it was seen.
fn healthy_confidence(observed: &Observed, lost: Millis) -> Option<Confidence> {
    let measured = observed.measured?;
    let trace = measured.transfer.trace;
    trace.established.or(trace.opened)?;
    let waited = observed.phases.total_ms - observed.phases.idle_ms.unwrap_or_default();
    // A cost just under the bar, or one too short to notice that is still much of the total.
    let is_close_call = lost > waited * OF_A_TRANSFER.alone.share();
    let in_slow_start =
        replay::Path::healthy(measured.rtt).replay(measured.transfer.bytes()) * DELAYED_ACKS + measured.rtt;
    let is_sluggish = measured.transfer.duration() - in_slow_start - lost > NOTICEABLE;
    // Without the kernel's figures, losses look like the end of slow start.
    let is_blind = !measured.transfer.stream.shows_losses;
    let is_doubtful = is_close_call
        || waited > Side::LONG_WAIT
        || is_sluggish
        || is_blind
        || !measured.transfer.losses.is_empty()
        || measured.rtt > FAR
        || !measured.delay.is_steady()
        || observed.relay.is_some()
        || left_open(trace).is_some();
    Some(if is_doubtful { Confidence::Medium } else { Confidence::High })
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
