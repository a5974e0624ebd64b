// Generated from the Rust types by `npm run generate`.

export type Action = { side: number, cause: Cause, who: string, what: string, 
/**
 * What fixing it would save.
 */
gain: string | null, confidence: string | null, };

export type ActionKind = "clicking" | "saving";

export type AddressFacts = { 
/**
 * Without its secrets. Empty where they cannot be told from the rest.
 */
shown: string, has_secret: boolean, origin: string | null, 
/**
 * It carries a token, so it is not watched or tested again.
 */
opens_once: boolean, 
/**
 * A request link, perhaps with words round it.
 */
is_link: boolean, };

export type AnswerText = { headline: string, sentence: string, tone: Tone, 
/**
 * The side that the answer is about.
 */
side: number, 
/**
 * A second fault, or the other side's trouble.
 */
also: Array<string>, bars: Array<TimeBar>, owner: OwnerText | null, 
/**
 * What the main button does, and what it says.
 */
step: NextStep, step_label: string, 
/**
 * The other things that the advice speaks of, each with what its button says.
 */
further_steps: Array<[NextStep, string]>, 
/**
 * What `test_request` tests.
 */
request_url: string | null, 
/**
 * What a log is searched by.
 */
request: Array<Fact>, proof: Proof | null, 
/**
 * Whether the fault of `side` is gone in the other, later one.
 */
is_mended: boolean, 
/**
 * The reasons at more length, for below the chart.
 */
notes: Array<string>, 
/**
 * What to do, and what that would save.
 */
advice: Array<string>, 
/**
 * Where no fault was found: what was not looked at.
 */
unseen: Array<string>, 
/**
 * Only in words for whoever fixes it.
 */
fix: FixText | null, };

/**
 * Who wanted a login.
 */
export type Asker = "proxy" | "site";

export type Attempt = { address: string, local: string | null, start_ms: Millis, duration_ms: Millis, outcome: Outcome, };

export type Band = "2.4" | "5" | "6";

/**
 * What the connection or the load showed by itself. Every conclusion starts from it, so that later evidence
 * is weighed together with all that came before.
 */
export type Basis = { candidates: Array<Finding>, 
/**
 * What they cost together, with those that are too small to list.
 */
lost_ms: Millis, 
/**
 * How sure it is that nothing is broken, if no candidate matters. Null where too little was seen.
 */
healthy_confidence: Confidence | null, 
/**
 * The most that this evidence can bear.
 */
confidence_limit: Confidence, 
/**
 * Whether the other side of the test suffered from the same link. Null where that was not shown.
 */
is_shared_with_other_side: boolean | null, 
/**
 * Whether it only shows, beside a slower side, what the line can do.
 */
is_control: boolean, };

export type BlockedLoad = { host: string, 
/**
 * What the replay of the first load gives without that host.
 */
predicted_ms: Millis, measured_ms: Millis, showing: BlockedShowing, };

/**
 * What a load without the suspect host shows of the verdict.
 */
export type BlockedShowing = "confirms" | "partly" | "refutes" | "breaks";

/**
 * The data that one round trip carried.
 */
export type Burst = { start_ms: Millis, end_ms: Millis, bytes: Bytes, 
/**
 * Reads, on socket evidence.
 */
packets: number, 
/**
 * The receive window that applied: the one advertised a round trip earlier.
 */
offered_bytes: Bytes | null, 
/**
 * `round_trips` in slow start; null in a last burst that simply ran out of data.
 */
limit: Cause | null, 
/**
 * More than 1 where a long transfer was thinned by adding up neighbours.
 */
rounds: number, };

/**
 * A size, or an offset in a byte stream. Signed, so that offsets can be subtracted freely.
 */
export type Bytes = number;

export type CaptureMode = "off" | "if_possible" | "ask";

export type Cause = "round_trips" | "link_capacity" | "send_window" | "receive_window" | "no_window_scaling" | "http2_window" | "receiver_stall" | "sender_pacing" | "packet_loss" | "policer" | "mtu_black_hole" | "slow_dns" | "connect_retry" | "ipv6_fallback" | "dead_address" | "slow_proxy" | "slow_tls" | "redirects" | "server_wait" | "client_wait" | "this_computer" | "unexplained" | "busy_line" | "outage" | "middlebox" | "blocked_host" | "failed_request" | "slow_transfer" | "heavy_page" | "request_chain" | "connection_limit" | "script_time" | "vpn_detour" | "slow_login" | "not_tested" | "page_timer" | "far_host" | "not_compressed" | "not_cached" | "slow_address" | "slow_quic" | "slow_upload";

export type Caveat = { kind: CaveatKind, figures: Figures, };

/**
 * About the evidence itself, and how far it reaches.
 */
export type CaveatKind = "too_small" | "size_limit" | "time_limit" | "assumed_line" | "plain_http" | "via_proxy" | "proxy_by_policy" | "proxy_script_failed" | "box_between" | "socket_evidence" | "no_socket_figures" | "capture_refused" | "capture_empty" | "capture_drops" | "capture_missed" | "capture_duplicates" | "cut_off" | "left_open" | "mid_stream" | "one_direction" | "taken_at_server" | "upload" | "several_sites" | "several_requests" | "own_backlog" | "own_certificate_check" | "interrupted" | "clock_stepped" | "time_runs_back" | "only_document" | "not_a_page" | "sign_in_page" | "signed_in" | "page_dialogs" | "page_pop_ups" | "page_download" | "plain_http_not_tried" | "opened_once" | "repeat_differed" | "not_repeated_after_refusal" | "certificate_not_in_browser" | "still_loading" | "quic";

export type Certificate = { subject: string, issuer: string, expires: string, size: number, 
/**
 * Whether it carries proof of public logging, as certificates from public authorities do.
 */
publicly_logged: boolean, };

/**
 * What became of a server's request for a client certificate.
 */
export type CertificateRequest = "unanswered" | "answered";

/**
 * What differs between a slow test and the usual ones.
 */
export type Change = "vpn_on" | "vpn_off" | "proxy_on" | "now_wireless" | "weaker_signal" | "larger_file" | "longer_way";

export type CheckedSite = { name: string, glance: Glance, };

/**
 * "Is it just me?" The report's own side is the site that shows the answer best.
 */
export type Checkup = { answer: CheckupAnswer, confidence: Confidence, place: Place | null, sites: Array<CheckedSite>, };

export type CheckupAnswer = "all_fine" | "just_you" | "not_you" | "open";

export type ChosenCertificate = { id: string, password: string, };

/**
 * A difference between two sides that is nobody's fault.
 */
export type Circumstance = "size" | "distance" | "first_window" | "handshakes" | "idle" | "rest";

export type Comparison = { 
/**
 * The index of the side that took longer.
 */
slower: number, difference_ms: Millis, 
/**
 * Whether the difference is too small to mean anything.
 */
alike: boolean, 
/**
 * They add up to the difference. The largest first.
 */
parts: Array<Part>, 
/**
 * Where both sides ran out of time: the bytes that both got, for which the difference holds.
 */
for_bytes: Bytes | null, };

