//! The time and memory that analysing a capture takes.

use super::{lab_of, tell, wired};
use anyhow::{Context, Result, ensure};
use burstscope_lab::{Recorder, Synthetic, Vantage, fetch_with_other_client, programs};
use burstscope_verdicts::stats::median;
use std::ffi::OsStr;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 9;

fn timed(program: impl AsRef<OsStr>, arguments: &[&str], file: &Path) -> Command {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-f", "%M"]).arg(program).args(arguments).arg(file).stdout(Stdio::null());
    command
}

fn ours(file: &Path) -> Result<Command> {
    // Otherwise the file is still being written to the disk, on the processors that the first runs need.
    File::open(file)?.sync_all()?;
    Ok(timed(programs()?.join("burstscope"), &["analyze", "--json"], file))
}

/// For each command, the medians of the seconds that it took and of the megabytes that it held at most.
/// They run in turn, so that a change in the machine's pace reaches all alike.
fn costs<const N: usize>(mut commands: [Command; N]) -> Result<[(f64, f64); N]> {
    let mut runs = [(); N].map(|()| (Vec::new(), Vec::new()));
    for _ in 0..RUNS {
        for (command, (seconds, megabytes)) in commands.iter_mut().zip(&mut runs) {
            let started = Instant::now();
            let output = command.output()?;
            seconds.push(started.elapsed().as_secs_f64());
            let said = String::from_utf8(output.stderr)?;
            ensure!(output.status.success(), "{command:?}: {said}");
            megabytes.push(said.lines().last().context("no figure")?.parse::<f64>()? * 1024.0 / 1e6);
        }
    }
    Ok(runs.map(|(seconds, megabytes)| (median(seconds), median(megabytes))))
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

    File::open(&whole)?.sync_all()?;
    let [(seconds, megabytes), tcptrace, tshark] = costs([
        ours(&file)?,
        timed("tcptrace", &["-n", "-l", "-r", "-W"], &file),
        timed("tshark", &["-n", "-q", "-z", "expert", "-r"], &file),
    ])?;
    tell(
        Some(megabytes <= 100.0),
        &format!("a million packets: {seconds:.3} s, {megabytes:.0} MB (goal: 100 MB)"),
    );
    for (peer, (theirs, held), goal) in [("tcptrace", tcptrace, 2.0), ("tshark", tshark, 25.0)] {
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
    let folder = tempfile::tempdir()?;
    let analysing = |name: &str, capture: Synthetic| {
        let file = folder.path().join(name);
        capture.write(BufWriter::new(File::create(&file)?))?;
        ours(&file)
    };
    for (what, small, large) in [
        ("packets, from a million", one(666_666, None), one(6_666_666, None)),
        ("connections, from 50,000", many(50_000), many(500_000)),
        ("losses, from 6,666 in a million packets", one(666_666, Some(100)), one(666_666, Some(10))),
        ("packets and losses together", one(666_666, Some(100)), one(6_666_666, Some(100))),
    ] {
        let [small, large] = costs([analysing("small", small)?, analysing("large", large)?])?;
        let (time, memory) = (large.0 / small.0, large.1 / small.1);
        let text = format!(
            "ten times the {what}: {time:.1} times the {:.3} s, {memory:.1} times the {:.0} MB (goal: 12, 10)",
            small.0, small.1
        );
        tell(Some(time <= 12.0 && memory <= 10.0), &text);
    }
    Ok(())
}
