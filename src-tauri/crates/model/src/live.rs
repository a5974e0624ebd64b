//! What a running test tells its watcher.

use crate::{Burst, Bytes, ExperimentKind, Load, Millis, Phases, Side, Throughput, codes, records};

codes! {
    pub enum Stage {
        ProxyDiscovery = "proxy_discovery",
        Dns = "dns",
        Connect = "connect",
        ProxySetup = "proxy_setup",
        Tls = "tls",
        Wait = "wait",
        Transfer = "transfer",
    }

    pub enum PageStage {
        /// Waits for the person to agree that a browser is used.
        Notice = "notice",
        Starting = "starting",
        /// Waits for the person, in a browser that is shown. So do the next two.
        SigningIn = "signing_in",
        Preparing = "preparing",
        Recording = "recording",
        Cold = "cold",
        /// Again, now that the browser knows that the site offers HTTP/3.
        OverHttp3 = "over_http3",
        Warm = "warm",
        Contrast = "contrast",
        WithoutHost = "without_host",
        Alone = "alone",
    }
}

records! {
    /// A whole picture of one side so far, of bounded size, so that a watcher may skip any.
    pub struct LiveSide {
        pub stage: Stage,
        pub phases: Phases,
        pub rtt_ms: Option<Millis>,
        pub received_bytes: Bytes,
        pub expected_bytes: Option<Bytes>,
        pub throughput: Throughput,
        pub bursts: Vec<Burst>,
    }

    #[serde(tag = "event", rename_all = "snake_case")]
    pub enum Progress {
        Running { side: u32, live: Box<LiveSide> },
        Reading { side: u32, fraction: f64 },
        /// Counted from 1.
        Repeating { run: u32, of: u32 },
        Experimenting { side: u32, kind: ExperimentKind },
        /// The few seconds of probing after a download.
        Locating { side: u32 },
        /// The same download with one thing changed.
        Contrasting { side: u32 },
        /// The side as it stands, once it is measured and again after each check. The test may be stopped there.
        Finished { side: u32, result: Box<Side> },
        Page { live: LivePage },
    }

    /// A whole picture of a page's test so far, so that a watcher may skip any.
    pub struct LivePage {
        pub side: u32,
        pub stage: PageStage,
        /// The one that the page has been waiting for, that is blocked, or whose request is tested alone.
        pub host: Option<String>,
        pub elapsed_ms: Millis,
        pub load: Option<Box<Load>>,
        /// From the browser's network log, on the load's clock: the speed of all its connections together, and the
        /// bursts of the busiest.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub traffic: Option<Box<LiveSide>>,
    }
}
