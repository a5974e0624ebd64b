//! A response as it came, made readable.

use std::io::Read;

/// Bounds what a small compressed body can unpack to.
const MOST_HTML: u64 = 2_000_000;

pub struct Message {
    pub status: u16,
    head: String,
}

impl Message {
    /// `head` is a status line and headers, as HTTP/1.1 writes them.
    pub fn parse(head: &[u8]) -> Option<Message> {
        let head = String::from_utf8_lossy(head).into_owned();
        Some(Message { status: head.split_whitespace().nth(1)?.parse().ok()?, head })
    }

    /// Repeated headers are joined by commas.
    pub fn header(&self, name: &str) -> Option<String> {
        let headers = self.head.lines().skip(1).filter_map(|line| line.split_once(':'));
        let values: Vec<&str> = headers
            .filter(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
            .collect();
        (!values.is_empty()).then(|| values.join(", "))
    }

    /// `None` unless a browser would show it as a page.
    pub fn html(&self, body: &[u8]) -> Option<String> {
        let lower = |name: &str| self.header(name).map(|value| value.to_ascii_lowercase());
        let is_saved = lower("content-disposition").is_some_and(|how| how.starts_with("attachment"));
        if is_saved || lower("content-type").is_some_and(|kind| !burstscope_model::media::is_html(&kind)) {
            return None;
        }
        let unpacked: Box<dyn Read> = match lower("content-encoding").as_deref() {
            Some("gzip" | "x-gzip") => Box::new(flate2::read::GzDecoder::new(body)),
            Some("deflate") => Box::new(flate2::read::ZlibDecoder::new(body)),
            Some("br") => Box::new(brotli_decompressor::Decompressor::new(body, 4096)),
            _ => Box::new(body),
        };
        let mut html = Vec::new();
        // Only the beginning of a long page is kept, so its stream breaks off. What came before that is sound.
        let _ = unpacked.take(MOST_HTML).read_to_end(&mut html);
        Some(String::from_utf8_lossy(&html).into_owned())
    }
}
