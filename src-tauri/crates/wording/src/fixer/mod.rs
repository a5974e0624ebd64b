//! For whoever fixes it: the request to look up, what to change on that machine, and a check that can fail.

mod checks;
mod curl;
mod remedies;
mod request;
#[cfg(test)]
mod tests;

pub use checks::{check, to_repeat, wireshark};
pub use remedies::remedies;
pub use request::Request;

use burstscope_model::Side;

#[derive(Debug, Clone, Copy, PartialEq)]
enum System {
    Linux,
    MacOs,
    Windows,
}

impl System {
    /// All three where the report does not tell.
    fn of_user(side: &Side) -> &'static [System] {
        match side.context.as_ref().map(|context| context.os.to_lowercase()) {
            Some(os) if os.contains("windows") => &[System::Windows],
            Some(os) if os.contains("mac") => &[System::MacOs],
            Some(_) => &[System::Linux],
            None => &[System::Linux, System::MacOs, System::Windows],
        }
    }

    fn of_server(request: &Request) -> &'static [System] {
        if request.software() == Some("iis") { &[System::Windows] } else { &[System::Linux] }
    }

    fn name(self) -> &'static str {
        match self {
            System::Linux => "Linux",
            System::MacOs => "macOS",
            System::Windows => "Windows",
        }
    }
}
