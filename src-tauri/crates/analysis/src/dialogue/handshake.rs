//! Follows a TLS handshake by whose turn it is, which needs no more than record headers.

use crate::payload::Content;
use crate::trace::{Segment, Trace, within};
use burstscope_model::{Bytes, Millis, Party, Time};

/// A TLS 1.3 Finished with SHA-256 or SHA-384, with or without a change of cipher before it.
const FINISHED_SIZES: [u32; 4] = [58, 64, 74, 80];
const CHANGE_CIPHER_SIZE: u32 = 6;
/// A proxy's greeting, login and request may come before the hello.
const WRITES_BEFORE_HELLO: usize = 5;
/// In the client's segments: a second hello and a long chain of its own certificates fit many times over.
const LONGEST_HANDSHAKE: usize = 256;
/// TLS 1.2's key exchange and Finished, with an RSA key of 4096 bits. A larger write holds a request.
const LARGEST_KEY_EXCHANGE: Bytes = Bytes(600);
/// More than a server's last flight, session tickets included.
const LARGEST_LAST_FLIGHT: Bytes = Bytes(3_600);

/// All times are at the client.
#[derive(Debug, Clone)]
pub struct Handshake {
    pub hello_at: Time,
    /// `None` if it never finished.
    pub done_at: Option<Time>,
    /// From the hello's first segment to its last. A post-quantum key takes two, and the server needs both.
    pub hello_took: Millis,
    pub is_tls13: bool,
    /// How often the client had to wait for the server.
    pub flights: u32,
    /// The server's first flight, which holds its certificates.
    pub certificate_bytes: Bytes,
    pub certificate_took: Millis,
    /// From the end of that flight to the client's next word.
    pub client_pause: Millis,
}

pub fn find_hello(trace: &Trace, client: &[Segment], on_https_port: bool) -> Option<usize> {
    let seen =
        client.iter().take(WRITES_BEFORE_HELLO).position(|segment| segment.content == Content::ClientHello);
    let assumed = on_https_port && trace.established.is_some() && client.first()?.content == Content::Unseen;
    seen.or(assumed.then_some(0))
}

/// Returns the handshake, and the index of the client's segment in which the first request begins.
pub fn read_handshake(
    trace: &Trace,
    client: &[Segment],
    server: &[Segment],
    hello: usize,
) -> (Handshake, usize) {
    let sent = |segment: &Segment| trace.at_client(Party::Client, trace.client.first_try(segment));
    let heard = |segment: &Segment| trace.at_client(Party::Server, segment.at);
    let first_word = server.iter().find(|segment| segment.at >= client[hello].at);
    let unanswered = |segment: &&Segment| first_word.is_some_and(|word| segment.at < word.at);
    let hello_at = sent(&client[hello]);
    let hello_end = client[hello..].iter().take_while(unanswered).map(sent).max().unwrap_or(hello_at);
    let mut handshake = Handshake {
        hello_at,
        done_at: None,
        hello_took: hello_end - hello_at,
        is_tls13: true,
        flights: 1,
        certificate_bytes: Bytes::ZERO,
        certificate_took: Millis::ZERO,
        client_pause: Millis::ZERO,
    };
    let mut asked = client[hello].at;
    for (index, segment) in client.iter().enumerate().skip(hello + 1).take(LONGEST_HANDSHAKE) {
        let flight = within(server, |heard| heard.at, asked, segment.at);
        let content = match segment.content {
            _ if segment.length == CHANGE_CIPHER_SIZE => continue,
            Content::Unseen if !handshake.is_tls13 && !flight.is_empty() => {
                Content::Sealed { first: 0, more: false }
            }
            Content::Unseen if flight.is_empty() => continue,
            Content::Unseen if FINISHED_SIZES.contains(&segment.length) => {
                Content::Sealed { first: 0, more: false }
            }
            Content::Unseen if segment.bytes() > LARGEST_KEY_EXCHANGE => {
                Content::Sealed { first: 0, more: true }
            }
            Content::Unseen => Content::Handshake,
            content => content,
        };
        if let (Some(first), Some(last), true) = (flight.first(), flight.last(), handshake.is_tls13) {
            handshake.certificate_bytes = flight.iter().map(Segment::bytes).sum();
            handshake.certificate_took = last.at - first.at;
            handshake.client_pause = (sent(segment) - heard(last)).positive();
        }
        match content {
            Content::Sealed { more, .. } if handshake.is_tls13 => {
                handshake.done_at = Some(sent(segment));
                return (handshake, if more { index } else { index + 1 });
            }
            Content::Sealed { .. } => {
                // With False Start or a resumed session, the client does not wait for the second flight.
                handshake.flights += u32::from(!flight.is_empty());
                handshake.done_at = Some(flight.last().map_or(sent(segment), heard));
                return (handshake, index);
            }
            Content::ClientHello => handshake.flights += 1,
            Content::Handshake => {
                handshake.is_tls13 = false;
                // A request may share the Finished's segment. Then more comes back than any handshake holds.
                let next = client.get(index + 1).map_or(Time(i64::MAX), |next| next.at);
                let answer = server.iter().filter(|heard| segment.at < heard.at && heard.at < next);
                if answer.map(Segment::bytes).sum::<Bytes>() > LARGEST_LAST_FLIGHT {
                    handshake.done_at = Some(sent(segment));
                    return (handshake, index);
                }
            }
            _ => continue,
        }
        asked = segment.at + Millis(0.001);
    }
    (handshake, client.len())
}
