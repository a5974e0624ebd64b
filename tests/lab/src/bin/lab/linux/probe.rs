//! Runs a test as the command line does, and prints the socket's raw events with the report.

use anyhow::{Context, Result, anyhow};
use burstscope_engine::{Cancel, Ending, FetchRecorder, Fetched, Locating, Plan, Settings};
use burstscope_model::*;
use burstscope_verdicts::Probe;
use std::mem::take;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

#[derive(clap::Args)]
pub struct Arguments {
    address: String,
    timeout_s: f64,
    ca_file: PathBuf,
    upload_bytes: i64,
    #[arg(long)]
    locate: bool,
}

#[derive(Default)]
struct Collector {
    events: Mutex<Vec<SocketEvent>>,
    sent: Mutex<Vec<(Time, SenderFigures)>>,
    first: OnceLock<Probe>,
}

impl FetchRecorder for Collector {
    fn socket(&self, event: &SocketEvent) {
        let mut events = self.events.lock().expect("no holder panics");
        if matches!(event, SocketEvent::Connected { .. }) {
            events.clear();
        }
        events.push(event.clone());
    }

    fn sender(&self, at: Time, figures: SenderFigures) {
        self.sent.lock().expect("no holder panics").push((at, figures));
    }

    fn fetched(&self, fetched: &Fetched) {
        self.first.get_or_init(|| Probe {
            origin: fetched.origin,
            ended: fetched.ended,
            hops: fetched.hops.clone(),
            own_delay: fetched.backlog + fetched.interruption,
            reached_time_limit: fetched.ending == Ending::TimeLimit,
            failure: if let Ending::Failed(failure) = &fetched.ending { Some(failure.clone()) } else { None },
            events: take(&mut self.events.lock().expect("no holder panics")),
            sent: take(&mut self.sent.lock().expect("no holder panics")),
        });
    }
}

pub fn run(Arguments { address, timeout_s, ca_file, upload_bytes, locate }: Arguments) -> Result<()> {
    let collector = Arc::new(Collector::default());
    let settings = Settings {
        options: TestOptions { max_seconds: Some(timeout_s), ..TestOptions::default() },
        ca_file: Some(ca_file),
        locating: if locate { Locating::On } else { Locating::Off },
        recorder: Some(collector.clone()),
        ..Settings::default()
    };
    let upload = Upload { method: UploadMethod::Put, bytes: Bytes(upload_bytes) };
    let plan = if upload_bytes > 0 {
        Plan::Upload { address, upload, replace: true }
    } else {
        Plan::Download(vec![address])
    };
    let outcome = tokio::runtime::Runtime::new()?.block_on(burstscope_engine::run(
        plan,
        &settings,
        &Cancel::new(),
        &|_| (),
    ));
    let report = outcome.map_err(|failure| anyhow!("{failure:?}"))?.report;
    let probe = collector.first.get().context("nothing was fetched")?;
    Ok(serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &(probe, report))?)
}
