//! Writes to the socket, and asks the kernel how far a large request has got and what holds it back.

use crate::figures::{Progress, SenderRecord};
use crate::journal::Journal;
use crate::platform;
use burstscope_model::{Bytes, SenderFigures};
use std::convert::Infallible;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::MissedTickBehavior;

/// More than a TLS hello and ordinary headers, and less than TCP's first window of ten segments.
const LARGE_REQUEST: usize = 8 * 1024;
/// An acknowledgement wakes no writer until much of the buffer is free, so the kernel is asked this often.
const ASK_EVERY: Duration = Duration::from_millis(1);

pub(crate) struct Sender<'a> {
    socket: &'a TcpStream,
    written: AtomicUsize,
    wrote: Notify,
    /// The kernel's count before our first byte: the SYN, and what was said to a proxy.
    before: Bytes,
}

impl<'a> Sender<'a> {
    pub fn new(socket: &'a TcpStream) -> Sender<'a> {
        let before = platform::sender_record(socket).map_or(Bytes::ZERO, |record| record.progress.count());
        Sender { socket, written: AtomicUsize::new(0), wrote: Notify::new(), before }
    }

    fn is_large(&self) -> bool {
        self.written.load(Relaxed) > LARGE_REQUEST
    }

    pub async fn write_all(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            self.socket.writable().await?;
            match self.socket.try_write(bytes) {
                Ok(count) => {
                    self.written.fetch_add(count, Relaxed);
                    bytes = &bytes[count..];
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => continue,
                Err(error) => return Err(error),
            }
            if self.is_large() {
                self.wrote.notify_one();
            }
        }
        Ok(())
    }

    /// Reports each change while a large request is unacknowledged. It must run on the writer's thread, so that no
    /// write falls between the kernel's count and ours.
    pub async fn report(&self, journal: &Journal) -> Infallible {
        let mut last = SenderFigures::default();
        let mut timer = tokio::time::interval(ASK_EVERY);
        timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            self.wrote.notified().await;
            loop {
                timer.tick().await;
                platform::grow_send_buffer(self.socket);
                let Some(record) = platform::sender_record(self.socket) else { break };
                let figures = counted(record, self.before, Bytes::of(self.written.load(Relaxed)), &last);
                if std::mem::replace(&mut last, figures) != figures {
                    journal.watcher.sender(journal.clock.now(), figures);
                }
                if figures.acked == figures.written {
                    break;
                }
            }
        }
    }
}

/// After an orderly close the kernel would go on sending what is left of an upload that was given up, which can fill
/// a thin uplink for many seconds.
impl Drop for Sender<'_> {
    fn drop(&mut self) {
        let Some(record) = platform::sender_record(self.socket).filter(|_| self.is_large()) else { return };
        let written = Bytes::of(self.written.load(Relaxed));
        let figures = counted(record, self.before, written, &SenderFigures::default());
        if written - figures.acked > Bytes::of(LARGE_REQUEST) {
            let _ = socket2::SockRef::from(self.socket).set_linger(Some(Duration::ZERO));
        }
    }
}

