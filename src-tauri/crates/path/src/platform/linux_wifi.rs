//! Asks nl80211 about the radio, as `iw dev link` does. Any user may.

use crate::wifi::{of_megabits, plausible_signal};
use burstscope_model::{Band, Wifi};
use netlink_packet_core::{NetlinkBuffer, NlasIterator};
use socket2::{Domain, Socket, Type};
use std::io::{Read, Write};
use std::time::Duration;

// From linux/nl80211.h.
const GET_INTERFACE: u8 = 5;
const GET_STATION: u8 = 17;
const INTERFACE_INDEX: u16 = 3;
const STATION: u16 = 21;
const MEGAHERTZ: u16 = 38;
const SIGNAL: u16 = 7;
const SENDING_RATE: u16 = 8;
const RECEIVING_RATE: u16 = 14;
/// In units of 100 kbit/s.
const BITRATE: u16 = 5;

const GENERIC_HEADER: usize = 4;

pub fn wifi(device: &netdev::Interface) -> Option<Wifi> {
    let (family, index) = (family("nl80211")?, device.index.to_ne_bytes());
    let about = |command, flags| ask(family, command, flags, INTERFACE_INDEX, &index).unwrap_or_default();
    Some(read(&about(GET_INTERFACE, 0), &about(GET_STATION, libc::NLM_F_DUMP)))
}

fn read(interface: &[u8], station: &[u8]) -> Wifi {
    let number = |bytes: &[u8]| Some(u32::from_ne_bytes(*bytes.first_chunk()?));
    let station = attribute(station, STATION).unwrap_or_default();
    let rate = |direction| number(attribute(attribute(station, direction)?, BITRATE)?);
    Wifi {
        signal_dbm: attribute(station, SIGNAL).and_then(|dbm| plausible_signal((*dbm.first()? as i8).into())),
        rate: rate(RECEIVING_RATE)
            .or(rate(SENDING_RATE))
            .and_then(|rate| of_megabits(f64::from(rate) / 10.0)),
        band: attribute(interface, MEGAHERTZ).and_then(number).and_then(Band::of_megahertz),
    }
}

fn family(name: &str) -> Option<u16> {
    let (command, key) = (libc::CTRL_CMD_GETFAMILY as u8, libc::CTRL_ATTR_FAMILY_NAME as u16);
    let answer = ask(libc::GENL_ID_CTRL as u16, command, 0, key, format!("{name}\0").as_bytes())?;
    Some(u16::from_ne_bytes(*attribute(&answer, libc::CTRL_ATTR_FAMILY_ID as u16)?.first_chunk()?))
}

fn attribute(list: &[u8], key: u16) -> Option<&[u8]> {
    let found = NlasIterator::new(list).map_while(Result::ok).find(|attribute| attribute.kind() == key)?;
    let length = usize::from(found.length());
    found.into_inner().get(4..length)
}

fn encoded(key: u16, value: &[u8]) -> Vec<u8> {
    let mut bytes = [&(4 + value.len() as u16).to_ne_bytes()[..], &key.to_ne_bytes(), value].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// The attributes of the first answer.
fn ask(family: u16, command: u8, flags: libc::c_int, key: u16, value: &[u8]) -> Option<Vec<u8>> {
    let mut socket =
        Socket::new(Domain::from(libc::AF_NETLINK), Type::DGRAM, Some(libc::NETLINK_GENERIC.into())).ok()?;
    socket.set_read_timeout(Some(Duration::from_millis(100))).ok()?;
    let mut request =
        [&[0; size_of::<libc::nlmsghdr>()][..], &[command, 1, 0, 0], &encoded(key, value)].concat();
    let length = request.len() as u32;
    let mut header = NetlinkBuffer::new(&mut request);
    header.set_length(length);
    header.set_message_type(family);
    header.set_flags((libc::NLM_F_REQUEST | flags) as u16);
    socket.write_all(&request).ok()?;
    let mut answer = vec![0; 32 * 1024];
    let length = socket.read(&mut answer).ok()?;
    let answer =
        NetlinkBuffer::new_checked(&answer[..length]).ok().filter(|it| it.message_type() == family)?;
    answer.payload().get(GENERIC_HEADER..).map(Vec::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::Rate;

    #[test]
    fn the_kernel_understands_our_requests() {
        assert_eq!(family("nlctrl"), Some(libc::GENL_ID_CTRL as u16));
        assert_eq!(family("no-such"), None);
    }

    #[test]
    fn a_station_gives_its_signal_and_the_rate_toward_us() {
        let rate = |direction, rate: u32| encoded(direction, &encoded(BITRATE, &rate.to_ne_bytes()));
        let station = [encoded(SIGNAL, &[-74_i8 as u8]), rate(SENDING_RATE, 60), rate(RECEIVING_RATE, 240)];
        let wifi = read(&encoded(MEGAHERTZ, &2437_u32.to_ne_bytes()), &encoded(STATION, &station.concat()));
        assert_eq!(wifi, Wifi { signal_dbm: Some(-74), rate: Some(Rate(3e6)), band: Some(Band::Ghz2) });
        assert_eq!(read(&[1, 2, 3], &[]), Wifi::default());
    }
}
