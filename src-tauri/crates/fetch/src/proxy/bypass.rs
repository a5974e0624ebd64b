//! Lists of hosts to reach directly, in the forms of `no_proxy` and of Windows.

use ipnet::IpNet;
use std::net::IpAddr;
use url::{Host, Url};
use wildmatch::WildMatch;

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// A name stands for itself and all names under it, with or without a leading dot, as in curl.
    NoProxy,
    /// A name stands for itself alone, and with a leading dot for those under it alone.
    Windows,
}

fn ip_of(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}

pub fn is_loopback(url: &Url) -> bool {
    ip_of(url).is_some_and(|ip| ip.to_canonical().is_loopback())
        || url.domain().is_some_and(|name| name.trim_end_matches('.').rsplit('.').next() == Some("localhost"))
}

/// Such an address means nothing at a proxy, so browsers go round the system's.
pub fn is_link_local(url: &Url) -> bool {
    match ip_of(url) {
        Some(IpAddr::V4(ip)) => ip.is_link_local(),
        Some(IpAddr::V6(ip)) => ip.is_unicast_link_local(),
        None => false,
    }
}

pub fn matches(list: &str, rules: Rules, url: &Url) -> bool {
    let list = list.to_ascii_lowercase();
    list.split([',', ';', ' ', '\t', '\r', '\n'])
        .filter(|entry| !entry.is_empty())
        .any(|entry| entry_matches(entry, rules, url))
}

fn entry_matches(entry: &str, rules: Rules, url: &Url) -> bool {
    let (host, ip) = (url.host_str().unwrap_or_default(), ip_of(url));
    let entry = match entry.split_once("://") {
        Some((scheme, _)) if scheme != url.scheme() => return false,
        Some((_, rest)) => rest,
        None => entry,
    };
    if let Ok(network) = entry.parse::<IpNet>().or_else(|_| entry.parse::<IpAddr>().map(IpNet::from)) {
        return ip.is_some_and(|ip| network.contains(&ip));
    }
    let pattern =
        match entry.rsplit_once(':').and_then(|(name, port)| Some((name, port.parse::<u16>().ok()?))) {
            Some((_, port)) if Some(port) != url.port_or_known_default() => return false,
            Some((name, _)) => name,
            None => entry,
        };
    match pattern {
        "<local>" => ip.is_none() && !host.contains('.'),
        _ if rules == Rules::Windows && pattern.starts_with('.') => {
            WildMatch::new(&format!("*{pattern}")).matches(host)
        }
        _ if rules == Rules::Windows || pattern.contains('*') => WildMatch::new(pattern).matches(host),
        _ => host
            .strip_suffix(pattern.trim_start_matches('.'))
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_match_whole_labels_networks_ports_and_patterns() {
        for (list, url, expected) in [
            ("a.test, example.org", "https://www.example.org", true),
            ("example.org", "https://notexample.org", false),
            ("*.Corp.test;<local>", "https://wiki.corp.test", true),
            ("<local>", "http://intranet", true),
            ("<local>", "http://intranet.test", false),
            ("192.0.2.*", "http://192.0.2.7", true),
            ("192.0.2.0/25", "http://192.0.2.200", false),
            ("fd00::/8", "http://[fd00::1]", true),
            ("example.org:8443", "https://example.org", false),
            ("http://example.org", "https://example.org", false),
            ("*", "https://example.org", true),
        ] {
            assert_eq!(matches(list, Rules::NoProxy, &Url::parse(url).unwrap()), expected, "{list} {url}");
        }
    }

    #[test]
    fn windows_takes_a_name_for_itself_alone() {
        for (list, host, by_no_proxy, by_windows) in [
            ("corp.test", "corp.test", true, true),
            ("corp.test", "wiki.corp.test", true, false),
            (".corp.test", "corp.test", true, false),
            (".corp.test", "wiki.corp.test", true, true),
            ("*corp.test", "mycorp.test", true, true),
        ] {
            let url = Url::parse(&format!("https://{host}")).unwrap();
            let answers = [Rules::NoProxy, Rules::Windows].map(|rules| matches(list, rules, &url));
            assert_eq!(answers, [by_no_proxy, by_windows], "{list} {host}");
        }
    }

    #[test]
    fn every_name_of_this_computer_is_loopback() {
        let hosts = ["localhost.", "app.localhost", "[::ffff:127.0.0.1]", "localhost.test", "notlocalhost"];
        let answers = hosts.map(|host| is_loopback(&Url::parse(&format!("http://{host}")).unwrap()));
        assert_eq!(answers, [true, true, true, false, false]);
    }
}
