//! An address as it may be shown and saved. None keeps a login or a fragment.

use crate::Secrecy;
use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// Stands for what was taken out.
pub const GAP: &str = "...";
/// Enough to tell two files apart on screen.
const LONGEST_PATH: usize = 200;
/// A DNS name has no more.
const LONGEST_HOST: usize = 253;

/// For an address that a page, a redirect or a pasted request gave. Nobody has looked at its parameters, so none is
/// kept. Also returns the host, in lower case and without a port; it is empty where the address names none.
pub fn clean_found(raw: &str) -> (String, String) {
    let Ok(url) = Url::parse(raw) else { return (GAP.into(), String::new()) };
    let host = url.host_str().filter(|host| host.len() <= LONGEST_HOST);
    match (url.scheme(), host) {
        ("http" | "https" | "ws" | "wss", Some(host)) => {
            (origin(&url) + &clean_path(url.path()), host.into())
        }
        // The rest of these is content, or a place on the user's disk.
        (scheme, _) => (format!("{scheme:.20}:"), String::new()),
    }
}

/// The path of [`clean_found`].
pub fn clean_path(path: &str) -> String {
    // A query that was escaped, or joined on by mistake. A bare `&` is part of a name, as in `R&D`.
    let marks = ["&", "%26", "%23"].into_iter().filter_map(|mark| path.find(mark));
    let parameters = marks.filter(|&at| path[at..].contains('=') || path[at..].contains("%3D")).min();
    let before_query = cut_at(&path[..parameters.unwrap_or(path.len())], &["%3F", "%3f"]);
    let mut clean = String::new();
    for segment in before_query.split('/').skip(1) {
        clean.push('/');
        // Java puts its session after a semicolon.
        let segment = cut_at(segment, &[";", "%3B", "%3b"]);
        let name = cut_at(segment, &["=", "%3D", "%3d"]);
        match is_secret(name) {
            true => clean.push_str(GAP),
            false if name.len() < segment.len() => clean.extend([name, "=", GAP]),
            false => clean.push_str(name),
        }
        if clean.len() > LONGEST_PATH {
            clean.truncate(clean.floor_char_boundary(LONGEST_PATH));
            return clean + GAP;
        }
    }
    clean
}

/// For an address that the user chose. What is harmless stays, since it tells two tests apart.
pub fn clean_typed(url: &Url) -> String {
    let kept = |piece: &str| match (Secrecy::of_piece(piece), piece.split_once('=')) {
        (Secrecy::None, _) => piece.to_owned(),
        (_, Some((name, _))) if !is_secret(name) => format!("{name}={GAP}"),
        _ => GAP.to_owned(),
    };
    let segment = |segment: &str| segment.split(';').map(kept).collect::<Vec<_>>().join(";");
    let path = url.path().split('/').map(segment).collect::<Vec<_>>().join("/");
    let query = url.query().map(|query| query.split('&').map(segment).collect::<Vec<_>>().join("&"));
    origin(url) + &path + &query.map(|query| format!("?{query}")).unwrap_or_default()
}

/// For someone else to test. It must still work, so an id stays and a secret parameter goes whole. `None` where the
/// path itself is the secret.
pub fn shareable(url: &Url) -> Option<String> {
    let mut url = url.clone();
    let is_kept = |piece: &&str| matches!(Secrecy::of_piece(piece), Secrecy::None | Secrecy::OpaqueId);
    let without_session = |segment: &str| {
        let mut pieces = segment.split(';');
        pieces.next().into_iter().chain(pieces.filter(is_kept)).collect::<Vec<_>>().join(";")
    };
    let path = url.path().split('/').map(without_session).collect::<Vec<_>>().join("/");
    let query: Vec<&str> = url.query().iter().flat_map(|query| query.split('&')).filter(is_kept).collect();
    let query = query.join("&");
    url.set_path(&path);
    url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    url.set_fragment(None);
    (path.split(['/', ';']).all(|piece| is_kept(&piece)) && Secrecy::of(&url) < Secrecy::Token)
        .then(|| origin(&url) + &url[Position::BeforePath..])
}

/// Whether something was taken out of this address, so that it no longer leads where it did.
pub fn has_gap(address: &str) -> bool {
    address.split(['/', ';', '?', '&', '=']).any(|piece| piece == GAP)
}

fn origin(url: &Url) -> String {
    format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPort])
}

fn is_secret(text: &str) -> bool {
    Secrecy::of_text(&percent_decode_str(text).decode_utf8_lossy()) != Secrecy::None
}

fn cut_at<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    marks.iter().fold(text, |text, mark| text.split_once(mark).map_or(text, |(before, _)| before))
}
