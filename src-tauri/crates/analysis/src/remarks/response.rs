//! Remarks on what the server said, which a live test can read and a capture mostly cannot.

use crate::causes::Observed;
use crate::tcp::USUAL_INITIAL_CWND;
use crate::transfer::Transfer;
use burstscope_model::*;

/// RFC 6585: "Network Authentication Required".
const PORTAL_STATUS: u16 = 511;
const PORTAL_WORDS: [&str; 7] = ["captive", "hotspot", "portal", "guest", "splash", "wlan", "wifi"];
/// Makers whose name in an issuer means that the certificate was made on the way.
const INSPECTORS: [&str; 17] = [
    "zscaler",
    "fortigate",
    "fortinet",
    "palo alto",
    "netskope",
    "cisco umbrella",
    "blue coat",
    "forcepoint",
    "sophos",
    "sonicwall",
    "watchguard",
    "sangfor",
    "kaspersky",
    "avast",
    "eset ssl",
    "mitmproxy",
    "squid",
];

fn response<'a>(observed: &Observed<'a>) -> Option<&'a Response> {
    observed.hops.last()?.response.as_ref()
}

pub fn http_error(observed: &Observed) -> Option<Remark> {
    let status = response(observed)?.status;
    (status >= 400 && status != PORTAL_STATUS)
        .then(|| RemarkKind::HttpError.with(Figures::of(Figure::Status, status)))
}

/// A portal can only step into plain HTTP, and sends it to a login page on another host.
pub fn captive_portal(observed: &Observed) -> Option<Remark> {
    let host = |hop: &Hop| Some(hop.url.as_deref()?.split('/').nth(2)?.to_owned());
    let is_portal = |pair: &[Hop]| {
        let (Some(from), Some(to)) = (&pair[0].url, &pair[1].url) else { return false };
        let asked = host(&pair[0]).unwrap_or_default();
        let lands_on_a_gateway = is_public(&pair[0]) && pair[1].connected().is_some() && !is_public(&pair[1]);
        // Portals pass the wanted address along, to return to it after the login.
        let reads_like_one = PORTAL_WORDS.iter().any(|word| to.to_lowercase().contains(word))
            && (pair[1].names_previous_host || to.contains(&asked));
        from.starts_with("http://") && host(&pair[1]) != Some(asked) && (lands_on_a_gateway || reads_like_one)
    };
    let says_so = response(observed).is_some_and(|response| response.status == PORTAL_STATUS);
    (says_so || observed.hops.windows(2).any(is_portal))
        .then(|| RemarkKind::CaptivePortal.with(Figures::default()))
}

/// Public authorities must log what they issue. A public site's certificate without that proof, which this
/// computer trusts all the same, was most likely made by a filter that the computer was told to trust.
pub fn tls_inspection(observed: &Observed) -> Option<Remark> {
    let hop = observed.hops.last()?;
    let certificate = hop.tls.as_ref()?.chain.first().filter(|certificate| !certificate.publicly_logged)?;
    let issuer = certificate.issuer.to_lowercase();
    let names_a_filter = INSPECTORS.iter().any(|maker| issuer.contains(maker));
    let trusted_for_a_public_site = hop.response.is_some() && hop.proxy.is_none() && is_public(hop);
    (names_a_filter || trusted_for_a_public_site).then(|| RemarkKind::TlsInspection.with(Figures::default()))
}

fn is_public(hop: &Hop) -> bool {
    hop.connected().is_some_and(|attempt| !is_private(attempt.address.ip()))
}

/// Only text that spans more than the first window would save a round trip by being compressed.
pub fn uncompressed_text(observed: &Observed, transfer: Option<&Transfer>) -> Option<Remark> {
    let (response, size) =
        (response(observed)?, transfer.filter(|transfer| transfer.sender == Party::Server)?.bytes());
    let is_text = media::is_text(response.header("content-type")?);
    let is_plain = response.header("content-encoding").is_none_or(|encoding| encoding == "identity");
    (is_text && is_plain && size > USUAL_INITIAL_CWND)
        .then(|| RemarkKind::UncompressedText.with(Figures::of(Figure::Size, size)))
}
