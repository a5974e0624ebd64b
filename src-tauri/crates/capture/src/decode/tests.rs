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
    vec![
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
    }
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
        for _ in 0..20_000 {
            let mut data = [header.clone(), ip_packet()].concat();
            for _ in 0..3 {
                let at = random.random_range(0..data.len());
                data[at] = random.random();
            }
            data.truncate(random.random_range(0..=data.len() + 40));
            if let Some(Observation::Tcp(packet)) = decode(&frame(link, &data)) {
                assert!(Bytes::of(packet.payload.len()) <= packet.length);
            }
        }
    }
}
