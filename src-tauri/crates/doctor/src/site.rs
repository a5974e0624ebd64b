//! A web server on loopback, which gives every request the same answer.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Time for the relay to see the request acknowledged, which a system may delay by 200 ms, before the fetch ends.
const THINKS_FOR: Duration = Duration::from_millis(300);
const LARGEST_REQUEST: u64 = 1 << 20;

pub struct Site {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

impl Site {
    pub fn serve(content_type: &str, body: &[u8]) -> io::Result<Site> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let site = Site { address: listener.local_addr()?, is_closed: Arc::default() };
        let head = format!(
            "HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let (response, is_closed) = ([head.as_bytes(), body].concat(), site.is_closed.clone());
        std::thread::spawn(move || {
            let clients = listener.incoming().map_while(Result::ok);
            for client in clients.take_while(|_| !is_closed.load(Ordering::Relaxed)) {
                // The client's side of a failure is the one that is reported.
                let _ = answer(&client, &response);
            }
        });
        Ok(site)
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // Wakes the thread that waits for a client.
        let _ = TcpStream::connect(self.address);
    }
}

fn answer(mut client: &TcpStream, response: &[u8]) -> io::Result<()> {
    client.set_read_timeout(Some(crate::TIME_LIMIT))?;
    for line in BufReader::new(client.take(LARGEST_REQUEST)).lines() {
        if line?.is_empty() {
            break;
        }
    }
    std::thread::sleep(THINKS_FOR);
    client.write_all(response)
}
