# For each cause: its title; a phrase to finish "lost 1 s to ..."; a summary and a next step for anyone; the
# remedies, one line each; and a check that can confirm it or prove it wrong.
# A .remedy-nginx, -apache, -iis, -caddy, -linux, -windows, -macos or -cdn is told only where that was seen.
# $party is where the cause sits and $sender is who sent the data: client, server, path or unknown.

cause-round_trips = Ordinary round trips
    .phrase = ordinary round trips

cause-link_capacity = The line is full
    .phrase = the line's own speed
    .summary = The data came as fast as the narrowest link on the way can carry it: about { $line }. This is the line's full speed, not a fault.{ $sender ->
        [client] {" "}It is the upload speed, which on a home line is usually far below the download speed.
       *[other] {""}
    }
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Only a faster line, or less else running on it, would help. If this is less than you pay for, try a cable instead of Wi-Fi, then ask your provider.
    }
    .remedy =
        Find the narrowest link: it is the client's own if other sites reach the same speed, and the site's if they are faster.
        Check Wi-Fi, port speed and duplex, VPN gateways, and shapers on the way.
        Send less: compress text, and shrink images.
    .check = Run this alone, and then four times at once. Each of the four should take about four times as long; the same time proves this wrong.

cause-send_window = The sender holds back too much
    .phrase = a cap on how much is sent at a time
    .summary = { $party ->
        [client] { -This } computer sends at most { $window }, then waits for the server to answer. Over this distance that holds it to { $ceiling }, however fast the line is.
       *[other] This site's server sends at most { $window }, then waits for { -your } computer to answer. Over this distance that holds it to { $ceiling }, however fast { -your } line is.
    }
    .next = { $party ->
        [client] Ask your IT staff to check this computer's send buffer, and give them this report.
       *[other] Send this report to the site's administrator. Nothing on your computer can change it.
    }
    .remedy =
        Let the sending program leave SO_SNDBUF unset, so that the buffer grows by itself.
        If the sender has no such cap, raise the send buffer of the load balancer or firewall in front of it.
    .remedy-nginx = nginx: remove sndbuf= from the listen line.
    .remedy-apache = Apache: remove SendBufferSize.
    .remedy-linux = Linux: raise the third value of net.ipv4.tcp_wmem to 4194304 or more, and look for a cwnd lock in ip route show.
    .remedy-macos = macOS: raise net.inet.tcp.autosndbufmax.
    .check = Run this during a transfer. Expect sndbuf_limited, or unacked × mss stuck near { $window }. Much more than that in flight proves this wrong, or puts the cap in a box between the two.

cause-receive_window = The receiver takes too little at once
    .phrase = a small receive window
    .summary = { $party ->
        [server] The server accepts only { $window } at a time. Over this distance that holds the upload to { $ceiling }.
       *[other] { -Your } computer accepts only { $window } at a time, and the server has to wait. Over this distance that holds it to { $ceiling }, however fast { -your } line is.
    }
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Ask your IT staff to check this computer's receive window, and give them this report.
    }
    .remedy = Remove a fixed SO_RCVBUF from the receiving program. Security software, VPN clients and load balancers may set one too.
    .remedy-nginx = nginx: remove rcvbuf= from the listen line.
    .remedy-apache = Apache: remove ReceiveBufferSize.
    .remedy-linux = Linux: set net.ipv4.tcp_moderate_rcvbuf=1, and raise the third value of net.ipv4.tcp_rmem to 6291456 or more.
    .remedy-windows = Windows: netsh interface tcp set global autotuninglevel=normal
    .remedy-macos = macOS: raise net.inet.tcp.autorcvbufmax.
    .check = Run this during a transfer. Expect rwnd_limited for most of the time, and snd_wnd near { $window }. A much larger snd_wnd proves this wrong.

cause-no_window_scaling = Window scaling is off
    .phrase = window scaling being off
    .summary = { $party ->
        [client] { -Your } computer did not offer
        [server] The server did not agree to
       *[other] The two ends did not agree on
    } the setting that lets more than 64 KB travel at once. Over this distance that holds the transfer to { $ceiling }.
    .next = { $party ->
        [server] Send this report to the site's administrator. If every site does this, it is a firewall near you: tell your IT staff.
       *[other] Ask your IT staff to turn TCP window scaling on, and give them this report.
    }
    .remedy = If both ends have it on, let the window scale option through the firewall or load balancer. SYN cookies and SYN proxies may drop it.
    .remedy-linux = Linux: sysctl -w net.ipv4.tcp_window_scaling=1
    .remedy-windows = Windows: netsh interface tcp set global autotuninglevel=normal
    .remedy-macos = macOS: net.inet.tcp.win_scale_factor must not be 0.
    .check = Run this during a transfer. A connection that shows wscale proves this wrong.

