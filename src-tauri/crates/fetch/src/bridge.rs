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
        while let count @ 1.. = from_client.read(&mut request).await? {
            to_server.write_all(&request[..count]).await?;
            to_server.flush().await?;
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
