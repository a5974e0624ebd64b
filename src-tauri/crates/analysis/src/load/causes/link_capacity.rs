//! A page of ordinary weight fills a slow line.
//!
//! Evidence: several responses share one speed, and none proves that the line can do more.
//! Mistaken for: other traffic on the line and losses, which a browser does not show, and a cap on the one
//! connection that they all came by.

use super::*;
use crate::load::bottleneck::Delay;

pub const RULE: Rule = Rule { cause: Cause::LinkCapacity, claim, assess };

fn claim(case: &MeasuredLoad, claims: &mut Claims) {
    if case.bottleneck.is_full() {
        for Delay { request, phase, normal } in case.bottleneck.delays(case) {
            claims.take(Cause::LinkCapacity, request, phase, normal);
        }
    }
}

fn assess(case: &MeasuredLoad, suspect: &Suspect) -> Assessment {
    let bottleneck = &case.bottleneck;
    let speed = if bottleneck.is_line { bottleneck.speed } else { case.line.peak };
    Assessment::of_site(Figures::of(Figure::Line, speed * 1e3).and(Figure::Duration, suspect.waited))
        .naming(bottleneck.largest(case))
        .unless(true, &[Cause::BusyLine, Cause::PacketLoss])
        .unless(!bottleneck.is_shared, &[Cause::SendWindow, Cause::SenderPacing])
        .at_most(!bottleneck.is_shared, Confidence::Low)
        .owned_by(Party::Path, Owner::Provider, Confidence::Low)
}
