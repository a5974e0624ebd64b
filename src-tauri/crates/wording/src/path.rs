//! The picture of the path and the table of hops, in words.

use super::{Fact, Words, place, units};
use burstscope_model::*;

/// Less is within what a radio or a busy computer adds by itself.
const NOTABLE_DELAY: Millis = Millis(5.0);
const NOTABLE_LOSS: f64 = 0.5;

records! {
    pub struct PathText {
        pub title: String,
        pub parts: Vec<PathPartText>,
        pub router: String,
        /// What opens the rest.
        pub more: String,
        pub columns: Vec<String>,
        /// A row for the gateway, if there is one, and then for each of the path's hops.
        pub rows: Vec<Vec<String>>,
        pub chart_title: String,
        pub chart_meaning: String,
        pub loaded_label: String,
        pub lost_label: String,
        /// This computer's own link, and how much probing there was.
        pub facts: Vec<Fact>,
    }

    pub struct PathPartText {
        pub place: Place,
        pub state: PartState,
        /// For the picture to choose by: the place, or "wifi", "cable" or "mobile".
        pub icon: String,
        pub label: String,
        /// The telling one first.
        pub figures: Vec<String>,
        pub state_label: String,
    }
}

fn signal(wifi: Wifi, words: &Words) -> Option<String> {
    let strength = if wifi.is_weak()? { "weak" } else { "good" };
    let dbm = wifi.signal_dbm?.to_string().replace('-', "−");
    Some(words.say("path-signal", &[("strength", strength), ("dbm", &dbm)]))
}

/// The key of what is wrong with an impaired part.
pub fn impairment(part: &PathPart) -> &'static str {
    match part {
        _ if part.standing_ms >= Some(PathPart::LONG_QUEUE) => "crowded",
        _ if part.loss_percent >= Some(NOTABLE_LOSS) => "lossy",
        _ if part.queue_ms >= Some(PathPart::LONG_QUEUE) => "queues",
        _ => "impaired",
    }
}

fn figures(part: &PathPart, side: &Side, path: &Path, words: &Words) -> Vec<String> {
    let say = |key: &str, value: String| words.say(key, &[("value", &value)]);
    let (link, finding) =
        (path.link.as_ref(), side.finding(side.verdict.cause).filter(|_| part.state == PartState::AtFault));
    let mut figures = Vec::new();
    figures.extend(finding.and_then(|finding| {
        let cost = units::duration(finding.cost_ms);
        let own =
            words.find_complete(&format!("path-figure-{}", finding.cause.code()), &finding.figures, &[]);
        own.or(Some(say("path-costs", cost)))
    }));
    if part.place == Place::ThisComputer {
        let other = link
            .and_then(LocalLink::other_traffic)
            .map(|(rate, _)| say("path-other-traffic", words.speed(rate)));
        figures.extend(other.or((part.state == PartState::Clear).then(|| words.plain("path-keeps-up"))));
    }
    let is_notable = |delay: &Millis| *delay >= NOTABLE_DELAY;
    figures.extend(
        part.delay_ms
            .filter(|_| finding.is_none_or(|it| !matches!(it.cause, Cause::VpnDetour | Cause::BusyLine)))
            .map(units::duration),
    );
    if finding.is_none() {
        figures.extend(part.queue_ms.filter(is_notable).map(|it| say("path-queue", units::duration(it))));
        figures
            .extend(part.standing_ms.filter(is_notable).map(|it| say("path-standing", units::duration(it))));
        figures.extend(
            part.loss_percent.filter(|it| *it >= NOTABLE_LOSS).map(|it| say("path-loss", units::percent(it))),
        );
    }
    if let Some(link) = link.filter(|_| part.place == Place::LocalNetwork) {
        figures.extend(
            link.wifi.and_then(|wifi| signal(wifi, words)).or(link.rate.map(|rate| words.speed(rate))),
        );
    }
    if figures.is_empty() && part.state != PartState::Clear {
        let is_under_tunnel = path.is_tunnelled() && part.place == Place::Line;
        figures.push(words.plain(if is_under_tunnel { "path-under-vpn" } else { "path-not-measured" }));
    }
    figures
}

/// A count and no share, which would be taken for that of the data.
pub fn lost_probes(hop: &PathHop, words: &Words) -> String {
    let lost = hop.samples.iter().filter(|(_, round_trip)| round_trip.is_none()).count();
    words.say("row-probes-lost", &[("lost", &lost.to_string()), ("sent", &hop.samples.len().to_string())])
}

