//! Who else has it, on twelve reports from the labs for each situation.

use crate::{Scratch, run, text};
use burstscope_model::{RanBy, Report};
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use serde_json::{Value, json};

fn folder(name: &str) -> String {
    format!("{}/../../../tests/reports/groups/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The answer and its factor.
fn named(folder: &str) -> Value {
    let group: Value = serde_json::from_slice(&run(&["show", folder, "--json"]).stdout).unwrap();
    json!([group["answer"], group["split"]["factor"]["kind"]])
}

/// A copy of a situation's reports, with `change` made to every `step`th.
fn changed(name: &str, step: usize, change: impl Fn(Report) -> Report) -> Scratch {
    let scratch = Scratch::new();
    for (index, file) in std::fs::read_dir(folder(name)).unwrap().enumerate() {
        let report = saved::read(&file.unwrap().path()).unwrap();
        let report = if index % step == 0 { change(report) } else { report };
        scratch.file(&format!("{index}.json"), saved::to_json(&report));
    }
    scratch
}

#[test]
fn what_the_slow_ones_share_is_named_whether_none_some_or_all_are_redacted() {
    for (name, expected) in [
        ("vpn", json!(["shared", "vpn"])),
        ("proxy", json!(["shared", "proxy"])),
        ("node", json!(["shared", "address"])),
        ("site", json!(["site", null])),
        ("nothing", json!(["different_causes", null])),
    ] {
        assert_eq!(named(&folder(name)), expected);
        for step in [1, 2] {
            let hidden = changed(name, step, |report| redact(report, &PrivateNames(vec![])).unwrap());
            assert_eq!(named(&hidden.path("")), expected);
        }
    }
}

#[test]
fn a_redacted_report_matches_its_proxy_without_naming_it() {
    let hidden = changed("proxy", 2, |report| redact(report, &PrivateNames(vec![])).unwrap());
    let output = run(&["show", &hidden.path(""), "--json", "--redact"]);
    assert!(!text(&output.stdout).contains("192.168.77"));
    let group: Value = serde_json::from_slice(&output.stdout).unwrap();
    let members = group["members"].as_array().unwrap().iter();
    let marks: Vec<u64> = members.filter_map(|member| member["proxy"]["mark"].as_u64()).collect();
    assert_eq!(marks, [marks[0]; 4]);
}

#[test]
fn names_stay_text_a_damaged_file_is_named_and_only_an_earlier_export_is_replaced() {
    let name = Some("=1+1</script><img src=x>".to_owned());
    let ran_by = Some(RanBy { name, location: None, utc_offset_minutes: 0 });
    let reports = changed("vpn", 12, |report| Report { ran_by: ran_by.clone(), ..report });
    let export = |to: &str| run(&["show", &reports.path(""), "--to", &reports.path(to)]);
    for to in ["all.html", "all.csv", "all.html", "all.csv"] {
        assert!(export(to).status.success());
    }
    let [page, table] = ["all.html", "all.csv"].map(|it| std::fs::read_to_string(reports.path(it)).unwrap());
    assert!(!page.contains("<img src=x") && table.contains("\n'=1+1") && table.lines().count() == 13);

    reports.file("mine.csv", "a,b");
    assert_eq!(export("mine.csv").status.code(), Some(1));
    reports.file("cut.json", r#"{"format":1,"#);
    let output = export("all.csv");
    assert!(
        output.status.code() == Some(1) && text(&output.stdout).contains("cut.json (The report is damaged)")
    );
}
