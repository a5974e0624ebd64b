use crate::{Scratch, report, run, text};
use burstscope_model::*;
use serde_json::{Value, json};

/// A portal whose widget takes this long, or never answers if that is seconds. It begins at `minute`.
fn portal(minute: u32, widget_ms: u32) -> (Value, Vec<Value>) {
    let at = |ms: u32| format!("2026-01-01T10:{minute:02}:{:02}.{:03}Z", ms / 1000, ms % 1000);
    let entry = |url: &str, kind: &str, start: u32, by: Value| {
        json!({
            "pageref": minute.to_string(), "startedDateTime": at(start), "time": 160,
            "request": {"method": "GET", "url": url, "headers": [{"name": "Cookie", "value": "s3cr3t"}]},
            "response": {"status": 200, "httpVersion": "h2", "content": {"size": 5000}, "_transferSize": 5100},
            "timings": {"dns": 30, "connect": 80, "ssl": 40, "wait": 45, "receive": 5},
            "_resourceType": kind, "_priority": "High", "_initiator": by,
        })
    };
    let by = |kind: &str| json!({"type": kind, "url": "https://portal.test/?s3cr3t"});
    let mut widget = entry("https://cdn.widget.test/embed.js", "script", 170, by("parser"));
    if widget_ms >= 1000 {
        widget["response"] = json!({"status": 0, "_error": "net::ERR_CONNECTION_TIMED_OUT"});
        (widget["time"], widget["timings"]) = (widget_ms.into(), json!({"blocked": widget_ms}));
    }
    let parsed = 180 + widget_ms;
    let entries = vec![
        entry("https://portal.test/?s3cr3t", "document", 0, json!({"type": "other"})),
        widget,
        entry("https://api.portal.test/orders?token=s3cr3t", "fetch", parsed, by("script")),
    ];
    let timings = json!({"onContentLoad": parsed, "onLoad": parsed});
    (json!({"id": minute.to_string(), "startedDateTime": at(0), "pageTimings": timings}), entries)
}

fn har(scratch: &Scratch, name: &str, portals: &[(u32, u32)]) -> String {
    let (pages, entries): (Vec<_>, Vec<_>) =
        portals.iter().map(|&(minute, widget)| portal(minute, widget)).unzip();
    scratch.file(name, json!({"log": {"pages": pages, "entries": entries.concat()}}).to_string())
}

fn exported(scratch: &Scratch, har: &str, name: &str) -> String {
    let saved = scratch.file("saved.json", run(&["analyze", har, "--json"]).stdout);
    assert!(run(&["export", &saved, "--to", &scratch.path(name)]).status.success());
    std::fs::read_to_string(scratch.path(name)).unwrap()
}

#[test]
fn a_har_is_told_by_its_content_and_names_the_host_in_both_languages() {
    let scratch = Scratch::new();
    let file = har(&scratch, "trace.pcap", &[(0, 7000)]);
    let json: Value = serde_json::from_slice(&run(&["analyze", &file, "--json"]).stdout).unwrap();
    let side = &json["sides"][0];
    let found =
        [&side["evidence"], &side["verdict"]["cause"], &side["verdict"]["host"], &side["phases"]["total_ms"]];
    assert_eq!(json!(found), json!(["browser", "blocked_host", "cdn.widget.test", 7340.0]));
    assert_eq!(side["verdict"]["total_if_fixed_ms"], 500.0);

    let english = text(&run(&["analyze", &file]).stdout);
    let answer =
        "The page waits 7.0 s for cdn.widget.test, which never answers. Your IT staff may be blocking it.";
    assert!(english.contains(answer) && english.contains("Other sites' hosts cdn.widget.test"), "{english}");
    assert!(text(&run(&["analyze", &file, "--lang", "zh"]).stdout).contains("始终没有应答"));
}

#[test]
fn the_slowest_page_is_shown_and_another_can_be_picked() {
    let scratch = Scratch::new();
    let file = har(&scratch, "three.har", &[(0, 160), (1, 7000), (2, 160)]);
    let side = |more: &[&str]| report(&[&["analyze", &file], more].concat()).1.sides.remove(0);
    let slowest = side(&[]);
    let load = slowest.load.unwrap();
    assert_eq!(
        (slowest.source.connection, load.pages.len(), load.of_page().len(), load.requests.len()),
        (Some(2), 3, 3, 9)
    );
    assert_eq!(side(&["--page", "3"]).verdict.cause, Cause::RoundTrips);
    assert_eq!(side(&["--page", "4"]).error, Some(FailureKind::NoSuchPage.about(3)));
    assert!(
        text(&run(&["analyze", &file]).stdout)
            .contains("The file holds 3 pages. This is number 2, the slowest")
    );
}

#[test]
fn two_hars_of_one_page_are_before_and_after_only_if_the_user_says_so() {
    let scratch = Scratch::new();
    let (before, after) = (har(&scratch, "a.har", &[(0, 7000)]), har(&scratch, "b.har", &[(9, 160)]));
    assert!(!text(&run(&["analyze", &after, &before]).stdout).contains("The fix"));
    assert!(
        text(&run(&["analyze", &after, &before, "--before-after"]).stdout).starts_with("The fix saved 6.8 s")
    );
}

#[test]
fn a_har_that_is_cut_off_says_so() {
    let scratch = Scratch::new();
    let whole = std::fs::read(har(&scratch, "a.har", &[(0, 160)])).unwrap();
    let output = run(&["analyze", &scratch.file("cut.har", &whole[..whole.len() * 2 / 5])]);
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).starts_with("The HAR file is cut off It ends in the middle, after 1"));
}

#[test]
fn no_export_holds_a_secret_and_the_exported_har_gives_the_same_verdict() {
    let scratch = Scratch::new();
    let file = har(&scratch, "=cmd.har", &[(0, 7000)]);
    for form in ["html", "txt", "json", "csv", "har"] {
        let content = exported(&scratch, &file, &format!("out.{form}"));
        assert!(content.contains("cdn.widget.test") && !content.contains("s3cr3t"), "{form}");
    }
    let [first, again] =
        [file, scratch.path("out.har")].map(|file| report(&["analyze", &file]).1.sides.remove(0));
    assert_eq!((again.verdict, again.phases), (first.verdict, first.phases));

    let table = std::fs::read_to_string(scratch.path("out.csv")).unwrap();
    let widget = "A,'=cmd.har,2,cdn.widget.test,false,GET,https://cdn.widget.test/embed.js,script,chain,timed_out,,network,,\
                  170.0,7170.0,7000.0,,7000.0,,,,,,,";
    assert_eq!((table.lines().count(), table.lines().nth(2)), (4, Some(widget)));
}
