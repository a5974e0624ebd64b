//! A curl line. It is made from parsed addresses and one quoted URL, so that nothing a server said can become part
//! of a command.

use super::{Request, System};
use burstscope_model::*;
use std::net::IpAddr;
use url::Url;

const FILLER: &str = "burstscope-filler";
pub const UNKNOWN_PROXY: &str = "PROXY";

#[derive(Clone, Copy, Default)]
pub struct Curl<'a> {
    /// What it prints, in curl's own notation.
    pub prints: &'a str,
    pub flags: &'a str,
    /// Only connects to the site, which needs no sign-in.
    pub only_connects: bool,
    /// The address to reach, in place of a look-up.
    pub pinned: Option<IpAddr>,
    /// Whether it leaves out the proxy that the test went through.
    pub is_direct: bool,
}

impl Curl<'_> {
    pub fn line(self, request: &Request, system: System) -> Option<String> {
        let side = request.side;
        let url = match self.only_connects {
            true => request.url()?.join("/").ok()?,
            false => safe_to_write(side, request.url().filter(|_| request.is_repeatable())?)?,
        };
        // In Windows PowerShell, `curl` without `.exe` is another command.
        let (program, quote, nothing, address) = match system {
            System::Windows => ("curl.exe", '"', "NUL", for_windows(&url)?),
            _ => ("curl", '\'', "/dev/null", url.as_str().replace('\'', "%27")),
        };
        let quoted = |text: &str| format!("{quote}{text}{quote}");
        let upload = side.upload.filter(|_| !self.only_connects);
        let (before, request_flags) = match upload {
            _ if self.only_connects => (String::new(), "-I -m 10".into()),
            None => (String::new(), format!("-H {}", quoted("Accept-Encoding: gzip, br"))),
            Some(Upload { method, bytes }) => {
                let (before, data) = match system {
                    System::Windows => (
                        format!("fsutil file createnew {FILLER}.bin {}\n", bytes.0),
                        format!("@{FILLER}.bin"),
                    ),
                    _ => (format!("head -c {} /dev/urandom | ", bytes.0), "@-".into()),
                };
                let only_new =
                    (method == UploadMethod::Put).then(|| format!(" -H {}", quoted("If-None-Match: *")));
                (
                    before,
                    format!(
                        "-X {} --data-binary {}{}",
                        method.code(),
                        quoted(&data),
                        only_new.unwrap_or_default()
                    ),
                )
            }
        };
        // It must get in as the test did, or it would time a refusal. Any cookie file turns cookies on.
        let is_redirected = upload.is_none()
            && !self.only_connects
            && (side.hops.len() > 1 || request.status().is_some_and(is_redirect));
        let has_ticket = |asker: Asker| {
            let mut logins = side.hops.iter().flat_map(|hop| &hop.logins);
            logins.any(|it| {
                it.asker == asker && matches!(it.scheme, LoginScheme::Negotiate | LoginScheme::Ntlm)
            })
        };
        let pinned = self.pinned.zip(pinnable(side, &url));
        let words = [
            Some(format!("{before}{program} -gsS {request_flags}")),
            Some(self.flags.into()).filter(|flags: &String| !flags.is_empty()),
            is_redirected.then(|| format!("-L -b {nothing}")),
            (has_ticket(Asker::Site) && !self.only_connects).then(|| "--negotiate -u :".into()),
            pinned.map(|(address, name)| {
                format!("--resolve {}", quoted(&format!("{name}:{}", bracketed(address))))
            }),
            side.uses_proxy().then(|| match self.is_direct {
                true => format!("--noproxy {}", quoted("*")),
                false => format!("-x {}", quoted(&proxy(side))),
            }),
            (has_ticket(Asker::Proxy) && !self.is_direct).then(|| "--proxy-negotiate -U :".into()),
            Some(format!("-o {nothing} -w {} {}", quoted(&format!("{}\\n", self.prints)), quoted(&address))),
        ];
        Some(words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

fn bracketed(address: IpAddr) -> String {
    if address.is_ipv6() { format!("[{address}]") } else { address.to_string() }
}

/// The name and port whose address was reached: after redirects, the last.
fn pinnable(side: &Side, url: &Url) -> Option<String> {
    let is_plain = |name: &&str| name.bytes().all(|it| it.is_ascii_alphanumeric() || b".-_".contains(&it));
    let last = side.hops.last().and_then(|hop| Url::parse(hop.url.as_ref()?).ok());
    let name = last.as_ref().unwrap_or(url).domain().filter(is_plain)?;
    Some(format!("{name}:{}", last.as_ref().unwrap_or(url).port_or_known_default()?))
}

fn proxy(side: &Side) -> String {
    let hop = side.hops.last();
    let scheme = match hop.and_then(|hop| hop.proxy.as_ref()).map(|proxy| proxy.kind) {
        Some(ProxyKind::Socks5) => "socks5h",
        Some(ProxyKind::Socks4) => "socks4",
        _ if hop.is_some_and(|hop| hop.tls_to_proxy) => "https",
        _ => "http",
    };
    match side.server {
        Some(server) if side.route_marks.is_none() => format!("{scheme}://{server}"),
        server => format!(
            "{scheme}://{UNKNOWN_PROXY}{}",
            server.map(|it| format!(":{}", it.port())).unwrap_or_default()
        ),
    }
}

/// A PUT goes beside the tested address, to a name that is ours, since curl cannot look first.
fn safe_to_write(side: &Side, url: Url) -> Option<Url> {
    let found_a_file =
        |error: &Failure| matches!(error.code, FailureKind::WouldReplace | FailureKind::MayReplace);
    match side.upload.map(|upload| upload.method) {
        None => Some(url),
        Some(UploadMethod::Post) => Some(url).filter(|_| !side.error.as_ref().is_some_and(found_a_file)),
        Some(UploadMethod::Put) => {
            let time: String =
                side.started.iter().flat_map(|at| at.chars()).filter(char::is_ascii_digit).collect();
            url.join(&format!("{FILLER}{time}.bin")).ok()
        }
    }
}

/// The address with nothing left that cmd or PowerShell would act on between double quotes, if that can be had.
fn for_windows(url: &Url) -> Option<String> {
    let (text, mut safe) = (url.as_str(), String::new());
    for (at, letter) in text.char_indices() {
        let is_escape =
            || text.get(at + 1..at + 3).is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
        match letter {
            '%' if is_escape() => safe.push(letter),
            '%' | '"' | '$' | '`' | '!' | '\\' | '^' => safe += &format!("%{:02X}", letter as u32),
            _ => safe.push(letter),
        }
    }
    // cmd expands %NAME%, and these are its variables whose names begin like an escape.
    let lower = safe.to_lowercase();
    (!["%cd%", "%cd:", "%date"].iter().any(|variable| lower.contains(variable))).then_some(safe)
}
