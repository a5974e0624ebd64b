use crate::servers::{Server, https, redirect, refusing_http2, response};
use crate::{Scratch, report, run, text};
use burstscope_model::*;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

fn failed(arguments: &[&str]) -> (FailureKind, Side) {
    let (status, mut report) = report(&[&["fetch"], arguments].concat());
    let side = report.sides.remove(0);
    assert_eq!(status, 1, "{arguments:?}");
    assert_ne!(side.verdict.cause, Cause::RoundTrips);
    (side.error.as_ref().unwrap().code, side)
}

fn closed_port() -> String {
    format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}

#[test]
fn one_sides_failure_keeps_the_others_result() {
    let server =
        Server::saying(response("200 OK", "Server-Timing: db;dur=5\r\nSet-Cookie: id=1\r\n", "fine"));
    let (status, report) = report(&["compare", &closed_port(), &server.url("/")]);
    assert_eq!((status, report.comparison), (1, None));
    assert_eq!(report.sides[0].error.as_ref().unwrap().code, FailureKind::Refused);
    assert_eq!(report.sides[0].hops[0].attempts[0].outcome, Outcome::Refused);
    let (response, phases) = (report.sides[1].response().unwrap(), &report.sides[1].phases);
    assert_eq!((response.header("server-timing"), response.header("set-cookie")), (Some("db;dur=5"), None));
    assert!(phases.dns_ms.is_none() && phases.tls_ms.is_none() && phases.wait_ms.is_some());
}

#[test]
fn an_error_page_is_measured_and_named() {
    for (status, words) in [("404 Not Found", "no such page"), ("500 Oops", "answered with an error")] {
        let output = run(&["fetch", &Server::saying(response(status, "", "sorry")).url("/")]);
        assert!(output.status.success() && text(&output.stdout).contains(words), "{}", text(&output.stdout));
    }
}

#[test]
fn each_way_of_breaking_off_has_its_own_message_and_keeps_its_phases() {
    let half = format!("HTTP/1.1 200 OK\r\nContent-Length: 90000\r\n\r\n{}", "x".repeat(30_000));
    let sent = half.clone();
    let resets = Server::start(move |_, mut socket| {
        socket.write_all(sent.as_bytes()).unwrap();
        sleep(Duration::from_millis(200));
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
    });
    let (kind, side) = failed(&[&resets.url("/")]);
    // Under Wine, a reset reaches the program as an orderly end.
    assert!(kind == FailureKind::BodyReset || cfg!(windows) && kind == FailureKind::BodyCutShort, "{kind:?}");
    assert!(side.transfer.unwrap().bytes > Bytes(30_000));

    let huge = format!("HTTP/1.1 200 OK\r\nX: {}\r\n\r\n", "x".repeat(2_000_000));
    for (server, expected) in [
        (Server::saying(half), FailureKind::BodyCutShort),
        (Server::saying(""), FailureKind::ClosedEarly),
        (Server::saying("SSH-2.0-server\r\n"), FailureKind::BadResponse),
        (Server::saying(huge), FailureKind::HeadersTooLarge),
        (Server::saying(redirect("/again")), FailureKind::RedirectLoop),
        (Server::saying(redirect("ftp://elsewhere.test/")), FailureKind::BadRedirect),
    ] {
        let (kind, side) = failed(&[&server.url("/")]);
        assert_eq!(kind, expected);
        assert!(side.phases.connect_ms.is_some());
    }
}

#[test]
fn a_server_that_never_answers_times_out_and_is_blamed() {
    let (kind, side) =
        failed(&[&Server::start(|_, _socket| sleep(Duration::from_secs(20))).url("/"), "-w", "2"]);
    assert_eq!(kind, FailureKind::NoResponse);
    assert!(side.phases.wait_ms > Some(Millis(1000.0)));
}

#[test]
fn endless_downloads_end_with_a_result() {
    let endless = |piece: usize, pause: u64| {
        Server::start(move |_, mut socket| {
            let _ = socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            for _ in (0..2000).take_while(|_| socket.write_all(&vec![0; piece]).is_ok()) {
                sleep(Duration::from_millis(pause));
            }
        })
    };
    for (server, limit, caveat) in [
        (endless(100_000, 0), ["--max-size", "1"], CaveatKind::SizeLimit),
        (endless(10, 50), ["--max-time", "2"], CaveatKind::TimeLimit),
    ] {
        let (status, report) = report(&["fetch", &server.url("/"), limit[0], limit[1]]);
        assert!(status == 0 && report.sides[0].has_caveat(caveat) && !report.sides[0].bursts.is_empty());
    }
}