export type Confidence = "low" | "medium" | "high";

export type Connection = { 
/**
 * Counts from 1, in order of appearance in the file.
 */
number: number, client: string, server: string, 
/**
 * From TLS, HTTP or DNS, where the capture shows it.
 */
name: string | null, start_ms: Millis, 
/**
 * From its first packet to its last data.
 */
duration_ms: Millis, 
/**
 * Both directions, repeats included.
 */
packets: number, payload_bytes: Bytes, 
/**
 * The one that is analysed unless another is asked for: it lost the most time, or else carried the most data.
 */
default: boolean, };

export type Context = { os: string, interface: Interface | null, dns_servers: Array<string>, 
/**
 * The receive window's auto-tuning, in the system's own terms.
 */
auto_tuning: string | null, 
/**
 * The same in one computer's tests of one site. It comes from a random number, and so identifies nobody.
 */
computer?: string, };

export type Contrast = { kind: ContrastKind, 
/**
 * The host that was reached in another way, or the other site.
 */
host: string, usual_address: string | null, other_address: string | null, 
/**
 * The verdict that was put to the test.
 */
symptom: Cause, 
/**
 * Each run's time for as much as the test itself got. The first is the test's own, and the two ways took turns.
 */
usual_ms: Array<Millis>, other_ms: Array<Millis>, 
/**
 * Whether the other way removed the delay in every turn. Set by the analysis.
 */
is_quicker: boolean, };

/**
 * What was changed.
 */
export type ContrastKind = "address" | "family" | "quic" | "site";

export type Culprit = { cause: Cause, 
/**
 * An index into the requests.
 */
request: number | null, 
/**
 * What mending this cause alone saves: less than its cost where another delay runs beside it.
 */
saving_ms?: Millis, };

/**
 * What was left blank is empty.
 */
export type Details = { 
/**
 * For each side.
 */
labels: Array<string>, name: string, location: string, helpdesk: Helpdesk | null, };

export type Drawn = { at_ms: Millis, 
/**
 * Of the present content, what was there by then: from 0 to 1.
 */
share: number, };

export type EarlyAnswer = { report: Report, explanation: Explanation, };

/**
 * What it did to the verdict.
 */
export type Effect = "confirmed" | "weakened" | "changed";

export type Entry = { id: string, created: string, headline: string, tone: Tone, 
/**
 * Empty for a file that cannot be read.
 */
sides: Array<EntrySide>, 
/**
 * The side that the headline is about.
 */
side?: number, ticket: string | null, note: string | null, ran_by: RanBy | null, 
/**
 * The comparisons that it was in, with tests that are still here.
 */
pairs: Array<Pair>, };

export type EntrySide = { 
/**
 * The user's name for it, or else its address.
 */
name: string, 
/**
 * Or the file's name.
 */
address: string, total: string, title: string, };

export type Evidence = "packets" | "socket" | "browser";

export type Example = "page" | "path" | "download";

export type Experiment = { kind: ExperimentKind, trials: Array<Trial>, 
/**
 * The verdict that was put to the test, and what it predicted.
 */
prediction: [Cause, Showing] | null, result: Showing, effect: Effect | null, };

export type ExperimentKind = "parallel" | "pause" | "warm" | "addresses" | "protocols" | "route" | "again";

export type ExperimentText = { title: string, prediction: string | null, result: string, trials: Array<Fact>, };

export type Explanation = { language: Language, 
/**
 * Who should do what, for each side that needs something done.
 */
actions: Array<Action>, parts: Array<PartText>, sides: Array<SideText>, 
/**
 * For a watch or a checkup.
 */
overview: OverviewText | null, 
/**
 * What the window and the exported page lead with.
 */
answer: AnswerText, 
/**
 * Each side's address or file, under its name.
 */
addresses: Array<Fact>, 
/**
 * When it was run, and then by whom, where, and for which ticket.
 */
about: Array<Fact>, speed_unit: SpeedUnit, };

export type ExportChoice = { form: Form, redact: boolean, 
/**
 * Of the screen. `redact` comes first.
 */
pictures?: boolean, 
/**
 * The report's, which need not be the window's.
 */
language: Language, };

export type Fact = { label: string, value: string, 
/**
 * The term, explained in place.
 */
meaning: string | null, };

export type FactGroup = { title: string, facts: Array<Fact>, };

export type Failure = { code: FailureKind, 
/**
 * The name, address or system message concerned. Untrusted text.
 */
detail: string, };

export type FailureKind = "bad_address" | "unsupported_scheme" | "bad_ca_file" | "bad_header" | "private_address" | "no_such_name" | "dns_failed" | "refused" | "unreachable" | "connect_timeout" | "certificate_untrusted" | "certificate_expired" | "certificate_wrong_name" | "tls_failed" | "tls_timeout" | "no_response" | "closed_early" | "bad_response" | "headers_too_large" | "redirect_loop" | "too_many_redirects" | "bad_redirect" | "body_reset" | "body_cut_short" | "connection_lost" | "bad_proxy" | "proxy_unreachable" | "proxy_login" | "proxy_scheme" | "proxy_refused" | "cancelled" | "file_unreadable" | "not_a_file" | "file_empty" | "file_etl" | "file_har" | "file_archive" | "file_netmon" | "file_unknown" | "file_damaged" | "file_link_type" | "only_quic" | "no_tcp" | "no_such_connection" | "no_data" | "not_a_get" | "bad_paste" | "bad_link" | "link_too_long" | "not_a_report" | "report_damaged" | "report_too_new" | "report_too_large" | "report_too_complex" | "too_many_reports" | "file_too_large" | "unpacked_too_large" | "too_many_packets" | "too_many_connections" | "connection_too_long" | "too_large" | "cannot_save" | "unknown_form" | "no_packets" | "internal" | "har_cut_off" | "har_damaged" | "har_empty" | "har_too_large" | "not_a_har" | "several_hars" | "too_many_requests" | "log_empty" | "log_damaged" | "no_such_page" | "page_failed" | "no_browser" | "browser_forbidden" | "browser_failed" | "browser_closed" | "nothing_recorded" | "no_common_cipher" | "bad_client_certificate" | "client_certificate_password" | "client_certificate_needed" | "client_certificate_refused" | "no_ticket" | "login_refused" | "login_timeout" | "proxy_no_ticket" | "proxy_login_refused" | "proxy_certificate" | "bad_preset" | "bad_mail_address" | "cannot_open" | "no_such_site" | "tls_alert" | "would_replace" | "may_replace" | "not_our_file" | "other_watch" | "opens_once" | "secret_in_path" | "password_refused" | "sign_in_wanted" | "page_forbidden" | "certificate_choice" | "certificate_too_long" | "needs_newer";

export type FailureText = { title: string, advice: string, };

export type Family = "ipv4" | "ipv6";

