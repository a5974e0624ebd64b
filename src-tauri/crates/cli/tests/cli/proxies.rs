use crate::servers::{Server, https};
use crate::{Scratch, report};
use burstscope_model::*;
use std::io::{Write, copy};
use std::net::TcpStream;
use std::time::Duration;

#[test]
fn a_proxy_that_is_slow_to_open_its_tunnel_has_that_time_as_its_own_phase() {
    let (port, authority) = https("localhost", "Test authority", 2099);
    let proxy = Server::start(move |_, mut client| {
        std::thread::sleep(Duration::from_secs(2));
        let mut site = TcpStream::connect(("127.0.0.1", port)).unwrap();
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        let (mut from_client, mut to_site) = (client.try_clone().unwrap(), site.try_clone().unwrap());
        std::thread::spawn(move || copy(&mut from_client, &mut to_site));
        let _ = copy(&mut site, &mut client);
    });
    let scratch = Scratch::new();
    let (url, authority) = (format!("https://localhost:{port}/"), scratch.file("ca.pem", authority));
    let side =
        report(&["fetch", &url, "-4", "--proxy", &proxy.url(""), "--ca-file", &authority]).1.sides.remove(0);
    assert_eq!(side.response().map(|response| response.status), Some(200));
    assert!(side.phases.proxy_setup_ms >= Some(Millis(2000.0)));
}
