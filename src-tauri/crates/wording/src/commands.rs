//! What an administrator can run to see for themselves. They are made from parsed addresses and one quoted
//! URL, so that nothing a server said can become part of a command.

use super::{Fact, Words};
use burstscope_model::{Side, SourceKind};
use std::net::SocketAddr;

const CURL_TIMES: &str = r"dns %{time_namelookup} connect %{time_connect} tls %{time_appconnect} first-byte %{time_starttransfer} total %{time_total}\n";

pub fn for_administrator(side: &Side, words: &Words) -> Vec<Fact> {
    let is_direct = side.hops.last().is_some_and(|hop| hop.proxy.is_none());
    let url = url::Url::parse(&side.source.name)
        .ok()
        .filter(|url| side.source.kind == SourceKind::Url && url.has_host());
    let commands = [
        ("wireshark", side.server.map(|server| wireshark_filter(server, side.client))),
        (
            "ss",
            side.server
                .filter(|_| is_direct)
                .map(|server| format!("ss -tim state established '( sport = :{} )'", server.port())),
        ),
        (
            "curl",
            url.map(|url| {
                format!("curl -gsSL -o /dev/null -w '{CURL_TIMES}' '{}'", url.as_str().replace('\'', "%27"))
            }),
        ),
    ];
    let fact = |(key, command): (&str, Option<String>)| {
        Some(Fact {
            label: words.plain(&format!("command-{key}")),
            value: command?,
            meaning: Some(words.plain(&format!("command-{key}.meaning"))),
        })
    };
    commands.into_iter().filter_map(fact).collect()
}

fn wireshark_filter(server: SocketAddr, client: Option<SocketAddr>) -> String {
    let family = if server.is_ipv4() { "ip" } else { "ipv6" };
    let own_port = client.map(|client| format!(" && tcp.port == {}", client.port())).unwrap_or_default();
    format!("{family}.addr == {} && tcp.port == {}{own_port}", server.ip(), server.port())
}
