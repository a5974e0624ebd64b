//! Leaves out the requests that a login spent on the connection, whose time is a phase of its own.

use super::{Dialogue, Exchange};
use crate::trace::{Segment, Trace};
use burstscope_model::{Bytes, Time};

impl Dialogue {
    /// `asked` is when the request with the login's last answer was sent. Sizes cannot tell where it begins: a
    /// ticket is as large as the start of an upload, and a challenge as small as a session ticket.
    pub fn after_login(mut self, trace: &Trace, asked: Time) -> Dialogue {
        let sent = &trace.client.segments;
        let begun = sent.partition_point(|segment| segment.at < asked);
        // A login to a proxy's tunnel is over before the dialogue begins.
        if self.exchanges.first().is_none_or(|first| first.request.start >= begun) {
            return self;
        }
        let heard = self.exchanges.last().map_or(0, |last| last.response.end);
        self.exchanges.retain(|exchange| exchange.request.end > begun);
        if self.exchanges.is_empty() && begun < sent.len() {
            let (request_bytes, response_bytes) = (Bytes::ZERO, Bytes::ZERO);
            let (request, response) = (begun..begun + 1, heard..heard);
            self.exchanges.push(Exchange { request, response, request_bytes, response_bytes });
        }
        if let Some(first) = self.exchanges.first_mut() {
            first.request.start = first.request.start.max(begun);
            first.request_bytes = sent[first.request.clone()].iter().map(Segment::bytes).sum();
        }
        self
    }
}
