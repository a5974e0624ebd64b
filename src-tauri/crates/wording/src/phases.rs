//! A side's phases in words. They add up to its total.

use crate::{PhaseText, Words, side, units};
use burstscope_model::*;

/// In the order in which they happen in a download.
pub const PHASES: [&str; 12] = [
    "proxy_discovery",
    "dns",
    "failed_attempts",
    "redirects",
    "connect",
    "proxy_setup",
    "tls",
    "login",
    "wait",
    "transfer",
    "idle",
    "other",
];

pub fn explain(side: &Side, words: &Words) -> Vec<PhaseText> {
    let phases = &side.phases;
    let named = [
        phases.proxy_discovery_ms,
        phases.dns_ms,
        phases.failed_attempts_ms,
        phases.redirects_ms,
        phases.connect_ms,
        phases.proxy_setup_ms,
        phases.tls_ms,
        phases.login_ms,
        phases.wait_ms,
        phases.transfer_ms,
        phases.idle_ms,
    ];
    let other = phases.total_ms - named.iter().flatten().copied().sum();
    let is_missed = units::duration(phases.total_ms - other) != units::duration(phases.total_ms);
    let is_large = other > Millis(1.0).max(phases.total_ms * 0.01);
    let other = Some(other).filter(|other| is_large || is_missed && *other >= Millis(0.1));
    let all = PHASES.into_iter().zip(named.into_iter().chain([other]));
    let mut all: Vec<(&str, Millis)> = all.filter_map(|(code, ms)| Some((code, ms?))).collect();
    let wait = all.windows(2).position(|pair| (pair[0].0, pair[1].0) == ("wait", "transfer"));
    // An upload's answer comes after its data.
    if let Some(wait) = wait.filter(|_| side.upload.is_some()) {
        all.swap(wait, wait + 1);
    }
    let amounts = units::adding_up(&all.iter().map(|(_, ms)| *ms).collect::<Vec<_>>());
    let text = |((code, ms), amount): ((&str, Millis), String)| {
        let key = match code {
            "other" if side.load.is_some() => "phase-browser".into(),
            "transfer" if side::is_upload(side) => "phase-sending".into(),
            _ => format!("phase-{code}"),
        };
        let label = summed(words.plain(&key), occurrences(code, side), words);
        PhaseText { code: code.into(), label, meaning: words.plain(&format!("{key}.meaning")), ms, amount }
    };
    all.into_iter().zip(amounts).map(text).collect()
}

/// A sum of several waits must not be read as one long one.
pub fn summed(label: String, count: usize, words: &Words) -> String {
    if count > 1 { words.say("summed", &[("label", &label), ("parts", &count.to_string())]) } else { label }
}

fn occurrences(code: &str, side: &Side) -> usize {
    let Some(load) = &side.load else {
        let requests = side.caveats.iter().find(|caveat| caveat.kind == CaveatKind::SeveralRequests);
        return match code {
            "dns" => side.hops.iter().filter(|hop| hop.dns_ms.is_some()).count(),
            "wait" | "transfer" => {
                requests.and_then(|it| it.figures.get(Figure::Count)).unwrap_or(1.0) as usize
            }
            _ => 1,
        };
    };
    let kind = if code == "transfer" { "receive" } else { code };
    let steps =
        load.chain.iter().filter(|step| step.kind.code() == kind && step.cause != Some(Cause::Redirects));
    let mut requests: Vec<Option<u32>> = steps.map(|step| step.request).collect();
    requests.dedup();
    requests.len()
}

/// Whether a test that stopped short got past the phase that would clear this cause.
pub fn was_passed(cause: Cause, side: &Side) -> bool {
    let phases = &side.phases;
    let begun = [phases.dns_ms, phases.connect_ms, phases.tls_ms, phases.wait_ms, phases.transfer_ms];
    let phase = match cause {
        Cause::SlowDns => 0,
        Cause::ConnectRetry => 1,
        Cause::SlowTls => 2,
        Cause::ServerWait => 3,
        _ => 4,
    };
    match &side.error {
        // A prompt refusal says nothing of how promptly the real thing would come.
        _ if side::is_untested(side) && phase >= 3 => false,
        // The last phase that began is the one that failed, and a server's refusal of TLS may come as late as its answer.
        Some(failure) if ["tls", "certificate"].iter().any(|it| failure.code.code().contains(it)) => {
            phase < 2
        }
        Some(_) if phase == 3 => side.response().is_some() && phases.transfer_ms.is_some(),
        Some(_) => begun[phase + 1..].iter().any(Option::is_some),
        None => true,
    }
}
