//! Tests addresses one after the other, never at once: they would share the line.

use crate::monitor::Monitor;
use crate::packets::{CaptureMode, Captured, Packets};
use crate::report::{report_of, utc};
use crate::{Cancel, FetchOptions};
use burstscope_analysis::{Run, Trace, diagnose};
use burstscope_fetch::{Address, Clock, Ending, Fetched, Fetcher, context_of, shown};
use burstscope_model::*;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::spawn_blocking;
use tokio::time::MissedTickBehavior;

const UPDATE_EVERY: Duration = Duration::from_millis(40);
/// Packets carry the wall clock's time; beyond this, it was set during the test and they cannot be trusted.
const LARGEST_CLOCK_STEP: Millis = Millis(20.0);
/// Gaps in a capture are told from losses, but a capture with many is worse evidence than the socket.
const MOST_DROPS: u32 = 50;

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub fetch: FetchOptions,
    pub capture: CaptureMode,
}

/// Never fails as a whole: a side that cannot be measured carries its error, and the others go on.
pub async fn test(
    addresses: &[String],
    settings: &Settings,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Report {
    let tester = Tester::new(settings, cancel).await;
    let mut sides = Vec::new();
    for (index, typed) in (0..).zip(addresses) {
        let show = |live: LiveSide| progress(Progress::Running { side: index, live: Box::new(live) });
        let side = match (Address::parse(typed), &tester) {
            (Ok(address), Ok(tester)) => tester.measure(&address, &show).await,
            (Ok(address), Err(failure)) => failed(shown(&address.url), failure.clone()),
            (Err(failure), _) if failure.code == FailureKind::BadAddress => {
                failed(failure.detail.clone(), failure)
            }
            (Err(failure), _) => failed(format!("{}:", failure.detail), failure),
        };
        progress(Progress::Finished { side: index, result: Box::new(side.clone()) });
        sides.push(side);
    }
    report_of(sides)
}

fn source(name: String) -> Source {
    Source { kind: SourceKind::Url, name, connection: None }
}

fn failed(name: String, failure: Failure) -> Side {
    Side { error: Some(failure), ..Side::empty(source(name), Evidence::Socket) }
}

struct Tester {
    fetcher: Arc<Fetcher>,
    packets: Option<Arc<Packets>>,
    settings: Settings,
    cancel: Cancel,
}

impl Tester {
    async fn new(settings: &Settings, cancel: &Cancel) -> Result<Tester, Failure> {
        let (settings, cancel) = (settings.clone(), cancel.clone());
        let prepared = spawn_blocking(move || {
            let fetcher = Arc::new(Fetcher::new(settings.fetch.clone())?);
            Ok(Tester {
                fetcher,
                packets: Packets::open(settings.capture, &cancel).map(Arc::new),
                settings,
                cancel,
            })
        });
        prepared.await.map_err(|error| FailureKind::Internal.about(error))?
    }

    async fn measure(&self, address: &Address, show: &(dyn Fn(LiveSide) + Sync)) -> Side {
        let side = self.measure_once(address, show).await;
        let offers_no_https = side.hops.len() == 1
            && side
                .error
                .as_ref()
                .is_some_and(|error| matches!(error.code, FailureKind::Refused | FailureKind::TlsFailed));
        let Some(plain) = address.over_plain_http().filter(|_| offers_no_https) else { return side };
        let mut second = self.measure_once(&plain, show).await;
        second.caveats.push(CaveatKind::PlainHttp.plain());
        if second.response().is_some() { second } else { side }
    }

    async fn measure_once(&self, address: &Address, show: &(dyn Fn(LiveSide) + Sync)) -> Side {
        let name = shown(&address.url);
        if self.cancel.is_cancelled() {
            return failed(name, FailureKind::Cancelled.about(""));
        }
        let clock = Clock::start();
        let (mut monitor, watcher) = Monitor::new(clock.now(), self.packets.clone());
        let (fetcher, url, cancel) = (self.fetcher.clone(), address.url.clone(), self.cancel.clone());
        let mut fetching = tokio::spawn(async move { fetcher.fetch(&url, clock, watcher, &cancel).await });
        let mut timer = tokio::time::interval_at(tokio::time::Instant::now() + UPDATE_EVERY, UPDATE_EVERY);
        timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
        let fetched = loop {
            tokio::select! {
                fetched = &mut fetching => break fetched,
                _ = timer.tick() => show(monitor.picture(clock.now())),
            }
        };
        let (packets, settings, source) = (self.packets.clone(), self.settings.clone(), source(name.clone()));
        let concluded = async {
            let fetched = fetched?;
            spawn_blocking(move || {
                let connection = fetched.hops.last().and_then(Hop::connected);
                let captured = packets.map(|packets| packets.finish(connection));
                let (trace, caveats) =
                    best_evidence(captured, monitor, connection.is_some(), clock.step(), settings.capture);
                conclude(source, fetched, trace, caveats, &settings.fetch)
            })
            .await
        };
        concluded.await.unwrap_or_else(|error| failed(name, FailureKind::Internal.about(error)))
    }
}

/// Packets where they are sound, and otherwise the socket, with the reason.
fn best_evidence(
    captured: Option<Captured>,
    monitor: Monitor,
    connected: bool,
    clock_step: Millis,
    mode: CaptureMode,
) -> (Option<Trace>, Option<Caveat>) {
    let dropped =
        |drops: u32| (drops > 0).then(|| CaveatKind::CaptureDrops.with(Figures::of(Figure::Count, drops)));
    let reason = match captured {
        None => (mode == CaptureMode::Ask).then(|| CaveatKind::CaptureRefused.plain()),
        Some(Captured { trace: None, .. }) => connected.then(|| CaveatKind::CaptureEmpty.plain()),
        Some(_) if clock_step.abs() > LARGEST_CLOCK_STEP => Some(CaveatKind::ClockStepped.plain()),
        Some(Captured { drops, .. }) if drops > MOST_DROPS => dropped(drops),
        Some(Captured { trace, drops }) => return (trace, dropped(drops)),
    };
    (monitor.finish(), reason)
}

fn conclude(
    source: Source,
    fetched: Fetched,
    trace: Option<Trace>,
    caveat: Option<Caveat>,
    options: &FetchOptions,
) -> Side {
    let Fetched { origin, ended, hops, ending, backlog, interruption } = fetched;
    let stopped_waiting = match &ending {
        Ending::Failed(failure) => matches!(failure.code, FailureKind::NoResponse | FailureKind::TlsTimeout),
        ending => *ending == Ending::TimeLimit,
    };
    let run =
        Run { origin, hops, trace, ended: Some(ended), stopped_waiting, own_delay: backlog + interruption };
    let mut side = diagnose(source, run);
    side.started = utc(origin);
    side.context = Some(context_of(side.client.map(|client| client.ip())));
    side.caveats.extend(caveat);
    let lasted = |kind: CaveatKind, duration: Millis| kind.with(Figures::of(Figure::Duration, duration));
    side.caveats.extend((backlog >= Millis(1.0)).then(|| lasted(CaveatKind::OwnBacklog, backlog)));
    side.caveats.extend((interruption > Millis::ZERO).then(|| lasted(CaveatKind::Interrupted, interruption)));
    match ending {
        Ending::Complete => {}
        Ending::SizeLimit => {
            side.caveats.push(CaveatKind::SizeLimit.with(Figures::of(Figure::Size, options.size_limit)))
        }
        Ending::TimeLimit => side.caveats.push(lasted(CaveatKind::TimeLimit, options.time_limit.into())),
        Ending::Failed(failure) => side.fail(failure),
    }
    side
}
