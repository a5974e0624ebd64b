//! Names an export by its site, date and ticket, in letters that every file system and mail program takes.

use burstscope_model::Report;
use burstscope_saved::local_time::{local, utc_offset_minutes};
use url::Url;

/// Two such parts stay within a file name's 255 bytes, in Chinese too.
const LONGEST_PART_BYTES: usize = 80;

/// Without an extension. The time is that of whoever ran the test.
pub fn file_name(report: &Report) -> String {
    let site = report.sides.first().map(|side| {
        let host = Url::parse(&side.source.name).ok().and_then(|url| url.host_str().map(String::from));
        host.unwrap_or_else(|| side.source.name.split('.').next().unwrap_or_default().into())
    });
    let offset = report.ran_by.as_ref().map_or_else(utc_offset_minutes, |ran_by| ran_by.utc_offset_minutes);
    let date = local(&report.created, offset).map(|at| at.strftime("%Y-%m-%d-%H%M").to_string());
    let parts = [site, date, report.ticket.as_deref().and_then(ticket_number)];
    // The fixed start also keeps a site such as con.example from naming a device on Windows.
    let parts = parts.into_iter().flatten().map(|part| plain(&part)).filter(|part| !part.is_empty());
    parts.fold("burstscope".into(), |name, part| format!("{name}-{part}"))
}

/// A ticket is often pasted as its address. Its query may hold anything, so only the path is looked at.
fn ticket_number(ticket: &str) -> Option<String> {
    match Url::parse(ticket).ok().filter(Url::has_host) {
        Some(url) => {
            url.path_segments()?.rfind(|part| part.contains(|it: char| it.is_ascii_digit())).map(Into::into)
        }
        None => Some(ticket.into()),
    }
}

fn plain(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
    let words: Vec<&str> = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect();
    let joined = words.join("-");
    joined[..joined.floor_char_boundary(LONGEST_PART_BYTES)].into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::{Evidence, Side, Source, SourceKind};

    fn named(source: &str, ticket: Option<&str>) -> String {
        let source = Source { kind: SourceKind::Url, name: source.into(), connection: None };
        let report = serde_json::json!({
            "format": 1, "version": "1", "created": "2026-03-06T18:02:00Z", "ticket": ticket,
            "sides": [Side::empty(source, Evidence::Socket)], "ran_by": { "utc_offset_minutes": 480 },
        });
        file_name(&serde_json::from_value(report).unwrap())
    }

    #[test]
    fn a_name_tells_the_site_the_local_time_and_the_ticket() {
        for (ticket, end) in [
            (None, ""),
            (Some("INC 0042"), "-INC-0042"),
            (Some("https://desk.test/browse/OPS-7/view?sid=hush1"), "-OPS-7"),
            (Some("../..\\工单:9*\n"), "-工单-9"),
        ] {
            let name = named("https://portal.test:8443/a?b=c", ticket);
            assert_eq!(name, format!("burstscope-portal.test-2026-03-07-0202{end}"));
        }
        assert_eq!(named("slow day.pcap.gz", None), "burstscope-slow-day-2026-03-07-0202");
        assert!(named(&"慢".repeat(300), Some(&"慢".repeat(300))).len() < 220);
    }
}
