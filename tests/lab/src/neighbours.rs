//! Other people's downloads and uploads: real TCP, which shares the link's queues with the test.

use crate::Host;
use crate::serving::pause;
use crate::setup::Neighbour;
use anyhow::Result;
use socket2::SockRef;
use std::io::Write;
use std::net::{IpAddr, Shutdown, TcpListener, TcpStream};

/// Recordings leave it out, as a capture on one computer lacks its neighbours' packets.
pub const PORT: u16 = 5001;

/// They end when this is dropped.
pub struct Neighbours(Vec<TcpStream>);

impl Neighbours {
    pub fn start(near: &Host, server: &Host, ip: IpAddr, neighbour: &Neighbour) -> Result<Neighbours> {
        let mut sockets = Vec::new();
        let Neighbour { downloads, uploads, .. } = *neighbour;
        if downloads + uploads == 0 {
            return Ok(Neighbours(sockets));
        }
        let address = (ip, PORT);
        let listener = server.inside(|| Ok(TcpListener::bind(address)?))?;
        let connected =
            near.inside(|| (0..downloads + uploads).map(|_| Ok(TcpStream::connect(address)?)).collect())?;
        for (index, here) in Vec::into_iter(connected).enumerate() {
            let there = listener.accept()?.0;
            let (mut sender, mut receiver) = if index < downloads { (there, here) } else { (here, there) };
            SockRef::from(&sender).set_tcp_congestion(neighbour.congestion.as_bytes())?;
            sockets.extend([sender.try_clone()?, receiver.try_clone()?]);
            std::thread::spawn(move || while sender.write_all(&[0; 1 << 16]).is_ok() {});
            std::thread::spawn(move || std::io::copy(&mut receiver, &mut std::io::sink()));
        }
        pause(neighbour.head_start_ms);
        Ok(Neighbours(sockets))
    }
}

impl Drop for Neighbours {
    fn drop(&mut self) {
        self.0.iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }
}
