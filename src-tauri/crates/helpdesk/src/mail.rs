//! The helpdesk's address, and the `mailto:` link (RFC 6068) that sends a result back to it.

use burstscope_model::{Failure, FailureKind, Helpdesk};
use burstscope_wording::inert;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// RFC 5321, 4.5.3.1.3.
const LONGEST_ADDRESS: usize = 254;
const LONGEST_NAME: usize = 100;
/// Windows hands a link of at most 2,083 characters to the mail program.
const LONGEST_LINK: usize = 2000;
const LONGEST_SUBJECT: usize = 600;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'@');
const ELLIPSIS: &str = "...";

/// `typed` is one mail address, also as `mailto:…` or as `Name <…>`, which is how mail programs copy one.
pub fn helpdesk(name: Option<&str>, typed: &str) -> Result<Helpdesk, Failure> {
    let typed = unquoted(typed.trim().trim_end_matches([';', ',']));
    let (shown_name, address) =
        typed.strip_suffix('>').and_then(|rest| rest.split_once('<')).unwrap_or(("", typed));
    let address = address.trim().trim_start_matches("mailto:");
    if !is_one_address(address) {
        return Err(FailureKind::BadMailAddress.about(typed.chars().take(LONGEST_NAME).collect::<String>()));
    }
    let name = name.into_iter().chain([shown_name]).map(unquoted).find(|name| !name.is_empty());
    Ok(Helpdesk {
        name: name.map(|name| inert(name).chars().take(LONGEST_NAME).collect()),
        address: address.into(),
    })
}

/// Without the quotes that people put round a value, a word processor's too.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find_map(inside).unwrap_or(text).trim()
}

/// Stricter than RFC 5322, so that nothing in it can name a second recipient or a header.
fn is_one_address(address: &str) -> bool {
    let is_made_of = |part: &str, marks: &str| {
        !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter))
    };
    address.len() <= LONGEST_ADDRESS
        && address.split_once('@').is_some_and(|(local, domain)| {
            is_made_of(local, "._+-'") && domain.split('.').all(|label| is_made_of(label, "-"))
        })
}

/// A body that does not fit is cut at its end. The address is checked again, since a report may hold any text.
pub fn mailto(to: &Helpdesk, subject: &str, body: &str) -> Result<String, Failure> {
    let address = helpdesk(None, &to.address)?.address;
    let subject = escaped_within(&inert(&subject.replace(['\r', '\n'], " ")), LONGEST_SUBJECT);
    let start = format!("mailto:{}?subject={subject}&body=", utf8_percent_encode(&address, ESCAPED));
    let body = body.lines().map(inert).collect::<Vec<_>>().join("\r\n");
    Ok(format!("{start}{}", escaped_within(&body, LONGEST_LINK - start.len())))
}

fn escaped_within(text: &str, room: usize) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        let next = utf8_percent_encode(letter.encode_utf8(&mut [0; 4]), ESCAPED).to_string();
        if escaped.len() + next.len() + ELLIPSIS.len() > room {
            return escaped.trim_end_matches("%0D").to_owned() + ELLIPSIS;
        }
        escaped += &next;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;
    use url::Url;

    fn fields(link: &str) -> Vec<(String, String)> {
        Url::parse(link).unwrap().query_pairs().into_owned().collect()
    }

    #[test]
    fn an_address_may_be_pasted_as_mail_programs_copy_it() {
        for typed in [" it@corp.test ", "mailto:it@corp.test", "“it@corp.test”", "<it@corp.test>;"] {
            assert_eq!(helpdesk(None, typed), Ok(Helpdesk { name: None, address: "it@corp.test".into() }));
        }
        assert_eq!(helpdesk(Some(" "), "\"IT Desk\" <it@corp.test>").unwrap().name.unwrap(), "IT Desk");
    }

    #[test]
    fn an_address_names_one_recipient_and_no_header() {
        for address in
            ["", "it", "it@", "a@b.test,c@d.test", "a@b.test?bcc=c", "a%0Abcc@b.test", "https://desk.test/"]
        {
            let to = Helpdesk { name: None, address: address.into() };
            assert_eq!(mailto(&to, "", "").unwrap_err().code, FailureKind::BadMailAddress, "{address}");
        }
    }

    #[test]
    fn text_stays_text_in_the_mail() {
        let to = helpdesk(None, "it@corp.test").unwrap();
        let link = mailto(&to, "7&bcc=x@y.test\r\nCc: z", "1+1 \"慢\"\n&attach=notes.txt#").unwrap();
        let expected = [("subject", "7&bcc=x@y.test  Cc: z"), ("body", "1+1 \"慢\"\r\n&attach=notes.txt#")];
        assert_eq!(fields(&link), expected.map(|(name, value)| (name.into(), value.into())));
    }

    #[test]
    fn a_long_summary_is_cut_between_letters() {
        let to = helpdesk(None, &format!("{}@corp.test", "'".repeat(240))).unwrap();
        let link = mailto(&to, &"慢".repeat(500), &"慢".repeat(5000)).unwrap();
        assert!(link.len() <= LONGEST_LINK);
        assert!(fields(&link).iter().all(|(_, value)| value.ends_with("慢...")));
    }
}
