//! A capture of a browser has many connections. The user waited for the one that lost the most time, which is
//! often one that carried no data.

use crate::verdict;
use burstscope_model::*;

/// About where a wait breaks a person's train of thought. Any page has shorter ones that hold nothing up.
pub(crate) const WAITED_FOR: Millis = Millis(1_000.0);
/// Beside a long download, a fault must cost this share of it to be the news.
const SHARE_OF_THE_LARGEST: f64 = 0.15;

pub struct Suspect {
    pub side: Side,
    /// Whether the user cannot have been waiting for it.
    pub is_background: bool,
}

fn loss(side: &Side) -> Option<&Finding> {
    side.finding(side.verdict.cause)
}

/// Of a capture's suspects, the main one first: the index of the one to show.
fn slowest(suspects: &[Suspect]) -> usize {
    let fault = |suspect: &Suspect| {
        let fault = loss(&suspect.side).filter(|found| found.cause.is_fault() && !suspect.is_background);
        fault.map_or(Millis::ZERO, |found| found.cost_ms)
    };
    let Some(main) = suspects.first() else { return 0 };
    let busy = main.side.phases.total_ms - main.side.phases.idle_ms.unwrap_or_default();
    let bar = WAITED_FOR.max(busy * SHARE_OF_THE_LARGEST).max(fault(main));
    let worse = suspects.iter().enumerate().filter(|(_, suspect)| fault(suspect) > bar);
    worse.max_by(|a, b| fault(a.1).0.total_cmp(&fault(b.1).0)).map_or(0, |(index, _)| index)
}

/// Keeps the slowest, and lists the others that lost time beside it.
pub fn among_others(suspects: Vec<Suspect>) -> Option<Side> {
    let index = slowest(&suspects);
    let mut sides: Vec<Side> = suspects.into_iter().map(|suspect| suspect.side).collect();
    let mut side = (index < sides.len()).then(|| sides.remove(index))?;
    let describe = |other: &Side| {
        let found = loss(other).filter(|found| found.cost_ms >= WAITED_FOR)?;
        let name = other.hops.last()?.url.clone();
        Some(SlowConnection {
            number: other.source.connection?,
            server: other.server?,
            name,
            cause: found.cause,
            cost_ms: found.cost_ms,
        })
    };
    side.other_slow = sides.iter().filter_map(describe).collect();
    side.other_slow.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    // Packets do not show which connection the page was waiting for.
    if index > 0 || side.other_slow.iter().any(|other| other.cause != side.verdict.cause) {
        let basis = verdict::basis_of(&mut side);
        basis.confidence_limit = basis.confidence_limit.min(Confidence::Medium);
        verdict::conclude(&mut side);
    }
    Some(side)
}
