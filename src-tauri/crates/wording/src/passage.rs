//! A text as the statements that it is made of, so that each place takes those that it has room for.
//!
//! In the wording files a message or attribute holds the first statement, and may be followed by attributes that end
//! in `step` (what to do first), `more`, and `ask` (whom to ask, which is not told to the one who is asked).

use std::fmt;

/// In JSON it is the whole text.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", from = "String")]
pub struct Passage {
    whole: String,
    statements: Vec<String>,
}

impl Passage {
    pub(crate) fn of(mut statements: Vec<String>, separator: &str) -> Passage {
        statements.retain(|statement| !statement.is_empty());
        Passage { whole: statements.join(separator), statements }
    }

    /// The statement that can stand alone.
    pub(crate) fn lead(&self) -> &str {
        self.statements.first().map_or("", String::as_str)
    }

    pub(crate) fn after_lead(&self) -> &[String] {
        self.statements.get(1..).unwrap_or_default()
    }
}

impl From<String> for Passage {
    fn from(statement: String) -> Passage {
        Passage::of(vec![statement], "")
    }
}

impl From<Passage> for String {
    fn from(passage: Passage) -> String {
        passage.whole
    }
}

impl std::ops::Deref for Passage {
    type Target = str;

    fn deref(&self) -> &str {
        &self.whole
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.whole)
    }
}
