//! Typed text as it may be shown, printed or passed on.

use crate::Target;
use crate::address::{self, Address};
use burstscope_address::Secrecy;
use burstscope_model::{Failure, FailureKind};

pub struct AddressFacts {
    /// Without its secrets. Empty where they cannot be told from the rest.
    pub shown: String,
    pub has_secret: bool,
    pub origin: Option<String>,
    /// It carries a token.
    pub opens_once: bool,
}

pub fn describe(typed: &str) -> AddressFacts {
    let target = Target::parse(typed, &[]);
    let after_login = typed.rsplit_once('@').filter(|(login, _)| login.contains(':')).map(|(_, rest)| rest);
    let masked = match &target {
        Ok(target) if target.has_secrets() && typed.contains("://") => Some(target.name()),
        Ok(target) if target.has_secrets() => Some(target.name().replacen("https://", "", 1)),
        Ok(_) => None,
        // A request that was cut off or refused holds its cookies all the same.
        Err(failure) if matches!(failure.code, FailureKind::BadPaste | FailureKind::NotAGet) => {
            Some(String::new())
        }
        Err(_) if typed.trim().contains(char::is_whitespace) => typed.contains([':', '=']).then(String::new),
        Err(_) => after_login.map(|rest| rest.split(['/', '?', '#']).next().unwrap_or_default().into()),
    };
    AddressFacts {
        has_secret: masked.is_some(),
        shown: masked.unwrap_or_else(|| typed.into()),
        origin: target.as_ref().ok().map(|target| target.url.origin().ascii_serialization()),
        opens_once: target.is_ok_and(|target| target.secrecy() == Secrecy::Token),
    }
}

/// One word that stands for typed text in a line for monitoring. Scripts look for the address as they wrote it, so
/// its spelling is kept where that is known to hold nothing but the address.
pub fn label(typed: &str) -> String {
    let is_plain = !typed.contains(|letter: char| letter.is_whitespace() || "@＠#\\".contains(letter));
    let is_simple = |letter: char| letter.is_ascii_alphanumeric() || ":/._-".contains(letter);
    match Target::parse(typed, &[]) {
        Ok(target) if target.is_found() || target.secrecy() != Secrecy::None => target.name(),
        Ok(_) if is_plain && !typed.contains("](") => typed.into(),
        Ok(target) => target.name(),
        Err(failure)
            if failure.code == FailureKind::UnsupportedScheme
                && typed.contains("://")
                && typed.chars().all(is_simple) =>
        {
            typed.into()
        }
        Err(_) => "-".into(),
    }
}

/// What was typed as it may be sent to someone else: in its plain form, and without any secret.
pub fn shareable(typed: &str) -> Result<String, Failure> {
    let mut target = Target::parse(typed, &[])?;
    if target.is_found() {
        target.url.set_query(None);
    }
    let plain =
        burstscope_address::shareable(&target.url).ok_or_else(|| FailureKind::SecretInPath.about(""))?;
    // Without a scheme it stays free to fall back to plain HTTP.
    let scheme = if target.over_plain_http().is_some() { "https://" } else { "" };
    Ok(retypable(&plain).replacen(scheme, "", 1))
}

/// A parsed address in a form that means the same when it is typed again.
pub(super) fn retypable(name: &str) -> String {
    // An @ in the path that could be taken for the end of a login.
    let name = &if Address::exact(name).is_ok() { name.into() } else { name.replace('@', "%40") };
    match name.char_indices().next_back() {
        Some((at, last)) if address::without_punctuation(name) != name.as_str() || last == '\'' => {
            format!("{}%{:02X}", &name[..at], u32::from(last))
        }
        _ => name.clone(),
    }
}
