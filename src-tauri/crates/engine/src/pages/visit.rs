//! One address in the browser, from its start to the judged load.

use super::launch::{Opening, Refused};
use super::own_log;
use super::settling::{self, Watch};
use super::sign_in;
use crate::measure::source;
use crate::report::utc;
use crate::run::Job;
use burstscope_address::{Secrecy, clean_found};
use burstscope_analysis::{awaited_until, judge_load};
use burstscope_browser::{Browser, Installed, Launch, Recording, STUCK, Snapshot};
use burstscope_fetch::{Computer, Fetcher, Target};
use burstscope_model::*;
use std::time::{Duration, Instant};
use tokio::task::spawn_blocking;

const PICTURE_EVERY: Duration = Duration::from_millis(100);
/// A picture costs us and the window time for each request, which must not be taken from the browser.
const MORE_FOR_EACH_REQUEST: Duration = Duration::from_micros(500);

pub(super) struct Visit<'a> {
    pub job: Job<'a>,
    mode: PageMode,
    pub side: u32,
    pub opening: Opening,
    /// How much of the window the first load's content covered, once that has ended.
    pub expected: Option<f64>,
    /// In this test or an earlier one.
    pub is_signed_in: bool,
    /// The hidden browser met a request for a client certificate, which only a person can answer.
    pub needs_certificate: bool,
    installed: &'a Installed,
}

pub(super) struct Measured {
    pub side: Side,
    pub snapshot: Snapshot,
    /// Why it ended before the page had settled: a cancel, or the browser's end.
    pub stopped: Option<Failure>,
}

/// Fails only where the browser cannot be started at all.
pub(super) async fn visit(
    job: Job<'_>,
    mode: PageMode,
    side: u32,
    installed: &Installed,
    target: Target,
    refused: &mut Refused,
) -> Result<Side, Failure> {
    let name = clean_found(target.url.as_str()).0;
    let unmeasured =
        |failure| Side { error: Some(failure), ..Side::empty(source(name.clone()), Evidence::Browser) };
    let opening = match checked(job, &target).and_then(|opening| refused.allow(opening)) {
        Ok(opening) => opening,
        Err(failure) => return Ok(unmeasured(failure)),
    };
    let mut visit = Visit {
        job,
        mode,
        side,
        opening,
        expected: None,
        is_signed_in: false,
        needs_certificate: false,
        installed,
    };
    visit.is_signed_in = visit.earlier_sign_in().is_some();
    let computer = spawn_blocking(Computer::read);
    let browser = match visit.start(visit.begins_shown()).await {
        Err(failure) if failure.code == FailureKind::Cancelled => return Ok(unmeasured(failure)),
        started => started?,
    };
    let mut side = visit.run(browser, &target, refused).await.unwrap_or_else(unmeasured);
    side.context = side.context.or(computer.await.ok().map(|computer| computer.context(None)));
    side.needs_secrets = target.has_secrets();
    Ok(side)
}

fn checked(job: Job<'_>, target: &Target) -> Result<Opening, Failure> {
    if job.cancel.is_cancelled() {
        return Err(FailureKind::Cancelled.about(""));
    }
    // Only a request that is tested alone needs it, but a wrong file is better told at once.
    if job.settings.ca_file.is_some() {
        Fetcher::new(job.settings.for_fetch())?;
    }
    Opening::of(target, job.settings)
}

