//! Experiments that change one thing. They run only when asked, within a budget, and stop if the server says
//! that it is busy.

mod bench;
mod trials;

use crate::measure::Instrument;
use crate::{Cancel, Settings};
use bench::Bench;
pub(crate) use bench::is_busy;
use burstscope_analysis::{predictions, weigh};
use burstscope_fetch::Target;
use burstscope_model::*;

pub(crate) type Announce<'a> = &'a (dyn Fn(ExperimentKind) + Sync);

/// Runs the experiments that `settings` ask for on a side that was measured earlier, from `typed`.
pub async fn experiment(
    side: &mut Side,
    typed: &str,
    settings: &Settings,
    cancel: &Cancel,
    announce: &(dyn Fn(ExperimentKind) + Sync),
) -> Result<(), Failure> {
    // They weigh the verdict again, which takes all of it.
    if !side.newer.is_empty() {
        return Err(FailureKind::NeedsNewer.about(""));
    }
    // Experiments use socket evidence, so nobody is asked for consent.
    let settings = Settings {
        options: TestOptions { capture: CaptureMode::Off, ..settings.options.clone() },
        ..settings.clone()
    };
    run(
        &Instrument::new(&settings, cancel).await?,
        &Target::parse(typed, &settings.headers)?,
        side,
        announce,
    )
    .await;
    Ok(())
}

pub(crate) async fn run(instrument: &Instrument, typed: &Target, side: &mut Side, announce: Announce<'_>) {
    let options = &instrument.settings.options;
    // Experiments fetch the address again and again, which says nothing of an upload or about an error page.
    let is_a_download = side.upload.is_none() && side.instead.is_none();
    let Some(target) = target_of(side, typed).filter(|_| side.error.is_none() && is_a_download) else {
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
        let trials = trials::of(kind, &mut bench, side).await;
        if !instrument.cancel.is_cancelled() {
            weigh(side, kind, trials, bench.stopped);
        }
    }
}

/// What the side really fetched, which may be a file of the typed page, or the page over plain HTTP.
fn target_of(side: &Side, typed: &Target) -> Option<Target> {
    if typed.name() == side.source.name {
        return Some(typed.clone());
    }
    let mut target = typed.at(side.source.name.parse().ok()?, typed.purpose);
    target.public_only = side.page.is_some() && side.server.is_some_and(|server| !is_private(server.ip()));
    Some(target)
}
