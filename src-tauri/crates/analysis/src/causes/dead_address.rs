//! An address of the site was tried and did not answer before another did: `ipv6_fallback` where IPv6 gave
//! way to IPv4, `dead_address` otherwise. In a capture, also a host that never answered at all.
//!
//! Easily mistaken for one lost SYN on a path that otherwise works; the time lost is the same.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

const ONE_IS_WORSE: &[(ExperimentKind, Showing)] = &[(ExperimentKind::Addresses, Showing::OneIsWorse)];
pub const PROFILE: Profile = Profile {
    find,
    settled_by: ONE_IS_WORSE,
    ..Profile::of(Cause::DeadAddress, Ownership::Path(Owner::ItStaff))
};
pub const IPV6_FALLBACK: Profile =
    Profile { settled_by: ONE_IS_WORSE, ..Profile::of(Cause::Ipv6Fallback, Ownership::Path(Owner::ItStaff)) };

/// A SYN is repeated after a second (RFC 6298), and the repeat needs a moment to go unanswered too.
const TRIED_TWICE: Millis = Millis(1_200.0);

fn find(observed: &Observed) -> Vec<Finding> {
    gave_way(observed).or_else(|| never_answered(observed)).into_iter().collect()
}

fn gave_way(observed: &Observed) -> Option<Finding> {
    let cost = observed.excess(observed.phases.failed_attempts_ms?, Millis::ZERO)?;
    let hop =
        observed.hops.iter().max_by(|a, b| a.failed_attempts_ms().0.total_cmp(&b.failed_attempts_ms().0))?;
    let (first, connected) = (hop.attempts.first()?, hop.connected()?);
    let figures = Figures::of(Figure::Duration, cost);
    let sign = if first.address.is_ipv6() && connected.address.is_ipv4() {
        let failed = |attempt: &&Attempt| attempt.address.is_ipv6() && attempt.outcome != Outcome::Connected;
        let tries = observed.hops.iter().flat_map(|hop| &hop.attempts).filter(failed).count();
        let is_more_than_one_syn =
            tries > 1 || first.duration_ms > TRIED_TWICE || first.outcome != Outcome::NoAnswer;
        Sign::new(Cause::Ipv6Fallback, Party::Path, figures)
            .sure_if(is_more_than_one_syn, &[Cause::ConnectRetry])
    } else {
        Sign::new(Cause::DeadAddress, Party::Server, figures).sure_if(false, &[Cause::ConnectRetry])
    };
    Some(sign.costing(cost, first.start_ms, connected.start_ms))
}

fn never_answered(observed: &Observed) -> Option<Finding> {
    let trace = observed.connection.map(|(trace, _)| trace).filter(|trace| trace.established.is_none())?;
    // Windows repeats a SYN that was refused, but a refusal is an answer.
    trace.server.headers.reset.is_none().then_some(())?;
    let (waited, repeats) = trace.syn_retries.filter(|(_, repeats)| *repeats > 0)?;
    let start = trace.opened? - observed.origin;
    let figures = Figures::of(Figure::Duration, waited).and(Figure::Count, repeats + 1);
    // A firewall that drops it looks the same as a host that is down.
    let sign = Sign::new(Cause::DeadAddress, Party::Path, figures).sure_if(false, &[Cause::Middlebox]);
    Some(sign.costing(waited, start, start + waited))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::{Download, attempt};

    fn after(first: &str, waited: f64) -> Vec<(Cause, Party, Confidence)> {
        let attempts = [
            attempt(first, 0.0, waited, Outcome::NoAnswer),
            attempt("203.0.113.1:80", waited, 40.0, Outcome::Connected),
        ];
        Download::healthy().with(|it| it.hops[0].attempts = attempts.into()).signs(&PROFILE)
    }

    #[test]
    fn ipv6_is_surely_broken_only_once_a_second_syn_went_unanswered() {
        assert_eq!(
            after("[2001:db8::1]:80", 300.0),
            [(Cause::Ipv6Fallback, Party::Path, Confidence::Medium)]
        );
        assert_eq!(
            after("[2001:db8::1]:80", 2_000.0),
            [(Cause::Ipv6Fallback, Party::Path, Confidence::High)]
        );
    }

    #[test]
    fn a_silent_address_of_the_same_family_is_the_sites() {
        assert_eq!(
            after("203.0.113.2:80", 2_000.0),
            [(Cause::DeadAddress, Party::Server, Confidence::Medium)]
        );
    }
}
