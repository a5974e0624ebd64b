//! What the app and the helper say to each other.

use crate::{FlowId, Frame, LinkType};
use burstscope_model::Time;
use serde::{Deserialize, Serialize};
use std::io::{self, Read};

/// Requests are padded to one size, so that a socket passed with one cannot slip into the next.
pub const REQUEST_SIZE: usize = 256;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Request {
    Watch(FlowId),
    Stop,
}

impl Request {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        Ok(format!("{:REQUEST_SIZE$}", serde_json::to_string(self)?).into_bytes())
    }

    pub fn decode(bytes: &[u8]) -> io::Result<Request> {
        Ok(serde_json::from_slice(bytes)?)
    }
}

#[derive(Debug)]
pub enum Reply<'a> {
    Frame(Frame<'a>),
    /// To a watch, 0 if it began; to a stop, the count of drops.
    Answer(u32),
}

impl<'a> Reply<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Reply::Answer(value) => [&[0][..], &value.to_le_bytes()].concat(),
            Reply::Frame(frame) => {
                let data = frame.data;
                let words = [frame.link.0, frame.wire_length as u32, data.len() as u32].map(u32::to_le_bytes);
                [&[1][..], &frame.at.0.to_le_bytes(), words.as_flattened(), data].concat()
            }
        }
    }

    pub fn read(channel: &mut impl Read, buffer: &'a mut [u8]) -> io::Result<Reply<'a>> {
        fn take<const N: usize>(channel: &mut impl Read) -> io::Result<[u8; N]> {
            let mut bytes = [0; N];
            channel.read_exact(&mut bytes).map(|()| bytes)
        }
        if take(channel)? == [0] {
            return Ok(Reply::Answer(u32::from_le_bytes(take(channel)?)));
        }
        let at = Time(i64::from_le_bytes(take(channel)?));
        let [link, wire_length, length] =
            [take(channel)?, take(channel)?, take(channel)?].map(u32::from_le_bytes);
        let data = buffer.get_mut(..length as usize).ok_or(io::ErrorKind::InvalidData)?;
        channel.read_exact(data)?;
        Ok(Reply::Frame(Frame { at, link: LinkType(link), wire_length: wire_length as usize, data }))
    }
}
