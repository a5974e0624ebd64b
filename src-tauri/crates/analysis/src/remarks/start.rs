//! Remarks on the handshake and the first bytes.

use crate::causes::Observed;
use crate::measure::{Measured, silences};
use crate::payload::Content;
use crate::tcp::{FULL_RWND, MIN_CWND_SEGMENTS, USUAL_INITIAL_CWND};
use crate::transfer::Transfer;
use burstscope_model::*;

/// Tuned servers start with up to about 50 segments; beyond 60 there is no slow start to speak of.
const BEYOND_ANY_TUNING: f64 = 6.0;
/// Content networks commonly start with up to 30.
const BEYOND_USUAL_TUNING: f64 = 3.0;
/// In this many rounds, the slowest slow start grows by more than this factor.
const ROUNDS_TO_GROW: usize = 4;
const LEAST_GROWTH: f64 = 1.5;
/// The initial window before RFC 6928.
const OLD_INITIAL_CWND_SEGMENTS: f64 = 4.0;
/// As a share of today's initial window. An ordinary chain outgrows the old one.
const SMALLEST_LONG_CHAIN: f64 = 0.3;
/// As a share of the RTT, less jitter.
const ANOTHER_ROUND_TRIP: f64 = 0.8;

pub fn first_window(observed: &Observed, transfer: &Transfer) -> Option<Remark> {
    let window =
        transfer.initial_cwnd().filter(|_| transfer.sender == Party::Server && observed.relay.is_none())?;
    // Less than a full segment is all that the server had to say, not all that it may send.
    if window < transfer.mss * MIN_CWND_SEGMENTS || transfer.rounds[0].bytes < transfer.mss {
        return None;
    }
    let figures = Figures::of(Figure::Window, window).and(Figure::Count, (window / transfer.mss).round());
    // A sender that opens at its own cap, or at all that the receiver offers, has skipped slow start just the same.
    let never_grew = transfer.rounds.len() >= ROUNDS_TO_GROW
        && transfer.rounds.iter().all(|round| round.bytes <= window * LEAST_GROWTH);
    let opens_at_its_most = never_grew || transfer.rounds[0].rwnd_used > FULL_RWND;
    let factor = window / USUAL_INITIAL_CWND;
    let request = observed.connection?.1.exchanges.first()?.request_bytes;
    if request > Bytes::ZERO
        && (factor > BEYOND_ANY_TUNING || opens_at_its_most && factor > BEYOND_USUAL_TUNING)
    {
        let figures = figures.and(Figure::Request, request).and(Figure::Factor, (window / request).round());
        return Some(RemarkKind::SkipsSlowStart.with(figures));
    }
    // A first burst that the application or a full link cut short is not the first window.
    transfer.in_slow_start[0].then(|| RemarkKind::FirstWindow.with(figures))
}

/// A record can be read only when all of it has arrived, so one that outgrows the first burst waits a round.
pub fn large_tls_record(transfer: &Transfer) -> Option<Remark> {
    let first = transfer.segments().next()?;
    let Content::Sealed { first: size, .. } = first.content else { return None };
    let size = Bytes(size.into());
    let whole = transfer.segments().find(|segment| segment.end() >= first.start + size)?;
    let delay = whole.at - first.at;
    let spans_bursts = size > transfer.mss * OLD_INITIAL_CWND_SEGMENTS && whole.at > transfer.rounds[0].last;
    spans_bursts.then(|| {
        RemarkKind::LargeTlsRecord.with(Figures::of(Figure::Size, size).and(Figure::Duration, delay))
    })
}

pub fn certificate_round_trip(observed: &Observed) -> Option<Remark> {
    let (trace, dialogue) = observed.connection?;
    let (handshake, rtt) = (dialogue.handshake.as_ref()?, trace.rtt?.least);
    let needed_another = handshake.certificate_took > rtt * ANOTHER_ROUND_TRIP
        && handshake.certificate_bytes > USUAL_INITIAL_CWND * SMALLEST_LONG_CHAIN;
    let figures = Figures::of(Figure::Size, handshake.certificate_bytes).and(Figure::Duration, rtt);
    needed_another.then(|| RemarkKind::CertificateRoundTrip.with(figures))
}

pub fn tls12_round_trip(observed: &Observed) -> Option<Remark> {
    let (trace, dialogue) = observed.connection?;
    let handshake = dialogue.handshake.as_ref()?;
    let figures = Figures::of(Figure::Duration, trace.rtt?.least);
    (!handshake.is_tls13 && handshake.flights > 1).then(|| RemarkKind::Tls12RoundTrip.with(figures))
}

pub fn awaited_continue(observed: &Observed, measured: &Measured) -> Option<Remark> {
    let in_upload =
        silences::before_the_body(measured).filter(|_| !observed.is_live).map(|silence| silence.length);
    let waited: Millis =
        observed.pauses_before_small_bodies().map(|(from, until)| until - from).chain(in_upload).sum();
    (waited > Millis::ZERO).then(|| RemarkKind::AwaitedContinue.with(Figures::of(Figure::Duration, waited)))
}
