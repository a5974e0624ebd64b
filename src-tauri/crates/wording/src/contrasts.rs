//! The same test with one thing changed, in words.

use crate::{Words, inert, units};
use burstscope_model::*;

/// Such as "Over IPv6" and "Over IPv4".
pub fn ways(contrast: &Contrast, words: &Words) -> [String; 2] {
    let way = |(which, address): (&str, Option<std::net::IpAddr>)| {
        let family = if address.is_some_and(|address| address.is_ipv6()) { "IPv6" } else { "IPv4" };
        let address = address.map(|address| address.to_string()).unwrap_or_default();
        let values =
            [("which", which), ("family", family), ("address", &address), ("host", &inert(&contrast.host))];
        words.say(&format!("way-{}", contrast.kind.code()), &values)
    };
    [("usual", contrast.usual_address), ("other", contrast.other_address)].map(way)
}

fn say(key: &str, contrast: &Contrast, usual_ms: Millis, words: &Words) -> String {
    let [usual, other] = ways(contrast, words);
    let values = [
        ("usual", &*usual),
        ("other", &other),
        ("slow", &units::duration(usual_ms)),
        ("quick", &units::duration(contrast.other_total())),
        ("cause", contrast.symptom.code()),
        ("symptom", &words.plain(&format!("cause-{}.phrase", contrast.symptom.code()))),
    ];
    words.say(key, &values)
}

/// The contrast that this finding comes from.
pub fn behind<'a>(finding: &Finding, side: &'a Side) -> Option<&'a Contrast> {
    side.decisive_contrast().filter(|contrast| contrast.cause() == Some(finding.cause))
}

pub fn headline(contrast: &Contrast, side: &Side, words: &Words) -> String {
    say("contrast-headline", contrast, side.phases.total_ms, words)
}

pub fn news(side: &Side, words: &Words) -> Vec<String> {
    let tell = |contrast: &Contrast| {
        let key = match (contrast.kind, contrast.is_quicker) {
            (ContrastKind::Site, _) => "contrast-site",
            (_, true) => "contrast-quicker",
            (_, false) => "contrast-alike",
        };
        Some(say(key, contrast, *contrast.usual_ms.first()?, words))
    };
    side.contrasts.iter().filter_map(tell).collect()
}
