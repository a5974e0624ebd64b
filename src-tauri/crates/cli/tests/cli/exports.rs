use crate::{Scratch, recording, report, run, text};
use burstscope_export as export;
use burstscope_history::History;
use burstscope_model::*;
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use burstscope_wording::Language;

const MARKUP: &str = "</script><img src=x onerror=alert(1)>";

fn capped() -> Report {
    report(&["analyze", &recording("send_buffer.send_window")]).1
}

fn exported(report: &Report, extension: &str, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    let (from, to) =
        (scratch.file("in.json", saved::to_json(report)), scratch.path(&format!("out.{extension}")));
    let output = run(&[&["export", &from, "--to", &to], flags].concat());
    assert!(output.status.success(), "{}", text(&output.stderr));
    std::fs::read(to).unwrap()
}

#[test]
fn markup_and_formulas_stay_text() {
    let mut report = capped();
    (report.note, report.ticket) = (Some(format!("{MARKUP}\nforged line")), Some(MARKUP.into()));
    report.sides[0].source.name = format!("=cmd|'/c calc'!A1;@SUM(1),\"{MARKUP}");
    assert!(!text(&exported(&report, "html", &[])).contains("<img src=x"));
    assert!(!String::from_utf8(exported(&report, "txt", &[])).unwrap().contains("\nforged"));
    let csv = String::from_utf8(exported(&report, "csv", &[])).unwrap();
    assert!(csv.lines().nth(1).unwrap().starts_with("A,\"'=cmd|'/c calc'!A1;'@SUM(1),\"\""), "{csv}");
    assert_eq!(csv.lines().count(), report.sides[0].bursts.len() + 1);
    let har: serde_json::Value = serde_json::from_slice(&exported(&report, "har", &[])).unwrap();
    assert_eq!(har["log"]["pages"][0]["title"], report.sides[0].source.name);
    assert!(
        (har["log"]["entries"][0]["time"].as_f64().unwrap() / report.sides[0].phases.total_ms.0 - 1.0).abs()
            < 0.05
    );
}

#[test]
fn redaction_reaches_every_form() {
    let mut report = capped();
    report.sides[0].source =
        Source { kind: SourceKind::Url, name: "https://site.test/a?token=hush".into(), connection: None };
    report.sides[0].hops[0].url = Some("https://site.test/a;session=hush".into());
    report.note = Some("from 10.77.0.1, see /home/hush/x and site.test/?q=hush".into());
    for form in export::Form::ALL {
        let (open, hidden) =
            (exported(&report, form.code(), &[]), exported(&report, form.code(), &["--redact"]));
        let leaks = |bytes: &[u8]| {
            text(bytes).contains("hush")
                || text(bytes).contains("10.77.0.1")
                || bytes.windows(4).any(|four| four == [10, 77, 0, 1])
        };
        assert!(leaks(&open) && !leaks(&hidden), "{form:?}");
    }
    report.note = Some(
        "Ann's laptop ANN-PC, annual test via 1.1 192.168.7.7, fd00::12, ip-10-9-8-7, 203.0.113.9".into(),
    );
    let hidden = redact(report, &PrivateNames(vec!["ann-pc".into(), "ann".into(), "test".into()])).unwrap();
    assert_eq!(
        hidden.note.unwrap(),
        "redacted's laptop redacted, annual redacted via 1.1 redacted, redacted, ip-redacted, 203.0.113.9"
    );
    assert_eq!(hidden.sides[0].source.name, "https://site.test/a");
}

#[test]
fn the_exported_packets_give_the_same_verdict_without_a_byte_of_content() {
    let (original, scratch) = (capped(), Scratch::new());
    let pcapng = exported(&original, "pcapng", &["--redact"]);
    assert!(
        text(&pcapng).contains("sends at most 64 KB")
            && !pcapng.windows(5).any(|five| five == [23, 3, 3, 0x40, 0x11])
    );
    let again = report(&["analyze", &scratch.file("again", pcapng)]).1;
    assert_eq!(again.sides[0].verdict.cause, Cause::SendWindow);
    assert_eq!(again.sides[0].client.unwrap().ip().to_string(), "192.0.2.1");
}

