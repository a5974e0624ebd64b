//! The candidates for a side's verdict, while its evidence is being weighed.

use crate::verdict::NOTICEABLE;
use burstscope_model::*;

/// Each sets a transfer's speed, so only one of them can be right. Those that the path can mimic come first.
pub const HOLD_THE_RATE: [Cause; 10] = [
    Cause::LinkCapacity,
    Cause::BusyLine,
    Cause::PacketLoss,
    Cause::Policer,
    Cause::SenderPacing,
    Cause::Unexplained,
    Cause::SendWindow,
    Cause::ReceiveWindow,
    Cause::NoWindowScaling,
    Cause::Http2Window,
];
pub const OF_THE_PATH: usize = 6;

/// A cost that is at least so long, and at least this share of the total.
#[derive(Clone, Copy)]
pub struct Bar(pub Millis, pub f64);

impl Bar {
    pub fn of(self, total: Millis) -> Millis {
        self.0.max(total * self.1)
    }

    pub fn share(self) -> f64 {
        self.1
    }
}

#[derive(Clone, Copy)]
pub struct Bars {
    /// For one candidate to be the verdict.
    pub alone: Bar,
    /// For all of them, which makes the costliest the verdict.
    pub together: Bar,
    /// For high confidence: only so large a part is safe from a moment's bad luck.
    pub sure: Bar,
}

const THIRD: f64 = 1.0 / 3.0;
pub const OF_A_TRANSFER: Bars =
    Bars { alone: Bar(NOTICEABLE, 0.15), together: Bar(NOTICEABLE, THIRD), sure: Bar(Millis::ZERO, THIRD) };
/// Two loads of a sound page differ by nearly half a second.
pub const OF_A_PAGE: Bars = Bars {
    alone: Bar(Millis(500.0), 0.2),
    together: Bar(Millis(1_000.0), THIRD),
    sure: Bar(Millis(1_000.0), THIRD),
};
/// Nagle's stall is too short to notice, but a page pays it for every request.
const NAGLE_STALL: Millis = Millis(35.0);

pub struct Candidates<'a> {
    pub side: &'a Side,
    pub basis: Basis,
    pub bars: Bars,
    /// Each cause that gave way, with the one that took its place.
    pub replaced: Vec<(Cause, Cause)>,
    /// In a page, where these are not the costs.
    savings: Vec<(Cause, Millis)>,
}

impl<'a> Candidates<'a> {
    pub fn bars_of(side: &Side) -> Bars {
        let mut bars = if side.load.is_some() { OF_A_PAGE } else { OF_A_TRANSFER };
        if side.remark(RemarkKind::NagleStall).is_some() {
            bars.alone.0 = NAGLE_STALL;
        }
        bars
    }

