//! The tests that could prove a page's verdict wrong, and what their results do to it.

use super::causes::MeasuredLoad;
use super::delivery::Delivery;
use super::fetch::{Phase, Timing};
use super::{replay, second_visit};
use crate::candidates::{Candidates, doubt};
use burstscope_model::*;

/// The share of the predicted saving that a load without the host must show to confirm it, and below which it
/// speaks against it. Lighthouse's replay, too, is off by about a fifth.
const CONFIRMS: f64 = 0.6;
const REFUTES: f64 = 0.3;
/// Two loads of one page differ by about this share.
const SCATTER: f64 = 0.1;
/// A request that takes this share of its time in the page when it is fetched alone is slow by itself.
const AS_SLOW: f64 = 0.5;
/// Without a screen: a page that still made this share of its requests to other hosts did not break.
const WHOLE: f64 = 0.8;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FollowUps {
    /// Another site's host to load the page without, and the total predicted for that.
    pub block: Option<(String, Millis)>,
    /// The index of a GET to fetch by itself.
    pub fetch_alone: Option<u32>,
}

pub fn follow_ups(side: &Side) -> FollowUps {
    use Cause::*;
    let cause = side.verdict.cause;
    let Some(load) = &side.load else { return FollowUps::default() };
    let Some((index, request)) = load.culprit(cause).and_then(|index| Some((index, load.request(index)?)))
    else {
        return FollowUps::default();
    };
    let is_foreign = load.host(&request.host).is_some_and(|host| !host.is_own);
    let is_on_the_way =
        load.requests.iter().any(|hop| hop.kind == ResourceKind::Document && hop.host == request.host);
    let can_block =
        is_foreign && !is_on_the_way && (cause.is_fault() || cause == Unexplained) && cause != SlowProxy;
    let shows_alone = matches!(
        cause,
        SlowTransfer
            | HeavyPage
            | NotCompressed
            | LinkCapacity
            | BlockedHost
            | FailedRequest
            | ServerWait
            | SlowDns
            | ConnectRetry
            | SlowTls
    );
    // A capped window shows in the bursts alone. Other causes need the losses, which a log has only for QUIC.
    let logged = load.alone.as_ref().filter(|alone| alone.is_from_log).map(|alone| &alone.side.verdict);
    let is_whole = |cause| cause == SendWindow || request.version == Some(HttpVersion::Http3);
    let shows_alone =
        logged.map_or(shows_alone, |it| it.confidence < Confidence::High || !is_whole(it.cause));
    let is_pushed = matches!(request.kind, ResourceKind::WebSocket | ResourceKind::EventStream);
    let is_plain_get = request.method == "GET" && request.served == Served::Network && !is_pushed;
    FollowUps {
        // Where little is to be saved, a load's own scatter would decide.
        block: can_block
            .then(|| (request.host.clone(), without_host(load, &request.host)))
            .filter(|(_, predicted)| *predicted <= side.phases.total_ms * (1.0 - SCATTER)),
        fetch_alone: (shows_alone && is_plain_get).then_some(index),
    }
}

/// The total if every request to this host failed at once.
fn without_host(load: &Load, host: &str) -> Millis {
    let case = MeasuredLoad::of(load, Cause::ALL);
    let timing = case.page.fetches.iter().enumerate().map(|(node, fetch)| {
        let mut failed = Timing::default();
        failed[Phase::Lead] = fetch.timing[Phase::Lead];
        let is_its = case.page.request_of(node).is_some_and(|request| load.requests[request].host == host);
        // A page that waits until its own time-out does so for a refusal too.
        if is_its && !case.page.awaited_in_vain.contains(&node) { failed } else { fetch.timing }
    });
    Millis(replay::ready(&case, &timing.collect::<Vec<_>>(), false).clamp(0.0, case.ready))
}

/// Keeps the results of the other loads in the side, and concludes again. `blocked` names the host that
/// was blocked, and `alone` the index of the request that was fetched.
pub fn weigh_follow_ups(
    side: &mut Side,
    warm: Option<&Side>,
    blocked: Option<(&str, &Side)>,
    alone: Option<(u32, Side)>,
) {
    let Some(load) = &mut side.load else { return };
    load.without_host = blocked.and_then(|(host, blocked)| blocked_load(load, host, blocked));
    let alone =
        alone.map(|(request, side)| TestedAlone { request, side: Box::new(side), is_from_log: false });
    // A fetch of our own shows losses and windows too, but only the log shows what the browser alone met.
    let met_the_same = |alone: &TestedAlone| match (&load.alone, load.request(alone.request)) {
        (Some(logged), Some(request)) if logged.is_from_log => {
            let speed = |tested: &TestedAlone| tested.side.transfer.as_ref()?.speed_rate;
            is_same_answer(&alone.side, request)
                && speed(alone).zip(speed(logged)).is_some_and(|(it, logged)| it * AS_SLOW <= logged)
        }
        _ => true,
    };
    load.alone = alone.filter(met_the_same).or(load.alone.take());
    // Whether the second visit is the trouble depends on what the first has turned out to have.
    crate::conclude(side);
    let warm = warm.and_then(|warm| second_visit::judge(side, warm));
    side.load.iter_mut().for_each(|load| load.warm.clone_from(&warm));
    crate::conclude(side);
}

