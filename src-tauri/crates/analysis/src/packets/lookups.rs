//! The name look-ups of a capture, each from its first question to the answer that let its asker go on.

use burstscope_model::{DnsMessage, Millis, Time};
use rustc_hash::FxHashMap;
use std::net::IpAddr;

/// Resolvers give up within this; a later question starts afresh.
pub const LONGEST_LOOKUP: Millis = Millis(30_000.0);
/// The second family's question, or that for the next search domain, follows an answer at once.
const FOLLOWS_AT_ONCE: Millis = Millis(20.0);
/// A look-up gets an answer for each family and each repeat, with a few addresses in each.
const MOST_ANSWERS: usize = 64;
/// How many look-ups back the previous search domain's is looked for. Other programs ask in between.
const RECENT: usize = 32;

/// The questions about one name that were open together: A and AAAA, their repeats, and those to other resolvers.
#[derive(Debug)]
pub struct Lookup {
    pub name: String,
    client: IpAddr,
    /// With search domains, when the first of them was tried.
    pub asked: Time,
    pub last_asked: Time,
    questions: usize,
    pub answers: Vec<Time>,
    pub addresses: Vec<IpAddr>,
    /// Whether a connection to one of its addresses has been opened, which ends it.
    is_used: bool,
}

#[derive(Debug, Default)]
pub struct Lookups {
    pub all: Vec<Lookup>,
    /// The latest for each name and asker, and for each address.
    of_name: FxHashMap<(IpAddr, String), usize>,
    of_address: FxHashMap<IpAddr, usize>,
}

impl Lookup {
    pub fn awaits_an_answer(&self) -> bool {
        self.questions > self.answers.len()
    }

    fn goes_on_at(&self, at: Time) -> bool {
        let at_once = self.answers.last().is_none_or(|answered| (at - *answered).abs() < FOLLOWS_AT_ONCE);
        // Files may have been joined out of order, so a question can lie before the last.
        (at - self.asked).abs() < LONGEST_LOOKUP && (at_once || self.awaits_an_answer() && !self.is_used)
    }
}

impl Lookups {
    pub fn push(&mut self, message: &DnsMessage) {
        let key = (message.client, message.name.clone());
        let known = self.of_name.get(&key).copied();
        let Some(addresses) = &message.answers else {
            let open = known.or_else(|| self.over_the_other_family(message));
            let index = open
                .filter(|&index| self.all[index].goes_on_at(message.at))
                .unwrap_or_else(|| self.begin(message));
            self.all[index].questions += 1;
            self.all[index].last_asked = message.at;
            self.of_name.insert(key, index);
            return;
        };
        let Some(index) = known.filter(|&index| self.all[index].answers.len() < MOST_ANSWERS) else { return };
        let lookup = &mut self.all[index];
        lookup.answers.push(message.at);
        for address in addresses.iter().take(MOST_ANSWERS - lookup.addresses.len()) {
            lookup.addresses.push(*address);
            self.of_address.insert(*address, index);
        }
    }

    /// Notes a connection to this address, and returns the look-up that gave it.
    pub fn use_address(&mut self, address: IpAddr) -> Option<&Lookup> {
        let lookup = &mut self.all[*self.of_address.get(&address)?];
        (!std::mem::replace(&mut lookup.is_used, true)).then_some(lookup)
    }

    pub fn name_of(&self, address: IpAddr) -> Option<&String> {
        self.of_address.get(&address).map(|&index| &self.all[index].name)
    }

    fn recent(&self) -> impl Iterator<Item = (usize, &Lookup)> {
        self.all.iter().enumerate().rev().take(RECENT)
    }

    /// One computer asks an IPv6 resolver and an IPv4 one from two addresses.
    fn over_the_other_family(&self, message: &DnsMessage) -> Option<usize> {
        let is_same = |lookup: &Lookup| {
            lookup.name == message.name && lookup.client.is_ipv4() != message.client.is_ipv4()
        };
        self.recent().find(|(_, lookup)| is_same(lookup)).map(|(index, _)| index)
    }

    /// A resolver tries a name with each search domain in turn, and the next as soon as one has come to nothing.
    fn begin(&mut self, message: &DnsMessage) -> usize {
        let first_label = |name: &str| name.split('.').next().map(str::to_owned);
        let came_to_nothing = |lookup: &&Lookup| {
            lookup.addresses.is_empty()
                && lookup.answers.last().is_some_and(|at| (message.at - *at).abs() < FOLLOWS_AT_ONCE)
                && lookup.client == message.client
                && first_label(&lookup.name) == first_label(&message.name)
        };
        let asked = self
            .recent()
            .map(|(_, lookup)| lookup)
            .find(came_to_nothing)
            .map_or(message.at, |before| before.asked);
        self.all.push(Lookup {
            name: message.name.clone(),
            client: message.client,
            asked,
            last_asked: message.at,
            questions: 0,
            answers: Vec::new(),
            addresses: Vec::new(),
            is_used: false,
        });
        self.all.len() - 1
    }
}
