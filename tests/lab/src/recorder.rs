//! Records a fetch with tcpdump, as someone without Burstscope would.

use crate::network::DEVICE;
use crate::{Lab, Process, SITE};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

const SNAP_LENGTH: &str = "160";
const CLIENT_TIME_LIMIT: &str = "40";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Vantage {
    Client,
    Server,
}

pub struct Recorder(Process);

impl Recorder {
    pub fn start(lab: &Lab, vantage: Vantage, file: &Path) -> Result<Recorder> {
        let host = if vantage == Vantage::Client { &lab.client } else { &lab.server };
        let mut command = host.command("tcpdump");
        command.args([
            "-i",
            DEVICE,
            "-Z",
            "root",
            "-B",
            "32768",
            "--immediate-mode",
            "-s",
            SNAP_LENGTH,
            "-w",
            "-",
            "tcp or udp",
        ]);
        let mut tcpdump =
            Process::spawn(command.stdout(std::fs::File::create(file)?).stderr(Stdio::piped()))?;
        let mut messages = BufReader::new(tcpdump.0.stderr.as_mut().context("no pipe")?).lines();
        ensure!(
            messages.any(|line| line.is_ok_and(|line| line.contains("listening on"))),
            "tcpdump did not start"
        );
        Ok(Recorder(tcpdump))
    }

    pub fn finish(mut self) -> Result<()> {
        // For tcpdump to take the last packets from the kernel.
        sleep(Duration::from_millis(50));
        self.0.signal(libc::SIGINT);
        self.0.0.wait()?;
        Ok(())
    }
}

/// Fetches the site with curl, or with the client that the setup's fault needs.
pub fn fetch_with_other_client(lab: &Lab) -> Result<()> {
    let faults = &lab.setup.client;
    let mut command = lab.client.command("timeout");
    command.arg(CLIENT_TIME_LIMIT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    if faults.http2_window_bits > 0.0 {
        let bits = (faults.http2_window_bits as u32).to_string();
        command.args(["nghttp", "--null-out", "-w", &bits, "-W", &bits, SITE]);
    } else if faults.wait_ms > 0.0 {
        command.args(["openssl", "s_client", "-quiet", "-connect", "site.test:443"]);
    } else {
        command.args(["curl", "-sSL", "--cacert"]).arg(lab.path("ca.pem")).arg(SITE);
    }
    let mut client = Process::spawn(&mut command)?;
    if faults.wait_ms > 0.0 {
        sleep(Duration::from_secs_f64(faults.wait_ms / 1e3));
        let request =
            b"GET /file HTTP/1.1\r\nHost: site.test\r\nUser-Agent: lab\r\nConnection: close\r\n\r\n";
        client.0.stdin.as_ref().context("no pipe")?.write_all(request)?;
    }
    let mut body = client.0.stdout.take().context("no pipe")?;
    let at_a_time = if faults.read_bytes > 0.0 { faults.read_bytes as u64 } else { u64::MAX };
    while std::io::copy(&mut body.by_ref().take(at_a_time), &mut std::io::sink())? == at_a_time {
        sleep(Duration::from_secs_f64(faults.read_pause_ms / 1e3));
    }
    ensure!(client.0.wait()?.success(), "{command:?} failed");
    Ok(())
}
