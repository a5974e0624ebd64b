//! The connection was ready, and the client said nothing: before its hello, or before its first request.
//!
//! Easily mistaken for a browser that connects ahead of need, which costs its user nothing, and at the
//! server for a lost request. Idle time between later requests is nobody's cost.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    ..Profile::of(Cause::ClientWait, Ownership::Program)
};

fn find(observed: &Observed) -> Option<Finding> {
    let (trace, dialogue) = observed.connection.filter(|(trace, _)| !trace.has_company)?;
    // A login is what the client was busy with.
    observed.hops.last().is_none_or(|hop| hop.logins.is_empty()).then_some(())?;
    let ready = trace.established? + observed.phases.proxy_setup_ms.unwrap_or_default();
    let asked = dialogue.redirects.iter().chain(&dialogue.exchanges).next()?.asked(trace)?.0;
    let pauses = match &dialogue.handshake {
        Some(handshake) => vec![(ready, handshake.hello_at), (handshake.done_at?, asked)],
        None => vec![(ready, asked)],
    };
    let cost = observed
        .excess(pauses.iter().map(|(from, until)| (*until - *from).positive()).sum(), Millis::ZERO)?;
    let (from, until) = pauses.into_iter().max_by_key(|(from, until)| until.0 - from.0)?;
    let sign = Sign::new(Cause::ClientWait, Party::Client, Figures::of(Figure::Duration, cost));
    let sign = sign.sure_if(!trace.server.seen_at_sender, &[Cause::PacketLoss]);
    let sign = sign.sure_if(!observed.is_window_misread(), &[Cause::Middlebox]);
    Some(sign.costing(cost, from - observed.origin, until - observed.origin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;
    use crate::payload::Content;

    #[test]
    fn a_late_request_is_the_clients_unless_a_browser_connected_ahead_of_need() {
        let late = Download::connected().wait(900.0).write(100, Content::HttpRequest).flights([10]);
        assert_eq!(late.signs(&PROFILE), [(Cause::ClientWait, Party::Client, Confidence::High)]);
        assert_eq!(late.with(|it| it.trace.has_company = true).signs(&PROFILE), []);
    }
}
