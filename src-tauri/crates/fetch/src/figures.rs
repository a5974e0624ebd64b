//! Reads each system's record of a TCP socket. They are taken as bytes, so that all three can be tested
//! anywhere, and since libc's declaration of the macOS one has its counters at the wrong offsets.
#![allow(dead_code, reason = "each system uses one of the three")]

use burstscope_model::{Bytes, Millis, SenderFigures, SocketFigures};

/// `struct tcp_info` as far as `tcpi_rcv_wnd`; older kernels return less.
pub const LINUX_SIZE: usize = 236;
/// `struct tcp_connection_info`.
pub const MACOS_SIZE: usize = 112;
/// `TCP_INFO_v0`.
pub const WINDOWS_SIZE: usize = 88;
/// `TCP_INFO_v1`.
pub const WINDOWS_V1_SIZE: usize = 136;
/// `TCP_INFO_v2`, which windows-sys does not declare yet.
pub const WINDOWS_V2_SIZE: usize = 152;
/// The bit for window scaling in both Linux's and macOS's options.
const SCALING_AGREED: u32 = 4;

/// How far a sender has got. Each system counts two different things; `sent` counts each byte once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    Acked {
        acked: Bytes,
        unsent: Bytes,
    },
    /// `buffered` is all that is unacknowledged, sent or not.
    Buffered {
        sent: Bytes,
        buffered: Bytes,
    },
    InFlight {
        sent: Bytes,
        flight: Bytes,
    },
}

impl Progress {
    /// The one of the two that counts from the start of the connection.
    pub fn count(self) -> Bytes {
        match self {
            Progress::Acked { acked, .. } => acked,
            Progress::Buffered { sent, .. } | Progress::InFlight { sent, .. } => sent,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SenderRecord {
    pub progress: Progress,
    /// All but the counts that `progress` gives.
    pub figures: SenderFigures,
}

fn word(record: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*record.get(at..)?.first_chunk()?))
}

fn long(record: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_ne_bytes(*record.get(at..)?.first_chunk()?))
}

fn bytes(record: &[u8], at: usize) -> Option<Bytes> {
    word(record, at).map(|value| Bytes(value.into()))
}

