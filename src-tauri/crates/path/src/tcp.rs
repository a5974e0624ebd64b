//! A probe that is a TCP connection. Any user may make one, and routers do not ration their refusals.

use crate::probe::{Deliver, Probe, Reply};
use burstscope_model::ProbeKind;
use socket2::{Domain, Socket, Type};
use std::io;
use std::time::{Duration, Instant};

/// The thread lives no longer than the probe's timeout.
pub fn send(probe: Probe, deliver: Deliver) -> io::Result<()> {
    let socket = Socket::new(Domain::for_address(probe.to), Type::STREAM, None)?;
    if probe.to.is_ipv4() {
        socket.set_ttl_v4(probe.hop_limit.into())?;
    } else {
        socket.set_unicast_hops_v6(probe.hop_limit.into())?;
    }
    // Closing with a reset leaves nothing for either end to remember.
    socket.set_linger(Some(Duration::ZERO))?;
    let knock = move || {
        let sent = Instant::now();
        let outcome =
            socket.connect_timeout(&probe.to.into(), Duration::from_secs_f64(probe.timeout.0 / 1e3));
        let rtt = sent.elapsed().into();
        // Only a filter that answers for every address accepts a connection to a closed port.
        let is_answer = match outcome {
            Ok(()) => probe.kind == ProbeKind::Handshake,
            Err(error) => error.kind() == io::ErrorKind::ConnectionRefused,
        };
        if is_answer {
            deliver(Reply { id: probe.id, from: probe.to.ip(), expired: false, rtt });
        }
    };
    crate::surveyor::spawn_small(knock)
}