/**
 * The name of a measured figure. Its ending gives the unit; rates are bytes per second.
 */
export type Figure = "bucket_bytes" | "ceiling_rate" | "count" | "duration_ms" | "expected_ms" | "factor" | "held_ms" | "line_rate" | "loss_percent" | "missing_certificates" | "offered_bytes" | "period_ms" | "queue_ms" | "request_bytes" | "rounds" | "rtt_ms" | "segment_bytes" | "size_bytes" | "speed_rate" | "status" | "window_bytes";

export type Figures = { [key in Figure]?: number };

export type Finding = { cause: Cause, 
/**
 * The time that would be saved if this cause alone were gone.
 */
cost_ms: Millis, confidence: Confidence, party: Party, owner: Owner, figures: Figures, stretch: Stretch, 
/**
 * What else could look like this, where the evidence does not settle it.
 */
candidates: Array<Cause>, 
/**
 * How sure it is that `owner` is the one who can fix it; `confidence` is of the cause alone.
 */
owner_confidence: Confidence | null, 
/**
 * In a page: the name, without a port, of the host whose request is at fault.
 */
host: string | null, };

export type FindingText = { cause: Cause, title: string, summary: string, cost: string, confidence: string, who: string, 
/**
 * For the reader who is no expert.
 */
next_step: string, 
/**
 * For whoever fixes it: one line for each system.
 */
remedies: Array<string>, 
/**
 * How to confirm it, and the result that would prove us wrong.
 */
check: string, commands: Array<Fact>, doubt: string | null, figures: Array<Fact>, stretch: Stretch, };

export type FixText = { 
/**
 * Null where the site was not measured.
 */
cause: Cause | null, changes: Array<string>, gain: string | null, check: string, commands: Array<Fact>, };

/**
 * The code is the file's extension.
 */
export type Form = "html" | "txt" | "burstscope" | "json" | "csv" | "har" | "pcapng";

/**
 * How much is in view, menus and signs of loading aside.
 */
export type Fullness = "blank" | "sparse" | "full";

/**
 * One side of one test, in brief.
 */
export type Glance = { total_ms: Millis, cause: Cause, place: Place | null, error: FailureKind | null, rtt_ms: Millis | null, 
/**
 * That of an error page which came instead.
 */
status?: number, };

export type GroupRow = { report: number, pace: Pace, 
/**
 * Null where it is not drawn.
 */
lane: number | null, ms: Millis, 
/**
 * Who, where, route, when, time and cause.
 */
cells: Array<string>, };

export type GroupText = { language: Language, 
/**
 * What others should test.
 */
address: string, headline: string, sentence: string, tone: Tone, notes: Array<string>, advice: string, 
/**
 * Whether that is to ask somebody for a test, and not to pass this on.
 */
wants_tests: boolean, 
/**
 * Where the slow ones have several: each cause, and who has it.
 */
causes: Array<Fact>, 
/**
 * The rows of the chart.
 */
lanes: Array<string>, columns: Array<string>, 
/**
 * One for each member.
 */
rows: Array<GroupRow>, };

export type HarPage = { 
/**
 * Counted from 1.
 */
number: number, url: string, 
/**
 * UTC, as in RFC 3339.
 */
started: string | null, requests: number, total_ms: Millis, };

export type Header = { name: string, value: string, };

export type Helpdesk = { name: string | null, 
/**
 * For mail.
 */
address: string, };

export type Histogram = { 
/**
 * Below 0.01 ms, then by powers of ten, and last 1 s or more.
 */
counts: Array<number>, p50_ms: Millis, p90_ms: Millis, p99_ms: Millis, most_ms: Millis, };

export type HistogramText = { title: string, percentiles: string, 
/**
 * Where each begins, and its count.
 */
buckets: Array<[string, number]>, };

/**
 * Times that start or end something count from the start of the test.
 */
export type Hop = { 
/**
 * A capture gives at most the server's name.
 */
url: string | null, start_ms: Millis, end_ms: Millis, proxy_discovery_ms: Millis | null, dns_ms: Millis | null, attempts: Array<Attempt>, 
/**
 * From the connection to the open tunnel, a login to the proxy included.
 */
proxy_setup_ms: Millis | null, tls_ms: Millis | null, 
/**
 * Request sent to the response's headers, as the application saw them.
 */
wait_ms: Millis | null, proxy: ProxyUse | null, tls: TlsFacts | null, response: Response | null, logins?: Array<Login>, 
/**
 * Present where the next hop is no redirect.
 */
repeated?: Repeat, 
/**
 * Those of the list that were tried first, in vain. Their time is part of `proxy_discovery_ms`.
 */
dead_proxies?: Array<ProxyUse>, 
/**
 * Whether the proxy itself was reached over TLS.
 */
tls_to_proxy?: boolean, 
/**
 * Its query, which is not kept, names the host before it: a login page notes where to return to.
 */
names_previous_host?: boolean, certificate_request?: CertificateRequest, 
/**
 * How much of an upload was handed to the connection. The last megabytes of it may not have left.
 */
uploaded_bytes?: Bytes, };

/**
 * Round trips from this computer.
 */
export type HopFigures = { least_ms: Millis | null, 
/**
 * The median.
 */
idle_ms: Millis | null, 
/**
 * The upper quartile, since a queue takes some round trips to build.
 */
loaded_ms: Millis | null, loss_percent: number | null, 
/**
 * Whether it loses far more probes than the hops behind it, so that it drops only its own replies.
 */
drops_replies: boolean, };

/**
 * Time that data spent inside this computer.
 */
export type HostDelay = { write_to_wire: Histogram, wire_to_read: Histogram, };

export type HostRow = { host: string, 
/**
 * Whether it is under the same registered domain as the page.
 */
is_own: boolean, requests: number, failed: number, wire_bytes: Bytes, 
/**
 * Its time on the chain.
 */
waited_ms: Millis, 
/**
 * From its quickest connection.
 */
rtt_ms: Millis | null, };

export type HttpVersion = "http/1.1" | "h2" | "h3";

export type Initiator = { kind: InitiatorKind, 
/**
 * The index of the document, style sheet, script or redirect that asked, if it is in the load.
 */
request: number | null, };

export type InitiatorKind = "parser" | "script" | "redirect" | "preflight";

export type Instead = { kind: InsteadKind, status: number | null, 
/**
 * Who answered, where that is not the host that was asked.
 */
host: string | null, 
/**
 * Where a forwarding page leads, without its query.
 */
forwards_to: string | null, };

export type InsteadKind = "sign_in_form" | "password" | "company_login" | "no_certificate" | "wrong_certificate" | "denied" | "missing" | "busy" | "server_error" | "proxy_block" | "proxy_password" | "proxy_error" | "bot_check" | "forwarding" | "captive_portal" | "too_large" | "wrong_method" | "unread" | "refused";

/**
 * The one that carried the test.
 */
