//! Sends filler to one address, once. Nothing repeats it unasked: no second run, no experiment, no load for probes.

use crate::locate::{self, Locating};
use crate::measure::{Instrument, failed};
use crate::tester::over_either_scheme;
use crate::{Cancel, Settings, report_of};
use burstscope_fetch::Target;
use burstscope_model::*;

/// The caller has the user's word that this address may receive it. At most [`LARGEST_UPLOAD`] is sent.
pub async fn upload(
    address: &str,
    upload: Upload,
    settings: &Settings,
    locating: Locating,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Report {
    let upload = Upload { bytes: upload.bytes.min(LARGEST_UPLOAD), ..upload };
    let side = match Target::parse(address, &settings.headers) {
        Ok(target) => {
            let name = target.name();
            let sent = send(target, upload, settings, locating, cancel, progress).await;
            sent.unwrap_or_else(|failure| failed(name, failure))
        }
        Err(failure) => failed(String::new(), failure),
    };
    let side = Side { upload: Some(upload), ..side };
    Report { options: Some(settings.options.clone()), ..report_of(vec![side]) }
}

async fn send(
    target: Target,
    upload: Upload,
    settings: &Settings,
    locating: Locating,
    cancel: &Cancel,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Side, Failure> {
    let target = target.uploading(match upload.method {
        UploadMethod::Put => burstscope_fetch::Upload::put(upload.bytes),
        UploadMethod::Post => burstscope_fetch::Upload::post(upload.bytes),
    });
    let instrument = Instrument::new(settings, cancel).await?.locating(locating);
    let show = |live| progress(Progress::Running { side: 0, live: Box::new(live) });
    let (side, _) = over_either_scheme(&instrument, target, &show).await;
    let mut sides = [Side { upload: Some(upload), ..side }];
    locate::complete(&instrument, &mut sides, &[None], progress).await;
    let [side] = sides;
    Ok(side)
}
