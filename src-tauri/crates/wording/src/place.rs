//! The verdict in words once its place is known, or known to be open.

use super::path::impairment;
use super::{FindingText, Words};
use burstscope_model::*;

/// The key of a place's words. The first link is called what the user calls it.
pub fn key(place: Place, link: Option<&LocalLink>) -> &'static str {
    match (place, link.map(|link| link.kind)) {
        (Place::LocalNetwork, Some(InterfaceKind::Wireless)) => "wifi",
        (Place::LocalNetwork, Some(InterfaceKind::Wired)) => "cable",
        (Place::LocalNetwork, Some(InterfaceKind::Mobile)) => "mobile",
        _ => place.code(),
    }
}

/// The cause's title, with its place where that makes a better one.
pub fn title(cause: Cause, place: Option<&str>, words: &Words) -> String {
    let placed = place.and_then(|place| {
        let (name, phrase) = (words.plain(&format!("place-{place}.subject")), phrase(place, words));
        let values = [("place", place), ("subject", &*name), ("phrase", &phrase)];
        words.find(&format!("placed-{}", cause.code()), &Figures::default(), &values)
    });
    match cause {
        Cause::RoundTrips => words.plain("healthy.title"),
        _ => placed.unwrap_or_else(|| super::finding::title(cause, words)),
    }
}

/// Which way the data went.
pub fn way(side: &Side) -> &'static str {
    if side.upload.is_some() { "up" } else { "down" }
}

fn phrase(place: &str, words: &Words) -> String {
    words.plain(&format!("place-{place}.phrase"))
}

fn list(path: &Path, state: PartState, joint: &str, words: &Words) -> Option<String> {
    let mut phrases: Vec<String> =
        path.places(state).map(|it| phrase(key(it, path.link.as_ref()), words)).collect();
    let last = phrases.pop()?;
    Some(match phrases.join(&words.plain("path-list-comma")) {
        others if others.is_empty() => last,
        others => words.say(joint, &[("others", &others), ("last", &last)]),
    })
}

/// Whether it is a cause that the probes or a connection showed, and that belongs to no one request of a page.
pub fn is_from_probes(finding: &Finding, side: &Side) -> bool {
    // A browser can show a full line by itself too.
    let offered = side.basis.as_ref().map_or(&side.findings, |basis| &basis.candidates);
    let is_browsers =
        finding.cause == Cause::LinkCapacity && offered.iter().any(|it| it.cause == finding.cause);
    finding.party == Party::Path && finding.host.is_none() && (!is_browsers || side.verdict.place.is_some())
}

/// Time that was lost at a filter or beyond it. The usual advice, a larger file, would not tell which.
fn behind_filter(side: &Side) -> Option<&Finding> {
    let is_filtered = side.has_caveat(CaveatKind::BoxBetween)
        || side.path.as_ref().is_some_and(|path| path.end == PathEnd::Filter);
    side.finding(Cause::Unexplained)
        .filter(|finding| is_filtered && finding.candidates.contains(&Cause::Middlebox))
}

/// Whether a finding's title names its place.
pub fn gives_title(finding: &Finding, side: &Side, words: &Words) -> bool {
    let is_placed =
        finding.cause == side.verdict.cause && side.path.is_some() && side.verdict.place.is_some();
    is_placed && words.has(&format!("placed-{}", finding.cause.code()))
        || behind_filter(side).is_some_and(|filtered| filtered.cause == finding.cause)
}

fn amend_behind_filter(side: &Side, findings: &mut [FindingText], words: &Words) {
    let Some(finding) = behind_filter(side) else { return };
    let Some(found) = findings.iter_mut().find(|found| found.cause == finding.cause) else { return };
    let say = |part: &str| words.passage(&format!("filtered{part}"), &finding.figures, &[]);
    (found.title, found.summary) = (say("").into(), say(".summary"));
    (found.next_step, found.check, found.doubt) = (say(".next"), say(".check").into(), None);
    found.remedies = say(".remedy").lines().map(str::to_owned).collect();
}

