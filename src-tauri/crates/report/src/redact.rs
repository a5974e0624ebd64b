//! Takes local addresses, machine and user names and query strings out of a report. Every export is made
//! from a report, so this one pass covers them all.

use burstscope_capture::log;
use burstscope_model::{Failure, Report, Side, is_private};
use regex_lite::{Captures, Regex};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

const HIDDEN: &str = "redacted";
/// From the ranges that are reserved for documentation: this computer, then a proxy.
const STAND_INS: [(Ipv4Addr, Ipv6Addr); 2] = [
    (Ipv4Addr::new(192, 0, 2, 1), Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1)),
    (Ipv4Addr::new(192, 0, 2, 2), Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 2)),
];

/// A question mark that follows a path or a host and runs on without a space; also session ids after a semicolon.
static QUERY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\?[^\s?]\S*|;\w+=\S*").expect("tested"));
static HOME_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)([/\\](?:home|users)[/\\])[^/\\]+").expect("tested"));

/// Whatever may be an address, also as clouds write one in a machine's name.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\d{1,3}(?:[.-]\d{1,3}){3}|(?i)\bf[0-9a-f]{3}:[0-9a-f:]*[0-9a-f]").expect("tested")
});

/// This computer's name and its user's.
pub struct PrivateNames(pub Vec<String>);

impl PrivateNames {
    pub fn of_this_computer() -> PrivateNames {
        use whoami::fallible::{hostname, realname, username};
        let host = hostname().ok();
        let short_host = host.as_ref().and_then(|host| Some(host.split_once('.')?.0.to_owned()));
        PrivateNames([host, short_host, realname().ok(), username().ok()].into_iter().flatten().collect())
    }
}

struct Scrubber {
    words: Option<Regex>,
    /// Each private address, and which stand-in it gets.
    addresses: Vec<(IpAddr, usize)>,
}

pub fn redact(report: &Report, names: &PrivateNames) -> Result<Report, Failure> {
    let mut report = report.clone();
    let scrubber = Scrubber::new(&report, names);
    report.sides.iter_mut().try_for_each(|side| scrubber.side(side))?;
    report.note.iter_mut().for_each(|note| scrubber.text(note));
    Ok(Report { redacted: true, ..report })
}

fn with_companion(side: &Side) -> impl Iterator<Item = &Side> {
    [side].into_iter().chain(side.companion())
}

impl Scrubber {
    fn new(report: &Report, names: &PrivateNames) -> Scrubber {
        let (mut addresses, mut words) = (Vec::new(), names.0.clone());
        for side in report.sides.iter().flat_map(with_companion) {
            addresses.extend(side.client.map(|client| (client.ip(), 0)));
            for hop in &side.hops {
                addresses.extend(hop.attempts.iter().filter_map(|attempt| Some((attempt.local?.ip(), 0))));
                addresses.extend(
                    hop.attempts
                        .iter()
                        .filter(|_| hop.proxy.is_some())
                        .map(|attempt| (attempt.address.ip(), 1)),
                );
                words.extend(
                    hop.proxy.as_ref().and_then(|proxy| Some(proxy.address.rsplit_once(':')?.0.to_owned())),
                );
            }
            words.extend(side.context.iter().flat_map(|context| &context.dns_servers).map(IpAddr::to_string));
        }
        addresses.retain(|(address, _)| !address.is_loopback());
        words.extend(addresses.iter().map(|(address, _)| address.to_string()));
        words.retain(|word| word.len() > 1 && word != "localhost");
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let choices = words.iter().map(|word| regex_lite::escape(word)).collect::<Vec<_>>().join("|");
        let words = Regex::new(&format!("(?i)(^|[^a-z0-9])(?:{choices})($|[^a-z0-9])"))
            .ok()
            .filter(|_| !choices.is_empty());
        Scrubber { words, addresses }
    }

    fn address(&self, address: IpAddr) -> IpAddr {
        match self.addresses.iter().find(|(private, _)| *private == address) {
            Some((IpAddr::V4(_), role)) => STAND_INS[*role].0.into(),
            Some((IpAddr::V6(_), role)) => STAND_INS[*role].1.into(),
            None => address,
        }
    }

    fn text(&self, text: &mut String) {
        *text = HOME_FOLDER.replace_all(&QUERY.replace_all(text, ""), format!("${{1}}{HIDDEN}")).into_owned();
        let is_local = |found: &str| found.replace('-', ".").parse().is_ok_and(is_private);
        *text = ADDRESS
            .replace_all(text, |found: &Captures| {
                if is_local(&found[0]) { HIDDEN } else { &found[0] }.to_owned()
            })
            .into_owned();
        // Twice, since two names with one character between them share it.
        for words in self.words.iter().chain(&self.words) {
            *text = words.replace_all(text, format!("${{1}}{HIDDEN}${{2}}")).into_owned();
        }
    }

    /// The site's own name stays, whatever it has in common with ours.
    fn url(&self, url: &mut String) {
        let path_at =
            url.find("://").and_then(|scheme| url[scheme + 3..].find('/').map(|path| scheme + 3 + path));
        let mut path = url.split_off(path_at.unwrap_or(0));
        self.text(&mut path);
        url.push_str(&path);
    }

    fn side(&self, side: &mut Side) -> Result<(), Failure> {
        self.url(&mut side.source.name);
        side.error.iter_mut().for_each(|error| self.url(&mut error.detail));
        side.client.iter_mut().chain(&mut side.server).for_each(|end| end.set_ip(self.address(end.ip())));
        for hop in &mut side.hops {
            hop.url.iter_mut().for_each(|url| self.url(url));
            for attempt in &mut hop.attempts {
                attempt
                    .local
                    .iter_mut()
                    .chain([&mut attempt.address])
                    .for_each(|end| end.set_ip(self.address(end.ip())));
            }
            hop.proxy.iter_mut().for_each(|proxy| proxy.address = HIDDEN.into());
            hop.response
                .iter_mut()
                .flat_map(|response| &mut response.headers)
                .for_each(|header| self.text(&mut header.value));
            // Security software names its own authority after the machine.
            for certificate in hop
                .tls
                .iter_mut()
                .flat_map(|tls| &mut tls.chain)
                .filter(|certificate| !certificate.publicly_logged)
            {
                self.text(&mut certificate.issuer);
                self.text(&mut certificate.subject);
            }
        }
        if let Some(context) = &mut side.context {
            context.dns_servers.clear();
            // People name adapters after themselves, and some names hold the hardware address.
            context.interface.iter_mut().for_each(|interface| interface.name = HIDDEN.into());
        }
        if let Some(page) = &mut side.page {
            page.resources
                .iter_mut()
                .map(|file| &mut file.url)
                .chain([&mut page.url])
                .for_each(|url| self.url(url));
            page.companion.iter_mut().try_for_each(|other| self.side(other))?;
        }
        side.packets = side
            .packets
            .as_ref()
            .map(|packets| log::rewrite(packets, |address| self.address(address)))
            .transpose()?
            .flatten();
        Ok(())
    }
}
