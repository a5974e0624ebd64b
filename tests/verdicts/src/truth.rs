//! What the lab knows about a draw, and the ways in which a side can miss it.

use burstscope_model::{Cause, Confidence, Owner, Place, Side, Verdict};
use serde::{Deserialize, Serialize};

/// A fault that was not put in may be listed, but not with this share of the time.
const FALSE_FINDING: f64 = 0.15;
/// The client's clock starts before its first packet, and stops after its last.
const TOTAL_TOLERANCE: f64 = 0.1;
const TOTAL_TOLERANCE_MS: f64 = 20.0;
/// A page fills in over several frames, so its moment is less sharp than a file's last byte.
pub const PAGE_TOLERANCE: f64 = 0.15;

/// One line of a folder's `truth.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Truth {
    /// In the same folder: the capture over the single link, or the report of a page or of a located file.
    pub file: String,
    pub causes: Vec<Cause>,
    /// Other verdicts that are fair.
    pub accept: Vec<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<Owner>,
    /// By the client's own clock, or the page's. 0 if the load was ended before the page showed its content.
    #[serde(default)]
    pub took_ms: f64,
    /// The same without the fault, where that was run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin_ms: Option<f64>,
    /// The client's time is not the wire's: it read late, started slowly or gave up. Or the page has no clock.
    #[serde(default)]
    pub untimed: bool,
    /// The capture alone cannot show the cause.
    #[serde(default)]
    pub live_only: bool,
    #[serde(default)]
    pub setup: serde_json::Value,
}

impl Truth {
    pub fn name(&self) -> &str {
        self.file.split('.').next().unwrap_or_default()
    }

    pub fn scenario(&self) -> &str {
        self.name().split('-').next().unwrap_or_default()
    }

    pub fn is_fair(&self, cause: Cause) -> bool {
        self.causes.contains(&cause) || self.accept.contains(&cause)
    }

    pub fn has_capture(&self) -> bool {
        self.file.ends_with(".pcap.gz")
    }

    /// The one that is scored. A lack of caching shows only in the second visit.
    pub fn verdict(&self, side: &Side) -> Verdict {
        let warm = side.load.as_ref().and_then(|load| load.warm.as_ref());
        let Some(warm) = warm.filter(|_| self.causes == [Cause::NotCached]) else {
            return side.verdict.clone();
        };
        let confidence = warm.trouble.as_ref().map_or(Confidence::Low, |trouble| trouble.finding.confidence);
        Verdict { cause: warm.cause, confidence, host: warm.host.clone(), ..Verdict::NONE }
    }

    pub fn is_surely_wrong(&self, side: &Side) -> bool {
        self.verdict(side).confidence == Confidence::High && !self.wrong_claims(side).is_empty()
    }

    /// What the verdict says that is not so. To leave a host or a place open is a miss, but no such claim.
    fn wrong_claims(&self, side: &Side) -> Vec<String> {
        let (verdict, mut claims) = (self.verdict(side), Vec::new());
        if !self.is_fair(verdict.cause) {
            let fair: Vec<&str> = self.causes.iter().chain(&self.accept).map(|cause| cause.code()).collect();
            claims.push(format!("not {}", fair.join(" or ")));
        }
        let host = verdict.host.as_ref().filter(|_| self.host.is_some() && verdict.host != self.host);
        claims.extend(host.map(|host| format!("not at {host}")));
        let place = verdict.place.filter(|_| side.path.is_some() && verdict.place != self.place);
        claims.extend(place.map(|place| format!("not at {}", place.code())));
        if verdict.owner == Some(Owner::Site) && self.place.is_some_and(|place| place != Place::Site) {
            claims.push("not the site's".into());
        }
        let owner = verdict.owner.filter(|owner| !self.owners.is_empty() && !self.owners.contains(owner));
        claims.extend(owner.map(|owner| format!("not for {}", owner.code())));
        claims
    }

    /// By what share a page's total misses the time of its content; infinite if that had not come.
    pub fn page_error(&self, side: &Side) -> Option<f64> {
        (!self.has_capture() && !self.untimed).then(|| side.phases.total_ms.0 / self.took_ms - 1.0)
    }

    /// Empty if the side is right. A page's total is scored apart.
    pub fn misses(&self, side: &Side) -> Vec<String> {
        let mut misses = self.wrong_claims(side);
        if self.host.is_some() && side.verdict.host.is_none() {
            misses.push("no host".into());
        }
        if self.place.is_some() && side.path.is_some() && side.verdict.place.is_none() {
            misses.push("no place".into());
        }
        if !self.owners.is_empty() && side.verdict.owner.is_none() {
            misses.push("no owner".into());
        }
        let second =
            side.load.as_ref().and_then(|load| Some(load.warm.as_ref()?.trouble.as_ref()?.finding.cause));
        misses.extend(
            second
                .filter(|cause| !self.is_fair(*cause))
                .map(|cause| format!("{} in the second visit", cause.code())),
        );
        if !self.has_capture() {
            return misses;
        }
        let lacking =
            self.causes.iter().filter(|cause| self.causes.len() > 1 && side.finding(**cause).is_none());
        misses.extend(lacking.map(|cause| format!("no finding {}", cause.code())));
        let accused = side.findings.iter().filter(|found| {
            found.cause.is_fault()
                && !self.is_fair(found.cause)
                && found.cost_ms.0 >= self.took_ms * FALSE_FINDING
        });
        misses.extend(accused.map(|found| format!("false finding {}", found.cause.code())));
        let total = side.phases.total_ms.0;
        if !self.untimed && (total - self.took_ms).abs() > self.took_ms * TOTAL_TOLERANCE + TOTAL_TOLERANCE_MS
        {
            misses.push(format!("total {total:.0} ms"));
        }
        misses
    }
}
