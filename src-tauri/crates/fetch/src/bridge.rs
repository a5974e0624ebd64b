//! Joins reqwest to a stream of ours. reqwest takes no stream, but it does connect to a Unix socket or a named pipe.

use crate::platform::LocalPipe;
use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;

const PIECE: usize = 64 * 1024;
/// A client that has written nothing for this long has stopped its upload.
const QUIET: Duration = Duration::from_millis(10);

/// What passes over the bridge that reqwest does not pass on.
#[derive(Default)]
pub(crate) struct Overheard {
    /// The server has said `100 Continue`.
    pub continued: Notify,
    /// Such as a TLS alert. To reqwest it is only an end of file.
    pub error: OnceLock<io::Error>,
}

/// Ends when either end has.
pub(crate) async fn run(
    pipe: LocalPipe,
    stream: impl AsyncRead + AsyncWrite,
    overheard: Arc<Overheard>,
) -> io::Result<()> {
    let (mut from_client, mut to_client) = tokio::io::split(pipe.accept().await?);
    let (mut from_server, mut to_server) = tokio::io::split(stream);
    let (mut answer, mut request) = (vec![0; PIECE], vec![0; PIECE]);
    let inbound = async {
        loop {
            let read = from_server.read(&mut answer).await.map_err(|error| _ = overheard.error.set(error));
            let Ok(count @ 1..) = read else { return to_client.shutdown().await };
            if answer[..count].starts_with(b"HTTP/1.1 100") {
                overheard.continued.notify_one();
            }
            to_client.write_all(&answer[..count]).await?;
        }
    };
    let outbound = async {
        let mut held = 0;
        while let count @ 1.. = from_client.read(&mut request[held..]).await? {
            held += count;
            if !is_only_greeting(&request[..held]) {
                to_server.write_all(&request[..std::mem::take(&mut held)]).await?;
                to_server.flush().await?;
            }
        }
        io::Result::Ok(())
    };
    tokio::select! {
        biased;
        ended = inbound => ended?,
        ended = outbound => return ended,
    }
    // A server may answer and close in the middle of an upload. If the client's write failed, it would not read that.
    while let Ok(Ok(1..)) = tokio::time::timeout(QUIET, from_client.read(&mut request)).await {}
    Ok(())
}

/// An HTTP/2 greeting waits here for the request that follows it at once. A server answers a greeting that comes alone
/// with a small packet, which takes one of the ten places in its first window and can cost a small file a round trip.
fn is_only_greeting(written: &[u8]) -> bool {
    const PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
    const FRAME_HEAD: usize = 9;
    const HEADERS: u8 = 1;
    let Some(mut frames) = written.strip_prefix(PREFACE) else { return false };
    while let [high, middle, low, kind, ..] = *frames {
        if kind == HEADERS {
            return false;
        }
        let length = u32::from_be_bytes([0, high, middle, low]) as usize;
        frames = frames.get(FRAME_HEAD + length..).unwrap_or_default();
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_http2_greeting_and_its_request_leave_in_one_write() {
        let (ours, mut server) = tokio::io::duplex(PIECE);
        let mut channel =
            crate::channel::Channel::to_site(ours, LocalPipe::new().unwrap(), true, Arc::default()).unwrap();
        let request = http::Request::get("http://site.test/").body(Default::default());
        let mut first = vec![0; PIECE];
        let count = tokio::select! {
            count = server.read(&mut first) => count.unwrap(),
            _ = channel.send(request.unwrap()) => unreachable!("nobody answers"),
        };
        assert!(first.starts_with(b"PRI * HTTP/2.0") && !is_only_greeting(&first[..count]));
    }
}
