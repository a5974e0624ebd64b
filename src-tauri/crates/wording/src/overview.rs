//! The answers that rest on many tests: a watch, a check of several sites, and what is usual for one.

use super::{SideText, Tone, Words, explain_failure, place, units};
use burstscope_model::*;
use burstscope_saved::local_time::local;
use jiff::civil::DateTime;

/// The hours that are named hold this share of the slow runs.
const MOST_OF_THEM: f64 = 0.8;
/// Within them, runs must be slow this many times as often as outside.
const CONTRAST: f64 = 3.0;
const FEWEST_FOR_A_PATTERN: usize = 3;
const MOST_OUTCOMES: usize = 3;

records! {
    /// A watch's chart, or a checkup's table.
    pub struct OverviewText {
        pub title: String,
        pub columns: Vec<String>,
        pub rows: Vec<OverviewRow>,
        /// For a watch: each run of each side, as the index of the row that tells how it ended.
        pub marks: Vec<Vec<u32>>,
        /// What the report's own sides are.
        pub example: String,
    }

    pub struct OverviewRow {
        pub tone: Tone,
        pub cells: Vec<String>,
    }
}

pub fn outcome_title(outcome: Finish, link: Option<&LocalLink>, words: &Words) -> (String, Tone) {
    match outcome {
        Finish::ErrorPage(status) => {
            (words.say("watch-error-page", &[("status", &status.to_string())]), Tone::Failed)
        }
        Finish::Failed(failure) => {
            (explain_failure(&failure.about(""), words.language()).title, Tone::Failed)
        }
        Finish::Judged(cause, place) => {
            let tone = match cause {
                Cause::RoundTrips => Tone::Good,
                Cause::LinkCapacity => Tone::Limit,
                Cause::NotTested => Tone::Unsure,
                _ if cause.is_fault() => Tone::Fault,
                _ => Tone::Unsure,
            };
            (place::title(cause, place.map(|place| place::key(place, link)), words), tone)
        }
    }
}

fn place_name(outcome: Finish, link: Option<&LocalLink>, words: &Words) -> String {
    let Finish::Judged(_, Some(place)) = outcome else { return "–".into() };
    words.plain(&format!("place-{}", place::key(place, link)))
}

fn median(totals: impl Iterator<Item = Millis>) -> Option<Millis> {
    let mut totals: Vec<Millis> = totals.collect();
    totals.sort_by(|a, b| a.0.total_cmp(&b.0));
    totals.get(totals.len() / 2).copied()
}

/// A watch or a checkup has an answer of its own, of which the report's sides are one example.
pub struct Lead {
    pub headline: String,
    pub sentence: String,
    /// `None` where it is that of the example.
    pub tone: Option<Tone>,
    pub notes: Vec<String>,
}

pub fn of(report: &Report, sides: &[SideText], words: &Words) -> Option<(OverviewText, Lead)> {
    let link = report.sides.first().and_then(|side| side.path.as_ref()?.link.as_ref());
    match report.watch.as_ref().filter(|log| !log.runs.is_empty()) {
        Some(log) => Some((watch_table(log, link, sides, words), watch(log, link, sides, words)?)),
        None => report.checkup.as_ref().map(|checkup| check_up(checkup, link, words)),
    }
}

fn check_up(checkup: &Checkup, link: Option<&LocalLink>, words: &Words) -> (OverviewText, Lead) {
    let key = format!("checkup-{}", checkup.answer.code());
    let count = Figures::of(Figure::Count, checkup.sites.len() as f64);
    let sure = [("sure", checkup.confidence.code())];
    let lead = Lead {
        headline: words.about(&key, &count, &sure),
        sentence: words.about(&format!("{key}.summary"), &count, &sure),
        tone: (checkup.answer == CheckupAnswer::AllFine).then_some(Tone::Good),
        notes: Vec::new(),
    };
    let row = |site: &CheckedSite| {
        let (title, tone) = outcome_title(site.glance.outcome(), link, words);
        let (total, place) =
            (units::duration(site.glance.total_ms), place_name(site.glance.outcome(), link, words));
        OverviewRow { tone, cells: vec![super::inert(&site.name), total, title, place] }
    };
    let table = OverviewText {
        title: words.plain("checkup-title"),
        columns: ["site", "time", "result", "place"].map(|it| words.plain(&format!("overview-{it}"))).into(),
        rows: checkup.sites.iter().take(MOST_CHECKED_SITES).map(row).collect(),
        marks: Vec::new(),
        example: words.plain("checkup-example"),
    };
    (table, lead)
}

