use crate::servers::*;
use crate::*;
use burstscope_model::{Bytes, Cause, FailureKind, InsteadKind, Party};
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

/// Returns its address, and each request's first line with the size of its body.
fn taking(then_thinks: Duration) -> (String, mpsc::Receiver<(String, u64)>) {
    let (tell, told) = mpsc::channel();
    let port = listen(move |socket| {
        let mut stream = BufReader::new(socket);
        let head: Vec<String> =
            (&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length =
            head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let taken = std::io::copy(&mut (&mut stream).take(length.unwrap()), &mut std::io::sink()).unwrap();
        tell.send((head[0].clone(), taken)).unwrap();
        std::thread::sleep(then_thinks);
        let _ = stream.get_mut().write_all(response("201 Created", "", "").as_bytes());
    });
    (format!("http://127.0.0.1:{port}/box"), told)
}

#[test]
fn the_filler_is_sent_once_and_the_clock_runs_until_the_answer() {
    let (url, told) = taking(Duration::from_secs(1));
    let (status, report) =
        report(&["upload", &url, "--size", "1.5 MB", "--method", "post", "--no-capture", "--replace"]);
    assert_eq!(told.try_iter().collect::<Vec<_>>(), [("POST /box HTTP/1.1".to_owned(), 1_500_000)]);
    let side = &report.sides[0];
    assert_eq!((status, side.upload.unwrap().bytes, &side.instead), (0, Bytes(1_500_000), &None));
    assert_eq!(side.transfer.as_ref().unwrap().sender, Party::Client);
    assert!(side.phases.total_ms.0 >= 1000.0, "{:?}", side.phases);
}

#[test]
fn an_early_answer_is_not_a_test_of_the_upload() {
    for (answer, kind) in [
        (response("413 Content Too Large", "", ""), InsteadKind::TooLarge),
        (response("405 Method Not Allowed", "", ""), InsteadKind::WrongMethod),
        (response("200 OK", "", "Welcome"), InsteadKind::Unread),
        (redirect("/login"), InsteadKind::SignInForm),
    ] {
        let server = Server::start(move |_, mut socket| {
            let _ = socket.write_all(answer.as_bytes());
            // Held open and unread, as by a server that lingers.
            std::thread::sleep(Duration::from_secs(60));
        });
        let (status, report) =
            report(&["upload", &server.url("/"), "--size", "200", "--no-capture", "--replace"]);
        let side = &report.sides[0];
        assert_eq!((status, side.verdict.cause), (0, Cause::NotTested), "{kind:?}");
        assert_eq!(side.instead.as_ref().unwrap().kind, kind);
    }
}

#[test]
fn wrong_usage_sends_nothing() {
    let server = Server::saying("");
    for (flags, said) in [
        (&[][..], "--size"),
        (&["--size", "0"], "above 0"),
        (&["--size", "2001"], "up to 2000"),
        (&["--size", "5GB"], "megabytes"),
        (&["--size", "5Mb"], "megabytes"),
        (&["--size", "1", "--method", "DELETE"], "PUT or POST"),
        (&["--size", "1", "--runs", "3"], "--runs is for downloads"),
    ] {
        let output = run(&[&["upload", &server.url("/")], flags].concat());
        assert_eq!(output.status.code(), Some(2), "{flags:?}");
        assert!(text(&output.stderr).contains(said), "{flags:?}");
    }
    assert_eq!(server.requests(), "");
}

#[test]
fn nothing_is_sent_where_a_file_is_or_may_be() {
    use FailureKind::{MayReplace, WouldReplace};
    const STORED: &str = "Last-Modified: Thu, 01 Jan 2026 00:00:00 GMT\r\n";
    // What a HEAD, a GET and the upload itself are answered.
    for (method, [head, get, sent], headers, refusal, uploads) in [
        ("PUT", [200, 200, 204], "", Some(WouldReplace), 0),
        ("PUT", [405, 206, 204], "", Some(WouldReplace), 0),
        ("PUT", [404, 200, 204], "", Some(WouldReplace), 0),
        ("PUT", [403, 403, 204], "", Some(MayReplace), 0),
        ("PUT", [302, 302, 204], "Location: /elsewhere\r\n", Some(MayReplace), 0),
        ("PUT", [405, 405, 204], "", Some(MayReplace), 0),
        ("PUT", [404, 404, 307], "Location: /precious.doc\r\n", Some(MayReplace), 1),
        ("PUT", [503, 503, 204], "", None, 0),
        ("PUT", [404, 404, 412], "", Some(WouldReplace), 1),
        ("PUT", [404, 404, 201], "", None, 1),
        ("POST", [200, 200, 200], STORED, Some(WouldReplace), 0),
        ("POST", [200, 200, 200], "Content-Type: text/html\r\n", None, 1),
        ("POST", [405, 405, 200], "", None, 1),
    ] {
        let server = Server::start(move |request, mut socket| {
            let status = match request.split(' ').next() {
                Some("HEAD") => head,
                Some("GET") => get,
                _ => sent,
            };
            let _ = socket.write_all(response(&format!("{status} So"), headers, "").as_bytes());
            let _ = std::io::copy(&mut socket, &mut std::io::sink());
        });
        let pasted = format!("curl {} -b id=7", server.url("/report.doc"));
        let side = report(&["upload", &pasted, "--size", "0.001", "--method", method]).1.sides.remove(0);
        let case = format!("{method} {head} {get} {sent}");
        assert_eq!((side.error.map(|error| error.code), server.count(method)), (refusal, uploads), "{case}");
        assert_eq!(server.count("if-none-match: *"), if method == "PUT" { uploads } else { 0 }, "{case}");
    }
}
