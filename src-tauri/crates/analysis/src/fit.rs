//! Explanations compete. The one that wins is the smallest set of proposals under which the forward model
//! reproduces the transfer, and each of them costs what the same run saves without it.

use crate::causes::{self, Observed, Proposal, Support};
use crate::measure::{Measured, line};
use crate::replay::{Limit, Path, Response, Workload};
use crate::tcp::{MIN_CWND_SEGMENTS, UNSCALED, USUAL_INITIAL_CWND};
use crate::trace::Scaling;
use crate::verdict::NOTICEABLE;
use burstscope_model::*;

/// Enough to tell when in a transfer the time went, and few enough that a round's noise averages out in each.
const MOST_LEGS: f64 = 16.0;
const ROUND_TRIPS_IN_A_LEG: f64 = 3.0;
/// More faults than this at once cannot be told apart in one transfer.
const LARGEST_SET: usize = 3;
/// Two explanations whose misfits lie closer than this reproduce the transfer equally well.
const AS_GOOD: f64 = 0.1;
/// Senders differ from the model by this much of the time under the very limits that were put on them.
const REPRODUCED: f64 = 0.35;

#[derive(Default)]
pub struct Explanation {
    pub findings: Vec<Finding>,
    /// What limited each round.
    pub limits: Vec<Option<Cause>>,
    /// The line's speed in the model, where a cost rests on it and it could not be measured.
    pub assumed_line: Option<Rate>,
}

/// How much of the transfer's time a proposal must account for to be worth its place in a set.
fn price(support: Support) -> f64 {
    match support {
        Support::Shown => 0.04,
        Support::Likely => 0.1,
        Support::Possible => 0.25,
    }
}

pub fn explain(observed: &Observed, measured: &Measured, mut proposals: Vec<Proposal>) -> Explanation {
    let (fitting, transfer) = (Fitting::of(measured), measured.transfer);
    // A limit that slows the transfer just as the measured line does needs evidence of its own.
    proposals.retain(|proposal| {
        proposal.support == Support::Shown
            || proposal.sign.cause == Cause::LinkCapacity
            || !fitting.is_as_slow_as(proposal, measured.line)
    });
    let proposals = &proposals[..];
    let (set, misfit) = fitting.best_set(proposals);
    let has_link = set.iter().any(|member| member.sign.cause == Cause::LinkCapacity);
    // A sender that paces its cap sends every flight at that rate, which is then mistaken for the line's.
    let is_their_pace = !has_link && set.iter().any(|member| fitting.is_as_slow_as(member, measured.line));
    let line = Some(if is_their_pace { measured.line.as_a_floor() } else { measured.line }.rate);
    let path = path_without_faults(measured, &set);
    // A link that is part of the explanation stands for the line.
    let path = Path { line: line.filter(|_| !has_link), ..path };
    let modelled = fitting.duration(path, &set);
    let savings: Vec<Millis> = (0..set.len())
        .map(|index| (modelled - fitting.duration(path, &without(&set, index))).positive())
        .collect();
    let (saved, rest) = (savings.iter().copied().sum::<Millis>(), transfer.duration() - modelled);
    // Healthy senders differ: the slowest slow start takes about twice the rounds of the model's.
    let healthy = fitting.duration(Path { line, ..path }, &[]);
    let is_mystery = rest > healthy + path.rtt && rest > transfer.duration() * REPRODUCED;

    let mut limits: Vec<_> =
        transfer.in_slow_start.iter().map(|ramp| ramp.then_some(Cause::RoundTrips)).collect();
    let mut findings = Vec::new();
    for (index, (member, saving)) in set.iter().zip(savings).enumerate() {
        member.rounds.iter().for_each(|&round| limits[round] = Some(member.sign.cause));
        let rivals = fitting.rivals(&set, index, misfit, proposals);
        let sign = member.sign.clone().sure_if(rivals.is_empty(), &rivals).sure_if(misfit <= REPRODUCED, &[]);
        let sign = sign.sure_if(!transfer.stream.is_read_late, &[]);
        // Time that the model misses is shared among the members by their savings, and at most doubles each.
        let share = if is_mystery || saved == Millis::ZERO { 0.0 } else { (rest / saved).min(1.0) };
        let (start, end) = measured.stretch(&member.rounds);
        findings.push(sign.costing(saving * (1.0 + share), start - observed.origin, end - observed.origin));
    }
    if is_mystery && transfer.trace.rtt.is_some() {
        limits.iter_mut().for_each(|limit| _ = limit.get_or_insert(Cause::Unexplained));
        let (start, end) = (transfer.start() - observed.origin, transfer.end() - observed.origin);
        findings.push(causes::unexplained::sign(measured, proposals).costing(rest, start, end));
    }
    if !has_link {
        let unlimited = fitting.duration(Path { line: None, ..path }, &set);
        findings.extend(causes::link_capacity::briefly_full(observed, measured, modelled - unlimited));
    }
    let rests_on_the_line = findings.iter().any(|found| found.cause.is_fault() && found.cost_ms > NOTICEABLE);
    let assumed_line = line.filter(|rate| rests_on_the_line && !has_link && *rate == line::ASSUMED_LINE);
    Explanation { findings, limits, assumed_line }
}

fn without<'a>(set: &[&'a Proposal], index: usize) -> Vec<&'a Proposal> {
    [&set[..index], &set[index + 1..]].concat()
}