pub fn amend(side: &Side, findings: &mut [FindingText], words: &Words) {
    amend_behind_filter(side, findings, words);
    let (Some(path), Some(finding)) = (&side.path, side.finding(side.verdict.cause)) else { return };
    let Some(found) = findings.iter_mut().find(|found| found.cause == finding.cause) else { return };
    let Some(place) = side.verdict.place.map(|place| key(place, path.link.as_ref())) else {
        // The usual advice begins with the Wi-Fi, which is wasted effort once that is cleared.
        let is_cleared = path.part(Place::LocalNetwork).is_some_and(|part| part.state == PartState::Clear);
        if is_cleared && finding.party == Party::Path && finding.cause != Cause::BusyLine {
            found.next_step =
                words.passage("advice-open", &finding.figures, &[("owner", finding.owner.code())]);
        }
        return;
    };
    let cause = finding.cause.code();
    let own = path.link.as_ref().and_then(LocalLink::other_traffic);
    let (phrase, own_rate) =
        (phrase(place, words), own.map(|(rate, _)| words.speed(rate)).unwrap_or_default());
    let values = [
        ("place", place),
        ("phrase", &*phrase),
        ("own", own.map_or("none", |(_, is_up)| if is_up { "up" } else { "down" })),
        ("rate", &own_rate),
        ("cause", cause),
        ("way", way(side)),
    ];
    let Some(summary) = words.find_passage(&format!("placed-{cause}.summary"), &finding.figures, &values)
    else {
        return;
    };
    found.title = title(finding.cause, Some(place), words);
    found.summary = summary;
    let advice =
        if finding.cause == Cause::BusyLine { "advice-busy".into() } else { format!("advice-{place}") };
    // A line inside a company is its IT staff's, and no provider's.
    let advice = if finding.owner == Owner::ItStaff && place == "line" {
        "advice-company_line".into()
    } else {
        advice
    };
    found.next_step = words.passage(&advice, &finding.figures, &values);
    if finding.cause != Cause::BusyLine {
        let remedy = words.about(
            &format!("remedy-{}", side.verdict.place.map_or(place, Place::code)),
            &finding.figures,
            &values,
        );
        found.remedies = remedy.lines().map(str::to_owned).collect();
    }
}

/// What is wrong with parts that the verdict is not about. A queue of our own making is only shown in the picture.
pub fn impairments(side: &Side, words: &Words) -> Vec<String> {
    let Some(path) = &side.path else { return Vec::new() };
    let is_news = |part: &&PathPart| part.state == PartState::Impaired && impairment(part) != "queues";
    let tell = |part: &PathPart| {
        let subject = words.plain(&format!("place-{}.subject", key(part.place, path.link.as_ref())));
        words.say("path-impaired", &[("subject", &subject), ("kind", impairment(part))])
    };
    path.parts.iter().filter(is_news).map(tell).collect()
}

/// What the answer says of the path: where it may be, what was excluded, and where the path ends.
pub fn news(side: &Side, words: &Words) -> Vec<String> {
    let Some(path) = &side.path else { return Vec::new() };
    let mut news = Vec::new();
    let is_troubled =
        side.error.is_none() && !matches!(side.verdict.cause, Cause::RoundTrips | Cause::NotTested);
    let cleared = list(path, PartState::Clear, "path-list-or", words);
    let suspects =
        list(path, PartState::Suspect, "path-list-or", words).filter(|_| side.verdict.place.is_none());
    news.extend(suspects.map(|places| words.say("path-among", &[("places", &places)])));
    if is_troubled && side.verdict.place.is_none_or(|place| !place.is_shared()) {
        news.extend(cleared.map(|places| words.say("path-excluded", &[("places", &places)])));
    }
    if path.end != PathEnd::Site {
        let figures = Figures::default()
            .and_known(Figure::Rtt, side.rtt_ms)
            .and_known(Figure::Duration, path.beyond_ms);
        let at = if path.part(Place::Proxy).is_some() { Place::Proxy } else { Place::ThisComputer };
        news.push(words.about(&format!("path-ends-{}", path.end.code()), &figures, &[("place", at.code())]));
    }
    let is_weak = path.link.as_ref().and_then(|link| link.wifi?.is_weak()) == Some(true);
    news.extend(
        (is_weak && is_troubled && side.verdict.place.is_none_or(|it| it == Place::LocalNetwork))
            .then(|| words.plain("path-weak-signal")),
    );
    news
}
