//! Which requests the user waits for. No recording says so outright: it follows from a request's kind, from who
//! asked for it, and from whether the page went on without it.

use super::fetch::{Fetch, PROMPTLY, SLACK};
use super::page::Page;
use super::repeats::{self, Repeat};
use super::telemetry::{is_push, shows_nothing};
use burstscope_model::*;
use rustc_hash::FxHashSet;

/// After this much silence a page is done, and what follows is a click, a scroll or a timer.
pub const QUIET: f64 = 1000.0;
/// Pictures and fonts are asked for in the frame that shows them. Later ones were scrolled to.
const QUIET_FOR_PICTURES: f64 = 300.0;
/// A page that has not asked for any data yet may still be starting up.
const QUIET_BEFORE_FIRST_DATA: f64 = 10_000.0;
/// A larger document has content of its own. A smaller one may be the shell of an app, which has yet to fetch it.
const SHELL: Bytes = Bytes(50_000);
/// A smaller answer is a setting, a token or a sign of life, and fills no screen.
const CONTENT: Bytes = Bytes(1000);
/// An end and a start this close together are cause and effect, if nothing else explains the start.
const AT_ONCE: f64 = 50.0;
/// From the last blocking script to DOMContentLoaded, with the rest of the document parsed.
const PARSING: f64 = 250.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Asked for after the page had gone quiet.
    Later,
    Never,
    /// Not unless something needed turns out to wait for it, as with an `async` script.
    Optional,
    /// The recording fits a page that does not wait for it, too.
    Likely,
    Sure,
}

impl Need {
    pub fn is_needed(self) -> bool {
        self >= Need::Likely
    }
}

pub struct Needs {
    pub of: Vec<Need>,
    pub repeats: Vec<Repeat>,
    /// What waited for every picture too, as a request that is made from the load event does.
    pub after_everything: FxHashSet<usize>,
}

impl Needs {
    /// For a node of the page that is no request.
    pub fn add_node(&mut self, need: Need) {
        self.of.push(need);
        self.repeats.resize(self.of.len().max(self.repeats.len()), Repeat::No);
    }
}

struct Sweep<'a> {
    page: &'a Page<'a>,
    needs: Needs,
    /// All requests, by their end.
    by_end: Vec<usize>,
    /// The sites whose scripts the page does not wait for: advertisers, counters, chat.
    vendors: FxHashSet<&'a str>,
    busy_until: f64,
    code_until: f64,
    /// Whether the document, or data that has come, may have filled the screen.
    has_content: bool,
    /// When the page first asked its own site for data, and so was running.
    running_at: f64,
}

pub fn find(page: &Page) -> Needs {
    let mut by_end: Vec<usize> = page.requests().collect();
    by_end.sort_by(|&a, &b| page.fetches[a].end.total_cmp(&page.fetches[b].end));
    let needs =
        Needs { of: Vec::new(), repeats: repeats::find(page), after_everything: FxHashSet::default() };
    let vendors = FxHashSet::default();
    let is_own_data =
        |&request: &usize| page.fetches[request].kind() == ResourceKind::Data && page.is_own(request);
    let running_at =
        page.requests().find(is_own_data).map_or(f64::INFINITY, |first| page.fetches[first].start);
    let has_content = has_content_of_its_own(page);
    let mut sweep =
        Sweep { page, needs, by_end, vendors, busy_until: 0.0, code_until: 0.0, has_content, running_at };
    page.requests().for_each(|request| sweep.add(request));
    let mut needs = sweep.needs;
    needs.of.resize(page.fetches.len(), Need::Never);
    needs.of[page.awaited_messages.clone()].fill(Need::Likely);
    for (&preflight, &request) in &page.cleared {
        needs.of[preflight] = needs.of[request];
    }
    // The hops before a redirect's end are worth what it is: often only the last shows itself as a counter's pixel.
    for request in page.requests().rev().filter(|&request| !page.is_navigation(request)) {
        if let Some(hop) = page.initiator(request).filter(|_| is_redirected(&page.fetches[request])) {
            needs.of[hop] = needs.of[request];
        }
    }
    needs
}

pub fn has_content_of_its_own(page: &Page) -> bool {
    page.document().is_some_and(|document| document.request.content_bytes > Some(SHELL))
}

/// A writer that does not know a size gives none, or zero.
pub fn may_fill_the_screen(fetch: &Fetch) -> bool {
    let unpacked = fetch.request.content_bytes.filter(|bytes| *bytes > Bytes::ZERO);
    unpacked.or(fetch.request.wire_bytes).is_none_or(|bytes| bytes > CONTENT)
}

fn is_redirected(fetch: &Fetch) -> bool {
    fetch.initiator_kind() == Some(InitiatorKind::Redirect)
}

