//! When a page has settled. No event says so: a page may ask for more at any time, and many never fall silent.

use burstscope_analysis::is_awaited;
use burstscope_model::*;

/// Pages put work off by timers of up to about a second, so it takes longer than that to be sure of the end.
const QUIET: Millis = Millis(1500.0);
/// A page that has asked for as much as it did before needs only the time to act on its last answer.
const QUIET_AS_EXPECTED: Millis = Millis(400.0);
/// A first retry commonly comes after one to three seconds, and each later one after about twice the pause before.
const FIRST_RETRY: Millis = Millis(3500.0);
const BACKOFF: f64 = 2.5;
/// Until one succeeds, failing tries look like polling. Retry libraries give up after about this many.
const BACKGROUND_RETRIES: usize = 4;

/// How many of a judged load's requests the user waits for.
pub(super) fn needed(load: &Load) -> usize {
    load.requests.iter().filter(|request| matches!(request.role, Role::Chain | Role::Needed)).count()
}

/// `load` has been judged. The page's main thread answered at `free_ms`, and had last been stuck until `stuck_ms`.
/// `expected` is how many requests an earlier load of the page needed.
pub(super) fn has_settled(load: &Load, free_ms: Millis, stuck_ms: Millis, expected: Option<usize>) -> bool {
    let ready = load.marks.ready_ms.unwrap_or_default().max(stuck_ms);
    let quiet =
        if expected.is_some_and(|expected| needed(load) >= expected) { QUIET_AS_EXPECTED } else { QUIET };
    free_ms >= ready + quiet && !is_awaited(load) && free_ms >= retries_expected_until(load)
}

/// A script's request that failed just as the page fell quiet may be why it did.
fn retries_expected_until(load: &Load) -> Millis {
    let ready = load.marks.ready_ms.unwrap_or_default();
    let mut tries = std::collections::HashMap::<&str, Vec<&LoadRequest>>::new();
    let is_scripts = |request: &&LoadRequest| {
        matches!(request.kind, ResourceKind::Data | ResourceKind::Script)
            && request.initiator.is_some_and(|asker| asker.kind == InitiatorKind::Script)
    };
    for request in load.requests.iter().filter(is_scripts) {
        tries.entry(&request.url).or_default().push(request);
    }
    let expected = |tries: &Vec<&LoadRequest>| {
        let (last, earlier) = tries.split_last().filter(|(last, _)| may_be_retried(last))?;
        // Whatever is tried again while nothing waits for it, such as a counter, could go on for ever.
        let is_awaited = last.end_ms + QUIET >= ready
            && (last.role != Role::Background || earlier.len() < BACKGROUND_RETRIES);
        let pause = earlier.last().map_or(Millis::ZERO, |before| last.start_ms - before.end_ms);
        is_awaited.then(|| last.end_ms + FIRST_RETRY.max(pause * BACKOFF))
    };
    tries.values().filter_map(expected).fold(Millis::ZERO, Millis::max)
}

fn may_be_retried(request: &LoadRequest) -> bool {
    use RequestOutcome::*;
    match request.outcome {
        Answered => request.status.is_some_and(|status| matches!(status, 408 | 429 | 500..)),
        Refused | Reset | Failed => true,
        // CORS hides an error page that lacks its headers; a block of our own or of a policy has no such code.
        Blocked => request.error.as_deref() == Some("net::ERR_FAILED"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A page that is ready when the last of these requests, all for one address, has ended.
    fn page(tries: &[(f64, u16)]) -> Load {
        let request = |&(start, status): &(f64, u16)| LoadRequest {
            kind: ResourceKind::Data,
            initiator: Some(Initiator { kind: InitiatorKind::Script, request: None }),
            start_ms: Millis(start),
            end_ms: Millis(start + 100.0),
            status: Some(status),
            ..LoadRequest::default()
        };
        let requests: Vec<LoadRequest> = tries.iter().map(request).collect();
        let marks = Marks { ready_ms: requests.last().map(|last| last.end_ms), ..Marks::default() };
        Load { requests, marks, ..Load::default() }
    }

    fn settles_at(load: &Load, stuck: f64) -> u32 {
        (0..).step_by(100).find(|&now| has_settled(load, Millis(now.into()), Millis(stuck), None)).unwrap()
    }

    #[test]
    fn a_page_settles_a_moment_after_its_last_request_or_its_last_long_script() {
        assert_eq!(settles_at(&page(&[(900.0, 200)]), 0.0), 2500);
        assert_eq!(settles_at(&page(&[(900.0, 404)]), 0.0), 2500);
        assert_eq!(settles_at(&page(&[(900.0, 200)]), 6000.0), 7500);
    }

    #[test]
    fn a_second_load_ends_sooner_only_once_it_has_asked_for_as_much_as_the_first() {
        let settled =
            |expected| has_settled(&page(&[(900.0, 200)]), Millis(1500.0), Millis::ZERO, Some(expected));
        assert_eq!([settled(1), settled(2)], [true, false]);
    }

    #[test]
    fn a_failure_is_given_time_to_be_tried_again_and_more_as_the_pauses_grow() {
        assert_eq!(settles_at(&page(&[(900.0, 503)]), 0.0), 4500);
        assert_eq!(settles_at(&page(&[(900.0, 503), (3000.0, 503)]), 0.0), 8100);
        assert_eq!(settles_at(&page(&[(900.0, 503), (3000.0, 200)]), 0.0), 4600);
    }
}
