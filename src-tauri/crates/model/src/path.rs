//! The way to a server as probes saw it, and what follows for each part of it.

use crate::{Confidence, InterfaceKind, Millis, Place, Rate, Stretch, codes, records};
use std::net::IpAddr;

/// Where traceroute gives up.
pub const MOST_HOPS: u8 = 30;
/// For one side. A very long download is watched only for its first minute or so.
pub const MOST_PROBES: usize = 6_000;

codes! {
    pub enum ProbeKind {
        /// A ping.
        Echo = "echo",
        /// A TCP connection to a closed port, which is refused.
        Reset = "reset",
        /// A packet whose hop limit runs out there. Routers ration these answers, so a missing one is no loss.
        Expiry = "expiry",
        /// A TCP connection to the server's own port, closed at once.
        Handshake = "handshake",
    }

    /// What answers our TCP.
    #[derive(Default)]
    pub enum PathEnd {
        #[default]
        Site = "site",
        /// One that this computer was told to use.
        Proxy = "proxy",
        /// Something that answers in the site's name, from nearer than the site is.
        Filter = "filter",
    }

    pub enum PartState {
        /// Nothing was measured that could show or exclude it.
        Unknown = "unknown",
        Clear = "clear",
        /// One of several that the probes cannot tell apart.
        Suspect = "suspect",
        AtFault = "at_fault",
        /// It loses packets, stalls or holds a queue, though the verdict is about something else.
        Impaired = "impaired",
    }

    /// What showed the place.
    pub enum PathSign {
        /// Delay that rises under our own load.
        Queue = "queue",
        /// Delay that stands while we are idle.
        Standing = "standing",
        Loss = "loss",
        Stalls = "stalls",
        Distance = "distance",
        /// The download ran at the speed of the cable or radio.
        LinkRate = "link_rate",
        /// The cause belongs to one end of the connection.
        Role = "role",
    }

    pub enum Band {
        Ghz2 = "2.4",
        Ghz5 = "5",
        Ghz6 = "6",
    }
}

records! {
    /// Times count from the start of the side's test, as its charts' do.
    #[derive(Default)]
    pub struct Path {
        pub end: PathEnd,
        /// The nearest first. Those that never answered are left out.
        pub hops: Vec<PathHop>,
        /// The first router outside a VPN's tunnel.
        pub gateway: Option<PathHop>,
        /// While data flowed: the download itself, and any repeats of it.
        pub loaded: Vec<Stretch>,
        /// For a page: the speed of the downloads that loaded the path, several at once.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub loaded_rate: Option<Rate>,
        /// While we sent nothing but probes, and our own queues had drained.
        pub idle: Vec<Stretch>,
        pub link: Option<LocalLink>,
        pub probes: u32,
        /// How much longer the test took for locating.
        pub added_ms: Millis,
        /// From this computer outward.
        pub parts: Vec<PathPart>,
        pub sign: Option<PathSign>,
        /// Where probes met loss, stalls or other traffic on the parts that every site shares, whatever the verdict.
        /// It is in one of these.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub impaired_nearby: Option<Vec<Place>>,
        pub place_confidence: Option<Confidence>,
        /// The round trip from a proxy or filter on to the site.
        pub beyond_ms: Option<Millis>,
    }

    pub struct PathHop {
        /// The first router is 1. Null for a server that hides how far it is.
        pub distance: Option<u8>,
        /// Null once redacted.
        pub address: Option<IpAddr>,
        /// Whether it is the server or proxy itself.
        pub is_end: bool,
        pub probe: ProbeKind,
        /// When each probe was sent, and its round trip: null if it was lost.
        pub samples: Vec<(Millis, Option<Millis>)>,
        /// The part that the link into this hop belongs to.
        pub place: Option<Place>,
        pub figures: HopFigures,
    }

    /// Round trips from this computer.
    #[derive(Default, Copy)]
    pub struct HopFigures {
        pub least_ms: Option<Millis>,
        /// The median.
        pub idle_ms: Option<Millis>,
        /// The upper quartile, since a queue takes some round trips to build.
        pub loaded_ms: Option<Millis>,
        pub loss_percent: Option<f64>,
        /// Whether it loses far more probes than the hops behind it, so that it drops only its own replies.
        pub drops_replies: bool,
    }

    /// What one part adds to the parts before it, counting only what persists to the end.
    pub struct PathPart {
        pub place: Place,
        pub state: PartState,
        pub delay_ms: Option<Millis>,
        /// More, under our load.
        pub queue_ms: Option<Millis>,
        /// More, from other traffic.
        pub standing_ms: Option<Millis>,
        pub loss_percent: Option<f64>,
    }

    /// The cable or radio that carried the test, under any VPN. It holds no network's name.
    pub struct LocalLink {
        pub kind: InterfaceKind,
        pub rate: Option<Rate>,
        pub wifi: Option<Wifi>,
        pub vpn: bool,
        /// What other programs on this computer moved while we were idle.
        pub other_down_rate: Option<Rate>,
        pub other_up_rate: Option<Rate>,
    }

    #[derive(Default, Copy)]
    pub struct Wifi {
        pub signal_dbm: Option<i32>,
        pub rate: Option<Rate>,
        pub band: Option<Band>,
    }
}

impl Place {
    /// Whether the way to every site leads through it.
    pub fn is_shared(self) -> bool {
        !matches!(self, Place::Internet | Place::Site)
    }
}

impl PathPart {
    /// More than the jitter of a radio, and than what a busy computer adds to its own timing.
    pub const LONG_QUEUE: Millis = Millis(30.0);
}

impl Band {
    pub fn of_megahertz(frequency: u32) -> Option<Band> {
        match frequency {
            2400..2500 => Some(Band::Ghz2),
            4900..5925 => Some(Band::Ghz5),
            5925..7125 => Some(Band::Ghz6),
            _ => None,
        }
    }
}

impl Wifi {
    /// Below this, 802.11 falls back to its slowest rates and retries much.
    const WEAK_DBM: i32 = -70;

    pub fn is_weak(&self) -> Option<bool> {
        self.signal_dbm.map(|signal| signal < Wifi::WEAK_DBM)
    }
}

impl LocalLink {
    /// 400 kbit/s: above a call or background chatter, and enough to fill a thin uplink.
    const NOTABLE_TRAFFIC: Rate = Rate(50_000.0);

    /// The larger flow of this computer's other programs, and whether it goes up.
    pub fn other_traffic(&self) -> Option<(Rate, bool)> {
        let (down, up) = (self.other_down_rate?, self.other_up_rate?);
        Some((down.max(up), up > down)).filter(|(rate, _)| *rate >= LocalLink::NOTABLE_TRAFFIC)
    }
}

impl Path {
    pub fn part(&self, place: Place) -> Option<&PathPart> {
        self.parts.iter().find(|part| part.place == place)
    }

    pub fn places(&self, state: PartState) -> impl Iterator<Item = Place> {
        self.parts.iter().filter(move |part| part.state == state).map(|part| part.place)
    }

    pub fn is_tunnelled(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.vpn)
    }
}