    pub fn of(side: &'a Side, basis: Basis) -> Candidates<'a> {
        let bars = Candidates::bars_of(side);
        let culprits = side.load.iter().flat_map(|load| &load.culprits);
        let savings = culprits.filter_map(|culprit| Some((culprit.cause, culprit.saving_ms?))).collect();
        Candidates { side, basis, bars, replaced: Vec::new(), savings }
    }

    /// The costliest first.
    pub fn all(&self) -> &[Finding] {
        &self.basis.candidates
    }

    pub fn get(&self, cause: Cause) -> Option<&Finding> {
        self.all().iter().find(|candidate| candidate.cause == cause)
    }

    pub fn get_mut(&mut self, cause: Cause) -> Option<&mut Finding> {
        self.basis.candidates.iter_mut().find(|candidate| candidate.cause == cause)
    }

    /// The total, without the time that is nobody's cost.
    pub fn waited(&self) -> Millis {
        self.side.phases.total_ms - self.side.phases.idle_ms.unwrap_or_default()
    }

    /// The one that would be the verdict, if any matters.
    pub fn leader(&self) -> Option<&Finding> {
        let matters = |candidate: &&Finding| candidate.cost_ms >= self.bars.alone.of(self.waited());
        let matter_together = self.basis.lost_ms >= self.bars.together.of(self.waited());
        let costliest = || {
            let costliest = self.all().first().filter(|first| matters(first) || matter_together)?;
            // What somebody can mend comes before a line that is merely full. A shorter way would leave it as full,
            // and every app has scripts to run.
            let can_be_mended = |it: &&Finding| {
                it.cause.is_fault() && ![Cause::VpnDetour, Cause::ScriptTime].contains(&it.cause)
            };
            let fault = self.all().iter().filter(matters).find(can_be_mended);
            fault.filter(|_| costliest.cause == Cause::LinkCapacity).or(Some(costliest))
        };
        self.get(Cause::NotTested).or_else(costliest)
    }

    pub fn leader_mut(&mut self) -> Option<&mut Finding> {
        self.get_mut(self.leader()?.cause)
    }

    pub fn leading_cause(&self) -> Cause {
        match self.leader() {
            Some(leader) => leader.cause,
            None if self.basis.healthy_confidence.is_some() => Cause::RoundTrips,
            None => Cause::Unexplained,
        }
    }

    pub fn cost_of(&self, causes: &[Cause]) -> Millis {
        let chosen = self.all().iter().filter(|candidate| causes.contains(&candidate.cause));
        let sum: Millis = chosen.map(|candidate| candidate.cost_ms).sum();
        // In a page, delays run side by side.
        sum.min(if self.side.load.is_some() { self.basis.lost_ms } else { self.side.phases.total_ms })
    }

    pub fn saving(&self, candidate: &Finding) -> Millis {
        let known = self.savings.iter().find(|(cause, _)| *cause == candidate.cause);
        known.map_or(candidate.cost_ms, |(_, saving)| *saving)
    }

    /// The time that was lost stays the same; only its explanation changes.
    pub fn explain_anew(&mut self, old: Cause, new: Finding) {
        let Some(earlier) = self.get(old) else { return };
        let (saving, cost_ms, stretch) = (self.saving(earlier), earlier.cost_ms, earlier.stretch);
        let cause = new.cause;
        self.put(&[old], Finding { cost_ms, stretch, ..new });
        self.savings.push((cause, saving));
    }

    /// Offers what another load showed, and what mending it would take off this side's total.
    pub fn offer(&mut self, found: Finding, saving: Millis) {
        let cause = found.cause;
        self.put(&[], found);
        self.savings.push((cause, saving));
    }

    /// Offers a cause that the probes showed, in the place of those that it had passed for.
    pub fn offer_of_path(
        &mut self,
        mimics: &[Cause],
        cause: Cause,
        cost: Millis,
        confidence: Confidence,
        figures: Figures,
    ) {
        let total = self.side.phases.total_ms;
        if cost.min(total) < OF_A_TRANSFER.alone.of(total) {
            return;
        }
        let earlier = self.get(cause);
        let offered = Finding {
            cause,
            cost_ms: cost.min(total),
            // The connection and the probes each saw it.
            confidence: earlier.map_or(confidence, |earlier| earlier.confidence.max(confidence)),
            party: Party::Path,
            owner: Owner::ItStaff,
            figures,
            stretch: earlier.map_or(Stretch { start_ms: Millis::ZERO, end_ms: total }, |it| it.stretch),
            candidates: Vec::new(),
            owner_confidence: Some(Confidence::Low),
            host: None,
        };
        self.put(mimics, offered);
    }

    pub fn put(&mut self, gone: &[Cause], new: Finding) {
        let all = &mut self.basis.candidates;
        let gone = all.extract_if(.., |old| old.cause == new.cause || gone.contains(&old.cause));
        self.replaced.extend(gone.map(|old| (old.cause, new.cause)));
        self.savings.retain(|(cause, _)| *cause != new.cause);
        all.push(new);
        all.sort_by(|a, b| b.cost_ms.0.total_cmp(&a.cost_ms.0));
    }
}

/// The rival cannot be excluded.
pub fn doubt(finding: &mut Finding, rival: Cause) {
    finding.confidence = finding.confidence.min(Confidence::Medium);
    if !finding.candidates.contains(&rival) {
        finding.candidates.push(rival);
    }
}
