//! The page's bytes fill the line.
//!
//! Evidence: megabytes that the page needs, arriving for long at the most that the line was seen to carry.
//! Mistaken for: one connection that is capped, which looks the same unless the line shows that it is full.

use super::*;
use crate::load::claims::Claim;
use crate::load::line::slow_start;
use crate::stats::MOST;

pub const RULE: Rule = Rule { cause: Cause::HeavyPage, claim, assess };

/// An ordinary page is two or three megabytes. If less than this fills the line for long, the line is slow.
const HEAVY: f64 = 3e6;
/// What a picture that is sized and packed for a screen comes to. It stands for each response once mended.
const LIGHT_FILE: f64 = 100_000.0;
/// A full line's queue delays other exchanges by up to this.
const QUEUE: f64 = 500.0;
/// A queue shows where an exchange takes this many times its round trip.
const QUEUED: f64 = 1.3;
/// One slow exchange may be its own host's doing.
const FEWEST_QUEUED: usize = 2;
/// A host's bytes take this many times as long while another host's share the line.
const SHARING_HOSTS: f64 = 2.0;

fn needed_bytes(case: &MeasuredLoad) -> f64 {
    case.sent()
        .filter(|(request, _)| case.needs.of[*request].is_needed())
        .map(|(_, fetch)| fetch.wire_bytes())
        .sum()
}

pub fn is_heavy(case: &MeasuredLoad) -> bool {
    needed_bytes(case) >= HEAVY
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    if !is_heavy(case) {
        return;
    }
    let mut bytes_of_host = vec![0.0; case.page.hosts.all.len()];
    case.sent().for_each(|(request, fetch)| {
        bytes_of_host[case.page.hosts.of_request[request]] += fetch.wire_bytes()
    });
    for (request, fetch) in case.sent() {
        let rtt = case.rtt(request);
        let was_full =
            |phase: Phase| case.line.was_full(fetch.after(phase) - fetch.timing[phase], fetch.after(phase));
        if was_full(Phase::Receive)
            || slow_transfer::is_slow(case, request) && claims.of(request, Phase::Receive) == 0.0
        {
            claims.take(
                Cause::HeavyPage,
                request,
                Phase::Receive,
                slow_start(fetch.wire_bytes().min(LIGHT_FILE), rtt),
            );
        }
        // On a shared connection a response waits its turn behind the host's other bytes, however long that is.
        let ahead = bytes_of_host[case.page.hosts.of_request[request]] / case.line.peak;
        for phase in [Phase::Dns, Phase::Connect, Phase::Tls, Phase::Wait] {
            let longest = match (phase, fetch.is_multiplexed()) {
                (Phase::Wait, true) => QUEUE + SHARING_HOSTS * ahead,
                (Phase::Wait, false) => 0.0,
                _ => QUEUE,
            };
            if fetch.timing[phase] - rtt <= longest && fetch.timing[phase] > rtt && was_full(phase) {
                claims.take(Cause::HeavyPage, request, phase, rtt);
            }
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let figures = Figures::of(Figure::Size, needed_bytes(case)).and(Figure::Line, case.line.peak * 1e3);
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
    let is_one_response = case.fetch(suspect).wire_bytes() > needed_bytes(case) * MOST;
    Assessment::of_site(figures.and(Figure::Duration, suspect.waited))
        .unless(!delays_others || is_one_response, &[Cause::SlowTransfer])
        // The line may also be slower than it should be.
        .owned_by(Party::Server, Owner::Site, Confidence::Medium)
}
