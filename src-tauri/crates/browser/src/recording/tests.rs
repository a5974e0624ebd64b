use super::*;
use serde_json::{Value, json};

const TAB: Origin = Origin { session: "tab", top_frame: Some("top"), is_service_worker: false };
/// The browser's steady clock, in seconds, and how far the calendar is ahead of it.
const START: f64 = 100.0;
const CALENDAR: f64 = 1.8e9;

/// Every event arrives at this one instant, so only their own times count.
struct Page(Recording, Instant);

impl Page {
    fn new() -> Page {
        let mut page = Page(Recording::new(), Instant::now());
        page.ask("page", "Document", "https://ann:hush@site.test/?user=hush", 0.0, json!({}));
        page
    }

    fn hear(&mut self, method: &str, parameters: Value) {
        if let Ok(event) = serde_json::from_value(json!({"method": method, "params": parameters})) {
            self.0.hear(event, TAB, self.1);
        }
    }

    fn tell(&mut self, method: &str, id: &str, seconds: f64, mut event: Value) {
        (event["requestId"], event["timestamp"]) = (id.into(), (START + seconds).into());
        self.hear(method, event);
    }

    fn ask(&mut self, id: &str, kind: &str, url: &str, seconds: f64, mut event: Value) {
        event["request"] = json!({"url": url, "method": "GET", "headers": {"Authorization": "hush"}});
        (event["type"], event["wallTime"]) = (kind.into(), (CALENDAR + START + seconds).into());
        (event["frameId"], event["loaderId"]) = ("top".into(), "first".into());
        self.tell("Network.requestWillBeSent", id, seconds, event);
    }

    fn answer(&mut self, id: &str, seconds: f64, status: u16, headers: Value) {
        self.tell(
            "Network.responseReceived",
            id,
            seconds,
            json!({"response": {"status": status, "headers": headers}}),
        );
    }

    fn observe(&mut self, kind: &str, seconds: f64) {
        let payload = json!({"kind": kind, "start": (CALENDAR + START + seconds) * 1e3, "duration": 100});
        self.hear("Runtime.bindingCalled", json!({"payload": payload.to_string()}));
    }

    fn outcomes(&self) -> Vec<RequestOutcome> {
        self.0.page().load.requests.iter().map(|request| request.outcome).collect()
    }
}

#[test]
fn no_secret_reaches_the_load() {
    let mut page = Page::new();
    page.tell("Network.requestWillBeSentExtraInfo", "page", 0.1, json!({"headers": {"Cookie": "id=hush"}}));
    page.answer("page", 0.2, 200, json!({"Set-Cookie": "id=hush", "Location": "/?hush", "Server": "nginx"}));
    page.ask("inline", "Image", "data:text/plain,hush", 0.3, json!({}));
    let load = page.0.page().load;
    assert_eq!((load.url.as_str(), load.requests[0].headers.len()), ("https://site.test/", 1));
    assert!(!serde_json::to_string(&load).unwrap().contains("hush"));
    assert_eq!(page.0.requests[0].repeatable().headers, ["cookie: id=hush"]);
}

#[test]
fn each_hop_of_a_redirect_is_a_request_that_names_the_one_before() {
    let mut page = Page::new();
    page.ask("page", "Document", "https://login.test/", 0.5, json!({"redirectResponse": {"status": 302}}));
    let by_parser = json!({"initiator": {"type": "parser", "url": "https://login.test/#top"}});
    page.ask("script", "Script", "https://login.test/a.js", 0.9, by_parser);
    let requests = page.0.page().load.requests;
    let askers: Vec<_> =
        requests.iter().map(|one| one.initiator.map(|asker| (asker.kind, asker.request))).collect();
    assert_eq!(
        askers,
        [None, Some((InitiatorKind::Redirect, Some(0))), Some((InitiatorKind::Parser, Some(1)))]
    );
    assert_eq!((requests[0].status, requests[0].end_ms), (Some(302), Millis(500.0)));
}

#[test]
fn a_server_that_thinks_is_told_from_one_that_was_never_reached() {
    let mut page = Page::new();
    // The network service's news has no time of its own.
    page.tell("Network.dataReceived", "page", 1.25, json!({}));
    page.hear("Network.requestWillBeSentExtraInfo", json!({"requestId": "thinks"}));
    page.ask("thinks", "Fetch", "https://api.test/", 1.0, json!({}));
    page.ask("silent", "Script", "https://cdn.test/", 1.0, json!({}));
    page.tell("Page.loadEventFired", "", 9.0, json!({}));
    let requests = page.0.page().load.requests;
    assert_eq!(requests[1].phases.stalled_ms.map(|time| time.0.round()), Some(250.0));
    assert!(requests[1].phases.wait_ms >= Some(Millis(7749.0)));
    assert_eq!(requests[2].phases, RequestPhases::default());
}

