use super::{assert_nothing_is_left, lab_with, visit};
use burstscope_lab::PORTAL;
use burstscope_model::{CaveatKind, FailureKind};

#[test]
fn without_a_browser_the_page_is_downloaded_and_the_steps_to_a_har_are_given() {
    need_lab!();
    let lab = lab_with(|_| ());
    for (program, kind) in
        [("no-such-browser", FailureKind::NoBrowser), ("false", FailureKind::BrowserFailed)]
    {
        let side = visit(&lab, &[PORTAL, "--browser", program]);
        assert_eq!(side.error.as_ref().unwrap().code, kind);
        assert!(side.response().unwrap().status == 200 && side.has_caveat(CaveatKind::OnlyDocument));
    }
    let output = lab.page(&[PORTAL]).env("BURSTSCOPE_BROWSER", "no-such-browser").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("No Edge, Chrome or Chromium") && text.contains("chrome://net-export"), "{text}");
    assert_eq!(output.status.code(), Some(1));
    assert_nothing_is_left(&lab);
}

#[test]
fn a_forbidding_policy_is_named_and_obeyed() {
    need_lab!();
    let lab = lab_with(|_| ());
    // An overlay keeps the policies to the client's own mount namespace.
    let script = r#"mount -t tmpfs none policies; cd policies; mkdir upper work
        for browser in chromium opt/chrome opt/edge; do
          mkdir -p upper/$browser/policies/managed
          echo '{"RemoteDebuggingAllowed": false}' >upper/$browser/policies/managed/office.json
        done
        cp /etc/resolv.conf upper
        mount -t overlay -o lowerdir=/etc,upperdir=upper,workdir=work none /etc"#;
    lab.lab.client.script(&format!("cd {}; mkdir policies; {script}", lab.lab.path("").display())).unwrap();
    let failure = visit(&lab, &[PORTAL]).error.unwrap();
    assert_eq!(failure.code, FailureKind::BrowserForbidden);
    assert!(failure.detail.contains("RemoteDebuggingAllowed"));
    assert_eq!(lab.requests().len(), 1);
}