cause-http2_window = HTTP/2's own window is too small
    .phrase = a small HTTP/2 window
    .summary = { $party ->
        [server] The server's
       *[other] The downloading program's
    } HTTP/2 setting lets only about { $window } travel at once, though the network could take more. Over this distance that holds it to { $ceiling }.
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Ask your IT staff to update or reconfigure the program or proxy that does the download.
    }
    .remedy = Raise the receiver's stream and connection windows (SETTINGS_INITIAL_WINDOW_SIZE, and WINDOW_UPDATE on stream 0) to several megabytes.
    .remedy-nginx = nginx: raise both http2_body_preread_size and client_body_buffer_size, to 2m or so.
    .remedy-apache = Apache: H2WindowSize 2097152
    .check = The same transfer over HTTP/1.1 should be much faster. The same speed proves this wrong.

cause-receiver_stall = The receiving program is not keeping up
    .phrase = a receiver that stopped reading
    .summary = { $party ->
        [server] The server stopped taking data for { $duration } in all, and { -your } computer had to wait. The network was ready.
       *[other] The program on { -this } computer stopped taking data for { $duration } in all, and the server had to wait. The network was ready.
    }
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Close other busy programs, check that the disk is not full, and try again.
    }
    .next-more = { $party ->
        [server] {""}
       *[other] If it stays, tell your IT staff.
    }
    .remedy = Find what the receiving program waits for: the processor, a slow disk or network drive, a virus scanner, or a rate limit of its own.
    .check = { $party ->
        [server] With no network between, the upload should be as slow. A quick one proves this wrong.
       *[other] Download the same file with another program on { -this } computer. It should be quick; the same stops prove this wrong.
    }

cause-sender_pacing = The sender is slow by itself
    .phrase = a sender that holds back by itself
    .summary = { $party ->
        [client] { -This } computer
       *[other] The server
    } { $period ->
        [none] { $held ->
            [none] sends evenly at { $speed }, though the network could take more. That looks like a speed limit.
           *[other] holds each small write back until the one before it is acknowledged (Nagle's algorithm).
        }
       *[other] keeps pausing while the network stands ready, and averages { $speed }. That is a speed limit, or data that is slow to produce.
    }
    .next = { $party ->
        [client] Look for an upload limit in the program that sends, or a slow disk.
       *[other] Send this report to the site's administrator.{ $held ->
            [none] {" "}The limit may be deliberate.
           *[other] {""}
        }
    }
    .remedy = { $held ->
        [none] Look for a limit near { $speed } on each connection. With none set, time the back end or the disk that feeds the sender.
       *[other] Set TCP_NODELAY on the sender's sockets, or write each message whole.
    }
    .remedy-nginx = nginx: look for limit_rate, proxy_limit_rate and X-Accel-Limit-Rate.
    .remedy-apache = Apache: look for mod_ratelimit.
    .remedy-iis = IIS: look at the site's maxBandwidth.
    .remedy-cdn = The CDN in front did not have it cached, so the speed may be that of the origin.
    .check = With no network between, the transfer should be as slow. A quick one proves this wrong.

cause-packet_loss = Packets are being lost
    .phrase = lost packets
    .summary = { $loss ->
        [none] A packet went missing, and had to be waited for and sent again.
       *[other] About { $loss } of the data went missing on the way and had to be sent again. Each loss makes the sender slow down.
    }
    .next = Try a cable instead of Wi-Fi, or move closer to the access point.
    .next-more = If it stays, give this report to your IT staff.
    .remedy =
        Run mtr in both directions, and find the first hop from which loss stays until the end.
        Check Wi-Fi signal and interference, cables, and error counters (Linux: ip -s link; Windows: Get-NetAdapterStatistics; macOS: netstat -i).
        If only this site loses packets, the place is nearer to it: tell the site or the provider.
    .check = Run this during a transfer. Expect retrans to rise while rtt stays level. No retrans proves this wrong.

