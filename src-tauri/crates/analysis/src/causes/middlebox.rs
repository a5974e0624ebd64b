//! TCP ends at a box between, and that box holds the data. After a long wait it hands the file over far faster than
//! slow start from the site could bring it, so it had the file already: a virus scanner. Or it holds the
//! handshake, as a web filter does while it looks the site up. Or it passes TCP through and damages it: it rewrites the
//! window's scale, spoils selective acknowledgements, or marks every packet as having met congestion.
//!
//! Easily mistaken for a server that thinks or pauses. Where a box is there and the data does not come in such a
//! rush, the delay may be on either side of it. Behind a proxy nobody is then blamed with confidence, and behind a
//! box that was not asked for, the site is not blamed at all.

use super::{Observed, Ownership, Profile, Proposal, Sign};
use crate::measure::silences::backed_off_rto;
use crate::measure::{Measured, bottleneck, mangling, timeouts};
use crate::relay::Relay;
use crate::replay::Limit;
use crate::stats::MOST;
use crate::trace::Segment;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose,
    replaces: &[
        Cause::LinkCapacity,
        Cause::Outage,
        Cause::PacketLoss,
        Cause::Policer,
        Cause::ReceiveWindow,
        Cause::ReceiverStall,
        Cause::SendWindow,
        Cause::SenderPacing,
    ],
    ..Profile::of(Cause::Middlebox, Ownership::Setting)
};

/// The far round trip may be overstated threefold, by a box that connects to the site within its own handshake. Even
/// so, this share of it holds only the first two rounds of a slow start.
const RUSH: f64 = 0.5;
/// Slow start takes longer than this over its first rounds, even from the same city.
const SOONEST_RAMP: Millis = Millis(10.0);
/// Scanners let a little through meanwhile, to keep the client from giving up.
const HELD_SHARE: f64 = 0.8;
/// Slow start needs four rounds for this. Less cannot show a rush.
const SMALLEST_FILE: Bytes = Bytes(150_000);

/// Damage to TCP shapes every round, so it takes them as they were seen.
fn propose(_: &Observed, measured: &Measured) -> Vec<Proposal> {
    let rounds: Vec<usize> = (0..measured.transfer.rounds.len()).collect();
    let figures =
        Figures::of(Figure::Duration, measured.transfer.duration()).and(Figure::Rounds, rounds.len() as f64);
    let sign = damage(measured, Sign::new(Cause::Middlebox, Party::Path, figures));
    sign.map(|sign| sign.proposing(vec![Limit::Rate(measured.rates_in(&rounds))], rounds))
        .into_iter()
        .collect()
}

fn damage(measured: &Measured, sign: Sign) -> Option<Sign> {
    let (transfer, stream) = (measured.transfer, measured.transfer.stream);
    let ignored_for: Millis = mangling::ignored_loss_reports(measured).into_iter().sum();
    let times_out =
        timeouts::if_costly(measured).is_some() || ignored_for > transfer.duration() * timeouts::COSTLY;
    let is_queued = bottleneck::holds_a_queue(measured);
    if let Some(misread) = mangling::misread_window(transfer) {
        Some(sign.sure_if(misread.offered.is_some(), &[Cause::ReceiveWindow]))
    } else if mangling::are_cut_by_tcp(transfer, &mangling::scraps(measured)) {
        Some(sign.sure_if(false, &[Cause::SenderPacing]))
    } else if times_out && mangling::stray_sacks(transfer) > 0 {
        Some(sign)
    } else if times_out && ignored_for > Millis::ZERO {
        // The damage itself is not seen on this side of the box.
        Some(sign.sure_if(false, &[Cause::PacketLoss]))
    } else {
        let marked = f64::from(stream.headers.congestion_marks) / stream.packets() as f64;
        (marked > MOST && !is_queued).then(|| sign.sure_if(false, &[Cause::BusyLine]))
    }
}

/// A sender that misreads the window waits for its persist timer in the handshake too, and before its first byte.
/// Those waits go when the box is mended. A longer one is more than that timer's.
pub fn take_over_the_timers(observed: &Observed, findings: &mut Vec<Finding>) {
    let is_the_box = |found: &Finding| found.cause == Cause::Middlebox;
    let Some(measured) = observed.measured else { return };
    if !findings.iter().any(is_the_box) || !observed.is_window_misread() {
        return;
    }
    let is_a_timer = |found: &mut Finding| {
        matches!(found.cause, Cause::SlowTls | Cause::ClientWait | Cause::ServerWait)
            && found.cost_ms < backed_off_rto(measured.rtt)
    };
    let waited: Millis = findings.extract_if(.., is_a_timer).map(|wait| wait.cost_ms).sum();
    findings.iter_mut().filter(|found| is_the_box(found)).for_each(|the_box| the_box.cost_ms += waited);
}

