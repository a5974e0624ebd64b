//! What a healthy connection never shows, in its IP and TCP headers or in the kernel's figures.

use crate::causes::Observed;
use crate::measure::{Measured, mangling, timeouts};
use crate::stats::median;
use crate::tcp::RTT_WITH_JITTER;
use crate::trace::{Trace, peer};
use crate::transfer::Transfer;
use burstscope_model::RemarkKind::*;
use burstscope_model::*;

/// IPv6 promises 1,280 bytes, which leave more than this even in a tunnel.
const SMALLEST_USUAL_MSS: Bytes = Bytes(1_000);
/// Paths of equal cost differ by a hop or two.
const HOPS_APART: u8 = 2;
/// A tail-loss probe or a late packet makes one or two of each of these on any connection.
const FEWEST_EVENTS: usize = 3;
/// As a share of the packets. Fewer cost nothing.
const OFTEN: f64 = 0.01;
/// A flight is only known to within a round trip's acknowledgements, so it may seem to be up to twice its window.
const OVERRUN: f64 = 2.0;

fn counted(kind: RemarkKind, count: u32) -> Option<Remark> {
    (count > 0).then(|| kind.with(Figures::of(Figure::Count, count)))
}

pub fn of_connection(observed: &Observed, trace: &Trace) -> [Option<Remark>; 4] {
    let ends = [trace.client.headers, trace.server.headers];
    let hops = ends.iter().filter_map(|end| end.hop_limits).map(|(least, greatest)| greatest - least).max();
    let small = trace.mss.filter(|mss| *mss < SMALLEST_USUAL_MSS);
    [
        hops.filter(|hops| *hops > HOPS_APART).and_then(|hops| counted(HopLimitChanged, hops.into())),
        counted(Fragments, ends.iter().map(|end| end.fragments).sum()),
        small.map(|mss| SmallSegments.with(Figures::of(Figure::Segment, mss))),
        reset(observed, trace),
    ]
}

/// Many servers end a finished or idle connection with a reset, and all answer a closed one with it.
fn reset(observed: &Observed, trace: &Trace) -> Option<Remark> {
    let at = trace.server.headers.reset.filter(|at| trace.client.closed.is_none_or(|closed| closed > *at))?;
    let last =
        observed.connection?.1.exchanges.last().map(|last| &trace.server.segments[last.response.clone()]);
    let was_waiting = match last.and_then(<[_]>::last) {
        Some(last) => {
            trace.mss.is_some_and(|mss| last.bytes().0 % mss.0 == 0)
                && trace.rtt.is_some_and(|rtt| at - last.at < rtt.typical * RTT_WITH_JITTER)
        }
        None => !trace.client.segments.is_empty(),
    };
    was_waiting.then(|| Reset.with(Figures::default()))
}

pub fn of_transfer(measured: &Measured) -> [Option<Remark>; 9] {
    let (transfer, stream) = (measured.transfer, measured.transfer.stream);
    let receiver = transfer.trace.stream(peer(transfer.sender)).headers;
    let misread = mangling::in_either_direction(transfer).map(|misread| {
        let figures = Figures::of(Figure::Window, misread.taken).and_known(Figure::Offered, misread.offered);
        WindowScaleRewritten.with(figures)
    });
    let ignored = mangling::ignored_loss_reports(measured);
    let waited: Millis = ignored.iter().copied().sum();
    let marks = stream.headers.congestion_marks.max(receiver.congestion_echoes);
    let needless = stream.spurious_retransmissions.len();
    let lacks_sack =
        (stream.headers.lacks_sack || receiver.lacks_sack) && transfer.losses.len() >= FEWEST_EVENTS;
    [
        scraps(measured).filter(|_| misread.is_none()),
        misread,
        window_overrun(transfer),
        counted(StraySacks, mangling::stray_sacks(transfer)),
        counted(LossReportsIgnored, ignored.len() as u32)
            .map(|remark| Remark { figures: remark.figures.and(Figure::Duration, waited), ..remark }),
        lacks_sack.then(|| NoSack.with(Figures::default())),
        counted(CongestionMarks, marks).filter(|_| marks as usize >= FEWEST_EVENTS),
        counted(NeedlessRetransmissions, needless as u32)
            .filter(|_| needless >= FEWEST_EVENTS && needless as f64 > stream.packets() as f64 * OFTEN),
        timeouts::if_costly(measured).map(|waited| Timeouts.with(Figures::of(Figure::Duration, waited))),
    ]
}

fn scraps(measured: &Measured) -> Option<Remark> {
    let probes = mangling::scraps(measured);
    let rounds = || measured.transfer.pick(&probes);
    let figures = Figures::of(Figure::Size, median(rounds().map(|round| round.bytes))?)
        .and(Figure::Period, median(rounds().map(|round| round.duration()))?);
    Some(Scraps.with(figures))
}

/// A socket tells the window that it would like to offer, and not the one that it did.
fn window_overrun(transfer: &Transfer) -> Option<Remark> {
    let beyond = || {
        let rounds = transfer.rounds.iter().filter_map(|round| Some((round.flight, round.rwnd?)));
        rounds.filter(|(flight, rwnd)| *flight > (*rwnd + transfer.mss) * OVERRUN)
    };
    let (flight, rwnd) = median(beyond()).filter(|_| beyond().count() >= FEWEST_EVENTS)?;
    (!transfer.trace.is_timed_by_reads)
        .then(|| WindowOverrun.with(Figures::of(Figure::Size, flight).and(Figure::Offered, rwnd)))
}
