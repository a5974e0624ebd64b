//! A time limit that stands still while this process does. Otherwise a test that was stopped and resumed would
//! run out of time, and blame a server whose answer had long arrived.

use crate::journal::Journal;
use burstscope_model::Millis;
use std::time::Duration;
use tokio::sync::oneshot;

const BEAT: Duration = Duration::from_millis(10);
/// Every timer of ours wakes its thread far sooner, even at Windows' 16 ms tick.
pub(crate) const OVERSLEPT: Millis = Millis(50.0);

/// Ends once the process has run for `limit`, and meanwhile notes how long it was held up.
pub(crate) async fn running_for(limit: Duration, journal: &Journal) {
    let (expire, expired) = oneshot::channel();
    let journal = journal.clone();
    let mut last = journal.clock.now();
    // A thread of its own, since a task would also wait for whatever blocks the fetch, such as a certificate check.
    let beating = std::thread::Builder::new().name("timer".into()).spawn(move || {
        let mut left = Millis::from(limit);
        while left > Millis::ZERO && !expire.is_closed() {
            std::thread::sleep(BEAT);
            let now = journal.clock.now();
            journal.slept(last, now);
            left -= (now - last).min(OVERSLEPT);
            last = now;
        }
        let _ = expire.send(());
    });
    match beating {
        Ok(_) => _ = expired.await,
        Err(_) => tokio::time::sleep(limit).await,
    }
}
