//! What is fixed about a cause.

use super::{Observed, PROFILES, Proposal};
use crate::measure::Measured;
use burstscope_model::*;

pub struct Profile {
    pub cause: Cause,
    pub ownership: Ownership,
    /// What it finds outside the transfer, and what it proposes for it.
    pub find: fn(&Observed) -> Vec<Finding>,
    pub propose: fn(&Observed, &Measured) -> Vec<Proposal>,
    /// Causes that it brings about itself, and that are not proposed beside it.
    pub replaces: &'static [Cause],
    /// The experiments that tell it from its look-alikes, and what it predicts for each.
    pub settled_by: &'static [(ExperimentKind, Showing)],
    /// Whether its cost grows with the size of the file.
    pub limits_speed: bool,
    /// Whether a cache that a first run filled would spare the later ones.
    pub cured_by_a_cache: bool,
}

/// Who can fix it, unless it sits at the server: then that is the site.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ownership {
    /// On the client, a program that is busy or stuck, which is its user's to close.
    Program,
    /// On the client or in its network, a setting that needs an administrator.
    Setting,
    /// Somewhere on the path, and most often this owner's part of it. Only the place can make that sure.
    Path(Owner),
    Nobody,
}

impl Profile {
    pub const fn of(cause: Cause, ownership: Ownership) -> Profile {
        Profile {
            cause,
            ownership,
            find: |_| Vec::new(),
            propose: |_, _| Vec::new(),
            replaces: &[],
            settled_by: &[(ExperimentKind::Again, Showing::Persists)],
            limits_speed: false,
            cured_by_a_cache: false,
        }
    }

    /// The owner, and the most confidence in it that the cause alone can give.
    pub fn owner(&self, party: Party) -> (Owner, Confidence) {
        match (self.ownership, party) {
            (Ownership::Nobody, _) => (Owner::Nobody, Confidence::Low),
            (Ownership::Path(_), Party::Server) => (Owner::Site, Confidence::Medium),
            (Ownership::Path(owner), _) => (owner, Confidence::Medium),
            (_, Party::Server) => (Owner::Site, Confidence::High),
            (Ownership::Program, Party::Client) => (Owner::You, Confidence::High),
            (Ownership::Setting, Party::Client) => (Owner::ItStaff, Confidence::High),
            // IT staff are the ones who can find out where it is.
            _ => (Owner::ItStaff, Confidence::Medium),
        }
    }
}

/// For a cause that one connection never shows, such as a page's, only the defaults.
pub fn profile(cause: Cause) -> &'static Profile {
    const HEALTHY: Profile = Profile {
        settled_by: &[(ExperimentKind::Warm, Showing::WarmIsFaster)],
        ..Profile::of(Cause::RoundTrips, Ownership::Nobody)
    };
    const OTHER: Profile = Profile::of(Cause::Unexplained, Ownership::Path(Owner::ItStaff));
    PROFILES.into_iter().chain([&HEALTHY]).find(|profile| profile.cause == cause).unwrap_or(&OTHER)
}
