use super::*;
use burstscope_model::*;
use flate2::{Compression, write::GzEncoder};
use rand::prelude::*;
use serde_json::{Value, json};
use std::io::{Cursor, Read, Write};

pub const SECRET: &str = "s3cr3t";

fn entry(url: &str, second: u32, more: Value) -> Value {
    let mut entry = json!({
        "pageref": "page_1",
        "startedDateTime": format!("2026-01-01T10:00:{second:02}.000+01:00"),
        "time": 30,
        "request": {"method": "GET", "url": url, "headers": []},
        "response": {"status": 200, "httpVersion": "h2", "content": {"size": 900, "mimeType": "text/html; charset=utf-8"}},
        "timings": {"blocked": -1, "dns": -1, "connect": -1, "ssl": -1, "send": 0, "wait": 20, "receive": 10},
    });
    for (pointer, value) in more.as_object().unwrap() {
        let place = pointer.split('/').fold(&mut entry, |place, key| &mut place[key]);
        *place = value.clone();
    }
    entry
}

fn har(entries: &[Value]) -> Vec<u8> {
    let page = json!({"id": "page_1", "title": SECRET, "startedDateTime": "2026-01-01T09:00:00.010Z", "pageTimings": {"onContentLoad": 90, "onLoad": -1}});
    serde_json::to_vec_pretty(
        &json!({"log": {"creator": {"name": "Test", "version": 2}, "pages": [page], "entries": entries}}),
    )
    .unwrap()
}

fn plain() -> Vec<u8> {
    har(&[entry("https://site.test/", 0, json!({})), entry("https://site.test/网页", 1, json!({}))])
}

fn loads(bytes: &[u8]) -> Result<Vec<Load>, Failure> {
    Ok(read(bytes)?.into_iter().map(|page| page.load).collect())
}

fn request(more: Value) -> LoadRequest {
    loads(&har(&[entry("https://site.test/", 0, more)])).unwrap().remove(0).requests.remove(0)
}

/// `None` where the file is left to the reader of captures.
pub fn opened(bytes: &[u8]) -> Option<Result<Vec<Load>, Failure>> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let pages = is_har(file.path()).then(|| read_file(file.path(), |_| Ok(())))?;
    Some(pages.map(|pages| pages.into_iter().map(|page| page.load).collect()))
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

#[test]
fn every_way_of_saving_a_har_gives_the_same_load() {
    let (plain, text) = (plain(), String::from_utf8(plain()).unwrap());
    let marked = format!("\u{feff}{text}");
    let ways = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\r\n{}\r\nSent from my phone", text.replace('\n', "\r\n")).into_bytes(),
        gzipped(marked.as_bytes()),
        zipped(&[("trace.json", &plain)]),
        zipped(&[("site.har", &plain), ("._site.har", b"\0")]),
        zipped(&[("body.json", b"{}"), ("a/Site.HAR", &plain), ("__MACOSX/a/._Site.HAR", b"\0")]),
    ];
    let expected = loads(&plain).unwrap();
    assert_eq!(expected[0].marks, Marks { content_loaded_ms: Some(Millis(100.0)), ..Marks::default() });
    for (way, bytes) in ways.iter().enumerate() {
        assert_eq!(opened(bytes), Some(Ok(expected.clone())), "way {way}");
    }
}

