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
/// Of all probes, for the hops that still look clean next to a lossy one.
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
    let frontier = frontier(stations, gateway.into_iter().chain(order), now);
    let others = weights.iter().sum::<f64>() - frontier.iter().map(|index| weights[*index]).sum::<f64>();
    for index in &frontier {
        weights[*index] = weights[*index].max(others * FRONTIER / (1.0 - FRONTIER) / frontier.len() as f64);
    }
    weights
}

/// The first and the last hop that look clean and lie just before one that loses probes. If a hop is clean, so are all
/// before it, so one that has only been lucky must be found out too.
fn frontier(stations: &[Station], order: impl Iterator<Item = usize>, now: Millis) -> Vec<usize> {
    let tallies = order.filter_map(|index| Some((index, stations[index].best(now)?.1)));
    let faithful: Vec<_> = tallies.filter(|(_, tally)| !tally.is_patchy()).collect();
    let is_lossy = faithful.iter().map(|(_, tally)| tally.missing).sum::<usize>() >= LOSSY;
    let edges =
        faithful.windows(2).filter(|pair| is_lossy && pair[0].1.missing == 0 && pair[1].1.missing > 0);
    let mut edges = edges.map(|pair| pair[0].0);
    [edges.next(), edges.next_back()].into_iter().flatten().collect()
}
