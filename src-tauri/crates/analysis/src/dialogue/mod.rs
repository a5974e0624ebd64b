//! Reads a trace as a conversation: the TLS handshake, then requests and their responses.

mod ending;
mod handshake;
mod login;

pub use ending::{Ending, HUNG, left_open};

use crate::measure::silences::LONG;
use crate::payload::{
    Content, RECORD_HEADER, is_control_sized, is_goodbye_sized, is_update_batch_sized, is_window_update_sized,
};
use crate::rounds::SAME_FLIGHT;
use crate::tcp::RTT_WITH_JITTER;
use crate::trace::{Arrival, Segment, Trace};
use burstscope_model::{Bytes, Millis, Party, Time};
use handshake::{Handshake, find_hello, read_handshake};
use std::ops::Range;

/// Two session tickets and HTTP/2's settings fit in this; a full segment of content does not.
const LARGEST_PREAMBLE: Bytes = Bytes(1200);
/// A request of more segments is an upload, which takes time of its own to arrive.
pub const SEGMENTS_OF_A_REQUEST: usize = 10;
/// Below this, a request is no upload worth analysing.
const SMALLEST_UPLOAD: Bytes = Bytes(30_000);
/// Control frames answer data within a round trip or two, and within a busy host's moment.
const SILENCE_RTTS: f64 = 3.0;
const SHORTEST_SILENCE: Millis = Millis(100.0);
/// Control frames may come ahead of the answer to a request.
const SEGMENTS_TO_AN_ANSWER: usize = 3;
/// What a server may take over its tickets and settings, which matters on a short path.
const SERVERS_OWN_WORK: Millis = Millis(40.0);
/// How soon a goodbye that belongs to a response follows it, where the RTT is unknown.
const AT_ONCE_WITHOUT_RTT: Millis = Millis(10.0);
/// A ping or a short pushed message, in TLS.
const LARGEST_NOTICE: Bytes = Bytes(300);
const CONTINUE: u16 = 100;
/// .NET waits 350 ms for it, curl a second, and others longer.
const SHORTEST_WAIT_FOR_CONTINUE: Millis = Millis(250.0);

#[derive(Debug, Clone)]
pub struct Exchange {
    /// Indexes of the client's segments.
    pub request: Range<usize>,
    /// Indexes of the server's segments; empty if it never answered.
    pub response: Range<usize>,
    pub request_bytes: Bytes,
    pub response_bytes: Bytes,
}

#[derive(Debug, Clone)]
pub struct Dialogue {
    pub handshake: Option<Handshake>,
    pub is_tls: bool,
    /// Exchanges on this connection that only sent the client elsewhere.
    pub redirects: Vec<Exchange>,
    pub exchanges: Vec<Exchange>,
    /// Which end sent the bulk of the data.
    pub sender: Party,
}

