//! A portal that is loaded in the simulated browser, with any set of troubles. It knows when it was ready.

use super::browser::{Ask, Browser};
use burstscope_model::InitiatorKind::{Parser, Redirect, Script};
use burstscope_model::*;
use rand::prelude::*;

pub const WWW: &str = "www.portal.co.uk";
pub const FILES: &str = "static.portal.co.uk";
pub const API: &str = "api.portal.co.uk";
pub const WIDGET: &str = "cdn.widget.co.uk";
pub const FONTS: &str = "fonts.type.example";
pub const STATS: &str = "count.stats.example";
pub const LOGIN: &str = "login.sso.example";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trouble {
    Silent(&'static str),
    Thinks(&'static str),
    SlowDns(&'static str),
    SlowConnect(&'static str),
    SlowTls(&'static str),
    Detour,
    Retries,
    Throttled,
    HugePictures,
    LongChain,
    Preflights,
    ManyRows,
    BusyScript,
    SlowFont,
    SlowFrame,
    /// The script asks for its data only from the load event.
    DataAfterLoad,
    Polls,
    LongPolls,
    Streams,
    LazyPictures,
    LaterClick,
}

pub struct Visit {
    pub load: Load,
    pub ready: f64,
}

struct Portal<'a> {
    browser: Browser,
    troubles: &'a [Trouble],
    /// How long a trouble lasts.
    delay: f64,
    pictures: usize,
}

pub fn visit(seed: u64, troubles: &[Trouble]) -> Visit {
    let mut random = StdRng::seed_from_u64(seed);
    let mut browser = Browser::new(random.random_range(15.0..110.0), seed);
    for host in [WWW, WIDGET, FONTS, STATS] {
        browser.server(host).is_http1 = random.random();
    }
    let delay = random.random_range(3000.0..9000.0);
    for (later, trouble) in troubles.iter().enumerate() {
        let delay = delay * (1.0 - 0.3 * later as f64);
        match *trouble {
            Trouble::Silent(host) => browser.server(host).silent_for = Some(delay),
            Trouble::Thinks(host) => browser.server(host).think = delay,
            Trouble::SlowDns(host) => browser.server(host).dns = delay,
            Trouble::SlowConnect(host) => browser.server(host).connect = delay,
            Trouble::SlowTls(host) => browser.server(host).tls = delay,
            Trouble::ManyRows => browser.server(API).is_http1 = true,
            _ => {}
        }
    }
    Portal { browser, troubles, delay, pictures: random.random_range(4..16) }.load()
}

fn get(host: &str, path: &str, kind: ResourceKind, by: (InitiatorKind, usize), at: f64, bytes: f64) -> Ask {
    Ask { url: format!("{host}/{path}"), kind, by: Some(by), at, bytes, ..Ask::default() }
}

impl Portal<'_> {
    fn has(&self, trouble: Trouble) -> bool {
        self.troubles.contains(&trouble)
    }

    fn delay_if(&self, trouble: Trouble) -> f64 {
        if self.has(trouble) { self.delay } else { 0.0 }
    }

    /// Asks, and gives the request's end.
    fn fetch(&mut self, ask: Ask) -> f64 {
        let request = self.browser.ask(ask);
        self.browser.end(request)
    }

    fn load(mut self) -> Visit {
        use ResourceKind::{Beacon, Font, Frame, Stylesheet};
        let document = self.navigate();
        let (by, found) = ((Parser, document), self.browser.end(document) + 15.0);
        let script = |host, path, priority, bytes| Ask {
            priority: Some(priority),
            ..get(host, path, ResourceKind::Script, by, found, bytes)
        };
        let sheet = self.browser.ask(get(FILES, "main.css", Stylesheet, by, found, 20e3));
        let counter = self.browser.ask(script(STATS, "count.js", Priority::Low, 8e3));
        let widget = self.fetch(script(WIDGET, "embed.js", Priority::High, 30e3));
        let transfer = self.delay_if(Trouble::Throttled);
        let app = self.browser.ask(Ask { transfer, ..script(FILES, "app.js", Priority::Medium, 120e3) });
        let at = self.browser.end(sheet) + 3.0;
        let import = self.browser.ask(get(FONTS, "family.css", Stylesheet, (Parser, sheet), at, 1e3));
        let styled = self.browser.end(import);
        let counted = self.browser.end(counter);
        self.fetch(Ask {
            method: Some("POST"),
            ..get(STATS, "seen", Beacon, (Script, counter), counted + 4.0, 0.0)
        });

        let mut shown = self.pictures(by, found);
        if self.has(Trouble::SlowFont) || self.browser.requests[import].status.is_some() {
            let think = self.delay_if(Trouble::SlowFont);
            shown =
                shown.max(self.fetch(Ask {
                    think,
                    ..get(FONTS, "a.woff2", Font, (Parser, import), styled + 9.0, 12e3)
                }));
        }
        let think = self.delay_if(Trouble::SlowFrame);
        shown = shown.max(self.fetch(Ask { think, ..get(WWW, "menu", Frame, by, found + 1.0, 3e3) }));

        let parsed =
            widget.max(styled).max(self.browser.end(app)) + 12.0 + self.delay_if(Trouble::BusyScript);
        let loaded = parsed.max(shown).max(counted) + 5.0;
        let asks_at = if self.has(Trouble::DataAfterLoad) { loaded - 2.0 } else { parsed - 4.0 };
        let ready = self.data(app, asks_at).max(shown);
        self.afterwards(app, ready);
        let marks = Marks {
            content_loaded_ms: Some(Millis(parsed)),
            load_ms: Some(Millis(loaded)),
            ..Marks::default()
        };
        Visit {
            load: Load {
                url: format!("https://{WWW}/"),
                requests: self.browser.finish(),
                marks,
                ..Load::default()
            },
            ready,
        }
    }

    fn navigate(&mut self) -> usize {
        let hops = if self.has(Trouble::Detour) { 6 } else { 0 };
        let mut before: Option<usize> = None;
        for hop in 0..=hops {
            before = Some(self.browser.ask(Ask {
                url: format!("{}/?{hop}", if hop % 2 == 0 { WWW } else { LOGIN }),
                kind: ResourceKind::Document,
                by: before.map(|before| (Redirect, before)),
                at: before.map_or(0.0, |before| self.browser.end(before) + 1.0),
                think: if hop % 2 == 0 { 0.0 } else { self.delay / 3.0 },
                status: (hop < hops).then_some(302),
                bytes: 2e3,
                ..Ask::default()
            }));
        }
        before.unwrap()
    }

    fn pictures(&mut self, by: (InitiatorKind, usize), at: f64) -> f64 {
        let is_huge = self.has(Trouble::HugePictures);
        // At 20 Mbit/s, shared among them.
        let bytes = if is_huge { self.delay * 2500.0 / self.pictures as f64 } else { 15e3 };
        let transfer = self.delay_if(Trouble::HugePictures);
        let picture = |number| Ask {
            transfer,
            priority: Some(Priority::Low),
            ..get(FILES, &format!("{number}.png"), ResourceKind::Image, by, at, bytes)
        };
        (0..self.pictures).map(|number| self.fetch(picture(number))).fold(0.0, f64::max)
    }

    fn data(&mut self, app: usize, mut at: f64) -> f64 {
        let data = |path: &str, at| get(API, path, ResourceKind::Data, (Script, app), at, 2e3);
        if self.has(Trouble::Retries) {
            for share in [1.0, 2.0, 4.0] {
                at = self.fetch(Ask { status: Some(503), ..data("session", at) }) + self.delay * share / 7.0;
            }
        }
        at = self.fetch(data("session", at)) + 4.0;
        let (rtt, has_preflights) = (self.browser.rtt, self.has(Trouble::Preflights));
        let steps =
            (self.delay_if(Trouble::LongChain) + self.delay_if(Trouble::Preflights) / 2.0) / (rtt + 15.0);
        for step in 0..steps as usize {
            let ask = data(&format!("step/{step}"), at);
            let preflight =
                Ask { kind: ResourceKind::Preflight, by: None, at: at + 0.5, bytes: 0.0, ..ask.clone() };
            let held_until =
                if has_preflights { self.fetch(Ask { method: Some("OPTIONS"), ..preflight }) } else { 0.0 };
            at = self.fetch(Ask { held_until, ..ask }) + 4.0;
        }
        let rows = 3 + (self.delay_if(Trouble::ManyRows) * 6.0 / (rtt + 100.0)) as usize;
        let think = if rows > 3 { 100.0 } else { 0.0 };
        (0..rows).map(|row| self.fetch(Ask { think, ..data(&format!("row/{row}"), at) })).fold(0.0, f64::max)
    }

    /// What a page goes on doing once it is ready.
    fn afterwards(&mut self, app: usize, ready: f64) {
        let own = |path: &str, kind, at| get(API, path, kind, (Script, app), at, 900.0);
        if self.has(Trouble::Polls) {
            for beat in 1..6 {
                self.fetch(own(
                    &format!("unread/{}", 1000 + beat),
                    ResourceKind::Data,
                    ready + 700.0 * f64::from(beat),
                ));
            }
        }
        if self.has(Trouble::LongPolls) {
            let think = self.delay;
            (0..3)
                .fold(ready, |at, _| self.fetch(Ask { think, ..own("news", ResourceKind::Data, at + 5.0) }));
        }
        if self.has(Trouble::Streams) {
            for kind in [ResourceKind::EventStream, ResourceKind::WebSocket, ResourceKind::Media] {
                self.fetch(Ask { transfer: self.delay, ..own(kind.code(), kind, ready) });
            }
            let report = own("metrics", ResourceKind::Data, ready);
            self.fetch(Ask {
                think: self.delay,
                bytes: 0.0,
                method: Some("POST"),
                status: Some(204),
                ..report
            });
        }
        if self.has(Trouble::LazyPictures) {
            self.fetch(Ask {
                think: self.delay,
                bytes: 40e3,
                ..own("below.png", ResourceKind::Image, ready + 800.0)
            });
        }
        if self.has(Trouble::LaterClick) {
            self.fetch(Ask { think: self.delay, ..own("search", ResourceKind::Data, ready + 2500.0) });
        }
    }
}
