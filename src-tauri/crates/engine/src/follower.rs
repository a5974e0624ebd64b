//! Follows one connection of a capture. A long one moves to a thread of its own, beside the one that reads.

use burstscope_analysis::Selection;
use burstscope_capture::Frame;
use burstscope_capture::log::LogWriter;
use burstscope_model::{Observation, PAYLOAD_HEAD, Packet};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

/// Enough to make waking the other thread cheap, and few enough to stay in the processor's cache.
const PACKETS_IN_A_BATCH: usize = 2048;
const BATCHES_UNDER_WAY: usize = 4;

pub(crate) struct Follower {
    log: LogWriter,
    /// Until the log is full, which needs to know at once whether a frame belongs.
    here: Option<Selection>,
    apart: Option<Apart>,
}

impl Follower {
    pub fn new(selection: Selection) -> Follower {
        Follower { log: LogWriter::new(false), here: Some(selection), apart: None }
    }

    #[inline]
    pub fn push(&mut self, observation: &Observation, frame: &Frame) {
        let Observation::Tcp(packet) = observation else { return };
        if let Some(apart) = &mut self.apart {
            apart.push(packet);
        } else if self.here.as_mut().is_some_and(|selection| selection.push(packet)) {
            self.log.push(frame);
            self.apart = self.here.take_if(|_| self.log.is_partial()).map(Apart::start);
        }
    }

    pub fn finish(self) -> (Selection, LogWriter) {
        let selection = self.here.or_else(|| self.apart.map(Apart::finish));
        (selection.expect("it is followed here or apart"), self.log)
    }
}

/// A packet that no longer borrows from the file's buffer.
struct Copied {
    packet: Packet<'static>,
    head: [u8; PAYLOAD_HEAD],
    head_length: u8,
}

struct Apart {
    batch: Vec<Copied>,
    batches: SyncSender<Vec<Copied>>,
    thread: JoinHandle<Selection>,
}

impl Apart {
    fn start(mut selection: Selection) -> Apart {
        let (batches, received) = sync_channel::<Vec<Copied>>(BATCHES_UNDER_WAY);
        let thread = std::thread::spawn(move || {
            for batch in received {
                for Copied { packet, head, head_length } in &batch {
                    selection.push(&Packet { payload: &head[..usize::from(*head_length)], ..*packet });
                }
            }
            selection
        });
        Apart { batch: Vec::new(), batches, thread }
    }

    #[inline]
    fn push(&mut self, packet: &Packet) {
        let (head, head_length) = match packet.payload.first_chunk() {
            Some(head) => (*head, PAYLOAD_HEAD),
            None => {
                let mut head = [0; PAYLOAD_HEAD];
                head[..packet.payload.len()].copy_from_slice(packet.payload);
                (head, packet.payload.len())
            }
        };
        let packet = Packet { payload: &[], ..*packet };
        self.batch.push(Copied { packet, head, head_length: head_length as u8 });
        if self.batch.len() == PACKETS_IN_A_BATCH {
            self.send();
        }
    }

    fn send(&mut self) {
        // It fails only if the thread has panicked, which `finish` passes on.
        let _ = self.batches.send(std::mem::replace(&mut self.batch, Vec::with_capacity(PACKETS_IN_A_BATCH)));
    }

    fn finish(mut self) -> Selection {
        self.send();
        drop(self.batches);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
