//! Negotiate (RFC 4559) and NTLM as the logged-in user. The system makes the tokens, and we never see a password.

use super::platform::{self, Context};
use super::{Binding, ServiceName};
use crate::journal::Journal;
use burstscope_model::{Asker, LoginScheme};
use std::time::Instant;

/// What an NTLM message begins with, bare or inside SPNEGO. Its type follows.
const NTLM_SIGNATURE: &[u8] = b"NTLMSSP\0";
const NTLM_GREETING: u8 = 1;

/// Loads the system's library for tickets, and contacts nobody. Gives its name, or why there is none.
pub fn login_library() -> Result<String, String> {
    platform::library()
}

/// One conversation with one server. It holds only on the connection on which it began.
#[derive(Default)]
pub(super) struct Handshake {
    /// Away while the system works on it.
    context: Option<Context>,
    /// The server's token, until it is answered.
    challenge: Option<Vec<u8>>,
    /// The type of our last message, where that was NTLM.
    ntlm_message: Option<u8>,
    /// Whether our last token answered one of the server's.
    has_answered: bool,
    /// Whether this server has been seen to want more than one token, as when it turns Kerberos down for NTLM.
    takes_several: bool,
}

/// Who a token is for.
pub(super) struct Service<'a> {
    pub asker: Asker,
    pub name: &'a ServiceName,
    pub binding: Option<&'a Binding>,
}

impl Handshake {
    pub fn restart(&mut self) {
        *self = Handshake { takes_several: self.is_bound_to_connection(), ..Handshake::default() };
    }

    /// Takes the server's token, if it sent one. Without, the conversation is over.
    pub fn hear(&mut self, challenge: Option<Vec<u8>>) -> bool {
        self.takes_several |= challenge.is_some();
        self.challenge = challenge;
        self.owes_answer()
    }

    pub fn owes_answer(&self) -> bool {
        self.challenge.is_some()
    }

    pub fn is_bound_to_connection(&self) -> bool {
        self.takes_several || self.is_ntlm()
    }

    pub fn is_ntlm(&self) -> bool {
        self.ntlm_message.is_some()
    }

    /// Whether the last token is sure to be challenged: NTLM's first message, or the first of several.
    pub fn has_only_greeted(&self) -> bool {
        self.ntlm_message == Some(NTLM_GREETING) || self.takes_several && !self.has_answered
    }

    /// The answer to the server's token or, without one, a new beginning. The error is the system's own words.
    pub async fn next_token(
        &mut self,
        scheme: LoginScheme,
        service: Service<'_>,
        journal: &Journal,
    ) -> Result<Vec<u8>, String> {
        let challenge = self.challenge.take();
        self.has_answered = challenge.is_some();
        let context = self.context.take().filter(|_| challenge.is_some());
        let (name, binding) = (service.name.clone(), service.binding.map(|binding| binding.0.clone()));
        let since = journal.clock.now();
        journal.login(service.asker, scheme, since, |_| ());
        journal.entries().awaits_ticket = Some(since);
        // The call blocks for as long as the domain controller takes, and is timed on its own thread.
        let stepped = tokio::task::spawn_blocking(move || {
            let started = Instant::now();
            let mut context = context.map_or_else(|| Context::new(scheme, &name), Ok)?;
            let token = context.step(challenge.as_deref(), binding.as_deref());
            Ok::<_, String>((context, token, started.elapsed()))
        })
        .await;
        journal.entries().awaits_ticket = None;
        let (context, token, took) = stepped.map_err(|error| error.to_string())??;
        self.context = Some(context);
        self.ntlm_message = token.as_deref().ok().and_then(ntlm_message);
        let scheme = if self.is_ntlm() { LoginScheme::Ntlm } else { scheme };
        journal.login(service.asker, scheme, since, |login| login.ticket_ms += took.into());
        tracing::info!(scheme = scheme.code(), ?took, given = token.is_ok(), "asked the system for a token");
        token
            .map_err(|why| without_principals(&why))
            .and_then(|token| if token.is_empty() { Err(String::new()) } else { Ok(token) })
    }
}

/// Kerberos names the user's account in some of its messages, and those are saved in the report.
fn without_principals(message: &str) -> String {
    let is_account = |word: &str| word.contains('@') && !word.contains("HTTP/");
    message.split(' ').map(|word| if is_account(word) { "…" } else { word }).collect::<Vec<_>>().join(" ")
}

fn ntlm_message(token: &[u8]) -> Option<u8> {
    token
        .windows(NTLM_SIGNATURE.len() + 1)
        .find_map(|window| window.strip_prefix(NTLM_SIGNATURE)?.first().copied())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_systems_words_name_the_service_but_not_the_user() {
        let message = super::without_principals("No ticket of ann@CORP.TEST for HTTP/wiki@CORP.TEST");
        assert_eq!(message, "No ticket of … for HTTP/wiki@CORP.TEST");
    }
}
