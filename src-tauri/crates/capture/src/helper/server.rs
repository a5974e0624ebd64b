//! The helper's side, which has the rights and so trusts nothing that it is told.

use super::messages::{REQUEST_SIZE, Reply, Request};
use crate::{DirectTap, FlowId, Frame, Sink, Tap, decode, platform};
use burstscope_model::{Flags, Observation, Seq};
use socket2::{Domain, SockAddr, Socket, Type};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Twenty redirects of eight addresses each, with room to spare.
const MOST_FLOWS: usize = 256;

/// Serves the app that listens at `path`, until it hangs up.
pub fn serve(path: &Path) -> io::Result<()> {
    let access = platform::Access::check(true)?;
    let channel = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    channel.connect(&SockAddr::unix(path)?)?;
    let writer = Arc::new(Mutex::new(channel.try_clone()?));
    let reply =
        move |reply: Reply| writer.lock().unwrap_or_else(PoisonError::into_inner).write_all(&reply.encode());
    let forward = reply.clone();
    let sink: Sink = Arc::new(move |frame| drop(forward(Reply::Frame(*frame))));

    let mut tap = DirectTap::with(access, sink.clone());
    let mut flows = 0;
    let mut request = [0; REQUEST_SIZE];
    while let Some(proof) = platform::receive_request(&channel, &mut request)? {
        let answer = match Request::decode(&request)? {
            Request::Stop => {
                flows = 0;
                tap.stop()
            }
            Request::Watch(flow) => {
                flows += 1;
                let allowed = flows <= MOST_FLOWS && is_one_flow(flow) && proof.owns(flow.local);
                u32::from(!allowed || tap.start(flow, only_its_own_connection(flow, sink.clone())).is_err())
            }
        };
        reply(Reply::Answer(answer))?;
    }
    Ok(())
}

fn is_one_flow(FlowId { local, remote, .. }: FlowId) -> bool {
    local.is_ipv4() == remote.is_ipv4()
        && [local, remote].iter().all(|end| end.port() != 0 && !end.ip().is_unspecified())
}

/// Passes one connection, from its own SYN on: never one that was open already, nor a later one that
/// happens to use the same ports.
fn only_its_own_connection(flow: FlowId, sink: Sink) -> Sink {
    let (first_syn, superseded) = (OnceLock::<Seq>::new(), OnceLock::new());
    Arc::new(move |frame: &Frame| {
        let Some(Observation::Tcp(packet)) = decode(frame) else { return };
        let opens = packet.from.port() == flow.local.port()
            && packet.flags.has(Flags::SYN)
            && !packet.flags.has(Flags::ACK);
        if opens && *first_syn.get_or_init(|| packet.seq) != packet.seq {
            superseded.get_or_init(|| ());
        }
        if first_syn.get().is_some() && superseded.get().is_none() {
            sink(frame);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LinkType;
    use burstscope_model::Time;

    fn flow(local: &str, remote: &str) -> FlowId {
        FlowId { local: local.parse().unwrap(), remote: remote.parse().unwrap(), whole: false }
    }

    #[test]
    fn wildcards_are_not_flows() {
        assert!(is_one_flow(flow("192.0.2.1:5", "192.0.2.2:6")));
        assert!(
            !is_one_flow(flow("0.0.0.0:5", "192.0.2.2:6"))
                && !is_one_flow(flow("192.0.2.1:5", "192.0.2.2:0"))
        );
        assert!(Request::decode(br#"{"Filter": "tcp"}"#).is_err());
    }

    #[test]
    fn only_the_connection_that_opens_next_is_passed() {
        let passed = Arc::new(Mutex::new(Vec::new()));
        let record = passed.clone();
        let sink: Sink = Arc::new(move |frame| record.lock().unwrap().push(frame.at.0));
        let sink = only_its_own_connection(flow("192.0.2.1:443", "192.0.2.2:49152"), sink);
        for (at, (flags, seq)) in
            [(0x10, 1), (0x02, 9), (0x02, 9), (0x10, 10), (0x02, 77), (0x10, 78)].into_iter().enumerate()
        {
            let mut data = crate::decode::tests::ip_packet();
            (data[33], data[27]) = (flags, seq);
            sink(&Frame { at: Time(at as i64), link: LinkType::RAW, wire_length: 1052, data: &data });
        }
        assert_eq!(*passed.lock().unwrap(), [1, 2, 3]);
    }
}
