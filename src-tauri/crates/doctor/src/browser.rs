//! The browser that a page would be loaded in, and what its policies mean for a download.

use crate::{Tried, Trouble};
use burstscope_browser::{Browser, Installed, Launch, Route};
use burstscope_model::{BrowserPolicy, BrowserProxy, Failure, FailureKind};
use tokio_util::sync::CancellationToken;

/// Only a policy's name is told. Any other detail may hold a path, and so the user's name.
fn trouble(failure: Failure) -> Trouble {
    let code = failure.code.code();
    match failure.code {
        FailureKind::NoBrowser => Trouble::Absent(code.into()),
        FailureKind::BrowserForbidden => Trouble::Absent(format!("{code}: {}", failure.detail)),
        _ => Trouble::Failed(code.into()),
    }
}

/// As for a page, the first that starts is taken.
pub fn start() -> Tried {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let browsers = Installed::find(None).map_err(trouble)?;
    let mut tries = browsers.iter().map(|installed| runtime.block_on(start_one(installed)));
    let first = tries.next().unwrap_or(Err(Trouble::Absent(String::new())));
    first.or_else(|trouble| tries.find_map(Result::ok).ok_or(trouble))
}

/// It loads only our own page, from loopback. One that must be shown would contact its maker, and is left alone.
async fn start_one(installed: &Installed) -> Tried {
    if installed.must_be_shown() {
        return Ok("may not be hidden; not started".into());
    }
    let launch = Launch { route: Route::Direct, ..Launch::default() };
    let mut browser = Browser::start(installed, &launch, &CancellationToken::new()).await.map_err(trouble)?;
    let (is_ordinary, has_net_log) =
        (browser.looks_ordinary().await.map_err(trouble)?, browser.net_log().has_events());
    let detail = format!("{} looks_ordinary={is_ordinary} net_log={has_net_log}", browser.name());
    if is_ordinary && has_net_log { Ok(detail) } else { Err(Trouble::Failed(detail)) }
}

pub fn policy() -> Tried {
    let BrowserPolicy { proxy, service_naming } = burstscope_browser::browser_policy(None);
    let proxy = proxy.map_or("none", |proxy| match proxy {
        BrowserProxy::System => "system",
        BrowserProxy::Direct => "direct",
        BrowserProxy::Servers { .. } => "servers",
        BrowserProxy::Script(_) => "script",
    });
    Ok(format!(
        "proxy={proxy} kerberos_alias={} kerberos_port={}",
        service_naming.keeps_alias, service_naming.adds_port
    ))
}
