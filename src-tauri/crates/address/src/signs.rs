//! What marks a part of an address as a secret: its name, or how it looks.

use percent_encoding::percent_decode_str;
use url::Url;

/// How parameters that carry a proof end, without their `-`, `_` and `.`: `access_token`, `X-Amz-Signature`.
const SECRET_ENDINGS: [&str; 21] = [
    "accesskey",
    "accesskeyid",
    "apikey",
    "assertion",
    "auth",
    "authcode",
    "authkey",
    "authorization",
    "credential",
    "hmac",
    "jwt",
    "passwd",
    "password",
    "privatekey",
    "secret",
    "secretkey",
    "sessid",
    "sessionid",
    "sessionkey",
    "signature",
    "token",
];
const SECRET_NAMES: [&str; 7] = ["otp", "pass", "pin", "pw", "pwd", "samlresponse", "sig"];
/// These also name a language, a column, a project or a case, so their values must look the part.
const DOUBTFUL_NAMES: [&str; 8] = ["code", "hash", "invite", "key", "md5", "nonce", "session", "sid"];
/// That of a one-time code (RFC 4226).
const SHORTEST_CODE: usize = 6;
/// Mailed links say what they do, and an id after such a word is the permission to do it.
const ACTIONS: [&str; 15] = [
    "accept",
    "activat",
    "approv",
    "auth",
    "confirm",
    "download",
    "invit",
    "login",
    "magic",
    "once",
    "reset",
    "signin",
    "token",
    "unsubscribe",
    "verif",
];
/// The shortest common session id, PHP's, has this many characters. Words and numbers in paths are shorter.
const SHORTEST_SESSION: usize = 26;
/// 64 bits in Base62, which is the least that cannot be guessed.
const SHORTEST_KEY: usize = 11;
/// A name has a number or two in it. Random text turns between digits, small letters and capitals all the time.
const FEWEST_TURNS: usize = 3;
/// A name in camel case is mostly runs of three small letters or more. Of random text, about a sixth is.
const MOST_IN_SYLLABLES: f64 = 0.4;

/// What an address holds that others must not see. Each counts for more than the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    None,
    MailAddress,
    /// Random text, which may be a document's id as well as a key.
    OpaqueId,
    Token,
}

impl Secrecy {
    pub fn of(url: &Url) -> Secrecy {
        let pieces = [Some(url.path()), url.query(), url.fragment()].into_iter().flatten();
        let (mut most, mut follows_action) = (Secrecy::None, false);
        for piece in pieces.flat_map(|part| part.split(['/', ';', '?', '&'])) {
            let own = Secrecy::of_piece(piece);
            most = most.max(if own == Secrecy::OpaqueId && follows_action { Secrecy::Token } else { own });
            let word = squeezed(piece);
            follows_action |= own == Secrecy::None && ACTIONS.iter().any(|action| word.contains(action));
        }
        most
    }

    /// Of one segment or parameter.
    pub(crate) fn of_piece(piece: &str) -> Secrecy {
        let piece = percent_decode_str(piece).decode_utf8_lossy();
        let Some((name, value)) = piece.split_once('=') else { return Secrecy::of_text(&piece) };
        let by_name = if is_secret_name(name, value) { Secrecy::Token } else { Secrecy::None };
        // A value may be a whole address, to return to.
        let within = value.split(['/', ';', '?', '&', '#']).map(|part| match part.split_once('=') {
            Some((name, value)) if is_secret_name(name, value) => Secrecy::Token,
            named => Secrecy::of_text(named.map_or(part, |(_, value)| value)),
        });
        let whole = if value.contains(['/', '?']) { Secrecy::None } else { Secrecy::of_text(value) };
        within.chain([whole, Secrecy::of_text(name)]).fold(by_name, Secrecy::max)
    }

    pub(crate) fn of_text(text: &str) -> Secrecy {
        // ASP.NET's session without cookies: (S(...)).
        let is_session = text.starts_with('(') && text.ends_with("))");
        if is_session || has_signed_token(text) {
            Secrecy::Token
        } else if is_random(text) {
            Secrecy::OpaqueId
        } else if is_mail_address(text) {
            Secrecy::MailAddress
        } else {
            Secrecy::None
        }
    }

    /// Whether a second request may find it used up, or do again what the first did.
    pub fn may_be_one_time(self) -> bool {
        self >= Secrecy::OpaqueId
    }
}

fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn is_secret_name(name: &str, value: &str) -> bool {
    let name = squeezed(name);
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    // As in `PROJ-1234`.
    let is_case_number = value.split_once('-').is_some_and(|(project, number)| {
        project.bytes().all(|byte| byte.is_ascii_alphabetic()) && number.parse::<u32>().is_ok()
    });
    let is_code =
        value.len() >= SHORTEST_CODE && value.contains(|it: char| it.is_ascii_digit()) && !is_case_number;
    !value.is_empty() && (SECRET_NAMES.contains(&name.as_str()) || ends_in(&SECRET_ENDINGS))
        || is_code && DOUBTFUL_NAMES.contains(&name.as_str())
        || is_random(value) && (ends_in(&DOUBTFUL_NAMES) || name == "ticket")
}

/// `eyJ` is `{"` in Base64, as a JWT begins. Inside a word, as in `surveyJS`, it is chance.
fn has_signed_token(text: &str) -> bool {
    text.match_indices("eyJ")
        .any(|(at, _)| !text[..at].ends_with(|before: char| before.is_ascii_alphabetic()))
}

fn is_mail_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(user, domain)| {
        // Pictures are named logo@2x.png, and packages vue@3.4.1.
        !user.is_empty() && domain.contains('.') && !domain.starts_with(|first: char| first.is_ascii_digit())
    })
}

/// A build's hash in a file's name has an extension after it, and a title has many hyphens and few digits.
fn is_random(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, ending)| (1..=5).contains(&ending.len()));
    if has_extension || !text.is_ascii() || text.contains(' ') {
        return false;
    }
    text.split(['-', '_']).any(|word| {
        let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
        text.len() >= SHORTEST_SESSION && word.len() >= 8 && has_digit || is_jumble(word)
    })
}

fn is_jumble(word: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    // A capital before a small letter only begins a word.
    let is_turn = |pair: &&[u8]| {
        class(&pair[0]) != class(&pair[1]) && !(pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase())
    };
    let runs = word.split(|letter: char| !letter.is_ascii_lowercase()).map(str::len);
    let in_syllables: usize = runs.filter(|length| *length >= 3).sum();
    let is_hexadecimal = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.len() >= SHORTEST_KEY
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && word.as_bytes().windows(2).filter(is_turn).count() >= FEWEST_TURNS
        && (is_hexadecimal || (in_syllables as f64) < word.len() as f64 * MOST_IN_SYLLABLES)
}
