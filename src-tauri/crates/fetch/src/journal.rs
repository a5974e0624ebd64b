//! The record of a fetch so far. It lives outside the fetch itself, so that a failure, a time limit or a
//! cancellation keeps every phase measured until then.

use crate::{Clock, Socket};
use burstscope_model::{
    Asker, Bytes, Hop, Login, LoginScheme, Millis, SenderFigures, SocketEvent, Stage, Time,
};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug, Clone)]
pub enum Event {
    Stage {
        stage: Stage,
        at: Time,
        hops: Vec<Hop>,
    },
    /// Each `Connected` begins another hop's socket.
    Socket(SocketEvent),
}

/// Called on the threads that do the timing, so it must return at once.
pub trait Watcher: Send + Sync {
    /// The socket is bound and has sent nothing yet.
    fn about_to_connect(&self, _socket: &Socket, _local: SocketAddr, _remote: SocketAddr) {}

    /// How much of each connection will be read. The kernel takes in more, which is no part of the test.
    fn reads_about(&self, _bytes: Bytes) {}

    /// About every millisecond while a large request is unacknowledged, if the figures have changed.
    fn sender(&self, _at: Time, _figures: SenderFigures) {}

    fn event(&self, event: Event);
}

#[derive(Debug)]
pub(crate) struct Entries {
    pub hops: Vec<Hop>,
    pub stage: Stage,
    pub stage_since: Time,
    pub body_bytes: Bytes,
    pub body: Vec<u8>,
    pub head: Vec<u8>,
    pub second_request: Option<[Time; 3]>,
    /// How long our own buffer was full, so that we left the socket unread.
    pub backlog: Millis,
    /// How long, in all, this process was not running.
    pub interruption: Millis,
    pub has_failed_script: bool,
    resumed_at: Time,
    /// Whether the hop's last login is still under way.
    logging_in: bool,
    /// Since when the system has been asked for a token, while it has not answered.
    pub awaits_ticket: Option<Time>,
}

/// For a fetch that is not analysed.
pub struct Unwatched;

impl Watcher for Unwatched {
    fn event(&self, _event: Event) {}
}

#[derive(Clone)]
pub(crate) struct Journal {
    pub clock: Clock,
    pub origin: Time,
    pub watcher: Arc<dyn Watcher>,
    entries: Arc<Mutex<Entries>>,
}

impl Journal {
    pub fn new(clock: Clock, watcher: Arc<dyn Watcher>) -> Journal {
        let origin = clock.now();
        let entries = Entries {
            hops: Vec::new(),
            stage: Stage::ProxyDiscovery,
            stage_since: origin,
            body_bytes: Bytes::ZERO,
            body: Vec::new(),
            head: Vec::new(),
            second_request: None,
            backlog: Millis::ZERO,
            interruption: Millis::ZERO,
            has_failed_script: false,
            resumed_at: origin,
            logging_in: false,
            awaits_ticket: None,
        };
        Journal { clock, origin, watcher, entries: Arc::new(Mutex::new(entries)) }
    }

    /// One that nobody reads, for steps whose facts are not the hop's own.
    pub fn unwatched(clock: Clock) -> Journal {
        Journal::new(clock, Arc::new(Unwatched))
    }

    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn elapsed(&self) -> Millis {
        self.clock.now() - self.origin
    }

    /// Told by each thread that wakes on a timer. They all sleep through the same stop, which counts once.
    pub fn slept(&self, from: Time, until: Time) {
        if until - from > crate::timer::OVERSLEPT {
            let mut entries = self.entries();
            let uncounted = (until - from.max(entries.resumed_at)).positive();
            entries.interruption += uncounted;
            entries.resumed_at = entries.resumed_at.max(until);
        }
    }

    pub fn begin_hop(&self, url: String) {
        let hop = Hop { url: Some(url), start_ms: self.elapsed(), ..Hop::default() };
        let mut entries = self.entries();
        entries.hops.push(hop);
        entries.logging_in = false;
        (entries.stage, entries.stage_since) = (Stage::ProxyDiscovery, self.clock.now());
    }

