//! Lists of hosts to reach directly, in the forms of `no_proxy` and of Windows.

use ipnet::IpNet;
use std::net::IpAddr;
use url::{Host, Url};
use wildmatch::WildMatch;

fn ip_of(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}

pub fn is_loopback(url: &Url) -> bool {
    ip_of(url).is_some_and(|ip| ip.is_loopback()) || url.domain().is_some_and(|name| name == "localhost")
}

pub fn matches(list: &str, url: &Url) -> bool {
    let list = list.to_ascii_lowercase();
    list.split([',', ';', ' ', '\t', '\n'])
        .filter(|entry| !entry.is_empty())
        .any(|entry| entry_matches(entry, url))
}

fn entry_matches(entry: &str, url: &Url) -> bool {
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
        _ if pattern.contains('*') => WildMatch::new(pattern).matches(host),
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
            assert_eq!(matches(list, &Url::parse(url).unwrap()), expected, "{list} {url}");
        }
    }
}
