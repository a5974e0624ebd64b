//! Judges a kept report from its evidence.

use burstscope_analysis::{conclude, find_place, judge_load};
use burstscope_model::{Side, Verdict};

/// Forgets all that was concluded. What is left are the probes, and a page's requests or what a download's
/// connection offered by itself.
pub fn judge_again(mut side: Side) -> Side {
    (side.verdict, side.findings) = (Verdict::NONE, Vec::new());
    if let Some(load) = side.load.take() {
        let Side { source, path, server, contrasts, .. } = side;
        side = Side { path, server, contrasts, ..judge_load(source, load) };
    }
    match &mut side.path {
        Some(path) => {
            (path.parts, path.sign, path.place_confidence) = (Vec::new(), None, None);
            find_place(&mut side);
        }
        None => conclude(&mut side),
    }
    side
}
