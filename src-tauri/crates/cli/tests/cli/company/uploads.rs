use super::failure;
use super::lab::{FILE_SIZE, Lab};
use burstscope_model::FailureKind;
use burstscope_wording::{Language, explain};

/// nginx's WebDAV ignores `If-None-Match`.
#[test]
fn neither_an_upload_nor_its_offered_command_replaces_a_file_on_nginx() {
    let mut lab = Lab::new();
    let [port] = lab.start_nginx(["dav_methods PUT;"]);
    let upload = |words: &str| {
        lab.side_of(&mut lab.testing("upload", &format!("https://127.0.0.1:{port}/{words} --size 0.2")))
    };
    let size = |name: &str| lab.path(name).metadata().unwrap().len() as usize;
    assert_eq!((failure(&upload("file")), size("file")), (Some(FailureKind::WouldReplace), FILE_SIZE));

    assert_eq!((failure(&upload("new")), size("new")), (None, 200_000));
    lab.write("new", "since then somebody's work");
    let report = burstscope_saved::read(&lab.path("report.json")).unwrap();
    let commands = explain(&report, Language::English).sides.remove(0).commands;
    let curl = commands.into_iter().map(|it| it.value).find(|it| it.starts_with("head")).unwrap();
    lab.script(&format!(
        "{curl} --cacert ca.pem --noproxy '*'; [ $(cat burstscope-filler*.bin | wc -c) = 200000 ]"
    ));
    assert_eq!(lab.read("new"), "since then somebody's work");

    assert_eq!((failure(&upload("file --replace")), size("file")), (None, 200_000));
}
