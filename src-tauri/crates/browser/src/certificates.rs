//! Notices that the browser waits for a person to choose a client certificate. The DevTools protocol has no event for
//! that, so it is read from the browser's NetLog.

use crate::Browser;
use crate::browser::ITSELF;
use burstscope_model::{Failure, FailureKind, Millis};
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use url::Url;

const CHECK_EVERY: Duration = Duration::from_millis(500);
/// With no certificate that fits, or one that a policy picks, the browser answers once it has searched its store.
const LONGEST_SEARCH: Millis = Millis(2_000.0);
/// The browser writes its log whenever this many events have gathered.
const EVENTS_PER_WRITE: usize = 15;

impl Browser {
    /// Fails if a request waits for a choice that nobody is there to make.
    pub(crate) fn check_certificate_requests(&mut self) -> Result<(), Failure> {
        let is_waiting = self.recording.requests.iter().any(|it| it.is_open() && it.known.status.is_none());
        if self.is_attended || !is_waiting {
            self.certificates_checked = None;
        } else if self.certificates_checked.get_or_insert_with(Instant::now).elapsed() >= CHECK_EVERY {
            self.certificates_checked = Some(Instant::now());
            if let Some(url) =
                self.net_log().awaiting_certificate(LONGEST_SEARCH).and_then(|url| Url::parse(url).ok())
            {
                return Err(FailureKind::CertificateChoice.about(url.host_str().unwrap_or_default()));
            }
            self.flush_net_log();
        }
        Ok(())
    }

    /// Has the browser write what it has logged so far, by making enough events without any traffic: it logs each
    /// replaced cookie twice. The last of them has expired, so none stays.
    fn flush_net_log(&mut self) {
        let cookie = |value: usize| json!({"name": "flush", "value": value.to_string(), "url": "http://burstscope.invalid/"});
        let mut cookies: Vec<Value> = (0..=EVENTS_PER_WRITE.div_ceil(2)).map(cookie).collect();
        if let Some(last) = cookies.last_mut() {
            last["expires"] = 1.into();
        }
        self.pipe.send(ITSELF, "Storage.setCookies", json!({"cookies": cookies}));
    }
}
