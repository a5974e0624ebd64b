//! Requests before the real one that only sent the client elsewhere.
//!
//! Inside TLS a capture shows no status, only short exchanges back to back. One of those is easily a login
//! or a program's call instead; a chain of new connections is not.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    ..Profile::of(Cause::Redirects, Ownership::Setting)
};

fn find(observed: &Observed) -> Option<Finding> {
    // Later hops' look-ups would go too, as far as they are not slow enough to be a finding of their own.
    let rtt = observed.answer_rtt().unwrap_or_default();
    let lookups: Millis = observed.hops.iter().skip(1).filter_map(|hop| Some(hop.dns_ms?.min(rtt))).sum();
    let earlier: Vec<&Hop> =
        observed.hops.iter().rev().skip(1).filter(|hop| hop.repeated.is_none()).collect();
    let own_checks: Millis = earlier.iter().map(|hop| super::own_check(hop)).sum();
    let cost = (observed.phases.redirects_ms? + lookups - own_checks).positive();
    let on_this_connection = observed.connection.map_or(0, |(_, dialogue)| dialogue.redirects.len());
    let is_plain = observed.connection.is_some_and(|(_, dialogue)| !dialogue.is_tls);
    let statuses_seen =
        earlier.iter().all(|hop| hop.response.is_some()) && (on_this_connection == 0 || is_plain);
    let figures =
        Figures::of(Figure::Count, (earlier.len() + on_this_connection) as f64).and(Figure::Duration, cost);
    let end = observed
        .connection
        .filter(|_| on_this_connection > 0)
        .and_then(|(trace, dialogue)| Some(dialogue.exchanges.first()?.asked(trace)?.0 - observed.origin));
    let sign =
        Sign::new(Cause::Redirects, Party::Server, figures).sure_if(statuses_seen || earlier.len() > 1, &[]);
    Some(sign.costing(cost, Millis::ZERO, end.unwrap_or(observed.hops.last()?.start_ms)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn without_statuses_it_takes_a_chain_to_be_sure() {
        let signs = |count: u32| {
            let hop = |index| Hop { start_ms: Millis(200.0) * f64::from(index), ..Hop::default() };
            Download::healthy().with(|it| it.hops = (0..=count).map(hop).collect()).signs(&PROFILE)
        };
        assert_eq!(signs(1), [(Cause::Redirects, Party::Server, Confidence::Medium)]);
        assert_eq!(signs(2), [(Cause::Redirects, Party::Server, Confidence::High)]);
    }
}
