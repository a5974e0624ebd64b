//! Works back from one connection of a capture to the look-ups, failed attempts and redirects that led to it.

use super::lookups::{LONGEST_LOOKUP, Lookup};
use super::survey::{Entry, is_between};
use super::{Flow, Survey};
use crate::dialogue::took_work;
use crate::side::{Run, diagnose};
use crate::slowest::Suspect;
use crate::trace::Trace;
use burstscope_model::*;
use std::net::SocketAddr;

/// A program acts on an answer within this; a person takes longer.
const BACK_TO_BACK: Millis = Millis(150.0);
/// A handshake with a long certificate chain and a short response. More is content.
const SHORT_EXCHANGE: Bytes = Bytes(10_000);
/// A download of 20 GB. Each packet of the chosen connection is remembered, in some tens of bytes.
const LONGEST_CONNECTION: u32 = 20_000_000;
/// RFC 8305 caps the wait before trying the next address at 2 s. Older clients wait for the SYN's own
/// time-out, and are known by trying right after their last repeat.
const LONGEST_RACE: Millis = Millis(2_000.0);
const LONGEST_SYN_TIMEOUT: Millis = Millis(130_000.0);
/// More than a name has addresses; beyond that it is a scan.
const MOST_FAILED_TRIES: usize = 32;

/// The second pass over a capture: one connection, packet by packet.
#[derive(Debug)]
pub struct Selection {
    /// `None` for a look-up that led to no connection.
    pub number: Option<u32>,
    client: SocketAddr,
    server: SocketAddr,
    span: (Time, Time),
    pub origin: Time,
    hops: Vec<Hop>,
    flow: Flow,
    pub(super) has_company: bool,
    /// Whether the user cannot have been waiting for it, and among how many sites it had to be guessed.
    is_background: bool,
    pub(super) sites: usize,
    alert: Option<String>,
    states_length: bool,
    /// How many the survey counted, and how many have been pushed.
    packets: u32,
    pushed: u32,
}

/// One hop as the capture shows it.
struct Step<'a> {
    entry: &'a Entry,
    failed: Vec<&'a Entry>,
    lookup: Option<(&'a Lookup, Time)>,
}

impl Survey {
    /// The connection that was opened in place of one that never was.
    pub(super) fn successor(&self, failed: usize) -> Option<usize> {
        let failed_try = &self.entries[failed];
        let lookup =
            self.lookups.all.iter().rev().find(|lookup| lookup.addresses.contains(&failed_try.server.ip()));
        let took_over = |entry: &Entry| {
            !entry.never_opened()
                && is_failed_try(failed_try, entry, lookup)
                && lookup.is_none_or(|lookup| lookup.addresses.contains(&entry.server.ip()))
        };
        self.entries[failed..].iter().position(took_over).map(|later| failed + later)
    }

    pub(super) fn select(&self, number: u32) -> Result<Selection, Failure> {
        let entry = self.entries.get((number as usize).wrapping_sub(1));
        let entry = entry.ok_or_else(|| FailureKind::NoSuchConnection.about(number))?;
        if entry.packets > LONGEST_CONNECTION {
            return Err(FailureKind::ConnectionTooLong.about(LONGEST_CONNECTION / 1_000_000));
        }

        let mut steps = vec![self.step(entry)];
        while let Some(earlier) = self.redirect_before(&steps[0]).filter(|_| steps.len() <= MOST_REDIRECTS) {
            steps.insert(0, self.step(earlier));
        }
        // One short answer in TLS is as likely a program's call. Only its status, or a chain, makes it a redirect.
        if matches!(&steps[..], [only, _] if only.entry.status.is_none()) {
            steps.remove(0);
        }
        let origin = steps[0].start();
        let own: usize = steps.iter().map(|step| 1 + step.failed.len()).sum();
        Ok(Selection {
            number: Some(number),
            client: entry.client,
            server: entry.server,
            span: (entry.first_at, entry.last_at),
            origin,
            hops: steps.iter().map(|step| step.hop(origin)).collect(),
            flow: Flow::new(entry.client),
            has_company: self.entries.len() > own,
            is_background: false,
            sites: 1,
            alert: entry.alert.clone(),
            states_length: entry.states_length,
            packets: entry.packets,
            pushed: 0,
        })
    }

