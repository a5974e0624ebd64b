//! Answers the challenges of one proxy or one site: with a typed password, or with the user's own ticket.

mod binding;
mod challenge;
mod platform;
mod service_name;
mod ticket;

pub(crate) use binding::Binding;
pub use ticket::login_library;

use crate::Fetcher;
use crate::errors::clipped;
use crate::journal::Journal;
use crate::proxy::Proxy;
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{Asker, Failure, FailureKind, LoginScheme, Time};
use challenge::Challenge;
use http::header::{PROXY_AUTHENTICATE, WWW_AUTHENTICATE};
use http::{HeaderValue, Method, Response, StatusCode};
use http_auth::{DigestClient, PasswordParams};
use service_name::ServiceName;
use std::collections::VecDeque;
use ticket::{Handshake, Service};
use url::Url;

/// Within one scheme. NTLM takes one, SPNEGO another where the server prefers a different mechanism, and
/// beginning anew on another connection repeats one.
const MOST_FURTHER_CHALLENGES: u32 = 3;
const MOST_SCHEMES_NAMED: usize = 8;

enum Offer {
    Ticket(LoginScheme, Handshake),
    Digest(Box<DigestClient>),
    Basic,
}

impl Offer {
    fn scheme(&self) -> LoginScheme {
        match self {
            Offer::Ticket(_, handshake) if handshake.is_ntlm() => LoginScheme::Ntlm,
            Offer::Ticket(scheme, _) => *scheme,
            Offer::Digest(_) => LoginScheme::Digest,
            Offer::Basic => LoginScheme::Basic,
        }
    }
}

pub(crate) struct Login {
    asker: Asker,
    service: ServiceName,
    /// As a failure names it.
    address: String,
    password: Option<(String, String)>,
    may_use_ticket: bool,
    /// Under TLS the password goes with the first request. In the clear it waits until Basic is asked for.
    is_secure: bool,
    binding: Option<Binding>,
    /// What is left to try, the one under way first. `None` until it is challenged. A scheme that was refused is
    /// not tried again, since repeated failures lock an account.
    offers: Option<VecDeque<Offer>>,
    /// The schemes of the first challenge.
    named: Vec<String>,
    further_challenges: u32,
    has_sent_password: bool,
    ticket_was_refused: bool,
    /// Why the system gave no ticket.
    no_ticket: Option<String>,
}

