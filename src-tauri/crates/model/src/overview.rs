//! Results that are made of many tests: a watch, a check of several sites, and what is usual for one.

use crate::{Bytes, Cause, Confidence, FailureKind, InterfaceKind, Millis, Place, Side, codes, records};

/// A week of tests once a minute. Beyond it the oldest go.
pub const MOST_WATCHED_RUNS: usize = 10_080;
pub const MOST_CHECKED_SITES: usize = 6;

codes! {
    /// What differs between a slow test and the usual ones.
    pub enum Change {
        VpnOn = "vpn_on",
        VpnOff = "vpn_off",
        ProxyOn = "proxy_on",
        NowWireless = "now_wireless",
        WeakerSignal = "weaker_signal",
        LargerFile = "larger_file",
        LongerWay = "longer_way",
    }

    pub enum CheckupAnswer {
        AllFine = "all_fine",
        /// The trouble is on a part that every site shares.
        JustYou = "just_you",
        /// It is further out, or other sites are fine over the same connection.
        NotYou = "not_you",
        Open = "open",
    }
}

records! {
    /// One side of one test, in brief.
    pub struct Glance {
        pub total_ms: Millis,
        pub cause: Cause,
        pub place: Option<Place>,
        pub error: Option<FailureKind>,
        pub rtt_ms: Option<Millis>,
    }

    /// The report's own sides are those of the run that shows the trouble best.
    pub struct WatchLog {
        pub every_seconds: u32,
        /// The watcher's clock less UTC, so that "afternoon" means the same to every reader.
        pub utc_offset_minutes: i32,
        pub runs: Vec<WatchedRun>,
    }

    pub struct WatchedRun {
        /// UTC, as in RFC 3339.
        pub at: String,
        pub sides: Vec<Glance>,
    }

    /// "Is it just me?" The report's own side is the site that shows the answer best.
    pub struct Checkup {
        pub answer: CheckupAnswer,
        pub confidence: Confidence,
        pub place: Option<Place>,
        pub sites: Vec<CheckedSite>,
    }

    pub struct CheckedSite {
        pub name: String,
        pub glance: Glance,
    }

    /// Earlier tests of the same address from this computer.
    pub struct Usual {
        pub total_ms: Millis,
        pub tests: u32,
        /// When the run of slow tests that ends with this one began: UTC, as in RFC 3339. Null if this one is not slow.
        pub slow_since: Option<String>,
        pub changes: Vec<Change>,
    }
}

/// All that is compared between tests of one address.
#[derive(Debug, Clone, PartialEq)]
pub struct Precedent {
    pub at: String,
    pub glance: Glance,
    pub bytes: Option<Bytes>,
    pub vpn: Option<bool>,
    pub has_proxy: bool,
    pub link: Option<InterfaceKind>,
    pub signal_dbm: Option<i32>,
}

impl Glance {
    pub fn of(side: &Side) -> Glance {
        Glance {
            total_ms: side.phases.total_ms,
            cause: side.verdict.cause,
            place: side.verdict.place,
            error: side.error.as_ref().map(|error| error.code),
            rtt_ms: side.rtt_ms,
        }
    }
}

impl Precedent {
    pub fn of(side: &Side, at: &str) -> Precedent {
        let link = side.path.as_ref().and_then(|path| path.link.as_ref());
        let interface = side.context.as_ref().and_then(|context| context.interface.as_ref());
        Precedent {
            at: at.into(),
            glance: Glance::of(side),
            bytes: side.transfer.as_ref().map(|transfer| transfer.bytes),
            vpn: link.map(|link| link.vpn).or(interface.map(|interface| interface.vpn)),
            has_proxy: side.hops.last().is_some_and(|hop| hop.proxy.is_some()),
            link: link.map(|link| link.kind).or(interface.map(|interface| interface.kind)),
            signal_dbm: link.and_then(|link| link.wifi?.signal_dbm),
        }
    }
}
