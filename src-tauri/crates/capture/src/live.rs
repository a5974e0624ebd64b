//! Captures single flows as they happen, one thread each.

use crate::{Frame, platform};
use serde::{Deserialize, Serialize};
use socket2::Socket;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

/// The headers, with room for TLS's record header and the start of a hello. Never a body.
const HEADERS: usize = 192;
/// An offloaded segment, with its headers.
pub(crate) const WHOLE_PACKET: usize = 66_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlowId {
    pub local: SocketAddr,
    pub remote: SocketAddr,
    /// Whole packets rather than their headers, for someone who logs TLS keys to read them with.
    pub whole: bool,
}

impl FlowId {
    pub(crate) fn snap_length(self) -> usize {
        if self.whole { WHOLE_PACKET } else { HEADERS }
    }
}

pub type Sink = Arc<dyn Fn(&Frame) + Send + Sync>;

/// A way to get the packets of our own flows.
pub trait Tap: Send {
    /// Returns once the flow's first packet cannot be missed. `socket` is the flow's, bound and still silent.
    fn watch(&mut self, flow: FlowId, socket: &Socket) -> io::Result<()>;

    /// Ends every watch. Returns, once all packets have reached the sink, how many the system dropped.
    fn stop(&mut self) -> u32;
}

/// One flow on one interface.
pub(crate) trait Source: Send {
    /// `None` after a few milliseconds without a packet.
    fn next(&mut self) -> io::Result<Option<Frame<'_>>>;

    fn drops(&mut self) -> u32;
}

/// Captures in this process, which must have the rights for it.
pub struct DirectTap {
    sink: Sink,
    access: platform::Access,
    running: Vec<(Arc<AtomicBool>, mpsc::Receiver<u32>)>,
}

impl DirectTap {
    /// Fails, without prompting anyone, where this process may not capture.
    pub fn open(sink: Sink) -> io::Result<DirectTap> {
        Ok(DirectTap::with(platform::Access::check(false)?, sink))
    }

    pub(crate) fn with(access: platform::Access, sink: Sink) -> DirectTap {
        DirectTap { sink, access, running: Vec::new() }
    }

    pub(crate) fn start(&mut self, flow: FlowId, sink: Sink) -> io::Result<()> {
        let mut source = self.access.open(flow)?;
        let stop = Arc::new(AtomicBool::new(false));
        let (done, drops) = mpsc::channel();
        self.running.push((stop.clone(), drops));
        std::thread::Builder::new().name("capture".into()).spawn(move || {
            drain(&mut *source, &sink, &stop);
            // Reported first, since closing a capture can take the kernel tens of milliseconds.
            let _ = done.send(source.drops());
        })?;
        Ok(())
    }
}

/// After the stop, only what was already queued is wanted: a flow may well go on.
fn drain(source: &mut dyn Source, sink: &Sink, stop: &AtomicBool) {
    let mut stopped_at = None;
    loop {
        if stop.load(Ordering::Relaxed) {
            stopped_at
                .get_or_insert_with(|| std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i64);
        }
        match source.next() {
            Ok(Some(frame)) if stopped_at.is_none_or(|at| frame.at.0 <= at) => sink(&frame),
            Ok(None) if stopped_at.is_none() => {}
            _ => return,
        }
    }
}

impl Tap for DirectTap {
    fn watch(&mut self, flow: FlowId, _socket: &Socket) -> io::Result<()> {
        self.start(flow, self.sink.clone())
    }

    fn stop(&mut self) -> u32 {
        self.running.iter().for_each(|(stop, _)| stop.store(true, Ordering::Relaxed));
        self.running.drain(..).filter_map(|(_, drops)| drops.recv().ok()).fold(0, u32::saturating_add)
    }
}

impl Drop for DirectTap {
    fn drop(&mut self) {
        self.stop();
    }
}
