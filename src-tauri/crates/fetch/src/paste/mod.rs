//! Reads a whole request as browsers copy one: for curl, PowerShell or `fetch`, and also for wget. Nothing in it
//! is ever run.

mod curl;
mod fetch;
mod powershell;
mod shell;
mod wget;

use crate::typed::{Keyword, Refusal};

/// Longer than any shell's prompt, even one of two lines with a deep folder.
const LONGEST_PROMPT: usize = 300;
const PROMPT_ENDS: [char; 9] = ['$', '%', '#', '>', '❯', '➜', '»', 'λ', '~'];

#[derive(Default)]
pub struct Pasted {
    pub address: String,
    /// Lines of `Name: value`.
    pub headers: Vec<String>,
    /// `user:password`.
    pub login: Option<String>,
}

type Reader = fn(&str) -> Result<Pasted, Refusal>;

/// `None` if the text is no command that we know.
pub fn read(text: &str) -> Option<Result<Pasted, Refusal>> {
    let starts = text.char_indices().map(|(at, _)| at).take_while(|at| *at <= LONGEST_PROMPT);
    let (reader, command) = starts
        .filter(|&at| is_prompt(&text[..at]))
        .find_map(|at| Some((reader_of(&text[at..])?, &text[at..])))?;
    Some(reader(&as_typed(command)))
}

fn is_prompt(text: &str) -> bool {
    text.is_empty() || text.trim_end().ends_with(PROMPT_ENDS) && !text.contains("://")
}

fn reader_of(text: &str) -> Option<Reader> {
    if text.strip_prefix("await ").unwrap_or(text).starts_with("fetch(") {
        return Some(fetch::read);
    }
    let (first, _) = text.split_once(char::is_whitespace)?;
    match first.to_ascii_lowercase().trim_end_matches(".exe") {
        "curl" => Some(curl::read),
        "wget" => Some(wget::read),
        "$session" => Some(powershell::read),
        name if powershell::COMMANDS.contains(&name) => Some(powershell::read),
        _ => None,
    }
}

/// Without the marks that a terminal or a mail puts before each later line, and a word processor's curly quotes.
fn as_typed(command: &str) -> String {
    let lines = command.split_inclusive('\n').map(|line| line.trim_start_matches('>'));
    let mut command: String = lines.collect();
    for (straight, curly) in [('\'', ['‘', '’']), ('"', ['“', '”'])] {
        if !command.contains(straight) {
            command = command.replace(curly, &straight.to_string());
        }
    }
    command
}

impl Pasted {
    fn set_address(&mut self, address: String) -> Result<(), Refusal> {
        if !self.address.is_empty() {
            return Err(Refusal::SeveralRequests);
        }
        self.address = address;
        Ok(())
    }

    fn add(&mut self, name: &str, value: &str) {
        // HTTP/2's pseudo-headers repeat the address.
        if !name.starts_with(':') {
            self.headers.push(format!("{name}: {value}"));
        }
    }
}

fn only_get(method: &str) -> Result<(), Refusal> {
    if method.eq_ignore_ascii_case("get") {
        Ok(())
    } else {
        Err(Refusal::NotAGet(Keyword::at_start_of(method)))
    }
}

/// A short flag's value may be joined to it, and may be a secret.
fn unknown_flag(flag: &str) -> Refusal {
    let name = if flag.starts_with("--") { flag } else { flag.get(..2).unwrap_or("-") };
    Refusal::Option(Keyword::at_start_of(name))
}
