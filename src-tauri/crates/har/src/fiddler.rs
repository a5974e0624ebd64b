//! A Fiddler archive is a zip. For each session, `raw/N_m.xml` has its times, `N_c.txt` the request and `N_s.txt` the
//! response. Of those two, only the heads are unpacked.

use crate::entry::Entry;
use crate::headers::Head;
use crate::pages::{self, RecordedPage};
use crate::request::{Converter, Unplaced, time_of};
use crate::timings::LONGEST;
use burstscope_model::*;
use quick_xml::events::Event;
use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Read, Seek};
use zip::ZipArchive;
use zip::result::ZipError;

/// Of a head, and of a session's notes.
const LARGEST_PART: u64 = 64 * 1024;
/// The browser secures its own connection to Fiddler within this, and then sends its request.
const HANDSHAKE_WITH_FIDDLER: Millis = Millis(250.0);
const TIMES: &str = "_m.xml";

/// The attributes of a session's timers and pipe, and its flags.
struct Notes(HashMap<String, String>);

struct Session {
    unplaced: Unplaced,
    is_tunnel: bool,
    client_port: String,
    process: String,
}

pub(crate) fn sessions_in(archive: &ZipArchive<impl Read + Seek>) -> Vec<String> {
    let names = (0..archive.len()).filter_map(|index| archive.name_for_index(index)?.ok());
    let stems = names.filter_map(|name| Some(name.strip_suffix(TIMES)?.to_owned()));
    stems.filter(|stem| stem.starts_with("raw/") || stem.starts_with("raw\\")).collect()
}

/// Calls `progress` with the fraction of the sessions read so far, and stops if that fails.
pub fn read_fiddler(
    file: impl Read + Seek,
    mut progress: impl FnMut(f64) -> Result<(), Failure>,
) -> Result<Vec<RecordedPage>, Failure> {
    let mut archive = ZipArchive::new(file).map_err(|_| FailureKind::LogDamaged.about("fiddler"))?;
    let stems = sessions_in(&archive);
    if stems.len() > MOST_REQUESTS {
        return Err(FailureKind::TooManyRequests.about(MOST_REQUESTS));
    }
    let (mut converter, mut sessions) = (Converter::default(), Vec::new());
    for (done, stem) in stems.iter().enumerate() {
        progress(done as f64 / stems.len() as f64)?;
        match session(&mut archive, stem, &mut converter) {
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                return Err(FailureKind::LogDamaged.about("locked"));
            }
            read => sessions.extend(read.ok().flatten()),
        }
    }
    let unread = stems.len() - sessions.len();
    // Fiddler hears every program, and only a browser loads pages.
    let is_page = |session: &&Session| session.unplaced.request.kind == ResourceKind::Document;
    let browsers: HashSet<String> = sessions.iter().filter(is_page).map(|it| it.process.clone()).collect();
    sessions.retain(|session| browsers.is_empty() || browsers.contains(&session.process));
    let requests = through_their_tunnels(sessions);
    match requests.len() {
        0 if unread > 0 => Err(FailureKind::LogDamaged.about("fiddler")),
        0 => Err(FailureKind::LogEmpty.about("fiddler")),
        count => Ok(pages::sort(requests, count + unread, &HashMap::new(), Some("Fiddler"))),
    }
}

fn session(
    archive: &mut ZipArchive<impl Read + Seek>,
    stem: &str,
    converter: &mut Converter,
) -> Result<Option<Session>, ZipError> {
    let notes = Notes::read(archive.by_name(&format!("{stem}{TIMES}"))?);
    let mut message = |part: &str| {
        let file = archive.by_name(&format!("{stem}_{part}.txt"))?;
        let size = file.size();
        Ok::<_, ZipError>(head_of(file, size))
    };
    let ((asked, sent), (answer, received)) = (message("c")?, message("s").unwrap_or_default());
    let mut words = asked.first_line.split(' ');
    let (method, target) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_tunnel = method == "CONNECT";
    let mut entry = Entry::default();
    entry.request.url.0 = if is_tunnel { format!("https://{target}/") } else { target.into() };
    (entry.request.method.0, entry.request.body_size.0) = (method.into(), Some(sent as f64));
    (entry.response.status.0, entry.response.body_size.0) = (answer.status(), Some(received as f64));
    entry.response.http_version.0 = answer.first_line.split(' ').next().unwrap_or_default().into();
    entry.response.content.size.0 =
        answer.headers.get("content-encoding").is_empty().then_some(received as f64);
    (entry.request.headers.0, entry.response.headers.0) = (asked.headers, answer.headers);
    (entry.server.0, entry.connection_id.0) =
        (notes.text("x-hostip").into(), notes.text("x-egressport").into());
    let Some(began) = notes.time("ClientBeginRequest") else { return Ok(None) };
    let phases = notes.phases(began);
    let RequestPhases {
        stalled_ms, proxy_ms, dns_ms, connect_ms, tls_ms, send_ms, wait_ms, receive_ms, ..
    } = phases;
    let took: Millis = [stalled_ms, proxy_ms, dns_ms, connect_ms, tls_ms, send_ms, wait_ms, receive_ms]
        .into_iter()
        .flatten()
        .sum();
    entry.time.0 = entry.response.status.0.map(|_| took.0.max(1.0));
    Ok(converter.convert_at(&entry, began).map(|mut unplaced| {
        (unplaced.request.phases, unplaced.request.end_ms) = (phases, took);
        let process = notes.text("x-processinfo").split(':').next().unwrap_or_default().into();
        Session { unplaced, is_tunnel, client_port: notes.text("x-clientport").into(), process }
    }))
}

