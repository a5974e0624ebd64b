//! Tests addresses one after the other, never at once: they would share the line.

use crate::experiments::Contrasts;
use crate::measure::{Instrument, Show, failed};
use crate::run::Job;
use crate::{Locating, experiments, locate, look_around, pages};
use burstscope_address::Secrecy;
use burstscope_analysis::{cross_check, is_untested, typical};
use burstscope_fetch::Target;
use burstscope_model::*;
use futures_util::future::BoxFuture;
use url::Url;

/// Plenty to tell every cause, and still quick on a slow line.
const PLENTY: Bytes = Bytes(20_000_000);
const MOST_OFFERED: usize = 5;

/// Says of a page that its download is not the whole of it.
pub(crate) async fn download(job: Job<'_>, addresses: &[String]) -> Report {
    let mut report = test(job, addresses, &|_| false).await;
    report.sides.iter_mut().filter(|side| pages::was_page(side)).for_each(pages::mark_as_part_of_page);
    report
}

type AreEnough<'a> = &'a (dyn Fn(&[Side]) -> bool + Sync);

/// Ends after the first run of each address if those runs are enough.
pub(crate) fn test<'a>(
    job: Job<'a>,
    addresses: &'a [String],
    are_enough: AreEnough<'a>,
) -> BoxFuture<'a, Report> {
    Box::pin(async move { job.report_of(sides(job, addresses, are_enough).await) })
}

async fn sides(job: Job<'_>, addresses: &[String], are_enough: AreEnough<'_>) -> Vec<Side> {
    let Job { settings, cancel, progress } = job;
    let instrument = Instrument::new(settings, cancel).await.map(|it| it.locating(settings.locating));
    let show = |side: usize| {
        move |live: LiveSide| progress(Progress::Running { side: side as u32, live: Box::new(live) })
    };
    let runs = settings.options.runs.unwrap_or(1).clamp(1, MOST_RUNS);
    let announce_run = |run| (runs > 1).then(|| progress(Progress::Repeating { run, of: runs }));
    let announce_end = |index: usize, side: &Side| {
        if index + 1 < addresses.len() {
            job.answer(index as u32, side);
        }
    };

    announce_run(1);
    let mut firsts = Vec::new();
    for (index, target) in settings.targets(addresses).into_iter().enumerate() {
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
        return firsts;
    }
    let mut series: Vec<Vec<Side>> = most_telling(firsts).into_iter().map(|side| vec![side]).collect();
    // Only what is shown is repeated: the page or its file.
    let shown = |(targets, runs): (Vec<Target>, &Vec<Side>)| {
        targets.into_iter().find(|target| target.name() == runs[0].source.name)
    };
    let mut targets: Vec<Option<Target>> = targets.into_iter().zip(&series).map(shown).collect();
    let mut changes: Vec<Option<Caveat>> = vec![None; series.len()];

    // The sides take turns, so that a passing disturbance meets both.
    for run in 2..=runs {
        announce_run(run);
        for (index, ((earlier, target), change)) in
            series.iter_mut().zip(&targets).zip(&mut changes).enumerate()
        {
            let first = &earlier[0];
            let may_go_on =
                change.is_none() && first.error.is_none() && !is_untested(first) && may_ask_again(first);
            if let (Ok(instrument), Some(target), true) = (&instrument, target, may_go_on) {
                let side = instrument.measure(target, &show(index)).await;
                *change = other_answer(&earlier[0], &side);
                if change.is_none() && !cancel.is_cancelled() {
                    announce_end(index, &side);
                    earlier.push(as_repeat_of(&earlier[0], side));
                }
            }
        }
    }
    let mut sides: Vec<Side> = series.into_iter().filter_map(typical).collect();
    for (((index, side), target), change) in (0..).zip(&mut sides).zip(&mut targets).zip(changes) {
        if let (Ok(instrument), Some(target), None) = (&instrument, &target, &change) {
            let announce = |kind| progress(Progress::Experimenting { side: index, kind });
            experiments::run(instrument, target, side, &announce).await;
        }
        side.caveats.extend(change);
        target.take_if(|_| !may_ask_again(side));
    }
    cross_check(&mut sides);
    if let Some(instrument) = instrument.as_ref().ok().filter(|it| it.locating != Locating::Off) {
        Box::pin(check(job, instrument, &mut sides, &targets)).await;
    }
    sides
}

