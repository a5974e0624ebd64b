//! Tells a sign-in form from a page that merely offers one.

use super::markup::Markup;
use super::signs::{FEW_WORDS, ONE_SCREEN, mentions};
use url::Url;

/// How the addresses of sign-in services and of their further steps are named.
const ADDRESS_WORDS: [&str; 17] = [
    "2fa",
    "adfs",
    "auth",
    "authenticate",
    "authorize",
    "cas",
    "idp",
    "login",
    "logon",
    "mfa",
    "oauth",
    "oauth2",
    "otp",
    "saml",
    "saml2",
    "signin",
    "sso",
];
const HEADINGS: [&str; 18] = [
    "sign in",
    "sign-in",
    "signin",
    "sign on",
    "sign-on",
    "log in",
    "log-in",
    "login",
    "log on",
    "logon",
    "authenticat",
    "anmeld",
    "connexion",
    "iniciar sesión",
    "登录",
    "登入",
    "ログイン",
    "로그인",
];
/// A logo, and links for help, a forgotten password and the terms.
const THINGS_ROUND_A_FORM: usize = 8;

pub fn reads_like_sign_in(url: &Url) -> bool {
    let route = url.fragment().unwrap_or_default().split('?').next().unwrap_or_default();
    let address =
        format!("{}{}/{route}", url.host_str().unwrap_or_default(), url.path()).to_ascii_lowercase();
    let joined = ["sign-in", "sign_in"].iter().fold(address, |address, form| address.replace(form, "signin"));
    joined.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|word| ADDRESS_WORDS.contains(&word))
}

/// A request to an identity provider, in SAML, WS-Federation or OAuth.
fn asks_for_an_identity(url: &Url) -> bool {
    let has = |wanted: &str| url.query_pairs().any(|(name, _)| name == wanted);
    has("SAMLRequest") || has("wtrealm") || has("client_id") && has("response_type")
}

pub fn is_form(page: &Markup, asked: &Url, landed: &Url) -> bool {
    let has_moved = (asked.host(), asked.path()) != (landed.host(), landed.path());
    let was_sent_there = has_moved && (reads_like_sign_in(landed) || asks_for_an_identity(landed));
    let is_named_so = mentions(&page.heading, &HEADINGS) || reads_like_sign_in(landed);
    let is_bare = page.text.len() < FEW_WORDS && page.things <= THINGS_ROUND_A_FORM;
    let posts_to_a_provider = page.hidden_fields.iter().any(|name| name == "samlrequest");
    // Many services ask for the name alone at first, or draw their form with a script.
    let fits = page.asks_secret && (is_bare && !page.has_own_article || is_named_so)
        || page.asks_text && is_bare && mentions(&page.heading, &HEADINGS)
        || was_sent_there && (page.asks_text || is_bare)
        || posts_to_a_provider && is_bare;
    fits && page.text.len() < ONE_SCREEN
}