pub fn weigh(candidates: &mut Candidates) {
    weigh_tests(candidates);
    second_visit::weigh(candidates);
}

/// What the load without a host, and the request by itself, show of the leading candidate.
fn weigh_tests(candidates: &mut Candidates) {
    let Some((load, mut leader)) = candidates.side.load.as_ref().zip(candidates.leader().cloned()) else {
        return;
    };
    let of_suspect = load.without_host.as_ref().filter(|blocked| Some(&blocked.host) == leader.host.as_ref());
    let (cause, showing) = (leader.cause, of_suspect.map(|blocked| blocked.showing));
    let is_awaited = showing == Some(BlockedShowing::Confirms);
    // That the page waits for the host is now proven. Which of the look-alikes it is, is not.
    if is_awaited && leader.candidates.is_empty() {
        leader.confidence = Confidence::High;
    }
    let mut weighed = weigh_alone(leader.clone(), load, is_awaited);
    if weighed.cause != cause && candidates.get(weighed.cause).is_some() {
        weighed = doubted_for(leader, weighed.cause);
    }
    weighed.confidence = weighed.confidence.min(match showing {
        Some(BlockedShowing::Refutes) => Confidence::Low,
        Some(BlockedShowing::Partly) => Confidence::Medium,
        _ => Confidence::High,
    });
    weighed.owner_confidence = weighed.owner_confidence.min(Some(weighed.confidence));
    candidates.explain_anew(cause, weighed);
}

fn blocked_load(first: &Load, host: &str, blocked: &Side) -> Option<BlockedLoad> {
    let again = blocked.load.as_ref().filter(|_| blocked.error.is_none())?;
    // The site's own data is what a broken script no longer asks for, and is few requests beside the pictures.
    let is_kept = |only_data: bool| {
        let count = |load: &Load| {
            let counts = |request: &&LoadRequest| {
                request.host != host
                    && matches!(request.role, Role::Chain | Role::Needed)
                    && (!only_data || request.kind == ResourceKind::Data)
            };
            load.requests.iter().filter(counts).count() as f64
        };
        count(again) >= count(first) * WHOLE
    };
    let is_seen = first.screen.is_some() && again.screen.is_some();
    let is_whole = again.is_as_whole_as(first) && (is_seen || is_kept(false) && is_kept(true));
    let total = first.marks.ready_ms?;
    let (predicted_ms, measured_ms) = (without_host(first, host), blocked.phases.total_ms);
    let showing = match (total - measured_ms) / (total - predicted_ms).max(Millis(1.0)) {
        _ if !is_whole => BlockedShowing::Breaks,
        ..REFUTES => BlockedShowing::Refutes,
        ..CONFIRMS => BlockedShowing::Partly,
        _ => BlockedShowing::Confirms,
    };
    Some(BlockedLoad { host: host.into(), predicted_ms, measured_ms, showing })
}

