//! Folds one connection's packets into a trace.

use super::echo::Clock;
use super::headers::Headers;
use super::reassembly::Reassembly;
use crate::bundling::Bundling;
use crate::payload;
use crate::stats::{least, median};
use crate::tcp::RTT_WITH_JITTER;
use crate::trace::{Arrival, Rtt, Scaling, Segment, Stream, Trace};
use burstscope_model::{Bytes, Evidence, Flags, Millis, Packet, Party, TcpOptions, Time};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::net::SocketAddr;

/// Copies of a packet from several interfaces lie within one batch of each other.
const RECENT_PACKETS: usize = 4096;
/// A repeat has a new IP number or timestamp; where there is neither, only its closeness gives a copy away.
const MARKED_COPY_WITHIN: Millis = Millis(100.0);
const UNMARKED_COPY_WITHIN: Millis = Millis(1.0);
const TIMESTAMP_OPTION: Bytes = Bytes(12);
/// The handshakes and the request: what is answered before any queue of ours can build.
const UNLOADED_SAMPLES: usize = 4;

#[derive(Debug, Default)]
struct End {
    packets: u32,
    syns: Vec<Time>,
    syn_options: Option<TcpOptions>,
    /// The first packet after the handshake.
    first_plain: Option<Time>,
    data: Reassembly,
    clock: Clock,
    /// The quickest that the peer echoed this end's clock.
    quickest_echo: Option<Millis>,
    unechoed: Vec<(Time, Millis)>,
    closed: Option<Time>,
    headers: Headers,
}

#[derive(Debug)]
pub struct Flow {
    client_address: SocketAddr,
    client: End,
    server: End,
    last_at: Option<Time>,
    recent: Vec<(u64, Time)>,
    duplicates: u32,
    step_back: Millis,
    is_our_own: bool,
}

impl Flow {
    pub fn new(client_address: SocketAddr) -> Flow {
        let (client, server, step_back) = Default::default();
        let recent = vec![Default::default(); RECENT_PACKETS];
        Flow {
            client_address,
            client,
            server,
            last_at: None,
            recent,
            duplicates: 0,
            step_back,
            is_our_own: false,
        }
    }

    /// A flow of this computer's, where there is no need to work out at which end it was captured.
    pub fn of_our_own(client_address: SocketAddr) -> Flow {
        Flow { is_our_own: true, ..Flow::new(client_address) }
    }

    pub fn push(&mut self, packet: &Packet) {
        if self.is_copy(packet) {
            self.duplicates += 1;
            return;
        }
        // Several processors stamp packets, so a capture's time may step back a little. Ours may not.
        let at = *self.last_at.insert(self.last_at.unwrap_or(packet.at).max(packet.at));
        if at > packet.at {
            self.step_back = self.step_back.max(at - packet.at);
        }
        let client = self.client_address;
        let from_client = packet.from.port() == client.port() && packet.from.ip() == client.ip();
        let (this, peer) = if from_client {
            (&mut self.client, &mut self.server)
        } else {
            (&mut self.server, &mut self.client)
        };
        this.headers.push(packet, this.closed.is_none());
        if packet.flags.has(Flags::FIN) || packet.flags.has(Flags::RST) {
            this.closed.get_or_insert(at);
        }
        if packet.flags.has(Flags::RST) {
            return;
        }
        this.packets += 1;

        let is_syn = packet.flags.has(Flags::SYN);
        if is_syn {
            if this.first_plain.is_none() {
                this.syns.push(at);
            }
            this.syn_options = Some(packet.options);
            this.data.start_at(packet.seq.plus(1));
        } else if this.first_plain.is_none() {
            this.first_plain = Some(at);
            // From either end, a handshake without repeats spans one round trip.
            if let ([syn], [_], true) = (&this.syns[..], &peer.syns[..], from_client) {
                let bundling = Bundling::for_path(at - *syn);
                (this.data.bundling, peer.data.bundling) = (bundling, bundling);
            }
        }

        let mut echo_age = None;
        if let Some((stamp, echo)) = packet.options.timestamps {
            this.clock.sent(stamp, at, packet.length > Bytes::ZERO);
            echo_age = packet.flags.has(Flags::ACK).then(|| peer.clock.echoed(echo, at)).flatten();
            // A probe or keep-alive echoes a timestamp of long ago.
            if let Some(age) = echo_age.filter(|_| packet.length > Bytes(1) || is_syn) {
                peer.quickest_echo = Some(peer.quickest_echo.unwrap_or(age).min(age));
                if let Some(unechoed) = peer.clock.unechoed(at) {
                    this.data.bundling.push_delay(&mut this.unechoed, at, unechoed);
                }
            }
        }
        if packet.length > Bytes::ZERO {
            let segment = Segment {
                echo_age: echo_age.map_or(f32::NAN, |age| age.0 as f32),
                content: payload::content(packet.payload, packet.length),
                ..Segment::new(at, Bytes::ZERO, packet.length, Arrival::InOrder)
            };
            let stamp = packet.options.timestamps.map(|(stamp, _)| stamp);
            this.data.data(packet.seq.plus(is_syn.into()), stamp, segment);
        } else if !is_syn {
            this.data.last_empty = Some(packet.seq);
        }
        if packet.flags.has(Flags::ACK) {
            let shift = if is_syn { 0 } else { window_shift(this, peer).unwrap_or(0) };
            peer.data.ack(at, packet.ack, packet.options.sack_end, u32::from(packet.window) << shift);
        }
    }

