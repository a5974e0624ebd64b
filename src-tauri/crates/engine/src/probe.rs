//! A single request as monitoring wants it: no redirects, no capture, no analysis, and the body if asked for.

use crate::monitor::Unwatched;
use crate::{Cancel, Settings};
use burstscope_fetch::{Clock, Fetched, Fetcher, Purpose, Target};
use burstscope_model::{Bytes, Failure};
use std::sync::Arc;

pub async fn probe(
    typed: &str,
    settings: &Settings,
    keeps_body: bool,
    cancel: &Cancel,
) -> Result<Fetched, Failure> {
    let mut target = Target::parse(typed, &settings.headers)?;
    target.purpose = Purpose::Read(if keeps_body { Bytes(i64::MAX) } else { Bytes::ZERO });
    target.variation.stops_at_redirect = true;
    Ok(Fetcher::new(settings.for_fetch())?.fetch(&target, Clock::start(), Arc::new(Unwatched), cancel).await)
}
