//! `show`: a saved report, two compared, or who else has it among more.

use crate::arguments::{Meant, Output};
use crate::commands::misused;
use crate::output::{Finished, Stop, about, print};
use crate::progress::StatusLine;
use crate::{stdin, summary};
use burstscope_engine::{
    Cancel, CaptureFile, analyze_file, comparison_of, files_of_group, read_group, report_of,
};
use burstscope_export::{Form, write_group};
use burstscope_model::Report;
use burstscope_saved::{self as saved, Content};
use burstscope_wording::explain_group;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Which side of each report to compare, once for each file [default: A]
    #[arg(long, value_parser = ["A", "B"], ignore_case = true)]
    side: Vec<String>,
    #[command(flatten)]
    meant: Meant,
    /// The two are one computer before and after a change, and not two people
    #[arg(long)]
    before_after: bool,
    /// With three files or more, or a folder: also write the answer as .html or .csv
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// Likewise: give proxies, VPNs and DNS servers by a mark, and leave the files' names out
    #[arg(long)]
    redact: bool,
}

fn several(arguments: &Arguments, output: &Output) -> Finished {
    if !arguments.side.is_empty() || arguments.before_after || arguments.meant.site.is_some() {
        misused("--side, --site and --before-after are for one file or two");
    }
    if arguments.to.as_ref().is_some_and(|to| !matches!(Form::of_path(to), Ok(Form::Html | Form::Csv))) {
        misused("end --to in .html or .csv");
    }
    let given = stdin::files(&arguments.files)?;
    let group = read_group(&files_of_group(&given.paths).map_err(about(&arguments.files[0]))?);
    group.unread.iter().for_each(|(file, failure)| output.complain(file, failure));
    let group = if arguments.redact { group.redacted() } else { group };
    if let Some(to) = &arguments.to {
        output.saving(to, || write_group(&group, to, output.locale()).map_err(about(to)))?;
    }
    print(&match output.json {
        true => saved::in_ascii(&group),
        false => summary::group(&explain_group(&group, output.locale())),
    })?;
    Ok(if group.unread.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let Arguments { files, side: letters, meant, before_after, to, redact } = arguments;
    if files.len() > 2 || files.iter().any(|path| path.is_dir()) {
        return several(arguments, output);
    }
    if to.is_some() || *redact {
        misused("--to and --redact are for three files or more, or a folder; `export` writes one report");
    }
    if letters.len() > files.len() {
        misused("give --side at most once for each file");
    }
    let given = stdin::files(files)?;
    let said = |report: Report| Report {
        is_before_and_after: *before_after || report.is_before_and_after,
        ..report
    };
    if let ([path], []) = (&given.paths[..], &letters[..]) {
        return output.report(&said(saved::read(path).map_err(about(&files[0]))?));
    }
    let pick = |(index, path): (usize, &PathBuf)| -> Result<(Report, usize), Stop> {
        if saved::sniff(path) != Content::Report {
            let file = CaptureFile { path: path.clone(), connection: None, site: meant.site.clone() };
            let status = StatusLine::new(output.language());
            return Ok((
                report_of(vec![analyze_file(&file, &Cancel::new(), status.reading(index as u32))]),
                0,
            ));
        }
        let wanted = usize::from(letters.get(index).is_some_and(|letter| letter.eq_ignore_ascii_case("b")));
        Ok((saved::read(path).map_err(about(&files[index]))?, wanted))
    };
    let picked: Vec<(Report, usize)> = given.paths.iter().enumerate().map(pick).collect::<Result<_, _>>()?;
    // Wrong usage ends the process at once, which would leave a copy of standard input behind.
    drop(given);
    let lacking = picked.iter().position(|(report, side)| *side >= report.sides.len()).unwrap_or_default();
    let report = comparison_of(picked)
        .unwrap_or_else(|| misused(&format!("{} has no side B", files[lacking].display())));
    output.report(&said(report))
}
