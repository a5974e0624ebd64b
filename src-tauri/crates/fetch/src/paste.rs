//! Reads what browsers give for "Copy as cURL", for a POSIX shell or for cmd. Nothing in it is ever run.

use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{Failure, FailureKind};

/// Servers refuse headers far below this.
const LONGEST_PASTE: usize = 256 * 1024;
const HARMLESS_FLAGS: [&str; 9] = [
    "--compressed",
    "--insecure",
    "--globoff",
    "--location",
    "--silent",
    "--http1.1",
    "--http2",
    "--http3",
    "--path-as-is",
];

#[derive(Debug, Default, PartialEq)]
pub struct Pasted {
    pub address: String,
    /// Lines of `Name: value`.
    pub headers: Vec<String>,
}

pub fn is_curl(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|first| ["curl", "curl.exe"].contains(&&*first.to_ascii_lowercase()))
        && words.next().is_some()
}

pub fn read(text: &str) -> Result<Pasted, Failure> {
    let bad = |why: &str| FailureKind::BadPaste.about(why);
    if text.len() > LONGEST_PASTE {
        return Err(FailureKind::TooLarge.about("256 KB"));
    }
    let is_cmd =
        text.split_whitespace().skip(1).take(2).any(|word| word.starts_with("^\"")) || text.contains("\" ^");
    let words = if is_cmd { split_words(&without_carets(text)) } else { split_words(text) };
    let mut words = words.ok_or_else(|| bad("a quote is not closed"))?.into_iter().skip(1);
    let mut pasted = Pasted::default();
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or_else(|| bad(&word));
        match word.as_str() {
            "-H" | "--header" => pasted
                .headers
                .extend(Some(value()?).filter(|line| !line.ends_with(';') || line.contains(':'))),
            "-b" | "--cookie" => pasted.headers.push(format!("Cookie: {}", value()?)),
            "-A" | "--user-agent" => pasted.headers.push(format!("User-Agent: {}", value()?)),
            "-e" | "--referer" => pasted.headers.push(format!("Referer: {}", value()?)),
            "-u" | "--user" => {
                pasted.headers.push(format!("Authorization: Basic {}", BASE64_STANDARD.encode(value()?)))
            }
            "-X" | "--request" => match value()? {
                method if method.eq_ignore_ascii_case("get") => {}
                method => return Err(FailureKind::NotAGet.about(crate::errors::clipped(&method))),
            },
            "--url" => pasted.address = value()?,
            "-d" | "-F" | "-T" | "--form" | "--json" => return Err(FailureKind::NotAGet.about(word)),
            flag if flag.starts_with("--data") => return Err(FailureKind::NotAGet.about("--data")),
            flag if HARMLESS_FLAGS.contains(&flag) => {}
            flag if flag
                .strip_prefix('-')
                .is_some_and(|letters| letters.chars().all(|letter| "gkLsSv".contains(letter))) => {}
            // Only the flag's name is repeated, since what is joined to it may be a secret.
            flag if flag.starts_with("--") => return Err(bad(flag.split('=').next().unwrap_or_default())),
            flag if flag.starts_with('-') => return Err(bad(&flag.chars().take(2).collect::<String>())),
            _ if pasted.address.is_empty() => pasted.address = word,
            _ => return Err(bad("more than one request")),
        }
    }
    Ok(pasted)
}

/// cmd's caret escapes the next character, or joins two lines.
fn without_carets(text: &str) -> String {
    let text = text.replace("^\r\n", " ").replace("^\n", " ").replace(" ^ ", " ");
    let mut letters = text.chars();
    std::iter::from_fn(|| {
        letters.next().and_then(|letter| if letter == '^' { letters.next() } else { Some(letter) })
    })
    .collect()
}

/// By hand, since shell-word libraries lack the `$'...'` that browsers use for unusual characters.
fn split_words(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            // A one-line field turns the end of a continued line into a space.
            '\\' if letters.peek().is_none_or(|next| next.is_whitespace()) => {}
            '\\' => word.get_or_insert_default().push(letters.next()?),
            '\'' => quoted(&mut letters, '\'', word.get_or_insert_default(), None)?,
            '"' => quoted(&mut letters, '"', word.get_or_insert_default(), Some(double_quoted_escape))?,
            '$' if letters.next_if_eq(&'\'').is_some() => {
                quoted(&mut letters, '\'', word.get_or_insert_default(), Some(c_escape))?
            }
            _ if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    Some(words)
}

type Letters<'a> = std::iter::Peekable<std::str::Chars<'a>>;
type Escape = fn(&mut Letters) -> Option<char>;

fn quoted(letters: &mut Letters, end: char, word: &mut String, escape: Option<Escape>) -> Option<()> {
    loop {
        match (letters.next()?, escape) {
            (letter, _) if letter == end => return Some(()),
            ('\\', Some(escape)) => word.push(escape(letters)?),
            (letter, _) => word.push(letter),
        }
    }
}

fn double_quoted_escape(letters: &mut Letters) -> Option<char> {
    letters.next_if(|next| "\"\\$`".contains(*next)).or(Some('\\'))
}

fn c_escape(letters: &mut Letters) -> Option<char> {
    let code = |digits: String, radix| char::from_u32(u32::from_str_radix(&digits, radix).ok()?);
    match letters.next()? {
        'u' => code(letters.take(4).collect(), 16),
        'x' => code(letters.take(2).collect(), 16),
        first @ '0'..='3' => code([first].into_iter().chain(letters.take(2)).collect(), 8),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_browsers_form_gives_the_same_request() {
        let expected = Pasted {
            address: "https://site.test/a?x=1&y=%20".into(),
            headers: vec!["ua: \"A\";v=1".into(), "Cookie: id=7!".into()],
        };
        for text in [
            "curl 'https://site.test/a?x=1&y=%20' \\\n  -H 'ua: \"A\";v=1' \\\n  -b $'id=7\\u0021' \\\n  --compressed",
            "curl --url 'https://site.test/a?x=1&y=%20' \\   -X GET -H 'ua: \"A\";v=1' -H $'Cookie: id=7\\041'",
            "curl ^\"https://site.test/a?x=1^&y=^%^20^\" ^\r\n  -H ^\"ua: ^\\^\"A^\\^\";v=1^\" ^\r\n  -b ^\"id=7^!^\"",
            "curl.exe \"https://site.test/a?x=1&y=%20\" -H \"ua: \\\"A\\\";v=1\" -H \"Cookie: id=7!\"",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
        }
    }

    #[test]
    fn anything_but_one_get_is_refused_without_repeating_a_secret() {
        assert_eq!(read("curl site.test -X POST"), Err(FailureKind::NotAGet.about("POST")));
        assert_eq!(read("curl site.test --data-raw 'pw=1'"), Err(FailureKind::NotAGet.about("--data")));
        assert_eq!(
            read("curl site.test --oauth2-bearer=secret"),
            Err(FailureKind::BadPaste.about("--oauth2-bearer"))
        );
        assert_eq!(read("curl site.test; rm x").unwrap_err().code, FailureKind::BadPaste);
        assert_eq!(read("curl 'site.test").unwrap_err().code, FailureKind::BadPaste);
    }
}
