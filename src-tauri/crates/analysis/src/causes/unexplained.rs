//! No set of limits reproduces the transfer. Its candidates are the causes that were proposed and did not suffice,
//! and those that this evidence cannot show. It also takes any time that no cause has looked at.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::candidates::OF_A_TRANSFER;
use crate::dialogue::Exchange;
use crate::measure::{Measured, cross_traffic};
use crate::replay::Path;
use crate::slowest::WAITED_FOR;
use crate::stats::MOST;
use burstscope_model::*;

pub const PROFILE: Profile =
    Profile { limits_speed: true, ..Profile::of(Cause::Unexplained, Ownership::Nobody) };

pub fn sign(measured: &Measured, proposals: &[Proposal]) -> Sign {
    let stream = measured.transfer.stream;
    let mut candidates = vec![Cause::SendWindow, Cause::SenderPacing];
    candidates.extend(
        proposals.iter().map(|proposal| proposal.sign.cause).filter(|cause| *cause != Cause::Unexplained),
    );
    candidates.extend((!stream.shows_windows).then_some(Cause::ReceiveWindow));
    candidates.extend(
        (!stream.shows_losses || !stream.spurious_retransmissions.is_empty()).then_some(Cause::PacketLoss),
    );
    candidates.extend((!measured.delay.is_timed).then_some(Cause::LinkCapacity));
    Sign::unexplained(&candidates)
}

/// Time that neither a finding nor a healthy connection accounts for. Whatever left it out, it must not pass for
/// "nothing is broken". Beside a finding that matters, whose cost is only an estimate, it must be most of the total.
pub fn unaccounted(observed: &Observed, findings: &[Finding]) -> Option<Finding> {
    let waited = observed.phases.total_ms - observed.phases.idle_ms.unwrap_or_default();
    let matters = OF_A_TRANSFER.alone.of(waited);
    let has_verdict = findings.iter().any(|found| found.cost_ms >= matters);
    let rest = beyond_healthy(observed)? - findings.iter().map(|found| found.cost_ms).sum();
    (rest > if has_verdict { WAITED_FOR.max(waited * MOST) } else { matters })
        .then_some(sign(observed.measured?, &[]).costing(rest, Millis::ZERO, observed.phases.total_ms))
}

/// Step by step, so that a quick transfer does not pay for a slow look-up.
fn beyond_healthy(observed: &Observed) -> Option<Millis> {
    /// A greeting, a login, and the proxy's own look-up and connection; or two flights and a long certificate.
    const LONGEST_HANDSHAKE: f64 = 3.0;
    /// With delayed acknowledgements, slow start takes up to this many times the model's rounds.
    const SLOWEST_SLOW_START: f64 = 2.0;
    let (trace, dialogue) = observed.connection?;
    let (rtt, phases) = (observed.answer_rtt()?, observed.phases);
    let path = Path::healthy(rtt);
    let of_exchange = |it: &Exchange| path.replay(it.request_bytes) + path.replay(it.response_bytes);
    let slow_start = dialogue.exchanges.iter().map(of_exchange).sum::<Millis>() * SLOWEST_SLOW_START;
    let round_trips = rtt * dialogue.exchanges.len() as f64;
    let own_checks: Millis = observed.hops.iter().map(super::own_check).sum();
    let steps = [
        (phases.proxy_discovery_ms, Millis::ZERO),
        (phases.dns_ms, rtt * observed.hops.len() as f64),
        (phases.failed_attempts_ms, Millis::ZERO),
        (phases.redirects_ms, Millis::ZERO),
        (phases.connect_ms, rtt),
        (phases.proxy_setup_ms, rtt * LONGEST_HANDSHAKE),
        (phases.tls_ms, rtt * LONGEST_HANDSHAKE + own_checks),
        (phases.login_ms, rtt * LONGEST_HANDSHAKE),
        (phases.wait_ms, round_trips),
        // A browser connects ahead of need, so in its capture the moments between phases are nobody's.
        (phases.other_ms.filter(|_| !trace.has_company), Millis::ZERO),
    ];
    let in_steps: Millis =
        steps.into_iter().filter_map(|(took, expected)| observed.excess(took?, expected)).sum();
    let in_transfer = phases.transfer_ms.unwrap_or_default() - slow_start - round_trips;
    // Those round trips were reckoned with any queue of other traffic in them, which a healthy line does not hold.
    let queued = observed.measured.and_then(|measured| {
        let loaded = cross_traffic::loaded_rtt(measured)?;
        Some((slow_start + round_trips).min(phases.total_ms) * (1.0 - measured.transfer.rtt.least / loaded))
    });
    Some(in_steps + in_transfer.positive() + queued.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn time_that_no_finding_accounts_for_does_not_pass_for_healthy() {
        let rest = |download: Download| {
            download.judge(|observed| unaccounted(observed, &[])).map(|found| found.cause)
        };
        assert_eq!(rest(Download::healthy()), None);
        assert_eq!(rest(Download::healthy().wait(5_000.0).flights([10])), Some(Cause::Unexplained));
    }
}
