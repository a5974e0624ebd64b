//! One file a cause. Each opens with the evidence that it looks for and what it is easily mistaken for, and holds
//! its [`Profile`]: all that is fixed about it.
//!
//! A cause before the data flows looks at the [`Observed`] and knows its own cost. A cause during the transfer reads
//! what was [`Measured`], and proposes limits, which then compete in `fit`.

mod busy_line;
mod client_wait;
mod connect_retry;
mod dead_address;
#[cfg(test)]
mod fixture;
mod http2_window;
pub mod link_capacity;
pub mod middlebox;
mod mtu_black_hole;
mod outage;
mod packet_loss;
mod policer;
mod profile;
mod receive_window;
pub mod receiver_stall;
mod redirects;
mod ruled_out;
mod send_window;
mod sender_pacing;
mod server_wait;
mod sign;
mod slow_dns;
mod slow_login;
mod slow_proxy;
mod slow_tls;
pub mod this_computer;
pub mod unexplained;

pub use profile::{Ownership, Profile, profile};
pub use ruled_out::ruled_out;
pub use sign::{Proposal, Sign, Support};

use crate::dialogue::{Dialogue, Ending};
use crate::measure::black_hole::BlackHole;
use crate::measure::{Measured, cross_traffic, mangling};
use crate::relay::Relay;
use crate::trace::Trace;
use burstscope_model::*;

const PROFILES: [&Profile; 25] = [
    &busy_line::PROFILE,
    &client_wait::PROFILE,
    &connect_retry::PROFILE,
    &dead_address::PROFILE,
    &dead_address::IPV6_FALLBACK,
    &http2_window::PROFILE,
    &link_capacity::PROFILE,
    &middlebox::PROFILE,
    &mtu_black_hole::PROFILE,
    &outage::PROFILE,
    &packet_loss::PROFILE,
    &policer::PROFILE,
    &receive_window::PROFILE,
    &receive_window::NO_SCALING,
    &receiver_stall::PROFILE,
    &redirects::PROFILE,
    &send_window::PROFILE,
    &sender_pacing::PROFILE,
    &server_wait::PROFILE,
    &slow_dns::PROFILE,
    &slow_login::PROFILE,
    &slow_proxy::PROFILE,
    &slow_tls::PROFILE,
    &this_computer::PROFILE,
    &unexplained::PROFILE,
];

/// Work that any healthy machine may take over a step: scheduling, a signature, a disk read.
const ORDINARY_WORK: Millis = Millis(15.0);
/// Jitter and the odd short queue make a step take up to this many times its round trips.
const JITTER: f64 = 1.5;

/// Everything known about one side.
pub struct Observed<'a> {
    pub origin: Time,
    pub hops: &'a [Hop],
    pub phases: &'a Phases,
    pub connection: Option<(&'a Trace, &'a Dialogue)>,
    pub measured: Option<&'a Measured<'a>>,
    pub host_delay: Option<&'a crate::host_delay::Measured>,
    pub relay: Option<Relay>,
    pub ending: Option<Ending>,
    /// How long the testing program itself was held up.
    pub own_delay: Millis,
    /// Whether the client is this program, rather than one in a capture.
    pub is_live: bool,
}

/// What each cause finds outside the transfer.
pub fn find(observed: &Observed) -> Vec<Finding> {
    PROFILES.iter().flat_map(|profile| (profile.find)(observed)).collect()
}

/// What each cause proposes for the transfer.
pub fn propose(observed: &Observed, measured: &Measured, catalogue: &[Cause]) -> Vec<Proposal> {
    let mut proposals: Vec<Proposal> =
        PROFILES.iter().flat_map(|profile| (profile.propose)(observed, measured)).collect();
    proposals.retain(|proposal| catalogue.contains(&proposal.sign.cause));
    if measured.transfer.sender == Party::Client {
        receiver_stall::take_over_pacing(measured, &mut proposals);
        // Our own upload has its data ready at all times.
        proposals.retain(|proposal| !observed.is_live || proposal.sign.cause != Cause::SenderPacing);
        proposals.retain(|_| !measured.transfer.stream.shows_only_writes);
    }
    // Without a round trip there are no rounds, and only a closed window speaks for itself.
    proposals.retain(|proposal| {
        measured.transfer.trace.rtt.is_some() || proposal.sign.cause == Cause::ReceiverStall
    });
    // A cause that brings about another's signs, as a black hole does losses, takes its place.
    let replaced: Vec<Cause> =
        proposals.iter().flat_map(|proposal| profile(proposal.sign.cause).replaces).copied().collect();
    proposals.retain(|proposal| !replaced.contains(&proposal.sign.cause));
    proposals
}

/// A live test's own check of the certificate, where that was more than arithmetic. Windows and macOS then ask online
/// whether it is revoked, which a browser does not wait for, so the time is ours and not the user's.
pub fn own_check(hop: &Hop) -> Millis {
    hop.tls.as_ref().map(|tls| tls.verify_ms).filter(|took| *took > ORDINARY_WORK).unwrap_or_default()
}

impl Observed<'_> {
    /// A sender that misreads the window also waits for its timer in the handshake, and before its first byte.
    fn is_window_misread(&self) -> bool {
        self.measured.is_some_and(|measured| mangling::in_either_direction(measured.transfer).is_some())
    }

    fn black_hole(&self) -> Option<BlackHole> {
        BlackHole::find(self.connection?.0, self.ending)
    }

    /// Where requests are too small to be the transfer. Inside TLS, a record that a pause follows may be no request's head.
    pub fn pauses_before_small_bodies(&self) -> impl Iterator<Item = (Time, Time)> {
        let is_upload = self.measured.is_some_and(|measured| measured.transfer.sender == Party::Client);
        let plain = self.connection.filter(|(_, dialogue)| !self.is_live && !dialogue.is_tls && !is_upload);
        plain.into_iter().flat_map(|(trace, dialogue)| {
            dialogue.exchanges.iter().filter_map(|it| it.before_the_body(trace))
        })
    }

    pub fn is_proxied(&self) -> bool {
        self.hops.last().is_some_and(|hop| hop.proxy.is_some())
    }

    /// The round trip to whoever answers requests, with any queue that other traffic keeps up.
    fn answer_rtt(&self) -> Option<Millis> {
        let near = self.connection?.0.rtt?.typical;
        let loaded = self.measured.and_then(cross_traffic::loaded_rtt).unwrap_or(near);
        Some(self.relay.map_or(near, |relay| relay.far_rtt).max(loaded))
    }

    /// Whether other traffic's full queue may have dropped a lone packet, such as a SYN or a look-up.
    fn may_be_crowded(&self) -> bool {
        self.measured.is_some_and(|measured| {
            cross_traffic::loaded_rtt(measured).is_some() || measured.rtt > crate::verdict::FAR
        })
    }

    /// What a step took beyond its round trips, if that is more than jitter and ordinary work explain.
    fn excess(&self, took: Millis, expected: Millis) -> Option<Millis> {
        (took > expected * JITTER + ORDINARY_WORK).then(|| took - expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cause_sees_a_sign_in_plain_slow_start() {
        for profile in PROFILES {
            assert_eq!(fixture::Download::healthy().signs(profile), [], "{:?}", profile.cause);
        }
    }
}
