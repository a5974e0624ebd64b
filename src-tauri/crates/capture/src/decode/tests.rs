use super::*;
use burstscope_model::{Bytes, Seq};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// IPv4, TCP with timestamps, and the first four of 1,000 payload bytes.
pub fn ip_packet() -> Vec<u8> {
    let mut packet = vec![0x45, 0, 0x04, 0x1c, 0, 7, 0x40, 0, 64, 6, 0, 0, 192, 0, 2, 1, 192, 0, 2, 2];
    packet.extend([1, 187, 0xc0, 0, 0, 0, 0, 9, 0, 0, 0, 5, 0x80, 0x10, 1, 0, 0, 0, 0, 0]);
    packet.extend([1, 1, 8, 10, 0, 0, 0, 3, 0, 0, 0, 4]);
    packet.extend(b"data");
    packet
}

fn framings() -> Vec<(&'static str, u32, Vec<u8>)> {
    let ethernet = |tail: &[u8]| [&[2; 12], tail].concat();
    let wifi = [&[0x88, 0x02][..], &[0; 24], &[0xaa, 0xaa, 3, 0, 0, 0, 8, 0]].concat();
    let tunnels = tunnels().into_iter().map(|(name, header)| (name, 1, ethernet(&header)));
    let links = [
        ("raw", 101, vec![]),
        ("loopback", 0, vec![2, 0, 0, 0]),
        ("ethernet", 1, ethernet(&[8, 0])),
        ("two VLAN tags", 1, ethernet(&[0x88, 0xa8, 0, 1, 0x81, 0, 0, 2, 8, 0])),
        ("PPPoE", 1, ethernet(&[0x88, 0x64, 0x11, 0, 0, 1, 4, 30, 0, 0x21])),
        ("cooked", 113, [&[0; 14][..], &[8, 0]].concat()),
        ("cooked 2", 276, [&[8, 0][..], &[0; 18]].concat()),
        ("PKTAP", 149, [&[12, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0][..], &ethernet(&[8, 0])].concat()),
        ("802.11", 105, wifi.clone()),
        ("802.11 labelled as Ethernet", 1, wifi.clone()),
        ("radiotap", 127, [&[0, 0, 8, 0, 0, 0, 0, 0][..], &wifi].concat()),
    ];
    links.into_iter().chain(tunnels).collect()
}

/// An outer IPv4 header, for a payload of this header and the whole of [`ip_packet`].
fn outer(protocol: u8, header: &[u8]) -> Vec<u8> {
    let [high, low] = (20 + header.len() as u16 + 1052).to_be_bytes();
    [&[0x45, 0, high, low, 0, 1, 0, 0, 64, protocol, 0, 0, 198, 51, 100, 1, 198, 51, 100, 2], header].concat()
}

/// From port 443, which must not be taken for QUIC.
fn over_udp(port: u16, header: &[u8]) -> Vec<u8> {
    let fields = [443, port, 8 + header.len() as u16 + 1052, 0].map(u16::to_be_bytes);
    outer(17, &[fields.as_flattened(), header].concat())
}

