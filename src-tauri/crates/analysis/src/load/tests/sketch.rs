//! A load written out request by request, for what the simulated browser cannot do.

use burstscope_model::*;

pub const APP: &str = "app.site.example";
pub const RTT: f64 = 40.0;

pub struct Sketch(pub Load);

pub fn header(name: &str, value: &str) -> Header {
    Header { name: name.into(), value: value.into() }
}

impl Sketch {
    /// Its document has come at 120 ms.
    pub fn of_document(bytes: f64) -> Sketch {
        let mut sketch = Sketch(Load { url: format!("https://{APP}/"), ..Load::default() });
        let document = sketch.add(&format!("{APP}/"), ResourceKind::Document, 2.0 * RTT, [RTT, 0.0], bytes);
        (document.start_ms, document.initiator, document.wire_bytes) = (Millis::ZERO, None, Some(Bytes(900)));
        (document.phases.connect_ms, document.phases.tls_ms) = (Some(Millis(RTT)), Some(Millis(RTT)));
        sketch
    }

    /// Over HTTP/2, and asked for by the document or, if it is data, by a script in that.
    pub fn add(
        &mut self,
        url: &str,
        kind: ResourceKind,
        at: f64,
        [wait, receive]: [f64; 2],
        bytes: f64,
    ) -> &mut LoadRequest {
        let asker = if kind == ResourceKind::Data { InitiatorKind::Script } else { InitiatorKind::Parser };
        self.0.requests.push(LoadRequest {
            url: format!("https://{url}"),
            host: url.split('/').next().unwrap().into(),
            address_id: self.0.requests.len() as u32,
            method: "GET".into(),
            kind,
            priority: Some(Priority::High),
            initiator: Some(Initiator { kind: asker, request: Some(0) }),
            start_ms: Millis(at),
            end_ms: Millis(at + wait + receive),
            phases: RequestPhases {
                wait_ms: Some(Millis(wait)),
                receive_ms: Some(Millis(receive)),
                ..Default::default()
            },
            status: Some(200),
            version: Some(HttpVersion::Http2),
            wire_bytes: Some(Bytes(bytes as i64)),
            content_bytes: Some(Bytes(bytes as i64)),
            ..LoadRequest::default()
        });
        self.0.requests.last_mut().unwrap()
    }

    pub fn loaded_at(mut self, at: f64) -> Sketch {
        (self.0.marks.content_loaded_ms, self.0.marks.load_ms) = (Some(Millis(at)), Some(Millis(at)));
        self
    }

    pub fn judged(&self) -> Side {
        super::judge(&self.0)
    }

    /// The cause, and the total.
    pub fn outcome(&self) -> (Cause, f64) {
        let side = self.judged();
        (side.verdict.cause, side.phases.total_ms.0)
    }
}
