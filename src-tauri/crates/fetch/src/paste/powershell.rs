//! "Copy as PowerShell": statements that put cookies into a session, then one `Invoke-WebRequest`.

use super::{Pasted, only_get};
use crate::typed::{Keyword, Refusal};
use std::iter::Peekable;
use std::str::Chars;

pub const COMMANDS: [&str; 4] = ["invoke-webrequest", "iwr", "invoke-restmethod", "irm"];
/// Chrome lists HTTP/2's pseudo-headers without their colon.
const PSEUDO_HEADERS: [&str; 4] = ["authority", "method", "path", "scheme"];

#[derive(PartialEq)]
enum Token {
    /// What stood in quotes.
    Text(String),
    Word(String),
    CloseBrace,
}

type Tokens = std::vec::IntoIter<Token>;

pub fn read(text: &str) -> Result<Pasted, Refusal> {
    let mut tokens = tokens(text).ok_or(Refusal::OpenQuote)?.into_iter();
    let (mut pasted, mut cookies) = (Pasted::default(), Vec::new());
    loop {
        let Token::Word(word) = tokens.next().ok_or(Refusal::Syntax)? else { continue };
        match word.to_ascii_lowercase().as_str() {
            "$session.useragent" => pasted.add("User-Agent", &value(&mut tokens)?),
            "system.net.cookie" => cookies.push(format!("{}={}", value(&mut tokens)?, value(&mut tokens)?)),
            command if COMMANDS.contains(&command) => break,
            _ => {}
        }
    }
    if !cookies.is_empty() {
        pasted.add("Cookie", &cookies.join("; "));
    }
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(flag) if flag.starts_with('-') => parameter(&flag, &mut tokens, &mut pasted)?,
            Token::Word(address) | Token::Text(address) => pasted.set_address(address)?,
            Token::CloseBrace => return Err(Refusal::Syntax),
        }
    }
    Ok(pasted)
}

fn parameter(flag: &str, tokens: &mut Tokens, pasted: &mut Pasted) -> Result<(), Refusal> {
    match flag.to_ascii_lowercase().as_str() {
        "-uri" => pasted.set_address(value(tokens)?)?,
        "-method" => only_get(&value(tokens)?)?,
        "-useragent" => pasted.add("User-Agent", &value(tokens)?),
        "-contenttype" => pasted.add("Content-Type", &value(tokens)?),
        "-websession" | "-outfile" => _ = value(tokens)?,
        "-usebasicparsing" | "-skipcertificatecheck" | "-skipheadervalidation" => {}
        "-body" | "-infile" | "-form" => return Err(Refusal::NotAGet(Keyword::at_start_of(flag))),
        "-headers" => {
            tokens.next().filter(|open| *open == Token::Word("@".into())).ok_or(Refusal::Syntax)?;
            while let Token::Text(name) | Token::Word(name) = tokens.next().ok_or(Refusal::Syntax)? {
                let value = value(tokens)?;
                if !PSEUDO_HEADERS.contains(&name.as_str()) {
                    pasted.add(&name, &value);
                }
            }
        }
        _ => return Err(Refusal::Option(Keyword::at_start_of(flag))),
    }
    Ok(())
}

fn value(tokens: &mut Tokens) -> Result<String, Refusal> {
    match tokens.next() {
        Some(Token::Text(value) | Token::Word(value)) => Ok(value),
        _ => Err(Refusal::Syntax),
    }
}

/// Line ends carry no meaning here, since a one-line field has turned them into spaces. `None` at an open quote.
fn tokens(text: &str) -> Option<Vec<Token>> {
    let separates = |letter: char| letter.is_whitespace() || "`(),;={>".contains(letter);
    let (mut tokens, mut letters) = (Vec::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        tokens.push(match letter {
            '}' => Token::CloseBrace,
            '"' | '\'' => Token::Text(quoted(&mut letters, letter)?),
            _ if separates(letter) => continue,
            _ => {
                let mut word = String::from(letter);
                while let Some(next) = letters.next_if(|&next| {
                    // An address without quotes keeps the marks of its query.
                    if word.contains("://") {
                        !next.is_whitespace()
                    } else {
                        !separates(next) && !"\"'}".contains(next)
                    }
                }) {
                    word.push(next);
                }
                Token::Word(word)
            }
        });
    }
    Some(tokens)
}

fn quoted(letters: &mut Peekable<Chars>, quote: char) -> Option<String> {
    const CODE_UNIT: &str = "([char]";
    // Chrome writes anything but ASCII as UTF-16 code units, each like `$([char]233)`.
    let mut units = Vec::new();
    loop {
        let letter = match letters.next()? {
            end if end == quote && letters.next_if_eq(&quote).is_none() => {
                return Some(String::from_utf16_lossy(&units));
            }
            '`' if quote == '"' => letters.next()?,
            '$' if quote == '"' && letters.clone().take(CODE_UNIT.len()).eq(CODE_UNIT.chars()) => {
                let digits: String =
                    letters.by_ref().skip(CODE_UNIT.len()).take_while(|next| *next != ')').collect();
                units.push(digits.parse().ok()?);
                continue;
            }
            letter => letter,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
}
