//! Turns an entry's timings into phases that never overlap. Writers differ in what they count inside `connect`.

use crate::entry::Entry;
use crate::lenient::Amount;
use burstscope_model::{Millis, RequestPhases};

/// Writers round each figure to a millisecond.
const ROUNDING: f64 = 1.5;
/// A handshake hardly ever takes longer than a look-up that was this slow, unless the look-up is counted in it.
const SLOW_LOOK_UP: f64 = 500.0;
/// Two figures this close are taken to measure the same stretch.
const SAME_FIGURE: f64 = 0.15;
/// A request that waits for its connection is sent sooner than this after it is ready.
const IDLE_CONNECTION: f64 = 100.0;
/// A day. Some writers put a date where a length of time belongs.
pub const LONGEST: f64 = 86_400_000.0;

pub fn length(amount: &Amount) -> Option<f64> {
    amount.0.filter(|ms| *ms <= LONGEST)
}

/// The phases, and the whole request's length.
pub fn phases(entry: &Entry, is_chromes: bool) -> (RequestPhases, Millis) {
    let timings = &entry.timings;
    let [blocked, dns, connect, tls, send, wait, receive, queued, proxy] = [
        &timings.blocked,
        &timings.dns,
        &timings.connect,
        &timings.ssl,
        &timings.send,
        &timings.wait,
        &timings.receive,
        &timings.queueing,
        &timings.proxy,
    ]
    .map(|amount| length(amount).unwrap_or_default());
    let (stated, by_the_standard) = (length(&entry.time), blocked + dns + connect + send + wait + receive);

    // The standard counts TLS inside `connect`. Firefox adds it on top, which shows in `time`.
    let tls_is_apart = tls > connect + ROUNDING
        || tls > ROUNDING && stated.is_some_and(|time| (by_the_standard + tls - time).abs() <= ROUNDING);
    let tcp = if tls_is_apart { connect } else { (connect - tls).max(0.0) };
    // Chrome's developer tools count the look-up inside `connect` as well, and so twice in `time`.
    let twice = if tcp + ROUNDING >= dns && (is_chromes || dns >= SLOW_LOOK_UP) { dns.min(tcp) } else { 0.0 };
    let tcp = tcp - twice;

    // Firefox may count the whole set-up of a connection as `blocked` too.
    let set_up = dns + tcp + tls;
    let is_repeated = tls_is_apart && (blocked - set_up).abs() <= set_up * SAME_FIGURE;
    let blocked = if is_repeated { 0.0 } else { blocked };

    let queued = queued.min(blocked);
    let proxy = proxy.min(blocked - queued);
    let sum = blocked + dns + tcp + tls + send + wait + receive;
    // A failed request, or one from a writer that keeps no phases, may have only a `time`.
    let unsaid = (stated.unwrap_or_default() - twice - sum).max(0.0);
    let unsaid = if unsaid > ROUNDING && wait + receive == 0.0 { unsaid } else { 0.0 };

    let seen = |ms: f64| (ms > 0.0).then_some(Millis(ms));
    let phases = RequestPhases {
        queued_ms: seen(queued),
        stalled_ms: seen(blocked - queued - proxy),
        proxy_ms: seen(proxy),
        dns_ms: seen(dns),
        connect_ms: seen(tcp),
        tls_ms: seen(tls),
        send_ms: seen(send),
        wait_ms: seen(wait),
        receive_ms: seen(receive),
    };
    (phases, Millis(sum + unsaid))
}

/// WebPageTest tells when a request was sent, and gives it the set-up of a connection that was opened long before.
pub fn start_in_page(entry: &Entry, phases: &mut RequestPhases, duration: &mut Millis) -> Option<Millis> {
    let (sent, begun) = (Millis(length(&entry.sent_at)?), Millis(length(&entry.set_up_at)?));
    let set_up: Millis = [phases.dns_ms, phases.connect_ms, phases.tls_ms].into_iter().flatten().sum();
    if sent - begun > set_up + Millis(IDLE_CONNECTION) {
        (phases.dns_ms, phases.connect_ms, phases.tls_ms, *duration) = (None, None, None, *duration - set_up);
    }
    let once_sent: Millis = [phases.send_ms, phases.wait_ms, phases.receive_ms].into_iter().flatten().sum();
    Some(sent - (*duration - once_sent))
}
