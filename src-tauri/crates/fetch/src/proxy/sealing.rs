//! The TLS to a proxy, once its tunnel is open. The relay takes it off, so that the analysis sees the site's own
//! records, as it does through any other proxy.

use rustls::ClientConnection;
use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};

pub(crate) struct Sealing(Mutex<ClientConnection>);

impl Sealing {
    pub fn new(mut session: ClientConnection) -> Sealing {
        session.set_buffer_limit(None);
        Sealing(Mutex::new(session))
    }

    pub fn seal(&self, plain: &[u8]) -> io::Result<Vec<u8>> {
        let (mut session, mut sealed) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        session.writer().write_all(plain)?;
        while session.wants_write() {
            session.write_tls(&mut sealed)?;
        }
        Ok(sealed)
    }

    /// Empty until a record is whole.
    pub fn open(&self, mut sealed: &[u8]) -> io::Result<Vec<u8>> {
        let (mut session, mut plain) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
        // Nothing more is taken after the proxy's closing alert.
        while !sealed.is_empty() && session.read_tls(&mut sealed)? > 0 {
            let ready = session.process_new_packets().map_err(io::Error::other)?.plaintext_bytes_to_read();
            session.reader().take(ready as u64).read_to_end(&mut plain)?;
        }
        Ok(plain)
    }
}
