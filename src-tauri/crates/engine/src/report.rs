//! Wraps measured sides into a report.

use burstscope_model::{FORMAT, Report, Side, Time};
use jiff::Timestamp;

pub fn report_of(mut sides: Vec<Side>) -> Report {
    sides.iter_mut().for_each(burstscope_analysis::conclude_untested);
    sides.iter().flat_map(Side::with_nested).for_each(crate::logging::concluded);
    let comparison = match &sides[..] {
        [a, b] if a.load.is_some() || b.load.is_some() => burstscope_analysis::compare_loads([a, b]),
        [a, b] => burstscope_analysis::compare([a, b]),
        _ => None,
    };
    let version = env!("CARGO_PKG_VERSION").into();
    let created = format!("{:.0}", Timestamp::now());
    Report {
        format: FORMAT,
        version,
        created,
        sides,
        comparison,
        ticket: None,
        note: None,
        options: None,
        redacted: false,
        newer: Default::default(),
        watch: None,
        checkup: None,
        ran_by: None,
        helpdesk: None,
    }
}

pub(crate) fn utc(at: Time) -> Option<String> {
    Timestamp::from_nanosecond(at.0.into()).ok().map(|at| format!("{at:.3}"))
}
