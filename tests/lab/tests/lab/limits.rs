//! Past each limit the command line refuses by name, within a cap on memory and processor time.

use burstscope_lab::{Synthetic, programs};
use burstscope_model::{FailureKind, Report};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Output};
use tempfile::NamedTempFile;

fn capped(command: &str, file: &Path) -> Output {
    let mut capped = Command::new("prlimit");
    capped.args(["--data=700000000", "--cpu=240"]).arg(programs().unwrap().join("burstscope"));
    capped.args([command, "--json", "--lang", "en"]).arg(file).output().unwrap()
}

fn refusal(file: &Path) -> FailureKind {
    let output = capped("analyze", file);
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Report>(&output.stdout).unwrap().sides[0].error.as_ref().unwrap().code
}

fn holding(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn sparse(size: u64) -> NamedTempFile {
    let file = holding(Synthetic::HEADER);
    file.as_file().set_len(size).unwrap();
    file
}

/// Unpacks to a capture of one record, repeated a thousand times `thousands` times.
fn packed(record: &[u8], thousands: usize) -> NamedTempFile {
    let gzip = |bytes: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    holding([gzip(&Synthetic::HEADER), gzip(&record.repeat(1000)).repeat(thousands)].concat())
}

#[test]
fn a_capture_that_is_too_large_or_unpacks_to_too_much_is_refused() {
    assert_eq!(refusal(sparse(32_000_000_001).path()), FailureKind::FileTooLarge);
    let large = [[0, 0, 60_000, 60_000].map(u32::to_le_bytes).concat(), vec![0; 60_000]].concat();
    assert_eq!(refusal(packed(&large, 1000).path()), FailureKind::UnpackedTooLarge);
    assert_eq!(refusal(Path::new("/dev/zero")), FailureKind::NotAFile);
}

#[test]
fn a_capture_with_too_many_packets_is_refused() {
    // Sixteen zeros are an empty packet.
    assert_eq!(refusal(packed(&[0; 16], 100_001).path()), FailureKind::TooManyPackets);
    let mut download = Vec::new();
    Synthetic { connections: 1, segments: 1, lose_every: None }.write(&mut download).unwrap();
    let last_packet = &download[download.len() - 56..];
    assert_eq!(refusal(packed(last_packet, 20_001).path()), FailureKind::ConnectionTooLong);
}

#[test]
fn a_connection_that_outgrows_the_reports_packets_is_still_analysed_whole() {
    let mut capture = Vec::new();
    Synthetic { connections: 1, segments: 50_000, lose_every: Some(100) }.write(&mut capture).unwrap();
    let output = capped("analyze", holding(capture).path());
    let side = serde_json::from_slice::<Report>(&output.stdout).unwrap().sides.remove(0);
    let (transfer, kept) = (side.transfer.unwrap(), side.packets.unwrap());
    assert_eq!((transfer.bytes.0, transfer.lost_packets), (50_000 * 1448, Some(500)));
    assert_eq!((kept.count, kept.is_partial), (20_000, true));
}

#[test]
fn a_capture_with_too_many_connections_is_refused_and_one_at_the_limit_is_read() {
    let file = NamedTempFile::new().unwrap();
    let write = |connections| {
        Synthetic { connections, segments: 0, lose_every: None }
            .write(BufWriter::new(File::create(&file).unwrap()))
            .unwrap()
    };
    write(1_000_001);
    assert_eq!(refusal(file.path()), FailureKind::TooManyConnections);
    write(1_000_000);
    assert_eq!(refusal(file.path()), FailureKind::NoData);
}

#[test]
fn a_report_that_is_too_large_too_long_or_too_deep_is_refused() {
    let says = |file: NamedTempFile, words: &str| {
        let output = capped("show", file.path());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(words), "{said}");
    };
    let released: Value =
        serde_json::from_str(include_str!("../../../released/format-1.burstscope")).unwrap();
    let with = |pointer: &str, value: Value| {
        let mut report = released.clone();
        *report.pointer_mut(pointer).unwrap() = value;
        report.to_string()
    };
    let side = &released["sides"][0];
    let paged = |companion: &Value| json!({ "url": "", "resources": [], "companion": companion });
    let mut nested = side.clone();
    nested["page"] = paged(side);

    says(sparse(1 << 40), "The limit is 256 MB");
    let steps = with("/sides/0/series/throughput/bytes", json!(["steps"]));
    says(holding(steps.replace("\"steps\"", &("0,".repeat(60_000_000) + "0"))), "too many parts");
    says(holding(with("/sides/0/hops", vec![side["hops"][0].clone(); 201].into())), "too many parts");
    says(holding(with("/sides/0/page", paged(&nested))), "nested too deeply");
    let deep = r#"{"page":{"companion":"#.repeat(100_000) + "null" + &"}}".repeat(100_000);
    says(holding(format!(r#"{{"format":1,"sides":[{deep}]}}"#)), "recursion limit");
    assert!(capped("show", holding(with("/sides/0/page", paged(side))).path()).status.success());
}

#[test]
fn the_largest_har_is_compared_and_exported() {
    let entry = |number: u32| {
        let (minute, second, rest) = (number / 60_000, number / 1000 % 60, number % 1000);
        format!(
            r#"{{"startedDateTime":"2026-01-01T10:{minute:02}:{second:02}.{rest:03}Z","time":90,
            "request":{{"method":"GET","url":"https://host.site-{number}.test/picture-{number}.png"}},
            "response":{{"status":200,"content":{{"size":5000,"mimeType":"image/png"}}}},
            "timings":{{"dns":10,"connect":40,"ssl":20,"send":1,"wait":30,"receive":9}}}}"#
        )
    };
    let entries: Vec<String> = (0..119_990).map(entry).collect();
    let har = holding(format!(r#"{{"log":{{"version":"1.2","entries":[{}]}}}}"#, entries.join(",")));
    let folder = tempfile::tempdir().unwrap();
    let steps = r#"ulimit -v 700000; "$0" analyze "$1" "$1" --json >both.json && "$0" export both.json --to both.har"#;
    let mut capped = Command::new("sh");
    capped.args(["-c", steps]).arg(programs().unwrap().join("burstscope")).arg(har.path());
    assert!(capped.current_dir(&folder).status().unwrap().success());
    let exported = std::fs::read_to_string(folder.path().join("both.har")).unwrap();
    assert_eq!(exported.matches("/picture-").count(), 2 * 119_990 + 2);
}
