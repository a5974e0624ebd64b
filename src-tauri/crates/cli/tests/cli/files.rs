use crate::{Scratch, recording, report, run, text};
use burstscope_model::*;
use flate2::read::GzDecoder;
use std::io::Read;

#[test]
fn the_json_has_the_names_that_scripts_read() {
    let json: serde_json::Value =
        serde_json::from_slice(&run(&["analyze", &recording("send_buffer.send_window"), "--json"]).stdout)
            .unwrap();
    let side = &json["sides"][0];
    assert_eq!((&json["format"], &side["evidence"]), (&1.into(), &"packets".into()));
    assert_eq!(
        (&side["verdict"]["cause"], &side["verdict"]["confidence"]),
        (&"send_window".into(), &"high".into())
    );
    let phases =
        ["dns", "connect", "tls", "wait", "transfer", "total"].map(|phase| format!("/phases/{phase}_ms"));
    let others = [
        "/rtt_ms",
        "/bursts/0/start_ms",
        "/bursts/0/bytes",
        "/findings/0/cost_ms",
        "/verdict/total_if_fixed_ms",
    ];
    for pointer in phases.iter().map(String::as_str).chain(others) {
        assert!(side.pointer(pointer).unwrap().as_f64().unwrap() > 0.0, "{pointer}");
    }
}

#[test]
fn the_summary_explains_a_cap_in_both_languages() {
    let (capped, healthy) = (recording("send_buffer.send_window"), recording("nothing_wrong.round_trips"));
    let english = text(&run(&["analyze", &capped, &healthy]).stdout);
    assert!(
        english.contains("sends at most 64 KB") && english.contains("The people who run the site"),
        "{english}"
    );
    assert!(text(&run(&["analyze", &capped, "--lang", "zh"]).stdout).contains("每次最多发送 64 KB"));
}

#[test]
fn connections_are_listed_slowest_first_and_can_be_picked() {
    let file = recording("redirect_chain.redirects");
    let list: ConnectionList =
        serde_json::from_slice(&run(&["connections", &file, "--json"]).stdout).unwrap();
    assert_eq!(list.connections.len(), 4);
    assert!(list.connections.is_sorted_by(|a, b| a.duration_ms >= b.duration_ms));
    assert_eq!(list.connections.iter().find(|connection| connection.default).unwrap().number, 4);
    assert_eq!(report(&["analyze", &file, "--connection", "1"]).1.sides[0].hops.len(), 1);
    assert_eq!(
        report(&["analyze", &file, "--connection", "9"]).1.sides[0].error.as_ref().unwrap().code,
        FailureKind::NoSuchConnection
    );
}

#[test]
fn a_site_is_named_as_it_is_typed_or_pasted() {
    let file = recording("redirect_chain.redirects");
    let list: ConnectionList =
        serde_json::from_slice(&run(&["connections", &file, "--json"]).stdout).unwrap();
    let (name, server) = (list.connections[0].name.clone().unwrap(), list.connections[0].server);
    for site in
        [name.to_uppercase(), format!("https://{name}/file?x=1"), server.ip().to_string(), server.to_string()]
    {
        assert_eq!(
            report(&["analyze", &file, "--site", &site]).1.sides[0].verdict.cause,
            Cause::Redirects,
            "{site}"
        );
    }
    let (status, other) = report(&["analyze", &file, "--site", "other.example"]);
    assert_eq!((status, other.sides[0].error.as_ref().unwrap().code), (1, FailureKind::NoSuchSite));
    assert_eq!(run(&["connections", &file, "--site", "other.example"]).status.code(), Some(1));
}

#[test]
fn a_file_that_cannot_be_used_is_named_for_what_it_is() {
    let scratch = Scratch::new();
    let header = |link: u32| [0xa1b2_c3d4_u32, 0x0004_0002, 0, 0, 65535, link].map(u32::to_le_bytes).concat();
    let udp_443 = [
        0x45, 0, 0, 29, 0, 0, 0, 0, 64, 17, 0, 0, 192, 0, 2, 1, 192, 0, 2, 2, 9, 9, 1, 187, 0, 9, 0, 0, 0xc0,
    ];
    let one_packet =
        |link| [header(link), [0_u32, 0, 29, 29].map(u32::to_le_bytes).concat(), udp_443.into()].concat();
    for (file, expected) in [
        (scratch.file("a", ""), FailureKind::FileEmpty),
        (scratch.file("b", r#"{"log": {}}"#), FailureKind::HarEmpty),
        (scratch.file("c", header(1)), FailureKind::NoTcp),
        (scratch.file("d", one_packet(101)), FailureKind::OnlyQuic),
        (scratch.file("e", one_packet(189)), FailureKind::FileLinkType),
        (scratch.path("missing"), FailureKind::FileUnreadable),
    ] {
        let (status, report) = report(&["analyze", &file, &recording("small_page.round_trips")]);
        assert_eq!((status, report.sides[0].error.as_ref().unwrap().code), (1, expected));
        assert_eq!(report.sides[1].verdict.cause, Cause::RoundTrips);
    }
    assert_eq!(text(&run(&["connections", &scratch.path("c"), "--json"]).stdout), r#"{"connections":[]}"#);
}

#[test]
fn the_download_is_found_wherever_it_lies_in_a_file() {
    const FILE_HEADER: usize = 24;
    let unpacked = |name| {
        let mut bytes = Vec::new();
        GzDecoder::new(std::fs::File::open(recording(name)).unwrap()).read_to_end(&mut bytes).unwrap();
        bytes
    };
    let (download, page) = (unpacked("send_buffer.send_window"), unpacked("small_page.round_trips"));
    let scratch = Scratch::new();
    let analyzed = |bytes: &[u8]| report(&["analyze", &scratch.file("joined", bytes)]).1.sides.remove(0);
    let alone = analyzed(&download);
    // Empty packets, so that the file's start shows only the first of the two.
    let between = vec![0; 16 * 60_000];
    for (first, second) in [(&download, &page), (&page, &download)] {
        let side = analyzed(&[first, &between, &second[FILE_HEADER..]].concat());
        assert_eq!((&side.verdict, &side.bursts), (&alone.verdict, &alone.bursts));
    }
}

#[test]
fn a_throttled_quic_flow_is_shown_beside_quick_tcp_and_the_browsers_pauses_are_not_the_servers() {
    let file = recording("throttled-quic");
    let side = report(&["analyze", &file]).1.sides.remove(0);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::LinkCapacity, Confidence::Medium));
    assert!(side.has_caveat(CaveatKind::Quic) && side.finding(Cause::ServerWait).is_none());
    // The lane for UDP carries 2.8 Mbit/s.
    let line = side.finding(Cause::LinkCapacity).unwrap().figures.get(Figure::Line).unwrap();
    assert!((2.5e6..3.1e6).contains(&(line * 8.0)), "{line}");
    let list: ConnectionList =
        serde_json::from_slice(&run(&["connections", &file, "--json"]).stdout).unwrap();
    let marked = list.connections.iter().chain(&list.quic).filter(|connection| connection.default);
    assert_eq!(marked.map(|it| it.number).collect::<Vec<_>>(), Vec::from_iter(side.source.connection));
}
