//! What a newer Burstscope wrote into a report and this one has no type for. It is set aside when the report is
//! opened, so that nothing here can misread it, and put back when the report is saved.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// In the order of the document.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Newer(pub Vec<SetAside>);

/// A JSON pointer from the side or report that holds it, why it was taken from there, and what was there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SetAside(pub String, pub Unknown, pub Value);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Unknown {
    /// A field by a name that is not known.
    Field,
    /// An item of a list, which held this code. The later items moved up.
    Item(String),
    /// A value that held this code. Null or a neutral value stands in for it.
    Value(String),
}

impl Newer {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes out what belongs to one field, such as `/page`, for when that field moves or is made anew.
    pub fn take(&mut self, field: &str) -> Newer {
        let is_inside = |part: &mut SetAside| {
            part.0.strip_prefix(field).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        Newer(self.0.extract_if(.., is_inside).collect())
    }

    /// Whether the value at this pointer is only a stand-in.
    pub fn stands_in(&self, pointer: &str) -> bool {
        self.0.iter().any(|SetAside(at, why, _)| at == pointer && matches!(why, Unknown::Value(_)))
    }
}
