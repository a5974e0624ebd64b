//! The request arrived, and the server said nothing for longer than a round trip. It may send its headers or the
//! top of a page first and think then, or leave the client waiting for a close that ends the response, or for
//! the word to go on with an upload.
//!
//! Easily hidden by session tickets, which come at once, and mistaken for a lost request or a black hole.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::dialogue::{Ending, Exchange, SEGMENTS_OF_A_REQUEST};
use crate::measure::black_hole::BlackHole;
use crate::measure::silences::{Quiet, Silence, before_the_body, thinking};
use crate::measure::{Measured, losses};
use crate::trace::Trace;
use burstscope_model::*;

pub const PROFILE: Profile =
    Profile { find, propose, cured_by_a_cache: true, ..Profile::of(Cause::ServerWait, Ownership::Setting) };

const LONGEST_DELAYED_ACK: Millis = Millis(200.0);

fn find(observed: &Observed) -> Vec<Finding> {
    let Some((trace, dialogue)) = observed.connection else { return Vec::new() };
    let black_hole = observed.black_hole();
    // A client goes on only after it has heard something, so an earlier exchange without a response got only tickets.
    let Some((last, earlier)) = dialogue.exchanges.split_last() else { return Vec::new() };
    let exchanges = earlier.iter().filter(|exchange| !exchange.response.is_empty()).chain([last]);
    let awaited = |(from, until): (Time, Time)| {
        for_continue(until - from, Millis::ZERO).costing(
            until - from,
            from - observed.origin,
            until - observed.origin,
        )
    };
    let for_answers = exchanges.filter_map(|exchange| of_exchange(observed, trace, exchange, black_hole));
    for_answers.chain(observed.pauses_before_small_bodies().map(awaited)).collect()
}

fn of_exchange(
    observed: &Observed,
    trace: &Trace,
    exchange: &Exchange,
    black_hole: Option<BlackHole>,
) -> Option<Finding> {
    let from = exchange.asked(trace)?.1;
    let answered = exchange.answered(trace).map(|(first, _)| first);
    let until = answered.or(observed.ending.map(Ending::at))?;
    let (start, end) = (from - observed.origin, until - observed.origin);
    if black_hole.is_some_and(|hole| hole.from < until && from < hole.until) {
        return None;
    }
    // A lost request has its cost even where nothing ever came back to time the path by.
    let lost = Sign::lost_in_setup(losses::retransmitted_during(trace, from, until));
    let rtt = observed.answer_rtt().or(lost.as_ref().map(|_| Millis::ZERO))?;
    let reached = time_to_reach(trace, exchange, from, until).filter(|_| lost.is_none());
    let expected = rtt.max(reached.unwrap_or_default());
    let cost = observed.excess(until - from, expected)?;
    let figures = Figures::of(Figure::Duration, until - from).and(Figure::Expected, expected);
    // Without an answer, only the server's acknowledgement shows that the request arrived at all.
    let arrived = answered.is_some() || acknowledged(trace, exchange).is_some();
    let is_cut_off = answered.is_none() && trace.was_given_up;
    let lost = lost.or(is_cut_off.then(|| Sign::cut_off(until - from)));
    // What was written may still have been on its way.
    let is_unseen = observed.measured.is_some_and(|measured| measured.transfer.stream.shows_only_writes);
    let lost = lost.or(is_unseen.then(|| Sign::unexplained(&[Cause::LinkCapacity, Cause::ServerWait])));
    let sign = lost.unwrap_or_else(|| {
        Sign::new(Cause::ServerWait, Party::Server, figures)
            .sure_if(arrived && losses::could_not_hide_in_setup(trace), &[Cause::PacketLoss])
            .sure_if(!login_may_hide_in_the_answer(observed), &[Cause::SlowLogin])
            // Only an answer shows that the way back was open.
            .sure_if(answered.is_some() && !observed.is_window_misread(), &[Cause::Middlebox])
    });
    Some(sign.costing(cost, start, end))
}

/// A server checks a Kerberos ticket by itself, but passes NTLM's last message on to a domain controller, and
/// answers the request only after that.
fn login_may_hide_in_the_answer(observed: &Observed) -> bool {
    observed.hops.last().is_some_and(|hop| {
        let with_the_request = |login: &&Login| login.asker == Asker::Site || hop.proxy_setup_ms.is_none();
        hop.logins.iter().filter(with_the_request).any(|login| login.scheme == LoginScheme::Ntlm)
    })
}