impl Dialogue {
    /// `from` is when a tunnel through a proxy was ready, and `until` when the application had all it wanted.
    pub fn of(trace: &Trace, from: Option<Time>, until: Option<Time>, on_https_port: bool) -> Dialogue {
        let before = |segments: &[Segment], at: Time| segments.partition_point(|segment| segment.at <= at);
        let upto = |segments: &[Segment]| until.map_or(segments.len(), |at| before(segments, at));
        let client = &trace.client.segments[..upto(&trace.client.segments)];
        let server = &trace.server.segments[..upto(&trace.server.segments)];
        let first = from.map_or(0, |at| before(client, at));

        let hello = find_hello(trace, &client[first..], on_https_port).map(|index| first + index);
        let (handshake, first_request) = match hello {
            Some(hello) => {
                let (handshake, first_request) = read_handshake(trace, client, server, hello);
                (Some(handshake), first_request)
            }
            None => (None, first),
        };
        let is_tls = handshake.is_some() || on_https_port;
        let handshake_end = handshake.as_ref().map(|handshake| match handshake.done_at {
            Some(done) => {
                server.partition_point(|segment| trace.at_client(Party::Server, segment.at) <= done)
            }
            None => server.len(),
        });
        let first_response = handshake_end.or(from.map(|at| before(server, at))).unwrap_or(0);

        let is_control = |segment: &Segment| is_tls && is_control(trace, segment, server, handshake.as_ref());
        let mut exchanges = take_turns(client, first_request, server, first_response, is_tls, is_control);
        // Tickets and settings need no request, and come first if the client is slow to make one.
        if handshake.is_some()
            && exchanges.len() > 1
            && exchanges[0].request.is_empty()
            && exchanges[0].response_bytes <= LARGEST_PREAMBLE
        {
            exchanges.remove(0);
        }
        for (index, exchange) in exchanges.iter_mut().enumerate().filter(|_| is_tls) {
            let response = &mut exchange.response;
            if exchange.request_bytes >= SMALLEST_UPLOAD {
                // Credit for the end of the body would hide a server that thinks before it answers.
                let before_last = &server[response.start..response.end.saturating_sub(1).max(response.start)];
                response.start +=
                    before_last.iter().take_while(|write| is_update_batch_sized(write.bytes())).count();
            } else if index == 0 && handshake.is_some() {
                response.start +=
                    preamble(trace, client.get(exchange.request.start), &server[response.clone()]);
                let arrived =
                    client[exchange.request.clone()].last().and_then(|last| trace.client.ack_of(last.end()));
                // What the server sent before it had the request cannot be its answer.
                let came_too_soon =
                    arrived.zip(server[response.clone()].last()).is_some_and(|(ack, last)| last.at < ack.at);
                if !trace.has_company && (came_too_soon || are_only_tickets(&server[response.clone()])) {
                    response.start = response.end;
                }
            }
            // A live test knows when its response ended, however small the last pieces.
            if until.is_none() {
                response.end -= late_close_frames(trace, &server[response.clone()]);
                response.end -= idle_notices(&server[response.clone()]);
            }
            exchange.response_bytes = server[response.clone()].iter().map(Segment::bytes).sum();
        }
        // A last word that needs no answer, such as a client's goodbye, is not a request left hanging.
        if exchanges.len() > 1 {
            exchanges.pop_if(|last| {
                last.response.is_empty() && last.request_bytes < SMALLEST_UPLOAD && !last.was_repeated(trace)
            });
        }
        let mut redirects: Vec<Exchange> =
            exchanges.drain(..count_redirects(trace, &exchanges, is_tls)).collect();
        // A live test makes one request on a connection; what came before it was HTTP/2's greeting.
        redirects.retain(|_| until.is_none());
        let sent: Bytes = exchanges.iter().map(|exchange| exchange.request_bytes).sum();
        let received: Bytes = exchanges.iter().map(|exchange| exchange.response_bytes).sum();
        let sender = if sent > received.max(SMALLEST_UPLOAD) { Party::Client } else { Party::Server };
        Dialogue { handshake, is_tls, redirects, exchanges, sender }
    }

    /// For a live test that sent this much as one request. Sizes and turns cannot tell that, since a server may echo
    /// the body, even piece by piece as it comes.
    pub fn of_upload(mut self, size: Bytes) -> Dialogue {
        if let (Some(first), Some(last), true) =
            (self.exchanges.first(), self.exchanges.last(), size > SMALLEST_UPLOAD)
        {
            let request = first.request.start..last.request.end;
            let request_bytes = self.exchanges.iter().map(|exchange| exchange.request_bytes).sum();
            if request_bytes > SMALLEST_UPLOAD {
                self.exchanges = vec![Exchange { request, request_bytes, ..last.clone() }];
                self.sender = Party::Client;
            }
        }
        self
    }

    /// For a live test that got no response: the little that came after its request was tickets and settings.
    pub fn without_answer(mut self) -> Dialogue {
        if let Some(last) =
            self.exchanges.last_mut().filter(|last| self.is_tls && last.response_bytes <= LARGEST_PREAMBLE)
        {
            (last.response.start, last.response_bytes) = (last.response.end, Bytes::ZERO);
        }
        self
    }
}

impl Exchange {
    /// When the request began and ended, at the client.
    pub fn asked(&self, trace: &Trace) -> Option<(Time, Time)> {
        let (stream, request) = (&trace.client, &trace.client.segments[self.request.clone()]);
        // Retransmissions come last; a lost request is time spent waiting, not time before asking.
        let first =
            request.iter().take(SEGMENTS_OF_A_REQUEST).map(|segment| stream.first_try(segment)).min()?;
        let last = match request.len() > SEGMENTS_OF_A_REQUEST {
            true => request.last()?.at,
            false => request.iter().map(|segment| stream.first_try(segment)).max()?,
        };
        Some((trace.at_client(Party::Client, first), trace.at_client(Party::Client, last)))
    }

    /// The silence between a request's first segment, once that had arrived, and its body.
    pub fn before_the_body(&self, trace: &Trace) -> Option<(Time, Time)> {
        let [head, body, ..] = &trace.client.segments[self.request.clone()] else { return None };
        let arrived = trace.client.ack_of(head.end())?.at;
        let is_whole =
            head.bytes() < trace.mss? && body.arrival == Arrival::InOrder && body.start == head.end();
        (is_whole && body.at - arrived > SHORTEST_WAIT_FOR_CONTINUE).then_some((head.at, body.at))
    }

