//! Tests whole pages in the installed browser, and then tests what each seems to wait for.

mod attended;
mod browsers;
mod contrasts;
mod follow_up;
mod launch;
mod own_log;
mod settling;
mod sign_in;
mod sign_ins;
mod visit;

pub use attended::Replies;
pub use burstscope_browser::has_display;
pub use sign_ins::SignIns;

use crate::locate::PageLocator;
use crate::look_around::names_a_download;
use crate::measure::failed;
use crate::run::{Job, Outcome};
use crate::{Settings, tester};
use burstscope_address::Secrecy;
use burstscope_analysis::is_untested;
use burstscope_browser::Installed;
use burstscope_fetch::Target;
use burstscope_model::*;

/// Without a browser each address is downloaded, which is kept, but is not the test that was asked for.
pub(crate) async fn load(job: Job<'_>, addresses: &[String], mode: PageMode) -> Outcome {
    let mut outcome = match Installed::find(job.settings.browser.as_deref()) {
        Ok(browsers) => load_rest(job, &browsers, mode, addresses, vec![None; addresses.len()]).await,
        Err(failure) => download(job, addresses, failure).await,
    };
    if let Some(failure) = &outcome.without_browser {
        let unfailed = outcome.report.sides.iter_mut().filter(|side| side.error.is_none());
        unfailed.for_each(|side| burstscope_analysis::conclude_failed(side, failure.clone()));
        outcome.report.comparison = None;
    }
    outcome
}

pub(crate) async fn load_or_download(job: Job<'_>, addresses: &[String], mode: PageMode) -> Outcome {
    let browsers = match Installed::find(job.settings.browser.as_deref()) {
        Ok(browsers) => browsers,
        Err(failure) => {
            let report = tester::download(job, addresses).await;
            let without_browser = report.sides.iter().any(was_page).then_some(failure);
            return Outcome { without_browser, ..report.into() };
        }
    };
    let mut firsts = vec![None; addresses.len()];
    if mode == PageMode::Load {
        let options = TestOptions { large_file: false, ..job.settings.options.clone() };
        let settings = &Settings { options, ..job.settings.clone() };
        let targets = settings.targets(addresses);
        let has_page = |sides: &[Side]| {
            sides
                .iter()
                .zip(&targets)
                .any(|(side, target)| target.as_ref().is_ok_and(|it| goes_on(it, side, &browsers)))
        };
        let mut report = tester::test(Job { settings, ..job }, addresses, &has_page).await;
        if !has_page(&report.sides) || job.cancel.is_cancelled() {
            report.sides.iter_mut().filter(|side| was_page(side)).for_each(mark_as_part_of_page);
            return report.into();
        }
        firsts = report.sides.into_iter().map(Some).collect();
    }
    let is_spent = firsts.iter().flatten().any(|first| !tester::may_ask_again(first));
    match job.ask(0, PageStage::Notice).await {
        Reply::GoOn => load_rest(job, &browsers, mode, addresses, firsts).await,
        Reply::WithoutBrowser if is_spent => {
            job.report_of(firsts.into_iter().flatten().map(as_only_download).collect()).into()
        }
        Reply::WithoutBrowser => tester::download(job, addresses).await.into(),
    }
}

/// `firsts` are the downloads made so far. Those of files are the result.
async fn load_rest(
    job: Job<'_>,
    mut browsers: &[Installed],
    mode: PageMode,
    addresses: &[String],
    firsts: Vec<Option<Side>>,
) -> Outcome {
    let (mut sides, mut refused) = (Vec::new(), launch::Refused::default());
    let locator = Box::pin(PageLocator::new(job)).await;
    for (((index, target), first), typed) in
        (0..).zip(job.settings.targets(addresses)).zip(firsts).zip(addresses)
    {
        sides.push(match (target, first) {
            (Err(failure), _) => failed(String::new(), failure),
            (Ok(target), Some(file)) if !goes_on(&target, &file, browsers) => as_only_download(file),
            // The browser would spend the link only to find that it is a file.
            (Ok(target), None)
                if target.secrecy().may_be_one_time() && names_a_download(target.url.path()) =>
            {
                let headers_origin = job.settings.headers_origin.clone().or(addresses.first().cloned());
                let settings = &Settings { headers_origin, ..job.settings.clone() };
                tester::download(Job { settings, ..job }, std::slice::from_ref(typed)).await.sides.remove(0)
            }
            (Ok(target), first) => {
                let (probes, refused) = (locator.probes(), &mut refused);
                let progress = &|progress| probes.pass_on(progress, job);
                let visit =
                    browsers::visit(Job { progress, ..job }, mode, index, &mut browsers, target, refused);
                let visited = Box::pin(visit).await;
                match visited {
                    Ok(page) => more_telling(probes.finish(page), first),
                    Err(failure) => return download(job, addresses, failure).await,
                }
            }
        });
    }
    (0..).zip(&sides).for_each(|(index, side)| job.answer(index, side));
    Box::pin(locator.complete(&mut sides, job)).await;
    job.report_of(sides).into()
}