/// What a finding about the server comes to, given a box between.
pub fn seen_through(observed: &Observed, relay: Relay, finding: Finding) -> Finding {
    use Cause::*;
    let restate =
        |sign: Sign| sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms);
    let the_box = if observed.is_proxied() { SlowProxy } else { Middlebox };
    let is_unasked = relay.is_certain && !observed.is_proxied();
    let was_held =
        relay.is_certain && observed.measured.is_some_and(|measured| came_in_a_rush(measured, relay));
    let seen = match finding.cause {
        ServerWait | SenderPacing | Unexplained if was_held => {
            let figures = Figures::of(Figure::Duration, finding.cost_ms);
            restate(Sign::new(Middlebox, Party::Path, figures).sure_if(false, &[ServerWait]))
        }
        // A box that was not asked for connects to the site, and checks its name, while the hello waits.
        SlowTls if is_unasked && finding.party == Party::Server => restate(
            Sign::new(Middlebox, Party::Path, finding.figures.clone())
                .sure_if(false, &[SlowTls, ConnectRetry]),
        ),
        // A filter that holds the request while it asks about the address looks just like a site that thinks.
        ServerWait if is_unasked => Finding {
            figures: finding.figures.clone(),
            ..restate(Sign::unexplained(&[ServerWait, Middlebox]))
        },
        // A box passes data on as it gets it, so a slow path or site beyond it looks like a box holding back.
        SenderPacing | SendWindow | Unexplained if relay.is_certain && finding.party != Party::Client => {
            restate(Sign::unexplained(&[SendWindow, SenderPacing, PacketLoss, LinkCapacity, the_box]))
        }
        // It takes an upload only as fast as it can pass it on.
        ReceiverStall | ReceiveWindow if relay.is_certain && finding.party == Party::Server => {
            restate(Sign::unexplained(&[ReceiverStall, PacketLoss, LinkCapacity, the_box]))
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
    };
    // IT staff run the box, and so are the ones who can test without it.
    let is_theirs =
        is_unasked && (seen.owner == Owner::Site && seen.cause != Redirects || seen.cause == Unexplained);
    if is_theirs {
        Finding { owner: Owner::ItStaff, owner_confidence: Some(Confidence::Low), ..seen }
    } else {
        seen
    }
}

/// At the start of the response or after a long silence, with most of the file still to come.
fn came_in_a_rush(measured: &Measured, relay: Relay) -> bool {
    let transfer = measured.transfer;
    // Without TLS no step may have shown the site's distance. A box elsewhere may then be the site itself.
    let soon = (relay.far_rtt * RUSH).max(if relay.is_here { SOONEST_RAMP } else { Millis::ZERO });
    let restarts = || {
        measured.silences.iter().map(|silence| silence.round + 1).filter(|next| *next < transfer.rounds.len())
    };
    // A rate limit lets a ration through again and again, where a scanner lets go once.
    let is_rationed = |first: usize| {
        let is_much_left =
            |next: &usize| *next > first && measured.offsets[*next] <= transfer.bytes() * HELD_SHARE;
        restarts().filter(is_much_left).count() > 1
    };
    let is_a_rush = |first: usize| {
        let until = transfer.rounds[first].start + soon;
        let delivered: Bytes =
            transfer.stream.segments_in(transfer.rounds[first].start, until).iter().map(Segment::bytes).sum();
        delivered >= SMALLEST_FILE
            && measured.offsets[first] <= transfer.bytes() * (1.0 - HELD_SHARE)
            && !is_rationed(first)
    };
    transfer.sender == Party::Server && [0].into_iter().chain(restarts()).any(is_a_rush)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn behind_a_box_a_wait_is_the_boxs_if_the_file_then_comes_at_once_and_never_the_sites() {
        let seen = |download: Download| {
            let wait = Sign::new(Cause::ServerWait, Party::Server, Figures::default()).costing(
                Millis(900.0),
                Millis::ZERO,
                Millis(900.0),
            );
            let relay = Relay { far_rtt: Millis(80.0), is_certain: true, is_here: false };
            let found = download.judge(|observed| seen_through(observed, relay, wait));
            (found.cause, found.owner)
        };
        assert_eq!(seen(Download::requested().flights([500])), (Cause::Middlebox, Owner::ItStaff));
        assert_eq!(seen(Download::healthy().flights([80, 160])), (Cause::Unexplained, Owner::ItStaff));
    }
}
