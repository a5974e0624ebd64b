//! What must hold for any input to the parsers that we wrote, and for all that is done with what they accept.
//! cargo-fuzz calls these with new inputs, and the test with those that once failed.

use burstscope_analysis::Survey;
use burstscope_capture::log::LogWriter;
use burstscope_capture::{Frame, decode, read_stream};
use burstscope_export::{self as export, Form};
use burstscope_fetch::{Target, shareable};
use burstscope_helpdesk::link;
use burstscope_model::*;
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use burstscope_wording::Language;
use std::io::{Cursor, Write};

/// A capture file, from its container to the verdict.
pub fn packets(input: &[u8]) {
    const LARGEST_UNPACKED: u64 = 1 << 20;
    let mut frames = Vec::new();
    let _ = read_stream(input, LARGEST_UNPACKED, |frame| {
        frames.push((frame.at, frame.link, frame.wire_length, frame.data.to_vec()));
        Ok(())
    });
    let frames =
        frames.iter().map(|&(at, link, wire_length, ref data)| Frame { at, link, wire_length, data });
    let mut log = LogWriter::new(true);
    frames.clone().for_each(|frame| log.push(&frame));
    analyze(&frames.filter_map(|frame| decode(&frame)).collect::<Vec<_>>());
}

/// A sound connection, whose segments begin with the input's bytes. Before each, four bytes give its direction
/// and delay, how much of it was captured, and how much more there was.
pub fn tls_records(mut input: &[u8]) {
    let ends = [([192, 0, 2, 1], 50_000).into(), ([192, 0, 2, 2], 443).into()];
    let (mut seen, mut next, mut at) = (Vec::new(), [Seq(0); 2], Time(0));
    let mut send = |from: usize, delay: u8, flags: Flags, payload, length: Bytes| {
        at = at + Millis(delay.into());
        let (seq, ack, options) = (next[from], next[1 - from], TcpOptions::default());
        next[from] = seq.plus(length.0 + i64::from(flags.has(Flags::SYN)));
        let (from, to) = (ends[from], ends[1 - from]);
        seen.push(Observation::Tcp(Packet {
            at,
            from,
            to,
            ip_id: 0,
            ip: Default::default(),
            seq,
            ack,
            flags,
            window: u16::MAX,
            options,
            length,
            payload,
        }));
    };
    send(0, 0, Flags::SYN, &[], Bytes::ZERO);
    send(1, 20, Flags(Flags::SYN.0 | Flags::ACK.0), &[], Bytes::ZERO);
    while let [turn, captured, high, low, rest @ ..] = input {
        let payload;
        (payload, input) = rest.split_at(rest.len().min((*captured).into()));
        let length = Bytes::of(payload.len()) + Bytes(u16::from_be_bytes([*high, *low]).into());
        send((turn & 1).into(), turn / 2, Flags::ACK, payload, length);
    }
    analyze(&seen);
}

fn analyze(seen: &[Observation]) {
    let mut survey = Survey::default();
    seen.iter().for_each(|observation| survey.push(observation).expect("far below the limits"));
    let listed = survey.connections(None).connections;
    let Ok(mut selection) = survey.pick(None, None) else { return assert!(listed.is_empty()) };
    for observation in seen {
        if let Observation::Tcp(packet) = observation {
            selection.push(packet);
        }
    }
    let side =
        selection.judge(&Source { kind: SourceKind::File, name: String::new(), connection: None }).side;
    let possible = Millis::ZERO..=side.phases.total_ms;
    assert!(side.findings.iter().all(|found| possible.contains(&found.cost_ms)));
    assert!(side.verdict.total_if_fixed_ms.is_none_or(|fixed| possible.contains(&fixed)));
    let in_bursts: Bytes = side.bursts.iter().map(|burst| burst.bytes).sum();
    assert_eq!(in_bursts, side.transfer.map_or(Bytes::ZERO, |transfer| transfer.bytes));
}

pub fn netlogs(input: &[u8]) {
    judge_pages(burstscope_har::read_netlog(input));
}

