//! Puts one side of a report together.

use crate::causes::{self, Observed};
use crate::dialogue::{Dialogue, Ending};
use crate::measure::Measured;
use crate::trace::Trace;
use crate::transfer::Transfer;
use crate::{caveats, host_delay, offer, phases, relay, remarks, series, verdict};
use burstscope_model::*;

/// A thread that wakes sooner than this was only waiting for its turn on a processor.
const LATE_READ: Millis = Millis(verdict::NOTICEABLE.0 * 0.2);

/// One test of one address, or one connection of a capture with what led to it.
#[derive(Debug)]
pub struct Run {
    /// What the hops' times count from.
    pub origin: Time,
    pub hops: Vec<Hop>,
    /// The last hop's connection, if it came that far.
    pub trace: Option<Trace>,
    /// The same connection as its socket saw it, where `trace` is from packets.
    pub socket: Option<Trace>,
    /// When a live test ended.
    pub ended: Option<Time>,
    /// Whether it ended by giving up, so that the silence before the end is part of what happened.
    pub stopped_waiting: bool,
    /// How long this program itself was stopped, starved or behind with its reading.
    pub own_delay: Millis,
}

impl Run {
    /// For a live fetch, with its packets as `trace` if it has any. Without them, the socket is the evidence.
    pub fn ended_by(self, failure: Option<&Failure>) -> Run {
        use FailureKind::{ConnectionLost, NoResponse, TlsTimeout};
        let kind = failure.map(|failure| failure.code);
        let (trace, socket) =
            if self.trace.is_some() { (self.trace, self.socket) } else { (self.socket, None) };
        let trace = trace.map(|trace| if kind == Some(ConnectionLost) { trace.given_up() } else { trace });
        let stopped_waiting =
            self.stopped_waiting || matches!(kind, Some(NoResponse | TlsTimeout | ConnectionLost));
        Run { trace, socket, stopped_waiting, ..self }
    }
}

pub fn diagnose(source: Source, run: Run) -> Side {
    diagnose_among(Cause::ALL, source, run)
}

