//! What the lab's own servers share: listening, TLS, reading a request, and relaying.

use anyhow::Result;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, version};
use socket2::SockRef;
use std::io::{self, BufRead, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Stops listening when dropped.
pub struct Serving(Vec<TcpListener>);

impl Serving {
    /// Gives each connection a thread. Nothing is accepted until `wait` returns.
    pub fn start(
        listeners: Vec<TcpListener>,
        wait: impl Fn() + Send + Sync + 'static,
        serve: impl Fn(TcpStream) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Serving> {
        let (wait, serve) = (Arc::new(wait), Arc::new(serve));
        for listener in &listeners {
            let (listener, wait, serve) = (listener.try_clone()?, wait.clone(), serve.clone());
            std::thread::spawn(move || {
                wait();
                while let Ok((socket, _)) = listener.accept() {
                    let serve = serve.clone();
                    std::thread::spawn(move || {
                        socket.set_read_timeout(Some(Duration::from_secs(60)))?;
                        socket.set_nodelay(true)?;
                        serve(socket)
                    });
                }
            });
        }
        Ok(Serving(listeners))
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.0.iter().for_each(|listener| _ = SockRef::from(listener).shutdown(Shutdown::Both));
    }
}

/// `certificate` holds its key too.
pub fn tls(certificate: &Path, tls12: bool) -> Result<Arc<ServerConfig>> {
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    // The library gathers entropy on first use, which would look like a slow handshake.
    provider.kx_groups[0].start()?;
    let tls = ServerConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[if tls12 { &version::TLS12 } else { &version::TLS13 }])?
        .with_no_client_auth()
        .with_single_cert(
            vec![CertificateDer::from_pem_file(certificate)?],
            PrivateKeyDer::from_pem_file(certificate)?,
        )?;
    Ok(Arc::new(tls))
}

/// The request line and the headers; empty once the client has gone.
pub fn read_head(stream: &mut impl BufRead) -> Vec<String> {
    stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
}

pub fn pause(ms: f64) {
    std::thread::sleep(Duration::from_secs_f64(ms / 1e3));
}

/// Carries both ways until both have ended, each at this mean speed at most. 0 is no limit.
pub fn relay(near: &TcpStream, far: &TcpStream, mbit: f64) -> Result<()> {
    far.set_nodelay(true)?;
    let pass = |from, to: &TcpStream| {
        let _ = pass_on(from, to, mbit);
        to.shutdown(Shutdown::Write)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| pass(near, far));
        Ok(pass(far, near)?)
    })
}

fn pass_on(mut from: impl Read, mut to: impl Write, mbit: f64) -> io::Result<()> {
    if mbit == 0.0 {
        return io::copy(&mut from, &mut to).map(drop);
    }
    let (mut chunk, mut due) = ([0; 16 * 1024], Instant::now());
    loop {
        let length = from.read(&mut chunk)?;
        if length == 0 {
            return Ok(());
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        due = Instant::now() + Duration::from_secs_f64(length as f64 / (mbit * 125e3));
        to.write_all(&chunk[..length])?;
    }
}
