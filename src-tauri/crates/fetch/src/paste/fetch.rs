//! "Copy as fetch", also in its form for Node.js. Browsers write both arguments as JSON.

use super::{Pasted, only_get};
use crate::typed::{Keyword, Refusal};
use serde_json::{Deserializer, Value};

pub fn read(text: &str) -> Result<Pasted, Refusal> {
    // A page or a mail may have turned the indentation into spaces that JSON does not allow.
    let text = text.replace('\u{a0}', " ");
    let (_, rest) = text.split_once('(').ok_or(Refusal::Syntax)?;
    let (Value::String(address), rest) = next_value(rest)? else { return Err(Refusal::Syntax) };
    let (options, rest) = rest.strip_prefix(',').map_or(Ok((Value::Null, rest)), next_value)?;
    let rest = rest.strip_prefix(')').ok_or(Refusal::Syntax)?;
    if rest.contains("fetch(") {
        return Err(Refusal::SeveralRequests);
    }

    only_get(options["method"].as_str().unwrap_or("GET"))?;
    if !options["body"].is_null() {
        return Err(Refusal::NotAGet(Keyword::at_start_of("body")));
    }
    let mut pasted = Pasted { address, headers: Vec::new(), login: None };
    for (name, value) in options["headers"].as_object().into_iter().flatten() {
        pasted.add(name, value.as_str().ok_or(Refusal::Syntax)?);
    }
    if let Some(referrer) = options["referrer"].as_str().filter(|referrer| referrer.starts_with("http")) {
        pasted.add("Referer", referrer);
    }
    Ok(pasted)
}

/// With the text that follows it.
fn next_value(text: &str) -> Result<(Value, &str), Refusal> {
    let mut values = Deserializer::from_str(text).into_iter();
    let value = values.next().and_then(Result::ok).ok_or(Refusal::Syntax)?;
    Ok((value, text[values.byte_offset()..].trim_start()))
}