impl Visit<'_> {
    pub async fn start(&self, is_shown: bool) -> Result<Browser, Failure> {
        self.job.announce(self.side, PageStage::Starting, None);
        self.start_with(&Launch { is_shown, ..self.opening.launch.clone() }).await
    }

    pub async fn start_with(&self, launch: &Launch) -> Result<Browser, Failure> {
        let mut browser = Browser::start(self.installed, launch, self.job.cancel).await?;
        browser.use_secrets(self.opening.secrets.clone()).await?;
        if let Some(sign_in) = self.earlier_sign_in() {
            browser.use_sign_in(&sign_in).await?;
        }
        Ok(browser)
    }

    fn begins_shown(&self) -> bool {
        self.mode == PageMode::Action || self.mode == PageMode::SignIn && !self.is_signed_in
    }

    /// The same address over plain HTTP, where it was typed without a scheme and HTTPS does not work.
    pub fn fallback(&self, target: &Target, load: &Load) -> Option<Target> {
        let [request] = &load.requests[..] else { return None };
        let may_fall_back = self.opening.url.scheme() == "https" && !self.holds_secure_sign_in();
        target.fallback_after(handshake_failure(request)?).filter(|_| may_fall_back)
    }

    async fn run(
        &mut self,
        mut browser: Browser,
        target: &Target,
        refused: &mut Refused,
    ) -> Result<Side, Failure> {
        let (mut caveats, is_load) = (Vec::new(), !self.begins_shown());
        let mut first = match self.mode {
            _ if is_load => self.load(&mut browser, PageStage::Cold, None).await,
            PageMode::Action => self.record_action(&mut browser, target).await?,
            _ => self.load_signed_in(&mut browser, target).await?,
        };
        if let Some(plain) = self.fallback(target, &first.snapshot.load).filter(|_| is_load) {
            let secure = std::mem::replace(&mut self.opening, Opening::of(&plain, self.job.settings)?);
            let second = self.load(&mut browser, PageStage::Cold, None).await;
            if second.snapshot.load.requests.iter().any(|request| request.status.is_some()) {
                first = second;
            } else {
                self.opening = secure;
            }
        }
        caveats.extend(
            (self.opening.url.scheme() != target.url.scheme()).then(|| CaveatKind::PlainHttp.plain()),
        );
        let status = last_document(&first.snapshot.load).and_then(|(_, document)| document.status);
        if refused.note(&mut self.opening, browser.refused_logins(), status) {
            caveats.push(CaveatKind::NotRepeatedAfterRefusal.plain());
            self.forget_sign_in();
        }
        let secrecy = target.secrecy();
        let wants_sign_in =
            self.shows_sign_in(&browser, &first) || self.mode == PageMode::SignIn && offers_sign_in(&first);
        self.needs_certificate =
            first.stopped.as_ref().is_some_and(|it| it.code == FailureKind::CertificateChoice);
        if is_load
            && secrecy != Secrecy::Token
            && self.job.settings.replies.is_some()
            && (first.stopped.is_none() && wants_sign_in || self.needs_certificate)
        {
            drop(browser);
            self.forget_sign_in();
            browser = self.start(true).await?;
            first = self.load_signed_in(&mut browser, target).await?;
        }
        let is_sign_in = self.mode != PageMode::Action && self.shows_sign_in(&browser, &first);
        // A watch tries once more, since a sign-in service may fail for a moment.
        if is_sign_in && !self.job.settings.is_watch {
            self.forget_sign_in();
        }
        let has_signed_in = self.is_signed_in && !is_sign_in;
        caveats.extend(is_sign_in.then(|| CaveatKind::SignInPage.plain()));
        caveats.extend((has_signed_in && !offers_sign_in(&first)).then(|| CaveatKind::SignedIn.plain()));

        let mut side = if first.stopped.is_none() && is_download(browser.recording(), &first.snapshot.load) {
            if secrecy == Secrecy::Token {
                return Err(FailureKind::OpensOnce.about("file"));
            }
            Box::pin(self.download(browser, &first)).await?
        } else {
            caveats.extend(interruptions(browser.recording()));
            let whole = first.side.load.as_ref().filter(|load| !load.is_cut_short && !load.was_never_drawn());
            let screen = whole.and_then(|load| load.screen.as_ref());
            self.expected = screen.map(|screen| screen.coverage);
            caveats.extend(screen.filter(|it| it.shows_loading).map(|_| CaveatKind::StillLoading.plain()));
            if !is_sign_in && !self.may_be_one_time(&browser) {
                first = Box::pin(self.as_a_returning_browser(&mut browser, first)).await;
            }
            first.side.caveats.splice(0..0, caveats.drain(..));
            Box::pin(self.follow_up(browser, first, has_signed_in)).await
        };
        side.caveats.splice(0..0, caveats);
        name_failure(&mut side);
        Ok(side)
    }

    fn shows_sign_in(&self, browser: &Browser, measured: &Measured) -> bool {
        sign_in::is_wanted(&self.opening.url, &measured.snapshot.load, browser.recording().look.as_ref())
    }

    /// In the tab of the sign-in, since many sites keep the session in that tab's own storage.
    async fn load_signed_in(&mut self, browser: &mut Browser, target: &Target) -> Result<Measured, Failure> {
        self.sign_in(browser, target).await?;
        // The token has been spent, so the page is where it led.
        if Secrecy::of(&self.opening.url) == Secrecy::Token {
            let landed = browser.recording().look.as_ref().and_then(|look| look.url.clone());
            let landed = landed.filter(|url| Secrecy::of(url) != Secrecy::Token);
            self.opening.url = landed.ok_or_else(|| FailureKind::OpensOnce.about(""))?;
        }
        browser.go_cold().await?;
        Ok(self.load(browser, PageStage::Cold, None).await)
    }

    pub fn time_limit(&self) -> Duration {
        self.job.settings.for_fetch().time_limit
    }

    pub async fn load(&self, browser: &mut Browser, stage: PageStage, host: Option<&str>) -> Measured {
        self.job.announce(self.side, stage, host);
        if matches!(stage, PageStage::Cold | PageStage::OverHttp3) && self.job.settings.takes_pictures {
            browser.start_pictures().await;
        }
        let measured = self.settle(browser, stage, host).await;
        self.collect(browser, measured).await
    }

    /// Takes from the browser what would have slowed the page while it was timed.
    pub async fn collect(&self, browser: &mut Browser, measured: Measured) -> Measured {
        let mut measured = own_log::add(browser, measured);
        if let Some(load) = &mut measured.side.load {
            load.pictures = browser.pictures(&measured.snapshot, load).await;
        }
        self.keep_sign_in(browser).await;
        measured
    }

    /// Loads the page until it has settled, or its time is up.
    async fn settle(&self, browser: &mut Browser, stage: PageStage, host: Option<&str>) -> Measured {
        browser.open(&self.opening.url);
        if stage != PageStage::Warm {
            browser.count_start_up();
        }
        let (began, mut pause, mut stuck_ms) = (Instant::now(), PICTURE_EVERY, Millis::ZERO);
        loop {
            let stopped =
                browser.watch(pause.min(self.time_limit().saturating_sub(began.elapsed()))).await.err();
            let recording = browser.recording();
            let measured = self.judged(browser, recording.page(), false);
            let Measured { side, snapshot, .. } = &measured;
            let look = recording.look.as_ref().zip(snapshot.looked_ms);
            if let Some((look, asked_ms)) = look.filter(|(look, _)| look.answered - look.asked > STUCK) {
                stuck_ms = asked_ms + (look.answered - look.asked).into();
            }
            let load = side.load.as_ref().unwrap_or(&snapshot.load);
            let free_ms = look.filter(|(look, _)| look.is_parsed).map(|(_, asked_ms)| asked_ms);
            let has_settled = free_ms.is_some_and(|free_ms| {
                let awaited_until_ms = awaited_until(load, &snapshot.timers_due_ms);
                settling::has_settled(
                    load,
                    &Watch { free_ms, stuck_ms, awaited_until_ms, expected: self.expected },
                )
            });
            if has_settled || never_came(load) || is_download(recording, load) {
                return Measured { stopped, ..measured };
            }
            if stopped.is_some() || began.elapsed() >= self.time_limit() || recording.is_full() {
                return Measured { stopped, ..self.judged(browser, recording.page_cut_short(), true) };
            }
            // Only somebody who looks on has a use for the charts.
            let traffic = self
                .job
                .settings
                .takes_pictures
                .then(|| own_log::traffic(browser, snapshot.started))
                .flatten();
            self.show(stage, host.or(awaited_host(load)), began.elapsed().into(), side, traffic);
            pause = PICTURE_EVERY + MORE_FOR_EACH_REQUEST * load.requests.len() as u32;
        }
    }

    pub fn judged(&self, browser: &Browser, snapshot: Snapshot, is_cut_short: bool) -> Measured {
        let url = clean_found(self.opening.url.as_str()).0;
        let recorded_by = Some(browser.name().into());
        let load = Load { url: url.clone(), recorded_by, is_cut_short, ..snapshot.load.clone() };
        let side = Side { started: utc(snapshot.started), ..judge_load(source(url), load) };
        Measured { side, snapshot, stopped: None }
    }

    pub fn show(
        &self,
        stage: PageStage,
        host: Option<&str>,
        elapsed_ms: Millis,
        side: &Side,
        traffic: Option<LiveSide>,
    ) {
        let (host, load) = (host.map(Into::into), side.load.clone().map(Box::new));
        (self.job.progress)(Progress::Page {
            live: LivePage { side: self.side, stage, host, elapsed_ms, load, traffic: traffic.map(Box::new) },
        });
    }
}

