//! A single request as monitoring wants it: no redirects, no capture, no analysis, and the body if asked for.

use crate::monitor::Unwatched;
use crate::{Cancel, Settings, access};
use burstscope_fetch::{Clock, Fetched, Purpose, Target};
use burstscope_model::{Bytes, Failure};
use std::sync::Arc;

pub async fn probe(
    typed: &str,
    settings: &Settings,
    keeps_body: bool,
    cancel: &Cancel,
) -> Result<Fetched, Failure> {
    let (target, fetcher) = (target(typed, settings, keeps_body)?, access::fetcher(settings).await?);
    Ok(fetcher.fetch(&target, Clock::start(), Arc::new(Unwatched), cancel).await)
}

/// As [`probe`], but like httptest it accepts any certificate, where no secret is sent and no file is trusted.
pub async fn probe_trusting_anyone(
    typed: &str,
    settings: &Settings,
    keeps_body: bool,
    cancel: &Cancel,
) -> Result<Fetched, Failure> {
    let target = target(typed, settings, keeps_body)?;
    let fetcher = access::fetcher(settings).await?.trusting_anyone_for(&target);
    Ok(fetcher.fetch(&target, Clock::start(), Arc::new(Unwatched), cancel).await)
}

fn target(typed: &str, settings: &Settings, keeps_body: bool) -> Result<Target, Failure> {
    let mut target = Target::parse(typed, &settings.headers)?;
    target.purpose = Purpose::Read(if keeps_body { Bytes(i64::MAX) } else { Bytes::ZERO });
    target.variation.stops_at_redirect = true;
    Ok(target)
}
