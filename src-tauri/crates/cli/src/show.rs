//! `show`: a saved report, or two compared.

use crate::arguments::{Meant, Output};
use crate::commands::misused;
use crate::output::{Finished, Stop, about};
use crate::progress::StatusLine;
use crate::stdin;
use burstscope_engine::{Cancel, CaptureFile, analyze_file, comparison_of, report_of};
use burstscope_model::Report;
use burstscope_saved::{self as saved, Content};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
    files: Vec<PathBuf>,
    /// Which side of each report to compare, once for each file [default: A]
    #[arg(long, value_parser = ["A", "B"], ignore_case = true)]
    side: Vec<String>,
    #[command(flatten)]
    meant: Meant,
    /// The two are one computer before and after a change, and not two people
    #[arg(long)]
    before_after: bool,
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let Arguments { files, side: letters, meant, before_after } = arguments;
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
