//! A VPN that carries its packets over TCP has a window of its own, which gives the same bursts as a sender's.

use crate::candidates::{Candidates, doubt};
use burstscope_model::*;

/// All connections share the tunnel's window, so several at once can lift this doubt.
pub fn weigh(candidates: &mut Candidates) {
    let is_tunnelled = candidates.side.uses_vpn() == Some(true);
    if let Some(cap) = candidates.get_mut(Cause::SendWindow).filter(|_| is_tunnelled) {
        doubt(cap, Cause::LinkCapacity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn capped(vpn: bool) -> Side {
        let mut side = crate::slowed::slowed_by(Cause::SendWindow, Party::Server, Owner::Site);
        let interface =
            Interface { name: "any".into(), kind: InterfaceKind::Other, link_rate: None, mtu: None, vpn };
        side.context = Some(Context {
            os: "Windows".into(),
            interface: Some(interface),
            dns_servers: Vec::new(),
            auto_tuning: None,
            computer: None,
        });
        crate::conclude(&mut side);
        side
    }

    #[test]
    fn behind_a_vpn_a_cap_is_surely_the_sites_only_once_several_connections_get_more() {
        assert_eq!(capped(false).verdict.confidence, Confidence::High);
        let mut side = capped(true);
        assert_eq!(side.verdict.confidence, Confidence::Medium);
        let trial = |rate| Trial { speed_rate: Some(Rate(rate)), ..Trial::empty(TrialKind::Connections, "") };
        crate::weigh(&mut side, ExperimentKind::Parallel, vec![trial(1e6), trial(4e6)], None);
        assert_eq!(side.verdict.confidence, Confidence::High);
    }
}
