//! Fetches with Burstscope's own code, and prints the socket's raw events.

use anyhow::{Result, anyhow};
use burstscope_engine::Cancel;
use burstscope_fetch::{Clock, Ending, Event, Fetcher, Options, Target, Upload, Watcher};
use burstscope_model::{Bytes, SenderFigures, SocketEvent, Time};
use burstscope_verdicts::Probe;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

struct Collector(mpsc::Sender<SocketEvent>, mpsc::Sender<(Time, SenderFigures)>);

impl Watcher for Collector {
    fn sender(&self, at: Time, figures: SenderFigures) {
        let _ = self.1.send((at, figures));
    }

    fn event(&self, event: Event) {
        if let Event::Socket(event) = event {
            let _ = self.0.send(event);
        }
    }
}

pub fn run(address: &str, patience_s: f64, ca_file: PathBuf, upload_bytes: i64) -> Result<()> {
    let options = Options {
        ca_file: Some(ca_file),
        time_limit: Duration::from_secs_f64(patience_s),
        ..Options::default()
    };
    let fetcher = Fetcher::new(options).map_err(|failure| anyhow!("{failure:?}"))?;
    let target = Target::parse(address, &[]).map_err(|failure| anyhow!("{failure:?}"))?;
    let target = if upload_bytes > 0 { target.uploading(Upload::put(Bytes(upload_bytes))) } else { target };
    let ((sender, events), (sampler, samples), cancel) = (mpsc::channel(), mpsc::channel(), Cancel::new());
    let runtime = tokio::runtime::Runtime::new()?;
    let fetched = runtime.block_on(fetcher.fetch(
        &target,
        Clock::start(),
        Arc::new(Collector(sender, sampler)),
        &cancel,
    ));
    let mut events: Vec<SocketEvent> = events.try_iter().collect();
    events.drain(
        ..events.iter().rposition(|event| matches!(event, SocketEvent::Connected { .. })).unwrap_or(0),
    );
    let probe = Probe {
        origin: fetched.origin,
        ended: fetched.ended,
        hops: fetched.hops,
        own_delay: fetched.backlog + fetched.interruption,
        reached_time_limit: fetched.ending == Ending::TimeLimit,
        failure: if let Ending::Failed(failure) = fetched.ending { Some(failure) } else { None },
        events,
        sent: samples.try_iter().collect(),
    };
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &probe)?)
}
