//! The address leads through other pages before it reaches the one that is shown.
//!
//! Evidence: documents before the last. Mistaken for: a sign-in at which a person typed.

use super::*;

pub const RULE: Rule = Rule { cause: Cause::Redirects, claim, assess };

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    let Some((&document, hops)) = case.page.navigation.split_last() else { return };
    let host = &case.page.fetches[document].request.host;
    // Without the hops, the page would have to set up the connection that one of them left it.
    let is_reused = case.page.fetches[document].timing[Phase::Connect] == 0.0;
    let opener = hops.iter().find(|&&hop| is_reused && case.page.fetches[hop].request.host == *host);
    for (&hop, &next) in hops.iter().zip(&case.page.navigation[1..]) {
        for &phase in &Phase::ALL[Phase::Queue as usize..] {
            if Some(&hop) != opener || !Phase::SET_UP.contains(&phase) {
                claims.take(Cause::Redirects, hop, phase, 0.0);
            }
        }
        claims.take(Cause::Redirects, next, Phase::Lead, 0.0);
    }
}

fn assess(case: &MeasuredLoad, _: &Suspect) -> Assessment {
    let navigation = &case.page.navigation;
    let is_stated = |&hop: &usize| case.page.fetches[hop].initiator_kind() == Some(InitiatorKind::Redirect);
    let arrived = case.page.document().map_or(0.0, |document| document.start);
    let figures = Figures::of(Figure::Duration, arrived).and(Figure::Count, (navigation.len() - 1) as f64);
    let found =
        Assessment::of_site(figures).at_most(!navigation[1..].iter().all(is_stated), Confidence::Medium);
    // A detour through another site is mostly the company's own sign-in.
    match navigation.iter().all(|&hop| case.page.is_own(hop)) {
        true => found,
        false => found.owned_by(Party::Server, Owner::Site, Confidence::Medium),
    }
}
