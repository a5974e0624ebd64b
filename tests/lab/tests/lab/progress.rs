//! Long work shows how far it is on a terminal, which `script` provides.

use crate::lab_with;
use burstscope_lab::{SITE, Synthetic};

#[test]
fn a_terminal_shows_how_far_a_file_or_the_runs_have_got() {
    need_lab!();
    let lab = lab_with(|_| ());
    let file = std::fs::File::create(lab.path("long.pcap")).unwrap();
    Synthetic { connections: 1, segments: 10_000, lose_every: None }.write(&file).unwrap();
    let shown = |arguments: &str| {
        let mut terminal = lab.client.command("script");
        terminal.env("PROGRAM", lab.program("burstscope")).env("LAB", lab.path("")).env("SHELL", "/bin/sh");
        terminal.args(["-qec", &format!("cd \"$LAB\" && \"$PROGRAM\" {arguments} >/dev/null"), "/dev/null"]);
        String::from_utf8(terminal.output().unwrap().stdout).unwrap()
    };
    for reading in ["analyze long.pcap", "connections long.pcap", "show long.pcap long.pcap"] {
        assert!(shown(reading).contains('%'), "{reading}");
    }
    assert!(shown(&format!("fetch {SITE} --runs 2 --ca-file ca.pem")).contains("A  2/2"));
}
