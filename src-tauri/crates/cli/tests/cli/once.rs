//! What must not be done twice: a wrong password, and a link that may work only once.

use crate::servers::{Server, redirect, response};
use crate::{Scratch, report, run, text};
use burstscope_model::*;

#[test]
fn a_wrong_password_is_sent_once_whatever_the_test() {
    let scratch = Scratch::new();
    let keep = scratch.path("kept");
    for is_proxy in [false, true] {
        for words in [
            &["fetch", "URL", "--runs", "3", "--confirm", "--locate"][..],
            &["compare", "URL", "URL"],
            &["check", "URL", "URL", "URL"],
            &["upload", "URL", "--size", "0.01"],
            &["watch", "URL", "--every", "1", "--count", "3", "--keep", &keep],
        ] {
            let server = Server::with_password(if is_proxy { "Proxy-" } else { "" });
            let with_login = server.url("/").replace("//", "//ann:wrong@");
            let (url, route) = match is_proxy {
                true => ("http://site.test/", vec!["--proxy", &with_login]),
                false => (&*with_login, vec![]),
            };
            let words: Vec<&str> = words.iter().map(|word| if *word == "URL" { url } else { word }).collect();
            let output = run(&[&words[..], &route, &["--no-capture"]].concat());
            assert_eq!(server.count("Basic "), 1, "{words:?} {route:?}");
            if words[0] == "watch" {
                assert!(!output.status.success() && text(&output.stderr).contains("password was refused"));
            }
        }
    }
}

#[test]
fn a_right_password_is_still_tried_after_a_wrong_one_and_on_every_run() {
    let server = Server::with_password("");
    let [wrong, right] =
        ["wrong", "hush"].map(|word| server.url("/").replace("//", &format!("//ann:{word}@")));
    let sides = report(&["compare", &wrong, &right, "--runs", "3"]).1.sides;
    assert!(sides[0].has_caveat(CaveatKind::NotRepeatedAfterRefusal));
    assert_eq!((sides[1].repeats.as_ref().unwrap().runs.len(), server.count("Basic ")), (3, 4));
}

fn used_up_after_one() -> Server {
    Server::counting(|request| match request {
        0 => response("200 OK", "", &"x".repeat(200_000)),
        _ => response("410 Gone", "", ""),
    })
}

#[test]
fn an_address_with_a_token_is_opened_once() {
    for path in ["/file?token=abc", "/download/3f2a9c1e7b4d8f6a0c5e2b9d1a7f4c8e"] {
        let server = used_up_after_one();
        let flags = ["--runs", "3", "--locate", "--large-file", "--experiment", "again"];
        let side = report(&[&["fetch", &server.url(path)][..], &flags].concat()).1.sides.remove(0);
        assert_eq!((server.count("GET"), side.response().unwrap().status), (1, 200), "{path}");
        assert!(side.has_caveat(CaveatKind::OpenedOnce) && side.instead.is_none());

        let watch = run(&["watch", &server.url(path), "--count", "1"]);
        assert!(!watch.status.success() && text(&watch.stderr).contains("opened only once"));
        assert_eq!(server.count("GET"), 1);
    }
}

#[test]
fn a_repeat_that_gets_another_answer_is_no_sample() {
    let sorry = Server::saying(response("200 OK", "", "This link has expired"));
    let sent_away = Server::counting(move |request| {
        if request == 0 { response("200 OK", "", "file") } else { redirect(&sorry.url("/")) }
    });
    for (server, status) in [(used_up_after_one(), 410.0), (sent_away, 302.0)] {
        let side = report(&["fetch", &server.url("/d/7"), "--runs", "5", "--confirm"]).1.sides.remove(0);
        assert_eq!(
            (server.count("GET"), side.hops.len(), &side.instead, &side.repeats),
            (2, 1, &None, &None)
        );
        let caveat = side.caveats.iter().find(|caveat| caveat.kind == CaveatKind::RepeatDiffered);
        assert_eq!(caveat.unwrap().figures.get(Figure::Status), Some(status));
    }
}

#[test]
fn a_token_that_a_redirect_gives_is_opened_once_and_a_spent_link_is_called_that() {
    let file = used_up_after_one();
    let tracker = Server::saying(redirect(&file.url("/file?token=abc")));
    let side = report(&["fetch", &tracker.url("/click?u=1"), "--runs", "3", "--locate"]).1.sides.remove(0);
    assert_eq!((file.count("GET"), side.has_caveat(CaveatKind::OpenedOnce)), (1, true));
    let again = text(&run(&["fetch", &tracker.url("/click?u=1")]).stdout);
    assert!(again.contains("may be used up") && !again.contains("no such page"), "{again}");
}

#[test]
fn a_refused_password_is_called_that_and_a_403_after_a_success_is_not() {
    let wrong = Server::with_password("").url("/").replace("//", "//ann:wrong@");
    for words in [&["fetch", &wrong][..], &["upload", &wrong, "--size", "0.01"]] {
        assert!(text(&run(words).stdout).contains("did not accept the password"), "{words:?}");
    }
    let (scratch, server) =
        (Scratch::new(), Server::counting(|at| response(if at == 1 { "403 No" } else { "200 OK" }, "", "")));
    let flags =
        ["--every", "1", "--count", "3", "-H", "Authorization: Bearer x", "--keep", &scratch.path("")];
    assert!(run(&[&["watch", &server.url("/")][..], &flags].concat()).status.success());
    assert_eq!(server.count("GET"), 3);
}