#[test]
fn a_report_opens_whole_after_an_editor_or_a_mail_program() {
    let report = Report { note: Some("备注 é".into()), ..capped() };
    let json = String::from_utf8(exported(&report, "burstscope", &[])).unwrap();
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{json}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let wrapped = json.as_bytes().chunks(76).collect::<Vec<_>>().join(&b"\r\n"[..]);
    let pretty = serde_json::to_string_pretty(&report).unwrap().replace('\n', "\r\n").into_bytes();
    let signed = format!("\u{feff}See below\r\n{json}\r\n-- \r\nSent from my phone").into_bytes();
    for bytes in [
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        wrapped,
        pretty,
        signed,
        format!("{{code:json}}\n{json}{{code}}").into_bytes(),
        format!("We sent {{\"id\": 7}} and got:\n```json\n{json}```").into_bytes(),
        json.as_bytes().chunks(70).flat_map(|line| [b"\n> > ", line].concat()).collect(),
    ] {
        assert_eq!(saved::parse(&bytes).as_ref(), Ok(&report));
    }
    assert_eq!(
        saved::parse(&exported(&report, "html", &[])).unwrap().sides[0].bursts,
        report.sides[0].bursts
    );
}

#[test]
fn a_newer_or_damaged_report_is_refused_by_name() {
    let json = saved::to_json(&capped());
    let kind = |text: &str| saved::parse(text.as_bytes()).unwrap_err().code;
    assert_eq!(saved::parse(br#"{"format": 2, "sides": "new"}"#), Err(FailureKind::ReportTooNew.about(2)));
    assert_eq!(kind(&json[..json.len() / 2]), FailureKind::ReportDamaged);
    assert_eq!(
        kind(&format!("{{\"format\":1,\"sides\":{}", "[".repeat(100_000))),
        FailureKind::ReportDamaged
    );
    assert_eq!(kind("{}"), FailureKind::NotAReport);
}

#[test]
fn every_released_format_opens_whole() {
    fn holds(now: &serde_json::Value, then: &serde_json::Value) -> bool {
        use serde_json::Value::{Array, Object};
        match (now, then) {
            (Object(now), Object(then)) => {
                then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
            }
            (Array(now), Array(then)) => {
                now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
            }
            _ => now == then,
        }
    }
    for format in 1..=FORMAT {
        let path =
            format!("{}/../../../tests/released/format-{format}.burstscope", env!("CARGO_MANIFEST_DIR"));
        let then = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert!(holds(&serde_json::to_value(report(&["show", &path]).1).unwrap(), &then));
    }
}

#[test]
fn a_damaged_file_in_the_history_costs_nothing_else() {
    let scratch = Scratch::new();
    let (history, report) = (History::at(scratch.0.path().into()), capped());
    let id = history.add(&report).unwrap();
    history.replace(&id, &Report { note: Some("mine".into()), ..report.clone() }).unwrap();
    assert_eq!(history.add(&report).unwrap(), id);
    scratch.file("1-broken.burstscope", "{\"format\":1,");
    let entries = history.list(Language::English, &mut Default::default());
    assert_eq!((entries[0].note.as_deref(), &*entries[1].headline), (Some("mine"), "The report is damaged"));
    assert!(history.open("../elsewhere").is_err());
    let deleted = history.delete(&id).unwrap();
    assert_eq!(history.list(Language::English, &mut Default::default()).len(), 1);
    deleted.restore().unwrap();
    assert_eq!(history.open(&id).unwrap().note.as_deref(), Some("mine"));
}

#[test]
fn only_tests_that_were_run_here_tell_what_is_usual() {
    let scratch = Scratch::new();
    let history = History::at(scratch.0.path().into());
    let server = crate::servers::Server::saying(crate::servers::response("200 OK", "", "fine"));
    let test = || report(&["fetch", &server.url("/")]).1;
    let (own, mut others, now) = ([test(), test()], [test(), test()], test());
    let usual = || {
        let mut now = now.clone();
        history.compare_with_earlier(&mut now);
        now.sides.remove(0).usual
    };
    for other in &mut others {
        other.sides[0].context.as_mut().unwrap().computer = Some("another".into());
        history.add(other).unwrap();
    }
    assert_eq!(usual(), None);
    for report in &own {
        history.add(report).unwrap();
    }
    assert!(usual().is_some());
}

#[test]
fn a_report_that_comes_again_in_another_form_is_kept_once_and_keeps_its_name() {
    let scratch = Scratch::new();
    let (history, report) = (History::at(scratch.0.path().into()), capped());
    let id = history.add(&report).unwrap();
    let ran_by = Some(RanBy { name: Some("root".into()), location: None, utc_offset_minutes: 0 });
    let page = exported(&Report { ran_by: ran_by.clone(), ..report.clone() }, "html", &["--redact"]);
    assert_eq!(history.add(&saved::parse(&page).unwrap()).unwrap(), id);
    assert_eq!(history.open(&id).unwrap(), Report { ran_by, ..report });
}