    fn is_copy(&mut self, packet: &Packet) -> bool {
        let stamp = packet.options.timestamps.map(|(stamp, _)| stamp.0);
        let sack = packet.options.sack_end.map(|end| end.0);
        let header = (packet.seq.0, packet.ack.0, packet.flags.0, packet.window, packet.length, sack);
        let mark = FxBuildHasher.hash_one((header, packet.ip_id, stamp));
        let (last_mark, last_at) = &mut self.recent[(mark >> 20) as usize % RECENT_PACKETS];
        let within =
            if packet.ip_id != 0 || stamp.is_some() { MARKED_COPY_WITHIN } else { UNMARKED_COPY_WITHIN };
        let is_copy = *last_mark == mark && (packet.at - *last_at).abs() < within;
        (*last_mark, *last_at) = (mark, packet.at);
        is_copy
    }

    /// `None` if no packet was pushed.
    pub fn finish(self) -> Option<Trace> {
        let last_at = self.last_at?;
        let (mut client, mut server) = (self.client, self.server);
        let one_direction = client.packets == 0 || server.packets == 0;
        let to_server = Leg::of(&client, handshake_leg(&client, server.syns.first().copied(), &server));
        let to_client = Leg::of(&server, handshake_leg(&server, client.first_plain, &client));
        let (to_server, to_client) = match (server.packets, client.packets) {
            // One end alone still waits a round trip between its SYN and its next packet.
            (0, _) => (Leg::alone(&client), None),
            (_, 0) => (Leg::alone(&server), None),
            _ => (to_server, to_client),
        };
        let rtt = round_trip(to_server, to_client, one_direction);
        let at_server = !self.is_our_own
            && rtt.is_some()
            && to_client.is_some_and(|leg| to_server.is_none_or(|other| leg.least > other.least));

        let scaling = scaling(&client, &server);
        let mss = mss(&client, &server);
        let opened = client.syns.first().copied();
        let established = server.syns.last().copied().or(client.first_plain.filter(|_| opened.is_some()));
        let syn_retries = syn_retries(&client, &server);
        (client.headers.window_shift, server.headers.window_shift) =
            (window_shift(&client, &server), window_shift(&server, &client));
        let windows = [&server, &client].map(|end| end.headers.window_shift.is_some());
        let stream = |end: End, seen_at_sender: bool, leg: Option<Leg>, shows_windows: bool| {
            let mut stream =
                end.data.finish(seen_at_sender, leg.filter(|_| rtt.is_some()).map(|leg| leg.least));
            if !seen_at_sender {
                (stream.delays, stream.unechoed) = (end.clock.delays(), end.unechoed);
            }
            Stream {
                shows_windows,
                shows_losses: end.packets > 0,
                closed: end.closed,
                headers: end.headers,
                ..stream
            }
        };
        let mut trace = Trace {
            evidence: Evidence::Packets,
            is_timed_by_reads: false,
            rwnd_autotunes: false,
            last_at,
            opened,
            established,
            syn_retries,
            rtt,
            mss,
            scaling,
            client: stream(client, !at_server, to_client, windows[0]),
            server: stream(server, at_server, to_server, windows[1]),
            duplicates: self.duplicates,
            one_direction,
            step_back: self.step_back,
            has_company: false,
            states_length: false,
            was_given_up: false,
        };
        trace.opened = opened.map(|at| trace.at_client(Party::Client, at));
        trace.established = established.map(|at| trace.at_client(Party::Server, at));
        Some(trace)
    }
}

