//! Each experiment where it finds something, and where it does not. All without capture rights.

use crate::lab_with;
use crate::proxies::open_socks;
use burstscope_lab::{HEALTHY, Lab, Process, SITE};
use burstscope_model::*;
use std::net::Ipv4Addr;
use std::process::Stdio;

fn tested(lab: &Lab, arguments: &[&str]) -> Side {
    lab.report(lab.burstscope_as_nobody(), &[&["fetch"], arguments].concat()).unwrap().sides.remove(0)
}

#[track_caller]
fn assert_shows(side: &Side, expected: &[(Showing, Option<Effect>)]) {
    let shown: Vec<_> =
        side.experiments.iter().map(|experiment| (experiment.result, experiment.effect)).collect();
    assert_eq!(shown, expected, "{:?} {:#?}", side.verdict, side.experiments);
}

fn narrow_the_way_from(lab: &Lab, address: &str) {
    let script = format!(
        "tc qdisc add dev lab0 root handle 1: htb; tc class add dev lab0 parent 1: classid 1:2 htb rate 4mbit\n\
         tc filter add dev lab0 parent 1: protocol ip u32 match ip src {address} flowid 1:2"
    );
    lab.server.script(&script).unwrap();
}

const CONFIRMED: Option<Effect> = Some(Effect::Confirmed);

#[test]
fn more_connections_beat_a_cap_but_not_a_full_link_which_lets_no_burst_through() {
    need_lab!();
    let capped = tested(
        &lab_with(|setup| (setup.site.send_buffer, setup.site.size) = (16384.0, 1e6)),
        &[SITE, "--confirm"],
    );
    assert_shows(&capped, &[(Showing::Scales, CONFIRMED)]);
    assert_eq!(
        capped.experiments[0].trials.iter().map(|trial| trial.connections).collect::<Vec<_>>(),
        [1, 4, 16]
    );

    let narrow =
        lab_with(|setup| (setup.network.mbit, setup.network.queue_ms, setup.site.size) = (8.0, 40.0, 1.2e6));
    assert_shows(
        &tested(&narrow, &[SITE, "--confirm", "--connections", "4"]),
        &[(Showing::DoesNotScale, CONFIRMED), (Showing::NoBurst, CONFIRMED)],
    );
}

#[test]
fn a_policers_bucket_refills_in_a_pause() {
    need_lab!();
    let lab = lab_with(|setup| (setup.network.police_mbit, setup.network.police_kb) = (10.0, 200.0));
    let side = tested(&lab, &[SITE, "--confirm", "--connections", "4"]);
    assert_eq!(side.verdict.cause, Cause::Policer, "{:#?}", side.experiments);
    // A socket may show a policer's bunches as single losses. Then the experiments must correct the verdict.
    if matches!(side.experiments[0].prediction, Some((Cause::Policer, _))) {
        assert_shows(&side, &[(Showing::DoesNotScale, CONFIRMED), (Showing::Burst, CONFIRMED)]);
        assert_eq!(side.verdict.confidence, Confidence::High);
    } else {
        let changed = Some(Effect::Changed);
        assert_shows(&side, &[(Showing::DoesNotScale, changed), (Showing::Burst, changed)]);
        assert_eq!(side.verdict.confidence, Confidence::Medium);
    }
}

#[test]
fn an_experiment_changes_a_verdict_that_one_download_could_not_settle() {
    need_lab!();
    // So fast a pace, behind batching, that the first flight cannot show a faster line.
    let lab = lab_with(|setup| {
        (setup.site.nginx, setup.site.pace_mbit, setup.site.size, setup.network.batch_ms) =
            (false, 40.0, 10e6, 2.0);
        // A busy host pauses the sender. Only against a long round trip is that too short to look like a window.
        setup.network.rtt_ms = 100.0;
    });
    let side = tested(&lab, &[SITE, "--confirm", "--connections", "4"]);
    assert_shows(&side, &[(Showing::Scales, Some(Effect::Changed))]);
    assert_eq!(side.verdict.cause, Cause::SenderPacing);
}

