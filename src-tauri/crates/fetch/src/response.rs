//! Reads a response: what of it goes into the report, and what is kept in memory for the caller.

use crate::channel::Response;
use crate::errors::{Diagnostics, clipped};
use crate::fetcher::Visit;
use crate::{Ending, Purpose};
use burstscope_model::{Bytes, Failure, Header, REQUEST_ID_HEADERS, media};
use http::header::CONTENT_TYPE;
use http_body_util::BodyExt;

/// Enough of a page to tell a sign-in form or a block page from the site.
const LARGEST_SAMPLE: usize = 256 * 1024;
/// The headers that explain speed. Cookies and anything else personal are not among them.
const KEPT_HEADERS: [&str; 24] = [
    "accept-ranges",
    "age",
    "akamai-cache-status",
    "alt-svc",
    "cache-control",
    "cache-status",
    "cdn-cache",
    "cf-cache-status",
    "content-encoding",
    "content-length",
    "content-range",
    "content-type",
    "retry-after",
    "server",
    "server-timing",
    "transfer-encoding",
    "vary",
    "via",
    "x-amz-cf-pop",
    "x-cache",
    "x-cache-hits",
    "x-cache-lookup",
    "x-cache-status",
    "x-served-by",
];

pub(crate) async fn read(
    mut response: Response,
    visit: &Visit<'_>,
    diagnostics: &Diagnostics,
) -> Result<Ending, Failure> {
    let Visit { fetcher, target, journal, .. } = *visit;
    let size_limit = fetcher.size_limit(target);
    journal.entries().head = head_of(&response);
    let (size_limit, most_kept) = match target.purpose {
        Purpose::Measure => (size_limit, if may_be_text(&response) { LARGEST_SAMPLE } else { 0 }),
        Purpose::Read(Bytes::ZERO) => (size_limit, 0),
        Purpose::Read(most) => (most.min(size_limit), usize::MAX),
        Purpose::AskSize | Purpose::Head => return Ok(Ending::SizeLimit),
    };
    while let Some(piece) = next_piece(&mut response).await.map_err(|error| diagnostics.explain(&error))? {
        let mut entries = journal.entries();
        entries.body_bytes += Bytes::of(piece.len());
        let room = most_kept - entries.body.len();
        entries.body.extend_from_slice(&piece[..piece.len().min(room)]);
        if entries.body_bytes > size_limit {
            return Ok(Ending::SizeLimit);
        }
    }
    diagnostics.broken_off(&response).map_or(Ok(Ending::Complete), Err)
}

/// `None` at the body's end. Trailers are no part of it.
pub(crate) async fn next_piece(response: &mut Response) -> reqwest::Result<Option<bytes::Bytes>> {
    let frame = response.body_mut().frame().await.transpose()?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// Without a type, browsers look at the content.
fn may_be_text(response: &Response) -> bool {
    response
        .headers()
        .get(CONTENT_TYPE)
        .is_none_or(|kind| media::is_text(&String::from_utf8_lossy(kind.as_bytes())))
}

fn head_of(response: &Response) -> Vec<u8> {
    let mut head = format!("{:?} {}\r\n", response.version(), response.status()).into_bytes();
    for (name, value) in response.headers() {
        head.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    head.extend(b"\r\n");
    head
}

pub(crate) fn describe(response: &Response) -> burstscope_model::Response {
    let header = |name: &&str| {
        let values: Vec<_> = response
            .headers()
            .get_all(*name)
            .iter()
            .map(|value| String::from_utf8_lossy(value.as_bytes()))
            .collect();
        (!values.is_empty()).then(|| Header { name: (*name).into(), value: clipped(&values.join(", ")) })
    };
    burstscope_model::Response {
        status: response.status().as_u16(),
        protocol: Some(format!("{:?}", response.version()).replace("2.0", "2")),
        headers: KEPT_HEADERS.iter().chain(&REQUEST_ID_HEADERS).filter_map(header).collect(),
    }
}
