//! The time and memory that analysing a capture takes.

use super::{lab_of, tell, wired};
use crate::linux::stats::median;
use anyhow::{Context, Result, ensure};
use burstscope_lab::{Recorder, Synthetic, Vantage, fetch_with_other_client, programs};
use std::ffi::OsStr;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The medians of the seconds that it took, and of the megabytes that it held at most.
fn cost(program: impl AsRef<OsStr>, arguments: &[&str], file: &Path, runs: usize) -> Result<(f64, f64)> {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%M"]).arg(program).args(arguments).arg(file).stdout(Stdio::null());
    let (mut seconds, mut megabytes) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        let started = Instant::now();
        let output = command.output()?;
        seconds.push(started.elapsed().as_secs_f64());
        let said = String::from_utf8(output.stderr)?;
        ensure!(output.status.success(), "{command:?}: {said}");
        megabytes.push(said.lines().last().context("no figure")?.parse::<f64>()? * 1024.0 / 1e6);
    }
    Ok((median(seconds), median(megabytes)))
}

fn our_cost(file: &Path) -> Result<(f64, f64)> {
    cost(programs()?.join("burstscope"), &["analyze", "--json"], file, 7)
}

pub fn against_peers() -> Result<()> {
    let lab = lab_of(&wired(1000.0, false, 1.5e9))?;
    let (whole, file) = (lab.path("whole.pcap"), lab.path("million.pcap"));
    let recorder = Recorder::start(&lab, Vantage::Client, &whole)?;
    fetch_with_other_client(&lab)?;
    recorder.finish()?;
    let cut =
        Command::new("editcap").args(["-F", "pcap", "-r"]).args([&whole, &file]).arg("1-1000000").status()?;
    ensure!(
        cut.success() && file.metadata()?.len() < whole.metadata()?.len(),
        "fewer than a million packets"
    );

    let (seconds, megabytes) = our_cost(&file)?;
    tell(
        Some(megabytes <= 100.0),
        &format!("a million packets: {seconds:.3} s, {megabytes:.0} MB (goal: 100 MB)"),
    );
    let peers = [
        ("tcptrace", &["-n", "-l", "-r", "-W"][..], 2.0, 7),
        ("tshark", &["-n", "-q", "-z", "expert", "-r"], 25.0, 1),
    ];
    for (peer, arguments, goal, runs) in peers {
        let (theirs, held) = cost(peer, arguments, &file, runs)?;
        let ratio = theirs / seconds;
        tell(
            Some(ratio >= goal),
            &format!("{ratio:.1} times as fast as {peer}: {theirs:.2} s, {held:.0} MB (goal: {goal})"),
        );
    }
    Ok(())
}

pub fn growth() -> Result<()> {
    let one = |segments, lose_every| Synthetic { connections: 1, segments, lose_every };
    let many = |connections| Synthetic { connections, segments: 4, lose_every: None };
    let file = tempfile::NamedTempFile::new()?;
    let cost_of = |capture: Synthetic| {
        capture.write(BufWriter::new(File::create(&file)?))?;
        our_cost(file.path())
    };
    for (what, small, large) in [
        ("packets, from a million", one(666_666, None), one(6_666_666, None)),
        ("connections, from 50,000", many(50_000), many(500_000)),
        ("losses, from 6,666 in a million packets", one(666_666, Some(100)), one(666_666, Some(10))),
        ("packets and losses together", one(666_666, Some(100)), one(6_666_666, Some(100))),
    ] {
        let (small, large) = (cost_of(small)?, cost_of(large)?);
        let (time, memory) = (large.0 / small.0, large.1 / small.1);
        let text = format!(
            "ten times the {what}: {time:.1} times the {:.3} s, {memory:.1} times the {:.0} MB (goal: 12, 10)",
            small.0, small.1
        );
        tell(Some(time <= 12.0 && memory <= 10.0), &text);
    }
    Ok(())
}
