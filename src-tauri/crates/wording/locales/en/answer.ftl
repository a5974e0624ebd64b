# The person who ran the test. fixer.ftl has other words for these.
-you = you
-your = your
-Your = Your
-this = this
-This = This

## The answer

headline-slower = { $slow } took { $amount } longer than { $fast }
headline-alike = No real difference between { $slow } and { $fast }
headline-incomparable = These two cannot be compared
about-side = { $name }: { $sentence }
side-failed = { $name }: { $title }. { $summary }
side-measured = { $name } took { $total }. { $summary }
both-healthy = No fault was found on either.
    .small = Neither has a delay that is worth fixing.
only-small-delays = Only small delays
ended = { $title }.
sentence-separator = {" "}
summed = { $label } (sum of { $parts })
part-of = { $amount } of the difference is { $reason }.
part-all = All of the difference is { $reason }.
part-exceeds = { $name } lost { $amount } to { $reason }.
part-against = { $name }, for its part, lost { $amount } to { $reason }.
gain = Once fixed, it should take about { $fixed } instead of { $total }.
list-separator = {"; "}
yes = Yes
no = No
slow-start = Still speeding up (slow start)

healthy = The time went on the exchanges that every transfer needs, each a trip to the server and back{ $rtt ->
        [none] {""}
       *[other] {" "}of { $rtt }
    }.
    .title = No fault found
healthy-small = The time went on ordinary trips to the server and back{ $rtt ->
        [none] {""}
       *[other] , of { $rtt } each
    }. The file was too small to show how fast a large one would be.
    .title = No fault found in this small file
too-little = There is too little here to say where the time went.
    .more = A whole transfer of 1 MB or more would tell.
    .title = Too little to go on

doubt-look-alikes = The cause could also be: { $causes }.
doubt-candidates = The cause could be: { $causes }.

confidence-high = High confidence
confidence-medium = Medium confidence
confidence-low = Low confidence

owner-you = You
owner-it_staff = Your IT staff
owner-provider = Your network provider
owner-site = The people who run the site
owner-nobody = Nobody yet

## Differences that are nobody's fault

reason-size = File size
    .phrase = a larger file ({ $own } against { $other })
reason-distance = Distance
    .phrase = a greater distance (a round trip of { $own } against { $other })
reason-first_window = First window
    .phrase = a smaller first window (its server starts with { $own } at once, against { $other })
reason-handshakes = Handshakes
    .phrase = more exchanges before the data ({ $own } against { $other })
reason-idle = Idle between requests
    .phrase = pauses between requests
reason-rest = Everything else
    .phrase = everything else

## Phases

phase-proxy_discovery = Finding the proxy
    .meaning = Asking the system which proxy to use.
phase-dns = Look-up
    .meaning = DNS: turning the site's name into an address.
phase-failed_attempts = Failed attempts
    .meaning = Trying addresses that did not answer.
phase-redirects = Redirects
    .meaning = Requests that only pointed somewhere else.
phase-connect = Connect
    .meaning = TCP's opening handshake: one trip to the server and back.
phase-proxy_setup = Proxy set-up
    .meaning = Asking the proxy for a tunnel to the site.
phase-tls = Secure
    .meaning = TLS: checking the certificate and agreeing on keys.
phase-login = Signing in
    .meaning = Answering a proxy's or the site's challenge, and getting the tickets for that.
phase-wait = Wait
    .meaning = From the request to the first byte of the answer.
phase-transfer = Transfer
    .meaning = From the first byte to the last.
phase-sending = Sending
    .meaning = From the first byte sent until the server had the last.
phase-idle = Idle
    .meaning = Between one answer and the next request.
phase-other = Other
    .meaning = The moments between the other phases.

## Figures and facts

figure-bucket_bytes = Burst allowance
figure-ceiling_rate = Ceiling (window ÷ round trip)
figure-count = Count
figure-duration_ms = Took
figure-expected_ms = Expected
figure-factor = Factor
figure-held_ms = Held back
figure-line_rate = Line speed
figure-loss_percent = Lost
figure-missing_certificates = Certificates missing
figure-offered_bytes = Window offered
figure-period_ms = Period
figure-queue_ms = Queue
figure-request_bytes = Request
figure-rounds = Rounds
figure-rtt_ms = Round trip
figure-segment_bytes = Largest packet that passed
figure-size_bytes = Size
figure-speed_rate = Speed
figure-status = Status
figure-window_bytes = Window

group-transfer = Transfer
group-connection = Connection
group-steps = Hops and attempts
group-certificates = Certificates
group-headers = Response headers
group-computer = This computer

fact-size = Size
fact-speed = Speed
    .meaning = The average, from the first byte to the last.
fact-rtt = Round trip
    .meaning = How long a message takes to the server and back, with nothing queued.
fact-rounds = Bursts
    .meaning = A server sends a burst, then waits to hear that it arrived.
fact-first-byte = First byte, on the wire
fact-first-byte-app = First byte, in the application
    .meaning = Later than on the wire when an encrypted record must arrive whole before it can be read.
fact-first-window = First window
    .meaning = What the sender sent before it had heard anything back.
fact-largest-burst = Largest burst
fact-offered = Largest receive window
    .meaning = The most that the receiver said it could take at once.
fact-ceiling = Largest burst ÷ round trip
fact-line = Narrowest link
fact-lost = Packets lost
fact-source = Tested
fact-sent = Sent
sent = { $size } of filler by { $method }
fact-started = Time (UTC)
fact-evidence = Evidence
fact-client = Client
fact-server = Server
fact-proxy = Proxy
fact-status = Status
fact-protocol = Protocol
fact-tls = Encryption
fact-issuer = Certificate issued by
fact-verify = Checking the certificate
fact-os = System
fact-interface = Interface
fact-link = Link speed
fact-vpn = VPN in the path
fact-mtu = MTU
    .meaning = The largest packet that the interface carries.
