//! Tries the installed browsers in turn, each with the proxy that its policy gives it.

use super::launch::Refused;
use super::visit;
use crate::run::Job;
use crate::{ProxyChoice, Settings};
use burstscope_browser::Installed;
use burstscope_fetch::{Target, named_proxy};
use burstscope_model::*;
use url::Url;

/// Fails only where none can be started, with the reason of the first. Those that cannot are taken off the list.
pub(super) async fn visit(
    job: Job<'_>,
    mode: PageMode,
    index: u32,
    browsers: &mut &[Installed],
    target: Target,
    refused: &mut Refused,
) -> Result<Side, Failure> {
    let mut first_failure = None;
    while let Some((browser, others)) = browsers.split_first() {
        let (proxy, is_overruled) = under_policy(&job.settings.proxy, browser.policy().proxy, &target.url);
        let settings = &Settings { proxy, browser: Some(browser.program.clone()), ..job.settings.clone() };
        match Box::pin(visit::visit(Job { settings, ..job }, mode, index, browser, target.clone(), refused))
            .await
        {
            Ok(mut side) => {
                side.caveats.extend(is_overruled.then(|| CaveatKind::ProxyByPolicy.plain()));
                return Ok(side);
            }
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
        *browsers = others;
    }
    Err(first_failure.unwrap_or_else(|| FailureKind::NoBrowser.about("")))
}

/// The choice that takes a request which is fetched alone the way that the page went, and whether the user asked for
/// another way. A proxy that comes with a password is kept, since the policy may lead to it.
fn under_policy(asked: &ProxyChoice, policy: Option<BrowserProxy>, url: &Url) -> (ProxyChoice, bool) {
    let (Some(policy), Ok(named)) = (policy, named_proxy(asked, url)) else { return (asked.clone(), false) };
    let is_overruled = match (asked, &policy) {
        (ProxyChoice::System | ProxyChoice::Browser, _) | (ProxyChoice::Direct, BrowserProxy::Direct) => {
            false
        }
        (ProxyChoice::Given(_), BrowserProxy::Servers { list, .. }) => {
            let address = named.as_ref().and_then(|named| named.url.rsplit('/').next());
            !list.split([';', ',', '=', '/', ' ']).any(|entry| Some(entry) == address)
        }
        _ => true,
    };
    let choice = match policy {
        _ if named.is_some_and(|named| named.login.is_some()) => asked.clone(),
        BrowserProxy::System => ProxyChoice::System,
        _ => ProxyChoice::Browser,
    };
    (choice, is_overruled)
}

/// Whether a download's failure says little about a browser, though nothing shows that the address is a page.
pub(super) fn may_get_further(failure: FailureKind, has_own_way: bool) -> bool {
    use FailureKind::*;
    match failure {
        // It forgives more, may ask for a password, and is what a filter of robots expects to meet.
        BadResponse | CertificateTooLong | ClosedEarly | HeadersTooLarge | ProxyLogin | TlsAlert => true,
        // It may have roots of its own, and fetches an issuer's certificate that the site leaves out.
        CertificateUntrusted => true,
        BadProxy | ConnectTimeout | DnsFailed | NoSuchName | ProxyCertificate | ProxyRefused
        | ProxyUnreachable | Refused | TlsFailed | TlsTimeout | Unreachable => has_own_way,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_overrules_only_another_way_and_costs_no_password() {
        let servers =
            || Some(BrowserProxy::Servers { list: "https=p.test:80".into(), bypassed: String::new() });
        let given = |text: &str| ProxyChoice::Given(text.into());
        for (asked, policy, expected) in [
            (ProxyChoice::Direct, None, (ProxyChoice::Direct, false)),
            (ProxyChoice::Direct, servers(), (ProxyChoice::Browser, true)),
            (ProxyChoice::Direct, Some(BrowserProxy::System), (ProxyChoice::System, true)),
            (given("p.test:8080"), servers(), (ProxyChoice::Browser, true)),
            (given("ann:hush@p.test:80"), servers(), (given("ann:hush@p.test:80"), false)),
        ] {
            assert_eq!(under_policy(&asked, policy, &"https://site.test".parse().unwrap()), expected);
        }
    }
}
