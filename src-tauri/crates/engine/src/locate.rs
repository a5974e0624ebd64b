//! Probes the path while a transfer is measured, then while the line is idle, then under repeats if need be.
//!
//! Nothing is sent before the test has connected. The address is not known sooner, and looking it up
//! early would fill the cache that a slow look-up has to miss.

mod transfer_probes;

pub(crate) use transfer_probes::TransferProbes;

use crate::experiments::is_busy;
use crate::measure::Instrument;
use crate::monitor::Unwatched;
use crate::{Cancel, Settings};
use burstscope_analysis::{cross_check, find_place, still_wanted, weigh_repeats};
use burstscope_fetch::{Clock, Computer, Ending, Fetched, Target};
use burstscope_model::*;
use burstscope_path::{Aim, Describe, FULL_PACE, GENTLE_PACE, Link, Surveyor, source_for};
use futures_util::future::join_all;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::spawn_blocking;

/// For all the sides of a test. It leaves room under the promised 8 s for setting up and judging.
const BUDGET: Millis = Millis(7_000.0);
/// Long enough to meet a radio's stalls twice.
const IDLE: Millis = Millis(2_500.0);
const REPEATING: Millis = Millis(3_000.0);
/// For the last acknowledgements, and for a neighbour's TCP to take the line back.
const SETTLING: Millis = Millis(150.0);
/// Less never gets out of slow start, and repeating it would only count against the site's limits.
const WORTH_REPEATING: Bytes = Bytes(100_000);
const MOST_REPEATS: usize = 12;
/// As many as a browser opens to one host, and in all about as many requests as a modest page makes.
const AT_ONCE_FOR_A_PAGE: usize = 6;
const ROUNDS_FOR_A_PAGE: usize = 4;
/// A body is at least this much of its transfer, which counts headers and framing too.
const SAME_FILE: f64 = 0.9;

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

fn describer(computer: &Arc<Computer>) -> Describe {
    let computer = computer.clone();
    Arc::new(move |local| computer.context(Some(local)).interface)
}