#[test]
fn a_server_that_keeps_pausing_is_not_a_full_line() {
    for piece in [10, 100_000] {
        let server = Server::start(move |_, mut socket| {
            let _ = socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n");
            for _ in (0..10).take_while(|_| socket.write_all(&vec![0; piece]).is_ok()) {
                sleep(Duration::from_millis(100));
            }
        });
        let side = report(&["fetch", &server.url("/"), "--no-capture"]).1.sides.remove(0);
        assert!(
            side.finding(Cause::LinkCapacity).is_none() && side.verdict.cause != Cause::RoundTrips,
            "{:?}",
            side.findings
        );
    }
}

#[test]
fn certificates_are_checked_and_shown_even_when_refused() {
    let scratch = Scratch::new();
    let fetch = |name, expires, trusted: bool| {
        let (port, authority) = https(name, "Test authority", expires);
        let (url, ca_file) = (
            format!("localhost:{port}"),
            scratch.file("ca.pem", format!("\u{feff}{}", authority.replace('\n', "\r\n"))),
        );
        let side = report(&["fetch", &url, "-4", "--ca-file", &ca_file][..if trusted { 5 } else { 3 }])
            .1
            .sides
            .remove(0);
        assert_eq!(side.hops[0].tls.as_ref().unwrap().chain[0].issuer, "CN=Test authority");
        assert!(side.error.is_some() || side.phases.total_ms > Millis(300.0), "it ends with its last byte");
        assert!(!side.has_caveat(CaveatKind::TakenAtServer));
        side.error.map(|error| error.code)
    };
    assert_eq!(fetch("localhost", 2099, true), None);
    assert_eq!(fetch("localhost", 2099, false), Some(FailureKind::CertificateUntrusted));
    assert_eq!(fetch("localhost", 2001, true), Some(FailureKind::CertificateExpired));
    assert_eq!(fetch("other.test", 2099, true), Some(FailureKind::CertificateWrongName));
    assert_eq!(
        failed(&["localhost:1", "--ca-file", &scratch.file("ca.pem", "nonsense")]).0,
        FailureKind::BadCaFile
    );
}

#[test]
fn a_filters_certificate_and_a_login_page_are_pointed_out() {
    let ((port, authority), scratch) = (https("localhost", "Zscaler Intermediate", 2099), Scratch::new());
    let inspected = report(&[
        "fetch",
        &format!("localhost:{port}"),
        "-4",
        "--ca-file",
        &scratch.file("ca.pem", authority),
    ])
    .1;
    assert!(inspected.sides[0].remark(RemarkKind::TlsInspection).is_some());

    let portal = Server::saying(response("200 OK", "", "log in")).url("/portal?back=");
    let network = Server::start(move |request, mut socket| {
        _ = socket.write_all(
            redirect(&format!("{portal}{}", request.split("host: ").nth(1).unwrap().lines().next().unwrap()))
                .as_bytes(),
        )
    });
    for url in [network.url("/"), Server::saying(response("511 Login", "", "")).url("/")] {
        assert!(text(&run(&["fetch", &url]).stdout).contains("its own login page"));
    }
}

#[test]
fn an_address_without_a_scheme_falls_back_to_plain_http() {
    let server = Server::saying(response("200 OK", "", "fine"));
    let (status, report) = report(&["fetch", &format!(" “127.0.0.1：{}” ", server.port)]);
    assert!(status == 0 && report.sides[0].has_caveat(CaveatKind::PlainHttp));
    assert_eq!(failed(&[&format!("https://127.0.0.1:{}", server.port)]).0, FailureKind::TlsFailed);
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [
        &["compare", "a.test"][..],
        &["fetch", "a.test", "--max-time", "0"],
        &["analyze"],
        &["export", "a.json", "--to", "a.doc"],
    ] {
        assert_eq!(run(arguments).status.code(), Some(2), "{arguments:?}");
    }
}

#[test]
fn a_server_that_requires_http1_is_asked_again_over_it() {
    const RESET_STREAM: &[u8] = &[0, 0, 4, 3, 0, 0, 0, 0, 1, 0, 0, 0, 13];
    const GO_AWAY: &[u8] = &[0, 0, 8, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 13];
    for frame in [RESET_STREAM, GO_AWAY] {
        let ((port, authority), scratch) = (refusing_http2(frame), Scratch::new());
        let (url, authority) = (format!("https://localhost:{port}"), scratch.file("ca.pem", authority));
        let side = report(&["fetch", &url, "-4", "--ca-file", &authority]).1.sides.remove(0);
        assert_eq!(side.response().and_then(|response| response.protocol.as_deref()), Some("HTTP/1.1"));
        assert_eq!((side.hops[0].repeated, side.phases.redirects_ms), (Some(Repeat::Http1Required), None));
    }
}
