//! Tries each system call that Burstscope relies on, through the code that a test uses. It sends only to loopback,
//! asks for no rights, and tells no name or address, so that its result can be posted anywhere.

mod browser;
mod network;
mod services;
mod site;
mod transfer;

use burstscope_fetch::Computer;
use burstscope_model::codes;
use serde::{Deserialize, Serialize};
use std::net::{Ipv4Addr, Ipv6Addr};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// For all the checks together, which run side by side.
const TIME_LIMIT: Duration = Duration::from_secs(9);
/// A first start behind a virus scanner is slow.
const BROWSER_TIME_LIMIT: Duration = Duration::from_secs(60);

codes! {
    pub enum Facility {
        Download = "download",
        SocketFigures = "socket_figures",
        SenderFigures = "sender_figures",
        Capture = "capture",
        CaptureHelper = "capture_helper",
        ProbesV4 = "probes_v4",
        ProbesV6 = "probes_v6",
        Route = "route",
        Wifi = "wifi",
        ProxySettings = "proxy_settings",
        ProxyScript = "proxy_script",
        TrustStore = "trust_store",
        ClientCertificates = "client_certificates",
        Login = "login",
        Browser = "browser",
        BrowserPolicy = "browser_policy",
        ThreadPriority = "thread_priority",
        DataFolder = "data_folder",
    }

    pub enum Status {
        Works = "works",
        /// Not installed, not allowed or not offered here. Tests go on without it.
        Absent = "absent",
        /// It is there, and does not behave as we expect.
        Failed = "failed",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub facility: Facility,
    pub status: Status,
    /// What was read, or the system's message. It is for a developer, and is not translated.
    pub detail: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Examination {
    pub version: String,
    pub os: String,
    pub architecture: String,
    pub checks: Vec<Check>,
}

impl Examination {
    pub fn has_failure(&self) -> bool {
        self.checks.iter().any(|check| check.status == Status::Failed)
    }
}

enum Trouble {
    Absent(String),
    Failed(String),
}

impl<Error: std::error::Error> From<Error> for Trouble {
    fn from(error: Error) -> Trouble {
        Trouble::Failed(error.to_string())
    }
}

/// The detail of what works.
type Tried = Result<String, Trouble>;

/// `data_folder` is where reports are kept.
pub fn examine(data_folder: &Path) -> Examination {
    let began = Instant::now();
    let deadline =
        |facility| began + if facility == Facility::Browser { BROWSER_TIME_LIMIT } else { TIME_LIMIT };
    let started = Facility::ALL.iter().map(|&facility| {
        let data_folder = data_folder.to_owned();
        (facility, start(move || attempt(facility, &data_folder)))
    });
    let started: Vec<_> = started.collect();
    Examination {
        version: env!("CARGO_PKG_VERSION").into(),
        os: Computer::system(),
        architecture: std::env::consts::ARCH.into(),
        checks: started
            .into_iter()
            .map(|(facility, answer)| finish(facility, &answer, deadline(facility)))
            .collect(),
    }
}

fn attempt(facility: Facility, data_folder: &Path) -> Tried {
    match facility {
        Facility::Download => transfer::download(),
        Facility::SocketFigures => transfer::socket_figures(),
        Facility::SenderFigures => transfer::sender_figures(),
        Facility::Capture => transfer::capture(),
        Facility::CaptureHelper => services::capture_helper(),
        Facility::ProbesV4 => network::probes(Ipv4Addr::LOCALHOST.into()),
        Facility::ProbesV6 => network::probes(Ipv6Addr::LOCALHOST.into()),
        Facility::Route => network::route(),
        Facility::Wifi => network::wifi(),
        Facility::ProxySettings => services::proxy_settings(),
        Facility::ProxyScript => services::proxy_script(),
        Facility::TrustStore => services::trust_store(),
        Facility::ClientCertificates => services::client_certificates(),
        Facility::Login => services::login(),
        Facility::Browser => browser::start(),
        Facility::BrowserPolicy => browser::policy(),
        Facility::ThreadPriority => services::thread_priority(),
        Facility::DataFolder => services::data_folder(data_folder),
    }
}

/// Each has a thread, so that one which hangs or panics leaves the others' answers.
fn start(attempt: impl FnOnce() -> Tried + Send + 'static) -> mpsc::Receiver<Tried> {
    let (tell, answer) = mpsc::channel();
    std::thread::spawn(move || tell.send(attempt()));
    answer
}

fn finish(facility: Facility, answer: &mpsc::Receiver<Tried>, deadline: Instant) -> Check {
    let (status, detail) = match answer.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        Ok(Ok(detail)) => (Status::Works, detail),
        Ok(Err(Trouble::Absent(detail))) => (Status::Absent, detail),
        Ok(Err(Trouble::Failed(detail))) => (Status::Failed, detail),
        Err(RecvTimeoutError::Timeout) => (Status::Failed, "timeout".into()),
        Err(RecvTimeoutError::Disconnected) => (Status::Failed, "panic".into()),
    };
    Check { facility, status, detail }
}

/// `name=value` for each figure that there is.
fn listed<const N: usize>(figures: [(&str, Option<f64>); N]) -> String {
    let pair =
        |(name, value): (&str, Option<f64>)| Some(format!("{name}={}", burstscope_model::rounded(value?)));
    figures.into_iter().filter_map(pair).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_that_hangs_or_panics_is_a_failure() {
        let (_keep_waiting, wait) = mpsc::channel::<()>();
        let hung = finish(Facility::Wifi, &start(move || Ok(format!("{:?}", wait.recv()))), Instant::now());
        assert_eq!((hung.status, hung.detail.as_str()), (Status::Failed, "timeout"));
        let broken = finish(Facility::Wifi, &start(|| panic!("on purpose")), Instant::now() + TIME_LIMIT);
        assert_eq!((broken.status, broken.detail.as_str()), (Status::Failed, "panic"));
    }
}