fn watch(log: &WatchLog, link: Option<&LocalLink>, sides: &[SideText], words: &Words) -> Option<Lead> {
    let side = log.worse_side().min(sides.len().saturating_sub(1));
    let name = sides.get(side)?.name.clone();
    let (slow, outcomes) = (log.slow(side), log.outcomes(side));
    let &(costliest, _) = outcomes.first()?;
    let (title, tone) = outcome_title(costliest, link, words);
    let moment = |run: &WatchedRun| {
        local(&run.at, log.utc_offset_minutes)
            .map_or("?".into(), |at| at.strftime("%Y-%m-%d %H:%M").to_string())
    };
    let usual = log.usual(side).map_or("none".into(), units::duration);
    let when_slow = median(slow.iter().filter(|(_, it)| it.is_measured()).map(|(_, it)| it.total_ms));
    let (runs, slow_runs) = (log.runs.len().to_string(), slow.len().to_string());
    let (from, until) = (moment(&log.runs[0]), moment(&log.runs[log.runs.len() - 1]));
    let when_slow = when_slow.map_or("none".into(), units::duration);
    let hours = slow_hours(log, side).map(|(from, until)| [from, until].map(|hour| format!("{hour:02}:00")));
    let [first_hour, last_hour] = hours.clone().unwrap_or_default();
    let failed = slow.iter().filter(|(_, it)| !it.is_measured()).count();
    let trouble = match failed {
        0 => "slow",
        _ if failed == slow.len() => "failed",
        _ => "both",
    };
    let (failed_runs, measured_runs) = (failed.to_string(), (slow.len() - failed).to_string());
    let values = [
        ("trouble", trouble),
        ("failed", &failed_runs),
        ("slower", &measured_runs),
        ("name", &*name),
        ("title", &title),
        ("runs", &runs),
        ("slow", &slow_runs),
        ("usual", &usual),
        ("time", &when_slow),
        ("from", &from),
        ("until", &until),
        ("first", &first_hour),
        ("last", &last_hour),
    ];
    let key = match (slow.len(), &hours) {
        (0, _) => "watch-steady",
        (count, _) if count == log.runs.len() => "watch-always",
        (_, Some(_)) => "watch-hours",
        (_, None) => "watch-sometimes",
    };
    let mut notes = Vec::new();
    if !slow.is_empty() {
        notes.push(words.say("watch-slow", &values));
        notes.extend(outcomes.iter().take(MOST_OUTCOMES).filter(|_| outcomes.len() > 1).map(
            |(outcome, count)| {
                words.say(
                    "watch-outcome",
                    &[("slow", &count.to_string()), ("title", &outcome_title(*outcome, link, words).0)],
                )
            },
        ));
    }
    Some(Lead {
        headline: words.say(key, &values),
        sentence: words.about("watch-span", &Figures::of(Figure::Count, log.runs.len() as f64), &values),
        tone: Some(if !slow.is_empty() && tone == Tone::Good { Tone::Unsure } else { tone }),
        notes,
    })
}

