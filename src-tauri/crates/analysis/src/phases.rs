//! Splits a side's total time into phases that add up.

use crate::dialogue::Dialogue;
use crate::trace::Trace;
use burstscope_model::{Hop, Millis, Party, Phases, Time};

/// A client makes its keys within this. A longer pause before the hello is its own, and no part of the handshake.
const HELLO_AT_ONCE: Millis = Millis(15.0);

fn total(parts: impl Iterator<Item = Option<Millis>>) -> Option<Millis> {
    parts.flatten().reduce(|sum, part| sum + part)
}

fn happened(duration: Millis) -> Option<Millis> {
    (duration > Millis::ZERO).then_some(duration)
}

/// As the application timed them: all that is known while a test runs, or if it has no connection.
pub fn of_hops(hops: &[Hop], total_ms: Millis) -> Phases {
    let Some(last) = hops.last() else { return Phases { total_ms, ..Phases::default() } };
    let own_steps = |hop: &Hop| {
        total([hop.proxy_discovery_ms, hop.dns_ms].into_iter()).unwrap_or_default() + hop.failed_attempts_ms()
    };
    // A hop that was only repeated is no redirect.
    let redirected = hops.windows(2).filter(|pair| pair[0].repeated.is_none());
    let redirects =
        redirected.map(|pair| pair[1].start_ms - pair[0].start_ms - own_steps(&pair[0]) - pair[0].login_ms());
    let still_trying = last.attempts.first().map(|first| last.end_ms - first.start_ms);
    Phases {
        proxy_discovery_ms: total(hops.iter().map(|hop| hop.proxy_discovery_ms)),
        dns_ms: total(hops.iter().map(|hop| hop.dns_ms)),
        failed_attempts_ms: happened(hops.iter().map(Hop::failed_attempts_ms).sum()),
        redirects_ms: happened(redirects.sum()),
        connect_ms: last.connected().map(|attempt| attempt.duration_ms).or(still_trying).and_then(happened),
        proxy_setup_ms: last.tunnel_ms(),
        login_ms: happened(hops.iter().map(Hop::login_ms).sum()),
        tls_ms: last.tls_ms,
        wait_ms: last.wait_ms,
        app_wait_ms: last.wait_ms,
        total_ms,
        ..Phases::default()
    }
}

/// Replaces the application's times by the wire's. `end` is when the transfer ended, if later than its data.
pub fn on_the_wire(
    mut phases: Phases,
    origin: Time,
    trace: &Trace,
    dialogue: &Dialogue,
    end: Time,
) -> Phases {
    if let (Some(opened), Some(established)) = (trace.opened, trace.established) {
        phases.connect_ms = happened(established - opened);
    }
    if let Some(handshake) = &dialogue.handshake {
        let ready = trace.established.map(|at| at + phases.proxy_setup_ms.unwrap_or_default());
        let from =
            ready.filter(|ready| handshake.hello_at - *ready < HELLO_AT_ONCE).unwrap_or(handshake.hello_at);
        phases.tls_ms = happened(handshake.done_at.unwrap_or(end) - from);
    }
    let (mut waits, mut transfers, mut idles, mut last) = (Vec::new(), Vec::new(), Vec::new(), None::<Time>);
    for exchange in &dialogue.exchanges {
        let (asked, answered) = (exchange.asked(trace), exchange.answered(trace));
        idles.push(asked.zip(last).map(|((asked, _), last)| (asked - last).positive()));
        waits.push(asked.zip(answered).map(|((_, asked), (answered, _))| (answered - asked).positive()));
        let sending = asked.filter(|_| dialogue.sender == Party::Client);
        transfers.extend([sending, answered].map(|span| span.map(|(first, last)| last - first)));
        last = answered.or(asked).map(|(_, last)| last);
    }
    phases.wait_ms = total(waits.into_iter());
    phases.transfer_ms = total(transfers.into_iter());
    phases.idle_ms = total(idles.into_iter()).and_then(happened);
    let overtime = last.map_or(Millis::ZERO, |last| (end - last).positive());
    let is_unanswered = dialogue.exchanges.last().is_some_and(|last| last.response.is_empty());
    match &mut phases.transfer_ms {
        Some(transfer) if !is_unanswered || dialogue.sender == Party::Client => *transfer += overtime,
        _ => phases.wait_ms = total([phases.wait_ms, happened(overtime)].into_iter()),
    }
    let began = |exchanges: &[crate::dialogue::Exchange]| Some(exchanges.first()?.asked(trace)?.0);
    if let Some((first, real)) = began(&dialogue.redirects).zip(began(&dialogue.exchanges)) {
        phases.redirects_ms = total([phases.redirects_ms, Some(real - first)].into_iter());
    }
    phases.total_ms = (last.map_or(end, |last| last.max(end)) - origin).positive();
    with_remainder(phases)
}

pub fn with_remainder(phases: Phases) -> Phases {
    let p = &phases;
    let setup = [
        p.proxy_discovery_ms,
        p.dns_ms,
        p.failed_attempts_ms,
        p.redirects_ms,
        p.connect_ms,
        p.proxy_setup_ms,
        p.tls_ms,
        p.login_ms,
    ];
    let named = total(setup.into_iter().chain([p.wait_ms, p.transfer_ms, p.idle_ms])).unwrap_or_default();
    Phases { other_ms: happened(phases.total_ms - named), total_ms: phases.total_ms.max(named), ..phases }
}
