//! Data in flight is capped with TCP's windows open, and the receiver sends a small record, a WINDOW_UPDATE,
//! for every half window or so. The cap is then HTTP/2's own.
//!
//! Easily mistaken for a send cap. With a large HTTP/2 window, updates come far more rarely than rounds.

use super::{Ownership, Profile, Proposal, Sign};
use crate::measure::Measured;
use crate::measure::credit::HTTP2_INITIAL_WINDOW;
use crate::measure::flight::Cap;
use crate::trace::peer;
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    propose: |_, measured| propose(measured).into_iter().collect(),
    limits_speed: true,
    ..Profile::of(Cause::Http2Window, Ownership::Setting)
};

/// In doublings. Framing adds a little to a window, and credit that the server still owes takes up to a quarter off.
const NEAR: f64 = 0.3;
/// The share of its window that a flow carries in a round trip, if credit comes back without a wait.
const PROMPT: f64 = 0.7;
/// Two updates a window, for the stream and for the connection each, and half a one for where the count was cut. So
/// few are what releases the data.
const CLOCKED_BY_UPDATES: f64 = 4.5;

fn propose(measured: &Measured) -> Option<Proposal> {
    let cap = Cap::of(measured)?;
    let (credit, window) = (cap.credit.filter(|credit| !credit.is_withheld)?, cap.ceiling.level);
    let receiver = peer(measured.transfer.sender);
    let sign =
        Sign::new(Cause::Http2Window, receiver, cap.figures.clone().and(Figure::Count, credit.updates));
    let sign = match receiver {
        Party::Server => sign
            .sure_if(is_a_setting(window), &[Cause::SendWindow])
            .sure_if(credit.carried >= window * PROMPT, &[Cause::ReceiverStall]),
        _ => sign.sure_if(credit.per_window <= CLOCKED_BY_UPDATES, &[Cause::SendWindow]),
    };
    Some(sign.proposing_cap(measured, &cap))
}

/// Servers update with every read, so the count says little. But their windows are powers of two, from the
/// protocol's first 64 KB up, whereas a send buffer's share for data is an odd size.
fn is_a_setting(window: Bytes) -> bool {
    let doublings = (window / HTTP2_INITIAL_WINDOW).log2();
    doublings > -NEAR && (doublings - doublings.round()).abs() < NEAR
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;
    use crate::payload::Content;

    #[test]
    fn a_cap_is_http2s_if_an_update_comes_in_every_round() {
        let round = |download: Download, _| download.flights([45]).wait(-40.0).write(35, Content::Unseen);
        let hello = Download::connected().write(500, Content::ClientHello).segment(Bytes(1_400)).wait(1.0);
        let start = hello.write(200, Content::Sealed { first: 53, more: true }).flights([10, 20, 40]);
        let download = (0..30).fold(start, round);
        assert_eq!(download.signs(&PROFILE), [(Cause::Http2Window, Party::Client, Confidence::High)]);
    }
}
