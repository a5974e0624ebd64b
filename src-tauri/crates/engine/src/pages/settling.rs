//! When a page has settled. No event says so: a page may ask for more at any time, and many never fall silent.

use burstscope_model::*;

/// Pages put work off by timers of up to about a second, so it takes longer than that to be sure of the end.
const QUIET: Millis = Millis(1500.0);
/// A page that shows this share of what it showed before needs only the time to add the rest.
const AS_BEFORE: f64 = 0.95;
const QUIET_AS_BEFORE: Millis = Millis(300.0);
/// A first retry commonly comes after one to three seconds, and each later one after about twice the pause before.
const FIRST_RETRY: Millis = Millis(3500.0);
const BACKOFF: f64 = 2.5;
/// Until one succeeds, failing tries look like polling. Retry libraries give up after about this many.
const BACKGROUND_RETRIES: usize = 4;

/// What is known of a page beside its judged load.
#[derive(Default)]
pub(super) struct Watch {
    /// The page's main thread answered then, and had last been stuck until `stuck_ms`.
    pub free_ms: Millis,
    pub stuck_ms: Millis,
    pub awaited_until_ms: Millis,
    /// How much of the window an earlier load of the page covered.
    pub expected: Option<f64>,
}

pub(super) fn has_settled(load: &Load, watch: &Watch) -> bool {
    let ready = if load.was_never_drawn() { Millis::ZERO } else { load.marks.ready_ms.unwrap_or_default() };
    let is_as_before = |(screen, expected): (&Screen, f64)| {
        screen.content_ms.is_some() && screen.coverage >= expected * AS_BEFORE
    };
    let until = match load.screen.as_ref().zip(watch.expected).is_some_and(is_as_before) {
        true => ready + QUIET_AS_BEFORE,
        false => (ready.max(watch.stuck_ms) + QUIET)
            .max(watch.awaited_until_ms)
            .max(retries_expected_until(load, ready)),
    };
    watch.free_ms >= until
}

/// A script's request that failed just as the page fell quiet may be why it did.
fn retries_expected_until(load: &Load, ready: Millis) -> Millis {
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
        let watch =
            |now: u32| Watch { free_ms: Millis(now.into()), stuck_ms: Millis(stuck), ..Watch::default() };
        (0..).step_by(100).find(|&now| has_settled(load, &watch(now))).unwrap()
    }

    #[test]
    fn a_page_settles_a_moment_after_its_last_request_or_its_last_long_script() {
        assert_eq!(settles_at(&page(&[(900.0, 200)]), 0.0), 2500);
        assert_eq!(settles_at(&page(&[(900.0, 404)]), 0.0), 2500);
        assert_eq!(settles_at(&page(&[(900.0, 200)]), 6000.0), 7500);
    }

    #[test]
    fn a_second_load_ends_sooner_only_once_it_shows_as_much_as_the_first() {
        let screen = Screen { coverage: 0.2, content_ms: Some(Millis(1000.0)), ..Screen::default() };
        let load = Load { screen: Some(screen), ..page(&[(900.0, 200)]) };
        let watch =
            |expected| Watch { free_ms: Millis(1500.0), expected: Some(expected), ..Watch::default() };
        assert_eq!([0.2, 0.3].map(|expected| has_settled(&load, &watch(expected))), [true, false]);
    }

    #[test]
    fn a_failure_is_given_time_to_be_tried_again_and_more_as_the_pauses_grow() {
        assert_eq!(settles_at(&page(&[(900.0, 503)]), 0.0), 4500);
        assert_eq!(settles_at(&page(&[(900.0, 503), (3000.0, 503)]), 0.0), 8100);
        assert_eq!(settles_at(&page(&[(900.0, 503), (3000.0, 200)]), 0.0), 4600);
    }
}
