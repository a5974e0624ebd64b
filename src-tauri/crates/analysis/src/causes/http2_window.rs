//! Data in flight is capped with TCP's windows open, and the receiver sends a small record, a WINDOW_UPDATE,
//! for every half window or so. The cap is then HTTP/2's own.
//!
//! Easily mistaken for a send cap. With a large HTTP/2 window, updates come far more rarely than rounds.

use super::{Profile, Role, Sign, receiver_stall};
use crate::measure::credit;
use crate::payload::{WINDOW_UPDATE_FRAME, is_window_update_sized};
use crate::trace::peer;
use crate::transfer::Transfer;
use burstscope_model::*;

/// It is proposed by `send_window`, which finds the cap.
pub const PROFILE: Profile = Profile { limits_speed: true, ..Profile::of(Cause::Http2Window, Role::Setting) };

/// Receivers update after a half to an eighth of their window, and updates may share a write.
const UPDATES_PER_WINDOW: std::ops::RangeInclusive<f64> = 0.6..=8.0;

/// RFC 9113, 6.9.2.
const HTTP2_INITIAL_WINDOW: Bytes = Bytes(65_535);
/// In doublings. Framing adds a little to a window, and credit that the server still owes takes up to a quarter off.
const NEAR: f64 = 0.3;
/// The share of its window that a flow carries in a round trip, if credit comes back without a wait.
const PROMPT: f64 = 0.7;
/// Two updates a window, for the stream and for the connection each, and half a one for where the count was cut. So
/// few are what releases the data.
const CLOCKED_BY_UPDATES: f64 = 4.5;
/// Below this share, credit waits for longer than the round trip itself.
const WITHHELD: f64 = 0.5;

/// Given rounds that are capped at `window`.
pub fn explains(transfer: &Transfer, rounds: &[usize], window: Bytes, figures: &Figures) -> Option<Sign> {
    let receiver = peer(transfer.sender);
    let (first, last) = (transfer.rounds[*rounds.first()?], transfer.rounds[*rounds.last()?]);
    let bytes = transfer.bytes_in(rounds);
    if receiver == Party::Server {
        let updates = credit::updates(transfer, first.start, last.end).count() as f64;
        return (updates / (bytes / window) >= *UPDATES_PER_WINDOW.start())
            .then(|| of_a_server(transfer, rounds, window, figures.clone().and(Figure::Count, updates)));
    }
    let writes = transfer.trace.stream(receiver).segments_in(first.start, last.end);
    let is_update = |size: Bytes| {
        !transfer.is_tls && size.0 % WINDOW_UPDATE_FRAME == 0 || is_window_update_sized(size, None)
    };
    let updates = writes.iter().filter(|write| is_update(write.bytes())).count() as f64;
    let per_window = updates / (bytes / window);
    let sign = Sign::new(Cause::Http2Window, receiver, figures.clone().and(Figure::Count, updates));
    UPDATES_PER_WINDOW
        .contains(&per_window)
        .then(|| sign.sure_if(per_window <= CLOCKED_BY_UPDATES, &[Cause::SendWindow]))
}

/// Servers update with every read, so the count says little. But their windows are powers of two, from the
/// protocol's first 64 KB up, whereas a send buffer's share for data is an odd size.
fn of_a_server(transfer: &Transfer, rounds: &[usize], window: Bytes, figures: Figures) -> Sign {
    let doublings = (window / HTTP2_INITIAL_WINDOW).log2();
    let is_a_setting = doublings > -NEAR && (doublings - doublings.round()).abs() < NEAR;
    // A prompt reader returns the whole window in every round trip, and a slow one less.
    let carried = transfer.rate_in(rounds) * transfer.rtt.typical;
    if carried < window.max(HTTP2_INITIAL_WINDOW) * WITHHELD && credit::ends_the_pauses(transfer) {
        return receiver_stall::withholds_credit(transfer);
    }
    Sign::new(Cause::Http2Window, Party::Server, figures)
        .sure_if(is_a_setting, &[Cause::SendWindow])
        .sure_if(carried >= window * PROMPT, &[Cause::ReceiverStall])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;
    use crate::causes::send_window;
    use crate::payload::Content;

    #[test]
    fn a_cap_is_http2s_if_an_update_comes_in_every_round() {
        let round = |download: Download, _| download.flights([45]).wait(-40.0).write(35, Content::Unseen);
        let hello = Download::connected().write(500, Content::ClientHello).segment(Bytes(1_400)).wait(1.0);
        let start = hello.write(200, Content::Sealed { first: 53, more: true }).flights([10, 20, 40]);
        let download = (0..30).fold(start, round);
        assert_eq!(
            download.signs(&send_window::PROFILE),
            [(Cause::Http2Window, Party::Client, Confidence::High)]
        );
    }
}
