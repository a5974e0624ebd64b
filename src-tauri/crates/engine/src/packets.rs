//! Collects the packets of a live test, where they can be had.

use crate::Cancel;
use burstscope_analysis::{Flow, Trace};
use burstscope_capture::helper::HelperTap;
use burstscope_capture::log::LogWriter;
use burstscope_capture::{DirectTap, FlowId, Frame, Sink, Tap, decode};
use burstscope_fetch::{Socket, logs_keys};
use burstscope_model::{Attempt, Bytes, CaptureMode, Flags, Observation, Packet, Seq};
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A proxy's own answer comes before the bytes that the fetch counts.
const PROXY_ANSWER: Bytes = Bytes(16 * 1024);

/// Where in the server's data each packet lies. Sequence numbers wrap, so each is counted from the one before.
#[derive(Default)]
struct Position {
    last: Option<Seq>,
    offset: Bytes,
}

impl Position {
    /// Where the server's packet begins, or up to where our own acknowledges.
    fn of(&mut self, packet: &Packet, is_ours: bool) -> Bytes {
        if packet.flags.has(Flags::ACK) {
            let seq = if is_ours { packet.ack } else { packet.seq };
            self.offset += Bytes(self.last.replace(seq).map_or(0, |last| seq.since(last)));
        }
        self.offset
    }
}

struct Seen {
    /// By local port.
    flows: HashMap<u16, (Flow, Position)>,
    log: LogWriter,
    /// Past this, a flow only fills a buffer that nobody will read.
    enough: Bytes,
}

impl Default for Seen {
    fn default() -> Seen {
        Seen { flows: HashMap::new(), log: LogWriter::new(logs_keys()), enough: Bytes(i64::MAX) }
    }
}

pub(crate) struct Packets {
    tap: Mutex<Box<dyn Tap>>,
    seen: Arc<Mutex<Seen>>,
}

pub(crate) struct Captured {
    /// `None` if the capture stayed empty, or saw only one direction.
    pub trace: Option<Trace>,
    pub drops: u32,
    pub log: Option<LogWriter>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Packets {
    /// Blocks while the system asks for consent.
    pub fn open(mode: CaptureMode, cancel: &Cancel) -> Option<Packets> {
        if mode == CaptureMode::Off {
            return None;
        }
        let seen: Arc<Mutex<Seen>> = Arc::default();
        let sink = sink_into(seen.clone());
        let direct = DirectTap::open(sink.clone())
            .inspect_err(|error| tracing::info!(%error, mode = mode.code(), "no capture by this process"));
        let tap: Box<dyn Tap> = match direct {
            Ok(tap) => Box::new(tap),
            Err(_) if mode == CaptureMode::Ask => {
                let asked = HelperTap::ask(sink, || cancel.is_cancelled());
                Box::new(asked.inspect_err(|error| tracing::warn!(%error, "no capture by the helper")).ok()?)
            }
            Err(_) => return None,
        };
        Some(Packets { tap: Mutex::new(tap), seen })
    }

    /// A flow that cannot be watched simply stays empty.
    pub fn watch(&self, socket: &Socket, local: SocketAddr, remote: SocketAddr) {
        lock(&self.seen).flows.insert(local.port(), (Flow::of_our_own(local), Position::default()));
        let _ = lock(&self.tap).watch(FlowId { local, remote, whole: logs_keys() }, socket);
    }

    pub fn follow_up_to(&self, bytes: Bytes) {
        lock(&self.seen).enough = bytes + PROXY_ANSWER;
    }

    /// Ends the capture of one side, of which only the last connection is analysed.
    pub fn finish(&self, connection: Option<&Attempt>) -> Captured {
        let drops = lock(&self.tap).stop();
        let Seen { mut flows, log, .. } = std::mem::take(&mut *lock(&self.seen));
        let flow = connection.and_then(|attempt| flows.remove(&attempt.local?.port()));
        Captured {
            trace: flow.and_then(|(flow, _)| flow.finish()).filter(Trace::is_whole),
            drops,
            log: Some(log),
        }
    }
}

fn sink_into(seen: Arc<Mutex<Seen>>) -> Sink {
    Arc::new(move |frame: &Frame| {
        let Some(Observation::Tcp(packet)) = decode(frame) else { return };
        let Seen { flows, log, enough } = &mut *lock(&seen);
        let is_ours = !flows.contains_key(&packet.to.port());
        if let Some((flow, position)) = flows.get_mut(&if is_ours { packet.from } else { packet.to }.port()) {
            if position.of(&packet, is_ours) > *enough {
                return;
            }
            flow.push(&packet);
        }
        log.push(frame);
    })
}
