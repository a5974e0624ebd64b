//! Reports as a later version might write them.

use crate::{Scratch, run, text};
use burstscope_history::History;
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use burstscope_wording::{Language, Tone, explain};
use serde_json::{Value, json};

/// A released report, with each field that this version has added to it.
fn known() -> Value {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/released/format-1.burstscope");
    serde_json::to_value(saved::read(path.as_ref()).unwrap()).unwrap()
}

fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, value)| pointers(value, format!("{at}/{name}"), found))
        }
        Value::Array(items) => {
            (0..2).zip(items).for_each(|(index, item)| pointers(item, format!("{at}/{index}"), found))
        }
        _ => {}
    }
    found.push(at);
}

/// Without the long lists, which only repeat their first items.
fn small() -> Value {
    fn shorten(value: &mut Value) {
        match value {
            Value::Array(items) => {
                items.truncate(3);
                items.iter_mut().for_each(shorten)
            }
            Value::Object(fields) => {
                fields.get_mut("packets").filter(|log| log.is_object()).map(Value::take);
                fields.values_mut().for_each(shorten)
            }
            _ => {}
        }
    }
    let mut report = known();
    shorten(&mut report);
    report
}

fn opened(json: &Value) -> burstscope_model::Report {
    saved::parse(json.to_string().as_bytes()).unwrap()
}

fn saved_again(report: &burstscope_model::Report) -> Value {
    serde_json::from_str(&saved::to_json(report)).unwrap()
}

#[test]
fn an_unknown_code_or_field_at_any_place_survives_and_is_mentioned() {
    let (whole, mut places, mut codes) = (small(), Vec::new(), 0);
    pointers(&whole, String::new(), &mut places);
    for at in places {
        let mut json = whole.clone();
        match json.pointer_mut(&at).unwrap() {
            Value::Object(fields) => _ = fields.insert("novel".into(), json!({"a/b~": [1, "x", null]})),
            Value::String(code) => *code = "novel".into(),
            _ => continue,
        }
        match serde_json::from_value::<burstscope_model::Report>(json.clone()) {
            Err(error) if error.to_string().contains("variant") => codes += 1,
            // Free text, or an address.
            _ if json.pointer(&at).unwrap().is_string() => continue,
            _ => {}
        }
        let report = opened(&json);
        assert_eq!(saved_again(&report), json, "{at}");
        let summary = explain(&report, Language::English).answer.notes.join(" ");
        assert!(summary.contains("needs a newer Burstscope, and is not shown (novel)"), "{at}: {summary}");
    }
    assert!(codes > 20, "{codes}");
}

fn with_a_new_cause() -> Value {
    let mut json = known();
    let side = &mut json["sides"][0];
    side["verdict"]["cause"] = "solar_flare".into();
    side["findings"][0]["cause"] = "solar_flare".into();
    side["findings"][0]["host"] = "10.9.8.7".into();
    side["findings"][0]["figures"]["flux_rate"] = 7.5.into();
    side["phases"]["probe_ms"] = 12.5.into();
    side["route"] = json!({"routers": ["hush"], "hush.example": 1});
    side["hops"][0]["account"] = 20_240_607.into();
    json["comparison"]["parts"][0]["reason"] = "solar_flare".into();
    json["aaa_login"] = "hush ".repeat(5000).into();
    json
}

#[test]
fn a_new_cause_is_never_guessed_at() {
    let text = explain(&opened(&with_a_new_cause()), Language::English);
    let side = &text.sides[0];
    assert_eq!(
        (&*side.title, side.tone, &side.confidence),
        ("The cause needs a newer Burstscope", Tone::Unsure, &None)
    );
    assert!(text.actions.iter().all(|action| action.side != 0));
    assert!(text.parts.is_empty());

    let mut json = known();
    json["sides"][0]["findings"][0]["owner"] = "landlord".into();
    json["sides"][1]["error"] = json!({"code": "eaten", "detail": "x"});
    let text = explain(&opened(&json), Language::English);
    assert_eq!(text.sides[0].title, "The cause needs a newer Burstscope");
    assert_eq!((&*text.sides[1].title, text.sides[1].tone), ("This needs a newer Burstscope", Tone::Failed));
}

#[test]
fn every_way_out_and_back_in_keeps_it_whole() {
    let (json, scratch) = (with_a_new_cause(), Scratch::new());
    let from = scratch.file("newer.json", json.to_string());
    let shown = |path: &str| serde_json::from_slice::<Value>(&run(&["show", path, "--json"]).stdout).unwrap();
    for form in ["json", "burstscope", "html"] {
        let to = scratch.path(&format!("out.{form}"));
        assert!(run(&["export", &from, "--to", &to]).status.success());
        assert_eq!(saved::sniff(to.as_ref()), saved::Content::Report);
        let mut expected = json.clone();
        if form == "html" {
            assert!(text(&std::fs::read(&to).unwrap()).contains("The cause needs a newer Burstscope"));
            expected = json["sides"][0]["verdict"].clone();
        }
        let again = shown(&to);
        assert_eq!(if form == "html" { &again["sides"][0]["verdict"] } else { &again }, &expected, "{form}");
    }
    let output = run(&["show", &from]);
    assert!(output.status.success() && text(&output.stdout).contains("needs a newer Burstscope"));
    assert!(text(&run(&["show", &from, "--lang", "zh"]).stdout).contains("需要更新版本的 Burstscope"));

    let (history, report) = (History::at(scratch.0.path().join("history")), opened(&json));
    let id = history.add(&report).unwrap();
    history.replace(&id, &burstscope_model::Report { note: Some("mine".into()), ..report }).unwrap();
    let mut noted = json.clone();
    noted["note"] = "mine".into();
    assert_eq!(saved_again(&history.open(&id).unwrap()), noted);

    let copy = scratch.path("out.json");
    let compared: Value =
        serde_json::from_slice(&run(&["show", &copy, &copy, "--side", "B", "--side", "A", "--json"]).stdout)
            .unwrap();
    assert_eq!(compared["sides"][1], json["sides"][0]);
}

#[test]
fn redaction_keeps_new_codes_and_figures_and_nothing_else_that_is_new() {
    let hidden = saved_again(&redact(opened(&with_a_new_cause()), &PrivateNames(Vec::new())).unwrap());
    let (side, finding) = (&hidden["sides"][0], &hidden["sides"][0]["findings"][0]);
    assert_eq!(
        (&side["verdict"]["cause"], &finding["cause"]),
        (&json!("solar_flare"), &json!("solar_flare"))
    );
    assert_eq!((&finding["figures"]["flux_rate"], &side["phases"]["probe_ms"]), (&json!(7.5), &json!(12.5)));
    assert_eq!(finding["host"], "redacted");
    assert!(!hidden.to_string().contains("hush") && side["hops"][0].get("account").is_none());
}
