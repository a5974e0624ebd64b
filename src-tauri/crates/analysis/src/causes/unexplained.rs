//! A silence that had not ended when the test gave up. Only what comes after a silence tells whose it was: a
//! repair after a loss, or new data from a sender that paused.
//!
//! Left to the other causes, it would dilute the rate of a full link, or pass for the site holding back.

use super::{Claim, Sign, sender_pacing};
use crate::transfer::Transfer;
use burstscope_model::*;

pub fn claim_endless_silence(transfer: &Transfer, open: &[usize]) -> Option<Claim> {
    let (last, earlier) = transfer.rounds.split_last()?;
    let silence = last.end - last.last;
    // A sender that keeps pausing may simply have been cut off in one more pause.
    let is_unlike_the_rest = earlier.iter().all(|round| silence > round.pause * 2.0);
    (silence > sender_pacing::deliberate_silence(transfer)
        && is_unlike_the_rest
        && open.last() == Some(&earlier.len()))
    .then(|| Sign::unexplained(&[Cause::SenderPacing, Cause::PacketLoss]).over(vec![earlier.len()]))
}