/// As if no other causes were known, which shows how a fault of an unknown kind is judged.
pub fn diagnose_among(catalogue: &[Cause], source: Source, run: Run) -> Side {
    let Run { origin, mut hops, trace, socket, ended, stopped_waiting, own_delay } = run;
    if let (Some(hop), Some(trace), None) = (hops.last_mut(), &trace, ended) {
        relay::note_proxy(hop, trace, origin);
    }
    let mut side = Side::empty(source, trace.as_ref().map_or(Evidence::Socket, |trace| trace.evidence));
    let attempt = hops.last().and_then(|hop| hop.connected().or(hop.attempts.last()));
    (side.client, side.server) =
        (attempt.and_then(|attempt| attempt.local), attempt.map(|attempt| attempt.address));
    let by_the_hops = phases::of_hops(&hops, hops.last().map_or(Millis::ZERO, |hop| hop.end_ms));

    let dialogue = trace.as_ref().map(|trace| {
        let tunnel_ready = attempt.zip(hops.last().and_then(|hop| hop.proxy_setup_ms));
        let tunnel_ready =
            tunnel_ready.map(|(attempt, setup)| origin + attempt.start_ms + attempt.duration_ms + setup);
        Dialogue::of(
            trace,
            tunnel_ready,
            ended,
            ended.is_none() && side.server.is_some_and(|server| server.port() == 443),
        )
    });
    let dialogue = match (dialogue, &trace, hops.last().and_then(|hop| hop.logins.last())) {
        (Some(dialogue), Some(trace), Some(login)) => {
            Some(dialogue.after_login(trace, origin + login.end_ms))
        }
        (dialogue, ..) => dialogue,
    };
    let dialogue = match hops.last().and_then(|hop| hop.uploaded_bytes) {
        Some(size) => dialogue.map(|dialogue| dialogue.of_upload(size)),
        None => dialogue,
    };
    let got_no_response = stopped_waiting && hops.last().is_some_and(|hop| hop.response.is_none());
    let dialogue =
        dialogue.map(|dialogue| if got_no_response { dialogue.without_answer() } else { dialogue });
    let connection = trace.as_ref().zip(dialogue.as_ref());
    let ending = connection.and_then(|(trace, dialogue)| match ended {
        Some(ended) => Ending::of_test(socket.as_ref().unwrap_or(trace), ended, stopped_waiting, own_delay),
        None => Ending::of_capture(trace, dialogue),
    });
    let transfer = connection.and_then(|(trace, dialogue)| Transfer::of(trace, dialogue, ending));
    // Through a proxy the socket's bytes begin later than the packets', so they cannot be matched.
    let is_direct = hops.last().is_some_and(|hop| hop.proxy.is_none());
    let both_views = transfer.as_ref().zip(socket.as_ref()).filter(|_| is_direct);
    let host_delay = both_views
        .and_then(|(transfer, socket)| host_delay::measure(transfer.trace, socket, transfer.start()));
    side.phases = match connection {
        Some((trace, dialogue)) => {
            let transfer_end =
                transfer.as_ref().map(|transfer| trace.at_client(transfer.sender, transfer.end()));
            // The user waits until the last byte is read, which matters once that is noticeably later.
            let late_read =
                host_delay.as_ref().map(|delay| delay.at_the_end).filter(|late| *late > LATE_READ);
            let end = transfer_end.max(ending.map(Ending::at)).or(ended).unwrap_or(trace.last_at)
                + late_read.unwrap_or_default();
            phases::on_the_wire(by_the_hops, origin, trace, dialogue, end)
        }
        None => phases::with_remainder(by_the_hops),
    };

    let relay = connection
        .zip(hops.last())
        .and_then(|((trace, dialogue), hop)| relay::find(hop, &side.phases, trace, dialogue));
    let measured = transfer.as_ref().map(|transfer| {
        Measured::of(transfer, relay.filter(|relay| relay.is_certain).map(|relay| relay.far_rtt))
    });
    let (measured, phases) = (measured.as_ref(), &side.phases);
    let observed = Observed {
        origin,
        hops: &hops,
        phases,
        connection,
        measured,
        host_delay: host_delay.as_ref(),
        relay,
        ending,
        own_delay,
        is_live: ended.is_some(),
    };
    let explanation = offer::explain(&observed, catalogue);
    side.rtt_ms = trace.as_ref().and_then(|trace| trace.rtt).map(|rtt| rtt.least);
    side.ruled_out = causes::ruled_out(&observed, &explanation.findings);
    side.remarks = remarks::all(&observed, &explanation.findings);
    side.caveats = caveats::all(&observed);
    side.caveats.extend(
        explanation.assumed_line.map(|line| CaveatKind::AssumedLine.with(Figures::of(Figure::Line, line))),
    );
    side.basis = Some(offer::basis(&observed, explanation.findings.clone(), &side.remarks));
    if let Some((measured, dialogue)) = measured.zip(dialogue.as_ref()) {
        let transfer = measured.transfer;
        // The charts' time is the client's, as the phases' is.
        let chart_origin = origin - (transfer.trace.at_client(transfer.sender, origin) - origin);
        (side.bursts, side.series) = series::draw(transfer, &explanation.limits, chart_origin);
        let full_speed =
            explanation.findings.iter().find_map(|found| found.figures.get(Figure::Line)).map(Rate);
        side.transfer = Some(facts(
            transfer,
            dialogue,
            full_speed.or(measured.line.is_measured.then_some(measured.line.rate)),
        ));
    }
    side.host_delay = host_delay.map(|delay| delay.histograms);
    side.hops = hops;
    verdict::conclude(&mut side);
    side
}

fn facts(transfer: &Transfer, dialogue: &Dialogue, line_rate: Option<Rate>) -> TransferFacts {
    let largest = transfer.rounds.iter().map(|round| round.bytes).max().unwrap_or_default();
    let rtt = transfer.trace.rtt;
    TransferFacts {
        bytes: transfer.bytes(),
        sender: transfer.sender,
        speed_rate: (transfer.duration() >= Millis(1.0)).then(|| transfer.bytes() / transfer.duration()),
        line_rate,
        first_window_bytes: transfer.initial_cwnd(),
        largest_burst_bytes: largest,
        largest_offered_bytes: transfer.largest_rwnd(),
        ceiling_rate: rtt.map(|rtt| largest / rtt.typical),
        typical_rtt_ms: rtt.map(|rtt| rtt.typical),
        setup_round_trips: u32::from(transfer.trace.established.is_some())
            + dialogue.handshake.as_ref().map_or(0, |handshake| handshake.flights)
            + dialogue.exchanges.iter().filter(|exchange| !exchange.request.is_empty()).count() as u32,
        rounds: transfer.rounds.len() as u32,
        lost_packets: transfer.stream.shows_losses.then(|| transfer.lost_packets()),
    }
}