fn flowing(fetched: &Fetched, origin: Time) -> Option<Stretch> {
    let first_byte = fetched.first_byte.filter(|_| fetched.body_bytes >= WORTH_REPEATING)?;
    Some(Stretch { start_ms: first_byte - origin, end_ms: fetched.ended - origin })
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

/// For sides that a browser measured. Nothing was probed meanwhile, so the load is that of their largest file.
pub async fn locate_pages(
    sides: &mut [Side],
    settings: &Settings,
    locating: Locating,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) {
    if locating == Locating::Off {
        return;
    }
    let options = TestOptions { capture: CaptureMode::Off, ..settings.options.clone() };
    let Ok(instrument) = Instrument::new(&Settings { options, ..settings.clone() }, cancel).await else {
        return;
    };
    let targets: Vec<Option<Target>> = sides.iter_mut().map(crate::locate_page::aim).collect();
    complete(&instrument.locating(locating), sides, &targets, progress).await;
}

/// What a download that was cut off still has on its way takes about a round trip under load to arrive.
fn draining(side: &Side, path: &Path) -> Millis {
    let was_cut = side.has_caveat(CaveatKind::SizeLimit) || side.has_caveat(CaveatKind::TimeLimit);
    let latest = path.hops.iter().filter_map(|hop| hop.samples.iter().rev().find_map(|(_, rtt)| *rtt));
    SETTLING + latest.fold(Millis::ZERO, Millis::max) * if was_cut { 2.0 } else { 0.0 }
}

/// One side's probing, on that side's own time axis.
struct ProbeSession<'a> {
    instrument: &'a Instrument,
    aim: Aim,
    clock: Clock,
    origin: Time,
    deadline: Time,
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
    let started = side.started.as_ref().and_then(|started| started.parse::<jiff::Timestamp>().ok());
    let origin = started.map_or(began, |started| Time(started.as_nanosecond() as i64));
    let session =
        ProbeSession { instrument, aim: Aim { local, server }, clock, origin, deadline: began + allowed };
    let (aim, describe) = (session.aim, describer(&instrument.computer));
    let link = spawn_blocking(move || Link::of(aim, &describe)).await.ok().flatten();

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
                match target {
                    Some(target) if side.load.is_some() => session.load_like_a_page(side, target, path).await,
                    Some(target) => repeats = session.repeat(side, target, path).await,
                    None => {}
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

impl ProbeSession<'_> {
    fn now(&self) -> Millis {
        self.clock.now() - self.origin
    }

    fn left(&self) -> Millis {
        (self.deadline - self.clock.now()).positive()
    }

    async fn wait(&self, length: Millis) -> Stretch {
        let start_ms = self.now();
        let sleep = tokio::time::sleep(Duration::from_secs_f64(length.min(self.left()).0 / 1e3));
        self.instrument.cancel.run_until_cancelled(sleep).await;
        Stretch { start_ms, end_ms: self.now() }
    }

    /// Probes for as long as `meanwhile` takes, which notes what the line was doing.
    async fn probing(&self, mut path: Path, meanwhile: impl AsyncFnOnce(&mut Path)) -> Path {
        // The last survey's last probe may have gone a moment ago.
        self.wait(Millis(1e3 / GENTLE_PACE)).await;
        let Ok(surveyor) = Surveyor::start(self.now(), path.clone(), describer(&self.instrument.computer))
        else {
            return path;
        };
        surveyor.controls.set_pace(FULL_PACE);
        surveyor.controls.aim(self.aim);
        meanwhile(&mut path).await;
        match spawn_blocking(move || surveyor.finish()).await {
            Ok(Some(Path { hops, gateway, probes, .. })) => Path { hops, gateway, probes, ..path },
            _ => path,
        }
    }

    /// Another of the name's addresses may lie on another path.
    fn pinned(&self, side: &Side, target: &Target, path: &Path) -> Target {
        let mut target = target.clone();
        if path.end == PathEnd::Site
            && side.hops.len() <= 1
            && side.hops.iter().all(|hop| hop.proxy.is_none())
        {
            target.variation.pinned = target.url.host_str().map(|name| (name.into(), self.aim.server.ip()));
        }
        target
    }

    /// Several at once, since a page's files fill a link together where each alone ends within slow start.
    async fn load_like_a_page(&self, side: &Side, target: &Target, path: &mut Path) {
        let Instrument { fetcher, cancel, settings, .. } = self.instrument;
        let (mut target, until) =
            (self.pinned(side, target, path), self.clock.now() + REPEATING.min(self.left()));
        let (mut bytes, mut flowed) = (Bytes::ZERO, Millis::ZERO);
        for _ in 0..ROUNDS_FOR_A_PAGE {
            let (time_left, bytes_left) = (until - self.clock.now(), settings.for_fetch().size_limit - bytes);
            if bytes_left < WORTH_REPEATING || time_left < SETTLING {
                break;
            }
            target.variation.size_limit = Some(bytes_left * (1.0 / AT_ONCE_FOR_A_PAGE as f64));
            target.variation.time_limit = Some(Duration::from_secs_f64(time_left.0 / 1e3));
            let fetch = |_| Box::pin(fetcher.fetch(&target, self.clock, Arc::new(Unwatched), cancel));
            let round = join_all((0..AT_ONCE_FOR_A_PAGE).map(fetch)).await;
            // Without the browser's cookies, a sign-in form or a refusal may come in the file's place.
            let is_the_file = |fetched: &Fetched| {
                let statuses = fetched.hops.iter().filter_map(|hop| Some(hop.response.as_ref()?.status));
                statuses.filter(|status| *status != 407).eq([200])
            };
            if !round.iter().all(is_the_file) {
                break;
            }
            let got: Bytes = round.iter().map(|fetched| fetched.body_bytes).sum();
            let first = round.iter().filter_map(|fetched| fetched.first_byte).min();
            let last = round.iter().map(|fetched| fetched.ended).max();
            let Some((first, last)) = first.zip(last).filter(|_| got >= WORTH_REPEATING) else { break };
            path.loaded.push(Stretch { start_ms: first - self.origin, end_ms: last - self.origin });
            (bytes, flowed) = (bytes + got, flowed + (last - first));
            path.loaded_rate = Some(bytes / flowed.max(Millis(1.0)));
            if round.iter().any(|fetched| fetched.ending != Ending::Complete) {
                break;
            }
        }
    }

    /// One after the other, as the measured download ran: several at once could fill a link that it did not.
    /// Returns those that got the whole file.
    async fn repeat(&self, side: &Side, target: &Target, path: &mut Path) -> Vec<Trial> {
        let measured = side.transfer.as_ref().map_or(Bytes::ZERO, |transfer| transfer.bytes);
        let runs = side.repeats.as_ref().map_or(1, |repeats| repeats.runs.len());
        let mut bytes_left = self.instrument.settings.for_fetch().size_limit - measured * runs as f64;
        let until = self.clock.now() + REPEATING.min(self.left());
        let mut target = self.pinned(side, target, path);
        let mut whole = Vec::new();
        for _ in 0..MOST_REPEATS {
            let time_left = until - self.clock.now();
            if bytes_left < WORTH_REPEATING || time_left < SETTLING {
                break;
            }
            target.variation.size_limit = Some(bytes_left);
            target.variation.time_limit = Some(Duration::from_secs_f64(time_left.0 / 1e3));
            let Instrument { fetcher, cancel, .. } = self.instrument;
            let fetched = fetcher.fetch(&target, self.clock, Arc::new(Unwatched), cancel).await;
            let Some(stretch) = flowing(&fetched, self.origin) else { break };
            path.loaded.push(stretch);
            bytes_left -= fetched.body_bytes;
            if is_busy(&fetched.hops) || fetched.ending != Ending::Complete {
                break;
            }
            // A smaller answer, such as an error page, is quicker for that alone.
            whole.extend((fetched.body_bytes > measured * SAME_FILE).then(|| Trial {
                total_ms: fetched.ended - fetched.origin,
                setup_ms: fetched.first_byte.map(|at| at - fetched.origin),
                bytes: fetched.body_bytes,
                speed_rate: Some(fetched.body_bytes / (stretch.end_ms - stretch.start_ms).max(Millis(1.0))),
                ..Trial::empty(TrialKind::Cold, "")
            }));
        }
        whole
    }
}
