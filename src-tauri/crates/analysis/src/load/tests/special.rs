//! Recordings that lack something, and what only a driven browser tells.

use super::portal::Trouble::*;
use super::portal::*;
use super::*;
use crate::is_awaited;

fn at<'a>(load: &'a mut Load, path: &str) -> &'a mut LoadRequest {
    load.requests.iter_mut().find(|request| request.url.ends_with(path)).unwrap()
}

/// The load as a browser shows it at this time.
fn until(mut load: Load, now: f64) -> Load {
    let now = Millis(now);
    load.requests.retain(|request| request.start_ms < now);
    for request in load.requests.iter_mut().filter(|request| request.end_ms > now) {
        let wait_ms = request.status.map(|_| now - request.start_ms);
        (request.outcome, request.status, request.end_ms) = (RequestOutcome::Unfinished, None, now);
        request.phases = RequestPhases { wait_ms, ..RequestPhases::default() };
    }
    let Marks { content_loaded_ms, load_ms, .. } = &mut load.marks;
    [content_loaded_ms, load_ms].into_iter().for_each(|mark| *mark = mark.filter(|at| *at <= now));
    load
}

#[test]
fn a_page_is_awaited_while_its_script_or_data_hangs_and_not_for_a_counter() {
    let is_awaited_with = |trouble| is_awaited(&until(visit(1, &[trouble]).load, 2900.0));
    assert_eq!([Silent(WIDGET), Thinks(API)].map(is_awaited_with), [true; 2]);
    assert_eq!([Thinks(STATS), Silent(STATS)].map(is_awaited_with), [false; 2]);
}

#[test]
fn a_recording_that_ends_while_a_host_is_silent_names_it_without_being_sure() {
    let verdict = judge(&until(visit(1, &[Silent(WIDGET)]).load, 2900.0)).verdict;
    let found = (verdict.cause, verdict.host.as_deref(), verdict.confidence);
    assert_eq!(found, (Cause::BlockedHost, Some(WIDGET), Confidence::Medium));
}

#[test]
fn a_recording_that_ends_before_anything_shows_is_not_called_healthy() {
    let load = visit(1, &[Silent(WIDGET)]).load;
    let just_asked = load.requests[1].start_ms.0 + 200.0;
    assert_eq!(judge(&until(load, just_asked)).verdict, Verdict::NONE);
}

#[test]
fn a_script_that_was_given_up_without_a_time_is_not_taken_for_a_busy_one() {
    for seed in SEEDS {
        let Visit { load, ready } = visit(seed, &[Silent(WIDGET)]);
        let mut load = without_initiators(load);
        let script = at(&mut load, "embed.js");
        (script.outcome, script.end_ms, script.phases) =
            (RequestOutcome::Unfinished, Millis(ready), Default::default());
        let verdict = judge(&load).verdict;
        assert_eq!(
            (verdict.cause, verdict.confidence),
            (Cause::BlockedHost, Confidence::Medium),
            "seed {seed}"
        );
    }
}

#[test]
fn without_marks_a_late_counter_is_still_told_from_a_script_that_blocks() {
    for seed in SEEDS {
        let cause = |host| {
            let load = without_initiators(visit(seed, &[Thinks(host)]).load);
            judge(&Load { marks: Marks::default(), ..load }).verdict.cause
        };
        assert_eq!([STATS, WIDGET].map(cause), [Cause::RoundTrips, Cause::ServerWait], "seed {seed}");
    }
}

#[test]
fn long_tasks_tell_a_busy_script_from_a_timer() {
    let mut load = visit(1, &[BusyScript]).load;
    let end_ms = load.marks.content_loaded_ms.unwrap();
    let confidence = |load: &Load| judge(load).finding(Cause::ScriptTime).unwrap().confidence;
    load.long_tasks = Some(vec![Stretch { start_ms: Millis(1000.0), end_ms }]);
    assert_eq!(confidence(&load), Confidence::High);
    load.long_tasks = Some(Vec::new());
    assert_eq!(judge(&load).verdict.cause, Cause::PageTimer);
}

