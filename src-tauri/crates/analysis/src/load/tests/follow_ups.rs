use super::portal::Trouble::*;
use super::portal::*;
use super::*;
use crate::{follow_ups, weigh_follow_ups};

/// A download of the suspect request, with this verdict.
fn alone(side: &Side, cause: Cause, share_of_time: f64) -> Option<(u32, Side)> {
    let index = follow_ups(side).fetch_alone.unwrap();
    let request = side.load.as_ref().unwrap().request(index).unwrap();
    let mut alone = Side::empty(side.source.clone(), Evidence::Packets);
    alone.phases.total_ms = request.duration() * share_of_time;
    let response = Response { status: 200, protocol: None, headers: Vec::new() };
    alone.hops = vec![Hop { response: Some(response), ..Hop::default() }];
    alone.verdict = Verdict { cause, confidence: Confidence::High, ..Verdict::NONE };
    alone.findings.extend(cause.is_fault().then(|| Finding {
        cause,
        host: None,
        ..side.findings[0].clone()
    }));
    Some((index, alone))
}

#[test]
fn only_another_sites_host_is_blocked_and_only_a_get_is_repeated() {
    for seed in SEEDS {
        let (host, predicted) = follow_ups(&judge(&visit(seed, &[Thinks(WIDGET)]).load)).block.unwrap();
        assert_eq!(host, WIDGET);
        assert_near(predicted, visit(seed, &[]).ready, 0.05, &format!("seed {seed}"));
    }
    assert_eq!(follow_ups(&judge(&visit(1, &[Detour]).load)).block, None);
    let mut load = visit(1, &[Thinks(API)]).load;
    assert!(matches!(follow_ups(&judge(&load)), crate::FollowUps { block: None, fetch_alone: Some(_) }));
    load.requests.iter_mut().for_each(|request| request.method = "POST".into());
    assert_eq!(follow_ups(&judge(&load)), Default::default());
}

#[test]
fn a_load_without_the_host_confirms_the_verdict_or_speaks_against_it() {
    let weighed = |again: &Load| {
        let mut side = judge(&visit(1, &[SlowFont]).load);
        assert_eq!(side.verdict.confidence, Confidence::Medium);
        weigh_follow_ups(&mut side, None, Some((FONTS, &judge(again))), None);
        (side.load.unwrap().without_host.unwrap().showing, side.verdict.confidence)
    };
    let mut sound = visit(1, &[]).load;
    assert_eq!(weighed(&sound), (BlockedShowing::Confirms, Confidence::High));
    assert_eq!(weighed(&visit(1, &[BusyScript]).load), (BlockedShowing::Refutes, Confidence::Low));
    sound.requests.retain(|request| request.host != API);
    assert_eq!(weighed(&sound), (BlockedShowing::Breaks, Confidence::Medium));
}

#[test]
fn a_slow_transfer_takes_the_cause_that_its_bursts_show() {
    let mut side = judge(&visit(1, &[Throttled]).load);
    let (before, alone) = (side.verdict.clone(), alone(&side, Cause::SenderPacing, 1.0));
    weigh_follow_ups(&mut side, None, None, alone);
    assert_eq!(side.verdict, Verdict { cause: Cause::SenderPacing, ..before });
    assert!(side.load.unwrap().culprit(Cause::SenderPacing).is_some());
}

#[test]
fn a_wait_is_not_the_servers_once_the_requests_own_connection_shows_another_cause() {
    let told = |cause| {
        let mut side = judge(&visit(1, &[Thinks(API)]).load);
        assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::ServerWait, Confidence::High));
        let (index, mut alone) = alone(&side, cause, 1.0).unwrap();
        alone.findings[0].owner = Owner::ItStaff;
        weigh_follow_ups(&mut side, None, None, Some((index, alone)));
        (side.verdict.cause, side.verdict.confidence, side.verdict.owner.unwrap())
    };
    assert_eq!(told(Cause::MtuBlackHole), (Cause::MtuBlackHole, Confidence::High, Owner::ItStaff));
    assert_eq!(told(Cause::ReceiveWindow), (Cause::ServerWait, Confidence::Medium, Owner::Site));
}

#[test]
fn a_request_that_is_quick_by_itself_leaves_the_cause_in_doubt() {
    let mut side = judge(&visit(1, &[Throttled]).load);
    assert_eq!(side.verdict.confidence, Confidence::High);
    let alone = alone(&side, Cause::RoundTrips, 0.1);
    weigh_follow_ups(&mut side, None, None, alone);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::SlowTransfer, Confidence::Medium));
}

#[test]
fn a_slow_handshake_is_the_sites_if_it_sends_no_intermediate_certificate() {
    let owner = |issuers: &[&str]| {
        let mut sketch = super::sketch::Sketch::of_document(90_000.0);
        let document = &mut sketch.0.requests[0];
        (document.phases.tls_ms, document.end_ms) = (Some(Millis(3040.0)), Millis(3120.0));
        let mut side = sketch.loaded_at(3130.0).judged();
        let (index, mut refused) = alone(&side, Cause::RoundTrips, 0.1).unwrap();
        let certificate = |issuer: &&str| Certificate {
            subject: "site".into(),
            issuer: (*issuer).into(),
            expires: String::new(),
            size: 900,
            publicly_logged: true,
        };
        refused.hops[0].tls =
            Some(TlsFacts { chain: issuers.iter().map(certificate).collect(), ..TlsFacts::default() });
        refused.error = Some(FailureKind::CertificateUntrusted.about(""));
        weigh_follow_ups(&mut side, None, None, Some((index, refused)));
        side.verdict.owner.unwrap()
    };
    assert_eq!([owner(&["intermediate"]), owner(&["filter", "its root"])], [Owner::Site, Owner::ItStaff]);
}
