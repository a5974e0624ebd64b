//! The one way in for every live test.

use crate::{Cancel, Settings, checkup, experiments, pages, tester, upload};
use burstscope_model::*;
use futures_util::future::BoxFuture;

/// What to test. Addresses are as they were typed or pasted; two are compared.
#[derive(Clone)]
pub enum Plan {
    Download(Vec<String>),
    Page(Vec<String>, PageMode),
    /// Downloads each, and loads those that turn out to be pages once the person has agreed.
    PageOrDownload(Vec<String>, PageMode),
    /// The caller has the user's word that this address may receive it, and for `replace` that what is there may go.
    Upload {
        address: String,
        upload: Upload,
        replace: bool,
    },
    /// Tests a few named sites in turn, to judge this computer's own connection.
    Checkup(Vec<String>),
    /// Runs the experiments that the options ask for on one side of an earlier report.
    Confirm {
        report: Box<Report>,
        side: u32,
        address: String,
    },
}

pub struct Outcome {
    pub report: Report,
    /// Why pages were only downloaded, where they should have been loaded.
    pub without_browser: Option<Failure>,
    /// For each side. They are apart, so that whoever saves or prints the report cannot pass them on by mistake.
    pub pictures: Vec<Vec<Picture>>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Outcome {
        Outcome { report, without_browser: None, pictures: Vec::new() }
    }
}

/// What every step of one test needs.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub settings: &'a Settings,
    pub cancel: &'a Cancel,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Job<'_> {
    pub fn answer(self, side: u32, so_far: &Side) {
        let mut result = Box::new(so_far.clone());
        result.drop_packets();
        if pages::was_page(&result) && !result.has_caveat(CaveatKind::OnlyDocument) {
            pages::mark_as_part_of_page(&mut result);
        }
        (self.progress)(Progress::Finished { side, result });
    }

    pub fn report_of(self, sides: Vec<Side>) -> Report {
        Report { options: Some(self.settings.options.clone()), ..crate::report_of(sides) }
    }
}

/// Fails only where there is nothing to test. A side that cannot be measured carries its error, and the others go on.
pub fn run<'a>(
    plan: Plan,
    settings: &'a Settings,
    cancel: &'a Cancel,
    progress: &'a (dyn Fn(Progress) + Sync),
) -> BoxFuture<'a, Result<Outcome, Failure>> {
    let job = Job { settings, cancel, progress };
    Box::pin(async move {
        let Outcome { mut report, without_browser, .. } = match plan {
            Plan::Download(addresses) => download(job, &addresses).await.into(),
            Plan::Page(addresses, mode) => Box::pin(pages::load(job, &addresses, mode)).await,
            Plan::PageOrDownload(addresses, mode) => {
                Box::pin(pages::load_or_download(job, &addresses, mode)).await
            }
            Plan::Upload { address, upload, replace } => {
                Box::pin(upload::send(job, address, upload, replace)).await.into()
            }
            Plan::Checkup(sites) => Box::pin(checkup::check(job, &sites)).await?.into(),
            // It has its names and its baseline.
            Plan::Confirm { report, side, address } => {
                let was_signed_in =
                    report.sides.get(side as usize).is_some_and(|it| it.has_caveat(CaveatKind::SignedIn));
                let signed_in = settings.signed_in_at(&address).filter(|_| was_signed_in);
                let job = Job { settings: signed_in.as_ref().unwrap_or(settings), ..job };
                return Box::pin(experiments::confirm(job, *report, side, address)).await.map(Into::into);
            }
        };
        let pictures = report.take_pictures();
        burstscope_history::mark_as_run_here(&mut report);
        settings.history.iter().for_each(|history| history.compare_with_earlier(&mut report));
        Ok(Outcome { report: settings.naming.apply(report), without_browser, pictures })
    })
}

/// With the sign-in of the first address's site, if there is one.
async fn download(job: Job<'_>, addresses: &[String]) -> Report {
    let Some(settings) = addresses.first().and_then(|first| job.settings.signed_in_at(first)) else {
        return tester::download(job, addresses).await;
    };
    let mut report = tester::download(Job { settings: &settings, ..job }, addresses).await;
    for (side, target) in report.sides.iter_mut().zip(settings.targets(addresses)) {
        let is_of_site =
            target.is_ok_and(|it| Some(it.url.origin().ascii_serialization()) == settings.headers_origin);
        let has_got_in = is_of_site && side.error.is_none() && side.instead.is_none();
        side.caveats.extend(has_got_in.then(|| CaveatKind::SignedIn.plain()));
    }
    report
}
