// Generated from the Rust types by `npm run generate`.

export type Action = { side: number, who: string, what: string, 
/**
 * What fixing it would save.
 */
gain: string | null, confidence: string | null, };

export type Attempt = { address: string, local: string | null, start_ms: Millis, duration_ms: Millis, outcome: Outcome, };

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

export type Cause = "round_trips" | "link_capacity" | "send_window" | "receive_window" | "no_window_scaling" | "http2_window" | "receiver_stall" | "sender_pacing" | "packet_loss" | "policer" | "mtu_black_hole" | "slow_dns" | "connect_retry" | "ipv6_fallback" | "dead_address" | "slow_proxy" | "slow_tls" | "redirects" | "server_wait" | "client_wait" | "this_computer" | "unexplained";

export type Caveat = { kind: CaveatKind, figures: Figures, };

/**
 * About the evidence itself, and how far it reaches.
 */
export type CaveatKind = "too_small" | "size_limit" | "time_limit" | "assumed_line" | "plain_http" | "via_proxy" | "socket_evidence" | "no_socket_figures" | "capture_refused" | "capture_empty" | "capture_drops" | "capture_missed" | "capture_duplicates" | "cut_off" | "mid_stream" | "one_direction" | "taken_at_server" | "upload" | "several_requests" | "own_backlog" | "interrupted" | "clock_stepped" | "time_runs_back";

export type Certificate = { subject: string, issuer: string, expires: string, size: number, 
/**
 * Whether it carries proof of public logging, as certificates from public authorities do.
 */
publicly_logged: boolean, };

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
parts: Array<Part>, };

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
 * The one that is analysed unless another is asked for: it carried the most data.
 */
default: boolean, };

export type Context = { os: string, interface: Interface | null, dns_servers: Array<string>, 
/**
 * The receive window's auto-tuning, in the system's own terms.
 */
auto_tuning: string | null, };

/**
 * What it did to the verdict.
 */
export type Effect = "confirmed" | "weakened" | "changed";

export type Entry = { id: string, created: string, headline: string, tone: Tone, 
/**
 * Empty for a file that cannot be read.
 */
sides: Array<EntrySide>, ticket: string | null, note: string | null, };

export type EntrySide = { name: string, total: string, title: string, };

export type Evidence = "packets" | "socket";

export type Experiment = { kind: ExperimentKind, trials: Array<Trial>, 
/**
 * The verdict that was put to the test, and what it predicted.
 */
prediction: [Cause, Showing] | null, result: Showing, effect: Effect | null, };

export type ExperimentKind = "parallel" | "pause" | "warm" | "addresses" | "protocols" | "route" | "again";

export type ExperimentText = { title: string, prediction: string | null, result: string, trials: Array<Fact>, };

export type Explanation = { language: Language, headline: string, tone: Tone, 
/**
 * Sentences that anyone understands.
 */
summary: Array<string>, 
/**
 * Who should do what, for each side that needs something done.
 */
actions: Array<Action>, parts: Array<PartText>, sides: Array<SideText>, };