fn watch_table(log: &WatchLog, link: Option<&LocalLink>, sides: &[SideText], words: &Words) -> OverviewText {
    let (mut rows, mut marks) = (Vec::new(), Vec::new());
    for (side, text) in sides.iter().enumerate() {
        let glances = || log.of_side(side).map(|(_, glance)| glance);
        let mut outcomes: Vec<Finish> = glances().map(Glance::outcome).collect();
        outcomes.sort();
        outcomes.dedup();
        let row_of =
            |glance: &Glance| (rows.len() + outcomes.partition_point(|it| *it < glance.outcome())) as u32;
        marks.push(glances().map(row_of).collect());
        rows.extend(outcomes.iter().map(|outcome| {
            let totals =
                || glances().filter(|glance| glance.outcome() == *outcome).map(|glance| glance.total_ms);
            let (title, tone) = outcome_title(*outcome, link, words);
            let time = median(totals()).map(units::duration).unwrap_or_default();
            let cells = vec![
                text.name.clone(),
                time,
                title,
                place_name(*outcome, link, words),
                totals().count().to_string(),
            ];
            OverviewRow { tone, cells }
        }));
    }
    OverviewText {
        title: words.plain("watch-title"),
        columns: ["site", "time", "result", "place", "runs"]
            .map(|it| words.plain(&format!("overview-{it}")))
            .into(),
        rows,
        marks,
        example: words.plain("watch-example"),
    }
}

/// The fewest hours of the day, from one until another, that hold most of the slow runs, if the others are better.
fn slow_hours(log: &WatchLog, side: usize) -> Option<(usize, usize)> {
    let by_hour = |runs: &mut dyn Iterator<Item = &WatchedRun>| {
        let mut counts = [0_usize; 24];
        runs.filter_map(|run| local(&run.at, log.utc_offset_minutes))
            .for_each(|at| counts[at.hour() as usize] += 1);
        counts
    };
    let (all, slow) =
        (by_hour(&mut log.runs.iter()), by_hour(&mut log.slow(side).into_iter().map(|(run, _)| run)));
    let within = |counts: &[usize; 24], (from, length): (usize, usize)| -> usize {
        (from..from + length).map(|hour| counts[hour % 24]).sum()
    };
    let (runs, slow_runs) = (within(&all, (0, 24)), within(&slow, (0, 24)));
    let best = |length| (0..24).map(|from| (from, length)).max_by_key(|hours| within(&slow, *hours));
    let holds_most = |hours: &(usize, usize)| within(&slow, *hours) as f64 >= slow_runs as f64 * MOST_OF_THEM;
    let hours = (1..=12).filter_map(best).find(holds_most)?;
    let (inside, slow_inside) = (within(&all, hours), within(&slow, hours));
    // The watch must have seen an hour's worth of other times to say that they are better.
    let outside = runs - inside;
    let has_seen_others = outside >= FEWEST_FOR_A_PATTERN && outside * log.every_seconds as usize >= 3600;
    let stands_out = (slow_inside * outside) as f64 >= ((slow_runs - slow_inside) * inside) as f64 * CONTRAST;
    (slow_runs >= FEWEST_FOR_A_PATTERN && has_seen_others && stands_out)
        .then(|| (hours.0, (hours.0 + hours.1) % 24))
}

/// A day of the last week by its name, and an earlier one by its date.
fn day(then: DateTime, now: DateTime, words: &Words) -> String {
    match now.date().since(then.date()).map_or(i32::MAX, |span| span.get_days()) {
        0 => then.strftime("%H:%M").to_string(),
        1..7 => words.plain(&format!("weekday-{}", then.weekday().to_monday_one_offset())),
        _ => then.strftime("%Y-%m-%d").to_string(),
    }
}

pub fn usual(side: &Side, created: &str, words: &Words) -> Option<String> {
    let usual = side.usual.as_ref().filter(|_| side.error.is_none())?;
    let figures = Figures::of(Figure::Expected, usual.total_ms).and(Figure::Duration, side.phases.total_ms);
    let Some(since) = &usual.slow_since else {
        return Some(words.about("usual-same", &figures.and(Figure::Count, usual.tests), &[]));
    };
    let [then, now] = [since.as_str(), created].map(|at| local(at, usual.utc_offset_minutes));
    let since =
        then.zip(now).filter(|_| since != created).map_or("none".into(), |(then, now)| day(then, now, words));
    let changes =
        usual.changes.iter().take(Change::ALL.len()).map(|it| words.plain(&format!("change-{}", it.code())));
    let changes =
        Some(changes.collect::<Vec<_>>().join(&words.plain("path-list-comma"))).filter(|it| !it.is_empty());
    Some(words.about(
        "usual-slower",
        &figures,
        &[("since", &since), ("changes", changes.as_deref().unwrap_or("none"))],
    ))
}
