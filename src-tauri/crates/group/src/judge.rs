//! From the tests to the answer.

use crate::chance::{self, Table};
use crate::factor::is_same_place;
use crate::pace::{self, commonest};
use crate::{Factor, Group, GroupAnswer, Member, Pace, Split};
use burstscope_model::{Cause, Finish, Owner, Place};
use std::collections::{BTreeSet, HashSet};

/// A factor is named if chance would fit one as well less often than this. Four against three can just reach it.
const SIGNIFICANT: f64 = 0.03;
/// Fewer cannot reach that, however they fall.
const ENOUGH_PEOPLE: usize = 7;
/// Two who agree may be a coincidence.
const SEVERAL: usize = 3;
/// One in five may have a trouble of their own besides, or have been lucky.
const NEARLY_ALL: f64 = 0.8;
/// Lines of their own would differ by more than this.
const ALIKE: f64 = 2.0;

fn is_slow(member: &Member) -> bool {
    member.pace == Pace::Slow
}

fn are_nearly_all(some: usize, all: usize) -> bool {
    some as f64 >= all as f64 * NEARLY_ALL
}

/// The same test, sent twice, is there once. Hours are on the clock of `utc_offset_minutes`.
pub fn judge(mut members: Vec<Member>, utc_offset_minutes: i32) -> Group {
    members.sort_by_key(|member| member.report);
    let site = pace::classify(&mut members);
    let mut seen = HashSet::new();
    members.retain(|it| {
        seen.insert((
            it.started.clone(),
            it.glance.total_ms.0.to_bits(),
            it.computer.clone(),
            it.name.clone(),
        ))
    });
    members.sort_by(|a, b| a.pace.cmp(&b.pace).then(b.glance.total_ms.0.total_cmp(&a.glance.total_ms.0)));
    let counted: Vec<&Member> = members.iter().filter(|it| it.pace != Pace::Uncounted).collect();
    let (answer, split) = Judge { people: people(&counted), tests: counted, utc_offset_minutes }.answer();
    Group { site, answer, split, members, unread: Vec::new(), utc_offset_minutes }
}

/// One person's repeats are no more people. Where all the tests are one person's, each is a trial of its own.
fn people<'a>(tests: &[&'a Member]) -> Vec<&'a Member> {
    let person =
        |it: &'a Member| Some((&it.computer, &it.name)).filter(|it| it.0.is_some() || it.1.is_some());
    let is_one_person = tests.windows(2).all(|pair| person(pair[0]) == person(pair[1]));
    let mut seen = HashSet::new();
    let is_new = |it: &&'a Member| {
        let route = (&it.location, it.uses_vpn, it.uses_proxy, it.link, it.server);
        is_one_person || person(it).is_none_or(|person| seen.insert((person, route, it.pace)))
    };
    tests.iter().copied().filter(is_new).collect()
}

struct Judge<'a> {
    tests: Vec<&'a Member>,
    people: Vec<&'a Member>,
    utc_offset_minutes: i32,
}