export type ExportChoice = { form: Form, redact: boolean, 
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

export type FailureKind = "bad_address" | "unsupported_scheme" | "bad_ca_file" | "bad_header" | "private_address" | "no_such_name" | "dns_failed" | "refused" | "unreachable" | "connect_timeout" | "certificate_untrusted" | "certificate_expired" | "certificate_wrong_name" | "tls_failed" | "tls_timeout" | "no_response" | "closed_early" | "bad_response" | "headers_too_large" | "redirect_loop" | "too_many_redirects" | "bad_redirect" | "body_reset" | "body_cut_short" | "connection_lost" | "bad_proxy" | "proxy_unreachable" | "proxy_login" | "proxy_scheme" | "proxy_refused" | "cancelled" | "file_unreadable" | "not_a_file" | "file_empty" | "file_etl" | "file_har" | "file_archive" | "file_netmon" | "file_unknown" | "file_damaged" | "file_link_type" | "only_quic" | "no_tcp" | "no_such_connection" | "no_data" | "not_a_get" | "bad_paste" | "bad_link" | "link_too_long" | "not_a_report" | "report_damaged" | "report_too_new" | "report_too_large" | "report_too_complex" | "file_too_large" | "unpacked_too_large" | "too_many_packets" | "too_many_connections" | "connection_too_long" | "too_large" | "cannot_save" | "unknown_form" | "no_packets" | "internal";

export type FailureText = { title: string, advice: string, };

export type Family = "ipv4" | "ipv6";

/**
 * The name of a measured figure. Its ending gives the unit; rates are bytes per second.
 */
export type Figure = "bucket_bytes" | "ceiling_rate" | "count" | "duration_ms" | "expected_ms" | "factor" | "line_rate" | "loss_percent" | "offered_bytes" | "period_ms" | "queue_ms" | "request_bytes" | "rounds" | "rtt_ms" | "segment_bytes" | "size_bytes" | "speed_rate" | "status" | "window_bytes";

export type Figures = { [key in Figure]?: number };

export type Finding = { cause: Cause, 
/**
 * The time that would be saved if this cause alone were gone.
 */
cost_ms: Millis, confidence: Confidence, party: Party, owner: Owner, figures: Figures, stretch: Stretch, 
/**
 * What else could look like this, where the evidence does not settle it.
 */
candidates: Array<Cause>, };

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
check: string, doubt: string | null, figures: Array<Fact>, stretch: Stretch, };

/**
 * The code is the file's extension.
 */
export type Form = "html" | "txt" | "burstscope" | "json" | "csv" | "har" | "pcapng";

export type Header = { name: string, value: string, };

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
url: string | null, start_ms: Millis, end_ms: Millis, proxy_discovery_ms: Millis | null, dns_ms: Millis | null, attempts: Array<Attempt>, proxy_setup_ms: Millis | null, tls_ms: Millis | null, 
/**
 * Request sent to the response's headers, as the application saw them.
 */
wait_ms: Millis | null, proxy: ProxyUse | null, tls: TlsFacts | null, response: Response | null, };

/**
 * Time that data spent inside this computer.
 */
export type HostDelay = { write_to_wire: Histogram, wire_to_read: Histogram, };

/**
 * The one that carried the test.
 */
export type Interface = { name: string, kind: InterfaceKind, link_rate: Rate | null, mtu: number | null, vpn: boolean, };

export type InterfaceKind = "wired" | "wireless" | "mobile" | "tunnel" | "loopback" | "other";

export type Language = "en" | "zh-CN";

/**
 * A whole picture of one side so far, of bounded size, so that a watcher may skip any.
 */
export type LiveSide = { stage: Stage, phases: Phases, rtt_ms: Millis | null, received_bytes: Bytes, expected_bytes: Bytes | null, throughput: Throughput, bursts: Array<Burst>, };

/**
 * A length of time, or an offset from the start of a test.
 */
export type Millis = number;

/**
 * A capture's slowest connections, and its default one.
 */
export type Offered = { 
/**
 * Of all that it holds.
 */
count: number, connections: Array<Connection>, };

export type Opened = { "kind": "capture", file: number, name: string, } | { "kind": "report", shown: Shown, } | { "kind": "request", request: TestRequest, } | { "kind": "unusable", problem: Problem, };

export type Outcome = "connected" | "refused" | "unreachable" | "no_answer";

/**
 * Who can fix it.
 */
export type Owner = "you" | "it_staff" | "provider" | "site" | "nobody";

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

export type Part = { reason: Reason, 
/**
 * Negative where it favoured the slower side.
 */
ms: Millis, };

export type PartText = { reason: Reason, label: string, ms: Millis, amount: string, };

/**
 * Where the cause sits. The cause names a role, such as the sender; this names the machine.
 */
