//! The request that a finding is about, as a server's log has it.

use crate::facts::own_label;
use crate::{Fact, Words, units};
use burstscope_address::has_gap;
use burstscope_model::*;
use jiff::{SignedDuration, Timestamp};
use std::net::IpAddr;
use url::Url;

/// A step that the server timed explains a wait if it is at least this share of it.
const MOST_OF_IT: f64 = 0.5;

pub struct Request<'a> {
    pub(super) side: &'a Side,
    /// Without a finding's own request, a page's is its document.
    pub(super) in_page: Option<&'a LoadRequest>,
    /// The same request, repeated by itself.
    alone: Option<&'a Side>,
    /// Where it is a socket or a stream, the wait for the message that came late.
    late_message: Option<Stretch>,
}

impl<'a> Request<'a> {
    pub fn of(side: &'a Side, cause: Cause) -> Request<'a> {
        let Some(load) = &side.load else {
            return Request { side, in_page: None, alone: None, late_message: None };
        };
        let index = load.culprit(cause).unwrap_or(0);
        let alone = load.alone.as_ref().filter(|alone| alone.request == index).map(|alone| &*alone.side);
        let in_page = load.request(index);
        let is_pushed = cause == Cause::ServerWait && in_page.is_some_and(|it| !it.messages.is_empty());
        let late_message = side.finding(cause).filter(|_| is_pushed).map(|finding| finding.stretch);
        Request { side, in_page, alone, late_message }
    }

    /// What a download was asked for, before any redirect.
    pub fn url(&self) -> Option<Url> {
        let text = match self.in_page {
            Some(request) => &request.url,
            None if self.side.source.kind == SourceKind::Url => &self.side.source.name,
            None => return None,
        };
        Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()))
    }

    pub fn method(&self) -> &str {
        match (self.in_page, self.side.upload) {
            (Some(request), _) => &request.method,
            (None, upload) => upload.map_or("GET", |upload| upload.method.code()),
        }
    }

    pub(super) fn status(&self) -> Option<u16> {
        self.in_page.map_or(self.side.response().map(|response| response.status), |request| request.status)
    }

    pub(super) fn size(&self) -> Option<Bytes> {
        let transfer = self.side.transfer.as_ref().filter(|_| self.side.upload.is_none());
        let stated = self.header("content-length").and_then(|length| length.parse().ok()).map(Bytes);
        self.in_page.map_or(transfer.map(|it| stated.unwrap_or(it.bytes)), |request| request.wire_bytes)
    }

    /// The site's own address. Behind a proxy only the proxy's is known.
    pub(super) fn reached(&self) -> Option<IpAddr> {
        let address =
            self.in_page.map_or(self.side.server.map(|server| server.ip()), |request| request.server);
        address.filter(|_| !self.side.uses_proxy())
    }

    fn header(&self, name: &str) -> Option<&'a str> {
        let own = self.in_page.map(|request| &request.headers).or(self.side.response().map(|it| &it.headers));
        own?.iter().find(|header| header.name == name).map(|header| &*header.value)
    }

    pub(super) fn software(&self) -> Option<&'static str> {
        let server = self.header("server")?.to_lowercase();
        let known = [
            ("nginx", "nginx"),
            ("openresty", "nginx"),
            ("tengine", "nginx"),
            ("microsoft-iis", "iis"),
            ("caddy", "caddy"),
        ];
        let found =
            known.into_iter().find(|(name, _)| server.starts_with(name)).map(|(_, software)| software);
        // Apache-Coyote is Tomcat.
        found.or((server == "apache" || server.starts_with("apache/")).then_some("apache"))
    }

    pub(super) fn missed_a_cache(&self) -> bool {
        let statuses = ["cf-cache-status", "x-cache", "x-cache-status", "cdn-cache"].into_iter();
        let mut statuses = statuses.filter_map(|name| self.header(name)).map(str::to_lowercase);
        statuses.any(|it| {
            ["miss", "expired", "dynamic"].iter().any(|word| it.contains(word)) && !it.contains("hit")
        })
    }

    /// Whether its address alone gets the same answer. A page's script may have sent anything with its request for
    /// data, and a HAR may be of a signed-in visit.
    pub(super) fn is_repeatable(&self) -> bool {
        let side = self.side;
        let has_certificate =
            side.hops.iter().any(|it| it.certificate_request == Some(CertificateRequest::Answered));
        let is_plain = self.in_page.zip(side.load.as_ref()).is_none_or(|(request, load)| {
            let is_open = side.source.kind == SourceKind::Url && request.kind == ResourceKind::Document;
            request.method == "GET" && !load.is_action && (is_open || request.kind.is_static())
        });
        is_plain
            && !(side.needs_secrets || side.has_caveat(CaveatKind::SignedIn) || has_certificate)
            && self.url().is_some_and(|url| !has_gap(url.as_str()))
    }

    fn stretch(&self) -> Option<(Millis, Millis)> {
        let of_hop =
            self.side.hops.last().map(|hop| (hop.start_ms, hop.end_ms.max(self.side.phases.total_ms)));
        self.in_page.map(|request| (request.start_ms, request.end_ms)).or(of_hop)
    }

    /// In UTC, and on the tester's clock too where that is another.
    fn time(&self, (start, end): (Millis, Millis), ran_by: Option<&RanBy>, words: &Words) -> Option<String> {
        let started: Timestamp = self.side.started.as_ref()?.parse().ok()?;
        let at = started.checked_add(SignedDuration::try_from_secs_f64(start.0 / 1e3).ok()?).ok()?;
        let offset =
            self.side.ran_by.as_ref().or(ran_by).map(|it| it.utc_offset_minutes).filter(|it| *it != 0);
        let local = offset.and_then(|offset| {
            let local = burstscope_saved::local_time::local(&at.to_string(), offset)?;
            Some(format!(" ({} {})", local.strftime("%H:%M:%S"), crate::about::zone(offset)))
        });
        let at = format!("{} UTC{}", at.strftime("%Y-%m-%d %H:%M:%S%.3f"), local.unwrap_or_default());
        Some(words.say("log-time.value", &[("at", &at), ("took", &units::duration(end - start))]))
    }

    fn timing_alone(&self) -> Option<&'a str> {
        self.alone?.response()?.header("server-timing").filter(|_| self.header("server-timing").is_none())
    }

    /// What an administrator searches a log by.
    pub fn facts(&self, ran_by: Option<&RanBy>, words: &Words) -> Vec<Fact> {
        let url =
            self.in_page.map(|request| &request.url).or(self.side.hops.last().and_then(|it| it.url.as_ref()));
        // A capture shows the server's name and no more.
        let url = url.filter(|_| self.in_page.is_some() || self.url().is_some());
        let status = self.status().map(|status| format!(" → {status}")).unwrap_or_default();
        let proxy = self.side.proxy_address().filter(|_| self.side.route_marks.is_none());
        let own = [
            ("log-time", self.stretch().and_then(|stretch| self.time(stretch, ran_by, words))),
            (
                "log-message",
                self.late_message.and_then(|it| self.time((it.start_ms, it.end_ms), ran_by, words)),
            ),
            ("log-request", url.map(|url| format!("{} {url}{status}", self.method()))),
            ("log-server", self.reached().map(|address| address.to_string())),
            ("log-proxy", proxy.map(|address| address.to_string())),
            ("log-timing-alone", self.timing_alone().map(Into::into)),
        ];
        let own = own.into_iter().filter_map(|(key, value)| Some(own_label(&words.plain(key), &value?)));
        let headers = REQUEST_ID_HEADERS.into_iter().chain(["server-timing"]);
        own.chain(headers.filter_map(|name| Some(own_label(name, self.header(name)?)))).collect()
    }

    /// The step that the server itself says took most of a wait.
    pub fn slowest_step(&self, wait: Millis, words: &Words) -> Option<String> {
        let step = |metric: &'a str| {
            let mut parts = metric.split(';').map(str::trim);
            let name = parts.next().filter(|name| !name.eq_ignore_ascii_case("total"))?;
            let ms: f64 = parts.find_map(|part| part.strip_prefix("dur=")?.trim_matches('"').parse().ok())?;
            (ms.is_finite() && ms >= wait.0 * MOST_OF_IT).then_some((name, ms))
        };
        let steps = self.header("server-timing").or(self.timing_alone())?.split(',').filter_map(step);
        // Steps nest, and the shortest that explains it says the most.
        let (name, ms) = steps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(words.say("log-slowest-step", &[("name", name), ("took", &units::duration(Millis(ms)))]))
    }
}
