//! Who else has it, in words. Its reader ran none of the tests.

use crate::overview::outcome_title;
use crate::{Fact, Language, Locale, Tone, Words, explain_failure, inert, units};
use burstscope_group::{Factor, Group, GroupAnswer, Member, Pace, Split};
use burstscope_model::*;
use burstscope_saved::local_time::local;
use std::collections::BTreeMap;

/// As many as fit a line.
const MOST_NAMED: usize = 4;
/// As many as are taken in at a glance. The table has the rest.
const MOST_CAUSES: usize = 5;

records! {
    pub struct GroupText {
        pub language: Language,
        /// What others should test.
        pub address: String,
        pub headline: String,
        pub sentence: String,
        pub tone: Tone,
        pub notes: Vec<String>,
        pub advice: String,
        /// Whether that is to ask somebody for a test, and not to pass this on.
        pub wants_tests: bool,
        /// Where the slow ones have several: each cause, and who has it.
        pub causes: Vec<Fact>,
        /// The rows of the chart.
        pub lanes: Vec<String>,
        pub columns: Vec<String>,
        /// One for each member.
        pub rows: Vec<GroupRow>,
    }

    pub struct GroupRow {
        pub report: u32,
        pub pace: Pace,
        /// Null where it is not drawn.
        pub lane: Option<u32>,
        pub ms: Millis,
        /// Who, where, route, when, time and cause.
        pub cells: Vec<String>,
    }
}

fn zone(group: &Group) -> String {
    crate::about::zone(group.utc_offset_minutes)
}

/// A factor's `lane`, `title`, `have`, `ask` or `advice`.
fn of_factor(factor: &Factor, part: &str, group: &Group, words: &Words) -> String {
    let (kind, value) = match factor {
        Factor::Vpn => ("vpn", "none".into()),
        Factor::Proxy => ("proxy", "none".into()),
        Factor::OneVpn { range } => ("vpn", range.to_string()),
        Factor::OneProxy { proxy } => ("proxy", proxy.to_string()),
        Factor::Ipv6 => ("ipv6", String::new()),
        Factor::Address { address } => ("address", address.to_string()),
        Factor::Wifi => ("wifi", String::new()),
        Factor::Location { location } => ("location", location.clone()),
        Factor::Resolver { resolver } => ("resolver", resolver.to_string()),
        Factor::Direct => ("direct", String::new()),
        Factor::Hours { from, until } => ("hours", format!("{from:02}:00–{until:02}:00 {}", zone(group))),
    };
    words.say(&format!("factor-{kind}.{part}"), &[("value", &value), ("site", &group.site)])
}

fn who(member: &Member) -> String {
    let name = member.name.as_deref().or(member.file.as_deref());
    name.map_or_else(|| format!("#{}", member.report + 1), inert)
}

fn list(items: impl Iterator<Item = String>, words: &Words) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    let more = distinct.len().saturating_sub(MOST_NAMED);
    distinct.truncate(MOST_NAMED);
    let named = distinct.join(&words.plain("path-list-comma"));
    if more == 0 {
        named
    } else {
        words.say("group-and-more", &[("named", &named), ("more", &more.to_string())])
    }
}

fn route(member: &Member, words: &Words) -> String {
    let link = member.link.filter(|kind| *kind != InterfaceKind::Loopback);
    let proxy =
        || [Some(words.plain("fact-proxy")), member.proxy.map(|it| it.to_string())].into_iter().flatten();
    let parts = [
        link.map(|kind| words.plain(&format!("interface-{}", kind.code()))),
        (member.uses_vpn == Some(true)).then(|| words.plain("place-vpn")),
        (member.uses_proxy == Some(true)).then(|| proxy().collect::<Vec<_>>().join(" ")),
        member.server.map(|server| server.to_string()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" → ")
}

fn cause(member: &Member, group: &Group, words: &Words) -> String {
    match member.pace {
        Pace::Uncounted if member.glance.is_measured() || member.site != group.site => {
            words.say("group-other-test", &[("site", &member.site), ("kind", &member.kind)])
        }
        Pace::Slow if member.glance.outcome() == Finish::Judged(Cause::RoundTrips, None) => {
            words.plain("group-no-fault")
        }
        _ => outcome_title(member.glance.outcome(), None, words).0,
    }
}

/// The commonest first.
fn by_cause<'a>(slow: &[&'a Member], group: &Group, words: &Words) -> Vec<(String, Vec<&'a Member>)> {
    let mut causes: BTreeMap<String, Vec<&Member>> = BTreeMap::new();
    slow.iter().for_each(|member| causes.entry(cause(member, group, words)).or_default().push(member));
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    causes
}

fn typical(members: &[&Member]) -> String {
    let measured: Vec<_> = members.iter().filter(|it| it.glance.is_measured()).collect();
    measured.get(measured.len() / 2).map_or("none".into(), |it| units::duration(it.glance.total_ms))
}

fn of_split(split: &Split, (slow, quick): (usize, usize), group: &Group, words: &Words) -> String {
    let is_whole = (split.slow_with as usize, split.quick_without as usize) == (slow, quick);
    let counts = [
        split.slow_with,
        split.slow_with + split.quick_with,
        split.slow_without,
        split.slow_without + split.quick_without,
    ];
    let [slow_with, with, slow_without, without] = counts.map(|count| count.to_string());
    let have = of_factor(&split.factor, "have", group, words);
    let values = [
        ("have", &*have),
        ("slow-with", &slow_with),
        ("with", &with),
        ("slow-without", &slow_without),
        ("without", &without),
    ];
    let key = if is_whole { "group-split" } else { "group-split.partly" };
    words.about(key, &Figures::of(Figure::Count, split.quick_without), &values)
}

