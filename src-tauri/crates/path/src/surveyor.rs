//! Runs a survey on a thread of its own, so that neither the download nor the window can delay it.

use crate::link::{Interfaces, Link};
use crate::platform::Prober;
use crate::probe::{Deliver, Probe, Reply, TRACEROUTE_PORT};
use crate::route::source_for;
use crate::survey::Survey;
use crate::tcp;
use burstscope_model::{Millis, Path, ProbeKind, Stretch};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, mpsc};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

/// More than a timer's slack on any system, and less than the shortest stall that we report.
const OVERSLEPT: Millis = Millis(35.0);
const SMALL_STACK: usize = 128 * 1024;

/// The two ends of the connection under test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aim {
    pub local: IpAddr,
    pub server: SocketAddr,
}

enum Message {
    Aim(Aim),
    Pace(f64),
    Reply(Reply),
    Finish,
}

/// Every call returns at once, so it may be made on a thread that times a download.
#[derive(Clone)]
pub struct Controls(mpsc::Sender<Message>);

/// Probes nothing until it is aimed, and stops when it is dropped.
pub struct Surveyor {
    pub controls: Controls,
    thread: Option<JoinHandle<Option<Path>>>,
}

impl Controls {
    /// Another server starts the survey afresh, as after a redirect.
    pub fn aim(&self, aim: Aim) {
        let _ = self.0.send(Message::Aim(aim));
    }

    pub fn set_pace(&self, per_second: f64) {
        let _ = self.0.send(Message::Pace(per_second));
    }
}

impl Surveyor {
    /// The samples' times go on from `elapsed`. `earlier` is what is known of the way to the first aim.
    pub fn start(elapsed: Millis, earlier: Path, interfaces: Interfaces) -> io::Result<Surveyor> {
        let (sender, messages) = mpsc::channel();
        let replies = sender.clone();
        let deliver: Deliver = Arc::new(move |reply| _ = replies.send(Message::Reply(reply)));
        let started = Instant::now();
        let now = move || elapsed + started.elapsed().into();
        let thread = Builder::new().spawn(move || run(&messages, earlier, &interfaces, &deliver, &now))?;
        Ok(Surveyor { controls: Controls(sender), thread: Some(thread) })
    }

    /// `None` if it was never aimed.
    pub fn finish(mut self) -> Option<Path> {
        let _ = self.controls.0.send(Message::Finish);
        self.thread.take()?.join().ok()?
    }
}

impl Drop for Surveyor {
    fn drop(&mut self) {
        let _ = self.controls.0.send(Message::Finish);
    }
}

pub(crate) fn spawn_small(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Builder::new().stack_size(SMALL_STACK).spawn(work).map(drop)
}

struct Running {
    aim: Aim,
    survey: Survey,
    prober: Prober,
    link: Option<Link>,
    /// Ids go on counting from one aim to the next, so that a late reply is not taken for a new one.
    first_id: usize,
    sent: usize,
}

impl Running {
    fn start(
        aim: Aim,
        first_id: usize,
        earlier: &Path,
        interfaces: &Interfaces,
        deliver: &Deliver,
    ) -> Running {
        let (prober, link) = (Prober::open(aim.server.is_ipv6(), deliver.clone()), Link::of(aim, interfaces));
        let mut survey = Survey::new(aim.server, prober.means(), earlier);
        link.iter().filter_map(Link::gateway_under_vpn).for_each(|gateway| survey.add_gateway(gateway));
        Running { aim, survey, prober, link, first_id, sent: 0 }
    }

    /// A split tunnel or a policy rule may send a probe out by another interface than the connection's.
    fn leaves_with_the_connection(&self, probe: &Probe) -> bool {
        let mut to = probe.to;
        if probe.kind != ProbeKind::Handshake {
            to.set_port(TRACEROUTE_PORT);
        }
        let source = source_for(to);
        source == Some(self.aim.local)
            || self.link.as_ref().is_some_and(|link| {
                link.gateway_under_vpn() == Some(to.ip()) || source.is_some_and(|it| link.is_left_by(it))
            })
    }

    fn send(&mut self, now: Millis, deliver: &Deliver) {
        let Some(probe) = self.survey.probe(now) else { return };
        self.sent += 1;
        let mut numbered = Probe { id: self.first_id + probe.id, ..probe };
        if let SocketAddr::V6(to) = &mut numbered.to
            && to.ip().is_unicast_link_local()
            && to.scope_id() == 0
        {
            to.set_scope_id(self.link.as_ref().map_or(0, |link| link.scope_of(probe.to.ip())));
        }
        if !self.leaves_with_the_connection(&numbered) {
            return self.survey.would_leave_the_route(&probe, now);
        }
        let outcome = match probe.kind {
            ProbeKind::Echo | ProbeKind::Expiry => self.prober.send(numbered),
            ProbeKind::Reset | ProbeKind::Handshake => tcp::send(numbered, deliver.clone()),
        };
        if outcome.is_err() {
            self.survey.was_not_sent(&probe, now);
        }
    }
}

fn run(
    messages: &mpsc::Receiver<Message>,
    mut earlier: Path,
    interfaces: &Interfaces,
    deliver: &Deliver,
    now: &dyn Fn() -> Millis,
) -> Option<Path> {
    let (mut running, mut pace) = (None::<Running>, crate::GENTLE_PACE);
    loop {
        let message = match &mut running {
            None => Some(messages.recv().ok()?),
            Some(running) => {
                running.survey.set_pace(pace);
                running.send(now(), deliver);
                let (slept_at, due) = (now(), running.survey.next_at());
                let message =
                    messages.recv_timeout(Duration::from_secs_f64((due - slept_at).positive().0 / 1e3));
                if now() - due.max(slept_at) > OVERSLEPT {
                    running.survey.was_absent(Stretch { start_ms: slept_at, end_ms: now() });
                }
                message.ok()
            }
        };
        match (message, &mut running) {
            (Some(Message::Aim(aim)), Some(old)) if aim.server.ip() == old.aim.server.ip() => {}
            (Some(Message::Aim(aim)), old) => {
                let first_id = old.as_ref().map_or(0, |old| old.first_id + old.sent);
                if old.is_some() {
                    earlier = Path::default();
                    // The new survey knows nothing of the last probe, and the pace must hold across both.
                    std::thread::sleep(Duration::from_secs_f64(1.0 / pace));
                }
                running = Some(Running::start(aim, first_id, &earlier, interfaces, deliver));
            }
            (Some(Message::Pace(per_second)), _) => pace = per_second.max(1.0),
            (Some(Message::Reply(reply)), Some(running)) => {
                if let Some(id) = reply.id.checked_sub(running.first_id) {
                    running.survey.hear(Reply { id, ..reply });
                }
            }
            (Some(Message::Finish), _) => {
                return running.map(|running| running.survey.finish(now(), earlier));
            }
            (Some(Message::Reply(_)), None) | (None, _) => {}
        }
    }
}
