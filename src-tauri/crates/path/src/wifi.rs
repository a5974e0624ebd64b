//! Reads what Linux and Windows say of the radio. The network's name, which lies beside these figures, is not read.

use burstscope_model::{Band, Rate, Wifi};

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// Windows' `WLAN_REALTIME_CONNECTION_QUALITY`, which needs no consent to read the location.
#[cfg_attr(not(any(windows, test)), expect(dead_code, reason = "only Windows has it"))]
pub fn of_connection_quality(record: &[u8]) -> Option<Wifi> {
    const RECEIVE_KILOBITS: usize = 8;
    const LINK_COUNT: usize = 20;
    const FIRST_FREQUENCY: usize = 28;
    const FIRST_SIGNAL: usize = 36;
    let of_first_link = |offset| word(record, offset).filter(|_| word(record, LINK_COUNT) > Some(0));
    Some(Wifi {
        signal_dbm: of_first_link(FIRST_SIGNAL).and_then(|signal| plausible_signal((signal as i32).into())),
        rate: of_megabits(f64::from(word(record, RECEIVE_KILOBITS)?) / 1e3),
        // The field is named for megahertz, and documented in kilohertz.
        band: of_first_link(FIRST_FREQUENCY)
            .and_then(|frequency| Band::of_megahertz(frequency).or(Band::of_megahertz(frequency / 1000))),
    })
}

/// Drivers say 0 for what they do not know.
pub fn plausible_signal(dbm: i64) -> Option<i32> {
    (-120..0).contains(&dbm).then_some(dbm as i32)
}

pub fn of_megabits(megabits: f64) -> Option<Rate> {
    (megabits > 0.0).then_some(Rate(megabits * 125_000.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_connection_quality_gives_signal_rate_and_band() {
        let words = [8, 70, 144_000, 72_000, 0, 1, 0, 5180, 40, -67_i32 as u32];
        let record: Vec<u8> = words.into_iter().flat_map(u32::to_ne_bytes).collect();
        let expected = Wifi { signal_dbm: Some(-67), rate: Some(Rate(18e6)), band: Some(Band::Ghz5) };
        assert_eq!(of_connection_quality(&record), Some(expected));
        assert_eq!(
            of_connection_quality(&record[..24]),
            Some(Wifi { rate: expected.rate, ..Wifi::default() })
        );
        assert_eq!(of_connection_quality(&[]), None);
    }
}
