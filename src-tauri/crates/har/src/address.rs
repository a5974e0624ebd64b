//! Takes out of an address whatever may be a secret, and still tells which requests had the same one.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use url::Url;

/// Stands for what was taken out of a path.
const GAP: &str = "...";
/// Enough to tell two files apart on screen.
const LONGEST_PATH: usize = 200;
/// The shortest common session id, PHP's, has this many characters. Words and numbers in paths are shorter.
const SHORTEST_TOKEN: usize = 26;
/// A DNS name has no more.
const LONGEST_HOST: usize = 253;

pub struct Address {
    pub url: String,
    /// In lower case, without a port; empty where the address names none.
    pub host: String,
    pub id: u32,
}

/// Numbers the addresses of one load. It holds only keyed hashes of them.
#[derive(Default)]
pub struct Addresses {
    keys: RandomState,
    ids: HashMap<u64, u32>,
}

impl Addresses {
    pub fn clean(&mut self, raw: &str) -> Address {
        let (url, host) = cleaned(raw);
        Address { url, host, id: self.id(raw) }
    }

    /// A fragment is never sent, so it does not make another address.
    pub(crate) fn id(&mut self, raw: &str) -> u32 {
        let sent = raw.split('#').next().unwrap_or_default();
        let next = self.ids.len() as u32;
        *self.ids.entry(self.keys.hash_one(sent)).or_insert(next)
    }
}

pub fn clean_url(raw: &str) -> String {
    cleaned(raw).0
}

fn cleaned(raw: &str) -> (String, String) {
    let Ok(url) = Url::parse(raw) else { return (GAP.into(), String::new()) };
    let host = url.host_str().filter(|host| host.len() <= LONGEST_HOST);
    match (url.scheme(), host) {
        (scheme @ ("http" | "https" | "ws" | "wss"), Some(host)) => {
            let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
            (format!("{scheme}://{host}{port}{}", clean_path(url.path())), host.into())
        }
        // The rest of these is content, or a place on the user's disk.
        (scheme, _) => (format!("{scheme:.20}:"), String::new()),
    }
}

fn clean_path(path: &str) -> String {
    let mut clean = String::new();
    let before_query = cut_at(path, &["%3F", "%3f", "%23", "&", "%26"]);
    for segment in before_query.split('/').skip(1) {
        clean.push('/');
        // Java puts its session after a semicolon.
        let segment = cut_at(segment, &[";", "%3B", "%3b"]);
        let name = cut_at(segment, &["=", "%3D", "%3d"]);
        clean.push_str(if is_secret(name) { GAP } else { name });
        if name.len() < segment.len() && !is_secret(name) {
            clean.extend(["=", GAP]);
        }
        if clean.len() > LONGEST_PATH {
            clean.truncate(clean.floor_char_boundary(LONGEST_PATH));
            return clean + GAP;
        }
    }
    clean
}

fn cut_at<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    marks.iter().fold(text, |text, mark| text.split_once(mark).map_or(text, |(before, _)| before))
}

fn is_secret(segment: &str) -> bool {
    let is_signed_token = segment.contains("eyJ");
    // ASP.NET's session without cookies: (S(...)).
    let is_session = segment.starts_with('(') && segment.ends_with("))");
    let is_mailbox = segment.split_once('@').or(segment.split_once("%40")).is_some_and(|(user, domain)| {
        // Pictures are named logo@2x.png, and packages vue@3.4.1.
        !user.is_empty() && domain.contains('.') && !domain.starts_with(|first: char| first.is_ascii_digit())
    });
    // A build's hash in a file's name has an extension after it; a title has many hyphens and few digits.
    let is_random = segment.len() >= SHORTEST_TOKEN
        && !has_extension(segment)
        && segment
            .split(['-', '_'])
            .any(|word| word.len() >= 8 && word.contains(|letter: char| letter.is_ascii_digit()));
    is_signed_token || is_session || is_mailbox || is_random
}

fn has_extension(segment: &str) -> bool {
    segment.rsplit_once('.').is_some_and(|(_, extension)| (1..=5).contains(&extension.len()))
}
