//! What is inferred of a HAR, which has no screen.

use super::sketch::*;
use super::*;
use crate::split_actions;
use burstscope_model::ResourceKind::*;

const FULL_PAGE: f64 = 200e3;
const SHELL: f64 = 900.0;

/// Messages with a negative time are the page's own.
fn with_socket(document: f64, handshake: f64, messages: &[f64]) -> Sketch {
    let mut page = Sketch::of_document(document);
    let socket = page.add(&format!("{APP}/stream"), WebSocket, 150.0, [handshake, 0.0], 0.0);
    socket.status = Some(101);
    socket.messages =
        messages.iter().map(|at| PushedMessage { at_ms: Millis(at.abs()), is_sent: *at < 0.0 }).collect();
    page.loaded_at(140.0)
}

#[test]
fn a_shell_waits_for_its_sockets_late_answer_or_late_handshake() {
    let slow_query = [-200.0, 240.0, 5000.0, 5010.0, 5020.0];
    let side = with_socket(SHELL, RTT, &slow_query).judged();
    let found = (side.verdict.cause, side.verdict.confidence, side.phases.total_ms);
    assert_eq!(found, (Cause::ServerWait, Confidence::Medium, Millis(5020.0)));
    assert_eq!(
        with_socket(SHELL, 4800.0, &[-4950.0, 5000.0, 5010.0, 5020.0]).outcome(),
        (Cause::ServerWait, 5020.0)
    );
    assert_eq!(with_socket(FULL_PAGE, RTT, &slow_query).outcome(), (Cause::RoundTrips, 140.0));
}

#[test]
fn heartbeats_tickers_and_answers_to_clicks_are_not_waited_for() {
    let ticker: Vec<f64> = (1..20).map(|beat| 500.0 * f64::from(beat)).collect();
    for later in
        [&[5000.0, 10_000.0][..], &[-6000.0, 6040.0, 6050.0, 6060.0], &[-25_000.0, 25_040.0], &ticker]
    {
        let (cause, total) = with_socket(SHELL, RTT, &[&[-200.0, 240.0], later].concat()).outcome();
        assert_eq!((cause, total), (Cause::RoundTrips, 240.0), "{later:?}");
    }
}

#[test]
fn a_socket_that_is_refused_again_and_again_holds_up_only_a_page_without_data() {
    let refused = |data: f64| {
        let mut page = Sketch::of_document(SHELL);
        page.add(&format!("{APP}/data"), Data, 130.0, [RTT, 0.0], data);
        for at in [200.0, 1200.0, 4200.0] {
            let socket = page.add(&format!("{APP}/stream"), WebSocket, at, [RTT, 0.0], 0.0);
            (socket.status, socket.outcome) = (None, RequestOutcome::Failed);
        }
        let verdict = page.loaded_at(125.0).judged().verdict;
        (verdict.cause, verdict.confidence)
    };
    assert_eq!(refused(20.0), (Cause::FailedRequest, Confidence::Medium));
    assert_eq!(refused(20e3), (Cause::RoundTrips, Confidence::Medium));
}

#[test]
fn statistics_adverts_and_reports_do_not_set_the_total() {
    let total = |url: &str, method: &str, at: f64, bytes: f64| {
        let mut page = Sketch::of_document(FULL_PAGE);
        page.add(url, Data, at, [3000.0, 0.0], bytes).method = method.into();
        page.loaded_at(140.0).outcome().1
    };
    assert_eq!(total("securepubads.g.doubleclick.net/ads", "GET", 130.0, 9e3), 140.0);
    assert_eq!(total("api.other.example/offers", "GET", 700.0, 9e3), 140.0);
    assert_eq!(total("app.site.example/log", "POST", 700.0, 300.0), 140.0);
    assert_eq!(total("api.other.example/orders", "GET", 130.0, 9e3), 3130.0);
    assert_eq!(total("app.site.example/orders", "POST", 700.0, 9e3), 3700.0);
}

#[test]
fn an_advertisers_script_that_blocks_the_parser_still_counts() {
    let mut page = Sketch::of_document(FULL_PAGE);
    page.add("www.googletagmanager.com/gtm.js", Script, 125.0, [3000.0, 0.0], 9e3);
    assert_eq!(page.loaded_at(3130.0).outcome(), (Cause::ServerWait, 3130.0));
}

#[test]
fn a_pause_is_script_time_only_where_it_held_up_the_parser() {
    let verdict = |document: f64, parsed: f64| {
        let mut page = Sketch::of_document(document);
        page.add(&format!("{APP}/data"), Data, 3000.0, [RTT, 0.0], 9e3);
        let verdict = page.loaded_at(parsed).judged().verdict;
        (verdict.cause, verdict.confidence == Confidence::Low)
    };
    assert_eq!(verdict(SHELL, 3005.0), (Cause::ScriptTime, false));
    assert_eq!(verdict(SHELL, 130.0), (Cause::PageTimer, true));
    assert_eq!(verdict(FULL_PAGE, 130.0), (Cause::RoundTrips, false));
}

#[test]
fn the_largest_paint_may_be_the_first_picture_of_several() {
    let mut page = Sketch::of_document(FULL_PAGE).loaded_at(140.0);
    page.add(&format!("{APP}/second.png"), Image, 125.0, [3000.0, 0.0], 9e3);
    page.0.marks.largest_paint_ms = Some(Millis(140.0));
    assert_eq!(page.outcome().1, 3125.0);
}