fn total(record: &[u8], at: usize) -> Option<Bytes> {
    long(record, at).map(|value| Bytes(value as i64))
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

/// `None` before Linux 4.6.
pub fn linux_sender(record: &[u8]) -> Option<SenderRecord> {
    let spent = |at| long(record, at).map(|microseconds| Millis(microseconds as f64 / 1e3));
    let mss = bytes(record, 16);
    let segments = |at| Some(mss? * f64::from(word(record, at)?));
    let figures = SenderFigures {
        sacked: segments(28),
        retransmitted: total(record, 208),
        peer_window: bytes(record, 228),
        cwnd: segments(80),
        mss,
        rtt: time(record, 68, 1e3),
        min_rtt: time(record, 148, 1e3),
        busy: spent(168),
        rwnd_limited: spent(176),
        sndbuf_limited: spent(184),
        ..SenderFigures::default()
    };
    let progress = Progress::Acked { acked: total(record, 120)?, unsent: bytes(record, 144)? };
    Some(SenderRecord { progress, figures })
}

/// In the states CLOSED and LISTEN, macOS fills in nothing else. A socket that a network extension has taken over
/// stays CLOSED while data flows, and its zeros would read as a closed window.
fn macos_is_filled(record: &[u8]) -> bool {
    const LISTEN: u8 = 1;
    record.first().is_some_and(|state| *state > LISTEN)
}

pub fn macos(record: &[u8]) -> Option<SocketFigures> {
    macos_is_filled(record).then(|| SocketFigures {
        // It reads 0 while the sequence numbers wrap.
        window: bytes(record, 36).filter(|window| *window > Bytes::ZERO),
        window_scaling: word(record, 4).map(|options| options & SCALING_AGREED != 0),
        smoothed_rtt: time(record, 44, 1.0),
        mss: bytes(record, 16),
        out_of_order: total(record, 96),
        // SYNs are not counted, so 0 does not say that none was repeated.
        repeats: long(record, 104).map(|count| count as u32),
        ..SocketFigures::default()
    })
}

pub fn macos_sender(record: &[u8]) -> Option<SenderRecord> {
    let retransmitted = total(record, 72)?;
    let figures = SenderFigures {
        retransmitted: Some(retransmitted),
        peer_window: bytes(record, 28),
        cwnd: bytes(record, 24),
        mss: bytes(record, 16),
        rtt: time(record, 44, 1.0),
        ..SenderFigures::default()
    };
    let progress =
        Progress::Buffered { sent: total(record, 64)? - retransmitted, buffered: bytes(record, 32)? };
    macos_is_filled(record).then_some(SenderRecord { progress, figures })
}

/// Only version 2 counts the packets that arrive out of order. `BytesReordered` is left out. It stands among the sender's counters, and nothing says that it counts what arrives.
pub fn windows(record: &[u8]) -> SocketFigures {
    let window = bytes(record, 40);
    SocketFigures {
        window,
        // Only a window too large for an unscaled header, ours or the server's, gives scaling away.
        window_scaling: (window.max(bytes(record, 36)) > Some(Bytes(65_535))).then_some(true),
        least_rtt: time(record, 24, 1e3),
        smoothed_rtt: time(record, 20, 1e3),
        mss: bytes(record, 4),
        out_of_order_packets: word(record, 136),
        repeats: record.get(84).map(|count| (*count).into()),
        ..SocketFigures::default()
    }
}

/// `BytesOut` is taken to include retransmissions, as the counter of RFC 4898 does. The time that Windows calls
/// "sender limited" is left out, since it includes the time with nothing to send.
pub fn windows_sender(record: &[u8]) -> Option<SenderRecord> {
    let spent = |at| word(record, at).map(|ms| Millis(ms.into()));
    let (retransmitted, rwnd_limited) = (bytes(record, 68)?, spent(92));
    let figures = SenderFigures {
        retransmitted: Some(retransmitted),
        peer_window: bytes(record, 36),
        cwnd: bytes(record, 32),
        mss: bytes(record, 4),
        rtt: time(record, 20, 1e3),
        min_rtt: time(record, 24, 1e3),
        busy: rwnd_limited.zip(spent(108)).map(|(by_rwnd, by_cwnd)| by_rwnd + by_cwnd),
        rwnd_limited,
        ..SenderFigures::default()
    };
    let progress =
        Progress::InFlight { sent: total(record, 48)? - retransmitted, flight: bytes(record, 28)? };
    Some(SenderRecord { progress, figures })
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
            &words(&[7, 0, 230, 1448, 0, 14480, 65535, 300, 131_072, 27, 26, 3, 0]),
            // txpackets, txbytes, txretransmitbytes, rxpackets, rxbytes, rxoutoforderbytes, txretransmitpackets
            &longs(&[9, 900, 100, 70, 100_000, 2896, 1]),
        ]);
        assert_eq!(record.len(), MACOS_SIZE);
        let figures = macos(&record).unwrap();
        assert_eq!((figures.window, figures.mss), (Some(Bytes(131_072)), Some(Bytes(1448))));
        assert_eq!((figures.smoothed_rtt, figures.window_scaling), (Some(Millis(26.0)), Some(true)));
        assert_eq!((figures.out_of_order, figures.repeats), (Some(Bytes(2896)), Some(1)));
        let wrapping = [&record[..36], &[0; 4], &record[40..]].concat();
        assert_eq!(macos(&wrapping).unwrap().window, None);
        let SenderRecord { progress, figures } = macos_sender(&record).unwrap();
        assert_eq!(progress, Progress::Buffered { sent: Bytes(800), buffered: Bytes(300) });
        assert_eq!((figures.cwnd, figures.peer_window), (Some(Bytes(14_480)), Some(Bytes(65_535))));
    }

    #[test]
    fn a_macos_socket_that_an_extension_took_over_has_no_figures() {
        assert_eq!((macos(&[0; MACOS_SIZE]), macos_sender(&[0; MACOS_SIZE])), (None, None));
    }

    #[test]
    fn windows_gives_a_senders_times_only_in_version_1() {
        let record = bytes_of(&[
            &words(&[4, 1460, 0, 0, 0, 27_000, 25_700, 2920, 14_600, 8192, 0, 0]),
            &longs(&[90_000, 0]),
            &words(&[0, 1460, 0, 0, 0, 0]),
            // Transitions, time and bytes under the receiver's window, the congestion window and the sender
            &words(&[1, 700, 0, 0, 1, 200, 0, 0, 1, 50, 0, 0]),
        ]);
        assert_eq!(record.len(), WINDOWS_V1_SIZE);
        let SenderRecord { progress, figures } = windows_sender(&record).unwrap();
        assert_eq!(progress, Progress::InFlight { sent: Bytes(88_540), flight: Bytes(2920) });
        assert_eq!((figures.cwnd, figures.peer_window), (Some(Bytes(14_600)), Some(Bytes(8192))));
        assert_eq!((figures.busy, figures.rwnd_limited), (Some(Millis(900.0)), Some(Millis(700.0))));
        assert_eq!(windows_sender(&record[..WINDOWS_SIZE]).unwrap().figures.busy, None);
    }

    #[test]
    fn windows_claims_no_scaling_without_proof_and_no_loss_before_version_2() {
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
        assert_eq!((busy.window_scaling, busy.out_of_order), (Some(true), None));
        let newer =
            [record(65_535, 0), vec![0; WINDOWS_V1_SIZE - WINDOWS_SIZE], words(&[7, 0, 0, 0])].concat();
        assert_eq!(newer.len(), WINDOWS_V2_SIZE);
        assert_eq!((quiet.out_of_order_packets, windows(&newer).out_of_order_packets), (None, Some(7)));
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
