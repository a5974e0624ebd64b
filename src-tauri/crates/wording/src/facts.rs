//! The figures and context that an expert looks for, as labelled values.

use super::catalogue::inert;
use super::{Fact, FactGroup, Words, load, units};
use burstscope_model::*;

pub(super) fn known<'a>(
    words: &Words,
    rows: impl IntoIterator<Item = (&'a str, Option<String>)>,
) -> Vec<Fact> {
    let fact = |(key, value): (&str, Option<String>)| {
        let meaning = words.find(&format!("fact-{key}.meaning"), &Figures::default(), &[]);
        Some(Fact { label: words.plain(&format!("fact-{key}")), value: inert(&value?), meaning })
    };
    rows.into_iter().filter_map(fact).collect()
}

pub fn key_facts(side: &Side, words: &Words) -> Vec<Fact> {
    if let Some(page) = &side.load {
        return load::key_facts(side, page, words);
    }
    let transfer = side.transfer.as_ref();
    known(
        words,
        [
            ("size", transfer.map(|transfer| units::size(transfer.bytes))),
            ("speed", transfer.and_then(|transfer| transfer.speed_rate).map(|rate| words.speed(rate))),
            ("rtt", side.rtt_ms.map(units::duration)),
            ("rounds", transfer.map(|transfer| transfer.rounds.to_string())),
        ],
    )
}

pub fn details(side: &Side, words: &Words) -> Vec<FactGroup> {
    let groups = [
        ("page", side.load.as_ref().map(|page| load::details(page, words)).unwrap_or_default()),
        ("transfer", side.transfer.as_ref().map(|facts| transfer(side, facts, words)).unwrap_or_default()),
        ("connection", connection(side, words)),
        ("steps", steps(side, words)),
        ("certificates", certificates(side, words)),
        (
            "headers",
            side.response()
                .iter()
                .flat_map(|response| &response.headers)
                .map(|header| own_label(&header.name, &header.value))
                .collect(),
        ),
        ("computer", side.context.as_ref().map(|context| computer(context, words)).unwrap_or_default()),
    ];
    let filled = groups.into_iter().filter(|(_, facts)| !facts.is_empty());
    filled.map(|(key, facts)| FactGroup { title: words.plain(&format!("group-{key}")), facts }).collect()
}

pub fn resources(side: &Side) -> Vec<Fact> {
    side.page
        .iter()
        .flat_map(|page| &page.resources)
        .map(|file| own_label(&file.url, &units::size(file.bytes)))
        .collect()
}

pub(super) fn own_label(label: &str, value: &str) -> Fact {
    Fact { label: inert(label), value: inert(value), meaning: None }
}

fn transfer(side: &Side, facts: &TransferFacts, words: &Words) -> Vec<Fact> {
    // An upload's answer comes after all its data, and is among its phases.
    let first_byte =
        |wait: Option<Millis>| wait.filter(|_| !crate::side::is_upload(side)).map(units::duration);
    known(
        words,
        [
            ("first-byte", first_byte(side.phases.wait_ms)),
            ("first-byte-app", first_byte(side.phases.app_wait_ms)),
            ("first-window", facts.first_window_bytes.map(units::size)),
            ("largest-burst", Some(units::size(facts.largest_burst_bytes))),
            ("offered", facts.largest_offered_bytes.map(units::size)),
            ("ceiling", facts.ceiling_rate.map(|rate| words.speed(rate))),
            ("line", facts.line_rate.map(|rate| words.speed(rate))),
            ("lost", facts.lost_packets.map(|count| count.to_string())),
        ],
    )
}

fn connection(side: &Side, words: &Words) -> Vec<Fact> {
    let hop = side.hops.last();
    let (response, tls) = (side.response(), hop.and_then(|hop| hop.tls.as_ref()));
    let proxy = hop.and_then(|hop| hop.proxy.as_ref()).map(|proxy| {
        words.say(
            "proxy-use",
            &[("address", &proxy.address), ("kind", proxy.kind.code()), ("source", proxy.source.code())],
        )
    });
    known(
        words,
        [
            ("source", Some(side.source.name.clone())),
            (
                "sent",
                side.upload.map(|it| {
                    words.say("sent", &[("size", &units::size(it.bytes)), ("method", it.method.code())])
                }),
            ),
            ("started", side.started.clone()),
            ("evidence", Some(words.plain(&format!("evidence-{}", side.evidence.code())))),
            ("client", side.client.map(|address| address.to_string())),
            ("server", side.server.map(|address| address.to_string())),
            ("proxy", proxy),
            ("status", response.map(|response| response.status.to_string())),
            ("protocol", response.and_then(|response| response.protocol.clone())),
            ("tls", tls.and_then(|tls| tls.version.clone())),
            ("issuer", tls.and_then(|tls| tls.chain.first()).map(|own| own.issuer.clone())),
            ("verify", tls.map(|tls| units::duration(tls.verify_ms))),
        ],
    )
}

