//! How long the page waited for each message of a socket or a stream. Their contents are unknown, so only their
//! order tells which question a message answers.

use super::fetch::{Fetch, PROMPTLY, Phase, sane};
use burstscope_model::ResourceKind;

/// For each message that came, when it was asked for and when it came.
pub fn waits(fetch: &Fetch) -> Vec<(f64, f64)> {
    let opened = opened(fetch);
    let messages =
        fetch.request.messages.iter().map(|message| (sane(message.at_ms).max(opened), message.is_sent));
    let (mut waits, mut first_question) = (Vec::new(), None);
    let (mut asked, mut before) = (opened, None);
    for (at, is_sent) in messages {
        match before {
            _ if is_sent => first_question = first_question.or(Some(at)),
            Some((question, true)) => asked = question,
            // After a pause it is no part of the last answer, which may have been a heartbeat's.
            Some((earlier, false)) if at - earlier > PROMPTLY => asked = first_question.unwrap_or(opened),
            _ => {}
        }
        waits.extend((!is_sent).then_some((asked.min(at), at)));
        before = Some((at, is_sent));
    }
    waits
}

pub fn opened(fetch: &Fetch) -> f64 {
    match fetch.kind() {
        ResourceKind::WebSocket if fetch.timing[Phase::Wait] == 0.0 => fetch.end,
        _ => fetch.after(Phase::Wait),
    }
}

/// Whether more may be pushed over it.
pub fn is_listening(fetch: &Fetch) -> bool {
    match fetch.kind() {
        ResourceKind::WebSocket => fetch.request.status.is_some() && !fetch.request.has_failed(),
        ResourceKind::EventStream => fetch.is_unfinished() && !fetch.is_silent(),
        _ => false,
    }
}
