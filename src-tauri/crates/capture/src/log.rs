//! The packets that ride along in a report: compressed, bounded, and cut to their headers.

use crate::decode::headers;
use crate::{Frame, LinkType, read_stream};
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{Failure, FailureKind, PacketLog};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use std::net::IpAddr;
use std::thread::JoinHandle;

/// About 15 MB of download, which compresses to a few hundred kilobytes.
const MOST_PACKETS: u32 = 20_000;
/// Encrypted payloads do not compress.
const MOST_BYTES: usize = 8 << 20;
const NANOSECOND_PCAP: u32 = 0xa1b2_3c4d;

pub struct LogWriter {
    pcap: Vec<u8>,
    count: u32,
    is_partial: bool,
    keeps_tls: bool,
    /// The ports of connections that have begun TLS.
    encrypted: Vec<[u16; 2]>,
}

impl LogWriter {
    /// With `keeps_tls`, packets from a TLS hello on are kept whole. Text in the clear never is.
    pub fn new(keeps_tls: bool) -> LogWriter {
        let header = [NANOSECOND_PCAP, 4 << 16 | 2, 0, 0, 1 << 18, LinkType::RAW.0].map(u32::to_le_bytes);
        LogWriter {
            pcap: header.as_flattened().to_vec(),
            count: 0,
            is_partial: false,
            keeps_tls,
            encrypted: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, frame: &Frame) {
        self.is_partial |= self.count >= MOST_PACKETS || self.pcap.len() >= MOST_BYTES;
        if !self.is_partial {
            self.keep(frame);
        }
    }

    /// Whether it has had to leave packets out.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    fn keep(&mut self, frame: &Frame) {
        let Some((ip, headers, wire_length)) = headers(frame) else { return };
        let kept = if self.keeps_tls && self.is_encrypted(frame) { ip } else { &ip[..headers] };
        let (seconds, nanoseconds) = (frame.at.0 / 1_000_000_000, frame.at.0 % 1_000_000_000);
        self.pcap.extend(
            [seconds as u32, nanoseconds as u32, kept.len() as u32, wire_length as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        self.pcap.extend(kept);
        self.count += 1;
    }

    fn is_encrypted(&mut self, frame: &Frame) -> bool {
        let Some(burstscope_model::Observation::Tcp(packet)) = crate::decode(frame) else { return false };
        let (from, to) = (packet.from.port(), packet.to.port());
        let ports = [from.min(to), from.max(to)];
        if matches!(packet.payload, [22, 3, _, _, _, 1, ..]) && !self.encrypted.contains(&ports) {
            self.encrypted.push(ports);
        }
        self.encrypted.contains(&ports)
    }

    pub fn finish(self) -> Option<PacketLog> {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(&self.pcap).ok().filter(|()| self.count > 0)?;
        Some(PacketLog {
            count: self.count,
            is_partial: self.is_partial,
            data: BASE64_STANDARD.encode(packed.finish().ok()?),
        })
    }

    /// Compressing takes as long as a diagnosis, and the user waits for both.
    pub fn finish_in_background(self) -> Packing {
        Packing(std::thread::spawn(move || self.finish()))
    }
}

pub struct Packing(JoinHandle<Option<PacketLog>>);

impl Packing {
    pub fn wait(self) -> Option<PacketLog> {
        self.0.join().ok().flatten()
    }
}

pub fn read(log: &PacketLog, mut each: impl FnMut(&Frame)) -> Result<(), Failure> {
    let damaged = || FailureKind::ReportDamaged.about("packets");
    let packed = BASE64_STANDARD.decode(&log.data).map_err(|_| damaged())?;
    let mut count = 0;
    // A report is untrusted, and must not unpack to more than we would have put in.
    let within_bounds = |frame: &Frame| {
        count += 1;
        (count <= MOST_PACKETS).then(|| each(frame)).ok_or_else(damaged)
    };
    read_stream(&packed[..], MOST_BYTES as u64 * 2, within_bounds).map(drop).map_err(|_| damaged())
}

/// The same log with headers only, and each address replaced by another of its family.
pub fn rewrite(log: &PacketLog, replace: impl Fn(IpAddr) -> IpAddr) -> Result<Option<PacketLog>, Failure> {
    let mut writer = LogWriter::new(false);
    read(log, |frame| {
        let Some((ip, _, wire_length)) = headers(frame) else { return };
        let mut ip = ip.to_vec();
        let Some(burstscope_model::Observation::Tcp(packet)) =
            crate::decode(frame).filter(|_| frame.link == LinkType::RAW)
        else {
            return;
        };
        for (index, address) in [packet.from.ip(), packet.to.ip()].into_iter().enumerate() {
            match (address, replace(address)) {
                (IpAddr::V4(_), IpAddr::V4(new)) => ip[12 + index * 4..][..4].copy_from_slice(&new.octets()),
                (IpAddr::V6(_), IpAddr::V6(new)) => ip[8 + index * 16..][..16].copy_from_slice(&new.octets()),
                _ => return,
            }
        }
        // A checksum would give sixteen bits of the old address away.
        if packet.from.is_ipv4() {
            ip[10..12].fill(0);
        }
        let tcp = if packet.from.is_ipv4() { usize::from(ip[0] & 0xf) * 4 } else { 40 };
        if packet.from.is_ipv4() || ip[6] == 6 {
            ip[tcp + 16..tcp + 18].fill(0);
        }
        writer.push(&Frame { data: &ip, wire_length, ..*frame });
    })?;
    Ok(writer.finish().map(|rewritten| PacketLog { is_partial: log.is_partial, ..rewritten }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::tests::ip_packet;
    use burstscope_model::Time;

    fn kept_lengths(keeps_tls: bool, payloads: &[&[u8]]) -> Vec<usize> {
        let mut writer = LogWriter::new(keeps_tls);
        for payload in payloads {
            let data = [&ip_packet()[..52], payload].concat();
            writer.push(&Frame { at: Time(1), link: LinkType::RAW, wire_length: 1052, data: &data });
        }
        let mut lengths = Vec::new();
        read(&writer.finish().unwrap(), |frame| lengths.push(frame.data.len() - 52)).unwrap();
        lengths
    }

    #[test]
    fn only_tls_is_ever_kept_whole_and_only_when_asked() {
        let payloads: [&[u8]; 3] = [b"CONNECT with a password", &[22, 3, 1, 0, 9, 1], b"sealed"];
        assert_eq!(kept_lengths(false, &payloads), [0, 0, 0]);
        assert_eq!(kept_lengths(true, &payloads), [0, 6, 6]);
    }
}
