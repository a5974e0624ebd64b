//! Surveys of simulated routers, on virtual time.

use super::*;
use rand::{Rng, SeedableRng, rngs::StdRng};

const BOTH: Means = Means { echo: true, reset: true };

#[derive(Clone, Copy)]
struct Node {
    /// The share of each that it answers.
    echoes: f64,
    resets: f64,
    expiries: f64,
    /// On the link that leads to it.
    loss: f64,
}

const WILLING: Node = Node { echoes: 1.0, resets: 1.0, expiries: 1.0, loss: 0.0 };
const MUTE: Node = Node { echoes: 0.0, resets: 0.0, expiries: 0.0, loss: 0.0 };

fn address(index: usize) -> IpAddr {
    if index == 0 { [192, 168, 1, 1].into() } else { [198, 51, 100, index as u8].into() }
}

fn answer(nodes: &[Node], probe: Probe, random: &mut StdRng) -> Option<Reply> {
    let target = (0..nodes.len()).find(|index| address(*index) == probe.to.ip())?;
    let reached = target.min(usize::from(probe.hop_limit) - 1);
    let (node, expired) = (nodes[reached], reached < target);
    let share = match probe.kind {
        ProbeKind::Handshake => f64::from(!expired),
        ProbeKind::Reset => node.resets,
        ProbeKind::Expiry if expired => node.expiries,
        ProbeKind::Echo | ProbeKind::Expiry => node.echoes,
    };
    let arrives = nodes[..=reached].iter().all(|node| !random.random_bool(node.loss));
    let rtt = Millis(2.0 + 5.0 * reached as f64);
    (arrives && random.random_bool(share)).then_some(Reply {
        id: probe.id,
        from: address(reached),
        expired,
        rtt,
    })
}

/// Returns the path, and each probe with its time.
fn survey(
    nodes: &[Node],
    means: Means,
    seed: u64,
    earlier: Path,
    span: [u32; 2],
) -> (Path, Vec<(f64, Probe)>) {
    let mut random = StdRng::seed_from_u64(seed);
    let mut survey = Survey::new((address(nodes.len() - 1), 443).into(), means, &earlier);
    survey.set_pace(f64::MAX);
    let (mut sent, mut on_the_way) = (Vec::new(), Vec::<(f64, Reply)>::new());
    for now in (span[0]..span[1]).map(f64::from) {
        on_the_way.extract_if(.., |(due, _)| *due <= now).for_each(|(_, reply)| survey.hear(reply));
        if let Some(probe) = survey.probe(Millis(now)) {
            sent.push((now, probe));
            on_the_way.extend(answer(nodes, probe, &mut random).map(|reply| (now + reply.rtt.0, reply)));
        }
    }
    (survey.finish(Millis(span[1].into()), earlier), sent)
}

fn surveyed(nodes: &[Node], means: Means, seed: u64) -> Path {
    survey(nodes, means, seed, Path::default(), [0, 6_000]).0
}

fn outline(path: &Path) -> Vec<(Option<u8>, ProbeKind)> {
    path.hops.iter().map(|hop| (hop.distance, hop.probe)).collect()
}

fn lost(hop: &PathHop) -> usize {
    hop.samples.iter().filter(|(_, rtt)| rtt.is_none()).count()
}

#[test]
fn each_hop_gets_the_kind_of_probe_that_it_answers() {
    let only_expiries = Node { expiries: 1.0, ..MUTE };
    let path = surveyed(&[WILLING, Node { echoes: 0.0, ..WILLING }, MUTE, only_expiries, MUTE], BOTH, 1);
    let kinds =
        [(1, ProbeKind::Echo), (2, ProbeKind::Reset), (4, ProbeKind::Expiry), (5, ProbeKind::Handshake)];
    assert_eq!(outline(&path), kinds.map(|(distance, kind)| (Some(distance), kind)));
    assert!(path.hops.iter().all(|hop| lost(hop) == 0 && hop.samples.len() > 15));
    assert!(path.hops[3].is_end);
}

#[test]
fn a_router_that_this_computer_refuses_to_send_to_is_timed_by_expiries() {
    let (nodes, mut random) = ([WILLING; 3], StdRng::seed_from_u64(1));
    let mut survey = Survey::new((address(2), 443).into(), BOTH, &Path::default());
    for now in (0..6_000).map(|now| Millis(now.into())) {
        match survey.probe(now) {
            Some(probe) if probe.to.ip() == address(0) => survey.was_not_sent(&probe, now),
            Some(probe) => {
                answer(&nodes, probe, &mut random).into_iter().for_each(|reply| survey.hear(reply))
            }
            None => {}
        }
    }
    let path = survey.finish(Millis(6_000.0), Path::default());
    assert_eq!((outline(&path)[0], path.hops[0].samples.len() > 15), ((Some(1), ProbeKind::Expiry), true));
}

#[test]
fn without_ping_sockets_every_hop_is_still_measured_often() {
    let path = surveyed(&[WILLING; 5], Means { echo: false, reset: true }, 1);
    assert_eq!(outline(&path), [1, 2, 3, 4, 5].map(|distance| (Some(distance), ProbeKind::Reset)));
    assert!(path.hops.iter().all(|hop| hop.samples.len() > 90));
}

#[test]
fn a_router_that_rations_its_pings_is_found_and_asked_another_way() {
    for seed in 0..30 {
        let rationing = Node { echoes: 0.7, expiries: 0.7, ..WILLING };
        let path = surveyed(&[WILLING, rationing, WILLING, WILLING], BOTH, seed);
        assert_eq!((path.hops[1].distance, lost(&path.hops[1])), (Some(2), 0), "seed {seed}");
    }
}

