//! Who can fix it, and the one thing to do next.

use super::scope::{self, Scope};
use super::{Kind, Topic};
use crate::fixer::Request;
use crate::{Action, Tone, side};
use burstscope_model::*;

/// The bytes of two lines beside the bars, in either language. Longer advice stands below the chart.
const LONGEST_FIRST: usize = 100;

codes! {
    /// What the main button does.
    #[derive(Default)]
    pub enum NextStep {
        #[default]
        Send = "send",
        TestAgain = "test_again",
        SignIn = "sign_in",
        CompanyLogin = "company_login",
        /// Tests the address that a forwarding page leads to.
        Follow = "follow",
        ChangeUpload = "change_upload",
        EditAddress = "edit_address",
        LoadPage = "load_page",
        RecordAction = "record_action",
        Watch = "watch",
        /// Downloads the request of a page that is at fault.
        TestRequest = "test_request",
    }
}

records! {
    pub struct OwnerText {
        pub heading: String,
        /// Null where there is nothing to fix.
        pub who: Option<String>,
        /// What to do before pressing the button.
        pub first: Option<String>,
    }
}

/// The step and its label.
pub fn choose(topic: &Topic) -> (NextStep, String) {
    let (step, label) = match wanted(topic) {
        (NextStep::Send, _) if owner_of(topic).is_none() => (NextStep::Send, "share"),
        (NextStep::Send, label) => (NextStep::Send, label),
        wanted @ (NextStep::TestRequest, _) => wanted,
        // What was read from a file cannot be run again.
        _ if topic.report.options.is_none() => (NextStep::EditAddress, "new_test"),
        wanted => wanted,
    };
    (step, topic.words.plain(&format!("step-label-{label}")))
}

fn wanted(topic: &Topic) -> (NextStep, &'static str) {
    let side = topic.subject.side;
    let step = match (topic.kind, &side.error) {
        (Kind::Mended, _) => NextStep::Send,
        (Kind::Healthy | Kind::Circumstance(_), _) => match scope::of(side) {
            _ if topic.report.watch.is_some() => NextStep::Send,
            Scope::Page | Scope::Action => NextStep::RecordAction,
            Scope::Small => return (NextStep::EditAddress, "larger_file"),
            Scope::Upload => NextStep::TestAgain,
            Scope::Download => NextStep::Watch,
        },
        _ if side::is_untested(side) => past_what_came(side),
        (_, Some(failure)) => after_failure(failure.code),
        _ if side.has_caveat(CaveatKind::OnlyDocument) && topic.verdict().is_none() => NextStep::LoadPage,
        _ => match owner_of(topic) {
            Some(Owner::You) => NextStep::TestAgain,
            Some(_) => NextStep::Send,
            None if topic.subject.text.tone == Tone::Limit => NextStep::Send,
            None if request_to_test(topic).is_some() => NextStep::TestRequest,
            None => NextStep::TestAgain,
        },
    };
    (step, step.code())
}

/// A page's request whose own bursts would say more than the browser did.
pub fn request_to_test(topic: &Topic) -> Option<String> {
    let (side, (finding, _)) = (topic.subject.side, topic.verdict()?);
    let request = Request::of(side, finding.cause);
    let is_open = matches!(finding.cause, Cause::Unexplained | Cause::SlowTransfer);
    side.load.as_ref()?.culprit(finding.cause).filter(|_| is_open && request.method() == "GET")?;
    request.url().map(String::from)
}

/// Advice ends in "test again" or in "pass this on", whichever it begins with.
pub fn further(topic: &Topic, main: NextStep) -> Vec<(NextStep, String)> {
    let side = topic.subject.side;
    let cause = topic.verdict().map(|(finding, _)| finding.cause);
    let wants_large_file = match side.load {
        Some(_) => cause == Some(Cause::LinkCapacity),
        None => side.verdict.cause == Cause::Unexplained && topic.subject.is_measured(),
    };
    let steps = [
        (NextStep::TestRequest, "test_request", request_to_test(topic).is_some()),
        (NextStep::EditAddress, "larger_file", wants_large_file),
        (NextStep::SignIn, "sign_in", crate::user_action::news(side, topic.words).is_some()),
        (NextStep::TestAgain, "test_again", topic.kind == Kind::OfSide),
        (NextStep::Send, "share", topic.kind == Kind::OfSide),
    ];
    let wanted = steps.into_iter().filter(|(step, _, applies)| *applies && *step != main);
    wanted.map(|(step, label, _)| (step, topic.words.plain(&format!("step-label-{label}")))).collect()
}

fn past_what_came(side: &Side) -> NextStep {
    use InsteadKind::*;
    match side::what_came(side) {
        Some(TooLarge | WrongMethod) if side.upload.is_some() => NextStep::ChangeUpload,
        Some(CompanyLogin) => NextStep::CompanyLogin,
        // A browser's sign-in is of no use to an upload, which takes its headers from a pasted request.
        Some(SignInForm | BotCheck | Password | Denied) if side.upload.is_some() => NextStep::ChangeUpload,
        Some(SignInForm | BotCheck | Password | Denied) => NextStep::SignIn,
        Some(Forwarding) if side.instead.as_ref().is_some_and(|it| it.forwards_to.is_some()) => {
            NextStep::Follow
        }
        Some(Forwarding) => NextStep::LoadPage,
        Some(ProxyBlock) => NextStep::Send,
        Some(NoCertificate | WrongCertificate) => NextStep::TestAgain,
        Some(Busy | ServerError | CaptivePortal | ProxyError) | None => NextStep::TestAgain,
        Some(_) => NextStep::EditAddress,
    }
}

