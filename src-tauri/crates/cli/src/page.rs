//! `burstscope page`.

use crate::arguments::{Output, Test};
use crate::commands::misused;
use crate::output::{Finished, tell};
use burstscope_engine::{Plan, Replies, Settings, has_display};
use burstscope_model::{ActionKind, LivePage, PageMode, PageStage, Progress, Reply, TestOptions, UserAction};
use burstscope_wording::{Words, letter};
use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// It is loaded several times, or once if it carries a token, and contacts whatever hosts it names
    #[arg(value_name = "URL", required = true, num_args = 1..=2)]
    addresses: Vec<String>,
    #[command(flatten)]
    browsing: Browsing,
    /// Show the browser, and measure what a click sets off rather than the page's load. The same as --slow clicking
    #[arg(long, conflicts_with_all = ["sign_in", "slow"])]
    action: bool,
    #[command(flatten)]
    complaint: Complaint,
    #[command(flatten)]
    test: Test,
}

#[derive(Debug, clap::Args)]
pub struct Browsing {
    /// The program of Edge, Chrome or Chromium [default: $BURSTSCOPE_BROWSER, or the first that is found]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    /// Show the browser to sign in first [default: in a terminal, where the site asks for it]
    #[arg(long)]
    sign_in: bool,
}

#[derive(Debug, clap::Args)]
pub struct Complaint {
    /// What is slow. A click or a Save is recorded in a browser that is shown [default: opening]
    #[arg(long, value_name = "WHAT", value_parser = ["opening", "clicking", "saving"])]
    slow: Option<String>,
    /// Your name for that click or Save, such as "Search" [default: the label of the control]
    #[arg(long, value_name = "WORDS")]
    step: Option<String>,
}

impl Complaint {
    /// `implied` is what another flag has said is slow.
    pub fn action(&self, implied: Option<ActionKind>) -> Option<UserAction> {
        let named = ActionKind::ALL.iter().copied().find(|kind| self.slow.as_deref() == Some(kind.code()));
        let (kind, name) = (named.or(implied), self.step.as_deref().and_then(UserAction::name_from));
        if kind.is_none() && name.is_some() {
            misused("--step names a click or a Save; give --slow clicking or --slow saving with it");
        }
        Some(UserAction { kind: kind?, name, control: None })
    }
}

impl Browsing {
    pub fn is_asked_for(&self) -> bool {
        self.sign_in || self.browser.is_some()
    }

    pub fn mode(&self) -> PageMode {
        if self.sign_in { PageMode::SignIn } else { PageMode::Load }
    }

    pub fn settings(&self, settings: Settings, mode: PageMode) -> Settings {
        // A script is never held up by a window that it did not ask for.
        let is_attended =
            mode != PageMode::Load || has_display() && stdin().is_terminal() && stderr().is_terminal();
        Settings { browser: self.browser.clone(), replies: is_attended.then(Replies::default), ..settings }
    }
}

pub fn run(arguments: &Arguments, output: &Output) -> Finished {
    let action = arguments.complaint.action(arguments.action.then_some(ActionKind::Clicking));
    let mode = if action.is_some() { PageMode::Action } else { arguments.browsing.mode() };
    check_usage(&arguments.test, mode);
    let addresses = crate::stdin::addresses(&arguments.addresses)?;
    let settings = Settings { action: action.unwrap_or_default(), ..arguments.test.settings(&addresses) };
    let settings = arguments.browsing.settings(settings, mode);
    let teller = Teller::new(&settings, output, false);
    crate::live::run(Plan::Page(addresses, mode), &settings, output, |progress| teller.hear(progress))
}

pub fn check_usage(test: &Test, mode: PageMode) {
    if let Some(message) = misuse(&test.shared.options(), mode) {
        misused(message);
    }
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
            "--sign-in, --action and --slow need a display to show the browser on",
        ),
    ]
    .into_iter()
    .find_map(|(applies, message)| applies.then_some(message))
}

/// Says each stage once, and takes Enter as the answer to those that wait.
pub struct Teller {
    words: &'static Words,
    replies: Replies,
    /// A watch has a line of its own for each run, so only the stages that wait are said.
    is_watch: bool,
    last: Mutex<Option<(u32, PageStage)>>,
}

impl Teller {
    pub fn new(settings: &Settings, output: &Output, is_watch: bool) -> Teller {
        let replies = settings.replies.clone().unwrap_or_default();
        Teller { words: Words::of(output.language()), replies, is_watch, last: Mutex::default() }
    }

    pub fn hear(&self, progress: &Progress) {
        match progress {
            // The command itself is the user's agreement.
            Progress::Page { live } if live.stage == PageStage::Notice => self.replies.give(Reply::GoOn),
            Progress::Page { live } => self.tell(live),
            _ => {}
        }
    }

    fn tell(&self, live: &LivePage) {
        let now = (live.side, live.stage);
        match self.last.lock().unwrap_or_else(PoisonError::into_inner).replace(now) {
            Some(last) if last == now => return,
            Some(_) => {}
            None => {
                tell(&self.words.plain(if self.is_watch { "browser-notice-watch" } else { "browser-notice" }))
            }
        }
        let waits = matches!(live.stage, PageStage::SigningIn | PageStage::Preparing | PageStage::Recording);
        if waits || stderr().is_terminal() && !self.is_watch {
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
