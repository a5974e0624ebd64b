//! A test request as a link, or as a small file that holds the link. It can fill the form in and no more:
//! it carries no proxy, certificate or header, and nothing runs until the user clicks.

use crate::mail;
use burstscope_model::{
    ActionKind, CaptureMode, Failure, FailureKind, Family, Helpdesk, LIMIT_RANGE, RequestLink, TestRequest,
    UserAction,
};
use burstscope_redact::secrets::{without_credentials, without_logins};
use burstscope_saved as saved;
use std::path::Path;
use url::form_urlencoded;

pub const PREFIX: &str = burstscope_model::LINK_PREFIX;
pub const EXTENSION: &str = "burstscope-request";
const LONGEST: usize = 8000;
/// A stranger's link must not make one click a load test, which is also why it carries no experiments.
const MOST_ASKED_RUNS: u32 = 10;

/// With a helpdesk, the result offers to go back to it.
pub fn write(request: &TestRequest, helpdesk: Option<&Helpdesk>) -> Result<String, Failure> {
    let helpdesk = helpdesk.map(|given| mail::helpdesk(given.name.as_deref(), &given.address)).transpose()?;
    let (options, action) = (&request.options, request.action.as_ref());
    let mut query = form_urlencoded::Serializer::new(String::new());
    for (name, address) in ["a", "b"].into_iter().zip(&request.addresses) {
        query.append_pair(name, &plain_address(address).ok_or_else(|| FailureKind::BadLink.about(name))?);
    }
    let optional = [
        ("ticket", request.ticket.as_deref().map(without_credentials)),
        ("helpdesk", helpdesk.as_ref().and_then(|helpdesk| helpdesk.name.clone())),
        ("reply_to", helpdesk.map(|helpdesk| helpdesk.address)),
        ("slow", action.map(|action| action.kind.code().into())),
        ("step", action.and_then(|action| action_name(action.name.as_deref()?))),
        ("large_file", Some(u8::from(options.large_file).to_string())),
        ("capture", (options.capture != CaptureMode::default()).then(|| options.capture.code().into())),
        ("family", options.family.map(|family| family.code().into())),
        ("runs", options.runs.map(|runs| runs.min(MOST_ASKED_RUNS).to_string())),
        ("max_megabytes", options.max_megabytes.map(|value| value.to_string())),
        ("max_seconds", options.max_seconds.map(|value| value.to_string())),
    ];
    query.extend_pairs(optional.into_iter().filter_map(|(name, value)| Some((name, value?))));
    Ok(format!("{PREFIX}?{}", within_limit(&query.finish())?))
}

/// Writes a link's file. Only an earlier one is replaced.
pub fn save(link: &str, path: &Path) -> Result<(), Failure> {
    if saved::holds_data(path) && !saved::head(path).starts_with(PREFIX) {
        return Err(FailureKind::NotOurFile.about(path.display()));
    }
    saved::write_atomically(path, format!("{link}\n").as_bytes())
}

/// An address is one word; more could be a pasted command with headers of its own.
fn plain_address(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.contains(char::is_whitespace)).then(|| without_logins(text))
}

fn action_name(text: &str) -> Option<String> {
    UserAction::name_from(&without_credentials(&burstscope_wording::inert(text)))
}

fn within_limit(query: &str) -> Result<&str, Failure> {
    if query.len() <= LONGEST { Ok(query) } else { Err(FailureKind::LinkTooLong.about(LONGEST)) }
}

/// Where the link ends, in a sentence or in the marks of Markdown, Jira or Slack.
fn without_markup<'a>(before: &str, rest: &'a str) -> &'a str {
    let closing = match before.chars().next_back() {
        Some('<') => "|",
        Some('(') => ")",
        Some('[' | '|') => "]",
        Some('{') => "}}",
        Some('}') => "{",
        Some('*') => "**",
        Some('\'') => "'",
        _ => " ",
    };
    let word = rest.split(|letter: char| letter.is_whitespace() || "<>\"`".contains(letter)).next();
    let link = word.and_then(|word| word.split(closing).next()).unwrap_or_default();
    // What we write ends in a figure or a code.
    link.trim_end_matches(['.', ',', ';', '!', '。', '，', '）', '”'])
}

