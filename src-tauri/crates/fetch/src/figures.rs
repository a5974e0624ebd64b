//! Reads each system's record of a TCP socket. They are taken as bytes, so that all three can be tested
//! anywhere, and since libc's declaration of the macOS one has its counters at the wrong offsets.
#![cfg_attr(not(test), allow(dead_code, reason = "each system uses one of the three"))]

use burstscope_model::{Bytes, Millis, SocketFigures};

/// `struct tcp_info` as far as `tcpi_rcv_wnd`; older kernels return less.
pub const LINUX_SIZE: usize = 236;
/// `struct tcp_connection_info`.
pub const MACOS_SIZE: usize = 112;
/// `TCP_INFO_v0`.
pub const WINDOWS_SIZE: usize = 88;
/// The bit for window scaling in both Linux's and macOS's options.
const SCALING_AGREED: u32 = 4;

fn word(record: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*record.get(at..)?.first_chunk()?))
}

fn long(record: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_ne_bytes(*record.get(at..)?.first_chunk()?))
}

fn bytes(record: &[u8], at: usize) -> Option<Bytes> {
    word(record, at).map(|value| Bytes(value.into()))
}

/// Both 0 and all ones mean that nothing has been measured yet.
fn time(record: &[u8], at: usize, units_per_ms: f64) -> Option<Millis> {
    word(record, at)
        .filter(|value| ![0, u32::MAX].contains(value))
        .map(|value| Millis(f64::from(value) / units_per_ms))
}

pub fn linux(record: &[u8]) -> SocketFigures {
    SocketFigures {
        // Before Linux 6.2 there is only `tcpi_rcv_ssthresh`, which a prompt reader's window follows.
        window: bytes(record, 232).or(bytes(record, 64)),
        window_scaling: record.get(5).map(|options| u32::from(*options) & SCALING_AGREED != 0),
        least_rtt: time(record, 148, 1e3),
        smoothed_rtt: time(record, 68, 1e3),
        loaded_rtt: time(record, 92, 1e3),
        mss: bytes(record, 16),
        out_of_order: None,
        out_of_order_packets: word(record, 224),
        repeats: word(record, 100),
    }
}

pub fn macos(record: &[u8]) -> SocketFigures {
    SocketFigures {
        window: bytes(record, 36),
        window_scaling: word(record, 4).map(|options| options & SCALING_AGREED != 0),
        smoothed_rtt: time(record, 44, 1.0),
        mss: bytes(record, 16),
        out_of_order: long(record, 96).map(|count| Bytes(count as i64)),
        // SYNs are not counted, so 0 does not say that none was repeated.
        repeats: long(record, 104).map(|count| count as u32),
        ..SocketFigures::default()
    }
}

pub fn windows(record: &[u8]) -> SocketFigures {
    let window = bytes(record, 40);
    SocketFigures {
        window,
        // Only a window too large for an unscaled header, ours or the server's, gives scaling away.
        window_scaling: (window.max(bytes(record, 36)) > Some(Bytes(65_535))).then_some(true),
        least_rtt: time(record, 24, 1e3),
        smoothed_rtt: time(record, 20, 1e3),
        mss: bytes(record, 4),
        // Its documentation does not say which direction it counts, so 0 is not taken to mean no loss.
        out_of_order: bytes(record, 64).filter(|count| *count > Bytes::ZERO),
        repeats: record.get(84).map(|count| (*count).into()),
        ..SocketFigures::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes_of(fields: &[&[u8]]) -> Vec<u8> {
        fields.concat()
    }

    fn words(values: &[u32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_ne_bytes()).collect()
    }

    fn longs(values: &[u64]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_ne_bytes()).collect()
    }

    #[test]
    fn macos_counters_follow_one_word_of_flags() {
        let record = bytes_of(&[
            &[4, 6, 6, 0],
            // options, flags, rto, maxseg, ssthresh, cwnd, snd_wnd, sbbytes, rcv_wnd, rttcur, srtt, rttvar, flags
            &words(&[7, 0, 230, 1448, 0, 14480, 65535, 0, 131_072, 27, 26, 3, 0]),
            // txpackets, txbytes, txretransmitbytes, rxpackets, rxbytes, rxoutoforderbytes, txretransmitpackets
            &longs(&[9, 900, 0, 70, 100_000, 2896, 1]),
        ]);
        assert_eq!(record.len(), MACOS_SIZE);
        let figures = macos(&record);
        assert_eq!((figures.window, figures.mss), (Some(Bytes(131_072)), Some(Bytes(1448))));
        assert_eq!((figures.smoothed_rtt, figures.window_scaling), (Some(Millis(26.0)), Some(true)));
        assert_eq!((figures.out_of_order, figures.repeats), (Some(Bytes(2896)), Some(1)));
    }

    #[test]
    fn windows_claims_neither_scaling_nor_freedom_from_loss_without_proof() {
        let record = |window: u32, reordered: u32| {
            bytes_of(&[
                &words(&[4, 1460]),
                &longs(&[500]),
                // TimestampsEnabled, RttUs, MinRttUs, BytesInFlight, Cwnd, SndWnd, RcvWnd, RcvBuf
                &words(&[0, 27_000, 25_700, 0, 14_600, 64_240, window, window]),
                &longs(&[900, 100_000]),
                // BytesReordered, BytesRetrans, FastRetrans, DupAcksIn, TimeoutEpisodes
                &words(&[reordered, 0, 0, 0, 0]),
                &[2, 0, 0, 0],
            ])
        };
        assert_eq!(record(0, 0).len(), WINDOWS_SIZE);
        let (quiet, busy) = (windows(&record(65_535, 0)), windows(&record(262_144, 1460)));
        assert_eq!((quiet.window_scaling, quiet.out_of_order), (None, None));
        assert_eq!((busy.window_scaling, busy.out_of_order), (Some(true), Some(Bytes(1460))));
        assert_eq!((busy.least_rtt, busy.repeats), (Some(Millis(25.7)), Some(2)));
    }

    #[test]
    fn an_older_linux_kernel_gives_what_its_shorter_record_has() {
        let mut record = vec![0; LINUX_SIZE];
        record[64..68].copy_from_slice(&50_000_u32.to_ne_bytes());
        record[232..].copy_from_slice(&60_000_u32.to_ne_bytes());
        assert_eq!(linux(&record).window, Some(Bytes(60_000)));
        let old = linux(&record[..104]);
        assert_eq!((old.window, old.least_rtt, old.out_of_order_packets), (Some(Bytes(50_000)), None, None));
    }
}
