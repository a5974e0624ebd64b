//! Knows which names and addresses of one report are private, and takes them out of a text, a host or a URL.

use super::PrivateNames;
use super::secrets::{HIDDEN, pattern, without_credentials, without_logins, without_queries};
use burstscope_address::clean_path;
use burstscope_model::is_private;
use regex_lite::{Captures, Regex};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::LazyLock;
use url::Url;

static HOME_FOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)([/\\](?:home|users)[/\\])[^/\\]+"));
/// Whatever may be an address, also as clouds write one in a machine's name.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\d{1,3}(?:[.-]\d{1,3}){3}|(?i)\bf[0-9a-f]{3}:[0-9a-f:]*[0-9a-f]"));

/// The first release took a command's flags after an address for part of its path, and escaped the spaces.
static PASTED_FLAG: LazyLock<Regex> = LazyLock::new(|| pattern("%20-(?:[A-Za-z]%20|-[a-z])"));

/// The number that its stand-in ends in.
#[derive(Clone, Copy)]
enum LocalAddress {
    ThisComputer = 1,
    Proxy = 2,
    OtherLocal = 3,
}

#[derive(Default)]
pub struct Scrubber {
    words: Option<Regex>,
    locals: HashMap<IpAddr, LocalAddress>,
    /// The names and addresses of the tested sites. They stay, whatever they have in common with ours.
    sites: HashSet<String>,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn ip_of(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| Some(text.parse::<SocketAddr>().ok()?.ip()))
}

fn ip_in(value: &Value) -> Option<IpAddr> {
    ip_of(value.as_str()?)
}

fn host_in(value: &Value) -> Option<String> {
    Some(Url::parse(value.as_str()?).ok()?.host_str()?.trim_matches(['[', ']']).into())
}

impl Scrubber {
    /// From the report's JSON, which also holds what a newer version's codes hide from the types.
    pub fn new(report: &Value, names: &PrivateNames) -> Scrubber {
        let (mut scrubber, mut words) = (Scrubber::default(), names.0.clone());
        items(&report["sides"]).for_each(|side| scrubber.learn(side, &mut words));
        scrubber.locals.retain(|address, _| !address.is_loopback());
        words.extend(scrubber.locals.keys().map(IpAddr::to_string));
        words.retain(|word| word.len() > 1 && word != "localhost");
        words.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        words.dedup();
        let choices = words.iter().map(|word| regex_lite::escape(word)).collect::<Vec<_>>().join("|");
        let words = Regex::new(&format!("(?i)(^|[^a-z0-9])(?:{choices})($|[^a-z0-9])"));
        Scrubber { words: words.ok().filter(|_| !choices.is_empty()), ..scrubber }
    }

    fn learn(&mut self, side: &Value, words: &mut Vec<String>) {
        self.locals.extend(ip_in(&side["client"]).map(|ip| (ip, LocalAddress::ThisComputer)));
        match ip_in(&side["server"]) {
            Some(ip) if side["route_marks"]["proxy"].is_number() => {
                _ = self.locals.entry(ip).or_insert(LocalAddress::Proxy)
            }
            server => self.sites.extend(server.map(|ip| ip.to_string())),
        }
        let urls = [&side["source"]["name"], &side["page"]["url"], &side["load"]["url"]];
        self.sites.extend(urls.into_iter().filter_map(host_in));
        for hop in items(&side["hops"]) {
            self.sites.extend(host_in(&hop["url"]));
            for attempt in items(&hop["attempts"]) {
                self.locals.extend(ip_in(&attempt["local"]).map(|ip| (ip, LocalAddress::ThisComputer)));
                match ip_in(&attempt["address"]) {
                    Some(ip) if hop["proxy"].is_null() => _ = self.sites.insert(ip.to_string()),
                    Some(ip) => _ = self.locals.entry(ip).or_insert(LocalAddress::Proxy),
                    None => {}
                }
            }
            let proxies = items(&hop["dead_proxies"]).chain([&hop["proxy"]]);
            words.extend(
                proxies.filter_map(|proxy| Some(proxy["address"].as_str()?.rsplit_once(':')?.0.into())),
            );
        }
        words.extend(items(&side["context"]["dns_servers"]).filter_map(Value::as_str).map(str::to_owned));
        let nested = [&side["page"]["companion"], &side["load"]["alone"]["side"]];
        nested.into_iter().filter(|side| side.is_object()).for_each(|side| self.learn(side, words));
    }

    /// Stand-ins are from the ranges that are reserved for documentation.
    pub fn address(&self, address: IpAddr) -> IpAddr {
        let is_other =
            || is_private(address) && !address.is_loopback() && !self.sites.contains(&address.to_string());
        match (
            self.locals.get(&address).copied().or_else(|| is_other().then_some(LocalAddress::OtherLocal)),
            address,
        ) {
            (Some(local), IpAddr::V4(_)) => Ipv4Addr::new(192, 0, 2, local as u8).into(),
            (Some(local), IpAddr::V6(_)) => Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, local as u16).into(),
            (None, _) => address,
        }
    }

    pub fn text(&self, text: &str) -> String {
        self.names(&self.impersonal(text))
    }

    /// For text that is not about this computer, where a user called "linux" or "inc" is a coincidence.
    pub fn impersonal(&self, text: &str) -> String {
        // Most texts of a page are plain paths and names, which need not meet the slower patterns.
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._-%".contains(&byte));
        let text = if is_plain { text.into() } else { without_queries(&without_credentials(text)) };
        without_local_addresses(&HOME_FOLDER.replace_all(&text, format!("${{1}}{HIDDEN}")))
    }

    pub fn names(&self, text: &str) -> String {
        // Twice, since two names with one character between them share it.
        let twice = self.words.iter().chain(&self.words);
        twice
            .fold(text.into(), |text, words| words.replace_all(&text, format!("${{1}}{HIDDEN}${{2}}")).into())
    }

    /// With or without a port.
    pub fn host(&self, host: &str) -> String {
        let is_site = |name: &str| self.sites.contains(name.trim_matches(['[', ']']));
        let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = without_port.map_or(host, |(name, _)| name);
        let is_ours = ip_of(host).is_some_and(|ip| self.locals.contains_key(&ip));
        if (is_site(host) || is_site(name)) && !is_ours { host.into() } else { self.text(host) }
    }

    /// Also for a name or a message that may be a URL.
    pub fn url(&self, url: &str) -> String {
        let url = without_logins(url);
        let is_scheme = |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
        let Some((scheme, rest)) = url.split_once("://").filter(|(scheme, _)| is_scheme(scheme)) else {
            return self.text(&url);
        };
        let rest = PASTED_FLAG.split(rest).next().unwrap_or(rest);
        let (host, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let path = clean_path(path.split(['?', '#']).next().unwrap_or_default());
        format!("{scheme}://{}{}", self.host(host), self.text(&path))
    }
}

fn without_local_addresses(text: &str) -> String {
    let is_local = |found: &str| found.replace('-', ".").parse().is_ok_and(is_private);
    ADDRESS
        .replace_all(text, |found: &Captures| if is_local(&found[0]) { HIDDEN } else { &found[0] }.to_owned())
        .into()
}
