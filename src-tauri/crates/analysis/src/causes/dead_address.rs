//! An address of the site was tried and did not answer before another did: `ipv6_fallback` where IPv6 gave
//! way to IPv4, `dead_address` otherwise.
//!
//! Easily mistaken for one lost SYN on a path that otherwise works; the time lost is the same.

use super::{Case, Sign};
use burstscope_model::*;

pub fn find(case: &Case) -> Option<Finding> {
    let cost = case.excess(case.phases.failed_attempts_ms?, Millis::ZERO)?;
    let hop =
        case.hops.iter().max_by(|a, b| a.failed_attempts_ms().0.total_cmp(&b.failed_attempts_ms().0))?;
    let (first, connected) = (hop.attempts.first()?, hop.connected()?);
    let figures = Figures::of(Figure::Duration, cost);
    let sign = if first.address.is_ipv6() && connected.address.is_ipv4() {
        Sign::new(Cause::Ipv6Fallback, Party::Path, figures)
    } else {
        Sign::new(Cause::DeadAddress, Party::Server, figures).sure_if(false, &[Cause::ConnectRetry])
    };
    Some(sign.costing(cost, first.start_ms, connected.start_ms))
}
