//! Sending a request's body takes the time, as when a file is saved.
//!
//! Evidence: the browser needs much longer to hand the body to the network than slow start would.
//! Mistaken for: a server that thinks. The browser calls a body sent once its last byte is in the socket's buffer,
//! so the end of a slow upload is recorded as waiting.

use super::*;
use crate::load::line::slow_start;
use crate::tcp::USUAL_MSS;

pub const RULE: Rule = Rule { cause: Cause::SlowUpload, claim, assess };

/// A socket's buffer takes a smaller body at once, however slow the line is.
const LEAST_BUFFER: f64 = 64_000.0;
/// One repeated packet, or a late stamp, costs up to this.
const SLOW: f64 = 300.0;
/// With delayed acknowledgements, slow start takes up to this many times the rounds.
const SLOWEST_SLOW_START: f64 = 2.0;
/// 128 kbit/s in bytes a millisecond: what a mobile plan leaves once its data is used up.
const THIN_UPLINK: f64 = 16.0;

fn body(fetch: &Fetch) -> f64 {
    fetch.request.sent_bytes.map_or(0.0, f64::from)
}

pub fn is_upload(fetch: &Fetch) -> bool {
    body(fetch) >= LEAST_BUFFER
}

/// Whether a thin uplink could still have been carrying the body for most of a wait. A local proxy takes any size.
pub fn may_fill_wait(fetch: &Fetch, wait: f64) -> bool {
    body(fetch) / THIN_UPLINK >= wait / 2.0
}

/// Whether its body may be the first thing to go out in full-size packets. Over TLS, the browser's hello did.
pub fn may_have_vanished(fetch: &Fetch) -> bool {
    body(fetch) >= f64::from(USUAL_MSS) && fetch.request.url.starts_with("http:")
}

/// The part of the wait in which the buffer may have been emptying. It grows with what has been acknowledged, so it
/// holds no more than had gone before.
fn emptying(case: &MeasuredLoad, request: usize) -> f64 {
    let timing = &case.page.fetches[request].timing;
    (timing[Phase::Wait] - case.rtt(request)).clamp(0.0, timing[Phase::Send])
}

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    for (request, fetch) in case.sent().filter(|(_, fetch)| is_upload(fetch)) {
        let normal = slow_start(body(fetch), case.rtt(request));
        if fetch.timing[Phase::Send] >= SLOWEST_SLOW_START * normal + SLOW {
            claims.take(Cause::SlowUpload, request, Phase::Send, normal);
            let answering = fetch.timing[Phase::Wait] - emptying(case, request);
            claims.take(Cause::SlowUpload, request, Phase::Wait, answering);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let (fetch, emptying) = (case.fetch(suspect), emptying(case, suspect.request));
    let (bytes, took) = (Bytes(body(fetch) as i64), Millis(fetch.timing[Phase::Send] + emptying));
    let figures =
        Figures::of(Figure::Duration, took).and(Figure::Size, bytes).and(Figure::Speed, bytes / took);
    // A thin uplink and a server that reads slowly look alike until an upload is tested at its socket.
    Assessment::of_site(figures)
        .unless(emptying * 2.0 > fetch.timing[Phase::Send], &[Cause::ServerWait])
        .owned_by(Party::Unknown, Owner::ItStaff, Confidence::Low)
}

#[cfg(test)]
mod tests {
    use crate::judge_load;
    use burstscope_model::*;

    /// A click that posts this much over a new connection, with a round trip of 30 ms.
    fn save(bytes: i64, send_ms: f64, wait_ms: f64) -> Side {
        let [connect_ms, send_ms, wait_ms] = [30.0, send_ms, wait_ms].map(Millis);
        let request = LoadRequest {
            url: "http://site.test/save".into(),
            host: "site.test".into(),
            method: "POST".into(),
            kind: ResourceKind::Data,
            priority: Some(Priority::High),
            initiator: Some(Initiator { kind: InitiatorKind::Script, request: None }),
            end_ms: connect_ms + send_ms + wait_ms,
            phases: RequestPhases {
                connect_ms: Some(connect_ms),
                send_ms: Some(send_ms),
                wait_ms: Some(wait_ms),
                ..RequestPhases::default()
            },
            status: Some(200),
            sent_bytes: Some(Bytes(bytes)),
            ..LoadRequest::default()
        };
        let load = Load {
            url: "http://site.test/".into(),
            is_action: true,
            requests: vec![request],
            ..Load::default()
        };
        judge_load(Source { kind: SourceKind::Url, name: load.url.clone(), connection: None }, load)
    }

    #[test]
    fn a_slow_send_is_told_with_its_size_and_speed_and_its_end_is_not_the_servers() {
        let side = save(2_000_000, 7000.0, 1030.0);
        let [found] = &side.findings[..] else { panic!("{:?}", side.findings) };
        assert_eq!(side.verdict.cause, Cause::SlowUpload);
        assert_eq!(
            [Figure::Size, Figure::Speed].map(|name| found.figures.get(name)),
            [Some(2e6), Some(250e3)]
        );
        assert_eq!(side.phases.transfer_ms, Some(Millis(7000.0)));
    }

    #[test]
    fn a_wait_after_a_quick_send_is_the_servers_and_in_doubt_only_where_the_body_could_fill_it() {
        use Cause::*;
        for (bytes, doubts) in
            [(500, &[][..]), (6_000, &[MtuBlackHole]), (60_000, &[SlowUpload, MtuBlackHole])]
        {
            let side = save(bytes, 1.0, 3000.0);
            assert_eq!((side.verdict.cause, &side.findings[0].candidates[..]), (ServerWait, doubts));
        }
    }
}