/// The page shows what a request costs, and its own connection shows why.
fn weigh_alone(own: Finding, load: &Load, is_awaited: bool) -> Finding {
    use Cause::*;
    let tested = load.alone.as_ref().filter(|alone| load.culprit(own.cause) == Some(alone.request));
    let Some((request, alone)) = tested.and_then(|it| Some((load.request(it.request)?, &it.side))) else {
        return own;
    };
    let in_the_page = request.duration() - request.phases.queued_ms.unwrap_or_default();
    // In the page it may have shared its connection, and then the speed tells more than the time.
    let speeds =
        alone.transfer.as_ref().and_then(|it| it.speed_rate).zip(Delivery::of(load).map(Delivery::speed));
    let has_same_speed = matches!(own.cause, SlowTransfer | LinkCapacity | NotCompressed)
        && speeds.is_some_and(|(alone, page)| alone * AS_SLOW <= page);
    let is_as_slow = alone.phases.total_ms >= in_the_page * AS_SLOW || has_same_speed;
    let is_silent = alone.error.as_ref().is_some_and(|error| {
        matches!(error.code, FailureKind::ConnectTimeout | FailureKind::Unreachable | FailureKind::TlsTimeout)
    });
    let found = alone.finding(alone.verdict.cause).filter(|_| is_as_slow);
    let waited = request.phases.wait_ms.unwrap_or(in_the_page);
    let most = if is_awaited { Confidence::High } else { own.confidence.max(Confidence::Medium) };
    let (confidence, doubted) = (alone.verdict.confidence.min(most), own.confidence.min(Confidence::Medium));
    match (own.cause, found) {
        (BlockedHost, _) if is_silent => Finding { confidence: most, candidates: Vec::new(), ..own },
        (BlockedHost, _) if alone.error.is_none() => Finding { confidence: doubted, ..own },
        // A browser counts the proxy's tunnel as connecting. The delay is the proxy's, whichever host was asked for.
        (ConnectRetry, Some(found)) if found.cause == SlowProxy => Finding { confidence, ..found.clone() },
        (ConnectRetry, Some(found)) if matches!(found.cause, DeadAddress | Ipv6Fallback) => {
            Finding { confidence, host: own.host, ..found.clone() }
        }
        // The browser got in, so it had fetched the missing certificate from its issuer (RFC 5280, 4.2.2.1).
        (SlowTls, _) if lacks_intermediate(alone) && request.status.is_some() => Finding {
            party: Party::Server,
            owner: Owner::Site,
            owner_confidence: Some(Confidence::Medium),
            figures: own.figures.clone().and(Figure::Missing, 1),
            ..own
        },
        // To a browser, any silence before the answer is the server's. The connection shows who kept it.
        (ServerWait, Some(found))
            if holds_an_answer_back(found.cause) && found.cost_ms >= waited * AS_SLOW =>
        {
            Finding { confidence, host: own.host, ..found.clone() }
        }
        _ if !is_same_answer(alone, request) => own,
        (SlowTransfer | LinkCapacity, Some(found)) if found.cause == LinkCapacity && has_same_speed => {
            Finding { confidence, ..found.clone() }
        }
        (SlowTransfer | HeavyPage | NotCompressed | LinkCapacity, Some(found))
            if limits_speed(found.cause) =>
        {
            Finding { confidence, host: Some(request.host.clone()), ..found.clone() }
        }
        (_, Some(found)) if found.cause == own.cause => {
            Finding { confidence: own.confidence.max(confidence), ..own }
        }
        // As many bytes came quickly over the same kind of connection, so the browser may have been slow to read.
        (SlowTransfer, _) if !is_as_slow && alone.has_caveat(CaveatKind::SeveralRequests) => {
            Finding { confidence: Confidence::Low, candidates: vec![ThisComputer, PacketLoss], ..own }
        }
        (NotCompressed, Some(found)) if found.cause == LinkCapacity && own.confidence > Confidence::Low => {
            Finding { confidence: own.confidence.max(confidence), candidates: Vec::new(), ..own }
        }
        (LinkCapacity, _) if !is_as_slow => Finding { confidence: Confidence::Low, ..own },
        // A resolver remembers, a retry gets through, and one picture alone does not fill the line.
        (SlowTransfer | ServerWait | SlowTls, _) if !is_as_slow => Finding { confidence: doubted, ..own },
        // Two views of one delay that name different owners cannot both be certain.
        (_, Some(found))
            if found.cause.is_fault()
                && found.owner != own.owner
                && found.cost_ms >= in_the_page * AS_SLOW =>
        {
            doubted_for(own, found.cause)
        }
        _ => own,
    }
}

fn doubted_for(mut own: Finding, rival: Cause) -> Finding {
    doubt(&mut own, rival);
    own
}

fn holds_an_answer_back(cause: Cause) -> bool {
    use Cause::*;
    matches!(cause, MtuBlackHole | Outage | PacketLoss | Middlebox)
}

fn lacks_intermediate(alone: &Side) -> bool {
    let chain = alone.hops.last().and_then(|hop| hop.tls.as_ref()).map(|tls| &tls.chain[..]);
    alone.error.as_ref().is_some_and(|error| error.code == FailureKind::CertificateUntrusted)
        && matches!(chain, Some([only]) if only.subject != only.issuer)
}

/// Without the browser's sign-in, the answer may be another one altogether.
fn is_same_answer(alone: &Side, request: &LoadRequest) -> bool {
    alone.error.is_none() && alone.response().map(|response| response.status) == request.status
}

fn limits_speed(cause: Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        SendWindow
            | ReceiveWindow
            | NoWindowScaling
            | Http2Window
            | SenderPacing
            | PacketLoss
            | Policer
            | MtuBlackHole
            | BusyLine
            | Middlebox
    )
}
