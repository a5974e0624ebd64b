//! Takes credentials, local addresses, machine and user names and query strings out of a report. Every export is
//! made from a report, so this one pass covers them all.
//!
//! It goes by the report's schema and not by a list of fields: every text is scrubbed unless a rule here says
//! otherwise, so a field that is added later is covered from its first day.

mod scrubber;
pub mod secrets;

use burstscope_capture::log;
use burstscope_model::{Failure, FailureKind, LoadRequest, Report, Side};
use burstscope_saved::shape::{Fields, Shape, looks_like_a_code};
use burstscope_saved::{self as saved, newer};
use scrubber::Scrubber;
use secrets::HIDDEN;
use serde_json::Value;
use std::net::{IpAddr, SocketAddr};

/// The endings that the format gives to the names of measured figures.
const UNITS: [&str; 4] = ["_ms", "_bytes", "_rate", "_percent"];

/// This computer's name and its user's.
pub struct PrivateNames(pub Vec<String>);

impl PrivateNames {
    pub fn of_this_computer() -> PrivateNames {
        use whoami::fallible::{hostname, realname, username};
        let host = hostname().ok();
        let short_host = host.as_ref().and_then(|host| Some(host.split_once('.')?.0.to_owned()));
        PrivateNames([host, short_host, realname().ok(), username().ok()].into_iter().flatten().collect())
    }
}

pub fn redact(report: Report, names: &PrivateNames) -> Result<Report, Failure> {
    let mut report = Report { helpdesk: None, ..report };
    if !report.redacted {
        report.sides.iter_mut().for_each(|side| side.route_marks = side.route_marks.or(Some(side.marks())));
    }
    report.sides.iter_mut().for_each(|side| side.needs_secrets |= side.source.name.contains('?'));
    // As one tree of JSON, a hundred thousand requests would take a gigabyte.
    let requests: Vec<Vec<LoadRequest>> = report.sides.iter_mut().map(take_requests).collect();
    let mut json = serde_json::to_value(report).map_err(internal)?;
    newer::put_back(&mut json);
    let scrubber = Scrubber::new(&json, names);
    scrub(&mut json, &Shape::of_report(), ("", ""), &scrubber)?;
    let mut report = Report { redacted: true, ..saved::from_json(json)? };
    for (side, requests) in report.sides.iter_mut().zip(requests) {
        let Some(load) = &mut side.load else { continue };
        for request in requests {
            let mut json = serde_json::to_value(request).map_err(internal)?;
            scrub(&mut json, &Shape::named("LoadRequest"), ("", ""), &scrubber)?;
            load.requests.push(serde_json::from_value(json).map_err(internal)?);
        }
    }
    Ok(report)
}

/// They stay where a newer version's parts may have to be put back among them.
fn take_requests(side: &mut Side) -> Vec<LoadRequest> {
    let load = side.load.as_mut().filter(|_| side.newer.is_empty());
    load.map(|load| std::mem::take(&mut load.requests)).unwrap_or_default()
}

fn internal(error: serde_json::Error) -> Failure {
    FailureKind::Internal.about(error)
}

/// The type that holds a value, and the field.
type Place<'a> = (&'a str, &'a str);

