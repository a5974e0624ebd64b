//! Logging in took longer than its round trips: the system waited for a ticket, or each challenge was slow to come.
//!
//! The wait for a ticket is timed apart, and is certain. A slow challenge is easily mistaken for a server or proxy
//! that is slow to answer anything.

use super::{Observed, Ownership, Profile, Sign};
use crate::stats::MOST;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowLogin, Ownership::Setting)
};

/// Finding a domain controller, connecting to it and asking it. It is taken to be no further away than the site.
const TICKET_ROUND_TRIPS: f64 = 3.0;

fn find(observed: &Observed) -> Option<Finding> {
    let logins = || observed.hops.iter().flat_map(|hop| &hop.logins);
    let slowest = logins().max_by(|a, b| a.duration().0.total_cmp(&b.duration().0))?;
    let rtt = observed.answer_rtt().unwrap_or_default();
    let (tickets, whole): (Millis, Millis) =
        (logins().map(|login| login.ticket_ms).sum(), logins().map(Login::duration).sum());
    let challenges = rtt * f64::from(logins().map(|login| login.challenges).sum::<u32>());
    let for_tickets = observed.excess(tickets, rtt * TICKET_ROUND_TRIPS).unwrap_or_default();
    let for_challenges = observed.excess(whole - tickets, challenges).unwrap_or_default();
    // Every login has the system load its libraries and the server do some cryptography, which nobody notices.
    let cost = Some(for_tickets + for_challenges).filter(|cost| *cost >= crate::verdict::NOTICEABLE)?;
    let (party, look_alikes): (Party, &[Cause]) = match slowest.asker {
        _ if for_tickets > for_challenges => (Party::Path, &[]),
        Asker::Site => (Party::Server, &[Cause::ServerWait]),
        Asker::Proxy => (Party::Path, &[Cause::SlowProxy]),
    };
    let figures = Figures::of(Figure::Duration, whole).and(Figure::Expected, whole - cost);
    let sign = Sign::new(Cause::SlowLogin, party, figures)
        .sure_if(look_alikes.is_empty(), look_alikes)
        .sure_if(observed.own_delay < cost * MOST, &[Cause::ThisComputer])
        .sure_if(!observed.may_be_crowded(), &[Cause::BusyLine]);
    Some(sign.costing(cost, slowest.start_ms, slowest.end_ms))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_slow_ticket_is_the_networks_and_a_slow_challenge_may_be_the_sites() {
        let signs = |ticket| {
            let (start_ms, end_ms, ticket_ms) = (Millis::ZERO, Millis(2_000.0), Millis(ticket));
            let login = Login {
                asker: Asker::Site,
                scheme: LoginScheme::Negotiate,
                start_ms,
                end_ms,
                ticket_ms,
                challenges: 1,
            };
            Download::healthy().with(|it| it.hops[0].logins.push(login)).signs(&PROFILE)
        };
        assert_eq!(signs(1_950.0), [(Cause::SlowLogin, Party::Path, Confidence::High)]);
        assert_eq!(signs(10.0), [(Cause::SlowLogin, Party::Server, Confidence::Medium)]);
    }
}
