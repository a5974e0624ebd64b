//! Evidence beyond one download: repeats, experiments that change one thing, and this computer's own delay.

use crate::{Bytes, Cause, FailureKind, Millis, Rate, codes, records};

/// What the experiments of one request may use in all, for each side.
pub const BUDGET_BYTES: Bytes = Bytes(400_000_000);
pub const BUDGET_TIME: Millis = Millis(60_000.0);
pub const MOST_RUNS: u32 = 100;
pub const MOST_CONNECTIONS: u32 = 128;

codes! {
    pub enum ExperimentKind {
        Parallel = "parallel",
        Pause = "pause",
        Warm = "warm",
        Addresses = "addresses",
        Protocols = "protocols",
        Route = "route",
        Again = "again",
    }

    /// What an experiment can show, and so what a verdict can predict.
    pub enum Showing {
        Scales = "scales",
        DoesNotScale = "does_not_scale",
        Burst = "burst",
        NoBurst = "no_burst",
        WarmIsFaster = "warm_is_faster",
        WarmIsNoFaster = "warm_is_no_faster",
        OneIsWorse = "one_is_worse",
        Alike = "alike",
        Persists = "persists",
        Gone = "gone",
        NothingToCompare = "nothing_to_compare",
        OverBudget = "over_budget",
        ServerBusy = "server_busy",
        Inconclusive = "inconclusive",
    }

    /// What it did to the verdict.
    pub enum Effect {
        Confirmed = "confirmed",
        Weakened = "weakened",
        Changed = "changed",
    }

    pub enum TrialKind {
        Connections = "connections",
        AtOnce = "at_once",
        AfterPause = "after_pause",
        Cold = "cold",
        Warm = "warm",
        Resumed = "resumed",
        NotResumed = "not_resumed",
        Address = "address",
        Protocol = "protocol",
        Proxy = "proxy",
        Direct = "direct",
    }
}

records! {
    pub struct Experiment {
        pub kind: ExperimentKind,
        pub trials: Vec<Trial>,
        /// The verdict that was put to the test, and what it predicted.
        pub prediction: Option<(Cause, Showing)>,
        pub result: Showing,
        pub effect: Option<Effect>,
    }

    pub struct Trial {
        pub kind: TrialKind,
        /// The count of connections, the address or the protocol.
        pub label: String,
        pub error: Option<FailureKind>,
        pub total_ms: Millis,
        /// Until the first byte of the response.
        pub setup_ms: Option<Millis>,
        pub bytes: Bytes,
        /// Of all its connections together.
        pub speed_rate: Option<Rate>,
        /// The best speed over a round trip or more.
        pub peak_rate: Option<Rate>,
        pub connections: u32,
        pub lost_packets: Option<u32>,
        pub verdict: Option<Cause>,
    }

    /// The side itself is the run whose time is the median.
    pub struct Repeats {
        /// In the order in which they ran.
        pub runs: Vec<RunSummary>,
        /// A fault of the first run alone, of a kind that a cache cures.
        pub first_run_only: Option<Cause>,
        /// Other faults that some runs had and some did not.
        pub intermittent: Vec<Cause>,
    }

    pub struct RunSummary {
        pub total_ms: Millis,
        pub cause: Cause,
        pub error: Option<FailureKind>,
    }

    /// Time that data spent inside this computer.
    pub struct HostDelay {
        pub write_to_wire: Histogram,
        pub wire_to_read: Histogram,
    }

    #[derive(Default)]
    pub struct Histogram {
        /// Below 0.01 ms, then by powers of ten, and last 1 s or more.
        pub counts: Vec<u32>,
        pub p50_ms: Millis,
        pub p90_ms: Millis,
        pub p99_ms: Millis,
        pub most_ms: Millis,
    }
}

impl Trial {
    pub fn empty(kind: TrialKind, label: impl ToString) -> Trial {
        Trial {
            kind,
            label: label.to_string(),
            error: None,
            total_ms: Millis::ZERO,
            setup_ms: None,
            bytes: Bytes::ZERO,
            speed_rate: None,
            peak_rate: None,
            connections: 1,
            lost_packets: None,
            verdict: None,
        }
    }
}

impl Repeats {
    /// The times of the runs that did not fail, the quickest first.
    pub fn times(&self) -> Vec<Millis> {
        let mut times: Vec<Millis> =
            self.runs.iter().filter(|run| run.error.is_none()).map(|run| run.total_ms).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        times
    }
}
