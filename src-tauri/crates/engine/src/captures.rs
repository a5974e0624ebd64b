//! Makes a side of a capture: of the connection that was asked for, or of the one that lost the most time.

use crate::Cancel;
use crate::passes::{follow, follow_again, survey};
use crate::report::utc;
use burstscope_analysis::{Selection, among_others, diagnose, slowest};
use burstscope_model::*;
use std::path::Path;

pub fn list_connections(
    path: &Path,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<ConnectionList, Failure> {
    let (survey, _) = survey(path, cancel, progress, None)?;
    let suspects = survey.suspects().unwrap_or_default();
    let mut list = survey.connections();
    drop(survey);
    if suspects.len() > 1 {
        let source = Source { kind: SourceKind::File, name: String::new(), connection: None };
        let followed = follow_again(path, suspects, cancel, |_| ())?;
        let sides: Vec<Side> = followed.into_iter().map(|(selection, _)| judge(&source, selection)).collect();
        let default = sides[slowest(&sides)].source.connection;
        list.connections
            .iter_mut()
            .for_each(|connection| connection.default = Some(connection.number) == default);
    }
    Ok(list)
}

pub(crate) fn analyze(
    path: &Path,
    source: &Source,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<Side, Failure> {
    let (followed, summary) = follow(path, source.connection, cancel, progress)?;
    let with_packets = |(selection, log): (Selection, burstscope_capture::log::LogWriter)| {
        let packing = log.finish_in_background();
        let side = judge(source, selection);
        Side { packets: packing.wait(), ..side }
    };
    let sides = followed.into_iter().map(with_packets).collect();
    let mut side = among_others(sides).ok_or_else(|| FailureKind::NoTcp.about(""))?;
    side.caveats.extend(summary.cut_off.then(|| CaveatKind::CutOff.plain()));
    if side.transfer.is_none() && !side.verdict.cause.is_fault() {
        side.fail(why_no_data(&side));
    }
    Ok(side)
}

fn judge(source: &Source, selection: Selection) -> Side {
    let source = Source { connection: Some(selection.number), ..source.clone() };
    let run = selection.finish();
    Side { started: utc(run.origin), evidence: Evidence::Packets, ..diagnose(source, run) }
}

fn why_no_data(side: &Side) -> Failure {
    let attempt = side.hops.last().and_then(|hop| hop.attempts.last());
    let kind = match attempt.map(|attempt| attempt.outcome) {
        Some(Outcome::Refused) => FailureKind::Refused,
        Some(Outcome::NoAnswer) => FailureKind::ConnectTimeout,
        _ => FailureKind::NoData,
    };
    kind.about(attempt.map(|attempt| attempt.address.to_string()).unwrap_or_default())
}
