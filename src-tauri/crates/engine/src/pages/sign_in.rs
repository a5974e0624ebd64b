//! Whether the browser shows a sign-in in place of the page that was asked for.

use crate::landing::reads_like_sign_in;
use burstscope_browser::Look;
use burstscope_model::{Load, ResourceKind};
use url::Url;

pub(super) fn is_wanted(asked: &Url, load: &Load, look: Option<&Look>) -> bool {
    let document = load.requests.iter().rfind(|request| request.kind == ResourceKind::Document);
    let is_challenged = document.is_some_and(|document| {
        matches!(document.status, Some(401 | 407))
            || document.error.as_deref().is_some_and(|error| error.split('_').any(|word| word == "AUTH"))
            || document.headers.iter().any(|header| header.name == "cf-mitigated")
    });
    // Many services ask for the name alone at first.
    let is_form = |look: &Look| {
        look.asks_secret || look.asks_anything && look.url.as_ref().is_some_and(reads_like_sign_in)
    };
    // Whoever types a sign-in form's own address means to test that.
    let is_meant = |look: &Look| {
        reads_like_sign_in(asked)
            && look.url.as_ref().is_some_and(|url| (url.host(), url.path()) == (asked.host(), asked.path()))
    };
    is_challenged || look.is_some_and(|look| is_form(look) && !is_meant(look))
}

/// The tab is back on the site, and asks for nothing more.
pub(super) fn is_over(asked: &Url, load: &Load, look: &Look) -> bool {
    let bare = |url: &Url| url.host_str().map(|host| host.trim_start_matches("www.").to_owned());
    let is_back = look.url.as_ref().is_some_and(|url| bare(url) == bare(asked) && !reads_like_sign_in(url));
    is_back && look.is_parsed && !is_wanted(asked, load, Some(look))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Instant;

    /// Whether a sign-in is wanted, and whether it is over.
    fn judged(asked: &str, shown: &str, asks_secret: bool) -> (bool, bool) {
        let (now, asked) = (Instant::now(), asked.parse().unwrap());
        let url = shown.parse().ok();
        let look = Look { asked: now, answered: now, url, is_parsed: true, asks_secret, asks_anything: true };
        (is_wanted(&asked, &Load::default(), Some(&look)), is_over(&asked, &Load::default(), &look))
    }

    #[test]
    fn a_sign_in_lasts_through_all_its_steps() {
        let portal = "https://portal.test/orders";
        for (shown, asks_secret, expected) in [
            (portal, true, (true, false)),
            ("https://login.idp.test/common", false, (true, false)),
            ("https://portal.test/users/sign_in", false, (true, false)),
            ("https://portal.test/#/mfa?next=orders", false, (true, false)),
            ("https://approve.test/push", false, (false, false)),
            ("https://www.portal.test/authors?from=login", false, (false, true)),
        ] {
            assert_eq!(judged(portal, shown, asks_secret), expected, "{shown}");
        }
    }

    #[test]
    fn a_certificate_from_an_unknown_authority_is_no_sign_in() {
        let wanted = |error: &str| {
            let error = Some(format!("net::ERR_{error}"));
            let document =
                burstscope_model::LoadRequest { kind: ResourceKind::Document, error, ..Default::default() };
            is_wanted(
                &"https://a.test".parse().unwrap(),
                &Load { requests: vec![document], ..Load::default() },
                None,
            )
        };
        assert_eq!(["CERT_AUTHORITY_INVALID", "INVALID_AUTH_CREDENTIALS"].map(wanted), [false, true]);
    }

    #[test]
    fn a_form_that_was_asked_for_by_its_own_address_is_tested_as_it_is() {
        assert!(!judged("https://portal.test/login", "https://portal.test/login?x=1", true).0);
    }
}
