//! Whether the client was still waiting after the last data, and until when.

use super::Dialogue;
use crate::measure::silences::LONG;
use crate::trace::Trace;
use burstscope_model::{Millis, Party, Time};

/// A client that is done closes, or keeps the connection for later. One that waits for the close follows it at once.
const AT_ONCE: Millis = Millis(50.0);
/// A capture may simply be stopped in mid-transfer. Only a connection that lives on for this long has hung.
pub const HUNG: Millis = Millis(2_000.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    GaveUp(Time),
    /// The response has no stated length, so that only the server's close ends it.
    Closed(Time),
}

impl Ending {
    pub fn at(self) -> Time {
        match self {
            Ending::GaveUp(at) | Ending::Closed(at) => at,
        }
    }

    /// `socket` has the test's own reads, and `own_delay` is how long it was itself held up.
    pub fn of_test(socket: &Trace, ended: Time, gave_up: bool, own_delay: Millis) -> Option<Ending> {
        let waited = socket.server.segments.last().is_some_and(|last| ended - last.at > LONG + own_delay);
        if gave_up { Some(Ending::GaveUp(ended)) } else { waited.then_some(Ending::Closed(ended)) }
    }

    pub fn of_capture(trace: &Trace, dialogue: &Dialogue) -> Option<Ending> {
        let exchange = dialogue.exchanges.last().filter(|_| dialogue.sender == Party::Server)?;
        let left = trace.client.closed.unwrap_or(trace.last_at);
        let Some(last) = trace.server.segments[exchange.response.clone()].last() else {
            return Some(Ending::GaveUp(left.min(trace.server.closed.unwrap_or(left))));
        };
        let goodbye = trace.server.segments.get(exchange.response.end).map(|goodbye| goodbye.at);
        match goodbye.into_iter().chain(trace.server.closed).min().filter(|closed| *closed <= left) {
            // A browser leaves idle connections for the server to close, and has several.
            Some(closed) => {
                let is_lone_fetch =
                    !trace.has_company && dialogue.exchanges.len() == 1 && trace.established.is_some();
                let followed =
                    trace.client.closed.is_some() && left - closed < AT_ONCE + trace.client.to_sender;
                (is_lone_fetch && !trace.states_length && followed && closed - last.at > HUNG)
                    .then_some(Ending::Closed(closed))
            }
            None => {
                let in_full_flow = trace.mss.is_some_and(|mss| last.bytes().0 % mss.0 == 0);
                let has_hole = trace.server.losses.iter().any(|loss| loss.retransmitted.is_none());
                let probed_in_vain = trace
                    .server
                    .acks
                    .iter()
                    .rev()
                    .take_while(|ack| trace.client.acks.last().is_some_and(|heard| ack.at > heard.at + HUNG))
                    .count()
                    > 1;
                ((in_full_flow || has_hole || probed_in_vain && !trace.has_company) && left - last.at > HUNG)
                    .then_some(Ending::GaveUp(left))
            }
        }
    }
}

/// How long a lone connection stayed open and silent after its last data, if that is long. Packets cannot tell one
/// that was left idle from a server that stopped between two writes.
pub fn left_open(trace: &Trace) -> Option<Millis> {
    let last = trace.server.segments.last().filter(|_| !trace.has_company)?;
    let closed =
        [trace.client.closed, trace.server.closed].into_iter().flatten().min().unwrap_or(trace.last_at);
    Some(closed - last.at).filter(|silence| *silence > HUNG)
}
