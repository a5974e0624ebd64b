//! `burstscope upload`.

use crate::arguments::{Output, Test};
use crate::commands::misused;
use crate::output::Finished;
use crate::progress::StatusLine;
use crate::{live, stdin};
use burstscope_model::{Bytes, LARGEST_UPLOAD, TestOptions, Upload, UploadMethod};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An address that may receive the filler. What it holds may be replaced, and the filler may be kept there
    url: String,
    /// How much to send, in megabytes: 5 or more show the speed
    #[arg(long, value_name = "MB", value_parser = size)]
    size: Bytes,
    /// PUT or POST
    #[arg(long, default_value = "PUT", value_parser = method)]
    method: UploadMethod,
    #[command(flatten)]
    test: Test,
}

fn size(text: &str) -> Result<Bytes, String> {
    let number = text.trim().trim_end_matches(['M', 'm', 'B', 'b']).trim_end();
    let has_unit_or_none = matches!(text.trim()[number.len()..].trim(), "" | "M" | "m" | "MB" | "mb");
    let bytes = number
        .parse::<f64>()
        .ok()
        .filter(|_| has_unit_or_none)
        .map(|size| Bytes((size * 1e6).round() as i64));
    let most = LARGEST_UPLOAD.0 / 1_000_000;
    bytes
        .filter(|bytes| (Bytes(1)..=LARGEST_UPLOAD).contains(bytes))
        .ok_or(format!("expected a number of megabytes above 0, up to {most}"))
}

fn method(text: &str) -> Result<UploadMethod, String> {
    let known = UploadMethod::ALL.iter().find(|method| method.code().eq_ignore_ascii_case(text));
    known.copied().ok_or("expected PUT or POST".into())
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let (test, settings) = (&arguments.test, arguments.test.settings());
    if let Some(flag) = for_downloads(&settings.options) {
        misused(&format!("{flag} is for downloads; an upload sends --size megabytes, once"));
    }
    let addresses = stdin::addresses(std::slice::from_ref(&arguments.url))?;
    let upload = Upload { method: arguments.method, bytes: arguments.size };
    let status = StatusLine::new(output.language());
    let report = live::signed_in(&addresses, test, async |cancel| {
        let progress = |progress| status.show(&progress);
        burstscope_engine::upload(&addresses[0], upload, &settings, test.locating(), cancel, &progress).await
    })?;
    drop(status);
    live::finish(report, test, output)
}

fn for_downloads(options: &TestOptions) -> Option<&'static str> {
    [
        (options.runs.is_some_and(|runs| runs > 1), "--runs"),
        (options.confirm, "--confirm"),
        (!options.experiments.is_empty(), "--experiment"),
        (options.connections.is_some(), "--connections"),
        (options.large_file, "--large-file"),
        (options.max_megabytes.is_some(), "--max-size"),
    ]
    .into_iter()
    .find_map(|(is_given, flag)| is_given.then_some(flag))
}
