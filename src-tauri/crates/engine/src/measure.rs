//! One measurement: a fetch, watched live, with the best evidence to be had, and its diagnosis.

use crate::evidence::sound_packets;
use crate::locate::{Locating, TransferProbes};
use crate::monitor::Monitor;
use crate::packets::Packets;
use crate::report::utc;
use crate::{Cancel, Settings, landing, logging};
use burstscope_analysis::{Run, Trace, diagnose};
use burstscope_capture::log::{LogWriter, Packing};
use burstscope_fetch::{Clock, Computer, Ending, Fetched, Fetcher, Options, Target, Unwatched};
use burstscope_model::*;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::spawn_blocking;
use tokio::time::MissedTickBehavior;
use url::Url;

const UPDATE_EVERY: Duration = Duration::from_millis(40);

pub(crate) type Show<'a> = &'a (dyn Fn(LiveSide) + Sync);

pub(crate) fn source(name: String) -> Source {
    Source { kind: SourceKind::Url, name, connection: None }
}

pub(crate) fn failed(name: String, failure: Failure) -> Side {
    Side { error: Some(failure), ..Side::empty(source(name), Evidence::Socket) }
}

/// Set up once for all the measurements of a test, so that consent is asked once.
pub(crate) struct Instrument {
    pub fetcher: Arc<Fetcher>,
    packets: Option<Arc<Packets>>,
    pub computer: Arc<Computer>,
    pub locating: Locating,
    pub settings: Settings,
    pub cancel: Cancel,
}

impl Instrument {
    pub async fn new(settings: &Settings, cancel: &Cancel) -> Result<Instrument, Failure> {
        let (settings, cancel) = (settings.clone(), cancel.clone());
        let fetcher = Arc::new(settings.fetcher().await?);
        let prepared = spawn_blocking(move || Instrument {
            fetcher,
            computer: Arc::new(Computer::read()),
            packets: Packets::open(settings.options.capture, &cancel).map(Arc::new),
            locating: Locating::Off,
            settings,
            cancel,
        });
        prepared.await.map_err(|error| FailureKind::Internal.about(error))
    }

    /// For tests on socket evidence, so that nobody is asked for consent.
    pub async fn without_capture(settings: &Settings, cancel: &Cancel) -> Result<Instrument, Failure> {
        let options = TestOptions { capture: CaptureMode::Off, ..settings.options.clone() };
        Instrument::new(&Settings { options, ..settings.clone() }, cancel).await
    }

    /// A fetch that is not analysed.
    pub async fn fetch(&self, target: &Target, clock: Clock) -> Fetched {
        Box::pin(self.fetcher.fetch(target, clock, Arc::new(Unwatched), &self.cancel)).await
    }

    pub fn locating(self, locating: Locating) -> Instrument {
        Instrument { locating, ..self }
    }

    pub async fn measure(&self, target: &Target, show: Show<'_>) -> Side {
        self.measure_to_end(target, show).await.0
    }

    /// Also returns where the redirects led, with its secrets.
    pub async fn measure_to_end(&self, target: &Target, show: Show<'_>) -> (Side, Url) {
        let (name, needs_secrets) = (target.name(), target.has_secrets());
        if self.cancel.is_cancelled() {
            return (failed(name, FailureKind::Cancelled.about("")), target.url.clone());
        }
        logging::begins("measuring", &name);
        let clock = Clock::start();
        let (mut monitor, watcher) = Monitor::new(clock.now(), self.packets.clone());
        let copies = target.variation.copies;
        let (asked, sends) = (target.url.clone(), target.upload().map(|upload| upload.size()));
        monitor.follow_upload(sends);
        monitor.recorder = self.settings.recorder.clone();
        let (probes, watcher) = TransferProbes::of(self, watcher);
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
        let (packets, computer, settings) =
            (self.packets.clone(), self.computer.clone(), self.settings.clone());
        let source = source(name.clone());
        let landed = fetched.as_ref().map_or(&asked, |fetched| &fetched.final_url).clone();
        let concluded = async {
            let fetched = fetched?;
            spawn_blocking(move || {
                let path = probes.and_then(|probes| probes.finish(&fetched));
                let mut captured =
                    packets.map(|packets| packets.finish(fetched.hops.last().and_then(Hop::connected)));
                let log = captured.as_mut().and_then(|captured| captured.log.take());
                let packing = log.map(LogWriter::finish_in_background);
                let socket = monitor.finish();
                settings.recorder.iter().for_each(|recorder| recorder.fetched(&fetched));
                let read = socket.as_ref().map(|socket| socket.received_by(fetched.ended));
                let (packets, caveat) = sound_packets(captured, read, clock.step(), settings.options.capture);
                // Under the TLS to a proxy, packets show nothing of the site's handshake and requests.
                let packets = packets.filter(|_| !fetched.hops.last().is_some_and(|hop| hop.tls_to_proxy));
                let mut side = with_ending(source, &fetched, packets, socket, &settings.for_fetch());
                side.caveats.extend(caveat.into_iter().chain(with_copies(&side, copies)));
                side.caveats.extend(fetched.has_failed_script.then(|| CaveatKind::ProxyScriptFailed.plain()));
                side.instead = landing::in_place_of(&asked, sends, &fetched, &side);
                side.context = Some(computer.context(side.client.map(|client| client.ip())));
                burstscope_analysis::conclude(&mut side);
                Side { packets: packing.and_then(Packing::wait), path, needs_secrets, ..side }
            })
            .await
        };
        (concluded.await.unwrap_or_else(|error| failed(name, FailureKind::Internal.about(error))), landed)
    }
}

fn with_copies(side: &Side, copies: u32) -> Option<Caveat> {
    let is_http2 = side.response()?.protocol.as_deref() == Some("HTTP/2");
    (is_http2 && copies > 0).then(|| CaveatKind::SeveralRequests.with(Figures::of(Figure::Count, copies + 1)))
}

/// The analysis of a fetch, by its packets where there are any.
pub(crate) fn diagnosed(
    source: Source,
    fetched: &Fetched,
    packets: Option<Trace>,
    socket: Option<Trace>,
) -> Side {
    let stopped_waiting = fetched.ending == Ending::TimeLimit;
    let (origin, hops, ended) = (fetched.origin, fetched.hops.clone(), Some(fetched.ended));
    let own_delay = fetched.backlog + fetched.interruption;
    diagnose(
        source,
        Run { origin, hops, trace: packets, socket, ended, stopped_waiting, own_delay }
            .ended_by(fetched.failure()),
    )
}

fn with_ending(
    source: Source,
    fetched: &Fetched,
    packets: Option<Trace>,
    socket: Option<Trace>,
    options: &Options,
) -> Side {
    let Fetched { origin, backlog, interruption, .. } = *fetched;
    let mut side = Side { started: utc(origin), ..diagnosed(source, fetched, packets, socket) };
    let lasted = |kind: CaveatKind, duration: Millis| kind.with(Figures::of(Figure::Duration, duration));
    side.caveats.extend((backlog >= Millis(1.0)).then(|| lasted(CaveatKind::OwnBacklog, backlog)));
    side.caveats.extend((interruption > Millis::ZERO).then(|| lasted(CaveatKind::Interrupted, interruption)));
    match &fetched.ending {
        Ending::Complete => {}
        Ending::SizeLimit => {
            side.caveats.push(CaveatKind::SizeLimit.with(Figures::of(Figure::Size, options.size_limit)))
        }
        Ending::TimeLimit => side.caveats.push(lasted(CaveatKind::TimeLimit, options.time_limit.into())),
        Ending::Failed(failure) => side.error = Some(failure.clone()),
    }
    side
}
