//! The DevTools protocol on a pair of pipes: JSON messages, each ended by a NUL.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::time::Instant;
use tokio::sync::mpsc;

/// A longer one holds a `data:` address or a body that we have no use for, and is skipped.
const LONGEST_MESSAGE: u64 = 32 << 20;
/// Past this the browser waits for us, so that a page that floods us costs bounded memory.
const MOST_WAITING: usize = 4096;

pub(crate) struct Message {
    pub arrived: Instant,
    pub body: Value,
}

pub(crate) struct Pipe {
    messages: mpsc::Receiver<Message>,
    commands: std::sync::mpsc::Sender<Vec<u8>>,
    last_id: u64,
}

impl Pipe {
    /// Each direction has a thread, so a browser that hangs blocks nothing of ours.
    pub fn new(from: impl Read + Send + 'static, mut to: impl Write + Send + 'static) -> Pipe {
        let (deliver, messages) = mpsc::channel(MOST_WAITING);
        std::thread::spawn(move || {
            let mut from = BufReader::new(from);
            while let Some(body) = next_message(&mut from) {
                if deliver.blocking_send(Message { arrived: Instant::now(), body }).is_err() {
                    break;
                }
            }
        });
        let (commands, queue) = std::sync::mpsc::channel::<Vec<u8>>();
        std::thread::spawn(move || queue.iter().try_for_each(|command| to.write_all(&command)));
        Pipe { messages, commands, last_id: 0 }
    }

    /// Returns the id that its answer will have. An empty `session` is the browser's own.
    pub fn send(&mut self, session: &str, method: &str, parameters: Value) -> u64 {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": parameters});
        if !session.is_empty() {
            command["sessionId"] = session.into();
        }
        // A browser that has gone is noticed by the reader.
        let _ = self.commands.send(format!("{command}\0").into_bytes());
        self.last_id
    }

    /// `None` once the browser has gone.
    pub async fn receive(&mut self) -> Option<Message> {
        self.messages.recv().await
    }
}

fn next_message(from: &mut impl BufRead) -> Option<Value> {
    loop {
        let mut text = Vec::new();
        from.take(LONGEST_MESSAGE).read_until(0, &mut text).ok()?;
        if text.pop()? != 0 {
            from.skip_until(0).ok()?;
        } else if let Ok(message) = serde_json::from_slice(&text) {
            return Some(message);
        }
    }
}

/// A field that is missing reads as empty.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damaged_and_overlong_messages_are_skipped_and_the_rest_are_read() {
        let overlong = std::io::repeat(b' ').take(LONGEST_MESSAGE + 5);
        let mut from = BufReader::new(b"1\0{oops\0".chain(overlong).chain(&b"2\x003\0{\"cut"[..]));
        let read: Vec<Value> = std::iter::from_fn(|| next_message(&mut from)).collect();
        assert_eq!(read, [1, 3]);
    }
}
