//! The handshake took longer than its round trips: the server was slow to answer the hello, or the client
//! slow to get it out or to check the certificate.
//!
//! Easily mistaken for an MTU black hole or a lost packet, which also hold up the server's first flight.

use super::{ORDINARY_WORK, Observed, Ownership, Profile, Sign, own_check};
use crate::dialogue::{Ending, HUNG};
use crate::measure::losses;
use crate::stats::MOST;
use crate::tcp::{MIN_CWND_SEGMENTS, USUAL_INITIAL_CWND, USUAL_MSS};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    settled_by: &[(ExperimentKind::Warm, Showing::WarmIsFaster)],
    cured_by_a_cache: true,
    ..Profile::of(Cause::SlowTls, Ownership::Setting)
};

fn find(observed: &Observed) -> Option<Finding> {
    let (trace, dialogue) = observed.connection?;
    let handshake = dialogue.handshake.as_ref()?;
    let (from, until) =
        (handshake.hello_at, handshake.done_at.unwrap_or(observed.ending.map_or(trace.last_at, Ending::at)));
    let (start, end) = (from - observed.origin, until - observed.origin);
    if observed.black_hole().is_some_and(|hole| hole.from < until) {
        return None;
    }
    let rtt = observed.answer_rtt()?;
    // A chain that outgrows the first window needs a round trip more; a narrow line needs time to carry it.
    // One that fits the smallest first window, of two segments (RFC 3390), needs neither.
    let extra_flights = f64::from(handshake.certificate_bytes > USUAL_INITIAL_CWND);
    let is_short = handshake.certificate_bytes <= USUAL_MSS * MIN_CWND_SEGMENTS;
    let carrying = if is_short { ORDINARY_WORK } else { rtt * (1.0 + extra_flights) };
    let expected = rtt * f64::from(handshake.flights) + handshake.certificate_took.min(carrying);
    // The hello's own acknowledgement shows how long a thin or busy uplink took over it.
    let hello = trace
        .client
        .segments
        .iter()
        .find(|write| trace.at_client(Party::Client, write.at) >= from + handshake.hello_took);
    let acked = hello
        .and_then(|hello| Some(trace.client.ack_of(hello.end())?.at))
        .map(|at| trace.at_client(Party::Server, at));
    let answered = trace.server.segments.first().map(|first| trace.at_client(Party::Server, first.at));
    let on_the_way =
        acked.filter(|acked| Some(*acked) < answered).map(|acked| acked - from - handshake.hello_took - rtt);
    let expected = expected + on_the_way.unwrap_or_default().positive();
    let own_check = observed.hops.last().map_or(Millis::ZERO, own_check);
    // Both ends have their work to do.
    let cost = observed.excess(until - from - own_check - ORDINARY_WORK, expected)? + ORDINARY_WORK;
    if let Some(sign) = Sign::lost_in_setup(losses::retransmitted_during(trace, from, until)) {
        return Some(sign.costing(cost, start, end));
    }
    if handshake.done_at.is_none() {
        // A browser may drop a handshake that it no longer needs. Otherwise only its end would tell who held it up.
        let candidates = [Cause::SlowTls, Cause::MtuBlackHole, Cause::Middlebox];
        return (!trace.has_company || until - from > HUNG)
            .then(|| Sign::unexplained(&candidates).costing(cost, start, end));
    }
    let party = if handshake.hello_took + (handshake.client_pause - own_check).positive() > cost * MOST {
        Party::Client
    } else {
        Party::Server
    };
    let figures = Figures::of(Figure::Duration, until - from).and(Figure::Expected, expected);
    let loss_is_excluded = match party {
        // At the server, a client's packet that had to be sent again looks like one that was sent late.
        Party::Client => !trace.server.seen_at_sender,
        _ => losses::could_not_hide_in_setup(trace),
    };
    let sign = Sign::new(Cause::SlowTls, party, figures)
        .sure_if(loss_is_excluded, &[Cause::PacketLoss])
        .sure_if(!observed.is_window_misread(), &[Cause::Middlebox]);
    Some(sign.costing(cost, start, end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;
    use crate::payload::Content;

    #[test]
    fn the_time_is_put_on_the_end_that_paused() {
        let signs = |server, client| {
            let hello = Download::connected().write(500, Content::ClientHello);
            let certificate = hello.wait(server).segment(Bytes(1_400)).wait(client);
            certificate.write(200, Content::Sealed { first: 53, more: true }).flights([10]).signs(&PROFILE)
        };
        assert_eq!(signs(1.0, 1.0), []);
        assert_eq!(signs(800.0, 1.0), [(Cause::SlowTls, Party::Server, Confidence::High)]);
        assert_eq!(signs(1.0, 800.0), [(Cause::SlowTls, Party::Client, Confidence::High)]);
    }
}
