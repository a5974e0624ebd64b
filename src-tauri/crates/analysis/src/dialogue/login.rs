//! Leaves out the requests that a login spent on the connection, whose time is a phase of its own.

use super::{Dialogue, Exchange};
use crate::trace::{Segment, Trace};
use burstscope_model::{Bytes, Time};

impl Dialogue {
    /// `asked` is when the request with the login's last answer was sent. Sizes cannot tell where it begins: a
    /// ticket is as large as the start of an upload, and a challenge as small as a session ticket.
    pub fn after_login(mut self, trace: &Trace, asked: Time) -> Dialogue {
        let sent = &trace.client.segments;
        let begun = sent.partition_point(|segment| segment.at < asked);
        // A login to a proxy's tunnel is over before the dialogue begins.
        if self.exchanges.first().is_none_or(|first| first.request.start >= begun) {
            return self;
        }
        let heard = self.exchanges.last().map_or(0, |last| last.response.end);
        self.exchanges.retain(|exchange| exchange.request.end > begun);
        if self.exchanges.is_empty() && begun < sent.len() {
            let (request_bytes, response_bytes) = (Bytes::ZERO, Bytes::ZERO);
            let (request, response) = (begun..begun + 1, heard..heard);
            self.exchanges.push(Exchange { request, response, request_bytes, response_bytes });
        }
        if let Some(first) = self.exchanges.first_mut() {
            first.request.start = first.request.start.max(begun);
            first.request_bytes = sent[first.request.clone()].iter().map(Segment::bytes).sum();
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use crate::{Run, SocketFlow, diagnose};
    use burstscope_model::*;

    const RTT: f64 = 50.0;
    const ORIGIN: Time = Time(1_000_000_000);
    const HELLO: &[u8] = &[22, 3, 1, 1, 39, 1, 0, 1, 35];

    /// A TLS 1.3 connection whose handshake ends `checking` ms late. Each turn is when the client asks, its size, how
    /// long the server thinks, and the size of the answer; times count from the handshake's end.
    fn side(checking: f64, turns: &[(f64, i64, f64, i64)], login: Option<(LoginScheme, f64)>) -> Side {
        let (mut flow, at) = (SocketFlow::default(), |ms| ORIGIN + Millis(ms));
        let record = |size: i64| [&[23, 3, 3][..], &(size as u16 - 5).to_be_bytes()].concat();
        let wrote = |ms, size, head| SocketEvent::Wrote { at: at(ms), length: Bytes(size), head };
        let read = |ms, size| SocketEvent::Read { at: at(ms), length: Bytes(size), head: record(size) };
        let (ready, mut end) = (RTT * 2.0 + checking + 1.0, 0.0);
        flow.push(&SocketEvent::Connected { started: ORIGIN, at: at(RTT) });
        flow.push(&wrote(RTT, 300, HELLO.into()));
        flow.push(&read(RTT * 2.0, 2000));
        flow.push(&wrote(ready - 0.5, 74, record(74)));
        for &(asked, request, thinking, answer) in turns {
            end = ready + asked + RTT + thinking;
            flow.push(&wrote(ready + asked, request, record(request)));
            flow.push(&read(end, answer));
        }
        let login = login.map(|(scheme, ticket)| Login {
            asker: Asker::Site,
            scheme,
            start_ms: Millis(ready),
            end_ms: Millis(ready + turns[turns.len() - 1].0 - 0.1),
            ticket_ms: Millis(ticket),
            challenges: turns.len() as u32 - 1,
        });
        let hop = Hop {
            end_ms: Millis(end),
            logins: login.into_iter().collect(),
            tls: Some(TlsFacts { verify_ms: Millis(checking), ..TlsFacts::default() }),
            response: Some(Response { status: 200, protocol: None, headers: Vec::new() }),
            ..Hop::default()
        };
        let (trace, ended, own_delay) = (flow.finish(), Some(at(end)), Millis::ZERO);
        let run = Run {
            origin: ORIGIN,
            hops: vec![hop],
            trace,
            socket: None,
            ended,
            stopped_waiting: false,
            own_delay,
        };
        diagnose(Source { kind: SourceKind::Url, name: "https://site.test/".into(), connection: None }, run)
    }

    fn verdict(side: &Side) -> (Cause, Confidence) {
        (side.verdict.cause, side.verdict.confidence)
    }

    #[test]
    fn a_challenge_is_no_part_of_the_wait_or_the_transfer() {
        let turns = [(0.0, 200, 0.0, 600), (2050.0, 3000, 0.0, 9000)];
        let side = side(0.0, &turns, Some((LoginScheme::Negotiate, 2000.0)));
        assert_eq!(verdict(&side), (Cause::SlowLogin, Confidence::High));
        assert_eq!(side.phases.wait_ms.map(|wait| wait.0.round()), Some(RTT));
        assert_eq!(side.transfer.unwrap().bytes, Bytes(9000));
    }

    #[test]
    fn a_prompt_login_leaves_a_thinking_server_its_blame() {
        let turns = [(0.0, 200, 0.0, 600), (51.0, 300, 0.0, 900), (102.0, 900, 2000.0, 9000)];
        let side = side(0.0, &turns, Some((LoginScheme::Ntlm, 1.0)));
        assert_eq!(
            (verdict(&side), side.finding(Cause::SlowLogin)),
            ((Cause::ServerWait, Confidence::Medium), None)
        );
        assert!(side.finding(Cause::ServerWait).unwrap().candidates.contains(&Cause::SlowLogin));
    }

    #[test]
    fn our_own_check_of_the_certificate_is_nobodys_fault() {
        let side = side(3000.0, &[(0.0, 200, 0.0, 9000)], None);
        assert_eq!(side.verdict.cause, Cause::RoundTrips, "{:?}", side.findings);
        assert!(side.has_caveat(CaveatKind::OwnCertificateCheck));
    }
}