fact-dns-servers = DNS servers
fact-auto-tuning = Receive auto-tuning

evidence-packets = Captured packets
evidence-socket = The test's own connection, without capture
interface-wired = Wired
interface-wireless = Wi-Fi
interface-mobile = Mobile
interface-tunnel = Tunnel
interface-loopback = Loopback
interface-other = Other
outcome-connected = connected in { $amount }
outcome-refused = refused after { $amount }
outcome-unreachable = unreachable
outcome-no_answer = no answer in { $amount }
login = { $asker ->
        [proxy] Signing in to the proxy
       *[site] Signing in to the site
    }
    .how = { $scheme ->
        [negotiate] Kerberos
        [ntlm] NTLM
        [basic] Basic
       *[digest] Digest
    }, { $amount }, of which { $ticket } for the ticket
proxy-dead = did not answer, so the next proxy was tried
repeated = { $why ->
        [login] asked again, to sign in
       *[http1_required] asked again, over HTTP/1.1
    }
certificate = issued by { $issuer }, valid until { $expires }
proxy-use = { $address } ({ $kind }), { $source ->
        [option] as asked
        [environment] from the environment
        [script] from the PAC script
        [browser] from the browser's policy
        [capture] seen in the capture
       *[system] from the system's settings
    }


## Headings of the text forms

who-can-fix = Who can fix { $letter ->
        [none] it
       *[other] { $letter }
    }: { $who }
heading-difference = Where the difference comes from
heading-total = Total
heading-verdict = Verdict
heading-commands = See for yourself
heading-change = What to change
heading-check = Check it yourself
heading-request = Find it in the logs
open-in-browser = Open this file in a web browser for its charts and the rest of the evidence.
heading-name = Name
heading-packets = Packets
heading-ticket = Ticket
heading-note = Note
heading-resources = The page's largest files
default-connection = * Analysed unless --connection names another.

## Before and after, pages and files

headline-fixed = The fix saved { $amount }
story-fixed = This is the same site at two times. The earlier test lost time to { $reason }. In the later one that is gone{ $times ->
        [none] {""}
       *[other] , and the data came { $times } times as fast
    }.
only-one-by =
    .proxy = { $with } went through a proxy and { $without } did not, so the difference may be the proxy's.
    .vpn = { $with } went through a VPN and { $without } did not, so the difference may be the VPN's.
story-broke = This is the same site at two times. The time lost to { $reason } is new in the later test.
story-same = This is the same site at two times, and { $reason } still costs time in the later test.
page-companion = { $name }: the page is too small to test the path, so its file { $file } ({ $size }) was tested as well. Shown here is { $shown ->
        [file] the file. The page itself
       *[page] the page. The file
    } took { $total }. { $title }.
page-nothing-large = { $name }: none of the site's own files on this page is large enough to test the path.

## Repeats and experiments

repeats = The typical one of { $runs } runs, which took from { $least } to { $most }.
first-run-only = Only the first run lost time to { $reason }. That is most likely a cold cache, which later visits are spared.
comes-and-goes = A fault comes and goes: { $some } of { $runs } runs lost time to { $reason }.
other-slow = Another connection lost time too: { $name } lost { $amount } to { $reason } (connection { $number }).
compared-by-speed = Both ran out of time, so they are compared by how long each needed for { $size }.
headline-by-speed = { $slow } is slower than { $fast }: { $slow-speed } against { $fast-speed }
fails-sometimes = { $some } of { $runs } runs failed: { $reason }.
experiment-parallel = Several connections at once
experiment-pause = A pause, then another request
experiment-warm = A warm connection and a resumed session
experiment-addresses = Each of the site's addresses
experiment-protocols = HTTP/1.1, HTTP/2 and HTTP/3
experiment-route = Through the proxy and direct
experiment-again = The same again
prediction = “{ $title }” predicts that { $result }.
effect-confirmed = An experiment agrees: { $result }.
effect-weakened = An experiment speaks against the verdict, which is now less sure: { $result }.
effect-changed = An experiment changed the verdict: { $result }.
effect-none = Result: { $result }.
result-scales = more connections get more in total
result-does_not_scale = more connections get no more in total
result-burst = a burst gets through after a pause
result-no_burst = no burst gets through after a pause
result-warm_is_faster = a second request on the same connection is much quicker
result-warm_is_no_faster = a second request on the same connection is not much quicker
result-one_is_worse = one of them is clearly worse
result-alike = they are all about the same
result-persists = the same happens again
result-gone = it does not happen again
result-nothing_to_compare = there is only one way here, so nothing to compare
result-over_budget = it was stopped, to keep within the budget of data and time
result-server_busy = it was stopped, since the server said that it is busy
result-inconclusive = the trials could not be completed
trial-connections = { $label } at once
trial-at_once = Straight after a download
trial-after_pause = After a pause
trial-cold = A new connection
trial-warm = The same connection again
trial-resumed = A new connection, session resumed
trial-not_resumed = A new connection; the server would not resume
trial-address = { $label }
trial-protocol = { $label }
trial-proxy = Through the proxy
trial-direct = Direct
trial-setup = first byte at { $value }
trial-each = { $value } each
trial-peak = at best { $value }
trial-lost = packets sent again: { $value }
trial-http3 = Times and speed only: QUIC hides its bursts.
write-to-wire = From our write to the wire
wire-to-read = From the wire to our read
