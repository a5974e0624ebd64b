//! What was looked for and not found, each with the figure that clears it.

use super::Case;
use crate::stats::greatest;
use crate::transfer::Transfer;
use burstscope_model::*;

pub fn ruled_out(case: &Case, transfer: Option<&Transfer>, findings: &[Finding]) -> Vec<RuledOut> {
    let took = |phase: Option<Millis>| phase.map(|phase| Figures::of(Figure::Duration, phase));
    let phases = case.phases;
    // A transfer of one burst tests none of its limits.
    let transfer = transfer.filter(|transfer| transfer.rounds.len() > 1);
    let window = transfer.and_then(|transfer| {
        let fullest = greatest(transfer.rounds.iter().map(|round| round.usage))?;
        let figures = Figures::of(Figure::Offered, transfer.largest_offered()?);
        (fullest < 0.85 || transfer.rounds.len() > 8).then_some(figures)
    });
    let lossless = transfer.filter(|transfer| transfer.stream.shows_losses && transfer.losses.is_empty());
    let queue = transfer.filter(|transfer| transfer.shows_delay()).and_then(|transfer| {
        let deepest = greatest(transfer.queues.iter().flatten().copied())?;
        (deepest < transfer.rtt.least * 0.25).then(|| Figures::of(Figure::Queue, deepest))
    });
    let window_causes = [Cause::ReceiveWindow, Cause::NoWindowScaling, Cause::ReceiverStall];
    let checks: [(&[Cause], Option<Figures>); 7] = [
        (&[Cause::SlowDns], took(phases.dns_ms)),
        (&[Cause::ConnectRetry], took(phases.connect_ms)),
        (&[Cause::SlowTls, Cause::MtuBlackHole, Cause::PacketLoss], took(phases.tls_ms)),
        (&[Cause::ServerWait, Cause::MtuBlackHole, Cause::PacketLoss], took(phases.wait_ms)),
        (&window_causes, window),
        (
            &[Cause::PacketLoss, Cause::MtuBlackHole],
            lossless.map(|transfer| Figures::of(Figure::Size, transfer.bytes())),
        ),
        (&[Cause::LinkCapacity], queue),
    ];
    let is_suspect = |cause: &Cause| {
        findings.iter().any(|found| found.cause == *cause || found.candidates.contains(cause))
    };
    let cleared = checks.into_iter().filter(|(causes, _)| !causes.iter().any(is_suspect));
    cleared.filter_map(|(causes, figures)| Some(RuledOut { cause: causes[0], figures: figures? })).collect()
}
