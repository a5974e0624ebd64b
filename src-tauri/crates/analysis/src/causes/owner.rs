//! Who can fix a cause, given where it sits.

use burstscope_model::{Cause, Owner, Party};

pub fn of(cause: Cause, party: Party) -> Owner {
    match (cause, party) {
        (Cause::RoundTrips | Cause::Unexplained, _) => Owner::Nobody,
        (_, Party::Server) => Owner::Site,
        // A program that is busy or stuck is its user's to close; settings need an administrator.
        (
            Cause::ReceiverStall | Cause::ThisComputer | Cause::ClientWait | Cause::SenderPacing,
            Party::Client,
        ) => Owner::You,
        (Cause::LinkCapacity | Cause::Policer, _) => Owner::Provider,
        // Where on the path is unknown, and IT staff are the ones who can find out.
        _ => Owner::ItStaff,
    }
}
