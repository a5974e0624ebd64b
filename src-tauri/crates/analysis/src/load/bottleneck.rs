//! Whether the page's bytes came more slowly than slow start allows, and whether a full line held them up.
//!
//! A browser does not see the line. But a full one shows itself: responses share one speed, whichever host or
//! connection they come by, nothing comes faster, and other exchanges stand in its queue.

use super::causes::MeasuredLoad;
use super::delivery::{arriving, is_file};
use super::fetch::{Fetch, Phase};
use super::line::{FIRST_WINDOW, slow_start};
use super::needs::Need;
use super::page::Coverage;
use crate::stats::MOST;
use rustc_hash::FxHashSet;

/// One repeated packet, or a late stamp, costs up to this.
const SLOW: f64 = 300.0;
/// With delayed acknowledgements, slow start takes up to this many times the rounds.
const SLOWEST_SLOW_START: f64 = 2.0;
/// A line's speed does not wander this far within one load.
const FAR_BELOW: f64 = 4.0;
/// A browser's coarse stamps make a response seem up to this much faster than its line.
const AS_FAST: f64 = 1.5;
/// An ordinary page is two or three megabytes. If less than this fills the line for long, the line is slow.
const HEAVY: f64 = 3e6;
/// A full line's queue delays other exchanges by up to this.
const QUEUE: f64 = 500.0;
/// A slow line's queue also overflows, and a lost SYN or look-up is repeated after a second (RFC 6298).
const REPEAT: f64 = 1000.0;
/// A queue shows where an exchange takes this many times its round trip.
pub const QUEUED: f64 = 1.3;
/// One slow exchange may be its own host's doing.
pub const FEWEST_QUEUED: usize = 2;
/// A host's bytes take this many times as long while another host's share the line.
const SHARING_HOSTS: f64 = 2.0;

#[derive(Default)]
pub struct Bottleneck {
    pub needed_bytes: f64,
    /// The responses that were slow while nothing proved that the line had room.
    held_up: FxHashSet<usize>,
    /// When any of them was on its way.
    pub busy: Coverage,
    /// Of those together, in bytes a millisecond.
    pub speed: f64,
    /// Whether more than one connection met it, so that no cap on a connection explains it.
    pub is_shared: bool,
    pub is_line: bool,
}

/// A phase that the bottleneck drew out, and how long it would take without.
pub struct Delay {
    pub request: usize,
    pub phase: Phase,
    pub normal: f64,
}

/// Whether a response took much longer than slow start alone explains.
pub fn is_slow(case: &MeasuredLoad, request: usize) -> bool {
    let fetch = &case.page.fetches[request];
    let is_long = |took: f64, bytes| took >= SLOWEST_SLOW_START * slow_start(bytes, case.rtt(request)) + SLOW;
    let turn = case.awaiting_its_turn(request) - case.rtt(request);
    match case.shared_connection(request) {
        // Files that take turns may each come quickly and be slow together, or each come late and be quick together.
        Some(shared) if is_long(shared.receiving.length(), shared.bytes) => {
            turn >= SLOW || is_long(fetch.timing[Phase::Receive], fetch.wire_bytes())
        }
        Some(shared) => is_long(fetch.timing[Phase::Receive], shared.bytes),
        None => is_long(fetch.timing[Phase::Receive], fetch.wire_bytes()),
    }
}

/// Whether the line carried a fraction of what it can while this response came.
pub fn has_room(case: &MeasuredLoad, request: usize) -> bool {
    // Of files that take turns, one may seem to trickle and the next to race.
    let of_connection =
        case.shared_connection(request).map_or(0.0, |it| it.bytes / it.receiving.length().max(1.0));
    case.line.rate_during(&case.page.fetches[request]).max(of_connection) * FAR_BELOW
        <= case.line.proven.max(case.line.peak)
}

