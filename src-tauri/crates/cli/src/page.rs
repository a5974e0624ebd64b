//! `burstscope page`.

use crate::arguments::{Output, Test};
use crate::commands::misused;
use crate::output::{Finished, tell};
use burstscope_engine::{Plan, Replies, Settings, has_display};
use burstscope_model::{LivePage, PageMode, PageStage, Progress, Reply, TestOptions};
use burstscope_wording::{Words, letter};
use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// It is loaded up to three times, or once if it carries a token, and contacts whatever hosts it names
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
    let mode = match (arguments.sign_in, arguments.action) {
        (true, _) => PageMode::SignIn,
        (_, true) => PageMode::Action,
        _ => PageMode::Load,
    };
    if let Some(message) = misuse(&arguments.test.shared.options(), mode) {
        misused(message);
    }
    let addresses = crate::stdin::addresses(&arguments.addresses)?;
    // A script is never held up by a window that it did not ask for.
    let is_attended =
        mode != PageMode::Load || has_display() && stdin().is_terminal() && stderr().is_terminal();
    let (replies, words) = (Replies::default(), Words::of(output.language()));
    let teller = Teller { words, replies: &replies, last: Mutex::default() };
    let settings = Settings {
        browser: arguments.browser.clone(),
        replies: is_attended.then(|| replies.clone()),
        ..arguments.test.settings(&addresses)
    };
    crate::live::run(Plan::Page(addresses, mode), &settings, output, |progress| {
        if let Progress::Page { live } = progress {
            teller.tell(live)
        }
    })
}

fn misuse(options: &TestOptions, mode: PageMode) -> Option<&'static str> {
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
