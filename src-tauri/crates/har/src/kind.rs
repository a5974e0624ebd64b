//! What a request is for. Chrome says so; for other writers it is told from the headers, then from the address.

use crate::chrome;
use crate::entry::Entry;
use burstscope_model::ResourceKind::{self, *};

/// A `Document` may yet turn out to be a frame, which only its place in the page shows.
pub fn of(entry: &Entry, media_type: &str, url: &str) -> ResourceKind {
    let headers = &entry.request.headers.0;
    let accept = headers.get("accept");
    if ["sec-purpose", "purpose", "x-moz"].iter().any(|name| headers.get(name).contains("prefetch")) {
        return Prefetch;
    }
    if media_type == "text/event-stream" || accept == "text/event-stream" {
        return EventStream;
    }
    if url.starts_with("ws") || headers.get("upgrade").eq_ignore_ascii_case("websocket") {
        return WebSocket;
    }
    if !headers.get("access-control-request-method").is_empty() || entry.request.method.0 == "OPTIONS" {
        return Preflight;
    }
    let destination = by_destination(headers.get("sec-fetch-dest"));
    if destination == Some(Frame) {
        return Frame;
    }
    let is_scripted = !headers.get("x-requested-with").is_empty();
    // A redirect and an error page are HTML, whatever was asked for, and so is much of what scripts fetch.
    let is_no_document = accept == "*/*" && !headers.get("referer").is_empty();
    let by_answer = by_media_type(media_type).filter(|kind| *kind != Document || !is_no_document);
    chrome::kind(&entry.resource_type.0)
        .or(chrome::kind(&entry.request_type.0))
        .or(destination)
        .or(is_scripted.then_some(Data))
        // Firefox once asked for fonts and icons as it does for documents.
        .or(by_accept(accept).filter(|kind| *kind != Document || !matches!(by_answer, Some(Font | Image))))
        .or(by_answer)
        .or_else(|| by_extension(url))
        .unwrap_or(Data)
}

fn by_destination(destination: &str) -> Option<ResourceKind> {
    Some(match destination {
        "document" => Document,
        "iframe" | "frame" | "fencedframe" | "embed" | "object" => Frame,
        "style" => Stylesheet,
        "script" | "worker" | "sharedworker" => Script,
        "font" => Font,
        "image" => Image,
        "audio" | "video" | "track" => Media,
        "empty" | "json" => Data,
        "report" => Beacon,
        "manifest" | "serviceworker" => Other,
        _ => return None,
    })
}

/// Browsers name first what they hope for.
fn by_accept(accept: &str) -> Option<ResourceKind> {
    match accept.split(',').next()? {
        "text/html" => Some(Document),
        first => by_media_type(first),
    }
}

fn by_media_type(media_type: &str) -> Option<ResourceKind> {
    let (family, name) = media_type.split_once('/')?;
    Some(match (family, name) {
        (_, "html" | "xhtml+xml") => Document,
        (_, "css") => Stylesheet,
        _ if name.ends_with("script") || name == "wasm" => Script,
        _ if family == "font" || name.contains("font") => Font,
        ("image", _) => Image,
        ("audio" | "video", _) => Media,
        _ if name.ends_with("json") || name.ends_with("xml") => Data,
        _ => return None,
    })
}

fn by_extension(url: &str) -> Option<ResourceKind> {
    Some(match url.rsplit_once('.')?.1 {
        "css" => Stylesheet,
        "js" | "mjs" => Script,
        "woff" | "woff2" | "ttf" | "otf" => Font,
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "avif" | "svg" | "ico" => Image,
        "mp4" | "webm" | "mp3" | "m3u8" => Media,
        _ => return None,
    })
}
