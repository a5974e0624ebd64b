//! The packets of both sides, an interface each, with every finding as a comment where it begins.
//! Written by hand: the libraries lack the block that carries TLS keys.

use crate::{Locale, explain};
use burstscope_capture::{Frame, LinkType, log};
use burstscope_model::{Failure, FailureKind, Report, Time};

const SECTION: u32 = 0x0a0d_0d0a;
const INTERFACE: u32 = 1;
const PACKET: u32 = 6;
const SECRETS: u32 = 10;
const TLS_KEY_LOG: u32 = 0x544c_534b;
const COMMENT: u16 = 1;
const INTERFACE_NAME: u16 = 2;
const WRITTEN_BY: u16 = 4;
const TIME_RESOLUTION: u16 = 9;
pub const APPLICATION: &str = "Burstscope export";

pub fn render(report: &Report, locale: Locale, key_log: Option<&str>) -> Result<Vec<u8>, Failure> {
    let text = explain(report, locale);
    let mut head = Vec::new();
    let mut packets: Vec<(Time, Vec<u8>)> = Vec::new();
    let mut keys = String::new();
    let summary = [&text.answer.headline, &text.answer.sentence]
        .into_iter()
        .chain(&text.answer.also)
        .chain(&text.answer.notes);
    block(
        &mut head,
        SECTION,
        &[0x1a2b_3c4d, 1, u32::MAX, u32::MAX],
        &[],
        [(WRITTEN_BY, APPLICATION.as_bytes())]
            .into_iter()
            .chain(summary.map(|line| (COMMENT, line.as_bytes()))),
    );

    for ((index, side), text) in (0..).zip(&report.sides).zip(&text.sides) {
        let name = format!("{} {}", text.letter, text.name);
        block(
            &mut head,
            INTERFACE,
            &[LinkType::RAW.0, 0],
            &[],
            [(INTERFACE_NAME, name.as_bytes()), (TIME_RESOLUTION, &[9])],
        );
        let Some(whole) = &side.packets else { continue };
        let own_keys = key_log
            .filter(|_| !report.redacted)
            .map(|key_log| keys_for(whole, key_log))
            .transpose()?
            .unwrap_or_default();
        let headers_only =
            own_keys.is_empty().then(|| log::rewrite(whole, |address| address)).transpose()?.flatten();
        keys += &own_keys;

        let origin = side
            .started
            .as_ref()
            .and_then(|at| at.parse::<jiff::Timestamp>().ok())
            .map_or(Time(0), |at| Time(at.as_nanosecond() as i64));
        let findings = text.findings.iter().map(|found| {
            (origin + found.stretch.start_ms, format!("{} ({}): {}", found.title, found.cost, found.summary))
        });
        let mut comments: Vec<(Time, String)> =
            [(Time(0), format!("{name}: {}", text.title))].into_iter().chain(findings).collect();
        let mut left = whole.count;
        log::read(headers_only.as_ref().unwrap_or(whole), |frame: &Frame| {
            left = left.saturating_sub(1);
            let due: Vec<(Time, String)> =
                comments.extract_if(.., |(at, _)| *at <= frame.at || left == 0).collect();
            let fields = [
                index,
                (frame.at.0 >> 32) as u32,
                frame.at.0 as u32,
                frame.data.len() as u32,
                frame.wire_length as u32,
            ];
            let mut bytes = Vec::new();
            block(
                &mut bytes,
                PACKET,
                &fields,
                frame.data,
                due.iter().map(|(_, comment)| (COMMENT, comment.as_bytes())),
            );
            packets.push((frame.at, bytes));
        })?;
    }
    if packets.is_empty() {
        return Err(FailureKind::NoPackets.about(""));
    }
    if !keys.is_empty() {
        block(&mut head, SECRETS, &[TLS_KEY_LOG, keys.len() as u32], keys.as_bytes(), []);
    }
    packets.sort_by_key(|(at, _)| *at);
    head.extend(packets.into_iter().flat_map(|(_, bytes)| bytes));
    Ok(head)
}

/// Only the lines of these connections: the file may hold a browser's keys too. Each line names the random
/// number of its connection's hello.
fn keys_for(packets: &burstscope_model::PacketLog, key_log: &str) -> Result<String, Failure> {
    let mut randoms = Vec::new();
    log::read(packets, |frame| {
        if let Some(burstscope_model::Observation::Tcp(packet)) = burstscope_capture::decode(frame)
            && let [22, 3, _, _, _, 1, _, _, _, _, _, hello @ ..] = packet.payload
        {
            randoms.push(hello.iter().take(32).map(|byte| format!("{byte:02x}")).collect::<String>());
        }
    })?;
    let is_ours =
        |line: &&str| line.split(' ').nth(1).is_some_and(|random| randoms.iter().any(|ours| ours == random));
    Ok(key_log.lines().filter(is_ours).map(|line| format!("{line}\n")).collect())
}

fn block<'a>(
    file: &mut Vec<u8>,
    kind: u32,
    fields: &[u32],
    data: &[u8],
    options: impl IntoIterator<Item = (u16, &'a [u8])>,
) {
    let padded = |body: &mut Vec<u8>, bytes: &[u8]| {
        body.extend(bytes);
        body.resize(body.len().next_multiple_of(4), 0);
    };
    let mut body: Vec<u8> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
    padded(&mut body, data);
    let without_options = body.len();
    for (code, value) in options {
        let value = &value[..value.len().min(u16::MAX.into())];
        body.extend([code, value.len() as u16].map(u16::to_le_bytes).as_flattened());
        padded(&mut body, value);
    }
    if body.len() > without_options {
        body.extend([0; 4]);
    }
    let length = (body.len() as u32 + 12).to_le_bytes();
    file.extend([&kind.to_le_bytes()[..], &length, &body, &length].concat());
}
