//! Picks the few headers that are of use out of a list, as it streams by.

use crate::lenient::{Object, Shape, Text};
use burstscope_model::{Header, KEPT_HEADERS, REQUEST_ID_HEADERS};
use serde::Deserialize;
use serde::de::SeqAccess;

/// They tell what a request is for and what led to it, and go no further than this crate.
const READ_ONLY: [&str; 12] = [
    "accept",
    "access-control-request-method",
    "content-type",
    "location",
    "pragma",
    "purpose",
    "referer",
    "sec-fetch-dest",
    "sec-purpose",
    "upgrade",
    "x-moz",
    "x-requested-with",
];
pub const TRACEPARENT: &str = "traceparent";
/// Enough for a chain of three caches, or a dozen of a server's timings.
const LONGEST_VALUE: usize = 240;

fn kept_names() -> impl Iterator<Item = &'static &'static str> {
    KEPT_HEADERS.iter().chain(&REQUEST_ID_HEADERS)
}

/// What a report may hold of a request's headers: of the response's [`KEPT_HEADERS`] and its ids, and the trace that a
/// page's script put it in, which servers log but seldom send back.
pub fn kept_headers<'a>(
    response: impl Iterator<Item = (&'a str, &'a str)>,
    sent_trace: Option<&str>,
) -> Vec<Header> {
    let mut kept: Vec<Header> = response.filter_map(|(name, value)| kept_header(name, value)).collect();
    let is_told = kept.iter().any(|header| header.name == TRACEPARENT);
    kept.extend(
        sent_trace.filter(|trace| !is_told && is_trace(trace)).and_then(|it| kept_header(TRACEPARENT, it)),
    );
    kept
}

/// W3C Trace Context's form, which leaves no room for a secret.
fn is_trace(value: &str) -> bool {
    value.split('-').map(str::len).eq([2, 32, 16, 2])
        && value.bytes().all(|it| it == b'-' || it.is_ascii_hexdigit())
}

fn kept_header(name: &str, value: &str) -> Option<Header> {
    let name = kept_names().find(|kept| kept.eq_ignore_ascii_case(name))?;
    // Chrome joins repeated headers with line ends. A list is cut between its items, since half a figure is a wrong one.
    let value = value.replace('\n', ", ");
    let start = value.char_indices().nth(LONGEST_VALUE).map_or(&*value, |(end, _)| &value[..end]);
    let whole =
        start.rsplit_once(',').filter(|_| start.len() < value.len()).map_or(start, |(whole, _)| whole);
    Some(Header { name: (*name).into(), value: whole.into() })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NamedValue {
    name: Text,
    value: Text,
}

#[derive(Default)]
pub struct Headers(Vec<(&'static str, String)>);

impl<'de> Shape<'de> for Headers {
    fn of_list<A: SeqAccess<'de>>(mut list: A) -> Result<Headers, A::Error> {
        let mut headers = Headers::default();
        while let Some(line) = list.next_element::<Object<NamedValue>>()? {
            headers.add(&line.name.0, &line.value.0);
        }
        Ok(headers)
    }
}

/// A message's head as it is on the wire, a line at a time.
#[derive(Default)]
pub struct Head {
    pub first_line: String,
    pub headers: Headers,
}

impl<'de> Shape<'de> for Head {
    fn of_list<A: SeqAccess<'de>>(mut lines: A) -> Result<Head, A::Error> {
        let mut head = Head::default();
        while let Some(line) = lines.next_element::<Text>()? {
            head.add_line(&line.0);
        }
        Ok(head)
    }
}

impl Head {
    pub fn add_line(&mut self, line: &str) {
        if self.first_line.is_empty() {
            self.first_line = line.into();
        }
        line.split_once(':').into_iter().for_each(|(name, value)| self.headers.add(name, value.trim()));
    }

    pub fn status(&self) -> Option<f64> {
        self.first_line.strip_prefix("HTTP/")?.split(' ').nth(1)?.parse::<u16>().ok().map(f64::from)
    }
}

impl Headers {
    fn add(&mut self, name: &str, value: &str) {
        let known = READ_ONLY.iter().chain(kept_names()).find(|known| known.eq_ignore_ascii_case(name));
        let Some(name) = known.filter(|_| !value.is_empty()) else { return };
        match self.0.iter_mut().find(|(known, _)| known == name) {
            None => self.0.push((name, value.into())),
            // These are lists, to which each server on the way may add a line.
            Some((_, list)) if KEPT_HEADERS.contains(name) && list.len() < LONGEST_VALUE => {
                *list += &format!(", {value}")
            }
            Some(_) => {}
        }
    }

    /// Empty where there is none.
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }

    /// Of a response, given its request's.
    pub fn kept(&self, asked: &Headers) -> Vec<Header> {
        kept_headers(self.0.iter().map(|(name, value)| (*name, value.as_str())), Some(asked.get(TRACEPARENT)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACE: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    fn kept(asked: &[&str], answered: &[&str]) -> Vec<String> {
        let [asked, answered] = [asked, answered].map(|lines| {
            let mut head = Head::default();
            lines.iter().for_each(|line| head.add_line(line));
            head.headers
        });
        answered.kept(&asked).iter().map(|header| format!("{}: {}", header.name, header.value)).collect()
    }

    #[test]
    fn a_responses_ids_are_kept_and_of_the_request_only_a_well_formed_trace() {
        let trace = format!("traceparent: {TRACE}");
        assert_eq!(
            kept(
                &[&trace, "X-Request-Id: mine"],
                &["X-Request-Id: 7f3a", "CF-Ray: 8a", "Set-Cookie: id=hush"]
            ),
            ["x-request-id: 7f3a", "cf-ray: 8a", &trace]
        );
        assert_eq!(
            kept(&[], &["Server-Timing: db;dur=9", "server-timing: cdn"]),
            ["server-timing: db;dur=9, cdn"]
        );
        assert_eq!(kept(&["traceparent: hush"], &[]), [""; 0]);
        assert_eq!(kept(&[&trace], &["traceparent: theirs"]), ["traceparent: theirs"]);
    }
}
