//! One side's probing, on that side's own time axis, and the downloads that load the path meanwhile.

use super::{SETTLING, WORTH_REPEATING};
use crate::experiments::is_busy;
use crate::measure::Instrument;
use burstscope_fetch::{Clock, Ending, Fetched, Target};
use burstscope_model::*;
use burstscope_path::{Aim, FULL_PACE, GENTLE_PACE, Surveyor};
use futures_util::future::join_all;
use std::time::Duration;
use tokio::task::spawn_blocking;

const LOADING: Millis = Millis(3_000.0);
const MOST_REPEATS: usize = 12;
/// As many as a browser opens to one host, and in all about as many requests as a modest page makes.
const CONNECTIONS_OF_A_PAGE: usize = 6;
const ROUNDS_FOR_A_PAGE: usize = 4;
/// A body is at least this much of its transfer, which counts headers and framing too.
const SAME_FILE: f64 = 0.9;

pub struct ProbeSession<'a> {
    pub instrument: &'a Instrument,
    pub aim: Aim,
    pub clock: Clock,
    pub origin: Time,
    pub deadline: Time,
}

impl ProbeSession<'_> {
    fn now(&self) -> Millis {
        self.clock.now() - self.origin
    }

    fn left(&self) -> Millis {
        (self.deadline - self.clock.now()).positive()
    }

    pub async fn wait(&self, length: Millis) -> Stretch {
        let start_ms = self.now();
        let sleep = tokio::time::sleep(Duration::from_secs_f64(length.min(self.left()).0 / 1e3));
        self.instrument.cancel.run_until_cancelled(sleep).await;
        Stretch { start_ms, end_ms: self.now() }
    }

    /// Probes for as long as `meanwhile` takes, which notes what the line was doing.
    pub async fn probing(&self, mut path: Path, meanwhile: impl AsyncFnOnce(&mut Path)) -> Path {
        // The last survey's last probe may have gone a moment ago.
        self.wait(Millis(1e3 / GENTLE_PACE)).await;
        let interfaces = self.instrument.computer.interfaces.clone();
        let Ok(surveyor) = Surveyor::start(self.now(), path.clone(), interfaces) else { return path };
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

    /// Loads the path as the side did, since more connections could fill a link that it did not: a download and a page
    /// over HTTP/2 have one, and any other page has several. Returns the rounds that got the whole file.
    pub async fn load(&self, side: &Side, target: &Target, path: &mut Path) -> Vec<Trial> {
        let (connections, rounds) = match side.load {
            None => (1, MOST_REPEATS),
            Some(_) if target.variation.copies > 0 => (1, ROUNDS_FOR_A_PAGE),
            Some(_) => (CONNECTIONS_OF_A_PAGE, ROUNDS_FOR_A_PAGE),
        };
        let measured = side.transfer.as_ref().map_or(Bytes::ZERO, |transfer| transfer.bytes);
        let allowed = self.instrument.settings.for_fetch().size_limit - spent_on(side, measured);
        let (mut target, until) =
            (self.pinned(side, target, path), self.clock.now() + LOADING.min(self.left()));
        let (mut bytes, mut flowed, mut whole) = (Bytes::ZERO, Millis::ZERO, Vec::new());
        for _ in 0..rounds {
            let (time_left, bytes_left) = (until - self.clock.now(), allowed - bytes);
            if bytes_left < WORTH_REPEATING || time_left < SETTLING {
                break;
            }
            target.variation.size_limit = Some(bytes_left * (1.0 / connections as f64));
            target.variation.time_limit = Some(Duration::from_secs_f64(time_left.0 / 1e3));
            let round = join_all((0..connections).map(|_| self.instrument.fetch(&target, self.clock))).await;
            let got: Bytes = round.iter().map(|fetched| fetched.body_bytes).sum();
            let first = round.iter().filter_map(|fetched| fetched.first_byte).min();
            let last = round.iter().map(|fetched| fetched.ended).max();
            let is_load = got >= WORTH_REPEATING && round.iter().all(|fetched| is_the_file(side, fetched));
            let Some((first, last)) = first.zip(last).filter(|_| is_load) else { break };
            path.loaded.push(Stretch { start_ms: first - self.origin, end_ms: last - self.origin });
            let took = (last - first).max(Millis(1.0));
            (bytes, flowed) = (bytes + got, flowed + took);
            path.loaded_rate = side.load.is_some().then_some(bytes / flowed);
            if round.iter().any(|fetched| fetched.ending != Ending::Complete) {
                break;
            }
            // A smaller answer, such as an error page, is quicker for that alone.
            whole.extend((got > measured * SAME_FILE).then(|| Trial {
                total_ms: last - round[0].origin,
                setup_ms: Some(first - round[0].origin),
                bytes: got,
                speed_rate: Some(got / took),
                ..Trial::empty(TrialKind::Cold, "")
            }));
        }
        whole
    }
}

/// What the side's runs and experiments have taken of the size limit.
fn spent_on(side: &Side, measured: Bytes) -> Bytes {
    let runs = side.repeats.as_ref().map_or(1, |repeats| repeats.runs.len());
    let trials = side.experiments.iter().flat_map(|experiment| &experiment.trials);
    measured * runs as f64 + trials.map(|trial| trial.bytes).sum()
}

/// Without the browser's cookies, a sign-in form or a refusal may come in place of a page's file.
fn is_the_file(side: &Side, fetched: &Fetched) -> bool {
    let statuses = fetched.hops.iter().filter_map(|hop| Some(hop.response.as_ref()?.status));
    match side.load {
        Some(_) => statuses.filter(|status| *status != 407).eq([200]),
        None => !is_busy(&fetched.hops),
    }
}