cause-policer = A speed limit drops the excess
    .phrase = a speed limit on the path
    .summary = Something on the way allows { $speed }{ $bucket ->
        [none] {""}
       *[other] {" "}after a first { $bucket }
    }, and throws the rest away. The line itself is faster.
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Ask your network provider or IT staff whether your plan or this kind of traffic is limited, and give them this report.
    }
    .remedy =
        Look for a policer near { $speed } on the routers, firewall, Wi-Fi controller, mobile plan or cloud network.
        If the limit must stay, shape instead of police, so that the excess waits rather than being lost.
    .check = Run this during a transfer. Expect much retrans while rtt stays level, and a speed near { $speed }. No retrans proves this wrong.

cause-mtu_black_hole = Large packets vanish
    .phrase = large packets that vanish
    .summary = Full-size packets are silently thrown away on the way, while small ones arrive.
    .summary-more = { $segment ->
        [none] Nothing more came for { $duration }.
       *[other] The sender needed { $duration } to notice, and to try smaller packets.
    }
    .next = Give this report to your IT staff. If you use a VPN, try once without it.
    .remedy =
        Find the tunnel, VPN or PPPoE link with the smaller MTU, and clamp TCP's MSS on it (nftables: tcp flags syn tcp option maxseg size set rt mtu).
        Firewalls and load balancers: let ICMP "fragmentation needed" and ICMPv6 "packet too big" through.
        Until then, lower the client's MTU. Windows: netsh interface ipv4 set subinterface NAME mtu=1280. macOS: networksetup -setMTU. Linux: ip link set NAME mtu 1280.
    .check = Expect silence for the large pings, and answers to the small ones. Answers to both prove this wrong.

cause-slow_dns = Looking up the name is slow
    .phrase = a slow name look-up
    .summary = { $count ->
        [0] The site's address was asked for over { $duration }, and no answer came.
       *[other] Finding the site's address took { $duration }, before the site itself was even contacted.
    }
    .next = Test again: a first look-up is often slow once. If it stays slow, give this report to your IT staff.
    .remedy =
        Check that the first DNS server in the list answers; a dead one costs seconds (Windows: ipconfig /all; macOS: scutil --dns; Linux: resolvectl).
        Check search domains, and VPN clients that send look-ups far away.
        If only this name is slow, check its own name servers, CNAME chain and time to live.
    .check = Expect a look-up of about { $duration }. A quick one, with the computer's DNS cache emptied, proves this wrong.

cause-connect_retry = The first knock went unanswered
    .phrase = a connection attempt that had to be repeated
    .summary = The first request to connect got no answer, and { -your } computer waited { $duration } before a repeat got through.
    .next = Test again. If it happens often, give this report to your IT staff; if only with this site, to the site.
    .remedy = { $party ->
        [server] Look for a full accept queue on the server, and a full connection table or a SYN-flood limit in front of it.
       *[other] Look for a full connection table or a SYN-flood limit on the firewall or NAT, and for loss on the way.
    }
    .remedy-nginx = nginx: raise backlog= in the listen line, and net.core.somaxconn.
    .check = Run this ten times. Expect some to take a second or more to connect; if none does, it has passed.

cause-ipv6_fallback = IPv6 does not answer
    .phrase = trying IPv6 in vain
    .summary = { -Your } computer tried the site's IPv6 address, got no answer, and fell back to IPv4 after { $duration }.
    .next = Give this report to your IT staff. If other sites work over IPv6, it is the site's to fix.
    .remedy =
        If all IPv6 sites fail: repair the network's IPv6 route or firewall, or stop announcing IPv6 on it. VPNs often swallow it.
        If only this site fails: make it listen on IPv6 and open its firewall, or remove its AAAA record.
    .check = Expect the site to hang over IPv6, and to answer over IPv4. A prompt answer over IPv6 proves this wrong.

