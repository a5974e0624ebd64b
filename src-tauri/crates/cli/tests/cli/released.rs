//! The first release's history, links and command lines still work.

use crate::servers::{Server, response};
use crate::{Scratch, recording, run, text};
use burstscope_helpdesk::link;
use burstscope_history::{History, Listed};
use burstscope_wording::Language;

const REPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/released/format-1.burstscope");

#[test]
fn its_history_is_listed_and_takes_a_note() {
    let scratch = Scratch::new();
    scratch.file("20260101120000-0123456789ab.burstscope", std::fs::read(REPORT).unwrap());
    let (history, mut listed) = (History::at(scratch.path("").into()), Listed::default());
    let entry = history.list(Language::English, &mut listed).remove(0);
    let mut report = history.open(&entry.id).unwrap();
    assert_eq!((entry.sides.len(), &entry.sides[0].name), (report.sides.len(), &report.sides[0].source.name));

    report.note = Some("still slow".into());
    history.replace(&entry.id, &report).unwrap();
    assert_eq!(history.list(Language::English, &mut listed)[0].note, report.note);
}

#[test]
fn its_links_are_read_and_written_the_same() {
    let old = "burstscope://test?a=https%3A%2F%2Fa.test%2Fx&b=b.test&ticket=INC+7&large_file=1&capture=ask\
        &family=ipv6&runs=3&max_megabytes=5&max_seconds=2.5";
    assert_eq!(link::write(&link::read(old).unwrap().request, None).unwrap(), old);
}

#[test]
fn its_command_lines_succeed() {
    let (scratch, server) = (Scratch::new(), Server::saying(response("200 OK", "", "file")));
    let (url, capture, folder) = (server.url("/"), recording("token_bucket.policer"), scratch.path(""));
    for line in [
        "fetch URL --json --no-capture --direct -4 -H X:1 --max-size 1 -w 20 --runs 2 --ticket 7 --large-file",
        "fetch URL --no-capture --resolve a.test:80:127.0.0.1 --experiment again --connections 2",
        "compare URL URL --no-capture --verbose",
        "watch URL --no-capture --every 1 --count 1 --keep OUT/slow",
        "analyze CAPTURE --connection 1",
        "connections CAPTURE --json",
        "show REPORT REPORT --side A --side a",
        "export REPORT --to OUT/report.html --redact",
        "request a.test b.test --to OUT/ask.burstscope-request --capture -6",
        "schema",
        "completions bash",
    ] {
        let filled = |word: &str| match word {
            "URL" => url.clone(),
            "CAPTURE" => capture.clone(),
            "REPORT" => REPORT.into(),
            _ => word.replace("OUT", &folder),
        };
        let words: Vec<String> = line.split(' ').map(filled).collect();
        let output = run(&words.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(
            output.status.success() && !text(&output.stdout).contains("newer Burstscope"),
            "{line}: {output:?}"
        );
    }
}
