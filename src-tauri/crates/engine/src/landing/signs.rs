//! Pages that stand in the way have one thing to say, and so are short. An article about them is not.

use super::markup::Markup;
use url::Url;

/// In bytes of text: a heading, some labels and a sentence or two.
pub const FEW_WORDS: usize = 400;
/// The same with a legal notice under it.
pub const ONE_SCREEN: usize = 3_000;
/// In seconds. A longer refresh ends a session or turns a slide, after the page has been used.
const LONGEST_PAUSE: f64 = 10.0;

const CHALLENGE_CODE: [&str; 4] = ["_cf_chl_opt", "captcha-delivery.com", "anubis_challenge", "px-captcha"];
const CAPTCHAS: [&str; 3] = ["g-recaptcha", "h-captcha", "cf-turnstile"];
const CHALLENGE_WORDS: [&str; 10] = [
    "checking your browser",
    "you are human",
    "you are a human",
    "you're human",
    "not a robot",
    "not a bot",
    "are you a robot",
    "are you human",
    "unusual traffic",
    "人机验证",
];
const REFUSALS: [&str; 8] =
    ["blocked", "denied", "not allowed", "restricted", "阻止", "禁止", "拦截", "阻断"];
/// A site's own refusal speaks of accounts and permissions; a filter's of the reader's employer, or of itself.
const FILTER_WORDS: [&str; 23] = [
    "your organization",
    "your organisation",
    "your company",
    "company policy",
    "corporate policy",
    "acceptable use",
    "usage policy",
    "use policy",
    "web filter",
    "content filter",
    "url filter",
    "category:",
    "network administrator",
    "cache administrator",
    "proxy",
    "zscaler",
    "fortiguard",
    "netskope",
    "forcepoint",
    "cisco umbrella",
    "sophos",
    "上网策略",
    "上网行为",
];
const NAVIGATIONS: [&str; 4] = ["location=", "location.href=", "location.replace(", "location.assign("];

pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

pub fn is_bot_check(page: &Markup) -> bool {
    let runs_a_challenge = [&page.script, &page.names]
        .into_iter()
        .chain(&page.sources)
        .any(|code| mentions(code, &CHALLENGE_CODE));
    // On a contact or sign-in form, a captcha is one field among others.
    let asks_nothing_else = !page.asks_text && !page.asks_secret && page.text.len() < FEW_WORDS;
    let says_so = mentions(&page.names, &CAPTCHAS)
        || mentions(&page.text, &CHALLENGE_WORDS)
        || mentions(&page.heading, &CHALLENGE_WORDS);
    runs_a_challenge && page.text.len() < ONE_SCREEN || says_so && asks_nothing_else
}

/// Some filters answer with status 200. Then the heading must be the refusal.
pub fn is_block_page(page: &Markup, has_error_status: bool) -> bool {
    let refuses = mentions(&page.heading, &REFUSALS) || has_error_status && mentions(&page.text, &REFUSALS);
    let is_a_filter = mentions(&page.text, &FILTER_WORDS) || mentions(&page.heading, &FILTER_WORDS);
    refuses && is_a_filter && page.text.len() < ONE_SCREEN
}

/// `Some` if a browser would go on by itself, with where to if that is written out.
pub fn forwards(page: &Markup, refresh_header: Option<String>, here: &Url) -> Option<Option<Url>> {
    let refresh = refresh_header.as_ref().or(page.refresh.as_ref());
    if let Some(to) = refresh.and_then(|refresh| here.join(refresh_target(refresh)?).ok()) {
        return (to != *here).then_some(Some(to));
    }
    // An app's empty shell loads its code from elsewhere, and a button waits for a click.
    if page.text.len() >= FEW_WORDS || !page.sources.is_empty() || page.has_button || page.asks_text {
        return None;
    }
    let script: String = page.script.split_whitespace().collect();
    let value = NAVIGATIONS
        .iter()
        .filter_map(|start| Some(script.split_once(start)?.1))
        .find(|rest| !rest.starts_with('='));
    match value {
        Some(value) => Some(literal(value).and_then(|to| here.join(to).ok())),
        None => script.contains(".submit()").then_some(None),
    }
}

/// Of `0; url='/next'`, in the forms that the HTML standard allows.
fn refresh_target(refresh: &str) -> Option<&str> {
    let (pause, rest) = refresh.split_once([';', ','])?;
    let named = rest.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
    let target = named.map_or(rest, |(_, target)| target).trim().trim_matches(['\'', '"']);
    (pause.trim().parse::<f64>().ok()? <= LONGEST_PAUSE).then_some(target)
}

/// The string that this code begins with, unless more is added to it.
fn literal(code: &str) -> Option<&str> {
    let quote = code.chars().next().filter(|first| matches!(first, '\'' | '"'))?;
    let (text, rest) = code[1..].split_once(quote)?;
    (!rest.starts_with('+')).then_some(text)
}
