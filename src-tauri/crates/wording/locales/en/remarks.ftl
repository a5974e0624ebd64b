## About the site or the path

remark-http_error = { $class ->
        [missing] There is no such page. Check the address.
        [denied] The page needs a login, or is closed to you.
        [busy] The site is overloaded, or is limiting requests. Try again later.
        [broken] The site has an error of its own, which only its administrator can fix.
       *[other] The site refused the request.
    }
    .more = The times shown are those of its error page (HTTP { $status }).
    .title = The site answered with error { $status }
remark-captive_portal = This network seems to have answered with its own login page instead of the site.
    .more = Sign in with a browser, then test again.
    .title = The network wants a login first
remark-tls_inspection = The certificate was issued by { $issuer }, which is not a public authority. A filter on { -this } computer or network is probably opening the encrypted traffic, so what was measured may be the path to that filter.
remark-first_window = The server's first window is { $window } ({ $count ->
        [one] 1 packet
       *[other] { $count } packets
    }). Most start with 10.
remark-skips_slow_start = The server skips slow start and sends { $window } at once. That is quick on a fast line, but can flood a slow one. A request of only { $request } brings { $factor } times its own size.
remark-large_tls_record = The first encrypted record is { $size } and spans two bursts, so the application could read its first data only { $duration } after that arrived. Smaller first records avoid that (nginx: ssl_buffer_size 4k).
remark-certificate_round_trip = The server's certificates ({ $size }) did not fit in its first burst, which cost a round trip of { $duration }. A shorter chain or an ECDSA key would avoid it.
remark-tls12_round_trip = The connection used TLS 1.2 or older, which takes a round trip ({ $duration }) more than TLS 1.3.
remark-nagle_stall = A small write was held back until a delayed acknowledgement came, for { $duration } in all. The sender should set TCP_NODELAY (nginx: tcp_nodelay on), or write each message whole.
remark-bufferbloat = Delay swelled from { $rtt } by another { $queue } under load (bufferbloat). Calls and games on this line suffer during downloads. Smart queueing on the router (fq_codel or cake) cures it.
remark-reordering = { $count } packets arrived out of order. They were not lost, but a sender may mistake that for loss.
remark-head_of_line = For { $duration } in all, data that had arrived could not be used, because it waited behind a lost packet (head-of-line blocking).
remark-uncompressed_text = { $size } of text was sent uncompressed, though compression was offered (nginx: gzip on).
remark-backs_off_on_loss = The sender backs off at each loss, as CUBIC and Reno do: it kept only about { $window } in flight at { $loss } loss. BBR would help on this path (Linux: net.ipv4.tcp_congestion_control=bbr).
remark-paces_through_loss = The sender keeps its pace through { $loss } loss, as BBR does. Changing its congestion control would not help.
remark-own_line_is_faster = The other site came at { $line } over the same line of yours, so { -your } line is not the limit. It lies nearer the site.
remark-no_distinct_bursts = The data came as a steady stream, with no distinct bursts. That is normal; each bar is one round trip's worth.
remark-awaited_continue = The client sent the head of its request, and then waited { $duration } before it sent the data. Clients that send “Expect: 100-continue” do that until the server says to go on. Let the server answer that header, or send the request without it.

## What a healthy connection never shows

remark-window_scale_rewritten = The sender was held to a window of about { $window }{ $offered ->
        [none] , less than one packet.
       *[other] , where the receiver offered { $offered }.
    } The two ends read the window by different scales, so something between them changed TCP's window scale option.
remark-window_overrun = The sender sent { $size } at once into a window of { $offered }. The two ends may read the window by different scales.
remark-stray_sacks = { $count } selective acknowledgements named data that was never sent. A firewall that changes sequence numbers, but not those in the SACK option, does that.
remark-loss_reports_ignored = { $count } times the receiver reported a lost packet at once, and the sender still waited for its timer: { $duration } in all. A firewall that damages or drops selective acknowledgements (SACK) does that.
remark-no_sack = Packets were lost, and the two ends had not agreed on selective acknowledgements (SACK), which makes each repair slow. Every current system offers them, so a firewall may have removed the option.
remark-congestion_marks = The network signalled congestion (ECN) { $count } times. A sender slows down for that as it does for a lost packet.
remark-fragments = { $count } packets were cut into fragments on the way. A tunnel's MTU is too small for them, and TCP's MSS is not clamped to it.
remark-small_segments = Packets could carry only { $segment } each, where about 1.4 KB is usual. One end, or a device between them, lowered TCP's MSS.
remark-needless_retransmissions = { $count } packets arrived a second time. The first copies were damaged or late, or their acknowledgements did not get back.
remark-timeouts = For { $duration } in all, nothing moved until the sender's retransmission timer ran out.
remark-scraps = The data came in scraps of { $size }, one every { $period }. TCP sends like that when it takes the receiver's window to be nearly shut.
remark-hop_limit_changed = Packets from the same end arrived with hop limits (TTL) that lie { $count } apart. The route changed, or another device sent some of them in that end's name.
remark-reset = The connection was reset from the server's side while the client was still waiting. The server may have failed, or a firewall cut the connection.

