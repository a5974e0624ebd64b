//! A download again with one thing changed. These run by themselves when time was lost, so they keep to the user's own
//! route and within what is left of the size limit.

use super::bench::{Bench, summary};
use super::{target_of, trials};
use crate::measure::Instrument;
use crate::{Locating, look_around};
use burstscope_address::Secrecy;
use burstscope_analysis::{
    Turn, add_contrast, may_depend_on_the_way, next_turn, predictions, wants_other_site, weigh,
};
use burstscope_fetch::{Ending, Target};
use burstscope_model::*;
use std::net::IpAddr;

/// Two other addresses, a turn each way for one of them, another site, and two trials of several connections.
const MOST_TRIALS: f64 = 7.0;
/// Room for any small answer.
const LEAST_TRIAL: Bytes = Bytes(100_000);
/// A body that ends sooner than this share of the first is another answer, such as an error page.
const SAME_FILE: f64 = 0.5;
const AT_ONCE: u32 = 4;

pub(crate) struct Contrasts<'a>(Bench<'a>);

/// The first other address of the same family, which tells a bad server from a bad family, and the first of the other.
/// There are none if the usual address is not the name's, as behind a proxy.
pub(crate) fn other_addresses(all: &[IpAddr], usual: IpAddr) -> Vec<IpAddr> {
    let first = |is_same| all.iter().find(|it| **it != usual && (it.is_ipv6() == usual.is_ipv6()) == is_same);
    [true, false].into_iter().filter(|_| all.contains(&usual)).filter_map(first).copied().collect()
}