/// The part of the round trip from our point of view to one end and back.
#[derive(Debug, Clone, Copy)]
struct Leg {
    least: Millis,
    typical: Millis,
}

impl Leg {
    /// From how long the packets of `asker` took to be answered.
    fn of(asker: &End, handshake: Option<Millis>) -> Option<Leg> {
        let samples = || handshake.into_iter().chain(asker.data.ack_delays.iter().map(|(_, delay)| *delay));
        let least = least(samples().chain(asker.quickest_echo))?;
        // Twice the least is a delayed acknowledgement or a queue, not the path.
        let unloaded = samples().take(UNLOADED_SAMPLES).filter(|sample| *sample < least * RTT_WITH_JITTER);
        Some(Leg { least, typical: median(unloaded).unwrap_or(least) })
    }

    fn alone(end: &End) -> Option<Leg> {
        let rtt = end.first_plain? - *end.syns.last()?;
        Some(Leg { least: rtt, typical: rtt })
    }
}

/// From the last SYN before the answer: with repeats, that errs on the short side only if the path is
/// slower than the repeat timer, and then the peer has answered both.
fn handshake_leg(asker: &End, answered: Option<Time>, answerer: &End) -> Option<Millis> {
    let answered = answered?;
    let before: Vec<Time> = asker.syns.iter().copied().filter(|syn| *syn <= answered).collect();
    let ambiguous = before.len() > 1 && answerer.syns.len() > 1;
    before.last().filter(|_| !ambiguous).map(|syn| answered - *syn)
}

/// One leg alone is the round trip only if it is plainly not the near one, which a host answers at once.
fn round_trip(to_server: Option<Leg>, to_client: Option<Leg>, one_direction: bool) -> Option<Rtt> {
    const SLOWEST_LOCAL_ANSWER: Millis = Millis(2.0);
    let (least, typical) = match (to_server, to_client) {
        (Some(a), Some(b)) if a.least > b.least => (a.least + b.least, a.typical + b.least),
        (Some(a), Some(b)) => (a.least + b.least, a.least + b.typical),
        (Some(leg), None) | (None, Some(leg)) if one_direction || leg.least > SLOWEST_LOCAL_ANSWER => {
            (leg.least, leg.typical)
        }
        _ => return None,
    };
    // Equal timestamps, as in a file without any, say nothing.
    (least > Millis::ZERO).then_some(Rtt { least, typical })
}

/// A lost SYN shows as the client's repeat; at the server, a lost answer shows as the server's.
fn syn_retries(client: &End, server: &End) -> Option<(Millis, u32)> {
    let first = *client.syns.first()?;
    let answered = server.syns.last().copied();
    let repeats =
        |end: &End| end.syns.iter().filter(|syn| answered.is_none_or(|at| **syn <= at)).count().max(1) - 1;
    let last_try = match server.syns.len() {
        2.. => answered?,
        _ => client.syns[repeats(client)],
    };
    Some((last_try - first, repeats(client).max(repeats(server)) as u32))
}

/// `None` where the handshake was not seen well enough to know.
fn window_shift(this: &End, peer: &End) -> Option<u8> {
    let refuses = |end: &End| end.syn_options.is_some_and(|syn| syn.window_shift.is_none() && !syn.cut_short);
    if refuses(this) || refuses(peer) { Some(0) } else { this.syn_options?.window_shift }
}

fn scaling(client: &End, server: &End) -> Scaling {
    let offers = |end: &End| {
        end.syn_options.and_then(|syn| syn.window_shift.map(|_| true).or((!syn.cut_short).then_some(false)))
    };
    match (offers(client), offers(server)) {
        (Some(false), _) => Scaling::Refused(Party::Client),
        (Some(true), Some(false)) => Scaling::Refused(Party::Server),
        (None, Some(false)) => Scaling::Refused(Party::Unknown),
        (_, Some(true)) => Scaling::Agreed,
        (_, None) => Scaling::Unknown,
    }
}

fn mss(client: &End, server: &End) -> Option<Bytes> {
    let (client, server) = (client.syn_options?, server.syn_options?);
    let options = if server.timestamps.is_some() { TIMESTAMP_OPTION } else { Bytes::ZERO };
    Some(Bytes(client.mss?.min(server.mss?).into()) - options).filter(|mss| *mss > Bytes::ZERO)
}
