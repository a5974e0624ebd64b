use crate::*;
use burstscope_model::*;
use serde_json::json;

/// The names of the tabs, and the "More" beside the main button.
const WORDS_OF_THE_FRAME: usize = 6;
const FIXTURES: [&str; 5] = [
    "static/samples/download.json",
    "static/samples/page.json",
    "static/samples/path.json",
    "tests/reports/sign-in.json",
    "tests/reports/healthy.json",
];

pub fn fixture(index: usize) -> Report {
    let path = format!("{}/../../../{}", env!("CARGO_MANIFEST_DIR"), FIXTURES[index]);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn capped() -> Report {
    fixture(0)
}

fn healthy() -> Report {
    fixture(4)
}

pub fn alone(mut report: Report) -> Report {
    report.sides.truncate(1);
    Report { comparison: None, ..report }
}

fn answer(report: &Report) -> AnswerText {
    explain(report, Language::English).answer
}

fn finding(cause: Cause, cost_ms: f64) -> Finding {
    let figures =
        Figure::ALL.iter().fold(Figures::default(), |figures, &figure| figures.and(figure, 2_000_000));
    let finding = json!({
        "cause": cause, "cost_ms": cost_ms, "confidence": "high", "party": "server", "owner": "site",
        "figures": figures, "stretch": {"start_ms": 0, "end_ms": cost_ms}, "candidates": [],
    });
    serde_json::from_value(finding).unwrap()
}

pub fn with_verdict(mut report: Report, cause: Cause, cost_ms: f64) -> Report {
    let side = &mut report.sides[0];
    side.findings = vec![finding(cause, cost_ms)];
    side.verdict = Verdict { cause, confidence: Confidence::High, ..Verdict::NONE };
    report
}

fn above_the_chart(answer: &AnswerText) -> Vec<String> {
    let owner = answer.owner.iter().flat_map(|it| [Some(&it.heading), it.who.as_ref(), it.first.as_ref()]);
    let bars = answer.bars.iter().flat_map(|bar| [&bar.label, &bar.amount]);
    let texts = [&answer.headline, &answer.sentence, &answer.step_label].into_iter().chain(&answer.also);
    let words = texts.chain(bars).chain(owner.flatten()).flat_map(|text| text.split_whitespace());
    words.filter(|word| word.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

#[test]
fn the_five_kinds_of_answer_have_their_cause_owner_step_and_proof_in_under_sixty_words() {
    let expected = [
        (
            "site.test sends too little at a time",
            Some("The people who run site.test"),
            NextStep::Send,
            "64 KB",
        ),
        ("cdn.widgets.test, which never answers", Some("Your IT staff"), NextStep::Send, "No answer for"),
        ("is losing packets", Some("You"), NextStep::TestAgain, "Loss begins here"),
        ("sign-in form", Some("You"), NextStep::SignIn, "A sign-in form"),
        ("No fault found on either site", None, NextStep::EditAddress, "Grows to"),
    ];
    for (index, (headline, who, step, fact)) in expected.into_iter().enumerate() {
        let answer = answer(&fixture(index));
        let (words, proof) = (above_the_chart(&answer), answer.proof.unwrap());
        assert!(answer.headline.contains(headline), "{}", answer.headline);
        assert_eq!((answer.owner.unwrap().who.as_deref(), answer.step), (who, step));
        let drawn = proof.fact.or(proof.rows.last().map(|row| row.amount.clone())).unwrap();
        assert!(drawn.contains(fact), "{drawn}");
        assert!(words.len() + WORDS_OF_THE_FRAME < 60, "{words:?}");
    }
}

#[test]
fn every_cause_has_a_short_answer_with_a_proof_and_tells_its_fixer_to_ask_nobody() {
    let causes = Cause::ALL.iter().filter(|cause| ![Cause::RoundTrips, Cause::NotTested].contains(cause));
    for (&cause, report) in causes.flat_map(|cause| [(cause, alone(capped())), (cause, fixture(1))]) {
        let report = with_verdict(report, cause, 1200.0);
        let words = above_the_chart(&answer(&report));
        // Only a browser shows some causes, and a page tells the others by a request that was tested alone.
        let is_plausible =
            report.sides[0].load.is_none() || load::is_told_by_page(cause, Words::of(Language::English));
        assert!(!is_plausible || words.len() + WORDS_OF_THE_FRAME < 60, "{words:?}");
        for &language in Language::ALL {
            let answer = explain_for_fixer(&report, language).answer;
            assert!(answer.proof.is_some() && !answer.fix.as_ref().unwrap().changes.is_empty(), "{cause:?}");
            let all = serde_json::to_string(&(&answer.sentence, &answer.notes, &answer.advice)).unwrap();
            let wrong = ["{$", "{-", "administrator", "this report", "your computer", "管理员", "您的电脑"];
            assert!(!wrong.iter().any(|word| all.contains(word)), "{all}");
        }
    }
}

fn fail(side: &mut Side, kind: FailureKind) {
    (side.error, side.verdict) = (Some(kind.about("x")), Verdict::NONE);
}

#[test]
fn no_failure_tells_its_fixer_whom_to_ask() {
    for &kind in FailureKind::ALL {
        let mut report = healthy();
        report.comparison = None;
        report.sides.iter_mut().for_each(|side| fail(side, kind));
        let answer = explain_for_fixer(&report, Language::English).answer;
        let title = crate::explain_failure(&kind.about("x"), Language::English).title;
        let all = [answer.notes, answer.advice].concat().join(" ").replace(&title, "");
        assert!(!all.contains("administrator") && !all.contains("IT staff"), "{all}");
        assert!(answer.bars.iter().all(|bar| bar.ms.is_none()));
    }
}

#[test]
fn a_failure_has_an_owner_only_where_it_shows_whose_it_is() {
    let owner = |kind: FailureKind| {
        let mut report = alone(healthy());
        fail(&mut report.sides[0], kind);
        let answer = answer(&report);
        (answer.owner.unwrap().who, answer.step)
    };
    assert_eq!(owner(FailureKind::ProxyCertificate), (Some("Your IT staff".into()), NextStep::Send));
    assert_eq!(
        owner(FailureKind::BadRedirect),
        (Some("The people who run site.test".into()), NextStep::Send)
    );
    assert_eq!(owner(FailureKind::ConnectTimeout), (None, NextStep::TestAgain));
}

#[test]
fn an_error_status_that_an_older_report_only_remarked_has_the_owner_that_it_has_today() {
    for (status, owner) in [(413, "The people who run site.test"), (407, "You"), (404, "You")] {
        let mut report = alone(healthy());
        let figures = Figures::of(Figure::Status, status);
        report.sides[0].remarks.push(Remark { kind: RemarkKind::HttpError, figures });
        assert_eq!(answer(&report).owner.unwrap().who.as_deref(), Some(owner));
    }
}

#[test]
fn what_was_measured_in_the_sites_place_is_a_note_and_no_advice() {
    let answer = answer(&fixture(3));
    assert_eq!(answer.notes[0], "Only that form was measured.");
    assert!(answer.advice[0].starts_with("Sign in through the browser"), "{:?}", answer.advice);
}

#[test]
fn a_short_redirect_is_no_alarm_and_a_long_one_is() {
    let tones =
        [128.0, 1500.0].map(|cost| answer(&with_verdict(alone(healthy()), Cause::Redirects, cost)).tone);
    assert_eq!(tones, [Tone::Minor, Tone::Fault]);
}

#[test]
fn a_headline_names_the_site_only_where_it_is_known_and_nothing_stands_between() {
    let mut report = alone(capped());
    report.sides[0].caveats.push(CaveatKind::ViaProxy.plain());
    report.sides[0].findings[0].owner_confidence = Some(Confidence::Low);
    assert_eq!(answer(&report).headline, "site.test or a proxy sends too little at a time");

    let mut report = alone(capped());
    report.sides[0].source = Source { kind: SourceKind::File, name: "slow.pcap".into(), connection: None };
    report.sides[0].hops.clear();
    assert_eq!(answer(&report).headline, "The server sends too little at a time");
    assert_eq!(explain(&report, Language::Chinese).answer.headline, "服务器每次发得太少");
    assert_eq!(answer(&with_verdict(report, Cause::SlowDns, 900.0)).headline, "Looking up the name is slow");
}

#[test]
fn a_second_fault_is_in_the_answer() {
    let mut report = capped();
    assert_eq!(answer(&report).also, [""; 0]);
    report.sides[0].findings.push(finding(Cause::ServerWait, 400.0));
    let answer = answer(&report);
    assert_eq!(answer.also, ["Second fault, 400 ms: site.test is slow to answer."]);
    assert!(above_the_chart(&answer).len() + WORDS_OF_THE_FRAME < 60);
}

#[test]
fn no_fault_never_stands_above_a_finding_and_says_what_was_not_looked_at() {
    let mut report = alone(healthy());
    report.sides[0].findings.push(finding(Cause::SlowDns, 40.0));
    let text = explain(&report, Language::English);
    assert_eq!(text.answer.headline, "Only small delays on site.test");
    assert_eq!(text.sides[0].title, "Only small delays");
    assert!(text.answer.unseen.iter().any(|line| line.contains("large file")));
}

#[test]
fn a_side_that_was_not_tested_has_no_time_and_is_compared_with_nothing() {
    for (untested, kind) in
        [0, 1].into_iter().flat_map(|side| InsteadKind::ALL.iter().map(move |kind| (side, kind)))
    {
        let mut report = healthy();
        report.sides[untested].instead = Some(kind.with(Some(403)));
        let text = explain(&report, Language::English);
        let answer = &text.answer;
        assert_eq!((answer.side as usize, answer.tone), (untested, Tone::Unsure));
        assert_eq!(
            answer.bars.iter().map(|bar| bar.ms.is_none()).collect::<Vec<_>>(),
            [untested == 0, untested == 1]
        );
        for headline in [&answer.headline].into_iter().chain(&answer.notes) {
            assert!(!headline.contains("No fault") && !headline.contains("No real difference"), "{headline}");
        }
    }
}

#[test]
fn a_phase_that_failed_is_not_ruled_out() {
    let cleared = |failure: Option<FailureKind>, phrase: &str| {
        let mut side = healthy().sides.remove(0);
        side.error = failure.map(|kind| kind.about("x"));
        explain_side(&side, 0, Language::English).ruled_out.iter().any(|line| line.contains(phrase))
    };
    assert!(cleared(None, "Securing") && cleared(None, "No packet was lost"));
    assert!(cleared(Some(FailureKind::CertificateExpired), "first try"));
    assert!(!cleared(Some(FailureKind::CertificateExpired), "Securing"));
    assert!(!cleared(Some(FailureKind::BodyReset), "No packet was lost"));
}

#[test]
fn before_and_after_have_their_dates_and_a_named_side_its_name() {
    let mut report = Report { options: None, ..capped() };
    report.sides[1].source = report.sides[0].source.clone();
    report.sides[0].started = Some("2026-03-02T23:30:00Z".into());
    report.sides[1].started = Some("2026-03-09T08:00:00Z".into());
    report.sides[1].label = Some("New nginx".into());
    report.ran_by = Some(RanBy { name: Some("Ann".into()), location: None, utc_offset_minutes: 60 });
    report.is_before_and_after = true;
    let text = explain(&report, Language::English);
    let bars: Vec<_> =
        text.answer.bars.iter().map(|bar| (&*bar.label, bar.when.as_deref().unwrap())).collect();
    assert_eq!(bars, [("Before", "2026-03-03 00:30"), ("New nginx", "2026-03-09 09:00")]);
    assert!(text.answer.headline.starts_with("The fix saved") && text.answer.is_mended);
    assert_eq!(
        text.about.iter().map(|fact| &*fact.value).collect::<Vec<_>>(),
        ["2026-03-03 00:30 UTC+01:00", "2026-03-09 09:00 UTC+01:00", "Ann"]
    );
}

#[test]
fn two_tests_are_before_and_after_only_on_one_computer_and_otherwise_two_people() {
    let told = |computers: [Option<&str>; 2], names: [Option<&str>; 2]| {
        let mut report = Report { options: None, ..capped() };
        report.sides[1].source = report.sides[0].source.clone();
        for (side, (computer, name)) in report.sides.iter_mut().zip(computers.into_iter().zip(names)) {
            let context = json!({"os": "Windows", "dns_servers": [], "computer": computer});
            side.context = serde_json::from_value(context).unwrap();
            side.ran_by = serde_json::from_value(json!({"name": name})).unwrap();
        }
        let answer = answer(&report);
        (answer.headline.starts_with("The fix saved"), answer.bars[0].label.clone())
    };
    assert_eq!(told([Some("1"), Some("1")], [Some("Ann"), None]), (true, "Before".into()));
    assert_eq!(told([Some("1"), Some("1")], [Some("Ann"), Some("Bob")]), (false, "Ann".into()));
    assert_eq!(told([Some("1"), Some("2")], [Some("Ann"), Some("Ann")]), (false, "A (site.test)".into()));
    assert_eq!(told([None, None], [None, None]), (false, "A (site.test)".into()));
}

#[test]
fn two_faults_of_one_owner_ask_for_one_report() {
    let steps = |owner| {
        let mut report = with_verdict(alone(capped()), Cause::SendWindow, 900.0);
        report.sides[0].findings.push(Finding { owner, ..finding(Cause::SlowDns, 850.0) });
        report.sides[0].verdict.tied_with = Some(Cause::SlowDns);
        answer(&report).advice.len()
    };
    assert_eq!([steps(Owner::Site), steps(Owner::ItStaff)], [1, 2]);
}

#[test]
fn an_upload_is_sent_and_its_wait_comes_last() {
    let mut report = alone(capped());
    report.sides[0].upload = Some(Upload { method: UploadMethod::Put, bytes: Bytes(5_000_000) });
    let text = explain(&report, Language::English);
    assert!(text.answer.headline.starts_with("Upload: "));
    assert!(!serde_json::to_string(&text.sides[0].details).unwrap().contains("First byte"));
    assert_eq!(text.answer.proof.unwrap().title, "Data sent in each round trip");
    let labels: Vec<&str> = text.sides[0].phases.iter().map(|phase| &*phase.label).collect();
    assert!(labels.windows(2).any(|pair| pair == ["Sending", "Wait"]), "{labels:?}");
}

#[test]
fn a_pages_waits_say_that_they_are_a_sum() {
    let text = explain(&fixture(1), Language::English);
    assert!(text.sides[0].phases.iter().any(|phase| phase.label.starts_with("Wait (sum of ")));
    assert_eq!(text.sides[0].waits[0].facts.last().unwrap().label, "Everything else");
}

#[test]
fn parts_add_up_to_their_total_as_shown() {
    let shown = |parts: &[f64]| units::adding_up(&parts.iter().copied().map(Millis).collect::<Vec<_>>());
    let mut side = healthy().sides.remove(0);
    side.phases = Phases { wait_ms: Some(Millis(7940.0)), total_ms: Millis(8000.0), ..Phases::default() };
    let amounts = explain_side(&side, 0, Language::English).phases.into_iter().map(|phase| phase.amount);
    assert_eq!(amounts.collect::<Vec<_>>(), ["7.9 s", "60 ms"]);
    assert_eq!(shown(&[26.0, 1400.0]), ["26 ms", "1.4 s"]);
    assert_eq!(shown(&[1440.0, 1440.0]), ["1.44 s", "1.44 s"]);
    assert_eq!(shown(&[1073.0, -42.0]), ["1.07 s", "−42 ms"]);
    assert_eq!(shown(&[20.4, 30.4, 50.4]), ["20 ms", "30 ms", "51 ms"]);
}

/// The numbers before a unit in a text, in that unit.
fn amounts(text: &str, unit: &str) -> Vec<f64> {
    let before = text.match_indices(unit).map(|(at, _)| &text[..at]);
    before
        .filter_map(|it| {
            it.rsplit(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?.parse().ok()
        })
        .collect()
}

#[test]
fn no_figure_of_a_report_disagrees_with_another() {
    let folder = format!("{}/../../../tests/reports/groups/nothing", env!("CARGO_MANIFEST_DIR"));
    let located =
        std::fs::read_dir(folder).unwrap().map(|file| burstscope_saved::read(&file.unwrap().path()).unwrap());
    let causes = Cause::ALL.iter().filter(|cause| cause.is_fault());
    let made_up = causes.flat_map(|&cause| {
        [0, 1]
            .map(|index| [20.0, 1200.0, 9000.0].map(|cost| with_verdict(alone(fixture(index)), cause, cost)))
    });
    for report in (0..FIXTURES.len()).map(fixture).chain(located).chain(made_up.flatten()) {
        let (text, side) = (explain(&report, Language::English), &report.sides[0]);
        let Some(proof) = &text.answer.proof else { continue };
        let ms = |text: &str| {
            amounts(text, " ms").pop().or(amounts(text, " s").pop().map(|seconds| seconds * 1e3))
        };
        // What is written on a bar is no longer than the bar, but for rounding.
        let bar = proof.rows.iter().find(|row| row.is_key).and_then(|row| ms(&row.amount));
        if let Some((fact, bar)) = proof.fact.as_deref().and_then(ms).zip(bar) {
            assert!(fact <= bar * 1.05, "{proof:?}");
        }
        // One loss has one share, and one queue one length.
        let at_fault = text.sides[0]
            .path
            .iter()
            .flat_map(|path| &path.parts)
            .filter(|it| it.state == PartState::AtFault);
        let hops = text.sides[0].path.iter().flat_map(|path| &path.rows).flatten();
        let mut shares = amounts(
            &format!("{:?} {:?} {:?}", text.answer, at_fault.collect::<Vec<_>>(), hops.collect::<Vec<_>>()),
            "%",
        );
        shares.dedup();
        assert!(shares.len() <= 1, "{shares:?}");
        if let Some(path) =
            side.path.as_ref().filter(|path| matches!(path.sign, Some(PathSign::Standing | PathSign::Queue)))
        {
            let round_trips = path
                .gateway
                .iter()
                .chain(&path.hops)
                .flat_map(|it| [it.figures.idle_ms, it.figures.loaded_ms]);
            let round_trips: Vec<String> = round_trips.flatten().map(units::duration).collect();
            assert!(proof.rows.iter().all(|row| round_trips.contains(&row.amount)), "{proof:?}");
        }
    }
}

#[test]
fn speeds_keep_one_unit_however_slow_or_fast() {
    let all = |unit| [0.0, 4_500.0, 124_900.0, 2.5e6, 3e8].map(|rate| units::speed(Rate(rate), unit));
    assert_eq!(
        all(units::SpeedUnit::Bits),
        ["0 Mbit/s", "0.036 Mbit/s", "1 Mbit/s", "20 Mbit/s", "2400 Mbit/s"]
    );
    assert_eq!(all(units::SpeedUnit::Bytes), ["0 MB/s", "0.0045 MB/s", "0.12 MB/s", "2.5 MB/s", "300 MB/s"]);
}

#[test]
fn an_address_cannot_steer_cmd_or_powershell() {
    let command = |address: &str| {
        let mut side = healthy().sides.remove(0);
        side.source.name = address.into();
        let commands = explain_side(&side, 0, Language::English).commands;
        commands.into_iter().map(|command| command.value).find(|command| command.starts_with("curl.exe"))
    };
    let quoted = command("https://site.test/a%20b?x=$(calc)&y=`n\"&%PATH%!z!\\").unwrap();
    assert!(
        quoted.ends_with(r#" "https://site.test/a%20b?x=%24(calc)&y=%60n%22&%25PATH%25%21z%21%5C""#),
        "{quoted}"
    );
    assert_eq!(command("https://site.test/%CD%20"), None);
}
