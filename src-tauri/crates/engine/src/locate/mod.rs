//! Probes the path while a transfer is measured, then while the line is idle, then under repeats if need be.
//!
//! Nothing is sent before the test has connected. The address is not known sooner, and looking it up
//! early would fill the cache that a slow look-up has to miss.

mod page;
mod session;
mod transfer_probes;

pub(crate) use page::{PageLocator, copies_of};
pub(crate) use transfer_probes::TransferProbes;

use crate::measure::Instrument;
use burstscope_analysis::{cross_check, find_place, still_wanted, weigh_repeats};
use burstscope_fetch::{Clock, Target};
use burstscope_model::*;
use burstscope_path::{Aim, Link, source_for};
use session::ProbeSession;
use tokio::task::spawn_blocking;

/// For all the sides of a test. It leaves room under the promised 8 s for setting up and judging.
const BUDGET: Millis = Millis(7_000.0);
/// Long enough to meet a radio's stalls twice.
const IDLE: Millis = Millis(2_500.0);
/// For the last acknowledgements, and for a neighbour's TCP to take the line back.
const SETTLING: Millis = Millis(150.0);
/// Less never gets out of slow start, and repeating it would only count against the site's limits.
const WORTH_REPEATING: Bytes = Bytes(100_000);

/// Whether a test also finds out where the trouble is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locating {
    #[default]
    Off,
    On,
    /// For tests that run unattended: a download that went well is not repeated.
    Sparingly,
}

/// What a side's times count from.
fn origin_of(side: &Side) -> Option<Time> {
    Some(Time(side.started.as_ref()?.parse::<jiff::Timestamp>().ok()?.as_nanosecond() as i64))
}

/// Finishes the probing of sides that were measured from `targets`, and concludes their places.
pub(crate) async fn complete(
    instrument: &Instrument,
    sides: &mut [Side],
    targets: &[Option<Target>],
    progress: &(dyn Fn(Progress) + Sync),
) {
    if instrument.locating == Locating::Off {
        return;
    }
    let clock = Clock::start();
    let (deadline, count) = (clock.now() + BUDGET, sides.len());
    let mut order: Vec<(u32, &mut Side, Option<&Target>)> = (0..)
        .zip(sides.iter_mut())
        .zip(targets)
        .map(|((index, side), it)| (index, side, it.as_ref()))
        .collect();
    // A healthy side goes first and gets little, so that the rest is left for the one in trouble.
    let is_healthy = |side: &Side| side.verdict.cause == Cause::RoundTrips;
    let has_trouble = order.iter().any(|(_, side, _)| !is_healthy(side));
    order.sort_by_key(|(_, side, _)| !is_healthy(side));
    for (done, (index, side, target)) in order.into_iter().enumerate() {
        let even_share = (deadline - clock.now()) * (1.0 / (count - done) as f64);
        let allowed = if has_trouble && is_healthy(side) { even_share * 0.5 } else { even_share };
        progress(Progress::Locating { side: index });
        survey(instrument, side, target, clock, allowed).await;
        find_place(side);
    }
    cross_check(sides);
}

/// What a download that was cut off still has on its way takes about a round trip under load to arrive.
fn draining(side: &Side, path: &Path) -> Millis {
    let was_cut = side.has_caveat(CaveatKind::SizeLimit) || side.has_caveat(CaveatKind::TimeLimit);
    let latest = path.hops.iter().filter_map(|hop| hop.samples.iter().rev().find_map(|(_, rtt)| *rtt));
    SETTLING + latest.fold(Millis::ZERO, Millis::max) * if was_cut { 2.0 } else { 0.0 }
}

async fn survey(
    instrument: &Instrument,
    side: &mut Side,
    target: Option<&Target>,
    clock: Clock,
    allowed: Millis,
) {
    let began = clock.now();
    let Some(server) = side.server.filter(|_| !instrument.cancel.is_cancelled()) else { return };
    let Some(local) = side.client.map(|client| client.ip()).or_else(|| source_for(server)) else { return };
    let (aim, origin) = (Aim { local, server }, origin_of(side).unwrap_or(began));
    let session = ProbeSession { instrument, aim, clock, origin, deadline: began + allowed };
    let link = Link::of(aim, &instrument.computer.interfaces);
    let path = side.path.take().unwrap_or_default();
    // Toward this computer itself there is no path to wait for.
    let usual_idle = if server.ip().is_loopback() { SETTLING } else { IDLE.min(allowed * 0.4) };
    let drained = draining(side, &path).min(allowed * 0.3);
    let mut counters = None;
    let mut path = session
        .probing(path, async |path| {
            session.wait(drained).await;
            let before = link.as_ref().and_then(Link::traffic);
            path.idle.push(session.wait(usual_idle).await);
            counters = before.zip(link.as_ref().and_then(Link::traffic));
        })
        .await;
    path.link = spawn_blocking(move || link.map(|link| link.facts(counters))).await.ok().flatten();
    side.path = Some(path);

    let wanted = still_wanted(side);
    let is_spared = instrument.locating == Locating::Sparingly && side.verdict.cause == Cause::RoundTrips;
    let target = target.filter(|_| wanted.load && !is_spared && may_repeat(side));
    let mut path = side.path.take().unwrap_or_default();
    let mut repeats = Vec::new();
    if !server.ip().is_loopback() && (target.is_some() || wanted.idle_time) {
        path = session
            .probing(path, async |path| {
                if let Some(target) = target {
                    repeats = session.load(side, target, path).await;
                }
                if wanted.idle_time {
                    session.wait(if target.is_some() { SETTLING * 4.0 } else { Millis::ZERO }).await;
                    path.idle.push(session.wait(allowed).await);
                }
            })
            .await;
    }
    weigh_repeats(side, repeats);
    side.path = Some(Path { added_ms: clock.now() - began, ..path });
}

/// An upload is sent once, as the user allowed it, and a download in its place would load the other direction.
fn may_repeat(side: &Side) -> bool {
    let is_large_download = |it: &TransferFacts| it.sender == Party::Server && it.bytes >= WORTH_REPEATING;
    let is_large = side.load.is_some() || side.transfer.as_ref().is_some_and(is_large_download);
    is_large
        && side.upload.is_none()
        && side.error.is_none()
        && side.response().is_none_or(|response| response.status < 400)
}
