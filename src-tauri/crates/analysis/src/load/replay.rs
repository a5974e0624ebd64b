//! Runs the graph again with some of its time taken out. With nothing taken out, it gives the load as it was.

use super::causes::MeasuredLoad;
use super::fetch::{Phase, Timing};
use super::graph::{Gate, Hold, Moment, Stage};
use super::needs::Need;
use burstscope_model::*;

/// When the page would be ready, were each request's phases as given.
pub fn ready(case: &MeasuredLoad, timing: &[Timing], lifts_limit: bool) -> f64 {
    let (ready, unblocked) = run(case, timing, lifts_limit, f64::INFINITY);
    // Pictures that were let through one at a time all go once nothing blocks the page, which may now be sooner.
    let is_held_back = case.graph.held_until.iter().flatten().any(|(hold, _)| *hold == Hold::Scheduler);
    if is_held_back && unblocked < case.unblocked {
        run(case, timing, lifts_limit, unblocked).0
    } else {
        ready
    }
}

/// When the page would be ready if these causes were gone.
pub fn without(case: &MeasuredLoad, is_gone: impl Fn(Cause) -> bool) -> f64 {
    let mut timing: Vec<Timing> = case.page.fetches.iter().map(|fetch| fetch.timing).collect();
    for claim in case.claims.all().iter().filter(|claim| is_gone(claim.cause)) {
        timing[claim.request][claim.phase] -= claim.ms;
    }
    ready(case, &timing, is_gone(Cause::ConnectionLimit))
}

/// Whether the browser holds pictures back for this request.
pub fn blocks_the_page(case: &MeasuredLoad, request: usize) -> bool {
    let fetch = &case.page.fetches[request];
    let is_in_head = fetch.request.priority.is_none_or(|priority| priority >= Priority::High);
    let is_kind =
        matches!(fetch.kind(), ResourceKind::Script | ResourceKind::Stylesheet | ResourceKind::Document);
    is_kind && is_in_head && case.needs.of[request] == Need::Sure
}

fn run(case: &MeasuredLoad, timing: &[Timing], lifts_limit: bool, release: f64) -> (f64, f64) {
    let (page, graph) = (&case.page, &case.graph);
    // A request's start, and from its dispatch on, that.
    let mut clock = vec![0.0; timing.len()];
    let (mut code, mut everything, mut unblocked) = (0.0_f64, 0.0_f64, 0.0_f64);
    let mut ready = None;
    let time_of = |clock: &[f64], Moment { request, phase, share, .. }: Moment| {
        clock[request] + timing[request].between(Phase::Queue, phase) - timing[request][phase] * (1.0 - share)
    };
    for &(request, stage) in &graph.order {
        let (fetch, own) = (&page.fetches[request], &timing[request]);
        match stage {
            Stage::Asked => {
                let after = match graph.asked_after[request] {
                    (Gate::One, moment) => moment.map_or(0.0, |moment| time_of(&clock, moment)),
                    (Gate::Code, _) => code,
                    (Gate::Everything, _) => everything,
                };
                clock[request] = after + own[Phase::Lead];
            }
            Stage::Sent => {
                let (start, sent) = (clock[request], fetch.after(Phase::Queue));
                let by_itself = start + own[Phase::Queue];
                clock[request] = match graph.held_until[request] {
                    None => by_itself,
                    Some((Hold::Limit, _)) if lifts_limit && case.claims.of(request, Phase::Queue) > 0.0 => {
                        by_itself
                    }
                    // The queue was taken out with the whole request.
                    Some(_) if own[Phase::Queue] <= 0.0 && own[Phase::Wait] <= 0.0 => by_itself,
                    Some((hold, moment)) => {
                        let released = time_of(&clock, moment) + sent - moment.at;
                        let is_let_go = hold == Hold::Scheduler && sent < case.unblocked;
                        start.max(if is_let_go { released.min(release) } else { released })
                    }
                };
            }
            Stage::Ended if case.needs.of[request].is_needed() => {
                let end = clock[request] + own.between(Phase::Queue, Phase::Rest);
                everything = everything.max(end);
                ready =
                    if graph.last == Some(request) && case.ending.at().is_some() { Some(end) } else { ready };
                code = if fetch.is_code() { code.max(end) } else { code };
                unblocked = if blocks_the_page(case, request) { unblocked.max(end) } else { unblocked };
            }
            Stage::Connected | Stage::Ended => {}
        }
    }
    (ready.unwrap_or(everything), unblocked)
}