    /// Whether the client had to send its request again, and it was never acknowledged.
    fn was_repeated(&self, trace: &Trace) -> bool {
        trace.client.segments[self.request.clone()].last().is_some_and(|last| {
            last.arrival == Arrival::Retransmitted
                && !is_control_sized(last.bytes())
                && trace.client.ack_of(last.end()).is_none()
        })
    }

    /// When the response began and ended, at the client.
    pub fn answered(&self, trace: &Trace) -> Option<(Time, Time)> {
        let response = &trace.server.segments[self.response.clone()];
        let heard = |segment: &Segment| trace.at_client(Party::Server, segment.at);
        Some((heard(response.first()?), heard(response.last()?)))
    }
}

/// HTTP/2 packs a repeated request as small as a control frame. But control frames answer data, whereas a
/// request comes out of a silence and is answered with data.
fn is_control(trace: &Trace, write: &Segment, server: &[Segment], handshake: Option<&Handshake>) -> bool {
    if is_window_update_sized(write.bytes(), handshake.map(|handshake| handshake.is_tls13)) {
        return true;
    }
    let (before, after) = server.split_at(server.partition_point(|segment| segment.at <= write.at));
    let silence = trace.rtt.map_or(Millis::ZERO, |rtt| rtt.typical * SILENCE_RTTS).max(SHORTEST_SILENCE);
    let out_of_silence = before.last().is_some_and(|last| write.at - last.at > silence);
    let is_answered =
        after.iter().take(SEGMENTS_TO_AN_ANSWER).any(|segment| !is_control_sized(segment.bytes()));
    is_control_sized(write.bytes()) && !(out_of_silence && is_answered)
}

/// A request is what the client says between two responses, control frames aside.
fn take_turns(
    client: &[Segment],
    first: usize,
    server: &[Segment],
    mut answer: usize,
    is_tls: bool,
    is_control: impl Fn(&Segment) -> bool,
) -> Vec<Exchange> {
    let mut exchanges: Vec<Exchange> = Vec::new();
    let new = |request: Range<usize>, answer: usize| Exchange {
        request,
        response: answer..answer,
        request_bytes: Bytes::ZERO,
        response_bytes: Bytes::ZERO,
    };
    let mut hear_until = |exchanges: &mut Vec<Exchange>, until: Time| {
        while let Some(segment) = server.get(answer).filter(|segment| segment.at < until) {
            if exchanges.is_empty() {
                exchanges.push(new(first..first, answer));
            }
            answer += 1;
            if let Some(current) = exchanges.last_mut() {
                current.response.end = answer;
                current.response_bytes += segment.bytes();
            }
        }
        answer
    };
    for (index, segment) in client.iter().enumerate().skip(first) {
        if index > first && is_control(segment) {
            continue;
        }
        let heard = hear_until(&mut exchanges, segment.at);
        // Tickets and window updates may arrive in the middle of an upload without ending it.
        let is_answered = |exchange: &Exchange| {
            let last = client[exchange.request.clone()].last();
            let uploading = is_tls
                && (segment.bytes() > LARGEST_PREAMBLE
                    || exchange.request_bytes >= SMALLEST_UPLOAD
                        && server[exchange.response.clone()]
                            .last()
                            .is_some_and(|heard| is_update_batch_sized(heard.bytes()))
                    || segment.arrival == Arrival::Retransmitted
                    || last.is_some_and(|last| last.bytes() > LARGEST_PREAMBLE));
            let response = &server[exchange.response.clone()];
            let is_final = |heard: &&Segment| heard.content != Content::HttpStatus(CONTINUE);
            response.iter().filter(is_final).any(|heard| !uploading || heard.bytes() >= LARGEST_PREAMBLE)
        };
        if exchanges.last().is_none_or(is_answered) {
            exchanges.push(new(index..index, heard));
        }
        if let Some(current) = exchanges.last_mut() {
            *current = Exchange {
                request_bytes: current.request_bytes + segment.bytes(),
                ..new(current.request.start..index + 1, heard)
            };
        }
    }
    hear_until(&mut exchanges, Time(i64::MAX));
    exchanges
}

