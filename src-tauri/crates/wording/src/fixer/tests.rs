use crate::answer::tests::{alone, capped, fixture, with_verdict};
use crate::*;
use burstscope_model::*;

fn for_fixer(report: &Report) -> AnswerText {
    explain_for_fixer(report, Language::English).answer
}

fn commands(report: &Report) -> Vec<String> {
    for_fixer(report).fix.unwrap().commands.into_iter().map(|command| command.value).collect()
}

fn headers(all: &[(&str, &str)]) -> Vec<Header> {
    all.iter().map(|&(name, value)| Header { name: name.into(), value: value.into() }).collect()
}

fn waiting(all: &[(&str, &str)]) -> Report {
    let mut report = with_verdict(alone(capped()), Cause::ServerWait, 4200.0);
    report.sides[0].hops[0].response.as_mut().unwrap().headers = headers(all);
    report
}

#[test]
fn a_request_is_repeated_only_where_its_address_alone_gets_the_same_answer() {
    let mut download = waiting(&[]);
    assert!(commands(&download)[0].contains("--resolve 'site.test:443:10.77.0.2'"));
    assert!(for_fixer(&download).fix.unwrap().check.contains("only if it shows status 200 and about"));
    download.sides[0].needs_secrets = true;
    assert_eq!(commands(&download), [""; 0]);
    assert!(for_fixer(&download).fix.unwrap().check.contains("in the server's log"));

    let offers = |change: fn(&mut Side, &mut LoadRequest)| {
        let mut report = with_verdict(fixture(1), Cause::ServerWait, 4200.0);
        let mut load = report.sides[0].load.take().unwrap();
        change(&mut report.sides[0], &mut load.requests[0]);
        report.sides[0].load = Some(Load { culprits: Vec::new(), ..load });
        !commands(&report).is_empty()
    };
    assert!(offers(|_, _| ()));
    assert!(!offers(|side, _| side.caveats.push(CaveatKind::SignedIn.plain())));
    assert!(!offers(|side, _| side.source.kind = SourceKind::File));
    assert!(!offers(|_, request| request.kind = ResourceKind::Data));
    assert!(!offers(|_, request| request.method = "POST".into()));
}

#[test]
fn a_check_that_speaks_of_a_command_has_it() {
    let mut hidden = fixture(2);
    hidden.sides[0].path.iter_mut().flat_map(|path| &mut path.hops).for_each(|hop| hop.address = None);
    let mut proxied = alone(capped());
    proxied.sides[0].caveats.push(CaveatKind::ViaProxy.plain());
    let mut private = alone(capped());
    private.sides[0].needs_secrets = true;
    for report in [alone(capped()), fixture(1), hidden, proxied, private] {
        for &cause in Cause::ALL.iter().filter(|cause| cause.is_fault()) {
            let FixText { check, commands, .. } =
                for_fixer(&with_verdict(report.clone(), cause, 1200.0)).fix.unwrap();
            let has = |program: &str| commands.iter().any(|command| command.value.contains(program));
            assert!(!check.to_lowercase().contains("ping") || has("ping "), "{check}");
            assert!(
                !check.contains("Run ") || !commands.is_empty() || cause == Cause::ThisComputer,
                "{check}"
            );
        }
    }
}

#[test]
fn an_http2_window_is_checked_over_both_versions() {
    let mut report = with_verdict(alone(capped()), Cause::Http2Window, 1200.0);
    report.sides[0].upload = Some(Upload { method: UploadMethod::Post, bytes: Bytes(5_000_000) });
    let commands = commands(&report);
    assert!(commands[0].contains(" --http2 ") && commands[1].contains(" --http1.1 "), "{commands:?}");
}

#[test]
fn advice_is_for_the_server_that_answered() {
    let advice = |all| for_fixer(&waiting(all)).fix.unwrap().changes.join(" ");
    let named = |all| ["nginx", "Apache", "IIS", "CDN"].map(|name| advice(all).contains(name));
    assert_eq!(named(&[]), [false; 4]);
    assert_eq!(named(&[("server", "nginx/1.22"), ("x-cache", "HIT")]), [true, false, false, false]);
    assert_eq!(
        named(&[("server", "Microsoft-IIS/10.0"), ("x-cache", "TCP_MISS")]),
        [false, false, true, true]
    );
}

#[test]
fn the_answer_has_what_a_log_is_searched_by_for_the_slow_sides_own_request() {
    let mut report = waiting(&[
        ("x-request-id", "7f3a"),
        ("server-timing", "total;dur=4190, app;dur=4150, db;dur=4100, tpl;dur=9"),
    ]);
    report.sides.insert(0, capped().sides.remove(1));
    report.sides[0].started = Some("2026-03-09T08:00:00Z".into());
    report.sides[1].started = Some("2026-03-02T23:30:00Z".into());
    report.sides[1].hops[0].start_ms = Millis(1250.0);
    report.sides[1].ran_by = Some(RanBy { name: None, location: None, utc_offset_minutes: 480 });
    report.sides[1].findings[0].figures = Figures::of(Figure::Duration, 4200);
    let answer = for_fixer(&report);
    let values: Vec<&str> = answer.request.iter().map(|fact| &*fact.value).collect();
    assert!(values[0].starts_with("2026-03-02 23:30:01.250 UTC (07:30:01 UTC+08:00)"), "{values:?}");
    assert_eq!(values[1..4], ["GET https://site.test/file → 200", "10.77.0.2", "7f3a"]);
    assert!(answer.notes.iter().any(|note| note.contains("“db” took 4.1 s")), "{:?}", answer.notes);
}

#[test]
fn a_late_message_is_given_with_its_own_time_beside_that_of_its_sockets_handshake() {
    let mut report = with_verdict(fixture(1), Cause::ServerWait, 3100.0);
    let side = &mut report.sides[0];
    side.started = Some("2026-03-09T08:00:00Z".into());
    side.findings[0].stretch = Stretch { start_ms: Millis(250.0), end_ms: Millis(3350.0) };
    let load = side.load.as_mut().unwrap();
    load.culprits.clear();
    load.requests[0].messages = vec![PushedMessage { at_ms: Millis(3350.0), is_sent: false }];
    let wait = &for_fixer(&report).request[1];
    assert_eq!(wait.label, "Wait for its message");
    assert!(
        wait.value.starts_with("2026-03-09 08:00:00.250 UTC") && wait.value.ends_with("for 3.1 s"),
        "{wait:?}"
    );
}