    fn step<'a>(&'a self, entry: &'a Entry) -> Step<'a> {
        let lookups = || self.lookups.all.iter().rev().filter(|lookup| lookup.asked <= entry.first_at);
        // A snap length may have cut the addresses off; then only the name, or the timing, is left to go by.
        let named = lookups().find(|lookup| lookup.addresses.contains(&entry.server.ip())).or_else(|| {
            lookups().find(|lookup| {
                entry.name.as_ref().map_or(lookup.addresses.is_empty(), |name| *name == lookup.name)
            })
        });
        let mut failed: Vec<&Entry> = Vec::new();
        if entry.first_syn.is_some() {
            for other in self.entries.iter().rev().filter(|other| other.first_at < entry.first_at) {
                if failed.len() < MOST_FAILED_TRIES
                    && is_failed_try(other, failed.last().unwrap_or(&entry), named)
                {
                    failed.push(other);
                }
            }
        }
        failed.reverse();
        let first_try = failed.first().unwrap_or(&entry).first_at;
        let lookup = named.filter(|_| entry.first_syn.is_some()).and_then(|lookup| {
            let answered = lookup.answers.iter().copied().filter(|at| *at <= first_try).max()?;
            // With one family's answer still out, a resolver waits for its time-out, and then uses the other's.
            let is_first_use = || {
                !self.entries.iter().any(|other| {
                    (answered..first_try).contains(&other.first_at)
                        && lookup.addresses.contains(&other.server.ip())
                })
            };
            let timed_out =
                lookup.awaits_an_answer() && first_try - lookup.asked < LONGEST_LOOKUP && is_first_use();
            match first_try - answered < BACK_TO_BACK {
                true => Some((lookup, answered)),
                false => timed_out.then_some((lookup, first_try)),
            }
        });
        Step { entry, failed, lookup }
    }

    fn redirect_before<'a>(&'a self, step: &Step) -> Option<&'a Entry> {
        let (next, start) = (step.entry, step.start());
        self.entries.iter().rev().find(|earlier| {
            let just_ended = earlier.answered_at.is_some_and(|at| at <= start && start - at < BACK_TO_BACK);
            let redirects = match earlier.status {
                Some(status) => is_redirect(status) && !earlier.is_post,
                None => {
                    let same_site = match (&earlier.name, &next.name) {
                        (Some(a), Some(b)) => a == b,
                        _ => earlier.server == next.server,
                    };
                    let rtt = earlier.accepted_at.map_or(Millis::ZERO, |at| at - earlier.first_at);
                    earlier.is_tls
                        && same_site
                        && earlier.bytes() < SHORT_EXCHANGE
                        && !took_work(earlier.longest_wait, rtt)
                }
            };
            let same_client =
                earlier.client.ip() == next.client.ip() || earlier.client.is_ipv4() != next.client.is_ipv4();
            just_ended && redirects && same_client && earlier.first_at < start && next.first_syn.is_some()
        })
    }
}

fn is_failed_try(other: &Entry, next: &Entry, lookup: Option<&Lookup>) -> bool {
    if !other.never_opened() || other.server.port() != next.server.port() || other.server == next.server {
        return false;
    }
    let waited = next.first_at - other.first_at;
    match lookup.filter(|lookup| !lookup.addresses.is_empty()) {
        Some(lookup) => {
            lookup.addresses.contains(&other.server.ip())
                && other.first_at >= lookup.asked
                && waited < LONGEST_SYN_TIMEOUT
        }
        None => other.server.is_ipv6() && next.server.is_ipv4() && waited < LONGEST_RACE,
    }
}

impl Step<'_> {
    fn start(&self) -> Time {
        self.lookup.map_or(self.failed.first().unwrap_or(&self.entry).first_at, |(lookup, _)| lookup.asked)
    }

    fn hop(&self, origin: Time) -> Hop {
        let attempt = |entry: &Entry| Attempt {
            address: entry.server,
            local: Some(entry.client),
            start_ms: entry.first_at - origin,
            duration_ms: match entry.accepted_at {
                Some(accepted) => accepted - entry.first_at,
                None if entry.never_opened() => entry.last_at.max(self.entry.first_at) - entry.first_at,
                None => Millis::ZERO,
            },
            outcome: match (entry.never_opened(), entry.refused) {
                (false, _) => Outcome::Connected,
                (true, true) => Outcome::Refused,
                (true, false) => Outcome::NoAnswer,
            },
        };
        let entry = self.entry;
        Hop {
            url: entry.name.clone().or(self.lookup.map(|(lookup, _)| lookup.name.clone())),
            start_ms: self.start() - origin,
            end_ms: entry.answered_at.unwrap_or(entry.last_at) - origin,
            dns_ms: self.lookup.map(|(lookup, answered)| answered - lookup.asked),
            attempts: self.failed.iter().copied().chain([entry]).map(attempt).collect(),
            response: entry.status.map(|status| Response { status, protocol: None, headers: Vec::new() }),
            ..Hop::default()
        }
    }
}

