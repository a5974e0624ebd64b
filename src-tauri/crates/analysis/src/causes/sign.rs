//! What a cause saw, before it has a cost.

use super::profile;
use crate::measure::Measured;
use crate::measure::flight::Cap;
use crate::replay::Limit;
use burstscope_model::*;

#[derive(Debug, Clone)]
pub struct Sign {
    pub cause: Cause,
    party: Party,
    confidence: Confidence,
    figures: Figures,
    candidates: Vec<Cause>,
}

/// How far the signs themselves go, whatever the model makes of the limits.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Support {
    /// Nothing speaks against it.
    Possible,
    /// Its signs are there, but a look-alike gives them too.
    Likely,
    Shown,
}

/// A cause's limits, fitted to a transfer.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub sign: Sign,
    pub support: Support,
    pub limits: Vec<Limit>,
    /// The rounds that it held back.
    pub rounds: Vec<usize>,
}

impl Sign {
    pub fn new(cause: Cause, party: Party, figures: Figures) -> Sign {
        Sign { cause, party, confidence: Confidence::High, figures, candidates: Vec::new() }
    }

    /// High confidence is earned: it needs each look-alike excluded by a figure.
    pub fn sure_if(mut self, excluded: bool, look_alikes: &[Cause]) -> Sign {
        if !excluded {
            self.confidence = self.confidence.min(Confidence::Medium);
            self.candidates.extend(look_alikes);
            self.candidates.sort();
            self.candidates.dedup();
        }
        self
    }

    pub fn unexplained(candidates: &[Cause]) -> Sign {
        let sign =
            Sign::new(Cause::Unexplained, Party::Unknown, Figures::default()).sure_if(false, candidates);
        Sign { confidence: Confidence::Low, ..sign }
    }

    /// A wait before the data in which so many packets had to be sent again, if any.
    pub fn lost_in_setup(lost: usize) -> Option<Sign> {
        // Chance rarely takes the same packet twice. A dead path does, and a firewall that has forgotten the connection.
        let look_alikes: &[Cause] = if lost > 1 { &[Cause::Outage, Cause::Middlebox] } else { &[] };
        let figures = Figures::of(Figure::Count, lost as f64);
        (lost > 0).then(|| Sign::new(Cause::PacketLoss, Party::Path, figures).sure_if(false, look_alikes))
    }

    /// A silence that never ended. Only the way in which data resumes would tell the path's from the sender's.
    pub fn cut_off(length: Millis) -> Sign {
        Sign::new(Cause::Outage, Party::Path, Figures::of(Figure::Duration, length))
            .sure_if(false, &[Cause::Middlebox, Cause::SenderPacing])
    }

    pub fn costing(self, cost: Millis, start_ms: Millis, end_ms: Millis) -> Finding {
        let (owner, owner_confidence) = profile(self.cause).owner(self.party);
        Finding {
            cause: self.cause,
            cost_ms: cost.positive(),
            confidence: self.confidence,
            party: self.party,
            owner,
            figures: self.figures,
            stretch: Stretch { start_ms, end_ms },
            candidates: self.candidates,
            owner_confidence: Some(owner_confidence),
            host: None,
        }
    }

    pub fn proposing(self, limits: Vec<Limit>, rounds: Vec<usize>) -> Proposal {
        let support = match self.confidence {
            Confidence::High => Support::Shown,
            Confidence::Medium => Support::Likely,
            Confidence::Low => Support::Possible,
        };
        Proposal { sign: self, support, limits, rounds }
    }

    pub fn proposing_cap(self, measured: &Measured, cap: &Cap) -> Proposal {
        let limit = measured.window_limit(&cap.ceiling.rounds, cap.ceiling.level);
        let most = if cap.may_be_a_side_effect { Support::Possible } else { Support::Shown };
        self.proposing(vec![limit], measured.steady.rounds.clone()).at_most(most)
    }
}

impl Proposal {
    /// For signs that several causes leave, of which another may account for more.
    pub fn at_most(self, support: Support) -> Proposal {
        Proposal { support: if support < self.support { support } else { self.support }, ..self }
    }

    /// A cause's proposals are alternatives, and a sender has one way to answer losses.
    pub fn goes_with(&self, other: &Proposal) -> bool {
        let backs_off =
            |proposal: &Proposal| proposal.limits.iter().any(|limit| matches!(limit, Limit::Backoff(_)));
        self.sign.cause != other.sign.cause && !(backs_off(self) && backs_off(other))
    }
}
