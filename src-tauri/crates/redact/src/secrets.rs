//! Credentials in free text, which no form of a report or link has a use for.

use burstscope_address::clean_path;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

pub const HIDDEN: &str = "redacted";

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("tested")
}

/// After a scheme, or else `user:password@` alone. A password that was typed unescaped may hold any character, and
/// a Windows name has a slash. `host:port/` begins a path, in which an @ is ordinary.
static LOGIN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(://)(?:[^\s/?#]*|(?:[^\s/:.]+/)?[^\s/:\[]+:(?:\d*[^\s\d/?#]\S*))@|(^|[\s("'<])[^\s/:@("'<]+:[^\s/]+@"#,
    )
});
/// A question mark or hash that runs on from an address without a space; also session ids after a semicolon.
static QUERY: LazyLock<Regex> = LazyLock::new(|| pattern(r"\?[^\s?]\S*|;\w+=\S*|(/[^\s#]*)#\S+|#\w+=\S*"));
const SECRET_NAME: &str = r"(?:token|secret|passw(?:or)?d|pwd|api[-_]?key|signature|session[-_]?id)";
static SECRET_QUERY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?i)[?#;](?:\S*[&_-])?(?:\w*{SECRET_NAME}|key|sig|auth|code|jwt|sid|session)=\S*"))
});
/// A request that a browser copied. Where it ends cannot be told, so the rest of the text goes with it.
static PASTED_REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?is)(?:\b(?:curl|wget)(?:\.exe)?\s+(?:[-'"^$‘“]|https?:|\S+\s+-\w)|\bfetch\(|\binvoke-webrequest\s+-|\$session\b).*"#,
    )
});
static SIGNED_TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\beyJ[\w-]+\.[\w.-]+"));
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"(?i)((?:cookie|authorization|{SECRET_NAME})["']?[ \t]*[:=][ \t]*|\bbearer[ \t]+)[^\r\n]+"#
    ))
});

/// Text without the user names and passwords of any addresses in it.
pub fn without_logins(text: &str) -> String {
    LOGIN.replace_all(text, "${1}${2}").into_owned()
}

/// Also takes out what may be a secret in the addresses' paths.
pub fn without_queries(text: &str) -> String {
    static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"(://[^\s/]+|\w\.[a-z]{2,})(/\S*)"));
    let clean = |found: &Captures| format!("{}{}", &found[1], clean_path(&found[2]));
    PATH.replace_all(&QUERY.replace_all(text, "${1}"), clean).into_owned()
}

/// Leaves a query that only says which ticket is meant, such as `?id=7`.
pub fn without_credentials(text: &str) -> String {
    let text = PASTED_REQUEST.replace(text, HIDDEN);
    let text = SIGNED_TOKEN.replace_all(&without_logins(&text), HIDDEN).into_owned();
    CREDENTIAL.replace_all(&SECRET_QUERY.replace_all(&text, ""), format!("${{1}}{HIDDEN}")).into_owned()
}

/// Each metric's name and duration, and its description where that is plain words or a number.
pub fn server_timing(value: &str) -> String {
    static METRIC: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:[^,"]|"(?:[^"\\]|\\.)*"?)+"#));
    static PART: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:[^;"]|"(?:[^"\\]|\\.)*"?)+"#));
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w.-]+$"));
    static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
        let word = r"(?:[a-z]{1,16}|\d{1,6}(?:\.\d+)?[a-z]{0,2})";
        pattern(&format!(r#"(?i)^(?:dur\s*=\s*"?[\d.e+-]+"?|desc\s*=\s*"?{word}(?:[ _-]{word}){{0,5}}"?)$"#))
    });
    let kept = |metric: &str| {
        let mut parts = PART.find_iter(metric).map(|part| part.as_str().trim());
        let name = parts.next().filter(|name| NAME.is_match(name))?;
        Some(
            [name]
                .into_iter()
                .chain(parts.filter(|part| HARMLESS.is_match(part)))
                .collect::<Vec<_>>()
                .join(";"),
        )
    };
    METRIC.find_iter(value).filter_map(|metric| kept(metric.as_str())).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_goes_and_an_at_sign_elsewhere_stays() {
        for login in ["ann", "ann:pw", r"CORP\ann:p@w", "corp/ann:pw", "ann:p/w?#", "ann@corp.test:pw"] {
            assert_eq!(without_logins(&format!("see https://{login}@a.test/x")), "see https://a.test/x");
        }
        assert_eq!(without_logins("ann:pw@a.test/x"), "a.test/x");
        for text in
            ["ann@a.test", "https://a.test/@ann", "http://a.test:8080/logo@2x.png", "http://[::1]:80/@a"]
        {
            assert_eq!(without_logins(text), text);
        }
    }

    #[test]
    fn credentials_go_and_a_ticket_stays() {
        for (text, left) in [
            ("https://desk.test/t?id=7", "https://desk.test/t?id=7"),
            ("https://desk.test/t/7?view=1&access_token=hush", "https://desk.test/t/7"),
            ("https://desk.test/t/eyJhbGciOi.eyJzdWIi.c2ln/7", "https://desk.test/t/redacted/7"),
            ("slow with curl too", "slow with curl too"),
            ("I ran\ncurl 'https://a.test' \\\n -b 'id=hush'", "I ran\nredacted"),
            ("Cookie: a=hush; b=hush\nstill slow", "Cookie: redacted\nstill slow"),
            ("my password = hush", "my password = redacted"),
        ] {
            assert_eq!(without_credentials(text), left);
        }
    }

    #[test]
    fn server_timing_keeps_its_figures() {
        assert_eq!(
            server_timing(
                r#"db;dur=53.2;desc="Cache Read", rtt; desc=12,u;desc="a,b;token=hush";dur=7;id=hush, miss"#
            ),
            r#"db;dur=53.2;desc="Cache Read", rtt;desc=12, u;dur=7, miss"#
        );
    }
}
