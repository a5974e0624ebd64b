//! One TCP connection as the analysis sees it, whichever grade of evidence it came from.

use crate::packets::Headers;
use crate::payload::Content;
use crate::tcp::ONE_WAY;
use burstscope_model::{Bytes, Evidence, Millis, Party, Time};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

#[derive(Debug, Clone)]
pub struct Trace {
    /// For the report only. A rule asks what the trace shows, in the fields below.
    pub(crate) evidence: Evidence,
    /// Whether times are those of the program's reads, which may be late and join several segments.
    pub(crate) is_timed_by_reads: bool,
    /// Whether rwnd is known to grow as needed. One in a capture could be set to anything.
    pub(crate) rwnd_autotunes: bool,
    pub(crate) last_at: Time,
    /// When the client first tried, and when it heard back, both at the client.
    pub(crate) opened: Option<Time>,
    pub(crate) established: Option<Time>,
    /// How long after the first SYN the last was sent, and how many repeats that made. Null if unseen.
    pub(crate) syn_retries: Option<(Millis, u32)>,
    pub(crate) rtt: Option<Rtt>,
    /// The largest payload that was agreed.
    pub(crate) mss: Option<Bytes>,
    pub(crate) scaling: Scaling,
    pub(crate) client: Stream,
    pub(crate) server: Stream,
    /// Packets that the capture holds more than once.
    pub(crate) duplicates: u32,
    pub(crate) one_direction: bool,
    /// The largest step backwards between the times of two packets.
    pub(crate) step_back: Millis,
    /// Whether its capture holds other connections that are not its own lead-up, as a browser's does.
    pub(crate) has_company: bool,
    /// Whether a response was seen to say where it ends, so that no client waits for the close.
    pub(crate) states_length: bool,
    /// Whether the kernel gave the connection up, since its keep-alives went unanswered.
    pub(crate) was_given_up: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Rtt {
    /// With empty queues and no jitter.
    pub least: Millis,
    /// As the unloaded exchanges met it.
    pub typical: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scaling {
    Agreed,
    Refused(Party),
    Unknown,
}

/// The data that one end sent, and the other's answers to it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Stream {
    /// Each byte once, as it got through, in order of time.
    pub segments: Vec<Segment>,
    pub acks: Vec<Ack>,
    pub losses: Vec<Loss>,
    /// When the data at each offset was first lost; filled on first use.
    pub first_losses: OnceLock<FxHashMap<Bytes, Time>>,
    /// The path's delay, up to an unknown constant.
    pub delays: Vec<(Time, Millis)>,
    /// The time from seeing an acknowledgement to seeing the data that it released.
    pub to_sender: Millis,
    /// For a socket, which does not see its writes' acknowledgements: how long the first one took.
    pub first_write_acked_after: Option<Millis>,
    pub seen_at_sender: bool,
    pub shows_losses: bool,
    /// Whether only the first hole of an episode shows, and retransmissions behind it look like new data.
    pub undercounts_losses: bool,
    /// Whether the reader was seen to wake so late that its reads cut the flow into bursts of their own making.
    pub is_read_late: bool,
    /// Whether `delays` are the kernel's smoothed RTT, and not one sample for each packet.
    pub delays_are_smoothed: bool,
    /// Whether the segments are only writes into the send buffer, with nothing known of when they left it.
    pub shows_only_writes: bool,
    /// False where acknowledgements carry no window, or one of unknown scale.
    pub shows_windows: bool,
    /// When segments arrived a second time: the sender gave up on them too early.
    pub spurious_retransmissions: Vec<Time>,
    /// For each segment, the age of the oldest acknowledgement that its TSecr does not cover yet. The age of the
    /// echoed one would include the sender's idle time; this does not.
    pub unechoed: Vec<(Time, Millis)>,
    /// When this end sent its FIN or a reset.
    pub closed: Option<Time>,
    /// Of this end's packets. A socket shows none.
    pub headers: Headers,
    /// How many selective acknowledgements named data that cannot have been sent.
    pub stray_sacks: u32,
    /// How much more the sender had sent, by the numbers on its empty packets, than ever arrived.
    pub missing_tail: Bytes,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Segment {
    pub at: Time,
    pub start: Bytes,
    pub length: u32,
    /// More than 1 in a bundle.
    pub packets: u16,
    /// Milliseconds since the acknowledgement that this segment echoes was sent; NaN without timestamps.
    pub echo_age: f32,
    pub arrival: Arrival,
    pub content: Content,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Arrival {
    InOrder,
    /// Overtaken on the way, but not lost.
    Reordered,
    /// Sent again after a loss.
    Retransmitted,
    /// Acknowledged, though the capture does not hold it.
    Missed,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ack {
    pub at: Time,
    pub acked: Bytes,
    /// How far beyond `acked` the receiver has selectively acknowledged.
    pub sacked: u32,
    pub window: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Loss {
    /// When the lost data would have passed.
    pub at: Time,
    pub offset: Bytes,
    pub bytes: Bytes,
    pub retransmitted: Option<Time>,
}

impl Segment {
    pub fn new(at: Time, start: Bytes, end: Bytes, arrival: Arrival) -> Segment {
        let length = u32::try_from((end - start).0).unwrap_or(u32::MAX);
        Segment { at, start, length, packets: 1, echo_age: f32::NAN, arrival, content: Content::Unseen }
    }

    pub fn bytes(&self) -> Bytes {
        Bytes(self.length.into())
    }

    pub fn end(&self) -> Bytes {
        self.start + self.bytes()
    }
}

impl Ack {
    pub fn rwnd(&self) -> Bytes {
        Bytes(self.window.into())
    }

    pub fn highest_acked(&self) -> Bytes {
        self.acked + Bytes(self.sacked.into())
    }
}

impl Stream {
    /// When the sender first tried to send this data, which for a retransmission is earlier than it got through.
    pub fn first_try(&self, segment: &Segment) -> Time {
        let index = || self.losses.iter().rev().map(|loss| (loss.offset, loss.at)).collect();
        let lost = (segment.arrival == Arrival::Retransmitted)
            .then(|| self.first_losses.get_or_init(index).get(&segment.start));
        lost.flatten().copied().unwrap_or(segment.at)
    }

    pub fn packets(&self) -> usize {
        self.segments.iter().map(|segment| usize::from(segment.packets)).sum()
    }

    /// The last acknowledgement that had passed by then.
    pub fn ack_by(&self, at: Time) -> Option<&Ack> {
        self.acks[..self.acks.partition_point(|ack| ack.at <= at)].last()
    }

    /// The first acknowledgement that covers this offset.
    pub fn ack_of(&self, end: Bytes) -> Option<&Ack> {
        self.acks.get(self.acks.partition_point(|ack| ack.acked < end))
    }

    pub fn segments_in(&self, from: Time, until: Time) -> &[Segment] {
        within(&self.segments, |segment| segment.at, from, until)
    }

    pub fn losses_in(&self, from: Time, until: Time) -> &[Loss] {
        within(&self.losses, |loss| loss.at, from, until)
    }
}

impl Trace {
    pub fn is_from_socket(&self) -> bool {
        self.evidence == Evidence::Socket
    }

    /// For a test whose kernel gave the connection up for want of any answer.
    pub fn given_up(self) -> Trace {
        Trace { was_given_up: true, ..self }
    }

    /// Whether the path still carried anything after this time, if keep-alives or a FIN put that to the test.
    pub(crate) fn path_lived_after(&self, at: Time) -> Option<bool> {
        let last =
            |acks: &[Ack]| acks.last().map(|ack| ack.at).filter(|last| *last > at && !self.is_timed_by_reads);
        match (last(&self.server.acks), last(&self.client.acks)) {
            _ if self.was_given_up => Some(false),
            (_, Some(_)) => Some(true),
            (asked, None) => asked.map(|_| false),
        }
    }

    /// Whether it holds the opening handshake and both directions.
    pub fn is_whole(&self) -> bool {
        self.opened.is_some() && self.established.is_some() && !self.one_direction
    }

    /// How far into its data the server had got by then.
    pub fn received_by(&self, at: Time) -> Bytes {
        self.server.segments_in(Time(i64::MIN), at).iter().map(Segment::end).max().unwrap_or_default()
    }

    pub(crate) fn stream(&self, sender: Party) -> &Stream {
        if sender == Party::Client { &self.client } else { &self.server }
    }

    /// When the client sent, or will receive, what `sender` sent past our point of view at `at`.
    /// Phases are told as the client lived them, wherever the capture was taken.
    pub(crate) fn at_client(&self, sender: Party, at: Time) -> Time {
        let one_way = self.client.to_sender * ONE_WAY;
        match (self.server.seen_at_sender, sender) {
            (false, _) => at,
            (true, Party::Client) => at - one_way,
            (true, _) => at + one_way,
        }
    }
}

/// The items of a time-ordered list from one instant to another, both included.
pub(crate) fn within<T>(items: &[T], time: impl Fn(&T) -> Time, from: Time, until: Time) -> &[T] {
    let rest = &items[items.partition_point(|item| time(item) < from)..];
    &rest[..rest.partition_point(|item| time(item) <= until)]
}

pub(crate) fn peer(party: Party) -> Party {
    match party {
        Party::Client => Party::Server,
        Party::Server => Party::Client,
        other => other,
    }
}