impl<'a> Judge<'a> {
    fn slow(&self) -> Vec<&'a Member> {
        self.people.iter().copied().filter(|it| is_slow(it)).collect()
    }

    fn table(&self, factor: &Factor, tests: &[&Member]) -> Table {
        Table::of(tests.iter().map(|it| (factor.applies(it, self.utc_offset_minutes), is_slow(it))))
    }

    fn split(&self, factor: Factor, chance: f64, alongside: Vec<Factor>) -> Split {
        let Table { known, slow, with, slow_with } = self.table(&factor, &self.tests);
        let (quick_with, slow_without) = (with - slow_with, slow - slow_with);
        let quick_without = known - slow - quick_with;
        Split { factor, slow_with, quick_with, slow_without, quick_without, chance, alongside }
    }

    /// Factors that the same people have are one hypothesis, under the name that their own verdicts point to.
    fn best_split(&self) -> Option<(Split, Table)> {
        let mut rivals: Vec<(Vec<Option<bool>>, Vec<Factor>)> = Vec::new();
        for factor in Factor::all(&self.people) {
            let has: Vec<_> =
                self.people.iter().map(|it| factor.applies(it, self.utc_offset_minutes)).collect();
            match rivals.iter_mut().find(|(others, _)| *others == has) {
                Some((_, factors)) => factors.push(factor),
                None if has.iter().filter(|has| **has == Some(true)).count() > 1 => {
                    rivals.push((has, vec![factor]))
                }
                None => {}
            }
        }
        let table = |has: &[Option<bool>]| {
            Table::of(has.iter().copied().zip(self.people.iter().map(|it| is_slow(it))))
        };
        let tables: Vec<Table> = rivals.iter().map(|(has, _)| table(has)).collect();
        let (winner, chance) = chance::best(&tables)?;
        let (mut factors, slow) = (rivals.swap_remove(winner).1, self.slow());
        let is_blamed =
            |factor: &Factor| slow.iter().filter(|it| factor.is_blamed_by(it)).count() * 2 > slow.len();
        let factor = factors.remove(factors.iter().position(is_blamed).unwrap_or(0));
        // Each of these only says again what an earlier one says.
        let has = |general: Factor| factor == general || factors.contains(&general);
        let (has_vpn, has_proxy) = (has(Factor::Vpn), has(Factor::Proxy));
        let mut has_hours = matches!(factor, Factor::Hours { .. });
        factors.retain(|other| match other {
            Factor::OneVpn { .. } => !has_vpn,
            Factor::OneProxy { .. } => !has_proxy,
            Factor::Hours { .. } => !std::mem::replace(&mut has_hours, true),
            _ => true,
        });
        Some((self.split(factor, chance, factors), tables[winner]))
    }

    /// The slow ones who have the commonest trouble, as their verdict or beside it.
    fn alike(&self) -> Vec<&'a Member> {
        let troubles = |it: &Member| -> BTreeSet<Finish> {
            match it.glance.outcome() {
                Finish::Judged(cause, _) => {
                    it.causes.iter().chain([&cause]).map(|it| Finish::Judged(*it, None)).collect()
                }
                failure => [failure].into(),
            }
        };
        let commonest = commonest(self.slow().into_iter().flat_map(troubles));
        self.slow()
            .into_iter()
            .filter(|it| commonest.is_some_and(|(it_is, _)| troubles(it).contains(&it_is)))
            .collect()
    }

    /// Where nearly all are slow in one way, it is the site only if they share nothing else that would do it.
    fn of_all_alike(&self, alike: &[&Member]) -> Option<(GroupAnswer, Option<Split>)> {
        let most = |is: &dyn Fn(&Member) -> bool| alike.iter().filter(|it| is(it)).count() * 2 > alike.len();
        let blames_site = most(&|it| it.owner == Some(Owner::Site) || it.glance.status.is_some());
        let is_common = |factor: &Factor| {
            let could_do_it = match factor {
                Factor::Vpn | Factor::Proxy => true,
                Factor::Location { .. } => !blames_site,
                Factor::Ipv6 | Factor::Resolver { .. } => most(&|it| factor.is_blamed_by(it)),
                _ => false,
            };
            could_do_it && alike.iter().all(|it| factor.applies(it, self.utc_offset_minutes) == Some(true))
        };
        if let Some(common) = Factor::all(&alike[..1]).into_iter().find(is_common) {
            return Some((GroupAnswer::AllAlike, Some(self.split(common, 1.0, Vec::new()))));
        }
        let first = alike[0];
        let is_elsewhere = |it: &&Member| {
            first.network.zip(it.network).is_some_and(|(one, other)| !one.is(other))
                || first
                    .location
                    .as_ref()
                    .zip(it.location.as_ref())
                    .is_some_and(|(one, other)| !is_same_place(one, other))
        };
        let is_at_home = most(&|it| it.glance.place.is_some_and(Place::is_shared));
        // The slowest comes first.
        let take_alike = first.glance.total_ms <= alike[alike.len() - 1].glance.total_ms * ALIKE;
        let is_distance = most(&|it| it.glance.cause == Cause::RoundTrips && it.glance.is_measured());
        match alike.iter().any(is_elsewhere) {
            _ if blames_site => Some((GroupAnswer::Site, None)),
            true if take_alike && !is_at_home && !is_distance => Some((GroupAnswer::Site, None)),
            true => None,
            false => Some((GroupAnswer::AllAlike, None)),
        }
    }

    fn answer(&self) -> (GroupAnswer, Option<Split>) {
        let (people, slow, alike) = (self.people.len(), self.slow().len(), self.alike());
        if slow == 0 {
            return (if people == 0 { GroupAnswer::TooFew } else { GroupAnswer::NoneSlow }, None);
        }
        let best = self.best_split();
        let is_everyone = people >= SEVERAL && are_nearly_all(alike.len(), people);
        match (best, is_everyone.then(|| self.of_all_alike(&alike)).flatten()) {
            (Some((split, _)), _) if split.chance < SIGNIFICANT => (GroupAnswer::Shared, Some(split)),
            // A hint must have more to it than a fit that chance would give: one trouble, or hardly anybody asked.
            (Some((split, table)), _)
                if table.is_perfect() && (alike.len() == slow || people < ENOUGH_PEOPLE) =>
            {
                (GroupAnswer::TooFew, Some(split))
            }
            (_, Some(answer)) => answer,
            _ if people < SEVERAL => (GroupAnswer::TooFew, None),
            _ if slow == 1 => (GroupAnswer::OnlyOne, None),
            _ if are_nearly_all(alike.len(), slow) => (GroupAnswer::SameCause, None),
            _ => (GroupAnswer::DifferentCauses, None),
        }
    }
}
