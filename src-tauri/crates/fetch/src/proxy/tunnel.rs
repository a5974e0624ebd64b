//! Opens a tunnel through a proxy, by CONNECT or SOCKS.

use super::Proxy;
use crate::channel::{Channel, Response};
use crate::errors::{self, clipped};
use crate::journal::Journal;
use crate::login::Login;
use crate::relay::Wire;
use crate::upload::Filler;
use crate::{Options, connect};
use burstscope_model::{Failure, FailureKind, ProxyKind};
use http::header::{HOST, PROXY_AUTHORIZATION};
use http::{Method, Request};
use hyper::ext::ReasonPhrase;
use hyper_util::rt::TokioIo;
use tokio_socks::Error as SocksError;
use tokio_socks::tcp::{Socks4Stream, Socks5Stream};
use url::Url;

/// `None` if the proxy hung up in the course of its login.
pub(crate) async fn open_tunnel(
    mut wire: Wire,
    proxy: &Proxy,
    login: &mut Login,
    url: &Url,
    options: &Options,
    journal: &Journal,
) -> Result<Option<Wire>, Failure> {
    // The name is left to the proxy: inside a company, only it may be able to look it up.
    let target =
        format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or(0));
    match proxy.kind {
        ProxyKind::Http => http_connect(wire, proxy, login, &target, journal).await,
        ProxyKind::Socks5 => socks(&mut wire, proxy, &target).await.map(|()| Some(wire)),
        ProxyKind::Socks4 => socks4(&mut wire, proxy, url, options).await.map(|()| Some(wire)),
    }
}

async fn http_connect(
    wire: Wire,
    proxy: &Proxy,
    login: &mut Login,
    target: &str,
    journal: &Journal,
) -> Result<Option<Wire>, Failure> {
    let mut channel = Channel::to_proxy(wire).await.map_err(|_| proxy.unreachable())?;
    loop {
        let request = Request::connect(target).header(HOST, target).body(Filler::default());
        let mut request = request.map_err(errors::internal)?;
        let credentials = login.credentials(&Method::CONNECT, target, journal).await?;
        request.headers_mut().extend(credentials.map(|value| (PROXY_AUTHORIZATION, value)));
        journal.end_login();
        // A proxy closes an idle connection after a while, and a ticket may take longer.
        if login.is_under_way() && !channel.is_open().await {
            return Ok(None);
        }
        let asked = journal.clock.now();
        let response = channel.send(request).await.map_err(|_| proxy.unreachable())?;
        if login.is_challenged_by(&response, asked, journal)? {
            if !channel.goes_on_after(response).await {
                return Ok(None);
            }
        } else if response.status().is_success() {
            // The site says nothing before our hello, so nothing of the tunnel has been read yet.
            let tunnel = hyper::upgrade::on(response).await.map_err(|_| proxy.unreachable())?;
            let parts = tunnel.downcast::<TokioIo<Wire>>().map_err(|_| proxy.unreachable())?;
            return Ok(Some(parts.io.into_inner()));
        } else {
            return Err(FailureKind::ProxyRefused.about(status_line(&response)));
        }
    }
}

fn status_line(response: &Response) -> String {
    let own = response.extensions().get::<ReasonPhrase>().map(|it| String::from_utf8_lossy(it.as_bytes()));
    let reason = own.as_deref().or(response.status().canonical_reason()).unwrap_or_default();
    clipped(&format!("{} {reason}", response.status().as_u16()))
}

async fn socks(stream: &mut Wire, proxy: &Proxy, target: &str) -> Result<(), Failure> {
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

/// It takes only an IPv4 address, so the name is looked up here, as browsers do.
async fn socks4(stream: &mut Wire, proxy: &Proxy, url: &Url, options: &Options) -> Result<(), Failure> {
    let host = url.host_str().unwrap_or_default();
    let (addresses, _) = connect::look_up(host, url.port_or_known_default().unwrap_or(0), options).await?;
    let address = addresses.into_iter().find(|address| address.is_ipv4());
    let address = address.ok_or_else(|| FailureKind::NoSuchName.about(host))?;
    Socks4Stream::connect_with_socket(stream, address).await.map(drop).map_err(|error| match error {
        SocksError::Io(_) | SocksError::InvalidResponseVersion => proxy.unreachable(),
        other => FailureKind::ProxyRefused.about(other),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::ProxySource;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::{TcpListener, TcpStream};

    #[tokio::test]
    async fn a_socks4_proxy_is_given_the_sites_ipv4_address() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let proxy = Proxy::parse(&format!("socks4://{address}"), ProxySource::System).unwrap();
        let resolve = ["2001:db8::1", "192.0.2.7"].map(|ip| ("site.test".into(), ip.parse().unwrap())).into();
        let (url, options) =
            ("https://site.test".parse().unwrap(), Options { resolve, ..Options::default() });
        let mut wire = Wire::Left(TcpStream::connect(address).await.unwrap());
        let (mut server, mut asked) = (listener.accept().await.unwrap().0, [0; 9]);
        server.write_all(&[0, 0x5a, 0, 0, 0, 0, 0, 0]).await.unwrap();
        assert_eq!(socks4(&mut wire, &proxy, &url, &options).await, Ok(()));
        server.read_exact(&mut asked).await.unwrap();
        assert_eq!(asked, [4, 1, 1, 187, 192, 0, 2, 7, 0]);
    }
}
