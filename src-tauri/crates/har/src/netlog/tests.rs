use super::*;
use crate::tests::{SECRET, gzipped, opened, zipped};
use rand::prelude::*;
use serde_json::{Value, json};

const SITE: &str = "https://site.test";
const EPOCH_MS: u64 = 1_767_258_000_000;

/// Numbers the events as it meets them, as each version of the browser has its own numbers.
#[derive(Default)]
struct Log {
    names: Vec<&'static str>,
    events: Vec<Value>,
}

impl Log {
    /// A name that begins with + or - begins or ends something.
    fn add(&mut self, time: u32, source: u32, name: &'static str, params: Value) {
        let phase = [b'+', b'-'].iter().position(|sign| *sign == name.as_bytes()[0]).map_or(0, |at| at + 1);
        let name = name.trim_start_matches(['+', '-']);
        let number = self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
        self.names.extend((number == self.names.len()).then_some(name));
        self.events.push(json!({"params": params, "phase": phase, "source": {"id": source}, "time": time.to_string(), "type": number}));
    }

    fn span(&mut self, [from, to]: [u32; 2], source: u32, [begins, ends]: [&'static str; 2]) {
        self.add(from, source, begins, json!({}));
        self.add(to, source, ends, json!({"remote_address": "192.0.2.1:443"}));
    }

    fn link(&mut self, time: u32, source: u32, name: &'static str, to: u32) {
        self.add(time, source, name, json!({"source_dependency": {"id": to}}));
    }

    fn ask(&mut self, time: u32, id: u32, path: &str, request_type: &str) {
        self.add(time, id, "+REQUEST_ALIVE", json!({"priority": "MEDIUM"}));
        let hop = json!({"url": format!("{SITE}{path}"), "method": "GET", "request_type": request_type,
            "initiator": SITE, "network_isolation_key": format!("{SITE} {SITE}")});
        self.add(time, id, "+URL_REQUEST_START_JOB", hop);
        self.add(time, id, "+HTTP_STREAM_REQUEST", json!({}));
    }

    fn exchange(&mut self, [sent, answered]: [u32; 2], id: u32, status: &str) {
        self.span([sent, sent], id, ["+HTTP_TRANSACTION_SEND_REQUEST", "-HTTP_TRANSACTION_SEND_REQUEST"]);
        let asked =
            [format!(":path: /?{SECRET}"), format!("cookie: {SECRET}"), format!("x-api-key: {SECRET}")];
        self.add(sent, id, "HTTP_TRANSACTION_HTTP2_SEND_REQUEST_HEADERS", json!({"headers": asked}));
        let head = [format!("HTTP/1.1 {status}"), format!("set-cookie: {SECRET}"), "server: nginx".into()];
        self.add(answered, id, "HTTP_TRANSACTION_READ_RESPONSE_HEADERS", json!({"headers": head}));
    }

    fn bytes(&self) -> Vec<u8> {
        let types: HashMap<_, _> = self.names.iter().zip(0..).collect();
        let constants = json!({"logEventTypes": types, "netError": {"ERR_TIMED_OUT": -7}, "timeTickOffset": EPOCH_MS.to_string(),
            "clientInfo": {"name": "Chromium", "version": "156", "command_line": SECRET}});
        let events: Vec<String> = self.events.iter().map(Value::to_string).collect();
        format!("{{\"constants\":{constants},\n\"events\": [\n{}]}}", events.join(",\n")).into_bytes()
    }
}

/// A page behind a slow proxy script and a slow tunnel, with a redirect, a request that times out and one that hangs.
fn through_a_proxy() -> Log {
    let mut log = Log::default();
    log.ask(0, 1, &format!("/?{SECRET}"), "main frame");
    log.link(0, 1, "HTTP_STREAM_JOB_CONTROLLER_BOUND", 2);
    log.add(0, 2, "+PROXY_RESOLUTION_SERVICE", json!({}));
    log.span(
        [0, 4000],
        2,
        ["+PROXY_RESOLUTION_SERVICE_WAITING_FOR_INIT_PAC", "-PROXY_RESOLUTION_SERVICE_WAITING_FOR_INIT_PAC"],
    );
    log.add(4010, 2, "-PROXY_RESOLUTION_SERVICE", json!({}));
    log.add(4010, 4, "+CONNECT_JOB", json!({}));
    log.add(4040, 4, "-HOST_RESOLVER_MANAGER_REQUEST", json!({}));
    log.span([4040, 4045], 5, ["+TCP_CONNECT", "-TCP_CONNECT"]);
    log.link(4045, 4, "CONNECT_JOB_SET_SOCKET", 5);
    log.span(
        [4045, 5045],
        5,
        ["+HTTP_TRANSACTION_TUNNEL_READ_HEADERS", "-HTTP_TRANSACTION_TUNNEL_READ_HEADERS"],
    );
    log.span([5045, 5095], 5, ["+SSL_CONNECT", "-SSL_CONNECT"]);
    log.link(5095, 3, "SOCKET_POOL_BOUND_TO_SOCKET", 5);
    log.link(5095, 6, "HTTP2_SESSION_INITIALIZED", 5);
    log.link(5095, 1, "HTTP_STREAM_REQUEST_BOUND_TO_JOB", 3);
    log.exchange([5095, 5145], 1, "302");
    log.add(5145, 1, "URL_REQUEST_REDIRECTED", json!({"location": format!("{SITE}/home?{SECRET}")}));
    log.ask(5150, 1, &format!("/home?{SECRET}"), "main frame");
    log.link(5150, 10, "HTTP2_SESSION_POOL_FOUND_EXISTING_SESSION", 6);
    log.link(5150, 1, "HTTP_STREAM_REQUEST_BOUND_TO_JOB", 10);
    log.exchange([5150, 5200], 1, "200 OK");
    for (time, count) in [(5200, 9000), (5200, 5000), (5250, 6000)] {
        log.add(time, 5, "SOCKET_BYTES_RECEIVED", json!({"byte_count": count, "bytes": SECRET}));
        log.add(
            time,
            1,
            "URL_REQUEST_JOB_FILTERED_BYTES_READ",
            json!({"byte_count": count, "bytes": SECRET}),
        );
    }
    log.add(5255, 1, "-REQUEST_ALIVE", json!({}));
    log.ask(5260, 7, "/a.js", "other");
    log.ask(5270, 8, "/hangs", "other");
    log.add(5280, 9, "+REQUEST_ALIVE", json!({}));
    log.add(
        5280,
        9,
        "+URL_REQUEST_START_JOB",
        json!({"url": "https://update.test/", "initiator": "not an origin"}),
    );
    log.add(9000, 7, "-REQUEST_ALIVE", json!({"net_error": -7}));
    log
}

#[test]
fn the_waits_for_the_script_and_the_tunnel_are_timed() {
    let page = read_netlog(&through_a_proxy().bytes()[..]).unwrap().remove(0);
    let first = &page.load.requests[0];
    let RequestPhases { stalled_ms, proxy_ms, dns_ms, connect_ms, tls_ms, wait_ms, .. } = first.phases;
    let found = [proxy_ms, dns_ms, connect_ms, tls_ms, wait_ms].map(|time| time.unwrap().0);
    assert_eq!((found, stalled_ms), ([4010.0, 30.0, 1005.0, 50.0, 50.0], None));
    assert_eq!(
        first.proxy,
        Some(ProxyWaits {
            script_ms: Some(Millis(4000.0)),
            failover_ms: None,
            tunnel_ms: Some(Millis(1000.0))
        })
    );
    assert_eq!(page.started, Time(EPOCH_MS as i64 * 1_000_000));
}

#[test]
fn each_hop_is_a_request_with_its_end_and_its_connections_reads() {
    use RequestOutcome::*;
    let page = read_netlog(&through_a_proxy().bytes()[..]).unwrap().remove(0);
    let found: Vec<_> = page
        .load
        .requests
        .iter()
        .map(|it| (&it.url[SITE.len()..], it.outcome, it.end_ms.0, it.connection))
        .collect();
    let expected = [
        ("/", Answered, 5145.0, Some(0)),
        ("/home", Answered, 5250.0, Some(0)),
        ("/a.js", TimedOut, 9000.0, None),
        ("/hangs", Unfinished, 9000.0, None),
    ];
    assert_eq!(found, expected);
    let home = &page.load.requests[1];
    assert_eq!(
        (home.kind, home.wire_bytes, home.phases.connect_ms),
        (ResourceKind::Document, Some(Bytes(20_000)), None)
    );
    let reads: Vec<_> =
        page.connections[0].reads.iter().map(|(at, bytes)| ((*at - page.started).0, bytes.0)).collect();
    assert_eq!(reads, [(5200.0, 14_000), (5250.0, 6000)]);
    assert!(!serde_json::to_string(&page.load).unwrap().contains(SECRET));
}

#[test]
fn quic_shows_what_was_missing_by_its_streams_offsets() {
    let mut log = through_a_proxy();
    for (time, offset) in [(10, 0), (11, 2000), (60, 1000), (61, 3000)] {
        log.add(time, 20, "QUIC_SESSION_PACKET_RECEIVED", json!({"size": 1050}));
        log.add(
            time,
            20,
            "QUIC_SESSION_STREAM_FRAME_RECEIVED",
            json!({"stream_id": 4, "offset": offset, "length": 1000}),
        );
    }
    let page = read_netlog(&log.bytes()[..]).unwrap().remove(0);
    let session = &page.connections[1];
    let gaps: Vec<_> = session.filled_gaps.iter().map(|(since, filled)| (*filled - *since).0).collect();
    assert_eq!((session.is_quic, session.reads.len(), gaps), (true, 4, vec![49.0]));
}

#[test]
fn every_way_of_saving_a_log_gives_the_same_load() {
    let plain = through_a_proxy().bytes();
    let pretty = serde_json::to_vec_pretty(&serde_json::from_slice::<Value>(&plain).unwrap()).unwrap();
    let (unclosed, packed) = (plain[..plain.len() - 2].to_vec(), gzipped(&plain));
    let ways = [
        pretty,
        unclosed,
        packed[..packed.len() - 4].to_vec(),
        packed,
        zipped(&[("notes.json", b"{}"), ("log.json", &plain)]),
    ];
    for (way, bytes) in ways.iter().enumerate() {
        assert_eq!(opened(bytes), opened(&plain), "way {way}");
    }
    assert_eq!(opened(&Log::default().bytes()), Some(Err(FailureKind::LogDamaged.about("netlog"))));
    let idle = Log { events: Vec::new(), ..through_a_proxy() };
    assert_eq!(opened(&idle.bytes()), Some(Err(FailureKind::LogEmpty.about("netlog"))));
}

#[test]
fn a_growing_log_is_read_in_any_pieces_and_tells_another_recording_its_connections() {
    let bytes = through_a_proxy().bytes();
    let RecordedPage { started, load: whole, .. } = read_netlog(&bytes[..]).unwrap().remove(0);
    for size in [1, 7, 1000] {
        let (mut log, mut load) = (NetLog::default(), whole.clone());
        bytes.chunks(size).for_each(|piece| log.feed(piece).unwrap());
        load.requests[0].proxy = None;
        assert_eq!(log.annotate(&mut load, started), [Some(0), Some(0), None, None]);
        assert_eq!((&load, log.script_wait_until(started + Millis(9e3))), (&whole, Millis(4000.0)));
    }
}

#[test]
fn no_damage_and_no_early_end_panics_the_reader() {
    let whole = through_a_proxy().bytes();
    for seed in 0..500 {
        let (mut bytes, mut random) = (whole.clone(), StdRng::seed_from_u64(seed));
        for _ in 0..5 {
            *bytes.choose_mut(&mut random).unwrap() = *b"\"\\{}[],:-0129e\xff".choose(&mut random).unwrap();
        }
        bytes.truncate(random.random_range(0..whole.len() * 2));
        let requests = read_netlog(&bytes[..]).into_iter().flatten().flat_map(|page| page.load.requests);
        requests.for_each(|request| {
            assert!(request.end_ms >= request.start_ms && !request.url.contains('?'), "seed {seed}")
        });
    }
}

#[test]
fn only_a_request_for_a_certificate_that_stays_unanswered_is_awaited() {
    const ASKED: [&str; 2] =
        ["+URL_REQUEST_DELEGATE_CERTIFICATE_REQUESTED", "-URL_REQUEST_DELEGATE_CERTIFICATE_REQUESTED"];
    let mut log = Log::default();
    log.ask(0, 1, "/answered", "main frame");
    log.span([100, 900], 1, ASKED);
    log.ask(0, 2, "/waiting", "subframe");
    log.add(200, 2, ASKED[0], json!({}));
    log.add(2300, 9, "COOKIE_STORE_COOKIE_ADDED", json!({}));
    let mut read = NetLog::default();
    read.feed(&log.bytes()).unwrap();
    let awaited = [2000.0, 2150.0].map(|limit| read.awaiting_certificate(Millis(limit)));
    assert_eq!(awaited, [Some("https://site.test/waiting"), None]);
}
