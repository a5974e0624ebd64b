//! How far the evidence reaches, and the most confidence that it can bear.

use crate::causes::Observed;
use crate::dialogue::left_open;
use crate::trace::Arrival;
use crate::transfer::Transfer;
use burstscope_model::*;

/// Packets from several processors or interfaces are out of order by one batch at most. More means that the clock
/// was set.
const LARGEST_DISORDER: Millis = Millis(100.0);
/// A small file that still takes this many rounds has met a limit, and so has tested the path.
const ROUNDS_TO_TEST_THE_PATH: usize = 8;
/// A capture from two interfaces doubles every packet. Fewer than one in this many are the network's.
const PACKETS_PER_DUPLICATE: usize = 4;
/// The arrival of data that the capture missed is a guess. More than this share of guesses blurs the flow's shape.
const PATCHY: f64 = 0.08;
/// A reader that is held up for this share of the time cuts the flow into bursts of its own making.
const OFTEN_HELD_UP: f64 = 0.1;

pub fn all(observed: &Observed) -> Vec<Caveat> {
    let transfer = observed.measured.map(|measured| measured.transfer);
    let Some((trace, dialogue)) = observed.connection else { return Vec::new() };
    let is_capture = !trace.is_from_socket();
    let count = |kind: CaveatKind, count: usize| {
        (count > 0).then(|| kind.with(Figures::of(Figure::Count, count as f64)))
    };
    let too_small = transfer.filter(|transfer| {
        transfer.bytes() < ENOUGH_TO_TEST_THE_PATH && transfer.rounds.len() < ROUNDS_TO_TEST_THE_PATH
    });
    let missed = transfer.map_or(Bytes::ZERO, missed);
    let own_checks: Millis = observed.hops.iter().map(crate::causes::own_check).sum();
    [
        (own_checks >= crate::verdict::NOTICEABLE)
            .then(|| CaveatKind::OwnCertificateCheck.with(Figures::of(Figure::Duration, own_checks))),
        too_small.map(|transfer| CaveatKind::TooSmall.with(Figures::of(Figure::Size, transfer.bytes()))),
        observed.is_proxied().then(|| CaveatKind::ViaProxy.plain()),
        observed
            .relay
            .filter(|relay| relay.is_certain && !observed.is_proxied())
            .map(|_| CaveatKind::BoxBetween.plain()),
        (!is_capture && trace.server.shows_windows).then(|| CaveatKind::SocketEvidence.plain()),
        (!is_capture && !trace.server.shows_windows).then(|| CaveatKind::NoSocketFigures.plain()),
        (missed > Bytes::ZERO && !trace.one_direction)
            .then(|| CaveatKind::CaptureMissed.with(Figures::of(Figure::Size, missed))),
        count(CaveatKind::CaptureDuplicates, trace.duplicates as usize)
            .filter(|_| trace.duplicates as usize * PACKETS_PER_DUPLICATE > trace.server.packets()),
        (trace.established.is_none() && trace.opened.is_none()).then(|| CaveatKind::MidStream.plain()),
        (trace.one_direction && transfer.is_some()).then(|| CaveatKind::OneDirection.plain()),
        left_open(trace)
            .filter(|_| observed.ending.is_none())
            .map(|silence| CaveatKind::LeftOpen.with(Figures::of(Figure::Duration, silence))),
        (trace.step_back > LARGEST_DISORDER).then(|| CaveatKind::TimeRunsBack.plain()),
        trace.server.seen_at_sender.then(|| CaveatKind::TakenAtServer.plain()),
        (dialogue.sender == Party::Client && !observed.is_live).then(|| CaveatKind::Upload.plain()),
        // A live test makes one. On a short path, tickets and settings may come before it and pass for an answer.
        count(CaveatKind::SeveralRequests, dialogue.exchanges.len())
            .filter(|_| dialogue.exchanges.len() > 1 && !observed.is_live),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn missed(transfer: &Transfer) -> Bytes {
    transfer
        .segments()
        .filter(|segment| segment.arrival == Arrival::Missed)
        .map(|segment| segment.bytes())
        .sum()
}

pub fn confidence_limit(observed: &Observed) -> Confidence {
    let transfer = observed.measured.map(|measured| measured.transfer);
    let is_patchy = transfer.is_some_and(|transfer| missed(transfer) > transfer.bytes() * PATCHY);
    match observed.connection {
        Some((trace, _)) if trace.step_back > LARGEST_DISORDER => Confidence::Low,
        _ if transfer.is_some_and(|transfer| transfer.stream.shows_only_writes) => Confidence::Low,
        Some((trace, _))
            if trace.is_timed_by_reads && observed.own_delay > observed.phases.total_ms * OFTEN_HELD_UP =>
        {
            Confidence::Medium
        }
        _ if is_patchy => Confidence::Medium,
        Some((trace, _)) if trace.rtt.is_none() || trace.one_direction => Confidence::Medium,
        _ => Confidence::High,
    }
}
