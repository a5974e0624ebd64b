//! Shares out a transfer's lost time. The replay says how long it should have taken; the causes, the most
//! specific first, claim the rounds that they held back; each pays for its share of those rounds.

use super::*;
use crate::line::{self, Line};
use crate::replay::{Path, USUAL_FIRST_WINDOW};
use crate::trace::{Scaling, UNSCALED};

type Detector = fn(&Transfer, &[usize]) -> Option<Claim>;

/// A later one sees only the rounds that the earlier ones left.
const DETECTORS: [Detector; 11] = [
    receiver_stall::claim,
    unexplained::claim_endless_silence,
    this_computer::claim_late_acks,
    link_capacity::claim,
    policer::claim,
    sender_pacing::claim_pauses,
    sender_pacing::claim_lone_silences,
    receive_window::claim,
    sender_pacing::claim_even_flow,
    send_window::claim,
    packet_loss::claim,
];

pub fn attribute(case: &Case, transfer: &Transfer, black_hole: Option<&Finding>) -> Diagnosis {
    let (claims, unclaimed) = match black_hole {
        // Its time-outs leave the sender with a tiny window and threshold for the rest of the transfer.
        Some(found) => {
            let sign = Sign {
                confidence: found.confidence,
                ..Sign::new(found.cause, found.party, found.figures.clone())
            };
            (vec![sign.over((0..transfer.rounds.len()).collect())], Vec::new())
        }
        None => collect_claims(transfer),
    };
    let mut limits: Vec<Option<Cause>> =
        transfer.in_slow_start.iter().map(|ramp| ramp.then_some(Cause::RoundTrips)).collect();
    let mut claims: Vec<Claim> = claims.into_iter().map(|claim| seen_through_proxy(case, claim)).collect();
    for claim in &claims {
        claim.rounds.iter().for_each(|&index| limits[index] = Some(claim.sign.cause));
    }

    let full_link = claims.iter().find(|claim| claim.sign.cause == Cause::LinkCapacity);
    let full_speed = full_link.and_then(|claim| claim.sign.figures.get(Figure::Line)).map(Rate);
    let line = full_speed.map_or_else(|| line::estimate(transfer), |rate| Line { rate, is_measured: true });
    let path = path_without_faults(transfer, &claims, line.rate);
    let replay = |path: Path| {
        transfer.spans.iter().map(|span| path.replay(span.bytes).min(span.end - span.start)).sum::<Millis>()
    };
    let (ideal, unlimited) = (replay(path), replay(Path { line: None, ..path }));
    let lost = (transfer.duration() - ideal).positive();

    // Rounds that nobody claims are the neighbours of claimed ones, unless they outweigh them.
    let claimed: Millis = claims.iter().map(|claim| transfer.time_in(&claim.rounds)).sum();
    let is_mystery = transfer.time_in(&unclaimed) > claimed;
    let mut weight = claimed + if is_mystery { transfer.time_in(&unclaimed) } else { Millis::ZERO };
    if is_mystery && is_beyond_the_model(transfer, lost, ideal) {
        unclaimed.iter().for_each(|&index| limits[index] = Some(Cause::Unexplained));
        claims.push(Sign::unexplained(&candidates(transfer)).over(unclaimed));
    }
    weight = weight.max(lost).max(Millis(0.001));

    let link_is_claimed = claims.iter().any(|claim| claim.sign.cause == Cause::LinkCapacity);
    let price = |claim: Claim| {
        let own = if claim.sign.cause == Cause::LinkCapacity { ideal - unlimited } else { Millis::ZERO };
        let cost = own + lost * (transfer.time_in(&claim.rounds) / weight);
        let (first, last) =
            (transfer.pick(&claim.rounds).next()?.start, transfer.pick(&claim.rounds).last()?.end);
        Some(claim.sign.costing(cost, first - case.origin, last - case.origin))
    };
    let mut findings: Vec<Finding> = claims.into_iter().filter_map(price).collect();
    if !link_is_claimed {
        findings.extend(brief_full_link(case, transfer, line, ideal - unlimited));
    }
    let rests_on_the_line =
        findings.iter().any(|found| found.cause.is_fault() && found.cost_ms > crate::verdict::NOTICEABLE);
    let assumed_line = (rests_on_the_line && line.rate == line::ASSUMED_LINE).then_some(line.rate);
    Diagnosis { findings, limits, assumed_line, line: Some(line) }
}

