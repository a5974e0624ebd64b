//! The events of a NetLog that are read, and the fields of them. All others are skipped unseen, raw bytes among them.

use crate::entry::objects;
use crate::headers::Head;
use crate::lenient::{Amount, Lenient, Object, Text};
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Of a request, from the page's asking until its end.
    Alive,
    Hop,
    Cancelled,
    Redirected,
    AwaitingConnection,
    AwaitingCertificate,
    Controller,
    Job,
    Sending,
    Upload,
    RequestHead(burstscope_model::HttpVersion),
    ResponseHead,
    PackedBytes,
    Bytes,
    Message {
        is_sent: bool,
    },

    ChoosingProxy,
    AwaitingScript,
    ChoseProxy,
    NextProxy,
    /// The source goes on over the socket or the session that it names.
    Uses,
    SettingUp,
    LookedUp,
    Attempt,
    /// The socket or the session that it names is the one that this set-up made.
    Made,

    Connecting,
    Tunnel,
    Securing,
    Read,
    QuicSession,
    QuicPacket,
    QuicData,

    /// It only shows that the log has come this far.
    Tick,
}

impl Kind {
    fn named(name: &str) -> Option<Kind> {
        use burstscope_model::HttpVersion::*;
        Some(match name {
            "CORS_REQUEST" | "REQUEST_ALIVE" => Kind::Alive,
            "URL_REQUEST_START_JOB" => Kind::Hop,
            "CANCELLED" => Kind::Cancelled,
            "URL_REQUEST_REDIRECTED" => Kind::Redirected,
            "HTTP_STREAM_REQUEST" => Kind::AwaitingConnection,
            "URL_REQUEST_DELEGATE_CERTIFICATE_REQUESTED" => Kind::AwaitingCertificate,
            "HTTP_STREAM_JOB_CONTROLLER_BOUND" => Kind::Controller,
            "HTTP_STREAM_REQUEST_BOUND_TO_JOB" => Kind::Job,
            "HTTP_TRANSACTION_SEND_REQUEST" => Kind::Sending,
            "UPLOAD_DATA_STREAM_INIT" => Kind::Upload,
            "HTTP_TRANSACTION_SEND_REQUEST_HEADERS" => Kind::RequestHead(Http1),
            "HTTP_TRANSACTION_HTTP2_SEND_REQUEST_HEADERS" => Kind::RequestHead(Http2),
            "HTTP_TRANSACTION_QUIC_SEND_REQUEST_HEADERS" => Kind::RequestHead(Http3),
            "HTTP_TRANSACTION_READ_RESPONSE_HEADERS" => Kind::ResponseHead,
            "URL_REQUEST_JOB_BYTES_READ" => Kind::PackedBytes,
            "URL_REQUEST_JOB_FILTERED_BYTES_READ" => Kind::Bytes,
            "WEBSOCKET_SENT_FRAME_HEADER" => Kind::Message { is_sent: true },
            "WEBSOCKET_RECV_FRAME_HEADER" => Kind::Message { is_sent: false },
            "PROXY_RESOLUTION_SERVICE" => Kind::ChoosingProxy,
            "PROXY_RESOLUTION_SERVICE_WAITING_FOR_INIT_PAC" => Kind::AwaitingScript,
            "PROXY_RESOLUTION_SERVICE_RESOLVED_PROXY_LIST" => Kind::ChoseProxy,
            "PROXY_LIST_FALLBACK" => Kind::NextProxy,
            "SOCKET_POOL_BOUND_TO_SOCKET"
            | "HTTP2_SESSION_INITIALIZED"
            | "HTTP2_SESSION_POOL_FOUND_EXISTING_SESSION"
            | "HTTP2_SESSION_POOL_FOUND_EXISTING_SESSION_FROM_IP_POOL"
            | "HTTP_STREAM_REQUEST_BOUND_TO_QUIC_SESSION" => Kind::Uses,
            "CONNECT_JOB" | "QUIC_SESSION_POOL_JOB" | "QUIC_STREAM_FACTORY_JOB" => Kind::SettingUp,
            "HOST_RESOLVER_MANAGER_REQUEST" | "HOST_RESOLVER_IMPL_REQUEST" => Kind::LookedUp,
            "TRANSPORT_CONNECT_JOB_CONNECT_ATTEMPT" | "TCP_CONNECT_JOB_CONNECTOR_CONNECT_START" => {
                Kind::Attempt
            }
            "CONNECT_JOB_SET_SOCKET" | "QUIC_SESSION_CREATED" => Kind::Made,
            "TCP_CONNECT" => Kind::Connecting,
            "HTTP_TRANSACTION_TUNNEL_READ_HEADERS" | "SOCKS5_CONNECT" | "SOCKS_CONNECT" => Kind::Tunnel,
            "SSL_CONNECT" => Kind::Securing,
            "SOCKET_BYTES_RECEIVED" => Kind::Read,
            "QUIC_SESSION" => Kind::QuicSession,
            "QUIC_SESSION_PACKET_RECEIVED" => Kind::QuicPacket,
            "QUIC_SESSION_STREAM_FRAME_RECEIVED" => Kind::QuicData,
            "COOKIE_STORE_COOKIE_ADDED" => Kind::Tick,
            _ => return None,
        })
    }
}