#[test]
fn a_warm_connection_spares_handshakes_but_not_a_thinking_server() {
    need_lab!();
    let healthy =
        tested(&lab_with(|setup| (setup.site.size, setup.site.nginx) = (2e5, false)), &[SITE, "--confirm"]);
    assert_shows(&healthy, &[(Showing::WarmIsFaster, CONFIRMED)]);
    let kinds: Vec<TrialKind> = healthy.experiments[0].trials.iter().map(|trial| trial.kind).collect();
    assert_eq!(kinds, [TrialKind::Cold, TrialKind::Warm, TrialKind::Resumed]);

    let thinking =
        lab_with(|setup| (setup.site.size, setup.site.nginx, setup.site.think_ms) = (2e4, false, 900.0));
    assert_shows(
        &tested(&thinking, &[SITE, "--confirm", "--experiment", "warm"]),
        &[(Showing::Persists, CONFIRMED), (Showing::WarmIsNoFaster, None)],
    );
}

#[test]
fn a_fault_that_does_not_come_again_weakens_its_verdict() {
    need_lab!();
    let side = tested(&Lab::of_scenario("lost_syn").unwrap(), &[SITE, "--confirm"]);
    assert_shows(&side, &[(Showing::Gone, Some(Effect::Weakened))]);
    assert_eq!(side.verdict.confidence, Confidence::Medium);
}

#[test]
fn one_bad_address_is_found_among_several() {
    need_lab!();
    let side = tested(&Lab::of_scenario("dead_ipv6").unwrap(), &[SITE, "--confirm"]);
    assert_shows(&side, &[(Showing::OneIsWorse, CONFIRMED)]);
    assert_eq!(
        (&*side.experiments[0].trials[0].label, side.experiments[0].trials[0].error),
        ("fd77::2", Some(FailureKind::ConnectTimeout))
    );

    let lab = lab_with(|setup| setup.site.size = 2e5);
    let side =
        tested(&lab, &[SITE, "--experiment", "addresses", "--resolve", "site.test:443:10.77.0.2,[fd77::2]"]);
    assert_shows(&side, &[(Showing::Alike, None)]);
    assert_eq!(side.phases.dns_ms, None);
    assert_eq!(
        tested(&lab, &[SITE, "--resolve", "site.test:443:10.77.0.9,10.77.0.2"]).findings[0].cause,
        Cause::DeadAddress
    );
}

fn caddy(lab: &Lab) -> Process {
    let site = lab.path("site.test");
    let site = site.display();
    let configuration = format!(
        "{{\nadmin off\nauto_https off\n}}\nhttps://site.test:8443 {{\nbind 10.77.0.2\n\
         tls {site}/certificate.pem {site}/certificate.pem\nroot * {site}/www\nfile_server\n}}\n"
    );
    std::fs::write(lab.path("Caddyfile"), configuration).unwrap();
    let mut command = lab.server.command("caddy");
    command
        .args(["run", "--config"])
        .arg(lab.path("Caddyfile"))
        .env("HOME", lab.path("home"))
        .stderr(Stdio::null());
    lab.server.serve(&mut command, (Ipv4Addr::new(10, 77, 0, 2), 8443)).unwrap()
}

#[test]
fn three_protocols_are_compared_against_a_real_http3_server() {
    need_lab!();
    let lab = lab_with(|setup| (setup.site.size, setup.network.rtt_ms) = (1e5, 60.0));
    let _caddy = caddy(&lab);
    let compared = || tested(&lab, &["site.test:8443/file", "--experiment", "protocols"]);
    let side = compared();
    assert_shows(&side, &[(Showing::Alike, None)]);
    let trials: Vec<_> =
        side.experiments[0].trials.iter().map(|trial| (&*trial.label, trial.bytes.0)).collect();
    assert_eq!(trials, [("HTTP/1.1", 100_000), ("HTTP/2", 100_000), ("HTTP/3", 100_000)]);

    lab.server.script("ip rule add ipproto udp sport 8443 blackhole").unwrap();
    let side = compared();
    assert_shows(&side, &[(Showing::OneIsWorse, None)]);
    assert!(side.experiments[0].trials[2].error.is_some());
}

#[test]
fn a_proxy_is_compared_with_going_direct() {
    need_lab!();
    let lab = lab_with(|setup| setup.site.size = 6e5);
    let _socks = open_socks(&lab);
    let compared = || tested(&lab, &[SITE, "--proxy", "socks5://10.77.0.4", "--experiment", "route"]);
    assert_shows(&compared(), &[(Showing::Alike, None)]);
    narrow_the_way_from(&lab, "10.77.0.4");
    assert_shows(&compared(), &[(Showing::OneIsWorse, None)]);
}

