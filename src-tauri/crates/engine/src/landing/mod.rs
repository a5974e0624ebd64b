//! Whether a download landed on what was asked for, or on a page that stands in its way.

mod markup;
mod message;
mod sign_in;
mod signs;
#[cfg(test)]
mod tests;

pub(crate) use message::Message;
pub(crate) use sign_in::reads_like_sign_in;

use burstscope_fetch::Fetched;
use burstscope_model::{Bytes, CertificateRequest, Instead, InsteadKind, Party, Side, is_redirect};
use markup::Markup;
use url::Url;

const SMALLEST_SEEN: Bytes = Bytes(100_000);
/// The last samples of a quick upload may come after its answer.
const MOST_OF_IT: f64 = 0.8;

/// `sends` is the size of an upload, and `side` is what was made of the fetch.
pub(crate) fn in_place_of(
    asked: &Url,
    sends: Option<Bytes>,
    fetched: &Fetched,
    side: &Side,
) -> Option<Instead> {
    let found = about_a_certificate(fetched)
        .or_else(|| instead(asked, &fetched.final_url, &fetched.head, &fetched.body));
    match sends {
        Some(size) => of_upload(found, size, side),
        // Whoever types a sign-in form's own address, and finds it slow, meant that form.
        None => found.filter(|found| {
            let is_meant =
                found.kind == InsteadKind::SignInForm && reads_like_sign_in(asked) && side.hops.len() == 1;
            !(is_meant && side.verdict.cause.is_fault())
        }),
    }
}

/// nginx finishes the handshake and then refuses with a page. Many servers ask for a certificate that they do not
/// need, so an error status alone shows nothing.
fn about_a_certificate(fetched: &Fetched) -> Option<Instead> {
    let hop = fetched.hops.last()?;
    let kind = match hop.certificate_request? {
        CertificateRequest::Unanswered => InsteadKind::NoCertificate,
        CertificateRequest::Answered => InsteadKind::WrongCertificate,
    };
    let status = hop.response.as_ref()?.status;
    let says_so = match status {
        400 => Message::parse(&fetched.head)?.html(&fetched.body)?.contains("SSL certificate"),
        _ => matches!(status, 495 | 496),
    };
    says_so.then(|| kind.with(Some(status)))
}

fn of_upload(found: Option<Instead>, size: Bytes, side: &Side) -> Option<Instead> {
    let status = side.response()?.status;
    let sent = side
        .transfer
        .as_ref()
        .filter(|transfer| transfer.sender == Party::Client)
        .map(|transfer| transfer.bytes);
    // A smaller body is not told from its request's headers.
    let is_unread = size > SMALLEST_SEEN && sent.is_none_or(|sent| sent < size * MOST_OF_IT);
    match found {
        // A form that has taken its data commonly sends the browser on, to a page that says so.
        Some(found)
            if found.kind == InsteadKind::Forwarding && !is_unread && !matches!(status, 301 | 307 | 308) =>
        {
            None
        }
        None if is_unread && side.error.is_none() => Some(InsteadKind::Unread.with(Some(status))),
        found => found,
    }
}

/// `head` and `body` are the last response's, which came from `landed`. The body may be only its beginning.
fn instead(asked: &Url, landed: &Url, head: &[u8], body: &[u8]) -> Option<Instead> {
    let message = Message::parse(head)?;
    let page = message.html(body).map(|html| Markup::read(&html));
    let told = Instead::of_head(message.status, |name| message.header(name));
    let onward = match is_redirect(message.status) {
        true => message.header("location").map(|to| landed.join(&to).ok()),
        false => page.as_ref().and_then(|page| signs::forwards(page, message.header("refresh"), landed)),
    };
    let shows = |sign: fn(&Markup) -> bool| page.as_ref().is_some_and(sign);
    let is_form = page.as_ref().is_some_and(|page| sign_in::is_form(page, asked, landed))
        || onward.iter().flatten().any(reads_like_sign_in);

    // A page says more than the bare 403 or 503 that it comes with. Any other status has the last word.
    let kind = match told.as_ref().map(|told| told.kind) {
        None | Some(InsteadKind::Denied | InsteadKind::Busy) if shows(signs::is_bot_check) => {
            InsteadKind::BotCheck
        }
        None | Some(InsteadKind::Denied | InsteadKind::Busy)
            if page.as_ref().is_some_and(|page| signs::is_block_page(page, told.is_some())) =>
        {
            InsteadKind::ProxyBlock
        }
        None | Some(InsteadKind::Denied | InsteadKind::Password) if is_form => InsteadKind::SignInForm,
        None if onward.is_some() => InsteadKind::Forwarding,
        kind => kind?,
    };
    Some(Instead {
        host: landed.host_str().filter(|host| Some(*host) != asked.host_str()).map(Into::into),
        forwards_to: onward.flatten().filter(|_| kind == InsteadKind::Forwarding).and_then(without_secrets),
        ..kind.with(Some(message.status))
    })
}

fn without_secrets(url: Url) -> Option<String> {
    matches!(url.scheme(), "http" | "https").then(|| burstscope_address::clean_found(url.as_str()).0)
}