    pub fn note(&self, change: impl FnOnce(&mut Hop)) {
        if let Some(hop) = self.entries().hops.last_mut() {
            change(hop);
        }
    }

    /// Gives up on the hop's proxy. All of the hop so far then counts as looking for one that works.
    pub fn skip_proxy(&self) {
        let mut entries = self.entries();
        let Some(hop) = entries.hops.pop() else { return };
        let (start_ms, dead_proxies) =
            (hop.start_ms, hop.dead_proxies.into_iter().chain(hop.proxy).collect());
        entries.hops.push(Hop { url: hop.url, start_ms, dead_proxies, ..Hop::default() });
        (entries.stage, entries.stage_since) = (Stage::ProxyDiscovery, self.origin + start_ms);
    }

    /// Begins a login at `since`, or goes on with the last one. It lasts until [`Journal::end_login`].
    pub fn login(&self, asker: Asker, scheme: LoginScheme, since: Time, change: impl FnOnce(&mut Login)) {
        let (start_ms, end_ms) = (since - self.origin, self.elapsed());
        let mut entries = self.entries();
        entries.logging_in = true;
        let Some(hop) = entries.hops.last_mut() else { return };
        let begun = Login { asker, scheme, start_ms, end_ms, ticket_ms: Millis::ZERO, challenges: 0 };
        let mut login = hop.logins.pop_if(|last| last.asker == asker).unwrap_or(begun);
        (login.scheme, login.end_ms) = (scheme, end_ms);
        change(&mut login);
        hop.logins.push(login);
    }

    /// The next request is about to be sent.
    pub fn end_login(&self) {
        let mut entries = self.entries();
        if std::mem::take(&mut entries.logging_in)
            && let Some(login) = entries.hops.last_mut().and_then(|hop| hop.logins.last_mut())
        {
            login.end_ms = self.elapsed();
        }
    }

    /// Ends the stage under way, and begins the next.
    pub fn enter(&self, stage: Stage) {
        let at = self.close_stage();
        let mut entries = self.entries();
        (entries.stage, entries.stage_since) = (stage, at);
        self.watcher.event(Event::Stage { stage, at, hops: entries.hops.clone() });
    }

    pub fn close_stage(&self) -> Time {
        let now = self.clock.now();
        let mut entries = self.entries();
        let (stage, took) = (entries.stage, now - entries.stage_since);
        let (logging_in, awaits_ticket) = (entries.logging_in, entries.awaits_ticket.take());
        if let Some(hop) = entries.hops.last_mut() {
            hop.end_ms = now - self.origin;
            if let Some(login) = hop.logins.last_mut().filter(|_| logging_in) {
                login.end_ms = hop.end_ms;
                login.ticket_ms += awaits_ticket.map_or(Millis::ZERO, |since| now - since);
            }
            match stage {
                // Reading a setting is no phase; a script or a search is.
                Stage::ProxyDiscovery => {
                    let least = if hop.proxy.is_some() { Millis(1.0) } else { Millis(20.0) };
                    hop.proxy_discovery_ms = (took >= least).then_some(took);
                }
                Stage::Dns => hop.dns_ms = Some(took),
                Stage::ProxySetup => hop.proxy_setup_ms = Some(took),
                Stage::Tls => hop.tls_ms = Some(took),
                Stage::Wait => hop.wait_ms = (!logging_in).then_some(took),
                Stage::Connect => {
                    let pending =
                        hop.attempts.iter_mut().filter(|attempt| attempt.duration_ms == Millis::ZERO);
                    pending.for_each(|attempt| attempt.duration_ms = hop.end_ms - attempt.start_ms);
                }
                Stage::Transfer => {}
            }
        }
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stop_counts_once_and_a_short_sleep_not_at_all() {
        let journal = Journal::new(Clock::start(), Arc::new(Unwatched));
        for (from, until) in [(0.0, 300.0), (2.0, 301.0), (301.0, 311.0), (320.0, 620.0), (322.0, 619.0)] {
            journal.slept(journal.origin + Millis(from), journal.origin + Millis(until));
        }
        assert_eq!(journal.entries().interruption, Millis(601.0));
    }
}
