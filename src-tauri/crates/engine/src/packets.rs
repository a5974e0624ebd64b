//! Collects the packets of a live test, where they can be had.

use crate::Cancel;
use burstscope_analysis::{Flow, Trace};
use burstscope_capture::helper::HelperTap;
use burstscope_capture::{DirectTap, FlowId, Frame, Sink, Tap, decode};
use burstscope_fetch::Socket;
use burstscope_model::{Attempt, Observation};
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CaptureMode {
    Off,
    /// Where this process has the rights already. Never prompts.
    #[default]
    IfPossible,
    /// Failing that, through the helper, with the system's consent.
    Ask,
}

/// By local port.
type Flows = Arc<Mutex<HashMap<u16, Flow>>>;

pub(crate) struct Packets {
    tap: Mutex<Box<dyn Tap>>,
    flows: Flows,
}

pub(crate) struct Captured {
    /// `None` if the capture stayed empty, or saw only one direction.
    pub trace: Option<Trace>,
    pub drops: u32,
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
        let flows = Flows::default();
        let sink = sink_into(flows.clone());
        let tap: Box<dyn Tap> = match DirectTap::open(sink.clone()) {
            Ok(tap) => Box::new(tap),
            Err(_) if mode == CaptureMode::Ask => {
                Box::new(HelperTap::ask(sink, || cancel.is_cancelled()).ok()?)
            }
            Err(_) => return None,
        };
        Some(Packets { tap: Mutex::new(tap), flows })
    }

    /// A flow that cannot be watched simply stays empty.
    pub fn watch(&self, socket: &Socket, local: SocketAddr, remote: SocketAddr) {
        lock(&self.flows).insert(local.port(), Flow::new(local));
        let _ = lock(&self.tap).watch(FlowId { local, remote }, socket);
    }

    /// Ends the capture of one side, of which only the last connection is analysed.
    pub fn finish(&self, connection: Option<&Attempt>) -> Captured {
        let drops = lock(&self.tap).stop();
        let mut flows = std::mem::take(&mut *lock(&self.flows));
        let flow = connection.and_then(|attempt| flows.remove(&attempt.local?.port()));
        Captured { trace: flow.and_then(Flow::finish).filter(Trace::is_whole), drops }
    }
}

fn sink_into(flows: Flows) -> Sink {
    Arc::new(move |frame: &Frame| {
        let Some(Observation::Tcp(packet)) = decode(frame) else { return };
        let mut flows = lock(&flows);
        let port = if flows.contains_key(&packet.to.port()) { packet.to.port() } else { packet.from.port() };
        if let Some(flow) = flows.get_mut(&port) {
            flow.push(&packet);
        }
    })
}
