//! Full lines, uncompressed text, far hosts and second visits.

use super::portal::{self, Trouble};
use super::sketch::*;
use super::*;
use crate::weigh_follow_ups;
use burstscope_model::ResourceKind::*;

/// Three scripts that share one connection at 200 bytes a millisecond. The smallest waits for the others.
fn sharing(host: &str, media_type: &str) -> Sketch {
    let mut page = Sketch::of_document(900.0);
    for (name, times, bytes) in
        [("a", [RTT, 2000.0], 200e3), ("b", [RTT, 4000.0], 600e3), ("c", [RTT, 4010.0], 900.0)]
    {
        let script = page.add(&format!("{host}/{name}.js"), Script, 125.0, times, bytes);
        (script.media_type, script.headers) = (Some(media_type.into()), vec![header("server", "nginx")]);
    }
    page.loaded_at(4180.0)
}

fn culprit(side: &Side) -> &str {
    let load = side.load.as_ref().unwrap();
    &load.request(load.culprit(side.verdict.cause).unwrap()).unwrap().url
}

#[test]
fn one_host_is_enough_to_see_a_full_line_but_not_to_be_sure_of_it() {
    let side = sharing(APP, "x/y").judged();
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::LinkCapacity, Confidence::Low));
    assert_near(Millis(side.findings[0].figures.get(Figure::Line).unwrap()), 200e3, 0.02, "line");
}

#[test]
fn files_on_one_slow_connection_are_told_by_its_speed_and_by_the_largest() {
    let side = sharing("cdn.other.example", "x/y").judged();
    assert_eq!((side.verdict.cause, culprit(&side)), (Cause::SlowTransfer, "https://cdn.other.example/b.js"));
    assert_near(Millis(side.findings[0].figures.get(Figure::Speed).unwrap()), 200e3, 0.02, "speed");
}

#[test]
fn uncompressed_text_costs_two_thirds_of_its_time_and_compressed_text_nothing() {
    let mut page = sharing(APP, "text/javascript");
    let side = page.judged();
    assert_eq!((side.verdict.cause, culprit(&side)), (Cause::NotCompressed, "https://app.site.example/b.js"));
    assert_near(side.findings[0].cost_ms, 4000.0 * 2.0 / 3.0, 0.05, "cost");
    page.0.requests.iter_mut().for_each(|request| request.headers.push(header("content-encoding", "br")));
    assert_eq!(page.outcome().0, Cause::LinkCapacity);
}

#[test]
fn uncompressed_text_replaces_a_heavy_page() {
    let mut page = sharing(APP, "text/javascript");
    for script in &mut page.0.requests[1..] {
        script.wire_bytes = script.wire_bytes.map(|bytes| Bytes(bytes.0 * 10));
    }
    let side = page.judged();
    assert_eq!((side.verdict.cause, side.finding(Cause::HeavyPage)), (Cause::NotCompressed, None));
}

#[test]
fn a_throttled_script_is_not_blamed_on_its_lack_of_compression() {
    let mut load = portal::visit(1, &[Trouble::Throttled]).load;
    load.requests.iter_mut().for_each(|request| request.media_type = Some("text/javascript".into()));
    assert_eq!(judge(&load).verdict.cause, Cause::SlowTransfer);
}

fn from_afar([connect, tls, wait]: [f64; 3]) -> Side {
    let mut page = Sketch::of_document(900.0);
    let script = page.add("cdn.other.example/a.js", Script, 125.0, [wait, 0.0], 900.0);
    (script.phases.connect_ms, script.phases.tls_ms) = (Some(Millis(connect)), Some(Millis(tls)));
    script.end_ms += Millis(connect + tls);
    page.loaded_at(130.0 + connect + tls + wait).judged()
}

#[test]
fn a_host_is_far_if_all_its_exchanges_are_slow_and_that_costs_a_second() {
    let verdict = from_afar([600.0, 610.0, 620.0]).verdict;
    let found = (verdict.cause, verdict.host.as_deref(), verdict.confidence);
    assert_eq!(found, (Cause::FarHost, Some("cdn.other.example"), Confidence::High));
    assert_near(verdict.total_if_fixed_ms.unwrap(), 130.0 + 3.0 * 50.0, 0.05, "once near");
    assert_eq!(from_afar([250.0; 3]).findings, []);
    assert_eq!(from_afar([1040.0, 40.0, 1040.0]).finding(Cause::FarHost), None);
}

#[test]
fn where_every_host_is_far_it_may_be_a_queue_or_a_detour() {
    let mut load = portal::visit(1, &[]).load;
    let longer = |time: &mut Millis| *time = *time * 20.0;
    for request in &mut load.requests {
        let RequestPhases { stalled_ms, connect_ms, tls_ms, dns_ms, wait_ms, receive_ms, .. } =
            &mut request.phases;
        [stalled_ms, connect_ms, tls_ms, dns_ms, wait_ms, receive_ms].into_iter().flatten().for_each(longer);
        [&mut request.start_ms, &mut request.end_ms].into_iter().for_each(longer);
    }
    load.marks = Marks::default();
    let side = judge(&load);
    let found = (side.verdict.cause, side.verdict.confidence, side.verdict.owner);
    assert_eq!(found, (Cause::FarHost, Confidence::Medium, Some(Owner::ItStaff)));
}

fn visited_twice(first: &Load, second: &Load) -> Side {
    let mut side = judge(first);
    weigh_follow_ups(&mut side, Some(&judge(second)), None, None);
    side
}

#[test]
fn files_that_come_again_lead_the_answer_with_the_second_visits_times() {
    let first = sharing(APP, "x/y").0;
    let side = visited_twice(&first, &first);
    assert_eq!((side.verdict.cause, side.verdict.confidence), (Cause::NotCached, Confidence::High));
    assert_eq!(culprit(&side), "https://app.site.example/b.js");
    assert_near(side.verdict.total_if_fixed_ms.unwrap(), 130.0, 0.1, "once kept");

    let mut kept = Sketch::of_document(900.0);
    kept.add(&format!("{APP}/b.js"), Script, 125.0, [1.0, 1.0], 600e3).served = Served::Cache;
    assert_eq!(visited_twice(&first, &kept.0).verdict.cause, Cause::LinkCapacity);
}

#[test]
fn a_fault_of_the_first_visit_is_not_put_down_to_the_cache() {
    let load = portal::visit(1, &[Trouble::Throttled]).load;
    let side = visited_twice(&load, &load);
    assert_eq!((side.verdict.cause, side.finding(Cause::NotCached)), (Cause::SlowTransfer, None));
}

#[test]
fn what_only_the_second_visit_met_leads_without_being_sure() {
    let [first, second] =
        [&[][..], &[Trouble::Thinks(portal::API)]].map(|troubles| portal::visit(1, troubles).load);
    let verdict = visited_twice(&first, &second).verdict;
    let found = (verdict.cause, verdict.host.as_deref(), verdict.confidence);
    assert_eq!(found, (Cause::ServerWait, Some(portal::API), Confidence::Medium));
    assert_eq!(visited_twice(&first, &first).verdict.cause, Cause::RoundTrips);
}
