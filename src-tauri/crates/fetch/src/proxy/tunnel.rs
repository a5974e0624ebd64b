//! Talks to a proxy: CONNECT, SOCKS5, and plain HTTP passed on by its full address.

use super::Proxy;
use crate::errors::clipped;
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{Failure, FailureKind, ProxyKind};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_socks::Error as SocksError;
use tokio_socks::tcp::Socks5Stream;
use url::Url;

const LARGEST_ANSWER: usize = 64 * 1024;
const MOST_HEADERS: usize = 128;

pub(crate) async fn open_tunnel(stream: &mut TcpStream, proxy: &Proxy, url: &Url) -> Result<(), Failure> {
    // The name is left to the proxy: inside a company, only it may be able to look it up.
    let target =
        format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or(0));
    match proxy.kind {
        ProxyKind::Http => http_connect(stream, proxy, &target).await,
        ProxyKind::Socks5 => socks(stream, proxy, &target).await,
    }
}

fn authorization(proxy: &Proxy) -> String {
    let header = |(user, password): &(String, String)| {
        format!("Proxy-Authorization: Basic {}\r\n", BASE64_STANDARD.encode(format!("{user}:{password}")))
    };
    proxy.login.as_ref().map(header).unwrap_or_default()
}

async fn http_connect(stream: &mut TcpStream, proxy: &Proxy, target: &str) -> Result<(), Failure> {
    let request = format!("CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{}\r\n", authorization(proxy));
    stream.write_all(request.as_bytes()).await.map_err(|_| proxy.unreachable())?;
    let mut answer = Vec::new();
    // The site says nothing before our hello, so this cannot read into the tunnel.
    while answer.len() < LARGEST_ANSWER && stream.read_buf(&mut answer).await.is_ok_and(|count| count > 0) {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut response = httparse::Response::new(&mut headers);
        match response.parse(&answer) {
            Ok(httparse::Status::Partial) => continue,
            Err(_) => break,
            Ok(httparse::Status::Complete(_)) => {}
        }
        return match response.code.unwrap_or(0) {
            200..=299 => Ok(()),
            407 => {
                let offers = response
                    .headers
                    .iter()
                    .filter(|header| header.name.eq_ignore_ascii_case("proxy-authenticate"));
                Err(proxy.wants_login(offers.map(|header| header.value)))
            }
            code => Err(FailureKind::ProxyRefused
                .about(clipped(&format!("{code} {}", response.reason.unwrap_or_default())))),
        };
    }
    Err(proxy.unreachable())
}

async fn socks(stream: &mut TcpStream, proxy: &Proxy, target: &str) -> Result<(), Failure> {
    let opened = match &proxy.login {
        Some((user, password)) => {
            Socks5Stream::connect_with_password_and_socket(stream, target, user, password).await
        }
        None => Socks5Stream::connect_with_socket(stream, target).await,
    };
    opened.map(drop).map_err(|error| match error {
        SocksError::NoAcceptableAuthMethods if proxy.login.is_some() => {
            FailureKind::ProxyScheme.about("GSSAPI")
        }
        SocksError::NoAcceptableAuthMethods
        | SocksError::PasswordAuthFailure(_)
        | SocksError::InvalidAuthValues(_)
        | SocksError::AuthorizationRequired => FailureKind::ProxyLogin.about(proxy.address()),
        SocksError::Io(_) | SocksError::InvalidResponseVersion => proxy.unreachable(),
        other => FailureKind::ProxyRefused.about(other),
    })
}

/// Proxies mostly forbid CONNECT to port 80, so plain HTTP goes to them with the site in its request line.
pub(crate) struct Forwarding {
    origin: String,
    authorization: String,
}

impl Forwarding {
    pub fn new(proxy: &Proxy, url: &Url) -> Forwarding {
        Forwarding { origin: url.origin().ascii_serialization(), authorization: authorization(proxy) }
    }

    /// `None` for bytes that do not begin a request.
    pub fn rewrite(&self, request: &[u8]) -> Option<Vec<u8>> {
        let rest = request.strip_prefix(b"GET ")?;
        let (line, headers) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        Some([b"GET ", self.origin.as_bytes(), line, self.authorization.as_bytes(), headers].concat())
    }
}