/// How many leading segments are session tickets and HTTP/2 settings. They answer the handshake, one round
/// trip after it, and would hide a server that thinks before it answers the request.
fn preamble(trace: &Trace, request: Option<&Segment>, response: &[Segment]) -> usize {
    let Some(request) = request else { return 0 };
    let prompt =
        request.at + trace.rtt.map_or(Millis::ZERO, |rtt| rtt.typical * RTT_WITH_JITTER) + SERVERS_OWN_WORK;
    let last_content = response.iter().rposition(|segment| !is_control_sized(segment.bytes())).unwrap_or(0);
    let mut total = Bytes::ZERO;
    let is_preamble = |segment: &&Segment| {
        total += segment.bytes();
        let whole_records = match segment.content {
            Content::Sealed { first, .. } => u32::from(first) < segment.length,
            _ => true,
        };
        segment.at <= prompt && total <= LARGEST_PREAMBLE && whole_records
    };
    response[..last_content].iter().take_while(is_preamble).count()
}

/// Whether nothing came but a pair of session tickets, which are of one size, and control frames.
fn are_only_tickets(response: &[Segment]) -> bool {
    let mut content = response.iter().filter(|segment| !is_control_sized(segment.bytes()));
    match (content.next(), content.next(), content.next()) {
        (Some(both), None, _) => {
            matches!(both.content, Content::Sealed { first, .. } if both.length == (u32::from(first) + RECORD_HEADER as u32) * 2)
        }
        (Some(first), Some(second), None) => {
            first.length == second.length && first.bytes() * 2.0 <= LARGEST_PREAMBLE
        }
        _ => false,
    }
}

/// How many trailing segments are a goodbye that came long after the response, such as at a keep-alive's end.
fn late_close_frames(trace: &Trace, response: &[Segment]) -> usize {
    let is_goodbye = |segment: &&Segment| {
        segment.content == Content::Alert
            || is_goodbye_sized(segment.bytes()) && segment.content != Content::Other
    };
    let goodbyes = response.iter().rev().take_while(is_goodbye).count();
    let Some(last_content) = response[..response.len() - goodbyes].last() else { return 0 };
    let deadline = last_content.at + trace.rtt.map_or(AT_ONCE_WITHOUT_RTT, |rtt| rtt.least * SAME_FLIGHT);
    response.iter().rev().take(goodbyes).filter(|segment| segment.at > deadline).count()
}

/// How many trailing segments are pings and short notices on a connection that was left idle after its response.
fn idle_notices(response: &[Segment]) -> usize {
    const IDLE: Millis = Millis(1_000.0);
    let is_notice =
        |segment: &&Segment| segment.bytes() < LARGEST_NOTICE && segment.arrival == Arrival::InOrder;
    let content = response.len() - response.iter().rev().take_while(is_notice).count();
    // Without content, only the size of a control frame tells a notice from a short body that was slow to come.
    let is_idle_from = |&index: &usize| {
        response[index].at - response[index - 1].at > IDLE
            && (content > 0 || is_control_sized(response[index].bytes()))
    };
    (content.max(1)..response.len()).find(is_idle_from).map_or(0, |index| response.len() - index)
}

/// A server that only sends the client elsewhere answers at once. In TLS, nothing else tells that from a form's POST.
pub fn took_work(waited: Millis, rtt: Millis) -> bool {
    waited > rtt * RTT_WITH_JITTER + LONG
}

/// Leading exchanges that are redirects: by their status, or in TLS by being short, followed at once, and several.
fn count_redirects(trace: &Trace, exchanges: &[Exchange], is_tls: bool) -> usize {
    const AT_ONCE: Millis = Millis(50.0);
    /// More short exchanges than this are a program's calls, not a chain of redirects.
    const LONGEST_CHAIN: usize = 10;
    let is_redirect = |pair: &&[Exchange]| {
        let (Some((_, answered)), Some((asked, _))) = (pair[0].answered(trace), pair[1].asked(trace)) else {
            return false;
        };
        let request = &trace.client.segments[pair[0].request.clone()];
        let waited = pair[0].asked(trace).map_or(Millis::ZERO, |(_, asked)| answered - asked);
        match trace.server.segments[pair[0].response.start].content {
            _ if request.first().is_some_and(|first| first.content == Content::HttpPost) => false,
            Content::HttpStatus(status) => burstscope_model::is_redirect(status),
            _ => {
                is_tls
                    && !pair[0].request.is_empty()
                    && pair[0].response_bytes < LARGEST_PREAMBLE
                    && asked - answered < AT_ONCE
                    && !took_work(waited, trace.rtt.map_or(Millis::ZERO, |rtt| rtt.typical))
            }
        }
    };
    let count = exchanges.windows(2).take_while(is_redirect).count();
    let leads_to_content =
        exchanges.get(count).is_some_and(|next| !is_tls || next.response_bytes > LARGEST_PREAMBLE);
    let is_a_chain = count > 1 || !is_tls;
    if is_a_chain && count <= LONGEST_CHAIN && leads_to_content { count } else { 0 }
}
