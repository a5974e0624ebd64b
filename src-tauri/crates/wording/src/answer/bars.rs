//! The two times: both sides', or one side's beside what it could or used to be.

use super::{Subject, Topic};
use crate::units;
use burstscope_model::*;

records! {
    pub struct TimeBar {
        pub side: u32,
        pub label: String,
        /// When it was measured, where the sides were measured on two occasions.
        pub when: Option<String>,
        /// Null where there is no time of the site's to draw.
        pub ms: Option<Millis>,
        pub amount: String,
        /// A time that this test did not measure.
        pub is_reference: bool,
    }
}

pub fn of(topic: &Topic) -> Vec<TimeBar> {
    let mut bars: Vec<TimeBar> =
        [topic.subject].into_iter().chain(topic.other).map(|it| measured(topic, it)).collect();
    bars.sort_by_key(|bar| bar.side);
    let side = topic.subject.side;
    if let ([only], Some(total)) = (&mut bars[..], crate::load::second_visit(side, side.verdict.cause)) {
        (only.label, only.ms, only.amount) =
            (topic.words.plain("bar-second-visit"), Some(total), units::duration(total));
    }
    bars.extend(reference(topic).filter(|_| topic.other.is_none() && topic.subject.is_measured()));
    bars
}

fn measured(topic: &Topic, subject: Subject) -> TimeBar {
    let (Subject { index, side, text }, words) = (subject, topic.words);
    // Two downloads that ran out of time took equally long, so each is timed over the bytes that both got.
    let shared = topic.report.comparison.as_ref().and_then(|comparison| comparison.for_bytes);
    let (ms, amount) = match shared.zip(side.transfer.as_ref().and_then(|transfer| transfer.speed_rate)) {
        _ if crate::side::is_untested(side) => (None, words.plain("bar-untested")),
        _ if side.error.is_some() => (None, words.say("bar-failed", &[("amount", &text.total)])),
        Some((bytes, speed)) => {
            let (amount, size) = (units::duration(bytes / speed), units::size(bytes));
            (Some(bytes / speed), words.say("bar-for-size", &[("amount", &amount), ("size", &size)]))
        }
        None => (Some(side.phases.total_ms), text.total.clone()),
    };
    let when = side.started.as_ref().filter(|_| topic.other.is_some() && topic.report.options.is_none());
    let when = when.map(|at| crate::about::moment(at, topic.report));
    TimeBar { side: index as u32, label: text.name.clone(), when, ms, amount, is_reference: false }
}

fn reference(topic: &Topic) -> Option<TimeBar> {
    let (Subject { index, side, .. }, words) = (topic.subject, topic.words);
    if let Some(contrast) = topic.verdict().and_then(|(finding, _)| crate::contrasts::behind(finding, side)) {
        let ([_, label], ms) = (crate::contrasts::ways(contrast, words), contrast.other_total());
        let amount = units::duration(ms);
        return Some(TimeBar {
            side: index as u32,
            label,
            when: None,
            ms: Some(ms),
            amount,
            is_reference: false,
        });
    }
    let fixed = topic.verdict().and_then(|(finding, _)| crate::actions::time_once_fixed(side, finding.cause));
    let fixed =
        fixed.map(|ms| ("bar-fixed", ms, words.say("bar-about", &[("amount", &units::duration(ms))])));
    let usual =
        side.usual.as_ref().map(|usual| ("bar-usual", usual.total_ms, units::duration(usual.total_ms)));
    let (key, ms, amount) = fixed.or(usual)?;
    Some(TimeBar {
        side: index as u32,
        label: words.plain(key),
        when: None,
        ms: Some(ms),
        amount,
        is_reference: true,
    })
}
