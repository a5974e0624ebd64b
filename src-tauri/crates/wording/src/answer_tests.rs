use super::*;
use burstscope_model::*;
use serde_json::json;

/// A side that lost half of two seconds, with data at this speed if any came.
fn side(name: &str, cause: Cause, owner: Owner, speed: Option<f64>) -> Side {
    let source = Source { kind: SourceKind::Url, name: format!("https://{name}/"), connection: None };
    let mut side = Side::empty(source, Evidence::Packets);
    let figures = Figure::ALL.iter().fold(Figures::default(), |figures, &figure| figures.and(figure, 2));
    let finding = json!({
        "cause": cause, "cost_ms": 1000, "confidence": "high", "party": "server", "owner": owner, "figures": figures,
        "stretch": {"start_ms": 0, "end_ms": 1}, "candidates": [], "host": "cdn.test",
    });
    let transfer = |speed| json!({"bytes": 1, "sender": "server", "speed_rate": speed, "largest_burst_bytes": 1, "setup_round_trips": 1, "rounds": 1});
    side.phases.total_ms = Millis(2000.0);
    side.findings = vec![serde_json::from_value(finding).unwrap()];
    side.transfer = speed.map(|speed| serde_json::from_value(transfer(speed)).unwrap());
    side.verdict = Verdict { cause, confidence: Confidence::High, ..Verdict::NONE };
    side
}

fn explained(sides: Vec<Side>, comparison: Option<Comparison>, language: Language) -> Explanation {
    let report = json!({"format": 1, "version": "", "created": "", "sides": sides, "comparison": comparison});
    explain(&serde_json::from_value(report).unwrap(), language)
}

#[test]
fn an_action_needs_an_owner_and_a_gain_needs_data() {
    let gains = |cause, owner, speed| -> Vec<bool> {
        let actions = explained(vec![side("a.test", cause, owner, speed)], None, Language::English).actions;
        actions.iter().map(|action| action.gain.is_some()).collect()
    };
    assert_eq!(gains(Cause::ServerWait, Owner::Site, Some(1e6)), [true]);
    assert_eq!(gains(Cause::ServerWait, Owner::Site, None), [false]);
    assert_eq!(gains(Cause::Unexplained, Owner::Nobody, Some(1e6)), [false]);
    assert_eq!(gains(Cause::LinkCapacity, Owner::Nobody, Some(1e6)), [false; 0]);
}

#[test]
fn downloads_that_both_ran_out_of_time_are_compared_by_speed() {
    let sides = [("a.test", 2e6), ("b.test", 1e6)]
        .map(|(name, speed)| side(name, Cause::ServerWait, Owner::Site, Some(speed)));
    let for_bytes = Some(Bytes(30_000_000));
    let comparison =
        Comparison { slower: 1, difference_ms: Millis(15e3), alike: false, parts: Vec::new(), for_bytes };
    let text = explained(sides.into(), Some(comparison), Language::English);
    let notes = text.answer.notes.join(" ");
    assert!(notes.contains("b.test is slower than a.test: 8 Mbit/s against 16 Mbit/s."), "{notes}");
    assert!(notes.contains("how long each needed for 30 MB."), "{notes}");
}

#[test]
fn an_owner_that_is_less_sure_than_the_cause_is_said_to_be() {
    let mut side = side("a.test", Cause::ServerWait, Owner::Site, None);
    side.verdict.owner_confidence = Some(Confidence::Medium);
    let owner = explained(vec![side], None, Language::English).answer.owner;
    assert_eq!(owner.unwrap().heading, "Who can fix it · likely");
}

#[test]
fn a_quick_sign_in_page_is_no_good_news() {
    let mut side = side("a.test", Cause::ServerWait, Owner::Site, None);
    side.caveats.push(CaveatKind::SignInPage.plain());
    let caveat = Words::of(Language::English).plain("caveat-sign_in_page");
    assert!(
        explained(vec![side.clone()], None, Language::English)
            .answer
            .notes
            .last()
            .unwrap()
            .ends_with(&caveat)
    );
    (side.findings, side.verdict.cause) = (Vec::new(), Cause::RoundTrips);
    let text = explained(vec![side], None, Language::English);
    assert_eq!((text.answer.tone, &*text.sides[0].summary), (Tone::Unsure, &*caveat));
}

