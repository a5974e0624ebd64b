//! Data in flight is capped with TCP's windows open, and the receiver sends a small record, a WINDOW_UPDATE,
//! for every half window or so. The cap is then HTTP/2's own.
//!
//! Easily mistaken for a send cap. With a large HTTP/2 window, updates come far more rarely than rounds.

use super::{Profile, Role, Sign};
use crate::payload::is_window_update_sized;
use crate::trace::peer;
use crate::transfer::Transfer;
use burstscope_model::*;

/// It is proposed by `send_window`, which finds the cap.
pub const PROFILE: Profile = Profile { limits_speed: true, ..Profile::of(Cause::Http2Window, Role::Setting) };

/// Receivers update after a half to an eighth of their window, and updates may share a write.
const UPDATES_PER_WINDOW: std::ops::RangeInclusive<f64> = 0.6..=8.0;

/// Given rounds that are capped at `window`.
pub fn explains(transfer: &Transfer, rounds: &[usize], window: Bytes, figures: &Figures) -> Option<Sign> {
    let receiver = peer(transfer.sender);
    let (first, last) = (transfer.rounds[*rounds.first()?], transfer.rounds[*rounds.last()?]);
    let writes = transfer.trace.stream(receiver).segments_in(first.start, last.end);
    let is_update = |size: Bytes| !transfer.is_tls && size.0 % 13 == 0 || is_window_update_sized(size, None);
    let updates = writes.iter().filter(|write| is_update(write.bytes())).count() as f64;
    let bytes: Bytes = transfer.pick(rounds).map(|round| round.bytes).sum();
    let per_window = updates / (bytes / window);
    // At up to two for a window, stream and connection each, the updates are plainly what releases the data.
    let sign = Sign::new(Cause::Http2Window, receiver, figures.clone().and(Figure::Count, updates));
    UPDATES_PER_WINDOW.contains(&per_window).then(|| sign.sure_if(per_window <= 4.5, &[Cause::SendWindow]))
}
