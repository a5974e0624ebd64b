//! On macOS any user may open a ping socket, and it hears "time exceeded" like any other message.

use super::unix::{Arrival, Channel};
use crate::icmp;
use crate::wifi::{of_megabits, plausible_signal};
use burstscope_model::{Band, Wifi};
use objc2_core_wlan::{CWChannelBand, CWWiFiClient};
use objc2_foundation::NSString;
use std::io;
use std::mem::MaybeUninit;
use std::time::Duration;

pub(super) fn prepare(channel: &Channel) -> io::Result<()> {
    // A UDP socket is not told which router answered.
    if channel.is_ping { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
}

pub(super) fn receive(channel: &Channel) -> Option<Arrival> {
    let mut buffer = [MaybeUninit::new(0); 256];
    let (length, from) = channel.socket.recv_from(&mut buffer).ok()?;
    // SAFETY: every byte was set above.
    let packet = buffer.map(|byte| unsafe { byte.assume_init() });
    let heard = icmp::read(packet.get(..length)?, channel.is_v6)?;
    let (tag, from) = (heard.sequence, from.as_socket()?.ip());
    (heard.identifier == channel.identifier).then_some(Arrival {
        tag,
        from,
        expired: heard.expired,
        age: Duration::ZERO,
    })
}

/// None of these needs consent to read the location, as the network's name would.
pub fn wifi(device: &netdev::Interface) -> Option<Wifi> {
    // SAFETY: each only reads a property of an object that CoreWLAN keeps alive, on any thread.
    unsafe {
        let radio =
            CWWiFiClient::sharedWiFiClient().interfaceWithName(Some(&NSString::from_str(&device.name)))?;
        let band = radio.wlanChannel().and_then(|channel| match channel.channelBand() {
            CWChannelBand::Band2GHz => Some(Band::Ghz2),
            CWChannelBand::Band5GHz => Some(Band::Ghz5),
            CWChannelBand::Band6GHz => Some(Band::Ghz6),
            _ => None,
        });
        let signal_dbm = plausible_signal(radio.rssiValue() as i64);
        Some(Wifi { signal_dbm, rate: of_megabits(radio.transmitRate()), band })
    }
}
