//! Each experiment where it finds something, and where it does not. All without capture rights.

use crate::proxies::open_socks;
use crate::stress::assert_site_is_not_blamed;
use crate::{far_lab, lab_with};
use burstscope_lab::{Lab, Process, SITE};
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

fn narrow_the_way_from(lab: &Lab, address: &str, mbit: u32) {
    let script = format!(
        "tc qdisc add dev lab0 root handle 1: htb; tc class add dev lab0 parent 1: classid 1:2 htb rate {mbit}mbit\n\
         tc filter add dev lab0 parent 1: protocol ip u32 match ip src {address} flowid 1:2"
    );
    lab.server.script(&script).unwrap();
}

/// What an experiment shows does not hang on the verdict before it.
#[track_caller]
fn assert_results(side: &Side, expected: &[Showing]) {
    let results: Vec<_> = side.experiments.iter().map(|experiment| experiment.result).collect();
    assert_eq!(results, expected, "{:#?}", side.experiments);
}

const CONFIRMED: Option<Effect> = Some(Effect::Confirmed);

#[test]
fn more_connections_beat_a_cap() {
    need_lab!();
    let capped = tested(
        &far_lab(|setup| (setup.site.send_buffer, setup.site.size) = (16384.0, 6e5)),
        &[SITE, "--confirm"],
    );
    assert_results(&capped, &[Showing::Scales]);
    assert_eq!(
        capped.experiments[0].trials.iter().map(|trial| trial.connections).collect::<Vec<_>>(),
        [1, 4, 16]
    );
}

#[test]
fn a_full_link_gains_nothing_from_more_connections_or_a_pause() {
    need_lab!();
    let lab =
        lab_with(|setup| (setup.network.mbit, setup.network.queue_ms, setup.site.size) = (4.0, 100.0, 6e5));
    let side =
        tested(&lab, &[SITE, "--experiment", "parallel", "--experiment", "pause", "--connections", "4"]);
    assert_results(&side, &[Showing::DoesNotScale, Showing::NoBurst]);
}

#[test]
fn a_policers_bucket_refills_in_a_pause() {
    need_lab!();
    let lab = lab_with(|setup| {
        (setup.network.police_mbit, setup.network.police_kb, setup.site.size) = (4.0, 500.0, 1.2e6)
    });
    assert_results(&tested(&lab, &[SITE, "--experiment", "pause"]), &[Showing::Burst]);
}

#[test]
fn a_warm_connection_spares_handshakes_but_not_a_thinking_server() {
    need_lab!();
    let healthy =
        tested(&far_lab(|setup| (setup.site.size, setup.site.nginx) = (2e5, false)), &[SITE, "--confirm"]);
    assert_shows(&healthy, &[(Showing::WarmIsFaster, CONFIRMED)]);
    let kinds: Vec<TrialKind> = healthy.experiments[0].trials.iter().map(|trial| trial.kind).collect();
    assert_eq!(kinds, [TrialKind::Cold, TrialKind::Warm, TrialKind::Resumed]);

    let thinking =
        lab_with(|setup| (setup.site.size, setup.site.nginx, setup.site.think_ms) = (2e4, false, 1500.0));
    assert_shows(
        &tested(&thinking, &[SITE, "--confirm", "--experiment", "warm"]),
        &[(Showing::Persists, CONFIRMED), (Showing::WarmIsNoFaster, None)],
    );
}

#[test]
fn a_fault_that_does_not_come_again_weakens_its_verdict() {
    need_lab!();
    let side = tested(
        &lab_with(|setup| (setup.network.drop_syns, setup.site.size) = (3.0, 2e4)),
        &[SITE, "--confirm"],
    );
    assert_shows(&side, &[(Showing::Gone, Some(Effect::Weakened))]);
    assert!(side.verdict.confidence < Confidence::High);
}

#[test]
fn one_bad_address_is_found_among_several() {
    need_lab!();
    let side =
        tested(&Lab::of_scenario("dead_ipv6").unwrap(), &[SITE, "--experiment", "addresses", "-w", "4"]);
    assert_results(&side, &[Showing::OneIsWorse]);
    assert_eq!(
        (&*side.experiments[0].trials[0].label, side.experiments[0].trials[0].error),
        ("fd77::2", Some(FailureKind::ConnectTimeout))
    );

    let lab = far_lab(|setup| setup.site.size = 2e5);
    let side =
        tested(&lab, &[SITE, "--experiment", "addresses", "--resolve", "site.test:443:10.77.0.2,[fd77::2]"]);
    assert_shows(&side, &[(Showing::Alike, None)]);
    assert_eq!(side.phases.dns_ms, None);
    let side = tested(&lab, &[SITE, "--resolve", "site.test:443:10.77.0.9,10.77.0.2"]);
    let outcomes: Vec<_> = side.hops[0].attempts.iter().map(|attempt| attempt.outcome).collect();
    assert_eq!(outcomes, [Outcome::NoAnswer, Outcome::Connected]);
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
    let lab = lab_with(|setup| (setup.site.size, setup.network.rtt_ms) = (1e5, 200.0));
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
    let lab = far_lab(|setup| setup.site.size = 6e5);
    let _socks = open_socks(&lab);
    let compared = || tested(&lab, &[SITE, "--proxy", "socks5://10.77.0.4", "--experiment", "route"]);
    assert_shows(&compared(), &[(Showing::Alike, None)]);
    narrow_the_way_from(&lab, "10.77.0.4", 1);
    assert_shows(&compared(), &[(Showing::OneIsWorse, None)]);
}

#[test]
fn loss_on_the_way_to_a_proxy_is_not_the_sites() {
    need_lab!();
    let lab = far_lab(|setup| setup.network.loss = 0.02);
    // The machine's default may be BBR, which loss slows only at times.
    lab.server.script("ip route replace 10.77.0.1 dev lab0 congctl cubic").unwrap();
    let _socks = open_socks(&lab);
    let flags = ["fetch", SITE, "-w", "5", "--proxy", "socks5://10.77.0.4"];
    let side = lab.report(lab.burstscope(), &flags).unwrap().sides.remove(0);
    assert!(side.has_caveat(CaveatKind::ViaProxy));
    assert_eq!(
        [RemarkKind::BacksOffOnLoss, RemarkKind::PacesThroughLoss].map(|kind| side.remark(kind)),
        [None, None]
    );
    assert_ne!(side.finding(Cause::PacketLoss).unwrap().owner, Owner::Site, "{:?}", side.findings);
}

#[test]
fn a_filter_on_this_computer_is_not_blamed_on_the_site() {
    need_lab!();
    let lab = lab_with(|setup| setup.site.size = 3e5);
    let healthy = crate::fetch(&lab).host_delay.unwrap();
    assert!(
        healthy.wire_to_read.counts.iter().sum::<u32>() > 3
            && healthy.write_to_wire.counts.iter().sum::<u32>() >= 2
    );

    // A shaper on the way out holds each packet back before it reaches the wire.
    lab.client.script("tc qdisc add dev lab0 root tbf rate 24kbit burst 1600 limit 100k").unwrap();
    let side = crate::fetch(&lab);
    assert_eq!(side.verdict.cause, Cause::ThisComputer, "{:?}", side.findings);
    assert_site_is_not_blamed(&side);
}