fn scrub(value: &mut Value, shape: &Shape, place: Place, scrubber: &Scrubber) -> Result<(), Failure> {
    match value {
        Value::String(text) if !shape.is_code() => *text = scrubbed(text, place, scrubber),
        Value::String(code) if !shape.knows_code(code) && !looks_like_a_code(code) => *code = HIDDEN.into(),
        Value::Array(items) => {
            items.truncate((0..items.len()).take_while(|&index| shape.item(index).is_some()).count());
            for (index, item) in items.iter_mut().enumerate() {
                shape.item(index).map_or(Ok(()), |shape| scrub(item, &shape, place, scrubber))?;
            }
        }
        Value::Object(_) if shape.name == "PacketLog" => {
            let packets = serde_json::from_value(value.take()).map_err(internal)?;
            let packets = log::rewrite(&packets, |address| scrubber.address(address))?;
            *value = serde_json::to_value(packets).map_err(internal)?;
        }
        Value::Object(fields) => {
            // Nothing is known of what a newer version's field holds, so only a figure may stay.
            fields.retain(|name, value| shape.field(name).is_some() || is_figure(name, value, shape));
            let done = scrub_together(fields, shape.name, scrubber);
            for (name, value) in fields.iter_mut().filter(|(name, _)| !done.contains(&name.as_str())) {
                shape
                    .field(name)
                    .map_or(Ok(()), |field| scrub(value, &field, (shape.name, name), scrubber))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn is_figure(name: &str, value: &Value, holder: &Shape) -> bool {
    let is_measured = holder.name == "Figures" || UNITS.iter().any(|unit| name.ends_with(unit));
    value.is_number() && is_measured && looks_like_a_code(name)
}

/// Where one field tells how to treat another. Returns the fields that need nothing more.
fn scrub_together(fields: &mut Fields, holder: &str, scrubber: &Scrubber) -> &'static [&'static str] {
    let text = |name: &str| fields.get(name).and_then(Value::as_str).unwrap_or_default();
    match holder {
        "Header" if text("name").eq_ignore_ascii_case("server-timing") => {
            let figures = scrubber.names(&secrets::server_timing(text("value")));
            fields.insert("value".into(), figures.into());
            &["value"]
        }
        // Security software names its own authority after the machine. A logged certificate is public anyway.
        "Certificate" if fields.get("publicly_logged") == Some(&Value::Bool(true)) => &["subject", "issuer"],
        // A public router's address tells the user's provider and town.
        "PathHop" => {
            fields.insert("address".into(), Value::Null);
            &[]
        }
        "Load" => {
            fields.remove("pictures");
            &[]
        }
        // A control's label is the page's own content, such as a patient's name.
        "UserAction" => {
            fields.extend(["name", "control"].map(|name| (name.into(), Value::Null)));
            &[]
        }
        "Context" => {
            fields.insert("dns_servers".into(), Value::Array(Vec::new()));
            &[]
        }
        // Reports of the first release hold whatever was pasted and not understood, as the name and the detail.
        "Side"
            if fields.get("error").is_some_and(|error| error["code"] == FailureKind::BadAddress.code()) =>
        {
            for (record, field) in [("source", "name"), ("error", "detail")] {
                fields
                    .get_mut(record)
                    .and_then(|record| record.get_mut(field))
                    .into_iter()
                    .for_each(|text| *text = "".into());
            }
            &[]
        }
        _ => &[],
    }
}

fn scrubbed(text: &str, place: Place, scrubber: &Scrubber) -> String {
    match place {
        // People name adapters after themselves, and some names hold the hardware address.
        ("ProxyUse", "address") | ("Interface", "name") => HIDDEN.into(),
        // A version such as 10.0.19.1 is no address.
        ("Report", "version") | ("Context", "os") | (_, "recorded_by") => secrets::without_credentials(text),
        // They were typed in order to be known, though they may be the account's name too.
        ("RanBy", _) => scrubber.impersonal(text),
        ("Report", "ticket") if !text.contains([' ', '/']) => scrubber.impersonal(text),
        ("Report", "ticket") => scrubber.url(text),
        ("Header", "name") | (_, "media_type" | "method" | "protocol" | "auto_tuning") => {
            scrubber.impersonal(text)
        }
        ("Report", "note") | ("Header", "value") | ("Certificate", _) => scrubber.text(text),
        _ => match (text.parse::<SocketAddr>(), text.parse::<IpAddr>()) {
            (Ok(end), _) => SocketAddr::new(scrubber.address(end.ip()), end.port()).to_string(),
            (_, Ok(ip)) if place.1 != "host" => scrubber.address(ip).to_string(),
            _ if text.contains("://") => scrubber.url(text),
            _ => scrubber.host(text),
        },
    }
}
