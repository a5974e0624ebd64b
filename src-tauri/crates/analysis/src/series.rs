//! The charts' data, thinned to a bound.

use crate::stats::least;
use crate::transfer::Transfer;
use burstscope_model::*;

/// More than a screen has pixels across.
const MOST_POINTS: usize = 2000;
const MOST_STEPS: usize = 6000;
/// The lowest sequence number is among this many, even if its segment was overtaken or retransmitted.
const FIRST_SEGMENTS: usize = 64;

pub fn draw(transfer: &Transfer, limits: &[Option<Cause>], origin: Time) -> (Vec<Burst>, Series) {
    let mut bursts = BurstList::new(MOST_POINTS);
    for (round, limit) in transfer.rounds.iter().zip(limits) {
        bursts.push(Burst { limit: limit.filter(|_| !round.is_last), ..round.burst(origin) });
    }
    let mut throughput = ThroughputBins::new(MOST_STEPS);
    transfer.segments().for_each(|segment| throughput.add(segment.at - origin, segment.bytes()));

    let count = transfer.spans.iter().map(|span| span.segments.len()).sum();
    let base =
        transfer.segments().take(FIRST_SEGMENTS).map(|segment| segment.start).min().unwrap_or_default();
    let sequence =
        transfer.segments().step_by(stride(count)).map(|segment| (segment.at - origin, segment.end() - base));
    let losses = thin(transfer.losses).map(|loss| (loss.at - origin, loss.offset - base));
    let closed = thin(&transfer.zero_windows)
        .map(|(from, until)| Stretch { start_ms: *from - origin, end_ms: *until - origin });
    let delays =
        crate::trace::within(&transfer.stream.delays, |(at, _)| *at, transfer.start(), transfer.end());
    let unloaded = least(delays.iter().map(|(_, delay)| *delay)).unwrap_or_default();
    let series = Series {
        throughput: throughput.series(),
        sequence: sequence.collect(),
        losses: losses.collect(),
        closed_windows: closed.collect(),
        rtt: thin(delays).map(|(at, delay)| (*at - origin, transfer.rtt.least + *delay - unloaded)).collect(),
        thinned: count > MOST_POINTS,
    };
    (bursts.list(), series)
}

fn stride(count: usize) -> usize {
    count.div_ceil(MOST_POINTS).max(1)
}

fn thin<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(stride(items.len()))
}

/// Bytes per step of time. The step doubles whenever the list would outgrow its bound.
#[derive(Debug)]
pub struct ThroughputBins {
    most: usize,
    series: Throughput,
}

impl ThroughputBins {
    pub fn new(most: usize) -> ThroughputBins {
        ThroughputBins { most, series: Throughput { step_ms: Millis(1.0), ..Throughput::default() } }
    }

    pub fn add(&mut self, at: Millis, bytes: Bytes) {
        let series = &mut self.series;
        if series.bytes.is_empty() {
            series.start_ms = at;
        }
        while (at - series.start_ms) / series.step_ms >= self.most as f64 {
            series.bytes = series.bytes.chunks(2).map(|pair| pair.iter().copied().sum()).collect();
            series.step_ms = series.step_ms * 2.0;
        }
        let index = ((at - series.start_ms) / series.step_ms) as usize;
        if series.bytes.len() <= index {
            series.bytes.resize(index + 1, Bytes::ZERO);
        }
        series.bytes[index] += bytes;
    }

    pub fn series(&self) -> Throughput {
        self.series.clone()
    }
}

/// Bursts, added up in neighbouring groups whenever the list would outgrow its bound.
#[derive(Debug)]
pub struct BurstList {
    most: usize,
    group: u32,
    bursts: Vec<Burst>,
}

impl BurstList {
    pub fn new(most: usize) -> BurstList {
        BurstList { most, group: 1, bursts: Vec::new() }
    }

    pub fn push(&mut self, burst: Burst) {
        match self.bursts.last_mut().filter(|last| last.rounds < self.group) {
            Some(last) => *last = join(last.clone(), burst),
            None => self.bursts.push(burst),
        }
        if self.bursts.len() > self.most {
            self.bursts =
                self.bursts.chunks(2).filter_map(|pair| pair.iter().cloned().reduce(join)).collect();
            self.group *= 2;
        }
    }

    pub fn list(&self) -> Vec<Burst> {
        self.bursts.clone()
    }
}

fn join(first: Burst, second: Burst) -> Burst {
    Burst {
        end_ms: second.end_ms,
        bytes: first.bytes + second.bytes,
        packets: first.packets.saturating_add(second.packets),
        offered_bytes: first.offered_bytes.max(second.offered_bytes),
        rounds: first.rounds + second.rounds,
        ..first
    }
}
