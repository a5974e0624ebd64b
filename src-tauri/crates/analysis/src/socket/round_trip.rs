//! A socket's round-trip time. Each exchange that we time is a round trip plus the waits for a processor at both
//! ends, so the kernel's figure is better where there is one.

use crate::payload::is_control_sized;
use crate::rounds::SOONEST_BURST;
use crate::stats::{least, median};
use crate::tcp::{RTT_WITH_JITTER, USUAL_MSS};
use crate::trace::Rtt;
use burstscope_model::{Bytes, Millis, SocketFigures, Time};

/// More than the tickets and settings that a server sends unasked, and no more than any first window.
const SEGMENTS_OF_AN_ANSWER: f64 = 4.0;
/// The kernel's average moves by one part in this many toward each sample (RFC 6298, 2.3).
const SAMPLES_IN_THE_AVERAGE: f64 = 8.0;

#[derive(Debug, Default)]
pub struct RttSamples {
    connect: Option<Millis>,
    first_write: Option<Time>,
    first_answer: Option<Millis>,
    /// When the latest request was written, and how much has been read since.
    request: Option<(Time, Bytes)>,
    response: Option<Millis>,
    /// The kernel's: the least that it has told, and its current average.
    least: Option<Millis>,
    smoothed: Option<Millis>,
    /// Its average before the first write was acknowledged, and when that write was answered.
    smoothed_at_connect: Option<Millis>,
    smoothed_at_first_answer: Option<Millis>,
}

impl RttSamples {
    pub fn connected(&mut self, took: Millis) {
        self.connect = Some(took);
    }

    pub fn wrote(&mut self, at: Time, length: Bytes) {
        self.first_write.get_or_insert(at);
        if !is_control_sized(length) {
            self.request = Some((at, Bytes::ZERO));
        }
    }

    pub fn read(&mut self, at: Time, length: Bytes) {
        self.first_answer = self.first_answer.or(self.first_write.map(|wrote| at - wrote));
        let answered = self.request.take_if(|(_, read)| {
            *read += length;
            *read >= USUAL_MSS * SEGMENTS_OF_AN_ANSWER
        });
        self.response = answered.map(|(asked, _)| at - asked).or(self.response);
    }

    pub fn told(&mut self, figures: &SocketFigures) {
        let told = [self.least, figures.least_rtt, figures.smoothed_rtt];
        self.least = least(told.into_iter().flatten().filter(|rtt| *rtt > Millis::ZERO));
        self.smoothed = figures.smoothed_rtt;
        self.smoothed_at_connect = self.smoothed_at_connect.or(self.smoothed);
        if self.first_answer.is_none() {
            self.smoothed_at_first_answer = self.smoothed;
        }
    }

    /// How long the first write took to be acknowledged, from how far that moved the kernel's average. The answer
    /// only bounds it, since that holds the server's work too.
    pub fn first_write_acked_after(&self) -> Option<Millis> {
        let (before, after) = (self.smoothed_at_connect?, self.smoothed_at_first_answer?);
        Some((before + (after - before) * SAMPLES_IN_THE_AVERAGE).min(self.first_answer?))
    }

    /// How much later than the kernel this program heard that it was connected.
    pub fn woke_late_by(&self) -> Option<Millis> {
        Some(self.connect? - self.smoothed_at_connect?)
    }

    fn samples(&self) -> impl Iterator<Item = Millis> {
        // macOS rounds its figure to whole milliseconds.
        let handshake = self.smoothed_at_connect.filter(|rtt| *rtt > Millis::ZERO).or(self.connect);
        // A response holds the server's thinking too, so it only stands in for the kernel's figure.
        let samples = [handshake, self.first_answer, self.smoothed.or(self.response)];
        samples.into_iter().flatten().filter(|rtt| *rtt > Millis::ZERO)
    }

    pub fn least(&self) -> Option<Millis> {
        least(self.samples().chain(self.least))
    }

    /// How soon an acknowledgement can release data. Our own timings run a little long, and a burst that came
    /// sooner than they allow would count as in flight together with the one before.
    pub fn soonest_answer(&self) -> Option<Millis> {
        self.least().map(|least| if self.least.is_some() { least } else { least * SOONEST_BURST })
    }

    pub fn round_trip(&self) -> Option<Rtt> {
        let least = self.least()?;
        let unloaded = self.samples().filter(|rtt| *rtt < least * RTT_WITH_JITTER);
        Some(Rtt { least, typical: median(unloaded).unwrap_or(least).max(least) })
    }
}