cause-dead_address = One of the site's addresses does not answer
    .phrase = an address that did not answer
    .summary = { $count ->
        [none] The first of the site's addresses gave no answer, and another was tried after { $duration }.
       *[other] { -Your } computer tried { $count } times to connect to this server, for { $duration }, and never got an answer.
    }
    .summary-more = { $count ->
        [none] {""}
       *[other] The server is down, or something on the way blocks it.
    }
    .next = { $party ->
        [server] Test again. If it stays, send this report to the site's administrator.
       *[other] Give this report to your IT staff, who can tell whether they block it.
    }
    .remedy =
        Look for this address among what the firewall dropped. Allow it, or refuse it at once so that nothing waits.
        Repair the server behind the silent address, or take its record out of DNS.
    .check = Expect no answer from that address. A prompt one proves this wrong.

cause-slow_proxy = The proxy is slow to get going
    .phrase = a slow proxy
    .summary = Finding the proxy, and having it connect to the site, took { $duration } more than it should.
    .next = Give this report to your IT staff.
    .remedy =
        Finding the proxy: check that the PAC script loads quickly and makes no slow look-ups. Turn automatic detection off if nothing answers it.
        Setting up the tunnel: check the proxy's own DNS, its login service and its load.
    .check = Expect the first byte to come much later through the proxy than without it. The same time both ways puts the delay beyond the proxy.

cause-slow_tls = Securing the connection is slow
    .phrase = a slow TLS handshake
    .summary = Setting up encryption took { $duration }, where the distance explains { $expected }.
    .summary-more = { $party ->
        [client] The time went on { -this } computer, in checking the certificate or in getting its first message out.
       *[other] The time went on waiting for the server.
    }
    .next = { $party ->
        [client] Give this report to your IT staff.
       *[other] Send this report to the site's administrator.
    }
    .remedy = { $party ->
        [client]
            Windows and macOS: check that the certificate's revocation and issuer addresses can be reached (Windows: certutil -verify -urlfetch).
            The site can help by sending its whole chain, and stapling its status.
            If the pause is between two packets of the ClientHello, look for a filter, VPN client or traffic shaper on { -this } computer.
       *[other]
            Check the processor load and accept queue of whatever ends TLS.
            Look for a slow key store, or certificates and OCSP answers fetched during the handshake. ECDSA keys cost less than RSA.
            A filter that inspects TLS near the client looks the same from here.
    }
    .check = Expect tls to come about { $duration } after connect. A short gap, from this network and from another, proves this wrong.

cause-redirects = The address redirects before it answers
    .phrase = redirects
    .summary = { $count ->
        [one] One redirect came
       *[other] { $count } redirects came
    } before the real answer, and took { $duration }.
    .next = Use or bookmark the final address. The site's administrator can shorten the chain.
    .remedy =
        Redirect to the final address in one step, and link to it directly.
        Send Strict-Transport-Security, so that browsers skip the step from http to https.
    .check = Expect as many redirects as the test met. None proves this wrong.

cause-server_wait = The server is slow to answer
    .phrase = the server thinking before it answers
    .summary = { $size ->
        [none] The server had the request, but kept { -your } computer waiting { $duration } for its answer.
       *[other] The server sent { $size }, and then kept { -your } computer waiting { $duration } for the rest, or for word that there is no more.
    } The distance explains only { $expected } of that wait.
    .next = Send this report to the site's administrator. A faster line would not help.
    .remedy = Profile what the application does for this request, above all its database queries, and cache what can be cached.
    .remedy-nginx = nginx: log $upstream_response_time beside $request_time, to tell the application's time from its own.
    .remedy-apache = Apache: log %D, and look in its error log for MaxRequestWorkers.
    .remedy-iis = IIS: read time-taken in the log, and look at the application pool's queue and restarts.
    .remedy-cdn = The CDN in front did not have it cached, so it waited for the origin.
    .check = Expect the answer to take about { $duration } there too. A prompt one puts the wait on the way to the server, or shows that it comes and goes.

cause-client_wait = The client is slow to ask
    .phrase = the client waiting before it asked
    .summary = The connection was ready, but the client let { $duration } pass before it sent its request.
    .next = Close other busy programs and try again.
    .next-more = If it stays, tell your IT staff.
    .remedy =
        Look at what the client does between connecting and asking: processor load, security software, a prompt, or reading a key.
        Browsers connect ahead of need. If that is what this is, nobody was waiting.
    .check = Look in the program's own log for when it sent the request. An immediate one proves this wrong.

