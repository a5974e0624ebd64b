//! Finds an address in what mail, chat and ticket systems put around it.

use crate::typed::Refusal;

const BRACKETS: [(char, char); 5] = [('<', '>'), ('(', ')'), ('（', '）'), ('《', '》'), ('【', '】')];
const QUOTES: &str = "\"'`“”‘’«»「」『』＂＇";
const SENTENCE_ENDS: [char; 6] = ['.', ',', ';', '。', '，', '；'];
/// Mail programs wrap lines at 72 to 78 columns.
const SHORTEST_WRAPPED_LINE: usize = 60;

pub fn bare(text: &str) -> Result<String, Refusal> {
    let text = without_punctuation(text.trim());
    // Inside quotes or brackets, a last full stop is the address's own.
    let mut text = link_target(text).unwrap_or(text);
    text = text.strip_prefix("**").and_then(|inner| inner.strip_suffix("**")).unwrap_or(text);
    text = text.trim_matches(|letter: char| letter.is_whitespace() || QUOTES.contains(letter));
    text = text.trim_end_matches(['。', '，', '；']);
    for (open, close) in BRACKETS {
        text = text.strip_prefix(open).and_then(|inner| inner.strip_suffix(close)).unwrap_or(text).trim();
    }
    if has_other_words(text) {
        return Err(Refusal::OtherWords);
    }
    // Chrome escapes brackets for curl, and zsh the marks of a query.
    Ok(unescaped(text, "[]{}?=&"))
}

pub fn without_punctuation(mut text: &str) -> &str {
    let mut unopened = text.matches(')').count().saturating_sub(text.matches('(').count());
    while !text.ends_with("/..") {
        text = match (text.strip_suffix(SENTENCE_ENDS), text.strip_suffix(')')) {
            (Some(rest), _) => rest,
            (_, Some(rest)) if unopened > 0 => {
                unopened -= 1;
                rest
            }
            _ => break,
        };
    }
    text
}

pub fn unescaped(text: &str, marks: &str) -> String {
    marks
        .chars()
        .fold(text.into(), |text: String, mark| text.replace(&format!("\\{mark}"), &mark.to_string()))
}

/// Markdown's `[text](address "title")`, Jira's `[text|address]` and `[address]`, and Slack's `<address|text>`.
fn link_target(text: &str) -> Option<&str> {
    if let Some(slack) = text.strip_prefix("<http").and(text.strip_suffix('>')) {
        return Some(slack[1..].split_once('|')?.0);
    }
    let inner = text.strip_prefix('!').unwrap_or(text).strip_prefix('[')?;
    if let Some((_, target)) = inner.strip_suffix(')').and_then(|inner| inner.split_once("](")) {
        return target.split(" \"").next();
    }
    // An IPv6 address has brackets too, but never a scheme inside them.
    inner.strip_suffix(']')?.split('|').find(|part| part.contains("://"))
}

/// A file's name may hold spaces, and a mail may have wrapped a long address. A flag, a header, a quoted word or
/// another line is something else, which would be sent to the site and saved as part of the path.
fn has_other_words(text: &str) -> bool {
    let lines: Vec<&str> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
    if let [wrapped @ .., _] = &lines[..]
        && !wrapped.is_empty()
    {
        return wrapped.iter().any(|line| line.len() < SHORTEST_WRAPPED_LINE)
            || lines.iter().any(|line| line.trim().contains(char::is_whitespace));
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_flag = |word: &str| {
        word.starts_with("--") && word.len() > 2
            || matches!(word.as_bytes(), [b'-', b'A'..=b'z', ..] if !word.contains('.'))
    };
    let is_foreign = |word: &&str| {
        is_flag(word)
            || word.starts_with(['\'', '"', '{', '$'])
            || word.contains([':', '=', '@']) && !text.contains('?')
            || word.ends_with(':')
            || word.contains("://")
            || word.starts_with("HTTP/")
    };
    // A space straight after the scheme is a slip of the hand.
    let address_words = if words.first().is_some_and(|first| first.ends_with("://")) { 2 } else { 1 };
    text.contains('\t') || words.iter().skip(address_words).any(is_foreign)
}
