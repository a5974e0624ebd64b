//! The steps that wait for a person: the notice, a sign-in, and the recording of an action.

use super::sign_in;
use super::visit::{Measured, Visit};
use crate::run::Job;
use burstscope_analysis::is_awaited;
use burstscope_browser::Browser;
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

impl Visit<'_> {
    /// Shows the page until the person says so, or has been seen to sign in.
    pub async fn sign_in(&self, browser: &mut Browser) -> Result<(), Failure> {
        let question = self.job.question(self.side, PageStage::SigningIn);
        browser.is_attended = true;
        browser.open(&self.opening.url);
        let (mut was_wanted, mut back_since) = (false, None);
        while question.is_open()? {
            browser.watch(GLANCE).await?;
            let (recording, url) = (browser.recording(), &self.opening.url);
            let (load, look) = (recording.page().load, recording.look.as_ref());
            was_wanted |= sign_in::is_wanted(url, &load, look);
            let is_back =
                recording.downloads > 0 || look.is_some_and(|look| sign_in::is_over(url, &load, look));
            back_since = (was_wanted && is_back).then(|| back_since.unwrap_or_else(Instant::now));
            if back_since.is_some_and(|since| since.elapsed() > BACK_FOR) {
                break;
            }
        }
        Ok(())
    }

    /// Of all the clicks that are recorded, the one that took longest is what the person meant.
    pub async fn record_action(&self, browser: &mut Browser) -> Result<Measured, Failure> {
        let question = self.job.question(self.side, PageStage::Preparing);
        browser.is_attended = true;
        browser.open(&self.opening.url);
        while question.is_open()? {
            browser.watch(GLANCE).await?;
        }
        browser.record();
        let question = self.job.question(self.side, PageStage::Recording);
        let mut done: Option<Instant> = None;
        loop {
            // Closing the browser is a way to say "done" too.
            let stopped = browser.watch(2 * GLANCE).await.err();
            let judge = |action| self.judged(browser, action, false);
            let mut actions: Vec<Measured> = browser.recording().actions().into_iter().map(judge).collect();
            let is_busy = actions.iter().filter_map(|action| action.side.load.as_ref()).any(is_awaited);
            if let Some(latest) = actions.last() {
                self.show(PageStage::Recording, None, latest.side.phases.total_ms, &latest.side);
            }
            done = done.or((!question.is_open()?).then(Instant::now));
            let is_over = done.is_some_and(|done| !is_busy || done.elapsed() > self.time_limit());
            if is_over || stopped.is_some() || browser.recording().is_full() {
                actions.sort_by(|a, b| a.side.phases.total_ms.0.total_cmp(&b.side.phases.total_ms.0));
                let Some(slowest) = actions.pop() else {
                    return Err(stopped.unwrap_or(FailureKind::NothingRecorded.about("")));
                };
                let is_cut_short = slowest.side.load.as_ref().is_some_and(is_awaited);
                let stopped = stopped.filter(|failure| failure.code != FailureKind::BrowserClosed);
                return Ok(Measured { stopped, ..self.judged(browser, slowest.snapshot, is_cut_short) });
            }
        }
    }
}