export type Interface = { name: string, kind: InterfaceKind, link_rate: Rate | null, mtu: number | null, vpn: boolean, };

export type InterfaceKind = "wired" | "wireless" | "mobile" | "tunnel" | "loopback" | "other";

export type Language = "en" | "zh-CN";

/**
 * A whole picture of a page's test so far, so that a watcher may skip any.
 */
export type LivePage = { side: number, stage: PageStage, 
/**
 * The one that the page has been waiting for, that is blocked, or whose request is tested alone.
 */
host: string | null, elapsed_ms: Millis, load: Load | null, 
/**
 * From the browser's network log, on the load's clock: the speed of all its connections together, and the
 * bursts of the busiest.
 */
traffic?: LiveSide, };

/**
 * A whole picture of one side so far, of bounded size, so that a watcher may skip any.
 */
export type LiveSide = { stage: Stage, phases: Phases, rtt_ms: Millis | null, received_bytes: Bytes, expected_bytes: Bytes | null, throughput: Throughput, bursts: Array<Burst>, };

export type Load = { 
/**
 * Like every address here, without credentials, query string or fragment.
 */
url: string, 
/**
 * The browser or the program that recorded it.
 */
recorded_by: string | null, 
/**
 * A recording of what a click set off, with no navigation of its own.
 */
is_action: boolean, 
/**
 * What the user did, where Burstscope recorded it.
 */
action?: UserAction, 
/**
 * Whether the recording was ended while the page was still busy.
 */
is_cut_short: boolean, 
/**
 * Whether a HAR had entries without an address or a start, which are left out.
 */
has_unread_entries?: boolean, 
/**
 * How many.
 */
unread_entries?: number, 
/**
 * The page's own in the order of their start, and after them those of a HAR's other pages.
 */
requests: Array<LoadRequest>, marks: Marks, 
/**
 * When the page computed, in long tasks or in many short ones; null where that was not watched.
 */
long_tasks: Array<Stretch> | null, 
/**
 * Of the time that the page's main thread had work, the share in which it also had a processor.
 */
processor_share?: number, 
/**
 * The page's timers of a quarter of a second or more, each from its setting until it ran.
 */
timers?: Array<Stretch>, 
/**
 * Absent where the screen was not watched, or cannot be read.
 */
screen?: Screen, 
/**
 * All the pages of a HAR that holds several. `Source::connection` is the number of this one.
 */
pages: Array<HarPage>, 
/**
 * What the page waited for, without gaps from its start until it was ready.
 */
chain: Array<Step>, 
/**
 * The longest on the chain first.
 */
hosts: Array<HostRow>, 
/**
 * The request that each finding, and each candidate, is about.
 */
culprits: Array<Culprit>, 
/**
 * The same page again, with what the first load left in the cache.
 */
warm: WarmLoad | null, 
/**
 * The same page again, with a suspect host blocked.
 */
without_host: BlockedLoad | null, 
/**
 * A suspect request, fetched by itself for its bursts.
 */
alone: TestedAlone | null, 
/**
 * From blank to drawn. Only where the user chose to keep them.
 */
pictures?: Array<Picture>, };

/**
 * Each hop of a redirect is a request of its own.
 */
export type LoadRequest = { url: string, 
/**
 * In lower case, without a port; empty for `data:` and the like.
 */
host: string, 
/**
 * The same for two requests of a load whose whole addresses were the same, query strings included.
 */
address_id: number, method: string, kind: ResourceKind, 
/**
 * The first that the browser gave it, if it changed.
 */
priority: Priority | null, 
/**
 * Whether it holds up the parser or the first paint, where the browser tells.
 */
is_blocking: boolean | null, initiator: Initiator | null, start_ms: Millis, 
/**
 * For one that is unfinished, the end of the recording.
 */
end_ms: Millis, phases: RequestPhases, outcome: RequestOutcome, 
/**
 * The browser's own code for a failure, such as `net::ERR_TIMED_OUT`.
 */
error: string | null, status: number | null, version: HttpVersion | null, served: Served, 
/**
 * Whether an earlier visit had already fetched the same file.
 */
is_repeat?: boolean, 
/**
 * Whether it went through a proxy, which only a network log tells. `server` is then the proxy's address.
 */
is_proxied?: boolean, 
/**
 * Only a network log tells these apart.
 */
proxy?: ProxyWaits, media_type: string | null, 
/**
 * As they came over the network, headers included.
 */
wire_bytes: Bytes | null, 
/**
 * The body, unpacked.
 */
content_bytes: Bytes | null, 
/**
 * The size of the request's own body.
 */
sent_bytes: Bytes | null, 
/**
 * The same for two requests of a load that used the same connection.
 */
connection: number | null, server: string | null, 
/**
 * Only [`KEPT_HEADERS`] and [`REQUEST_ID_HEADERS`], named in lower case.
 */
headers: Array<Header>, 
/**
 * Those of a web socket or a stream, in order. A socket's request ends with its handshake.
 */
messages?: Array<PushedMessage>, 
/**
 * Set by the analysis.
 */
role: Role, };

/**
 * The cable or radio that carried the test, under any VPN. It holds no network's name.
 */
export type LocalLink = { kind: InterfaceKind, rate: Rate | null, wifi: Wifi | null, vpn: boolean, 
/**
 * What other programs on this computer moved while we were idle.
 */
other_down_rate: Rate | null, other_up_rate: Rate | null, };

/**
 * From the first request that was challenged until the one that carries the answer is sent.
 */
export type Login = { asker: Asker, scheme: LoginScheme, start_ms: Millis, end_ms: Millis, 
/**
 * The part that this computer waited for its system, which asks the domain controller for a ticket.
 */
ticket_ms: Millis, 
/**
 * How many requests were answered with a challenge.
 */
challenges: number, };

export type LoginScheme = "negotiate" | "ntlm" | "digest" | "basic";

export type Marks = { first_paint_ms: Millis | null, largest_paint_ms: Millis | null, 
/**
 * DOMContentLoaded.
 */
content_loaded_ms: Millis | null, load_ms: Millis | null, 
/**
 * The last thing that the user waits for has come. Set by the analysis.
 */
ready_ms: Millis | null, };

export type MenuItem = "new_test" | "open" | "export" | "run_again" | "ask" | "upload" | "just_me" | "search" | "settings" | "zoom_in" | "zoom_out" | "zoom_reset" | "help" | "save_log" | "about";

/**
 * A length of time, or an offset from the start of a test.
 */
export type Millis = number;

export type NamedSites = { by_administrator: Array<string>, by_user: Array<string>, };

/**
 * What the main button does.
 */
export type NextStep = "send" | "test_again" | "sign_in" | "company_login" | "follow" | "change_upload" | "edit_address" | "load_page" | "record_action" | "watch" | "test_request";

/**
 * A capture's slowest connections, and its default one.
 */
export type Offered = { 
/**
 * Of all that it holds.
 */
count: number, connections: Array<Connection>, };

