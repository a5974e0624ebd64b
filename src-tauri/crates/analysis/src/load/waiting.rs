//! How long a page is worth watching. No signal says that more is to come, so this goes by signs of waiting: the
//! less there is to see, the less it takes.

use super::drawn;
use super::fetch::sane;
use super::messages;
use super::needs::{self, Need};
use super::page::Page;
use super::repeats::Repeat;
use burstscope_model::*;

/// For what may be idle or held on purpose. People give up on a page after about this long.
const IDLE_TIMEOUT: f64 = 10_000.0;
/// For the page to draw what has just come, and for us to see it.
const TO_DRAW: f64 = 400.0;
/// A page that lacks something gets as long as a busy computer may need.
const TO_DRAW_THE_REST: f64 = 1500.0;

/// Whether the user still waits for a request that is under way, to judge by its kind.
pub fn is_awaited(load: &Load) -> bool {
    let page = Page::of(load);
    let needs = needs::find(&page);
    page.requests()
        .any(|request| page.fetches[request].is_unfinished() && may_matter(&page, needs.of[request], request))
}

/// An `async` script of the site's own may yet ask for the page's data.
fn may_matter(page: &Page, need: Need, request: usize) -> bool {
    need.is_needed() || need == Need::Optional && page.is_own(request)
}

/// Until when something that is under way may still draw. It is endless where the page cannot do without that.
pub fn awaited_until(load: &Load, timers_due: &[Millis]) -> Millis {
    let page = Page::of(load);
    let Some(screen) = drawn::screen_of(&page) else {
        return Millis(if is_awaited(load) { f64::INFINITY } else { 0.0 });
    };
    let needs = needs::find(&page);
    let (is_incomplete, is_unusable) = (!screen.looks_complete(), screen.is_unusable());
    let last_needed = page
        .requests()
        .filter(|&request| needs.of[request].is_needed())
        .map(|request| page.fetches[request].end);
    let (last_needed, shown) = (last_needed.fold(0.0, f64::max), screen.content_ms.map_or(0.0, sane));
    let to_draw = if is_incomplete { TO_DRAW_THE_REST } else { TO_DRAW };
    let of_request = |request: usize| {
        let fetch = &page.fetches[request];
        let is_pushing = messages::is_listening(fetch) && page.is_own(request);
        let may_draw = fetch.is_code() || fetch.kind() == ResourceKind::WebSocket;
        match (fetch.is_unfinished(), may_matter(&page, needs.of[request], request)) {
            _ if is_pushing && is_unusable => f64::INFINITY,
            _ if is_pushing && is_incomplete => shown.max(messages::opened(fetch)) + IDLE_TIMEOUT,
            (true, true) if is_incomplete && page.is_own(request) || is_unusable || !fetch.is_silent() => {
                f64::INFINITY
            }
            (true, true) => fetch.start + IDLE_TIMEOUT,
            (false, true) => fetch.end + to_draw,
            _ if !may_draw || needs.repeats[request] == Repeat::Poll && !is_unusable => 0.0,
            (true, false) if is_incomplete => fetch.start + IDLE_TIMEOUT,
            (false, false) if fetch.start <= shown.max(last_needed) + TO_DRAW => fetch.end + to_draw,
            _ => 0.0,
        }
    };
    let since = shown.max(last_needed);
    let timers =
        timers_due.iter().map(|due| sane(*due)).filter(|due| is_incomplete && *due <= since + IDLE_TIMEOUT);
    // A failed request may be tried again, and a style sheet or a worker may be what the page waits for.
    let in_hope = (is_unusable || screen.content_ms.is_none()).then_some(since + IDLE_TIMEOUT);
    let all = page.requests().map(of_request).chain(timers.map(|due| due + to_draw)).chain(in_hope);
    Millis(all.fold(0.0, f64::max))
}