/// The input is the archive's files, each session's three in turn, with a zero byte between them. A zip that is itself
/// fuzzed only fails its checksums.
pub fn fiddler_archives(input: &[u8]) {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (number, bytes) in input.split(|byte| *byte == 0).enumerate() {
        let name = format!("raw/{}_{}", number / 3, ["m.xml", "c.txt", "s.txt"][number % 3]);
        archive.start_file(name, stored).expect("in memory");
        archive.write_all(bytes).expect("in memory");
    }
    judge_pages(burstscope_har::read_fiddler(archive.finish().expect("in memory"), |_| Ok(())));
}

/// Each page holds no query, can be judged, and has costs within its total.
fn judge_pages(pages: Result<Vec<burstscope_har::RecordedPage>, Failure>) {
    let loads = pages.into_iter().flatten().flat_map(|page| burstscope_analysis::split_actions(page.load));
    for (_, load) in loads {
        assert!(load.requests.iter().all(|request| !request.url.contains(['?', '#'])));
        let source = Source { kind: SourceKind::File, name: String::new(), connection: None };
        let side = burstscope_analysis::judge_load(source, load);
        assert!(side.findings.iter().all(|found| found.cost_ms <= side.phases.total_ms));
    }
}

/// Whatever opens can be compared, redacted and exported, and opens again once saved.
pub fn reports(input: &[u8]) {
    let Ok(report) = saved::parse(input) else { return };
    let again = saved::parse(saved::to_json(&report).as_bytes()).expect("what we save opens");
    assert_eq!(again.newer.0.len(), report.newer.0.len());
    burstscope_analysis::compare([&report.sides[0], &report.sides[report.sides.len() - 1]]);
    let report = redact(report.clone(), &PrivateNames(vec!["ann".into()])).unwrap_or(report);
    // One form each time, chosen by the input, since fuzzing lives on speed.
    let language = Language::ALL[input.len() % Language::ALL.len()];
    let _ = export::render(&report, Form::ALL[input.len() % Form::ALL.len()], language.into(), None);
}

/// An address or a pasted request gives a web address, and what is shared of it holds no login.
pub fn pasted_requests(input: &[u8]) {
    let typed = String::from_utf8_lossy(input);
    let Ok(target) = Target::parse(&typed, &[]) else { return };
    assert!(matches!(target.url.scheme(), "http" | "https") && target.url.has_host());
    let Ok(shared) = shareable(&typed) else { return };
    let saved = Target::parse(&shared, &[]).expect("a shared address can be tested");
    assert!(saved.url.username().is_empty() && saved.url.password().is_none());
    assert_eq!(saved.url.origin(), target.url.origin());
}

/// A link carries no more than addresses and options, and means the same when written again.
pub fn links(input: &[u8]) {
    let Ok(whole) = link::read(&String::from_utf8_lossy(input)) else { return };
    let request = &whole.request;
    assert!((1..=2).contains(&request.addresses.len()));
    assert!(request.addresses.iter().all(|address| !address.contains(char::is_whitespace)));
    assert!(!request.options.confirm && request.options.experiments.is_empty());
    assert_eq!(link::write(request, whole.helpdesk.as_ref()).and_then(|link| link::read(&link)), Ok(whole));
}

#[test]
fn logs_with_a_byte_changed_pass() {
    let seeds = [
        (&include_bytes!("../seeds/proxy.netlogs")[..], netlogs as fn(&[u8]), 97),
        (include_bytes!("../seeds/tunnel.fiddler_archives"), fiddler_archives, 3),
    ];
    for (seed, check, stride) in seeds {
        for (at, byte) in (0..seed.len()).step_by(stride).zip(b"09}\"".iter().cycle()) {
            check(&[&seed[..at], &[*byte], &seed[at + 1..]].concat());
        }
    }
}

#[test]
fn inputs_that_once_failed_pass() {
    let checks = [
        ("packets", packets as fn(&[u8])),
        ("tls_records", tls_records),
        ("reports", reports),
        ("pasted_requests", pasted_requests),
        ("links", links),
        ("netlogs", netlogs),
        ("fiddler_archives", fiddler_archives),
    ];
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/found")).unwrap() {
        let path = file.unwrap().path();
        println!("{}", path.display());
        let (_, check) = checks.iter().find(|(name, _)| path.extension().unwrap() == *name).unwrap();
        check(&std::fs::read(&path).unwrap());
    }
}
