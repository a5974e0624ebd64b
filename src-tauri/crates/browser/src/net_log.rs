//! The browser's own network log, read while it grows.

use crate::Browser;
use burstscope_har::NetLog;
use burstscope_model::{Millis, Time};
use std::fs::File;
use std::io::Read;
use std::time::SystemTime;

/// Looking for a proxy script where there is none takes this long by design: DHCP gets 2 s, and the name "wpad" 1 s.
const SEARCH_FOR_A_SCRIPT: Millis = Millis(3000.0);

#[derive(Default)]
pub(crate) struct OwnLog {
    file: Option<File>,
    read: NetLog,
}

/// On the log's clock, which is the calendar's.
pub fn now() -> Time {
    Time(0) + Millis::from(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

impl Browser {
    /// As far as it has been written, which lags by a few events.
    pub fn net_log(&mut self) -> &mut NetLog {
        let OwnLog { file, read } = &mut self.own_log;
        if file.is_none() {
            *file = File::open(self.process.net_log()).ok();
        }
        let mut piece = vec![0; 64 * 1024];
        while let Some(Ok(length @ 1..)) = file.as_mut().map(|file| file.read(&mut piece)) {
            // A log that is past its limits tells nothing more, and the load goes on without it.
            if read.feed(&piece[..length]).is_err() {
                break;
            }
        }
        read
    }

    /// Counts the wait for the proxy script at the browser's start as part of the page that was just opened.
    pub fn count_start_up(&mut self) {
        let waited = self.net_log().script_wait_until(now());
        self.recording.start_up_wait = Some(waited).filter(|waited| *waited > SEARCH_FOR_A_SCRIPT);
    }
}
