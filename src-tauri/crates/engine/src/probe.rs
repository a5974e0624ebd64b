//! A single request as monitoring wants it: no redirects, no capture, no analysis, and the body if asked for.

use crate::measure::Instrument;
use crate::monitor::Monitor;
use crate::{Cancel, Settings};
use burstscope_fetch::{Clock, Fetched, Purpose, Target};
use burstscope_model::{Bytes, CaptureMode, Failure};

pub async fn probe(
    typed: &str,
    settings: &Settings,
    keeps_body: bool,
    cancel: &Cancel,
) -> Result<Fetched, Failure> {
    let mut target = Target::parse(typed, &settings.headers)?;
    target.purpose = Purpose::Read(if keeps_body { Bytes(i64::MAX) } else { Bytes::ZERO });
    target.variation.stops_at_redirect = true;
    let mut settings = settings.clone();
    settings.options.capture = CaptureMode::Off;
    let instrument = Instrument::new(&settings, cancel).await?;
    let clock = Clock::start();
    Ok(instrument.fetcher.fetch(&target, clock, Monitor::new(clock.now(), None).1, cancel).await)
}
