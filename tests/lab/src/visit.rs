//! One visit to the site under test, by Burstscope's own fetch or by another client.

use crate::serving::pause;
use crate::{Lab, Process};
use anyhow::{Context, Result, ensure};
use burstscope_model::Report;
use burstscope_verdicts::Probe;
use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const CURL_TIMED_OUT: i32 = 28;

/// As the user nobody. Returns the raw evidence, and what the engine made of it.
pub fn fetch_with_own_code(lab: &Lab, locates: bool) -> Result<(Probe, Report)> {
    let (output, errors) = (lab.path("probe.json"), lab.path("probe.log"));
    let mut command = lab.client.command_as_nobody(lab.program("lab"));
    command
        .args(["probe", lab.address(), &lab.setup.computer.timeout_s.to_string()])
        .arg(lab.path("ca.pem"))
        .arg((lab.setup.client.upload as i64).to_string())
        .args(locates.then_some("--locate"));
    let mut probe = Process::spawn(command.stdout(File::create(&output)?).stderr(File::create(&errors)?))?;
    starve(lab, &mut probe)?;
    ensure!(probe.0.wait()?.success(), "{}", std::fs::read_to_string(errors)?);
    Ok(serde_json::from_slice(&std::fs::read(output)?)?)
}

/// Stops the client again and again while it is connected, if the setup says so.
fn starve(lab: &Lab, client: &mut Process) -> Result<()> {
    let computer = &lab.setup.computer;
    while computer.stopped_ms > 0.0 && client.0.try_wait()?.is_none() {
        if lab.is_client_connected() {
            pause(computer.running_ms);
            client.signal(libc::SIGSTOP);
            pause(computer.stopped_ms);
            client.signal(libc::SIGCONT);
        } else {
            pause(3.0);
        }
    }
    Ok(())
}

/// With curl, or with the client that the setup's fault needs. Returns how many milliseconds it took.
pub fn fetch_with_other_client(lab: &Lab) -> Result<f64> {
    let faults = &lab.setup.client;
    let mut command = other_client(lab)?;
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(lab.path("client.log"))?);
    let (started, mut client) = (Instant::now(), Process::spawn(&mut command)?);
    if faults.wait_ms > 0.0 {
        pause(faults.wait_ms);
        let request =
            b"GET /file HTTP/1.1\r\nHost: site.test\r\nUser-Agent: lab\r\nConnection: close\r\n\r\n";
        client.0.stdin.as_ref().context("no pipe")?.write_all(request)?;
    }
    let mut body = client.0.stdout.take().context("no pipe")?;
    let at_a_time = if faults.read_bytes > 0.0 { faults.read_bytes as u64 } else { u64::MAX };
    while std::io::copy(&mut body.by_ref().take(at_a_time), &mut std::io::sink())? == at_a_time {
        pause(faults.read_pause_ms);
    }
    let (status, said) = (client.0.wait()?, std::fs::read_to_string(lab.path("client.log"))?);
    ensure!(matches!(status.code(), Some(0 | CURL_TIMED_OUT)), "{command:?} failed: {said}");
    // Curl tells its own time, which leaves its start-up out.
    let seconds = said.lines().last().and_then(|line| line.parse().ok());
    Ok(seconds.unwrap_or(started.elapsed().as_secs_f64()) * 1e3)
}

fn other_client(lab: &Lab) -> Result<Command> {
    let (faults, timeout) = (&lab.setup.client, lab.setup.computer.timeout_s);
    let mut command = lab.client.command("timeout");
    command.arg((timeout + 10.0).to_string());
    if faults.http2_window_bits > 0.0 {
        let bits = (faults.http2_window_bits as u32).to_string();
        command.args(["nghttp", "--null-out", "-w", &bits, "-W", &bits, lab.address()]);
        return Ok(command);
    }
    if faults.wait_ms > 0.0 {
        command.args(["openssl", "s_client", "-quiet", "-connect", "site.test:443"]);
        return Ok(command);
    }
    command.args(["curl", "-sSL", "-w", "%{stderr}%{time_total}\n", "--max-time", &timeout.to_string()]);
    command.arg("--cacert").arg(lab.path("ca.pem"));
    if lab.setup.site.dead_address {
        // Curl gives each address of a family its share of this.
        command.args(["--connect-timeout", "4"]);
    }
    if faults.upload > 0.0 {
        File::create(lab.path("upload"))?.set_len(faults.upload as u64)?;
        command.args(["-H", "Expect:", "-T"]).arg(lab.path("upload"));
    }
    command.arg(lab.address());
    Ok(command)
}
