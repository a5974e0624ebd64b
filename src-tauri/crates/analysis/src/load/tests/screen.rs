//! Loads whose screen was watched.

use super::browser::{Ask, Browser};
use super::*;
use crate::{awaited_until, follow_ups, weigh_follow_ups};
use Cause::*;
use Confidence::{High, Medium};
use ResourceKind::{Data, Document, EventStream, Image, Script, WebSocket};

const APP: &str = "app.acme.test";
const OTHER: &str = "tags.other.test";

/// A page whose document has come by 100 ms, and whose heading is drawn at 150 ms.
struct App(Browser, Load);

impl App {
    fn new() -> App {
        let mut browser = Browser::new(20.0, 1);
        browser.ask(Ask { url: format!("{APP}/"), kind: Document, bytes: 2000.0, ..Ask::default() });
        let marks = Marks { content_loaded_ms: Some(Millis(120.0)), ..Marks::default() };
        App(browser, Load { marks, long_tasks: Some(Vec::new()), ..Load::default() })
    }

    fn ask(&mut self, url: &str, kind: ResourceKind, think: f64) -> &mut LoadRequest {
        self.ask_at(120.0, url, kind, think)
    }

    fn ask_at(&mut self, at: f64, url: &str, kind: ResourceKind, think: f64) -> &mut LoadRequest {
        let url = if url.starts_with('/') { format!("{APP}{url}") } else { url.into() };
        let (by, priority) = (Some((InitiatorKind::Script, 0)), (kind == Script).then_some(Priority::Low));
        let index = self.0.ask(Ask { url, kind, by, priority, at, think, bytes: 3000.0, ..Ask::default() });
        &mut self.0.requests[index]
    }

    /// Each message is its time, and whether the page sent it.
    fn socket(&mut self, status: u16, messages: &[(f64, bool)]) -> &mut LoadRequest {
        let socket = self.ask("/live", WebSocket, 0.0);
        socket.status = Some(status);
        socket.messages =
            messages.iter().map(|&(at, is_sent)| PushedMessage { at_ms: Millis(at), is_sent }).collect();
        socket
    }

    fn timer(&mut self, set: f64, ran: f64) {
        self.1.timers.push(Stretch { start_ms: Millis(set), end_ms: Millis(ran) });
    }

    fn showing(self, steps: &[(f64, f64)], change: impl FnOnce(&mut Screen)) -> Load {
        let progress = steps.iter().map(|&(at, share)| Drawn { at_ms: Millis(at), share }).collect();
        let mut screen =
            Screen { progress, coverage: 0.2, watched_ms: Millis(10_000.0), ..Screen::default() };
        change(&mut screen);
        Load { requests: self.0.finish(), screen: Some(screen), ..self.1 }
    }

    fn drawn_at(self, at: f64) -> Load {
        self.showing(&[(150.0, 0.1), (at, 1.0)], |_| ())
    }

    fn with_only_its_heading(self, shows_loading: bool) -> Load {
        self.showing(&[(150.0, 1.0)], |screen| {
            (screen.fullness, screen.shows_loading) = (Fullness::Sparse, shows_loading)
        })
    }
}

fn never_answered(request: &mut LoadRequest) {
    (request.outcome, request.status, request.end_ms) = (RequestOutcome::Unfinished, None, Millis(10_000.0));
    request.phases = RequestPhases::default();
}

#[track_caller]
fn assert_told(load: &Load, cause: Cause, host: Option<&str>, total: f64) -> Side {
    let side = judge(load);
    assert_eq!(
        (side.verdict.cause, side.verdict.host.as_deref(), side.phases.total_ms),
        (cause, host, Millis(total))
    );
    side
}

#[test]
fn what_ends_after_the_content_is_drawn_is_not_its_cause() {
    let mut app = App::new();
    app.ask(&format!("{OTHER}/collect"), Data, 3100.0);
    assert_eq!(assert_told(&app.drawn_at(200.0), RoundTrips, None, 200.0).verdict.confidence, High);
}

#[test]
fn a_post_with_next_to_no_answer_counts_if_the_content_follows_it() {
    let mut app = App::new();
    let post = app.ask("/session", Data, 3000.0);
    (post.method, post.content_bytes, post.wire_bytes) = ("POST".into(), Some(Bytes(11)), Some(Bytes(160)));
    let verdict = assert_told(&app.drawn_at(3200.0), ServerWait, Some(APP), 3200.0).verdict;
    assert_eq!(verdict.confidence, High);
    assert_near(verdict.total_if_fixed_ms.unwrap(), 220.0, 0.2, "without the wait");
}

