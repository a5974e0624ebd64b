//! Reads what `WWW-Authenticate` and `Proxy-Authenticate` offer (RFC 9110, 11.6.1).

use base64::prelude::{BASE64_STANDARD, Engine};
use http::HeaderValue;
use http_auth::DigestClient;

/// One scheme, with its token or parameters as they came.
#[derive(Debug, PartialEq)]
pub(super) struct Challenge {
    pub scheme: String,
    rest: String,
}

impl Challenge {
    pub fn is(&self, scheme: &str) -> bool {
        self.scheme.eq_ignore_ascii_case(scheme)
    }

    pub fn token(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.rest.trim()).ok().filter(|token| !token.is_empty())
    }

    pub fn digest(&self) -> Option<DigestClient> {
        let text = format!("{} {}", self.scheme, self.rest);
        DigestClient::try_from(http_auth::parse_challenges(&text).ok()?.first()?).ok()
    }
}

/// http-auth's parser takes no bare token, which is all that Negotiate and NTLM send. So the list is cut up here:
/// an item begins a challenge unless it is a parameter, whose name is followed by `=`.
pub(super) fn parse<'a>(headers: impl IntoIterator<Item = &'a HeaderValue>) -> Vec<Challenge> {
    let mut challenges: Vec<Challenge> = Vec::new();
    for header in headers {
        let (mut is_quoted, mut is_escaped) = (false, false);
        let ends_item = |letter: char| {
            is_quoted ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            letter == ',' && !is_quoted
        };
        let text = String::from_utf8_lossy(header.as_bytes());
        for item in text.split(ends_item).map(str::trim).filter(|item| !item.is_empty()) {
            let (word, rest) = item.split_once(' ').unwrap_or((item, ""));
            if !word.contains('=') && !rest.trim_start().starts_with('=') {
                challenges.push(Challenge { scheme: word.into(), rest: rest.into() });
            } else if let Some(last) = challenges.last_mut() {
                last.rest += &format!(", {item}");
            }
        }
    }
    challenges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn challenges_are_told_apart_on_one_line_and_on_several() {
        let lines =
            [r#"Digest realm="a, \"NTLM\", b", nonce="n", qop="auth,auth-int", negotiate YWI="#, "NTLM"];
        let found = parse(&lines.map(HeaderValue::from_static));
        assert_eq!(found.iter().map(|it| &it.scheme).collect::<Vec<_>>(), ["Digest", "negotiate", "NTLM"]);
        assert_eq!(found[0].digest().unwrap().realm(), r#"a, "NTLM", b"#);
        assert_eq!((found[1].token(), found[2].token()), (Some(b"ab".to_vec()), None));
    }
}
