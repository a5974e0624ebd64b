//! A virtual screen inside a lab's client, whose pixels can be read.

use crate::{Lab, Process};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::process::Stdio;

const WIDTH: u64 = 1366;
const HEIGHT: u64 = 1600;

pub struct Screen {
    pub display: String,
    /// A header, then four bytes for each pixel.
    memory: File,
    _server: Process,
}

impl Screen {
    pub fn start(lab: &Lab) -> Result<Screen> {
        // In memory, so that painting writes to no disk. The open file outlives its folder.
        let folder = tempfile::tempdir_in("/dev/shm")?;
        let mut command = lab.client.command("Xvfb");
        command
            .args(["-displayfd", "1", "-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
            .arg(folder.path());
        // Without this it would start afresh, with a new file, whenever its last client leaves.
        command.arg("-noreset");
        let mut server = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let output = BufReader::new(server.0.stdout.take().context("no output")?);
        let display = format!(":{}", output.lines().next().context("Xvfb did not start")??);
        Ok(Screen { display, memory: File::open(folder.path().join("Xvfb_screen0"))?, _server: server })
    }

    /// Red, green and blue.
    pub fn colour_at(&self, [x, y]: [u64; 2]) -> Result<[u8; 3]> {
        let header = self.memory.metadata()?.len() - WIDTH * HEIGHT * 4;
        let mut pixel = [0; 3];
        self.memory.read_exact_at(&mut pixel, header + (y * WIDTH + x) * 4)?;
        pixel.reverse();
        Ok(pixel)
    }
}
