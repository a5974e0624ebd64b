# A whole page, and the HAR files that hold one.

## Files

failure-har_cut_off = The HAR file is cut off
    .advice = It ends in the middle{ $detail ->
        [none] {""}
       *[other] , after { $detail } whole requests
    }.
    .advice-more = Saving or sending it did not finish. Save it again, and zip it if it is too large to send.
failure-har_damaged = The HAR file is damaged
    .advice = It stops making sense after { $detail } requests.
    .advice-step = Editing a HAR by hand, or pasting it into a mail, can do that.
    .advice-more = Save it again, and send it as a file.
failure-har_empty = The HAR file has no requests
    .advice = { $detail ->
        [none] The browser records only while its developer tools are open.
       *[other] None of its { $detail } entries has both an address and a time.
    }
    .advice-more = { $detail ->
        [none] Open them (F12), choose Network, load the page again, and then save the HAR.
       *[other] Save it again from the browser's developer tools.
    }
failure-not_a_har = This is neither a HAR nor a capture
    .advice = { $detail ->
        [report] It is a Burstscope report.
        [trace] It is a recording from the browser's Performance panel.
        [lighthouse] It is a Lighthouse report.
        [locked] The zip has a password, or is packed in an unusual way.
       *[other] It is JSON, but holds no browser's log.
    }
    .advice-more = { $detail ->
        [report] Open it as a report, or pass it to “burstscope export”.
        [trace] Save a HAR from the Network panel instead.
        [netlog] Save a HAR from the Network panel of the developer tools instead.
        [lighthouse] Save a HAR from the Network panel of the developer tools instead.
        [locked] Unpack it, and open the HAR inside.
       *[other] To save a HAR, open the developer tools (F12), choose Network, load the page, and export.
    }
failure-several_hars = The zip holds several HAR files or logs
    .advice = There are { $detail }.
    .advice-more = Unpack it, and open the one that you mean, or two to compare them.
failure-har_too_large = The HAR file or log is too large
    .advice = The limit is { $detail } GB, unpacked.
    .advice-more = Clear the browser's list of requests, load only the slow page, and save it without content.
failure-too_many_requests = The HAR file or log has too many requests
    .advice = The limit is { $detail }.
    .advice-more = Clear the browser's list of requests, load only the slow page, and save it again.
failure-log_empty = The log has no requests
    .advice = { $detail ->
        [fiddler] Fiddler saves only the sessions in its list, and sees secure ones only with “Decrypt HTTPS traffic” on.
       *[netlog] The browser logs only between “Start Logging to Disk” and “Stop Logging”, and only what its pages ask for counts.
    }
    .advice-more = Record again, and load the slow page meanwhile.
failure-log_damaged = The log is damaged
    .advice = { $detail ->
        [locked] The Fiddler archive has a password.
        [fiddler] The Fiddler archive cannot be unpacked.
       *[netlog] The network log stops making sense before its first request.
    }
    .advice-more = { $detail ->
        [locked] Save it again without one.
        [fiddler] Save it again, and send it as a file.
       *[netlog] Record it again, and send it as a file.
    }
failure-no_such_page = The file has no such page
    .advice = Its pages are numbered from 1 to { $detail }.
failure-page_failed = The page itself did not load
    .advice = The browser got no answer to its request for the page ({ $detail }).
    .advice-more = Check the address, and whether other sites load.

## The causes that only a page has. Their attributes are as in causes.ftl.

cause-blocked_host = A host never answers
    .phrase = a host that never answers
    .summary = The page waits for a host that never answers.
    .next = Ask your IT staff whether they block that host, and give them this report.
    .remedy =
        Firewall, proxy or filter: allow the host. If it must stay blocked, refuse the connection instead of dropping it, so that the browser gives up at once.
        VPN or split tunnel: check that there is a route to the host's address.
        The site: serve the file from your own host, or load it with async so that the page does not wait for it.
    .check = Expect no answer. Then run it from another network: an answer there shows that the host is blocked here, and none that it is down.
cause-failed_request = A request fails and holds the page up
    .phrase = a request that fails
    .summary = The page waits for a request that fails.
    .next = Send this report to the site's administrator.
    .remedy = { $status ->
        [none] Look for a dead server behind the name, or a filter on the way that refuses the request.
       *[other] Look up in the logs who answered { $status }, and why: the application, a rate limit, or a load balancer whose back end is down.
    }
    .check = Run this twenty times. Some should fail in the same way; if none does, it has passed.