fn row(hop: &PathHop, is_gateway: bool, path: &Path, words: &Words) -> Vec<String> {
    let HopFigures { least_ms, idle_ms, loaded_ms, loss_percent, drops_replies } = hop.figures;
    let or_dash = |text: Option<String>| text.unwrap_or("–".into());
    let loss = loss_percent
        .map(|_| lost_probes(hop, words))
        .map(|loss| if drops_replies { words.say("path-own-drops", &[("value", &loss)]) } else { loss });
    let part = hop.place.map(|it| words.plain(&format!("place-{}", place::key(it, path.link.as_ref()))));
    vec![
        or_dash(if is_gateway {
            Some(words.plain("path-gateway"))
        } else {
            hop.distance.map(|it| it.to_string())
        }),
        hop.address.map_or_else(|| words.plain("path-hidden"), |address| address.to_string()),
        or_dash(part),
        or_dash(least_ms.map(units::duration)),
        or_dash(idle_ms.map(units::duration)),
        or_dash(loaded_ms.map(units::duration)),
        or_dash(loss),
        format!("{} × {}", hop.samples.len(), words.plain(&format!("probe-{}", hop.probe.code()))),
    ]
}

fn facts(path: &Path, words: &Words) -> Vec<Fact> {
    let (link, wifi) = (path.link.as_ref(), path.link.as_ref().and_then(|link| link.wifi));
    let traffic = link.and_then(|link| link.other_down_rate.zip(link.other_up_rate)).map(|(down, up)| {
        words.say("path-down-up", &[("down", &words.speed(down)), ("up", &words.speed(up))])
    });
    let (count, time) = (path.probes.to_string(), units::duration(path.added_ms));
    let all = [
        ("signal", wifi.and_then(|wifi| signal(wifi, words))),
        ("band", wifi.and_then(|wifi| wifi.band).map(|band| format!("{} GHz", band.code()))),
        ("rate", link.and_then(|link| link.rate).map(|rate| words.speed(rate))),
        ("vpn", link.map(|link| words.plain(if link.vpn { "path-yes" } else { "path-no" }))),
        ("traffic", traffic),
        ("probes", Some(words.say("path-probing", &[("probes", &count), ("time", &time)]))),
    ];
    let fact = |(key, value): (&str, Option<String>)| {
        Some(Fact { label: words.plain(&format!("path-fact-{key}")), value: value?, meaning: None })
    };
    all.into_iter().filter_map(fact).collect()
}

pub fn explain(side: &Side, name: &str, words: &Words) -> Option<PathText> {
    let path = side.path.as_ref().filter(|path| !path.parts.is_empty())?;
    let part = |part: &PathPart| {
        let key = place::key(part.place, path.link.as_ref());
        let is_full = matches!(side.verdict.cause, Cause::LinkCapacity | Cause::HeavyPage);
        let state = match part.state {
            PartState::AtFault if is_full => "narrowest",
            PartState::Impaired => impairment(part),
            state => state.code(),
        };
        PathPartText {
            place: part.place,
            state: part.state,
            icon: key.into(),
            label: match part.place {
                Place::Site => side.verdict.host.as_deref().map_or(name.into(), super::inert),
                _ => words.plain(&format!("place-{key}")),
            },
            figures: figures(part, side, path, words),
            state_label: words.plain(&format!("part-{state}")),
        }
    };
    let gateway = path.gateway.iter().map(|hop| row(hop, true, path, words));
    let columns = ["hop", "address", "part", "least", "idle", "loaded", "loss", "probes"];
    Some(PathText {
        title: words.plain("path-title"),
        parts: path.parts.iter().take(Place::ALL.len()).map(part).collect(),
        router: words.plain("path-gateway"),
        more: words.plain("path-more"),
        columns: columns.map(|column| words.plain(&format!("path-column-{column}"))).into(),
        rows: gateway
            .chain(path.hops.iter().take(MOST_HOPS.into()).map(|hop| row(hop, false, path, words)))
            .collect(),
        chart_title: words.plain("path-chart"),
        chart_meaning: words.plain("path-chart.meaning"),
        loaded_label: words.say("path-chart.loaded", &[("way", place::way(side))]),
        lost_label: words.plain("path-chart.lost"),
        facts: facts(path, words),
    })
}