fn collect_claims(transfer: &Transfer) -> (Vec<Claim>, Vec<usize>) {
    let mut open: Vec<usize> =
        (0..transfer.rounds.len()).filter(|&index| !transfer.in_slow_start[index]).collect();
    // Without a round trip there are no rounds, and only a closed window speaks for itself.
    let usable = if transfer.trace.rtt.is_some() { DETECTORS.len() } else { 1 };
    let mut claims = Vec::new();
    for detect in &DETECTORS[..usable] {
        if let Some(claim) = detect(transfer, &open) {
            open.retain(|index| claim.rounds.binary_search(index).is_err());
            claims.push(claim);
        }
    }
    (claims, open)
}

/// A proxy passes data on as it gets it, so a slow path or site beyond it looks like a proxy holding back.
fn seen_through_proxy(case: &Case, claim: Claim) -> Claim {
    if !case.is_proxied() || !matches!(claim.sign.cause, Cause::SenderPacing | Cause::SendWindow) {
        return claim;
    }
    let candidates =
        [Cause::SendWindow, Cause::SenderPacing, Cause::PacketLoss, Cause::LinkCapacity, Cause::SlowProxy];
    Sign::unexplained(&candidates).over(claim.rounds)
}

/// The observed first window, round trip and line, and no limit that a claim is about.
fn path_without_faults(transfer: &Transfer, claims: &[Claim], line: Rate) -> Path {
    let blames = |cause: Cause| claims.iter().any(|claim| claim.sign.cause == cause);
    let unscaled = matches!(transfer.trace.scaling, Scaling::Refused(_)) && !blames(Cause::NoWindowScaling);
    // A first round that a fault had already cut short says nothing of the first window.
    let first_window = match transfer.first_window() {
        Some(window) if claims.is_empty() => window,
        Some(window) => window.max(USUAL_FIRST_WINDOW),
        None => transfer.rounds[0].bytes.max(USUAL_FIRST_WINDOW),
    };
    // A stall fills the receiver's buffer, which shows how large it can get: reading promptly offers no more.
    let buffer = transfer.largest_offered().filter(|_| blames(Cause::ReceiverStall));
    let window_limit = buffer.or(unscaled.then_some(UNSCALED));
    Path { rtt: transfer.rtt.typical, first_window, line: Some(line), window_limit }
}

/// Healthy senders differ: the slowest slow start takes about twice the rounds of the model's.
fn is_beyond_the_model(transfer: &Transfer, lost: Millis, ideal: Millis) -> bool {
    lost > ideal + transfer.rtt.typical
}

fn candidates(transfer: &Transfer) -> Vec<Cause> {
    let stream = transfer.stream;
    let mut candidates = vec![Cause::SendWindow, Cause::SenderPacing];
    candidates.extend((!stream.shows_windows).then_some(Cause::ReceiveWindow));
    candidates.extend((!stream.shows_losses || stream.needless_repeats > 0).then_some(Cause::PacketLoss));
    candidates.extend((!transfer.shows_delay()).then_some(Cause::LinkCapacity));
    candidates
}

/// Even a line that never stays full takes time to carry the last bursts. The speed is only what it has
/// been seen to reach, so this is never certain.
fn brief_full_link(case: &Case, transfer: &Transfer, line: Line, cost: Millis) -> Option<Finding> {
    let was_full = transfer.rounds.iter().any(|round| round.bytes / line.rate > transfer.rtt.least * 0.9);
    let sign = if !was_full || cost <= transfer.duration() * 0.25 {
        return None;
    } else if line.is_measured {
        Sign::new(Cause::LinkCapacity, Party::Path, Figures::of(Figure::Line, line.rate))
    } else if transfer.hides_round_trips() {
        // Round trips cost nothing here, and an uneven speed may as well be that of either computer.
        Sign::unexplained(&[Cause::LinkCapacity, Cause::ThisComputer])
    } else {
        return None;
    };
    Some(sign.sure_if(false, &[Cause::SenderPacing]).costing(
        cost,
        transfer.start() - case.origin,
        transfer.end() - case.origin,
    ))
}
