use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

pub struct Server {
    pub port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` gets each request's head.
    pub fn start(answer: impl Fn(&str, TcpStream) + Send + Sync + 'static) -> Server {
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let log = requests.clone();
        let port = listen(move |mut socket| {
            let mut first = [0];
            // A TLS hello gets what a plain server would say to it.
            if socket.peek(&mut first).is_ok() && first == [22] {
                let _ = (socket.read(&mut [0; 4096]), socket.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n"));
                return;
            }
            let head = read_head(&mut socket);
            log.lock().unwrap().push(head.clone());
            answer(&head, socket);
        });
        Server { port, requests }
    }

    pub fn saying(response: impl AsRef<[u8]> + Send + Sync + 'static) -> Server {
        Server::start(move |_, mut socket| _ = socket.write_all(response.as_ref()))
    }

    /// `answer` gets the number of the request, from 0.
    pub fn counting(answer: impl Fn(u32) -> String + Send + Sync + 'static) -> Server {
        let count = AtomicU32::new(0);
        Server::start(move |_, mut socket| {
            _ = socket.write_all(answer(count.fetch_add(1, Ordering::Relaxed)).as_bytes())
        })
    }

    /// Asks for Basic, as a site or with `Proxy-` before the headers' names, and takes only `ann:hush`.
    pub fn with_password(prefix: &'static str) -> Server {
        Server::start(move |head, mut socket| {
            let is_let_in = head
                .to_lowercase()
                .contains(&format!("{prefix}authorization: basic yw5uomh1c2g=").to_lowercase());
            let answer = match prefix {
                _ if is_let_in => response("200 OK", "", "fine"),
                "" => response("401 Who", "WWW-Authenticate: Basic realm=a\r\nConnection: close\r\n", ""),
                _ => response("407 Who", "Proxy-Authenticate: Basic realm=a\r\nConnection: close\r\n", ""),
            };
            let _ = socket.write_all(answer.as_bytes());
        })
    }

    pub fn count(&self, text: &str) -> usize {
        self.requests().matches(text).count()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn requests(&self) -> String {
        self.requests.lock().unwrap().join("\n\n")
    }
}

pub fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, serve) = (listener.local_addr().unwrap().port(), Arc::new(serve));
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let serve = serve.clone();
            std::thread::spawn(move || serve(socket));
        }
    });
    port
}

fn read_head(stream: &mut impl Read) -> String {
    BufReader::new(stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn response(status: &str, headers: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len())
}

pub fn redirect(to: &str) -> String {
    response("302 Found", &format!("Location: {to}\r\n"), "")
}

/// Returns the authority's certificate too.
fn tls(name: &str, issuer_name: &str, expires: i32) -> (rustls::ServerConfig, String) {
    let mut authority = CertificateParams::default();
    authority.distinguished_name.push(rcgen::DnType::CommonName, issuer_name);
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let (mut own, key) = (CertificateParams::new([name.to_owned()]).unwrap(), KeyPair::generate().unwrap());
    own.extended_key_usages = vec![rcgen::ExtendedKeyUsagePurpose::ServerAuth];
    own.not_after = rcgen::date_time_ymd(expires, 1, 1);
    let chain = vec![own.signed_by(&key, &authority).unwrap().der().clone()];
    let config =
        rustls::ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key.serialize_der().try_into().unwrap());
    (config.unwrap(), authority.pem())
}

/// Returns the port, and the authority's certificate.
pub fn https(name: &str, issuer_name: &str, expires: i32) -> (u16, String) {
    let (config, authority) = tls(name, issuer_name, expires);
    let config = Arc::new(config);
    let port = listen(move |socket| {
        let mut stream =
            rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), socket);
        read_head(&mut stream);
        // The last piece is as small as an alert, and late.
        let _ =
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n").and_then(|()| stream.flush());
        std::thread::sleep(std::time::Duration::from_millis(300));
        let _ = stream.write_all(b"ok");
    });
    (port, authority)
}

/// Offers HTTP/2, and answers the first request over it with `frame`.
pub fn refusing_http2(frame: &'static [u8]) -> (u16, String) {
    const NO_SETTINGS: &[u8] = &[0, 0, 0, 4, 0, 0, 0, 0, 0];
    const HEADERS: u8 = 1;
    let (mut config, authority) = tls("localhost", "Test authority", 2099);
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    let config = Arc::new(config);
    let port = listen(move |socket| {
        let mut stream =
            rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), socket);
        let mut preface = [0; 24];
        stream.read_exact(&mut preface).unwrap();
        if preface.starts_with(b"GET") {
            stream.write_all(response("200 OK", "", "fine").as_bytes()).unwrap();
        } else {
            let mut head = [0; 9];
            while head[3] != HEADERS {
                stream.read_exact(&mut head).unwrap();
                stream.read_exact(&mut vec![0; u16::from_be_bytes([head[1], head[2]]).into()]).unwrap();
            }
            stream.write_all(&[NO_SETTINGS, frame].concat()).unwrap();
        }
        let _ = stream.read_to_end(&mut Vec::new());
    });
    (port, authority)
}
