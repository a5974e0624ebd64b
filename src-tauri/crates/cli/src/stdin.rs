//! `-` in place of a file or an address stands for standard input.

use crate::commands::misused;
use crate::output::{Stop, about};
use crate::platform;
use burstscope_capture::{GIGABYTE, LARGEST_FILE};
use burstscope_model::FailureKind;
use burstscope_saved as saved;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const DASH: &str = "-";
/// What reports and complaints call it.
const NAME: &str = "stdin";
/// More than the longest pasted request in any encoding, so that one past that limit is refused by name.
const LONGEST_TEXT: u64 = 2 << 20;

fn position(arguments: &[impl AsRef<Path>]) -> Option<usize> {
    let mut dashes = (0..arguments.len()).filter(|&index| arguments[index].as_ref().as_os_str() == DASH);
    let first = dashes.next();
    if dashes.next().is_some() {
        misused("standard input can be read only once; give - for one of the two");
    }
    first
}

/// A request that is piped in keeps its cookies out of the shell's history and the list of processes.
pub fn addresses(arguments: &[String]) -> io::Result<Vec<String>> {
    let mut addresses = arguments.to_vec();
    if let Some(index) = position(arguments) {
        let mut bytes = Vec::new();
        io::stdin().take(LONGEST_TEXT).read_to_end(&mut bytes)?;
        addresses[index] = saved::decode(&bytes).into();
    }
    Ok(addresses)
}

/// A capture is read more than once, so standard input is copied to a file that lasts as long as this.
pub struct Files {
    pub paths: Vec<PathBuf>,
    _copy: Option<TempDir>,
}

pub fn files(arguments: &[PathBuf]) -> Result<Files, Stop> {
    let mut paths = arguments.to_vec();
    let Some(index) = position(arguments) else { return Ok(Files { paths, _copy: None }) };
    let folder = platform::private_folder()?;
    remove_when_interrupted(folder.path().into())?;
    paths[index] = folder.path().join(NAME);
    let size = io::copy(&mut io::stdin().take(LARGEST_FILE + 1), &mut File::create_new(&paths[index])?)?;
    if size > LARGEST_FILE {
        return Err(about(Path::new(NAME))(FailureKind::FileTooLarge.about(LARGEST_FILE / GIGABYTE)));
    }
    Ok(Files { paths, _copy: Some(folder) })
}

/// The copy may be large and holds other people's traffic, so Ctrl-C must not leave it behind.
fn remove_when_interrupted(folder: PathBuf) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let interrupted = runtime.block_on(async { platform::interruption() })?;
    std::thread::spawn(move || {
        let status = runtime.block_on(interrupted);
        let _ = fs::remove_dir_all(folder);
        std::process::exit(status)
    });
    Ok(())
}
