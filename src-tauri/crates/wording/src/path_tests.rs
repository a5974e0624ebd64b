use super::*;
use burstscope_history::{History, Watched};
use burstscope_model::*;
use std::time::Duration;

fn located(cause: Cause, place: Option<Place>, total: f64, vpn: bool) -> Side {
    let source = Source { kind: SourceKind::Url, name: "https://site.test/".into(), connection: None };
    let mut side = Side::empty(source, Evidence::Socket);
    side.phases.total_ms = Millis(total);
    side.verdict = Verdict { cause, place, confidence: Confidence::Medium, ..Verdict::NONE };
    side.findings.extend((cause != Cause::RoundTrips).then(|| Finding {
        cause,
        cost_ms: Millis(total / 2.0),
        confidence: Confidence::Medium,
        party: Party::Path,
        owner: Owner::You,
        figures: Figure::ALL.iter().fold(Figures::default(), |figures, &figure| figures.and(figure, 250)),
        stretch: Stretch { start_ms: Millis::ZERO, end_ms: Millis(total) },
        candidates: Vec::new(),
        owner_confidence: None,
        host: None,
    }));
    let (delay_ms, loss_percent) = (Some(Millis(9.0)), Some(2.0));
    let part = |&each: &Place| {
        let state = if Some(each) == place { PartState::AtFault } else { PartState::Clear };
        PathPart { place: each, state, delay_ms, queue_ms: delay_ms, standing_ms: delay_ms, loss_percent }
    };
    let wifi = Some(Wifi { signal_dbm: Some(-78), rate: None, band: Some(Band::Ghz2) });
    let (kind, quiet) = (InterfaceKind::Wireless, Some(Rate(0.0)));
    let link = Some(LocalLink { kind, rate: None, wifi, vpn, other_down_rate: quiet, other_up_rate: quiet });
    side.path = Some(Path { parts: Place::ALL.iter().map(part).collect(), link, ..Path::default() });
    side
}

fn report(side: Side, created: &str) -> Report {
    let json = serde_json::json!({ "format": FORMAT, "version": "1", "created": created, "sides": [side] });
    let mut report =
        Report { options: Some(TestOptions::default()), ..serde_json::from_value(json).unwrap() };
    let context = serde_json::json!({ "os": "Linux", "dns_servers": [], "computer": "here" });
    report.sides[0].context = serde_json::from_value(context).unwrap();
    report
}

fn english(side: Side) -> Explanation {
    explain(&report(side, "2026-03-06T09:00:00Z"), Language::English)
}

#[test]
fn every_cause_has_words_at_every_place_in_both_languages() {
    let mut variety =
        PathSign::ALL.iter().cycle().zip(InterfaceKind::ALL.iter().cycle()).zip(PathEnd::ALL.iter().cycle());
    for &language in Language::ALL {
        for (&cause, &place) in
            Cause::ALL.iter().flat_map(|cause| Place::ALL.iter().map(move |it| (cause, it)))
        {
            let mut side = located(cause, Some(place), 900.0, false);
            let (path, ((sign, kind), end)) = (side.path.as_mut().unwrap(), variety.next().unwrap());
            (path.sign, path.link.as_mut().unwrap().kind, path.end) = (Some(*sign), *kind, *end);
            let changes = Change::ALL.into();
            let slow_since = Some("2026-03-03T09:00:00Z".into());
            side.usual =
                Some(Usual { total_ms: Millis(1.0), tests: 2, slow_since, utc_offset_minutes: 0, changes });
            let mut report = report(side.clone(), "2026-03-06T09:00:00Z");
            let (answer, sites) = (CheckupAnswer::ALL[place as usize % CheckupAnswer::ALL.len()], Vec::new());
            report.checkup = Some(Checkup { answer, confidence: Confidence::High, place: None, sites });
            let text = serde_json::to_string(&explain(&report, language)).unwrap();
            assert!(!text.contains("{$") && !text.contains("place-") && !text.contains("path-"), "{text}");
        }
    }
}

#[test]
fn the_advice_follows_the_place() {
    let advice = |cause, place| english(located(cause, Some(place), 900.0, false)).actions.remove(0).what;
    assert_eq!(
        advice(Cause::LinkCapacity, Place::LocalNetwork),
        "Move closer to the router, or use a cable."
    );
    assert!(advice(Cause::PacketLoss, Place::Line).contains("call your provider with these figures"));
    assert!(advice(Cause::BusyLine, Place::Line).contains("Pause the backup"));
    assert!(advice(Cause::VpnDetour, Place::Vpn).contains("route this site outside the VPN"));
}

