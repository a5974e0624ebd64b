//! A server whose queue of connections to accept is full, so that its kernel drops the next SYN.

use crate::Host;
use crate::serving::pause;
use anyhow::Result;
use socket2::SockRef;
use std::net::{TcpListener, TcpStream};

pub struct Full {
    counters: String,
}

pub fn fill(server: &Host, listeners: &[TcpListener]) -> Result<Full> {
    server.inside(|| {
        for listener in listeners {
            // Linux queues one more than it is asked to, and keeps it queued after its client has left.
            SockRef::from(listener).listen(0)?;
            TcpStream::connect(listener.local_addr()?)?;
        }
        Ok(())
    })?;
    Ok(Full { counters: format!("/proc/{}/net/netstat", server.id()) })
}

impl Full {
    /// Also returns once the host is gone.
    pub fn wait_for_overflow(&self) {
        while self.overflows() == Some(0) {
            pause(20.0);
        }
    }

    fn overflows(&self) -> Option<u64> {
        let counters = std::fs::read_to_string(&self.counters).ok()?;
        let mut lines = counters.lines().map(str::split_whitespace);
        lines.next()?.zip(lines.next()?).find(|(name, _)| *name == "ListenOverflows")?.1.parse().ok()
    }
}
