//! A page's own connections, from a browser's network log. Their reads go through the analysis of a download.

use burstscope_analysis::{LiveChart, SocketFlow, TimedReads, conclude};
use burstscope_har::Connection;
use burstscope_model::*;

/// A log's clock ticks in milliseconds, which is too coarse for shorter round trips.
const SHORTEST_RTT: Millis = Millis(5.0);
/// With less of the page's bytes, a connection's pace was set by the others that shared its line.
const BY_ITSELF: f64 = 0.8;

pub(crate) struct Traffic<'a> {
    pub connections: &'a [Connection],
    /// For each of the load's requests, an index into those.
    pub of_request: Vec<Option<u32>>,
    pub started: Time,
}

/// A time in which one connection was bringing responses without a pause.
struct Transfer<'a> {
    connection: &'a Connection,
    sent: Time,
    answered: Time,
    ended: Time,
}

fn sum(reads: &[(Time, Bytes)]) -> Bytes {
    reads.iter().map(|(_, bytes)| *bytes).sum()
}

fn picture(reads: &[(Time, Bytes)], rtt: Option<Millis>, started: Time, now: Time) -> LiveSide {
    let (mut flow, mut chart) = (SocketFlow::default(), LiveChart::new(started));
    flow.push(&SocketEvent::Connected { started, at: started + rtt.unwrap_or_default() });
    flow.push_reads(reads);
    chart.catch_up(&flow, started);
    let since = reads.first().map_or(now, |(at, _)| *at);
    chart.picture(&flow, &[], Stage::Transfer, since, now)
}

/// The speed of all these connections together, and the bursts of the busiest.
pub(crate) fn live<'a>(
    connections: impl Iterator<Item = &'a Connection> + Clone,
    started: Time,
    now: Time,
) -> Option<LiveSide> {
    let reads = |connection: &'a Connection| connection.reads_between(started, now);
    let busiest = connections.clone().max_by_key(|it| sum(reads(it))).filter(|it| !reads(it).is_empty())?;
    let mut all: Vec<(Time, Bytes)> = connections.flat_map(reads).copied().collect();
    all.sort_by_key(|(at, _)| *at);
    let LiveSide { bursts, rtt_ms, .. } = picture(reads(busiest), busiest.handshake(), started, now);
    Some(LiveSide { bursts, rtt_ms, ..picture(&all, None, started, now) })
}

impl Traffic<'_> {
    /// Gives a judged page its charts and, where a slow response is at fault, what its bursts show of why.
    pub fn add_to(&self, side: &mut Side) {
        use Cause::*;
        let Some(load) = &mut side.load else { return };
        let mut used: Vec<u32> = self.of_request.iter().flatten().copied().collect();
        used.sort_unstable();
        used.dedup();
        let used = used.iter().filter_map(|number| self.connections.get(*number as usize));
        let Some(whole) = live(used.clone(), self.started, self.started + side.phases.total_ms) else {
            return;
        };
        side.series.throughput = whole.throughput;

        let is_slow = matches!(side.verdict.cause, SlowTransfer | HeavyPage | LinkCapacity | NotCompressed);
        let culprit = load.culprit(side.verdict.cause).filter(|_| is_slow);
        let is_awaited = |(index, request): &(u32, &LoadRequest)| {
            matches!(request.role, Role::Chain | Role::Needed) && self.connection(*index).is_some()
        };
        let largest =
            (0..).zip(load.of_page()).filter(is_awaited).max_by_key(|(_, request)| request.wire_bytes);
        let Some(index) = culprit.or(largest.map(|(index, _)| index)) else { return };
        let Some((transfer, request)) = self.transfer(load, index).zip(load.request(index)) else { return };
        // Behind a proxy the handshake is with the proxy, whose acknowledgements are the ones that pace the bursts.
        let exchanges =
            [transfer.connection.handshake(), load.host(&request.host).and_then(|host| host.rtt_ms)];
        let rtt = exchanges.into_iter().flatten().fold(transfer.answered - transfer.sent, Millis::min);
        let by_itself = transfer.diagnosed(request, rtt);
        let later = transfer.sent - rtt - self.started;
        let on_the_loads_clock = |burst: &Burst| Burst {
            start_ms: burst.start_ms + later,
            end_ms: burst.end_ms + later,
            limit: None,
            ..*burst
        };
        side.bursts = by_itself.bursts.iter().map(on_the_loads_clock).collect();

        let carried =
            |connection: &Connection| sum(connection.reads_between(transfer.answered, transfer.ended));
        let was_alone = carried(transfer.connection) >= used.map(carried).sum::<Bytes>() * BY_ITSELF;
        if culprit.is_some() && was_alone && rtt >= SHORTEST_RTT {
            load.alone = Some(TestedAlone { request: index, side: Box::new(by_itself), is_from_log: true });
            conclude(side);
        }
    }

    fn connection(&self, request: u32) -> Option<&Connection> {
        self.connections.get((*self.of_request.get(request as usize)?)? as usize)
    }

    /// That of this request, with the files whose responses shared its connection.
    fn transfer(&self, load: &Load, index: u32) -> Option<Transfer<'_>> {
        let connection = self.connection(index)?;
        let shares = |(other, request): &(u32, &LoadRequest)| {
            let is_file = request.kind.is_static() && request.version != Some(HttpVersion::Http1);
            request.status.is_some()
                && (*other == index
                    || is_file && self.of_request.get(*other as usize) == self.of_request.get(index as usize))
        };
        let times = |(other, request): (u32, &LoadRequest)| {
            let ended = self.started + request.end_ms;
            let answered = ended - request.phases.receive_ms.unwrap_or_default();
            let sent = answered - request.phases.wait_ms.unwrap_or_default();
            (other == index, Transfer { connection, sent, answered, ended })
        };
        let mut responses: Vec<_> = (0..).zip(load.of_page()).filter(shares).map(times).collect();
        responses.sort_by_key(|(_, response)| response.sent);
        let mut transfers: Vec<(bool, Transfer)> = Vec::new();
        for (is_it, next) in responses {
            match transfers.last_mut().filter(|(_, last)| next.sent < last.ended) {
                Some((has_it, last)) => {
                    (*has_it, last.answered, last.ended) =
                        (*has_it || is_it, last.answered.min(next.answered), last.ended.max(next.ended));
                }
                None => transfers.push((is_it, next)),
            }
        }
        transfers.into_iter().find(|(has_it, _)| *has_it).map(|(_, transfer)| transfer)
    }
}

