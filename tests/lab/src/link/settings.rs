//! What one link does to its packets.

use serde::Deserialize;

/// Packets toward the client that take a way of their own.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    Udp,
    V6,
    /// From the addresses that end in this number.
    Host(u8),
}

/// Faults strike the way from server to client.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    /// On the single link, 0 joins the hosts by a plain veth pair that the kernel shapes.
    pub rtt_ms: f64,
    /// 0 is no limit.
    pub mbit: f64,
    pub queue_ms: f64,
    /// The way from the client, where it is narrower than the way to it.
    pub up_mbit: f64,
    pub up_queue_ms: f64,
    /// These packets get only `lane_mbit`, behind a queue of their own.
    pub lane: Option<Lane>,
    pub lane_mbit: f64,
    /// The rate wanders between `mbit` and this many times less, as a radio's does.
    pub fade: f64,
    /// What a shaper lets through faster than `mbit`, after a rest.
    pub allowance_kb: f64,
    /// Whether CoDel keeps the queue short.
    pub codel: bool,
    /// The most extra delay, as a share of the round trip. It keeps packets in order.
    pub jitter: f64,
    /// Packets are handed over only this often, as by Wi-Fi.
    pub batch_ms: f64,
    /// Packets are held for this long every `stall_every_ms`, as when a radio scans.
    pub stall_ms: f64,
    pub stall_every_ms: f64,
    /// Nothing is sent either way for `off_ms` before each `on_ms`. Packets wait meanwhile, unless `off_drops`.
    pub off_ms: f64,
    pub on_ms: f64,
    pub off_drops: bool,
    /// The share of the link that other traffic takes.
    pub cross: f64,
    pub reorder: f64,
    pub loss: f64,
    /// How many packets are lost in a row, on average.
    pub loss_run: f64,
    /// Otherwise only full packets are, so that a draw tests the transfer rather than a handshake.
    pub loses_any_size: bool,
    pub ack_loss: f64,
    /// Loss, policing and `drop_above` strike the way from the client instead.
    pub upstream: bool,
    /// Nothing passes for this long, once `outage_after` bytes have.
    pub outage_ms: f64,
    pub outage_after: f64,
    /// The first request vanishes, and so do its repeats for this long.
    pub drop_request_ms: f64,
    pub police_mbit: f64,
    pub police_kb: f64,
    /// IP packets above this size vanish.
    pub drop_above: f64,
    pub drop_syns: f64,
    pub drop_v6: bool,
    pub seed: u32,
}

impl Default for Link {
    fn default() -> Link {
        Link {
            rtt_ms: 26.0,
            mbit: 300.0,
            queue_ms: 200.0,
            up_mbit: 0.0,
            up_queue_ms: 300.0,
            lane: None,
            lane_mbit: 0.0,
            fade: 1.0,
            allowance_kb: 0.0,
            codel: false,
            jitter: 0.0,
            batch_ms: 0.0,
            stall_ms: 0.0,
            stall_every_ms: 500.0,
            off_ms: 0.0,
            on_ms: 1000.0,
            off_drops: false,
            cross: 0.0,
            reorder: 0.0,
            loss: 0.0,
            loss_run: 1.0,
            loses_any_size: false,
            ack_loss: 0.0,
            upstream: false,
            outage_ms: 0.0,
            outage_after: 0.0,
            drop_request_ms: 0.0,
            police_mbit: 0.0,
            police_kb: 0.0,
            drop_above: 0.0,
            drop_syns: 0.0,
            drop_v6: false,
            seed: 1,
        }
    }
}