export type Party = "client" | "server" | "path" | "unknown";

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
export type Pick = { "kind": "capture", file: number, connection: number | null, } | { "kind": "kept", id: string, side: number, };

export type Preview = { text: string, sides: Array<SideText>, };

export type Problem = { code: FailureKind, text: FailureText, };

export type Progress = { "event": "running", side: number, live: LiveSide, } | { "event": "reading", side: number, fraction: number, } | { "event": "repeating", run: number, of: number, } | { "event": "experimenting", side: number, kind: ExperimentKind, } | { "event": "finished", side: number, result: Side, };

export type ProxyKind = "http" | "socks5";

/**
 * Where the choice of proxy came from.
 */
export type ProxySource = "option" | "environment" | "system" | "script";

export type ProxyUse = { kind: ProxyKind, 
/**
 * Host and port, without credentials.
 */
address: string, source: ProxySource, };

/**
 * Bytes per second.
 */
export type Rate = number;

export type Reason = Cause | Circumstance;

export type Remark = { kind: RemarkKind, figures: Figures, };

/**
 * About the site or the path.
 */
export type RemarkKind = "http_error" | "captive_portal" | "tls_inspection" | "first_window" | "skips_slow_start" | "large_tls_record" | "certificate_round_trip" | "tls12_round_trip" | "nagle_stall" | "bufferbloat" | "reordering" | "head_of_line" | "uncompressed_text" | "backs_off_on_loss" | "paces_through_loss" | "no_distinct_bursts" | "own_line_is_faster";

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
redacted: boolean, };

export type Resource = { url: string, bytes: Bytes, };

export type Response = { status: number, protocol: string | null, 
/**
 * Only those that explain speed; never cookies.
 */
headers: Array<Header>, };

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
 * What is used for a test, and never saved or shared.
 */
export type Secrets = { 
/**
 * Empty for the system's, or "direct".
 */
proxy: string, headers: Array<string>, };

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
 * Without its packets, which the window does not draw.
 */
report: Report, explanation: Explanation, has_packets: boolean, 
/**
 * Why it could not be kept.
 */
warning: Problem | null, };

export type Side = { source: Source, 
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
findings: Array<Finding>, verdict: Verdict, ruled_out: Array<RuledOut>, remarks: Array<Remark>, caveats: Array<Caveat>, 
/**
 * The testing computer, in a live test.
 */
context: Context | null, 
/**
 * Present where the address was a page, and its files were looked at.
 */
page: Page | null, packets: PacketLog | null, repeats: Repeats | null, experiments: Array<Experiment>, 
/**
 * Measured in a live test with packets and no proxy.
 */
host_delay: HostDelay | null, };

export type SideText = { 
/**
 * "A" or "B".
 */
letter: string, 
/**
 * The host or the file.
 */
name: string, total: string, title: string, tone: Tone, summary: string, confidence: string | null, error: FailureText | null, findings: Array<FindingText>, ruled_out: Array<string>, remarks: Array<string>, caveats: Array<string>, phases: Array<PhaseText>, 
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
repeats: string | null, experiments: Array<ExperimentText>, host_delay: Array<HistogramText>, };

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

export type Stage = "proxy_discovery" | "dns" | "connect" | "proxy_setup" | "tls" | "wait" | "transfer";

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
export type TestRequest = { addresses: Array<string>, options: TestOptions, ticket: string | null, };

/**
 * Bytes delivered in each step of time.
 */
export type Throughput = { start_ms: Millis, 
/**
 * 1 ms, or coarser where that would make too many steps.
 */
step_ms: Millis, bytes: Array<Bytes>, };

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
export type Tone = "good" | "limit" | "fault" | "unsure" | "failed";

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

export type Verdict = { cause: Cause, confidence: Confidence, 
/**
 * The total without this cause alone; null where it is not a fault.
 */
total_if_fixed_ms: Millis | null, 
/**
 * A second cause that costs nearly as much.
 */
tied_with: Cause | null, };
