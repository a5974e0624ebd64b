//! The fields of a HAR that are read. All others are skipped unseen. Those that begin with an underscore are one
//! writer's own: Chrome's, Safari's, Playwright's, WebPageTest's or Browsertime's.

use crate::headers::Headers;
use crate::lenient::{Amount, Lenient, List, Object, Shape, Text};
use serde::Deserialize;
use serde::de::{IgnoredAny, MapAccess, SeqAccess};

type Nested<Parent> = Object<Stack<Parent>>;

macro_rules! objects {
    ($($item:item)*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $item
    )*};
}
pub(crate) use objects;

objects! {
    pub struct Program {
        pub name: Text,
        pub version: Text,
    }

    /// Its title is left out: it is the page's own text, or its whole address.
    pub struct Page {
        pub id: Text,
        pub started_date_time: Text,
        pub page_timings: Object<PageTimings>,
        #[serde(rename = "_domContentLoadedEventStart")]
        pub content_loaded: Amount,
        #[serde(rename = "_chromeUserTiming.LargestContentfulPaint")]
        pub largest_paint: Amount,
        #[serde(rename = "_visualComplete85")]
        pub mostly_complete: Amount,
        #[serde(rename = "_visualComplete")]
        pub complete: Amount,
        #[serde(rename = "_longTasks")]
        pub long_tasks: List<List<Amount>>,
        #[serde(rename = "_visualMetrics")]
        pub visual_metrics: Object<VisualMetrics>,
        #[serde(rename = "_googleWebVitals")]
        pub web_vitals: Object<WebVitals>,
    }

    pub struct VisualMetrics {
        #[serde(rename = "VisualComplete85")]
        pub mostly_complete: Amount,
    }

    pub struct WebVitals {
        pub largest_contentful_paint: Amount,
    }

    pub struct PageTimings {
        pub on_content_load: Amount,
        pub on_load: Amount,
        #[serde(rename = "_startRender")]
        pub start_render: Amount,
        #[serde(rename = "_firstPaint")]
        pub first_paint: Amount,
        #[serde(rename = "_firstContentfulPaint")]
        pub first_contentful_paint: Amount,
        #[serde(rename = "_largestContentfulPaint")]
        pub largest_paint: Amount,
    }

    pub struct Entry {
        pub pageref: Text,
        pub started_date_time: Text,
        pub time: Amount,
        pub request: Object<Request>,
        pub response: Object<Response>,
        pub timings: Object<Timings>,
        #[serde(rename = "serverIPAddress")]
        pub server: Text,
        pub connection: Text,
        #[serde(rename = "_connectionId")]
        pub connection_id: Text,
        #[serde(rename = "_initiator")]
        pub initiator: Lenient<Asker>,
        #[serde(rename = "_initiator_type")]
        pub initiator_type: Text,
        #[serde(rename = "_request_type")]
        pub request_type: Text,
        #[serde(rename = "_protocol")]
        pub protocol: Text,
        #[serde(rename = "_socket")]
        pub socket: Text,
        /// From the page's start until its connection was begun, and until it was sent.
        #[serde(rename = "_all_start")]
        pub set_up_at: Amount,
        #[serde(rename = "_load_start")]
        pub sent_at: Amount,
        #[serde(rename = "_webSocketMessages")]
        pub socket_messages: List<Object<Message>>,
        #[serde(rename = "_eventSourceMessages")]
        pub stream_messages: List<Object<Message>>,
        #[serde(rename = "_priority")]
        pub priority: Text,
        #[serde(rename = "_initialPriority")]
        pub initial_priority: Text,
        #[serde(rename = "_renderBlocking")]
        pub render_blocking: Text,
        #[serde(rename = "_resourceType")]
        pub resource_type: Text,
        #[serde(rename = "_fromCache")]
        pub from_cache: Text,
        #[serde(rename = "_fetchType")]
        pub fetch_type: Text,
    }

    /// What it holds is never read.
    pub struct Message {
        pub r#type: Text,
        /// In seconds since 1970.
        pub time: Amount,
    }

    pub struct Request {
        pub method: Text,
        pub url: Text,
        pub http_version: Text,
        pub headers: Lenient<Headers>,
        pub body_size: Amount,
    }

    pub struct Response {
        pub status: Amount,
        pub http_version: Text,
        pub headers: Lenient<Headers>,
        pub content: Object<Content>,
        #[serde(rename = "redirectURL")]
        pub redirect_url: Text,
        pub headers_size: Amount,
        pub body_size: Amount,
        #[serde(rename = "_transferSize")]
        pub transfer_size: Amount,
        #[serde(rename = "_error")]
        pub error: Text,
        #[serde(rename = "_failureText")]
        pub failure_text: Text,
        #[serde(rename = "_fetchedViaServiceWorker")]
        pub via_service_worker: Text,
    }

    pub struct Content {
        pub size: Amount,
        pub mime_type: Text,
    }

    pub struct Timings {
        pub blocked: Amount,
        pub dns: Amount,
        pub connect: Amount,
        pub ssl: Amount,
        pub send: Amount,
        pub wait: Amount,
        pub receive: Amount,
        #[serde(rename = "_blocked_queueing")]
        pub queueing: Amount,
        /// Browsertime's, which lies before the entry's start.
        #[serde(rename = "_queued")]
        pub queued_before: Amount,
        #[serde(rename = "_blocked_proxy")]
        pub proxy: Amount,
    }

    struct Initiator {
        pub r#type: Text,
        pub url: Text,
        /// Stacks nest once for each `await` or timer. The script is named in the first few or in none.
        pub stack: Nested<Nested<Nested<IgnoredAny>>>,
    }

    pub struct Stack<Parent: Default> {
        pub call_frames: Lenient<Caller>,
        pub parent: Parent,
    }

    struct Frame {
        url: Text,
    }
}

/// The address of the innermost script of a stack that has one.
#[derive(Default)]
pub struct Caller(String);

impl<'de> Shape<'de> for Caller {
    fn of_list<A: SeqAccess<'de>>(mut frames: A) -> Result<Caller, A::Error> {
        while let Some(frame) = frames.next_element::<Object<Frame>>()? {
            if !frame.url.0.is_empty() {
                while frames.next_element::<IgnoredAny>()?.is_some() {}
                return Ok(Caller(frame.0.0.url.0));
            }
        }
        Ok(Caller::default())
    }
}

/// Chrome writes an object, and WebPageTest and Browsertime only the address.
#[derive(Default)]
pub struct Asker {
    pub kind: String,
    pub address: String,
}

impl<'de> Shape<'de> for Asker {
    fn of_text(address: &str) -> Asker {
        Asker { kind: String::new(), address: address.into() }
    }

    fn of_object<A: MapAccess<'de>>(object: A) -> Result<Asker, A::Error> {
        let Initiator { r#type, url, stack } = crate::lenient::Fields::of_object(object)?.0;
        let callers = [&stack.call_frames, &stack.parent.call_frames, &stack.parent.parent.call_frames];
        let address = callers.into_iter().map(|caller| &caller.0.0).find(|url| !url.is_empty());
        Ok(Asker { kind: r#type.0, address: address.cloned().unwrap_or(url.0) })
    }
}
