//! A proxy's address and login, and which one a request goes through.

mod bypass;
pub(crate) mod routes;
mod sealing;
mod tunnel;
pub(crate) mod winhttp_settings;

pub(crate) use routes::Proxies;
pub(crate) use sealing::Sealing;
pub(crate) use tunnel::open_tunnel;

use burstscope_model::{Failure, FailureKind, ProxyKind, ProxySource, ProxyUse};
use percent_encoding::percent_decode_str;
use url::{Host, Url};

#[derive(Clone, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub(crate) struct Proxy {
    pub kind: ProxyKind,
    pub host: Host,
    pub port: u16,
    pub login: Option<(String, String)>,
    pub source: ProxySource,
    /// The proxy itself is reached over TLS.
    pub tls: bool,
}

impl Proxy {
    pub fn parse(text: &str, source: ProxySource) -> Result<Proxy, Failure> {
        let bad = || FailureKind::BadProxy.about(host_after_login(text));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        let (kind, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "http" => (ProxyKind::Http, 80),
            "https" => (ProxyKind::Http, 443),
            "socks" | "socks5" | "socks5h" => (ProxyKind::Socks5, 1080),
            "socks4" => (ProxyKind::Socks4, 1080),
            _ => return Err(bad()),
        };
        // A proxy has no path, so its last @ ends the login, whatever the password holds.
        let (login, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
        // Under a scheme that it does not know, the parser keeps a port of 80.
        let url = Url::parse(&format!("proxy://{rest}")).map_err(|_| bad())?;
        let host = Host::parse(url.host_str().ok_or_else(bad)?).map_err(|_| bad())?;
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let login = (!user.is_empty()).then(|| (decoded(user), decoded(password)));
        Ok(Proxy {
            kind,
            host,
            port: url.port().unwrap_or(usual_port),
            login,
            source,
            tls: scheme.eq_ignore_ascii_case("https"),
        })
    }

    pub fn address(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    pub fn described(&self) -> ProxyUse {
        ProxyUse { kind: self.kind, address: self.address(), source: self.source }
    }

    pub fn unreachable(&self) -> Failure {
        FailureKind::ProxyUnreachable.about(self.address())
    }
}

/// Without an @, what was typed may be a login whose host was forgotten.
fn host_after_login(text: &str) -> &str {
    let is_part = |letter: char| letter.is_alphanumeric() || ".-:[]".contains(letter);
    text.rsplit_once('@')
        .and_then(|(_, rest)| rest.split(|letter| !is_part(letter)).next())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn proxies_are_read_as_people_write_them() {
        let read = |text| {
            Proxy::parse(text, ProxySource::Option).map(|proxy| (proxy.kind, proxy.address(), proxy.login))
        };
        assert_eq!(read(" Proxy.test:80 "), Ok((ProxyKind::Http, "proxy.test:80".into(), None)));
        assert_eq!(read("socks5h://[::1]"), Ok((ProxyKind::Socks5, "[::1]:1080".into(), None)));
        assert_eq!(read("http://a%5Cb:p%40ss@p.test:3128/").unwrap().2, Some(("a\\b".into(), "p@ss".into())));
        assert_eq!(read("ftp://ann:secret@p.test"), Err(FailureKind::BadProxy.about("p.test")));
        assert_eq!(read("ann:secret"), Err(FailureKind::BadProxy.about("")));
        assert_eq!(
            read("CORP\\ann:12/#@p.test:1"),
            Ok((ProxyKind::Http, "p.test:1".into(), Some(("CORP\\ann".into(), "12/#".into()))))
        );
    }
}
