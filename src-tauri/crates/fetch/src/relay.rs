//! Carries bytes between the HTTP client's pipe and our TCP socket, and reports each read and write.
//!
//! It has a thread of its own, so that decrypting never delays a read's timestamp, and it reads eagerly into
//! a large buffer, so that we are never the slow reader that we would report.

use crate::allowance::Allowance;
use crate::journal::{Event, Journal};
use crate::platform;
use crate::proxy::Sealing;
use crate::sender::Sender;
use burstscope_model::{Bytes, PAYLOAD_HEAD, SocketEvent, SocketFigures, Time};
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream};
use tokio::net::TcpStream;
use tokio::net::tcp::ReadHalf;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::MissedTickBehavior;
use tokio_util::either::Either;

const LARGEST_READ: usize = 256 * 1024;
/// Each way. A whole read fits, and an upload runs no further ahead of the socket.
const PIPE: usize = LARGEST_READ;
/// A quarter of a second of a gigabit line.
const BUFFER: usize = 32 << 20;
/// Data behind a hole wakes no reader, so the kernel is also asked this often.
const ASK_EVERY: Duration = Duration::from_millis(2);

/// Our socket, bare or under the TLS to a proxy.
pub(crate) type Wire = Either<TcpStream, Box<tokio_rustls::client::TlsStream<TcpStream>>>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Closing {
    Orderly,
    Reset,
    /// The other end stopped answering, or the way to it is gone.
    Lost,
}

pub(crate) struct Relay {
    ending: Arc<OnceLock<Closing>>,
    _stop: oneshot::Sender<()>,
}