/// Finds the link in a text, such as a file or a pasted mail.
pub fn read(text: &str) -> Result<RequestLink, Failure> {
    let bad = |why: &str| FailureKind::BadLink.about(why.chars().take(40).collect::<String>());
    let (before, rest) = text.split_once(PREFIX).ok_or_else(|| bad(PREFIX))?;
    // Windows puts a slash after the host.
    let query =
        without_markup(before, rest).trim_start_matches('/').strip_prefix('?').ok_or_else(|| bad("?"))?;
    let (mut request, mut addresses) = (TestRequest::default(), [None, None]);
    let (mut helpdesk_name, mut reply_to, mut slow, mut step) = (None, None, None, None);
    request.options.large_file = true;
    for (name, value) in form_urlencoded::parse(within_limit(query)?.as_bytes()) {
        let options = &mut request.options;
        let limit =
            || value.parse().ok().filter(|limit| LIMIT_RANGE.contains(limit)).ok_or_else(|| bad(&name));
        match &*name {
            "a" | "b" => {
                addresses[usize::from(name == "b")] =
                    Some(plain_address(&value).ok_or_else(|| bad(&name))?).filter(|value| !value.is_empty())
            }
            "ticket" => {
                let ticket = without_credentials(&burstscope_wording::inert(&value));
                request.ticket = Some(ticket.chars().take(100).collect())
            }
            "helpdesk" => helpdesk_name = Some(value),
            "reply_to" => reply_to = Some(value).filter(|address| !address.is_empty()),
            "slow" if value == "opening" => slow = None,
            "slow" => {
                slow = Some(
                    *ActionKind::ALL.iter().find(|kind| kind.code() == value).ok_or_else(|| bad(&name))?,
                )
            }
            "step" => step = action_name(&value),
            "large_file" => options.large_file = value != "0",
            "capture" => {
                options.capture =
                    *CaptureMode::ALL.iter().find(|mode| mode.code() == value).ok_or_else(|| bad(&name))?
            }
            "family" => {
                options.family = Some(
                    *Family::ALL.iter().find(|family| family.code() == value).ok_or_else(|| bad(&name))?,
                )
            }
            "runs" => {
                options.runs = Some(
                    value
                        .parse()
                        .ok()
                        .filter(|runs| (1..=MOST_ASKED_RUNS).contains(runs))
                        .ok_or_else(|| bad(&name))?,
                )
            }
            "max_megabytes" => options.max_megabytes = Some(limit()?),
            "max_seconds" => options.max_seconds = Some(limit()?),
            // Mail programs add tracking parameters, and newer versions add options.
            _ => {}
        }
    }
    request.action = slow.map(|kind| UserAction { kind, name: step, control: None });
    request.addresses = addresses.into_iter().flatten().collect();
    if request.addresses.is_empty() {
        return Err(bad("a"));
    }
    let helpdesk = reply_to.map(|address| mail::helpdesk(helpdesk_name.as_deref(), &address)).transpose()?;
    // Escaping may take it past the limit, and then it could not be passed on.
    write(&request, helpdesk.as_ref()).map(|_| RequestLink { request, helpdesk })
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::TestOptions;

    fn write(request: &TestRequest) -> Result<String, Failure> {
        super::write(request, None)
    }

    fn read(text: &str) -> Result<TestRequest, Failure> {
        super::read(text).map(|link| link.request)
    }

    #[test]
    fn a_request_survives_the_trip_through_a_mail() {
        let options = TestOptions {
            capture: CaptureMode::Ask,
            family: Some(Family::V6),
            max_seconds: Some(5.5),
            ..Default::default()
        };
        let request = TestRequest {
            addresses: vec!["https://a.test/?x=1&y=中".into(), "b.test".into()],
            options,
            ticket: Some("INC 7&8".into()),
            action: Some(UserAction {
                kind: ActionKind::Saving,
                name: Some("保存 & close.".into()),
                control: None,
            }),
        };
        assert_eq!(read(&format!("Please click <{}>\r\nThanks", write(&request).unwrap())), Ok(request));
    }

    #[test]
    fn a_released_link_asks_for_the_opening_and_a_steps_name_is_one_short_line() {
        let action = |query: &str| read(&format!("{PREFIX}?a=x&large_file=1{query}")).unwrap().action;
        assert_eq!(["", "&slow=opening", "&step=Search"].map(action), [None, None, None]);
        let name = action(&format!("&slow=clicking&step=+a%0Ab{}", "c".repeat(500))).unwrap().name.unwrap();
        assert!(name.starts_with('a') && !name.contains('\n') && name.chars().count() == 60, "{name}");
    }

    #[test]
    fn a_link_can_name_one_helpdesk_to_answer_to() {
        let request = TestRequest { addresses: vec!["a.test".into()], ..Default::default() };
        let helpdesk =
            Some(Helpdesk { name: Some("IT & 服务台".into()), address: "it+web@corp.test".into() });
        let link = super::write(&request, helpdesk.as_ref()).unwrap();
        assert_eq!(super::read(&format!("See {link}.")), Ok(RequestLink { request, helpdesk }));
        let two = format!("{PREFIX}?a=x&reply_to=a@b.test,c@d.test");
        assert_eq!(super::read(&two).unwrap_err().code, FailureKind::BadMailAddress);
    }

    #[test]
    fn the_markup_around_a_link_is_not_part_of_it() {
        let request = TestRequest { addresses: vec!["a.test/x".into()], ..Default::default() };
        let link = write(&request).unwrap();
        for around in [
            "See LINK.",
            "[this](LINK)",
            "[this|LINK]",
            "{code}LINK{code}",
            "`LINK`",
            "<LINK|this>",
            "请点击LINK。",
        ] {
            assert_eq!(read(&around.replace("LINK", &link)).as_ref(), Ok(&request), "{around}");
        }
    }

    #[test]
    fn no_caller_can_put_a_login_or_a_command_into_a_link() {
        let of = |address: &str, ticket: &str| {
            write(&TestRequest {
                addresses: vec![address.into()],
                ticket: Some(ticket.into()),
                ..Default::default()
            })
        };
        assert_eq!(
            of("https://ann:hush@a.test/", "desk.test/7?token=hush"),
            of("https://a.test/", "desk.test/7")
        );
        assert_eq!(of("curl a.test -b id=hush", ""), Err(FailureKind::BadLink.about("a")));
    }

    #[test]
    fn a_link_that_would_be_refused_is_not_made() {
        let of = |length| write(&TestRequest { addresses: vec!["x".repeat(length)], ..Default::default() });
        assert!(read(&of(7900).unwrap()).is_ok());
        assert_eq!(of(8000).unwrap_err().code, FailureKind::LinkTooLong);
    }

    #[test]
    fn a_link_cannot_carry_a_command_or_a_wild_limit() {
        for query in
            ["a=curl+x+-H+'Cookie:1'", "a=x&max_seconds=1e99", "a=x&capture=all", "a=x&slow=all", "ticket=1"]
        {
            assert_eq!(read(&format!("{PREFIX}?{query}")).unwrap_err().code, FailureKind::BadLink, "{query}");
        }
    }
}
