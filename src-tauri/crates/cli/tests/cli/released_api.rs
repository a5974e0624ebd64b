//! What a program written against the first release may use. The compiler is the test: nothing here is run.
#![allow(dead_code, unused_imports, clippy::type_complexity, clippy::no_effect)]

use burstscope_analysis::{Baseline, Flow, LiveChart, Run, Selection, SocketFlow, Survey, Trace};
use burstscope_capture::{DirectTap, FileSummary, FlowId, Frame, LinkType, Sink, Tap, helper, log};
use burstscope_engine::{Cancel, CaptureFile, Ending, Fetched, ProxyChoice, Settings};
use burstscope_fetch::{Clock, Computer, Event, Fetcher, Options, Purpose, Session, Socket, Target, Watcher};
use burstscope_model::*;
use burstscope_report::export::{self, Form};
use burstscope_report::history::{Entry, History};
use burstscope_report::saved::{self, Content};
use burstscope_report::{Explanation, FailureText, Language, PrivateNames, SideText, Words, link, units};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

type Outcome<T> = Result<T, Failure>;

/// Callers build these by literal, so they can gain no field.
macro_rules! keep_their_fields {
    ($($name:ident { $($field:ident)* })*) => {$(
        const _: fn($name) -> $name = |old| $name { $($field: old.$field),* };
    )*};
}

keep_their_fields! {
    CaptureFile { path connection }
    DnsMessage { at client name answers }
    Fetched {
        origin ended hops ending final_url body head body_bytes first_byte second_request backlog interruption
    }
    Options { ca_file proxy family resolve size_limit time_limit }
    Packet { at from to ip_id seq ack flags window options length payload }
    Run { origin hops trace socket ended stopped_waiting own_delay }
    Settings { options ca_file proxy resolve headers }
    SocketFigures {
        window window_scaling least_rtt smoothed_rtt loaded_rtt mss out_of_order out_of_order_packets repeats
    }
    TestOptions { large_file capture family max_megabytes max_seconds runs confirm experiments connections }
    TestRequest { addresses options ticket }
}

const _: fn(Source, Run) -> Side = burstscope_analysis::diagnose;
const _: fn([&Side; 2]) -> Option<Comparison> = burstscope_analysis::compare;
const _: fn(&Side) -> Vec<(ExperimentKind, Option<Showing>)> = burstscope_analysis::predictions;
const _: fn(&mut Side, ExperimentKind, Vec<Trial>, Option<Showing>) = burstscope_analysis::weigh;
const _: fn(&mut [Side]) = burstscope_analysis::cross_check;
const _: fn(Vec<Side>) -> Option<Side> = burstscope_analysis::typical;
const _: fn(&mut Baseline, &Side) -> bool = Baseline::is_worth_keeping;

const _: for<'a> fn(&Frame<'a>) -> Option<Observation<'a>> = burstscope_capture::decode;
const _: fn(Sink) -> std::io::Result<DirectTap> = DirectTap::open;

const _: fn(Options) -> Outcome<Fetcher> = Fetcher::new;
const _: fn(&str, &[String]) -> Outcome<Target> = Target::parse;
const _: fn(&Target) -> String = Target::name;
const _: fn(&Target) -> Option<Target> = Target::over_plain_http;

const _: fn(Vec<Side>) -> Report = burstscope_engine::report_of;
const _: fn(&str) -> Outcome<String> = burstscope_engine::shareable;
const _: fn(&[CaptureFile], &Cancel, &dyn Fn(Progress)) -> Report = burstscope_engine::analyze_files;

const _: fn(&Report, Language) -> Explanation = burstscope_report::explain;
const _: fn(&Side, u32, Language) -> SideText = burstscope_report::explain_side;
const _: fn(&Failure, Language) -> FailureText = burstscope_report::explain_failure;
const _: fn(&Report, &PrivateNames) -> Outcome<Report> = burstscope_report::redact;
const _: fn(&str) -> String = burstscope_report::inert;
const _: fn(u32) -> String = burstscope_report::letter;
const _: fn(&Words, &str, &[(&str, &str)]) -> String = Words::say;
const _: fn(&Words, &str, &Figures, &[(&str, &str)]) -> String = Words::about;
const _: fn(Millis) -> String = units::duration;
const _: fn(Bytes) -> String = units::size;
const _: [fn(Rate) -> String; 2] = [units::speed, units::line_speed];
const _: fn(Figure, f64) -> String = units::figure;
const _: fn(&Path) -> Outcome<Form> = Form::of_path;
const _: fn(&Report, Form, Language, Option<&str>) -> Outcome<Vec<u8>> = export::render;
const _: fn(&Report, &Path, Language) -> Outcome<()> = export::write;
const _: fn() -> String = export::schema;
const _: fn(PathBuf) -> History = History::at;
const _: fn(&History, &Report) -> Outcome<String> = History::add;
const _: fn(&History, &str) -> Outcome<Report> = History::open;
const _: fn(&History, &str, &Report) -> Outcome<()> = History::replace;
const _: fn(&History, &str) -> Outcome<()> = History::delete;
const _: fn(&History, Language) -> Vec<Entry> = History::list;
const _: fn(&TestRequest) -> Outcome<String> = link::write;
const _: fn(&str) -> Outcome<TestRequest> = link::read;
const _: [&str; 3] = [link::PREFIX, link::EXTENSION, saved::EXTENSION];
const _: fn(&Report) -> String = saved::to_json;
const _: fn(&[u8]) -> Outcome<Report> = saved::parse;
const _: fn(&Path) -> Outcome<Report> = saved::read;
const _: fn(&Path) -> Content = saved::sniff;
const _: fn(&Path, &[u8]) -> Outcome<()> = saved::write_atomically;

/// A function that is generic or `async` has no pointer type, so these are called.
async fn calls(file: &CaptureFile, target: &Target, fetcher: &Fetcher, watcher: Arc<dyn Watcher>) {
    use burstscope_engine::*;
    let (settings, cancel) = (&Settings::default(), &Cancel::new());
    let _: Outcome<FileSummary> = burstscope_capture::read_file(&file.path, |_: f64| Ok(()), |_| Ok(()));
    let _: Outcome<FileSummary> = burstscope_capture::read_stream(std::io::empty(), 0_u64, |_| Ok(()));
    let _: Outcome<ConnectionList> = list_connections(&file.path, cancel, |_: f64| ());
    let mut side: Side = analyze_file(file, cancel, |_: f64| ());
    let _: Fetched = fetcher.fetch(target, Clock::start(), watcher, cancel).await;
    let _: Report = test(&[], settings, cancel, &|_: Progress| ()).await;
    let _: Outcome<Fetched> = probe("", settings, false, cancel).await;
    let _: Outcome<()> = experiment(&mut side, "", settings, cancel, &|_: ExperimentKind| ()).await;
    watch(&[], settings, Duration::ZERO, cancel, |_: Report, _: bool| ControlFlow::Break(())).await
}
