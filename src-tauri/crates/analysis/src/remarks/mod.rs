//! Things worth telling that are not the verdict.

mod load;
mod response;
mod start;

use crate::causes::Case;
use crate::transfer::Transfer;
use burstscope_model::{Finding, Remark};

pub fn all(case: &Case, transfer: Option<&Transfer>, findings: &[Finding]) -> Vec<Remark> {
    let mut remarks = vec![
        response::http_error(case),
        response::captive_portal(case),
        response::tls_inspection(case),
        response::uncompressed_text(case, transfer),
        start::certificate_round_trip(case),
        start::tls12_round_trip(case),
    ];
    if let Some(transfer) = transfer.filter(|transfer| transfer.trace.rtt.is_some()) {
        remarks.extend([
            start::first_window(case, transfer),
            start::large_tls_record(transfer),
            load::nagle_stall(transfer),
            load::bufferbloat(transfer),
            load::reordering(transfer),
            load::head_of_line(transfer),
            // Through a proxy the sender is the proxy, and advice for the site would be wrong.
            load::answer_to_loss(transfer, findings).filter(|_| !case.is_proxied()),
            load::no_distinct_bursts(transfer),
        ]);
    }
    remarks.into_iter().flatten().collect()
}
