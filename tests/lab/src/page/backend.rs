//! The application behind nginx. It notes each request, and thinks, trickles or streams as the portal says.

use super::content::{self, Body};
use super::{Role, Shared};
use crate::serving::read_head;
use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

const TRICKLE_EVERY: Duration = Duration::from_millis(100);
const EVENT_EVERY: Duration = Duration::from_millis(700);

#[derive(Debug, Clone)]
pub struct Asked {
    pub role: Role,
    pub method: String,
    /// Without the query.
    pub path: String,
    /// Named in lower case.
    pub headers: BTreeMap<String, String>,
}

impl Asked {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    fn read(socket: &TcpStream) -> Option<Asked> {
        let mut reader = BufReader::new(socket);
        let lines = read_head(&mut reader);
        let pairs = lines.iter().filter_map(|line| line.split_once(": "));
        let headers: BTreeMap<_, _> =
            pairs.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
        let length = headers.get("content-length").and_then(|length| length.parse().ok());
        io::copy(&mut reader.take(length.unwrap_or(0)), &mut io::sink()).ok()?;
        let mut words = lines.first()?.split([' ', '?']).map(str::to_owned);
        Some(Asked {
            role: Role::of_host(headers.get("host")?)?,
            method: words.next()?,
            path: words.next()?,
            headers,
        })
    }
}

pub fn serve(mut socket: TcpStream, shared: &Shared) -> io::Result<()> {
    let Some(asked) = Asked::read(&socket) else { return Ok(()) };
    let answer = {
        let mut earlier = shared.requests.lock().unwrap();
        let answer = content::answer(&shared.page, &asked, &earlier);
        earlier.push(asked.clone());
        answer
    };
    // nginx cannot wait by itself, so for an app it asks here first.
    let asked_for = asked.path.strip_prefix("/wait/").and_then(|ms| ms.parse().ok());
    sleep(Duration::from_millis(asked_for.unwrap_or(shared.page.thinks_ms(asked.role, &asked.path))));
    let head = format!("HTTP/1.0 {} Lab\r\n{}", answer.status, answer.headers);
    match answer.body {
        Body::Whole(body) => socket.write_all(
            &[format!("{head}Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat(),
        ),
        Body::Spread(body, time) => {
            write!(socket, "{head}Content-Length: {}\r\n\r\n", body.len())?;
            let size = body.len().div_ceil(time.div_duration_f64(TRICKLE_EVERY) as usize);
            body.chunks(size).try_for_each(|part| socket.write_all(part).map(|()| sleep(TRICKLE_EVERY)))
        }
        Body::Events => {
            write!(socket, "{head}\r\n")?;
            loop {
                socket.write_all(b"data: news\n\n")?;
                sleep(EVENT_EVERY);
            }
        }
    }
}
