//! The page's bytes fill the line.
//!
//! Evidence: megabytes that the page needs, arriving for long at the most that the line was seen to carry.
//! Mistaken for: one connection that is capped, which looks the same unless the line shows that it is full.

use super::*;
use crate::load::bottleneck::{Delay, FEWEST_QUEUED, QUEUED};
use crate::load::claims::Claim;
use crate::load::line::slow_start;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::HeavyPage, claim, assess };

/// What a picture that is sized and packed for a screen comes to. It stands for each response once mended.
const LIGHT_FILE: f64 = 100_000.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    // Compressing the text is the whole remedy then.
    if !case.bottleneck.is_heavy() || claims.all().iter().any(|claim| claim.cause == Cause::NotCompressed) {
        return;
    }
    for Delay { request, phase, normal } in case.bottleneck.delays(case) {
        let light = slow_start(LIGHT_FILE, case.rtt(request));
        claims.take(
            Cause::HeavyPage,
            request,
            phase,
            if phase == Phase::Receive { normal.min(light) } else { normal },
        );
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let figures =
        Figures::of(Figure::Size, case.bottleneck.needed_bytes).and(Figure::Line, case.line.peak * 1e3);
    // One sender's cap neither delays another host's exchanges nor is shared with them.
    let host = case.page.hosts.of_request[suspect.request];
    let is_queued = |claim: &&Claim| {
        claim.cause == Cause::HeavyPage
            && case.page.hosts.of_request[claim.request] != host
            // A busy computer slows TLS too.
            && claim.phase != Phase::Tls
            && claim.ms >= case.rtt(claim.request) * (QUEUED - 1.0)
    };
    let delays_others = case.claims.all().iter().filter(is_queued).count() >= FEWEST_QUEUED;
    let largest =
        case.bottleneck.largest(case).filter(|&largest| case.page.hosts.of_request[largest] == host);
    let is_one_response = case.page.fetches[largest.unwrap_or(suspect.request)].wire_bytes()
        > case.bottleneck.needed_bytes * MOST;
    Assessment::of_site(figures.and(Figure::Duration, suspect.waited))
        .naming(largest)
        .unless(!delays_others || is_one_response, &[Cause::SlowTransfer])
        // The line may also be slower than it should be.
        .owned_by(Party::Server, Owner::Site, Confidence::Medium)
}
