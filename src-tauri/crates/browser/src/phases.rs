//! A response's `timing` as phases that do not overlap.

use crate::protocol;
use burstscope_model::{Millis, RequestPhases};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Timing {
    /// When the request reached the browser's network service.
    pub began: Millis,
    pub headers_came: Millis,
    /// From `began` to `headers_came`.
    pub phases: RequestPhases,
}

impl Timing {
    pub fn read(timing: &protocol::Timing) -> Option<Timing> {
        let began = Millis::from(timing.request_time?);
        let at = |time: Option<f64>| time.filter(|time| *time >= 0.0).map(Millis);
        let between = |from: Option<Millis>, to: Option<Millis>| Some((to? - from?).positive());
        let dns_ms = between(at(timing.dns_start), at(timing.dns_end));
        // Some versions count the look-up as part of connecting, and all count TLS.
        let connecting = at(timing.connect_start).map(|start| start.max(at(timing.dns_end).unwrap_or(start)));
        let connect_ms = between(connecting, at(timing.ssl_start).or(at(timing.connect_end)));
        let securing = at(timing.ssl_start).map(|start| start.max(connecting.unwrap_or(start)));
        let tls_ms = between(securing, at(timing.ssl_end));
        let proxy_ms = between(at(timing.proxy_start), at(timing.proxy_end));
        let setting_up = [proxy_ms, dns_ms, connect_ms, tls_ms].into_iter().flatten().sum();
        let headers = at(timing.receive_headers_end)?;
        let phases = RequestPhases {
            stalled_ms: between(Some(setting_up), at(timing.send_start)),
            proxy_ms,
            dns_ms,
            connect_ms,
            tls_ms,
            send_ms: between(at(timing.send_start), at(timing.send_end)),
            wait_ms: between(at(timing.send_end).or(Some(setting_up)), Some(headers)),
            ..RequestPhases::default()
        };
        Some(Timing { began, headers_came: began + headers, phases })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_look_up_is_counted_once_whether_or_not_connecting_includes_it() {
        for connect_start in [2.0, 502.0] {
            let timing = Timing::read(&serde_json::from_value(json!({
                "requestTime": 10.0, "dnsStart": 2.0, "dnsEnd": 502.0, "connectStart": connect_start,
                "sslStart": 552.0, "sslEnd": 612.0, "connectEnd": 612.0, "sendStart": 613.0, "sendEnd": 614.0,
                "receiveHeadersEnd": 700.0,
            })).unwrap())
            .unwrap();
            let RequestPhases { stalled_ms, dns_ms, connect_ms, tls_ms, send_ms, wait_ms, .. } =
                timing.phases;
            assert_eq!(
                [stalled_ms, dns_ms, connect_ms, tls_ms, send_ms, wait_ms],
                [3.0, 500.0, 50.0, 60.0, 1.0, 86.0].map(|time| Some(Millis(time)))
            );
            assert_eq!(timing.headers_came, Millis(10_700.0));
        }
    }
}
