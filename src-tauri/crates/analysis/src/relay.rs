//! Whether TCP ends at a box between, such as a proxy or a filter. Round trips and bursts are then the box's, and
//! its delays are not the site's until shown to be.

use crate::dialogue::Dialogue;
use crate::payload::Content;
use crate::stats::{greatest, least};
use crate::tcp::RTT_WITH_JITTER;
use crate::trace::Trace;
use burstscope_model::*;

/// Light in fibre covers 100 km and back in this time. A public site is hardly ever nearer.
const NEXT_DOOR: Millis = Millis(1.0);
/// A content network may be this near, but so may a gateway behind Wi-Fi.
const SAME_CITY: Millis = Millis(3.0);
/// More than a nearby server needs for a signature or a file.
const ORDINARY_ANSWER: Millis = Millis(10.0);
/// Over a geostationary satellite. A longer step is no round trip.
const LONGEST_ROUND_TRIP: Millis = Millis(750.0);
/// A jumbo frame. Only the loopback device carries larger segments.
const LARGEST_FRAME: Bytes = Bytes(9_216);
/// The handshake and the first requests.
const TURNS: usize = 8;
/// Even a busy server does not take this long over every step.
const SLOW_ANSWER: Millis = Millis(3.0 * ORDINARY_ANSWER.0);
/// One slow answer may be the server's own work.
const FEWEST_ANSWERS: usize = 2;

#[derive(Debug, Clone, Copy)]
pub struct Relay {
    /// The best bound on the round trip to the site: each step through the box takes at least one.
    pub far_rtt: Millis,
    /// Otherwise it may as well be a server that takes the same time over every step.
    pub is_certain: bool,
    /// Whether the box is known to be a program on this computer.
    pub is_here: bool,
}

/// A filter diverts a connection that was meant for another computer to itself, over the loopback device.
fn is_diverted(hop: &Hop, trace: &Trace) -> bool {
    let is_for_another = hop.connected().is_some_and(|attempt| {
        let peer = attempt.address.ip().to_canonical();
        !peer.is_loopback() && attempt.local.is_some_and(|local| local.ip().to_canonical() != peer)
    });
    is_for_another && trace.mss > Some(LARGEST_FRAME) && trace.rtt.is_some_and(|rtt| rtt.least < NEXT_DOOR)
}

pub fn find(hop: &Hop, phases: &Phases, trace: &Trace, dialogue: &Dialogue) -> Option<Relay> {
    let near = trace.rtt?.typical;
    let flights = dialogue.handshake.as_ref().map_or(1, |handshake| handshake.flights);
    let steps =
        || [phases.tls_ms.map(|tls| tls * (1.0 / f64::from(flights))), phases.wait_ms].into_iter().flatten();
    let is_public = hop.connected().is_some_and(|attempt| !is_private(attempt.address.ip()));
    let is_next_door = is_public && trace.rtt?.least < NEXT_DOOR && greatest(steps()) > Some(ORDINARY_ANSWER);
    let is_nearby = is_public && near < SAME_CITY && least(steps()) > Some(SLOW_ANSWER);
    let is_here = is_diverted(hop, trace);
    let is_certain = hop.proxy.is_some() || is_next_door || is_here;
    if is_certain || is_nearby {
        let far_rtt = least(steps()).filter(|step| is_certain && *step < LONGEST_ROUND_TRIP);
        return Some(Relay { far_rtt: far_rtt.unwrap_or(near).max(near), is_certain, is_here });
    }
    // Acknowledgements that come much sooner than any data can.
    let answers = answer_times(trace);
    let far_rtt = least(answers.iter().copied())
        .filter(|_| answers.len() >= FEWEST_ANSWERS && dialogue.handshake.is_some())?;
    (far_rtt > near * RTT_WITH_JITTER + SLOW_ANSWER && far_rtt < LONGEST_ROUND_TRIP).then_some(Relay {
        far_rtt,
        is_certain: false,
        is_here: false,
    })
}

/// From each turn of the client's to the first data that follows it.
fn answer_times(trace: &Trace) -> Vec<Millis> {
    let (client, server) = (&trace.client.segments, &trace.server.segments);
    let mut turns: Vec<(usize, Millis)> = Vec::new();
    for write in client.iter().take(TURNS) {
        let next = server.partition_point(|heard| heard.at <= write.at);
        if let Some(answer) = server.get(next).filter(|_| turns.last().is_none_or(|(last, _)| *last != next))
        {
            turns.push((
                next,
                trace.at_client(Party::Server, answer.at) - trace.at_client(Party::Client, write.at),
            ));
        }
    }
    turns.into_iter().map(|(_, took)| took).collect()
}

/// Marks a captured hop that went to a proxy, as a live test would have.
pub fn note_proxy(hop: &mut Hop, trace: &Trace, origin: Time) {
    let (client, server) = (&trace.client.segments, &trace.server.segments);
    let Some(attempt) = hop
        .connected()
        .filter(|_| client.first().is_some_and(|first| first.content == Content::ProxyRequest))
    else {
        return;
    };
    let (address, connected) = (attempt.address.to_string(), origin + attempt.start_ms + attempt.duration_ms);
    hop.proxy = Some(ProxyUse { kind: ProxyKind::Http, address, source: ProxySource::Capture });
    // A login takes several CONNECTs. The tunnel is ready with the proxy's last word before the hello.
    let Some(hello) = client.iter().take(TURNS).find(|write| write.content == Content::ClientHello) else {
        return;
    };
    let ready = server[..server.partition_point(|heard| heard.at <= hello.at)].last();
    hop.proxy_setup_ms = ready.map(|ready| (ready.at - connected).positive());
    hop.response = None;
}
