//! Who can fix it, given the place.

use super::onset::Shown;
use super::reading::Way;
use burstscope_model::*;

/// The place of a cause that belongs to one end of the connection.
pub fn by_role(leader: &Finding, way: &Way) -> Option<Shown> {
    let cause = leader.cause;
    let at = |place| Shown::at(place, PathSign::Role, leader.confidence);
    let the_box = way.the_box();
    // A VPN over TCP has a window of its own, which holds the data back just as the sender's would.
    let may_be_the_vpns = way.is_tunnelled() && matches!(cause, Cause::SendWindow | Cause::SenderPacing);
    match (cause, leader.party) {
        // These have a party, and yet may be anywhere: a resolver, a firewall, a host that is never reached.
        (
            Cause::SlowDns | Cause::BlockedHost | Cause::DeadAddress | Cause::Ipv6Fallback | Cause::SlowLogin,
            _,
        ) => None,
        // Probes are small, and do not show where a request's body was held up.
        (Cause::ServerWait, _)
            if leader.candidates.iter().any(|it| matches!(it, Cause::SlowUpload | Cause::MtuBlackHole)) =>
        {
            None
        }
        (Cause::ScriptTime, _) if leader.owner != Owner::You => None,
        // The way to one of several addresses may part before the site's own network.
        (Cause::SlowAddress, Party::Server) => {
            Some(at(Place::Site).sure_if(leader.owner_confidence == Some(Confidence::High)))
        }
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
fn of(cause: Cause, place: Place, way: &Way) -> Option<Owner> {
    let is_intranet = way.hops.iter().all(|hop| hop.address.is_some_and(is_private));
    Some(match place {
        Place::ThisComputer => return way.ends_here.then_some(Owner::ItStaff),
        Place::LocalNetwork => Owner::You,
        Place::Line if is_intranet => Owner::ItStaff,
        Place::Line if cause == Cause::BusyLine => Owner::You,
        Place::Line | Place::Internet => Owner::Provider,
        Place::Vpn | Place::Proxy => Owner::ItStaff,
        Place::Site => Owner::Site,
    })
}

pub fn name(finding: &mut Finding, way: &Way, shown: &Shown) {
    // A page that is too heavy for the line is still the site's to slim.
    let is_anywhere = shown.suspects.is_empty() && finding.party != Party::Path;
    if matches!(finding.cause, Cause::HeavyPage | Cause::NotCompressed | Cause::NotCached | Cause::NotTested)
        || is_anywhere
    {
        return;
    }
    let owners: Vec<Owner> =
        shown.suspects.iter().map(|place| of(finding.cause, *place, way).unwrap_or(finding.owner)).collect();
    let (owner, confidence) = match owners.first() {
        Some(owner) if owners.iter().all(|other| other == owner) => (*owner, shown.confidence),
        // IT staff are the ones who can find out more.
        Some(_) if !owners.contains(&finding.owner) => (Owner::ItStaff, Confidence::Low),
        _ => (finding.owner, finding.owner_confidence.unwrap_or(Confidence::Medium).min(Confidence::Medium)),
    };
    (finding.owner, finding.owner_confidence) = (owner, Some(confidence.min(finding.confidence)));
}
