//! The command line as scripts and people meet it, against servers on loopback. Runs on every system.

mod company;
mod contrasts;
mod doctor;
mod echoed_uploads;
mod exports;
mod failures;
mod files;
mod groups;
mod hars;
mod help;
mod locating;
mod monitoring;
mod newer;
mod not_tested;
mod once;
mod proxies;
mod released;
mod replacing;
mod secrets;
mod servers;
mod setup;
mod shell;
mod tokens;
mod unruly;
mod uploads;

use burstscope_model::Report;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burstscope"));
    command.args(["--lang", "en"]).env_remove("SSLKEYLOGFILE");
    command
}

fn run(arguments: &[&str]) -> Output {
    command().args(arguments).output().unwrap()
}

/// The exit status and the report.
fn report(arguments: &[&str]) -> (i32, Report) {
    let output = run(&[arguments, &["--json"]].concat());
    let report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    (output.status.code().unwrap(), report)
}

fn recording(name: &str) -> String {
    let path: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../tests/recordings")
        .join(format!("{name}.pcap.gz"));
    path.to_str().unwrap().into()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
