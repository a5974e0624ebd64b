//! The one chart that proves the answer, and the fact to draw on it.

use super::{Kind, Subject, Topic, rows};
use crate::{Words, units};
use burstscope_model::*;

/// Fewer bursts show no pattern.
const FEWEST_BURSTS: usize = 4;
/// A burst may pass its window by a last segment or record, and still be within it.
const FRAMING: f64 = 1.05;

codes! {
    pub enum ProofKind {
        Bursts = "bursts",
        Speed = "speed",
        Sequence = "sequence",
        /// Bars on one scale: phases, hosts, hops or the parts of a difference.
        Rows = "rows",
        /// The addresses that led to something else than was meant.
        Trail = "trail",
        /// A watch's chart, or a checkup's table.
        Overview = "overview",
    }
}

records! {
    pub struct Proof {
        pub kind: ProofKind,
        pub title: String,
        /// Written at the level, in the stretch, or on the key row.
        pub fact: Option<String>,
        /// A ceiling to draw, in bytes or in bytes per second.
        pub level: Option<f64>,
        pub stretch: Option<Stretch>,
        /// The sides to draw, the answer's own first, each with what to write beside its peak.
        pub sides: Vec<(u32, Option<String>)>,
        pub rows: Vec<ProofRow>,
    }

    pub struct ProofRow {
        pub label: String,
        /// Where its bars begin and end, as shares of the axis.
        pub spans: Vec<(f64, f64)>,
        pub amount: String,
        pub is_key: bool,
    }
}

impl Proof {
    pub(super) fn new(kind: ProofKind, title: String) -> Proof {
        Proof { kind, title, fact: None, level: None, stretch: None, sides: Vec::new(), rows: Vec::new() }
    }

    /// Under "The fix saved", the chart is of the test before it.
    pub(super) fn named_for(self, topic: &Topic) -> Proof {
        let values = [("name", &*topic.subject.text.name), ("sentence", &self.title)];
        let is_of_before = topic.kind == Kind::Mended && self.sides.len() <= 1;
        if is_of_before { Proof { title: topic.words.say("about-side", &values), ..self } } else { self }
    }
}

pub fn of(topic: &Topic) -> Option<Proof> {
    let (subject, words) = (topic.subject, topic.words);
    let side = subject.side;
    let finding = subject.verdict().map(|(finding, _)| finding);
    match (topic.kind, finding) {
        (Kind::Circumstance(_), _) => rows::difference(topic),
        _ if crate::side::is_untested(side) => Some(rows::trail(subject, words)),
        (_, Some(finding)) => rows::turns(subject, finding, words)
            .or_else(|| rows::hops(subject, words))
            .or_else(|| rows::hosts(subject, Some(finding), words))
            .or_else(|| of_transfer(topic, finding))
            .or_else(|| rows::phases(subject, Some(finding), words)),
        (Kind::Healthy, _) if shows_bursts(subject) => Some(over_time(topic, ProofKind::Bursts)),
        _ => rows::hosts(subject, None, words).or_else(|| rows::phases(subject, None, words)),
    }
}

fn shows_bursts(subject: Subject) -> bool {
    subject.is_measured() && subject.side.load.is_none() && subject.side.bursts.len() >= FEWEST_BURSTS
}

fn largest_round(side: &Side) -> Option<Bytes> {
    side.bursts.iter().map(|burst| Bytes(burst.bytes.0 / i64::from(burst.rounds.max(1)))).max()
}

fn of_transfer(topic: &Topic, finding: &Finding) -> Option<Proof> {
    let (side, words) = (topic.subject.side, topic.words);
    let figure = |figure: Figure| finding.figures.get(figure);
    let say = |key: &str| words.about(key, &finding.figures, &[]);
    let (kind, fact, level) = match finding.cause {
        _ if !shows_bursts(topic.subject) => return None,
        Cause::SendWindow | Cause::ReceiveWindow | Cause::NoWindowScaling | Cause::Http2Window => {
            let window = figure(Figure::Window)?;
            let is_exceeded = largest_round(side)?.0 as f64 > window * FRAMING;
            (
                ProofKind::Bursts,
                say(if is_exceeded { "key-window.mostly" } else { "key-window" }),
                Some(window),
            )
        }
        Cause::SenderPacing | Cause::Policer => {
            let rate = figure(Figure::Speed)?;
            (ProofKind::Speed, words.say("key-rate", &[("rate", &words.speed(Rate(rate)))]), Some(rate))
        }
        Cause::LinkCapacity => (ProofKind::Speed, say("key-line"), Some(figure(Figure::Line)?)),
        Cause::PacketLoss if !side.series.losses.is_empty() => (ProofKind::Sequence, say("key-losses"), None),
        Cause::PacketLoss => (ProofKind::Speed, say("key-losses"), None),
        Cause::Outage | Cause::ReceiverStall if figure(Figure::Duration).is_some() => {
            (ProofKind::Speed, say("key-pause"), None)
        }
        Cause::MtuBlackHole | Cause::BusyLine | Cause::Unexplained => {
            (ProofKind::Speed, cost(finding, words), None)
        }
        _ => return None,
    };
    let stretch = Some(finding.stretch);
    Some(Proof { fact: Some(fact), level, stretch, ..over_time(topic, kind) })
}

pub fn cost(finding: &Finding, words: &Words) -> String {
    words.say("key-cost", &[("cost", &units::duration(finding.cost_ms))])
}

fn over_time(topic: &Topic, kind: ProofKind) -> Proof {
    let (subject, words) = (topic.subject, topic.words);
    let sender = if crate::side::is_upload(subject.side) { Party::Client } else { Party::Server };
    let peak = |of: Subject, key: &str| {
        let size = units::size(largest_round(of.side)?);
        (kind == ProofKind::Bursts).then(|| words.say(key, &[("name", &of.text.name), ("size", &size)]))
    };
    let is_healthy = topic.kind == Kind::Healthy;
    let other = topic.other.filter(|other| other.is_measured() && !other.side.bursts.is_empty());
    let other = other.map(|other| (other.index as u32, peak(other, "key-peak").filter(|_| !is_healthy)));
    let title = words.say(&format!("proof-{}", kind.code()), &[("sender", sender.code())]);
    Proof {
        fact: peak(subject, "key-grows").filter(|_| is_healthy),
        sides: [(subject.index as u32, None)].into_iter().chain(other).collect(),
        ..Proof::new(kind, title)
    }
}
