//! The browser computes while the network is idle.
//!
//! Evidence: everything that the next request needed had come long before it was made.
//! Mistaken for: a timer, a dialog, or a person who had yet to click.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::ScriptTime, claim, assess };

/// Parsing, styling and starting a framework take a sound page up to this on an office computer.
const SLOW: f64 = 250.0;
const NORMAL: f64 = 50.0;
/// The share of a pause that must be idle on the network, or busy on the main thread.
const MOSTLY: f64 = 0.5;
/// No browser takes two thirds of the processor from its own page.
const STARVED: f64 = 3.0;
/// Even a busy system gives each process its turn within this, so a longer pause is a wait for something else.
const STARVED_FOR: f64 = 1000.0;

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let busy = case.awaiting_code();
    for (request, _) in case.sent().filter(|(request, _)| case.was_too_busy_for(*request)) {
        if claims.left(request, Phase::Wait) >= SLOW {
            claims.take(Cause::ScriptTime, request, Phase::Wait, case.rtt(request));
        }
    }
    for (request, fetch) in case.page.fetches.iter().enumerate() {
        let from = fetch.start - fetch.timing[Phase::Lead];
        // Before the first document no script of the page has run.
        let has_scripts =
            case.page.navigation.first().is_none_or(|&first| request > first) || case.page.load.is_action;
        let is_idle =
            busy.share(from, fetch.start) < MOSTLY || case.page.computing(from, fetch.start) > Some(MOSTLY);
        let unworked = match case.page.load.long_tasks {
            // Where the processor was not watched, only a pause that held up DOMContentLoaded shows that scripts ran.
            None => (fetch.start - case.page.content_loaded.unwrap_or_default()).max(0.0),
            // On a busy computer the browser's other threads and processes wait for a processor too.
            Some(_) if case.page.load.starved_by().is_some() => {
                (case.page.idle(from, fetch.start) - STARVED_FOR).max(0.0)
            }
            Some(_) => case.page.idle(from, fetch.start),
        };
        if claims.left(request, Phase::Lead) - unworked >= SLOW
            && !case.is_end_of_watch(request)
            && case.needs.of[request].is_needed()
            && has_scripts
            && is_idle
        {
            claims.take(Cause::ScriptTime, request, Phase::Lead, NORMAL.max(unworked));
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let fetch = case.fetch(suspect);
    let from = fetch.start - fetch.timing[Phase::Lead];
    let is_during_wait = case.claims.of(suspect.request, Phase::Lead) == 0.0;
    let computing = case.page.computing(from, if is_during_wait { fetch.end } else { fetch.start });
    if let Some(factor) = case.page.load.starved_by() {
        let figures = Figures::of(Figure::Duration, suspect.waited).and(Figure::Factor, factor);
        let owner_confidence = if factor >= STARVED { Confidence::High } else { Confidence::Medium };
        return Assessment::of_site(figures)
            .unless(computing < Some(MOSTLY), &[Cause::PageTimer])
            .unless(is_during_wait, &[Cause::ServerWait])
            .owned_by(Party::Client, Owner::You, owner_confidence);
    }
    // No timer holds up DOMContentLoaded: only a script that runs does, or a request that was not timed.
    let is_all_timed = !case.sent().any(|(_, other)| {
        other.is_silent() && other.is_code() && other.start < fetch.start && other.is_unfinished()
    });
    let confidence = match computing {
        Some(share) if share > MOSTLY => Confidence::High,
        Some(_) => Confidence::Low,
        None if is_all_timed => Confidence::High,
        None => Confidence::Medium,
    };
    let figures = Figures::of(Figure::Duration, suspect.waited);
    Assessment::of_site(figures)
        .at_most(true, confidence)
        .unless(is_during_wait, &[Cause::ServerWait])
        // The same script may be quick on a newer computer, or without an extension.
        .owned_by(Party::Client, Owner::Site, Confidence::Medium)
}
