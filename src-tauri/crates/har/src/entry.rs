//! The fields of a HAR that are read. All others are skipped unseen. Those that begin with an underscore are
//! Chrome's, but for Safari's `_fetchType` and Playwright's `_failureText`.

use crate::headers::Headers;
use crate::lenient::{Amount, Lenient, Object, Shape, Text};
use serde::Deserialize;
use serde::de::{IgnoredAny, SeqAccess};

type Nested<Parent> = Object<Stack<Parent>>;

macro_rules! objects {
    ($($item:item)*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        $item
    )*};
}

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
    }

    pub struct PageTimings {
        pub on_content_load: Amount,
        pub on_load: Amount,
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
        pub initiator: Object<Initiator>,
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
        #[serde(rename = "_blocked_proxy")]
        pub proxy: Amount,
    }

    pub struct Initiator {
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

impl Initiator {
    pub fn address(&self) -> Option<&str> {
        let stack = &self.stack;
        let callers = [&stack.call_frames, &stack.parent.call_frames, &stack.parent.parent.call_frames];
        let callers = callers.into_iter().map(|caller| caller.0.0.as_str());
        callers.chain([self.url.0.as_str()]).find(|url| !url.is_empty())
    }
}
