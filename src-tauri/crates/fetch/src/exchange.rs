//! One hop: a connection of its own, and a request over it, repeated for as long as a login goes on.

use crate::channel::Response;
use crate::connection::{self, Connection};
use crate::copies::Copies;
use crate::fetcher::Visit;
use crate::journal::Journal;
use crate::login::Login;
use crate::upload::Filler;
use crate::{Ending, Redirects, errors, response};
use burstscope_model::{Bytes, Failure, Repeat, Stage, Time, is_redirect};
use http::Request;
use http::header::*;
use std::time::Duration;
use url::{Position, Url};

const OUR_NAME: &str = concat!("Burstscope/", env!("CARGO_PKG_VERSION"));
/// A client may not wait for ever on `100 Continue` (RFC 9110, 10.1.1). curl waits as long.
const WAIT_FOR_CONTINUE: Duration = Duration::from_secs(1);

pub(crate) enum Answer {
    Redirect(String),
    Content(Ending),
    Again(Repeat),
}

pub(crate) async fn run(visit: &mut Visit<'_>, url: &Url, login: &mut Login) -> Result<Answer, Failure> {
    let journal = visit.journal;
    let Some(mut connection) = connection::open(visit, url).await? else {
        return Ok(Answer::Again(Repeat::Login));
    };
    login.on_new_connection(connection.binding.clone());
    let (response, mut copies) = loop {
        let request = request(visit, &connection, url, login, journal).await?;
        if connection.is_http2 && login.needs_http1() {
            return Ok(Answer::Again(Repeat::Http1Required));
        }
        let (brake, has_body) = (request.body().brake(), !hyper::body::Body::is_end_stream(request.body()));
        journal.end_login();
        let is_logging_in =
            login.is_under_way() || proxy_login(visit, &connection).is_some_and(|it| it.is_under_way());
        if is_logging_in {
            // A server closes an idle connection after a few seconds, and a ticket may take longer.
            if !connection.channel.is_open().await {
                return Ok(Answer::Again(Repeat::Login));
            }
            journal.enter(Stage::Wait);
        }
        let asked = journal.entries().stage_since;
        let mut copies = Copies::of(&request, &connection.channel, visit);
        let response = match copies.beside(connection.channel.send(request)).await {
            Ok(response) => response,
            Err(error) if connection.is_http2 && errors::requires_http1(&*error) => {
                return Ok(Answer::Again(Repeat::Http1Required));
            }
            Err(error) if is_logging_in && errors::was_unsent(&*error) => {
                return Ok(Answer::Again(Repeat::Login));
            }
            Err(error) => return Err(connection.diagnostics.explain(&*error)),
        };
        if !response.status().is_success() {
            brake.pull();
        }
        visit.cookies.take_from(response.headers(), url);
        journal.note(|hop| hop.response = Some(response::describe(&response)));
        let by_proxy =
            proxy_login(visit, &connection).map(|it| it.is_challenged_by(&response, asked, journal));
        if !(by_proxy.transpose()? == Some(true) || login.is_challenged_by(&response, asked, journal)?) {
            break (response, copies);
        }
        // HTTP/1.1 cannot break a body off but by closing, and what HTTP/2 had sent of it would count as the upload.
        if has_body || !connection.channel.goes_on_after(response).await {
            return Ok(Answer::Again(Repeat::Login));
        }
        journal.note(|hop| hop.response = None);
    };
    journal.enter(Stage::Transfer);

    if let Some(location) = redirect(&response, visit, url) {
        return Ok(Answer::Redirect(location));
    }
    let ending = copies.beside(response::read(response, visit, &connection.diagnostics)).await?;
    if ending == Ending::Complete {
        copies.finish().await;
    }
    if ending == Ending::Complete && visit.target.variation.asks_twice {
        let times = ask_again(visit, &mut connection, url, login).await;
        journal.entries().second_request = times;
    }
    Ok(Answer::Content(ending))
}

pub(crate) fn without_login(url: &Url) -> String {
    format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery])
}

fn proxy_login<'a>(visit: &'a mut Visit, connection: &Connection) -> Option<&'a mut Login> {
    connection.forwarder.as_ref().map(|proxy| visit.router.login_to(proxy, visit.fetcher))
}

