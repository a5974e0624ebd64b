//! Follows a running fetch, away from the threads that time it.

use crate::packets::Packets;
use burstscope_analysis::{LiveChart, SocketFlow, Trace};
use burstscope_fetch::{Event, Fetched, Socket, Watcher};
use burstscope_model::{Bytes, Hop, LiveSide, SenderFigures, SocketEvent, Stage, Time};
use std::net::SocketAddr;
use std::sync::{Arc, mpsc};

/// Is told the raw evidence of each measurement, so that a lab can judge one run again.
pub trait FetchRecorder: Send + Sync {
    fn socket(&self, event: &SocketEvent);
    /// In an upload.
    fn sender(&self, at: Time, figures: SenderFigures);
    /// After the last of its events.
    fn fetched(&self, fetched: &Fetched);
}

enum News {
    Fetch(Event),
    Sent(Time, SenderFigures),
}

struct Forwarder {
    events: mpsc::Sender<News>,
    packets: Option<Arc<Packets>>,
}

impl Watcher for Forwarder {
    fn about_to_connect(&self, socket: &Socket, local: SocketAddr, remote: SocketAddr) {
        if let Some(packets) = &self.packets {
            packets.watch(socket, local, remote);
        }
    }

    fn reads_about(&self, bytes: Bytes) {
        self.packets.iter().for_each(|packets| packets.follow_up_to(bytes));
    }

    fn event(&self, event: Event) {
        let _ = self.events.send(News::Fetch(event));
    }

    fn sender(&self, at: Time, figures: SenderFigures) {
        let _ = self.events.send(News::Sent(at, figures));
    }
}

pub(crate) struct Monitor {
    events: mpsc::Receiver<News>,
    origin: Time,
    flow: SocketFlow,
    chart: LiveChart,
    stage: (Stage, Time),
    hops: Vec<Hop>,
    /// When the last request of this hop was sent.
    asked: Option<Time>,
    /// The size of the body, in an upload.
    sends: Option<Bytes>,
    pub recorder: Option<Arc<dyn FetchRecorder>>,
}

impl Monitor {
    pub fn new(origin: Time, packets: Option<Arc<Packets>>) -> (Monitor, Arc<dyn Watcher>) {
        let (sender, events) = mpsc::channel();
        let (flow, chart) = (SocketFlow::default(), LiveChart::new(origin));
        let monitor = Monitor {
            events,
            origin,
            flow,
            chart,
            stage: (Stage::Dns, origin),
            hops: Vec::new(),
            asked: None,
            sends: None,
            recorder: None,
        };
        (monitor, Arc::new(Forwarder { events: sender, packets }))
    }

    pub fn follow_upload(&mut self, bytes: Option<Bytes>) {
        self.sends = bytes;
    }

    fn catch_up(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                News::Fetch(Event::Stage { stage, at, hops }) => {
                    if hops.len() != self.hops.len() {
                        (self.flow, self.chart, self.asked) =
                            (SocketFlow::default(), LiveChart::new(self.origin), None);
                    }
                    self.asked = (stage == Stage::Wait).then_some(at).or(self.asked);
                    (self.stage, self.hops) = ((stage, at), hops);
                }
                News::Sent(at, figures) if self.sends.is_some() => {
                    self.flow.push_sent(at, &figures);
                    self.recorder.iter().for_each(|recorder| recorder.sender(at, figures));
                }
                News::Sent(..) => {}
                News::Fetch(Event::Socket(event)) => {
                    // The last words of an earlier hop's socket may come after this hop has begun.
                    if matches!(event, SocketEvent::Connected { .. }) {
                        self.flow = SocketFlow::default();
                    }
                    self.flow.push(&event);
                    self.recorder.iter().for_each(|recorder| recorder.socket(&event));
                }
            }
        }
    }

    pub fn picture(&mut self, now: Time) -> LiveSide {
        self.catch_up();
        // To the fetch, sending a body is part of waiting for the answer.
        if let Some((asked, bytes)) = self.asked.zip(self.sends) {
            self.chart.catch_up_with_sent(&self.flow, asked);
            let mut live = self.chart.picture(&self.flow, &self.hops, Stage::Transfer, asked, now);
            (live.phases.wait_ms, live.phases.app_wait_ms) = (None, None);
            return LiveSide { expected_bytes: Some(bytes), ..live };
        }
        if let (Some(asked), Stage::Transfer) = (self.asked, self.stage.0) {
            self.chart.catch_up(&self.flow, asked);
        }
        self.chart.picture(&self.flow, &self.hops, self.stage.0, self.stage.1, now)
    }

    pub fn finish(mut self) -> Option<Trace> {
        self.catch_up();
        self.flow.finish()
    }
}
