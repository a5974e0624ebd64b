use super::{assert_nothing_is_left, lab_with, load_of, visit};
use burstscope_lab::PORTAL;
use burstscope_model::{Cause, CaveatKind, FailureKind, Figure};

#[test]
fn dialogs_pop_ups_and_a_download_end_with_a_result() {
    need_lab!();
    let lab = lab_with(|portal| {
        portal.extra = "<a id=file href=/report.zip download></a><script>
             onbeforeunload = (event) => event.preventDefault();
             alert('Hello'); if (confirm('Delete all?')) fetch('/deleted'); open('/frame'); file.click()</script>"
            .into();
    });
    let side = visit(&lab, &[PORTAL]);
    let count = |kind| side.caveats.iter().find(|caveat| caveat.kind == kind)?.figures.get(Figure::Count);
    let counts = [CaveatKind::PageDialogs, CaveatKind::PagePopUps, CaveatKind::PageDownload].map(count);
    assert_eq!((counts, &side.error), ([2.0, 1.0, 1.0].map(Some), &None));
    assert!(load_of(&side).warm.is_some());
    assert!(lab.requests().iter().all(|asked| asked.path != "/deleted"));
    assert!(!lab.lab.path("home/Downloads/report.zip").exists());
    assert_nothing_is_left(&lab);
}

#[test]
fn a_script_that_never_ends_is_named_when_the_time_is_up() {
    need_lab!();
    let lab = lab_with(|portal| portal.script_ms = 1_000_000);
    let side = lab.report(&[PORTAL, "--max-time", "8"]).unwrap().sides.remove(0);
    assert!(load_of(&side).is_cut_short);
    assert_eq!(side.verdict.cause, Cause::ScriptTime, "{:?}", side.findings);
    assert_nothing_is_left(&lab);
}

#[test]
fn a_page_that_never_comes_fails_with_the_reason() {
    need_lab!();
    let failure = visit(&lab_with(|_| ()), &["https://missing.test/"]).error.unwrap();
    assert_eq!(failure.code, FailureKind::PageFailed);
    assert!(failure.detail.contains("NAME_NOT_RESOLVED"), "{failure:?}");
}

#[test]
fn a_page_that_writes_to_its_console_is_still_waited_for() {
    need_lab!();
    let lab = lab_with(|portal| {
        portal.extra = "<script>setInterval(() => { console.log('tick'); throw 'tock' }, 50)</script>".into();
        portal.think_ms = [("api/orders".into(), 4000)].into();
    });
    let side = visit(&lab, &[PORTAL]);
    assert!((4000.0..120_000.0).contains(&side.phases.total_ms.0), "{:?}", side.phases);
    assert!(side.finding(Cause::ServerWait).is_some(), "{:?}", side.findings);
}