#[test]
fn probes_gather_at_the_last_hop_before_a_loss() {
    let path = surveyed(&[WILLING, WILLING, Node { loss: 0.05, ..WILLING }, WILLING, WILLING], BOTH, 3);
    assert!(path.hops[1].samples.len() > 2 * path.hops[0].samples.len());
}

#[test]
fn a_hop_behind_a_loss_does_not_stay_clean_by_luck() {
    let nodes = [WILLING, Node { loss: 0.02, ..WILLING }, WILLING, WILLING, WILLING];
    let is_lucky = |seed: &u64| {
        let hops = survey(&nodes, BOTH, *seed, Path::default(), [0, 12_000]).0.hops;
        hops[1..].windows(2).any(|pair| lost(&pair[0]) == 0 && lost(&pair[1]) > 0)
    };
    assert!((0..40).filter(is_lucky).count() <= 2);
}

#[test]
fn no_second_holds_more_than_a_hundred_packets_and_none_goes_astray() {
    for seed in 0..20 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut share = || [0.0, 0.7, 1.0][random.random_range(0..3)];
        let nodes: Vec<Node> = (0..2 + seed)
            .map(|_| Node { echoes: share(), resets: share(), expiries: share(), loss: 0.0 })
            .collect();
        let (_, sent) = survey(&nodes, BOTH, seed, Path::default(), [0, 4_000]);
        for (start, _) in &sent {
            let second = sent.iter().filter(|(at, _)| (*start..start + 1e3).contains(at));
            let packets = second.map(|(_, probe)| if probe.kind == ProbeKind::Handshake { 3 } else { 1 });
            assert!(packets.sum::<u32>() <= 100);
        }
        assert!(sent.iter().all(|(_, probe)| (0..nodes.len()).any(|index| address(index) == probe.to.ip())));
    }
}

#[test]
fn a_survey_goes_on_from_an_earlier_one_without_finding_the_hops_again() {
    let (first, _) = survey(&[WILLING; 4], BOTH, 1, Path::default(), [0, 500]);
    let (second, sent) = survey(&[WILLING; 4], BOTH, 1, first.clone(), [2_000, 3_000]);
    assert!(sent.iter().all(|(_, probe)| probe.kind == ProbeKind::Echo || probe.to.ip() != address(3)));
    assert!(first.hops.iter().zip(&second.hops).all(|(old, new)| new.samples.starts_with(&old.samples)));
    assert_eq!(second.probes as usize, first.probes as usize + sent.len());
}

#[test]
fn a_filter_that_answers_handshakes_does_not_end_the_search() {
    let nodes = [WILLING, WILLING, MUTE, MUTE, WILLING, MUTE];
    let mut random = StdRng::seed_from_u64(1);
    let mut survey = Survey::new((address(5), 443).into(), BOTH, &Path::default());
    survey.set_pace(FULL_PACE);
    for now in (0..3_000).map(|now| Millis(now.into())) {
        let Some(probe) = survey.probe(now) else { continue };
        let filters = Reply { id: probe.id, from: address(5), expired: false, rtt: Millis(0.05) };
        let reply = if probe.kind == ProbeKind::Handshake {
            Some(filters)
        } else {
            answer(&nodes, probe, &mut random)
        };
        reply.into_iter().for_each(|reply| survey.hear(reply));
    }
    let distances: Vec<_> =
        survey.finish(Millis(3_000.0), Path::default()).hops.iter().map(|hop| hop.distance).collect();
    assert_eq!(distances, [Some(1), Some(2), Some(5), None]);
}

#[test]
fn a_reply_that_waited_for_this_process_is_not_the_paths_delay() {
    let mut survey = Survey::new((address(0), 443).into(), BOTH, &Path::default());
    for (at, rtt) in [(0.0, 1.0), (100.0, 400.0), (600.0, 1.0)] {
        let id = survey.probe(Millis(at)).unwrap().id;
        survey.hear(Reply { id, from: address(0), expired: false, rtt: Millis(rtt) });
    }
    survey.was_absent(Stretch { start_ms: Millis(100.5), end_ms: Millis(500.0) });
    let samples = &survey.finish(Millis(700.0), Path::default()).hops[0].samples;
    assert_eq!(samples, &[0.0, 600.0].map(|at| (Millis(at), Some(Millis(1.0)))));
}

/// Surveys four routers, the third of which is reached outside the tunnel by probes that are addressed to it.
fn split_tunnel(is_split_on_this_computer: bool) -> Path {
    let mut random = StdRng::seed_from_u64(1);
    let mut survey = Survey::new((address(3), 443).into(), BOTH, &Path::default());
    for now in (0..3_000).map(|now| Millis(now.into())) {
        let Some(probe) = survey.probe(now) else { continue };
        let expired = probe.hop_limit < 5;
        let from = if expired { [192, 0, 2, probe.hop_limit].into() } else { probe.to.ip() };
        match probe.to.ip() == address(2) {
            true if is_split_on_this_computer => survey.would_leave_the_route(&probe, now),
            true => survey.hear(Reply { id: probe.id, from, expired, rtt: Millis(0.5) }),
            false => answer(&[WILLING; 4], probe, &mut random).into_iter().for_each(|it| survey.hear(it)),
        }
    }
    survey.finish(Millis(3_000.0), Path::default())
}

#[test]
fn a_router_that_pings_reach_by_another_route_is_timed_by_expiries_alone() {
    for path in [true, false].map(split_tunnel) {
        let kinds: Vec<_> = path.hops.iter().map(|hop| hop.probe).collect();
        assert_eq!(kinds, [ProbeKind::Echo, ProbeKind::Echo, ProbeKind::Expiry, ProbeKind::Echo]);
        assert!(path.hops[2].samples.len() > 10);
        assert!(path.hops[2].samples.iter().all(|(_, rtt)| *rtt == Some(Millis(12.0))));
    }
}
