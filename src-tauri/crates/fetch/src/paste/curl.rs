//! "Copy as cURL", in its forms for a POSIX shell and for cmd.

use super::{Pasted, only_get, shell, unknown_flag};
use crate::address::unescaped;
use crate::typed::{Keyword, Refusal};

const HARMLESS_FLAGS: [&str; 13] = [
    "--compressed",
    "--fail",
    "--globoff",
    "--http1.1",
    "--http2",
    "--http3",
    "--include",
    "--insecure",
    "--location",
    "--path-as-is",
    "--remote-name",
    "--silent",
    "--verbose",
];
const HARMLESS_LETTERS: &str = "fgiJkLOsSv";

pub fn read(text: &str) -> Result<Pasted, Refusal> {
    let mut words = shell::arguments(text)?;
    let (mut pasted, mut has_patterns) = (Pasted::default(), true);
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or(Refusal::Syntax);
        match word.as_str() {
            // `Name;` is how curl is given an empty header.
            "-H" | "--header" => pasted
                .headers
                .extend(Some(value()?).filter(|line| !line.ends_with(';') || line.contains(':'))),
            "-b" | "--cookie" => pasted.add("Cookie", &value()?),
            "-A" | "--user-agent" => pasted.add("User-Agent", &value()?),
            "-e" | "--referer" => pasted.add("Referer", &value()?),
            "-u" | "--user" => pasted.login = Some(value()?),
            "-X" | "--request" => only_get(&value()?)?,
            "-o" | "--output" => _ = value()?,
            "--url" => pasted.set_address(value()?)?,
            "-d" | "-F" | "-T" | "--form" | "--json" => {
                return Err(Refusal::NotAGet(Keyword::at_start_of(&word)));
            }
            flag if flag.starts_with("--data") => {
                return Err(Refusal::NotAGet(Keyword::at_start_of("--data")));
            }
            flag if HARMLESS_FLAGS.contains(&flag) => has_patterns &= flag != "--globoff",
            flag if flag.starts_with('-')
                && flag[1..].chars().all(|letter| HARMLESS_LETTERS.contains(letter)) =>
            {
                has_patterns &= !flag.contains('g')
            }
            flag if flag.starts_with('-') => return Err(unknown_flag(flag)),
            _ => pasted.set_address(word)?,
        }
    }
    // curl reads brackets as patterns, so Chrome escapes them.
    if has_patterns {
        pasted.address = unescaped(&pasted.address, "[]{}");
    }
    Ok(pasted)
}
