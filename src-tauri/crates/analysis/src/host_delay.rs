//! The time that data spends inside this computer: packets say when it was on the wire, and the socket when
//! we wrote or read it.

use crate::bundling::KEPT_SINGLY;
use crate::stats::quantile;
use crate::trace::{Stream, Trace};
use burstscope_model::{Bytes, Histogram, HostDelay, Millis, Time};

const BUCKETS: usize = 7;

pub struct Measured {
    pub histograms: HostDelay,
    /// What held the handshake and the request up, on the way out and on the way in.
    pub before_data: Millis,
    /// From the last packet to its read.
    pub at_the_end: Millis,
}

/// When the stream was whole on the wire up to each offset. Waiting behind a lost packet is the network's doing.
fn whole_by(stream: &Stream) -> Vec<(Bytes, Time)> {
    let mut marks: Vec<(Bytes, Time)> = stream
        .segments
        .iter()
        .map(|segment| {
            (
                segment.end(),
                stream.first_try(segment).max(if stream.seen_at_sender { Time(0) } else { segment.at }),
            )
        })
        .collect();
    marks.sort_unstable();
    let mut latest = Time(0);
    for (_, at) in &mut marks {
        latest = latest.max(*at);
        *at = latest;
    }
    marks
}

fn on_the_wire(marks: &[(Bytes, Time)], end: Bytes) -> Option<Time> {
    marks.get(marks.partition_point(|(reached, _)| *reached < end)).map(|(_, at)| *at)
}

/// `data_from` is when the response began.
pub fn measure(packets: &Trace, socket: &Trace, data_from: Time) -> Option<Measured> {
    let (sent, arrived) = (whole_by(&packets.client), whole_by(&packets.server));
    // The first byte of each write, since later ones may rightly wait for the congestion window.
    let writes = socket.client.segments.iter().filter_map(|write| {
        Some((write.at, (on_the_wire(&sent, write.start + Bytes(1))? - write.at).positive()))
    });
    // The oldest byte of each read, which is the one that waited.
    let steps = std::iter::once(Bytes::ZERO)
        .chain(socket.server.acks.iter().map(|ack| ack.acked))
        .zip(&socket.server.acks);
    // A bundle is timed too coarsely for this.
    let bundled_from =
        packets.server.segments.get(KEPT_SINGLY).map_or(Bytes(i64::MAX), |segment| segment.start);
    let steps = steps.take(KEPT_SINGLY).take_while(|(before, _)| *before < bundled_from);
    let reads = steps.filter(|(before, read)| read.acked > *before).filter_map(|(before, read)| {
        let arrival = on_the_wire(&arrived, before + Bytes(1))?;
        Some((arrival, (read.at - arrival).positive()))
    });
    let (writes, reads): (Vec<_>, Vec<_>) = (writes.collect(), reads.collect());
    let before_data =
        writes.iter().chain(&reads).filter(|(at, _)| *at < data_from).map(|(_, delay)| *delay).sum();
    let last_read = socket.server.segments.last()?.at;
    let at_the_end = (last_read - on_the_wire(&arrived, socket.server.acks.last()?.acked)?).positive();
    Some(Measured {
        histograms: HostDelay { write_to_wire: histogram(&writes), wire_to_read: histogram(&reads) },
        before_data,
        at_the_end,
    })
}

fn histogram(samples: &[(Time, Millis)]) -> Histogram {
    let delays = || samples.iter().map(|(_, delay)| *delay);
    let mut counts = vec![0; BUCKETS];
    delays().for_each(|delay| counts[((delay.0.log10() + 3.0).max(0.0) as usize).min(BUCKETS - 1)] += 1);
    let at = |share| quantile(delays(), share).unwrap_or_default();
    Histogram { counts, p50_ms: at(0.5), p90_ms: at(0.9), p99_ms: at(0.99), most_ms: at(1.0) }
}
