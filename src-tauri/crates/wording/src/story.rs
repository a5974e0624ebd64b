//! What the sides are to each other: one site before and after, or a page and its file.

use super::{Words, explain_side, units};
use burstscope_model::{Cause, CaveatKind, RemarkKind, Report, Side, SourceKind};

/// Whether two sides are one test, run twice.
pub fn is_same_site(a: &Side, b: &Side) -> bool {
    let without_query = |side: &Side| side.source.name.split('?').next().map(str::to_owned);
    match (a.source.kind, b.source.kind) {
        (SourceKind::Url, SourceKind::Url) if a.route_marks.or(b.route_marks).is_some() => {
            without_query(a) == without_query(b)
        }
        (SourceKind::Url, SourceKind::Url) => a.source.name == b.source.name,
        _ if a.load.is_some() => {
            a.load.as_ref().map(|load| &load.url) == b.load.as_ref().map(|load| &load.url)
        }
        _ => a.server.is_some() && a.server == b.server,
    }
}

/// Two people may share a computer, and a laptop travels, so what they typed must not differ either.
fn is_one_computer(a: &Side, b: &Side) -> bool {
    let differ = |a: &Option<String>, b: &Option<String>| a.is_some() && b.is_some() && a != b;
    let people = a.ran_by.as_ref().zip(b.ran_by.as_ref());
    a.computer().is_some()
        && a.computer() == b.computer()
        && !people.is_some_and(|(a, b)| differ(&a.name, &b.name) || differ(&a.location, &b.location))
}

/// The indexes of the earlier and the later side, if they are one site measured from one computer on two occasions.
pub fn two_occasions(report: &Report) -> Option<(usize, usize)> {
    let [a, b] = &report.sides[..] else { return None };
    let is_one_test = report.options.is_some();
    let is_repeated =
        report.is_before_and_after || is_same_site(a, b) && is_one_computer(a, b) && !is_one_test;
    let is_compared = report.comparison.is_some() && !report.sides.iter().any(super::side::is_untested);
    let is_reversed = a.started.as_ref().zip(b.started.as_ref()).is_some_and(|(a, b)| a > b);
    (is_repeated && is_compared).then_some(if is_reversed { (1, 0) } else { (0, 1) })
}

fn fault(side: &Side) -> Option<Cause> {
    Some(side.verdict.cause).filter(|cause| cause.is_fault())
}

/// A smaller download, or an error page, may only have been too short to meet the other's fault.
fn is_as_large(side: &Side, other: &Side) -> bool {
    // A page may have been mended by asking for less, so only an error or a sign-in form in its place is too small.
    if let Some((own, other)) = side.load.as_ref().zip(other.load.as_ref()) {
        return side.remark(RemarkKind::HttpError).is_none()
            && !side.has_caveat(CaveatKind::SignInPage)
            && own.hosts.len() * 2 >= other.hosts.len();
    }
    side.transfer
        .as_ref()
        .zip(other.transfer.as_ref())
        .is_some_and(|(own, other)| own.bytes >= other.bytes * 0.8)
}

/// The earlier side, if its fault is gone from the later one.
pub fn mended(report: &Report) -> Option<usize> {
    let (before, after) = two_occasions(report)?;
    let (cause, later) = (fault(&report.sides[before])?, &report.sides[after]);
    (is_as_large(later, &report.sides[before])
        && later.finding(cause).is_none()
        && later.verdict.cause != Cause::Unexplained)
        .then_some(before)
}

pub fn before_and_after(report: &Report, words: &Words) -> Option<String> {
    let (before, after) = two_occasions(report)?;
    let (earlier, later) = (&report.sides[before], &report.sides[after]);
    let (key, cause) = match (fault(earlier), fault(later)) {
        (Some(cause), _) if mended(report).is_some() => ("story-fixed", cause),
        (_, Some(cause)) if earlier.finding(cause).is_none() => {
            is_as_large(earlier, later).then_some(("story-broke", cause))?
        }
        (_, cause) => ("story-same", cause?),
    };
    let speed = |side: &Side| side.transfer.as_ref()?.speed_rate;
    let times = speed(later).zip(speed(earlier)).map(|(now, then)| now / then).filter(|times| *times >= 1.2);
    let times = times.map_or("none".into(), |times| format!("{times:.1}"));
    let reason = words.plain(&format!("cause-{}.phrase", cause.code()));
    Some(words.say(key, &[("reason", &reason), ("times", &times)]))
}

pub fn page_and_file(side: &Side, name: &str, words: &Words) -> Option<String> {
    let page = side.page.as_ref()?;
    let Some(other) = &page.companion else {
        return Some(words.say("page-nothing-large", &[("name", name)]));
    };
    let shows_file = side.source.name != page.url;
    let file = if shows_file { side } else { other };
    let size = file.transfer.as_ref().map_or("?".into(), |transfer| units::size(transfer.bytes));
    let text = explain_side(other, 0, words.locale());
    let shown = if shows_file { "file" } else { "page" };
    let values = [
        ("name", name),
        ("file", &file.source.name),
        ("size", &size),
        ("shown", shown),
        ("total", &text.total),
        ("title", &text.title),
    ];
    Some(words.say("page-companion", &values))
}