/// Every hop, with its attempts and logins, where there was more than a single plain request.
fn steps(side: &Side, words: &Words) -> Vec<Fact> {
    let mut facts = Vec::new();
    let is_eventful = |hop: &&Hop| {
        let has_detours = hop.attempts.len() > 1 || !hop.logins.is_empty() || !hop.dead_proxies.is_empty();
        side.hops.len() > 1 || has_detours || hop.connected().is_none()
    };
    for hop in side.hops.iter().filter(is_eventful) {
        let timed = [
            ("dns", hop.dns_ms),
            ("proxy_setup", hop.proxy_setup_ms),
            ("tls", hop.tls_ms),
            ("wait", hop.wait_ms),
        ];
        let timed = timed.into_iter().filter_map(|(phase, ms)| {
            Some(format!("{} {}", words.plain(&format!("phase-{phase}")), units::duration(ms?)))
        });
        let status = hop.response.as_ref().map(|response| format!("HTTP {}", response.status));
        let repeated = hop.repeated.map(|why| words.say("repeated", &[("why", why.code())]));
        let parts: Vec<String> = [units::duration(hop.end_ms - hop.start_ms)]
            .into_iter()
            .chain(status)
            .chain(timed)
            .chain(repeated)
            .collect();
        facts.push(own_label(hop.url.as_deref().unwrap_or("?"), &parts.join(" · ")));
        facts.extend(
            hop.dead_proxies
                .iter()
                .map(|proxy| own_label(&format!("→ {}", proxy.address), &words.plain("proxy-dead"))),
        );
        for attempt in &hop.attempts {
            let outcome = words.say(
                &format!("outcome-{}", attempt.outcome.code()),
                &[("amount", &units::duration(attempt.duration_ms))],
            );
            facts.push(own_label(&format!("→ {}", attempt.address), &outcome));
        }
        for login in &hop.logins {
            let (amount, ticket) =
                (units::duration(login.end_ms - login.start_ms), units::duration(login.ticket_ms));
            let how = words.say(
                "login.how",
                &[("scheme", login.scheme.code()), ("amount", &amount), ("ticket", &ticket)],
            );
            facts.push(own_label(
                &format!("→ {}", words.say("login", &[("asker", login.asker.code())])),
                &how,
            ));
        }
    }
    facts
}

fn certificates(side: &Side, words: &Words) -> Vec<Fact> {
    let chain = side.hops.last().and_then(|hop| hop.tls.as_ref()).map_or(&[][..], |tls| &tls.chain);
    let fact = |certificate: &Certificate| {
        own_label(
            &certificate.subject,
            &words.say("certificate", &[("issuer", &certificate.issuer), ("expires", &certificate.expires)]),
        )
    };
    chain.iter().map(fact).collect()
}

fn computer(context: &Context, words: &Words) -> Vec<Fact> {
    let interface = context.interface.as_ref();
    let servers: Vec<String> = context.dns_servers.iter().map(ToString::to_string).collect();
    known(
        words,
        [
            ("os", Some(context.os.clone())),
            (
                "interface",
                interface.map(|used| {
                    format!("{} ({})", words.plain(&format!("interface-{}", used.kind.code())), used.name)
                }),
            ),
            ("link", interface.and_then(|used| used.link_rate).map(|rate| words.speed(rate))),
            ("vpn", interface.map(|used| words.plain(if used.vpn { "yes" } else { "no" }))),
            ("mtu", interface.and_then(|used| used.mtu).map(|mtu| mtu.to_string())),
            ("dns-servers", (!servers.is_empty()).then(|| servers.join(", "))),
            ("auto-tuning", context.auto_tuning.clone()),
        ],
    )
}
