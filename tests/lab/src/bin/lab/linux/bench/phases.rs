//! Each phase against tcpdump's view of the same fetch. tshark reads that view, so none of our code does.

use super::{lab_of, tell};
use anyhow::{Context, Result};
use burstscope_lab::{Lab, Recorder, SITE, Setup, Vantage};
use burstscope_verdicts::stats::{median, quantile};
use std::path::Path;
use std::process::Command;

const RUNS: usize = 15;
const NAMES: [&str; 6] = ["dns", "connect", "tls", "wait", "transfer", "total"];

struct Seen {
    ms: f64,
    from_client: bool,
    /// `None` for DNS.
    length: Option<u32>,
}

fn read(capture: &Path) -> Result<Vec<Seen>> {
    let mut tshark = Command::new("tshark");
    tshark.args(["-n", "-T", "fields", "-e", "frame.time_relative", "-e", "ip.src", "-e", "tcp.len", "-r"]);
    let lines = String::from_utf8(tshark.arg(capture).output()?.stdout)?;
    let rows: Vec<Vec<&str>> = lines.lines().map(|line| line.split('\t').collect()).collect();
    let seen = |row: &Vec<&str>| {
        Ok(Seen {
            ms: row[0].parse::<f64>()? * 1e3,
            from_client: row[1] == rows[0][1],
            length: row[2].parse().ok(),
        })
    };
    rows.iter().map(seen).collect()
}

/// For one request over TLS 1.3 and HTTP/1.1.
fn phases_in(seen: &[Seen]) -> Option<[f64; 6]> {
    let times = |from_client: bool, longer_than: Option<u32>| {
        seen.iter()
            .filter(move |one| one.from_client == from_client && one.length > longer_than)
            .map(|one| one.ms)
    };
    let answered = seen.iter().rfind(|one| one.length.is_none())?.ms;
    let (syn, accepted) = (times(true, None).next()?, times(false, None).next()?);
    let certificate = times(false, Some(0)).next()?;
    // Longer than a change of cipher, and than an alert; a full segment is no session ticket.
    let finished = times(true, Some(6)).find(|at| *at > certificate)?;
    let asked = times(true, Some(40)).next_back()?;
    let (first, last) =
        (times(false, Some(1200)).find(|at| *at > asked)?, times(false, Some(40)).next_back()?);
    Some([answered, accepted - syn, finished - accepted, first - asked, last - first, last])
}

pub fn against_tcpdump() -> Result<()> {
    let mut setup = Setup::default();
    setup.site.http2 = false;
    let lab = lab_of(&setup)?;
    for (evidence, command) in
        [("packets", Lab::burstscope as fn(&Lab) -> _), ("socket", Lab::burstscope_as_nobody)]
    {
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            let recorder = Recorder::start(&lab, Vantage::Client, &lab.path("view.pcap"))?;
            let ours = lab.report(command(&lab), &["fetch", SITE])?.sides.remove(0).phases;
            recorder.finish()?;
            let ours = [
                ours.dns_ms,
                ours.connect_ms,
                ours.tls_ms,
                ours.wait_ms,
                ours.transfer_ms,
                Some(ours.total_ms),
            ];
            let theirs = phases_in(&read(&lab.path("view.pcap"))?).context("an incomplete capture")?;
            runs.push((ours.map(|ms| ms.map_or(f64::INFINITY, f64::from)), theirs));
        }
        for (index, name) in NAMES.iter().enumerate() {
            let errors = || runs.iter().map(|(ours, theirs)| (ours[index] - theirs[index]).abs());
            let length = median(runs.iter().map(|(_, theirs)| theirs[index]));
            let (usual, worst) = (median(errors()), quantile(errors(), 1.0));
            let text = format!(
                "{evidence}, {name} of {length:.1} ms: off by {usual:.2} ms, at worst {worst:.2} (goal: 1 ms or 2%)"
            );
            tell(Some(worst <= (length * 0.02).max(1.0)), &text);
        }
    }
    Ok(())
}