export type OfferedCertificate = { 
/**
 * The window names no path, so it can use no key that the user did not choose.
 */
id: string, name: string, needs_password: boolean, };

export type Opened = { "kind": "capture", file: number, name: string, } | { "kind": "report", shown: Shown, } | { "kind": "group", text: GroupText, } | { "kind": "request", request: TestRequest, helpdesk: Helpdesk | null, } | { "kind": "unusable", problem: Problem, };

export type Outcome = "connected" | "refused" | "unreachable" | "no_answer";

export type OverviewRow = { tone: Tone, cells: Array<string>, };

/**
 * A watch's chart, or a checkup's table.
 */
export type OverviewText = { title: string, columns: Array<string>, rows: Array<OverviewRow>, 
/**
 * For a watch: each run of each side, as the index of the row that tells how it ended.
 */
marks: Array<Array<number>>, 
/**
 * What the report's own sides are.
 */
example: string, };

/**
 * Who can fix it.
 */
export type Owner = "you" | "it_staff" | "provider" | "site" | "nobody";

export type OwnerText = { heading: string, 
/**
 * Null where there is nothing to fix.
 */
who: string | null, 
/**
 * What to do before pressing the button.
 */
first: string | null, };

export type Pace = "slow" | "quick" | "uncounted";

/**
 * The first packets of the side's connections, for the pcapng export.
 */
export type PacketLog = { count: number, 
/**
 * Whether later packets were left out.
 */
is_partial: boolean, 
/**
 * A gzipped pcap of raw IP, in Base64. Headers only, unless TLS keys were being logged.
 */
data: string, };

export type Page = { 
/**
 * The page's address, whichever of the two the side itself shows.
 */
url: string, 
/**
 * The site's own files on it, the largest first.
 */
resources: Array<Resource>, 
/**
 * The other of the two tests: the page's where the side shows the file, and the file's otherwise.
 */
companion: Side | null, };

export type PageMode = "load" | "sign_in" | "action";

export type PageStage = "notice" | "starting" | "signing_in" | "preparing" | "recording" | "cold" | "over_http3" | "warm" | "contrast" | "without_host" | "alone";

export type Pair = { 
/**
 * Each entry's id, and its side.
 */
tests: [[string, number], [string, number]], is_before_and_after: boolean, };

export type Part = { reason: Reason, 
/**
 * Negative where it favoured the slower side.
 */
ms: Millis, };

export type PartState = "unknown" | "clear" | "suspect" | "at_fault" | "impaired";

export type PartText = { reason: Reason, label: string, ms: Millis, amount: string, };

/**
 * Where the cause sits. The cause names a role, such as the sender; this names the machine.
 */
export type Party = "client" | "server" | "path" | "unknown";

/**
 * Times count from the start of the side's test, as its charts' do.
 */
export type Path = { end: PathEnd, 
/**
 * The nearest first. Those that never answered are left out.
 */
hops: Array<PathHop>, 
/**
 * The first router outside a VPN's tunnel.
 */
gateway: PathHop | null, 
/**
 * While data flowed: the download itself, and any repeats of it.
 */
loaded: Array<Stretch>, 
/**
 * For a page: the speed of the downloads that loaded the path, several at once.
 */
loaded_rate?: Rate, 
/**
 * While we sent nothing but probes, and our own queues had drained.
 */
idle: Array<Stretch>, link: LocalLink | null, probes: number, 
/**
 * How much longer the test took for locating.
 */
added_ms: Millis, 
/**
 * From this computer outward.
 */
parts: Array<PathPart>, sign: PathSign | null, 
/**
 * Where probes met loss, stalls or other traffic on the parts that every site shares, whatever the verdict.
 * It is in one of these.
 */
impaired_nearby?: Array<Place>, place_confidence: Confidence | null, 
/**
 * The round trip from a proxy or filter on to the site.
 */
beyond_ms: Millis | null, };

/**
 * What answers our TCP.
 */
export type PathEnd = "site" | "proxy" | "filter";

export type PathHop = { 
/**
 * The first router is 1. Null for a server that hides how far it is.
 */
distance: number | null, 
/**
 * Null once redacted.
 */
address: string | null, 
/**
 * Whether it is the server or proxy itself.
 */
is_end: boolean, probe: ProbeKind, 
/**
 * When each probe was sent, and its round trip: null if it was lost.
 */
samples: Array<[Millis, Millis | null]>, 
/**
 * The part that the link into this hop belongs to.
 */
place: Place | null, figures: HopFigures, };

/**
 * What one part adds to the parts before it, counting only what persists to the end.
 */
export type PathPart = { place: Place, state: PartState, delay_ms: Millis | null, 
/**
 * More, under our load.
 */
queue_ms: Millis | null, 
/**
 * More, from other traffic.
 */
standing_ms: Millis | null, loss_percent: number | null, };

export type PathPartText = { place: Place, state: PartState, 
/**
 * For the picture to choose by: the place, or "wifi", "cable" or "mobile".
 */
icon: string, label: string, 
/**
 * The telling one first.
 */
figures: Array<string>, state_label: string, };

/**
 * What showed the place.
 */
export type PathSign = "queue" | "standing" | "loss" | "stalls" | "distance" | "link_rate" | "role";

export type PathText = { title: string, parts: Array<PathPartText>, router: string, 
/**
 * What opens the rest.
 */
more: string, columns: Array<string>, 
/**
 * A row for the gateway, if there is one, and then for each of the path's hops.
 */
rows: Array<Array<string>>, chart_title: string, chart_meaning: string, loaded_label: string, lost_label: string, 
/**
 * This computer's own link, and how much probing there was.
 */
facts: Array<Fact>, };

export type PhaseText = { code: string, label: string, meaning: string, ms: Millis, amount: string, };

/**
 * A phase that did not happen or was not seen is null. All but `app_wait_ms` add up to the total.
 */
export type Phases = { proxy_discovery_ms: Millis | null, 
/**
 * The look-ups of all hops.
 */
dns_ms: Millis | null, failed_attempts_ms: Millis | null, redirects_ms: Millis | null, connect_ms: Millis | null, proxy_setup_ms: Millis | null, tls_ms: Millis | null, 
/**
 * Challenges by a proxy or the site, and getting the tickets that answer them.
 */
login_ms: Millis | null, 
/**
 * Request sent to first response byte on the wire.
 */
wait_ms: Millis | null, 
/**
 * The same, until the application could read it.
 */
app_wait_ms: Millis | null, 
/**
 * First to last byte of the data.
 */
transfer_ms: Millis | null, 
/**
 * Between one response and the next request: nobody's cost.
 */
idle_ms: Millis | null, 
/**
 * The moments between phases.
 */
other_ms: Millis | null, total_ms: Millis, };

/**
 * Where one side of a comparison comes from.
 */
export type Pick = { "kind": "capture", file: number, connection: number | null, 
/**
 * The site that the user means, in a capture of a whole computer.
 */
site?: string | null, } | { "kind": "kept", id: string, side: number, };

