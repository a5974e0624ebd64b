//! The commands that check a finding. One is offered only where it gives another result without the fault.

use super::curl::{Curl, UNKNOWN_PROXY};
use super::{Request, System};
use crate::{Fact, Words};
use burstscope_model::*;
use std::net::IpAddr;

const SAME_ANSWER: &str = "status %{http_code} bytes %{size_download}";
const CONNECTING: &str = "dns %{time_namelookup} connect %{time_connect} tls %{time_appconnect}";
/// Enough that a loss of 1% shows nineteen times in twenty.
const PINGS: u32 = 300;
/// Below this, headers and framing are much of what was counted.
const TELLING_SIZE: Bytes = Bytes(10_000);

/// In place of a stand-in, where the cause's own check can be followed without its commands.
const OWN: &str = "";

#[derive(Clone, Copy, PartialEq)]
enum Host {
    User,
    Server,
}

struct Commands<'a> {
    request: Request<'a>,
    words: &'a Words,
}

impl Commands<'_> {
    /// For each system that the host may run. Those that take the same line share it.
    fn on(&self, host: Host, variant: &str, line: impl Fn(System) -> Option<String>) -> Vec<Fact> {
        let systems = match host {
            Host::User => System::of_user(self.request.side),
            Host::Server => System::of_server(&self.request),
        };
        let lines: Vec<(System, String)> = systems.iter().filter_map(|&it| Some((it, line(it)?))).collect();
        let fact = |same: &[(System, String)]| {
            let systems = same.iter().map(|(system, _)| system.name()).collect::<Vec<_>>().join(", ");
            let host = if host == Host::User { "user" } else { "server" };
            let label = self
                .words
                .say("command-label", &[("where", host), ("variant", variant), ("system", &systems)]);
            Fact { label, value: same[0].1.clone(), meaning: None }
        };
        lines.chunk_by(|a, b| a.1 == b.1).map(fact).collect()
    }

    fn noting(&self, mut commands: Vec<Fact>, key: Option<&str>) -> Vec<Fact> {
        commands.last_mut().into_iter().for_each(|last| last.meaning = key.map(|key| self.words.plain(key)));
        commands
    }

    fn curl(&self, host: Host, variant: &str, curl: Curl) -> Vec<Fact> {
        // The curl that comes with Windows has no HTTP/2.
        let line = |system| {
            curl.line(&self.request, system).filter(|_| system != System::Windows || curl.flags != "--http2")
        };
        let commands = self.on(host, variant, line);
        let note = match commands.iter().any(|it| it.value.contains(&format!("://{UNKNOWN_PROXY}"))) {
            true => Some("command-proxy"),
            false => self.request.side.upload.filter(|_| !curl.only_connects).map(|_| "command-upload"),
        };
        self.noting(commands, note)
    }

    /// The request itself, to the address that it reached.
    fn repeat(&self, host: Host, variant: &str, flags: &str, prints: &str) -> Vec<Fact> {
        let (prints, pinned) = (&format!("{SAME_ANSWER} {prints}"), self.request.reached());
        self.curl(
            host,
            variant,
            Curl { prints, flags, pinned, is_direct: host == Host::Server, only_connects: false },
        )
    }

    fn timed(&self, host: Host) -> Vec<Fact> {
        self.repeat(host, "none", "", "first-byte %{time_starttransfer} total %{time_total}")
    }

    fn connect(&self, variant: &str, curl: Curl) -> Vec<Fact> {
        let prints = if curl.prints.is_empty() { CONNECTING } else { curl.prints };
        self.curl(Host::User, variant, Curl { prints, only_connects: true, ..curl })
    }

    /// A command that watches, and the transfer for it to watch. That may as well be the user's own.
    fn during_transfer(&self, watch: Vec<Fact>) -> Vec<Fact> {
        if watch.is_empty() { watch } else { [watch, self.timed(Host::User)].concat() }
    }

    fn ss(&self, host: Host) -> Vec<Fact> {
        let port = self.request.url().and_then(|url| url.port_or_known_default());
        let port = self
            .request
            .side
            .server
            .map(|server| server.port())
            .or(port)
            .filter(|_| !self.request.side.uses_proxy());
        let end = if host == Host::Server { "sport" } else { "dport" };
        let line = port.map(|port| format!("ss -tim state established '( {end} = :{port} )'"));
        self.during_transfer(self.on(host, "none", |system| line.clone().filter(|_| system == System::Linux)))
    }

    /// With a size, the pings may not be fragmented.
    fn ping(&self, variant: &str, address: Option<IpAddr>, size: Option<u32>) -> Vec<Fact> {
        let line = |system| {
            let (address, is_v6) = (address?, address?.is_ipv6());
            let flags = match (system, size) {
                (System::Windows, None) => format!("-n {PINGS}"),
                (_, None) => format!("-c {PINGS} -i 0.2"),
                (System::Windows, Some(size)) => format!("{}-l {size}", if is_v6 { "" } else { "-f " }),
                (System::MacOs, Some(size)) => format!("-c 4 -D -s {size}"),
                (System::Linux, Some(size)) => format!("-c 4 -M do -s {size}"),
            };
            Some(format!("ping{} {flags} {address}", if is_v6 && system == System::MacOs { "6" } else { "" }))
        };
        self.noting(self.on(Host::User, variant, line), size.is_none().then_some("command-ping"))
    }

    /// The far end of the part where probes showed the trouble. Once routers are redacted, the site lies behind it.
    fn ping_past_trouble(&self) -> Vec<Fact> {
        let side = self.request.side;
        let hops = side.path.iter().flat_map(|path| path.gateway.iter().chain(&path.hops));
        let far_end = hops.rev().find(|hop| hop.place.is_some() && hop.place == side.verdict.place);
        let router = far_end.filter(|hop| !hop.figures.drops_replies).and_then(|hop| hop.address);
        self.ping("none", router.or(self.request.reached()), None)
    }

    /// Both or neither, since it is their difference that tells.
    fn pair(one: Vec<Fact>, other: Vec<Fact>) -> Vec<Fact> {
        if one.is_empty() || other.is_empty() { Vec::new() } else { [one, other].concat() }
    }

    /// The commands, and the check that stands in where there are none. `None` where the cause's own check needs none.
    fn of(&self, finding: &Finding) -> Option<(Vec<Fact>, &'static str)> {
        use Cause::*;
        let (side, reached) = (self.request.side, self.request.reached());
        let sender = if crate::side::is_upload(side) { Host::User } else { Host::Server };
        let connect = |curl| self.connect("none", curl);
        let silent =
            side.hops.iter().flat_map(|hop| &hop.attempts).find(|it| it.outcome != Outcome::Connected);
        let family = |name, flags| self.connect(name, Curl { flags, ..Curl::default() });
        let finds_proxy = match self.request.in_page {
            Some(_) => finding.party != Party::Path,
            None => side.phases.proxy_discovery_ms > side.phases.proxy_setup_ms,
        };
        let total = "total %{time_total}";
        Some(match finding.cause {
            SendWindow | ReceiveWindow | PacketLoss | Policer => (self.ss(sender), "in-capture"),
            NoWindowScaling => (self.ss(Host::Server), "in-capture"),
            ReceiverStall if finding.party == Party::Server => (self.timed(Host::Server), "in-log"),
            Http2Window if sender == Host::User => {
                let over = |name, flags| self.repeat(Host::User, name, flags, total);
                (Commands::pair(over("HTTP/2", "--http2"), over("HTTP/1.1", "--http1.1")), OWN)
            }
            ServerWait | SenderPacing if finding.party != Party::Client => {
                (self.timed(Host::Server), "in-log")
            }
            SlowTransfer | FailedRequest => (self.timed(Host::User), "in-log"),
            LinkCapacity => (self.timed(Host::User), "elsewhere"),
            Middlebox if finding.figures.get(Figure::Rounds).is_none() => (self.timed(Host::User), OWN),
            Redirects if self.request.in_page.is_none() => (
                self.repeat(Host::User, "none", "", "redirects %{num_redirects} in %{time_redirect}"),
                "in-log",
            ),
            Redirects => (Vec::new(), "in-log"),
            SlowDns => (connect(Curl::default()), "elsewhere"),
            ConnectRetry | SlowTls => (connect(Curl { pinned: reached, ..Curl::default() }), "elsewhere"),
            BlockedHost => (connect(Curl { prints: "status %{http_code}", ..Curl::default() }), "elsewhere"),
            DeadAddress => {
                (connect(Curl { pinned: silent.map(|it| it.address.ip()), ..Curl::default() }), "elsewhere")
            }
            Ipv6Fallback => (Commands::pair(family("IPv6", "-6"), family("IPv4", "-4")), "elsewhere"),
            ConnectionLimit => (
                connect(Curl { prints: "version %{http_version}", flags: "--http2", ..Curl::default() }),
                "elsewhere",
            ),
            // curl runs no proxy script.
            SlowProxy if finds_proxy => (Vec::new(), "without-script"),
            SlowProxy => {
                let prints = "first-byte %{time_starttransfer}";
                let way = |name, is_direct| self.connect(name, Curl { prints, is_direct, ..Curl::default() });
                (Commands::pair(way("proxy", false), way("direct", true)), "elsewhere")
            }
            SlowAddress => {
                let contrast = crate::contrasts::behind(finding, side)?;
                let to = |pinned: Option<IpAddr>| {
                    let prints = &format!("{SAME_ANSWER} {total}");
                    Some(self.curl(
                        Host::User,
                        &pinned?.to_string(),
                        Curl { prints, pinned, ..Curl::default() },
                    ))
                };
                (Commands::pair(to(contrast.usual_address)?, to(contrast.other_address)?), OWN)
            }
            MtuBlackHole => {
                let largest = if reached.is_some_and(|it| it.is_ipv6()) { 1452 } else { 1472 };
                (
                    [self.ping("large", reached, Some(largest)), self.ping("small", reached, Some(500))]
                        .concat(),
                    "elsewhere",
                )
            }
            BusyLine => (self.ping_past_trouble(), "elsewhere"),
            Outage => (self.during_transfer(self.ping_past_trouble()), "elsewhere"),
            VpnDetour | FarHost => (self.ping("none", reached, None), "elsewhere"),
            _ => return None,
        })
    }

    /// Where probes placed the verdict, the check is of that place.
    fn of_place(&self, finding: &Finding) -> Option<(Vec<Fact>, &'static str)> {
        let side = self.request.side;
        let sign = side
            .path
            .as_ref()?
            .sign
            .filter(|_| finding.cause == side.verdict.cause && side.verdict.place.is_some())?;
        let found = match (sign, finding.cause) {
            (PathSign::Loss, Cause::PacketLoss) => (self.ping_past_trouble(), "probes-loss"),
            (PathSign::Queue, Cause::LinkCapacity) => {
                (self.during_transfer(self.ping_past_trouble()), "probes-queue")
            }
            _ => return None,
        };
        Some(found).filter(|(commands, _)| !commands.is_empty())
    }
}

