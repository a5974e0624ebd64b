//! What an administrator can run to see for themselves. They are made from parsed addresses and one quoted
//! URL, so that nothing a server said can become part of a command.

use super::{Fact, Words};
use burstscope_address::has_gap;
use burstscope_model::*;
use std::net::SocketAddr;
use url::Url;

const CURL_TIMES: &str = r"dns %{time_namelookup} connect %{time_connect} tls %{time_appconnect} first-byte %{time_starttransfer} total %{time_total}\n";
/// Enough that a loss of a few percent shows.
const PINGS: u32 = 100;
const FILLER: &str = "burstscope-filler";

type Command = (&'static str, Option<String>);

pub fn for_administrator(side: &Side, words: &Words) -> Vec<Fact> {
    let wireshark = ("wireshark", side.server.map(|server| wireshark_filter(server, side.client)));
    facts([wireshark, ss(side)].into_iter().chain(curl(side, address(side))), words)
}

pub fn to_repeat(side: &Side, words: &Words) -> Vec<Fact> {
    facts(curl(side, address(side)), words)
}

/// The commands that check one finding, and what to expect of them where that is not the cause's usual check.
pub fn to_check(finding: &Finding, side: &Side, words: &Words) -> (Option<String>, Vec<Fact>) {
    if let Some(pings) = pings(side) {
        return (Some(words.plain("check-hop")), facts(pings, words));
    }
    let request = side.load.as_ref().and_then(|load| load.request(load.culprit(finding.cause)?));
    let url = request.map_or_else(|| address(side), |request| web_address(&request.url));
    let own = match finding.cause {
        Cause::SlowDns => Some(("nslookup", url.as_ref().and_then(nslookup))),
        // A small buffer at the receiver shows on the sender's socket too.
        Cause::SendWindow
        | Cause::ReceiveWindow
        | Cause::NoWindowScaling
        | Cause::ReceiverStall
        | Cause::SenderPacing
        | Cause::PacketLoss
        | Cause::Unexplained => Some(ss(side)),
        _ => None,
    };
    (None, facts(own.into_iter().chain(curl(side, url)), words))
}

fn facts(commands: impl IntoIterator<Item = Command>, words: &Words) -> Vec<Fact> {
    let fact = |(key, command): Command| {
        let meaning = words.find(&format!("command-{key}.meaning"), &Figures::default(), &[]);
        Some(Fact { label: words.plain(&format!("command-{key}")), value: command?, meaning })
    };
    commands.into_iter().filter_map(fact).collect()
}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()))
}

fn address(side: &Side) -> Option<Url> {
    match side.source.kind {
        SourceKind::Url => web_address(&side.source.name),
        SourceKind::File => web_address(&side.load.as_ref()?.url),
    }
}

fn ss(side: &Side) -> Command {
    let is_direct = side.hops.last().is_some_and(|hop| hop.proxy.is_none());
    let port = side.server.filter(|_| is_direct).map(|server| server.port());
    ("ss", port.map(|port| format!("ss -tim state established '( sport = :{port} )'")))
}

fn curl(side: &Side, url: Option<Url>) -> [Command; 2] {
    // It must get in as the test did, or it would time a refusal. Any cookie file turns cookies on.
    let mut logins = side.hops.iter().flat_map(|hop| &hop.logins);
    let is_ticket = |scheme| matches!(scheme, LoginScheme::Negotiate | LoginScheme::Ntlm);
    let has_ticket = logins.any(|login| login.asker == Asker::Site && is_ticket(login.scheme));
    // With a secret taken out, the address leads elsewhere.
    let url = url.filter(|url| !has_gap(url.as_str())).and_then(|url| safe_to_write(side, url));
    let only_new = |quote: char| match side.upload {
        Some(Upload { method: UploadMethod::Put, .. }) => format!("-H {quote}If-None-Match: *{quote} "),
        _ => String::new(),
    };
    let login = if has_ticket { "--negotiate -u : " } else { "" };
    let cookies = |empty: &str| if side.hops.len() > 1 { format!("-b {empty} ") } else { String::new() };
    let (posix_flags, windows_flags) =
        (cookies("/dev/null") + login + &only_new('\''), cookies("NUL") + login + &only_new('"'));
    let posix = url.as_ref().map(|url| {
        let rest =
            format!("{posix_flags}-o /dev/null -w '{CURL_TIMES}' '{}'", url.as_str().replace('\'', "%27"));
        match side.upload {
            Some(Upload { method, bytes }) => {
                format!(
                    "head -c {} /dev/urandom | curl -gsS -X {} --data-binary @- {rest}",
                    bytes.0,
                    method.code()
                )
            }
            None => format!("curl -gsSL {rest}"),
        }
    });
    // In Windows PowerShell, `curl` without `.exe` is another command.
    let windows = url.as_ref().and_then(for_windows).map(|url| {
        let rest = format!(r#"{windows_flags}-o NUL -w "{CURL_TIMES}" "{url}""#);
        match side.upload {
            Some(Upload { method, bytes }) => format!(
                "fsutil file createnew {FILLER}.bin {}\ncurl.exe -gsS -X {} --data-binary \"@{FILLER}.bin\" {rest}",
                bytes.0,
                method.code()
            ),
            None => format!("curl.exe -gsSL {rest}"),
        }
    });
    [(if side.upload.is_some() { "curl-upload" } else { "curl" }, posix), ("curl-windows", windows)]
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

fn nslookup(url: &Url) -> Option<String> {
    let is_plain = |name: &&str| {
        !name.starts_with('-') && name.bytes().all(|it| it.is_ascii_alphanumeric() || b".-_".contains(&it))
    };
    url.domain().filter(is_plain).map(|name| format!("nslookup {name}"))
}

/// To the far end of the part where probes showed the trouble.
fn pings(side: &Side) -> Option<[Command; 2]> {
    let (path, place) = (side.path.as_ref()?, side.verdict.place?);
    path.sign.filter(|sign| ![PathSign::Role, PathSign::Distance, PathSign::LinkRate].contains(sign))?;
    let address = path.gateway.iter().chain(&path.hops).rfind(|hop| hop.place == Some(place))?.address?;
    let ping = |flag: &str| Some(format!("ping -{flag} {PINGS} {address}"));
    Some([("ping", ping("c")), ("ping-windows", ping("n"))])
}

fn wireshark_filter(server: SocketAddr, client: Option<SocketAddr>) -> String {
    let family = if server.is_ipv4() { "ip" } else { "ipv6" };
    let own_port = client.map(|client| format!(" && tcp.port == {}", client.port())).unwrap_or_default();
    format!("{family}.addr == {} && tcp.port == {}{own_port}", server.ip(), server.port())
}
