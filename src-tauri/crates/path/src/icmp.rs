//! Echo requests and what comes back (RFC 792, RFC 4443).
#![cfg_attr(not(any(target_os = "macos", test)), allow(dead_code, reason = "other systems do part of this"))]

pub const HEADER: usize = 8;
const IPV6_HEADER: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Heard {
    pub identifier: u16,
    pub sequence: u16,
    pub expired: bool,
}

/// The types of a request, its reply, and "time exceeded".
pub fn types(is_v6: bool) -> [u8; 3] {
    if is_v6 { [128, 129, 3] } else { [8, 0, 11] }
}

/// A bare header. Over IPv6 the kernel replaces the checksum, which there covers the addresses.
pub fn request(identifier: u16, sequence: u16, is_v6: bool) -> [u8; HEADER] {
    let kind = types(is_v6)[0];
    let sum = (u32::from(kind) << 8) + u32::from(identifier) + u32::from(sequence);
    let folded = (sum & 0xffff) + (sum >> 16);
    let checksum = !((folded & 0xffff) + (folded >> 16)) as u16;
    let ([c0, c1], [i0, i1], [s0, s1]) =
        (checksum.to_be_bytes(), identifier.to_be_bytes(), sequence.to_be_bytes());
    [kind, 0, c0, c1, i0, i1, s0, s1]
}

pub fn sequence(message: &[u8]) -> Option<u16> {
    Some(u16::from_be_bytes(*message.get(6..)?.first_chunk()?))
}

fn after_ipv4_header(packet: &[u8]) -> Option<&[u8]> {
    packet.get(usize::from(packet.first()? & 0x0f) * 4..)
}

/// A packet as BSD sockets give it: with its IP header over IPv4, and without over IPv6.
pub fn read(packet: &[u8], is_v6: bool) -> Option<Heard> {
    let [request, reply, exceeded] = types(is_v6);
    let message = if is_v6 { packet } else { after_ipv4_header(packet)? };
    let expired = *message.first()? == exceeded;
    let echo = match message.get(HEADER..)? {
        quoted if expired && is_v6 => quoted.get(IPV6_HEADER..)?,
        quoted if expired => after_ipv4_header(quoted)?,
        _ => message,
    };
    let identifier = u16::from_be_bytes(*echo.get(4..)?.first_chunk()?);
    (echo[0] == if expired { request } else { reply }).then_some(Heard {
        identifier,
        sequence: sequence(echo)?,
        expired,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ipv4(payload: &[u8]) -> Vec<u8> {
        [&[0x46][..], &[0; 23], payload].concat()
    }

    #[test]
    fn a_request_sums_to_all_ones() {
        for (identifier, sequence) in [(0, 0), (0x1234, 1), (0xffff, 0xffff), (0xf7ff, 1)] {
            let words = request(identifier, sequence, false);
            let sum: u32 = words.chunks(2).map(|word| u32::from(word[0]) << 8 | u32::from(word[1])).sum();
            assert_eq!(sum % 0xffff, 0);
        }
    }

    #[test]
    fn replies_and_quoted_requests_are_read_and_no_part_of_one_is() {
        let heard = |expired| Some(Heard { identifier: 7, sequence: 300, expired });
        let cases = [
            (ipv4(&[0, 0, 0, 0, 0, 7, 1, 44]), false, heard(false)),
            (vec![129, 0, 0, 0, 0, 7, 1, 44], true, heard(false)),
            (ipv4(&[&[11; 8][..], &ipv4(&request(7, 300, false))].concat()), false, heard(true)),
            ([&[3; 8][..], &[0x60; 40], &request(7, 300, true)].concat(), true, heard(true)),
            // Over loopback we hear our own request too.
            (ipv4(&request(7, 300, false)), false, None),
        ];
        for (packet, is_v6, expected) in cases {
            assert_eq!(read(&packet, is_v6), expected);
            assert!((0..packet.len()).all(|length| read(&packet[..length], is_v6).is_none()));
        }
    }
}
