//! Records a fetch with tcpdump, as someone without Burstscope would.

use crate::network::DEVICE;
use crate::{Lab, Process, neighbours};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

const SNAP_LENGTH: &str = "160";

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
            &format!("(tcp or udp) and not port {}", neighbours::PORT),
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