pub fn explain_group(group: &Group, locale: impl Into<Locale>) -> GroupText {
    use GroupAnswer::*;
    let words = Words::for_fixer(locale);
    let of_pace = |pace| group.members.iter().filter(|it| it.pace == pace).collect::<Vec<_>>();
    let (slow, quick, uncounted) = (of_pace(Pace::Slow), of_pace(Pace::Quick), of_pace(Pace::Uncounted));
    let causes = by_cause(&slow, group, words);
    let split = group.split.as_ref();
    let factor = |part: &str| split.map_or("none".into(), |it| of_factor(&it.factor, part, group, words));
    let values = [
        ("site", group.site.clone()),
        ("slow", slow.len().to_string()),
        ("all", (slow.len() + quick.len()).to_string()),
        ("slow-time", typical(&slow)),
        ("quick-time", typical(&quick)),
        ("who", list(slow.iter().map(|it| who(it)), words)),
        ("cause", causes.first().map_or("none".into(), |(cause, _)| cause.clone())),
        ("split", split.map_or("none".into(), |it| of_split(it, (slow.len(), quick.len()), group, words))),
        ("title", factor("title")),
        ("have", factor("have")),
        ("ask", factor("ask")),
        ("advice", factor("advice")),
    ];
    let values: Vec<(&str, &str)> = values.iter().map(|(name, value)| (*name, &**value)).collect();
    let say = |key: &str| words.about(key, &Figures::of(Figure::Count, slow.len() as f64), &values);
    let of_answer = |part: &str| say(&format!("group-{}{part}", group.answer.code()));

    let alongside = split.iter().flat_map(|it| &it.alongside).map(|it| of_factor(it, "have", group, words));
    let counted = |key: &str, count: usize| {
        (count > 0).then(|| words.about(key, &Figures::of(Figure::Count, count as f64), &[]))
    };
    let unread = group.unread.iter().map(|(file, failure)| {
        format!("{} ({})", inert(file), explain_failure(failure, words.language()).title)
    });
    let listed = |key: &str, list: String| (!list.is_empty()).then(|| words.say(key, &[("list", &list)]));
    let is_said = matches!(group.answer, OnlyOne | SameCause | Site | AllAlike);
    let notes = [
        (!slow.is_empty() && !quick.is_empty() && typical(&slow) != "none").then(|| say("group-times")),
        listed("group-alongside", list(alongside, words)),
        (causes.len() == 1 && !is_said).then(|| say("group-one-cause")),
        counted("group-failed", slow.iter().filter(|it| !it.glance.is_measured()).count()),
        counted("group-uncounted", uncounted.len()),
        listed("group-unread", list(unread, words)),
    ];

    let divides = split.filter(|_| group.answer != AllAlike).map(|split| &split.factor);
    let lane_of = |member: &Member| match divides.map(|it| it.applies(member, group.utc_offset_minutes)) {
        Some(Some(true)) => (0, factor("lane")),
        Some(Some(false)) => (1, words.plain("group-lane.others")),
        Some(None) => (2, words.plain("group-lane.unknown")),
        None if member.pace == Pace::Slow => (0, words.plain("group-lane.slow")),
        None => (1, words.plain("group-lane.quick")),
    };
    let lanes: BTreeMap<u32, String> = slow.iter().chain(&quick).map(|it| lane_of(it)).collect();
    let row = |member: &Member| {
        let when = local(&member.started, group.utc_offset_minutes).map(|at| at.strftime("%Y-%m-%d %H:%M"));
        let is_timed = member.pace != Pace::Uncounted && member.glance.is_measured();
        GroupRow {
            report: member.report,
            pace: member.pace,
            lane: is_timed.then(|| lanes.range(..lane_of(member).0).count() as u32),
            ms: member.glance.total_ms,
            cells: vec![
                who(member),
                member.location.as_deref().map(inert).unwrap_or_default(),
                route(member, words),
                when.map(|when| when.to_string()).unwrap_or_default(),
                if member.glance.is_measured() {
                    units::duration(member.glance.total_ms)
                } else {
                    "–".into()
                },
                cause(member, group, words),
            ],
        }
    };
    let sufferers = |(cause, members): &(String, Vec<&Member>)| Fact {
        label: words.say("group-cause", &[("cause", cause), ("slow", &members.len().to_string())]),
        value: list(members.iter().map(|it| who(it)), words),
        meaning: None,
    };
    GroupText {
        language: words.language(),
        address: inert(group.members.first().map_or("", |member| &member.address)),
        headline: of_answer(""),
        sentence: of_answer(".sentence"),
        tone: match group.answer {
            NoneSlow => Tone::Good,
            Shared | Site => Tone::Fault,
            OnlyOne | DifferentCauses => Tone::Minor,
            AllAlike | SameCause | TooFew => Tone::Unsure,
        },
        notes: notes.into_iter().flatten().collect(),
        advice: of_answer(".advice"),
        wants_tests: matches!(group.answer, NoneSlow | AllAlike | SameCause | TooFew),
        causes: causes.iter().filter(|_| causes.len() > 1).take(MOST_CAUSES).map(sufferers).collect(),
        columns: (["who", "where", "route", "when", "time", "cause"].into_iter())
            .map(|column| words.say(&format!("group-column.{column}"), &[("zone", &zone(group))]))
            .collect(),
        rows: group.members.iter().map(row).collect(),
        lanes: lanes.into_values().collect(),
    }
}
