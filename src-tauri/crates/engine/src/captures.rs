//! Makes a side of a capture: of the connection that was asked for, or of the one that lost the most time.

use crate::Cancel;
use crate::passes::{follow, follow_again, survey};
use crate::report::utc;
use burstscope_analysis::{QuicFlow, Selection, Suspect, among_others};
use burstscope_capture::log::LogWriter;
use burstscope_fetch::Target;
use burstscope_model::*;
use std::path::Path;

/// With a site, only the connections to it.
pub fn list_connections(
    path: &Path,
    site: Option<&str>,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<ConnectionList, Failure> {
    let site = host_of(site)?;
    let (mut survey, _) = survey(path, cancel, progress, None)?;
    let suspects = survey.suspects(site.as_deref()).unwrap_or_default();
    let mut list = survey.connections(site.as_deref());
    let quic = survey.take_quic(None, site.as_deref());
    drop(survey);
    if let Some(site) = site.filter(|_| list.connections.is_empty() && list.quic.is_empty()) {
        return Err(FailureKind::NoSuchSite.about(site));
    }
    if suspects.len() > 1 || quic.is_some() {
        let source = Source { kind: SourceKind::File, name: String::new(), connection: None };
        let followed = follow_again(path, suspects, cancel, |_| ())?;
        let suspects = followed.into_iter().map(|(selection, _)| selection.judge(&source)).collect();
        let default = to_show(suspects, quic, &source).and_then(|side| side.source.connection);
        for connection in list.connections.iter_mut().chain(&mut list.quic) {
            connection.default = Some(connection.number) == default;
        }
    }
    Ok(list)
}

pub(crate) fn analyze(
    path: &Path,
    source: &Source,
    site: Option<&str>,
    cancel: &Cancel,
    progress: impl FnMut(f64),
) -> Result<Side, Failure> {
    let (followed, quic, summary) =
        follow(path, source.connection, host_of(site)?.as_deref(), cancel, progress)?;
    let with_packets = |(selection, log): (Selection, LogWriter)| {
        let (packing, started) = (log.finish_in_background(), utc(selection.origin));
        let suspect = selection.judge(source);
        Suspect { side: Side { started, packets: packing.wait(), ..suspect.side }, ..suspect }
    };
    let suspects = followed.into_iter().map(with_packets).collect();
    let mut side = to_show(suspects, quic, source).ok_or_else(|| FailureKind::NoTcp.about(""))?;
    side.caveats.extend(summary.cut_off.then(|| CaveatKind::CutOff.plain()));
    Ok(side)
}

fn to_show(suspects: Vec<Suspect>, quic: Option<QuicFlow>, source: &Source) -> Option<Side> {
    let over_quic =
        quic.and_then(|flow| flow.judge(source)).map(|(side, origin)| Side { started: utc(origin), ..side });
    // Where QUIC carried the most or took the longest, a sound TCP connection beside it says nothing.
    let over_tcp = among_others(suspects).filter(|side| over_quic.is_none() || side.verdict.cause.is_fault());
    over_tcp.or(over_quic)
}

/// People name a site by its name, by its address, or by pasting a link to it. An empty field names none.
fn host_of(site: Option<&str>) -> Result<Option<String>, Failure> {
    let Some(site) = site.map(str::trim).filter(|site| !site.is_empty()) else { return Ok(None) };
    let url = Target::parse(site, &[])?.url;
    Ok(url.host_str().map(|host| host.trim_matches(['[', ']']).trim_end_matches('.').into()))
}