/// Each after an Ethernet frame's two addresses.
fn tunnels() -> Vec<(&'static str, Vec<u8>)> {
    let inner = [&[2; 12][..], &[8, 0]].concat();
    let ip = |packet: Vec<u8>| [&[8, 0], &packet[..]].concat();
    let gre = |header: &[u8], frame: &[u8]| ip(outer(47, &[header, frame].concat()));
    let vxlan = [&[8, 0, 0, 0, 0, 0, 7, 0][..], &inner].concat();
    let mpls = |rest: &[u8]| [&[0x88, 0x47, 0, 0x10, 0, 64, 0, 0x20, 1, 64], rest].concat();
    let erspan_2 = [0x10, 0, 0x88, 0xbe, 0, 0, 0, 1, 0x10, 1, 0, 1, 0, 0, 0, 0];
    let erspan_3 =
        |kind: u8, last: u8| [0x10, 0, 0x22, 0xeb, 0, 0, 0, 1, 0x20, 1, 0, 1, 0, 0, 0, 0, 0, 0, kind, last];
    let over_ipv6 = [&[0x86, 0xdd, 0x60, 0, 0, 0, 4, 0x20, 47, 64][..], &[0x20; 32], &[0, 0, 8, 0]].concat();
    vec![
        ("VXLAN", ip(over_udp(4789, &vxlan))),
        ("Linux's VXLAN", ip(over_udp(8472, &vxlan))),
        ("Geneve", ip(over_udp(6081, &[&[1, 0, 0x65, 0x58, 0, 0, 7, 0, 1, 8, 1, 0][..], &inner].concat()))),
        ("GRE", gre(&[0, 0, 8, 0], &[])),
        ("GRE over IPv6", over_ipv6),
        ("GRE with every option", gre(&[0xb0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 1], &[])),
        ("Ethernet in GRE", gre(&[0x20, 0, 0x65, 0x58, 0, 0, 7, 0], &inner)),
        ("ERSPAN I", gre(&[0, 0, 0x88, 0xbe], &inner)),
        ("ERSPAN II", gre(&erspan_2, &inner)),
        ("ERSPAN III", gre(&erspan_3(0, 0), &inner)),
        ("ERSPAN III of IP", gre(&erspan_3(8, 0), &[])),
        (
            "ERSPAN III with a platform's header",
            gre(&erspan_3(0, 1), &[&[0x0c, 0, 0, 0, 0, 0, 0, 0][..], &inner].concat()),
        ),
        ("VXLAN in ERSPAN", gre(&erspan_2, &[&inner[..], &over_udp(4789, &vxlan)].concat())),
        ("IP in IP", ip(outer(4, &[]))),
        ("MPLS", mpls(&[])),
        ("MPLS under a VLAN tag", [&[0x81, 0, 0, 2][..], &mpls(&[])].concat()),
        ("MPLS in GRE", gre(&[0, 0], &mpls(&[]))),
        ("MPLS in UDP", ip(over_udp(6635, &mpls(&[])[2..]))),
        ("a pseudowire", mpls(&[&[0; 4][..], &inner].concat())),
        ("a pseudowire without a control word", mpls(&inner)),
        ("a pseudowire to an address that begins like IP", mpls(&[&[0x45][..], &inner[1..]].concat())),
    ]
}

fn frame(link: u32, data: &[u8]) -> Frame<'_> {
    Frame { at: Time(0), link: LinkType(link), wire_length: data.len() + 996, data }
}

#[test]
fn every_link_type_gives_the_same_packet() {
    for (name, link, header) in framings() {
        let data = [header, ip_packet()].concat();
        let Some(Observation::Tcp(packet)) = decode(&frame(link, &data)) else { panic!("{name}") };
        assert_eq!(packet.from.to_string(), "192.0.2.1:443", "{name}");
        assert_eq!((packet.length, packet.payload), (Bytes(1000), &b"data"[..]), "{name}");
        assert_eq!(packet.options.timestamps, Some((Seq(3), Seq(4))), "{name}");
        assert_eq!(headers(&frame(link, &data)), Some((&ip_packet()[..], 52, 1052)), "{name}");
    }
}

#[test]
fn tunnels_without_end_are_not_followed() {
    let nested = [outer(4, &[]).repeat(20), ip_packet()].concat();
    assert_eq!(decode(&frame(101, &nested)), None);
    let pseudowires = [&[2; 12][..], &[0x88, 0x47, 0, 0x20, 1, 64]].concat().repeat(100_000);
    assert_eq!(decode(&frame(1, &pseudowires)), None);
}

#[test]
fn an_offloaded_segment_takes_its_length_from_the_wire() {
    let mut data = ip_packet();
    data[2..4].fill(0);
    let frame = Frame { wire_length: 80_052, ..frame(101, &data) };
    assert!(matches!(decode(&frame), Some(Observation::Tcp(packet)) if packet.length == Bytes(80_000)));
}

#[test]
fn damaged_frames_never_claim_more_payload_than_their_length() {
    let mut random = StdRng::seed_from_u64(1);
    for (_, link, header) in framings() {
        for _ in 0..8_000 {
            let mut data = [header.clone(), ip_packet()].concat();
            for _ in 0..3 {
                let at = random.random_range(0..data.len());
                data[at] = random.random();
            }
            data.truncate(random.random_range(0..=data.len() + 40));
            if let Some(Observation::Tcp(packet)) = decode(&frame(link, &data)) {
                assert!(headers(&frame(link, &data)).is_some());
                assert!(Bytes::of(packet.payload.len()) <= packet.length);
            }
        }
    }
}
