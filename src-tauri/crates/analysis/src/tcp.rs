//! Facts about TCP that several rules rest on.

use burstscope_model::Bytes;

/// What Ethernet carries with timestamps; assumed where nothing says otherwise.
pub const USUAL_MSS: Bytes = Bytes(1448);
/// The largest window that a header can state without scaling.
pub const UNSCALED: Bytes = Bytes(65_535);
/// The initial congestion window of RFC 6928.
pub const INITIAL_CWND_SEGMENTS: f64 = 10.0;
pub const USUAL_INITIAL_CWND: Bytes = Bytes(USUAL_MSS.0 * INITIAL_CWND_SEGMENTS as i64);
/// Neither an initial window nor ssthresh is ever smaller (RFC 3390, RFC 5681).
pub const MIN_CWND_SEGMENTS: f64 = 2.0;
/// A receiver acknowledges this many full segments without delay (RFC 5681, 4.2).
pub const SEGMENTS_PER_ACK: f64 = 2.0;
/// The share of its window that a sender keeps after a loss (RFC 5681, RFC 9438). None keeps less than Reno.
pub const RENO_BETA: f64 = 0.5;
pub const CUBIC_BETA: f64 = 0.7;
/// The share of a round trip that one direction is taken to have, since one end cannot measure it.
pub const ONE_WAY: f64 = 0.5;
/// An exchange on a path without a queue ends within this many times the RTT, jitter included.
pub const RTT_WITH_JITTER: f64 = 2.0;
/// Jitter grows with distance, up to this share of the RTT.
pub const JITTER_SHARE: f64 = 0.3;
/// Senders hold back the last part of a window rather than send a short segment or a short offload bundle, so a
/// flight of this share of rwnd fills it.
pub const FULL_RWND: f64 = 0.85;
/// A flight below this share of rwnd is not held by it, even if jitter makes it look smaller than it is.
pub const CLEAR_OF_RWND: f64 = 0.7;
/// The flight that answers an acknowledgement comes no sooner than this share of the measured minimum RTT.
pub const SOONEST_ANSWER: f64 = 0.7;
/// Under constant loss Reno and CUBIC settle near this over sqrt(loss) segments a round (Mathis et al. 1997).
pub const MATHIS: f64 = 1.22;
