//! The requests of pages, a row each.

use super::csv::as_text;
use crate::letter;
use burstscope_model::*;

const COLUMNS: [&str; 25] = [
    "side",
    "source",
    "number",
    "host",
    "own_host",
    "method",
    "url",
    "kind",
    "role",
    "outcome",
    "status",
    "served",
    "wire_bytes",
    "start_ms",
    "end_ms",
    "waited_for_ms",
    "queued_ms",
    "stalled_ms",
    "proxy_ms",
    "dns_ms",
    "connect_ms",
    "tls_ms",
    "send_ms",
    "wait_ms",
    "receive_ms",
];

pub fn write(report: &Report, table: &mut csv::Writer<Vec<u8>>) -> csv::Result<()> {
    table.write_record(COLUMNS)?;
    for (index, side) in (0..).zip(&report.sides) {
        let Some(load) = &side.load else { continue };
        let own: std::collections::HashSet<&str> =
            load.hosts.iter().filter(|row| row.is_own).map(|row| &*row.host).collect();
        let mut waited = vec![Millis::ZERO; load.of_page().len()];
        for step in load.chain.iter().filter(|step| step.kind != StepKind::Browser) {
            step.request
                .and_then(|at| waited.get_mut(at as usize))
                .into_iter()
                .for_each(|sum| *sum += step.duration());
        }
        for ((number, request), waited) in (1_u64..).zip(load.of_page()).zip(waited) {
            let which = (letter(index), as_text(&side.source.name), number);
            let (host, is_own) = (as_text(&request.host), own.contains(&*request.host));
            let asked =
                (host, is_own, as_text(&request.method), as_text(&request.url), request.kind, request.role);
            let answer = (request.outcome, request.status, request.served, request.wire_bytes);
            table.serialize((
                which,
                asked,
                answer,
                (request.start_ms, request.end_ms, waited),
                request.phases,
            ))?;
        }
    }
    Ok(())
}
