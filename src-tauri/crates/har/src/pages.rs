//! Sorts a HAR's requests into its pages, and ties each to the one that led to it.

use crate::marks::PageMarks;
use crate::netlog::Connection;
use crate::request::Unplaced;
use burstscope_model::*;
use std::collections::HashMap;
use std::sync::Arc;

/// A page that forwards itself, as a company sign-in's form does, does so at once. A person needs longer to click.
const FORWARDS_WITHIN: Millis = Millis(500.0);
/// Where a proxy's HAR names no pages, a document after this much silence begins one.
const SILENCE_BETWEEN_PAGES: Millis = Millis(2000.0);
/// Safari counts its marks from some earlier moment. That shows where they lie this far past the last request.
const STRAY_MARK: Millis = Millis(1000.0);

pub struct RecordedPage {
    pub started: Time,
    pub load: Load,
    /// Those of a whole NetLog, which its requests' `connection` is an index into. Other files have none.
    pub connections: Arc<[Connection]>,
}

struct Group<'a> {
    requests: Vec<Unplaced>,
    marks: Option<&'a PageMarks>,
    last_activity: Time,
}

/// In the order of their start. `entries` counts those that gave no request, too.
pub fn sort(
    mut requests: Vec<Unplaced>,
    entries: usize,
    marks: &HashMap<u32, PageMarks>,
    recorded_by: Option<&str>,
) -> Vec<RecordedPage> {
    let unread = Some(entries.saturating_sub(requests.len()) as u32).filter(|count| *count > 0);
    for unplaced in &mut requests {
        let of_page = unplaced.page.and_then(|page| marks.get(&page)).zip(unplaced.in_page_at);
        unplaced.at = of_page.map_or(unplaced.at, |(page, later)| page.started + later);
    }
    requests.sort_by_key(|unplaced| unplaced.at);
    let names_pages = requests.iter().any(|unplaced| unplaced.page.is_some());
    let mut groups: Vec<Group> = Vec::new();
    let mut group_of_page = HashMap::new();
    for unplaced in requests {
        let latest = groups.len().checked_sub(1);
        let known = match unplaced.page {
            Some(page) => group_of_page.get(&page).copied().or_else(|| {
                // Requests of no page that came before the first belong to it, unless they are long over.
                latest.filter(|&latest| {
                    let group = &groups[latest];
                    group.is_continued_by(&unplaced) || group_of_page.is_empty() && !group.is_over(&unplaced)
                })
            }),
            None if names_pages => latest,
            None => latest.filter(|&latest| !(is_navigation(&unplaced) && groups[latest].is_over(&unplaced))),
        };
        let index = known.unwrap_or_else(|| {
            groups.push(Group { requests: Vec::new(), marks: None, last_activity: unplaced.at });
            groups.len() - 1
        });
        let group = &mut groups[index];
        if let Some(page) = unplaced.page.filter(|page| group_of_page.insert(*page, index).is_none()) {
            group.marks = marks.get(&page);
        }
        if !matches!(unplaced.request.kind, ResourceKind::EventStream | ResourceKind::WebSocket) {
            group.last_activity = group.last_activity.max(unplaced.at + unplaced.request.end_ms);
        }
        group.requests.push(unplaced);
    }
    groups.into_iter().map(|group| group.finish(recorded_by, unread)).collect()
}

fn is_navigation(unplaced: &Unplaced) -> bool {
    unplaced.request.kind == ResourceKind::Document
}

