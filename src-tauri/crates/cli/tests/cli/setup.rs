//! The administrator's preset, the log, and what a report says about itself.

use crate::servers::{Server, response};
use crate::{Scratch, command, run, text};
use burstscope_helpdesk::link;
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use std::process::{Command, Output};

fn with_preset(preset: &str, mut command: Command, arguments: &[&str]) -> Output {
    let scratch = Scratch::new();
    // As Windows PowerShell's `>` writes it.
    let text = format!("\u{feff}{}", preset.replace('\n', "\r\n"));
    let file =
        scratch.file("preset.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    command.env("BURSTSCOPE_PRESET", file).args(arguments).output().unwrap()
}

fn site() -> Server {
    Server::saying(response("200 OK", "", "file"))
}

#[test]
fn a_preset_gives_the_second_site_and_the_helpdesk() {
    let (slow, quick) = (site(), site());
    let preset = format!("compare_with = {}\nhelpdesk_address = IT <it@corp.test>\n", quick.url("/quick"));
    let output = with_preset(&preset, command(), &["compare", &slow.url("/"), "--json"]);
    let report = saved::parse(&output.stdout).unwrap();
    assert_eq!(report.sides[1].source.name, quick.url("/quick"));
    assert_eq!(report.helpdesk.unwrap().address, "it@corp.test");
    assert_eq!(with_preset("", command(), &["compare", &slow.url("/")]).status.code(), Some(2));

    let reply_to = |more: &[&str]| {
        let output = with_preset(&preset, command(), &[&["request", "a.test"], more].concat());
        link::read(&text(&output.stdout)).unwrap().helpdesk.unwrap().address
    };
    assert_eq!([reply_to(&[]), reply_to(&["--helpdesk", "me@corp.test"])], ["it@corp.test", "me@corp.test"]);
}

#[test]
fn a_presets_language_gives_way_to_the_users() {
    let complaint = |command| text(&with_preset("language = zh", command, &["show", "no-such-file"]).stderr);
    assert!(complaint(Command::new(env!("CARGO_BIN_EXE_burstscope"))).contains("无法"));
    assert!(complaint(command()).contains("cannot be read"));
}

#[test]
fn a_wrong_preset_is_told_and_keeps_nobody_from_testing() {
    let tested = with_preset("\nlanguge = zh", command(), &["fetch", &site().url("/"), "--json"]);
    assert!(tested.status.success() && saved::parse(&tested.stdout).is_ok());
    let checked = with_preset("\nlanguge = zh", command(), &["preset"]);
    assert_eq!(checked.status.code(), Some(1));
    for output in [tested, checked] {
        assert_eq!(text(&output.stderr).matches("line 2: “languge” is not a setting").count(), 1);
    }
}

#[test]
fn the_log_tells_each_step_and_no_secret() {
    let proxy = Server::start(|request, mut socket| {
        let reply = match request.contains("/first") {
            true => response("302 Found", "Location: /hush1/next?sig=hush2\r\nSet-Cookie: id=hush3\r\n", ""),
            false => response("200 OK", "", "hush4"),
        };
        let _ = std::io::Write::write_all(&mut socket, reply.as_bytes());
    });
    let (scratch, through) = (Scratch::new(), format!("http://ann:hush5@127.0.0.1:{}", proxy.port));
    let log = scratch.path("log.txt");
    let pasted = "curl 'http://bob:hush6@site.test/first?q=hush7' -b 'a=hush8' -H 'X-Key: hush9'";
    assert!(
        run(&["fetch", pasted, "--proxy", &through, "--ticket", "hush10", "--log", &log]).status.success()
    );
    assert!(proxy.requests().contains("hush9") && proxy.requests().contains("hush2"));
    assert_eq!(run(&["fetch", "hush11 ://", "--log", &log]).status.code(), Some(1));

    let log = std::fs::read_to_string(log).unwrap();
    for step in ["started", "site.test", "Connected", "status=302", "status=200", "concluded", "bad_address"]
    {
        assert!(log.contains(step), "no {step} in {log}");
    }
    // Nothing was left for the scrubber to hide, either.
    assert!(!log.contains("hush") && !log.contains("redacted"), "{log}");
}

#[test]
fn redaction_leaves_who_ran_it_and_where_as_they_typed_it() {
    let url = site().url("/");
    let names =
        ["--label", " Wei  Zhang's\nlaptop", "--ran-by", "Wei Zhang", "--ran-at", "Shanghai 10.1.2.3"];
    let arguments = [&["fetch", &url, "--json"], &names[..]].concat();
    let report =
        saved::parse(&with_preset("helpdesk_address = it@corp.test", command(), &arguments).stdout).unwrap();
    assert_eq!(report.sides[0].label.as_deref(), Some("Wei Zhang's laptop"));
    let hidden = redact(report, &PrivateNames(vec!["Wei Zhang".into()])).unwrap();
    assert!(!saved::to_json(&hidden).contains("corp.test"));
    let ran_by = hidden.ran_by.unwrap();
    assert_eq!([ran_by.name.unwrap(), ran_by.location.unwrap()], ["Wei Zhang", "Shanghai redacted"]);
    assert_eq!(hidden.sides[0].label.as_deref(), Some("redacted's laptop"));
}