/// Tells the answer as it stands before each step, since the watcher may stop there.
async fn check(job: Job<'_>, instrument: &Instrument, sides: &mut [Side], targets: &[Option<Target>]) {
    let answer = |sides: &[Side]| (0..).zip(sides).for_each(|(index, side)| job.answer(index, side));
    answer(sides);
    let of = |(side, target): (&Side, &Option<Target>)| Contrasts::of(instrument, target.as_ref()?, side);
    let mut all: Vec<Option<Contrasts>> = sides.iter().zip(targets).map(of).collect();
    for ((index, side), contrasts) in (0..).zip(&mut *sides).zip(&mut all) {
        if let Some(contrasts) = contrasts {
            contrasts.other_ways(side, &|| (job.progress)(Progress::Contrasting { side: index })).await;
            job.answer(index, side);
        }
    }
    locate::complete(instrument, sides, targets, job.progress).await;
    for ((index, side), contrasts) in (0..).zip(sides).zip(&mut all) {
        if let Some(contrasts) = contrasts {
            job.answer(index, side);
            contrasts
                .several_connections(side, &|kind| {
                    (job.progress)(Progress::Experimenting { side: index, kind })
                })
                .await;
        }
    }
}

pub(crate) fn why_only_once(
    instrument: &Instrument,
    target: &Target,
    landed: &Url,
    side: &Side,
) -> Option<Caveat> {
    let status = side.response().map(|response| response.status).filter(|_| side.error.is_none())?;
    if matches!(status, 401 | 403)
        && target.has_secrets()
        && instrument.settings.access.refused_by().is_some()
    {
        return Some(CaveatKind::NotRepeatedAfterRefusal.plain());
    }
    let may_be_one_time = target.secrecy().may_be_one_time() || Secrecy::of(landed) == Secrecy::Token;
    // A sign-in that came instead has spent nothing.
    let was_reached = !is_untested(side) || matches!(status, 404 | 410);
    (may_be_one_time && was_reached && target.upload().is_none() && !instrument.settings.is_watch)
        .then(|| CaveatKind::OpenedOnce.plain())
}

pub(crate) fn may_ask_again(side: &Side) -> bool {
    let reasons = [CaveatKind::OpenedOnce, CaveatKind::NotRepeatedAfterRefusal, CaveatKind::RepeatDiffered];
    !reasons.into_iter().any(|reason| side.has_caveat(reason))
}

/// A repeat that gets something else, such as word that the link is used up, has timed something else.
fn other_answer(first: &Side, repeat: &Side) -> Option<Caveat> {
    let statuses = |side: &Side| {
        let answered = side.hops.iter().filter(|hop| hop.repeated.is_none());
        answered.filter_map(|hop| Some(hop.response.as_ref()?.status)).collect::<Vec<_>>()
    };
    let (before, now) = (statuses(first), statuses(repeat));
    let ends = [(before.last(), now.last()), (before.first(), now.first())];
    let changed = ends.into_iter().find(|(before, now)| before != now).and_then(|(_, now)| now);
    let status =
        changed.or(now.last().filter(|_| is_untested(repeat))).filter(|_| repeat.response().is_some())?;
    Some(CaveatKind::RepeatDiffered.with(Figures::of(Figure::Status, *status)))
}

/// What was learnt on the first run holds for whichever turns out typical.
fn as_repeat_of(first: &Side, mut side: Side) -> Side {
    side.caveats.extend(first.caveats.iter().filter(|caveat| caveat.kind == CaveatKind::PlainHttp).cloned());
    Side { page: first.page.clone(), ..side }
}

/// Returns the side, and all that was measured for it.
async fn site(instrument: &Instrument, target: Target, show: Show<'_>) -> (Side, Vec<Target>) {
    let (mut side, target) = over_either_scheme(instrument, target, show).await;
    let is_page = side.response().is_some_and(|response| {
        response.status == 200 && response.header("content-type").is_some_and(media::is_html)
    });
    let is_small = side.transfer.as_ref().is_some_and(|transfer| transfer.bytes < ENOUGH_TO_TEST_THE_PATH);
    if !instrument.settings.options.large_file
        || !is_page
        || side.instead.is_some()
        || !is_small
        || side.error.is_some()
        || !may_ask_again(&side)
    {
        return (side, vec![target]);
    }
    let files = Box::pin(look_around::large_files(&instrument.fetcher, &target, &instrument.cancel)).await;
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
    let measure = async |target: &Target| {
        let (mut side, landed) = instrument.measure_to_end(target, show).await;
        side.caveats.extend(why_only_once(instrument, target, &landed, &side));
        side
    };
    let mut side = measure(&target).await;
    let failure = side.error.as_ref().filter(|_| side.hops.len() == 1);
    let Some(plain) = failure.and_then(|failure| target.fallback_after(failure.code)) else {
        let is_held_back = failure.is_some_and(|failure| target.may_mean_plain_http(failure.code));
        side.caveats.extend(is_held_back.then(|| CaveatKind::PlainHttpNotTried.plain()));
        return (side, target);
    };
    let mut second = measure(&plain).await;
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