async fn request(
    visit: &mut Visit<'_>,
    connection: &Connection,
    url: &Url,
    login: &mut Login,
    journal: &Journal,
) -> Result<Request<Filler>, Failure> {
    let (upload, method) = (visit.target.upload(), visit.target.method());
    let (host, path) =
        (&url[Position::BeforeHost..Position::AfterPort], &url[Position::BeforePath..Position::AfterQuery]);
    let whole = without_login(url);

    let mut headers = HeaderMap::new();
    if let Some(login) = proxy_login(visit, connection) {
        let credentials = login.credentials(&method, &whole, journal).await?;
        headers.extend(credentials.map(|value| (PROXY_AUTHORIZATION, value)));
    }
    if !connection.is_http2 {
        headers.insert(HOST, host.parse().map_err(errors::internal)?);
    }
    headers.extend(visit.target.headers_for(url));
    headers.entry(USER_AGENT).or_insert(HeaderValue::from_static(OUR_NAME));
    let pasted = headers.get_all(COOKIE).iter().map(HeaderValue::as_bytes).collect::<Vec<_>>().join(&b';');
    match visit.cookies.header_for(url, Some(&pasted)) {
        Some(cookies) => headers.insert(COOKIE, cookies),
        None => headers.remove(COOKIE),
    };
    // A header that the user gave goes first, and gives way only if it is challenged.
    if login.is_under_way() || !headers.contains_key(AUTHORIZATION) {
        headers.extend(login.credentials(&method, path, journal).await?.map(|value| (AUTHORIZATION, value)));
    }

    let mut request = Request::new(Filler::default());
    *request.uri_mut() = whole.parse().map_err(errors::internal)?;
    (*request.method_mut(), *request.headers_mut()) = (method, headers);
    if let Some(upload) = upload {
        let logins: Vec<&Login> =
            proxy_login(visit, connection).map(|it| &*it).into_iter().chain([&*login]).collect();
        let size =
            if logins.iter().any(|login| login.will_be_challenged()) { Bytes::ZERO } else { upload.size() };
        *request.body_mut() = Filler::of(size, journal);
        request.headers_mut().insert(CONTENT_LENGTH, size.0.into());
        request
            .headers_mut()
            .entry(CONTENT_TYPE)
            .or_insert(HeaderValue::from_static("application/octet-stream"));
        let may_be_challenged = logins.iter().any(|login| login.may_be_challenged());
        if may_be_challenged && size > Bytes::ZERO && !connection.is_http2 {
            expect_continue(&mut request, connection);
        }
    }
    Ok(request)
}

/// Lets the server ask for its login before the body is sent. It costs a round trip, so only where one may come.
fn expect_continue(request: &mut Request<Filler>, connection: &Connection) {
    let overheard = connection.channel.overheard.clone();
    request.headers_mut().insert(EXPECT, HeaderValue::from_static("100-continue"));
    let told =
        async move { _ = tokio::time::timeout(WAIT_FOR_CONTINUE, overheard.continued.notified()).await };
    request.body_mut().hold_until(told);
}

/// Where to go on to. A redirect that is not followed is the answer.
fn redirect(response: &Response, visit: &Visit, url: &Url) -> Option<String> {
    let status = response.status().as_u16();
    let location = String::from_utf8_lossy(response.headers().get(LOCATION)?.as_bytes()).into_owned();
    let follows = match visit.target.variation.redirects {
        Redirects::None => false,
        Redirects::All => is_redirect(status),
        Redirects::AsForAnUpload => {
            let next = url.join(&location).ok()?;
            matches!(status, 307 | 308)
                && next.host() == url.host()
                && [url.scheme(), "https"].contains(&next.scheme())
        }
    };
    follows.then_some(location)
}

/// `None` if the server has closed the connection, or answers differently this time.
async fn ask_again(
    visit: &mut Visit<'_>,
    connection: &mut Connection,
    url: &Url,
    login: &mut Login,
) -> Option<[Time; 3]> {
    let (journal, mut left) = (visit.journal, visit.fetcher.size_limit(visit.target));
    connection.channel.is_open().await.then_some(())?;
    let asked = journal.clock.now();
    let request = request(visit, connection, url, login, &Journal::unwatched(journal.clock)).await.ok()?;
    let mut response = connection.channel.send(request).await.ok()?;
    let first_byte = journal.clock.now();
    if !response.status().is_success() {
        journal.note(|hop| hop.response = Some(response::describe(&response)));
        return None;
    }
    while let Some(piece) = response::next_piece(&mut response).await.ok()? {
        left = Some(left - Bytes::of(piece.len())).filter(|left| *left >= Bytes::ZERO)?;
    }
    Some([asked, first_byte, journal.clock.now()])
}
