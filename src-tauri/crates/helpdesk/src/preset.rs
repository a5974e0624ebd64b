//! What an administrator sets for every user of a computer, in one text file of `name = value` lines.

use crate::mail::{self, unquoted};
use burstscope_model::{Failure, FailureKind, Helpdesk};
use burstscope_redact::secrets::without_credentials;
use burstscope_saved::decode;
use burstscope_wording::{Language, Words};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use url::{Host, Url};

const LARGEST_KILOBYTES: u64 = 64;
const NAMES: [&str; 5] = ["compare_with", "helpdesk_name", "helpdesk_address", "negotiate_hosts", "language"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Preset {
    /// A site that is known to be quick.
    pub compare_with: Option<String>,
    pub helpdesk: Option<Helpdesk>,
    /// Those that get the user's ticket unasked: names in lower case, and `*.corp.example` for all under a domain.
    pub negotiate_hosts: Vec<String>,
    pub language: Option<Language>,
}

/// What is wrong with a preset: a message of `desktop.ftl`, and the text concerned.
#[derive(Debug, PartialEq)]
struct Mistake {
    key: &'static str,
    text: String,
    line: Option<usize>,
}

fn mistake(key: &'static str, text: impl ToString) -> Mistake {
    Mistake { key, text: text.to_string().chars().take(100).collect(), line: None }
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Its files say who is contacted and who may get a user's ticket, so only an administrator can write there. On
/// Windows any user may create a folder under ProgramData.
pub(crate) fn administrators_folder() -> PathBuf {
    match std::env::consts::OS {
        "windows" => variable("ProgramFiles").unwrap_or(r"C:\Program Files".into()).join("Burstscope"),
        "macos" => "/Library/Application Support/burstscope".into(),
        _ => "/etc/burstscope".into(),
    }
}

impl Preset {
    pub fn path() -> PathBuf {
        variable("BURSTSCOPE_PRESET").unwrap_or_else(|| administrators_folder().join("preset.txt"))
    }

    /// No file is an empty preset. A file with a mistake is not used at all; `language` is that of the complaint.
    pub fn read(path: &Path, language: Language) -> Result<Preset, Failure> {
        text_of(path).and_then(|text| parse(&text)).map_err(|Mistake { key, text, line }| {
            let words = Words::of(language);
            let why = words.say(key, &[("text", &text), ("names", &NAMES.join(", "))]);
            let (file, number) = (path.display().to_string(), line.unwrap_or_default().to_string());
            let key = if line.is_some() { "preset-at-line" } else { "preset-in-file" };
            FailureKind::BadPreset
                .about(words.say(key, &[("file", &file), ("number", &number), ("why", &why)]))
        })
    }

    /// As a file that gives the same preset.
    pub fn to_text(&self) -> String {
        let values = [
            self.compare_with.clone(),
            self.helpdesk.as_ref().and_then(|helpdesk| helpdesk.name.clone()),
            self.helpdesk.as_ref().map(|helpdesk| helpdesk.address.clone()),
            Some(self.negotiate_hosts.join(", ")),
            self.language.map(|language| language.code().into()),
        ];
        let line = |(name, value): (&str, Option<String>)| {
            format!("{name} = {}", value.unwrap_or_default()).trim_end().to_owned() + "\n"
        };
        NAMES.into_iter().zip(values).map(line).collect()
    }
}

fn text_of(path: &Path) -> Result<String, Mistake> {
    let (mut bytes, largest) = (Vec::new(), LARGEST_KILOBYTES * 1000);
    match std::fs::File::open(path).and_then(|file| file.take(largest + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(mistake("preset-unreadable", error)),
        Ok(size) if size as u64 > largest => Err(mistake("preset-too-large", LARGEST_KILOBYTES)),
        _ => Ok(decode(&bytes).into()),
    }
}

fn parse(text: &str) -> Result<Preset, Mistake> {
    let (mut preset, mut helpdesk_name, mut seen) = (Preset::default(), None, Vec::new());
    let mut take = |line: &str| {
        // Windows PowerShell's Set-Content writes the computer's own code page, which nothing in the file names.
        if line.contains(['\u{fffd}', '\0']) {
            return Err(mistake("preset-encoding", ""));
        }
        let (name, value) = line.split_once('=').ok_or_else(|| mistake("preset-no-equals", ""))?;
        let name = name.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let value = unquoted(value.split_once(" # ").map_or(value, |(value, _comment)| value));
        match name.as_str() {
            _ if !NAMES.contains(&name.as_str()) => return Err(mistake("preset-unknown-name", name)),
            _ if value.is_empty() => return Ok(()),
            "negotiate_hosts" => preset.negotiate_hosts.extend(hosts(value)?),
            _ if seen.contains(&name) => return Err(mistake("preset-twice", name)),
            "compare_with" => preset.compare_with = Some(site(value)?),
            "helpdesk_name" => helpdesk_name = Some(value.to_owned()),
            "helpdesk_address" => {
                preset.helpdesk =
                    Some(mail::helpdesk(None, value).map_err(|_| mistake("preset-mail", value))?)
            }
            _ => preset.language = Some(language(value)?),
        }
        seen.push(name);
        Ok(())
    };
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if !line.is_empty() && !line.starts_with(['#', ';']) {
            take(line).map_err(|mistake| Mistake { line: Some(number), ..mistake })?;
        }
    }
    if let Some(name) = helpdesk_name {
        let named = preset.helpdesk.and_then(|helpdesk| mail::helpdesk(Some(&name), &helpdesk.address).ok());
        preset.helpdesk = Some(named.ok_or_else(|| mistake("preset-name-alone", ""))?);
    }
    Ok(preset)
}

fn as_url(text: &str) -> Option<Url> {
    let url = Url::parse(&if text.contains("://") { text.into() } else { format!("https://{text}") }).ok()?;
    (matches!(url.scheme(), "http" | "https") && !text.contains(char::is_whitespace)).then_some(url)
}

/// Every user can read the file, so it must hold no login. The complaint does not repeat one either.
fn site(text: &str) -> Result<String, Mistake> {
    let is_plain = without_credentials(text) == text && as_url(text).is_some();
    is_plain.then(|| text.into()).ok_or_else(|| mistake("preset-site", ""))
}

fn hosts(list: &str) -> Result<Vec<String>, Mistake> {
    let between = |letter: char| letter.is_whitespace() || ",;，\"'“”".contains(letter);
    let host = |typed: &str| {
        let domain = typed.strip_prefix("*.").or(typed.strip_prefix('.'));
        // A port or a path would look like a limit, and be none.
        let url = as_url(domain.unwrap_or(typed))
            .filter(|url| url.port().is_none() && url.path() == "/" && url.username().is_empty());
        let is_name = |name: &str| {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
            name.split('.').all(|label| !label.is_empty() && label.bytes().all(is_plain))
        };
        match (url.as_ref().and_then(Url::host), domain) {
            (Some(Host::Domain(name)), Some(_)) if is_name(name) => Ok(format!("*.{name}")),
            (Some(Host::Domain(name)), None) if is_name(name) => Ok(name.into()),
            (Some(address @ (Host::Ipv4(_) | Host::Ipv6(_))), None) => Ok(address.to_string()),
            _ => Err(mistake("preset-host", without_credentials(typed))),
        }
    };
    list.split(between).filter(|typed| !typed.is_empty()).map(host).collect()
}

fn language(tag: &str) -> Result<Language, Mistake> {
    let primary = tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    let is_known = matches!(primary.as_str(), "en" | "zh");
    is_known.then(|| Language::of_tag(tag)).ok_or_else(|| mistake("preset-language", tag))
}

#[cfg(test)]
mod tests;
