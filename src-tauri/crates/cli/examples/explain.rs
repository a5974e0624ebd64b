//! Prints the words that the window gets for a saved report, or for a folder of them, for tests of the front end:
//! `explain REPORT [LANGUAGE]`.

use burstscope_engine::{files_of_group, read_group};
use burstscope_wording::{Language, explain, explain_group};
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = PathBuf::from(arguments.next().ok_or("name a saved report")?);
    let language = Language::of_tag(&arguments.next().unwrap_or_default());
    let words = match path.is_dir() {
        true => {
            let files = files_of_group(&[path]).map_err(|failure| failure.code.code())?;
            serde_json::to_string(&explain_group(&read_group(&files), language))
        }
        false => serde_json::to_string(&explain(&serde_json::from_slice(&std::fs::read(path)?)?, language)),
    };
    println!("{}", words?);
    Ok(())
}