impl Selection {
    /// It takes no packets.
    pub(super) fn of_lookup(lookup: &Lookup) -> Selection {
        let (nowhere, waited) = (SocketAddr::from(([0; 4], 0)), lookup.last_asked - lookup.asked);
        Selection {
            number: None,
            client: nowhere,
            server: nowhere,
            span: (Time(i64::MAX), Time(i64::MIN)),
            origin: lookup.asked,
            hops: vec![Hop {
                url: Some(lookup.name.clone()),
                end_ms: waited,
                dns_ms: Some(waited),
                ..Hop::default()
            }],
            flow: Flow::new(nowhere),
            has_company: false,
            is_background: false,
            sites: 1,
            alert: None,
            states_length: false,
            packets: 0,
            pushed: 0,
        }
    }

    pub(super) fn in_background(self, is_background: bool) -> Selection {
        Selection { is_background, ..self }
    }

    /// Returns whether the packet belongs to the connection.
    #[inline]
    pub fn push(&mut self, packet: &Packet) -> bool {
        // The same ports may carry another connection before or after; within one, timestamps may step back.
        let belongs = is_between(packet, &self.client, &self.server)
            && (self.pushed > 0 || packet.at >= self.span.0)
            && packet.at <= self.span.1;
        if belongs && self.pushed < LONGEST_CONNECTION {
            self.pushed += 1;
            self.flow.push(packet);
        }
        belongs
    }

    /// For a selection from a capture's start alone, after which its connection may go on.
    pub fn without_end(self) -> Selection {
        Selection { span: (self.span.0, Time(i64::MAX)), ..self }
    }

    /// Takes the packets of `guess` over, if they are exactly this connection's. Returns whether they are.
    pub fn adopt(&mut self, guess: Selection) -> bool {
        let is_the_same = guess.number == self.number && guess.pushed == self.packets;
        if is_the_same {
            self.flow = guess.flow;
        }
        is_the_same
    }

    pub fn judge(mut self, source: &Source) -> Suspect {
        let source = Source { connection: self.number, ..source.clone() };
        let (is_background, sites, alert) = (self.is_background, self.sites, self.alert.take());
        let mut side = Side { evidence: Evidence::Packets, ..diagnose(source, self.finish()) };
        side.caveats.extend(
            (sites > 1).then(|| CaveatKind::SeveralSites.with(Figures::of(Figure::Count, sites as f64))),
        );
        crate::conclude(&mut side);
        if let Some(failure) = why_no_data(&side, alert) {
            crate::conclude_failed(&mut side, failure);
        }
        Suspect { side, is_background }
    }

    fn finish(self) -> Run {
        let (origin, hops, trace) = (self.origin, self.hops, self.flow.finish());
        let trace = trace.map(|trace| Trace {
            has_company: self.has_company,
            states_length: self.states_length,
            ..trace
        });
        Run {
            origin,
            hops,
            trace,
            socket: None,
            ended: None,
            stopped_waiting: false,
            own_delay: Millis::ZERO,
        }
    }
}

/// A connection without data has failed, unless a finding tells where its time went.
fn why_no_data(side: &Side, alert: Option<String>) -> Option<Failure> {
    let attempt = side.hops.last()?.attempts.last();
    if alert.is_some() || side.transfer.is_some() {
        return alert.map(|name| FailureKind::TlsAlert.about(name));
    }
    let kind = match attempt.map(|attempt| attempt.outcome) {
        Some(Outcome::Refused) => FailureKind::Refused,
        _ if side.finding(side.verdict.cause).is_some() => return None,
        _ if side.remark(RemarkKind::Reset).is_some() => FailureKind::ClosedEarly,
        Some(Outcome::NoAnswer) => FailureKind::ConnectTimeout,
        _ => FailureKind::NoData,
    };
    Some(kind.about(attempt.map(|attempt| attempt.address.to_string()).unwrap_or_default()))
}
