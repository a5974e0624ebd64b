//! The trials that each experiment is made of.

use super::bench::{Bench, summary};
use burstscope_fetch::{Purpose, Session, Target, Variation};
use burstscope_model::*;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

/// Refills a bucket that holds up to three seconds of its rate, which most do.
const PAUSE: Duration = Duration::from_secs(3);
const MOST_ADDRESSES: usize = 6;

/// Those that were run before the budget, or the server, said stop.
pub async fn of(kind: ExperimentKind, bench: &mut Bench<'_>, side: &Side) -> Vec<Trial> {
    let plain = bench.target.clone();
    let varied = |change: &dyn Fn(&mut Variation)| {
        let mut target = plain.clone();
        change(&mut target.variation);
        target
    };
    let is_proxied = side.has_caveat(CaveatKind::ViaProxy);
    let plan: Vec<(TrialKind, String, Target, u32)> = match kind {
        ExperimentKind::Pause => return pause(bench, &plain).await,
        ExperimentKind::Warm => return warm(bench, &plain).await,
        ExperimentKind::Again => vec![(TrialKind::Cold, String::new(), plain.clone(), 1)],
        ExperimentKind::Parallel => {
            let most = bench.instrument.settings.options.connections.unwrap_or(16).clamp(2, MOST_CONNECTIONS);
            let counts = [1, 4, 16].into_iter().filter(|count| *count < most).chain([most]);
            counts.map(|count| (TrialKind::Connections, count.to_string(), plain.clone(), count)).collect()
        }
        ExperimentKind::Addresses if is_proxied => Vec::new(),
        ExperimentKind::Addresses => {
            let Some(host) = final_url(side).and_then(|url| Some(url.domain()?.to_owned())) else {
                return Vec::new();
            };
            let addresses =
                bench.instrument.fetcher.addresses_of(&host).await.into_iter().take(MOST_ADDRESSES);
            addresses
                .map(|ip| {
                    (
                        TrialKind::Address,
                        ip.to_string(),
                        varied(&|it| it.pinned = Some((host.clone(), ip))),
                        1,
                    )
                })
                .collect()
        }
        ExperimentKind::Protocols => {
            let spoke_http2 =
                side.response().is_some_and(|response| response.protocol.as_deref() == Some("HTTP/2"));
            let mut over_quic = None;
            if let Some(server) = http3_server(side).filter(|_| !is_proxied) {
                over_quic = landed(bench, &plain, side).await;
                over_quic.iter_mut().for_each(|target| target.variation.http3 = Some(server));
            }
            // HTTP/3 goes straight to this address, so a look-up would count against the others alone.
            let server = side.server.filter(|_| !is_proxied).map(|server| server.ip());
            let pinned = final_url(side).and_then(|url| Some((url.domain()?.to_owned(), server?)));
            let over_tcp =
                |http1_only| varied(&|it| (it.pinned, it.http1_only) = (pinned.clone(), http1_only));
            let targets = [
                ("HTTP/1.1", Some(over_tcp(true))),
                ("HTTP/2", spoke_http2.then(|| over_tcp(false))),
                ("HTTP/3", over_quic),
            ];
            targets
                .into_iter()
                .filter_map(|(name, target)| Some((TrialKind::Protocol, name.into(), target?, 1)))
                .collect()
        }
        ExperimentKind::Route if is_proxied => {
            vec![
                (TrialKind::Proxy, String::new(), plain.clone(), 1),
                (TrialKind::Direct, String::new(), varied(&|it| it.direct = true), 1),
            ]
        }
        ExperimentKind::Route => Vec::new(),
    };
    let mut trials = Vec::new();
    for (kind, label, target, connections) in plan {
        trials.extend(bench.trial(kind, label, &target, connections).await);
    }
    trials
}

pub fn final_url(side: &Side) -> Option<url::Url> {
    side.hops.last()?.url.as_ref()?.parse().ok()
}

/// Where the redirects lead now. The report keeps that address without its query, which may be needed.
async fn landed(bench: &mut Bench<'_>, target: &Target, side: &Side) -> Option<Target> {
    if side.hops.len() == 1 {
        return Some(target.clone());
    }
    let (fetched, _) = bench.fetch(&target.at(target.url.clone(), Purpose::AskSize), 1).await?.pop()?;
    let is_same_site = fetched.final_url.origin() == final_url(side)?.origin();
    is_same_site.then(|| target.at(fetched.final_url, target.purpose))
}

/// Only an offer on the same host is taken up, so that a header cannot send us elsewhere.
fn http3_server(side: &Side) -> Option<SocketAddr> {
    let offers = side.response()?.header("alt-svc")?;
    let port = offers
        .split(',')
        .find_map(|offer| offer.trim().strip_prefix("h3=\":")?.split('"').next()?.parse().ok())?;
    Some(SocketAddr::new(side.server?.ip(), port))
}

/// The first fetch empties any bucket, so that the second shows the steady rate alone.
async fn pause(bench: &mut Bench<'_>, target: &Target) -> Vec<Trial> {
    bench.fetch(target, 1).await;
    let mut trials = Vec::from_iter(bench.trial(TrialKind::AtOnce, "", target, 1).await);
    if bench.stopped.is_none() {
        bench.instrument.cancel.run_until_cancelled(tokio::time::sleep(PAUSE)).await;
    }
    trials.extend(bench.trial(TrialKind::AfterPause, "", target, 1).await);
    trials
}

async fn warm(bench: &mut Bench<'_>, target: &Target) -> Vec<Trial> {
    let (session, mut target) = (Arc::new(Session::default()), target.clone());
    target.variation.session = Some(session.clone());
    let mut twice = target.clone();
    twice.variation.asks_twice = true;
    twice.variation.time_limit = twice.variation.time_limit.map(|limit| limit * 2);
    let Some(mut results) = bench.fetch(&twice, 1).await else { return Vec::new() };
    let Some((fetched, _)) = results.first_mut() else { return Vec::new() };
    let second = fetched.second_request.map(|[asked, first_byte, ended]| {
        fetched.ended = asked;
        let speed_rate =
            (ended - first_byte >= Millis(1.0)).then(|| fetched.body_bytes / (ended - first_byte));
        Trial {
            total_ms: ended - asked,
            setup_ms: Some(first_byte - asked),
            bytes: fetched.body_bytes,
            speed_rate,
            ..Trial::empty(TrialKind::Warm, "")
        }
    });
    let mut trials = vec![Trial {
        lost_packets: None,
        verdict: None,
        peak_rate: None,
        ..summary(Trial::empty(TrialKind::Cold, ""), &results)
    }];
    trials.extend(second);
    let checks = session.certificates_checked();
    if checks > 0
        && let Some(trial) = bench.trial(TrialKind::Resumed, "", &target, 1).await
    {
        // A resumed session shows no certificate.
        trials.push(if session.certificates_checked() == checks {
            trial
        } else {
            Trial { kind: TrialKind::NotResumed, ..trial }
        });
    }
    trials
}
