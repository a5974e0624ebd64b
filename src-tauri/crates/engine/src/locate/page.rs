//! Locates the trouble of pages, which a browser loads from many hosts. The page's own server is probed from its first
//! answer on. If another host turns out to be at fault, the probing starts afresh toward that.

use super::{Locating, WORTH_REPEATING, complete, origin_of};
use crate::measure::Instrument;
use crate::run::Job;
use burstscope_fetch::{Clock, Target};
use burstscope_model::*;
use burstscope_path::{Aim, Surveyor, source_for};
use std::net::SocketAddr;
use std::sync::OnceLock;
use url::Url;

/// About as many files as a page asks of one host at once.
const MOST_COPIES: u32 = 15;
/// A longer visit has been probed enough, and must leave some probes for afterwards.
const LONGEST_PROBED: Millis = Millis(60_000.0);

/// Does nothing in a test that does not locate.
pub(crate) struct PageLocator(Option<Instrument>);

impl PageLocator {
    pub async fn new(job: Job<'_>) -> PageLocator {
        PageLocator(match job.settings.locating {
            Locating::Off => None,
            how => {
                Instrument::without_capture(job.settings, job.cancel).await.ok().map(|it| it.locating(how))
            }
        })
    }

    pub fn probes(&self) -> VisitProbes {
        let start =
            |it: &Instrument| Surveyor::start(Millis::ZERO, Path::default(), it.computer.interfaces.clone());
        let clock = Clock::start();
        let (began, surveyor) = (clock.now(), self.0.as_ref().and_then(|it| start(it).ok()));
        VisitProbes { surveyor, clock, began, server: OnceLock::new() }
    }

    pub async fn complete(&self, sides: &mut [Side], job: Job<'_>) {
        let Some(instrument) = &self.0 else { return };
        let targets: Vec<Option<Target>> = sides.iter_mut().map(aim).collect();
        complete(instrument, sides, &targets, job.progress).await;
    }
}

/// The probes beside one page's visit, from the moment when its progress names the page's server.
pub(crate) struct VisitProbes {
    surveyor: Option<Surveyor>,
    clock: Clock,
    began: Time,
    server: OnceLock<SocketAddr>,
}

impl VisitProbes {
    pub fn pass_on(&self, progress: Progress, job: Job<'_>) {
        match self.surveyor.as_ref().map(|surveyor| &surveyor.controls) {
            Some(controls) if self.server.get().is_none() => {
                let aim = first_aim(&progress).filter(|aim| self.server.set(aim.server).is_ok());
                aim.into_iter().for_each(|aim| controls.aim(aim));
            }
            Some(controls) if self.clock.now() - self.began > LONGEST_PROBED => controls.set_pace(0.0),
            _ => {}
        }
        (job.progress)(progress);
    }

    pub fn finish(self, mut side: Side) -> Side {
        let path = self.surveyor.and_then(Surveyor::finish).filter(|_| side.load.is_some());
        if let Some((mut path, origin)) = path.zip(origin_of(&side)) {
            let samples = path.hops.iter_mut().chain(&mut path.gateway).flat_map(|hop| &mut hop.samples);
            samples.for_each(|(at, _)| *at += self.began - origin);
            (side.server, side.path) = (self.server.get().copied(), Some(path));
        }
        side
    }
}

fn first_aim(progress: &Progress) -> Option<Aim> {
    let Progress::Page { live: LivePage { stage: PageStage::Cold, load: Some(load), .. } } = progress else {
        return None;
    };
    let is_the_page = |request: &&LoadRequest| {
        request.kind == ResourceKind::Document && request.status.is_some_and(|status| !is_redirect(status))
    };
    let server = server_of(load.requests.iter().find(is_the_page)?)?;
    Some(Aim { local: source_for(server)?, server })
}

fn server_of(request: &LoadRequest) -> Option<SocketAddr> {
    Some(SocketAddr::new(request.server?, Url::parse(&request.url).ok()?.port_or_known_default()?))
}

fn is_plain_file(request: &LoadRequest) -> bool {
    use ResourceKind::*;
    matches!(request.kind, Script | Stylesheet | Image | Font | Media)
        && request.method == "GET"
        && request.status == Some(200)
}

