//! Locating, checkups and saved watches. Over loopback there are no routers; `tests/routed` has those.

use crate::servers::{Server, response};
use crate::{Scratch, report, run, text};
use burstscope_model::{CheckupAnswer, FailureKind};

fn server() -> Server {
    Server::saying(response("200 OK", "", "fine"))
}

#[test]
fn the_path_is_probed_only_when_asked_and_a_small_file_is_not_repeated() {
    let server = server();
    assert_eq!(report(&["fetch", &server.url("/")]).1.sides[0].path, None);
    let path = report(&["fetch", &server.url("/"), "--locate"]).1.sides.remove(0).path.unwrap();
    assert!(!path.parts.is_empty());
    assert_eq!(server.requests().matches("GET").count(), 2);
}

#[test]
fn redaction_leaves_no_hops_address() {
    let scratch = Scratch::new();
    let mut located = serde_json::to_value(report(&["fetch", &server().url("/"), "--locate"]).1).unwrap();
    let hop = |address: &str| serde_json::json!({ "address": address, "is_end": false, "probe": "echo", "samples": [], "figures": { "drops_replies": false } });
    let path = &mut located["sides"][0]["path"];
    (path["gateway"], path["hops"]) = (hop("192.168.77.1"), [hop("198.51.100.77")].into());
    let saved = scratch.file("located.json", located.to_string());
    for name in ["out.json", "out.txt", "out.html"] {
        for redact in [false, true] {
            let to = scratch.path(name);
            assert!(
                run(&[&["export", &saved, "--to", &to][..], &["--redact"][..usize::from(redact)]].concat())
                    .status
                    .success()
            );
            let exported = std::fs::read_to_string(to).unwrap();
            assert_eq!(
                ["192.168.77.1", "198.51.100.77"].map(|it| exported.contains(it)),
                [!redact; 2],
                "{name}"
            );
        }
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "its loopback has one address")]
fn a_checkup_in_which_every_server_fails_alike_blames_this_end() {
    let of_one_server = report(&["check", "http://127.0.0.1:1/a", "http://127.0.0.1:1/b"]).1;
    assert_eq!(of_one_server.checkup.unwrap().answer, CheckupAnswer::Open);
    let (status, report) = report(&["check", "http://127.0.0.1:1/a", "http://127.0.0.2:1/b"]);
    let checkup = report.checkup.unwrap();
    assert_eq!((status, checkup.answer), (1, CheckupAnswer::JustYou));
    assert_eq!(
        checkup.sites.iter().map(|site| site.glance.error).collect::<Vec<_>>(),
        [Some(FailureKind::Refused); 2]
    );
}

#[test]
fn a_saved_watch_is_shown_and_exported_like_any_report() {
    let (scratch, server) = (Scratch::new(), server());
    let (saved, table) = (scratch.path("watch.burstscope"), scratch.path("watch.csv"));
    let watch = ["watch", &server.url("/"), "--every", "1", "--count", "2", "--locate"];
    assert!(run(&[&watch[..], &["--keep", &scratch.path(""), "--save", &saved]].concat()).status.success());
    assert!(text(&run(&["show", &saved]).stdout).contains("2 tests from"));
    assert!(run(&["export", &saved, "--to", &table, "--redact"]).status.success());
    assert_eq!(std::fs::read_to_string(table).unwrap().matches(",A,http://127.0.0.1").count(), 2);
}