## About the evidence

caveat-too_small = At { $size }, this is too small to test the path. Try a file of 1 MB or more.
caveat-size_limit = The transfer was stopped at the size limit of { $size }. The figures are for that part.
caveat-time_limit = The transfer was stopped at the time limit of { $duration }. The figures are for that part.
caveat-assumed_line = The line never showed its full speed. The time once fixed assumes { $line }.
caveat-plain_http = The site offered no https, so it was tested over plain http.
caveat-via_proxy = The test went through a proxy. The round trip, bursts and losses are those of the path to the proxy, not to the site.
caveat-proxy_by_policy = Your organisation's policy sets the browser's proxy, so the page did not go the way that you asked for.
caveat-proxy_script_failed = The script that chooses a proxy (PAC) could not be fetched or run, so the test went without it.
    .more = Your browser may still have a copy, and go another way.
caveat-box_between = The connection was answered next door, though the site is a public one. A filter or gateway stands between, and the round trip, bursts and losses are those of the path to it.
caveat-left_open = After its last data the connection stayed open and silent for { $duration }. That is usual once a download is complete; if this one never finished, the server stopped sending.
caveat-socket_evidence = Measured without packet capture, from the test's own connection. Packets would add exact losses and queueing delay.
caveat-no_socket_figures = Measured from arrival times alone, since this system tells nothing about its connections. Packets would add the receive window, losses and delay.
caveat-capture_refused = Packet capture was refused or is not available here, so the test ran without it.
caveat-capture_empty = The packet capture stayed empty or broke off, so the test's own connection was used instead.
caveat-capture_drops = The capture fell behind and dropped { $count ->
        [one] 1 packet. It was
       *[other] { $count } packets. They were
    } not counted as network loss.
caveat-capture_missed = The capture missed { $size } that did arrive. That was not counted as network loss.
caveat-capture_duplicates = The capture holds { $count } extra copies of packets. They were not counted as repeats.
caveat-quic = This is the longest transfer of a QUIC (HTTP/3) connection. QUIC encrypts its losses and windows, so only its speed and bursts show.
caveat-cut_off = The file ends in the middle of a packet. Everything before that was used.
caveat-mid_stream = The capture began after the connection did, so its set-up and the size of its windows are unknown.
caveat-one_direction = The capture holds only one direction of the connection.
caveat-taken_at_server = The capture was taken at the server. Times are shifted to how the client met them.
caveat-upload = This is an upload: the client sent the data.
caveat-several_sites = The capture holds traffic of { $count } sites, and does not show which one was meant. Name the site to be sure (--site).
caveat-several_requests = The connection carried { $count } requests. Their waits and transfers are added up, and the pauses between them are nobody's cost.
caveat-own_backlog = { -This } computer could not process the data as fast as it came, for { $duration }. That time is not the site's.
caveat-interrupted = The test itself was held up on { -this } computer for { $duration }, which may have disturbed it.
caveat-clock_stepped = The computer's clock was set during the test, so the captured packets were not used.
caveat-time_runs_back = Time runs backwards in this capture: the clock was set, or files were joined out of order. Its timings cannot be trusted, so capture again.
caveat-plain_http_not_tried = Plain HTTP was not tried, since there is a password or a token to send. If the site has no HTTPS, type http:// before its address.
caveat-certificate_not_in_browser = The certificate got the download in, but the browser does not have it. To time the whole page, import it in the browser’s settings.
caveat-opened_once = The address may be a one-time link, so it was opened only once. Testing it again, or as a whole page, opens it again.
caveat-still_loading = The page still seemed to be loading when the test ended, so more may have come later.
caveat-repeat_differed = Asked again, the site gave another answer (HTTP { $status }), so that time was not counted.
caveat-not_repeated_after_refusal = The password was refused. It was not sent again, since that could lock the account.