/// What to expect, and the commands. `own` is the cause's check, which is written for its commands if it has any.
pub fn check(finding: &Finding, side: &Side, own: String, words: &Words) -> (String, Vec<Fact>) {
    let maker = Commands { request: Request::of(side, finding.cause), words };
    let other = |key: &str| words.plain(&format!("check-{key}"));
    let (expected, commands) = match (maker.of_place(finding), maker.of(finding)) {
        (Some((commands, key)), _) => (other(key), commands),
        (_, Some((commands, instead))) if commands.is_empty() && instead != OWN => (other(instead), commands),
        (_, found) => (own, found.map(|(commands, _)| commands).unwrap_or_default()),
    };
    // A sign-in form or a refusal comes quickly, and would pass for a healthy site.
    let repeats =
        commands.iter().any(|it| it.value.contains(SAME_ANSWER)) && finding.cause != Cause::FailedRequest;
    let same = maker.request.status().filter(|_| repeats).map(|status| {
        let size = maker.request.size().filter(|size| *size >= TELLING_SIZE);
        words.about(
            "check-same-answer",
            &Figures::of(Figure::Status, status).and_known(Figure::Size, size),
            &[],
        )
    });
    (words.joined(&[expected].into_iter().chain(same).collect::<Vec<_>>()), commands)
}

/// The test's own request, where no finding calls for more.
pub fn to_repeat(side: &Side, words: &Words) -> Vec<Fact> {
    Commands { request: Request::of(side, side.verdict.cause), words }.timed(Host::User)
}

pub fn wireshark(side: &Side, words: &Words) -> Option<Fact> {
    let server = side.server?;
    let family = if server.is_ipv4() { "ip" } else { "ipv6" };
    let own_port = side.client.map(|client| format!(" && tcp.port == {}", client.port())).unwrap_or_default();
    Some(Fact {
        label: words.plain("command-wireshark"),
        value: format!("{family}.addr == {} && tcp.port == {}{own_port}", server.ip(), server.port()),
        meaning: Some(words.plain("command-wireshark.meaning")),
    })
}
