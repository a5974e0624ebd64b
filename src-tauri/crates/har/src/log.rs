//! Streams through a HAR's JSON, an entry at a time.

use crate::clipped::Clipped;
use crate::entry::{Entry, Page, Program};
use crate::lenient::Object;
use crate::marks::PageMarks;
use crate::pages::{self, RecordedPage};
use crate::request::{Converter, Unplaced, Writer, time_of};
use crate::surrogates::Mended;
use burstscope_model::{Failure, FailureKind, MOST_REQUESTS};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::collections::HashMap;
use std::fmt;
use std::io::{BufReader, ErrorKind, Read};

/// Small enough to still be in the processor's cache when it is parsed.
pub const BUFFER: usize = 64 * 1024;

/// The keys by which the files that people bring in a HAR's stead are known, and the name that the wording has for each.
const OTHER_FILES: [(&str, &str); 3] =
    [("sides", "report"), ("traceEvents", "trace"), ("lighthouseVersion", "lighthouse")];

#[derive(Default)]
struct Gathered {
    converter: Converter,
    requests: Vec<Unplaced>,
    entries: usize,
    marks: HashMap<u32, PageMarks>,
    creator: Option<String>,
    browser: Option<String>,
    has_log: bool,
    other_file: &'static str,
}

/// The levels of a HAR above an entry.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Root,
    Log,
    Pages,
    Entries,
}

struct Reader<'a>(Level, &'a mut Gathered);

/// UTF-8, or UTF-16 with a byte-order mark. Bytes that are neither become U+FFFD.
pub(crate) fn as_text(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build(bytes)
}

/// The pages of an unpacked HAR, in the order of their start. There is at least one, and each has a request.
pub fn read(bytes: impl Read) -> Result<Vec<RecordedPage>, Failure> {
    let text = Mended::new(Clipped::new(BufReader::with_capacity(BUFFER, as_text(bytes))));
    let mut json = serde_json::Deserializer::from_reader(BufReader::with_capacity(BUFFER, text));
    let mut gathered = Gathered::default();
    let parsed = Reader(Level::Root, &mut gathered).deserialize(&mut json);
    let Gathered { requests, entries, marks, creator, browser, has_log, other_file, .. } = gathered;
    match parsed {
        _ if entries > MOST_REQUESTS => Err(FailureKind::TooManyRequests.about(MOST_REQUESTS)),
        _ if !has_log => Err(FailureKind::NotAHar.about(other_file)),
        Err(error) if error.is_eof() || error.io_error_kind() == Some(ErrorKind::UnexpectedEof) => {
            Err(FailureKind::HarCutOff.about(count(entries)))
        }
        // The parser's own message may quote the file.
        Err(_) => Err(FailureKind::HarDamaged.about(entries)),
        Ok(()) if requests.is_empty() => Err(FailureKind::HarEmpty.about(count(entries))),
        Ok(()) => Ok(pages::sort(requests, entries, &marks, browser.or(creator).as_deref())),
    }
}

/// The wording has another sentence for "none".
pub(crate) fn count(entries: usize) -> String {
    if entries == 0 { "none".into() } else { entries.to_string() }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a part of a HAR")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let Reader(level, gathered) = self;
        gathered.has_log |= level == Level::Log;
        while let Some(key) = object.next_key::<String>()? {
            match (level, key.as_str()) {
                (Level::Root, "log") => object.next_value_seed(Reader(Level::Log, gathered))?,
                (Level::Log, "pages") => object.next_value_seed(Reader(Level::Pages, gathered))?,
                (Level::Log, "entries") => object.next_value_seed(Reader(Level::Entries, gathered))?,
                (Level::Log, "creator") => {
                    let creator = object.next_value::<Object<Program>>()?;
                    gathered.creator = name_of(&creator);
                    gathered.converter.writer = match creator.name.0.as_str() {
                        "Burstscope" => Writer::Ours,
                        "Firefox" => Writer::Firefox,
                        _ => Writer::Other,
                    };
                }
                (Level::Log, "browser") => gathered.browser = name_of(&object.next_value::<Object<_>>()?),
                _ => {
                    let other = OTHER_FILES.iter().find(|(known, _)| *known == key);
                    gathered.other_file = other.map_or(gathered.other_file, |(_, name)| name);
                    object.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        match self {
            Reader(Level::Pages, gathered) => {
                while let Some(page) = list.next_element::<Object<Page>>()? {
                    gathered.add_page(&page);
                }
            }
            Reader(Level::Entries, gathered) => {
                while let Some(entry) = list.next_element::<Object<Entry>>()? {
                    gathered.entries += 1;
                    if gathered.entries > MOST_REQUESTS {
                        return Err(A::Error::custom("too many entries"));
                    }
                    gathered.requests.extend(gathered.converter.convert(&entry));
                }
            }
            _ => return Err(A::Error::custom("a list where an object belongs")),
        }
        Ok(())
    }
}

impl Gathered {
    fn add_page(&mut self, page: &Page) {
        // There cannot be more pages with a request than there are requests.
        let started = time_of(&page.started_date_time.0).filter(|_| self.marks.len() < MOST_REQUESTS);
        let Some(started) = started else { return };
        let marks = PageMarks::of(page, started);
        self.marks.extend(self.converter.pages.number(&page.id.0).map(|number| (number, marks)));
    }
}

pub fn name_of(program: &Object<Program>) -> Option<String> {
    match program.name.0.as_str() {
        "" => None,
        // Its version has been 537.36 for over a decade.
        "WebInspector" => Some("Chrome DevTools".into()),
        name => Some(format!("{name:.40} {:.20}", program.version.0).trim_end().into()),
    }
}
