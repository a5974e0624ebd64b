//! The handshake took longer than its round trips: the server was slow to answer the hello, or the client
//! slow to get it out or to check the certificate.
//!
//! Easily mistaken for an MTU black hole or a lost packet, which also hold up the server's first flight.

use super::{Case, Sign, packet_loss};
use crate::replay::USUAL_FIRST_WINDOW;
use burstscope_model::*;

pub fn find(case: &Case, black_hole: Option<Stretch>) -> Option<Finding> {
    let (trace, dialogue) = case.connection?;
    let handshake = dialogue.handshake.as_ref()?;
    let (from, until) = (handshake.hello_at, handshake.done_at?);
    let (start, end) = (from - case.origin, until - case.origin);
    if black_hole.is_some_and(|silence| silence.start_ms < end) {
        return None;
    }
    let rtt = case.answer_rtt()?;
    // A chain that outgrows the first window needs a round trip more; a narrow line needs time to carry it.
    let extra_flights = f64::from(handshake.certificate_bytes > USUAL_FIRST_WINDOW);
    let expected =
        rtt * f64::from(handshake.flights) + handshake.certificate_took.min(rtt * (1.0 + extra_flights));
    let cost = case.excess(until - from, expected)?;
    if let Some(sign) = packet_loss::during_setup(trace, from, until) {
        return Some(sign.costing(cost, start, end));
    }
    let party = if handshake.hello_took + handshake.client_pause > cost * 0.5 {
        Party::Client
    } else {
        Party::Server
    };
    let figures = Figures::of(Figure::Duration, until - from).and(Figure::Expected, expected);
    let loss_is_excluded = match party {
        // At the server, a client's packet that had to be sent again looks like one that was sent late.
        Party::Client => !trace.server.seen_at_sender,
        _ => packet_loss::could_not_hide_in_setup(trace),
    };
    let sign = Sign::new(Cause::SlowTls, party, figures)
        .sure_if(party == Party::Client || !case.is_proxied(), &[Cause::SlowProxy])
        .sure_if(loss_is_excluded, &[Cause::PacketLoss]);
    Some(sign.costing(cost, start, end))
}
