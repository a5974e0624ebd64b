//! Probes the way to `ADDRESS:PORT` for three seconds, and prints the hops: a quick trial of a system's probes.

use burstscope_model::{Millis, Path};
use burstscope_path::{Aim, FULL_PACE, Surveyor};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server: SocketAddr = std::env::args().nth(1).ok_or("expected ADDRESS:PORT")?.parse()?;
    let local = TcpStream::connect(server)?.local_addr()?.ip();
    let surveyor = Surveyor::start(Millis::ZERO, Path::default(), Default::default())?;
    surveyor.controls.set_pace(FULL_PACE);
    surveyor.controls.aim(Aim { local, server });
    std::thread::sleep(Duration::from_secs(3));
    for hop in surveyor.finish().unwrap_or_default().hops {
        let answers: Vec<Millis> = hop.samples.iter().filter_map(|(_, rtt)| *rtt).collect();
        let least = answers.iter().copied().reduce(Millis::min).unwrap_or_default();
        let (answered, sent) = (answers.len(), hop.samples.len());
        println!(
            "{:?} {:?} {}: {answered} of {sent}, {:.1} ms",
            hop.distance,
            hop.address,
            hop.probe.code(),
            least.0
        );
    }
    Ok(())
}
