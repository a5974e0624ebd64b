//! Finds the hop from which something persists to the end.

use super::reading::{Reading, Way};
use burstscope_model::{Confidence, PathSign, Place};

/// For high confidence one step must make this much of the whole, since hops are not probed at the same moments.
const CLEAR_STEP: f64 = 0.7;
/// Below this it is spread over several parts.
const LEAST_STEP: f64 = 0.4;

/// What the probes say of the verdict's place.
#[derive(Debug, Clone, PartialEq)]
pub struct Shown {
    /// It is in one of these, and so in none of the others. Empty if nothing was shown.
    pub suspects: Vec<Place>,
    pub confidence: Confidence,
    pub sign: Option<PathSign>,
}

impl Default for Shown {
    fn default() -> Shown {
        Shown { suspects: Vec::new(), confidence: Confidence::Low, sign: None }
    }
}

impl Shown {
    pub fn at(place: Place, sign: PathSign, confidence: Confidence) -> Shown {
        Shown { suspects: vec![place], confidence, sign: Some(sign) }
    }

    pub fn place(&self) -> Option<Place> {
        self.suspects.first().copied().filter(|_| self.suspects.len() == 1)
    }

    pub fn sure_if(self, is_sure: bool) -> Shown {
        Shown {
            confidence: self.confidence.min(if is_sure { Confidence::High } else { Confidence::Medium }),
            ..self
        }
    }
}

pub struct Onset {
    pub hop: usize,
    /// What reaches the end.
    pub amount: f64,
    pub shown: Shown,
}

/// For each hop that has a figure: the least of it and all behind it.
pub fn persisting(way: &Way, figure: impl Fn(&Reading) -> Option<f64>) -> Vec<Option<f64>> {
    let mut least = f64::MAX;
    let mut figures: Vec<Option<f64>> = (way.hops.iter().rev())
        .map(|hop| {
            least = least.min(figure(hop)?.max(0.0));
            Some(least)
        })
        .collect();
    figures.reverse();
    figures
}

/// The places of the links that lead to these hops.
pub fn places(way: &Way, hops: impl Iterator<Item = usize>) -> Vec<Place> {
    let mut places: Vec<Place> = hops.flat_map(|hop| way.spans[hop].places.clone()).collect();
    places.sort();
    places.dedup();
    places
}

pub fn find(way: &Way, sign: PathSign, figure: impl Fn(&Reading) -> Option<f64>) -> Option<Onset> {
    let figures = persisting(way, &figure);
    let known: Vec<(usize, f64)> =
        figures.iter().enumerate().filter_map(|(hop, it)| Some((hop, (*it)?))).collect();
    let &(last, amount) = known.last().filter(|(_, amount)| *amount > 0.0)?;
    let befores = [(0, 0.0)].into_iter().chain(known.iter().map(|(hop, figure)| (hop + 1, *figure)));
    let steps = befores.zip(&known).map(|((first, before), (hop, figure))| (first..=*hop, figure - before));
    let (hops, step) = steps.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let hop = *hops.end();
    if step < amount * LEAST_STEP {
        let first = known.iter().find(|(_, figure)| *figure > amount * (1.0 - CLEAR_STEP))?.0;
        let suspects = places(way, first.min(*hops.start())..=last);
        return Some(Onset {
            hop,
            amount,
            shown: Shown { suspects, confidence: Confidence::Low, sign: Some(sign) },
        });
    }
    let is_certain = hops.clone().all(|hop| way.spans[hop].is_certain);
    // The last hop that answers has none behind it to show that the delay is not in its own answering.
    let is_borne_out = hop < last || way.hops[last].is_end;
    // An earlier hop that shows as much may be right, and the one that seems to clear it reached by another route.
    let is_contradicted =
        way.hops[..*hops.start()].iter().any(|earlier| figure(earlier) >= Some(amount * CLEAR_STEP));
    let shown = Shown { suspects: places(way, hops), confidence: Confidence::High, sign: Some(sign) };
    Some(Onset {
        hop,
        amount,
        shown: shown.sure_if(step >= amount * CLEAR_STEP && is_certain && is_borne_out && !is_contradicted),
    })
}