cause-slow_transfer = One file arrives very slowly
    .phrase = a file that arrives slowly
    .summary = One response comes far more slowly than the line allows.
    .next = Test that file's address by itself to learn why, and send both reports to the site's administrator.
    .remedy = Look for a limit on each connection. If the server makes the response as it sends it, profile the application.
    .remedy-nginx = nginx: look for limit_rate.
    .remedy-cdn = The CDN in front did not have it cached, so the speed may be that of the origin.
    .check = Download the file alone. It should be as slow; a quick download proves this wrong, or shows that it comes and goes.
cause-heavy_page = The page is too heavy for the line
    .phrase = the page's sheer size
    .summary = The page's bytes fill the line.
    .next = Send this report to the site's administrator.
    .remedy =
        Scale pictures to the size at which they are shown, and serve them as WebP or AVIF.
        Give pictures below the first screen loading="lazy".
        Compress text with Brotli or gzip, split large scripts, and let browsers cache what does not change.
    .check = Load the page on a faster line, or with pictures off. The time should fall in step; the same time proves this wrong.
cause-request_chain = Requests go one after another
    .phrase = requests that go one after another
    .summary = The page makes many requests, each waiting for the one before.
    .next = Send this report to the site's administrator.
    .remedy =
        Make the requests together (Promise.all) instead of awaiting each in a loop, or offer one request that returns it all.
        Bundle scripts that import one another, or name them early with modulepreload. Replace @import with link elements.
        CORS: set Access-Control-Max-Age, or serve the data from the page's own origin, so that no request needs a preflight.
    .check = Load the page from near the server. The time should fall with the round trip; the same time proves this wrong.
cause-connection_limit = Requests queue for six connections
    .phrase = a limit on how many requests may run at once
    .summary = Over HTTP/1.1 a browser asks a host for only six things at a time, and the rest queue.
    .next = Send this report to the site's administrator.
    .remedy =
        Turn HTTP/2 on.
        A proxy that inspects TLS may speak only HTTP/1.1 to the browser: turn HTTP/2 on there, or exempt the site.
        Ask for many rows in one request, and close event streams that hold a connection without need.
    .remedy-nginx = nginx: http2 on;
    .remedy-apache = Apache: Protocols h2 http/1.1
    .remedy-iis = IIS: use HTTPS. Windows authentication falls back to HTTP/1.1.
    .check = Expect HTTP version 1.1. If it is 2, something between the browser and the site steps it down.
cause-script_time = The page's scripts keep the browser busy
    .phrase = scripts that keep the browser busy
    .summary = The browser computes while the network is idle.
    .next = Send this report to the site's administrator.
    .remedy =
        Record the load in the Performance panel of the developer tools, and look at its long tasks and timers.
        Ask for the page's data before the heavy work, split that work up, or move it to a worker.
        On the computer: try a window without extensions, and look for other busy programs.
    .check = Watch the processor during the load. One core should be fully busy; an idle one means that the script waits on a timer instead.
cause-page_timer = The page waits for a timer of its own
    .phrase = a timer in the page
    .summary = The page waits for a timer, with the network and the processor idle.
    .next = Send this report to the site's administrator.
    .remedy =
        Find the timer: record the load in the Performance panel of the developer tools, and look at what fires at the end of the pause.
        Show the content as soon as it is there, instead of after a fixed delay or at the next poll.
        If the page hides itself until a script comes, as testing and consent tools do, shorten that timeout or take it out.
    .check = Load the page on a much faster computer and line. The pause should stay just as long; a shorter one proves this wrong.
cause-far_host = A host is far away
    .phrase = the distance to a host
    .summary = Each trip to a host and back takes long, and the page needs many.
    .next = Send this report to the site's administrator.
    .remedy =
        Serve the page's files from a CDN or a server near its users, and let browsers keep them.
        VPN or proxy: if the way leads through another region, let this site go direct.
    .remedy-nginx = nginx: http2 on; ssl_protocols TLSv1.2 TLSv1.3; so that fewer trips are needed.
    .remedy-apache = Apache: Protocols h2 http/1.1, and SSLProtocol -all +TLSv1.2 +TLSv1.3.
    .remedy-iis = IIS: use HTTPS, which brings HTTP/2. TLS 1.3 needs Windows Server 2022.
    .remedy-caddy = Caddy: HTTP/2, HTTP/3 and TLS 1.3 are on by default. Let UDP port 443 through for HTTP/3.
    .check = Ping the host from here and from near it. It should take as long from here, also when the line is idle, and the page should be quick from there.
