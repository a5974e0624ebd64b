//! `burstscope page`.

use crate::arguments::{Output, Test};
use crate::commands::misused;
use crate::live::signed_in;
use crate::output::{Finished, tell};
use crate::progress::StatusLine;
use burstscope_engine::{PageSettings, PageTest, Replies, Settings, Visited, has_display};
use burstscope_model::{LivePage, PageMode, PageProgress, PageStage, Reply};
use burstscope_report::{Words, letter};
use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The page contacts whatever hosts it names, as on any visit
    #[arg(value_name = "URL", required = true, num_args = 1..=2)]
    addresses: Vec<String>,
    /// The program of Edge, Chrome or Chromium [default: $BURSTSCOPE_BROWSER, or the first that is found]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    /// Show the browser to sign in first [default: in a terminal, where the site asks for it]
    #[arg(long)]
    sign_in: bool,
    /// Show the browser, and measure what a click sets off rather than the page's load
    #[arg(long, conflicts_with = "sign_in")]
    action: bool,
    #[command(flatten)]
    test: Test,
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let (settings, mut page) = (arguments.test.settings(), PageSettings::default());
    page.browser.clone_from(&arguments.browser);
    page.locating = arguments.test.locating();
    page.mode = match (arguments.sign_in, arguments.action) {
        (true, _) => PageMode::SignIn,
        (_, true) => PageMode::Action,
        _ => PageMode::Load,
    };
    if let Some(message) = misuse(&settings, page.mode) {
        misused(message);
    }
    let addresses = crate::stdin::addresses(&arguments.addresses)?;
    // A script is never held up by a window that it did not ask for.
    let is_attended =
        page.mode != PageMode::Load || has_display() && stdin().is_terminal() && stderr().is_terminal();
    let (replies, words) = (Replies::default(), Words::of(output.language()));
    let teller = Teller { words, replies: &replies, last: Mutex::default() };
    let status = StatusLine::new(output.language());
    let progress = |progress| match progress {
        PageProgress::Page { live } => teller.tell(&live),
        PageProgress::Download { progress } => status.show(&progress),
    };
    let Visited { mut report, without_browser } = signed_in(&addresses, &arguments.test, async |cancel| {
        let replies = is_attended.then_some(&replies);
        let test = PageTest { settings: &settings, page: &page, replies, cancel, progress: &progress };
        test.load(&addresses).await
    })?;
    drop(status);
    // The download is kept, but it is not the test that was asked for.
    if let Some(failure) = without_browser {
        report
            .sides
            .iter_mut()
            .filter(|side| side.error.is_none())
            .for_each(|side| side.fail(failure.clone()));
        report.comparison = None;
    }
    crate::live::finish(report, &arguments.test, output)
}

fn misuse(settings: &Settings, mode: PageMode) -> Option<&'static str> {
    let options = &settings.options;
    [
        (
            options.family.is_some(),
            "a browser chooses between IPv4 and IPv6 by itself; use --resolve or `fetch`",
        ),
        (
            options.runs.is_some_and(|runs| runs > 1),
            "--runs is for downloads; a page is loaded cold, then warm",
        ),
        (
            options.large_file,
            "--large-file is for downloads; `page` tests the request that the page waits for",
        ),
        (
            mode != PageMode::Load && !has_display(),
            "--sign-in and --action need a display to show the browser on",
        ),
    ]
    .into_iter()
    .find_map(|(applies, message)| applies.then_some(message))
}

/// Says each stage once, and takes Enter as the answer to those that wait.
struct Teller<'a> {
    words: &'static Words,
    replies: &'a Replies,
    last: Mutex<Option<(u32, PageStage)>>,
}

impl Teller<'_> {
    fn tell(&self, live: &LivePage) {
        let now = (live.side, live.stage);
        match self.last.lock().unwrap_or_else(PoisonError::into_inner).replace(now) {
            Some(last) if last == now => return,
            Some(_) => {}
            None => tell(&self.words.plain("browser-notice")),
        }
        let waits = matches!(live.stage, PageStage::SigningIn | PageStage::Preparing | PageStage::Recording);
        if waits || stderr().is_terminal() {
            let key = format!("browser-stage-{}", live.stage.code());
            let text = self.words.say(&key, &[("host", live.host.as_deref().unwrap_or_default())]);
            tell(&format!("{}  {text}", letter(live.side)));
        }
        if waits {
            static LISTENING: std::sync::Once = std::sync::Once::new();
            let replies = self.replies.clone();
            let listen =
                move || stdin().lines().map_while(Result::ok).for_each(|_| replies.give(Reply::GoOn));
            LISTENING.call_once(|| drop(std::thread::spawn(listen)));
        }
    }
}