/// How many more of this file weigh as much as the others that shared its connection meanwhile. One small file ends
/// within slow start, and so cannot show the window, the pace or the link that held them all.
pub(crate) fn copies_of(load: &Load, file: &LoadRequest) -> u32 {
    let is_multiplexed = matches!(file.version, Some(HttpVersion::Http2 | HttpVersion::Http3));
    let shared_it = |other: &&LoadRequest| {
        other.host == file.host && other.start_ms < file.end_ms && file.start_ms < other.end_ms
    };
    let together: Bytes = load.of_page().iter().filter(shared_it).filter_map(|it| it.wire_bytes).sum();
    let own = file.wire_bytes.filter(|own| *own > Bytes::ZERO && is_multiplexed && is_plain_file(file));
    own.map_or(0, |own| (((together - own) / own).round() as u32).min(MOST_COPIES))
}

/// Sets the side's server to that of the host at fault, or of the page itself, and returns its largest file.
fn aim(side: &mut Side) -> Option<Target> {
    let Some(load) = &side.load else { return Target::parse(&side.source.name, &[]).ok() };
    let document = load.requests.iter().rfind(|request| request.kind == ResourceKind::Document);
    let host = side.verdict.host.as_deref().or(document.map(|document| &*document.host))?;
    let of_host = || load.requests.iter().filter(move |request| request.host == host);
    let in_the_page = of_host().find_map(server_of);
    // The browser names no address for a host that never answered, and a proxy's without its port.
    let alone =
        load.alone.as_ref().filter(|alone| load.request(alone.request).is_some_and(|it| it.host == host));
    let is_the_same =
        |alone: &&Side| in_the_page.is_none_or(|it| alone.server.is_some_and(|own| own.ip() == it.ip()));
    let alone = alone.map(|alone| &*alone.side).filter(is_the_same);
    let server = alone.and_then(|alone| alone.server).or(in_the_page);
    let has_proxy = alone.is_some_and(|alone| alone.hops.iter().any(|hop| hop.proxy.is_some()))
        || in_the_page.map(|it| it.ip()).is_some_and(|ip| {
            is_private(ip)
                && load.requests.iter().any(|it| it.phases.proxy_ms.is_some() && it.server == Some(ip))
        });
    let largest = of_host().filter(|request| is_plain_file(request)).max_by_key(|request| request.wire_bytes);
    let target = largest.and_then(|file| {
        let mut target = Target::parse(&file.url, &[]).ok()?;
        target.variation.copies = copies_of(load, file);
        Some(target)
    });
    let probed = side.path.take().filter(|_| side.server == server).map(|path| under_load(path, side, alone));
    let end = if has_proxy { PathEnd::Proxy } else { PathEnd::Site };
    (side.server, side.path) = (server, server.map(|_| Path { end, ..probed.unwrap_or_default() }));
    target
}

/// The test of one file by itself has loaded the path already. The browser's own loads do not count: it stamps their
/// bytes late, and leaves gaps between them.
fn under_load(path: Path, side: &Side, alone: Option<&Side>) -> Path {
    let flowing = |alone: &Side| {
        let transfer = alone.transfer.as_ref().filter(|transfer| transfer.bytes >= WORTH_REPEATING)?;
        alone.has_caveat(CaveatKind::SeveralRequests).then_some(())?;
        let end_ms = (origin_of(alone)? - origin_of(side)?) + alone.phases.total_ms;
        Some((Stretch { start_ms: end_ms - alone.phases.transfer_ms?, end_ms }, transfer.speed_rate?))
    };
    let (loaded, loaded_rate) = alone.and_then(flowing).unzip();
    Path { loaded: Vec::from_iter(loaded), loaded_rate, ..path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_weigh_as_much_as_the_files_that_shared_the_connection() {
        let file = |host: &str, start: f64, bytes| LoadRequest {
            host: host.into(),
            kind: ResourceKind::Image,
            method: "GET".into(),
            status: Some(200),
            version: Some(HttpVersion::Http2),
            wire_bytes: Some(Bytes(bytes)),
            start_ms: Millis(start),
            end_ms: Millis(start + 1_000.0),
            ..LoadRequest::default()
        };
        let (own, tiny) = (file("site.test", 0.0, 100_000), file("site.test", 0.0, 1_000));
        let others = [("site.test", 500.0), ("site.test", 2_000.0), ("other.test", 0.0)];
        let requests =
            others.map(|(host, start)| file(host, start, 300_000)).into_iter().chain([own.clone()]);
        let load = Load { requests: requests.collect(), ..Load::default() };
        let over_http1 = LoadRequest { version: None, ..own.clone() };
        let data = LoadRequest { kind: ResourceKind::Data, ..own.clone() };
        assert_eq!([own, tiny, over_http1, data].map(|it| copies_of(&load, &it)), [3, MOST_COPIES, 0, 0]);
    }
}
