//! Who can fix it, given the place.

use super::onset::Shown;
use super::reading::Way;
use burstscope_model::*;

/// The place of a cause that belongs to one end of the connection.
pub fn by_role(side: &Side, way: &Way) -> Option<Shown> {
    let cause = side.verdict.cause;
    let at = |place| Shown::at(place, PathSign::Role, side.verdict.confidence);
    let the_box = way.the_box();
    // A VPN over TCP has a window of its own, which holds the data back just as the sender's would.
    let may_be_the_vpns = way.is_tunnelled() && matches!(cause, Cause::SendWindow | Cause::SenderPacing);
    match (cause, side.finding(cause)?.party) {
        // These have a party, and yet may be anywhere: a resolver, a firewall, a host that is never reached.
        (
            Cause::SlowDns
            | Cause::BlockedHost
            | Cause::DeadAddress
            | Cause::Ipv6Fallback
            | Cause::ScriptTime
            | Cause::SlowLogin,
            _,
        ) => None,
        (Cause::SlowProxy, _) => Some(at(the_box).sure_if(false)),
        (Cause::Middlebox, _) => (way.end != PathEnd::Site).then(|| at(the_box)),
        (_, Party::Client) => Some(at(Place::ThisComputer).sure_if(!may_be_the_vpns)),
        (_, Party::Server) if way.end == PathEnd::Site => {
            Some(at(Place::Site).sure_if(way.end_is_confirmed && !may_be_the_vpns))
        }
        // The window is that of whoever ends our TCP.
        (Cause::SendWindow | Cause::NoWindowScaling, _) if way.end != PathEnd::Site => {
            Some(at(the_box).sure_if(false))
        }
        // A redirect is the site's own words, whoever carries them.
        (Cause::Redirects, Party::Server) => Some(at(Place::Site).sure_if(false)),
        (_, Party::Server | Party::Unknown) if way.end != PathEnd::Site => Some(Shown {
            suspects: vec![the_box, Place::Internet, Place::Site],
            confidence: Confidence::Medium,
            sign: Some(PathSign::Role),
        }),
        _ => None,
    }
}

/// `None` on this computer, where the cause tells whether it is for the user or an administrator.
pub fn at(cause: Cause, place: Place) -> Option<Owner> {
    Some(match place {
        Place::ThisComputer => return None,
        Place::LocalNetwork => Owner::You,
        Place::Line if cause == Cause::BusyLine => Owner::You,
        Place::Line | Place::Internet => Owner::Provider,
        Place::Vpn | Place::Proxy => Owner::ItStaff,
        Place::Site => Owner::Site,
    })
}

fn of(cause: Cause, place: Place, way: &Way) -> Option<Owner> {
    let is_intranet = way.hops.iter().all(|hop| hop.address.is_some_and(is_private));
    match place {
        Place::ThisComputer if way.ends_here => Some(Owner::ItStaff),
        Place::Line if is_intranet => Some(Owner::ItStaff),
        _ => at(cause, place),
    }
}

pub fn conclude(side: &mut Side, way: &Way, shown: &Shown) {
    let verdict = &mut side.verdict;
    let Some(finding) = side.findings.iter_mut().find(|finding| finding.cause == verdict.cause) else {
        return;
    };
    verdict.place = shown.place();
    // The answer names the place, and is no surer than that.
    if verdict.place.is_some() {
        verdict.confidence = verdict.confidence.min(shown.confidence);
    }
    // A page that is too heavy for the line is still the site's to slim.
    if verdict.cause == Cause::HeavyPage || shown.suspects.is_empty() && finding.party != Party::Path {
        return;
    }
    let owners: Vec<Owner> =
        shown.suspects.iter().map(|place| of(verdict.cause, *place, way).unwrap_or(finding.owner)).collect();
    let (owner, confidence) = match owners.first() {
        Some(owner) if owners.iter().all(|other| other == owner) => (*owner, shown.confidence),
        // IT staff are the ones who can find out more.
        Some(_) if !owners.contains(&finding.owner) => (Owner::ItStaff, Confidence::Low),
        _ => (finding.owner, finding.owner_confidence.unwrap_or(Confidence::Medium).min(Confidence::Medium)),
    };
    let confidence = confidence.min(verdict.confidence);
    (finding.owner, finding.owner_confidence) = (owner, Some(confidence));
    (verdict.owner, verdict.owner_confidence) =
        (Some(owner).filter(|owner| *owner != Owner::Nobody), Some(confidence));
}
