//! A request laid out in time: phases that follow one another from its start to its end.

use burstscope_model::*;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

/// Browsers stamp a request's start to the millisecond, and on another thread than its predecessor's end.
pub const SLACK: f64 = 3.0;
/// A browser reacts to a response within this, unless it has real work to do.
pub const PROMPTLY: f64 = 100.0;

static NO_REQUEST: LazyLock<LoadRequest> = LazyLock::new(LoadRequest::default);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Before its start: from when it could have been asked for until it was.
    Lead,
    Queue,
    Proxy,
    Dns,
    Connect,
    Tls,
    Send,
    Wait,
    Receive,
    /// What no phase accounts for. For a request without a response, all of its waiting.
    Rest,
}

impl Phase {
    pub const ALL: [Phase; 10] = {
        use self::Phase::*;
        [Lead, Queue, Proxy, Dns, Connect, Tls, Send, Wait, Receive, Rest]
    };
    pub const SET_UP: [Phase; 3] = [Phase::Dns, Phase::Connect, Phase::Tls];
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Timing([f64; Phase::ALL.len()]);

impl Index<Phase> for Timing {
    type Output = f64;

    fn index(&self, phase: Phase) -> &f64 {
        &self.0[phase as usize]
    }
}

impl IndexMut<Phase> for Timing {
    fn index_mut(&mut self, phase: Phase) -> &mut f64 {
        &mut self.0[phase as usize]
    }
}

impl Timing {
    /// From the end of one phase to the end of a later one.
    pub fn between(&self, from: Phase, to: Phase) -> f64 {
        self.0[from as usize + 1..=to as usize].iter().sum()
    }
}

#[derive(Clone, Copy)]
pub struct Fetch<'a> {
    pub request: &'a LoadRequest,
    pub start: f64,
    pub end: f64,
    /// `Lead` is set by the graph.
    pub timing: Timing,
    /// The page was seen to go on when it ended, whatever its kind.
    pub is_trigger: bool,
}

impl<'a> Fetch<'a> {
    pub fn of(request: &'a LoadRequest) -> Fetch<'a> {
        let start = sane(request.start_ms);
        Fetch::between(request, start, sane(request.end_ms).max(start))
    }

    /// A wait for a message or a timer or, without length, a milestone.
    pub fn waiting(start: f64, end: f64) -> Fetch<'a> {
        let mut timing = Timing::default();
        timing[Phase::Wait] = end - start;
        Fetch { request: &NO_REQUEST, start, end, timing, is_trigger: true }
    }

    pub fn between(request: &'a LoadRequest, start: f64, end: f64) -> Fetch<'a> {
        let phases = &request.phases;
        let ms = |phase: Option<Millis>| phase.map_or(0.0, sane);
        // Of a request that got no response, Chrome knows no phases, and calls all of its time a stall.
        let if_answered = |phase| if request.status.is_some() { ms(phase) } else { 0.0 };
        let stated = [
            (Phase::Queue, ms(phases.queued_ms) + if_answered(phases.stalled_ms)),
            (Phase::Proxy, ms(phases.proxy_ms)),
            (Phase::Dns, ms(phases.dns_ms)),
            (Phase::Connect, if_answered(phases.connect_ms)),
            (Phase::Tls, if_answered(phases.tls_ms)),
            (Phase::Send, if_answered(phases.send_ms)),
            (Phase::Wait, if_answered(phases.wait_ms)),
            (Phase::Receive, if_answered(phases.receive_ms)),
        ];
        let (mut timing, mut left) = (Timing::default(), end - start);
        for (phase, length) in stated {
            timing[phase] = length.min(left);
            left -= timing[phase];
        }
        let is_receiving = request.status.is_some() && request.outcome == RequestOutcome::Unfinished;
        timing[if is_receiving { Phase::Receive } else { Phase::Rest }] += left;
        Fetch { request, start, end, timing, is_trigger: false }
    }

    /// When a phase ended.
    pub fn after(&self, phase: Phase) -> f64 {
        self.start + self.timing.between(Phase::Lead, phase)
    }

    pub fn duration(&self) -> f64 {
        self.end - self.start
    }

    pub fn kind(&self) -> ResourceKind {
        self.request.kind
    }

    pub fn is_silent(&self) -> bool {
        self.request.status.is_none() && self.request.outcome != RequestOutcome::Answered
    }

    pub fn is_unfinished(&self) -> bool {
        self.request.outcome == RequestOutcome::Unfinished
    }

    pub fn is_from_network(&self) -> bool {
        self.request.served == Served::Network
    }

    pub fn is_multiplexed(&self) -> bool {
        matches!(self.request.version, Some(HttpVersion::Http2 | HttpVersion::Http3))
    }

    pub fn wire_bytes(&self) -> f64 {
        self.request.wire_bytes.map_or(0.0, |bytes| f64::from(bytes).max(0.0))
    }

    /// One of the response's [`KEPT_HEADERS`].
    pub fn header(&self, name: &str) -> Option<&'a str> {
        Some(&self.request.headers.iter().find(|header| header.name == name)?.value)
    }

    /// Whether its arrival can make the page ask for more.
    pub fn is_code(&self) -> bool {
        use ResourceKind::*;
        self.is_trigger || matches!(self.kind(), Document | Frame | Stylesheet | Script | Data | Preflight)
    }

    pub fn initiator_kind(&self) -> Option<InitiatorKind> {
        self.request.initiator.map(|initiator| initiator.kind)
    }
}

/// A load may come from a damaged report.
pub fn sane(time: Millis) -> f64 {
    if time.0.is_finite() { time.0.clamp(0.0, 1e13) } else { 0.0 }
}