/// Puts each system's counts in the same terms. They are held in order, since a system may count a probe of a
/// closed window as sent, or leave what was selectively acknowledged out of its flight.
fn counted(record: SenderRecord, before: Bytes, written: Bytes, last: &SenderFigures) -> SenderFigures {
    let (acked, sent) = match record.progress {
        Progress::Acked { acked, unsent } => (acked - before, written - unsent),
        // More has left the buffer than was ever sent, so a content filter holds bytes that have not reached it yet.
        Progress::Buffered { sent, buffered } if written - buffered > sent - before => {
            let windows = [record.figures.cwnd, record.figures.peer_window];
            (sent - before - windows.into_iter().flatten().fold(buffered, Bytes::min), sent - before)
        }
        Progress::Buffered { sent, buffered } => (written - buffered, sent - before),
        Progress::InFlight { sent, flight } => (sent - before - flight, sent - before),
    };
    let acked = acked.clamp(last.acked, written);
    SenderFigures { written, acked, sent: sent.clamp(acked.max(last.sent), written), ..record.figures }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_system_gives_the_same_counts_less_what_was_said_to_a_proxy() {
        let (before, written) = (Bytes(100), Bytes(9000));
        for progress in [
            Progress::Acked { acked: Bytes(2100), unsent: Bytes(4000) },
            Progress::Buffered { sent: Bytes(5100), buffered: Bytes(7000) },
            Progress::InFlight { sent: Bytes(5100), flight: Bytes(3000) },
        ] {
            let record = SenderRecord { progress, figures: SenderFigures::default() };
            let figures = counted(record, before, written, &SenderFigures::default());
            assert_eq!(
                (figures.acked, figures.flight(), figures.unsent()),
                (Bytes(2000), Bytes(3000), Bytes(4000))
            );
        }
    }

    #[test]
    fn what_a_macs_content_filter_holds_is_not_acknowledged() {
        let count = |sent, buffered| {
            let progress = Progress::Buffered { sent: Bytes(sent), buffered: Bytes(buffered) };
            let (none, cwnd) = (SenderFigures::default(), Some(Bytes(14_480)));
            let record = SenderRecord { progress, figures: SenderFigures { cwnd, ..none } };
            let figures = counted(record, Bytes::ZERO, Bytes(1_000_000), &none);
            (figures.acked.0, figures.sent.0)
        };
        assert_eq!([count(0, 0), count(50_000, 131_072)], [(0, 0), (35_520, 50_000)]);
    }

    struct Told(tokio::sync::watch::Sender<SenderFigures>);

    impl crate::Watcher for Told {
        fn sender(&self, _at: burstscope_model::Time, figures: SenderFigures) {
            self.0.send_replace(figures);
        }

        fn event(&self, _event: crate::Event) {}
    }

    #[tokio::test]
    #[cfg_attr(not(target_os = "linux"), ignore = "Wine has no figures")]
    async fn a_server_that_does_not_read_shows_a_closed_window_and_in_the_end_all_is_acknowledged() {
        const SIZE: usize = 8_000_000;
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (mut server, _) = listener.accept().await.unwrap();
        let (tell, mut told) = tokio::sync::watch::channel(SenderFigures::default());
        let journal = Journal::new(crate::Clock::start(), std::sync::Arc::new(Told(tell)));
        let sender = Sender::new(&client);
        let serve = async {
            let stalled = *told.wait_for(|figures| figures.peer_window == Some(Bytes::ZERO)).await.unwrap();
            assert!(stalled.unsent() > Bytes::ZERO && stalled.flight() == Bytes::ZERO, "{stalled:?}");
            tokio::io::AsyncReadExt::read_exact(&mut server, &mut vec![0; SIZE]).await.unwrap();
            told.wait_for(|figures| figures.acked == Bytes::of(SIZE)).await.unwrap();
        };
        let upload = async { tokio::join!(serve, async { sender.write_all(&vec![0; SIZE]).await.unwrap() }) };
        tokio::select! {
            ended = tokio::time::timeout(Duration::from_secs(60), upload) => assert!(ended.is_ok()),
            never = sender.report(&journal) => match never {},
        }
    }

    #[test]
    fn counts_never_fall_or_pass_what_was_written() {
        let last = SenderFigures { acked: Bytes(500), sent: Bytes(800), ..SenderFigures::default() };
        let count = |sent, flight| {
            let progress = Progress::InFlight { sent: Bytes(sent), flight: Bytes(flight) };
            let figures = counted(SenderRecord { progress, figures: last }, Bytes::ZERO, Bytes(1000), &last);
            (figures.acked.0, figures.sent.0)
        };
        assert_eq!(count(700, 400), (500, 800));
        assert_eq!(count(1001, 0), (1000, 1000));
    }
}
