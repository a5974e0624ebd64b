//! Chooses what to probe for a page, which a browser loaded from many hosts.

use burstscope_fetch::Target;
use burstscope_model::*;
use std::net::SocketAddr;
use url::Url;

/// Sets the side's server to that of the host at fault, or of the page itself, and returns its largest file.
pub(crate) fn aim(side: &mut Side) -> Option<Target> {
    let Some(load) = &side.load else { return Target::parse(&side.source.name, &[]).ok() };
    let document = load.requests.iter().rfind(|request| request.kind == ResourceKind::Document);
    let answered =
        |host: &str| load.requests.iter().find(|request| request.host == host && request.server.is_some());
    let request = side.verdict.host.as_deref().and_then(answered).or_else(|| answered(&document?.host))?;
    let address = request.server?;
    let port = Url::parse(&request.url).ok()?.port_or_known_default()?;
    // Behind a proxy the browser names the proxy's address, without its port.
    let alone = load
        .alone
        .as_ref()
        .map(|alone| &alone.side)
        .filter(|alone| alone.server.is_some_and(|it| it.ip() == address));
    let has_proxy = alone.is_some_and(|alone| alone.hops.iter().any(|hop| hop.proxy.is_some()))
        || load
            .requests
            .iter()
            .any(|request| request.phases.proxy_ms.is_some() && request.server == Some(address))
            && is_private(address);
    let is_plain_file = |other: &&LoadRequest| {
        let is_file = matches!(
            other.kind,
            ResourceKind::Script
                | ResourceKind::Stylesheet
                | ResourceKind::Image
                | ResourceKind::Font
                | ResourceKind::Media
        );
        is_file && other.host == request.host && other.method == "GET" && other.status == Some(200)
    };
    let largest = load.requests.iter().filter(is_plain_file).max_by_key(|request| request.wire_bytes);
    let target = largest.and_then(|request| Target::parse(&request.url, &[]).ok());
    side.server = Some(alone.and_then(|alone| alone.server).unwrap_or(SocketAddr::new(address, port)));
    side.path = Some(Path { end: if has_proxy { PathEnd::Proxy } else { PathEnd::Site }, ..Path::default() });
    target
}
