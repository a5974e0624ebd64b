//! Gives the tests that a future runs the user's tickets and certificate.

use crate::Settings;
use burstscope_fetch::{Access, Fetcher};
use burstscope_model::{Failure, FailureKind};

tokio::task_local! {
    static ACCESS: Access;
}

/// Every test, watch, check and experiment in `work` gets in with `access`. Tasks that it spawns do not inherit it.
pub fn with_access<T>(access: Access, work: impl Future<Output = T>) -> impl Future<Output = T> {
    // A page's test is 38 KB of state, which every async wrapper above would hold twice.
    ACCESS.scope(access, Box::pin(work))
}

/// Reading trust roots and unlocking a key take a while, so they are done off the caller's thread.
pub(crate) async fn fetcher(settings: &Settings) -> Result<Fetcher, Failure> {
    let (options, access) = (settings.for_fetch(), ACCESS.try_with(Access::clone).unwrap_or_default());
    let made = tokio::task::spawn_blocking(move || Fetcher::new(options)?.with_access(access));
    made.await.map_err(|error| FailureKind::Internal.about(error))?
}
