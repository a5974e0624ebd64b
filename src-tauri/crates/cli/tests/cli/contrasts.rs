//! A name with a slow address and a sound one. macOS's loopback has only one.
#![cfg(not(target_os = "macos"))]

use crate::report;
use crate::servers::{Server, response};
use burstscope_model::{Cause, Side};
use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// The side, and how often the sound server was asked. That one answers with this status.
fn tested(path: &str, flags: &[&str], status: &'static str) -> (Side, u32) {
    let slow = Server::start(|_, mut socket| {
        std::thread::sleep(Duration::from_secs(3));
        let _ = socket.write_all(response("200 OK", "", "fine").as_bytes());
    });
    let (sound, asked) = (TcpListener::bind(("127.0.0.2", slow.port)).unwrap(), Arc::new(AtomicU32::new(0)));
    let count = asked.clone();
    std::thread::spawn(move || {
        for mut socket in sound.incoming().flatten() {
            if socket.read(&mut [0; 4096]).is_ok_and(|length| length > 0) {
                count.fetch_add(1, Ordering::Relaxed);
                let _ = socket.write_all(response(status, "", "fine").as_bytes());
            }
        }
    });
    let (url, both) = (format!("http://site.test:{}{path}", slow.port), "site.test:0:127.0.0.1,127.0.0.2");
    let side = report(&[&["fetch", &url, "--direct", "--resolve", both], flags].concat()).1.sides.remove(0);
    (side, asked.load(Ordering::Relaxed))
}

#[test]
fn the_sound_address_is_tried_in_turns_and_leads_the_answer() {
    let (side, asked) = tested("/", &["--locate"], "200 OK");
    assert_eq!(
        (side.verdict.cause, side.contrasts[0].symptom, asked),
        (Cause::SlowAddress, Cause::ServerWait, 2)
    );
}

#[test]
fn a_bare_fetch_stays_one_request() {
    assert_eq!(tested("/", &[], "200 OK").1, 0);
}

#[test]
fn an_address_with_a_token_is_not_repeated() {
    assert_eq!(tested("/?access_token=8f3a9c1d7e5b2a6f4c0d", &["--locate"], "200 OK").1, 0);
}

#[test]
fn a_quick_refusal_ends_the_contrasts_and_is_no_difference() {
    let (side, asked) = tested("/", &["--locate"], "429 Too Many Requests");
    assert_eq!((side.verdict.cause, side.contrasts.len(), asked), (Cause::ServerWait, 0, 1));
}
