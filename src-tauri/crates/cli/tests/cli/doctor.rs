use crate::{Scratch, command, text};
use burstscope_doctor::{Examination, Facility, Status};

fn doctor(scratch: &Scratch, data: &str, flags: &[&str]) -> std::process::Output {
    let mut doctor = command();
    doctor.arg("doctor").args(flags).env("XDG_DATA_HOME", data);
    doctor.env("BURSTSCOPE_BROWSER", scratch.path("no-browser")).output().unwrap()
}

#[test]
fn a_download_works_and_a_missing_browser_is_absent_and_not_failed() {
    let scratch = Scratch::new();
    let output = doctor(&scratch, &scratch.path("data"), &["--json"]);
    let examination: Examination = serde_json::from_slice(&output.stdout).unwrap();
    let facilities: Vec<_> = examination.checks.iter().map(|check| check.facility).collect();
    assert_eq!(facilities, Facility::ALL);
    let status =
        |facility| examination.checks.iter().find(|check| check.facility == facility).unwrap().status;
    assert_eq!(
        [Facility::Download, Facility::DataFolder].map(status),
        [Status::Works; 2],
        "{examination:#?}"
    );
    assert_eq!(status(Facility::Browser), Status::Absent);
    // Wine has none of these.
    if cfg!(target_os = "linux") {
        let kernels = [Facility::SocketFigures, Facility::SenderFigures, Facility::ProbesV4];
        assert_eq!(kernels.map(status), [Status::Works; 3], "{examination:#?}");
        assert_eq!(output.status.code(), Some(0), "{examination:#?}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux takes the data folder from the environment")]
fn a_failure_gives_status_1_and_its_consequence_but_no_path() {
    let scratch = Scratch::new();
    let output = doctor(&scratch, &scratch.file("private-name", ""), &[]);
    let said = text(&output.stdout);
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("FAILED Folder for the history not a directory"), "{said}");
    assert!(said.contains("Tests are not kept") && !said.contains("private-name"), "{said}");
}
