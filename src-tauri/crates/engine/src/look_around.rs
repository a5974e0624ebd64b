//! Finds the large files on a page. Only the site's own are asked about, within bounds of count, bytes and time.

use crate::Cancel;
use burstscope_fetch::{Clock, Fetched, Fetcher, Purpose, Target, Unwatched};
use burstscope_model::{Bytes, Hop, is_private};
use futures_util::{StreamExt, stream};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use std::sync::Arc;
use std::time::Duration;
use url::Url;

const MOST_PAGE_BYTES: Bytes = Bytes(2_000_000);
const MOST_ASKED: usize = 24;
const AT_ONCE: usize = 4;
const TIME_LIMIT: Duration = Duration::from_secs(8);
/// A link is followed only to a file to download; any other might sign the user out, or worse.
const DOWNLOADS: [&str; 12] =
    ["pdf", "zip", "mp4", "webm", "iso", "exe", "msi", "dmg", "gz", "docx", "pptx", "xlsx"];

/// The largest first.
pub(crate) async fn large_files(fetcher: &Fetcher, page: &Target, cancel: &Cancel) -> Vec<(Target, Bytes)> {
    let fetch =
        async |target: &Target| fetcher.fetch(target, Clock::start(), Arc::new(Unwatched), cancel).await;
    let mut found = Vec::new();
    let look = async {
        let read = fetch(&page.at(page.url.clone(), Purpose::Read(MOST_PAGE_BYTES))).await;
        // Through a proxy there is no telling, so the page is taken to be public.
        let is_inside = |hop: &Hop| {
            hop.proxy.is_none() && hop.connected().is_some_and(|attempt| is_private(attempt.address.ip()))
        };
        let public_only = !read.hops.iter().all(is_inside);
        let ask = |url: Url| async move {
            let mut target = page.at(url, Purpose::AskSize);
            target.public_only = public_only;
            let size = size_of(&fetch(&target).await)?;
            Some((target.at(target.url.clone(), Purpose::Measure), size))
        };
        let mut answers = stream::iter(links(&read.body, &read.final_url)).map(ask).buffer_unordered(AT_ONCE);
        while let Some(answer) = answers.next().await {
            found.extend(answer);
        }
    };
    // What was found in time still counts.
    let _ = tokio::time::timeout(TIME_LIMIT, look).await;
    found.sort_by_key(|(target, size)| (std::cmp::Reverse(*size), target.url.clone()));
    found
}

pub(crate) fn names_a_download(path: &str) -> bool {
    DOWNLOADS.iter().any(|ending| path.to_ascii_lowercase().ends_with(&format!(".{ending}")))
}

fn size_of(fetched: &Fetched) -> Option<Bytes> {
    let response = fetched.hops.last()?.response.as_ref()?;
    let size = match response.status {
        206 => response.header("content-range")?.rsplit('/').next()?,
        200 => response.header("content-length")?,
        _ => return None,
    };
    size.parse().ok().map(Bytes)
}

/// The page's own host, its parent without `www`, and names under that.
fn is_own(page: &Url, file: &Url) -> bool {
    match (page.domain().map(|name| name.trim_start_matches("www.")), file.domain()) {
        (Some(site), Some(name)) => {
            name.strip_suffix(site).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        }
        _ => page.host() == file.host(),
    }
}

/// Those most likely to be large come first.
fn links(html: &[u8], page: &Url) -> Vec<Url> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut base, mut found) = (page.clone(), Vec::new());
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let Token::StartTag(tag) = token else { continue };
        let attribute = |name: &str| {
            Some(String::from_utf8_lossy(&tag.attributes.get(name.as_bytes())?.value).into_owned())
        };
        let largest_of_set =
            || Some(attribute("srcset")?.rsplit(',').next()?.split_whitespace().next()?.to_owned());
        let is_loaded =
            attribute("rel").is_some_and(|rel| rel.contains("stylesheet") || rel.contains("preload"));
        let (rank, link) = match &**tag.name {
            b"base" => {
                base = attribute("href").and_then(|href| page.join(&href).ok()).unwrap_or(base);
                continue;
            }
            b"video" | b"audio" | b"source" => (0, attribute("src").or_else(largest_of_set)),
            b"script" => (1, attribute("src")),
            b"img" => (1, largest_of_set().or(attribute("data-src")).or(attribute("src"))),
            b"a" => (1, attribute("href").filter(|link| names_a_download(link))),
            b"link" if is_loaded => (2, attribute("href")),
            _ => continue,
        };
        let url = link
            .and_then(|link| base.join(&link).ok())
            .filter(|url| matches!(url.scheme(), "http" | "https") && is_own(page, url));
        found.extend(url.map(|url| (rank, url)));
    }
    found.sort_by_key(|(rank, _)| *rank);
    let mut seen = std::collections::HashSet::new();
    found.into_iter().map(|(_, url)| url).filter(|url| seen.insert(url.clone())).take(MOST_ASKED).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(html: &str) -> Vec<String> {
        links(html.as_bytes(), &"https://www.site.test/news/".parse().unwrap())
            .into_iter()
            .map(Into::into)
            .collect()
    }

    #[test]
    fn only_the_sites_own_embedded_files_and_downloads_are_asked_about() {
        let html = r#"<link rel=stylesheet href=/a.css><IMG SRC="b.jpg?w=1&amp;h=2"><video src=//cdn.site.test/c.mp4>
            <a href=/logout>x</a><a href=d.PDF>x</a><img src=https://notsite.test/e.jpg><img src=http://127.0.0.1/f>
            <img src="data:image/png;base64,AA"><!-- <img src=g.jpg> --><script>"<img src=h.jpg>"</script>"#;
        let expected = [
            "https://cdn.site.test/c.mp4",
            "https://www.site.test/news/b.jpg?w=1&h=2",
            "https://www.site.test/news/d.PDF",
            "https://www.site.test/a.css",
        ];
        assert_eq!(found(html), expected);
    }

    #[test]
    fn a_page_of_a_thousand_pictures_costs_a_bounded_number_of_requests() {
        assert_eq!(
            found(&(0..1000).map(|index| format!("<img src={index}.jpg>")).collect::<String>()).len(),
            MOST_ASKED
        );
    }
}
