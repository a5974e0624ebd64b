//! Fetches with Burstscope's own code, and prints the socket's raw events.

use anyhow::{Result, anyhow};
use burstscope_engine::Cancel;
use burstscope_fetch::{Clock, Ending, Event, Fetcher, Options, Target, Watcher};
use burstscope_model::SocketEvent;
use burstscope_verdicts::Probe;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

struct Collector(mpsc::Sender<SocketEvent>);

impl Watcher for Collector {
    fn event(&self, event: Event) {
        if let Event::Socket(event) = event {
            let _ = self.0.send(event);
        }
    }
}

pub fn run(address: &str, patience_s: f64, ca_file: PathBuf) -> Result<()> {
    let options = Options {
        ca_file: Some(ca_file),
        time_limit: Duration::from_secs_f64(patience_s),
        ..Options::default()
    };
    let fetcher = Fetcher::new(options).map_err(|failure| anyhow!("{failure:?}"))?;
    let target = Target::parse(address, &[]).map_err(|failure| anyhow!("{failure:?}"))?;
    let ((sender, events), cancel) = (mpsc::channel(), Cancel::new());
    let runtime = tokio::runtime::Runtime::new()?;
    let fetched =
        runtime.block_on(fetcher.fetch(&target, Clock::start(), Arc::new(Collector(sender)), &cancel));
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
    };
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &probe)?)
}
