//! Tests addresses one after the other, never at once: they would share the line.

use crate::locate::{self, Locating};
use crate::measure::{Instrument, Show, failed};
use crate::report::report_of;
use crate::{Cancel, Settings, experiments, look_around};
use burstscope_analysis::{cross_check, typical};
use burstscope_fetch::Target;
use burstscope_model::*;

/// Plenty to tell every cause, and still quick on a slow line.
const PLENTY: Bytes = Bytes(20_000_000);
const MOST_OFFERED: usize = 5;

/// What was typed as it may be sent to someone else: in its plain form, and without any secret.
pub fn shareable(typed: &str) -> Result<String, Failure> {
    let target = Target::parse(typed, &[])?;
    let name = burstscope_fetch::retypable(&target.name());
    // Without a scheme it stays free to fall back to plain HTTP.
    Ok(if target.over_plain_http().is_some() { name.replacen("https://", "", 1) } else { name })
}

/// Never fails as a whole: a side that cannot be measured carries its error, and the others go on.
pub async fn test(
    addresses: &[String],
    settings: &Settings,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Report {
    test_and_locate(addresses, settings, Locating::Off, cancel, progress).await
}

/// As [`test`], and also probes the path to say where the trouble is.
pub async fn test_and_locate(
    addresses: &[String],
    settings: &Settings,
    locating: Locating,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Report {
    test_unless(addresses, settings, locating, cancel, progress, &|_| false).await
}

/// Ends after the first run of each address if those runs are enough.
pub(crate) async fn test_unless(
    addresses: &[String],
    settings: &Settings,
    locating: Locating,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
    are_enough: &(dyn Fn(&[Side]) -> bool + Sync),
) -> Report {
    let instrument = Instrument::new(settings, cancel).await.map(|instrument| instrument.locating(locating));
    let show = |side: usize| {
        move |live: LiveSide| progress(Progress::Running { side: side as u32, live: Box::new(live) })
    };
    let runs = settings.options.runs.unwrap_or(1).clamp(1, MOST_RUNS);
    let announce_run = |run| (runs > 1).then(|| progress(Progress::Repeating { run, of: runs }));
    // For the watcher to draw while the other side runs.
    let announce_end = |index: usize, side: &Side| {
        if index + 1 < addresses.len() {
            let mut result = Box::new(side.clone());
            result.drop_packets();
            progress(Progress::Finished { side: index as u32, result });
        }
    };

    announce_run(1);
    let mut firsts = Vec::new();
    for (index, target) in targets(addresses, settings).into_iter().enumerate() {
        let (side, targets) = match (target, &instrument) {
            (Ok(target), Ok(instrument)) => site(instrument, target, &show(index)).await,
            (Ok(target), Err(failure)) => (failed(target.name(), failure.clone()), Vec::new()),
            // What is not an address has no name: it may be anything that was on the clipboard.
            (Err(failure), _) => (failed(String::new(), failure), Vec::new()),
        };
        announce_end(index, &side);
        firsts.push((side, targets));
    }
    let (firsts, targets): (Vec<Side>, Vec<Vec<Target>>) = firsts.into_iter().unzip();
    if are_enough(&firsts) {
        return Report { options: Some(settings.options.clone()), ..report_of(firsts) };
    }
    let mut series: Vec<Vec<Side>> = most_telling(firsts).into_iter().map(|side| vec![side]).collect();
    // Only what is shown is repeated: the page or its file.
    let shown = |(targets, runs): (Vec<Target>, &Vec<Side>)| {
        targets.into_iter().find(|target| target.name() == runs[0].source.name)
    };
    let targets: Vec<Option<Target>> = targets.into_iter().zip(&series).map(shown).collect();

    // The sides take turns, so that a passing disturbance meets both.
    for run in 2..=runs {
        announce_run(run);
        for (index, (earlier, target)) in series.iter_mut().zip(&targets).enumerate() {
            let may_go_on =
                earlier[0].error.is_none() && !earlier.iter().any(|side| experiments::is_busy(&side.hops));
            if let (Ok(instrument), Some(target), true) = (&instrument, target, may_go_on) {
                let side = instrument.measure(target, &show(index)).await;
                announce_end(index, &side);
                earlier.extend((!cancel.is_cancelled()).then(|| as_repeat_of(&earlier[0], side)));
            }
        }
    }
    let mut sides: Vec<Side> = series.into_iter().filter_map(typical).collect();
    for ((index, side), target) in (0..).zip(&mut sides).zip(&targets) {
        if let (Ok(instrument), Some(target)) = (&instrument, target) {
            experiments::run(instrument, target, side, &|kind| {
                progress(Progress::Experimenting { side: index, kind })
            })
            .await;
        }
    }
    cross_check(&mut sides);
    if let Ok(instrument) = &instrument {
        locate::complete(instrument, &mut sides, &targets, progress).await;
    }
    Report { options: Some(settings.options.clone()), ..report_of(sides) }
}

/// What was learnt on the first run holds for whichever turns out typical.
fn as_repeat_of(first: &Side, mut side: Side) -> Side {
    side.caveats.extend(first.caveats.iter().filter(|caveat| caveat.kind == CaveatKind::PlainHttp).cloned());
    Side { page: first.page.clone(), ..side }
}

/// Typed headers belong to the first address's origin; the second gets them only if it is the same.
pub(crate) fn targets(addresses: &[String], settings: &Settings) -> Vec<Result<Target, Failure>> {
    let origin = |typed: &String| Target::parse(typed, &[]).ok().map(|target| target.url.origin());
    let first = addresses.first().and_then(origin);
    addresses
        .iter()
        .map(|typed| Target::parse(typed, if origin(typed) == first { &settings.headers } else { &[] }))
        .collect()
}

/// Returns the side, and all that was measured for it.
async fn site(instrument: &Instrument, target: Target, show: Show<'_>) -> (Side, Vec<Target>) {
    let (mut side, target) = over_either_scheme(instrument, target, show).await;
    let is_page = side.response().is_some_and(|response| {
        response.status == 200 && response.header("content-type").is_some_and(|kind| kind.contains("html"))
    });
    let is_small = side.transfer.as_ref().is_some_and(|transfer| transfer.bytes < ENOUGH_TO_TEST_THE_PATH);
    if !instrument.settings.options.large_file
        || !is_page
        || side.instead.is_some()
        || !is_small
        || side.error.is_some()
    {
        return (side, vec![target]);
    }
    let files = look_around::large_files(&instrument.fetcher, &target, &instrument.cancel).await;
    let large = || files.iter().filter(|(_, size)| *size >= ENOUGH_TO_TEST_THE_PATH);
    let companion = match large().find(|(_, size)| *size <= PLENTY).or(large().next_back()) {
        Some((file, _)) => Some(Box::new(instrument.measure(file, show).await)),
        None => None,
    };
    let resources = files
        .iter()
        .take(MOST_OFFERED)
        .map(|(file, bytes)| Resource { url: file.name(), bytes: *bytes })
        .collect();
    side.page = Some(Page { url: side.source.name.clone(), resources, companion });
    (side, files.into_iter().map(|(file, _)| file).chain([target]).collect())
}

pub(crate) async fn over_either_scheme(
    instrument: &Instrument,
    target: Target,
    show: Show<'_>,
) -> (Side, Target) {
    let side = instrument.measure(&target, show).await;
    let offers_no_https = side.hops.len() == 1
        && side.error.as_ref().is_some_and(|error| {
            matches!(error.code, FailureKind::Refused | FailureKind::TlsFailed | FailureKind::NoCommonCipher)
        });
    let Some(plain) = target.over_plain_http().filter(|_| offers_no_https) else { return (side, target) };
    let mut second = instrument.measure(&plain, show).await;
    second.caveats.push(CaveatKind::PlainHttp.plain());
    if second.response().is_some() { (second, plain) } else { (side, target) }
}

/// Shows a page's file, which tests the path, unless the page lost more time to a fault. Two sites are compared
/// as they were typed: the difference between two files of our own choosing is not one that the user met.
fn most_telling(pages: Vec<Side>) -> Vec<Side> {
    if pages.len() > 1 {
        return pages;
    }
    let lost = |side: &Side| {
        side.verdict.total_if_fixed_ms.map_or(Millis::ZERO, |fixed| side.phases.total_ms - fixed)
    };
    fn file(side: &Side) -> Option<&Side> {
        side.companion().filter(|file| file.error.is_none())
    }
    let on_pages = pages.iter().filter(|side| file(side).is_some()).map(lost).fold(Millis::ZERO, Millis::max);
    let on_files = pages.iter().filter_map(file).map(lost).fold(Millis::ZERO, Millis::max);
    pages
        .into_iter()
        .map(|side| if on_files >= on_pages && file(&side).is_some() { side.swapped() } else { side })
        .collect()
}
