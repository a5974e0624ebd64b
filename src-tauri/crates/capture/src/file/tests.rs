use super::*;
use crate::decode::tests::ip_packet;
use burstscope_model::Time;
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

type Order = fn(u32) -> [u8; 4];

fn words(order: Order, values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| order(*value)).collect()
}

/// Two 16-bit fields, as one word in this byte order.
fn halves(order: Order, first: u32, second: u32) -> u32 {
    if order(1)[0] == 1 { second << 16 | first } else { first << 16 | second }
}

fn pcap(order: Order, packets: u32) -> Vec<u8> {
    let mut file = words(order, &[0xa1b2_c3d4, halves(order, 2, 4), 0, 0, 65535, 101]);
    for second in 0..packets {
        file.extend(words(order, &[second, 500, 56, 1052]));
        file.extend(ip_packet());
    }
    file
}

fn pcapng(order: Order, packets: u32) -> Vec<u8> {
    let mut file = words(order, &[0x0a0d_0d0a, 28, 0x1a2b_3c4d, halves(order, 1, 0), !0, !0, 28]);
    file.extend(words(order, &[1, 20, halves(order, 101, 0), 65535, 20]));
    for second in 0..packets {
        file.extend(words(order, &[6, 88, 0, 0, second * 1_000_000 + 500, 56, 1052]));
        file.extend(ip_packet());
        file.extend(order(88));
    }
    file
}

fn gzip(file: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(file).unwrap();
    encoder.finish().unwrap()
}

fn zstd(file: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(file, ruzstd::encoding::CompressionLevel::Fastest)
}

fn lz4(file: &[u8]) -> Vec<u8> {
    let small_blocks = lz4_flex::frame::FrameInfo::new().block_size(lz4_flex::frame::BlockSize::Max64KB);
    let mut encoder = lz4_flex::frame::FrameEncoder::with_frame_info(small_blocks, Vec::new());
    encoder.write_all(file).unwrap();
    encoder.finish().unwrap()
}

type Packer = fn(&[u8]) -> Vec<u8>;
const PACKERS: [Packer; 3] = [gzip, zstd, lz4];

fn times(file: &[u8]) -> Result<(Vec<Time>, bool), FailureKind> {
    let mut times = Vec::new();
    let summary = read_stream(file, LARGEST_UNPACKED, |frame| {
        assert_eq!(frame.data, ip_packet());
        times.push(frame.at);
        Ok(())
    });
    summary.map(|summary| (times, summary.cut_off)).map_err(|failure| failure.code)
}

#[test]
fn both_containers_open_in_both_byte_orders_plain_or_packed() {
    for order in [u32::to_le_bytes as Order, u32::to_be_bytes] {
        for file in [pcap(order, 2), pcapng(order, 2)] {
            let expected = Ok((vec![Time(500_000), Time(1_000_500_000)], false));
            assert_eq!(times(&file), expected);
            for pack in PACKERS {
                assert_eq!(times(&pack(&file)), expected);
                assert_eq!(times(&[pack(&file[..70]), pack(&[]), pack(&file[70..])].concat()), expected);
            }
            let skipped = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9];
            assert_eq!(times(&[&skipped[..], &zstd(&file), &skipped].concat()), expected);
        }
    }
}

#[test]
fn a_file_cut_off_at_the_end_gives_what_it_has() {
    for file in [pcap(u32::to_le_bytes, 3), pcapng(u32::to_le_bytes, 3)] {
        let (times, cut_off) = times(&file[..file.len() - 9]).unwrap();
        assert_eq!((times.len(), cut_off), (2, true));
    }
    for pack in PACKERS {
        let packed = pack(&pcap(u32::to_le_bytes, 20_000));
        let (times, cut_off) = times(&packed[..packed.len() / 2]).unwrap();
        assert!(cut_off && times.len() > 8_000, "{}", times.len());
    }
}

#[test]
fn every_packing_has_the_same_limit() {
    let file = pcap(u32::to_le_bytes, 2000);
    for pack in PACKERS {
        let within = |limit| read_stream(&pack(&file)[..], limit, |_| Ok(())).map_err(|failure| failure.code);
        assert_eq!(within(file.len() as u64).unwrap().frames, 2000);
        assert_eq!(within(file.len() as u64 - 1), Err(FailureKind::UnpackedTooLarge));
    }
}

#[test]
fn damaged_packing_never_gives_more_than_the_limit() {
    use rand::{Rng, SeedableRng, rngs::StdRng};
    let mut random = StdRng::seed_from_u64(1);
    for packed in PACKERS.map(|pack| pack(&pcap(u32::to_le_bytes, 40))) {
        for _ in 0..30 {
            let (mut damaged, mut bytes) = (packed.clone(), 0);
            damaged[random.random_range(0..packed.len())] = random.random();
            let _ = read_stream(&damaged[..], 1 << 20, |frame| {
                bytes += frame.data.len();
                Ok(())
            });
            assert!(bytes <= 1 << 20);
        }
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let mut etl = vec![0; 200];
    (etl[2], etl[75]) = (1, 0xc0);
    assert_eq!(times(&etl), Err(FailureKind::FileEtl));
    assert_eq!(times(b""), Err(FailureKind::FileEmpty));
    assert_eq!(times(b"\xef\xbb\xbf{\r\n  \"log\": {"), Err(FailureKind::FileHar));
    assert_eq!(times(&gzip(b"{\"log\":{}}")), Err(FailureKind::FileHar));
    assert_eq!(times(b"PK\x03\x04"), Err(FailureKind::FileArchive));
    assert_eq!(times(b"hello"), Err(FailureKind::FileUnknown));
    assert_eq!(times(&pcap(u32::to_le_bytes, 1)[..10]), Err(FailureKind::FileDamaged));
}