/// The observed first window and round trip, and no limit that the set is about.
fn path_without_faults(measured: &Measured, set: &[&Proposal]) -> Path {
    let transfer = measured.transfer;
    let blames = |cause: Cause| set.iter().any(|member| member.sign.cause == cause);
    let unscaled = matches!(transfer.trace.scaling, Scaling::Refused(_)) && !blames(Cause::NoWindowScaling);
    // A first round that a fault had already cut short says nothing of the first window.
    let initial_cwnd = match transfer.initial_cwnd() {
        Some(window) if set.is_empty() => window,
        Some(window) => window.max(USUAL_INITIAL_CWND),
        None => transfer.rounds[0].bytes.max(USUAL_INITIAL_CWND),
    };
    // A stall fills the receiver's buffer, which shows how large it can get: reading promptly offers no more.
    let buffer = transfer.largest_rwnd().filter(|_| blames(Cause::ReceiverStall));
    Path {
        rtt: measured.rtt,
        initial_cwnd,
        line: None,
        window_limit: buffer.or(unscaled.then_some(UNSCALED)),
    }
}

/// The transfer as the model is to reproduce it.
struct Fitting {
    workload: Workload,
    /// The time that was seen to pass from each of the workload's marks to the next.
    observed: Vec<Millis>,
    path: Path,
}

impl Fitting {
    fn of(measured: &Measured) -> Fitting {
        let transfer = measured.transfer;
        let shortest = (transfer.duration() * (1.0 / MOST_LEGS)).max(measured.rtt * ROUND_TRIPS_IN_A_LEG);
        let (mut workload, mut observed) = (Workload::default(), Vec::new());
        for (number, span) in transfer.spans.iter().enumerate() {
            let mut from = span.start;
            for index in span.rounds.clone() {
                let round = &transfer.rounds[index];
                if round.end - from >= shortest || index + 1 == span.rounds.end {
                    workload.marks.push(measured.offsets[index + 1]);
                    observed.push(round.end - std::mem::replace(&mut from, round.end));
                }
            }
            let warm_window = if number > 0 { transfer.rounds[span.rounds.start].bytes } else { Bytes::ZERO };
            let idle_before =
                transfer.spans[..number].last().map_or(Millis::ZERO, |before| span.start - before.end);
            workload.responses.push(Response {
                end: measured.offsets[span.rounds.end],
                warm_window,
                idle_before,
            });
        }
        let path = Path { window_limit: None, ..path_without_faults(measured, &[]) };
        let path = Path { initial_cwnd: path.initial_cwnd.max(transfer.mss * MIN_CWND_SEGMENTS), ..path };
        Fitting { workload, observed, path }
    }

    fn run(&self, path: Path, set: &[&Proposal]) -> Vec<Millis> {
        let limits: Vec<&Limit> = set.iter().flat_map(|member| &member.limits).collect();
        path.run(&self.workload, &limits)
    }

    /// The share of the transfer's time that the model puts elsewhere than it was seen to go.
    fn misfit(&self, set: &[&Proposal]) -> f64 {
        let modelled = self.run(self.path, set);
        let misplaced: Millis = modelled.iter().zip(&self.observed).map(|(a, b)| (*a - *b).abs()).sum();
        misplaced / self.observed.iter().copied().sum::<Millis>().max(Millis(0.001))
    }

    /// No response is modelled to take longer than it did.
    fn duration(&self, path: Path, set: &[&Proposal]) -> Millis {
        let modelled = self.run(path, set);
        let mut first = 0;
        let of_response = |response: &Response| {
            let legs = first..self.workload.marks.partition_point(|mark| *mark <= response.end).max(first);
            first = legs.end;
            let sum = |times: &[Millis]| times[legs.clone()].iter().copied().sum::<Millis>();
            sum(&modelled).min(sum(&self.observed))
        };
        self.workload.responses.iter().map(of_response).sum()
    }

    /// Whether a limit slows the transfer just as much as a line of the speed that was measured.
    fn is_as_slow_as(&self, proposal: &Proposal, line: line::LineRate) -> bool {
        let on_the_line = Path { line: Some(line.rate), ..self.path };
        let (with_it, alone) = (self.duration(on_the_line, &[proposal]), self.duration(on_the_line, &[]));
        line.is_measured
            && with_it < alone * (1.0 + AS_GOOD)
            && self.duration(self.path, &[proposal]) > alone * (1.0 - REPRODUCED)
    }

    fn best_set<'a>(&self, proposals: &'a [Proposal]) -> (Vec<&'a Proposal>, f64) {
        let mut sets: Vec<Vec<&Proposal>> = vec![Vec::new()];
        for proposal in proposals {
            let may_join = |set: &&Vec<&Proposal>| {
                set.len() < LARGEST_SET && set.iter().all(|member| member.goes_with(proposal))
            };
            let larger: Vec<_> =
                sets.iter().filter(may_join).map(|set| [set, &[proposal][..]].concat()).collect();
            sets.extend(larger);
        }
        let judged = sets.into_iter().map(|set| {
            let misfit = self.misfit(&set);
            (misfit + set.iter().map(|member| price(member.support)).sum::<f64>(), set, misfit)
        });
        let (_, set, misfit) = judged.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        (set, misfit)
    }

    /// The causes that are as well supported as this member, and reproduce the transfer as well in its place.
    fn rivals(&self, set: &[&Proposal], index: usize, misfit: f64, proposals: &[Proposal]) -> Vec<Cause> {
        let others = without(set, index);
        let is_rival = |rival: &&Proposal| {
            set.iter().all(|member| member.sign.cause != rival.sign.cause)
                && rival.support >= set[index].support
                && self.misfit(&[&others[..], &[*rival]].concat()) <= misfit + AS_GOOD
        };
        proposals.iter().filter(is_rival).map(|rival| rival.sign.cause).collect()
    }
}