impl Group<'_> {
    fn is_over(&self, next: &Unplaced) -> bool {
        next.at - self.last_activity > SILENCE_BETWEEN_PAGES
    }

    /// Whether the first request of another page is only a further hop of this one's navigation.
    fn is_continued_by(&self, next: &Unplaced) -> bool {
        let Some(last) = self.requests.last() else { return false };
        let is_redirected = last.redirects_to == Some(next.request.address_id);
        let is_scripted = matches!(next.asked_by, Some((Some(InitiatorKind::Script), _)));
        let shown = self.marks.and_then(PageMarks::loaded).unwrap_or(self.last_activity);
        let is_forwarded =
            (is_scripted || next.request.method == "POST") && next.at - shown <= FORWARDS_WITHIN;
        is_navigation(next) && (is_redirected || is_forwarded)
    }

    fn finish(self, recorded_by: Option<&str>, unread_entries: Option<u32>) -> RecordedPage {
        let started = self.requests.first().map_or(self.last_activity, |first| first.at);
        let mut marked = self.marks.map(|marks| marks.since(started)).unwrap_or_default();
        let last_activity = self.last_activity - started;
        let is_safaris = recorded_by.is_some_and(|name| name.starts_with("WebKit"));
        let is_stray = |mark: Millis| mark < Millis::ZERO || is_safaris && mark > last_activity + STRAY_MARK;
        if marked.marks.content_loaded_ms.into_iter().chain(marked.marks.load_ms).any(is_stray) {
            marked = Load::default();
        }
        let marks = marked.marks;
        let ended = marks.content_loaded_ms.into_iter().chain(marks.load_ms).fold(last_activity, Millis::max);
        let requests = place(self.requests, started, ended);
        let document = requests.iter().find(|request| request.kind == ResourceKind::Document);
        let load = Load {
            url: document.or(requests.first()).map(|request| request.url.clone()).unwrap_or_default(),
            recorded_by: recorded_by.map(str::to_owned),
            is_action: document.is_none(),
            requests,
            has_unread_entries: unread_entries.is_some(),
            unread_entries,
            ..marked
        };
        RecordedPage { started, load, connections: Arc::default() }
    }
}

fn place(unplaced: Vec<Unplaced>, started: Time, ended: Millis) -> Vec<LoadRequest> {
    let mut placed: Vec<LoadRequest> = Vec::with_capacity(unplaced.len());
    let (mut by_address, mut redirects) = (HashMap::<u32, u32>::new(), HashMap::<u32, u32>::new());
    let mut first_page = None;
    for (index, next) in (0..).zip(unplaced) {
        let Unplaced { mut request, page, at, asked_by, referer, redirects_to, is_top_level, .. } = next;
        request.start_ms = at - started;
        request.messages.iter_mut().for_each(|message| message.at_ms += at - started);
        request.end_ms = match request.outcome {
            RequestOutcome::Unfinished => ended.max(request.start_ms + request.end_ms),
            _ => request.start_ms + request.end_ms,
        };
        let find = |address: Option<u32>| by_address.get(&address?).copied();
        let hop_before = redirects.remove(&request.address_id);
        // The page itself is the referer of nearly everything, so only a style sheet or a frame tells something.
        let named_in = find(referer).filter(|&earlier| {
            matches!(placed[earlier as usize].kind, ResourceKind::Stylesheet | ResourceKind::Frame)
        });
        request.initiator = match (hop_before, asked_by, named_in) {
            (Some(_), ..) => Some(Initiator { kind: InitiatorKind::Redirect, request: hop_before }),
            (_, Some((kind, address)), _) => {
                let asker = find(address);
                let is_script = request.kind == ResourceKind::Data
                    || asker.is_some_and(|asker| placed[asker as usize].kind == ResourceKind::Script);
                let inferred = if is_script { InitiatorKind::Script } else { InitiatorKind::Parser };
                Some(Initiator { kind: kind.unwrap_or(inferred), request: asker })
            }
            (_, _, Some(_)) => Some(Initiator { kind: InitiatorKind::Parser, request: named_in }),
            _ => None,
        };
        if let Some(hop) = hop_before {
            request.kind = placed[hop as usize].kind;
        } else if index == 0
            && redirects_to.is_some()
            && request.kind == ResourceKind::Data
            && asked_by.is_none()
        {
            // A redirect has no type to tell it by.
            request.kind = ResourceKind::Document;
        } else if request.kind == ResourceKind::Document {
            let begins_page = first_page.is_none_or(|first| first != page && page.is_some());
            request.kind = if begins_page || is_top_level { request.kind } else { ResourceKind::Frame };
        }
        if request.kind == ResourceKind::Document {
            first_page = Some(page);
        }
        if request.kind != ResourceKind::Preflight {
            by_address.insert(request.address_id, index);
        }
        redirects.extend(redirects_to.map(|address| (address, index)));
        placed.push(request);
    }
    placed
}
