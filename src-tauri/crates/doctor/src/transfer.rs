//! Real fetches from loopback, and what the kernel tells of them.

use crate::site::Site;
use crate::{Tried, Trouble, listed};
use burstscope_capture::{DirectTap, FlowId, Frame, Tap, decode};
use burstscope_fetch::{Clock, Ending, Event, Fetcher, Options, ProxyChoice, Socket, Target, Watcher};
use burstscope_model::{Bytes, Failure, Observation, SenderFigures, SocketEvent, SocketFigures, Time};
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio_util::sync::CancellationToken;

const BODY: usize = 1_000_000;
/// Enough to count as a large request, whose sending is followed.
const FILLER: usize = 32_000;

#[derive(Default)]
struct Seen {
    written: Bytes,
    receiver: Option<SocketFigures>,
    sender: Option<SenderFigures>,
    tap: Option<DirectTap>,
    tap_error: Option<io::Error>,
}

#[derive(Default)]
struct Observer(Mutex<Seen>);

impl Observer {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for Observer {
    fn about_to_connect(&self, socket: &Socket, local: SocketAddr, remote: SocketAddr) {
        let mut seen = self.seen();
        let flow = FlowId { local, remote, whole: false };
        seen.tap_error = seen.tap.as_mut().and_then(|tap| tap.watch(flow, socket).err());
    }

    fn sender(&self, _at: Time, figures: SenderFigures) {
        self.seen().sender = Some(figures);
    }

    fn event(&self, event: Event) {
        let mut seen = self.seen();
        match event {
            Event::Socket(SocketEvent::Wrote { length, .. }) => seen.written += length,
            // The first are those of a connection at rest, whose window must be open.
            Event::Socket(SocketEvent::Figures { figures, .. }) => _ = seen.receiver.get_or_insert(figures),
            _ => {}
        }
    }
}

fn failed(failure: Failure) -> Trouble {
    Trouble::Failed(format!("{}: {}", failure.code.code(), failure.detail))
}

fn fetch(tap: Option<DirectTap>) -> Result<Seen, Trouble> {
    let site = Site::serve("application/octet-stream", &vec![0; BODY])?;
    let target =
        Target::parse(&site.url(""), &[format!("Filler: {}", "x".repeat(FILLER))]).map_err(failed)?;
    let fetcher =
        Fetcher::new(Options { proxy: ProxyChoice::Direct, ..Options::default() }).map_err(failed)?;
    let observer = Arc::new(Observer(Mutex::new(Seen { tap, ..Seen::default() })));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let fetched =
        runtime.block_on(fetcher.fetch(&target, Clock::start(), observer.clone(), &CancellationToken::new()));
    match fetched.ending {
        Ending::Complete if fetched.body_bytes == Bytes::of(BODY) => {
            Ok(std::mem::take(&mut *observer.seen()))
        }
        Ending::Failed(failure) => Err(failed(failure)),
        _ => Err(Trouble::Failed(format!("bytes={} of {BODY}", fetched.body_bytes.0))),
    }
}

pub fn download() -> Tried {
    fetch(None).map(|_| format!("bytes={BODY}"))
}

pub fn socket_figures() -> Tried {
    let figures = fetch(None)?.receiver.ok_or(Trouble::Absent(String::new()))?;
    let detail = listed([
        ("rwnd", figures.window.map(f64::from)),
        ("mss", figures.mss.map(f64::from)),
        ("rtt_ms", figures.smoothed_rtt.map(f64::from)),
        ("out_of_order", figures.out_of_order.map(f64::from).or(figures.out_of_order_packets.map(f64::from))),
    ]);
    judged(figures.window > Some(Bytes::ZERO) && is_segment_size(figures.mss), detail)
}

pub fn sender_figures() -> Tried {
    let seen = fetch(None)?;
    let figures = seen.sender.ok_or(Trouble::Absent(String::new()))?;
    let detail = listed([
        ("written", Some(seen.written.into())),
        ("acked", Some(figures.acked.into())),
        ("cwnd", figures.cwnd.map(f64::from)),
        ("peer_rwnd", figures.peer_window.map(f64::from)),
        ("rwnd_limited_ms", figures.rwnd_limited.map(f64::from)),
    ]);
    judged(
        figures.acked == seen.written && is_segment_size(figures.mss) && figures.cwnd >= figures.mss,
        detail,
    )
}

/// A record that is read at the wrong offsets is unlikely to pass this.
fn is_segment_size(mss: Option<Bytes>) -> bool {
    mss.is_some_and(|mss| (500..=65_535).contains(&mss.0))
}

pub fn capture() -> Tried {
    let packets = Arc::new(AtomicUsize::new(0));
    let counted = packets.clone();
    let sink = Arc::new(move |frame: &Frame| {
        if let Some(Observation::Tcp(_)) = decode(frame) {
            counted.fetch_add(1, Ordering::Relaxed);
        }
    });
    let tap = DirectTap::open(sink).map_err(|error| Trouble::Absent(error.to_string()))?;
    let seen = fetch(Some(tap))?;
    if let Some(error) = seen.tap_error {
        return Err(error.into());
    }
    let dropped = seen.tap.map_or(0, |mut tap| tap.stop());
    let packets = packets.load(Ordering::Relaxed);
    judged(packets > 0, format!("packets={packets} dropped={dropped}"))
}

fn judged(is_sound: bool, detail: String) -> Tried {
    if is_sound { Ok(detail) } else { Err(Trouble::Failed(detail)) }
}
