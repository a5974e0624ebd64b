//! Windows' proxy list: `host:port` for everything, or entries such as `https=host:port;socks=host:port`.
//! A browser's policy has the same, and may name several for one scheme, with commas.

use super::bypass;
use url::Url;

/// `https=` names the proxy for HTTPS addresses, not one that speaks TLS. `socks=` means SOCKS4.
pub fn pick(list: &str, bypassed: &str, url: &Url) -> Vec<String> {
    if bypass::matches(bypassed, bypass::Rules::Windows, url) {
        return Vec::new();
    }
    let named = |scheme: &str, prefix: &str| -> Vec<String> {
        let entries = list.split([';', ' ']).filter(|entry| !entry.is_empty());
        entries
            .map(|entry| entry.split_once('=').unwrap_or(("", entry)))
            .filter(|(name, _)| name.eq_ignore_ascii_case(scheme))
            .flat_map(|(_, proxies)| proxies.split(',').filter(|proxy| !proxy.is_empty()))
            .map(|proxy| if proxy.contains("://") { proxy.into() } else { format!("{prefix}{proxy}") })
            .collect()
    };
    let choices = [named(url.scheme(), ""), named("", ""), named("socks", "socks4://")];
    choices.into_iter().find(|proxies| !proxies.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_for_the_scheme_wins_and_socks_is_the_last_resort() {
        let pick = |list, bypassed| pick(list, bypassed, &Url::parse("https://site.test").unwrap());
        assert_eq!(pick("http=a:1;https=b:2;socks=c:3", ""), ["b:2"]);
        assert_eq!(pick("http=a:1;socks=c:3", ""), ["socks4://c:3"]);
        assert_eq!(pick("https=a:1,direct://;socks=socks5://c:3", ""), ["a:1", "direct://"]);
        assert_eq!(pick("a:1; b:2", "<local>"), ["a:1", "b:2"]);
        assert!(pick("a:1", "*.test").is_empty());
        assert!(pick("http=a:1", "").is_empty());
    }
}