export type Picture = { 
/**
 * Since when the screen looked like this.
 */
at_ms: Millis, 
/**
 * In Base64.
 */
jpeg: string, };

/**
 * Where on the way the trouble is.
 */
export type Place = "this_computer" | "local_network" | "line" | "vpn" | "proxy" | "internet" | "site";

export type Preview = { text: string, sides: Array<SideText>, };

/**
 * Chrome's five, from VeryLow to VeryHigh.
 */
export type Priority = "lowest" | "low" | "medium" | "high" | "highest";

export type ProbeKind = "echo" | "reset" | "expiry" | "handshake";

export type Problem = { code: FailureKind, text: FailureText, };

export type Progress = { "event": "running", side: number, live: LiveSide, } | { "event": "reading", side: number, fraction: number, } | { "event": "repeating", run: number, of: number, } | { "event": "experimenting", side: number, kind: ExperimentKind, } | { "event": "locating", side: number, } | { "event": "contrasting", side: number, } | { "event": "finished", side: number, result: Side, } | { "event": "page", live: LivePage, };

export type Proof = { kind: ProofKind, title: string, 
/**
 * Written at the level, in the stretch, or on the key row.
 */
fact: string | null, 
/**
 * A ceiling to draw, in bytes or in bytes per second.
 */
level: number | null, stretch: Stretch | null, 
/**
 * The sides to draw, the answer's own first, each with what to write beside its peak.
 */
sides: Array<[number, string | null]>, rows: Array<ProofRow>, };

export type ProofKind = "bursts" | "speed" | "sequence" | "rows" | "trail" | "overview";

export type ProofRow = { label: string, 
/**
 * Where its bars begin and end, as shares of the axis.
 */
spans: Array<[number, number]>, amount: string, is_key: boolean, };

export type ProxyKind = "http" | "socks5" | "socks4";

/**
 * Where the choice of proxy came from.
 */
export type ProxySource = "option" | "environment" | "system" | "script" | "browser" | "capture";

export type ProxyUse = { kind: ProxyKind, 
/**
 * Host and port, without credentials.
 */
address: string, source: ProxySource, };

export type ProxyWaits = { 
/**
 * The part of `proxy_ms` in which the PAC script was being found and downloaded.
 */
script_ms: Millis | null, 
/**
 * The part of `proxy_ms` that went on proxies which failed, before the next of the list was tried.
 */
failover_ms?: Millis, 
/**
 * The part of `connect_ms` from sending CONNECT until the proxy's answer.
 */
tunnel_ms: Millis | null, };

export type PushedMessage = { at_ms: Millis, 
/**
 * By the page.
 */
is_sent: boolean, };

/**
 * In the user's own words.
 */
export type RanBy = { name: string | null, 
/**
 * Such as "Shanghai office".
 */
location: string | null, 
/**
 * Of their clock, when the report was created.
 */
utc_offset_minutes: number, };

/**
 * Bytes per second.
 */
export type Rate = number;

export type Reason = Cause | Circumstance;

export type Remark = { kind: RemarkKind, figures: Figures, };

/**
 * About the site or the path.
 */
export type RemarkKind = "http_error" | "captive_portal" | "tls_inspection" | "first_window" | "skips_slow_start" | "large_tls_record" | "certificate_round_trip" | "tls12_round_trip" | "nagle_stall" | "bufferbloat" | "reordering" | "head_of_line" | "uncompressed_text" | "backs_off_on_loss" | "paces_through_loss" | "no_distinct_bursts" | "own_line_is_faster" | "awaited_continue" | "window_scale_rewritten" | "window_overrun" | "stray_sacks" | "loss_reports_ignored" | "no_sack" | "congestion_marks" | "fragments" | "small_segments" | "needless_retransmissions" | "timeouts" | "scraps" | "hop_limit_changed" | "reset";

/**
 * Why the same address was asked again, on a new connection.
 */
export type Repeat = "login" | "http1_required";

/**
 * The side itself is the run whose time is the median.
 */
export type Repeats = { 
/**
 * In the order in which they ran.
 */
runs: Array<RunSummary>, 
/**
 * A fault of the first run alone, of a kind that a cache cures.
 */
first_run_only: Cause | null, 
/**
 * Other faults that some runs had and some did not.
 */
intermittent: Array<Cause>, };

/**
 * What the person answers when a page's test waits for them.
 */
export type Reply = "go_on" | "without_browser";

export type Report = { format: number, 
/**
 * The version of Burstscope that made it.
 */
version: string, 
/**
 * UTC, as in RFC 3339.
 */
created: string, sides: Array<Side>, 
/**
 * Present when two sides were both measured.
 */
comparison: Comparison | null, 
/**
 * The helpdesk's number for the case.
 */
ticket: string | null, note: string | null, 
/**
 * The options of a live test, so that it can be run again.
 */
options: TestOptions | null, 
/**
 * Whether local addresses, names and query strings have been taken out.
 */
redacted: boolean, 
/**
 * Present where the report is that of a whole watch.
 */
watch: WatchLog | null, 
/**
 * Present where several sites were tested to judge this computer's own connection.
 */
checkup: Checkup | null, 
/**
 * Present where the user said who they are, or where.
 */
ran_by?: RanBy, 
/**
 * Whom the result goes back to.
 */
helpdesk?: Helpdesk, 
/**
 * The user says that the two sides are one computer before and after a change.
 */
is_before_and_after?: boolean, };

/**
 * All that a request link holds.
 */
export type RequestLink = { request: TestRequest, helpdesk: Helpdesk | null, };

export type RequestOutcome = "answered" | "unfinished" | "timed_out" | "no_such_name" | "refused" | "unreachable" | "reset" | "tls_failed" | "proxy_failed" | "blocked" | "cancelled" | "failed";

/**
 * They follow one another in this order and never overlap. Null if it did not happen or was not seen.
 */
export type RequestPhases = { 
/**
 * Held back by the browser's scheduler.
 */
queued_ms: Millis | null, 
/**
 * Waiting for a connection, or for what the browser does not tell.
 */
stalled_ms: Millis | null, 
/**
 * Choosing the proxy, as by a PAC script.
 */
proxy_ms: Millis | null, dns_ms: Millis | null, 
/**
 * Without the look-up and without TLS.
 */
connect_ms: Millis | null, tls_ms: Millis | null, send_ms: Millis | null, wait_ms: Millis | null, receive_ms: Millis | null, };

export type Resource = { url: string, bytes: Bytes, };

export type ResourceKind = "document" | "frame" | "stylesheet" | "script" | "font" | "image" | "media" | "data" | "preflight" | "beacon" | "event_stream" | "web_socket" | "prefetch" | "other";

export type Response = { status: number, protocol: string | null, 
/**
 * Only those that explain speed; never cookies.
 */
headers: Array<Header>, };

/**
 * What a request is to the person who waits.
 */
export type Role = "chain" | "needed" | "background" | "later" | "other_page";