#[test]
fn other_files_are_left_to_the_reader_of_captures() {
    let capture = b"\xd4\xc3\xb2\xa1\x02\x00\x04\x00";
    for bytes in [&capture[..], b"", b"{\\rtf1", &gzipped(capture), &zipped(&[("a.pcap", capture)])] {
        assert_eq!(opened(bytes), None);
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_its_cause() {
    use FailureKind::*;
    let (plain, text) = (plain(), String::from_utf8(plain()).unwrap());
    let second = text.rfind("pageref").unwrap();
    let packed = gzipped(&plain);
    let cases: [(&[u8], Failure); 9] = [
        (&plain[..second], HarCutOff.about(1)),
        (&zipped(&[("a.har", &plain)])[..200], HarCutOff.about("none")),
        (&[&plain[..second], b"\" oops", &plain[second..]].concat(), HarDamaged.about(1)),
        (&har(&[]), HarEmpty.about("none")),
        (&har(&[json!({}), json!(7)]), HarEmpty.about(2)),
        (br#"{"format": 1, "sides": []}"#, NotAHar.about("report")),
        (br#"{"constants": {}, "events": ["#, LogDamaged.about("netlog")),
        (br#"{"log": "started"}"#, NotAHar.about("")),
        (&zipped(&[("a.har", &plain), ("b.har", &plain)]), SeveralHars.about(2)),
    ];
    for (bytes, failure) in cases {
        assert_eq!(opened(bytes), Some(Err(failure)));
    }
    assert_eq!(opened(&packed[..packed.len() - 40]).unwrap().unwrap_err().code, HarCutOff);
}

#[test]
fn a_har_cut_anywhere_is_called_cut_off() {
    let plain = plain();
    for length in 20..plain.len() {
        assert_eq!(loads(&plain[..length]).unwrap_err().code, FailureKind::HarCutOff, "at {length}");
    }
}

#[test]
fn one_request_too_many_is_refused() {
    let entries = "0,".repeat(MOST_REQUESTS + 1);
    let failure = loads(format!(r#"{{"log": {{"entries": [{entries}"#).as_bytes()).unwrap_err();
    assert_eq!(failure, FailureKind::TooManyRequests.about(MOST_REQUESTS));
}

#[test]
fn reading_stops_when_it_is_cancelled() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&plain()).unwrap();
    let outcome = read_file(file.path(), |_| Err(FailureKind::Cancelled.about("")));
    assert_eq!(outcome.err(), Some(FailureKind::Cancelled.about("")));
}

#[test]
fn no_secret_reaches_a_load() {
    let addresses = [
        "https://user:s3cr3t@site.test/a?token=s3cr3t#s3cr3t",
        "https://s3cr3t@site.test/a;jsessionid=s3cr3t/b",
        "https://site.test/(S(s3cr3t))/a",
        "https://site.test/key=s3cr3t/a&b=s3cr3t",
        "https://site.test/to/https%3A%2F%2Fother.test%2F%3Fs3cr3t",
        "https://site.test/reset/s3cr3t0123456789abcdef0123456789",
        "https://site.test/eyJhbGciOi.s3cr3t.x",
        "https://site.test/users/s3cr3t@mail.test",
        "wss://site.test/?s3cr3t",
        "data:text/plain;s3cr3t,s3cr3t",
        "blob:https://site.test/s3cr3t",
        "file:///home/s3cr3t/a.html",
        "s3cr3t",
    ];
    let names = ["cookie", "set-cookie", "authorization", "location", "referer", "x-token", "etag", ":path"];
    let headers = names.map(|name| json!({"name": name, "value": "https://site.test/?s3cr3t"}));
    let entries = addresses.map(|url| {
        let more = json!({
            "request/headers": headers,
            "request/postData": {"text": SECRET},
            "request/cookies": [{"name": "a", "value": SECRET}],
            "response/headers": headers,
            "response/status": 302,
            "response/statusText": SECRET,
            "response/redirectURL": url,
            "response/content": {"text": SECRET, "mimeType": "multipart/mixed; boundary=s3cr3t"},
            "response/_error": format!("net::ERR_FAILED at {url}"),
            "connection": SECRET,
            "_initiator": {"type": "script", "url": url, "stack": {"callFrames": [{"url": url, "functionName": SECRET}]}},
        });
        entry(url, 0, more)
    });
    let loads = loads(&har(&entries)).unwrap();
    assert_eq!(loads[0].requests.len(), addresses.len());
    let saved = serde_json::to_string(&loads).unwrap();
    assert!(!saved.contains(SECRET), "{saved}");
}

#[test]
fn each_writers_timings_give_the_same_phases() {
    let timings = |blocked, connect| json!({"blocked": blocked, "dns": 40, "connect": connect, "ssl": 60, "wait": 20, "receive": 10});
    let writers = [
        json!({"time": 160, "timings": timings(0, 90)}),
        // Firefox, twice: TLS is apart, and the set-up may be counted as blocked too.
        json!({"time": 160, "timings": timings(0, 30)}),
        json!({"time": 290, "timings": timings(130, 30)}),
        // Chrome: the look-up is inside `connect`.
        json!({"time": 200, "timings": timings(0, 130), "timings/_blocked_queueing": 0}),
    ];
    for writer in writers {
        let LoadRequest { phases, end_ms, .. } = request(writer.clone());
        let found = [phases.dns_ms, phases.connect_ms, phases.tls_ms, Some(end_ms)];
        assert_eq!(found, [40.0, 30.0, 60.0, 160.0].map(|ms| Some(Millis(ms))), "{writer}");
    }
}

#[test]
fn failed_cached_blocked_and_unfinished_requests_are_told_apart() {
    use RequestOutcome::*;
    let failed = |error: &str| request(json!({"response/status": 0, "response/_error": error})).outcome;
    let errors = [
        "net::ERR_CONNECTION_TIMED_OUT",
        "net::ERR_BLOCKED_BY_CLIENT",
        "net::ERR_ABORTED",
        "NS_ERROR_NET_RESET",
    ];
    assert_eq!(errors.map(failed), [TimedOut, Blocked, Cancelled, Reset]);
    assert_eq!(request(json!({"response/status": 0, "time": null, "timings": {}})).outcome, Unfinished);
    for cached in [
        json!({"_fromCache": "disk"}),
        json!({"_fetchType": "Memory Cache"}),
        json!({"time": 0, "timings": {}}),
    ] {
        assert_eq!(request(cached).served, Served::Cache);
    }
}

#[test]
fn a_field_of_the_wrong_type_counts_as_absent() {
    let odd = json!({"response/status": "200", "request/headers": null, "connection": 7, "_initiator": "x", "timings/dns": [1], "response/content": 3});
    let request = request(odd);
    assert_eq!((request.status, request.duration()), (Some(200), Millis(30.0)));
}

#[test]
fn a_long_string_is_skipped_wherever_its_escapes_and_letters_fall() {
    for filler in [r"\\", r#"\""#, r"\u00e9", r"\ud83d\ude00", "网", "a"] {
        for shift in 0..14 {
            let long = "x".repeat(shift) + &filler.repeat(9000);
            let more = json!({"response/headers": [{"name": "Server", "value": "LONG"}], "response/content/text": "LONG"});
            let text = String::from_utf8(har(&[entry("data:LONG", 0, more)])).unwrap().replace("LONG", &long);
            let request = loads(text.as_bytes()).unwrap().remove(0).requests.remove(0);
            assert_eq!((&*request.url, request.headers[0].value.chars().count()), ("data:", 240));
        }
    }
}

#[test]
fn requests_are_tied_to_their_redirects_and_scripts() {
    let frames = json!({"callFrames": [], "parent": {"callFrames": [{"url": ""}, {"url": "https://site.test/app.js?v=2"}]}});
    let entries = [
        entry(
            "https://site.test/data",
            4,
            json!({"_initiator": {"type": "script", "stack": frames}, "_resourceType": "xhr"}),
        ),
        entry("https://site.test/", 0, json!({"response/status": 302, "response/redirectURL": "/home?a"})),
        entry("https://site.test/home?a", 1, json!({})),
        entry("https://site.test/app.js?v=2", 2, json!({"response/content/mimeType": "text/javascript"})),
        entry("https://site.test/app.js?v=1", 3, json!({"response/content/mimeType": ""})),
        entry("https://other.test/menu", 5, json!({})),
    ];
    let requests = loads(&har(&entries)).unwrap().remove(0).requests;
    let found: Vec<_> =
        requests.iter().map(|request| (request.kind, request.initiator.and_then(|by| by.request))).collect();
    use ResourceKind::*;
    assert_eq!(
        found,
        [
            (Document, None),
            (Document, Some(0)),
            (Script, None),
            (Script, None),
            (Data, Some(2)),
            (Frame, None)
        ]
    );
}

#[test]
fn pages_are_kept_apart_unless_one_only_forwards_to_the_next() {
    let sizes = |entries: &[Value]| -> Vec<usize> {
        loads(&har(entries)).unwrap().iter().map(|load| load.requests.len()).collect()
    };
    let page = |second, name: Value, method: &str| {
        entry("https://site.test/", second, json!({"pageref": name, "request/method": method}))
    };
    assert_eq!(sizes(&[page(0, json!("a"), "GET"), page(0, json!("b"), "GET")]), [1, 1]);
    assert_eq!(
        sizes(&[page(0, json!("a"), "GET"), page(0, json!("b"), "POST"), page(9, json!("c"), "POST")]),
        [2, 1]
    );
    // A proxy names no pages.
    assert_eq!(sizes(&[0, 1, 9].map(|second| page(second, Value::Null, "GET"))), [2, 1]);
}

#[test]
fn half_a_surrogate_pair_is_replaced_wherever_a_read_ends() {
    let text = br#"a\udce9\\ud83d\ud83d\ude00\ud83d\n\ud83d"#;
    for split in 0..text.len() {
        let (mut mended, filler) = (String::new(), vec![b' '; 64 * 1024 - split]);
        surrogates::Mended::new(filler.chain(&text[..])).read_to_string(&mut mended).unwrap();
        assert_eq!(mended.trim_start(), r"a\ufffd\\ud83d\ud83d\ude00\ufffd\n\ufffd", "at {split}");
    }
    let text = String::from_utf8(plain()).unwrap().replace("网页", r"\udce9");
    assert_eq!(loads(text.as_bytes()).unwrap()[0].requests.len(), 2);
}

#[test]
fn entries_that_are_left_out_are_counted() {
    let undated = entry("https://site.test/slow", 1, json!({"startedDateTime": null}));
    let load =
        loads(&har(&[entry("https://site.test/", 0, json!({})), undated, json!(7)])).unwrap().remove(0);
    assert_eq!((load.has_unread_entries, load.unread_entries), (true, Some(2)));
}

#[test]
fn a_socket_keeps_the_times_of_its_messages_and_ends_with_its_handshake() {
    let socket = |status: u32, messages: &[(&str, f64)]| {
        let message =
            |(kind, at): &(&str, f64)| json!({"type": kind, "time": 1_767_258_000.0 + at, "data": SECRET});
        let messages: Vec<Value> = messages.iter().map(message).collect();
        request(
            json!({"_resourceType": "websocket", "response/status": status, "timings/wait": 9000, "_webSocketMessages": messages}),
        )
    };
    let open = socket(101, &[("send", 0.25), ("receive", 9.0)]);
    let messages: Vec<_> =
        open.messages.iter().map(|message| (message.at_ms.0.round(), message.is_sent)).collect();
    assert_eq!((open.end_ms.0.round(), messages), (250.0, vec![(250.0, true), (9000.0, false)]));
    assert!(!serde_json::to_string(&open).unwrap().contains(SECRET));
    assert_eq!(socket(0, &[("error", 0.05)]).outcome, RequestOutcome::Failed);
}

fn with_page(creator: &str, mut page: Value, entries: &[Value]) -> Load {
    (page["id"], page["startedDateTime"]) = ("page_1".into(), "2026-01-01T09:00:00Z".into());
    let log = json!({"log": {"creator": {"name": creator}, "pages": [page], "entries": entries}});
    loads(log.to_string().as_bytes()).unwrap().remove(0)
}

#[test]
fn a_video_tells_when_the_content_was_drawn_unless_adverts_may_have_set_that() {
    let drawn = |page: Value| {
        let screen = with_page("Test", page, &[entry("https://site.test/", 0, json!({}))]).screen;
        screen.map(|screen| screen.progress[0].at_ms.0)
    };
    assert_eq!(drawn(json!({"pageTimings": {"onLoad": 3000}, "_visualComplete": 2300})), Some(2300.0));
    assert_eq!(drawn(json!({"pageTimings": {"onLoad": 3000}, "_visualComplete85": 9000})), None);
    let timings = json!({"onLoad": 3000, "_largestContentfulPaint": 9100});
    assert_eq!(
        drawn(json!({"pageTimings": timings, "_visualMetrics": {"VisualComplete85": 9000}})),
        Some(9100.0)
    );
    assert_eq!(drawn(json!({"pageTimings": timings})), None);
}

#[test]
fn webpagetests_own_fields_give_the_marks_the_starts_and_the_initiators() {
    let connecting = |more: Value| {
        let mut entry = entry("https://site.test/", 5, more);
        (entry["time"], entry["timings"]["connect"]) = (80.into(), 50.into());
        entry
    };
    let script = json!({"request/url": "https://site.test/a.js", "_request_type": "Script", "_priority": "MEDIUM",
        "_initiator": "https://site.test/", "_all_start": "0", "_load_start": "400"});
    let page = json!({"pageTimings": {"onContentLoad": -1}, "_domContentLoadedEventStart": 500, "_longTasks": [[430, 490]]});
    let load = with_page(
        "WebPagetest",
        page,
        &[connecting(json!({"_all_start": 0, "_load_start": 50})), connecting(script)],
    );
    let script = &load.requests[1];
    assert_eq!(
        (script.start_ms, script.end_ms, script.phases.connect_ms),
        (Millis(400.0), Millis(430.0), None)
    );
    let asker = Initiator { kind: InitiatorKind::Parser, request: Some(0) };
    assert_eq!(
        (script.kind, script.priority, script.initiator),
        (ResourceKind::Script, Some(Priority::High), Some(asker))
    );
    assert_eq!((load.marks.content_loaded_ms, load.long_tasks.unwrap().len()), (Some(Millis(500.0)), 1));
}

#[test]
fn browsertimes_queue_lies_before_the_entrys_start() {
    let queued = entry("https://site.test/a.png", 2, json!({"timings/_queued": 1500}));
    let load = with_page("chrome-har", json!({}), &[entry("https://site.test/", 0, json!({})), queued]);
    assert_eq!((load.requests[1].start_ms, load.requests[1].end_ms), (Millis(500.0), Millis(2030.0)));
}

#[test]
fn what_firefox_prefetched_or_dropped_is_not_waited_for() {
    let prefetch = json!({"request/headers": [{"name": "X-moz", "value": "prefetch"}]});
    assert_eq!(request(prefetch).kind, ResourceKind::Prefetch);
    let dropped = json!({"response/status": 0, "response/content": {}, "time": 0, "timings": {}});
    let load = with_page("Firefox", json!({}), &[entry("https://site.test/a.png", 0, dropped)]);
    assert_eq!(load.requests[0].outcome, RequestOutcome::Cancelled);
}

#[test]
fn a_file_that_was_not_modified_is_a_repeat_unless_the_user_reloaded() {
    let reload = json!([{"name": "Cache-Control", "value": "max-age=0"}]);
    assert!(request(json!({"response/status": 304})).is_repeat);
    assert!(!request(json!({"response/status": 304, "request/headers": reload})).is_repeat);
}

#[test]
fn no_damage_panics_the_reader_or_puts_the_file_in_a_message() {
    for seed in 0..2000 {
        let (mut bytes, mut random) = (plain(), StdRng::seed_from_u64(seed));
        for _ in 0..3 {
            *bytes.choose_mut(&mut random).unwrap() = *b"\"\\{}[],:-9e\xff\0 ".choose(&mut random).unwrap();
        }
        match loads(&bytes) {
            Ok(loads) => assert!(loads.iter().all(|load| !load.requests.is_empty())),
            Err(failure) => assert!(failure.detail.len() <= "none".len(), "{failure:?}"),
        }
    }
}

/// The times are those of the request's start, its sending, the response's start and its end, in milliseconds.
fn fiddler_session(
    line: &str,
    process: &str,
    [began, sent, answered, done]: [u32; 4],
    set_up: u32,
) -> [String; 3] {
    let at = |ms: u32| format!("2026-01-01T10:00:{:02}.{:03}0000+01:00", ms / 1000, ms % 1000);
    let [began, sent, answered, done] = [began, sent, answered, done].map(at);
    let notes = format!(
        r#"{}<?xml version="1.0"?><Session><SessionTimers ClientBeginRequest="{began}" GatewayTime="{set_up}" DNSTime="0"
        TCPConnectTime="{set_up}" HTTPSHandshakeTime="0" FiddlerBeginRequest="{sent}" ServerGotRequest="{sent}"
        ServerBeginResponse="{answered}" ServerDoneResponse="{done}" ClientBeginResponse="0001-01-01T00:00:00" />
        <SessionFlags><SessionFlag N="x-clientport" V="50000" /><SessionFlag N="x-processinfo" V="{process}:7" /></SessionFlags></Session>"#,
        '\u{feff}'
    );
    let kind = if process == "msedge" { "text/html" } else { "application/json" };
    let response = format!("HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nSet-Cookie: {SECRET}\r\n\r\n{SECRET}");
    [notes, format!("{line} HTTP/1.1\r\nCookie: {SECRET}\r\n\r\n"), response]
}

#[test]
fn a_fiddler_archive_gives_the_browsers_requests_with_their_tunnels() {
    let mut tunnel = fiddler_session("CONNECT site.test:443", "msedge", [0, 200, 2200, 2200], 100);
    tunnel[2] = "HTTP/1.1 200 Connection Established\r\n\r\n".into();
    let sessions = [
        tunnel,
        fiddler_session(&format!("GET https://site.test/?{SECRET}"), "msedge", [2210, 2210, 2300, 2350], 0),
        fiddler_session("GET https://mail.test/poll", "outlook", [100, 100, 30_000, 30_000], 0),
        ["<Session".into(), String::new(), String::new()],
    ];
    let named = |(number, parts): (u32, &[String; 3])| {
        ["m.xml", "c.txt", "s.txt"].map(|part| format!("raw/{number}_{part}")).into_iter().zip(parts.clone())
    };
    let files: Vec<(String, String)> = (1..).zip(&sessions).flat_map(named).collect();
    let archive = zipped(&files.iter().map(|(name, text)| (&**name, text.as_bytes())).collect::<Vec<_>>());
    let load = opened(&archive).unwrap().unwrap().remove(0);
    let [request] = &load.requests[..] else { panic!("{:?}", load.requests) };
    let RequestPhases { proxy_ms, connect_ms, wait_ms, receive_ms, .. } = request.phases;
    let found =
        [proxy_ms, connect_ms, request.proxy.unwrap().tunnel_ms, wait_ms, receive_ms, Some(request.end_ms)];
    assert_eq!(found, [100.0, 2100.0, 2000.0, 90.0, 50.0, 2350.0].map(|ms| Some(Millis(ms))));
    assert_eq!((request.wire_bytes, load.unread_entries), (Some(Bytes(6)), Some(1)));
    assert!(!serde_json::to_string(&load).unwrap().contains(SECRET));
    assert_eq!(opened(&archive[..500]), Some(Err(FailureKind::LogDamaged.about("fiddler"))));
    assert_eq!(opened(&zipped(&[("_index.htm", b"")])), Some(Err(FailureKind::LogEmpty.about("fiddler"))));
}
