//! The browser's command line.

use crate::find::Brand;
use std::net::IpAddr;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Route {
    /// Whatever the browser takes from the system, PAC scripts included.
    #[default]
    System,
    Direct,
    /// `scheme://host:port`, without a login.
    Proxy(String),
}

#[derive(Debug, Clone, Default)]
pub struct Launch {
    /// In a window, for a person to use. It then has the company's extensions and sign-in, and the traffic that they need.
    pub is_shown: bool,
    pub route: Route,
    /// Addresses to use for a name instead of looking it up.
    pub resolve: Vec<(String, IpAddr)>,
    pub without_quic: bool,
}

/// The browser's own services are sent here. Browsers refuse this port before they look up or connect.
const NOWHERE: &str = "http://127.0.0.1:9/";

const FLAGS: &[&str] = &[
    "--remote-debugging-pipe",
    // No questions, and nothing of the user's: no keychain, and no synced data.
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-default-apps",
    "--disable-sync",
    // No traffic of its own.
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-domain-reliability",
    "--disable-breakpad",
    // A page that failed is not tried again behind our back.
    "--disable-auto-reload",
    // The page runs at full speed even behind our own window.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Lets us close its connections and forget its look-ups, without losing a session by starting it anew.
    "--enable-net-benchmarking",
    // `navigator.webdriver` would have sign-ins and checks for robots answer otherwise than in the user's own browser.
    "--disable-blink-features=AutomationControlled",
    // No bar warns of these flags, right above a password form.
    "--test-type",
];

const HIDDEN_FLAGS: &[&str] = &[
    "--headless",
    "--mute-audio",
    // It contacts only the page's hosts, so it fetches no forced extension either.
    "--disable-extensions",
    "--disable-background-networking",
    // A page sees a common screen and a mouse, as it does when the browser is shown.
    "--screen-info={1920x1080 workAreaBottom=48}",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// Edge signs its profile in as the user of the computer, which is how it proves a managed device to Entra.
const EDGE_SIGN_IN: &str = "msImplicitSignin";

const FEATURES_OFF: &[&str] = &[
    // Each of these calls its maker.
    "AutofillServerCommunication",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "Translate",
    "AimEnabled",
    "PreconnectToSearch",
    "SearchEnginePreconnect2",
    // It searches the local network for screens.
    "MediaRouter",
    // Parts of the browser's own interface, which would take a processor for seconds after its start.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PreloadTopChromeWebUI",
    // A page that has been left must end, and not keep its connections.
    "BackForwardCache",
    // An address is loaded as it was given.
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
];

impl Launch {
    pub(crate) fn flags(&self, brand: Brand, is_root: bool) -> Vec<String> {
        let mut flags: Vec<String> = FLAGS.iter().map(ToString::to_string).collect();
        let mut features_off = FEATURES_OFF.to_vec();
        if !self.is_shown {
            flags.extend(HIDDEN_FLAGS.iter().map(ToString::to_string));
            flags.push(format!("--gaia-url={NOWHERE}"));
            features_off.push(EDGE_SIGN_IN);
        }
        flags.push(format!("--disable-features={}", features_off.join(",")));
        flags.push(format!("--component-updater=url-source={NOWHERE}"));
        flags.push(format!("--gcm-checkin-url={NOWHERE}"));
        // A small laptop's screen. What is in view decides which pictures a page loads.
        flags.push("--window-size=1366,768".into());
        // Otherwise a managed Edge may close the tab after a sign-in to Entra.
        flags.extend((brand == Brand::Edge).then(|| "--enable-automation".into()));
        // Chromium does not start as root with its sandbox.
        flags.extend(is_root.then(|| "--no-sandbox".into()));
        flags.extend(self.without_quic.then(|| "--disable-quic".into()));
        match &self.route {
            Route::System => {}
            Route::Direct => flags.push("--no-proxy-server".into()),
            Route::Proxy(address) => flags.push(format!("--proxy-server={address}")),
        }
        let rule = |(name, address): &(String, IpAddr)| match address {
            IpAddr::V4(address) => format!("MAP {name} {address}"),
            IpAddr::V6(address) => format!("MAP {name} [{address}]"),
        };
        let rules: Vec<String> = self.resolve.iter().map(rule).collect();
        flags.extend((!rules.is_empty()).then(|| format!("--host-resolver-rules={}", rules.join(","))));
        flags
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_root_loses_the_sandbox_and_nobody_opens_a_port_or_relaxes_trust() {
        let has = |is_root, start: &str| {
            Launch::default().flags(Brand::Chrome, is_root).iter().any(|flag| flag.starts_with(start))
        };
        assert!(has(true, "--no-sandbox") && !has(false, "--no-sandbox"));
        for start in ["--remote-debugging-port", "--ignore-cert", "--proxy", "--no-proxy"] {
            assert!(!has(true, start), "{start}");
        }
    }

    #[test]
    fn only_a_shown_browser_may_sign_in_to_its_maker() {
        for is_shown in [false, true] {
            let flags = Launch { is_shown, ..Launch::default() }.flags(Brand::Edge, false).join(" ");
            assert_eq!([EDGE_SIGN_IN, "--gaia-url"].map(|off| flags.contains(off)), [!is_shown; 2]);
        }
    }
}
