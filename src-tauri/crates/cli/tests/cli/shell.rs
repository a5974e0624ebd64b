//! Pipes, signals and files, as scripts use them.

use crate::servers::{Server, response};
use crate::{Scratch, command, recording, report, run, text};
use burstscope_model::*;
use burstscope_saved as saved;
use std::io::Write;
use std::process::{Output, Stdio};

pub fn piped(arguments: &[&str], input: &[u8]) -> Output {
    let streams = Stdio::piped;
    let mut child =
        command().args(arguments).stdin(streams()).stdout(streams()).stderr(streams()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_dash_reads_a_capture_or_a_report_from_standard_input() {
    let file = recording("send_buffer.send_window");
    let capture = std::fs::read(&file).unwrap();
    let json = piped(&["analyze", "-", "--json"], &capture).stdout;
    let side = saved::parse(&json).unwrap().sides.remove(0);
    assert_eq!((&*side.source.name, side.verdict.cause), ("stdin", Cause::SendWindow));
    assert_eq!(piped(&["connections", "-"], &capture).stdout, run(&["connections", &file]).stdout);
    assert_eq!(piped(&["show", "-", "--json"], &json).stdout, json);

    let scratch = Scratch::new();
    assert!(piped(&["export", "-", "--to", &scratch.path("a.json")], &json).status.success());
    assert_eq!(std::fs::read(scratch.path("a.json")).unwrap(), json);
    assert_eq!(run(&["analyze", "-", "-"]).status.code(), Some(2));
}

#[test]
fn a_closed_pipe_leaves_the_exit_status_alone() {
    let scratch = Scratch::new();
    let (missing, kept) = (scratch.path("missing"), scratch.path("kept"));
    for (arguments, status) in [
        (&["analyze", &recording("small_page.round_trips")][..], 0),
        (&["analyze", &missing, "--json"], 1),
        (&["show", &missing], 1),
        (&["fetch", "ftp://site.test", "--format", "httptest", "-d"], 10),
        (&["watch", "ftp://site.test", "--keep", &kept], 1),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let ended = command().args(arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments:?}");
    }
}

#[test]
fn a_watch_fails_only_if_every_run_did() {
    let scratch = Scratch::new();
    let status = |server: Server| {
        run(&["watch", &server.url("/"), "--every", "1", "--count", "2", "--keep", &scratch.path("")])
            .status
            .code()
    };
    let answered = std::sync::Once::new();
    let only_once = Server::start(move |_, mut socket| {
        answered.call_once(|| _ = socket.write_all(response("200 OK", "", "fine").as_bytes()))
    });
    assert_eq!((status(only_once), status(Server::saying(""))), (Some(0), Some(1)));
}

#[test]
fn the_size_limit_holds_on_the_fastest_path() {
    let flood = Server::start(|_, mut socket| {
        let (block, mut sent) = (vec![b'x'; 1 << 20], socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n"));
        while sent.is_ok() {
            sent = socket.write_all(&block);
        }
    });
    for capture in [&["--no-capture"][..], &[]] {
        let (status, mut report) =
            report(&[&["fetch", &flood.url("/"), "--max-size", "5"], capture].concat());
        let side = report.sides.remove(0);
        assert!(status == 0 && side.has_caveat(CaveatKind::SizeLimit));
        let bytes = side.transfer.unwrap().bytes.0;
        assert!((5_000_000..5_200_000).contains(&bytes), "{bytes} {capture:?}");
    }
}

#[test]
fn heavy_framing_does_not_end_a_download_below_the_size_limit() {
    let head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    let server = Server::saying(format!("{head}{}0\r\n\r\n", "2\r\nxx\r\n".repeat(20_000)));
    let (status, report) = report(&["fetch", &server.url("/"), "--max-size", "0.05", "--no-capture"]);
    assert!(status == 0 && !report.sides[0].has_caveat(CaveatKind::SizeLimit));
    assert_eq!(report.sides[0].transfer.as_ref().unwrap().bytes, Bytes::of(head.len() + 140_005));
}

#[test]
fn replacing_a_file_is_told_and_still_succeeds() {
    let scratch = Scratch::new();
    let from =
        scratch.file("a.json", run(&["analyze", &recording("small_page.round_trips"), "--json"]).stdout);
    let export = || run(&["export", &from, "--to", &scratch.path("a.txt")]);
    let (first, second) = (export(), export());
    assert_eq!((first.status.code(), second.status.code()), (Some(0), Some(0)));
    assert!(first.stderr.is_empty() && second.stdout.is_empty());
    assert_eq!(
        text(&second.stderr),
        format!("burstscope: Replaced the existing file {}", scratch.path("a.txt"))
    );
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Child, Command};

    fn terminate(child: Child) -> Output {
        assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
        child.wait_with_output().unwrap()
    }

    #[test]
    fn a_replaced_file_keeps_its_mode_and_its_links() {
        let scratch = Scratch::new();
        let from =
            scratch.file("a.json", run(&["analyze", &recording("small_page.round_trips"), "--json"]).stdout);
        let (real, link) = (scratch.file("real", ""), scratch.path("link.json"));
        symlink(&real, &link).unwrap();
        for mode in [0o600, 0o666, 0o640] {
            std::fs::set_permissions(&real, PermissionsExt::from_mode(mode)).unwrap();
            assert!(run(&["export", &from, "--to", &link]).status.success());
            assert_eq!(std::fs::metadata(&real).unwrap().permissions().mode() & 0o7777, mode);
            assert_eq!(std::fs::read(&real).unwrap(), std::fs::read(&from).unwrap());
        }
    }

    #[test]
    fn sigterm_ends_a_test_with_what_it_has() {
        let (asked, was_asked) = std::sync::mpsc::channel();
        let silent = Server::start(move |_, socket| _ = asked.send(socket));
        let child =
            command().args(["fetch", &silent.url("/"), "--json"]).stdout(Stdio::piped()).spawn().unwrap();
        let _open = was_asked.recv().unwrap();
        let output = terminate(child);
        let side = saved::parse(&output.stdout).unwrap().sides.remove(0);
        assert_eq!((output.status.code(), side.error.unwrap().code), (Some(1), FailureKind::Cancelled));
        assert!(side.phases.connect_ms.is_some());
    }

    #[test]
    fn sigterm_leaves_no_copy_of_standard_input() {
        let scratch = Scratch::new();
        let mut analyze = command();
        analyze.args(["analyze", "-"]).env("TMPDIR", scratch.0.path()).stdin(Stdio::piped());
        let mut child = analyze.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // More than a pipe holds, so the copying has begun.
        input.write_all(&vec![0; 2 << 20]).unwrap();
        assert_eq!(terminate(child).status.code(), Some(143));
        assert_eq!(std::fs::read_dir(scratch.0.path()).unwrap().count(), 0);
    }
}