#[test]
fn a_preflight_does_not_make_a_poll_of_the_post_that_completes_the_page() {
    let mut app = App::new();
    let post = app.ask("/orders", Data, 3000.0);
    (post.method, post.content_bytes, post.wire_bytes) = ("POST".into(), Some(Bytes(11)), Some(Bytes(160)));
    app.ask("/orders", ResourceKind::Preflight, 0.0).method = "OPTIONS".into();
    assert_told(&app.showing(&[(150.0, 0.75), (3200.0, 1.0)], |_| ()), ServerWait, Some(APP), 3200.0);
}

#[test]
fn a_late_message_is_its_servers_wait_whatever_heartbeats_came_between() {
    let mut app = App::new();
    app.socket(
        101,
        &[(160.0, true), (1160.0, true), (1185.0, false), (2160.0, true), (2185.0, false), (3000.0, false)],
    );
    app.timer(160.0, 1160.0);
    app.timer(1160.0, 2160.0);
    let side = assert_told(&app.drawn_at(3030.0), ServerWait, Some(APP), 3030.0);
    assert_near(side.findings[0].cost_ms, 2800.0, 0.05, "from the question on");
    assert_eq!(follow_ups(&side).fetch_alone, None);
}

#[test]
fn a_heartbeat_that_gets_no_answer_is_not_taken_for_the_question() {
    let mut app = App::new();
    app.socket(101, &[(160.0, true), (2900.0, true), (3800.0, false)]);
    let load = Load { processor_share: Some(0.3), ..app.drawn_at(3830.0) };
    assert_near(
        assert_told(&load, ServerWait, Some(APP), 3830.0).findings[0].cost_ms,
        3600.0,
        0.05,
        "all of it",
    );
}

#[test]
fn an_event_stream_ends_the_wait_with_its_message_whether_or_not_it_stays_open() {
    for (outcome, end) in [(RequestOutcome::Unfinished, 10_000.0), (RequestOutcome::Answered, 3020.0)] {
        let mut app = App::new();
        let stream = app.ask("/events", EventStream, 0.0);
        (stream.outcome, stream.end_ms) = (outcome, Millis(end));
        stream.messages = vec![PushedMessage { at_ms: Millis(3000.0), is_sent: false }];
        assert_told(&app.drawn_at(3030.0), ServerWait, Some(APP), 3030.0);
    }
}

#[test]
fn a_timer_is_sure_only_if_it_was_seen_and_hides_a_request_that_ran_beside_it() {
    for (is_seen, confidence) in [(true, High), (false, Medium)] {
        let mut app = App::new();
        if is_seen {
            app.timer(110.0, 3110.0);
            app.ask("/news", Data, 2000.0);
        }
        assert_eq!(
            assert_told(&app.drawn_at(3130.0), PageTimer, Some(APP), 3130.0).verdict.confidence,
            confidence
        );
    }
}

#[test]
fn a_page_that_hides_until_its_time_out_waits_for_the_script_that_never_came() {
    let hidden = |fail: fn(&mut LoadRequest)| {
        let mut app = App::new();
        fail(app.ask(&format!("{OTHER}/optimize.js"), Script, 0.0));
        app.timer(110.0, 4110.0);
        // Behind its curtain it goes on working.
        app.ask("/orders", Data, 0.0);
        app.1.long_tasks = Some(vec![Stretch { start_ms: Millis(200.0), end_ms: Millis(4100.0) }]);
        app.showing(&[(4130.0, 1.0)], |screen| screen.hidden_until_ms = Some(Millis(4130.0)))
    };
    let side = assert_told(&hidden(never_answered), BlockedHost, Some(OTHER), 4130.0);
    assert_eq!(follow_ups(&side).block, None, "refused at once, it would hide the page as long");
    assert_told(&hidden(|script| script.status = Some(403)), FailedRequest, Some(OTHER), 4130.0);
}

#[test]
fn a_socket_that_hangs_until_the_page_polls_has_failed() {
    let mut app = App::new();
    never_answered(app.socket(101, &[]));
    app.timer(121.0, 4121.0);
    app.ask_at(4122.0, "/poll", Data, 0.0);
    assert_told(&app.drawn_at(4180.0), FailedRequest, Some(APP), 4180.0);
}

#[test]
fn a_page_that_never_shows_its_content_names_what_failed_and_is_never_healthy() {
    let mut app = App::new();
    app.socket(403, &[]);
    let side = assert_told(&app.with_only_its_heading(true), FailedRequest, Some(APP), 10_000.0);
    assert!(side.load.unwrap().was_never_drawn());
    assert_eq!((side.verdict.confidence, side.verdict.total_if_fixed_ms), (High, None));

    let blank = judge(&App::new().showing(&[], |screen| screen.fullness = Fullness::Blank));
    assert_eq!((blank.verdict.cause, blank.load.unwrap().was_never_drawn()), (Unexplained, true));
}

