//! The time that causes have claimed. Each millisecond of a request goes to the first that asks for it.

use super::fetch::{Fetch, Phase, Timing};
use burstscope_model::Cause;

#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub request: usize,
    pub phase: Phase,
    pub cause: Cause,
    pub ms: f64,
}

pub struct Claims {
    all: Vec<Claim>,
    left: Vec<Timing>,
    taken: Vec<Timing>,
}

impl Claims {
    pub fn on(fetches: &[Fetch]) -> Claims {
        let left = fetches.iter().map(|fetch| fetch.timing).collect();
        Claims { all: Vec::new(), left, taken: vec![Timing::default(); fetches.len()] }
    }

    /// Claims what is left of a phase, but for the `normal` time that it would take without the cause.
    pub fn take(&mut self, cause: Cause, request: usize, phase: Phase, normal: f64) {
        let ms = self.left[request][phase] - normal;
        if ms > 0.0 {
            self.left[request][phase] -= ms;
            self.taken[request][phase] += ms;
            self.all.push(Claim { request, phase, cause, ms });
        }
    }

    pub fn left(&self, request: usize, phase: Phase) -> f64 {
        self.left[request][phase]
    }

    /// What has been claimed of a phase.
    pub fn of(&self, request: usize, phase: Phase) -> f64 {
        self.taken[request][phase]
    }

    pub fn all(&self) -> &[Claim] {
        &self.all
    }
}
