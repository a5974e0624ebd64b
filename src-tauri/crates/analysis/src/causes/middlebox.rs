//! TCP ends at a box between, and that box holds the data. After a long wait it hands the file over far faster than
//! slow start from the site could bring it, so it had the file already: a virus scanner. Or it holds the
//! handshake, as a web filter does while it looks the site up.
//!
//! Easily mistaken for a server that thinks or pauses. Where a box is there and the data does not come in such a
//! rush, the delay may be on either side of it, and nobody is blamed with confidence.

use super::{Case, Profile, Role, Sign};
use crate::measure::Measured;
use crate::relay::Relay;
use crate::trace::Segment;
use burstscope_model::*;

pub const PROFILE: Profile = Profile::of(Cause::Middlebox, Role::Setting);

/// The far round trip may be overstated threefold, by a box that connects to the site within its own handshake. Even
/// so, this share of it holds only the first two rounds of a slow start.
const RUSH: f64 = 0.5;
/// Scanners let a little through meanwhile, to keep the client from giving up.
const HELD_SHARE: f64 = 0.8;
/// Slow start needs four rounds for this. Less cannot show a rush.
const SMALLEST_FILE: Bytes = Bytes(150_000);

/// What a finding about the server comes to, given a box between.
pub fn seen_through(case: &Case, relay: Relay, finding: Finding) -> Finding {
    use Cause::*;
    let restate =
        |sign: Sign| sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms);
    let the_box = if case.is_proxied() { SlowProxy } else { Middlebox };
    let is_unasked = relay.is_certain && !case.is_proxied();
    let was_held = relay.is_certain && case.measured.is_some_and(|measured| came_in_a_rush(measured, relay));
    match finding.cause {
        ServerWait | SenderPacing | Unexplained if was_held => {
            let figures = Figures::of(Figure::Duration, finding.cost_ms);
            restate(Sign::new(Middlebox, Party::Path, figures).sure_if(false, &[ServerWait]))
        }
        // A box that was not asked for connects to the site, and checks its name, while the hello waits.
        SlowTls if is_unasked && finding.party == Party::Server => restate(
            Sign::new(Middlebox, Party::Path, finding.figures.clone())
                .sure_if(false, &[SlowTls, ConnectRetry]),
        ),
        // Only a file that then comes by slow start from afar shows that the box did not keep it.
        ServerWait
            if is_unasked
                && case.measured.is_none_or(|measured| measured.transfer.bytes() < SMALLEST_FILE) =>
        {
            restate(Sign::unexplained(&[ServerWait, Middlebox]))
        }
        // A box passes data on as it gets it, so a slow path or site beyond it looks like a box holding back.
        SenderPacing | SendWindow | Unexplained if relay.is_certain && finding.party != Party::Client => {
            restate(Sign::unexplained(&[SendWindow, SenderPacing, PacketLoss, LinkCapacity, the_box]))
        }
        _ if finding.party == Party::Server && finding.cause != Redirects
            || finding.cause == LinkCapacity =>
        {
            Finding {
                confidence: finding.confidence.min(Confidence::Medium),
                owner_confidence: Some(Confidence::Low),
                candidates: finding.candidates.iter().copied().chain([the_box]).collect(),
                ..finding
            }
        }
        _ => finding,
    }
}

/// At the start of the response or after a long silence, with most of the file still to come.
fn came_in_a_rush(measured: &Measured, relay: Relay) -> bool {
    let transfer = measured.transfer;
    let is_a_rush = |first: usize| {
        let until = transfer.rounds[first].start + relay.far_rtt * RUSH;
        let delivered: Bytes =
            transfer.stream.segments_in(transfer.rounds[first].start, until).iter().map(Segment::bytes).sum();
        delivered >= SMALLEST_FILE && measured.offsets[first] <= transfer.bytes() * (1.0 - HELD_SHARE)
    };
    let restarts = measured
        .silences
        .iter()
        .map(|silence| silence.round + 1)
        .filter(|next| *next < transfer.rounds.len());
    transfer.sender == Party::Server && [0].into_iter().chain(restarts).any(is_a_rush)
}