cause-this_computer = { -This } computer is holding things up
    .phrase = delay inside { -this } computer
    .summary = About { $duration } passed inside { -this } computer, between the program and the network.
    .summary-more = The site had no part in that delay.
    .next = Close other busy programs and try again.
    .next-more = If it stays, give this report to your IT staff.
    .remedy =
        Look for a busy processor or a lack of memory (Windows: Task Manager; macOS: Activity Monitor; Linux: top).
        Test without security software, VPN clients and traffic shapers, one at a time.
    .check = Run the same test from another computer on the same network. The same slowness there proves this wrong.

cause-busy_line = Other traffic is filling the line
    .phrase = other traffic on the line
    .summary = Every answer had to wait about { $queue } behind other traffic, such as a backup, an update or somebody else's download.
    .summary-more = This download was too light to have caused that wait itself.
    .next = Pause backups, uploads and large downloads on this network, and test again.
    .next-more = At work, give this report to your IT staff.
    .remedy =
        Find what fills the line, in either direction: the router's traffic list, or the network tab of each computer's task manager.
        Limit or reschedule backups and file synchronisation.
        Turn on fair queueing at the narrowest link (SQM with cake or fq_codel), so that one transfer cannot delay the others.
    .check = Ping while nothing is being tested. Expect round trips of about { $queue } or more, which fall when the other traffic stops. Low and steady ones prove this wrong.

cause-outage = The connection dropped out
    .phrase = a time in which nothing got through
    .summary = { $count ->
        [none] The connection went dead, and nothing more got through in { $duration }.
       *[other] Nothing got through for { $duration }, and then the data went on.
    }
    .summary-more = { $count ->
        [none] {""}
       *[other] Such a break comes when Wi-Fi changes access points, or a mobile or VPN connection is set up again.
    }
    .next = Test again, by cable if you can.
    .next-more = If it keeps happening, give this report to your IT staff.
    .remedy =
        Look for a roam, a disconnection or a VPN's reconnection at the time of this test (Windows: netsh wlan show wlanreport; Linux: journalctl -u NetworkManager).
        Wi-Fi: close gaps in coverage, and turn fast roaming (802.11r) on.
        If it always stops at the same size, look for a firewall or filter that drops the connection.
    .check = Ping throughout a download. Expect the pings to vanish or lag when the data stops. Prompt answers all along prove this wrong.

cause-middlebox = Something on the way holds things up
    .phrase = a firewall, scanner or filter on the way
    .summary = A device or program between { -you } and the site { $rounds ->
        [none] { $expected ->
            [none] kept the file for about { $duration }, and then passed it on all at once.
           *[other] answered in the site's place, and took { $duration } to put you through.
        } Virus scanners and web filters do that.
       *[other] damages the messages by which the two ends set their pace, so the data took { $duration }. Firewalls do that.
    }
    .next = Give this report to your IT staff.
    .remedy = { $rounds ->
        [none] Look this address up in the log of the web gateway, proxy or endpoint protection, and see how long its scan took.
            Let the scanner stream files, or exempt trusted sites or large files from it.
       *[other] Find the firewall, router or load balancer that rewrites TCP's options, sequence numbers or ECN bits. The remarks say which were damaged.
            Update it, or turn off its TCP normalisation or sequence-number randomisation.
    }
    .check = { $rounds ->
        [none] Fetch the same address from a network without the filter. Expect the first byte promptly. The same wait there proves this wrong, and puts it on the site.
       *[other] Capture the same transfer on both sides of the firewall. Expect the TCP options or ECN bits to differ. Headers that agree all the way prove this wrong.
    }

cause-unexplained = Time was lost, and the cause is unclear
    .phrase = something that the evidence cannot name
    .summary = The transfer was slower than the distance explains, but the evidence does not show why.
    .next = Test again with a larger file. If it stays, give this report to your IT staff.
    .remedy = Capture the same transfer at both ends, from its very start, and open both files here.
    .check = Test again from another computer and another network. If those are as slow, it is the site or near it.

## What was ruled out

cleared-slow_dns = The look-up was quick: { $duration }.
cleared-connect_retry = It connected at the first try, in { $duration }.
cleared-slow_tls = Securing the connection took only its round trips: { $duration }.
cleared-server_wait = The server answered promptly: { $duration }, the round trip included.
cleared-receive_window = The receiver was not the limit: it offered up to { $offered }.
cleared-packet_loss = No packet was lost in { $size }.
cleared-link_capacity = The line was not full: delay rose by only { $queue }.