/**
 * What redaction leaves of each address: one byte of a hash. Equal addresses get equal marks, and so does one
 * in 256 of all others, so a mark does not lead back to its address.
 */
export type RouteMarks = { vpn: number | null, proxy: number | null, resolver: number | null, network: number | null, };

/**
 * A cause that was looked for and not found, with the figures that clear it.
 */
export type RuledOut = { cause: Cause, figures: Figures, };

export type RunSummary = { total_ms: Millis, cause: Cause, error: FailureKind | null, };

/**
 * One run of a watch.
 */
export type Sample = { created: string, 
/**
 * For each side; null where it failed.
 */
totals: Array<Millis | null>, headline: string, tone: Tone, 
/**
 * Its name in the history, if it was worth keeping.
 */
id: string | null, };

/**
 * The screen as it was last seen, and how it came to be so.
 */
export type Screen = { 
/**
 * Each moment at which some of the present content came into view, in order.
 */
progress: Array<Drawn>, 
/**
 * The share of the window that the content covers. A picture counts for a quarter of its area.
 */
coverage: number, fullness: Fullness, 
/**
 * A spinner, a skeleton, the word "Loading" or the gap for a picture is in view.
 */
shows_loading: boolean, 
/**
 * Until when the page hid or covered its own body.
 */
hidden_until_ms: Millis | null, 
/**
 * A link, a button or a form for signing in is in view.
 */
offers_sign_in: boolean, watched_ms: Millis, 
/**
 * When what the user came for was drawn; null if it never was. Set by the analysis.
 */
content_ms: Millis | null, };

export type Secrets = { 
/**
 * Empty for the system's, or "direct".
 */
proxy: string, headers: Array<string>, 
/**
 * Those that the user has allowed their ticket.
 */
negotiate_hosts: Array<string>, certificate: ChosenCertificate | null, 
/**
 * The one that the headers and the certificate were given for. They go nowhere else.
 */
origin: string | null, };

export type SentBack = { path: string, 
/**
 * The summary, to paste where no mail program opened.
 */
text: string, mail_opened: boolean, };

export type Series = { throughput: Throughput, 
/**
 * How far into the data each packet reached.
 */
sequence: Array<[Millis, Bytes]>, losses: Array<[Millis, Bytes]>, closed_windows: Array<Stretch>, 
/**
 * The round trip under load.
 */
rtt: Array<[Millis, Millis]>, 
/**
 * Whether points were left out to keep the report small.
 */
thinned: boolean, };

export type Served = "network" | "cache" | "service_worker";

/**
 * What an experiment can show, and so what a verdict can predict.
 */
export type Showing = "scales" | "does_not_scale" | "burst" | "no_burst" | "warm_is_faster" | "warm_is_no_faster" | "one_is_worse" | "alike" | "persists" | "gone" | "nothing_to_compare" | "over_budget" | "server_busy" | "inconclusive";

export type Shown = { 
/**
 * Its name in the history, if it is kept there.
 */
id: string | null, 
/**
 * Without its packets, which the window does not draw, and with the pictures of its screen.
 */
report: Report, explanation: Explanation, has_packets: boolean, 
/**
 * Whether its entry in the history holds those pictures.
 */
keeps_pictures: boolean, 
/**
 * Why it could not be kept, or why a page was only downloaded.
 */
warning: Problem | null, };

export type Side = { source: Source, 
/**
 * The user's name for it, such as "Before".
 */
label?: string, 
/**
 * When the measurement began: UTC, as in RFC 3339.
 */
started: string | null, evidence: Evidence, error: Failure | null, client: string | null, server: string | null, 
/**
 * The path's round trip with empty queues.
 */
rtt_ms: Millis | null, phases: Phases, hops: Array<Hop>, transfer: TransferFacts | null, bursts: Array<Burst>, series: Series, 
/**
 * The costliest first.
 */
findings: Array<Finding>, verdict: Verdict, basis?: Basis, ruled_out: Array<RuledOut>, remarks: Array<Remark>, caveats: Array<Caveat>, 
/**
 * The testing computer, in a live test.
 */
context: Context | null, 
/**
 * Present where the address was a page, and its files were looked at.
 */
page: Page | null, packets: PacketLog | null, repeats: Repeats | null, experiments: Array<Experiment>, contrasts?: Array<Contrast>, 
/**
 * Measured in a live test with packets and no proxy.
 */
host_delay: HostDelay | null, 
/**
 * The whole page, with `browser` evidence.
 */
load: Load | null, 
/**
 * In a capture: the other connections that lost time, the costliest first.
 */
other_slow: Array<SlowConnection>, 
/**
 * Present where the path was probed.
 */
path: Path | null, 
/**
 * Present where History holds earlier tests of the same address.
 */
usual: Usual | null, 
/**
 * Present where what came is not what was meant. The times are then those of what came.
 */
instead: Instead | null, 
/**
 * Present where filler was sent.
 */
upload: Upload | null, 
/**
 * In a comparison of two reports: who ran this side's.
 */
ran_by?: RanBy, 
/**
 * Present in a redacted report.
 */
route_marks?: RouteMarks, 
/**
 * Whether the request had a login, a header or a query that the report lacks, so that its address alone gets
 * another answer.
 */
needs_secrets?: boolean, };

export type SideText = { 
/**
 * "A" or "B".
 */
letter: string, 
/**
 * The user's name for it, or else the host or the file.
 */
name: string, 
/**
 * The host, as a headline names it. A capture may not tell it.
 */
site: string | null, total: string, title: string, tone: Tone, summary: string, confidence: string | null, error: FailureText | null, findings: Array<FindingText>, ruled_out: Array<string>, remarks: Array<string>, caveats: Array<string>, phases: Array<PhaseText>, 
/**
 * The few figures that sum the transfer up.
 */
key_facts: Array<Fact>, details: Array<FactGroup>, 
/**
 * What limited a burst, for each cause that this side's bursts name.
 */
limits: Array<[Cause, string]>, 
/**
 * For the administrator to run on their own side.
 */
commands: Array<Fact>, 
/**
 * The page's largest files, by address and size.
 */
resources: Array<Fact>, 
/**
 * How many runs there were, and how far apart.
 */
repeats: string | null, experiments: Array<ExperimentText>, host_delay: Array<HistogramText>, 
/**
 * For a whole page: its longest waits, its hosts, and the other pages of its HAR.
 */
waits: Array<FactGroup>, path: PathText | null, };

/**
 * A connection that lost time besides the one that was analysed.
 */
export type SlowConnection = { 
/**
 * As in the list of connections.
 */
number: number, server: string, name: string | null, cause: Cause, cost_ms: Millis, };

export type Source = { kind: SourceKind, 
/**
 * The address, or the file's name without its folder.
 */
name: string, 
/**
 * For a file: the connection's number in its list.
 */
connection: number | null, };

export type SourceKind = "url" | "file";

export type SpeedUnit = "bits" | "bytes";

