//! Splits a newer version's report into what this version understands and the rest, and joins the two again.
//!
//! A code that is not known takes the smallest thing around it that can go without changing the meaning of what
//! stays: an optional value, or one of a list of independent items.

use crate::shape::{Fields, Shape};
use burstscope_model::{Newer, SetAside, Unknown, Verdict};
use serde_json::Value;

/// The field under which serde passes a side's or a report's [`Newer`].
pub const KEY: &str = "$newer";
/// Lists whose items are neither counted, compared nor pointed to by their index.
const INDEPENDENT_ITEMS: [&str; 12] = [
    "attempts",
    "candidates",
    "caveats",
    "changes",
    "culprits",
    "experiments",
    "findings",
    "intermittent",
    "other_slow",
    "parts",
    "remarks",
    "ruled_out",
];

pub fn set_aside(report: &mut Value) {
    Splitter { parts: Vec::new() }.split(report, &Shape::of_report(), "");
}

/// For what a side cannot do without, or would look sound without. The wording hides each of these.
fn stand_in(shape: &Shape) -> Option<Value> {
    match shape.name {
        "Verdict" => serde_json::to_value(Verdict::NONE).ok(),
        "FailureKind" => Some("needs_newer".into()),
        "Evidence" => Some("socket".into()),
        "SourceKind" => Some("file".into()),
        "CaptureMode" => Some("if_possible".into()),
        _ if shape.knows_code("other") => Some("other".into()),
        _ => shape.allows_null().then_some(Value::Null),
    }
}

fn is_independent(field: &str) -> bool {
    INDEPENDENT_ITEMS.contains(&field)
}

/// An unknown code in this value that nothing inside the value can absorb.
fn blocking_code<'a>(value: &'a Value, shape: &Shape) -> Option<&'a str> {
    let inside = |value, shape: Shape| stand_in(&shape).is_none().then(|| blocking_code(value, &shape))?;
    match value {
        Value::String(code) => (shape.is_code() && !shape.knows_code(code)).then_some(code),
        Value::Array(items) => {
            items.iter().enumerate().find_map(|(index, item)| inside(item, shape.item(index)?))
        }
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| !is_independent(name))
            .find_map(|(name, value)| inside(value, shape.field(name)?)),
        _ => None,
    }
}

struct Splitter {
    parts: Vec<SetAside>,
}

impl Splitter {
    fn split(&mut self, value: &mut Value, shape: &Shape, at: &str) {
        if let Some(code) = blocking_code(value, shape).map(str::to_owned)
            && let Some(stand_in) = stand_in(shape)
        {
            return self.parts.push(SetAside(
                at.into(),
                Unknown::Value(code),
                std::mem::replace(value, stand_in),
            ));
        }
        match value {
            // Each side keeps its own, since sides are moved between reports.
            Value::Object(fields) if matches!(shape.name, "Side" | "Report") => {
                let outer = std::mem::take(&mut self.parts);
                self.split_fields(fields, shape, "");
                let own = std::mem::replace(&mut self.parts, outer);
                fields.insert(KEY.into(), serde_json::to_value(Newer(own)).unwrap_or_default());
            }
            Value::Object(fields) => self.split_fields(fields, shape, at),
            Value::Array(items) => self.split_items(items, shape, at),
            _ => {}
        }
    }

    fn split_fields(&mut self, fields: &mut Fields, shape: &Shape, at: &str) {
        fields.retain(|name, value| {
            let at = format!("{at}/{}", name.replace('~', "~0").replace('/', "~1"));
            match shape.field(name) {
                Some(shape) => self.split(value, &shape, &at),
                None => {
                    self.parts.push(SetAside(at, Unknown::Field, value.take()));
                    return false;
                }
            }
            true
        });
    }

    fn split_items(&mut self, items: &mut Vec<Value>, shape: &Shape, list: &str) {
        let may_go = list.rsplit('/').next().is_some_and(is_independent);
        let mut indexes = 0..;
        items.retain_mut(|item| {
            let index = indexes.next().unwrap_or_default();
            let at = format!("{list}/{index}");
            let why = match shape.item(index) {
                Some(shape) => match blocking_code(item, &shape).filter(|_| may_go) {
                    Some(code) => code.to_owned(),
                    None => {
                        self.split(item, &shape, &at);
                        return true;
                    }
                },
                // A pair that has become a triple.
                None => String::new(),
            };
            self.parts.push(SetAside(at, Unknown::Item(why), item.take()));
            false
        });
    }
}

/// Undoes [`set_aside`] for every side and report in this value.
pub fn put_back(value: &mut Value) {
    let parts = value.as_object_mut().and_then(|fields| fields.remove(KEY));
    match value {
        Value::Array(items) => items.iter_mut().for_each(put_back),
        Value::Object(fields) => fields.values_mut().for_each(put_back),
        _ => {}
    }
    let parts: Newer = parts.and_then(|parts| serde_json::from_value(parts).ok()).unwrap_or_default();
    // In the document's order, so that each index is right again by the time that it is used.
    for part in parts.0 {
        put_part(value, part);
    }
}

/// A part whose place is gone, as with packets that were dropped, goes with it.
fn put_part(whole: &mut Value, SetAside(at, why, value): SetAside) -> Option<()> {
    let (parent, last) = at.rsplit_once('/')?;
    match (why, whole.pointer_mut(parent)?) {
        (Unknown::Field, Value::Object(fields)) => {
            fields.insert(last.replace("~1", "/").replace("~0", "~"), value);
        }
        (Unknown::Item(_), Value::Array(items)) => {
            items.insert(last.parse().ok().filter(|index| *index <= items.len())?, value)
        }
        (Unknown::Value(_), parent) => *parent.pointer_mut(&format!("/{last}"))? = value,
        _ => {}
    }
    Some(())
}