#[test]
fn an_upload_from_this_computer_is_named() {
    let mut side = located(Cause::BusyLine, Some(Place::Line), 900.0, false);
    side.path.as_mut().unwrap().link.as_mut().unwrap().other_up_rate = Some(Rate(625_000.0));
    assert!(
        english(side).sides[0]
            .summary
            .starts_with("Another program on this computer is uploading at 5 Mbit/s.")
    );
}

#[test]
fn an_open_place_says_what_was_excluded() {
    let mut side = located(Cause::PacketLoss, None, 900.0, false);
    let parts = &mut side.path.as_mut().unwrap().parts;
    parts.retain(|part| {
        matches!(part.place, Place::LocalNetwork | Place::Line | Place::Internet | Place::Site)
    });
    parts[..2].iter_mut().for_each(|part| part.state = PartState::Suspect);
    let notes = english(side.clone()).answer.notes;
    let expected = [
        "The trouble is in your Wi-Fi or your internet line.",
        "The trouble is not in the internet beyond your provider or the site's own network.",
    ];
    assert!(notes.windows(2).any(|pair| pair == expected), "{notes:?}");

    side.path.as_mut().unwrap().parts[0].state = PartState::Clear;
    assert!(english(side).actions[0].what.starts_with("A cable or a better signal will not help."));
}

#[test]
fn history_tells_since_when_and_what_changed() {
    let folder = tempfile::tempdir().unwrap();
    let history = History::at(folder.path().into());
    let quick = |total| located(Cause::RoundTrips, None, total, false);
    let slow = || located(Cause::VpnDetour, Some(Place::Vpn), 2_100.0, true);
    let mut elsewhere = quick(50.0);
    elsewhere.source.name = "https://other.test/".into();
    for (side, day) in [(quick(390.0), 1), (quick(400.0), 2), (slow(), 3), (elsewhere, 4)] {
        history.add(&report(side, &format!("2026-03-0{day}T12:00:00Z"))).unwrap();
    }
    let mut now = report(slow(), "2026-03-06T12:00:00Z");
    history.compare_with_earlier(&mut now);
    now.sides[0].usual.as_mut().unwrap().utc_offset_minutes = 0;
    let sentence = "Usually 400 ms from here; since Tuesday 2.1 s, and what changed is the VPN.";
    assert!(explain(&now, Language::English).answer.notes.iter().any(|line| line == sentence));
}

#[test]
fn a_watch_that_is_slow_every_afternoon_says_so_and_where() {
    let watch = |is_slow: fn(u32, u32) -> bool| {
        let mut watched = Watched::new(Duration::from_secs(3600));
        for (day, hour) in (1..=3).flat_map(|day| (0..24).map(move |hour| (day, hour))) {
            let side = match is_slow(day, hour) {
                true => located(Cause::BusyLine, Some(Place::Line), 2_000.0, false),
                false => located(Cause::RoundTrips, None, 400.0, false),
            };
            watched.add(&report(side, &format!("2026-03-0{day}T{hour:02}:00:00Z")));
        }
        let mut whole = watched.report().unwrap();
        whole.watch.as_mut().unwrap().utc_offset_minutes = 480;
        explain(
            &burstscope_saved::parse(burstscope_saved::in_ascii(&whole).as_bytes()).unwrap(),
            Language::English,
        )
    };
    let afternoons = watch(|_, hour| (6..9).contains(&hour));
    assert_eq!(
        afternoons.answer.headline,
        "site.test is slow between 14:00 and 17:00: Other traffic is filling your internet line"
    );
    assert_eq!(
        (afternoons.actions[0].who.as_str(), afternoons.overview.unwrap().marks[0].len()),
        ("You", 72)
    );
    let scattered = watch(|day, hour| (day * 24 + hour) % 7 == 0);
    assert!(
        scattered.answer.headline.starts_with("site.test was slow in 10 of 72 tests"),
        "{}",
        scattered.answer.headline
    );
    assert_eq!(watch(|_, _| false).answer.tone, Tone::Good);
}
