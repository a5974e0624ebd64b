use crate::{capped_lab, lab_with};
use burstscope_lab::{Lab, SITE};
use burstscope_model::{Cause, Figure};
use std::process::Command;

fn export(lab: &Lab, to: &str, flags: &[&str], with_keys: bool) -> bool {
    let mut command = lab.burstscope();
    command.arg("export").arg(lab.path("report.json")).arg("--to").arg(lab.path(to)).args(flags);
    command.envs(with_keys.then(|| ("SSLKEYLOGFILE", lab.path("keys")))).output().unwrap().status.success()
}

fn tshark(lab: &Lab, filter: &str, field: &str) -> String {
    let output = Command::new("tshark")
        .arg("-r")
        .arg(lab.path("out.pcapng"))
        .args(["-n", "-Y", filter, "-T", "fields", "-e", field])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn tshark_opens_the_pcapng_and_can_read_it_only_when_keys_were_asked_for() {
    need_lab!();
    let lab = capped_lab();
    std::fs::write(lab.path("keys"), "CLIENT_RANDOM 00ff someone-elses-key\n").unwrap();
    let mut command = lab.burstscope();
    command.env("SSLKEYLOGFILE", lab.path("keys"));
    let report = lab.report(command, &["fetch", SITE]).unwrap();
    std::fs::write(lab.path("report.json"), serde_json::to_vec(&report).unwrap()).unwrap();
    let side = &report.sides[0];
    let window = side.finding(Cause::SendWindow).and_then(|cap| cap.figures.get(Figure::Window));
    assert!(window.is_some_and(|window| crate::CAPPED_WINDOW.contains(&window)), "{:?}", side.findings);
    let finding = format!("sends at most {:.0} KB", window.unwrap() / 1024.0);

    assert!(export(&lab, "out.pcapng", &["--tls-keys"], true));
    assert!(tshark(&lab, "http2.headers.path", "http2.headers.path").contains("/file"));
    assert!(
        !String::from_utf8_lossy(&std::fs::read(lab.path("out.pcapng")).unwrap()).contains("someone-elses")
    );
    for (flags, with_keys) in [(&[][..], false), (&[], true), (&["--redact"], true)] {
        assert!(export(&lab, "out.pcapng", flags, with_keys));
        assert_eq!(tshark(&lab, "frame.cap_len > ip.hdr_len + tcp.hdr_len", "frame.number"), "");
        assert!(
            !String::from_utf8_lossy(&std::fs::read(lab.path("out.pcapng")).unwrap())
                .contains("TRAFFIC_SECRET")
        );
        assert!(tshark(&lab, "frame.comment", "frame.comment").contains(&finding));
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_as_it_was() {
    need_lab!();
    let lab = lab_with(|_| ());
    std::fs::write(lab.path("report.json"), serde_json::to_vec(&crate::report_of(&lab)).unwrap()).unwrap();
    let small = lab.path("small");
    let small = small.display();
    assert!(export(&lab, "whole.html", &[], false));
    let old = lab.path("old.html");
    let old = old.display();
    std::fs::write(lab.path("old.html"), &std::fs::read(lab.path("whole.html")).unwrap()[..1000]).unwrap();
    lab.client
        .script(&format!("mkdir {small}; mount -t tmpfs -o size=16k none {small}; cp {old} {small}/out.html"))
        .unwrap();
    assert!(!export(&lab, "small/out.html", &[], false));
    lab.client.script(&format!("cmp {old} {small}/out.html; [ \"$(ls -A {small})\" = out.html ]")).unwrap();
}
