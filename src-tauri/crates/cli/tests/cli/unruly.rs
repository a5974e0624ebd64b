//! Servers that misbehave on purpose. Each must give a true result or a message of its own.

use crate::report;
use crate::servers::{Server, listen, redirect};
use burstscope_model::*;
use std::io::{Read, Write};
use std::thread::sleep;
use std::time::Duration;

/// The failure, or else the bytes that were measured.
fn outcome(url: &str, flags: &[&str]) -> Result<i64, FailureKind> {
    let (status, mut report) = report(&[&["fetch", url], flags].concat());
    let side = report.sides.remove(0);
    assert_eq!(status, i32::from(side.error.is_some()));
    assert!(side.phases.connect_ms.is_some() || side.hops[0].connected().is_some());
    side.error.map_or_else(|| Ok(side.transfer.unwrap().bytes.0), |error| Err(error.code))
}

/// Sends `start`, then `piece` again and again, for some seconds at most.
fn repeating(start: &'static str, piece: impl AsRef<[u8]> + Send + Sync + 'static, pause_ms: u64) -> String {
    let server = Server::start(move |_, mut socket| {
        let _ = socket.write_all(start.as_bytes());
        for _ in (0..2000).take_while(|_| socket.write_all(piece.as_ref()).is_ok()) {
            sleep(Duration::from_millis(pause_ms));
        }
    });
    server.url("/")
}

const CHUNKED: &str = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

#[test]
fn servers_that_drip_or_never_end_are_cut_off_by_a_limit() {
    let soon = ["-w", "2"];
    assert_eq!(outcome(&repeating("HTTP/1.1 200 OK\r\nX: ", "x", 20), &soon), Err(FailureKind::NoResponse));
    assert_eq!(
        outcome(&repeating("", "HTTP/1.1 100 Continue\r\n\r\n", 20), &soon),
        Err(FailureKind::NoResponse)
    );
    assert!(outcome(&repeating(CHUNKED, "1\r\nx\r\n", 20), &soon).unwrap() > CHUNKED.len() as i64);
    let chunk = format!("10000\r\n{}\r\n", "x".repeat(0x10000));
    assert!(outcome(&repeating(CHUNKED, chunk, 0), &["--max-size", "2"]).unwrap() > 2_000_000);

    let silent = listen(|_socket| sleep(Duration::from_secs(10)));
    assert_eq!(outcome(&format!("https://127.0.0.1:{silent}"), &soon), Err(FailureKind::TlsTimeout));
}

#[test]
fn a_length_that_is_a_lie_is_never_taken_for_the_size() {
    let claiming = |length: &str| {
        let answer = format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n{}", "x".repeat(1000));
        outcome(&Server::saying(answer).url("/"), &[])
    };
    assert!((1000..1100).contains(&claiming("10").unwrap()));
    assert_eq!(claiming("9223372036854775807"), Err(FailureKind::BodyCutShort));
    for nonsense in ["-1", "99999999999999999999999", "1000\r\nContent-Length: 5"] {
        assert_eq!(claiming(nonsense), Err(FailureKind::BadResponse), "{nonsense}");
    }
    let chunks = Server::saying(format!("{CHUNKED}ffff\r\nshort"));
    assert_eq!(outcome(&chunks.url("/"), &[]), Err(FailureKind::BodyCutShort));
}

#[test]
fn headers_and_redirects_are_taken_up_to_their_limits() {
    let with_headers = |count: usize, size: usize| {
        let headers = format!("Set-Cookie: {}\r\n", "x".repeat(size)).repeat(count);
        outcome(&Server::saying(format!("HTTP/1.1 204 Fine\r\n{headers}\r\n")).url("/"), &[]).map(drop)
    };
    assert_eq!(with_headers(1000, 380), Ok(()));
    assert_eq!(with_headers(1001, 1), Err(FailureKind::HeadersTooLarge));
    assert_eq!(
        outcome(&repeating("HTTP/1.1 200 OK\r\nX: ", vec![b'x'; 60_000], 0), &[]),
        Err(FailureKind::HeadersTooLarge)
    );

    let countdown = Server::start(|request, mut socket| {
        let left: usize = request["GET /".len()..].split(' ').next().unwrap().parse().unwrap();
        let answer = left
            .checked_sub(1)
            .map_or("HTTP/1.1 204 Fine\r\n\r\n".into(), |left| redirect(&format!("/{left}")));
        let _ = socket.write_all(answer.as_bytes());
    });
    assert!(outcome(&countdown.url("/20"), &[]).is_ok());
    assert_eq!(outcome(&countdown.url("/21"), &[]), Err(FailureKind::TooManyRedirects));
}

#[test]
fn closing_in_each_phase_is_named_for_that_phase() {
    let after_hello = |answer: &'static [u8]| {
        listen(move |mut socket| _ = (socket.read(&mut [0; 4096]), socket.write_all(answer)))
    };
    for port in [listen(drop), after_hello(b""), after_hello(&[22, 3, 3, 0, 90, 2])] {
        assert_eq!(outcome(&format!("https://127.0.0.1:{port}"), &[]), Err(FailureKind::TlsFailed));
    }
    assert_eq!(outcome(&format!("http://127.0.0.1:{}", listen(drop)), &[]), Err(FailureKind::ClosedEarly));
    for (said, expected) in
        [("HTTP/1.1 200 OK\r\nServer", FailureKind::ClosedEarly), (CHUNKED, FailureKind::BodyCutShort)]
    {
        assert_eq!(outcome(&Server::saying(said).url("/"), &[]), Err(expected));
    }
}
