//! Negotiate (RFC 4559) and NTLM as the logged-in user. The system makes the tokens, and we never see a password.

use super::Binding;
use super::platform::{self, Context};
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
pub(super) struct Handshake {
    /// Away while the system works on it.
    context: Option<Context>,
    /// The server's token, until it is answered.
    pub challenge: Option<Vec<u8>>,
    /// The type of our last message, where that was NTLM.
    ntlm_message: Option<u8>,
}

/// Who a token is for.
pub(super) struct Service<'a> {
    pub asker: Asker,
    pub host: &'a str,
    pub binding: Option<&'a Binding>,
}

impl Handshake {
    pub fn new() -> Handshake {
        Handshake { context: None, challenge: None, ntlm_message: None }
    }

    pub fn is_ntlm(&self) -> bool {
        self.ntlm_message.is_some()
    }

    /// NTLM's first message proves nothing, and is always answered with a challenge.
    pub fn has_only_greeted(&self) -> bool {
        self.ntlm_message == Some(NTLM_GREETING)
    }

    /// The answer to the server's token or, without one, a new beginning. The error is the system's own words.
    pub async fn next_token(
        &mut self,
        scheme: LoginScheme,
        service: Service<'_>,
        journal: &Journal,
    ) -> Result<Vec<u8>, String> {
        let challenge = self.challenge.take();
        let context = self.context.take().filter(|_| challenge.is_some());
        let (host, binding) = (service.host.to_owned(), service.binding.map(|binding| binding.0.clone()));
        let since = journal.clock.now();
        journal.login(service.asker, scheme, since, |_| ());
        journal.entries().awaits_ticket = true;
        // The call blocks for as long as the domain controller takes, and is timed on its own thread.
        let stepped = tokio::task::spawn_blocking(move || {
            let mut context = context.map_or_else(|| Context::new(scheme, &host), Ok)?;
            let started = Instant::now();
            let token = context.step(challenge.as_deref(), binding.as_deref());
            Ok::<_, String>((context, token, started.elapsed()))
        })
        .await;
        journal.entries().awaits_ticket = false;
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