impl Relay {
    /// Returns the client's end of the pipe too.
    pub fn start(
        wire: Wire,
        connected: SocketEvent,
        allowance: Allowance,
        journal: Journal,
    ) -> io::Result<(Relay, DuplexStream)> {
        let (stream, sealing) = match wire {
            Either::Left(stream) => (stream, None),
            Either::Right(secured) => {
                let (stream, session) = secured.into_inner();
                (stream, Some(Sealing::new(session)))
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (stream, ending) = (stream.into_std()?, Arc::new(OnceLock::new()));
        let opened = {
            let _inside = runtime.enter();
            TcpStream::from_std(stream)
        };
        let stream = match opened {
            Ok(opened) => opened,
            Err(error) => {
                runtime.shutdown_background();
                return Err(error);
            }
        };
        let (stop, stopped) = oneshot::channel();
        let (clients_end, pipe) = tokio::io::duplex(PIPE);
        let relay = Relay { ending: ending.clone(), _stop: stop };
        journal.watcher.event(Event::Socket(connected));
        std::thread::Builder::new().name("relay".into()).spawn(move || {
            // A read's time stands for its data's arrival, on a busy computer too.
            let _promptly = platform::Promptly::wake_this_thread();
            runtime.block_on(async {
                tokio::select! {
                    biased;
                    _ = stopped => {}
                    _ = carry(pipe, stream, sealing.as_ref(), allowance, &journal, &ending) => {}
                }
            });
        })?;
        Ok((relay, clients_end))
    }

    /// `None` while the server's side is open.
    pub fn closing(&self) -> Option<Closing> {
        self.ending.get().copied()
    }
}

async fn carry(
    pipe: DuplexStream,
    mut stream: TcpStream,
    sealing: Option<&Sealing>,
    allowance: Allowance,
    journal: &Journal,
    ending: &OnceLock<Closing>,
) -> io::Result<()> {
    let (mut from_client, mut to_client) = tokio::io::split(pipe);
    let (from_server, to_server) = stream.split();
    let sender = Sender::new(to_server.as_ref());
    let (queue, queued) = mpsc::unbounded_channel();
    let room = Semaphore::new(BUFFER);
    let receiving = async {
        let received = receive(from_server, sealing, &queue, &room, allowance, journal).await;
        ending.get_or_init(|| match received.map_err(|error| error.kind()) {
            Ok(()) => Closing::Orderly,
            Err(io::ErrorKind::ConnectionReset | io::ErrorKind::BrokenPipe) => Closing::Reset,
            Err(_) => Closing::Lost,
        });
        drop(queue);
    };
    let inbound = async {
        tokio::join!(receiving, deliver(queued, &mut to_client, &room)).1?;
        to_client.shutdown().await?;
        std::future::pending().await
    };
    // A failed write must not cut short what the server has already sent.
    let outbound = async {
        let sent = send(&mut from_client, &sender, sealing, journal).await;
        // The kernel tells of an error once, so after this the reader would see an orderly end.
        match sent.map_err(|error| error.kind()) {
            Ok(()) | Err(io::ErrorKind::BrokenPipe) => {}
            Err(io::ErrorKind::ConnectionReset) => _ = ending.set(Closing::Reset),
            Err(_) => _ = ending.set(Closing::Lost),
        }
        // A server may answer and close in the middle of an upload. If its write failed or hung, the client would
        // never read that answer.
        tokio::io::copy(&mut from_client, &mut tokio::io::sink()).await?;
        std::future::pending().await
    };
    tokio::select! {
        result = inbound => result,
        result = outbound => result,
        never = sender.report(journal) => match never {},
    }
}

async fn send(
    mut client: impl AsyncRead + Unpin,
    server: &Sender<'_>,
    sealing: Option<&Sealing>,
    journal: &Journal,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    loop {
        // However the client goes, that says nothing about the server.
        let count = client.read(&mut buffer).await.unwrap_or(0);
        if count == 0 {
            return Ok(());
        }
        let bytes = &buffer[..count];
        let wrote =
            SocketEvent::Wrote { at: journal.clock.now(), length: Bytes::of(bytes.len()), head: head(bytes) };
        journal.watcher.event(Event::Socket(wrote));
        let sealed = sealing.map(|sealing| sealing.seal(bytes)).transpose()?;
        server.write_all(sealed.as_deref().unwrap_or(bytes)).await?;
    }
}

async fn receive(
    mut server: ReadHalf<'_>,
    sealing: Option<&Sealing>,
    queue: &mpsc::UnboundedSender<Vec<u8>>,
    room: &Semaphore,
    mut allowance: Allowance,
    journal: &Journal,
) -> io::Result<()> {
    let mut buffer = vec![0; LARGEST_READ];
    let mut gauge = Gauge { last: SocketFigures::default(), last_awake: journal.clock.now() };
    let mut timer = tokio::time::interval(ASK_EVERY);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    gauge.ask(server.as_ref(), journal.clock.now(), journal);
    loop {
        if allowance.left() <= Bytes::ZERO {
            let since = journal.clock.now();
            allowance.renew(journal, room, BUFFER).await;
            gauge.last_awake = journal.clock.now();
            journal.entries().backlog += gauge.last_awake - since;
        }
        let most = allowance.left().min(Bytes::of(LARGEST_READ)).0 as usize;
        let count = tokio::select! {
            biased;
            count = server.read(&mut buffer[..most]) => Some(count?),
            _ = timer.tick() => None,
        };
        let at = journal.clock.now();
        // Asked first: what arrived out of order is part of what this read may have released.
        gauge.ask(server.as_ref(), at, journal);
        let bytes = match count {
            None => continue,
            Some(0) => return Ok(()),
            Some(count) => &buffer[..count],
        };
        let opened = sealing.map(|sealing| sealing.open(bytes)).transpose()?;
        let bytes = opened.as_deref().unwrap_or(bytes);
        if bytes.is_empty() {
            continue;
        }
        journal.watcher.event(Event::Socket(SocketEvent::Read {
            at,
            length: Bytes::of(bytes.len()),
            head: head(bytes),
        }));
        allowance.spend(Bytes::of(bytes.len()));
        let is_full = room.available_permits() < bytes.len();
        room.acquire_many(bytes.len() as u32).await.map_err(io::Error::other)?.forget();
        if is_full {
            gauge.last_awake = journal.clock.now();
            journal.entries().backlog += gauge.last_awake - at;
        }
        // A closed queue means that the client has all it wants, and will stop us.
        let _ = queue.send(bytes.to_vec());
    }
}

async fn deliver(
    mut queued: mpsc::UnboundedReceiver<Vec<u8>>,
    mut client: impl AsyncWrite + Unpin,
    room: &Semaphore,
) -> io::Result<()> {
    while let Some(bytes) = queued.recv().await {
        client.write_all(&bytes).await?;
        room.add_permits(bytes.len());
    }
    client.flush().await
}

fn head(bytes: &[u8]) -> Vec<u8> {
    bytes[..bytes.len().min(PAYLOAD_HEAD)].to_vec()
}

struct Gauge {
    last: SocketFigures,
    last_awake: Time,
}

impl Gauge {
    fn ask(&mut self, socket: &TcpStream, at: Time, journal: &Journal) {
        journal.slept(std::mem::replace(&mut self.last_awake, at), at);
        if let Some(figures) = platform::socket_figures(socket).filter(|figures| *figures != self.last) {
            self.last = figures;
            journal.watcher.event(Event::Socket(SocketEvent::Figures { at, figures }));
        }
    }
}
