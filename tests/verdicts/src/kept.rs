//! A folder of kept draws: `truth.jsonl`, and for each a capture or a report, and what else its client left.

use crate::{Probe, System, Truth, judge_again};
use anyhow::{Context, Result};
use burstscope_analysis::{Flow, Trace};
use burstscope_capture::{Frame, decode, read_file};
use burstscope_engine::{Cancel, CaptureFile, analyze_file};
use burstscope_model::{Hop, Observation, Report, Side};
use std::path::{Path, PathBuf};

/// What a draw is judged from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// The capture file alone
    Capture,
    /// A live test with capture rights: the packets and the socket
    Live,
    /// A live test without rights, on Linux
    Socket,
    /// The same with the figures that macOS offers
    Macos,
    /// The same with the figures that Windows offers
    Windows,
    /// The same with no figures
    Bare,
    /// The program's own report, as it was judged then
    Reported,
    /// The report of a page or of a route, judged again from its evidence
    Again,
}

pub struct Kept {
    pub folder: PathBuf,
    pub truth: Truth,
}

impl Kept {
    pub const TRUTHS: &str = "truth.jsonl";

    pub fn all_in(folder: &Path) -> Result<Vec<Kept>> {
        let path = folder.join(Kept::TRUTHS);
        let rows = std::fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
        let kept = |row| Ok(Kept { folder: folder.into(), truth: serde_json::from_str(row)? });
        let mut all = rows.lines().map(kept).collect::<Result<Vec<_>>>()?;
        all.sort_by(|a, b| a.truth.file.cmp(&b.truth.file));
        Ok(all)
    }

    pub fn capture(&self) -> PathBuf {
        self.folder.join(&self.truth.file)
    }

    pub fn events(&self) -> PathBuf {
        self.folder.join(format!("{}.socket.json.gz", self.truth.name()))
    }

    pub fn report(&self) -> PathBuf {
        self.folder.join(format!("{}.json.gz", self.truth.name()))
    }

    pub fn reported(&self) -> Result<Side> {
        let text =
            std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(self.report())?))?;
        serde_json::from_str::<Report>(&text)?.sides.into_iter().next().context("no side")
    }

    /// The reported side, with what its connection shows worked out anew from the socket's events.
    pub fn evidence(&self) -> Result<Side> {
        let reported = self.reported()?;
        let Some(probe) = self.probe()? else { return Ok(reported) };
        let Side { path, experiments, contrasts, context, upload, .. } = reported;
        Ok(Side { path, experiments, contrasts, context, upload, ..probe.side(System::Linux, None) })
    }

    /// `None` if another client fetched.
    pub fn probe(&self) -> Result<Option<Probe>> {
        self.events().exists().then(|| Probe::read(&self.events())).transpose()
    }

    /// A side for each of these views that the draw has.
    pub fn sides(&self, views: &[View]) -> Result<Vec<(View, Side)>> {
        let probe = if views == [View::Capture] { None } else { self.probe()? };
        let mut sides = Vec::new();
        for &view in views {
            let side = match (view, &probe) {
                (View::Reported, _) if self.report().exists() => self.reported()?,
                (View::Again, _) if !self.truth.has_capture() => judge_again(self.evidence()?),
                _ if !self.truth.has_capture() => continue,
                (View::Capture, _) if !self.truth.live_only => analyze_file(
                    &CaptureFile { path: self.capture(), connection: None, site: None },
                    &Cancel::new(),
                    |_| (),
                ),
                (View::Live, Some(probe)) => probe.side(System::Linux, self.own_packets(probe)?),
                (View::Socket, Some(probe)) => probe.side(System::Linux, None),
                (View::Macos, Some(probe)) => probe.side(System::Macos, None),
                (View::Windows, Some(probe)) => probe.side(System::Windows, None),
                (View::Bare, Some(probe)) => probe.side(System::Bare, None),
                _ => continue,
            };
            sides.push((view, side));
        }
        Ok(sides)
    }

    /// What a live capture would have seen: the last connection, until the test ended.
    pub fn own_packets(&self, probe: &Probe) -> Result<Option<Trace>> {
        let Some(local) = probe.hops.last().and_then(Hop::connected).and_then(|attempt| attempt.local) else {
            return Ok(None);
        };
        let mut flow = Flow::of_our_own(local);
        let follow = |frame: &Frame| {
            if let Some(Observation::Tcp(packet)) = decode(frame)
                && [packet.from.port(), packet.to.port()].contains(&local.port())
                && packet.at <= probe.ended
            {
                flow.push(&packet);
            }
            Ok(())
        };
        read_file(&self.capture(), |_| Ok(()), follow).map_err(|failure| anyhow::anyhow!("{failure:?}"))?;
        Ok(flow.finish().filter(Trace::is_whole))
    }
}
