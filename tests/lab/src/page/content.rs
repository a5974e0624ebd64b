//! What each of the portal's hosts answers. Every secret in it is the word "hush", so a report is easily searched.

use super::{Asked, PORTAL, Page, Role};
use std::time::Duration;

const APP: &str = include_str!("app.js");
/// One teal pixel. Whatever follows a GIF's end is downloaded, and costs nothing to decode.
const PICTURE: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\x80\x80\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
pub const SESSION: &str = "session=hush";
const PASSWORD: &str = "Basic YW5uOmh1c2g=";
const KEPT: &str = "Cache-Control: max-age=600\r\n";
const FOR_THE_PORTAL: &str = "Cache-Control: no-store\r\nAccess-Control-Allow-Origin: https://www.portal.test\r\n\
    Access-Control-Allow-Credentials: true\r\n";
const FORM: &str = "<!doctype html><title>Sign in</title><h1>Sign in to the portal</h1><form method=post>\
    <p><input name=user autofocus placeholder=Name><p><input type=password name=password placeholder=Password>\
    <p><button>Sign in</button></form>";

pub enum Body {
    Whole(Vec<u8>),
    Spread(Vec<u8>, Duration),
    Events,
}

pub struct Answer {
    pub status: u16,
    pub headers: String,
    pub body: Body,
}

fn ok(media_type: &str, headers: &str, body: impl Into<Vec<u8>>) -> Answer {
    Answer {
        status: 200,
        headers: format!("Content-Type: {media_type}\r\n{headers}"),
        body: Body::Whole(body.into()),
    }
}

fn bare(status: u16, headers: &str) -> Answer {
    Answer { status, ..ok("text/plain", headers, if status == 204 { "" } else { "See the status." }) }
}

fn redirect(to: &str, headers: &str) -> Answer {
    bare(302, &format!("Location: {to}\r\n{headers}"))
}

fn padded(start: impl AsRef<[u8]>, bytes: usize) -> Vec<u8> {
    let mut body = start.as_ref().to_vec();
    body.resize(bytes.max(body.len()), b' ');
    body
}

pub fn answer(portal: &Page, asked: &Asked, earlier: &[Asked]) -> Answer {
    let is_stranger = portal.needs_sign_in && !asked.header("cookie").contains(SESSION);
    let hop = asked.path.strip_prefix("/hop/").and_then(|hop| hop.parse::<u32>().ok());
    let login = Role::Login.host();
    match (asked.role, asked.path.as_str(), hop) {
        (_, _, Some(hop)) if hop + 1 >= portal.redirects => redirect(&format!("{PORTAL}home"), ""),
        (_, _, Some(hop)) => {
            let next = if hop % 2 == 1 { Role::Portal } else { Role::Login };
            redirect(&format!("https://{}/hop/{}?state=hush", next.host(), hop + 1), "")
        }
        (Role::Portal, "/", _) if portal.redirects > 0 => redirect(&format!("https://{login}/hop/1"), ""),
        (Role::Portal, "/", _) if is_stranger => redirect(&format!("https://{login}/?state=hush"), ""),
        (Role::Portal, "/", _) if portal.needs_password && asked.header("authorization") != PASSWORD => {
            bare(401, "WWW-Authenticate: Basic realm=\"portal\"\r\n")
        }
        (Role::Portal, "/", _) if portal.is_gallery => ok("text/html", "", gallery(portal)),
        (Role::Portal, "/" | "/home", _) => ok("text/html", "Cache-Control: no-cache\r\n", page(portal)),
        (Role::Portal, "/export", _)
            if asked.method == "POST" && asked.header("cookie").contains(SESSION) =>
        {
            ok("application/zip", "", vec![0; portal.export_bytes])
        }
        (Role::Portal, "/export", _) => bare(403, ""),
        (Role::Portal, "/welcome", _) => {
            redirect(PORTAL, &format!("Set-Cookie: {SESSION}; Domain=portal.test; Secure; HttpOnly\r\n"))
        }
        (Role::Login, _, _) if asked.method == "POST" => redirect(&format!("{PORTAL}welcome?code=hush"), ""),
        (Role::Login, "/", _) => ok("text/html", "", FORM),
        (Role::Api, ..) if is_stranger => bare(401, FOR_THE_PORTAL),
        (Role::Api, path, _) => data(portal, path, earlier),
        (_, path, _) => file(portal, path),
    }
}

fn data(portal: &Page, path: &str, earlier: &[Asked]) -> Answer {
    let this_visit =
        earlier.iter().rev().take_while(|asked| (asked.role, asked.path.as_str()) != (Role::Portal, "/"));
    match path {
        "/events" => Answer { body: Body::Events, ..ok("text/event-stream", FOR_THE_PORTAL, "") },
        "/orders" if this_visit.filter(|asked| asked.path == path).count() < portal.failures => {
            bare(503, FOR_THE_PORTAL)
        }
        _ => ok("application/json", FOR_THE_PORTAL, padded("{}", 2000)),
    }
}

fn file(portal: &Page, path: &str) -> Answer {
    let script = |text: &str| ok("text/javascript", KEPT, text);
    match path {
        "/app.js" if portal.script_seconds > 0 => {
            let time = Duration::from_secs(portal.script_seconds);
            Answer { body: Body::Spread(padded(APP, portal.script_bytes), time), ..script("") }
        }
        "/app.js" => ok("text/javascript", KEPT, padded(APP, portal.script_bytes)),
        "/main.css" => ok(
            "text/css",
            KEPT,
            padded(format!("@import 'https://{}/family.css';", Role::Fonts.host()), 20_000),
        ),
        "/family.css" => ok("text/css", KEPT, "body { font-family: sans-serif }"),
        "/proxy.pac" => script("function FindProxyForURL() { return 'DIRECT' }"),
        "/embed.js" => script("window.widget = true"),
        "/count.js" => {
            script(&format!("navigator.sendBeacon('https://{}/seen?visitor=hush')", Role::Counter.host()))
        }
        "/worker.js" => script("fetch('/from-worker').then((response) => response.text())"),
        "/frame" => ok("text/html", KEPT, "<img src=/pictures/in-frame>"),
        "/report.zip" => ok("application/zip", "", vec![0; 500_000]),
        _ if path.starts_with("/pictures/") => ok("image/gif", KEPT, padded(PICTURE, portal.picture_bytes)),
        _ => bare(204, ""),
    }
}

fn page(portal: &Page) -> String {
    let [files, counter, widget] = [Role::Files, Role::Counter, Role::Widget].map(Role::host);
    let picture = |index| format!("<img src=https://{files}/pictures/{index} width=60 height=40>\n");
    let pictures: String = (0..portal.pictures).map(picture).collect();
    let settings =
        serde_json::to_string(&Page { extra: String::new(), ..portal.clone() }).unwrap_or_default();
    format!(
        "<!doctype html><title>Portal</title><link rel=icon href=data:,><script>settings = {settings}</script>
         <link rel=stylesheet href=https://{files}/main.css>
         <script async src=https://{counter}/count.js></script>
         <script src=https://{widget}/embed.js></script>
         <h1>Portal</h1><p><button id=search autofocus>Search</button> <output></output></p><main></main>
         {pictures}<script src=https://{files}/app.js></script>{}",
        portal.extra
    )
}

fn gallery(portal: &Page) -> String {
    let picture = |index| format!("<img src=/pictures/{index} width=180 height=140>\n");
    let pictures: String = (0..portal.pictures).map(picture).collect();
    format!("<!doctype html><title>Pictures</title><link rel=icon href=data:,>{pictures}")
}
