//! What a test that found no fault did, and did not, look at.

use super::{Kind, Topic};
use burstscope_model::{CaveatKind, Side, codes};

codes! {
    pub enum Scope {
        Page = "page",
        Action = "action",
        Small = "small",
        Upload = "upload",
        Download = "download",
    }
}

pub fn of(side: &Side) -> Scope {
    match &side.load {
        Some(load) if load.is_action => Scope::Action,
        Some(_) => Scope::Page,
        None if crate::side::is_upload(side) => Scope::Upload,
        None if side.has_caveat(CaveatKind::TooSmall) => Scope::Small,
        None => Scope::Download,
    }
}

pub fn unseen(topic: &Topic) -> Vec<String> {
    if !matches!(topic.kind, Kind::Healthy | Kind::Circumstance(_)) {
        return Vec::new();
    }
    let side = topic.subject.side;
    let others: &[&str] = match of(side) {
        Scope::Page => &["clicks", "large", "uploads"],
        Scope::Action => &["page", "large"],
        Scope::Small => &["large", "page", "uploads"],
        Scope::Upload => &["downloads", "page"],
        Scope::Download => &["page", "uploads"],
    };
    let keys = others.iter().copied().chain(side.path.is_none().then_some("path")).chain(["times"]);
    keys.map(|key| topic.words.plain(&format!("unseen-{key}"))).collect()
}
