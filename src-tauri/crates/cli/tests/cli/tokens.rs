//! Secrets in addresses: the server gets them, and nothing that we write has them.

use crate::servers::{Server, redirect, response};
use crate::{Scratch, report, run, text};
use burstscope_export::Form;
use burstscope_saved as saved;
use std::io::Write;

const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJodXNoIn0.hush";
const SECRET_PATHS: [&str; 5] = [
    "/file?v=2&access_token=hush",
    "/file?X-Amz-Credential=hush&X-Amz-Signature=hush",
    "/file;jsessionid=hush",
    "/users/hush@corp.test/file",
    "/d/JWT/file",
];

/// The file in every form, as it is or redacted.
fn exports(scratch: &Scratch, json: &[u8], flags: &[&str]) -> String {
    let from = scratch.file("in.json", json);
    let export = |form: &Form| {
        let to = scratch.path(&format!("out.{}", form.code()));
        let is_written = run(&[&["export", &from, "--to", &to], flags].concat()).status.success();
        // Without the right to capture there are no packets.
        assert!(is_written || *form == Form::Pcapng, "{form:?}");
        text(&std::fs::read(to).unwrap_or_default())
    };
    Form::ALL.iter().map(export).collect()
}

#[test]
fn a_secret_that_is_typed_or_redirected_to_reaches_the_server_and_no_output() {
    for path in SECRET_PATHS.map(|path| path.replace("JWT", JWT)) {
        let (scratch, to) = (Scratch::new(), path.clone());
        let server = Server::start(move |head, mut socket| {
            let answer =
                if head.starts_with("GET /start") { redirect(&to) } else { response("200 OK", "", "file") };
            let _ = socket.write_all(answer.as_bytes());
        });
        let (typed, log) = (server.url(&path), scratch.path("log"));
        let mut written = String::new();
        for url in [&typed, &server.url("/start")] {
            let json =
                run(&["fetch", url, "--json", "--log", &log, "--ticket", &server.url("/?token=hush")]).stdout;
            written += &exports(&scratch, &json, &[]);
        }
        for words in [
            &["fetch", &typed, "-v"][..],
            &["fetch", &typed, "--format", "httptest", "-d"],
            &["request", &typed],
        ] {
            let output = run(words);
            written += &text(&[output.stdout, output.stderr].concat());
        }
        written += &std::fs::read_to_string(log).unwrap();
        assert_eq!(server.count(&format!("GET {path} ")), 4, "{}", server.requests());
        assert!(!written.contains("hush") && !written.contains(&JWT[..20]), "{path}");
    }
}

#[test]
fn redaction_takes_the_same_out_of_an_earlier_versions_report() {
    let server = Server::saying(response("200 OK", "", "file"));
    let mut old = report(&["fetch", &server.url("/")]).1;
    for path in SECRET_PATHS {
        let url = format!("https://site.test{}", path.replace("JWT", JWT));
        (old.sides[0].source.name, old.sides[0].hops[0].url) = (url.clone(), Some(url.clone()));
        (old.note, old.ticket) = (Some(format!("It is {url} that hangs")), Some(url));
        let written = exports(&Scratch::new(), saved::to_json(&old).as_bytes(), &["--redact"]);
        assert!(!written.contains("hush") && !written.contains(&JWT[..20]), "{path}");
    }
}

#[test]
fn a_link_keeps_what_is_harmless_and_a_cleaned_address_is_not_tested() {
    let link = text(&run(&["request", "https://a.test/f?v=2&token=hush"]).stdout);
    assert!(link.contains("a=https%3A%2F%2Fa.test%2Ff%3Fv%3D2&"), "{link}");
    let server = Server::saying(response("200 OK", "", "file"));
    let output = run(&["fetch", &server.url("/f?token=...")]);
    assert!(text(&output.stdout).contains("A secret was taken out") && server.requests().is_empty());
}

#[test]
fn a_token_is_never_tried_over_plain_http_unasked() {
    let server = Server::saying(response("200 OK", "", "file"));
    let status = |path| run(&["fetch", &server.url(path).replace("http://", "")]).status.code();
    assert_eq!((status("/a?access_token=hush"), server.count("GET")), (Some(1), 0));
    let said = text(&run(&["fetch", &server.url("/a?token=1").replace("http://", "")]).stdout);
    assert!(said.contains("type http://"), "{said}");
    assert_eq!((status("/a?v=2"), server.count("GET")), (Some(0), 1));
}

#[test]
fn a_password_waits_to_be_asked_for_over_plain_http() {
    let open = Server::saying(response("200 OK", "", "file"));
    let other_scheme = Server::saying(response("401 Who", "WWW-Authenticate: Bearer\r\n", ""));
    for (server, passwords) in [(open, 0), (other_scheme, 0), (Server::with_password(""), 2)] {
        run(&["fetch", &server.url("/").replace("//", "//ann:hush@")]);
        run(&["fetch", &format!("curl -u ann:hush {}", server.url("/"))]);
        assert_eq!(server.count("Basic "), passwords);
        assert!(!server.requests().split("\n\n").next().unwrap().contains("Basic"));
    }
}
