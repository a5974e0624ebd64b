//! Splits a command into words as a POSIX shell or cmd would.

use crate::typed::Refusal;

/// The words after the command's own name.
pub fn arguments(text: &str) -> Result<impl Iterator<Item = String>, Refusal> {
    let is_cmd =
        text.split_whitespace().skip(1).take(2).any(|word| word.starts_with("^\"")) || text.contains("\" ^");
    let words = if is_cmd { split_words(&without_carets(text)) } else { split_words(text) };
    // In a one-line field, the prompt of a continued line is a word of its own.
    Ok(words.ok_or(Refusal::OpenQuote)?.into_iter().skip(1).filter(|word| word != ">"))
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
