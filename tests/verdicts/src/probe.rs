//! A fetch's raw socket events, so that one run can be judged again, and with each system's share of the figures.

use burstscope_analysis::{Run, SocketFlow, Trace, diagnose_among};
use burstscope_model::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Probe {
    pub origin: Time,
    pub ended: Time,
    pub hops: Vec<Hop>,
    pub own_delay: Millis,
    #[serde(default)]
    pub reached_time_limit: bool,
    pub failure: Option<Failure>,
    /// Those of the last hop's socket.
    pub events: Vec<SocketEvent>,
    /// In an upload: the samples of what it sent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sent: Vec<(Time, SenderFigures)>,
}

/// Linux's figures, cut down to those that a system offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Linux,
    Macos,
    Windows,
    /// None at all, as under Wine.
    Bare,
}

impl System {
    fn reduce(self, all: SocketFigures) -> Option<SocketFigures> {
        match self {
            System::Linux => Some(all),
            System::Macos => macos(all),
            System::Windows => windows(all),
            System::Bare => None,
        }
    }
}

fn out_of_order(all: &SocketFigures) -> Option<Bytes> {
    Some(all.mss? * f64::from(all.out_of_order_packets?))
}

fn macos(all: SocketFigures) -> Option<SocketFigures> {
    let smoothed_rtt = all.smoothed_rtt.map(|rtt| Millis(rtt.0.round()));
    let SocketFigures { window, window_scaling, mss, repeats, .. } = all;
    Some(SocketFigures {
        repeats,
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
        out_of_order: None,
        out_of_order_packets: None,
        loaded_rtt: None,
        ..all
    })
}

impl Probe {
    pub fn gave_up(&self) -> bool {
        self.reached_time_limit || self.failure.is_some()
    }

    /// As a live test would conclude, with the connection's packets if it had them.
    pub fn side(&self, system: System, packets: Option<Trace>) -> Side {
        self.side_among(Cause::ALL, system, packets)
    }

    /// The same, as if no other causes were known.
    pub fn side_among(&self, catalogue: &[Cause], system: System, packets: Option<Trace>) -> Side {
        let mut flow = SocketFlow::default();
        for event in &self.events {
            match *event {
                SocketEvent::Figures { at, figures } => {
                    _ = system.reduce(figures).map(|figures| flow.push(&SocketEvent::Figures { at, figures }))
                }
                _ => flow.push(event),
            }
        }
        for (at, figures) in self.sent.iter().filter(|_| system != System::Bare) {
            let sacked = figures.sacked.filter(|_| system == System::Linux);
            flow.push_sent(*at, &SenderFigures { sacked, ..*figures });
        }
        let run = Run {
            origin: self.origin,
            hops: self.hops.clone(),
            trace: packets,
            socket: flow.finish(),
            ended: Some(self.ended),
            stopped_waiting: self.reached_time_limit,
            own_delay: self.own_delay,
        };
        let name = self.hops.first().and_then(|hop| hop.url.clone()).unwrap_or_default();
        let mut side = diagnose_among(
            catalogue,
            Source { kind: SourceKind::Url, name, connection: None },
            run.ended_by(self.failure.as_ref()),
        );
        self.failure
            .iter()
            .for_each(|failure| burstscope_analysis::conclude_failed(&mut side, failure.clone()));
        side
    }

    pub fn read(path: &std::path::Path) -> anyhow::Result<Probe> {
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(path)?))?;
        Ok(serde_json::from_str(&text)?)
    }
}
