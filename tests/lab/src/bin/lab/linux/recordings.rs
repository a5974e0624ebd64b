//! Remakes the captures of other clients that the tests read.

use anyhow::{Result, ensure};
use burstscope_lab::{Lab, PageLab, Recorder, SITE, Scenario, Vantage, Variety, fetch_with_other_client};
use std::path::Path;
use std::process::Command;

pub fn remake_captures() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = root.join("tests/recordings");
    // Those that are there are remade. Each is named for its scenario and its true causes.
    for scenario in Scenario::set("")? {
        let causes = scenario.causes.iter().map(|cause| cause.code()).collect::<Vec<_>>().join("+");
        for (vantage, suffix) in [(Vantage::Client, ""), (Vantage::Server, "-at-server")] {
            let file = folder.join(format!("{}{suffix}.{causes}.pcap", scenario.name));
            if file.with_extension("pcap.gz").exists() {
                let lab = Lab::of_draw(&scenario.draw(Variety::Typical)?)?;
                record(&lab, vantage, &file, || fetch_with_other_client(&lab).map(drop))?;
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

    // Chromium loads the page over HTTP/3 and over TCP in turn.
    let page = PageLab::start(&Scenario::named("contrasts/throttled_udp")?.draw(Variety::Typical)?.faulty)?;
    let load = || page.report(&[&page.address()]).map(drop);
    record(&page.lab, Vantage::Client, &folder.join("throttled-quic.pcap"), load)?;

    let lab = Lab::of_scenario("send_buffer")?;
    let twice = format!(
        "curl -sS --cacert {} --rate 24/m -o /dev/null -o /dev/null {SITE} {SITE}",
        lab.path("ca.pem").display()
    );
    record(&lab, Vantage::Client, &folder.join("two-requests.send_window.pcap"), || lab.client.script(&twice))
}

fn record(lab: &Lab, vantage: Vantage, file: &Path, fetch: impl FnOnce() -> Result<()>) -> Result<()> {
    let recorder = Recorder::start(lab, vantage, file)?;
    fetch()?;
    recorder.finish()?;
    ensure!(Command::new("gzip").arg("-9nf").arg(file).status()?.success(), "gzip failed");
    Ok(())
}