impl<'a> Contrasts<'a> {
    pub fn of(instrument: &'a Instrument, typed: &Target, side: &Side) -> Option<Contrasts<'a>> {
        let is_allowed =
            instrument.locating == Locating::On && side.upload.is_none() && typed.secrecy() != Secrecy::Token;
        let target = target_of(side, typed).filter(|_| is_allowed && may_depend_on_the_way(side))?;
        let runs = side.repeats.as_ref().map_or(1, |repeats| repeats.runs.len());
        let left = instrument.settings.for_fetch().size_limit - size_of(side) * runs as f64;
        let trial = (left * (1.0 / MOST_TRIALS)).min((size_of(side) * f64::from(AT_ONCE)).max(LEAST_TRIAL));
        (trial >= LEAST_TRIAL).then(|| Contrasts(Bench::new(instrument, target, side).within(left, trial)))
    }

    /// The name's other addresses, and then the site that was named for comparing.
    pub async fn other_ways(&mut self, side: &mut Side, announce: &(dyn Fn() + Sync)) {
        let host = trials::final_url(side).and_then(|url| Some(url.domain()?.to_owned()));
        if let (Some(host), Some(usual), false) = (host, side.server, side.has_caveat(CaveatKind::ViaProxy)) {
            let all = self.0.instrument.fetcher.addresses_of(&host).await;
            for other in other_addresses(&all, usual.ip()) {
                if side.decisive_contrast().is_none() {
                    announce();
                    self.other_address(side, &host, usual.ip(), other).await;
                }
            }
        }
        if let Some(control) = self.0.instrument.settings.control.as_ref().filter(|_| wants_other_site(side))
        {
            announce();
            self.other_site(side, control).await;
        }
    }

    async fn other_address(&mut self, side: &mut Side, host: &str, usual: IpAddr, other: IpAddr) {
        // A run with its address given has no look-up, and tries no other first.
        let Phases { total_ms, dns_ms, failed_attempts_ms, .. } = side.phases;
        let own_ms = total_ms - dns_ms.unwrap_or_default() - failed_attempts_ms.unwrap_or_default();
        let mut contrast = Contrast::of_addresses(host, usual, other, side.verdict.cause, own_ms);
        while let Some(turn) = next_turn(&contrast, side) {
            let (address, times) = match turn {
                Turn::Usual => (usual, &mut contrast.usual_ms),
                Turn::Other => (other, &mut contrast.other_ms),
            };
            let mut target = self.0.target.clone();
            target.variation.pinned = Some((host.into(), address));
            let Some(time) = self.time_for_as_much(&target, side).await else { return };
            times.push(time);
        }
        add_contrast(side, contrast);
    }

    /// `None` where it failed or got another answer, or may no longer be run.
    async fn time_for_as_much(&mut self, target: &Target, side: &Side) -> Option<Millis> {
        let results = self.0.fetch(target, 1).await?;
        let ((fetched, again), size) = (results.first()?, size_of(side));
        let trial = summary(Trial::empty(TrialKind::Address, ""), &results);
        let status = |side: &Side| side.response().map(|response| response.status);
        let got = again.transfer.as_ref().map_or(trial.bytes, |transfer| transfer.bytes);
        match fetched.ending {
            _ if trial.error.is_some() || status(again) != status(side) => None,
            Ending::Complete if got < size * SAME_FILE && size >= LEAST_TRIAL => None,
            Ending::Complete if got * SAME_FILE <= size => Some(trial.total_ms),
            _ => Some(trial.setup_ms? + size / trial.speed_rate?),
        }
    }

    /// Its speed alone is compared, since its distance and its server are its own.
    async fn other_site(&mut self, side: &mut Side, typed: &str) -> Option<()> {
        let Instrument { fetcher, cancel, .. } = self.0.instrument;
        let site = Target::parse(typed, &[]).ok().filter(|site| !site.secrecy().may_be_one_time())?;
        let host = site.url.host_str().filter(|host| Some(*host) != self.0.target.url.host_str())?.to_owned();
        let files = Box::pin(look_around::large_files(fetcher, &site, cancel)).await;
        let mut target = files.into_iter().next().map_or(site, |(file, _)| file);
        target.variation.time_limit = self.0.target.variation.time_limit;
        let (_, other) = self.0.fetch(&target, 1).await?.pop()?;
        let transfer = other.transfer.as_ref().filter(|it| it.bytes >= ENOUGH_TO_TEST_THE_PATH)?;
        // The way to an intranet site does not cross the line to the internet.
        let is_inside = |side: &Side| side.server.map(|server| is_private(server.ip()));
        let speed = transfer.speed_rate.filter(|_| is_inside(&other) == is_inside(side))?;
        let contrast = Contrast::new(ContrastKind::Site, &host, side.verdict.cause, side.phases.transfer_ms?);
        add_contrast(side, Contrast { other_ms: vec![size_of(side) / speed], ..contrast });
        Some(())
    }

    /// Only where the verdict still has a look-alike that this could tell it from.
    pub async fn several_connections(&mut self, side: &mut Side, announce: super::Announce<'_>) {
        let is_predicted = predictions(side).iter().any(|(kind, _)| *kind == ExperimentKind::Parallel);
        let is_open = side.finding(side.verdict.cause).is_some_and(|found| !found.candidates.is_empty());
        let was_run = side.experiments.iter().any(|experiment| experiment.kind == ExperimentKind::Parallel);
        if !is_predicted || !is_open || was_run || size_of(side) < ENOUGH_TO_TEST_THE_PATH {
            return;
        }
        announce(ExperimentKind::Parallel);
        let (target, mut trials) = (self.0.target.clone(), Vec::new());
        for count in [1, AT_ONCE] {
            trials.extend(self.0.trial(TrialKind::Connections, count, &target, count).await);
        }
        if self.0.stopped.is_none() && !self.0.instrument.cancel.is_cancelled() {
            weigh(side, ExperimentKind::Parallel, trials, None);
        }
    }
}

fn size_of(side: &Side) -> Bytes {
    side.transfer.as_ref().map_or(Bytes::ZERO, |transfer| transfer.bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sibling_is_tried_before_the_other_family_and_nothing_behind_a_proxy() {
        let all: Vec<IpAddr> =
            ["::1", "10.0.0.1", "::2", "10.0.0.2", "::3"].map(|it| it.parse().unwrap()).into();
        assert_eq!(other_addresses(&all, all[0]), [all[2], all[1]]);
        assert_eq!(other_addresses(&all, "10.9.9.9".parse().unwrap()), [all[0]; 0]);
    }
}