fn after_failure(kind: FailureKind) -> NextStep {
    use FailureKind::*;
    match kind {
        BadAddress | UnsupportedScheme | NoSuchName | PrivateAddress | BadPaste | NotAGet => {
            NextStep::EditAddress
        }
        RedirectLoop | CertificateChoice => NextStep::SignIn,
        CertificateExpired | CertificateWrongName | TlsFailed | BadResponse => NextStep::Send,
        _ if owner_of_failure(kind).is_some() => NextStep::Send,
        _ => NextStep::TestAgain,
    }
}

/// Only where the failure itself shows it. A silent or refusing server may as well be a firewall or a typing error.
fn owner_of_failure(kind: FailureKind) -> Option<Owner> {
    use FailureKind::*;
    match kind {
        CertificateUntrusted | PageForbidden | ProxyRefused | ProxyScheme | ProxyCertificate => {
            Some(Owner::ItStaff)
        }
        HeadersTooLarge | TooManyRedirects | BadRedirect | CertificateTooLong => Some(Owner::Site),
        _ => None,
    }
}

pub fn owner_of(topic: &Topic) -> Option<Owner> {
    let named =
        topic.subject.what_came().map(|(finding, _)| finding.owner).filter(|owner| *owner != Owner::Nobody);
    match side::what_came(topic.subject.side) {
        _ if named.is_some() => named,
        Some(kind) => Some(kind.owner()),
        None => match &topic.subject.side.error {
            Some(failure) => owner_of_failure(failure.code),
            None => topic.verdict().map(|(finding, _)| finding.owner).filter(|owner| *owner != Owner::Nobody),
        },
    }
}

pub fn owner(topic: &Topic, step: NextStep) -> Option<OwnerText> {
    let (subject, words) = (topic.subject, topic.words);
    let Some(owner) = owner_of(topic) else {
        let is_fine = matches!(topic.kind, Kind::Healthy | Kind::Circumstance(_));
        let heading = words.plain(if is_fine { "owner-still-slow" } else { "owner-next" });
        let advice = subject.text.error.as_ref().and_then(|error| error.advice.after_lead().first());
        let first = advice.filter(|advice| advice.len() <= LONGEST_FIRST).cloned();
        return (!words.is_for_fixer()).then_some(OwnerText { heading, who: None, first });
    };
    let verdict = &subject.side.verdict;
    let confidence = verdict.owner_confidence.map_or(verdict.confidence, |it| it.min(verdict.confidence));
    let heading = match subject.is_measured() {
        true => {
            let values = [("confidence", confidence.code()), ("tone", subject.text.tone.code())];
            words.say("owner-heading", &values)
        }
        false => words.plain("owner-heading.plain"),
    };
    let who = match (owner, &subject.text.site) {
        (Owner::Site, Some(site)) => words.say("owner-of-site", &[("site", site)]),
        _ => words.plain(&format!("owner-{}", owner.code())),
    };
    let is_users_turn = owner == Owner::You && step != NextStep::Send && !words.is_for_fixer();
    let first = topic.verdict().filter(|_| is_users_turn).map(|(_, found)| found.next_step.lead().into());
    Some(OwnerText { heading, who: Some(who), first })
}

/// Whoever fixes it is not told whom to ask.
pub fn advice(topic: &Topic, actions: &[Action]) -> Vec<String> {
    let (subject, words) = (topic.subject, topic.words);
    let mut lines = Vec::new();
    if topic.kind == Kind::OfSide && topic.verdict().is_none() {
        lines.push(match subject.what_came() {
            Some((_, found)) => found.next_step.to_string(),
            None => words.joined(subject.text.summary.after_lead()),
        });
    }
    if !words.is_for_fixer() {
        let has_no_action = |found: &&crate::FindingText| {
            !actions.iter().any(|action| (action.side as usize, action.cause) == (subject.index, found.cause))
        };
        lines.extend(
            topic.verdict().map(|(_, found)| found).filter(has_no_action).map(|it| it.next_step.to_string()),
        );
        // One report tells one owner of two faults, but each step of the user's own is another thing to do.
        let repeats_the_step = |action: &Action| {
            let side = &topic.report.sides[action.side as usize];
            let [own, first] =
                [action.cause, side.verdict.cause].map(|it| side.finding(it).map(|it| it.owner));
            action.cause != side.verdict.cause && own == first && own != Some(Owner::You)
        };
        for action in actions.iter().filter(|action| !repeats_the_step(action)) {
            let other = topic.other.filter(|other| other.index == action.side as usize);
            let said = [Some(&action.what), action.gain.as_ref()].into_iter().flatten();
            let said = words.joined(&said.cloned().collect::<Vec<_>>());
            lines.push(other.map_or(said.clone(), |other| {
                words.say("about-side", &[("name", &other.text.name), ("sentence", &said)])
            }));
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.dedup();
    lines
}
