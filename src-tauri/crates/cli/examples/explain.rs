//! Prints the words that the window gets for a saved report, for tests of the front end: `explain REPORT [LANGUAGE]`.

use burstscope_wording::{Language, explain};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let report = serde_json::from_slice(&std::fs::read(arguments.next().ok_or("name a saved report")?)?)?;
    let language = Language::of_tag(&arguments.next().unwrap_or_default());
    println!("{}", burstscope_saved::in_ascii(&explain(&report, language)));
    Ok(())
}
