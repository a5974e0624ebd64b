//! Remakes the captures that the tests read, and the report behind "See an example".

use anyhow::{Result, ensure};
use burstscope_lab::{HEALTHY, Lab, Recorder, SITE, Scenario, Vantage, Variety, fetch_with_other_client};
use std::path::Path;
use std::process::Command;

/// Scenarios whose look-alikes differ when seen from the sender.
const ALSO_AT_SERVER: [&str; 6] =
    ["send_buffer", "receive_buffer", "random_loss", "token_bucket", "narrow_link", "think_time"];

pub fn remake() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = root.join("tests/recordings");
    std::fs::create_dir_all(&folder)?;
    // Each is named for its scenario and its true causes, which is all that the tests need to know.
    for scenario in Scenario::all()? {
        let causes = scenario.causes.iter().map(|cause| cause.code()).collect::<Vec<_>>().join("+");
        for (vantage, suffix) in [(Vantage::Client, ""), (Vantage::Server, "-at-server")] {
            if vantage == Vantage::Client || ALSO_AT_SERVER.contains(&&*scenario.name) {
                let lab = Lab::of_draw(&scenario.draw(Variety::Typical)?)?;
                record(
                    &lab,
                    vantage,
                    &folder.join(format!("{}{suffix}.{causes}.pcap", scenario.name)),
                    || fetch_with_other_client(&lab),
                )?;
            }
        }
    }
    let lab = Lab::of_scenario("nothing_wrong")?;
    lab.client.script("echo 4096 65536 65536 >/proc/sys/net/ipv4/tcp_wmem")?;
    let upload = format!(
        "head -c 2000000 /dev/zero | curl -sS --http1.1 -H Expect: --cacert {} --data-binary @- https://site.test/upload",
        lab.path("ca.pem").display()
    );
    record(&lab, Vantage::Client, &folder.join("upload.send_window.pcap"), || lab.client.script(&upload))?;

    let lab = Lab::of_scenario("send_buffer")?;
    let twice = format!(
        "curl -sS --cacert {} --rate 24/m -o /dev/null -o /dev/null {SITE} {SITE}",
        lab.path("ca.pem").display()
    );
    record(&lab, Vantage::Client, &folder.join("two-requests.send_window.pcap"), || {
        lab.client.script(&twice)
    })?;
    let mut example = lab.report(lab.burstscope(), &["compare", SITE, HEALTHY])?;
    example.sides.iter_mut().for_each(|side| side.context = None);
    Ok(std::fs::write(root.join("static/example.json"), serde_json::to_vec(&example)?)?)
}

fn record(lab: &Lab, vantage: Vantage, file: &Path, fetch: impl FnOnce() -> Result<()>) -> Result<()> {
    let recorder = Recorder::start(lab, vantage, file)?;
    fetch()?;
    recorder.finish()?;
    ensure!(Command::new("gzip").arg("-9nf").arg(file).status()?.success(), "gzip failed");
    Ok(())
}
