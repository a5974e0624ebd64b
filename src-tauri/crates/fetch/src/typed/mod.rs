//! Text as it was typed or pasted. It may be anything that was on the clipboard, so it is parsed or refused, and
//! no part of it is repeated in a failure unless that part has been recognised.

mod showing;

pub use showing::{AddressFacts, describe, label, shareable};

use crate::address::Address;
use crate::paste;
use burstscope_address::has_gap;
use burstscope_model::{Failure, FailureKind};

/// Servers refuse headers far below this.
const LONGEST: usize = 256 * 1024;
/// What chat programs and word processors slip in unseen.
const INVISIBLE: [char; 9] =
    ['\u{200b}', '\u{200e}', '\u{200f}', '\u{202a}', '\u{202c}', '\u{2060}', '\u{feff}', '\u{ad}', '\u{0}'];

/// Why typed text was refused. The parsers return this and not a [`Failure`], so that they have no way to quote it.
#[derive(Debug, PartialEq)]
pub(crate) enum Refusal {
    NoAddress,
    BadPort,
    UnclearLogin,
    OtherWords,
    Gap,
    Scheme(Keyword),
    OpenQuote,
    SeveralRequests,
    Syntax,
    Option(Keyword),
    NotAGet(Keyword),
}

/// The name of a scheme, a method or a flag: a few letters, without whatever was joined to them.
#[derive(Debug, PartialEq)]
pub(crate) struct Keyword(String);

impl Keyword {
    pub fn at_start_of(text: &str) -> Keyword {
        const LONGEST: usize = 24;
        let is_part = |letter: &char| letter.is_ascii_alphanumeric() || *letter == '-';
        Keyword(text.chars().take_while(is_part).take(LONGEST).collect())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        use FailureKind::*;
        match refusal {
            Refusal::NoAddress => BadAddress.about(""),
            Refusal::BadPort => BadAddress.about("port"),
            Refusal::UnclearLogin => BadAddress.about("login"),
            Refusal::OtherWords => BadAddress.about("words"),
            Refusal::Gap => BadAddress.about("gap"),
            Refusal::Scheme(name) => UnsupportedScheme.about(name.0),
            Refusal::OpenQuote => BadPaste.about("quote"),
            Refusal::SeveralRequests => BadPaste.about("several"),
            Refusal::Syntax => BadPaste.about("syntax"),
            Refusal::Option(name) => BadPaste.about(name.0),
            Refusal::NotAGet(name) => NotAGet.about(name.0),
        }
    }
}

pub(crate) struct Typed {
    pub address: Address,
    /// Lines of `Name: value`, if it was a whole request.
    pub headers: Option<Vec<String>>,
}

impl Typed {
    pub fn parse(text: &str) -> Result<Typed, Failure> {
        if text.len() > LONGEST {
            return Err(FailureKind::TooLarge.about("256 KB"));
        }
        let visible = text.replace(INVISIBLE, "");
        let text = without_fence(visible.trim());
        Ok(match paste::read(text).transpose()? {
            Some(pasted) => {
                let mut address = Address::exact(&pasted.address)?;
                if let Some(login) = pasted.login.map(|login| login.replace('%', "%25")) {
                    let (user, password) = login.split_once(':').unwrap_or((&login, ""));
                    let _ = (address.url.set_username(user), address.url.set_password(Some(password)));
                }
                Typed { address, headers: Some(pasted.headers) }
            }
            None if has_gap(text) => return Err(Refusal::Gap.into()),
            None => Typed { address: Address::in_prose(text)?, headers: None },
        })
    }
}

/// Markdown's and Jira's marks for code, with the language that may follow the first.
fn without_fence(text: &str) -> &str {
    const LANGUAGES: [&str; 16] = [
        "bash",
        "sh",
        "shell",
        "zsh",
        "console",
        "cmd",
        "bat",
        "powershell",
        "pwsh",
        "ps1",
        "ps",
        "js",
        "javascript",
        "node",
        "text",
        "txt",
    ];
    for (open, close) in [("{code", "{code}"), ("{noformat", "{noformat}"), ("{{", "}}")] {
        if let Some(inner) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            return if open == "{{" { inner } else { inner.split_once('}').map_or(inner, |(_, code)| code) }
                .trim();
        }
    }
    let Some(mark) = text.chars().next().filter(|first| ['`', '~'].contains(first)) else { return text };
    if mark == '~' && !text.starts_with("~~~") {
        return text;
    }
    let inner = text.trim_matches(mark);
    let named = inner.split_once(char::is_whitespace);
    named
        .filter(|(name, _)| LANGUAGES.contains(&&*name.to_ascii_lowercase()))
        .map_or(inner, |(_, code)| code)
        .trim()
}

#[cfg(test)]
mod tests;