cause-not_compressed = The page's text is sent uncompressed
    .phrase = text that is sent uncompressed
    .summary = Scripts, styles or data come uncompressed, at three times the size that they need.
    .next = Send this report to the site's administrator.
    .remedy =
        Turn gzip or Brotli on for scripts, styles and data.
        Proxy or scanner: let the Accept-Encoding header through, and pass responses on as they were compressed.
    .remedy-nginx = nginx: gzip on; gzip_proxied any; gzip_types text/css text/javascript application/javascript application/json;
    .remedy-apache = Apache: a2enmod deflate, then AddOutputFilterByType DEFLATE text/html text/css text/javascript application/javascript application/json
    .remedy-iis = IIS: install the static and dynamic compression features, and set <urlCompression doStaticCompression="true" doDynamicCompression="true" />
    .remedy-caddy = Caddy: encode zstd gzip
    .check = Look at the file's response in the developer tools, from outside the company too. Expect no Content-Encoding header. If it has one there, something on the way unpacks it.
cause-not_cached = Every visit fetches the same files again
    .phrase = files that the browser may not keep
    .summary = A second visit fetches again what the browser could have kept.
    .next = Send this report to the site's administrator.
    .remedy =
        Send Cache-Control: max-age=2592000 with scripts, styles, fonts and pictures.
        Put a version or a hash in each file's name, so that a new release is still fetched at once.
        If the files may already be kept, look for a certificate warning, a Vary header, or addresses that change at each visit.
    .remedy-nginx = nginx: in the location of scripts, styles, fonts and pictures, set expires 30d; and take out any no-store or no-cache.
    .remedy-apache = Apache: for those files, Header set Cache-Control "max-age=2592000"
    .remedy-iis = IIS: under staticContent, set <clientCache cacheControlMode="UseMaxAge" cacheControlMaxAge="30.00:00:00" />
    .remedy-caddy = Caddy: header /static/* >Cache-Control "max-age=2592000", with the folder of those files.
    .check = Open the page twice with the Network panel of the developer tools open, and “Disable cache” off. The files should show their sizes again; “disk cache” proves this wrong.

## Each cause as a page tells it. $host and $file name the request; $whose is own or other, $owner who can fix it.

page-blocked_host = The page waits { $duration } for { $host }, which never answers. { $whose ->
        [own] It may be down, or blocked on { -your } network.
       *[other] { -Your } IT staff may be blocking it.
    }
    .next = Ask your IT staff whether { $host } is blocked, and give them this report. If it is not, send the report to the site's administrator.
page-failed_request = The page loses { $duration } to a request to { $host } that fails{ $status ->
        [none] {""}
       *[other] {" "}with status { $status }
    }{ $count ->
        [one] {""}
       *[other] , { $count } times over
    }: { $file }.
    .next = { $owner ->
        [it_staff] Ask your IT staff whether something refuses connections to { $host }, and give them this report.
       *[other] Send this report to the site's administrator.
    }
page-slow_transfer = The page waits { $duration } for { $file } from { $host }. { $waits ->
        [several] With the files that share its connection, { $size }
       *[single] Its { $size }
    } come at only { $speed }{ $line ->
        [none] {""}
       *[other] , though { -your } line carried at least { $line }
    }.
    .next = { $owner ->
        [it_staff] The way to the site may be what is slow. Give this report to your IT staff.
       *[other] Send this report to the site's administrator.{ $alone ->
            [tested] {""}
           *[untested] {" "}Testing that file's address by itself tells why it is slow.
        }
    }
page-heavy_page = The page needs { $size }, and they keep the line full at about { $line }.
    .more = The files that the page waits for longest come from { $host }.
    .next = Send this report to the site's administrator, who can make the page lighter. A faster line would help too.
page-link_capacity = The page is of ordinary size, but its files came at only about { $line } together.
    .more = { -Your } line seems to carry no more than { $line }.
    .next = Test a large file to see what limits the line. If this is less than you pay for, try a cable instead of Wi-Fi, then ask your provider.
page-request_chain = The page makes { $count } requests one after another, mostly to { $host }, and each waits for the one before. Together they take { $duration }; each trip there and back is { $rtt } of that.
    .next = Send this report to the site's administrator. A faster line would not help.
page-connection_limit = { $host } speaks only HTTP/1.1, over which a browser asks for six things at a time. The rest queue for their turn, and the page waits { $duration } for that.
    .next = Send this report to the site's administrator, who can turn HTTP/2 on. A faster line would not help.
page-script_time = { $factor ->
        [none] For { $duration } the page waits for nothing on the network.
       *[other] The page's scripts had to share the processor with other programs, and so took { $duration }.
    }
    .more = { $confidence ->
        [high] The browser is busy running its scripts.
       *[other] Its scripts are either busy or waiting on a timer.
    }
    .next = { $factor ->
        [none] Send this report to the site's administrator. If the page is quick on other computers, ask your IT staff to look at this one.
       *[other] Close the programs and tabs that you do not need, and test again. If the computer stays busy, ask your IT staff to look at it.
    }
page-page_timer = For { $duration } the page waits for nothing on the network{ $confidence ->
        [high] , and does no work. It is waiting for a timer of its own.
       *[other] . It seems to wait for a timer of its own, though its scripts may be busy instead.
    }
    .next = Send this report to the site's administrator. A faster line would not help.
page-far_host = Each trip to { $host } and back takes { $rtt }, and the page needs one after another.
    .more = The distance to { $host } costs the page { $cost }.
    .next = { $owner ->
        [it_staff] Every host is this far, so the way from here may be a detour. Ask your IT staff whether it leads through a VPN or a proxy in another region.
       *[other] Send this report to the site's administrator, who can serve the page from nearer by. If you are on a VPN, try without it.
    }
page-not_compressed = { $size } of the page's text come uncompressed, above all { $file } from { $host }.
    .more = Compressed, the text would be about a third of that size, and the page { $cost } quicker.
    .next = { $owner ->
        [it_staff] No site's text came compressed. Ask your IT staff whether a proxy or a scanner unpacks it, and give them this report.
       *[other] Send this report to the site's administrator, who can turn compression on.
    }
page-not_cached = A second visit fetches { $count ->
        [one] a file
       *[other] { $count } files
    } again that the browser could have kept, above all { $file } from { $host }.
    .more = Fetching them again costs { $cost } at every visit.
    .next = Send this report to the site's administrator, who can let browsers keep these files.
page-server_wait = The page waits { $duration } for { $host } to answer a request for { $file }.
    .more = A prompt answer from { $host } would take about { $expected }.{ $waits ->
        [several] {" "}{ $count } requests wait like this, and without that the page would be { $cost } quicker.
       *[single] {""}
    }{ $whose ->
        [own] {""}
       *[other] {" "}That host belongs to another site.
    }
    .next = { $owner ->
        [it_staff] Other requests wait as long, which points to a proxy or a scanner. Give this report to your IT staff.
       *[other] Send this report to the site's administrator{ $whose ->
            [own] {""}
           *[other] , who chose to use { $host } and can stop the page from waiting for it
        }.
    }
page-redirects = The address leads through { $count ->
        [one] another page
       *[other] { $count } other pages
    } before the real one, which takes { $duration }.
    .more = The longest stop is at { $host }.
    .next = Send this report to the site's administrator. If the detour is your company's sign-in, give it to your IT staff as well.
page-slow_dns = The page waits { $duration } to look up the name { $host }, where { $expected } would be normal.
    .next = { $owner ->
        [site] Other names were found quickly. Send this report to the site's administrator, and to your IT staff if they filter names.
       *[other] Ask your IT staff to check this computer's DNS servers, and give them this report.
    }
page-connect_retry = The page waits { $duration } to connect to { $host }, where { $expected } would be normal.
    .more = The first attempt to connect seems to have gone unanswered.
    .next = { $owner ->
        [site] Other hosts connected quickly. Send this report to the site's administrator.
       *[other] Give this report to your IT staff.
    }
page-slow_tls = The page waits { $duration } to secure its connection to { $host }, where { $expected } would be normal.
    .more = { $missing ->
        [none] {""}
       *[other] The site sends its certificate without its issuer's, so the browser must first fetch that from elsewhere.
    }
    .next = { $owner ->
        [site] Send this report to the site's administrator.
       *[other] Ask your IT staff whether something inspects secure connections, and give them this report.
    }
page-slow_proxy = { $step ->
        [script] The browser waits { $duration } for its proxy script (PAC) before it can ask for anything.
        [failover] The browser waits { $duration } for a proxy that does not answer, before it tries the next way to { $host }.
        [tunnel] The proxy takes { $duration } to open a connection to { $host }.
       *[choice] The browser takes { $duration } to work out which proxy to use for { $host }.
    }
    .more = { $step ->
        [script] That wait comes once after each start of the browser, and after each change of network.
        [failover] The browser tries that proxy again every five minutes.
       *[other] { $waits ->
            [several] { $count } requests wait like this, and without that the page would be { $cost } quicker.
           *[single] {""}
        }
    }
    .next = { $step ->
        [failover] Ask your IT staff to take the dead proxy out of the proxy script (PAC) or list, and give them this report.
        [tunnel] Ask your IT staff why the proxy is slow to connect, and give them this report.
       *[other] Ask your IT staff to check the proxy script (PAC) and its automatic discovery, and give them this report.
    }
page-unexplained = The page waits { $duration } on { $file } from { $host }, and the browser did not record what for.
    .next = Test that address by itself, which times each step.
page-seen-in-log = The page waits { $cost } too long for { $file } from { $host }, and the browser's own connection shows why.
    .more = { $summary }
page-tested-alone = The page waits { $cost } too long for { $file } from { $host }, so that file was tested by itself.
    .more = { $summary }

page-healthy = No host, request or script holds the page up. The time went on drawing it, and on ordinary trips to its hosts and back{ $rtt ->
        [none] {""}
       *[other] , of about { $rtt } each
    }.
    .title = No fault found
page-long = The page takes { $total }, though no one host, request or script holds it up.
    .more = The largest part, { $part }, is “{ $phase }”.
    .title = No one delay explains the wait
page-long-second = The first visit was quick, but a second took { $total }, though no one host, request or script held it up.
    .more = Test again to see whether that lasts.
page-second-visit = The first visit was quick, but a second took { $total }.
    .more = { $summary }
page-too-little = The recording ended before the page was ready, or holds nothing that a user waits for.
    .more = Record again, and save it only once the page has stopped loading.
    .title = Too little to go on
page-only-sign_in_page = Only a sign-in page was measured
page-only-only_document = Only the page's own file was measured
page-gain-hidden = Fixing this alone saves little, since another delay runs beside it. The page needs both fixed.

## What else is worth a sentence

page-of-several = The file holds { $pages } pages. This is number { $number }{ $rank ->
        [slowest] , the slowest
       *[other] {""}
    }: { $url }
page-still-waiting = When the recording ended, the page was still waiting for { $file } from { $host }, so it took longer than this.
page-cut-short = The page never went quiet, so the recording was ended. What came after that is not counted.
page-slow-later = After the page was ready, at { $at }, a request for { $file } from { $host } took { $took }. It is not counted here. If that is what felt slow, record that step alone.
page-slow-background = { $host } took { $took } over { $file }, but nothing that you see waits for it.
page-failures = { $count ->
        [one] A file that the page needs did not load: { $file } from { $host }.
       *[other] { $count } files that the page needs did not load, first { $file } from { $host }.
    }
page-blocked-confirms = Tested: with { $host } blocked, the page took { $measured }, against { $predicted } predicted. That confirms that the page waits for it.
page-blocked-partly = Tested: with { $host } blocked, the page took { $measured }, against { $predicted } predicted. So that host is only part of the delay.
page-blocked-refutes = Tested: with { $host } blocked, the page still took { $measured }, against { $predicted } predicted. That speaks against the verdict.
page-blocked-breaks = Tested: with { $host } blocked, the page took { $measured }, against { $predicted } predicted, but it no longer loaded whole. It needs that host, so this proves little.
page-alone = { $count ->
        [none] Fetched by itself, { $file }
       *[other] Fetched { $count } times at once, to weigh as much as the page's files on its connection, { $file }
    } took { $total }. { $title }.
page-alone-failed = Fetched by itself, { $file } from { $host } failed: { $title }.
page-alone-differs = Fetched by itself, { $file } got another answer than in the browser (status { $code }), so that test shows nothing.
page-warm = A second visit, with { $cached } of { $requests } files from the cache, took { $total }{ $trouble ->
        [same] , and had the same trouble
        [gone] , and was spared this trouble
       *[other] {""}
    }.
page-unread = { $count ->
        [one] One entry of the file has no address or time, and is
       *[other] { $count } entries of the file have no address or time, and are
    } left out. The page may have waited for what is missing.
page-inferred = This recording does not say what asked for each file, so that was inferred from the times. A HAR from Chrome or Edge does say.
page-method = The page counts as ready when the last thing that a user waits for has come; counters, polling and streams do not count. From there the chain is walked back along what each request had to wait for. A finding's cost comes from replaying the page without it.

evidence-browser = A browser's own record of the page
fact-requests = Requests
fact-hosts = Hosts
fact-page = Page
fact-recorded-by = Recorded by
fact-first-paint = First paint
fact-largest-paint = Largest paint
fact-parsed = Parsed
    .meaning = DOMContentLoaded: the document and the scripts that block it are done.
fact-load-event = Load event
    .meaning = It also waits for counters that nobody sees, and not for data that scripts ask for.
fact-ready = Ready
    .meaning = The last thing that a user waits for has come.
phase-browser = Scripts and queues
    .meaning = The browser's own work, and requests that it held back.
group-page = The page
heading-waits = What the page waited for longest
heading-own-hosts = The site's own hosts
heading-other-hosts = Other sites' hosts
heading-pages = Pages in this file
host-row = { $waited } waited for, { $count ->
        [one] 1 request
       *[other] { $count } requests
    }, { $bytes }{ $failed ->
        [none] {""}
       *[other] , { $failed } failed
    }

step-queue = Queued
step-connection_queue = Queued for a connection
step-proxy = Finding the proxy
step-dns = Look-up
step-connect = Connect
step-tls = Secure
step-send = Send
step-wait = Wait
step-receive = Transfer
step-failing = No answer
step-retry_pause = Pause before trying again
step-browser = Scripts and drawing

## The waterfall

waterfall = What the page waited for
    .meaning = Each bar is a request. The strong ones are the chain that you waited for.
waterfall-hosts = Time waited for, by host
waterfall-waited = Waited for
waterfall-failed = { $count } failed
waterfall-more-hosts = Show { $count ->
        [one] 1 more host
       *[other] { $count } more hosts
    }
waterfall-fewer-hosts = Show fewer hosts
waterfall-only-host = Show only this host's requests
waterfall-filter = Filter by address, type or status
waterfall-only-chain = Only the chain
waterfall-shown = { $shown } of { $all ->
        [one] 1 request
       *[other] { $all } requests
    }
waterfall-none = No request matches.
waterfall-keys = Arrow keys choose a request. Plus and minus zoom, and left and right move in time.
waterfall-request = Request
waterfall-took = Took
waterfall-drag = Drag across the bars to zoom
waterfall-printed = Printed: { $shown } of { $all } requests. The others are filtered out, or did not fit.
waterfall-unlisted-hosts = { $count } more hosts are not listed.
waterfall-close = Close the details
waterfall-alone = That request, tested by itself
role-chain = On the chain that was waited for
role-needed = Needed, but it came while something else was awaited
role-background = Nobody waits for it
role-later = Asked for after the page had gone quiet
request-started = Started at
request-type = Type
request-result = Result
request-asked-by = Asked for by
request-size = Size
request-unpacked = { $wire } ({ $content } unpacked)
request-priority = Priority
priority-lowest = Lowest
priority-low = Low
priority-medium = Medium
priority-high = High
priority-highest = Highest
served-cache = From the cache
served-service_worker = From a service worker
kind-document = Page
kind-frame = Frame
kind-stylesheet = Style sheet
kind-script = Script
kind-font = Font
kind-image = Picture
kind-media = Sound or video
kind-data = Data
kind-preflight = CORS preflight
kind-beacon = Beacon
kind-event_stream = Event stream
kind-web_socket = WebSocket
kind-prefetch = Prefetch
kind-other = Other
ending-unfinished = Unfinished
ending-timed_out = Timed out
ending-no_such_name = Name not found
ending-refused = Refused
ending-unreachable = Unreachable
ending-reset = Cut off
ending-tls_failed = TLS failed
ending-proxy_failed = Proxy failed
ending-blocked = Blocked
ending-cancelled = Cancelled
ending-failed = Failed
