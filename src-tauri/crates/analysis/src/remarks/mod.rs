//! Things worth telling that are not the verdict.

mod anomalies;
mod load;
mod response;
mod start;

use crate::causes::Case;
use burstscope_model::{Finding, Remark};

pub fn all(case: &Case, findings: &[Finding]) -> Vec<Remark> {
    let transfer = case.measured.map(|measured| measured.transfer);
    let mut remarks = vec![
        response::http_error(case),
        response::captive_portal(case),
        response::tls_inspection(case),
        response::uncompressed_text(case, transfer),
        start::certificate_round_trip(case),
        start::tls12_round_trip(case),
    ];
    remarks.extend(case.connection.into_iter().flat_map(|(trace, _)| anomalies::of_connection(case, trace)));
    if let Some(measured) = case.measured.filter(|measured| measured.transfer.trace.rtt.is_some()) {
        let transfer = measured.transfer;
        remarks.extend(anomalies::of_transfer(measured));
        remarks.extend([
            start::awaited_continue(case, measured),
            start::first_window(case, transfer),
            start::large_tls_record(transfer),
            load::nagle_stall(transfer),
            load::bufferbloat(measured),
            load::reordering(transfer),
            load::head_of_line(transfer),
            // Through a proxy the sender is the proxy, and advice for the site would be wrong.
            load::answer_to_loss(measured, findings).filter(|_| case.relay.is_none()),
            load::no_distinct_bursts(transfer),
        ]);
    }
    remarks.into_iter().flatten().collect()
}
