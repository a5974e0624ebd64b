//! What holds for every command: the log, the unit of speed and the administrator's preset.

use crate::arguments::Output;
use crate::output::{Finished, Stop, about, print, tell};
use burstscope_helpdesk::mail;
use burstscope_helpdesk::preset::Preset;
use burstscope_model::{Failure, FailureKind, Helpdesk};
use burstscope_wording::units::SpeedUnit;
use burstscope_wording::{Language, Words, inert};
use std::path::PathBuf;
use std::sync::OnceLock;

static PRESET: OnceLock<Preset> = OnceLock::new();

#[derive(Debug, clap::Args)]
#[group(id = "setup")]
pub struct Flags {
    /// Give speeds in bits (Mbit/s) or bytes (MB/s) [default: bits]
    #[arg(long, global = true, value_name = "UNIT", value_parser = speed_unit)]
    pub speed_unit: Option<SpeedUnit>,
    /// Add each step to this file, to attach to a ticket. It holds no secrets, and at most 1 MB
    #[arg(long, global = true, value_name = "FILE")]
    log: Option<PathBuf>,
}

/// What a report says about itself.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Naming")]
pub struct Naming {
    /// A name such as "Before", once for each side
    #[arg(long, value_name = "NAME")]
    label: Vec<String>,
    /// Who runs the test
    #[arg(long, value_name = "NAME")]
    ran_by: Option<String>,
    /// Where it is run, such as "Shanghai office"
    #[arg(long, value_name = "PLACE")]
    ran_at: Option<String>,
}

fn speed_unit(code: &str) -> Result<SpeedUnit, &'static str> {
    SpeedUnit::ALL.iter().copied().find(|unit| unit.code() == code).ok_or("expected bits or bytes")
}

/// Empty until [`prepare`] has read it, and where it has a mistake.
pub fn preset() -> &'static Preset {
    static EMPTY: Preset =
        Preset { compare_with: None, helpdesk: None, negotiate_hosts: vec![], language: None };
    PRESET.get().unwrap_or(&EMPTY)
}

/// A mistake in the preset is told, but must not keep anyone from testing.
pub fn prepare(output: &Output, tells_mistake: bool) -> Result<(), Stop> {
    match Preset::read(&Preset::path(), output.language()) {
        Ok(preset) => _ = PRESET.set(preset),
        Err(failure) if tells_mistake => output.complain("", &failure),
        Err(_) => {}
    }
    output.setup.log.as_ref().map_or(Ok(()), |path| {
        burstscope_log::start(path, env!("CARGO_BIN_NAME")).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => about(path)(FailureKind::NotOurFile.about(path.display())),
            _ => about(path)(FailureKind::CannotSave.about(error)),
        })
    })
}

pub fn language() -> Language {
    preset().language.unwrap_or_else(Language::of_system)
}

/// `burstscope preset`.
pub fn show_preset(output: &Output) -> Finished {
    let path = Preset::path();
    let preset = Preset::read(&path, output.language())
        .map_err(|failure| Stop::Failed { subject: String::new(), failure })?;
    if !path.exists() {
        tell(&Words::of(output.language()).plain("preset-absent"));
    }
    print(&format!("# {}\n{}", inert(&path.display().to_string()), preset.to_text()))
}

pub fn control() -> Option<String> {
    preset().compare_with.clone()
}

pub fn second_address(given: Option<String>, output: &Output) -> String {
    given.or_else(control).unwrap_or_else(|| {
        crate::commands::misused(&Words::of(output.language()).plain("preset-needs-second"))
    })
}

pub fn helpdesk(given: Option<&str>) -> Result<Option<Helpdesk>, Failure> {
    given.map_or(Ok(preset().helpdesk.clone()), |typed| mail::helpdesk(None, typed).map(Some))
}

impl Naming {
    pub fn with_ticket(&self, ticket: Option<String>) -> burstscope_engine::Naming {
        burstscope_engine::Naming {
            ticket,
            labels: self.label.clone(),
            ran_by: self.ran_by.clone(),
            location: self.ran_at.clone(),
            helpdesk: preset().helpdesk.clone(),
        }
    }
}