impl Transfer<'_> {
    fn diagnosed(&self, request: &LoadRequest, rtt: Millis) -> Side {
        let connection = self.connection;
        // The first response's head is stamped a moment after it was read.
        let reads = connection.reads_between(self.answered - rtt * 0.5, self.ended);
        let mut gaps = connection.filled_gaps.clone();
        gaps.retain(|(at, _)| (self.answered..=self.ended).contains(at));
        gaps.sort();
        let proxy = connection.server.filter(|_| connection.is_through_proxy());
        let protocol = request.version.map(|version| version.code().into());
        let hop = Hop {
            url: Some(request.url.clone()),
            wait_ms: Some(self.answered - self.sent),
            proxy: proxy.map(|at| ProxyUse {
                kind: ProxyKind::Http,
                address: at.to_string(),
                source: ProxySource::Capture,
            }),
            response: request.status.map(|status| Response {
                status,
                protocol,
                headers: request.headers.clone(),
            }),
            ..Hop::default()
        };
        TimedReads { client: connection.client, server: connection.server, rtt, sent: self.sent, reads, gaps }
            .diagnose(crate::measure::source(request.url.clone()), hop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RTT: f64 = 100.0;
    const CAP: i64 = 64_000;

    /// A POST's answer, which doubles each round trip until it reaches the cap. `beside` is what another connection
    /// reads each time.
    fn judged(beside: i64) -> Side {
        let rounds: Vec<i64> = [14_000, 28_000, 56_000].into_iter().chain([CAP; 27]).collect();
        let at = |round: usize, read: i64| Time(0) + Millis(RTT * (round + 1) as f64 + read as f64);
        let mut connections = [Connection::default(), Connection::default()];
        for (round, &bytes) in rounds.iter().enumerate() {
            connections[0].reads.extend((0..4).map(|read| (at(round, read), Bytes(bytes / 4))));
            connections[1].reads.extend((beside > 0).then_some((at(round, 0), Bytes(beside))));
        }
        let receive_ms = Some(Millis(RTT * 29.0 + 3.0));
        let request = LoadRequest {
            url: "https://site.test/report".into(),
            host: "site.test".into(),
            method: "POST".into(),
            kind: ResourceKind::Data,
            status: Some(200),
            end_ms: Millis(RTT * 30.0 + 3.0),
            phases: RequestPhases { wait_ms: Some(Millis(RTT)), receive_ms, ..RequestPhases::default() },
            wire_bytes: Some(Bytes(rounds.iter().sum())),
            ..LoadRequest::default()
        };
        let beacon = LoadRequest { kind: ResourceKind::Beacon, ..LoadRequest::default() };
        let load = Load {
            url: request.url.clone(),
            is_action: true,
            requests: vec![request, beacon],
            ..Load::default()
        };
        let mut side = burstscope_analysis::judge_load(crate::measure::source(String::new()), load);
        Traffic { connections: &connections, of_request: vec![Some(0), Some(1)], started: Time(0) }
            .add_to(&mut side);
        side
    }

    #[test]
    fn a_post_has_its_bursts_and_their_cause() {
        let side = judged(0);
        assert_eq!(
            (side.verdict.cause, side.verdict.host.as_deref()),
            (Cause::SendWindow, Some("site.test"))
        );
        let bursts: Vec<_> =
            side.bursts.iter().map(|burst| (burst.start_ms.0, burst.bytes.0)).take(4).collect();
        assert_eq!(bursts, [(100.0, 14_000), (200.0, 28_000), (300.0, 56_000), (400.0, CAP)]);
        assert_eq!(side.series.throughput.bytes.iter().copied().sum::<Bytes>(), Bytes(98_000 + 27 * CAP));
    }

    #[test]
    fn a_connection_that_shared_the_line_has_bursts_but_tells_no_cause() {
        let side = judged(CAP);
        assert_eq!((side.verdict.cause, side.bursts.len()), (Cause::SlowTransfer, 30));
    }
}
