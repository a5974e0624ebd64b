//! `burstscope upload`.

use crate::arguments::{Output, Test};
use crate::commands::misused;
use crate::output::Finished;
use crate::{live, stdin};
use burstscope_engine::Plan;
use burstscope_model::{Bytes, LARGEST_UPLOAD, TestOptions, Upload, UploadMethod};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An address that may receive the filler. The filler may be kept there
    url: String,
    /// How much to send, in megabytes: 5 or more show the speed
    #[arg(long, value_name = "MB", value_parser = size)]
    size: Bytes,
    /// PUT or POST
    #[arg(long, default_value = "PUT", value_parser = method)]
    method: UploadMethod,
    /// Write over whatever is at the address [default: look first, and send nothing if a file is or may be there]
    #[arg(long)]
    replace: bool,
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
    let mut addresses = stdin::addresses(std::slice::from_ref(&arguments.url))?;
    let settings = arguments.test.settings(&addresses);
    if let Some(flag) = for_downloads(&settings.options) {
        misused(&format!("{flag} is for downloads; an upload sends --size megabytes, once"));
    }
    let upload = Upload { method: arguments.method, bytes: arguments.size };
    let plan = Plan::Upload { address: addresses.remove(0), upload, replace: arguments.replace };
    live::run(plan, &settings, output, |_| ())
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
