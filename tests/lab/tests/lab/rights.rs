//! The helper, run by the user nobody. A stand-in for pkexec plays the person who is asked.

use crate::stress::disturbed;
use crate::{capped_lab, lab_with};
use burstscope_capture::helper::HelperTap;
use burstscope_capture::{FlowId, Tap};
use burstscope_lab::{Lab, Process, SITE, eventually, processes_named, programs, signal};
use burstscope_model::*;
use socket2::{Domain, Socket, Type};
use std::net::SocketAddr;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

fn asking(lab: &Lab, pkexec: &str) -> Command {
    std::fs::create_dir_all(lab.path("asked")).unwrap();
    std::fs::write(lab.path("asked/pkexec"), format!("#!/bin/sh\n{pkexec}\n")).unwrap();
    lab.client.script(&format!("chmod 755 {}", lab.path("asked/pkexec").display())).unwrap();
    let mut command = lab.burstscope_as_nobody();
    command.env("PATH", format!("{}:/usr/bin:/bin", lab.path("asked").display()));
    command
}

fn fetch_with_consent(lab: &Lab, pkexec: &str) -> Side {
    lab.report(asking(lab, pkexec), &["fetch", SITE, "--capture"]).unwrap().sides.remove(0)
}

fn helper_with_rights(lab: &Lab) -> PathBuf {
    let helper = lab.path("helper-with-rights");
    std::fs::copy(programs().unwrap().join("burstscope-helper"), &helper).unwrap();
    lab.client.script(&format!("setcap cap_net_raw+ep {}", helper.display())).unwrap();
    helper
}

#[test]
fn the_helper_ends_when_the_app_is_killed_and_the_test_survives_the_helpers_end() {
    need_lab!();
    let lab = capped_lab();
    let command = || asking(&lab, &format!("exec {} \"$2\"", helper_with_rights(&lab).display()));
    let helpers = |test: &Process| processes_named("helper-with-rights", test.0.id());

    let side =
        disturbed(&lab, command(), &["--capture"], 200_000, |test| signal(helpers(test)[0], libc::SIGKILL))
            .unwrap();
    assert_eq!((side.evidence, side.verdict.cause), (Evidence::Socket, Cause::SendWindow));
    assert!(side.has_caveat(CaveatKind::CaptureEmpty) && side.transfer.unwrap().bytes > Bytes(2_000_000));

    disturbed(&lab, command(), &["--capture"], 200_000, |test| {
        assert_eq!(helpers(test).len(), 1);
        test.signal(libc::SIGKILL);
        eventually("the helper to end", || helpers(test).is_empty());
    });
}

#[test]
fn with_consent_the_helper_captures_and_then_is_gone() {
    need_lab!();
    let lab = capped_lab();
    let (helper, done) = (helper_with_rights(&lab), lab.path("done"));
    lab.client.script(&format!("mkdir -m 777 {}", done.display())).unwrap();
    let (helper, folder) = (helper.display(), done.display());
    let side = fetch_with_consent(
        &lab,
        &format!("stat -c %a \"$(dirname \"$2\")\" >{folder}/mode; {helper} \"$2\" && touch {folder}/ended"),
    );
    assert_eq!(
        (side.evidence, side.verdict.cause),
        (Evidence::Packets, Cause::SendWindow),
        "{:?}",
        side.caveats
    );
    assert_eq!(std::fs::read_to_string(done.join("mode")).unwrap(), "700\n");
    eventually("the helper to end", || done.join("ended").exists());
}

#[test]
fn a_refusal_falls_back_with_a_sentence() {
    need_lab!();
    let side = fetch_with_consent(&capped_lab(), "exit 126");
    assert_eq!((side.evidence, side.verdict.cause), (Evidence::Socket, Cause::SendWindow));
    assert!(side.has_caveat(CaveatKind::CaptureRefused));
}

#[test]
fn the_helper_watches_only_a_flow_whose_socket_it_is_shown() {
    need_lab!();
    let lab = lab_with(|_| ());
    let listener = UnixListener::bind(lab.path("channel")).unwrap();
    let _helper =
        Process::spawn(lab.client.command(lab.program("burstscope-helper")).arg(lab.path("channel")))
            .unwrap();
    let mut tap = HelperTap::over(listener.accept().unwrap().0.into(), Arc::new(|_| ())).unwrap();
    let address = |text: &str| text.parse::<SocketAddr>().unwrap();
    let socket = lab.client.inside(|| Ok(Socket::new(Domain::IPV4, Type::STREAM, None)?)).unwrap();
    socket.bind(&address("10.77.0.1:5000").into()).unwrap();
    let mut allows = |local, remote| {
        tap.watch(FlowId { local: address(local), remote: address(remote), whole: false }, &socket).is_ok()
    };
    assert!(!allows("10.77.0.1:5001", "10.77.0.2:443") && !allows("10.77.0.1:5000", "0.0.0.0:443"));
    assert!(allows("10.77.0.1:5000", "10.77.0.2:443"));
}
