//! The request arrived, and the server said nothing for longer than a round trip.
//!
//! Easily hidden by session tickets, which come at once, and mistaken for a lost request or a black hole.

use super::{Case, Sign, packet_loss};
use crate::dialogue::Exchange;
use crate::trace::Trace;
use burstscope_model::*;

pub fn find(case: &Case, black_hole: Option<Stretch>) -> Vec<Finding> {
    let Some((trace, dialogue)) = case.connection else { return Vec::new() };
    dialogue.exchanges.iter().filter_map(|exchange| of_exchange(case, trace, exchange, black_hole)).collect()
}

fn of_exchange(
    case: &Case,
    trace: &Trace,
    exchange: &Exchange,
    black_hole: Option<Stretch>,
) -> Option<Finding> {
    let from = exchange.asked(trace)?.1;
    let until = exchange.answered(trace).map(|(first, _)| first).or(case.stopped_at)?;
    let (start, end) = (from - case.origin, until - case.origin);
    if black_hole.is_some_and(|silence| silence.start_ms < end && start < silence.end_ms) {
        return None;
    }
    let rtt = case.answer_rtt()?;
    let expected = rtt.max(time_to_reach(trace, exchange, from, until).unwrap_or_default());
    let cost = case.excess(until - from, expected)?;
    let figures = Figures::of(Figure::Duration, until - from).and(Figure::Expected, expected);
    // Without an answer, only the server's acknowledgement shows that the request arrived at all.
    let arrived = !exchange.response.is_empty() || acknowledged(trace, exchange).is_some();
    let sign = packet_loss::during_setup(trace, from, until).unwrap_or_else(|| {
        Sign::new(Cause::ServerWait, Party::Server, figures)
            .sure_if(!case.is_proxied(), &[Cause::SlowProxy])
            .sure_if(arrived && packet_loss::could_not_hide_in_setup(trace), &[Cause::PacketLoss])
    });
    Some(sign.costing(cost, start, end))
}

fn acknowledged(trace: &Trace, exchange: &Exchange) -> Option<Time> {
    let last = trace.client.segments[exchange.request.clone()].last()?;
    Some(trace.at_client(Party::Server, trace.client.ack_of(last.end())?.at))
}

/// The request's own acknowledgement shows how long it spent on the way, as in an upload's queue. One that
/// rides on the response, or waits out a delayed-ACK timer, shows nothing.
fn time_to_reach(trace: &Trace, exchange: &Exchange, asked: Time, answered: Time) -> Option<Millis> {
    const LONGEST_DELAYED_ACK: Millis = Millis(200.0);
    let acked = acknowledged(trace, exchange)?;
    let was_queued = exchange.request.len() > 10 || acked - asked > trace.rtt?.typical + LONGEST_DELAYED_ACK;
    (was_queued && (acked < answered || exchange.request.len() > 10)).then(|| acked - asked)
}
