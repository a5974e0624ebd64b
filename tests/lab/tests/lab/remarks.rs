use crate::{fetch, lab_with};
use burstscope_lab::Setup;
use burstscope_model::RemarkKind::{self, *};

fn remarks(change: impl FnOnce(&mut Setup)) -> Vec<RemarkKind> {
    fetch(&lab_with(change)).remarks.iter().map(|remark| remark.kind).collect()
}

#[test]
fn a_healthy_nginx_earns_only_its_first_window_and_large_records() {
    need_lab!();
    let side = fetch(&lab_with(|setup| setup.site.size = 4e5));
    assert_eq!(
        side.remarks.iter().map(|remark| remark.kind).collect::<Vec<_>>(),
        [FirstWindow, LargeTlsRecord]
    );
    let packets = side.remarks[0].figures.get(burstscope_model::Figure::Count).unwrap();
    assert!((9.0..=12.0).contains(&packets), "{packets}");
}

#[test]
fn each_remark_is_made_where_it_is_true() {
    need_lab!();
    type Change = fn(&mut Setup);
    let cases: [(RemarkKind, Change); 7] = [
        (SkipsSlowStart, |setup| (setup.site.first_window, setup.site.send_buffer) = (90.0, 32768.0)),
        (CertificateRoundTrip, |setup| setup.site.certificate_bytes = 15_000.0),
        (Tls12RoundTrip, |setup| setup.site.tls12 = true),
        (Bufferbloat, |setup| {
            (setup.network.mbit, setup.network.queue_ms, setup.site.congestion) = (8.0, 600.0, "reno".into())
        }),
        (Reordering, |setup| setup.network.reorder = 0.02),
        (HeadOfLine, |setup| (setup.network.loss, setup.site.size) = (0.02, 5e5)),
        (NagleStall, |setup| {
            (setup.site.nginx, setup.site.nagle, setup.site.tls12) = (false, true, true);
            (setup.site.size, setup.site.chunk_bytes) = (200.0, 100.0);
        }),
    ];
    for (kind, change) in cases {
        let made = remarks(change);
        assert!(made.contains(&kind), "{kind:?} is not among {made:?}");
    }
}

#[test]
fn bbr_is_advised_only_to_a_sender_that_backs_off() {
    need_lab!();
    let with = |congestion: &str, size| {
        let made = remarks(|setup| {
            (setup.network.loss, setup.site.congestion, setup.site.size) = (0.01, congestion.into(), size)
        });
        (made.contains(&BacksOffOnLoss), made.contains(&PacesThroughLoss))
    };
    assert_eq!((with("cubic", 2e6), with("bbr", 6e6)), ((true, false), (false, true)));
}

#[test]
fn text_sent_uncompressed_is_pointed_out() {
    need_lab!();
    let lab = lab_with(|_| ());
    std::fs::write(lab.path("site.test/www/a.txt"), "words ".repeat(20_000)).unwrap();
    let report = lab.report(lab.burstscope(), &["fetch", "site.test/a.txt"]).unwrap();
    assert!(report.sides[0].remark(UncompressedText).is_some());
}
