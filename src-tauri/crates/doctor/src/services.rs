//! The system's libraries, settings and programs.

use crate::site::Site;
use crate::{Tried, Trouble};
use burstscope_fetch::facilities;
use std::io::Write;
use std::path::Path;
use url::Url;

const SCRIPT: &str =
    r#"function FindProxyForURL(url, host) { return "PROXY a.invalid:1; PROXY b.invalid:2; DIRECT"; }"#;
const ROUTES: [&str; 3] = ["http://a.invalid:1", "http://b.invalid:2", "direct://"];

fn absent() -> Trouble {
    Trouble::Absent(String::new())
}

pub fn capture_helper() -> Tried {
    let program = burstscope_capture::helper::program()?;
    program.is_file().then(String::new).ok_or_else(absent)
}

pub fn proxy_settings() -> Tried {
    facilities::proxy_settings().map(Into::into).ok_or_else(absent)
}

/// The site is only shown to the script, and the proxies that it names are not used.
pub fn proxy_script() -> Tried {
    if !facilities::RUNS_ANY_PROXY_SCRIPT {
        return Err(absent());
    }
    let server = Site::serve("application/x-ns-proxy-autoconfig", SCRIPT.as_bytes())?;
    let (script, site) = (Url::parse(&server.url("proxy.pac"))?, Url::parse("http://site.invalid/")?);
    match facilities::run_proxy_script(&script, &site) {
        Some(routes) if routes == ROUTES => Ok(format!("routes={}", routes.len())),
        Some(routes) => Err(Trouble::Failed(routes.join(" "))),
        None => Err(Trouble::Failed("no answer".into())),
    }
}

pub fn trust_store() -> Tried {
    facilities::open_trust_store().map(|()| String::new()).map_err(Trouble::Absent)
}

pub fn client_certificates() -> Tried {
    burstscope_fetch::system_certificates().map(|count| format!("count={count}")).map_err(Trouble::Absent)
}

pub fn login() -> Tried {
    burstscope_fetch::login_library().map_err(Trouble::Absent)
}

pub fn thread_priority() -> Tried {
    facilities::wakes_promptly().then(String::new).ok_or_else(absent)
}

/// Only the kind of error is told, since its message holds the path, and so the user's name.
pub fn data_folder(folder: &Path) -> Tried {
    let written =
        std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)?.write_all(b"x"));
    written.map(|()| String::new()).map_err(|error| Trouble::Failed(error.kind().to_string()))
}
