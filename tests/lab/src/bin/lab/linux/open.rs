//! Holds one scenario open while a command runs on its client.

use anyhow::{Context, Result, ensure};
use burstscope_lab::{Lab, PageLab, Scenario, Variety};
use std::ffi::OsString;
use std::process::{Command, Stdio};

#[derive(clap::Args)]
pub struct Arguments {
    /// In place of the file: gallery, portal, or an app
    #[arg(long)]
    page: Option<String>,
    /// A fresh draw [default: the typical one]
    #[arg(long)]
    seed: Option<u64>,
    /// Such as send_buffer, routed/lossy_wifi or apps/slow_backend
    scenario: String,
    /// It finds the address in $SITE, and an app's session in $COOKIE [default: the window]
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    command: Vec<OsString>,
}

pub fn run(Arguments { page, seed, scenario, command }: Arguments) -> Result<()> {
    let mut scenario = Scenario::named(&scenario)?;
    if let Some(page) = page {
        scenario = scenario.with_page(&page)?.context("this page does not offer what the scenario needs")?;
    }
    let draw = scenario.draw(seed.map_or(Variety::Typical, Variety::Drawn))?;
    // Under sudo, the window still belongs to the person who asked.
    let user = std::env::var("SUDO_UID").unwrap_or("0".into());
    if draw.faulty.page.is_none() {
        let lab = Lab::of_draw(&draw)?;
        return run_in(&lab, lab.client.command_as(&user, "env"), lab.address(), &command);
    }
    let mut lab = PageLab::start(&draw.faulty)?;
    lab.hand_to(&user)?;
    let mut inside = lab.command("env");
    inside
        .envs(std::env::var_os("DISPLAY").map(|set| ("DISPLAY", set)))
        .envs(lab.cookie().map(|it| ("COOKIE", it)));
    let result = run_in(&lab.lab, inside, &lab.address(), &command);
    for shown in lab.times_shown() {
        eprintln!(
            "A load showed its content {}.",
            shown.map_or("not at all".into(), |ms| format!("at {ms} ms"))
        );
    }
    result
}

/// `inside` starts `env` on the client.
fn run_in(lab: &Lab, mut inside: Command, address: &str, command: &[OsString]) -> Result<()> {
    eprintln!("The fault is at {address}");
    let program = command.first().cloned().unwrap_or(lab.program("burstscope-desktop").into());
    // Entering a mount namespace moves a process to its root.
    inside.arg("--chdir").arg(std::env::current_dir()?).arg(program).args(command.iter().skip(1));
    let status = inside
        .env("SSL_CERT_FILE", lab.path("ca.pem"))
        .env("SITE", address)
        .stdin(Stdio::inherit())
        .status()?;
    ensure!(status.success(), "the command failed: {status}");
    Ok(())
}
