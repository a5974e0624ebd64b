//! The same page again, with what the first load left in the cache. It is the visit that people make daily.

use super::delivery::is_file;
use super::judge_load;
use crate::candidates::{Candidates, OF_A_PAGE};
use burstscope_model::*;
use rustc_hash::FxHashSet;

pub fn judge(first: &Side, warm: &Side) -> Option<WarmLoad> {
    let (cold, mut load) = (first.load.as_ref()?, warm.load.clone().filter(|_| warm.error.is_none())?);
    // An address has lost its query, so the size must tell that it is the same file.
    let files = cold.requests.iter().filter(|request| is_file(request) && request.status == Some(200));
    let files: FxHashSet<_> =
        files.map(|request| (&request.url, request.content_bytes.map(|it| it.0))).collect();
    for request in &mut load.requests {
        request.is_repeat = request.status == Some(304)
            || files.contains(&(&request.url, request.content_bytes.map(|it| it.0)));
    }
    let warm = judge_load(warm.source.clone(), load);
    let load = warm.load.as_ref()?;
    let is_cached = |request: &&LoadRequest| request.served == Served::Cache || request.status == Some(304);
    Some(WarmLoad {
        total_ms: warm.phases.total_ms,
        requests: load.requests.len() as u32,
        from_cache: load.requests.iter().filter(is_cached).count() as u32,
        wire_bytes: load.wire_bytes(),
        cause: warm.verdict.cause,
        host: warm.verdict.host.clone(),
        trouble: trouble(first, &warm),
    })
}

fn trouble(first: &Side, warm: &Side) -> Option<WarmTrouble> {
    use Cause::*;
    let found = warm.finding(warm.verdict.cause).filter(|found| found.cost_ms >= OF_A_PAGE.sure.0)?;
    let most = match (first.verdict.cause, found.cause) {
        // Size and distance would cost the first visit alone, if the files were kept.
        (RoundTrips | LinkCapacity | HeavyPage | NotCompressed | ConnectionLimit | FarHost, NotCached) => {
            warm.verdict.confidence
        }
        // What one visit of two met may have been bad luck.
        (RoundTrips, _) if warm.phases.total_ms - first.phases.total_ms >= OF_A_PAGE.sure.0 => {
            Confidence::Medium
        }
        _ => return None,
    };
    let (cold, load) = (first.load.as_ref()?, warm.load.as_ref()?);
    let named = load.culprit(found.cause).and_then(|index| load.request(index));
    let confidence = found.confidence.min(most);
    Some(WarmTrouble {
        finding: Finding {
            confidence,
            owner_confidence: found.owner_confidence.min(Some(confidence)),
            ..found.clone()
        },
        request: named
            .and_then(|named| cold.requests.iter().position(|it| it.url == named.url))
            .map(|at| at as u32),
        total_if_fixed_ms: warm.verdict.total_if_fixed_ms.unwrap_or(warm.phases.total_ms - found.cost_ms),
    })
}

pub fn weigh(candidates: &mut Candidates) {
    let side = candidates.side;
    let Some(warm) = side.load.as_ref().and_then(|load| load.warm.as_ref()) else { return };
    if let Some(trouble) = &warm.trouble {
        candidates.offer(trouble.finding.clone(), side.phases.total_ms - trouble.total_if_fixed_ms);
    }
    if warm.total_ms > Side::LONG_WAIT {
        candidates.basis.healthy_confidence =
            candidates.basis.healthy_confidence.min(Some(Confidence::Medium));
    }
}