objects! {
    pub struct Constants {
        log_event_types: HashMap<String, u32>,
        pub net_error: HashMap<String, i32>,
        /// From the browser's steady clock to the calendar, in milliseconds.
        pub time_tick_offset: Amount,
        /// Its command line is left out.
        pub client_info: Object<crate::entry::Program>,
    }

    pub struct Event {
        pub r#type: u32,
        phase: u8,
        pub time: Amount,
        pub source: Reference,
        pub params: Object<Parameters>,
    }

    pub struct Reference {
        pub id: u32,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parameters {
    pub source_dependency: Option<Reference>,
    pub url: Text,
    pub location: Text,
    pub method: Text,
    pub priority: Text,
    pub initiator: Text,
    pub request_type: Text,
    pub network_isolation_key: Text,
    pub headers: Lenient<Head>,
    /// Those that the page gave it, which is all that a request to the cache has.
    pub request_headers: Object<Asked>,
    /// As a PAC script gives it, such as `PROXY name:port;DIRECT`.
    #[serde(alias = "pac_string")]
    pub proxy_info: Text,
    pub net_error: i32,
    pub opcode: Amount,
    pub total_size: Amount,
    pub byte_count: Amount,
    pub size: Amount,
    pub stream_id: Amount,
    pub offset: Amount,
    pub length: Amount,
    #[serde(alias = "peer_address")]
    pub remote_address: Text,
    #[serde(alias = "self_address", alias = "source_address")]
    pub local_address: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    pub headers: Lenient<Head>,
}

impl Constants {
    /// Each version of the browser numbers its events anew.
    pub fn kinds(&self) -> HashMap<u32, Kind> {
        self.log_event_types.iter().filter_map(|(name, number)| Some((*number, Kind::named(name)?))).collect()
    }
}

impl Event {
    pub fn begins(&self) -> bool {
        self.phase == 1
    }

    pub fn ends(&self) -> bool {
        self.phase == 2
    }

    pub fn names(&self) -> Option<u32> {
        self.params.source_dependency.as_ref().map(|other| other.id)
    }

    /// A browser writes the type last, so most events can be skipped without being parsed.
    pub fn type_at_the_end(json: &[u8]) -> Option<u32> {
        let json = json.strip_suffix(b"}")?;
        let (before, number) = json.split_at(json.iter().rposition(|byte| !byte.is_ascii_digit())? + 1);
        before.trim_ascii_end().strip_suffix(br#""type":"#)?;
        str::from_utf8(number).ok()?.parse().ok()
    }
}
