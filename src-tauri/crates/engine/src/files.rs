//! Makes a side of a capture file or a HAR.

use crate::report::report_of;
use crate::{Cancel, captures, hars};
use burstscope_model::*;
use std::path::PathBuf;

#[derive(Debug, Clone)]
pub struct CaptureFile {
    pub path: PathBuf,
    /// A number from [`list_connections`] or, in a HAR, that of a page. The default one if `None`.
    pub connection: Option<u32>,
    /// In a capture: the site that the user means, as a name, an address or a link.
    pub site: Option<String>,
}

/// A side for each file.
pub fn analyze_files(files: &[CaptureFile], cancel: &Cancel, progress: &dyn Fn(Progress)) -> Report {
    let side =
        |(side, file)| analyze_file(file, cancel, |fraction| progress(Progress::Reading { side, fraction }));
    report_of((0..).zip(files).map(side).collect())
}

/// A file that cannot be used gives a side with an error.
pub fn analyze_file(file: &CaptureFile, cancel: &Cancel, progress: impl FnMut(f64)) -> Side {
    let name = file.path.file_name().unwrap_or(file.path.as_os_str()).to_string_lossy().into_owned();
    let source = Source { kind: SourceKind::File, name, connection: file.connection };
    tracing::info!(bytes = file.path.metadata().ok().map(|file| file.len()), "reading a file");
    let (evidence, side) = match burstscope_har::is_har(&file.path) {
        true => (Evidence::Browser, hars::analyze(&file.path, &source, cancel, progress)),
        false => (
            Evidence::Packets,
            captures::analyze(&file.path, &source, file.site.as_deref(), cancel, progress),
        ),
    };
    side.unwrap_or_else(|failure| Side { error: Some(failure), ..Side::empty(source, evidence) })
}
