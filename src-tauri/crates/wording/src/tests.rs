use super::*;
use burstscope_model::*;

fn side(name: &str) -> Side {
    Side::empty(Source { kind: SourceKind::Url, name: name.into(), connection: None }, Evidence::Packets)
}

fn every_figure() -> Figures {
    Figure::ALL.iter().fold(Figures::default(), |figures, &figure| figures.and(figure, 65_535))
}

fn finding(cause: Cause, party: Party, figures: Figures) -> Finding {
    let stretch = Stretch { start_ms: Millis(0.0), end_ms: Millis(1.0) };
    let (confidence, owner, candidates) = (Confidence::High, Owner::Site, vec![Cause::Policer]);
    Finding {
        cause,
        cost_ms: Millis(130.0),
        confidence,
        party,
        owner,
        figures,
        stretch,
        candidates,
        owner_confidence: None,
        host: None,
    }
}

/// The ids and attributes of a language, in order.
fn keys(language: Language) -> Vec<String> {
    let is_key =
        |line: &&str| line.starts_with(|first: char| first.is_ascii_lowercase()) || line.starts_with("    .");
    let lines = language.sources().iter().copied().flat_map(str::lines);
    lines.filter(is_key).filter_map(|line| Some(line.split_once(" =")?.0.to_owned())).collect()
}

#[test]
fn both_languages_have_the_same_messages() {
    for (english, chinese) in keys(Language::English).iter().zip(keys(Language::Chinese)) {
        assert_eq!(*english, chinese);
    }
    assert_eq!(keys(Language::English).len(), keys(Language::Chinese).len());
}

#[test]
fn one_packet_is_not_called_packets() {
    let mut side = side("https://site.test/");
    let one = Figures::of(Figure::Count, 1).and(Figure::Window, 1448);
    side.remarks = vec![RemarkKind::FirstWindow.with(one.clone())];
    side.caveats = vec![CaveatKind::CaptureDrops.with(one)];
    let text = serde_json::to_string(&explain_side(&side, 0, Language::English)).unwrap();
    assert!(text.contains("(1 packet)") && text.contains("dropped 1 packet. It was not counted"), "{text}");
}

#[test]
fn every_code_has_words_in_both_languages() {
    for &language in Language::ALL {
        for &party in Party::ALL {
            let mut side = side("https://site.test/");
            let causes = Cause::ALL.iter().filter(|cause| **cause != Cause::RoundTrips);
            side.findings = causes.map(|&cause| finding(cause, party, every_figure())).collect();
            side.remarks = RemarkKind::ALL.iter().map(|kind| kind.with(every_figure())).collect();
            side.caveats = CaveatKind::ALL.iter().map(|kind| kind.with(every_figure())).collect();
            let trials: Vec<Trial> = TrialKind::ALL.iter().map(|&kind| Trial::empty(kind, "x")).collect();
            let kinds = ExperimentKind::ALL.iter().cycle().zip(Effect::ALL.iter().cycle());
            let experiment = |(&result, (&kind, &effect))| Experiment {
                kind,
                trials: trials.clone(),
                prediction: Some((Cause::Policer, result)),
                result,
                effect: Some(effect),
            };
            side.experiments = Showing::ALL.iter().zip(kinds).map(experiment).collect();
            let text = serde_json::to_string(&explain_side(&side, 0, language)).unwrap();
            assert!(!text.contains("{$") && !text.contains("cause-"), "{text}");
        }
        let mut titles: Vec<String> =
            FailureKind::ALL.iter().map(|kind| explain_failure(&kind.about("x"), language).title).collect();
        titles.sort();
        titles.dedup();
        assert_eq!(titles.len(), FailureKind::ALL.len(), "each failure has a message of its own");
    }
}

#[test]
fn a_send_cap_is_told_with_its_size_and_ceiling() {
    let figures = Figures::of(Figure::Window, 65_535).and(Figure::Ceiling, Bytes(65_535) / Millis(26.0));
    let mut side = side("https://site.test/");
    side.findings = vec![finding(Cause::SendWindow, Party::Server, figures)];
    side.verdict.cause = Cause::SendWindow;
    let summary = explain_side(&side, 0, Language::English).summary;
    assert!(summary.contains("at most 64 KB") && summary.contains("20 Mbit/s"), "{summary}");
}

#[test]
fn text_from_outside_cannot_steer_a_terminal_or_a_shell() {
    let mut side = side("https://site.test/a'; touch x; '");
    side.error = Some(FailureKind::BadResponse.about("\x1b[2J\nforged"));
    let text = explain_side(&side, 0, Language::English);
    assert!(!text.summary.contains(['\x1b', '\n']));
    assert!(text.commands[0].value.ends_with("'https://site.test/a%27;%20touch%20x;%20%27'"));
}

#[test]
fn quantities_read_as_people_say_them() {
    assert_eq!(
        [0.01, 1.94, 25.7, 999.7, -1400.0].map(|ms| units::duration(Millis(ms))),
        ["0 ms", "1.9 ms", "26 ms", "1.0 s", "−1.4 s"]
    );
    assert_eq!(
        [1024, 14_280, 65_535, 2_500_000].map(|bytes| units::size(Bytes(bytes))),
        ["1024 B", "14 KB", "64 KB", "2.5 MB"]
    );
}
