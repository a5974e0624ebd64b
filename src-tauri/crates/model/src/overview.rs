//! Results that are made of many tests: a watch, a check of several sites, and what is usual for one.

use crate::{Cause, Confidence, FailureKind, Millis, Place, Side, codes, records};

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
        /// That of an error page which came instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub status: Option<u16>,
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
        /// The tester's clock less UTC, so that "Tuesday" means the same to every reader.
        pub utc_offset_minutes: i32,
        pub changes: Vec<Change>,
    }
}

impl Glance {
    pub fn of(side: &Side) -> Glance {
        Glance {
            total_ms: side.phases.total_ms,
            cause: side.verdict.cause,
            place: side.verdict.place,
            error: side.error.as_ref().map(|error| error.code),
            rtt_ms: side.rtt_ms,
            status: side.instead.as_ref().and_then(|instead| instead.status).filter(|status| *status >= 400),
        }
    }

    /// Otherwise its time is that of a failure, or of an error page that came instead.
    pub fn is_measured(&self) -> bool {
        self.error.is_none() && self.cause != Cause::NotTested
    }

    /// Half as long again, and by enough to notice. A failure is the slowest of all.
    pub fn is_slow_against(&self, usual: Millis) -> bool {
        !self.is_measured() || self.total_ms > (usual * 1.5).max(usual + Millis(100.0))
    }

    /// The lower quartile, which holds even where most tests were slow.
    pub fn usual<'a>(glances: impl Iterator<Item = &'a Glance>) -> Option<Millis> {
        let mut totals: Vec<f64> = glances.filter(|it| it.is_measured()).map(|it| it.total_ms.0).collect();
        totals.sort_by(f64::total_cmp);
        totals.get(totals.len().saturating_sub(1) / 4).copied().map(Millis)
    }

    pub fn outcome(&self) -> Finish {
        match (self.error, self.status) {
            (Some(failure), _) => Finish::Failed(failure),
            (None, Some(status)) => Finish::ErrorPage(status),
            (None, None) => Finish::Judged(self.cause, self.place),
        }
    }
}

/// How a test ended, as far as that tells one trouble from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Judged(Cause, Option<Place>),
    ErrorPage(u16),
    Failed(FailureKind),
}

impl WatchLog {
    pub fn of_side(&self, side: usize) -> impl Iterator<Item = (&WatchedRun, &Glance)> + Clone {
        self.runs.iter().filter_map(move |run| Some((run, run.sides.get(side)?)))
    }

    pub fn usual(&self, side: usize) -> Option<Millis> {
        Glance::usual(self.of_side(side).map(|(_, glance)| glance))
    }

    pub fn slow(&self, side: usize) -> Vec<(&WatchedRun, &Glance)> {
        let usual = self.usual(side).unwrap_or_default();
        self.of_side(side).filter(|(_, glance)| glance.is_slow_against(usual)).collect()
    }

    /// The side with the most slow runs, and the first where they tie.
    pub fn worse_side(&self) -> usize {
        usize::from(self.slow(1).len() > self.slow(0).len())
    }

    /// How the slow runs ended, or all of them if none was slow, with their counts. What took most time in all comes
    /// first, so that two hangs outweigh three hiccups. A failure counts as long as the longest run.
    pub fn outcomes(&self, side: usize) -> Vec<(Finish, usize)> {
        let slow = self.slow(side);
        let runs = if slow.is_empty() { self.of_side(side).collect() } else { slow };
        let longest = runs.iter().map(|(_, glance)| glance.total_ms).fold(Millis::ZERO, Millis::max);
        let mut sums = std::collections::BTreeMap::new();
        for (_, glance) in runs {
            let (count, time) = sums.entry(glance.outcome()).or_insert((0, Millis::ZERO));
            *count += 1;
            *time += if glance.is_measured() { glance.total_ms } else { longest };
        }
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by(|(_, a), (_, b)| b.1.0.total_cmp(&a.1.0).then(b.0.cmp(&a.0)));
        sums.into_iter().map(|(outcome, (count, _))| (outcome, count)).collect()
    }
}
