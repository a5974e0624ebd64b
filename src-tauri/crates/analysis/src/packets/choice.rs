//! Which connections of a capture the user may have been waiting for. A whole computer's capture also holds long
//! polls, updates and attempts that nobody waits for.

use super::lookups::Lookup;
use super::survey::Entry;
use super::{Selection, Survey};
use crate::payload::is_control_sized;
use crate::slowest::WAITED_FOR;
use burstscope_model::*;
use rustc_hash::FxHashSet;
use std::net::IpAddr;

/// How many connections besides the main one are followed, and from how many of the slowest they are picked.
const MOST_SUSPECTS: usize = 6;
const MOST_CONSIDERED: usize = 32;
/// A connection with this share of the bytes is a download or an upload, and not one of a page's files.
const DOMINANT: f64 = 0.8;
const WEB_PORTS: [u16; 2] = [80, 443];

/// Whether a name is the site's, or one under it.
pub(super) fn is_under(name: &str, site: &str) -> bool {
    let site = site.strip_prefix("www.").unwrap_or(site);
    name.trim_end_matches('.').strip_suffix(site).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// Whether a program may have opened `later` because of what came over `earlier`.
fn follows(earlier: &Entry, later: &Entry) -> bool {
    earlier.answered_at.is_some_and(|at| (earlier.first_at..at + WAITED_FOR).contains(&later.first_at))
        && later.first_syn.is_some()
}

/// Two hosts of one site have the same.
#[derive(PartialEq, Eq, Hash)]
enum SiteKey<'a> {
    Domain(&'a str),
    Address(IpAddr),
}

impl Survey {
    /// The main connection first, then those that may have lost more time. `site` is a name in lower case, or an
    /// address.
    pub fn suspects(&self, site: Option<&str>) -> Result<Vec<Selection>, Failure> {
        let unanswered = self.unanswered_lookup(site).map(Selection::of_lookup);
        let Some(main) = self.main_index(site) else {
            let is_any = !self.entries.is_empty();
            let why = site
                .filter(|_| is_any)
                .map_or(self.nothing_usable(), |site| FailureKind::NoSuchSite.about(site));
            return Ok(vec![unanswered.ok_or(why)?]);
        };
        let mut suspects = vec![self.select(main as u32 + 1)?];
        let main_entry = &self.entries[main];
        let all_bytes: Bytes = self.of_site(site).map(|(_, entry)| entry.bytes()).sum();
        let is_bulk = main_entry.bytes() >= ENOUGH_TO_TEST_THE_PATH.max(all_bytes * DOMINANT);
        let mut others: Vec<(usize, bool)> =
            (self.slowest_indexes(site).into_iter().filter(|index| *index != main))
                .map(|index| (index, !self.may_have_held_up(&self.entries[index], main_entry, is_bulk, site)))
                .collect();
        others.sort_by_key(|(_, is_background)| *is_background);
        for (index, is_background) in others.into_iter().take(MOST_SUSPECTS) {
            suspects.extend(self.select(index as u32 + 1).map(|other| other.in_background(is_background)));
        }
        suspects.extend(unanswered.filter(|_| !is_bulk));
        if site.is_none() && (suspects.len() > 1 || suspects[0].has_company) {
            let sites = self.site_count();
            suspects.iter_mut().for_each(|suspect| suspect.sites = sites);
        }
        Ok(suspects)
    }

    /// The connection with this number, or else the main one.
    pub fn pick(&self, number: Option<u32>, site: Option<&str>) -> Result<Selection, Failure> {
        let main = self.main_index(site.filter(|_| number.is_none())).ok_or_else(|| self.nothing_usable())?;
        self.select(number.unwrap_or(main as u32 + 1))
    }

    pub(super) fn of_site(&self, site: Option<&str>) -> impl DoubleEndedIterator<Item = (usize, &Entry)> {
        let address = site.and_then(|site| site.parse::<IpAddr>().ok());
        self.entries.iter().enumerate().filter(move |(_, entry)| {
            site.is_none_or(|site| {
                address == Some(entry.server.ip())
                    || self.name_of(entry).is_some_and(|name| is_under(name, site))
            })
        })
    }

    /// The connection that carried the most data, or the form's POST that led to it, if that took longer.
    pub(super) fn main_index(&self, site: Option<&str>) -> Option<usize> {
        let (index, largest) =
            self.of_site(site).rev().max_by_key(|(_, entry)| (entry.bytes(), entry.packets))?;
        let led_to_it = |(_, form): &(usize, &Entry)| {
            form.is_post
                && form.status.is_some_and(is_redirect)
                && follows(form, largest)
                && form.longest_wait > largest.waited()
        };
        Some(self.of_site(site).rfind(led_to_it).map_or(index, |(form, _)| form))
    }

    /// Attempts that never opened count once for each server, or as the connection that they gave way to.
    fn slowest_indexes(&self, site: Option<&str>) -> Vec<usize> {
        let mut slow: Vec<_> = self.of_site(site).filter(|(_, entry)| entry.waited() >= WAITED_FOR).collect();
        slow.sort_by(|a, b| b.1.waited().0.total_cmp(&a.1.waited().0));
        let (mut silent, mut seen) = (FxHashSet::default(), FxHashSet::default());
        slow.into_iter()
            .filter(|(_, entry)| !entry.never_opened() || silent.insert(entry.server))
            .take(MOST_CONSIDERED)
            .map(|(index, entry)| {
                entry.never_opened().then(|| self.successor(index)).flatten().unwrap_or(index)
            })
            .filter(|index| seen.insert(*index))
            .collect()
    }

    fn may_have_held_up(&self, other: &Entry, main: &Entry, is_bulk: bool, site: Option<&str>) -> bool {
        let is_same_site = site.is_some()
            || other.server.ip() == main.server.ip()
            || self.site_of(other) == self.site_of(main);
        let came_before = other.last_data_at <= main.first_at && follows(other, main);
        let came_after = main.answered_at.is_some_and(|at| at <= other.first_at) && follows(main, other);
        if other.is_long_poll() {
            false
        } else if is_bulk {
            // What was still waiting while a long transfer went on did not hold it up.
            is_same_site && (came_before || came_after || main.last_data_at - main.first_at < WAITED_FOR)
        } else {
            // A page asks for its files, also those of other sites, as it comes in.
            let is_web =
                WEB_PORTS.contains(&other.server.port()) || other.server.port() == main.server.port();
            let is_asked_for =
                || self.entries.iter().any(|page| page.server != other.server && follows(page, other));
            is_same_site || is_web && (came_before || is_asked_for())
        }
    }

    fn site_of<'a>(&'a self, entry: &'a Entry) -> SiteKey<'a> {
        let domain = |name: &'a String| SiteKey::Domain(psl::domain_str(name).unwrap_or(name));
        self.name_of(entry).map_or(SiteKey::Address(entry.server.ip()), domain)
    }

    /// Of those that were sent a request, or tried in vain.
    fn site_count(&self) -> usize {
        let active =
            self.entries.iter().filter(|entry| !is_control_sized(entry.bytes()) || entry.never_opened());
        active.map(|entry| self.site_of(entry)).collect::<FxHashSet<_>>().len()
    }

    /// The name that was asked for longest without any answer. A capture may lack the answers, but then holds the
    /// connections that followed.
    fn unanswered_lookup(&self, site: Option<&str>) -> Option<&Lookup> {
        let waited = |lookup: &Lookup| lookup.last_asked - lookup.asked;
        let is_wanted = |name: &str| {
            site.map_or(name.contains('.') && !name.ends_with(".arpa"), |site| is_under(name, site))
        };
        let silent =
            self.lookups.all.iter().filter(|lookup| lookup.answers.is_empty() && is_wanted(&lookup.name));
        let longest = silent.max_by(|a, b| waited(a).0.total_cmp(&waited(b).0))?;
        (waited(longest) >= WAITED_FOR && self.of_site(Some(&longest.name)).next().is_none())
            .then_some(longest)
    }
}
