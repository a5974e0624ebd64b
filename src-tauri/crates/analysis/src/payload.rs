//! The little that the first bytes of a segment tell: TLS record headers and HTTP's first line.

use burstscope_model::Bytes;

const CHANGE_CIPHER: u8 = 20;
const ALERT: u8 = 21;
const HANDSHAKE: u8 = 22;
const SEALED: u8 = 23;
pub(crate) const RECORD_HEADER: usize = 5;
/// Updates for a few streams and the connection may be written together.
const MOST_RECORDS: i64 = 4;
/// An alert; HTTP/2's empty frame, which acknowledges settings; and its ping or GOAWAY.
const GOODBYE_SIZES: [i64; 3] = [2, 9, 17];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// The capture holds headers only.
    Unseen,
    ClientHello,
    /// Other handshake records in the clear.
    Handshake,
    /// Encrypted records. The first is this long, and `more` bytes follow it in the segment.
    Sealed {
        first: u16,
        more: bool,
    },
    Alert,
    HttpRequest,
    /// A request that the server acts on, so that no other address could have spared it.
    HttpPost,
    /// A CONNECT, or a request for a whole address, which only a proxy is sent.
    ProxyRequest,
    HttpStatus(u16),
    Other,
}

pub(crate) fn content(head: &[u8], length: Bytes) -> Content {
    let mut at = 0;

    while let Some(&[kind @ CHANGE_CIPHER..=SEALED, 3, 0..=4, high, low]) = head.get(at..at + RECORD_HEADER) {
        let size = u16::from_be_bytes([high, low]);
        let next = at + RECORD_HEADER + usize::from(size);
        match kind {
            HANDSHAKE if is_client_hello(&head[at + RECORD_HEADER..], size) => return Content::ClientHello,
            HANDSHAKE => return Content::Handshake,
            CHANGE_CIPHER => {}
            SEALED => return Content::Sealed { first: size, more: Bytes::of(next) < length },
            _ => return Content::Alert,
        }
        at = next;
    }
    match head {
        _ if at > 0 => Content::Unseen,
        [b'H', b'T', b'T', b'P', b'/', _, _, _, b' ', rest @ ..] => {
            let status = rest.get(..3).and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
            status.map_or(Content::Other, Content::HttpStatus)
        }
        _ if head.starts_with(b"CONNECT ") || head.starts_with(b"GET http://") => Content::ProxyRequest,
        _ if head.starts_with(b"POST ") => Content::HttpPost,
        _ if is_http_request(head) => Content::HttpRequest,
        _ if head.len() < RECORD_HEADER && Bytes::of(head.len()) < length => Content::Unseen,
        _ => Content::Other,
    }
}

/// The length is checked too, since an encrypted Finished may begin with any byte.
fn is_client_hello(body: &[u8], record_size: u16) -> bool {
    matches!(body, [1, 0, high, low, ..] if u16::from_be_bytes([*high, *low]).checked_add(4) == Some(record_size))
}

/// The name of the fatal alert that a segment begins with, in the clear (RFC 8446, 6).
pub(crate) fn fatal_alert(head: &[u8]) -> Option<String> {
    const FATAL: u8 = 2;
    let [ALERT, 3, _, 0, 2, FATAL, code, ..] = head else { return None };
    let name = match code {
        40 => "handshake_failure",
        42 => "bad_certificate",
        45 => "certificate_expired",
        46 => "certificate_unknown",
        48 => "unknown_ca",
        49 => "access_denied",
        70 => "protocol_version",
        71 => "insufficient_security",
        80 => "internal_error",
        112 => "unrecognized_name",
        116 => "certificate_required",
        120 => "no_application_protocol",
        _ => return Some(code.to_string()),
    };
    Some(name.into())
}

fn is_http_request(head: &[u8]) -> bool {
    let methods = ["GET ", "POST ", "PUT ", "HEAD ", "PATCH ", "DELETE ", "OPTIONS ", "CONNECT "];
    methods.iter().any(|method| head.starts_with(method.as_bytes()))
}

