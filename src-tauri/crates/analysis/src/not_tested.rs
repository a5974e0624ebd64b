//! What came is not what the user meant, so its times say nothing of the site. Faults on the way to it stay findings.

use crate::verdict;
use burstscope_model::*;

/// What stood in for the site: as told by whoever read the page, or else by what the side itself holds.
/// A capture's user chose a connection, whatever it carried.
fn instead_of(side: &Side) -> Option<Instead> {
    if side.source.kind == SourceKind::File && side.load.is_none() {
        return None;
    }
    let status = side.response().map(|response| response.status);
    // A failure has words of its own, such as for a ticket or a certificate that was refused.
    if let Some(error) = side.error.as_ref().filter(|_| side.verdict.cause != Cause::NotTested) {
        let is_forbidden = error.code == FailureKind::ProxyRefused && error.detail.starts_with("403");
        return is_forbidden.then(|| InsteadKind::ProxyBlock.with(Some(403)));
    }
    if side.remark(RemarkKind::CaptivePortal).is_some() {
        let host = side.instead.as_ref().and_then(|instead| instead.host.clone());
        return Some(Instead { host, ..InsteadKind::CaptivePortal.with(status) });
    }
    let by_head =
        side.response().and_then(|response| Instead::of_head(response.status, |name| response.header(name)));
    (side.instead.clone().or(by_head))
        .or(side.has_caveat(CaveatKind::SignInPage).then(|| InsteadKind::SignInForm.with(None)))
}

/// Whether its times are those of something else than was asked for.
pub fn is_untested(side: &Side) -> bool {
    instead_of(side).is_some() || side.remark(RemarkKind::HttpError).is_some()
}

/// Offers what came instead as the candidate that outranks all others. Doing it twice changes nothing.
pub fn conclude_untested(side: &mut Side) {
    side.instead = instead_of(side);
    let Some(instead) = &side.instead else { return };
    // Whoever recorded a slow error page did wait for it.
    let was_waited_for = side.source.kind == SourceKind::File && side.verdict.cause.is_fault();
    if was_waited_for || side.verdict.cause == Cause::NotTested {
        return;
    }
    let is_proxied = side.error.is_some() || side.hops.last().is_some_and(|hop| hop.proxy.is_some());
    let owner = instead.kind.owner();
    let (party, owner_confidence) = match owner {
        // A proxy answers for a site that it cannot reach with the same statuses.
        Owner::Site => (Party::Server, if is_proxied { Confidence::Medium } else { Confidence::High }),
        // A site may keep a proxy of its own.
        Owner::ItStaff => (Party::Path, if is_proxied { Confidence::High } else { Confidence::Medium }),
        _ => (Party::Client, Confidence::High),
    };
    // A page that came as a success is known only by its looks.
    let is_stated = instead.status.is_some_and(|status| status >= 300);
    let confidence = if is_stated { Confidence::High } else { Confidence::Medium };
    let candidate = Finding {
        cause: Cause::NotTested,
        cost_ms: Millis::ZERO,
        confidence,
        party,
        owner,
        figures: Figures::default().and_known(Figure::Status, instead.status),
        stretch: Stretch { start_ms: Millis::ZERO, end_ms: Millis::ZERO },
        candidates: Vec::new(),
        owner_confidence: Some(owner_confidence.min(confidence)),
        host: None,
    };
    verdict::basis_of(side).candidates.push(candidate);
    side.ruled_out.clear();
    verdict::conclude(side);
}