fn is_spare_preflight(page: &Page, request: usize) -> bool {
    let fetch = &page.fetches[request];
    fetch.kind() == ResourceKind::Preflight && !page.cleared.contains_key(&request) && !fetch.is_silent()
}

impl Sweep<'_> {
    fn add(&mut self, request: usize) {
        let (page, fetch) = (self.page, &self.page.fetches[request]);
        let need = match self.needs.repeats[request] {
            _ if page.is_navigation(request) => Need::Sure,
            _ if fetch.start >= page.left_at => Need::Later,
            _ if fetch.is_trigger => {
                let last = page.awaited_messages.clone().last();
                self.busy_until = self.busy_until.max(last.map_or(0.0, |message| page.fetches[message].end));
                Need::Likely
            }
            _ if shows_nothing(fetch, page.load.is_action) => {
                // Signing in and opening a session bring next to nothing too, and the page goes on only after them.
                let may_be_a_step =
                    fetch.kind() == ResourceKind::Data && page.is_own(request) && !is_push(fetch);
                if may_be_a_step && self.needs.repeats[request] == Repeat::No {
                    Need::Optional
                } else {
                    Need::Never
                }
            }
            // The page was left, or the recording ended, before its request was made.
            _ if is_spare_preflight(page, request) => Need::Never,
            Repeat::Poll => Need::Never,
            Repeat::Retry(failed) => self.needs.of[failed],
            _ => match page.initiator(request).filter(|_| is_redirected(fetch)) {
                Some(hop) => self.needs.of[hop],
                None => self.in_time(request, self.by_kind(request)),
            },
        };
        self.needs.of.push(Need::Never);
        self.set(request, need);
        if fetch.kind() == ResourceKind::Script && !need.is_needed() && !page.is_own(request) {
            self.vendors.insert(page.hosts.at(request).site);
        }
        if fetch.kind() == ResourceKind::Data && need.is_needed() {
            self.has_content |= may_fill_the_screen(fetch);
            self.promote(page.initiator(request), need);
        }
    }

    fn set(&mut self, request: usize, need: Need) {
        self.needs.of[request] = need;
        let fetch = &self.page.fetches[request];
        if need.is_needed() {
            self.busy_until = self.busy_until.max(fetch.end);
            self.code_until = self.code_until.max(if fetch.is_code() { fetch.end } else { 0.0 });
        }
    }

    /// Something needed waited for this request, and so for those that led to it.
    fn promote(&mut self, mut request: Option<usize>, need: Need) {
        while let Some(optional) = request.filter(|&request| self.needs.of[request] == Need::Optional) {
            self.set(optional, need);
            request = self.page.initiator(optional);
        }
    }

    fn by_kind(&self, request: usize) -> Need {
        let (page, fetch) = (self.page, &self.page.fetches[request]);
        let is_own = page.is_own(request);
        let asker = page.initiator(request);
        let askers_need = match asker {
            Some(asker) if page.hosts.at(asker).is_tracker => self.needs.of[asker].min(Need::Optional),
            Some(asker) => self.needs.of[asker],
            None if !is_own && self.vendors.contains(page.hosts.at(request).site) => Need::Optional,
            None => Need::Sure,
        };
        // What another site's frame loads is that site's business.
        let is_in_foreign_frame = asker
            .is_some_and(|asker| page.fetches[asker].kind() == ResourceKind::Frame && !page.is_own(asker));
        let if_own = if is_own && !is_in_foreign_frame { Need::Sure } else { Need::Likely };
        let own_need = match fetch.kind() {
            ResourceKind::Script => self.of_script(request),
            kind if kind != ResourceKind::Stylesheet && page.hosts.at(request).is_tracker => Need::Optional,
            ResourceKind::Stylesheet if fetch.request.is_blocking == Some(false) => Need::Likely,
            ResourceKind::Stylesheet if fetch.initiator_kind() == Some(InitiatorKind::Script) => if_own,
            ResourceKind::Stylesheet => Need::Sure,
            // The site's own data is wanted, whichever script fetches it.
            ResourceKind::Data if is_own && askers_need >= Need::Optional => return if_own,
            // Scripts insert other sites' frames for advertisements, buttons and shared storage.
            ResourceKind::Frame if !is_own && fetch.initiator_kind() == Some(InitiatorKind::Script) => {
                Need::Optional
            }
            ResourceKind::Data | ResourceKind::Image | ResourceKind::Frame => if_own,
            // Text is hidden while its font is awaited, but for three seconds at most.
            ResourceKind::Font => Need::Likely,
            _ => Need::Never,
        };
        own_need.min(askers_need)
    }

    fn of_script(&self, request: usize) -> Need {
        let (page, fetch) = (self.page, &self.page.fetches[request]);
        let if_own = if page.is_own(request) { Need::Likely } else { Need::Optional };
        let is_in_document = match fetch.initiator_kind() {
            Some(kind) => kind == InitiatorKind::Parser,
            None => page.document().is_some_and(|document| fetch.start <= document.end + PARSING),
        };
        let is_in_frame =
            page.initiator(request).is_some_and(|asker| page.fetches[asker].kind() == ResourceKind::Frame);
        // Chrome gives `async`, `defer` and inserted scripts a low priority, and those that block the parser more.
        let blocks =
            fetch.request.is_blocking.or(fetch.request.priority.map(|priority| priority >= Priority::Medium));
        let before_parsed =
            page.content_loaded.filter(|_| !is_in_frame).map(|parsed| parsed + SLACK - fetch.end);
        match (blocks, before_parsed) {
            // The parser finished without it.
            (_, Some(..0.0)) if is_in_document => Need::Optional,
            (_, Some(..0.0)) => if_own,
            (Some(true), _) => Need::Sure,
            // DOMContentLoaded waits for `defer`, and not for `async`.
            (Some(false), Some(..=AT_ONCE)) => Need::Likely,
            (Some(false), _) => if_own,
            (None, Some(..=PARSING)) if !fetch.is_unfinished() => Need::Sure,
            // A proxy records no marks, but shows that the page went on without it.
            (None, None) if fetch.end > self.running_at + SLACK => Need::Optional,
            (None, _) if is_in_document => Need::Likely,
            (None, _) => if_own,
        }
    }

    /// Lowers the need of a request that came after a silence, unless something explains the silence.
    fn in_time(&mut self, request: usize, need: Need) -> Need {
        let (page, fetch) = (self.page, &self.page.fetches[request]);
        let is_data = fetch.kind() == ResourceKind::Data;
        let is_poll = self.needs.repeats[request] == Repeat::FirstPoll;
        let brings_content = !self.has_content || page.is_own(request) && may_fill_the_screen(fetch);
        let is_first_picture =
            fetch.kind() == ResourceKind::Image && page.is_own(request) && !self.has_content;
        if (is_data || is_first_picture && may_fill_the_screen(fetch))
            && brings_content
            && need.is_needed()
            && !is_poll
            && fetch.start - self.code_until > PROMPTLY
        {
            self.explain_start(request);
        }
        let asker = page.initiator(request).filter(|&asker| self.needs.of[asker] == Need::Optional);
        let since = [page.content_loaded, asker.map(|asker| page.fetches[asker].end)];
        let since = since.into_iter().flatten().fold(self.busy_until, f64::max);
        let silence = (fetch.start - since) * (1.0 - page.computing(since, fetch.start).unwrap_or_default());
        // Pages put off to the load event what they can do without: other sites' extras, and their own reports.
        let is_report = fetch.request.method == "POST" && !may_fill_the_screen(fetch);
        let is_put_off = self.has_content && page.loaded.is_some_and(|loaded| fetch.start > loaded);
        let is_extra = is_put_off && (is_report || !page.is_own(request));
        let quiet = match fetch.kind() {
            _ if is_poll => PROMPTLY,
            ResourceKind::Image | ResourceKind::Font => QUIET_FOR_PICTURES,
            _ if is_extra => QUIET_FOR_PICTURES,
            _ => QUIET,
        };
        let is_first = page.navigation.is_empty() && self.busy_until == 0.0;
        let is_first_data = is_data && !is_poll && !self.has_content && page.is_own(request);
        match need {
            _ if silence <= quiet || is_first => need,
            Need::Sure if is_first_data && silence <= QUIET_BEFORE_FIRST_DATA => Need::Likely,
            Need::Never => need,
            _ if is_poll => Need::Never,
            _ => Need::Later,
        }
    }

    /// A script may wait for an `async` one, for the answer to a post, or for the load event, before it asks for its data.
    fn explain_start(&mut self, request: usize) {
        let (page, start) = (self.page, self.page.fetches[request].start);
        let ended = self.by_end.partition_point(|&other| page.fetches[other].end <= start + SLACK);
        let just_ended = self.by_end[..ended].last().copied();
        let Some(last) = just_ended.filter(|&last| last < request) else { return };
        let since = start - page.fetches[last].end;
        let is_load_event = page.loaded.is_some_and(|loaded| (start - loaded).abs() <= AT_ONCE);
        if is_load_event && since <= PROMPTLY && page.fetches[request].kind() == ResourceKind::Data {
            self.needs.after_everything.insert(request);
            if self.needs.of[last] == Need::Never && page.fetches[last].kind() == ResourceKind::Image {
                self.needs.of[last] = Need::Optional;
            }
            self.promote(Some(last), Need::Likely);
        } else if since <= AT_ONCE && page.fetches[last].is_code() && !self.has_content {
            self.promote(Some(last), Need::Likely);
        }
    }
}
