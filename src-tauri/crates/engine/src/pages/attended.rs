//! The steps that wait for a person: the notice, a sign-in, and the recording of an action.

use super::launch::Opening;
use super::own_log;
use super::sign_in;
use super::visit::{Measured, Visit};
use crate::run::Job;
use burstscope_analysis::is_awaited;
use burstscope_browser::Browser;
use burstscope_fetch::Target;
use burstscope_model::*;
use std::time::{Duration, Instant};
use tokio::sync::watch;

const GLANCE: Duration = Duration::from_millis(100);
/// A sign-in passes through the site on its way to a further step, but does not stay this long.
const BACK_FOR: Duration = Duration::from_millis(1500);
/// A browser that may hold a session is not left open for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

/// Carries a person's answers to a test. One that is given while nothing is asked is dropped.
#[derive(Clone)]
pub struct Replies(watch::Sender<Reply>);

impl Default for Replies {
    fn default() -> Replies {
        Replies(watch::Sender::new(Reply::GoOn))
    }
}

impl Replies {
    pub fn give(&self, reply: Reply) {
        self.0.send_replace(reply);
    }
}

struct Question {
    replies: Option<watch::Receiver<Reply>>,
    asked: Instant,
}

impl Question {
    fn is_answered(&self) -> bool {
        self.replies.as_ref().is_some_and(|replies| replies.has_changed().unwrap_or(true))
    }

    fn is_open(&self) -> Result<bool, Failure> {
        if self.asked.elapsed() > LONGEST_WAIT {
            return Err(FailureKind::Cancelled.about(""));
        }
        Ok(!self.is_answered())
    }
}

impl Job<'_> {
    fn question(&self, side: u32, stage: PageStage) -> Question {
        let replies = self.settings.replies.as_ref().map(|replies| replies.0.subscribe());
        self.announce(side, stage, None);
        Question { replies, asked: Instant::now() }
    }

    /// With nobody there, or once cancelled, the test goes on to its end.
    pub(super) async fn ask(&self, side: u32, stage: PageStage) -> Reply {
        let Some(mut replies) = self.question(side, stage).replies else { return Reply::GoOn };
        self.cancel.run_until_cancelled(replies.changed()).await.map_or(Reply::GoOn, |_| *replies.borrow())
    }
}

/// How far a person has got with signing in.
#[derive(Default)]
struct Passage {
    was_asked: bool,
    /// Since when the tab has been back on the site.
    back_since: Option<Instant>,
}

impl Visit<'_> {
    /// Lets the person use the browser for a moment.
    async fn glance(
        &mut self,
        browser: &mut Browser,
        target: &Target,
        passage: &mut Passage,
    ) -> Result<(), Failure> {
        browser.watch(GLANCE).await?;
        let (recording, url) = (browser.recording(), &self.opening.url);
        let (load, look) = (recording.page().load, recording.look.as_ref());
        passage.was_asked |=
            sign_in::is_wanted(url, &load, look) || look.is_some_and(|look| look.asks_secret);
        let is_back = recording.downloads > 0 || look.is_some_and(|look| sign_in::is_over(url, &load, look));
        passage.back_since =
            (passage.was_asked && is_back).then(|| passage.back_since.unwrap_or_else(Instant::now));
        if let Some(plain) = self.fallback(target, &load) {
            self.opening = Opening::of(&plain, self.job.settings)?;
            browser.open(&self.opening.url);
        }
        Ok(())
    }

    /// Shows the page until the person says so, or has been seen to sign in.
    pub async fn sign_in(&mut self, browser: &mut Browser, target: &Target) -> Result<(), Failure> {
        let question = self.job.question(self.side, PageStage::SigningIn);
        let mut passage = Passage { was_asked: self.needs_certificate, back_since: None };
        browser.is_attended = true;
        browser.open(&self.opening.url);
        while question.is_open()? && passage.back_since.is_none_or(|since| since.elapsed() <= BACK_FOR) {
            self.glance(browser, target, &mut passage).await?;
        }
        self.is_signed_in = true;
        self.keep_sign_in(browser).await;
        Ok(())
    }

    /// Shows the page until the person is where the slow step begins.
    async fn prepare(&mut self, browser: &mut Browser, target: &Target) -> Result<(), Failure> {
        let (question, mut passage) =
            (self.job.question(self.side, PageStage::Preparing), Passage::default());
        browser.is_attended = true;
        browser.open(&self.opening.url);
        while question.is_open()? {
            let was_back = passage.back_since.is_some();
            self.glance(browser, target, &mut passage).await?;
            // At once, so that it outlasts a Cancel.
            if passage.back_since.is_some() && !was_back {
                self.is_signed_in = true;
                self.keep_sign_in(browser).await;
            }
        }
        if browser.recording().look.as_ref().is_some_and(|look| look.asks_secret) {
            self.forget_sign_in();
        }
        self.keep_sign_in(browser).await;
        Ok(())
    }

    pub async fn record_action(
        &mut self,
        browser: &mut Browser,
        target: &Target,
    ) -> Result<Measured, Failure> {
        self.prepare(browser, target).await?;
        browser.record();
        if self.job.settings.takes_pictures {
            browser.start_pictures().await;
        }
        let question = self.job.question(self.side, PageStage::Recording);
        let mut done: Option<Instant> = None;
        loop {
            // Closing the browser is a way to say "done" too.
            let stopped = browser.watch(2 * GLANCE).await.err();
            let judge = |action| self.judged(browser, action, false);
            let actions: Vec<Measured> = browser.recording().actions().into_iter().map(judge).collect();
            let is_busy = actions.iter().filter_map(|action| action.side.load.as_ref()).any(is_awaited);
            if let Some(latest) = actions.last() {
                self.show(
                    PageStage::Recording,
                    None,
                    latest.side.phases.total_ms,
                    &latest.side,
                    own_log::traffic(browser, latest.snapshot.started),
                );
            }
            done = done.or((!question.is_open()?).then(Instant::now));
            let is_over = done.is_some_and(|done| !is_busy || done.elapsed() > self.time_limit());
            if is_over || stopped.is_some() || browser.recording().is_full() {
                let action = &self.job.settings.action;
                let Some(slowest) = actions.into_iter().max_by_key(|one| rank(&one.side, action.kind)) else {
                    return Err(stopped.unwrap_or(FailureKind::NothingRecorded.about("")));
                };
                let is_cut_short = slowest.side.load.as_ref().is_some_and(is_awaited);
                let stopped = stopped.filter(|failure| failure.code != FailureKind::BrowserClosed);
                let mut snapshot = slowest.snapshot;
                let control = snapshot.load.action.take().and_then(|recorded| recorded.control);
                snapshot.load.action = Some(UserAction { control, ..action.clone() });
                let meant = Measured { stopped, ..self.judged(browser, snapshot, is_cut_short) };
                return Ok(self.collect(browser, meant).await);
            }
        }
    }
}

/// Of all the clicks that were recorded, the person means the one that took longest. A Save also sends something.
fn rank(click: &Side, kind: ActionKind) -> (bool, i64) {
    let sends = click.load.as_ref().is_some_and(|load| load.sent_bytes() > Bytes::ZERO);
    (kind == ActionKind::Saving && sends, click.phases.total_ms.0 as i64)
}