/// With the size of the body that follows it.
fn head_of(message: impl Read, size: u64) -> (Head, u64) {
    let (mut head, mut left) = (Head::default(), size);
    for line in BufReader::new(message.take(LARGEST_PART)).split(b'\n').map_while(Result::ok) {
        left = left.saturating_sub(line.len() as u64 + 1);
        match String::from_utf8_lossy(&line).trim_end() {
            "" => break,
            line => head.add_line(line),
        }
    }
    (head, left)
}

/// A tunnel's set-up is part of the first request through it. One that was opened and carried none is left out.
fn through_their_tunnels(mut sessions: Vec<Session>) -> Vec<Unplaced> {
    sessions.sort_by_key(|session| session.unplaced.at);
    let (mut requests, mut tunnels) = (Vec::new(), HashMap::new());
    for Session { mut unplaced, is_tunnel, client_port, .. } in sessions {
        let key = (client_port, unplaced.request.host.clone());
        if is_tunnel && unplaced.request.status == Some(200) {
            tunnels.insert(key, unplaced);
            continue;
        }
        // After a pause it had been opened ahead of the request, which did not wait for it.
        let is_awaited =
            |tunnel: &Unplaced| unplaced.at - (tunnel.at + tunnel.request.end_ms) <= HANDSHAKE_WITH_FIDDLER;
        if let Some(tunnel) = tunnels.remove(&key).filter(is_awaited) {
            let (opening, request, earlier) =
                (tunnel.request.phases, &mut unplaced.request, unplaced.at - tunnel.at);
            let sum = |a: Option<Millis>, b: Option<Millis>| a.into_iter().chain(b).reduce(|a, b| a + b);
            // Where another proxy lies behind Fiddler, the tunnel's wait is for that one's answer to CONNECT.
            let connect_ms = sum(opening.connect_ms, opening.wait_ms);
            let said: Millis =
                [opening.proxy_ms, opening.dns_ms, connect_ms, opening.tls_ms].into_iter().flatten().sum();
            let own = request.phases;
            request.phases = RequestPhases {
                stalled_ms: sum(own.stalled_ms, Some((earlier - said).positive())),
                proxy_ms: sum(own.proxy_ms, opening.proxy_ms),
                dns_ms: sum(own.dns_ms, opening.dns_ms),
                connect_ms: sum(own.connect_ms, connect_ms),
                tls_ms: sum(own.tls_ms, opening.tls_ms),
                ..own
            };
            request.proxy =
                opening.wait_ms.map(|waited| ProxyWaits { tunnel_ms: Some(waited), ..ProxyWaits::default() });
            (request.end_ms, unplaced.at) = (request.end_ms + earlier.max(said), tunnel.at);
        }
        requests.push(unplaced);
    }
    requests
}

impl Notes {
    /// As far as it makes sense.
    fn read(xml: impl Read) -> Notes {
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(xml.take(LARGEST_PART))), Vec::new());
        let mut notes = HashMap::new();
        loop {
            let element = match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(element) | Event::Empty(element)) => element,
                Ok(Event::Eof) | Err(_) => return Notes(notes),
                Ok(_) => continue,
            };
            let pairs =
                element.attributes().map_while(Result::ok).map(|it| (it.key.0.into(), it.value.into_owned()));
            let mut attributes: HashMap<String, String> = pairs.collect();
            notes.extend(attributes.remove("N").zip(attributes.remove("V")));
            notes.extend(attributes);
        }
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// What never happened has the year 1.
    fn time(&self, name: &str) -> Option<Time> {
        time_of(self.text(name))
    }

    fn phases(&self, began: Time) -> RequestPhases {
        let seen = |time: Millis| Some(time).filter(|time| time.0 > 0.0 && time.0 <= LONGEST);
        let took = |name: &str| seen(Millis(self.text(name).parse().ok()?));
        let between = |from: Option<Time>, to: Option<Time>| seen(to? - from?);
        let [proxy_ms, dns_ms, connect_ms, tls_ms] =
            ["GatewayTime", "DNSTime", "TCPConnectTime", "HTTPSHandshakeTime"].map(took);
        let set_up: Millis = [proxy_ms, dns_ms, connect_ms, tls_ms].into_iter().flatten().sum();
        let [sending, sent, answered, done] =
            ["FiddlerBeginRequest", "ServerGotRequest", "ServerBeginResponse", "ServerDoneResponse"]
                .map(|name| self.time(name));
        // Where the server was never reached, Fiddler answers by itself.
        let given_up = self.time("ClientBeginResponse").filter(|_| sending.is_none() && connect_ms.is_none());
        RequestPhases {
            queued_ms: None,
            stalled_ms: between(Some(began + set_up), sending),
            proxy_ms,
            dns_ms,
            connect_ms,
            tls_ms,
            send_ms: between(sending, sent),
            wait_ms: between(sent, answered).or(between(Some(began + set_up), given_up)),
            receive_ms: between(answered, done),
        }
    }
}
