//! Things worth telling that are not the verdict.

mod anomalies;
mod load;
mod response;
mod start;

use crate::causes::Observed;
use burstscope_model::{Finding, Remark};

pub fn all(observed: &Observed, findings: &[Finding]) -> Vec<Remark> {
    let transfer = observed.measured.map(|measured| measured.transfer);
    let mut remarks = vec![
        response::http_error(observed),
        response::captive_portal(observed),
        response::tls_inspection(observed),
        response::uncompressed_text(observed, transfer),
        start::certificate_round_trip(observed),
        start::tls12_round_trip(observed),
    ];
    remarks.extend(
        observed.connection.into_iter().flat_map(|(trace, _)| anomalies::of_connection(observed, trace)),
    );
    if let Some(measured) = observed.measured.filter(|measured| measured.transfer.trace.rtt.is_some()) {
        let transfer = measured.transfer;
        remarks.extend(anomalies::of_transfer(measured));
        remarks.extend([
            start::awaited_continue(observed, measured),
            start::first_window(observed, transfer),
            start::large_tls_record(transfer),
            load::nagle_stall(transfer),
            load::bufferbloat(measured),
            load::reordering(transfer),
            load::head_of_line(transfer),
            // Through a proxy the sender is the proxy, and advice for the site would be wrong.
            load::answer_to_loss(measured, findings).filter(|_| observed.relay.is_none()),
            load::no_distinct_bursts(transfer),
        ]);
    }
    remarks.into_iter().flatten().collect()
}
