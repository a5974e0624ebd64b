//! QUIC in a capture. Its losses, windows and requests are encrypted, so only the server's speed and bursts show.

use super::Survey;
use super::choice::is_under;
use crate::reads::TimedReads;
use crate::slowest::WAITED_FOR;
use crate::verdict::{NOTICEABLE, basis_of, conclude};
use burstscope_model::*;
use rustc_hash::FxHashMap;
use std::net::SocketAddr;

const HTTPS_PORT: u16 = 443;
/// An acknowledgement with a few ranges, or a ping, is smaller. A request, or a piece of a response, is not.
const LEAST_CONTENT: Bytes = Bytes(100);
/// Packets this close together are kept as one, as a browser's log has them.
const TICK: Millis = Millis(1.0);
/// Over an hour of unbroken data, in 64 MB. What comes later is only counted.
const MOST_READS: usize = 4_000_000;
/// A server with more to send goes on within a round trip, or a probe timeout of about two more (RFC 9002, 6.2.1). A
/// request after a longer silence begins another transfer, so that the client's own pause is not the server's wait.
const PAUSE_RTTS: f64 = 3.0;
/// Less fits in a first window, and shows no speed.
const LEAST_TRANSFER: Bytes = Bytes(15_000);

#[derive(Debug)]
pub struct QuicFlow {
    listed: Connection,
    first_at: Time,
    /// The handshake's turns so far, each with its first packet's time. One of the two between them is the round trip,
    /// at whichever end the capture was taken.
    turns: Vec<Time>,
    last_request: Option<Time>,
    /// When each was asked for, and its first read.
    transfers: Vec<(Option<Time>, usize)>,
    reads: Vec<(Time, Bytes)>,
}

#[derive(Debug, Default)]
pub(super) struct QuicFlows {
    pub all: Vec<QuicFlow>,
    by_ends: FxHashMap<(SocketAddr, SocketAddr), usize>,
    reads: usize,
}

impl QuicFlows {
    pub fn push(&mut self, datagram: &QuicDatagram) {
        let &QuicDatagram { at, from, to, length, is_handshake } = datagram;
        let (client, server) = if to.port() == HTTPS_PORT { (from, to) } else { (to, from) };
        let (number, is_clients) = (self.all.len(), from == client);
        let index = *self.by_ends.entry((client, server)).or_insert(number);
        if index == number {
            let (start_ms, duration_ms, payload_bytes) = Default::default();
            let listed = Connection {
                number: 0,
                client,
                server,
                name: None,
                start_ms,
                duration_ms,
                packets: 0,
                payload_bytes,
                default: false,
            };
            let (turns, transfers, reads) = Default::default();
            self.all.push(QuicFlow { listed, first_at: at, turns, last_request: None, transfers, reads });
        }
        let flow = &mut self.all[index];
        flow.listed.packets = flow.listed.packets.saturating_add(1);
        flow.listed.payload_bytes += length;
        flow.listed.duration_ms = flow.listed.duration_ms.max(at - flow.first_at);
        if is_handshake && flow.turns.len() < 3 && is_clients == (flow.turns.len() != 1) {
            flow.turns.push(at);
        }
        match (is_clients, flow.reads.last_mut()) {
            _ if length < LEAST_CONTENT || self.reads >= MOST_READS => {}
            (true, _) => flow.last_request = Some(at),
            _ if is_handshake => {}
            (_, Some((last, bytes))) if at - *last < TICK => {
                *bytes = (*bytes + length).min(Bytes(u32::MAX.into()))
            }
            _ => {
                let (last, pause) = (flow.reads.last(), NOTICEABLE.max(flow.rtt() * PAUSE_RTTS));
                let is_new =
                    last.is_none_or(|(last, _)| flow.last_request.is_some_and(|asked| asked - *last > pause));
                flow.transfers.extend(is_new.then_some((flow.last_request, flow.reads.len())));
                flow.reads.push((at, length));
                self.reads += 1;
            }
        }
    }
}

struct Transfer<'a> {
    /// Its request's time or, if the capture lacks that, its first read's.
    asked: Time,
    reads: &'a [(Time, Bytes)],
}

impl Transfer<'_> {
    fn took(&self) -> Millis {
        self.reads.last().map_or(Millis::ZERO, |(at, _)| *at - self.asked)
    }
}

impl QuicFlow {
    fn rtt(&self) -> Millis {
        self.turns.windows(2).map(|pair| pair[1] - pair[0]).fold(Millis::ZERO, Millis::max)
    }

    /// A small one counts only as the first, which all else waits for. A later one may be a long poll.
    fn longest_transfer(&self) -> Option<Transfer<'_>> {
        let ends = self.transfers.iter().skip(1).map(|(_, first)| *first).chain([self.reads.len()]);
        let all = self.transfers.iter().zip(ends).map(|(&(asked, first), end)| Transfer {
            asked: asked.unwrap_or(self.reads[first].0),
            reads: &self.reads[first..end],
        });
        let counts = |(index, transfer): &(usize, Transfer)| {
            transfer.reads.iter().map(|(_, bytes)| *bytes).sum::<Bytes>() >= LEAST_TRANSFER
                || *index == 0 && transfer.took() >= WAITED_FOR
        };
        all.enumerate().filter(counts).map(|(_, it)| it).max_by(|a, b| a.took().0.total_cmp(&b.took().0))
    }

    /// Its longest transfer, and when the side's times begin.
    pub fn judge(&self, source: &Source) -> Option<(Side, Time)> {
        let (Transfer { asked, reads }, rtt) = (self.longest_transfer()?, self.rtt());
        let Connection { number, client, server, .. } = self.listed;
        let sent = asked.min(reads[0].0 - rtt);
        let timed =
            TimedReads { client: Some(client), server: Some(server), rtt, sent, reads, gaps: Vec::new() };
        let source = Source { connection: Some(number), ..source.clone() };
        let mut side = timed.diagnose(source, Hop { url: self.listed.name.clone(), ..Hop::default() });
        (side.evidence, side.caveats) = (Evidence::Packets, vec![CaveatKind::Quic.plain()]);
        basis_of(&mut side).confidence_limit =
            if rtt > Millis::ZERO { Confidence::Medium } else { Confidence::Low };
        conclude(&mut side);
        Some((side, timed.origin()))
    }
}

