//! How the probes are shared among the hops. A loss of one in fifty takes hundreds of probes to show or
//! exclude, so they go where the answer hangs on them.

use super::station::Station;
use burstscope_model::{Millis, is_private};

/// The hops in the middle of a long path all belong to the internet, so telling them apart matters little.
const MIDDLE: f64 = 0.2;
/// The hops that bound the site's own network.
const LAST_FEW: usize = 3;
/// One loss may be chance.
const LOSSY: usize = 2;
/// Of all probes, for the last hop that still looks clean.
const FRONTIER: f64 = 0.6;

/// The routers before the end, the nearest first, and then the end.
pub fn in_order(stations: &[Station]) -> Vec<usize> {
    let end = stations[0].distance.unwrap_or(u8::MAX);
    let is_on_the_way = |station: &Station| !station.is_gateway && station.distance < Some(end);
    let mut order: Vec<usize> =
        (1..stations.len()).filter(|index| is_on_the_way(&stations[*index])).collect();
    order.sort_by_key(|index| stations[*index].distance);
    order.push(0);
    order
}

pub fn weights(stations: &[Station], now: Millis) -> Vec<f64> {
    let order = in_order(stations);
    let mut weights: Vec<f64> = stations.iter().map(|station| f64::from(station.is_gateway)).collect();
    let provider = order.iter().skip(1).position(|index| !is_private(stations[*index].address));
    let near = provider.map_or(0, |position| position + 2);
    for (position, index) in order.iter().enumerate() {
        weights[*index] = if position <= near || position + LAST_FEW >= order.len() { 1.0 } else { MIDDLE };
    }
    let gateway = stations.iter().position(|station| station.is_gateway);
    if let Some(index) = frontier(stations, gateway.into_iter().chain(order), now) {
        weights[index] = (weights.iter().sum::<f64>() - weights[index]) * FRONTIER / (1.0 - FRONTIER);
    }
    weights
}

/// The hop before the first that loses probes. If it is clean, so are all before it.
fn frontier(stations: &[Station], order: impl Iterator<Item = usize>, now: Millis) -> Option<usize> {
    let tallies = order.filter_map(|index| Some((index, stations[index].best(now)?.1)));
    let faithful: Vec<_> = tallies.filter(|(_, tally)| !tally.is_patchy()).collect();
    let is_lossy = faithful.iter().map(|(_, tally)| tally.missing).sum::<usize>() >= LOSSY;
    let first_lossy = faithful.iter().position(|(_, tally)| is_lossy && tally.missing > 0)?;
    Some(faithful[first_lossy.checked_sub(1)?].0)
}
