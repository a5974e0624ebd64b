//! The DevTools events that we read, with only the fields that we use. One that a browser leaves out reads as empty.

use burstscope_model::{Fullness, Millis};
use serde::Deserialize;
use std::collections::BTreeMap;

macro_rules! messages {
    ($($item:item)*) => {
        $(#[derive(Debug, Clone, Default, Deserialize)] #[serde(default, rename_all = "camelCase")] $item)*
    };
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
pub enum Event {
    #[serde(rename = "Target.attachedToTarget")]
    Attached { session_id: String, target_info: TargetInfo },
    #[serde(rename = "Target.detachedFromTarget")]
    Detached { session_id: String },
    #[serde(rename = "Inspector.targetCrashed")]
    Crashed {},
    #[serde(rename = "Browser.downloadWillBegin")]
    Download {},
    #[serde(rename = "Fetch.requestPaused")]
    Paused(Paused),
    #[serde(rename = "Fetch.authRequired")]
    LoginWanted(Paused),
    #[serde(rename = "Runtime.bindingCalled")]
    Observed { payload: String },
    #[serde(rename = "Page.javascriptDialogOpening")]
    Dialog { r#type: String },
    #[serde(rename = "Page.windowOpen")]
    PopUp {},
    #[serde(rename = "Page.domContentEventFired")]
    ContentLoaded { timestamp: Seconds },
    #[serde(rename = "Page.loadEventFired")]
    Loaded { timestamp: Seconds },
    #[serde(rename = "Page.frameNavigated")]
    Navigated { frame: Frame },
    #[serde(rename = "Page.frameDetached")]
    FrameDetached { frame_id: String, reason: String },
    #[serde(rename = "Network.requestWillBeSent")]
    Asked(Box<Asked>),
    #[serde(rename = "Network.webSocketCreated")]
    SocketCreated { request_id: String, url: String, initiator: Option<Initiator> },
    #[serde(rename = "Network.requestWillBeSentExtraInfo")]
    Sent(Sent),
    #[serde(rename = "Network.responseReceivedExtraInfo")]
    TrueStatus { request_id: String, status_code: u16 },
    #[serde(rename = "Network.requestServedFromCache")]
    FromCache(Step),
    #[serde(rename = "Network.responseReceived")]
    Answered(Step),
    #[serde(rename = "Network.dataReceived")]
    Data(Step),
    #[serde(rename = "Network.loadingFinished")]
    Finished(Step),
    #[serde(rename = "Network.loadingFailed")]
    Failed(Step),
    #[serde(rename = "Network.webSocketWillSendHandshakeRequest")]
    SocketAsked(Step),
    #[serde(rename = "Network.webSocketFrameSent")]
    MessageSent(Step),
    #[serde(rename = "Network.webSocketFrameReceived")]
    MessageCame(Step),
    #[serde(rename = "Network.webSocketFrameError")]
    SocketFailed(Step),
    #[serde(rename = "Network.webSocketHandshakeResponseReceived")]
    SocketOpened(Step),
    #[serde(rename = "Network.webSocketClosed")]
    SocketClosed(Step),
}

impl Event {
    pub fn step(&self) -> Option<&Step> {
        use Event::*;
        match self {
            FromCache(step) | Answered(step) | Data(step) | Finished(step) | Failed(step)
            | SocketAsked(step) | SocketOpened(step) | SocketFailed(step) | SocketClosed(step)
            | MessageSent(step) | MessageCame(step) => Some(step),
            _ => None,
        }
    }

    /// On the browser's steady clock. Other events have a `timestamp` too, such as the console's, by the calendar.
    pub fn steady_time(&self) -> Option<Millis> {
        match self {
            Event::ContentLoaded { timestamp } | Event::Loaded { timestamp } => Some(*timestamp),
            Event::Asked(asked) => asked.timestamp,
            other => other.step()?.timestamp,
        }
        .map(Millis::from)
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Seconds(f64);

impl From<Seconds> for Millis {
    fn from(Seconds(seconds): Seconds) -> Millis {
        Millis(seconds * 1e3)
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Headers(BTreeMap<String, String>);

impl Headers {
    pub fn in_lower_case(&self) -> Vec<(String, String)> {
        self.0.iter().map(|(name, value)| (name.to_ascii_lowercase(), value.clone())).collect()
    }
}

messages! {
    pub struct TargetInfo {
        pub target_id: String,
        pub r#type: String,
        pub url: String,
    }

    pub struct Frame {
        pub id: String,
        pub loader_id: String,
        /// What was asked for, if the browser shows its own error page instead.
        pub unreachable_url: String,
    }

    pub struct Paused {
        pub request_id: String,
        pub request: Request,
        pub auth_challenge: Challenge,
    }

    pub struct Challenge {
        pub source: String,
        pub origin: String,
    }

    pub struct Asked {
        pub request_id: String,
        pub frame_id: String,
        pub loader_id: String,
        pub timestamp: Option<Seconds>,
        pub wall_time: Option<Seconds>,
        pub r#type: String,
        pub request: Request,
        pub initiator: Initiator,
        pub redirect_response: Option<Response>,
        pub render_blocking_behavior: Option<String>,
    }

    pub struct Request {
        pub url: String,
        pub method: Option<String>,
        pub headers: Headers,
        pub initial_priority: String,
    }

    pub struct Initiator {
        pub r#type: String,
        pub url: String,
        pub request_id: String,
        pub stack: Option<Stack>,
    }

    pub struct Stack {
        pub call_frames: Vec<CallFrame>,
        pub parent: Option<Box<Stack>>,
    }

    pub struct CallFrame {
        pub url: String,
    }

    pub struct Sent {
        pub request_id: String,
        pub headers: Headers,
        pub connect_timing: Timing,
    }

    /// News of a request that has begun.
    pub struct Step {
        pub request_id: String,
        pub timestamp: Option<Seconds>,
        pub response: Box<Response>,
        pub data_length: Option<f64>,
        pub encoded_data_length: Option<f64>,
        #[serde(alias = "errorMessage")]
        pub error_text: String,
        pub blocked_reason: Option<String>,
        pub cors_error_status: Option<serde::de::IgnoredAny>,
    }

    /// Or a socket's message.
    pub struct Response {
        pub status: Option<u16>,
        pub protocol: String,
        pub mime_type: String,
        pub headers: Headers,
        #[serde(rename = "remoteIPAddress")]
        pub remote_address: String,
        pub encoded_data_length: Option<f64>,
        pub connection_id: f64,
        pub from_service_worker: bool,
        pub from_disk_cache: bool,
        pub from_prefetch_cache: bool,
        pub timing: Timing,
        /// Of a socket's message. Only its length is kept.
        pub payload_data: String,
    }

    /// Milliseconds from `request_time`, and negative for what did not happen.
    pub struct Timing {
        pub request_time: Option<Seconds>,
        pub proxy_start: Option<f64>,
        pub proxy_end: Option<f64>,
        pub dns_start: Option<f64>,
        pub dns_end: Option<f64>,
        pub connect_start: Option<f64>,
        pub connect_end: Option<f64>,
        pub ssl_start: Option<f64>,
        pub ssl_end: Option<f64>,
        pub send_start: Option<f64>,
        pub send_end: Option<f64>,
        pub receive_headers_end: Option<f64>,
    }

    /// What `look.js` returns.
    pub struct Seen {
        pub url: String,
        pub is_parsed: bool,
        pub asks_secret: bool,
        pub asks_anything: bool,
    }

    pub struct Metrics {
        pub metrics: Vec<Metric>,
    }

    pub struct Metric {
        pub name: String,
        pub value: f64,
    }

    /// What our scripts in the page tell, in calendar milliseconds.
    pub struct Observation {
        pub kind: String,
        pub start: f64,
        pub duration: f64,
        /// Of the control that an input used.
        pub label: String,
        #[serde(flatten)]
        pub screen: ScreenState,
    }

    /// What `screen.js` has seen since a document began, or since a click.
    pub struct ScreenState {
        /// Each time, with the share of the window that got its content then.
        pub gains: Vec<(f64, f64)>,
        pub fullness: Fullness,
        pub is_unread: bool,
        pub shows_loading: bool,
        pub offers_sign_in: bool,
        pub is_hidden: bool,
        pub hidden_until: Option<f64>,
    }
}
