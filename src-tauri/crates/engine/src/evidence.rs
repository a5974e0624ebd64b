//! Chooses between a test's packets and its socket's events.

use crate::packets::Captured;
use burstscope_analysis::Trace;
use burstscope_model::*;

/// Packets carry the wall clock's time; beyond this, it was set during the test and they cannot be trusted.
const LARGEST_CLOCK_STEP: Millis = Millis(20.0);
/// Gaps in a capture are told from losses, but a capture with many is worse evidence than the socket.
const MOST_DROPS: u32 = 50;

/// The packets' trace where it is sound, and whatever there is to say about the capture. `read` is how much the
/// socket received, if it connected.
pub(crate) fn sound_packets(
    captured: Option<Captured>,
    read: Option<Bytes>,
    clock_step: Millis,
    mode: CaptureMode,
) -> (Option<Trace>, Option<Caveat>) {
    let Some(Captured { trace, drops, .. }) = captured else {
        return (None, (mode == CaptureMode::Ask).then(|| CaveatKind::CaptureRefused.plain()));
    };
    let dropped = (drops > 0).then(|| CaveatKind::CaptureDrops.with(Figures::of(Figure::Count, drops)));
    // A capture that ended early, with its helper or its interface, would pass for a shorter download.
    match trace.filter(|trace| Some(trace.received_by(Time(i64::MAX))) >= read) {
        _ if read.is_none() => (None, None),
        _ if clock_step.abs() > LARGEST_CLOCK_STEP => (None, Some(CaveatKind::ClockStepped.plain())),
        None => (None, dropped.or(Some(CaveatKind::CaptureEmpty.plain()))),
        trace => (trace.filter(|_| drops <= MOST_DROPS), dropped),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_that_stays_empty_or_is_refused_is_mentioned_only_where_it_matters() {
        let said = |captured, read, mode| {
            sound_packets(captured, read, Millis::ZERO, mode).1.map(|caveat| caveat.kind)
        };
        let (empty, read) = (|| Some(Captured { trace: None, drops: 0, log: None }), Some(Bytes(100)));
        assert_eq!(said(empty(), read, CaptureMode::IfPossible), Some(CaveatKind::CaptureEmpty));
        assert_eq!(said(empty(), None, CaptureMode::IfPossible), None);
        assert_eq!(said(None, read, CaptureMode::Ask), Some(CaveatKind::CaptureRefused));
        assert_eq!(said(None, read, CaptureMode::IfPossible), None);
    }
}
