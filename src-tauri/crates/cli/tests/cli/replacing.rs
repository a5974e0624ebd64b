//! No command writes over a file that is not its own.

use crate::servers::{Server, response};
use crate::{Scratch, recording, report, run, text};
use burstscope_export::Form;
use burstscope_saved as saved;
use std::fs;

fn refused(words: &[&str], file: &str) {
    let before = fs::read(file).unwrap();
    let output = run(words);
    assert!(
        output.status.code() == Some(1) && text(&output.stderr).contains("was left as it is"),
        "{words:?}"
    );
    assert_eq!(fs::read(file).unwrap(), before, "{words:?}");
}

fn report_of(scratch: &Scratch, capture: &str) -> String {
    scratch.file("report.json", run(&["analyze", capture, "--json"]).stdout)
}

#[test]
fn an_export_replaces_an_earlier_export_and_nothing_else() {
    let scratch = Scratch::new();
    let from = report_of(&scratch, &recording("small_page.round_trips"));
    for form in Form::ALL {
        let ours = scratch.path(&format!("ours.{}", form.code()));
        for _ in 0..2 {
            assert!(run(&["export", &from, "--to", &ours]).status.success(), "{form:?}");
        }
        let mut permissions = fs::metadata(&ours).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&ours, permissions).unwrap();
        refused(&["export", &from, "--to", &ours], &ours);

        let other = scratch.file(&format!("other.{}", form.code()), "{\"notes\": \"about Burstscope\"}");
        refused(&["export", &from, "--to", &other], &other);
    }
    let before = fs::read(&from).unwrap();
    assert!(!crate::shell::piped(&["export", "-", "--to", &from, "--redact"], &before).status.success());
    assert_eq!(fs::read(&from).unwrap(), before);
    refused(&["request", "a.test", "--to", &from], &from);
}

#[test]
fn an_export_never_replaces_the_file_that_its_report_came_from() {
    let scratch = Scratch::new();
    let from = report_of(&scratch, &recording("small_page.round_trips"));
    for source in ["ours.pcapng", "ours.har"].map(|name| scratch.path(name)) {
        assert!(run(&["export", &from, "--to", &source]).status.success());
        let again = scratch.file("again.json", run(&["analyze", &source, "--json"]).stdout);
        refused(&["export", &again, "--to", &source], &source);
    }
}

#[test]
fn a_saved_watch_goes_on_and_no_other_file_is_touched() {
    let (scratch, server) = (Scratch::new(), Server::saying(response("200 OK", "", "fine")));
    let (file, keep, url) = (scratch.file("watch.json", ""), scratch.path("kept"), server.url("/a"));
    let watch = |url, file| ["watch", url, "--every", "1", "--count", "2", "--keep", &keep, "--save", file];
    let runs = || saved::read(file.as_ref()).unwrap().watch.unwrap().runs;
    assert!(run(&watch(&url, &file)).status.success());
    let first = runs();
    assert!(run(&watch(&url, &file)).status.success());
    assert_eq!((runs().len(), &runs()[..2]), (4, &first[..]));

    let single = scratch.file("single.json", saved::to_json(&report(&["fetch", &url]).1));
    let (other_url, thesis, asked) =
        (server.url("/b"), scratch.file("thesis.txt", "Chapter 1"), server.count("GET"));
    refused(&watch(&other_url, &file), &file);
    refused(&watch(&url, &single), &single);
    refused(&watch(&url, &thesis), &thesis);
    refused(&["export", &single, "--to", &file], &file);
    assert_eq!(server.count("GET"), asked);

    let [one, other] = ["7b4d", "0c5e"].map(|id| server.url(&format!("/doc/3f2a9c1e{id}8f6a/a.zip")));
    let by_id = scratch.path("by-id.json");
    assert!(run(&watch(&one, &by_id)).status.success());
    refused(&watch(&other, &by_id), &by_id);
}
