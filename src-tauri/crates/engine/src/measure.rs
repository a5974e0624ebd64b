//! One measurement: a fetch, watched live, with the best evidence to be had, and its diagnosis.

use crate::monitor::Monitor;
use crate::packets::{Captured, Packets};
use crate::report::utc;
use crate::{Cancel, Settings};
use burstscope_analysis::{Run, Trace, diagnose};
use burstscope_fetch::{Clock, Ending, Fetched, Fetcher, Options, Target, context_of};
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

pub(crate) type Show<'a> = &'a (dyn Fn(LiveSide) + Sync);

fn source(name: String) -> Source {
    Source { kind: SourceKind::Url, name, connection: None }
}

pub(crate) fn failed(name: String, failure: Failure) -> Side {
    Side { error: Some(failure), ..Side::empty(source(name), Evidence::Socket) }
}

/// Set up once for all the measurements of a test, so that consent is asked once.
pub(crate) struct Instrument {
    pub fetcher: Arc<Fetcher>,
    packets: Option<Arc<Packets>>,
    pub settings: Settings,
    pub cancel: Cancel,
}

impl Instrument {
    pub async fn new(settings: &Settings, cancel: &Cancel) -> Result<Instrument, Failure> {
        let (settings, cancel) = (settings.clone(), cancel.clone());
        let prepared = spawn_blocking(move || {
            let fetcher = Arc::new(Fetcher::new(settings.for_fetch())?);
            Ok(Instrument {
                fetcher,
                packets: Packets::open(settings.options.capture, &cancel).map(Arc::new),
                settings,
                cancel,
            })
        });
        prepared.await.map_err(|error| FailureKind::Internal.about(error))?
    }

    pub async fn measure(&self, target: &Target, show: Show<'_>) -> Side {
        let name = target.name();
        if self.cancel.is_cancelled() {
            return failed(name, FailureKind::Cancelled.about(""));
        }
        let clock = Clock::start();
        let (mut monitor, watcher) = Monitor::new(clock.now(), self.packets.clone());
        let (fetcher, target, cancel) = (self.fetcher.clone(), target.clone(), self.cancel.clone());
        let mut fetching = tokio::spawn(async move { fetcher.fetch(&target, clock, watcher, &cancel).await });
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
                let mut captured = packets.map(|packets| packets.finish(connection));
                let log = captured.as_mut().and_then(|captured| captured.log.take());
                let (trace, caveat) =
                    best_evidence(captured, connection.is_some(), clock.step(), settings.options.capture);
                let traces =
                    if trace.is_some() { [trace, monitor.finish()] } else { [monitor.finish(), None] };
                Side { packets: log, ..conclude(source, fetched, traces, caveat, &settings.for_fetch()) }
            })
            .await
        };
        concluded.await.unwrap_or_else(|error| failed(name, FailureKind::Internal.about(error)))
    }
}

/// The packets' trace where it is sound, and whatever there is to say about the capture.
fn best_evidence(
    captured: Option<Captured>,
    connected: bool,
    clock_step: Millis,
    mode: CaptureMode,
) -> (Option<Trace>, Option<Caveat>) {
    let dropped =
        |drops: u32| (drops > 0).then(|| CaveatKind::CaptureDrops.with(Figures::of(Figure::Count, drops)));
    match captured {
        None => (None, (mode == CaptureMode::Ask).then(|| CaveatKind::CaptureRefused.plain())),
        Some(Captured { trace: None, .. }) => (None, connected.then(|| CaveatKind::CaptureEmpty.plain())),
        Some(_) if clock_step.abs() > LARGEST_CLOCK_STEP => (None, Some(CaveatKind::ClockStepped.plain())),
        Some(Captured { trace, drops, .. }) => (trace.filter(|_| drops <= MOST_DROPS), dropped(drops)),
    }
}

fn conclude(
    source: Source,
    fetched: Fetched,
    [trace, socket]: [Option<Trace>; 2],
    caveat: Option<Caveat>,
    options: &Options,
) -> Side {
    let Fetched { origin, ended, hops, ending, backlog, interruption, .. } = fetched;
    let stopped_waiting = match &ending {
        Ending::Failed(failure) => matches!(failure.code, FailureKind::NoResponse | FailureKind::TlsTimeout),
        ending => *ending == Ending::TimeLimit,
    };
    let run = Run {
        origin,
        hops,
        trace,
        socket,
        ended: Some(ended),
        stopped_waiting,
        own_delay: backlog + interruption,
    };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capture_that_stays_empty_or_is_refused_is_mentioned_only_where_it_matters() {
        let said = |captured, connected, mode| {
            best_evidence(captured, connected, Millis::ZERO, mode).1.map(|caveat| caveat.kind)
        };
        let empty = || Some(Captured { trace: None, drops: 0, log: None });
        assert_eq!(said(empty(), true, CaptureMode::IfPossible), Some(CaveatKind::CaptureEmpty));
        assert_eq!(said(empty(), false, CaptureMode::IfPossible), None);
        assert_eq!(said(None, true, CaptureMode::Ask), Some(CaveatKind::CaptureRefused));
        assert_eq!(said(None, true, CaptureMode::IfPossible), None);
    }
}
