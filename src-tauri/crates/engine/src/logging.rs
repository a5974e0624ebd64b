//! What the log says of a side. Only hosts, codes and figures: a path or a failure's detail may hold a secret.

use burstscope_model::{Hop, Side};
use tracing::{debug, info, warn};
use url::Url;

fn host_of(url: &str) -> Option<String> {
    Url::parse(url).ok()?.host_str().map(Into::into)
}

/// Written before the work, so that the log of a test that hangs ends here.
pub(crate) fn begins(step: &str, url: &str) {
    info!(host = host_of(url), "{step}");
}

pub(crate) fn concluded(side: &Side) {
    side.hops.iter().for_each(hop);
    for caveat in &side.caveats {
        debug!(kind = caveat.kind.code(), "caveat");
    }
    for finding in &side.findings {
        debug!(cause = finding.cause.code(), cost_ms = finding.cost_ms.0.round(), "finding");
    }
    let (host, total_ms) = (host_of(&side.source.name), side.phases.total_ms.0.round());
    match &side.error {
        Some(failure) => warn!(host, total_ms, failure = failure.code.code(), "failed"),
        None => info!(
            host,
            total_ms,
            evidence = side.evidence.code(),
            cause = side.verdict.cause.code(),
            confidence = side.verdict.confidence.code(),
            place = side.verdict.place.map(|place| place.code()),
            "concluded"
        ),
    }
}

fn hop(hop: &Hop) {
    for attempt in &hop.attempts {
        let ms = attempt.duration_ms.0.round();
        debug!(address = %attempt.address, outcome = ?attempt.outcome, ms, "connection attempt");
    }
    let response = hop.response.as_ref();
    debug!(
        host = hop.url.as_deref().and_then(host_of),
        proxy_from = hop.proxy.as_ref().map(|proxy| proxy.source.code()),
        tls = hop.tls.as_ref().and_then(|tls| tls.version.as_deref()),
        protocol = response.and_then(|response| response.protocol.as_deref()),
        status = response.map(|response| response.status),
        ms = (hop.end_ms - hop.start_ms).0.round(),
        "request"
    );
}