async fn download(job: Job<'_>, addresses: &[String], why: Failure) -> Outcome {
    Outcome { without_browser: Some(why), ..tester::download(job, addresses).await.into() }
}

impl Job<'_> {
    fn announce(&self, side: u32, stage: PageStage, host: Option<&str>) {
        let live = LivePage {
            side,
            stage,
            host: host.map(Into::into),
            elapsed_ms: Millis::ZERO,
            load: None,
            traffic: None,
        };
        (self.progress)(Progress::Page { live });
    }
}

/// Whether the browser takes over after this download. It would spend a token again, or repeat a wrong password.
fn goes_on(target: &Target, download: &Side, browsers: &[Installed]) -> bool {
    let has_own_way = browsers.first().is_some_and(Installed::may_have_own_way);
    let failure = download.error.as_ref().filter(|_| !names_a_download(target.url.path()));
    let may_get_further = failure.is_some_and(|failure| browsers::may_get_further(failure.code, has_own_way));
    (needs_browser(download) || may_get_further)
        && tester::may_ask_again(download)
        && target.secrecy() != Secrecy::Token
}

fn as_only_download(mut side: Side) -> Side {
    if was_page(&side) {
        mark_as_part_of_page(&mut side);
    }
    side
}

/// A page, or something that a browser may get past: a sign-in, a certificate of the user's, or an old cipher.
fn needs_browser(download: &Side) -> bool {
    use FailureKind::*;
    const ONLY_FOR_US: [FailureKind; 6] =
        [NoCommonCipher, ProxyLoginRefused, ProxyNoTicket, ProxyScheme, RedirectLoop, TooManyRedirects];
    let is_page = |response: &Response| {
        let is_html = response.header("content-type").is_some_and(media::is_html);
        response.status == 401 || is_html && matches!(response.status, 200..300 | 403)
    };
    download.response().is_some_and(is_page)
        || lacks_certificate(download)
        || download.error.as_ref().is_some_and(|error| ONLY_FOR_US.contains(&error.code))
}

fn lacks_certificate(download: &Side) -> bool {
    download.instead.as_ref().is_some_and(|instead| instead.kind == InsteadKind::NoCertificate)
        || download.error.as_ref().is_some_and(|error| error.code == FailureKind::ClientCertificateNeeded)
}

pub(crate) fn was_page(download: &Side) -> bool {
    download.page.is_some() || needs_browser(download)
}

/// Most of what a page waits for is not in its own text, so a healthy download of that proves little.
pub(crate) fn mark_as_part_of_page(side: &mut Side) {
    side.caveats.insert(0, CaveatKind::OnlyDocument.plain());
    burstscope_analysis::conclude(side);
}

/// The page, unless the download before it saw what the browser could not.
fn more_telling(page: Side, first: Option<Side>) -> Side {
    let has_failed_too = page.error.as_ref().is_some_and(|error| error.code == FailureKind::PageFailed)
        && page.load.iter().flat_map(|load| &load.requests).all(|request| request.status.is_none());
    // The download says more closely what failed.
    if let Some(first) = first.as_ref().filter(|first| has_failed_too && !needs_browser(first)) {
        return first.clone();
    }
    let is_refused = page
        .instead
        .as_ref()
        .is_some_and(|instead| matches!(instead.kind, InsteadKind::Refused | InsteadKind::Denied));
    // Many servers ask for a certificate that they do not need.
    let wants_certificate = |first: &&Side| {
        lacks_certificate(first)
            || first
                .hops
                .last()
                .is_some_and(|hop| hop.certificate_request == Some(CertificateRequest::Answered))
    };
    // Only the download knows that a certificate was asked for, and only it can use one from a file.
    if let Some(first) = first.as_ref().filter(wants_certificate).filter(|_| has_failed_too || is_refused) {
        let mut first = first.clone();
        if first.error.is_none() && !is_untested(&first) {
            first.caveats.push(CaveatKind::CertificateNotInBrowser.plain());
            mark_as_part_of_page(&mut first);
        }
        return first;
    }
    let is_gone = page.instead.as_ref().filter(|instead| instead.kind == InsteadKind::Missing);
    // The download has used up a link that nothing marked as one-time.
    if let (Some(gone), Some(first)) = (is_gone, first.as_ref().filter(|first| !is_untested(first))) {
        let mut first = first.clone();
        first
            .caveats
            .push(CaveatKind::RepeatDiffered.with(Figures::default().and_known(Figure::Status, gone.status)));
        return as_only_download(first);
    }
    // The download leaves the name in the system's cache, so the browser cannot meet a slow look-up of it.
    let shows_nothing = page.error.is_none() && !page.verdict.cause.is_fault();
    match first.filter(|first| shows_nothing && first.error.is_none()) {
        Some(mut first)
            if first.finding(Cause::SlowDns).is_some_and(|dns| dns.cost_ms > page.phases.total_ms) =>
        {
            mark_as_part_of_page(&mut first);
            first
        }
        _ => page,
    }
}