#[test]
fn under_loss_bbr_is_advised_for_cubic_alone_and_not_at_all_through_a_tunnel() {
    need_lab!();
    let mut setup = burstscope_lab::Setup::default();
    (setup.network.rtt_ms, setup.network.loss, setup.site.size) = (100.0, 0.01, 3e6);
    let lab =
        Lab::start(&setup, &burstscope_lab::Site { congestion: "bbr".into(), ..setup.site.clone() }).unwrap();
    let behaviour = |side: &Side| {
        [RemarkKind::BacksOffOnLoss, RemarkKind::PacesThroughLoss].map(|kind| side.remark(kind).is_some())
    };
    let report = lab.report(lab.burstscope(), &["compare", SITE, HEALTHY, "-w", "8"]).unwrap();
    assert_eq!(
        [behaviour(&report.sides[0]), behaviour(&report.sides[1])],
        [[true, false], [false, true]],
        "{:?}",
        report.sides[1].findings
    );
    assert_eq!(report.sides[0].verdict.cause, Cause::PacketLoss);
    assert!(
        report.comparison.unwrap().parts[..2]
            .iter()
            .any(|part| part.reason == Reason::Cause(Cause::PacketLoss))
    );

    // The tunnel's own connection crosses the lossy path, so the two servers' behaviour cannot show.
    let _socks = open_socks(&lab);
    for side in lab
        .report(lab.burstscope(), &["compare", SITE, HEALTHY, "-w", "5", "--proxy", "socks5://10.77.0.4"])
        .unwrap()
        .sides
    {
        assert!(side.has_caveat(CaveatKind::ViaProxy) && behaviour(&side) == [false, false]);
        assert!(side.findings.iter().all(|found| found.owner != Owner::Site), "{:?}", side.findings);
    }
}

#[test]
fn a_faster_site_clears_the_users_own_line() {
    need_lab!();
    let lab = lab_with(|setup| setup.site.size = 1.5e6);
    narrow_the_way_from(&lab, "10.77.0.2");
    let side = lab.report(lab.burstscope(), &["compare", SITE, HEALTHY]).unwrap().sides.remove(0);
    assert_eq!(side.findings[0].owner, Owner::Site, "{:?}", side.findings);
    assert_eq!(side.remark(RemarkKind::OwnLineIsFaster).is_some(), side.verdict.cause == Cause::LinkCapacity);
}

#[test]
fn a_starved_or_filtered_computer_is_not_blamed_on_the_site() {
    need_lab!();
    let lab = lab_with(|setup| setup.site.size = 3e5);
    let healthy = crate::fetch(&lab).host_delay.unwrap();
    assert!(
        healthy.wire_to_read.counts.iter().sum::<u32>() > 3
            && healthy.write_to_wire.counts.iter().sum::<u32>() >= 2
    );

    for command in [lab.burstscope(), lab.burstscope_as_nobody()] {
        let mut command = command;
        command
            .args(["fetch", SITE, "--json", "--ca-file"])
            .arg(lab.path("ca.pem"))
            .stdout(std::fs::File::create(lab.path("out")).unwrap());
        let mut test = Process::spawn(&mut command).unwrap();
        for _ in (0..2000).take_while(|_| std::fs::metadata(lab.path("out")).unwrap().len() == 0) {
            let is_connected = std::fs::read_to_string(format!("/proc/{}/net/tcp", lab.client.id()))
                .unwrap()
                .contains(":01BB 01 ");
            std::thread::sleep(std::time::Duration::from_millis(if is_connected { 25 } else { 3 }));
            if is_connected {
                test.signal(libc::SIGSTOP);
                std::thread::sleep(std::time::Duration::from_millis(300));
                test.signal(libc::SIGCONT);
            }
        }
        test.0.wait().unwrap();
        let side = serde_json::from_slice::<Report>(&std::fs::read(lab.path("out")).unwrap())
            .unwrap()
            .sides
            .remove(0);
        assert_eq!(side.findings[0].owner, Owner::You, "{:?}", side.findings);
    }

    // A shaper on the way out holds each packet back before it reaches the wire.
    lab.client.script("tc qdisc add dev lab0 root tbf rate 24kbit burst 1600 limit 100k").unwrap();
    let side = crate::fetch(&lab);
    assert!(
        side.findings.iter().all(|found| found.owner != Owner::Site)
            && side.verdict.cause == Cause::ThisComputer,
        "{:?}",
        side.findings
    );
}
