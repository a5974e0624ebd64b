//! The system's own sockets, toward this computer.

use burstscope_model::{Millis, Path};
use burstscope_path::{Aim, Surveyor};
use std::net::{IpAddr, TcpListener};
use std::time::Duration;

#[test]
fn this_computer_answers_as_the_only_hop() {
    for address in ["127.0.0.1", "::1"] {
        let local: IpAddr = address.parse().unwrap();
        let Ok(listener) = TcpListener::bind((local, 0)) else {
            assert!(local.is_ipv6(), "only IPv6 may be switched off");
            continue;
        };
        let mut path = Path::default();
        // However busy the machine is, the samples add up in the end.
        for round in 0..100 {
            let surveyor = Surveyor::start(Millis(f64::from(round) * 1e3), path, Default::default()).unwrap();
            surveyor.controls.aim(Aim { local, server: listener.local_addr().unwrap() });
            std::thread::sleep(Duration::from_millis(if round == 0 { 300 } else { 900 }));
            path = surveyor.finish().unwrap();
            if path.hops.iter().any(|hop| hop.samples.iter().filter(|(_, rtt)| rtt.is_some()).count() >= 3) {
                break;
            }
        }
        let hops: Vec<_> = path.hops.iter().map(|hop| (hop.address, hop.is_end)).collect();
        assert_eq!(hops, [(Some(local), true)]);
        println!("{address} answers probes of the kind {:?}", path.hops[0].probe);
    }
}
