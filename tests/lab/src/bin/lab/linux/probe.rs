//! Keeps a fetch's raw socket events, so that one run can be judged with each system's share of the figures.

use anyhow::{Result, anyhow, ensure};
use burstscope_analysis::{Run, SocketFlow, diagnose};
use burstscope_engine::Cancel;
use burstscope_fetch::{Clock, Ending, Event, Fetcher, Options, Target, Watcher};
use burstscope_model::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

#[derive(Serialize, Deserialize)]
pub struct Probe {
    origin: Time,
    ended: Time,
    hops: Vec<Hop>,
    own_delay: Millis,
    events: Vec<SocketEvent>,
}

struct Collector(mpsc::Sender<SocketEvent>);

impl Watcher for Collector {
    fn event(&self, event: Event) {
        if let Event::Socket(event) = event {
            let _ = self.0.send(event);
        }
    }
}

pub fn run(ca_file: PathBuf) -> Result<()> {
    let fetcher = Fetcher::new(Options { ca_file: Some(ca_file), ..Options::default() })
        .map_err(|failure| anyhow!("{failure:?}"))?;
    let (sender, events) = mpsc::channel();
    let (url, cancel) =
        (Target::parse(burstscope_lab::SITE, &[]).map_err(|failure| anyhow!("{failure:?}"))?, Cancel::new());
    let fetched = tokio::runtime::Runtime::new()?.block_on(fetcher.fetch(
        &url,
        Clock::start(),
        Arc::new(Collector(sender)),
        &cancel,
    ));
    ensure!(fetched.ending == Ending::Complete, "{:?}", fetched.ending);
    let mut events: Vec<SocketEvent> = events.try_iter().collect();
    events.drain(
        ..events.iter().rposition(|event| matches!(event, SocketEvent::Connected { .. })).unwrap_or(0),
    );
    let own_delay = fetched.backlog + fetched.interruption;
    let probe = Probe { origin: fetched.origin, ended: fetched.ended, hops: fetched.hops, own_delay, events };
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &probe)?)
}

pub type Reduction = fn(SocketFigures) -> Option<SocketFigures>;

pub const SYSTEMS: [(&str, Reduction); 4] = [
    ("socket, Linux", Some),
    ("socket, macOS's figures", macos),
    ("socket, Windows' figures", windows),
    ("socket, no figures", |_| None),
];

fn out_of_order(all: &SocketFigures) -> Option<Bytes> {
    Some(all.mss? * f64::from(all.out_of_order_packets?))
}

fn macos(all: SocketFigures) -> Option<SocketFigures> {
    let smoothed_rtt = all.smoothed_rtt.map(|rtt| Millis(rtt.0.round()));
    let SocketFigures { window, window_scaling, mss, .. } = all;
    Some(SocketFigures {
        window,
        window_scaling,
        mss,
        smoothed_rtt,
        out_of_order: out_of_order(&all),
        ..SocketFigures::default()
    })
}

fn windows(all: SocketFigures) -> Option<SocketFigures> {
    let unscaled = Some(Bytes(65_535));
    let window = if all.window_scaling == Some(false) { all.window.min(unscaled) } else { all.window };
    Some(SocketFigures {
        window,
        window_scaling: (window > unscaled).then_some(true),
        out_of_order: out_of_order(&all).filter(|bytes| *bytes > Bytes::ZERO),
        out_of_order_packets: None,
        loaded_rtt: None,
        ..all
    })
}

impl Probe {
    pub fn side(&self, reduce: Reduction) -> Side {
        let mut flow = SocketFlow::default();
        for event in &self.events {
            match *event {
                SocketEvent::Figures { at, figures } => {
                    _ = reduce(figures).map(|figures| flow.push(&SocketEvent::Figures { at, figures }))
                }
                _ => flow.push(event),
            }
        }
        let Probe { origin, ended, own_delay, .. } = *self;
        let run = Run {
            origin,
            hops: self.hops.clone(),
            trace: flow.finish(),
            socket: None,
            ended: Some(ended),
            stopped_waiting: false,
            own_delay,
        };
        diagnose(Source { kind: SourceKind::Url, name: burstscope_lab::SITE.into(), connection: None }, run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_analysis::weigh;

    const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../sockets");

    fn recording(name: &str) -> Probe {
        let unpacked = flate2::read::GzDecoder::new(std::fs::File::open(format!("{FOLDER}/{name}")).unwrap());
        serde_json::from_reader(std::io::BufReader::new(unpacked)).unwrap()
    }

    /// Kept draws in which a socket's view is easily misread. Their names give their true causes.
    #[test]
    fn hard_recordings_get_their_true_cause_with_each_systems_figures() {
        for file in std::fs::read_dir(FOLDER).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let probe = recording(&name);
            for (system, reduce) in &SYSTEMS[..3] {
                assert_eq!(
                    Some(probe.side(*reduce).verdict.cause.code()),
                    name.split('.').nth(1),
                    "{name}, {system}"
                );
            }
        }
    }

    #[test]
    fn doubted_loss_turns_out_a_policer_if_connections_share_a_speed_that_a_pause_outruns() {
        let trial = |kind, speed, peak| Trial {
            kind,
            label: String::new(),
            error: None,
            total_ms: Millis(1600.0),
            setup_ms: None,
            bytes: Bytes(2_000_000),
            speed_rate: Some(Rate(speed)),
            peak_rate: Some(Rate(peak)),
            connections: 1,
            lost_packets: Some(40),
            verdict: None,
        };
        let mut side = recording("cubic-in-pairs.packet_loss.json.gz").side(SYSTEMS[0].1);
        assert_eq!(side.findings[0].candidates, [Cause::LinkCapacity, Cause::Policer]);

        let shared = [1.3e6, 1.2e6].map(|speed| trial(TrialKind::Connections, speed, speed));
        weigh(&mut side, ExperimentKind::Parallel, shared.into(), None);
        assert_eq!(side.verdict.cause, Cause::LinkCapacity);

        let paused = [TrialKind::AtOnce, TrialKind::AfterPause].map(|kind| trial(kind, 1.3e6, 3.2e6));
        weigh(&mut side, ExperimentKind::Pause, paused.into(), None);
        assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::Policer, Confidence::Medium));
        assert!(side.experiments.iter().all(|experiment| experiment.effect == Some(Effect::Changed)));
    }
}
