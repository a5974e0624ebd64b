//! The testing program was itself not running, and its socket's silence is no evidence against anyone else.
//!
//! Easily mistaken for a thinking server or a sender that pauses. Packets are stamped by the kernel and show
//! the truth, so this applies to socket evidence only.

use super::{Case, Sign};
use burstscope_model::*;

/// Takes over a finding that our own delay can mostly account for.
pub fn take_blame(case: &Case, finding: Finding) -> Finding {
    let on_socket = case.connection.is_some_and(|(trace, _)| trace.evidence == Evidence::Socket);
    let is_silence = matches!(
        finding.cause,
        Cause::SlowTls
            | Cause::ServerWait
            | Cause::SenderPacing
            | Cause::SendWindow
            | Cause::ReceiveWindow
            | Cause::Unexplained
    );
    if !on_socket || !is_silence || case.own_delay < finding.cost_ms * 0.5 {
        return finding;
    }
    let figures = Figures::of(Figure::Duration, case.own_delay).and(Figure::Count, 1);
    let sign = Sign::new(Cause::ReceiverStall, Party::Client, figures).sure_if(false, &[finding.cause]);
    sign.costing(finding.cost_ms, finding.stretch.start_ms, finding.stretch.end_ms)
}
