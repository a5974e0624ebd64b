//! Experiments that change one thing. They keep within a budget, and stop if the server says that it is busy.
//! But for the [`contrasts`], they run only when asked.

mod bench;
mod contrasts;
mod trials;

use crate::measure::Instrument;
use crate::report_of;
use crate::run::Job;
use bench::Bench;
pub(crate) use bench::is_busy;
use burstscope_address::{Secrecy, has_gap};
use burstscope_analysis::{predictions, weigh};
use burstscope_fetch::Target;
use burstscope_model::*;
pub(crate) use contrasts::{Contrasts, other_addresses};

pub(crate) type Announce<'a> = &'a (dyn Fn(ExperimentKind) + Sync);

/// `address` is that of the side, as it was typed.
pub(crate) async fn confirm(
    job: Job<'_>,
    mut report: Report,
    index: u32,
    address: String,
) -> Result<Report, Failure> {
    let side = report.sides.get_mut(index as usize).ok_or_else(|| FailureKind::BadAddress.about(""))?;
    // They weigh the verdict again, which takes all of it.
    if !side.newer.is_empty() {
        return Err(FailureKind::NeedsNewer.about(""));
    }
    let target = job.settings.target(address)?;
    if target.secrecy() == Secrecy::Token {
        return Err(FailureKind::OpensOnce.about(""));
    }
    let instrument = Instrument::without_capture(job.settings, job.cancel).await?;
    run(&instrument, &target, side, &|kind| (job.progress)(Progress::Experimenting { side: index, kind }))
        .await;
    report.newer.take("/comparison");
    let Report { sides, comparison, .. } = report_of(std::mem::take(&mut report.sides));
    Ok(Report { sides, comparison, ..report })
}

pub(crate) async fn run(instrument: &Instrument, typed: &Target, side: &mut Side, announce: Announce<'_>) {
    let options = &instrument.settings.options;
    // Experiments fetch the address again and again, which says nothing of an upload or about an error page.
    let is_a_download = side.upload.is_none() && side.instead.is_none();
    let may_repeat = side.error.is_none() && is_a_download && typed.secrecy() != Secrecy::Token;
    let Some(target) = target_of(side, typed).filter(|_| may_repeat) else {
        return;
    };
    let mut bench = Bench::new(instrument, target, side);
    let mut done = Vec::new();
    // Asked afresh each time, since a changed verdict has predictions of its own.
    let next = |side: &Side, done: &[ExperimentKind]| {
        let confirming = predictions(side).into_iter().filter(|_| options.confirm).map(|(kind, _)| kind);
        confirming.chain(options.experiments.iter().copied()).find(|kind| !done.contains(kind))
    };
    while let Some(kind) = next(side, &done) {
        done.push(kind);
        if instrument.cancel.is_cancelled() {
            return;
        }
        tracing::info!(kind = kind.code(), "experimenting");
        announce(kind);
        let trials = Box::pin(trials::of(kind, &mut bench, side)).await;
        if !instrument.cancel.is_cancelled() {
            // It takes the place of the smaller one that the contrasts may have run.
            side.experiments.retain(|earlier| earlier.kind != kind || kind != ExperimentKind::Parallel);
            weigh(side, kind, trials, bench.stopped);
        }
    }
}

/// What the side really fetched, which may be a file of the typed page, or the page over plain HTTP.
fn target_of(side: &Side, typed: &Target) -> Option<Target> {
    if typed.name() == side.source.name {
        return Some(typed.clone());
    }
    let mut target =
        typed.at(side.source.name.parse().ok().filter(|_| !has_gap(&side.source.name))?, typed.purpose);
    target.public_only = side.page.is_some() && side.server.is_some_and(|server| !is_private(server.ip()));
    Some(target)
}