#[test]
fn a_response_that_the_page_does_not_read_is_not_waited_for() {
    let mut page = Page::new();
    for (id, status, length) in [("error", 503, "90000"), ("small", 200, "2"), ("large", 200, "90000")] {
        page.ask(id, "Fetch", "https://api.test/", 1.0, json!({}));
        page.answer(id, 1.1, status, json!({"Content-Length": length}));
    }
    page.tell("Network.dataReceived", "error", 1.2, json!({"dataLength": 500}));
    page.tell("Page.loadEventFired", "", 3.0, json!({}));
    use RequestOutcome::*;
    assert_eq!(page.outcomes()[1..], [Answered, Answered, Unfinished]);
}

#[test]
fn a_page_that_is_replaced_takes_its_requests_and_marks_with_it() {
    let mut page = Page::new();
    page.ask("late", "Image", "https://site.test/a.png", 0.2, json!({}));
    page.tell("Page.domContentEventFired", "", 0.3, json!({}));
    page.tell("Page.frameNavigated", "", 0.6, json!({"frame": {"id": "top", "loaderId": "second"}}));
    assert_eq!(page.outcomes()[1], RequestOutcome::Cancelled);
    assert_eq!(page.0.page().load.marks.content_loaded_ms, None);
}

#[test]
fn an_action_counts_from_its_own_click() {
    let mut page = Page::new();
    for seconds in [2.0, 5.0, 9.0] {
        page.observe("input", seconds);
    }
    page.ask("search", "Fetch", "https://api.test/search", 5.1, json!({}));
    page.observe("longtask", 9.0);
    let loads: Vec<Load> = page.0.actions().into_iter().map(|action| action.load).collect();
    let counts = |load: &Load| (load.requests.len(), load.long_tasks.iter().flatten().count());
    assert_eq!(loads.iter().map(counts).collect::<Vec<_>>(), [(1, 0), (0, 1)]);
    assert_eq!(loads[0].requests[0].start_ms.0.round(), 105.0);
}

#[test]
fn a_console_message_or_an_exception_does_not_move_the_clock() {
    let mut page = Page::new();
    for method in ["Runtime.consoleAPICalled", "Runtime.exceptionThrown"] {
        page.hear(method, json!({"timestamp": (CALENDAR + START) * 1e3}));
    }
    page.ask("api", "Fetch", "https://api.test/", 1.0, json!({}));
    let waiting = page.0.page().load.requests.remove(1);
    assert!(waiting.end_ms < Millis(3.6e6), "{waiting:?}");
}

#[test]
fn a_socket_keeps_the_times_of_its_messages_and_why_it_was_refused_but_no_message() {
    let mut page = Page::new();
    for id in ["open", "refused"] {
        page.hear("Network.webSocketCreated", json!({"requestId": id, "url": "wss://site.test/live"}));
    }
    let refusal = "Error during WebSocket handshake: Unexpected response code: 403";
    page.tell("Network.webSocketFrameError", "refused", 0.2, json!({"errorMessage": refusal}));
    page.tell(
        "Network.webSocketHandshakeResponseReceived",
        "open",
        0.2,
        json!({"response": {"status": 101}}),
    );
    for (method, seconds) in [("Network.webSocketFrameSent", 0.25), ("Network.webSocketFrameReceived", 3.0)] {
        page.tell(method, "open", seconds, json!({"response": {"payloadData": "hush"}}));
    }
    let load = page.0.page().load;
    let messages: Vec<_> = load.requests[1].messages.iter().map(|it| (it.at_ms.0, it.is_sent)).collect();
    assert_eq!(messages, [(250.0, true), (3000.0, false)]);
    assert_eq!((load.requests[2].status, load.requests[2].outcome), (Some(403), RequestOutcome::Failed));
    assert!(!serde_json::to_string(&load).unwrap().contains("hush"));
}

#[test]
fn an_action_has_the_screen_that_followed_its_click_and_the_socket_that_was_open_before() {
    let mut page = Page::new();
    page.hear("Network.webSocketCreated", json!({"requestId": "live", "url": "wss://site.test/live"}));
    page.tell(
        "Network.webSocketHandshakeResponseReceived",
        "live",
        0.2,
        json!({"response": {"status": 101}}),
    );
    page.0 = page.0.continued();
    page.observe("input", 2.0);
    page.tell("Network.webSocketFrameReceived", "live", 5.0, json!({}));
    let at = |seconds: f64| (CALENDAR + START + seconds) * 1e3;
    let screen = json!({"kind": "screen", "start": at(2.0), "gains": [[at(2.1), 0.01], [at(5.05), 0.03]]});
    page.hear("Runtime.bindingCalled", json!({"payload": screen.to_string()}));
    let load = page.0.actions().remove(0).load;
    let progress: Vec<_> =
        load.screen.unwrap().progress.iter().map(|it| (it.at_ms.0.round(), it.share)).collect();
    assert_eq!(progress, [(105.0, 0.25), (3055.0, 1.0)]);
    assert_eq!(load.requests[0].messages[0].at_ms.0.round(), 3005.0);
}
