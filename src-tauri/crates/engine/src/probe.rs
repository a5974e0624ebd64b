//! A single request as monitoring wants it: no redirects, no capture, no analysis, and the body if asked for.

use crate::{Cancel, Settings};
use burstscope_fetch::{Clock, Fetched, Purpose, Redirects, Unwatched};
use burstscope_model::{Bytes, Failure};
use std::sync::Arc;

pub struct Probe {
    pub address: String,
    pub keeps_body: bool,
    /// It is checked regardless where a secret is sent, or a file is trusted.
    pub checks_certificate: bool,
}

pub async fn probe(probe: Probe, settings: &Settings, cancel: &Cancel) -> Result<Fetched, Failure> {
    let mut target = settings.target(probe.address)?;
    target.purpose = Purpose::Read(if probe.keeps_body { Bytes(i64::MAX) } else { Bytes::ZERO });
    target.variation.redirects = Redirects::None;
    let fetcher = settings.fetcher().await?;
    let fetcher = if probe.checks_certificate { fetcher } else { fetcher.trusting_anyone_for(&target) };
    Ok(fetcher.fetch(&target, Clock::start(), Arc::new(Unwatched), cancel).await)
}
