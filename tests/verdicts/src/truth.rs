//! What the lab knows about a draw, and the ways in which a side can miss it.

use burstscope_model::{Cause, Confidence, Side};
use serde::{Deserialize, Serialize};

/// A fault that was not put in may be listed, but not with this share of the time.
const FALSE_FINDING: f64 = 0.15;
/// The client's clock starts before its first packet, and stops after its last.
const TOTAL_TOLERANCE: f64 = 0.1;
const TOTAL_TOLERANCE_MS: f64 = 20.0;

/// One line of a folder's `truth.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Truth {
    /// The capture, in the same folder.
    pub file: String,
    pub causes: Vec<Cause>,
    /// Other verdicts that are fair.
    pub accept: Vec<Cause>,
    /// By the client's own clock, with the fault and without.
    pub took_ms: f64,
    pub twin_ms: f64,
    /// The client's time is not the wire's: it read late, started slowly or gave up.
    #[serde(default)]
    pub untimed: bool,
    /// The capture alone cannot show the cause.
    #[serde(default)]
    pub live_only: bool,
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

    pub fn is_surely_wrong(&self, side: &Side) -> bool {
        side.verdict.confidence == Confidence::High && !self.is_fair(side.verdict.cause)
    }

    /// Empty if the side is right.
    pub fn misses(&self, side: &Side) -> Vec<String> {
        let mut misses = Vec::new();
        if !self.is_fair(side.verdict.cause) {
            let fair: Vec<&str> = self.causes.iter().chain(&self.accept).map(|cause| cause.code()).collect();
            misses.push(format!("not {}", fair.join(" or ")));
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
