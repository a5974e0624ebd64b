//! One file a cause. Each opens with the evidence it looks for and what it is easily mistaken for.
//!
//! Causes before the data flows look at a [`Case`] and know their own cost. Causes during the transfer
//! claim rounds of it, and `attribution` prices those claims against the replay.

mod attribution;
mod client_wait;
mod connect_retry;
mod dead_address;
mod http2_window;
mod link_capacity;
mod mtu_black_hole;
mod owner;
mod packet_loss;
mod policer;
mod receive_window;
mod receiver_stall;
mod redirects;
mod ruled_out;
mod send_window;
mod sender_pacing;
mod server_wait;
mod slow_dns;
mod slow_proxy;
mod slow_tls;
mod this_computer;
mod unexplained;

pub use owner::of as owner_of;
pub use ruled_out::ruled_out;

use crate::dialogue::Dialogue;
use crate::trace::Trace;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Work that any healthy machine may take over a step: scheduling, a signature, a disk read.
const ORDINARY_WORK: Millis = Millis(15.0);

/// Everything known about one side.
pub struct Case<'a> {
    pub origin: Time,
    pub hops: &'a [Hop],
    pub phases: &'a Phases,
    pub connection: Option<(&'a Trace, &'a Dialogue)>,
    /// When a live test gave up waiting.
    pub stopped_at: Option<Time>,
    /// How long the testing program itself was held up.
    pub own_delay: Millis,
}

#[derive(Default)]
pub struct Diagnosis {
    pub line: Option<crate::line::Line>,
    /// The line's speed in the replay, where a cost rests on it and it could not be measured.
    pub assumed_line: Option<Rate>,
    /// The costliest first.
    pub findings: Vec<Finding>,
    /// What limited each round.
    pub limits: Vec<Option<Cause>>,
}

pub fn find(
    case: &Case,
    transfer: Option<&Transfer>,
    host_delay: Option<&crate::host_delay::Measured>,
) -> Diagnosis {
    let black_hole = mtu_black_hole::find(case);
    let silence = black_hole.as_ref().map(|finding| finding.stretch);
    let mut diagnosis = transfer
        .map(|transfer| attribution::attribute(case, transfer, black_hole.as_ref()))
        .unwrap_or_default();
    let during = std::mem::take(&mut diagnosis.findings);
    let before = [
        slow_proxy::find(case),
        slow_dns::find(case),
        dead_address::find(case),
        redirects::find(case),
        connect_retry::find(case),
        client_wait::find(case),
        slow_tls::find(case, silence),
        black_hole,
    ];
    let inside = this_computer::find(case, host_delay);
    let mut findings = Vec::from_iter(inside.clone());
    for finding in before.into_iter().flatten().chain(server_wait::find(case, silence)).chain(during) {
        let Some(finding) = this_computer::take_blame(case, inside.as_ref(), finding) else { continue };
        match findings.iter_mut().find(|known| known.cause == finding.cause) {
            Some(known) => merge(known, finding),
            None => findings.push(finding),
        }
    }
    findings.retain(|finding| finding.cost_ms >= Millis(1.0));
    for finding in &mut findings {
        finding.cost_ms = finding.cost_ms.min(case.phases.total_ms);
    }
    findings.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    Diagnosis { findings, ..diagnosis }
}

/// The costlier occurrence speaks for both.
fn merge(known: &mut Finding, other: Finding) {
    let cost_ms = known.cost_ms + other.cost_ms;
    let sums = [Figure::Duration, Figure::Expected]
        .map(|name| (name, known.figures.get(name).zip(other.figures.get(name))));
    if other.cost_ms > known.cost_ms {
        *known = other;
    }
    // Waits for several requests are told as one.
    if known.cause == Cause::ServerWait {
        known
            .figures
            .0
            .extend(sums.into_iter().filter_map(|(name, both)| both.map(|(a, b)| (name, rounded(a + b)))));
    }
    known.cost_ms = cost_ms;
}

/// What a detector saw, before it is priced.
struct Sign {
    cause: Cause,
    party: Party,
    confidence: Confidence,
    figures: Figures,
    candidates: Vec<Cause>,
}

impl Sign {
    fn new(cause: Cause, party: Party, figures: Figures) -> Sign {
        Sign { cause, party, confidence: Confidence::High, figures, candidates: Vec::new() }
    }

    /// Lowers the confidence to medium unless the evidence excludes these look-alikes.
    fn sure_if(mut self, excluded: bool, look_alikes: &[Cause]) -> Sign {
        if !excluded {
            self.confidence = self.confidence.min(Confidence::Medium);
            self.candidates.extend(look_alikes);
            self.candidates.sort();
            self.candidates.dedup();
        }
        self
    }

    fn unexplained(candidates: &[Cause]) -> Sign {
        let sign =
            Sign::new(Cause::Unexplained, Party::Unknown, Figures::default()).sure_if(false, candidates);
        Sign { confidence: Confidence::Low, ..sign }
    }

    fn costing(self, cost: Millis, start_ms: Millis, end_ms: Millis) -> Finding {
        Finding {
            cause: self.cause,
            cost_ms: cost.positive(),
            confidence: self.confidence,
            party: self.party,
            owner: owner::of(self.cause, self.party),
            figures: self.figures,
            stretch: Stretch { start_ms, end_ms },
            candidates: self.candidates,
            owner_confidence: None,
            host: None,
        }
    }

    fn over(self, rounds: Vec<usize>) -> Claim {
        Claim { sign: self, rounds }
    }
}

/// Rounds of a transfer that one cause held back.
struct Claim {
    sign: Sign,
    rounds: Vec<usize>,
}

impl Case<'_> {
    pub fn is_proxied(&self) -> bool {
        self.hops.last().is_some_and(|hop| hop.proxy.is_some())
    }

    /// The round trip to whoever answers requests. A proxy hides it, but each step through the proxy takes
    /// at least one, so the quickest step is the best bound there is.
    fn answer_rtt(&self) -> Option<Millis> {
        let (trace, dialogue) = self.connection?;
        let near = trace.rtt?.typical;
        if !self.is_proxied() {
            return Some(near);
        }
        let flights = dialogue.handshake.as_ref().map_or(1, |handshake| handshake.flights);
        let steps = [self.phases.tls_ms.map(|tls| tls * (1.0 / f64::from(flights))), self.phases.wait_ms];
        Some(crate::stats::least(steps.into_iter().flatten()).map_or(near, |step| step.max(near)))
    }

    /// What a step took beyond its round trips, if that is more than jitter and ordinary work explain.
    fn excess(&self, took: Millis, expected: Millis) -> Option<Millis> {
        (took > expected * 1.5 + ORDINARY_WORK).then(|| took - expected)
    }
}
