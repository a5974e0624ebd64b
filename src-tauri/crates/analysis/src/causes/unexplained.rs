//! No set of limits reproduces the transfer. Its candidates are the causes that were proposed and did not suffice,
//! and those that this evidence cannot show. It also takes any time that no cause has looked at.

use super::{Case, Profile, Proposal, Role, Sign};
use crate::measure::Measured;
use crate::replay::Path;
use crate::slowest::WAITED_FOR;
use crate::stats::MOST;
use crate::tcp::USUAL_INITIAL_CWND;
use burstscope_model::*;

pub const PROFILE: Profile = Profile { limits_speed: true, ..Profile::of(Cause::Unexplained, Role::Nobody) };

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

/// Time that neither a finding nor healthy round trips account for, if that is most of the total. Whatever left it
/// out, it must not pass for "nothing is broken".
pub fn unaccounted(case: &Case, findings: &[Finding]) -> Option<Finding> {
    /// The look-up, connecting and securing take no more, and the model's slow start may be half as fast.
    const SETUP_ROUND_TRIPS: f64 = 5.0;
    const SLOWEST_HEALTHY: f64 = 2.0;
    let (measured, (_, dialogue)) = case.measured.zip(case.connection)?;
    let rtt = case.answer_rtt()?;
    let path =
        Path { rtt, initial_cwnd: USUAL_INITIAL_CWND, line: Some(measured.line.rate), window_limit: None };
    let of_exchange = |exchange: &crate::dialogue::Exchange| {
        rtt + path.replay(exchange.request_bytes) + path.replay(exchange.response_bytes)
    };
    let healthy =
        (rtt * SETUP_ROUND_TRIPS + dialogue.exchanges.iter().map(of_exchange).sum()) * SLOWEST_HEALTHY;
    // A browser connects ahead of need, so in its capture the moments between phases are nobody's.
    let between = case.phases.other_ms.filter(|_| measured.transfer.trace.has_company).unwrap_or_default();
    let busy = case.phases.total_ms - case.phases.idle_ms.unwrap_or_default() - between;
    let own_checks: Millis = case.hops.iter().map(super::own_check).sum();
    let rest = busy - healthy - own_checks - findings.iter().map(|found| found.cost_ms).sum();
    (rest > WAITED_FOR.max(busy * MOST))
        .then(|| sign(measured, &[]).costing(rest, Millis::ZERO, case.phases.total_ms))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn time_that_no_finding_accounts_for_does_not_pass_for_healthy() {
        let rest =
            |download: Download| download.judge(|case| unaccounted(case, &[])).map(|found| found.cause);
        assert_eq!(rest(Download::healthy()), None);
        assert_eq!(rest(Download::healthy().wait(5_000.0).flights([10])), Some(Cause::Unexplained));
    }
}
