//! No set of limits reproduces the transfer. Its candidates are the causes that were proposed and did not suffice,
//! and those that this evidence cannot show.

use super::{Profile, Proposal, Role, Sign};
use crate::measure::Measured;
use burstscope_model::*;

pub const PROFILE: Profile = Profile { limits_speed: true, ..Profile::of(Cause::Unexplained, Role::Nobody) };

pub fn sign(measured: &Measured, proposals: &[Proposal]) -> Sign {
    let stream = measured.transfer.stream;
    let mut candidates = vec![Cause::SendWindow, Cause::SenderPacing];
    candidates.extend(
        proposals.iter().map(|proposal| proposal.sign.cause).filter(|cause| *cause != Cause::Unexplained),
    );
    candidates.extend((!stream.shows_windows).then_some(Cause::ReceiveWindow));
    candidates
        .extend((!stream.shows_losses || !stream.needless_repeats.is_empty()).then_some(Cause::PacketLoss));
    candidates.extend((!measured.delay.is_timed).then_some(Cause::LinkCapacity));
    Sign::unexplained(&candidates)
}