/// Whether a response's headers, as far as they were captured, say where it ends.
pub(crate) fn states_length(head: &[u8]) -> bool {
    let names = |line: &[u8], name: &[u8]| {
        line.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    head.split(|&byte| byte == b'\n')
        .any(|line| names(line, b"content-length:") || names(line, b"transfer-encoding:"))
}

/// The name that the client asked for: TLS's server name, or HTTP's Host.
pub(crate) fn server_name(head: &[u8]) -> Option<String> {
    let name = if is_http_request(head) { host_header(head)? } else { hello_name(head)? };
    let name = str::from_utf8(name).ok()?.trim();
    (name.len() < 256 && name.bytes().all(|byte| byte.is_ascii_graphic())).then(|| name.to_ascii_lowercase())
}

fn host_header(head: &[u8]) -> Option<&[u8]> {
    let is_host = |line: &&[u8]| line.get(..5).is_some_and(|name| name.eq_ignore_ascii_case(b"host:"));
    let line = head.split(|&byte| byte == b'\n').find(is_host)?.strip_suffix(b"\r")?;
    line.get(5..)?.split(|&byte| byte == b':').next()
}

/// Walks a ClientHello (RFC 8446, 4.1.2), which a capture often holds only the start of.
fn hello_name(head: &[u8]) -> Option<&[u8]> {
    fn split_vector(bytes: &[u8], width: usize) -> Option<(&[u8], &[u8])> {
        let (length, rest) = bytes.split_at_checked(width)?;
        rest.split_at_checked(length.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }
    let [HANDSHAKE, 3, _, _, _, 1, body @ ..] = head else { return None };
    let (_session, rest) = split_vector(body.get(3 + 2 + 32..)?, 1)?;
    let (_ciphers, rest) = split_vector(rest, 2)?;
    let (_compression, rest) = split_vector(rest, 1)?;
    let mut extensions = rest.get(2..)?;
    loop {
        let (kind, rest) = extensions.split_first_chunk::<2>()?;
        let (value, rest) = split_vector(rest, 2)?;
        if *kind == [0, 0] {
            return Some(split_vector(value.get(3..)?, 2)?.0);
        }
        extensions = rest;
    }
}

/// What sealing adds to a record, header included: TLS 1.3, then 1.2 with ChaCha20 and with AES-GCM.
const SEALING_OVERHEADS: [i64; 3] = [22, 21, 29];
pub(crate) const WINDOW_UPDATE_FRAME: i64 = 13;

/// Whether a TLS write of this size is HTTP/2 window updates and nothing else, in one record or one each.
pub(crate) fn is_window_update_sized(length: Bytes, is_tls13: Option<bool>) -> bool {
    let fits = |overhead: &i64| {
        (1..=MOST_RECORDS).any(|frames| {
            length.0 == overhead + frames * WINDOW_UPDATE_FRAME
                || length.0 == frames * (overhead + WINDOW_UPDATE_FRAME)
        })
    };
    let (tls13, tls12) = SEALING_OVERHEADS.split_at(1);
    is_tls13 != Some(false) && tls13.iter().any(fits) || is_tls13 != Some(true) && tls12.iter().any(fits)
}

/// A server that reads an upload answers each piece for the stream and for the connection, and several such
/// writes may share a segment or a read.
pub(crate) fn is_update_batch_sized(length: Bytes) -> bool {
    let fits = |overhead: &i64| {
        (1..=MOST_RECORDS).any(|records| {
            let frames = length.0 - records * overhead;
            frames % WINDOW_UPDATE_FRAME == 0
                && (records..=records * 2 + 2).contains(&(frames / WINDOW_UPDATE_FRAME))
        })
    };
    SEALING_OVERHEADS.iter().any(fits)
}

/// Whether a TLS write is exactly an alert, or HTTP/2's acknowledgement of settings, ping or GOAWAY.
pub(crate) fn is_goodbye_sized(length: Bytes) -> bool {
    SEALING_OVERHEADS.iter().any(|overhead| GOODBYE_SIZES.contains(&(length.0 - overhead)))
}

/// Whether a TLS write is too small to be a request or a response: an alert, or an HTTP/2 control frame.
/// The largest of those is a GOAWAY of 17 bytes, sealed by TLS 1.2.
pub(crate) fn is_control_sized(length: Bytes) -> bool {
    length <= Bytes(17 + 29)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_is_found_behind_the_change_of_cipher() {
        let head = [20, 3, 3, 0, 1, 1, 23, 3, 3, 0, 69, 0xaa];
        assert_eq!(content(&head, Bytes(80)), Content::Sealed { first: 69, more: false });
        assert_eq!(content(&head[..6], Bytes(6)), Content::Unseen);
        assert_eq!(content(&head[..8], Bytes(80)), Content::Unseen);
        assert_eq!(content(&head, Bytes(176)), Content::Sealed { first: 69, more: true });
    }

    #[test]
    fn http_gives_its_status_and_host() {
        assert_eq!(content(b"HTTP/1.1 302 Found", Bytes(99)), Content::HttpStatus(302));
        assert_eq!(server_name(b"GET / HTTP/1.1\r\nHOST: Site.Test:80\r\n").as_deref(), Some("site.test"));
        assert_eq!(server_name(b"GET / HTTP/1.1\r\nHost: site.te"), None);
    }

    #[test]
    fn a_hello_gives_its_server_name_only_when_whole() {
        let mut hello = vec![22, 3, 1, 0, 0, 1, 0, 0, 0, 3, 3];
        hello.extend([0; 32]);
        hello.extend([0, 0, 2, 0x13, 1, 1, 0, 0, 0, 0, 23, 0, 0, 0, 0, 0, 8, 0, 6, 0, 0, 3]);
        hello.extend(b"a.b");
        assert_eq!(server_name(&hello).as_deref(), Some("a.b"));
        assert!((0..hello.len()).all(|end| server_name(&hello[..end]).is_none()));
    }
}
