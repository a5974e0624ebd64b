//! What to test and how. Nothing here is secret, so it may be saved and sent.

use crate::{ExperimentKind, UserAction, codes, records};

codes! {
    pub enum Family {
        V4 = "ipv4",
        V6 = "ipv6",
    }

    #[derive(Default)]
    pub enum CaptureMode {
        Off = "off",
        /// Where this process has the rights already. Never prompts.
        #[default]
        IfPossible = "if_possible",
        /// Failing that, through the helper, with the system's consent.
        Ask = "ask",
    }
}

records! {
    #[derive(Default)]
    #[serde(default)]
    pub struct TestOptions {
        /// Where an address is a small page, also test a large file of the site's own.
        pub large_file: bool,
        pub capture: CaptureMode,
        pub family: Option<Family>,
        pub max_megabytes: Option<f64>,
        pub max_seconds: Option<f64>,
        /// How often each side is fetched; once if null.
        pub runs: Option<u32>,
        /// Run the experiments that tell the verdict from its look-alikes.
        pub confirm: bool,
        pub experiments: Vec<ExperimentKind>,
        /// The most connections at once in the parallel experiment; 16 if null.
        pub connections: Option<u32>,
    }

    /// What the helpdesk asks a user to run.
    #[derive(Default)]
    pub struct TestRequest {
        pub addresses: Vec<String>,
        pub options: TestOptions,
        pub ticket: Option<String>,
        /// Absent where it is the opening that is slow.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub action: Option<UserAction>,
    }

    pub struct Helpdesk {
        pub name: Option<String>,
        /// For mail.
        pub address: String,
    }

    /// All that a request link holds.
    pub struct RequestLink {
        pub request: TestRequest,
        pub helpdesk: Option<Helpdesk>,
    }
}

/// How a request link begins.
pub const LINK_PREFIX: &str = "burstscope://test";

/// The range of a size limit in megabytes, and of a time limit in seconds.
pub const LIMIT_RANGE: std::ops::RangeInclusive<f64> = 1e-6..=1e6;