fn acknowledged(trace: &Trace, exchange: &Exchange) -> Option<Time> {
    let last = trace.client.segments[exchange.request.clone()].last()?;
    Some(trace.at_client(Party::Server, trace.client.ack_of(last.end())?.at))
}

/// The request's own acknowledgement shows how long it spent on the way, as in an upload's queue. One that
/// rides on the response, or waits out a delayed-ACK timer, shows nothing.
fn time_to_reach(trace: &Trace, exchange: &Exchange, asked: Time, answered: Time) -> Option<Millis> {
    let acked = acknowledged(trace, exchange)?;
    let is_upload = exchange.request.len() > SEGMENTS_OF_A_REQUEST;
    let was_queued = acked - asked > trace.rtt?.typical + LONGEST_DELAYED_ACK && acked < answered;
    (is_upload || was_queued).then(|| acked - asked)
}

/// The client may as well have been slow to produce its body.
fn for_continue(waited: Millis, expected: Millis) -> Sign {
    let figures = Figures::of(Figure::Duration, waited).and(Figure::Expected, expected);
    Sign::new(Cause::ServerWait, Party::Server, figures).sure_if(false, &[Cause::ClientWait])
}

/// Inside TLS, the header that asks for the server's word is not seen. Our own uploads do not send it.
fn awaited_continue(observed: &Observed, measured: &Measured) -> Option<Proposal> {
    let silence = before_the_body(measured).filter(|_| !observed.is_live)?;
    let sign = for_continue(silence.length, measured.rtt);
    Some(sign.proposing(vec![measured.pauses_after(&[silence.round])], vec![silence.round]))
}

fn propose(observed: &Observed, measured: &Measured) -> Vec<Proposal> {
    let silences: Vec<&Silence> = thinking(measured).collect();
    let Some(longest) = silences.iter().max_by(|a, b| a.length.0.total_cmp(&b.length.0)) else {
        return awaited_continue(observed, measured).into_iter().collect();
    };
    let took: Millis = silences.iter().map(|silence| silence.length).sum();
    let figures = Figures::of(Figure::Duration, took).and(Figure::Expected, measured.rtt);
    let figures = figures.and(Figure::Size, measured.offsets[longest.round + 1]);
    let sign = Sign::new(Cause::ServerWait, Party::Server, figures);
    let sign = match (longest.kind, measured.transfer.ending) {
        (Quiet::Unfinished, Some(Ending::Closed(_))) => sign.sure_if(false, &[Cause::RoundTrips]),
        (Quiet::Unfinished, _) => sign.sure_if(false, &[Cause::Outage, Cause::Middlebox]),
        _ => sign
            .sure_if(longest.is_shown, &[Cause::Outage])
            .sure_if(measured.transfer.losses.is_empty(), &[Cause::PacketLoss])
            .sure_if(!measured.transfer.has_many_requests, &[Cause::SenderPacing]),
    };
    let rounds: Vec<usize> = silences.iter().map(|silence| silence.round).collect();
    vec![sign.proposing(vec![measured.pauses_after(&rounds)], rounds)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;
    use crate::trace::Loss;

    #[test]
    fn a_server_may_think_before_its_headers_or_after_them() {
        let thinks = [(Cause::ServerWait, Party::Server, Confidence::High)];
        assert_eq!(Download::requested().wait(900.0).flights([10, 20]).signs(&PROFILE), thinks);
        assert_eq!(
            Download::requested().segment(Bytes(300)).wait(900.0).flights([10, 20]).signs(&PROFILE),
            thinks
        );
    }

    #[test]
    fn a_lost_request_is_not_the_servers_wait() {
        let (at, retransmitted) = (Time(0) + Millis(40.0), Some(Time(0) + Millis(940.0)));
        let loss = Loss { at, offset: Bytes::ZERO, bytes: Bytes(100), retransmitted };
        let download =
            Download::requested().wait(900.0).flights([10]).with(|it| it.trace.client.losses.push(loss));
        assert_eq!(download.signs(&PROFILE), [(Cause::PacketLoss, Party::Path, Confidence::Medium)]);
    }
}