pub(super) fn last_document(load: &Load) -> Option<(u32, &LoadRequest)> {
    let index = load.requests.iter().rposition(|request| request.kind == ResourceKind::Document)?;
    Some((index as u32, &load.requests[index]))
}

fn offers_sign_in(measured: &Measured) -> bool {
    measured.snapshot.load.screen.as_ref().is_some_and(|screen| screen.offers_sign_in)
}

/// The host that the page has been waiting for long enough to be noticed.
fn awaited_host(load: &Load) -> Option<&str> {
    let is_waiting = |request: &&LoadRequest| {
        request.role == Role::Chain
            && request.outcome == RequestOutcome::Unfinished
            && request.duration() > Millis(1000.0)
    };
    load.requests.iter().rfind(is_waiting).map(|request| request.host.as_str())
}

/// The browser shows its own error page. A navigation that is given up leaves the page as it was.
fn never_came(load: &Load) -> bool {
    use RequestOutcome::{Answered, Cancelled, Unfinished};
    last_document(load)
        .is_some_and(|(_, document)| !matches!(document.outcome, Answered | Cancelled | Unfinished))
}

fn handshake_failure(request: &LoadRequest) -> Option<FailureKind> {
    match request.error.as_deref() {
        _ if request.outcome == RequestOutcome::Refused => Some(FailureKind::Refused),
        Some("net::ERR_SSL_PROTOCOL_ERROR") => Some(FailureKind::TlsFailed),
        Some("net::ERR_CERT_DATE_INVALID") => Some(FailureKind::CertificateExpired),
        Some("net::ERR_CERT_COMMON_NAME_INVALID") => Some(FailureKind::CertificateWrongName),
        Some(error) if error.starts_with("net::ERR_CERT_") => Some(FailureKind::CertificateUntrusted),
        _ => None,
    }
}