#[test]
fn a_service_workers_answer_is_as_slow_as_the_request_behind_it() {
    let mut app = App::new();
    app.ask("/orders", Data, 3010.0).served = Served::ServiceWorker;
    app.ask_at(125.0, "api.acme.test/orders", ResourceKind::Prefetch, 2930.0);
    assert_told(&app.drawn_at(3200.0), ServerWait, Some("api.acme.test"), 3200.0);
}

#[test]
fn a_late_picture_counts_and_what_a_timer_or_a_feed_adds_to_a_full_page_does_not() {
    let steps = [(150.0, 0.9), (3200.0, 1.0)];
    let mut with_picture = App::new();
    with_picture.ask("/chart.png", Image, 3000.0);
    assert_told(&with_picture.showing(&steps, |_| ()), ServerWait, Some(APP), 3200.0);
    let (mut with_timer, mut with_feed) = (App::new(), App::new());
    with_timer.timer(110.0, 3190.0);
    with_feed.socket(101, &[(1600.0, false), (3190.0, false)]);
    for app in [with_timer, with_feed] {
        assert_told(&app.showing(&steps, |_| ()), RoundTrips, None, 150.0);
    }
}

#[test]
fn scripts_that_wait_for_a_processor_are_this_computers() {
    let owner = |share| {
        let mut load = App::new().drawn_at(4000.0);
        load.long_tasks = Some(vec![Stretch { start_ms: Millis(120.0), end_ms: Millis(3990.0) }]);
        assert_told(&Load { processor_share: Some(share), ..load }, ScriptTime, Some(APP), 4000.0)
            .verdict
            .owner
    };
    assert_eq!([0.2, 0.95].map(owner), [Some(Owner::You), Some(Owner::Site)]);
}

#[test]
fn a_server_is_not_blamed_for_a_wait_through_which_the_page_was_computing() {
    let mut app = App::new();
    app.ask("/build", Data, 3000.0);
    let long_tasks = Some(vec![Stretch { start_ms: Millis(120.0), end_ms: Millis(3990.0) }]);
    let side = assert_told(&Load { long_tasks, ..app.drawn_at(4000.0) }, ScriptTime, Some(APP), 4000.0);
    assert_eq!(side.verdict.confidence, Medium);
}

#[test]
fn a_file_that_waits_behind_another_on_a_narrow_line_is_not_its_servers_fault() {
    let mut app = App::new();
    // At 24 KB/s each file's first record takes 680 ms, before anything of it is seen.
    for (url, bytes, wait, receive) in
        [("/main.css", 30_000, 700.0, 570.0), ("/main.js", 42_000, 1950.0, 1070.0)]
    {
        let file = app.ask(url, ResourceKind::Stylesheet, 0.0);
        file.phases = RequestPhases {
            wait_ms: Some(Millis(wait)),
            receive_ms: Some(Millis(receive)),
            ..Default::default()
        };
        (file.wire_bytes, file.end_ms) = (Some(Bytes(bytes)), file.start_ms + Millis(wait + receive));
    }
    let side = assert_told(&app.drawn_at(3160.0), LinkCapacity, None, 3160.0);
    assert_eq!(side.finding(ServerWait), None);
}

#[test]
fn blocking_a_host_confirms_nothing_unless_the_content_is_then_whole() {
    let mut app = App::new();
    app.ask(&format!("{OTHER}/data"), Data, 3000.0);
    let first = judge(&app.drawn_at(3250.0));
    let showing = |coverage| {
        let again = judge(&App::new().showing(&[(200.0, 1.0)], |screen| screen.coverage = coverage));
        let mut side = first.clone();
        weigh_follow_ups(&mut side, None, Some((OTHER, &again)), None);
        side.load.unwrap().without_host.unwrap().showing
    };
    assert_eq!([0.2, 0.02].map(showing), [BlockedShowing::Confirms, BlockedShowing::Breaks]);
}

#[test]
fn an_idle_socket_or_a_timer_holds_the_watch_only_while_there_is_next_to_no_content() {
    let until = |load: Load, timers: &[Millis]| awaited_until(&judge(&load).load.unwrap(), timers).0;
    let listening = || {
        let mut app = App::new();
        app.socket(101, &[]);
        app
    };
    assert!(until(listening().drawn_at(200.0), &[Millis(5000.0)]) < 1000.0);
    assert!((10_000.0..11_000.0).contains(&until(listening().with_only_its_heading(false), &[])));
    assert_eq!(until(listening().with_only_its_heading(true), &[]), f64::INFINITY);
    assert_eq!(until(App::new().with_only_its_heading(false), &[Millis(5000.0)]), 6500.0);
}
