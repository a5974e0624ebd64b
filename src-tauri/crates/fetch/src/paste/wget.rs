//! A wget command, as download add-ons and people write one.

use super::{Pasted, only_get, shell, unknown_flag};
use crate::typed::{Keyword, Refusal};

const HARMLESS_FLAGS: [&str; 7] = [
    "--content-disposition",
    "--continue",
    "--no-check-certificate",
    "--no-cookies",
    "--no-verbose",
    "--quiet",
    "--server-response",
];
const HARMLESS_LETTERS: &str = "cnqSv";

pub fn read(text: &str) -> Result<Pasted, Refusal> {
    let mut words = shell::arguments(text)?;
    let (mut pasted, mut user, mut password) = (Pasted::default(), None, String::new());
    while let Some(word) = words.next() {
        let (flag, joined) = match word.split_once('=') {
            Some((flag, value)) if word.starts_with("--") => (flag, Some(value.to_owned())),
            _ => (word.as_str(), None),
        };
        let value = || joined.or_else(|| words.next()).ok_or(Refusal::Syntax);
        match flag {
            "--header" => pasted.headers.push(value()?),
            "-U" | "--user-agent" => pasted.add("User-Agent", &value()?),
            "--referer" => pasted.add("Referer", &value()?),
            "--user" | "--http-user" => user = Some(value()?),
            "--password" | "--http-password" => password = value()?,
            "--method" => only_get(&value()?)?,
            "-O" | "--output-document" => _ = value()?,
            "-O-" | "-qO-" => {}
            "--post-data" | "--post-file" | "--body-data" | "--body-file" => {
                return Err(Refusal::NotAGet(Keyword::at_start_of(flag)));
            }
            _ if HARMLESS_FLAGS.contains(&flag) => {}
            _ if flag.starts_with('-')
                && flag[1..].chars().all(|letter| HARMLESS_LETTERS.contains(letter)) => {}
            _ if flag.starts_with('-') => return Err(unknown_flag(flag)),
            _ => pasted.set_address(word)?,
        }
    }
    Ok(Pasted { login: user.map(|user| format!("{user}:{password}")), ..pasted })
}
