//! The tests after a page's first load: warm, without a suspect host, and one request by itself.

use super::visit::{Measured, Visit, last_document};
use crate::locate::copies_of;
use crate::measure::Instrument;
use crate::{Settings, experiments};
use burstscope_address::Secrecy;
use burstscope_analysis::{follow_ups, is_untested, weigh_follow_ups};
use burstscope_browser::{Browser, Repeatable};
use burstscope_fetch::{Redirects, Target};
use burstscope_model::*;
use std::time::Duration;

/// A request gets half as long again as it took in the page, and at least enough for a few lost handshakes, or for the
/// five seconds after which the system asks its next resolver.
const ALLOWANCE: f64 = 1.5;
const LEAST_TIME: Duration = Duration::from_secs(7);

impl Visit<'_> {
    /// A follow-up that fails or is cancelled is left out, and the first load still stands.
    pub async fn follow_up(&self, mut browser: Browser, first: Measured, has_signed_in: bool) -> Side {
        let Measured { mut side, snapshot, stopped } = first;
        if let Some(failure) = stopped {
            burstscope_analysis::conclude_failed(&mut side, failure);
            return side;
        }
        if self.job.settings.is_watch {
            return side;
        }
        let may_be_one_time = self.may_be_one_time(&browser);
        // A refusal would only come again, and may count against the account.
        if is_untested(&side) {
            let is_missing =
                side.instead.as_ref().is_some_and(|instead| instead.kind == InsteadKind::Missing);
            side.caveats.extend((may_be_one_time && is_missing).then(|| CaveatKind::OpenedOnce.plain()));
            return side;
        }
        self.job.answer(self.side, &side);
        let wanted = follow_ups(&side);
        let mut alone = None;
        if let Some(index) = wanted.fetch_alone {
            alone = browser.repeatable(&snapshot, index).await.ok().flatten().map(|request| (index, request));
        }
        let load = side.load.as_ref().unwrap_or(&snapshot.load);
        // An action cannot be repeated, and a page that never settled would only take its whole time again.
        let mut may_reload = side.error.is_none() && !load.is_action;
        let (mut warm, mut stop) = (None, None);
        if may_reload && may_be_one_time {
            (may_reload, stop) = (false, Some(CaveatKind::OpenedOnce.plain()));
        }
        if may_reload && !load.is_cut_short && !load.was_never_drawn() && browser.leave().await.is_ok() {
            warm = whole(self.load(&mut browser, PageStage::Warm, None).await);
            stop = warm.as_ref().and_then(|warm| other_answer(load, warm));
            may_reload = warm.take_if(|_| stop.is_some()).is_none();
        }
        let host = wanted.block.map(|(host, _)| host).filter(|_| may_reload);
        let blocked = match &host {
            Some(host) => self.load_without(browser, host, has_signed_in).await.ok().and_then(whole),
            None => {
                drop(browser);
                None
            }
        };
        let blocked = blocked.filter(|blocked| other_answer(load, blocked).is_none());
        if may_reload {
            Box::pin(self.contrast(&mut side)).await;
        }
        let (load, mut tested) = (side.load.as_ref().unwrap_or(&snapshot.load), None);
        if let Some((index, request)) = alone.filter(|_| side.decisive_contrast().is_none()) {
            tested = self.test_alone(load, index, &request, may_be_one_time).await.map(|side| (index, side));
        }
        weigh_follow_ups(&mut side, warm.as_ref(), host.as_deref().zip(blocked.as_ref()), tested);
        side.caveats.extend(stop);
        side
    }

    pub fn may_be_one_time(&self, browser: &Browser) -> bool {
        let landed = browser.recording().document_url();
        Secrecy::of(&self.opening.url).may_be_one_time()
            || landed.is_some_and(|landed| Secrecy::of(&landed) == Secrecy::Token)
    }

    /// As cold as the first: in a new browser, unless that would lose a sign-in.
    async fn load_without(
        &self,
        mut browser: Browser,
        host: &str,
        has_signed_in: bool,
    ) -> Result<Measured, Failure> {
        if has_signed_in {
            browser.go_cold().await?;
        } else {
            drop(browser);
            browser = self.start(false).await?;
        }
        browser.block(host).await?;
        Ok(self.load(&mut browser, PageStage::WithoutHost, Some(host)).await)
    }

    async fn test_alone(
        &self,
        load: &Load,
        index: u32,
        request: &Repeatable,
        is_one_time: bool,
    ) -> Option<Side> {
        // What the browser refused to send is not sent for it.
        let seen = load.request(index).filter(|seen| seen.outcome != RequestOutcome::Blocked)?;
        let mut target = Target::found(&request.url, &request.headers).ok()?;
        // A one-time link's page hands its token on to its own requests.
        let may_carry_token = seen.kind == ResourceKind::Document || target.secrecy().may_be_one_time();
        let is_spent = may_carry_token && is_one_time || target.secrecy() == Secrecy::Token;
        if is_spent || matches!(seen.status, Some(401 | 407)) {
            return None;
        }
        target.variation.redirects = Redirects::None;
        let allowed = Duration::from_secs_f64(seen.duration().0 * ALLOWANCE / 1e3).max(LEAST_TIME);
        target.variation.time_limit = Some(allowed);
        let came_slowly =
            [Cause::SlowTransfer, Cause::HeavyPage, Cause::LinkCapacity].map(|cause| load.culprit(cause));
        target.variation.copies = if came_slowly.contains(&Some(index)) { copies_of(load, seen) } else { 0 };
        // Nor may a public page point us into the user's own network, where the browser did not go.
        let page = last_document(load).and_then(|(_, document)| document.server);
        target.public_only = seen.server.is_none() && page.is_some_and(|page| !is_private(page));
        self.job.announce(self.side, PageStage::Alone, Some(&seen.host));
        let side = self.fetch(&target, &|_| ()).await.ok()?;
        let is_ours =
            |error: &Failure| matches!(error.code, FailureKind::Cancelled | FailureKind::PrivateAddress);
        (!side.error.as_ref().is_some_and(is_ours)).then_some(side)
    }

    /// An address that the browser would save is measured as any file is, but with the browser's cookies.
    pub async fn download(&self, mut browser: Browser, first: &Measured) -> Result<Side, Failure> {
        let index = last_document(&first.snapshot.load).map_or(0, |(index, _)| index);
        let request = browser.repeatable(&first.snapshot, index).await?;
        drop(browser);
        let request = request.ok_or_else(|| FailureKind::NotAGet.about(""))?;
        let show = |live| (self.job.progress)(Progress::Running { side: self.side, live: Box::new(live) });
        let mut side = self.fetch(&Target::found(&request.url, &request.headers)?, &show).await?;
        // The browser has used up a link that nothing marked as one-time.
        if side.response().is_some_and(|response| matches!(response.status, 404 | 410)) {
            side.caveats.push(CaveatKind::OpenedOnce.plain());
        }
        side.source.name.clone_from(&first.side.source.name);
        side.caveats.insert(0, CaveatKind::NotAPage.plain());
        Ok(side)
    }

    async fn fetch(&self, target: &Target, show: &(dyn Fn(LiveSide) + Sync)) -> Result<Side, Failure> {
        let settings: &Settings = self.job.settings;
        let instrument = Instrument::new(settings, self.job.cancel).await?;
        let mut side = instrument.measure(target, show).await;
        experiments::run(&instrument, target, &mut side, &|_| ()).await;
        Ok(side)
    }
}

pub(super) fn whole(measured: Measured) -> Option<Side> {
    (measured.stopped.is_none() && measured.side.error.is_none()).then_some(measured.side)
}

/// A visit that gets another status has timed something else. One that is told to use its copy has the same page.
pub(super) fn other_answer(first: &Load, again: &Side) -> Option<Caveat> {
    let status =
        |load: &Load| last_document(load)?.1.status.map(|status| if status == 304 { 200 } else { status });
    let now = status(again.load.as_ref()?).filter(|now| Some(*now) != status(first))?;
    Some(CaveatKind::RepeatDiffered.with(Figures::of(Figure::Status, now)))
}
