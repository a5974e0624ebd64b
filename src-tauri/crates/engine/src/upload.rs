//! Sends filler to one address, once. Nothing repeats it unasked: no second run, no experiment, no load for probes.

use crate::landing::Message;
use crate::locate;
use crate::measure::{Instrument, diagnosed, failed, source};
use crate::run::Job;
use crate::tester::{over_either_scheme, why_only_once};
use burstscope_fetch::{Clock, Ending, Fetched, Purpose, Redirects, Target};
use burstscope_model::*;

/// At most [`LARGEST_UPLOAD`] is sent.
pub(crate) async fn send(job: Job<'_>, address: String, upload: Upload, replace: bool) -> Report {
    let upload = Upload { bytes: upload.bytes.min(LARGEST_UPLOAD), ..upload };
    let side = match job.settings.target(address) {
        Ok(target) => {
            let name = target.name();
            measure(job, target, upload, replace).await.unwrap_or_else(|failure| failed(name, failure))
        }
        Err(failure) => failed(String::new(), failure),
    };
    job.report_of(vec![Side { upload: Some(upload), ..side }])
}

async fn measure(job: Job<'_>, mut target: Target, upload: Upload, replace: bool) -> Result<Side, Failure> {
    let instrument = Instrument::new(job.settings, job.cancel).await?.locating(job.settings.locating);
    let (mut caveats, mut name) = (Vec::new(), None);
    if !replace {
        let mut look = look_at(&instrument, &target).await;
        if let Ending::Failed(failure) = &look.ending
            && let Some(plain) = target.fallback_after(failure.code).filter(|_| look.hops.len() == 1)
            && let second = look_at(&instrument, &plain).await
            && !second.head.is_empty()
        {
            (look, target) = (second, plain);
            caveats.push(CaveatKind::PlainHttp.plain());
        }
        if !is_free(&look, upload.method).map_err(|kind| kind.about(target.name()))? {
            let mut side = diagnosed(source(target.name()), &look, None, None);
            side.caveats.extend(why_only_once(&instrument, &target, &look.final_url, &side));
            if let Ending::Failed(failure) = look.ending {
                burstscope_analysis::conclude_failed(&mut side, failure);
            }
            return Ok(side);
        }
        // Only what was looked at is written to.
        name = Some(target.name());
        target = target.at(look.final_url, Purpose::Measure);
    }
    let body = match upload.method {
        UploadMethod::Put => burstscope_fetch::Upload::put(upload.bytes),
        UploadMethod::Post => burstscope_fetch::Upload::post(upload.bytes),
    };
    let show = |live| (job.progress)(Progress::Running { side: 0, live: Box::new(live) });
    target = target.uploading(body.replacing(replace));
    if !replace {
        target.variation.redirects = Redirects::None;
    }
    let (mut side, _) = over_either_scheme(&instrument, target, &show).await;
    side.source.name = name.unwrap_or(side.source.name);
    match side.response().map(|response| response.status).filter(|_| !replace) {
        // The answer to `If-None-Match`.
        Some(412) => return Err(FailureKind::WouldReplace.about(side.source.name)),
        Some(307 | 308) => return Err(FailureKind::MayReplace.about(side.source.name)),
        _ => {}
    }
    side.caveats.extend(caveats);
    let mut sides = [Side { upload: Some(upload), ..side }];
    locate::complete(&instrument, &mut sides, &[None], job.progress).await;
    let [side] = sides;
    Ok(side)
}

/// Many servers, nginx among them, ignore `If-None-Match` on a PUT. So we ask what is there.
async fn look_at(instrument: &Instrument, target: &Target) -> Fetched {
    let ask = async |purpose| {
        let mut target = target.at(target.url.clone(), purpose);
        target.variation.redirects = Redirects::AsForAnUpload;
        instrument.fetch(&target, Clock::start()).await
    };
    let head = ask(Purpose::Head).await;
    match Message::parse(&head.head).map(|message| message.status) {
        // Some servers know only GET, and find no route for a HEAD.
        Some(404 | 405 | 501) => ask(Purpose::AskSize).await,
        _ => head,
    }
}

/// `false` where the look met what the upload would meet too, such as a failure or a sign-in.
fn is_free(look: &Fetched, method: UploadMethod) -> Result<bool, FailureKind> {
    let Some(message) = Message::parse(&look.head) else { return Ok(false) };
    let has = |name| message.header(name).is_some();
    let is_page = message.header("content-type").is_some_and(|kind| media::is_html(&kind));
    match (message.status, method) {
        (204 | 404 | 410, _) | (501, UploadMethod::Post) => Ok(true),
        (501, UploadMethod::Put) => Err(FailureKind::MayReplace),
        // The address of a POST is a handler, which may well answer a GET with its form. A stored file has a date.
        (200..300 | 416, UploadMethod::Post) if is_page || !has("last-modified") => Ok(true),
        (200..300 | 416, _) => Err(FailureKind::WouldReplace),
        (401 | 407 | 429 | 500.., _) => Ok(false),
        (_, UploadMethod::Post) => Ok(true),
        (_, UploadMethod::Put) => Err(FailureKind::MayReplace),
    }
}
