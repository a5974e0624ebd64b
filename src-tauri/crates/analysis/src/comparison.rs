//! Splits the difference between two sides into parts that add up to it.
//!
//! Each side's time is its findings' costs, plus what the replay gives a healthy transfer of its size over
//! its distance, plus a rest. The difference is taken term by term.

use crate::causes::profile;
use crate::repeats::spread;
use crate::replay::Path;
use crate::tcp::USUAL_INITIAL_CWND;
use burstscope_model::*;

/// Two runs of the same test differ by about this much, unless repeats show that they differ by more.
const NOISE_SHARE: f64 = 0.1;
const NOISE: Millis = Millis(10.0);
const FACTORS: [Circumstance; 4] =
    [Circumstance::Size, Circumstance::Distance, Circumstance::FirstWindow, Circumstance::Handshakes];
/// As a share of the difference. Smaller parts are put together as the rest.
pub(crate) const SMALLEST_PART: f64 = 0.01;

/// `None` unless both sides were measured, and each is what was asked for.
pub fn compare(sides: [&Side; 2]) -> Option<Comparison> {
    if sides.iter().any(|side| side.error.is_some() || crate::is_untested(side)) {
        return None;
    }
    let by_speed = sides.iter().all(|side| side.has_caveat(CaveatKind::TimeLimit));
    let common = sides[0].transfer.as_ref()?.bytes.min(sides[1].transfer.as_ref()?.bytes);
    let shortened = by_speed.then(|| sides.map(|side| cut_to(side, common)));
    let sides = shortened.as_ref().map_or(sides, |shortened| shortened.each_ref());
    let slower = usize::from(sides[1].phases.total_ms > sides[0].phases.total_ms);
    let (slow, fast) = (sides[slower], sides[1 - slower]);
    let difference_ms = slow.phases.total_ms - fast.phases.total_ms;

    let cost =
        |side: &Side, cause: Cause| side.finding(cause).map_or(Millis::ZERO, |finding| finding.cost_ms);
    let idle = |side: &Side| side.phases.idle_ms.unwrap_or_default();
    let (slow_transfer, fast_transfer) = (slow.transfer.as_ref()?, fast.transfer.as_ref()?);
    let mut circumstances = factor_shares(slow_transfer, fast_transfer);
    let mut parts = Vec::new();
    for &cause in Cause::ALL {
        // Under a limit that both share, extra bytes cost what they cost the luckier side. That is size's doing.
        let per_byte =
            |side: &Side, transfer: &TransferFacts| cost(side, cause).0 / transfer.bytes.0.max(1) as f64;
        let shared = per_byte(slow, slow_transfer).min(per_byte(fast, fast_transfer));
        let extra_bytes = (slow_transfer.bytes - fast_transfer.bytes).0 as f64;
        let by_size = if profile(cause).limits_speed { Millis(shared * extra_bytes) } else { Millis::ZERO };
        circumstances[0].1 += by_size;
        parts
            .push(Part { reason: Reason::Cause(cause), ms: cost(slow, cause) - cost(fast, cause) - by_size });
    }
    let circumstances = circumstances.into_iter().chain([(Circumstance::Idle, idle(slow) - idle(fast))]);
    parts.extend(circumstances.map(|(reason, ms)| Part { reason: Reason::Circumstance(reason), ms }));
    parts.retain(|part| part.ms.abs() >= Millis(1.0).max(difference_ms * SMALLEST_PART));
    parts.sort_by(|a, b| b.ms.abs().0.total_cmp(&a.ms.abs().0));
    let rest = difference_ms - parts.iter().map(|part| part.ms).sum();
    parts.push(Part { reason: Reason::Circumstance(Circumstance::Rest), ms: rest });

    let alike =
        difference_ms < NOISE.max(slow.phases.total_ms * NOISE_SHARE).max(spread(slow) + spread(fast));
    Some(Comparison {
        slower: slower as u32,
        difference_ms,
        alike,
        parts,
        for_bytes: by_speed.then_some(common),
    })
}

/// Two downloads that both ran out of time took the same time. What differs is how long each needed for the bytes
/// that both got.
fn cut_to(side: &Side, bytes: Bytes) -> Side {
    let mut cut = Side { phases: side.phases.clone(), ..Side::empty(side.source.clone(), side.evidence) };
    let Some(transfer) = &side.transfer else { return cut };
    let share = bytes / transfer.bytes.max(Bytes(1));
    let shrunk = |found: &Finding| {
        let cost_ms = if profile(found.cause).limits_speed { found.cost_ms * share } else { found.cost_ms };
        Finding { cost_ms, ..found.clone() }
    };
    cut.phases.total_ms -= side.phases.transfer_ms.unwrap_or_default() * (1.0 - share);
    cut.findings = side.findings.iter().map(shrunk).collect();
    cut.transfer = Some(TransferFacts { bytes, ..transfer.clone() });
    cut
}

/// The factors multiply, so the order in which they are changed matters. Each gets its effect averaged over
/// all orders (its Shapley value), and those add up exactly.
fn factor_shares(slow: &TransferFacts, fast: &TransferFacts) -> [(Circumstance, Millis); 4] {
    // A transfer that ended within its first window, or whose round trip is unknown, differs in nothing there.
    let healthy_time = |changed: usize| {
        let pair = |factor: usize| if changed & 1 << factor != 0 { (slow, fast) } else { (fast, slow) };
        let rtt = pair(1).0.typical_rtt_ms.or(pair(1).1.typical_rtt_ms).unwrap_or_default();
        let (own, other) = pair(2);
        let initial_cwnd = own
            .first_window_bytes
            .unwrap_or(other.first_window_bytes.unwrap_or(USUAL_INITIAL_CWND).max(own.bytes));
        let path = Path { rtt, initial_cwnd, line: None, window_limit: None };
        rtt * f64::from(pair(3).0.setup_round_trips) + path.replay(pair(0).0.bytes)
    };
    // The share of the 24 orders in which a factor comes right after 0, 1, 2 or 3 given others.
    const WEIGHTS: [f64; 4] = [1.0 / 4.0, 1.0 / 12.0, 1.0 / 12.0, 1.0 / 4.0];
    std::array::from_fn(|factor| {
        let others = (0..16).filter(|changed| changed & 1 << factor == 0);
        let effect = |changed: usize| {
            (healthy_time(changed | 1 << factor) - healthy_time(changed))
                * WEIGHTS[changed.count_ones() as usize]
        };
        (FACTORS[factor], others.map(effect).sum())
    })
}
