//! The SYN, or its answer, had to be repeated; each try waits a second or more (RFC 6298).
//!
//! Easily mistaken for a long path, which later round trips disprove. Without packets or the kernel's
//! count, only the wait is seen.

use super::{Observed, Ownership, Profile, Sign};
use burstscope_model::*;

pub const PROFILE: Profile = Profile {
    find: |observed| find(observed).into_iter().collect(),
    ..Profile::of(Cause::ConnectRetry, Ownership::Path(Owner::ItStaff))
};

fn find(observed: &Observed) -> Option<Finding> {
    let (trace, _) = observed.connection?;
    let (waited, repeats) = trace.syn_retries.filter(|_| trace.established.is_some())?;
    let start = trace.opened? - observed.origin;
    let figures =
        Figures::of(Figure::Duration, waited).and_known(Figure::Count, (repeats > 0).then_some(repeats));
    // Windows repeats a SYN that was refused, and may find the server listening by then.
    let was_refused = trace.server.headers.reset.is_some_and(|at| Some(at) < trace.established);
    Some(
        Sign::new(Cause::ConnectRetry, if was_refused { Party::Server } else { Party::Path }, figures)
            .sure_if(!was_refused, &[Cause::Middlebox])
            .sure_if(repeats > 0, &[])
            .sure_if(!observed.may_be_crowded(), &[Cause::BusyLine])
            .costing(waited, start, start + waited),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::causes::fixture::Download;

    #[test]
    fn a_wait_for_the_syn_is_sure_only_if_its_retransmission_was_seen() {
        let signs = |repeats| {
            Download::healthy()
                .with(|it| it.trace.syn_retries = Some((Millis(1_000.0), repeats)))
                .signs(&PROFILE)
        };
        assert_eq!(signs(1), [(Cause::ConnectRetry, Party::Path, Confidence::High)]);
        assert_eq!(signs(0), [(Cause::ConnectRetry, Party::Path, Confidence::Medium)]);
    }
}
