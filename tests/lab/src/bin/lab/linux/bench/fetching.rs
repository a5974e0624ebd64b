//! Whether measuring slows the download: Burstscope with capture on, against curl.

use super::{lab_of, tell, wired};
use anyhow::{Result, ensure};
use burstscope_lab::{HEALTHY, Lab, SITE, Scenario, Setup, Variety, keep_to, processors};
use burstscope_model::{CaveatKind, Evidence, Figure};
use burstscope_verdicts::stats::median;

/// Medians, in milliseconds.
struct Times {
    total: f64,
    /// The TLS handshake is where a client's own computing shows.
    without_tls: f64,
}

impl Times {
    /// From each run's total and handshake.
    fn of(runs: &[(f64, f64)]) -> Times {
        Times {
            total: median(runs.iter().map(|(total, _)| *total)),
            without_tls: median(runs.iter().map(|(total, tls)| total - tls)),
        }
    }

    fn beside(&self, curl: &Times) -> String {
        let (ratio, without_tls) = (self.total / curl.total, self.without_tls / curl.without_tls);
        format!("{:.1} ms, {ratio:.3} of curl's; {without_tls:.3} without the handshakes", self.total)
    }
}

/// Our times, curl's, and all the packets that our captures dropped.
fn in_turn(lab: &Lab, runs: usize) -> Result<(Times, Times, f64)> {
    let (mut ours, mut curls, mut drops) = (Vec::new(), Vec::new(), 0.0);
    let mut curl = lab.client.command("curl");
    // curl loads OpenSSL inside its first handshake, and we set rustls up before ours. So curl first asks
    // another site for its headers, which spares the timed fetch no look-up and no round trip.
    let quiet = ["-sSf", "-o", "/dev/null", "--cacert"];
    curl.args(quiet).arg(lab.path("ca.pem")).args(["--head", HEALTHY, "--next"]);
    curl.args(quiet).arg(lab.path("ca.pem")).args([
        "-w",
        "[%{time_connect}, %{time_appconnect}, %{time_total}]",
        SITE,
    ]);
    for _ in 0..runs {
        let [connected, secured, ended]: [f64; 3] = serde_json::from_slice(&curl.output()?.stdout)?;
        curls.push((ended * 1e3, (secured - connected) * 1e3));
        let side = lab.report(lab.burstscope(), &["fetch", SITE, "--max-size", "2000"])?.sides.remove(0);
        let dropped = side.caveats.iter().find(|caveat| caveat.kind == CaveatKind::CaptureDrops);
        ensure!(
            side.error.is_none() && (side.evidence == Evidence::Packets || dropped.is_some()),
            "{:?}",
            side.caveats
        );
        drops += dropped.and_then(|caveat| caveat.figures.get(Figure::Count)).unwrap_or(0.0);
        // On a fast path the application finishes after the wire does, and curl's time is the application's.
        ours.push((
            side.phases.total_ms.max(side.hops[0].end_ms).0,
            side.phases.tls_ms.unwrap_or_default().0,
        ));
    }
    Ok((Times::of(&ours), Times::of(&curls), drops))
}

/// A real network and its servers take no turns on the client's processor. Where the lab's do, a client waits
/// for the link's thread to finish a burst, and how it then acknowledges decides what a small send buffer carries.
fn apart<T>(setup: &Setup, measure: impl FnOnce(&Lab) -> Result<T>) -> Result<T> {
    let all = processors()?;
    ensure!(all.len() >= 2, "this benchmark needs two processors");
    let (far, near) = all.split_at(all.len() / 2);
    keep_to(far)?;
    let lab = lab_of(setup)?;
    keep_to(near)?;
    let measured = measure(&lab);
    keep_to(&all)?;
    measured
}

pub fn total_time() -> Result<()> {
    const RUNS: usize = 31;
    for scenario in ["small_page", "nothing_wrong", "send_buffer", "fixed_window", "narrow_link"] {
        let setup = Scenario::named(scenario)?.draw(Variety::Typical)?.faulty;
        let (ours, curl, _) = apart(&setup, |lab| in_turn(lab, RUNS))?;
        let is_close = (ours.total / curl.total - 1.0).abs() <= 0.03;
        tell(Some(is_close), &format!("{scenario}: {} (goal: within 3%)", ours.beside(&curl)));
    }
    Ok(())
}

pub fn large_download() -> Result<()> {
    const SIZE: f64 = 1e9;
    for (name, mbit, offload) in
        [("1 Gbit/s", 1000.0, true), ("1 Gbit/s, no offload", 1000.0, false), ("unshaped", 0.0, true)]
    {
        let (ours, curl, drops) = in_turn(&lab_of(&wired(mbit, offload, SIZE))?, 5)?;
        let (speed, ratio) = (SIZE * 8e-3 / ours.total, curl.total / ours.total);
        let text = format!("{name}: {speed:.0} Mbit/s, {ratio:.3} of curl's speed, {drops} drops");
        match mbit > 0.0 {
            true => tell(Some(ratio >= 0.97 && drops == 0.0), &format!("{text} (goal: 0.97, none)")),
            false => tell(None, &text),
        }
    }
    Ok(())
}
