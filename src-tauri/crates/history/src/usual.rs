//! What is usual for an address from this computer, and what is different now.

use crate::History;
use burstscope_model::*;
use burstscope_saved::local_time::utc_offset_minutes;

/// One earlier test may itself have been the odd one.
const FEWEST_TESTS: usize = 2;
/// Of the newest reports, since each must be read.
const MOST_READ: usize = 100;
/// A tenth of the power, which costs a radio several steps of speed.
const WEAKER_DB: i32 = 10;
const LARGER: f64 = 1.5;
const LONGER_WAY: f64 = 2.0;
const NOTICEABLY_LONGER: Millis = Millis(20.0);

/// All that is compared between tests of one address.
struct Precedent {
    at: String,
    glance: Glance,
    bytes: Option<Bytes>,
    vpn: Option<bool>,
    has_proxy: bool,
    link: Option<InterfaceKind>,
    signal_dbm: Option<i32>,
}

impl Precedent {
    fn of(side: &Side, at: &str) -> Precedent {
        let link = side.path.as_ref().and_then(|path| path.link.as_ref());
        Precedent {
            at: at.into(),
            glance: Glance::of(side),
            bytes: side.load.as_ref().map(Load::wire_bytes).or(side.transfer.as_ref().map(|it| it.bytes)),
            vpn: side.uses_vpn(),
            has_proxy: side.uses_proxy(),
            link: side.link_kind(),
            signal_dbm: link.and_then(|link| link.wifi?.signal_dbm),
        }
    }

    fn differs_by(&self, change: Change, then: &Precedent) -> Option<bool> {
        Some(match change {
            Change::VpnOn => self.vpn? && !then.vpn?,
            Change::VpnOff => !self.vpn? && then.vpn?,
            Change::ProxyOn => self.has_proxy && !then.has_proxy,
            Change::NowWireless => {
                self.link? == InterfaceKind::Wireless && then.link? == InterfaceKind::Wired
            }
            Change::WeakerSignal => self.signal_dbm?.saturating_add(WEAKER_DB) <= then.signal_dbm?,
            Change::LargerFile => self.bytes? > then.bytes? * LARGER,
            Change::LongerWay => {
                let (now, then) = (self.glance.rtt_ms?, then.glance.rtt_ms?);
                now > (then * LONGER_WAY).max(then + NOTICEABLY_LONGER)
            }
        })
    }
}

fn is_comparable(side: &Side, earlier: &Side) -> bool {
    let is_whole = |side: &Side| {
        let was_cut = side.has_caveat(CaveatKind::SizeLimit) || side.has_caveat(CaveatKind::TimeLimit);
        let is_other = side.instead.is_some() || side.remark(RemarkKind::HttpError).is_some();
        side.error.is_none() && !was_cut && !is_other
    };
    let kind = |side: &Side| side.load.as_ref().map(|load| load.is_action);
    // Two addresses that differ only in what was taken out have the same name.
    side.source.kind == SourceKind::Url
        && !burstscope_address::has_gap(&side.source.name)
        && side.computer().is_some()
        && (&side.source, kind(side), side.computer()) == (&earlier.source, kind(earlier), earlier.computer())
        && side.upload == earlier.upload
        && kind(side) != Some(true)
        && is_whole(side)
        && is_whole(earlier)
}

/// `earlier` has the newest first.
fn usual(now: &Precedent, earlier: &[Precedent]) -> Option<Usual> {
    let bar = Glance::usual(earlier.iter().map(|it| &it.glance)).filter(|_| earlier.len() >= FEWEST_TESTS)?;
    let quick: Vec<&Precedent> = earlier.iter().filter(|it| !it.glance.is_slow_against(bar)).collect();
    let mut totals: Vec<Millis> = quick.iter().map(|it| it.glance.total_ms).collect();
    totals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let total_ms = *totals.get(totals.len() / 2)?;
    let slow_run = [now].into_iter().chain(earlier).take_while(|it| it.glance.is_slow_against(total_ms));
    let slow_since = slow_run.last().map(|first| first.at.clone());
    let is_change = |change: &Change| {
        let differing = quick.iter().filter(|then| now.differs_by(*change, then) == Some(true));
        slow_since.is_some() && differing.count() * 2 > quick.len()
    };
    let mut changes: Vec<Change> = Change::ALL.iter().copied().filter(is_change).collect();
    // A VPN is why the way is longer.
    if changes.contains(&Change::VpnOn) {
        changes.retain(|change| *change != Change::LongerWay);
    }
    Some(Usual {
        total_ms,
        tests: quick.len() as u32,
        slow_since,
        utc_offset_minutes: utc_offset_minutes(),
        changes,
    })
}

impl History {
    /// Notes in each side of a live test what is usual for its address.
    pub fn compare_with_earlier(&self, report: &mut Report) {
        let mut precedents: Vec<Vec<Precedent>> = report.sides.iter().map(|_| Vec::new()).collect();
        let earlier = self.ids().into_iter().take(MOST_READ).filter_map(|id| self.open(&id).ok());
        // A watch's own sides are its worst, and it keeps its slow runs apart as well. A comparison has no options,
        // and only repeats other entries.
        let is_a_test = |it: &Report| !it.redacted && it.watch.is_none() && it.options.is_some();
        for earlier in earlier.filter(|it| is_a_test(it) && it.created <= report.created) {
            for (side, precedents) in report.sides.iter().zip(&mut precedents) {
                let same = earlier.sides.iter().filter(|other| is_comparable(side, other));
                precedents.extend(same.map(|other| Precedent::of(other, &earlier.created)));
            }
        }
        for (side, precedents) in report.sides.iter_mut().zip(precedents) {
            side.usual = usual(&Precedent::of(side, &report.created), &precedents);
            if side.usual.is_some() {
                burstscope_analysis::conclude(side);
            }
        }
    }
}
