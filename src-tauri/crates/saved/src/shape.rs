//! What this version expects at each place of a report's JSON. It is read from the report's own schema, so a new
//! field or code is known here as soon as it is declared.

use burstscope_model::Report;
use serde_json::{Map, Value};
use std::sync::LazyLock;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Report).to_value());

pub struct Shape {
    /// Of the Rust type, where that is one of ours.
    pub name: &'static str,
    /// The schemas of which a value here must fit one.
    forms: Vec<&'static Value>,
}

impl Shape {
    pub fn of_report() -> Shape {
        Shape { name: "Report", ..Shape::of(&SCHEMA) }
    }

    pub fn named(name: &'static str) -> Shape {
        Shape { name, ..Shape::of(&SCHEMA["$defs"][name]) }
    }

    fn of(schema: &'static Value) -> Shape {
        let mut shape = Shape { name: "", forms: Vec::new() };
        shape.include(schema);
        shape
    }

    fn include(&mut self, schema: &'static Value) {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            if self.name.is_empty() {
                self.name = name;
            }
            self.include(&SCHEMA["$defs"][name]);
        } else if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            choices.iter().for_each(|choice| self.include(choice));
        } else {
            self.forms.push(schema);
        }
    }

    pub fn allows_null(&self) -> bool {
        self.forms.iter().flat_map(|form| one_or_many(&form["type"])).any(|kind| kind == "null")
    }

    fn codes(&self) -> impl Iterator<Item = &'static str> {
        let listed = |form: &&'static Value| one_or_many(&form["enum"]).iter().chain([&form["const"]]);
        self.forms.iter().flat_map(listed).filter_map(Value::as_str)
    }

    pub fn is_code(&self) -> bool {
        self.codes().next().is_some()
    }

    pub fn knows_code(&self, code: &str) -> bool {
        self.codes().any(|known| known == code)
    }

    /// `None` for a field that this version does not have.
    pub fn field(&self, name: &str) -> Option<Shape> {
        let in_form = |form: &&'static Value| {
            form["properties"].get(name).or(form.get("additionalProperties").filter(|any| any.is_object()))
        };
        let mut schemas = self.forms.iter().filter_map(in_form);
        let mut shape = Shape::of(schemas.next()?);
        schemas.for_each(|schema| shape.include(schema));
        Some(shape)
    }

    pub fn item(&self, index: usize) -> Option<Shape> {
        let in_form = |form: &&'static Value| form["prefixItems"].get(index).or(form.get("items"));
        self.forms.iter().find_map(in_form).map(Shape::of)
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

pub type Fields = Map<String, Value>;

/// Codes and the names of fields are short, in lower case, and say nothing about a user.
pub fn looks_like_a_code(text: &str) -> bool {
    const LONGEST: usize = 40;
    /// As in `tls12` and `ipv6`. A token has more.
    const MOST_DIGITS: usize = 3;
    text.len() <= LONGEST
        && text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        && text.bytes().filter(u8::is_ascii_digit).count() <= MOST_DIGITS
}