/// A bad certificate in the words that a download has for it, and a page that the browser would not ask for.
fn name_failure(side: &mut Side) {
    let Some((_, document)) = side.load.as_ref().and_then(last_document) else { return };
    let kind = match document.error.as_deref() {
        // The "client" is a forced extension, or the policy that allows only HTTPS.
        Some("net::ERR_BLOCKED_BY_ADMINISTRATOR" | "net::ERR_BLOCKED_BY_CLIENT") => {
            Some(FailureKind::PageForbidden)
        }
        _ => handshake_failure(document)
            .filter(|kind| !matches!(kind, FailureKind::Refused | FailureKind::TlsFailed)),
    };
    if let (Some(kind), Some(error)) =
        (kind, side.error.as_mut().filter(|it| it.code == FailureKind::PageFailed))
    {
        *error = kind.about(&document.host);
    }
}

/// The address itself leads to a file: no page was shown on the way.
fn is_download(recording: &Recording, load: &Load) -> bool {
    let is_hop = |request: &LoadRequest| request.status.is_some_and(is_redirect);
    recording.downloads > 0 && !load.is_action && load.requests.iter().rev().skip(1).all(is_hop)
}

fn interruptions(recording: &Recording) -> impl Iterator<Item = Caveat> {
    let counts = [
        (CaveatKind::PageDialogs, recording.dialogs),
        (CaveatKind::PagePopUps, recording.pop_ups),
        (CaveatKind::PageDownload, recording.downloads),
    ];
    counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(kind, count)| kind.with(Figures::of(Figure::Count, count)))
}