#[test]
fn every_cause_and_test_of_a_page_has_words_in_both_languages() {
    let causes = Cause::ALL.iter().filter(|cause| **cause != Cause::RoundTrips);
    for (&cause, &showing) in causes.zip(BlockedShowing::ALL.iter().cycle()) {
        let mut page = side("a.test", cause, Owner::Site, None);
        let request = LoadRequest {
            url: "https://cdn.test/app.js".into(),
            host: "cdn.test".into(),
            ..LoadRequest::default()
        };
        let step = |&kind| Step {
            kind,
            request: Some(0),
            start_ms: Millis(0.0),
            end_ms: Millis(500.0),
            cause: None,
        };
        let (host, total_ms) = ("cdn.test".to_owned(), Millis(900.0));
        page.load = Some(Load {
            requests: vec![request],
            is_cut_short: true,
            chain: StepKind::ALL.iter().map(step).collect(),
            culprits: vec![Culprit { cause, request: Some(0), saving_ms: None }],
            warm: Some(WarmLoad {
                total_ms,
                requests: 9,
                from_cache: 4,
                wire_bytes: Bytes(1),
                cause,
                host: None,
                trouble: None,
            }),
            without_host: Some(BlockedLoad {
                host,
                predicted_ms: Millis(1000.0),
                measured_ms: total_ms,
                showing,
            }),
            alone: Some(TestedAlone {
                request: 0,
                side: Box::new(side("cdn.test", cause, Owner::Site, Some(1e6))),
                is_from_log: false,
            }),
            ..Load::default()
        });
        for &language in Language::ALL {
            let text = explained(vec![page.clone()], None, language);
            let notes = &text.answer.notes;
            let has = |words: &[&str]| notes.iter().any(|note| words.iter().all(|word| note.contains(word)));
            assert!(has(&["cdn.test", "900 ms", "1.0 s"]) && has(&["/app.js"]), "{notes:?}");
            let all = serde_json::to_string(&text).unwrap();
            assert!(!["{$", "page-", "step-"].iter().any(|key| all.contains(key)), "{all}");
        }
    }
}

#[test]
fn a_name_is_never_taken_for_a_missing_figure() {
    let mut side = side("a.test", Cause::ServerWait, Owner::Site, None);
    side.findings[0].host = Some("nonesuch.test".into());
    assert_eq!(
        explained(vec![side], None, Language::English).answer.headline,
        "nonesuch.test is slow to answer"
    );
}

#[test]
fn a_wait_of_seconds_is_not_headed_no_fault() {
    let headline = |total, rtt| {
        let mut side = side("a.test", Cause::RoundTrips, Owner::Nobody, None);
        (side.findings, side.phases.total_ms, side.rtt_ms) = (Vec::new(), Millis(total), Some(Millis(rtt)));
        explained(vec![side], None, Language::English).answer.headline
    };
    assert_eq!(headline(900.0, 200.0), "No fault found on a.test");
    assert_eq!(headline(6_000.0, 600.0), "The time for a.test goes on distance");
    assert_eq!(headline(6_000.0, 30.0), "No one delay explains the time for a.test");
}

#[test]
fn no_time_once_fixed_is_promised_for_a_busy_line() {
    let text =
        explained(vec![side("a.test", Cause::BusyLine, Owner::You, Some(1e6))], None, Language::English);
    assert_eq!((&text.actions[0].gain, text.answer.bars.len()), (&None, 1));
}

fn page_with(cause: Cause, server: &str, warm_ms: f64) -> Side {
    let mut page = side("a.test", cause, Owner::Site, None);
    let headers = vec![Header { name: "server".into(), value: server.into() }];
    let warm = WarmLoad {
        total_ms: Millis(warm_ms),
        requests: 1,
        from_cache: 0,
        wire_bytes: Bytes(1),
        cause,
        host: None,
        trouble: (cause == Cause::NotCached).then(|| WarmTrouble {
            finding: page.findings[0].clone(),
            request: Some(0),
            total_if_fixed_ms: Millis(100.0),
        }),
    };
    page.findings.retain(|found| found.cause.is_fault());
    page.load = Some(Load {
        requests: vec![LoadRequest { headers, ..LoadRequest::default() }],
        culprits: vec![Culprit { cause, request: Some(0), saving_ms: None }],
        warm: Some(warm),
        ..Load::default()
    });
    page
}

#[test]
fn a_page_gets_the_setting_for_the_server_that_it_names() {
    let settings = |cause, server| {
        let text = explain_side(&page_with(cause, server, 100.0), 0, Language::English);
        let systems = text.findings[0].remedies.iter().filter_map(|line| line.split([':', ' ']).next());
        systems
            .filter(|name| ["nginx", "Apache", "IIS", "Caddy"].contains(name))
            .collect::<Vec<_>>()
            .join(" ")
    };
    for cause in [Cause::FarHost, Cause::NotCompressed, Cause::NotCached] {
        let found =
            ["openresty/1.25", "Apache/2.4 (Debian)", "Microsoft-IIS/10.0", "Caddy", "Apache-Coyote/1.1"];
        assert_eq!(found.map(|server| settings(cause, server)), ["nginx", "Apache", "IIS", "Caddy", ""]);
    }
}

#[test]
fn a_slow_second_visit_is_never_under_a_green_headline() {
    let answer = |cause, first_ms, warm_ms| {
        let mut page = page_with(cause, "", warm_ms);
        page.phases.total_ms = Millis(first_ms);
        explained(vec![page], None, Language::English).answer
    };
    let tones = [(900.0, 300.0), (900.0, 5100.0), (5100.0, 300.0)]
        .map(|(first, warm)| answer(Cause::RoundTrips, first, warm).tone);
    assert_eq!(tones, [Tone::Good, Tone::Unsure, Tone::Unsure]);
    let bar = answer(Cause::NotCached, 6000.0, 5100.0).bars.remove(0);
    assert_eq!((&*bar.label, &*bar.amount), ("Second visit", "5.1 s"));
}
