//! Runs the probes beside one measured transfer, at a pace that it can spare.

use super::{Locating, WORTH_REPEATING};
use crate::measure::Instrument;
use burstscope_fetch::{Event, Fetched, Socket, Watcher};
use burstscope_model::*;
use burstscope_path::{Aim, Controls, FULL_PACE, GENTLE_PACE, Surveyor};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A probe with its headers, and the share of a transfer's speed that probes may take.
const PROBE: Bytes = Bytes(64);
const SHARE_OF_SPEED: f64 = 0.01;
const PACE_EVERY: Millis = Millis(250.0);
/// More than a handshake and a request's headers.
const BODY_HAS_BEGUN: Bytes = Bytes(16_000);

pub(crate) struct TransferProbes {
    surveyor: Surveyor,
    steering: Arc<Steering>,
}

struct Steering {
    inner: Arc<dyn Watcher>,
    controls: Controls,
    traffic: Mutex<Traffic>,
}

/// Of the latest connection.
#[derive(Default)]
struct Traffic {
    /// What got through since the pace was last set, and when that was.
    moved: (Bytes, Option<Time>),
    written: Bytes,
    acked: Bytes,
    /// From the start of a request's body to the last sign of it on its way.
    sending: Option<(Time, Time)>,
}

impl Steering {
    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.traffic.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn moved(&self, at: Time, bytes: Bytes) {
        let moved = &mut self.traffic().moved;
        moved.0 += bytes;
        let lasted = at - *moved.1.get_or_insert(at);
        if lasted >= PACE_EVERY {
            let affordable = (moved.0 / lasted).0 * SHARE_OF_SPEED / f64::from(PROBE);
            self.controls.set_pace(affordable.clamp(GENTLE_PACE, FULL_PACE));
            *moved = (Bytes::ZERO, Some(at));
        }
    }

    fn sent(&self, at: Time, written: Bytes) {
        let mut traffic = self.traffic();
        traffic.written += written;
        if traffic.written >= BODY_HAS_BEGUN {
            traffic.sending.get_or_insert((at, at)).1 = at;
        }
    }
}

impl Watcher for Steering {
    fn about_to_connect(&self, socket: &Socket, local: SocketAddr, remote: SocketAddr) {
        self.inner.about_to_connect(socket, local, remote);
    }

    fn reads_about(&self, bytes: Bytes) {
        self.inner.reads_about(bytes);
    }

    fn sender(&self, at: Time, figures: SenderFigures) {
        let earlier = std::mem::replace(&mut self.traffic().acked, figures.acked);
        self.moved(at, (figures.acked - earlier).max(Bytes::ZERO));
        self.sent(at, Bytes::ZERO);
        self.inner.sender(at, figures);
    }

    fn event(&self, event: Event) {
        match &event {
            Event::Stage { hops, .. } => {
                let connected = hops.last().and_then(Hop::connected);
                if let Some((local, server)) = connected.and_then(|it| Some((it.local?.ip(), it.address))) {
                    self.controls.aim(Aim { local, server });
                }
            }
            Event::Socket(SocketEvent::Connected { .. }) => *self.traffic() = Traffic::default(),
            Event::Socket(SocketEvent::Read { at, length, .. }) => self.moved(*at, *length),
            Event::Socket(SocketEvent::Wrote { at, length, .. }) => self.sent(*at, *length),
            Event::Socket(_) => {}
        }
        self.inner.event(event);
    }
}

impl TransferProbes {
    /// Also returns the watcher that the fetch must be given.
    pub fn of(
        instrument: &Instrument,
        inner: Arc<dyn Watcher>,
    ) -> (Option<TransferProbes>, Arc<dyn Watcher>) {
        let start =
            || Surveyor::start(Millis::ZERO, Path::default(), instrument.computer.interfaces.clone()).ok();
        let Some(surveyor) = (instrument.locating != Locating::Off).then(start).flatten() else {
            return (None, inner);
        };
        let controls = surveyor.controls.clone();
        let steering = Arc::new(Steering { inner, controls, traffic: Mutex::default() });
        (Some(TransferProbes { surveyor, steering: steering.clone() }), steering)
    }

    pub fn finish(self, fetched: &Fetched) -> Option<Path> {
        let origin = fetched.origin;
        let Traffic { written, sending, .. } = std::mem::take(&mut *self.steering.traffic());
        let upload = sending
            .filter(|_| written >= WORTH_REPEATING)
            .map(|(from, until)| Stretch { start_ms: from - origin, end_ms: until - origin });
        // The answer takes the second half of the wait to arrive, so until then none of it is in any queue.
        let on_its_way = fetched.hops.last().and_then(|hop| hop.wait_ms).unwrap_or_default() * 0.5;
        let answered = fetched.first_byte.map(|at| at - origin - on_its_way);
        let idle_until = upload.map(|upload| upload.start_ms).or(answered);
        let first_byte = fetched.first_byte.filter(|_| fetched.body_bytes >= WORTH_REPEATING);
        let download = first_byte.map(|at| Stretch { start_ms: at - origin, end_ms: fetched.ended - origin });
        Some(Path {
            idle: idle_until.map(|end_ms| Stretch { start_ms: Millis::ZERO, end_ms }).into_iter().collect(),
            loaded: upload.into_iter().chain(download).collect(),
            ..self.surveyor.finish()?
        })
    }
}
