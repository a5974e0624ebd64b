//! The file of `watch --save`. It is read before each write, so no run in it is lost, nor anything else that it holds.

use burstscope_fetch::Target;
use burstscope_history::Watched;
use burstscope_model::{CaveatKind, Failure, FailureKind, Report, Side};
use burstscope_saved as saved;
use std::path::Path;
use url::Position;

/// Before the first run. Two addresses that differ only in what was taken out of them have the same name.
pub(crate) fn check(path: &Path, targets: &[Option<Target>], loads_pages: bool) -> Result<(), Failure> {
    let is_named_whole = |target: &Target| target.name().ends_with(&target.url[Position::BeforePath..]);
    // A page's load and the download of its text are not the same time.
    let is_other_kind = |side: &Side| {
        if loads_pages { side.has_caveat(CaveatKind::OnlyDocument) } else { side.load.is_some() }
    };
    match read(path, targets)? {
        Some(earlier)
            if !targets.iter().flatten().all(is_named_whole) || earlier.sides.iter().any(is_other_kind) =>
        {
            Err(FailureKind::OtherWatch.about(path.display()))
        }
        _ => Ok(()),
    }
}

/// The earlier watch of these addresses. `None` where there is nothing to lose, as in a pipe or an empty file.
fn read(path: &Path, targets: &[Option<Target>]) -> Result<Option<Report>, Failure> {
    if !saved::holds_data(path) {
        return Ok(None);
    }
    let is_of = |side: &Side, target: &Option<Target>| match target {
        Some(target) => [Some(target.clone()), target.over_plain_http()]
            .iter()
            .flatten()
            .any(|it| it.name() == side.typed()),
        None => side.typed().is_empty(),
    };
    let is_same = |report: &Report| {
        let has_these = report.sides.len() == targets.len()
            && report.sides.iter().zip(targets).all(|(side, target)| is_of(side, target));
        has_these && report.watch.is_some() && !report.redacted && report.newer.is_empty()
    };
    // An exported page or a mail may hold the same watch, with more round it.
    let earlier = saved::head(path).starts_with('{').then(|| saved::read(path).ok()).flatten();
    earlier.filter(is_same).map(Some).ok_or_else(|| FailureKind::OtherWatch.about(path.display()))
}

pub(crate) fn write(path: &Path, targets: &[Option<Target>], watched: &mut Watched) -> Result<(), Failure> {
    read(path, targets)?.into_iter().for_each(|earlier| watched.go_on_from(earlier));
    let json = watched.report().map(|whole| saved::to_json(&whole) + "\n").unwrap_or_default();
    saved::write_atomically(path, json.as_bytes()).inspect(|()| watched.mark_saved())
}
