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
        is_before_and_after: false,
    }
}

/// One side each of two reports, with who ran it. The case goes on, so the ticket and the helpdesk stay.
pub fn comparison_of(picked: Vec<(Report, usize)>) -> Option<Report> {
    let ticket = picked.iter().find_map(|(report, _)| report.ticket.clone());
    let helpdesk = picked.iter().find_map(|(report, _)| report.helpdesk.clone());
    let redacted = picked.iter().all(|(report, _)| report.redacted);
    let side = |(report, index): (Report, usize)| {
        let side = report.sides.into_iter().nth(index)?;
        Some(Side { ran_by: side.ran_by.clone().or(report.ran_by), ..side })
    };
    let sides: Vec<Side> = picked.into_iter().map(side).collect::<Option<_>>()?;
    let ran_by =
        sides.first()?.ran_by.clone().filter(|own| sides.iter().all(|it| it.ran_by.as_ref() == Some(own)));
    Some(Report { ticket, helpdesk, redacted, ran_by, ..report_of(sides) })
}

pub(crate) fn utc(at: Time) -> Option<String> {
    Timestamp::from_nanosecond(at.0.into()).ok().map(|at| format!("{at:.3}"))
}
