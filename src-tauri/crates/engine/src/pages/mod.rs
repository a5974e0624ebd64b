//! Tests whole pages in the installed browser, and then tests what each seems to wait for.

mod attended;
mod follow_up;
mod launch;
mod settling;
mod sign_in;
mod visit;

pub use attended::Replies;
pub use burstscope_browser::has_display;

use crate::measure::failed;
use crate::tester::{targets, test_unless};
use crate::{Cancel, Locating, Settings, locate_pages, report_of};
use burstscope_browser::Installed;
use burstscope_model::*;
use std::path::PathBuf;

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PageSettings {
    /// The browser's program; by default the one that `BURSTSCOPE_BROWSER` names, or the first that is found.
    pub browser: Option<PathBuf>,
    pub mode: PageMode,
    pub locating: Locating,
}

pub struct PageTest<'a> {
    pub settings: &'a Settings,
    pub page: &'a PageSettings,
    /// `None` where nobody is there to sign in. The browser then stays hidden.
    pub replies: Option<&'a Replies>,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(PageProgress) + Sync),
}

pub struct Visited {
    pub report: Report,
    /// Why pages were only downloaded, where they should have been loaded.
    pub without_browser: Option<Failure>,
}

impl PageTest<'_> {
    /// Loads each address as a page. Without a browser, each is downloaded instead.
    pub async fn load(&self, addresses: &[String]) -> Visited {
        match Installed::find(self.page.browser.as_deref()) {
            Ok(browser) => self.load_rest(&browser, addresses, vec![None; addresses.len()]).await,
            Err(failure) => self.download(addresses, Some(failure)).await,
        }
    }

    /// Downloads each address, and loads those that turn out to be pages once the person has agreed.
    pub async fn load_or_download(&self, addresses: &[String]) -> Visited {
        let browser = match Installed::find(self.page.browser.as_deref()) {
            Ok(browser) => browser,
            Err(failure) => {
                let Visited { report, .. } = self.download(addresses, None).await;
                return Visited {
                    without_browser: report.sides.iter().any(was_page).then_some(failure),
                    report,
                };
            }
        };
        let mut firsts = vec![None; addresses.len()];
        if self.page.mode == PageMode::Load {
            let options = TestOptions { large_file: false, ..self.settings.options.clone() };
            let settings = Settings { options, ..self.settings.clone() };
            let has_page = |sides: &[Side]| sides.iter().any(needs_browser);
            let report = test_unless(
                addresses,
                &settings,
                self.page.locating,
                self.cancel,
                &self.downloading(),
                &has_page,
            )
            .await;
            if !has_page(&report.sides) || self.cancel.is_cancelled() {
                return Visited { report, without_browser: None };
            }
            firsts = report.sides.into_iter().map(Some).collect();
        }
        match self.ask(0, PageStage::Notice).await {
            Reply::GoOn => self.load_rest(&browser, addresses, firsts).await,
            Reply::WithoutBrowser => self.download(addresses, None).await,
        }
    }

    /// Downloads each address as a file, and says of a page that this is not the whole of it.
    pub async fn download_only(&self, addresses: &[String]) -> Visited {
        self.download(addresses, None).await
    }

    /// `firsts` are the downloads made so far. Those of files are the result.
    async fn load_rest(
        &self,
        browser: &Installed,
        addresses: &[String],
        firsts: Vec<Option<Side>>,
    ) -> Visited {
        let mut sides = Vec::new();
        for ((index, target), first) in (0..).zip(targets(addresses, self.settings)).zip(firsts) {
            sides.push(match (target, first) {
                (_, Some(file)) if !needs_browser(&file) => file,
                (Err(failure), _) => {
                    let is_address = failure.code == FailureKind::BadAddress;
                    failed(if is_address { failure.detail.clone() } else { String::new() }, failure)
                }
                (Ok(target), first) => match visit::visit(self, index, browser, target).await {
                    Ok(page) => more_telling(page, first),
                    Err(failure) => return self.download(addresses, Some(failure)).await,
                },
            });
        }
        locate_pages(&mut sides, self.settings, self.page.locating, self.cancel, &self.downloading()).await;
        let report = Report { options: Some(self.settings.options.clone()), ..report_of(sides) };
        Visited { report, without_browser: None }
    }

    async fn download(&self, addresses: &[String], without_browser: Option<Failure>) -> Visited {
        let mut report = crate::test_and_locate(
            addresses,
            self.settings,
            self.page.locating,
            self.cancel,
            &self.downloading(),
        )
        .await;
        report.sides.iter_mut().filter(|side| was_page(side)).for_each(mark_as_part_of_page);
        Visited { report, without_browser }
    }

    fn downloading(&self) -> impl Fn(Progress) + Sync {
        |progress| (self.progress)(PageProgress::Download { progress })
    }

    fn announce(&self, side: u32, stage: PageStage, host: Option<&str>) {
        let live = LivePage { side, stage, host: host.map(Into::into), elapsed_ms: Millis::ZERO, load: None };
        (self.progress)(PageProgress::Page { live });
    }
}

/// A page, or something that a browser may get past: a sign-in, a certificate of the user's, or an old cipher.
fn needs_browser(download: &Side) -> bool {
    use FailureKind::*;
    const ONLY_FOR_US: [FailureKind; 7] = [
        ClientCertificateNeeded,
        NoCommonCipher,
        ProxyLoginRefused,
        ProxyNoTicket,
        ProxyScheme,
        RedirectLoop,
        TooManyRedirects,
    ];
    let is_page = |response: &Response| {
        let is_html =
            response.header("content-type").is_some_and(|kind| kind.to_ascii_lowercase().contains("html"));
        response.status == 401 || is_html && matches!(response.status, 200..300 | 403)
    };
    download.response().is_some_and(is_page)
        || download.error.as_ref().is_some_and(|error| ONLY_FOR_US.contains(&error.code))
}

fn was_page(download: &Side) -> bool {
    download.page.is_some() || needs_browser(download)
}

/// Most of what a page waits for is not in its own text, so a healthy download of that proves little.
fn mark_as_part_of_page(side: &mut Side) {
    side.caveats.insert(0, CaveatKind::OnlyDocument.plain());
    if !side.verdict.cause.is_fault() {
        side.verdict.confidence = Confidence::Low;
    }
}

/// The first download leaves the name in the system's cache, so the browser cannot meet a slow look-up of it.
fn more_telling(page: Side, first: Option<Side>) -> Side {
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