#[test]
fn drawing_the_last_data_counts_until_the_page_is_ready() {
    let Visit { mut load, ready } = visit(1, &[]);
    load.long_tasks = Some(vec![Stretch { start_ms: Millis(ready + 5.0), end_ms: Millis(ready + 4000.0) }]);
    let side = judge(&load);
    assert_eq!((side.verdict.cause, side.phases.total_ms), (Cause::ScriptTime, Millis(ready + 4000.0)));
}

#[test]
fn drawing_pictures_as_they_come_does_not_take_the_blame_for_them() {
    let Visit { mut load, ready } = visit(1, &[HugePictures]);
    load.long_tasks = Some(vec![Stretch { start_ms: Millis(1500.0), end_ms: Millis(ready + 150.0) }]);
    let side = judge(&load);
    assert_eq!((side.verdict.cause, side.finding(Cause::ScriptTime)), (Cause::HeavyPage, None));
}

#[test]
fn time_inside_a_service_worker_is_not_blamed_on_the_server() {
    let mut load = visit(1, &[Thinks(API)]).load;
    load.requests
        .iter_mut()
        .filter(|request| request.host == API)
        .for_each(|data| data.served = Served::ServiceWorker);
    let side = judge(&load);
    assert_eq!((side.verdict.cause, side.verdict.owner), (Cause::Unexplained, None));
    assert_eq!(side.findings[0].candidates, [Cause::ServerWait, Cause::ScriptTime]);
}

#[test]
fn a_slow_request_after_a_click_leaves_a_healthy_load_in_doubt() {
    let confidence = |troubles: &[Trouble]| judge(&visit(1, troubles).load).verdict.confidence;
    assert_eq!([confidence(&[]), confidence(&[LaterClick])], [Confidence::High, Confidence::Medium]);
}

#[test]
fn an_action_is_judged_without_a_document() {
    let mut load = visit(1, &[LaterClick]).load;
    let search = at(&mut load, "search").clone();
    let search = LoadRequest {
        start_ms: Millis(8.0),
        end_ms: search.duration() + Millis(8.0),
        initiator: None,
        ..search
    };
    let side = judge(&Load { url: load.url, is_action: true, requests: vec![search], ..Load::default() });
    assert_eq!((side.verdict.cause, side.verdict.host.as_deref()), (Cause::ServerWait, Some(API)));
    assert!(side.load.unwrap().hosts[0].is_own);
}

#[test]
fn a_page_that_never_came_is_a_failure_unless_a_har_shows_why() {
    let mut load = visit(1, &[Silent(WWW)]).load;
    (load.marks, load.requests) = (Marks::default(), load.requests[..1].to_vec());
    assert_eq!((judge(&load).error, judge(&load).verdict.cause), (None, Cause::BlockedHost));
    (load.requests[0].outcome, load.requests[0].end_ms) = (RequestOutcome::Refused, Millis(3.0));
    assert_eq!(judge(&load).error.unwrap().code, FailureKind::PageFailed);
}

#[test]
fn a_slow_line_is_no_hosts_fault() {
    let mut load = visit(1, &[]).load;
    // At 400 kbit/s, the document's files share the line until all have come.
    let files = |request: &&mut LoadRequest| request.wire_bytes > Some(Bytes(14_000));
    for request in load.requests.iter_mut().filter(files) {
        request.phases.receive_ms = Some(Millis(6000.0));
        request.end_ms += Millis(6000.0);
    }
    load.requests
        .retain(|request| request.wire_bytes > Some(Bytes(14_000)) || request.kind == ResourceKind::Document);
    load.marks = Marks::default();
    let verdict = judge(&load).verdict;
    assert_eq!(
        (verdict.cause, verdict.host, verdict.confidence),
        (Cause::LinkCapacity, None, Confidence::Medium)
    );
}
