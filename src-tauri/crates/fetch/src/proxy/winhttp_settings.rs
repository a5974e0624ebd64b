//! Windows' proxy list: `host:port` for everything, or entries such as `https=host:port;socks=host:port`.

use super::bypass;
use url::Url;

/// `https=` names the proxy for HTTPS addresses, not one that speaks TLS.
pub fn pick(list: &str, bypassed: &str, url: &Url) -> Option<String> {
    if bypass::matches(bypassed, url) {
        return None;
    }
    let entries = || list.split([';', ' ']).filter(|entry| !entry.is_empty());
    let named = |scheme: &str| {
        entries()
            .find_map(|entry| entry.split_once('=').filter(|(name, _)| name.eq_ignore_ascii_case(scheme)))
    };
    let plain =
        named(url.scheme()).map(|(_, proxy)| proxy).or_else(|| entries().find(|entry| !entry.contains('=')));
    plain.map(str::to_owned).or_else(|| named("socks").map(|(_, proxy)| format!("socks5://{proxy}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_for_the_scheme_wins_and_socks_is_the_last_resort() {
        let pick = |list, bypassed| pick(list, bypassed, &Url::parse("https://site.test").unwrap());
        assert_eq!(pick("http=a:1;https=b:2;socks=c:3", "").as_deref(), Some("b:2"));
        assert_eq!(pick("http=a:1;socks=c:3", "").as_deref(), Some("socks5://c:3"));
        assert_eq!(pick("a:1; b:2", "<local>").as_deref(), Some("a:1"));
        assert_eq!(pick("a:1", "*.test"), None);
        assert_eq!(pick("http=a:1", ""), None);
    }
}