impl Login {
    pub fn to_site(url: &Url, password: Option<(String, String)>, fetcher: &Fetcher) -> Login {
        let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or(0));
        let service = ServiceName::new(host, port, fetcher.options.browser_policy.service_naming);
        let login = Login::new(Asker::Site, service, host.into(), password);
        Login {
            may_use_ticket: fetcher.access.gives_ticket_to(url),
            is_secure: url.scheme() == "https",
            ..login
        }
    }

    pub fn to_proxy(proxy: &Proxy, fetcher: &Fetcher) -> Login {
        let naming = fetcher.options.browser_policy.service_naming;
        let service = ServiceName::new(&proxy.host.to_string(), proxy.port, naming);
        let login = Login::new(Asker::Proxy, service, proxy.address(), proxy.login.clone());
        Login { may_use_ticket: true, is_secure: proxy.tls, ..login }
    }

    fn new(asker: Asker, service: ServiceName, address: String, password: Option<(String, String)>) -> Login {
        Login {
            asker,
            service,
            address,
            password,
            may_use_ticket: false,
            is_secure: false,
            has_sent_password: false,
            binding: None,
            offers: None,
            named: Vec::new(),
            further_challenges: 0,
            ticket_was_refused: false,
            no_ticket: None,
        }
    }

    pub fn on_new_connection(&mut self, binding: Option<Binding>) {
        self.binding = binding;
        if let Some(Offer::Ticket(_, handshake)) = self.offers.as_mut().and_then(VecDeque::front_mut) {
            handshake.restart();
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.offers.is_some()
    }

    /// Whether a password went out, or a ticket that was refused.
    pub fn was_shown(&self) -> bool {
        self.has_sent_password || self.ticket_was_refused
    }

    /// Whether a challenge may yet come that we could answer.
    pub fn may_be_challenged(&self) -> bool {
        !self.is_under_way() && (self.may_use_ticket || self.password.is_some())
    }

    /// Whether the last credentials only open the conversation.
    pub fn will_be_challenged(&self) -> bool {
        self.handshake().is_some_and(Handshake::has_only_greeted)
    }

    /// A login of several steps, such as NTLM, belongs to its connection, whereas HTTP/2 treats each request on it alone.
    pub fn needs_http1(&self) -> bool {
        self.handshake().is_some_and(Handshake::is_bound_to_connection)
    }

    fn handshake(&self) -> Option<&Handshake> {
        match self.offers.as_ref()?.front()? {
            Offer::Ticket(_, handshake) => Some(handshake),
            Offer::Digest(_) | Offer::Basic => None,
        }
    }

    /// The value of the next request's authorization header, if it needs one.
    pub async fn credentials(
        &mut self,
        method: &Method,
        uri: &str,
        journal: &Journal,
    ) -> Result<Option<HeaderValue>, Failure> {
        let (username, password) = self.password.clone().unwrap_or_default();
        let basic = secret(format!("Basic {}", BASE64_STANDARD.encode(format!("{username}:{password}"))));
        let Some(offers) = &mut self.offers else {
            self.has_sent_password = self.is_secure && self.password.is_some();
            return Ok(basic.filter(|_| self.has_sent_password));
        };
        while let Some(offer) = offers.front_mut() {
            self.has_sent_password |= !matches!(offer, Offer::Ticket(..));
            match offer {
                Offer::Basic => return Ok(basic),
                Offer::Digest(client) => {
                    let (username, password, method) = (&*username, &*password, method.as_str());
                    let body = (method == "GET" || method == "CONNECT").then_some(&[][..]);
                    if let Ok(answer) =
                        client.respond(&PasswordParams { username, password, uri, method, body })
                    {
                        return Ok(secret(answer));
                    }
                }
                // NTLM has logged the connection in. Kerberos may be asked for with each request.
                Offer::Ticket(_, handshake) if handshake.is_ntlm() && !handshake.owes_answer() => {
                    return Ok(None);
                }
                Offer::Ticket(scheme, handshake) => {
                    let is_answer = handshake.owes_answer();
                    let service =
                        Service { asker: self.asker, name: &self.service, binding: self.binding.as_ref() };
                    match handshake.next_token(*scheme, service, journal).await {
                        Ok(token) => {
                            return Ok(secret(format!(
                                "{} {}",
                                header_name(*scheme),
                                BASE64_STANDARD.encode(token)
                            )));
                        }
                        // A server's token that cannot be answered is its refusal.
                        Err(_) if is_answer => self.ticket_was_refused = true,
                        Err(why) => _ = self.no_ticket.get_or_insert(why),
                    }
                }
            }
            offers.pop_front();
        }
        self.failure().map_or(Ok(None), Err)
    }

    /// Whether the request that was sent at `asked` is to be sent again, with new credentials. A site's challenge
    /// that we may not answer is simply its response.
    pub fn is_challenged_by<B>(
        &mut self,
        response: &Response<B>,
        asked: Time,
        journal: &Journal,
    ) -> Result<bool, Failure> {
        let (status, header) = match self.asker {
            Asker::Proxy => (StatusCode::PROXY_AUTHENTICATION_REQUIRED, PROXY_AUTHENTICATE),
            Asker::Site => (StatusCode::UNAUTHORIZED, WWW_AUTHENTICATE),
        };
        if response.status() != status {
            // A proxy's login is kept for the next hop, where the count begins anew.
            if self.asker == Asker::Proxy {
                self.further_challenges = 0;
            }
            return Ok(false);
        }
        let challenges = challenge::parse(response.headers().get_all(header));
        match self.offers.take() {
            None => {
                self.named = challenges.iter().map(|it| it.scheme.clone()).take(MOST_SCHEMES_NAMED).collect();
                self.offers = Some(self.choose(&challenges));
            }
            Some(mut offers) => {
                self.further_challenges += 1;
                let goes_on = self.further_challenges <= MOST_FURTHER_CHALLENGES
                    && offers.front_mut().is_some_and(|offer| go_on(offer, &challenges));
                if !goes_on {
                    self.further_challenges = 0;
                    self.ticket_was_refused |= matches!(offers.pop_front(), Some(Offer::Ticket(..)));
                }
                self.offers = Some(offers);
            }
        }
        let Some(offer) = self.offers.as_ref().and_then(VecDeque::front) else {
            return self.failure().map_or(Ok(false), Err);
        };
        tracing::info!(asker = self.asker.code(), scheme = offer.scheme().code(), "answering a challenge");
        journal.login(self.asker, offer.scheme(), asked, |login| login.challenges += 1);
        Ok(true)
    }

    /// A password that was typed comes first, and then the strongest scheme. A ticket is not tried after it,
    /// since that would hide that it is wrong.
    fn choose(&self, challenges: &[Challenge]) -> VecDeque<Offer> {
        let is_offered = |scheme: &str| challenges.iter().any(|challenge| challenge.is(scheme));
        if self.password.is_some() {
            if let Some(client) = challenges.iter().find_map(Challenge::digest) {
                return [Offer::Digest(client.into())].into();
            } else if is_offered("Basic") {
                return (!self.has_sent_password).then_some(Offer::Basic).into_iter().collect();
            }
        }
        [LoginScheme::Negotiate, LoginScheme::Ntlm]
            .into_iter()
            .filter(|scheme| self.may_use_ticket && is_offered(header_name(*scheme)))
            .map(|scheme| Offer::Ticket(scheme, Handshake::default()))
            .collect()
    }

    /// Why there is nothing left to try. `None` where the site's own page says that better.
    fn failure(&self) -> Option<Failure> {
        let takes_password = self.named.is_empty()
            || self.named.iter().any(|name| ["basic", "digest"].contains(&&*name.to_ascii_lowercase()));
        let without_ticket =
            |kind: FailureKind, why: &str| kind.about(clipped(&format!("{}: {why}", self.address)));
        Some(match (self.asker, &self.no_ticket) {
            (Asker::Site, _) if self.ticket_was_refused => FailureKind::LoginRefused.about(&self.address),
            (Asker::Site, Some(why)) => without_ticket(FailureKind::NoTicket, why),
            (Asker::Site, None) => return None,
            _ if self.ticket_was_refused => FailureKind::ProxyLoginRefused.about(&self.address),
            _ if takes_password => FailureKind::ProxyLogin.about(&self.address),
            (_, Some(why)) => without_ticket(FailureKind::ProxyNoTicket, why),
            (_, None) => FailureKind::ProxyScheme.about(clipped(&self.named.join(", "))),
        })
    }
}

/// Whether the challenges continue this offer's conversation. Otherwise they refuse it.
fn go_on(offer: &mut Offer, challenges: &[Challenge]) -> bool {
    match offer {
        Offer::Ticket(scheme, handshake) => handshake
            .hear(challenges.iter().filter(|it| it.is(header_name(*scheme))).find_map(Challenge::token)),
        Offer::Digest(client) => {
            let renewed = challenges.iter().filter_map(Challenge::digest).find(DigestClient::stale);
            renewed.map(|renewed| **client = renewed).is_some()
        }
        Offer::Basic => false,
    }
}

fn header_name(scheme: LoginScheme) -> &'static str {
    match scheme {
        LoginScheme::Negotiate => "Negotiate",
        LoginScheme::Ntlm => "NTLM",
        LoginScheme::Digest => "Digest",
        LoginScheme::Basic => "Basic",
    }
}

fn secret(text: String) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(text).ok()?;
    value.set_sensitive(true);
    Some(value)
}