impl Bottleneck {
    pub fn of(case: &MeasuredLoad) -> Bottleneck {
        // A picture that is out of view takes its share of the line too.
        let takes_the_line = |(request, fetch): &(usize, &Fetch)| {
            case.needs.of[*request].is_needed()
                || case.needs.of[*request] != Need::Never && is_file(fetch.request)
        };
        let needed = || case.sent().filter(takes_the_line);
        let slow: Vec<(usize, &Fetch)> =
            needed().filter(|(request, _)| is_slow(case, *request) && !has_room(case, *request)).collect();
        let busy = Coverage::of(slow.iter().map(|(_, fetch)| arriving(fetch)).collect());
        let speed = slow.iter().map(|(_, fetch)| fetch.wire_bytes()).sum::<f64>() / busy.length().max(1.0);
        let hosts: FxHashSet<usize> = slow.iter().map(|(at, _)| case.page.hosts.of_request[*at]).collect();
        let has_queue = has_queue(case, &busy, &hosts);

        let large: Vec<_> = slow.iter().filter(|(_, fetch)| fetch.wire_bytes() > FIRST_WINDOW).collect();
        let share_one_speed = large.len() > 1 && case.line.proven <= speed * AS_FAST;
        let is_shared =
            hosts.len() > 1 || has_queue || share_one_speed && !large.iter().all(|it| it.1.is_multiplexed());
        // One slow connection, beside others that were not, is more likely its host's doing.
        let is_of_document =
            case.page.navigation.last().is_some_and(|&at| hosts.contains(&case.page.hosts.of_request[at]));
        Bottleneck {
            needed_bytes: needed().map(|(_, fetch)| fetch.wire_bytes()).sum(),
            held_up: slow.iter().map(|(request, _)| *request).collect(),
            is_line: is_shared || share_one_speed && is_of_document,
            is_shared,
            busy,
            speed,
        }
    }

    pub fn is_heavy(&self) -> bool {
        self.needed_bytes >= HEAVY
    }

    pub fn is_full(&self) -> bool {
        self.is_line || self.is_heavy()
    }

    /// The largest of the responses that it held up.
    pub fn largest(&self, case: &MeasuredLoad) -> Option<usize> {
        case.largest(self.held_up.iter().copied())
    }

    pub fn delays(&self, case: &MeasuredLoad) -> Vec<Delay> {
        let mut bytes_of_host = vec![0.0; case.page.hosts.all.len()];
        for (request, fetch) in case.sent() {
            bytes_of_host[case.page.hosts.of_request[request]] += fetch.wire_bytes();
        }
        let mut delays = Vec::new();
        for (request, fetch) in case.sent() {
            let rtt = case.rtt(request);
            let was_full = |phase: Phase| {
                let (from, to) = (fetch.after(phase) - fetch.timing[phase], fetch.after(phase));
                self.is_heavy() && case.line.was_full(from, to)
                    || self.is_line && self.busy.share(from, to) > MOST
            };
            if self.held_up.contains(&request) || was_full(Phase::Receive) && !has_room(case, request) {
                delays.push(Delay {
                    request,
                    phase: Phase::Receive,
                    normal: slow_start(fetch.wire_bytes(), rtt),
                });
            }
            let queue = if self.is_heavy() { QUEUE } else { QUEUE + REPEAT };
            // On a shared connection a response waits its turn behind the host's other bytes, however long that is.
            let ahead = bytes_of_host[case.page.hosts.of_request[request]] / case.line.peak;
            for phase in [Phase::Dns, Phase::Connect, Phase::Tls, Phase::Wait] {
                let longest = match phase {
                    Phase::Wait if fetch.is_multiplexed() => queue + SHARING_HOSTS * ahead,
                    // On a quick line, a server's ordinary work would pass for the queue.
                    Phase::Wait if self.is_heavy() => 0.0,
                    _ => queue,
                };
                if fetch.timing[phase] - rtt <= longest && fetch.timing[phase] > rtt && was_full(phase) {
                    delays.push(Delay { request, phase, normal: rtt });
                }
            }
        }
        delays
    }
}

/// Whether most of the handshakes, and of the answers by other hosts, came late while the slow responses did.
fn has_queue(case: &MeasuredLoad, busy: &Coverage, slow_hosts: &FxHashSet<usize>) -> bool {
    let (mut all, mut late) = (0, 0);
    for (request, fetch) in case.sent() {
        let is_slow_host = slow_hosts.contains(&case.page.hosts.of_request[request]);
        for phase in [Phase::Connect].into_iter().chain((!is_slow_host).then_some(Phase::Wait)) {
            let took = fetch.timing[phase];
            if took > 0.0 && busy.share(fetch.after(phase) - took, fetch.after(phase)) > MOST {
                all += 1;
                late += usize::from(took >= case.rtt(request) * QUEUED + super::fetch::PROMPTLY);
            }
        }
    }
    late >= FEWEST_QUEUED && late as f64 > all as f64 * MOST
}