impl Survey {
    /// With a site, only those to it. The largest first.
    pub(super) fn quic_flows(&self, site: Option<&str>) -> Vec<Connection> {
        let starts = self
            .entries
            .iter()
            .map(|entry| entry.first_at)
            .chain(self.quic.all.iter().map(|flow| flow.first_at));
        let origin = starts.min().unwrap_or_default();
        let describe = |(flow, number): (&QuicFlow, u32)| Connection {
            number,
            name: self.lookups.name_of(flow.listed.server.ip()).cloned(),
            start_ms: flow.first_at - origin,
            ..flow.listed.clone()
        };
        let is_of = |flow: &Connection, site: &str| {
            site.parse() == Ok(flow.server.ip())
                || flow.name.as_ref().is_some_and(|name| is_under(name, site))
        };
        let mut flows: Vec<Connection> =
            self.quic.all.iter().zip(self.entries.len() as u32 + 1..).map(describe).collect();
        flows.retain(|flow| site.is_none_or(|site| is_of(flow, site)));
        flows.sort_by_key(|flow| std::cmp::Reverse(flow.payload_bytes));
        flows
    }

    /// The flow with this number. Without one, the slowest that may be what the user waited for: the largest if QUIC
    /// carried more than TCP, or one to the main connection's server that took longer than that did.
    pub fn take_quic(&mut self, number: Option<u32>, site: Option<&str>) -> Option<QuicFlow> {
        let flows = self.quic_flows(site.filter(|_| number.is_none()));
        let over_tcp: Bytes = self.of_site(site).map(|(_, entry)| entry.bytes()).sum();
        let is_mostly_quic = flows.iter().map(|flow| flow.payload_bytes).sum::<Bytes>() > over_tcp;
        let main = self.main_index(site).map(|index| &self.entries[index]);
        let wanted = flows.into_iter().enumerate().filter_map(|(rank, listed)| {
            let index = listed.number as usize - self.entries.len() - 1;
            let took = self.quic.all[index].longest_transfer()?.took();
            let outlasts_main = main.is_some_and(|main| {
                (site.is_some() || main.server.ip() == listed.server.ip())
                    && took > main.waited().max(WAITED_FOR)
            });
            let is_default = is_mostly_quic && rank == 0 || outlasts_main;
            number.map_or(is_default, |number| number == listed.number).then_some((took, index, listed))
        });
        let (_, index, listed) = wanted.max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        Some(QuicFlow { listed, ..self.quic.all.swap_remove(index) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A handshake over 100 ms, and a download that is held to 50 packets each round trip.
    fn surveyed() -> Survey {
        let ends: [SocketAddr; 2] = [([192, 0, 2, 1], 50_000).into(), ([192, 0, 2, 2], 443).into()];
        let mut survey = Survey::default();
        let mut send = |ms: f64, from: usize, length: i64, is_handshake| {
            let (at, length) = (Time(0) + Millis(ms), Bytes(length));
            let datagram = QuicDatagram { at, from: ends[from], to: ends[1 - from], length, is_handshake };
            survey.push(&Observation::Quic(datagram)).unwrap();
        };
        [(0.0, 0), (100.0, 1), (101.0, 0)].into_iter().for_each(|(at, from)| send(at, from, 1200, true));
        for (round, packets) in [10, 20, 40].into_iter().chain([50; 20]).enumerate() {
            let begins = 201.0 + 100.0 * round as f64;
            (0..packets).for_each(|packet| send(begins + 0.1 * f64::from(packet), 1, 1200, false));
            send(begins + 6.0, 0, 35, false);
        }
        survey
    }

    #[test]
    fn a_quic_flow_is_listed_and_has_its_bursts_but_no_sure_verdict() {
        let mut survey = surveyed();
        let list = survey.connections(None);
        assert_eq!(
            (list.connections.len(), list.quic[0].number, list.quic[0].packets),
            (0, 1, 3 + 1070 + 23)
        );
        assert!(
            survey.take_quic(Some(2), None).is_none() && survey.take_quic(None, Some("other.test")).is_none()
        );
        let source = Source { kind: SourceKind::File, name: String::new(), connection: None };
        let (side, _) = survey.take_quic(None, None).unwrap().judge(&source).unwrap();
        let bursts: Vec<i64> = side.bursts.iter().map(|burst| burst.bytes.0).take(5).collect();
        assert_eq!(
            (bursts, side.rtt_ms),
            (vec![12_000, 24_000, 48_000, 60_000, 60_000], Some(Millis(100.0)))
        );
        assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::SendWindow, Confidence::Medium));
    }
}
