//! What answers our TCP: the site, a proxy, or a filter that speaks in the site's name.
//!
//! A filter answers a connection from nearer than the site is. It may answer probes too, and those say nothing of
//! the way.

use super::onset::Shown;
use super::reading::{FEWEST_SAMPLES, Way, answers, during, level};
use crate::candidates::{Candidates, doubt};
use crate::stats::{TOP_DECILE, greatest, least};
use crate::tcp::RTT_WITH_JITTER;
use burstscope_model::*;

/// A handshake and a ping cross the same links, give or take the time to answer.
const ANSWERING_TIME: Millis = Millis(4.0);
/// Steps take up to this much more than their round trips with jitter, a look-up and the work at both ends.
const SLOWEST_STEPS: f64 = 2.0;
const EITHER_SIDE: [Cause; 2] = [Cause::ServerWait, Cause::Middlebox];
/// A queue that never drained while we probed may stand this many times as high as it wandered.
const UNSEEN_QUEUE: f64 = 4.0;

fn is_impossibly_near(rtt: Millis, known: Millis) -> bool {
    rtt * RTT_WITH_JITTER + ANSWERING_TIME < known
}

/// To whatever answers TCP for the probed server. Of a page only the handshakes tell it: it has other hosts too, and a
/// busy browser may stamp an answer right after its request.
pub fn tcp_rtt(side: &Side) -> Option<Millis> {
    let Some(load) = &side.load else { return side.rtt_ms };
    let to_it =
        load.of_page().iter().filter(|request| request.server == side.server.map(|server| server.ip()));
    least(to_it.filter_map(|request| request.phases.connect_ms).filter(|took| *took > Millis::ZERO))
}

/// Nothing that lies behind the routers can answer much sooner than they do.
pub fn drop_its_answers(side: &Side, path: &mut Path) {
    let Some((end, routers)) = path.hops.split_last_mut().filter(|(end, _)| end.is_end) else { return };
    let is_answered_for = |known: &Millis| tcp_rtt(side).is_some_and(|tcp| is_impossibly_near(tcp, *known));
    // Where the connection itself showed a filter, one router's word is enough.
    let farthest = greatest(routers.iter().filter_map(|hop| least(answers(&hop.samples))));
    let known = if side.has_caveat(CaveatKind::BoxBetween) { farthest } else { outermost(routers) };
    let Some(known) = known.filter(is_answered_for) else { return };
    end.samples.retain(|(_, rtt)| rtt.is_none_or(|rtt| !is_impossibly_near(rtt, known)));
    if end.probe == ProbeKind::Handshake || answers(&end.samples).next().is_none() {
        path.hops.pop();
    }
}

/// The least round trip of the farthest hop that answered something other than a connection to the site.
pub fn outermost(hops: &[PathHop]) -> Option<Millis> {
    let leasts = hops.iter().rev().filter(|hop| hop.probe != ProbeKind::Handshake).filter_map(|hop| {
        least(answers(&hop.samples))
            .filter(|_| answers(&hop.samples).count() >= FEWEST_SAMPLES)
            .map(|rtt| (hop, rtt))
    });
    // A router may be slow to answer for itself, so it takes two to show a distance. The site's word is enough.
    match leasts.take(2).collect::<Vec<_>>()[..] {
        [(hop, rtt), ..] if hop.is_end => Some(rtt),
        [(_, last), (_, before)] => Some(last.min(before)),
        _ => None,
    }
}

/// Also returns how far the site is beyond it.
pub fn end_of(side: &Side, path: &Path) -> (PathEnd, Option<Millis>) {
    if path.end == PathEnd::Proxy || side.hops.last().is_some_and(|hop| hop.proxy.is_some()) {
        // The proxy answers once it has looked the site up and connected to it.
        let setup = side.phases.proxy_setup_ms.zip(tcp_rtt(side));
        return (PathEnd::Proxy, setup.map(|(setup, rtt)| (setup - rtt).positive()));
    }
    let last = path.hops.last();
    // Other traffic may have queued every probe and not the handshake, but then the probes' delay wanders.
    let wander = last.and_then(|hop| {
        let idle = during(&hop.samples, &path.idle);
        Some(level(&idle, TOP_DECILE)? - least(answers(&hop.samples))?)
    });
    let is_boxed = side.has_caveat(CaveatKind::BoxBetween);
    let margin = wander.filter(|_| !is_boxed).unwrap_or_default() * UNSEEN_QUEUE;
    let is_behind_routers = path.hops.len() > 1 && last.is_some_and(|hop| hop.is_end);
    match tcp_rtt(side).zip(outermost(&path.hops)) {
        Some((tcp, probes)) if is_impossibly_near(tcp, probes - margin) => {
            // The last router is only on the way there.
            let farthest = last.and_then(|hop| least(answers(&hop.samples))).unwrap_or(probes);
            (PathEnd::Filter, Some(farthest.max(probes) - tcp))
        }
        Some(_) if is_behind_routers => (PathEnd::Site, None),
        _ if is_boxed => (PathEnd::Filter, None),
        _ => (PathEnd::Site, None),
    }
}

/// A filter takes an upload into its buffers, and is still sending it while we wait for the answer. Returns the speed
/// over all that time, and notes it as loaded.
pub fn follow_upload(side: &Side, path: &mut Path) -> Option<Rate> {
    let transfer =
        side.transfer.as_ref().filter(|it| it.sender == Party::Client && path.end == PathEnd::Filter)?;
    let sending = path.loaded.first_mut()?;
    sending.end_ms = sending.end_ms.max(side.phases.total_ms);
    Some(transfer.bytes / (sending.end_ms - sending.start_ms).max(Millis(1.0)))
}

/// A filter may hold any one request or answer, such as a POST that it scans, and let all others pass.
pub fn doubt_the_server(candidates: &mut Candidates, way: &Way) {
    if let Some(wait) = candidates.get_mut(Cause::ServerWait).filter(|_| way.end == PathEnd::Filter) {
        doubt(wait, Cause::Middlebox);
    }
}

/// Through a filter, one connection must take a short wait for the site's distance. The probes know that distance.
pub fn offer(candidates: &mut Candidates, way: &Way) {
    let side = candidates.side;
    let may_hide = way.end == PathEnd::Filter && candidates.leading_cause() == Cause::RoundTrips;
    let knows_distance = may_hide && way.hops.len() > 1;
    let Some((transfer, rtt)) = side.transfer.as_ref().zip(way.idle_rtt()).filter(|_| knows_distance) else {
        return;
    };
    let took = side.phases.tls_ms.unwrap_or_default() + side.phases.wait_ms.unwrap_or_default();
    let expected = rtt * f64::from(transfer.setup_round_trips);
    if took < expected * SLOWEST_STEPS {
        return;
    }
    let figures = Figures::of(Figure::Duration, took).and(Figure::Expected, expected);
    let cause = Cause::Unexplained;
    candidates.offer_of_path(&[], cause, took - expected, Confidence::Low, figures);
    if let Some(finding) = candidates.get_mut(cause) {
        (finding.party, finding.candidates) = (Party::Unknown, EITHER_SIDE.into());
    }
}

/// A wait for the answer is spent in the filter or at the site, and on no link.
pub fn locate(leader: &Finding, way: &Way) -> Option<Shown> {
    let is_a_wait = leader.candidates == EITHER_SIDE;
    (is_a_wait && way.end == PathEnd::Filter).then(|| Shown {
        suspects: vec![way.the_box(), Place::Site],
        confidence: Confidence::Medium,
        sign: Some(PathSign::Role),
    })
}
