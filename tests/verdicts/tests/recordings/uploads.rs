//! The typical draw of each upload, from packets and from the sender's own counters.

use crate::assert_sound;
use burstscope_model::*;
use burstscope_verdicts::{Kept, View};
use std::path::Path;

fn sides(views: &[View]) -> Vec<(Kept, View, Side)> {
    let draws = || Kept::all_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("uploads")).unwrap();
    let judged = |&view: &View| {
        draws().into_iter().map(move |draw| (draw.sides(&[view]).unwrap().remove(0).1, draw, view))
    };
    views.iter().flat_map(judged).map(|(side, draw, view)| (draw, view, side)).collect()
}

#[test]
fn each_upload_is_judged_right_and_its_sender_is_never_blamed() {
    let all = sides(&[View::Capture, View::Live, View::Socket, View::Macos, View::Windows]);
    assert_eq!(all.len(), 6 * 5);
    for (draw, view, side) in all {
        let name = format!("{}, {view:?}", draw.truth.name());
        assert_sound(&name, &side);
        assert_eq!(draw.truth.misses(&side), [""; 0], "{name}");
        assert_eq!(side.transfer.as_ref().unwrap().sender, Party::Client, "{name}");
        let is_the_servers =
            matches!(side.verdict.cause, Cause::ReceiverStall | Cause::ReceiveWindow | Cause::Http2Window);
        assert_eq!(side.verdict.owner == Some(Owner::Site), is_the_servers, "{name}");
    }
}

#[test]
fn without_the_kernels_counters_nobody_is_blamed() {
    for (draw, _, side) in sides(&[View::Bare]) {
        let verdict = &side.verdict;
        assert_eq!((verdict.confidence, verdict.owner), (Confidence::Low, None), "{}", draw.truth.name());
    }
}
