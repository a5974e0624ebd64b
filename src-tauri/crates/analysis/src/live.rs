//! The charts of a running test, at the same cost for the first megabyte and the thousandth.

use crate::bundling::KEPT_SINGLY;
use crate::phases;
use crate::rounds::RoundCutter;
use crate::series::{BurstList, ThroughputBins};
use crate::socket::SocketFlow;
use crate::trace::Stream;
use burstscope_model::*;

/// A picture is sent many times a second. These keep it under 8 KB, beyond which Tauri's window has to
/// fetch it in a second step.
const MOST_BURSTS: usize = 48;
const MOST_STEPS: usize = 128;

#[derive(Debug)]
pub struct LiveChart {
    origin: Time,
    /// How many of the flow's segments have been looked at.
    drawn: usize,
    first_byte: Option<Time>,
    received: Bytes,
    cutter: RoundCutter,
    bursts: BurstList,
    throughput: ThroughputBins,
}

impl LiveChart {
    pub fn new(origin: Time) -> LiveChart {
        LiveChart {
            origin,
            drawn: 0,
            first_byte: None,
            received: Bytes::ZERO,
            cutter: RoundCutter::default(),
            bursts: BurstList::new(MOST_BURSTS),
            throughput: ThroughputBins::new(MOST_STEPS),
        }
    }

    /// Draws what the flow has received since the last call, leaving out what came before `from`.
    pub fn catch_up(&mut self, flow: &SocketFlow, from: Time) {
        self.draw(flow.received(), flow.least_rtt().unwrap_or_default(), from);
    }

    /// The same for an upload, with what the flow has sent.
    pub fn catch_up_with_sent(&mut self, flow: &SocketFlow, from: Time) {
        if let Some(stream) = flow.sent() {
            self.draw(stream, flow.least_rtt().unwrap_or_default(), from);
        }
    }

    fn draw(&mut self, stream: &Stream, rtt: Millis, from: Time) {
        // The last may be a bundle that is still growing.
        let settled = stream.segments.len() - usize::from(stream.segments.len() > KEPT_SINGLY);
        for segment in stream.segments[self.drawn..settled].iter().filter(|segment| segment.at >= from) {
            self.first_byte.get_or_insert(segment.at);
            self.received += segment.bytes();
            self.throughput.add(segment.at - self.origin, segment.bytes());
            if let Some(round) = self.cutter.push(segment, stream, rtt) {
                self.bursts.push(round.burst(self.origin));
            }
        }
        self.drawn = settled;
    }

    /// The stage under way has lasted from `since` until `now`.
    pub fn picture(&self, flow: &SocketFlow, hops: &[Hop], stage: Stage, since: Time, now: Time) -> LiveSide {
        let mut phases = phases::of_hops(hops, now - self.origin);
        let running = match stage {
            Stage::ProxyDiscovery => &mut phases.proxy_discovery_ms,
            Stage::Dns => &mut phases.dns_ms,
            Stage::Connect => &mut phases.connect_ms,
            Stage::ProxySetup => &mut phases.proxy_setup_ms,
            Stage::Tls => &mut phases.tls_ms,
            Stage::Wait => &mut phases.wait_ms,
            Stage::Transfer => &mut phases.transfer_ms,
        };
        *running = Some((now - since).positive());
        let length =
            hops.last().and_then(|hop| hop.response.as_ref()?.header("content-length")?.parse().ok());
        let mut bursts = self.bursts.list();
        bursts.extend(self.cutter.current().map(|round| round.burst(self.origin)));
        LiveSide {
            stage,
            phases,
            rtt_ms: flow.least_rtt(),
            received_bytes: self.received,
            expected_bytes: length.filter(|_| stage == Stage::Transfer).map(Bytes),
            throughput: self.throughput.series(),
            bursts,
        }
    }
}