#[test]
fn a_request_stamped_just_before_its_documents_first_byte_does_not_hide_the_server() {
    let mut page = Sketch::of_document(SHELL);
    (page.0.requests[0].phases.wait_ms, page.0.requests[0].end_ms) = (Some(Millis(4000.0)), Millis(4080.0));
    page.add(&format!("{APP}/main.css"), Stylesheet, 4050.0, [200.0, 0.0], 9e3);
    assert_eq!(page.loaded_at(4260.0).outcome(), (Cause::ServerWait, 4260.0));
}

#[test]
fn entries_that_were_left_out_leave_any_verdict_in_doubt() {
    let mut page = Sketch::of_document(SHELL);
    page.add(&format!("{APP}/data"), Data, 125.0, [4000.0, 0.0], 9e3);
    assert_eq!(page.judged().verdict.confidence, Confidence::High);
    page.0.has_unread_entries = true;
    assert_eq!(page.judged().verdict.confidence, Confidence::Medium);
}

#[test]
fn without_a_document_each_action_is_judged_by_itself_and_polls_are_none() {
    let mut page = Sketch(Load { is_action: true, ..Load::default() });
    let asked =
        [("menu", 0.0, 50.0), ("news", 500.0, 6000.0), ("search", 5000.0, 3000.0), ("news", 6510.0, 6000.0)];
    for (path, at, wait) in asked {
        let request = page.add(&format!("{APP}/{path}"), Data, at, [wait, 0.0], 9e3);
        (request.initiator, request.address_id) = (None, u32::from(path.as_bytes()[0]));
    }
    let actions = split_actions(page.0);
    let outcome =
        |(start, load): &(Millis, Load)| (start.0, load.requests.len(), Sketch(load.clone()).outcome());
    let found: Vec<_> = actions.iter().map(outcome).collect();
    assert_eq!(found, [(0.0, 2, (Cause::RoundTrips, 50.0)), (5000.0, 2, (Cause::ServerWait, 3000.0))]);
}

#[test]
fn a_slow_answer_to_connect_is_the_proxys_where_a_log_tells_it_apart() {
    let verdict = |tunnel_ms: Option<Millis>| {
        let mut page = Sketch::of_document(SHELL);
        let document = &mut page.0.requests[0];
        (document.phases.connect_ms, document.end_ms) = (Some(Millis(3002.0)), Millis(3082.0));
        document.proxy = Some(ProxyWaits { tunnel_ms, ..ProxyWaits::default() });
        page.loaded_at(3090.0).judged().verdict
    };
    assert_eq!(verdict(None).cause, Cause::ConnectRetry);
    let told = verdict(Some(Millis(3000.0)));
    assert_eq!((told.cause, told.owner), (Cause::SlowProxy, Some(Owner::ItStaff)));
}

#[test]
fn a_post_with_next_to_no_answer_counts_only_if_an_empty_page_goes_on_at_once() {
    let outcome = |kind, document, after| {
        let mut sketch = Sketch::of_document(document).loaded_at(130.0);
        sketch.add(&format!("{APP}/session"), ResourceKind::Data, 140.0, [3000.0, 0.0], 11.0).method =
            "POST".into();
        sketch.add(&format!("{APP}/content"), kind, 3140.0 + after, [RTT, 20.0], 30_000.0);
        sketch.outcome().0
    };
    assert_eq!(
        [ResourceKind::Data, ResourceKind::Image].map(|kind| outcome(kind, 500.0, 10.0)),
        [Cause::ServerWait; 2]
    );
    assert_eq!(outcome(ResourceKind::Image, 500.0, 700.0), Cause::RoundTrips);
    assert_eq!(outcome(ResourceKind::Image, 90_000.0, 10.0), Cause::RoundTrips);
}

#[test]
fn a_wait_that_a_proxy_may_have_added_is_not_surely_the_sites() {
    let told = |scheme: &str, is_proxied, hosts: &[&str]| {
        let mut sketch = Sketch::of_document(FULL_PAGE);
        let document = &mut sketch.0.requests[0];
        (document.phases.wait_ms, document.end_ms) = (Some(Millis(1540.0)), Millis(1620.0));
        for host in hosts {
            sketch.add(&format!("{host}/a.js"), Script, 1630.0, [1540.0, 0.0], 900.0);
        }
        for request in &mut sketch.0.requests {
            (request.url, request.is_proxied) = (request.url.replace("https", scheme), is_proxied);
        }
        let side = sketch.loaded_at(1640.0 + 1540.0 * hosts.len() as f64).judged();
        assert_eq!(side.has_caveat(CaveatKind::ViaProxy), is_proxied);
        (side.verdict.confidence, side.verdict.owner.unwrap())
    };
    assert_eq!(told("http", false, &[]), (Confidence::High, Owner::Site));
    assert_eq!(
        ["http", "https"].map(|scheme| told(scheme, true, &[])),
        [(Confidence::Medium, Owner::Site); 2]
    );
    for host in ["cdn.other.example", super::sketch::APP] {
        assert_eq!(told("http", true, &[host]), (Confidence::Medium, Owner::ItStaff));
    }
}
