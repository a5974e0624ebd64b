//! The step in a page that the user finds slow, where that is not its opening.

use crate::{Bytes, Load, LoadRequest, Role, codes, records};

/// Of an action's name, in characters.
pub const LONGEST_ACTION_NAME: usize = 60;

codes! {
    #[derive(Default)]
    pub enum ActionKind {
        #[default]
        Clicking = "clicking",
        Saving = "saving",
    }
}

records! {
    #[derive(Default)]
    pub struct UserAction {
        pub kind: ActionKind,
        /// In the words of the user, or of whoever asked for the test.
        pub name: Option<String>,
        /// The page's own label of the control that was used. Redaction takes out both.
        pub control: Option<String>,
    }
}

impl UserAction {
    /// One short line, or nothing where the text is blank.
    pub fn name_from(text: &str) -> Option<String> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let name: String = line.chars().take(LONGEST_ACTION_NAME).collect();
        (!name.is_empty()).then(|| name.trim_end().into())
    }
}

impl Load {
    /// The bodies of the requests that were waited for, together.
    pub fn sent_bytes(&self) -> Bytes {
        let is_awaited = |request: &&LoadRequest| matches!(request.role, Role::Chain | Role::Needed);
        self.of_page().iter().filter(is_awaited).filter_map(|request| request.sent_bytes).sum()
    }
}
