//! A small browser on virtual time: connections, queues and slow start, run forwards.

use burstscope_model::*;
use rand::prelude::*;
use std::collections::HashMap;

#[derive(Clone, Default)]
pub struct Server {
    pub is_http1: bool,
    /// Each on top of the round trip.
    pub dns: f64,
    pub connect: f64,
    pub tls: f64,
    pub think: f64,
    /// It never answers, and the browser gives up after this long.
    pub silent_for: Option<f64>,
}

#[derive(Clone, Default)]
pub struct Ask {
    pub url: String,
    pub kind: ResourceKind,
    pub priority: Option<Priority>,
    pub by: Option<(InitiatorKind, usize)>,
    pub at: f64,
    pub bytes: f64,
    pub think: f64,
    /// The least that its body takes.
    pub transfer: f64,
    /// It is not sent before this.
    pub held_until: f64,
    pub status: Option<u16>,
    pub method: Option<&'static str>,
}

pub struct Browser {
    pub rtt: f64,
    pub servers: HashMap<&'static str, Server>,
    pub requests: Vec<LoadRequest>,
    /// For each host, when each of its connections is free, and its number.
    pools: HashMap<String, Vec<(f64, u32)>>,
    addresses: HashMap<String, u32>,
    random: StdRng,
}

impl Browser {
    pub fn new(rtt: f64, seed: u64) -> Browser {
        let (servers, pools, addresses) = Default::default();
        Browser { rtt, servers, requests: Vec::new(), pools, addresses, random: StdRng::seed_from_u64(seed) }
    }

    pub fn server(&mut self, host: &'static str) -> &mut Server {
        self.servers.entry(host).or_default()
    }

    pub fn end(&self, request: usize) -> f64 {
        self.requests[request].end_ms.0
    }

    pub fn ask(&mut self, ask: Ask) -> usize {
        let host = ask.url.split('/').next().unwrap().to_owned();
        let server = self.servers.get(&*host).cloned().unwrap_or_default();
        let next = self.addresses.len() as u32;
        let mut request = LoadRequest {
            url: format!("https://{}", ask.url.split('?').next().unwrap()),
            host: host.clone(),
            address_id: *self.addresses.entry(ask.url).or_insert(next),
            method: ask.method.unwrap_or("GET").into(),
            kind: ask.kind,
            priority: ask.priority.or(Some(Priority::High)),
            initiator: ask.by.map(|(kind, request)| Initiator { kind, request: Some(request as u32) }),
            start_ms: Millis(ask.at),
            ..LoadRequest::default()
        };
        if let Some(silence) = server.silent_for {
            request.phases.stalled_ms = Some(Millis(silence));
            (request.outcome, request.end_ms) = (RequestOutcome::TimedOut, Millis(ask.at + silence));
            self.requests.push(request);
            return self.requests.len() - 1;
        }
        let (rtt, number) = (self.rtt, self.requests.len() as u32);
        let mut trip = |more: f64| rtt * self.random.random_range(1.0..1.1) + more;
        let (at, pool) = (ask.at.max(ask.held_until), self.pools.entry(host).or_default());
        pool.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_new = pool.is_empty() || server.is_http1 && pool.len() < 6 && pool[0].0 > at;
        let (dns, connect, tls) = match is_new {
            true => (
                pool.is_empty().then(|| trip(server.dns)),
                Some(trip(server.connect)),
                Some(trip(server.tls)),
            ),
            false => (None, None, None),
        };
        if is_new {
            pool.insert(0, (at, number));
        }
        let dispatched = pool[0].0.max(at) + 1.0;
        let connected = dispatched + [dns, connect, tls].into_iter().flatten().sum::<f64>();
        let wait = trip(server.think + ask.think + 5.0);
        let (mut window, mut left, mut receive) = (14_600.0, ask.bytes - 14_600.0, 1.0);
        while left > 0.0 {
            window *= 2.0;
            (left, receive) = (left - window, receive + trip(0.0));
        }
        let receive = f64::max(receive, ask.transfer);
        let end = connected + wait + receive;
        pool[0].0 = if server.is_http1 {
            end
        } else if is_new {
            connected
        } else {
            pool[0].0
        };
        request.phases = RequestPhases {
            stalled_ms: Some(Millis(dispatched - ask.at)),
            dns_ms: dns.map(Millis),
            connect_ms: connect.map(Millis),
            tls_ms: tls.map(Millis),
            wait_ms: Some(Millis(wait)),
            receive_ms: Some(Millis(receive)),
            ..RequestPhases::default()
        };
        self.requests.push(LoadRequest {
            end_ms: Millis(end),
            status: ask.status.or(Some(200)),
            version: Some(if server.is_http1 { HttpVersion::Http1 } else { HttpVersion::Http2 }),
            connection: Some(pool[0].1),
            wire_bytes: Some(Bytes(ask.bytes as i64 + 150)),
            content_bytes: Some(Bytes(ask.bytes as i64)),
            ..request
        });
        self.requests.len() - 1
    }

    /// The requests in the order of their start.
    pub fn finish(self) -> Vec<LoadRequest> {
        let mut numbered: Vec<(usize, LoadRequest)> = self.requests.into_iter().enumerate().collect();
        numbered.sort_by(|a, b| a.1.start_ms.0.total_cmp(&b.1.start_ms.0));
        let places: HashMap<u32, u32> =
            numbered.iter().zip(0..).map(|((old, _), new)| (*old as u32, new)).collect();
        let renumber = |(_, mut request): (usize, LoadRequest)| {
            request.initiator.iter_mut().for_each(|by| by.request = by.request.map(|old| places[&old]));
            request
        };
        numbered.into_iter().map(renumber).collect()
    }
}
