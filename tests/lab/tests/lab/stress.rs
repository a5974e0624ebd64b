//! Things that happen to the computer in mid-test. Each must end in a true result or a clear message.

use crate::lab_with;
use burstscope_lab::{Lab, Process, SITE, Usage, eventually};
use burstscope_model::*;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

/// Three seconds of download at the full speed of its line.
fn narrow_lab() -> Lab {
    lab_with(|setup| (setup.network.mbit, setup.network.queue_ms, setup.site.size) = (8.0, 60.0, 3e6))
}

fn thinking_lab(think_ms: f64) -> Lab {
    lab_with(|setup| (setup.site.nginx, setup.site.think_ms, setup.site.size) = (false, think_ms, 1e4))
}

/// Calls `disturb` once the client's interface has received this many bytes more.
pub fn disturbed(
    lab: &Lab,
    mut command: Command,
    flags: &[&str],
    after: u64,
    disturb: impl FnOnce(&Process),
) -> Option<Side> {
    let received = || {
        let counts = std::fs::read_to_string(format!("/proc/{}/net/dev", lab.client.id())).unwrap();
        counts.split_once("lab0:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    command.args(["fetch", SITE, "--json"]).args(flags).arg("--ca-file").arg(lab.path("ca.pem"));
    let before = received();
    let mut test = Process::spawn(command.stdout(std::fs::File::create(lab.path("out")).unwrap())).unwrap();
    eventually("the test to get going", || received() >= before + after);
    disturb(&test);
    test.0.wait().unwrap();
    Some(serde_json::from_slice::<Report>(&std::fs::read(lab.path("out")).unwrap()).ok()?.sides.remove(0))
}

#[track_caller]
pub fn assert_site_is_not_blamed(side: &Side) {
    let is_blame =
        |found: &Finding| found.owner == Owner::Site && found.cost_ms > side.phases.total_ms * 0.15;
    assert!(!side.findings.iter().any(is_blame), "{:?}", side.findings);
}

#[test]
fn a_link_that_is_lost_is_told_from_a_server_that_thinks() {
    need_lab!();
    let cut = |lab: Lab, flags: &[&str], after| {
        let lose = |_: &Process| {
            // By then the request has been acknowledged.
            sleep(Duration::from_millis(500));
            lab.server.script("ip link set lab0 down").unwrap()
        };
        disturbed(&lab, lab.burstscope(), flags, after, lose).unwrap()
    };
    let (lost, cut_short, thinking) = std::thread::scope(|scope| {
        let lost = [(narrow_lab as fn() -> Lab, 300_000), (|| thinking_lab(25e3), 1500)]
            .map(|(lab, after)| scope.spawn(move || cut(lab(), &[], after)));
        let cut_short = scope.spawn(|| cut(narrow_lab(), &["-w", "6"], 300_000));
        let thinking = crate::fetch(&thinking_lab(12e3));
        (lost.map(|side| side.join().unwrap()), cut_short.join().unwrap(), thinking)
    });
    for side in &lost {
        assert_eq!(side.error.as_ref().map(|error| error.code), Some(FailureKind::ConnectionLost));
        assert_site_is_not_blamed(side);
    }
    assert!(lost[0].transfer.as_ref().unwrap().bytes > Bytes(250_000));
    assert_eq!(cut_short.verdict.cause, Cause::Outage, "{:?}", cut_short.findings);
    assert_eq!((thinking.error, thinking.verdict.cause), (None, Cause::ServerWait));
}

#[test]
fn a_link_that_comes_back_loses_none_of_the_download() {
    need_lab!();
    let lab = narrow_lab();
    let flap =
        |_: &Process| lab.client.script("ip link set lab0 down; sleep 1; ip link set lab0 up").unwrap();
    let side = disturbed(&lab, lab.burstscope(), &[], 300_000, flap).unwrap();
    assert!(
        side.error.is_none() && side.transfer.as_ref().unwrap().bytes > Bytes(3_000_000),
        "{:?}",
        side.caveats
    );
    assert_site_is_not_blamed(&side);
}

#[test]
fn a_stepped_clock_changes_no_time() {
    need_lab!();
    let library = format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", std::env::consts::ARCH);
    for step in ["+1h", "-1h"] {
        let lab = narrow_lab();
        // libfaketime sets the clock of this one process by this file.
        std::fs::write(lab.path("clock"), "+0").unwrap();
        let mut command = lab.burstscope();
        command.env("LD_PRELOAD", &library).env("FAKETIME_TIMESTAMP_FILE", lab.path("clock"));
        command.env("FAKETIME_CACHE_DURATION", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        let side =
            disturbed(&lab, command, &[], 100_000, |_| std::fs::write(lab.path("clock"), step).unwrap())
                .unwrap();
        assert!(
            side.has_caveat(CaveatKind::ClockStepped) && side.evidence == Evidence::Socket,
            "{:?}",
            side.caveats
        );
        // No less than the line allows, and no more than the time limit.
        assert!((3e3..30e3).contains(&side.phases.total_ms.0) && side.error.is_none());
    }
}

#[test]
fn a_test_that_is_stopped_past_its_time_limit_blames_nobody_else() {
    need_lab!();
    let stop = |test: &Process| {
        test.signal(libc::SIGSTOP);
        sleep(Duration::from_secs(4));
        test.signal(libc::SIGCONT);
    };
    let lab = thinking_lab(2000.0);
    let while_waiting = disturbed(&lab, lab.burstscope_as_nobody(), &["-w", "3"], 1500, |test| {
        // By then the handshake is over, and the request has left.
        sleep(Duration::from_millis(600));
        stop(test)
    });

    let lab = lab_with(|setup| (setup.site.dns_ms, setup.site.size) = (1500.0, 1e4));
    let during_the_look_up = disturbed(&lab, lab.burstscope(), &["-w", "3"], 0, |test| {
        let sockets = format!("/proc/{}/net/udp", lab.client.id());
        eventually("the look-up", || std::fs::read_to_string(&sockets).unwrap().contains(":0035 "));
        stop(test)
    });
    for side in [while_waiting.unwrap(), during_the_look_up.unwrap()] {
        assert_eq!((&side.error, side.verdict.cause), (&None, Cause::ThisComputer), "{:?}", side.findings);
    }
}

#[test]
fn two_hundred_tests_leave_no_thread_descriptor_or_file_behind() {
    need_lab!();
    let lab = lab_with(|setup| (setup.network.rtt_ms, setup.network.mbit, setup.site.size) = (0.0, 0.0, 2e4));
    std::fs::create_dir(lab.path("temporary")).unwrap();
    let mut command = lab.client.command(lab.program("lab"));
    command.args(["repeat", "200"]).env("SSL_CERT_FILE", lab.path("ca.pem")).env("SSL_CERT_DIR", "");
    let output = command.env("TMPDIR", lab.path("temporary")).output().unwrap();
    let [before, after]: [Usage; 2] =
        serde_json::from_slice(&output.stdout).expect(&String::from_utf8_lossy(&output.stderr));
    assert!(
        after.threads <= before.threads && after.descriptors <= before.descriptors,
        "{before:?} {after:?}"
    );
    assert_eq!(std::fs::read_dir(lab.path("temporary")).unwrap().count(), 0);
}