export type Stage = "proxy_discovery" | "dns" | "connect" | "proxy_setup" | "tls" | "wait" | "transfer";

export type StartUp = { version: string, 
/**
 * The preset's, or else the system's. The user's own choice comes before it.
 */
language: Language, compare_with: string | null, helpdesk: Helpdesk | null, 
/**
 * Why the preset is not used.
 */
warning: Problem | null, };

export type Step = { kind: StepKind, 
/**
 * The index of the request; for the browser's own time, of the one whose arrival set it to work.
 */
request: number | null, start_ms: Millis, end_ms: Millis, 
/**
 * The finding that this step is part of.
 */
cause: Cause | null, };

export type StepKind = "queue" | "connection_queue" | "proxy" | "dns" | "connect" | "tls" | "send" | "wait" | "receive" | "failing" | "retry_pause" | "browser";

/**
 * A part of the charts' time axis.
 */
export type Stretch = { start_ms: Millis, end_ms: Millis, };

export type TestOptions = { 
/**
 * Where an address is a small page, also test a large file of the site's own.
 */
large_file: boolean, capture: CaptureMode, family: Family | null, max_megabytes: number | null, max_seconds: number | null, 
/**
 * How often each side is fetched; once if null.
 */
runs: number | null, 
/**
 * Run the experiments that tell the verdict from its look-alikes.
 */
confirm: boolean, experiments: Array<ExperimentKind>, 
/**
 * The most connections at once in the parallel experiment; 16 if null.
 */
connections: number | null, };

/**
 * What the helpdesk asks a user to run.
 */
export type TestRequest = { addresses: Array<string>, options: TestOptions, ticket: string | null, 
/**
 * Absent where it is the opening that is slow.
 */
action?: UserAction, };

export type TestedAlone = { 
/**
 * An index into the requests.
 */
request: number, side: Side, 
/**
 * Whether it was not fetched again, and the side is that of its own connection in a network log.
 */
is_from_log?: boolean, };

/**
 * Bytes delivered in each step of time.
 */
export type Throughput = { start_ms: Millis, 
/**
 * 1 ms, or coarser where that would make too many steps.
 */
step_ms: Millis, bytes: Array<Bytes>, };

export type TimeBar = { side: number, label: string, 
/**
 * When it was measured, where the sides were measured on two occasions.
 */
when: string | null, 
/**
 * Null where there is no time of the site's to draw.
 */
ms: Millis | null, amount: string, 
/**
 * A time that this test did not measure.
 */
is_reference: boolean, };

export type TlsFacts = { version: string | null, 
/**
 * The server's own certificate first.
 */
chain: Array<Certificate>, 
/**
 * The time that this computer took to check the chain.
 */
verify_ms: Millis, };

/**
 * How the answer should look, besides what it says.
 */
export type Tone = "good" | "limit" | "fault" | "minor" | "unsure" | "failed";

export type TransferFacts = { 
/**
 * New TCP payload bytes, TLS framing included.
 */
bytes: Bytes, sender: Party, 
/**
 * Null when it all came at once.
 */
speed_rate: Rate | null, 
/**
 * The least that the line can carry, from how closely packets arrived.
 */
line_rate: Rate | null, 
/**
 * What the sender sent before its first acknowledgement; null if the data ran out first.
 */
first_window_bytes: Bytes | null, largest_burst_bytes: Bytes, largest_offered_bytes: Bytes | null, 
/**
 * The largest burst per round trip.
 */
ceiling_rate: Rate | null, 
/**
 * The round trip as most exchanges met it, jitter included.
 */
typical_rtt_ms: Millis | null, 
/**
 * Round trips before the first byte of data: connecting, TLS and the request.
 */
setup_round_trips: number, rounds: number, 
/**
 * Null where the evidence cannot show losses.
 */
lost_packets: number | null, };

export type Trial = { kind: TrialKind, 
/**
 * The count of connections, the address or the protocol.
 */
label: string, error: FailureKind | null, total_ms: Millis, 
/**
 * Until the first byte of the response.
 */
setup_ms: Millis | null, bytes: Bytes, 
/**
 * Of all its connections together.
 */
speed_rate: Rate | null, 
/**
 * The best speed over a round trip or more.
 */
peak_rate: Rate | null, connections: number, lost_packets: number | null, verdict: Cause | null, };

export type TrialKind = "connections" | "at_once" | "after_pause" | "cold" | "warm" | "resumed" | "not_resumed" | "address" | "protocol" | "proxy" | "direct";

export type Upload = { method: UploadMethod, 
/**
 * The size that was asked for. Less may have gone, if the server refused it or time ran out.
 */
bytes: Bytes, };

export type UploadMethod = "PUT" | "POST";

export type UserAction = { kind: ActionKind, 
/**
 * In the words of the user, or of whoever asked for the test.
 */
name: string | null, 
/**
 * The page's own label of the control that was used. Redaction takes out both.
 */
control: string | null, };

/**
 * Earlier tests of the same address from this computer.
 */
export type Usual = { total_ms: Millis, tests: number, 
/**
 * When the run of slow tests that ends with this one began: UTC, as in RFC 3339. Null if this one is not slow.
 */
slow_since: string | null, 
/**
 * The tester's clock less UTC, so that "Tuesday" means the same to every reader.
 */
utc_offset_minutes: number, changes: Array<Change>, };

export type Verdict = { cause: Cause, confidence: Confidence, 
/**
 * The total without this cause alone; null where it is not a fault, or where that time is not known.
 */
total_if_fixed_ms: Millis | null, 
/**
 * A second cause that costs nearly as much.
 */
tied_with: Cause | null, 
/**
 * Who can fix it; null where nothing is broken, or the cause is not known.
 */
owner: Owner | null, 
/**
 * Null where it was not shown.
 */
place: Place | null, owner_confidence: Confidence | null, 
/**
 * In a page: the name, without a port, of the host whose request is at fault.
 */
host: string | null, };

export type WarmLoad = { total_ms: Millis, requests: number, from_cache: number, wire_bytes: Bytes, 
/**
 * The verdict of that load.
 */
cause: Cause, host: string | null, 
/**
 * Present where this visit's trouble, and not the first's, is the one to mend.
 */
trouble?: WarmTrouble, };

export type WarmTrouble = { 
/**
 * Its times are those of the second visit.
 */
finding: Finding, 
/**
 * The index of the first load's request for the same address.
 */
request: number | null, total_if_fixed_ms: Millis, };

/**
 * The report's own sides are those of the run that shows the trouble best.
 */
export type WatchLog = { every_seconds: number, 
/**
 * The watcher's clock less UTC, so that "afternoon" means the same to every reader.
 */
utc_offset_minutes: number, runs: Array<WatchedRun>, };

export type WatchedRun = { 
/**
 * UTC, as in RFC 3339.
 */
at: string, sides: Array<Glance>, };

export type Wifi = { signal_dbm: number | null, rate: Rate | null, band: Band | null, };
