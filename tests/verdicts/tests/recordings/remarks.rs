//! Each remark where it is true, and not where it is not.

use burstscope_model::{Figure, RemarkKind::*, Side};
use burstscope_verdicts::{Kept, View};
use std::path::Path;

fn live(name: &str) -> Side {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut all = ["remarks", "draws"].into_iter().flat_map(|part| Kept::all_in(&folder.join(part)).unwrap());
    all.find(|draw| draw.truth.name() == name).unwrap().sides(&[View::Live]).unwrap().remove(0).1
}

#[test]
fn a_healthy_nginx_earns_only_its_first_window_and_large_records() {
    let side = live("healthy_nginx");
    assert_eq!(
        side.remarks.iter().map(|remark| remark.kind).collect::<Vec<_>>(),
        [FirstWindow, LargeTlsRecord]
    );
    let packets = side.remarks[0].figures.get(Figure::Count).unwrap();
    assert!((9.0..=12.0).contains(&packets), "{packets}");
}

#[test]
fn each_remark_is_made_where_it_is_true() {
    for (name, kind) in [
        ("fixed_window", SkipsSlowStart),
        ("large_certificate", CertificateRoundTrip),
        ("old_tls", Tls12RoundTrip),
        ("bloated_queue", Bufferbloat),
        ("reordering", Reordering),
        ("random_loss", HeadOfLine),
        ("nagle", NagleStall),
    ] {
        let side = live(name);
        assert!(side.remark(kind).is_some(), "{name}: {:?}", side.remarks);
    }
}

#[test]
fn bbr_is_advised_only_to_a_sender_that_backs_off() {
    let made = |name| [BacksOffOnLoss, PacesThroughLoss].map(|kind| live(name).remark(kind).is_some());
    assert_eq!([made("loss_under_cubic"), made("loss_under_bbr")], [[true, false], [false, true]]);
}
