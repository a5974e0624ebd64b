//! What was looked for and not found, each with the figure that clears it.

use super::Observed;
use crate::stats::greatest;
use crate::tcp::FULL_RWND;
use burstscope_model::*;

/// A full rwnd in so short a transfer may be a limit that had no time to show.
const ROUNDS_OF_AUTOTUNING: usize = 8;
/// As a share of the RTT. Jitter adds as much.
const NO_QUEUE: f64 = 0.25;

pub fn ruled_out(observed: &Observed, findings: &[Finding]) -> Vec<RuledOut> {
    let took = |phase: Option<Millis>| phase.map(|phase| Figures::of(Figure::Duration, phase));
    let phases = observed.phases;
    // A step that failed clears nothing.
    let resolved = observed.hops.last().is_some_and(|hop| !hop.attempts.is_empty());
    let connected = observed.hops.last().is_some_and(|hop| hop.connected().is_some());
    let secured = observed.connection.is_some_and(|(_, dialogue)| !dialogue.exchanges.is_empty());
    // A transfer of one burst tests none of its limits.
    let measured = observed.measured.filter(|measured| measured.transfer.rounds.len() > 1);
    let transfer = measured.map(|measured| measured.transfer);
    let window = transfer.and_then(|transfer| {
        let fullest = greatest(transfer.rounds.iter().map(|round| round.rwnd_used))?;
        let figures = Figures::of(Figure::Offered, transfer.largest_rwnd()?);
        (fullest < FULL_RWND || transfer.rounds.len() > ROUNDS_OF_AUTOTUNING).then_some(figures)
    });
    let lossless = transfer.filter(|transfer| transfer.stream.shows_losses && transfer.losses.is_empty());
    let queue = measured.and_then(|measured| {
        let deepest = greatest(measured.delay.forward.iter().flatten().copied())?;
        (deepest < measured.transfer.rtt.least * NO_QUEUE).then(|| Figures::of(Figure::Queue, deepest))
    });
    let window_causes = [Cause::ReceiveWindow, Cause::NoWindowScaling, Cause::ReceiverStall];
    let checks: [(&[Cause], Option<Figures>); 7] = [
        (&[Cause::SlowDns], took(phases.dns_ms).filter(|_| resolved)),
        (&[Cause::ConnectRetry], took(phases.connect_ms).filter(|_| connected)),
        (&[Cause::SlowTls, Cause::MtuBlackHole, Cause::PacketLoss], took(phases.tls_ms).filter(|_| secured)),
        (
            &[Cause::ServerWait, Cause::MtuBlackHole, Cause::PacketLoss, Cause::Middlebox],
            took(phases.wait_ms).filter(|_| observed.measured.is_some()),
        ),
        (&window_causes, window),
        (
            &[Cause::PacketLoss, Cause::MtuBlackHole],
            lossless.map(|transfer| Figures::of(Figure::Size, transfer.bytes())),
        ),
        (&[Cause::LinkCapacity, Cause::BusyLine], queue),
    ];
    let is_suspect = |cause: &Cause| {
        findings.iter().any(|found| found.cause == *cause || found.candidates.contains(cause))
    };
    let cleared = checks.into_iter().filter(|(causes, _)| !causes.iter().any(is_suspect));
    cleared.filter_map(|(causes, figures)| Some(RuledOut { cause: causes[0], figures: figures? })).collect()
}
