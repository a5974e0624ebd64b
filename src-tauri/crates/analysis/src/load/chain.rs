//! Walks back from the moment when the page was ready, along whatever each request waited for last.

use super::fetch::Phase;
use super::graph::{Graph, Hold};
use super::page::Page;

/// A stretch of the chain, within one phase of one request.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub request: usize,
    pub phase: Phase,
    pub start: f64,
    pub end: f64,
}

impl Link {
    pub fn duration(&self) -> f64 {
        self.end - self.start
    }
}

/// In order, from zero until ready, without gaps.
pub fn walk(page: &Page, graph: &Graph) -> Vec<Link> {
    let mut links = Vec::new();
    let mut next = graph.last;
    let mut until = next.map_or(0.0, |last| page.fetches[last].end);
    while let Some(request) = next {
        let fetch = &page.fetches[request];
        let mut back_to = |phase: Phase, start: f64| {
            if start < until {
                links.push(Link { request, phase, start, end: until });
                until = start;
            }
        };
        for pair in Phase::ALL[Phase::Queue as usize..].windows(2).rev() {
            if fetch.timing[pair[1]] > 0.0 {
                back_to(pair[1], fetch.after(pair[0]));
            }
        }
        // Under the connection limit, the queue is the story, not the dozens of requests ahead in it.
        let hold = graph.held_until[request].filter(|(hold, _)| *hold != Hold::Limit);
        let (phase, before) = match hold {
            Some((_, release)) => (Phase::Queue, Some(release)),
            None => {
                back_to(Phase::Queue, fetch.start);
                (Phase::Lead, graph.asked_after[request].1)
            }
        };
        back_to(phase, before.map_or(0.0, |moment| moment.at));
        next = before.map(|moment| moment.request);
    }
    links.reverse();
    links
}
