//! Remarks on the handshake and the first bytes.

use crate::causes::Case;
use crate::payload::Content;
use crate::replay::USUAL_FIRST_WINDOW;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Tuned servers start with up to about 50 segments; beyond 60 there is no slow start to speak of.
const BEYOND_ANY_TUNING: f64 = 6.0;

pub fn first_window(case: &Case, transfer: &Transfer) -> Option<Remark> {
    let window =
        transfer.first_window().filter(|_| transfer.sender == Party::Server && case.relay.is_none())?;
    // Less than a full segment is all that the server had to say, not all that it may send.
    if window < transfer.mss * 2.0 || transfer.rounds[0].bytes < transfer.mss {
        return None;
    }
    let figures = Figures::of(Figure::Window, window).and(Figure::Count, (window / transfer.mss).round());
    // A sender that opens at its own cap, or at all that the receiver offers, has skipped slow start just the same.
    let never_grew =
        transfer.rounds.len() > 3 && transfer.rounds.iter().all(|round| round.bytes <= window * 1.5);
    let opens_at_its_most = never_grew || transfer.rounds[0].usage > 0.85;
    let factor = window / USUAL_FIRST_WINDOW;
    let request = case.connection?.1.exchanges.first()?.request_bytes;
    if request > Bytes::ZERO && (factor > BEYOND_ANY_TUNING || opens_at_its_most && factor > 3.0) {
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
    let spans_bursts = size > transfer.mss * 4.0 && whole.at > transfer.rounds[0].last;
    spans_bursts.then(|| {
        RemarkKind::LargeTlsRecord.with(Figures::of(Figure::Size, size).and(Figure::Duration, delay))
    })
}

pub fn certificate_round_trip(case: &Case) -> Option<Remark> {
    let (trace, dialogue) = case.connection?;
    let (handshake, rtt) = (dialogue.handshake.as_ref()?, trace.rtt?.least);
    // Servers that start with four segments, as before RFC 6928, are outgrown by an ordinary chain.
    let needed_another =
        handshake.certificate_took > rtt * 0.8 && handshake.certificate_bytes > USUAL_FIRST_WINDOW * 0.3;
    let figures = Figures::of(Figure::Size, handshake.certificate_bytes).and(Figure::Duration, rtt);
    needed_another.then(|| RemarkKind::CertificateRoundTrip.with(figures))
}

pub fn tls12_round_trip(case: &Case) -> Option<Remark> {
    let (trace, dialogue) = case.connection?;
    let handshake = dialogue.handshake.as_ref()?;
    let figures = Figures::of(Figure::Duration, trace.rtt?.least);
    (!handshake.is_tls13 && handshake.flights > 1).then(|| RemarkKind::Tls12RoundTrip.with(figures))
}
