# Where the trouble is: places, what follows from each, the picture of the path, watches and checkups.

place-this_computer = { -This } computer
    .subject = { -This } computer
    .phrase = { -this } computer
place-local_network = Wi-Fi or cable
    .subject = { -Your } Wi-Fi or cable
    .phrase = { -your } Wi-Fi or cable
place-wifi = Wi-Fi
    .subject = { -Your } Wi-Fi
    .phrase = { -your } Wi-Fi
place-cable = Cable
    .subject = { -Your } local network
    .phrase = { -your } local network
place-mobile = Mobile network
    .subject = { -Your } mobile connection
    .phrase = { -your } mobile connection
place-line = { -Your } line
    .subject = { -Your } internet line
    .phrase = { -your } internet line
place-vpn = VPN
    .subject = The VPN
    .phrase = the VPN
place-proxy = Proxy or filter
    .subject = The proxy or filter
    .phrase = the proxy or filter
place-internet = Internet
    .subject = A link out on the internet
    .phrase = the internet beyond { -your } provider
place-site = Site
    .subject = The site's own connection
    .phrase = the site's own network

placed-link_capacity = { $place ->
        [line] { -Your } internet line is at its full speed
       *[other] { $subject } is the bottleneck
    }
    .summary = { $place ->
        [line] { $way ->
            [up] The data went as fast as { -your } line can send it: about { $line }. Most lines send far more slowly than they receive, so this is not a fault.
           *[down] The data came as fast as { -your } line can carry it: about { $line }. This is the line's full speed, not a fault.
        }
       *[other] The narrowest link on the way is in { $phrase }. It carries about { $line }, so nothing can pass faster.
    }
placed-packet_loss = { $subject } is losing packets
    .summary = { $loss ->
        [none] Packets go missing in { $phrase }, and have to be waited for and sent again.
       *[other] About { $loss } of the data went missing in { $phrase } and had to be sent again. Each loss makes the sender slow down.
    }
placed-policer = { $subject } has a speed limit
    .summary = Something in { $phrase } drops whatever exceeds a fixed speed, and the sender has to send it again.
placed-outage = { $subject } cuts out
    .summary = Nothing gets through { $phrase } for a moment, and then the data goes on.
    .summary-more = Each break also makes the sender start slowly again.
placed-busy_line = Other traffic is filling { $phrase }
    .summary = { $own ->
        [up] Another program on { -this } computer is uploading at { $rate }.
        [down] Another program on { -this } computer is downloading at { $rate }.
       *[none] Some other upload or download is using { $phrase }.
    } { $queue ->
        [none] Every packet has to wait behind that traffic.
       *[other] Every packet waits about { $queue } behind that traffic.
    }

filtered = The delay is in a filter, or beyond it
    .summary = { $expected ->
        [none] The data passed slowly through a filter, which hides whether it, the line or the site is slow.
       *[other] The answer took { $duration }: either a filter held the request, or the site behind it is slow.
    }
    .summary-more = The filter, a security program or a web gateway, answers in the site's name.
    .next = Give this report to your IT staff. They can test once with this site exempt from the filter: if that is quick, it is the filter.
    .remedy =
        Look this address up in the filter's log, and compare its own time with the time that it waited for the site.
        Exempt trusted sites from inspection.
    .check = Test the same address from a computer without the filter, on the same network. If it is as slow there, it is not the filter, and that test will name the cause.

cause-vpn_detour = The VPN takes a long way round
    .phrase = the VPN's detour
    .summary = Everything travels to the VPN's far end first.
    .summary-more = The way to the VPN alone takes { $duration } of the { $rtt } that each round trip to this site needs.
    .next = Ask your IT staff to route this site outside the VPN, or to give you a nearer gateway. If you are allowed to, test again with the VPN off.
    .remedy =
        Leave this site's addresses out of the tunnel (split tunnelling).
        Or move the user to the gateway nearest to them.
    .check = Ping with the VPN on, and off. Expect about { $rtt }, and then nearer to { $expected }. The same time without it proves this wrong: the site itself is then that far away.

advice-this_computer = Close other programs, and test again.
    .more = If it stays, give this report to your IT staff.
advice-local_network = On Wi-Fi, move closer to the router or use a cable.
    .more = On a cable, try another cable or socket.
advice-wifi = Move closer to the router, or use a cable.
advice-cable = Try another cable or socket, and leave out any dock or powerline adapter.
    .more = If it stays, restart the router or tell your IT staff.
advice-mobile = Move to where the signal is better, or use Wi-Fi.
advice-line = { $cause ->
        [link_capacity] If { $line } is less than { $way ->
            [up] the upload speed that you pay for
           *[down] you pay for
        }, call your provider with these figures. Otherwise only a faster line would help.
       *[other] Restart your router once. If it stays, call your provider with these figures: the way to your router is fine, and the way from it to them is not.
    }
advice-company_line = Give this report to your IT staff: it is a link inside your organisation's network.
advice-vpn = Ask your IT staff to route this site outside the VPN. The VPN runs over your own line, so if you are allowed to, test again with it off: if that is quick, it is the VPN.
advice-proxy = Give this report to your IT staff, who run the proxy or filter.
advice-internet = Nothing at your end will help. Send this report to your provider, and to the site: either can choose another route.
advice-site = Nothing at your end will help. Send this report to the site's administrator.
advice-open = A cable or a better signal will not help. { $owner ->
        [provider] Send this report to your provider: the table of hops shows them where to look.
       *[other] Give this report to your IT staff: the table of hops shows them where to look.
    }
advice-busy = { $own ->
        [none] Pause the backup, cloud sync, video or download on the other devices that share your connection, and test again.
       *[other] Pause the backup, cloud sync or download on this computer, and test again.
    }
    .more = If it happens often, turn on your router's smart queue (SQM or QoS).

remedy-this_computer = Check this computer's load, and its security software.
remedy-local_network =
    Wi-Fi: check the signal, prefer 5 or 6 GHz, choose a free channel, and turn off power saving and background scans.
    Cable: check the port's speed, duplex and error counters (Linux: ethtool; Windows: Get-NetAdapter; macOS: ifconfig).
remedy-line =
    Compare the modem's synchronised speed and error counters with the contract.
    Give the provider the table of hops: the first router is clean, and theirs is not.
remedy-vpn =
    Check the gateway's load, and any limit for each user.
    Prefer the VPN's UDP transport to TCP, and leave this site out of the tunnel (split tunnelling).
    Test once without the VPN, to exclude the line under it.
remedy-proxy = Check the proxy's load and its own link, or let this site bypass it.
remedy-internet =
    Give the table of hops to the provider and to the site, and ask the site for an mtr in the other direction.
    The site can avoid this link with a CDN or another transit provider.
remedy-site =
    Check the use, speed and error counters of the server's port and of the site's uplink.
    Serve large files through a CDN.

path-among = The trouble is in { $places }.
path-excluded = The trouble is not in { $places }.
path-ends-proxy = The path that can be measured ends at the proxy{ $rtt ->
        [none] .
       *[other] , { $rtt } away.
    }{ $duration ->
        [none] { "" }
       *[other] { " " }The proxy took another { $duration } to reach the site.
    }
path-ends-filter = A filter { $place ->
        [this_computer] on { -this } computer
       *[other] { $rtt } away
    } answers in the site's name, so the path that the connection shows ends there.{ $duration ->
        [none] { "" }
       *[other] { " " }The site is another { $duration } beyond it.
    }
path-weak-signal = { -Your } Wi-Fi signal is weak.
path-list-comma = { ", " }
path-list-or = { $others } or { $last }

path-locating = Finding where it is
path-title = The way to the site
path-more = Hops, and delay under load
part-unknown = Not shown
part-clear = Fine
part-suspect = May be here
part-at_fault = It is here
part-narrowest = Narrowest
part-impaired = Unsteady
part-lossy = Loses packets
part-crowded = Busy
part-queues = Queues under load
path-impaired = { $subject } { $kind ->
        [lossy] loses packets
        [crowded] is busy with other traffic
       *[other] is unsteady
    }.
path-figure-link_capacity = { $line }
path-figure-packet_loss = { $loss } lost
path-figure-busy_line = +{ $queue } from other traffic
path-figure-outage = stopped for { $duration }
path-figure-vpn_detour = { $duration } to its far end
path-figure-send_window = held to { $ceiling }
path-costs = costs { $value }
path-queue = +{ $value } under load
path-standing = +{ $value } when idle
path-loss = { $value } lost
path-other-traffic = other programs: { $value }
path-keeps-up = keeps up
path-under-vpn = hidden by the VPN
path-not-measured = not measured
path-signal = { $strength ->
        [weak] weak signal
       *[good] good signal
    } ({ $dbm } dBm)
path-column-hop = Hop
path-column-address = Address
path-column-part = Part
path-column-least = Least
path-column-idle = Idle
path-column-loaded = Under load
path-column-loss = Lost
path-column-probes = Probes
path-gateway = Router
path-hidden = hidden
path-own-drops = { $value } (its own replies only)
probe-echo = ping
probe-reset = TCP reset
probe-expiry = hop limit
probe-handshake = handshake
path-chart = Round trip to each hop
    .meaning = Delay belongs to the first hop at which it rises, if it is still there at every hop behind it.
    .loaded = { $way ->
        [up] While uploading
       *[down] While downloading
    }
    .lost = Lost probe
path-fact-signal = Wi-Fi signal
path-fact-band = Wi-Fi band
path-fact-rate = Link rate
path-fact-vpn = Through a VPN
path-fact-traffic = Other programs on { -this } computer
path-fact-probes = Probes
path-down-up = { $down } down, { $up } up
path-probing = { $probes }, which added { $time }
path-yes = Yes
path-no = No

usual-same = This test took about the usual time from here: { $expected } in { $count ->
        [one] one earlier test
       *[other] { $count } earlier tests
    }.
usual-slower = Usually { $expected } from here; { $since ->
        [none] now
       *[other] since { $since }
    } { $duration }{ $changes ->
        [none] . Nothing that can be seen on this computer has changed.
       *[other] , and what changed is { $changes }.
    }
change-vpn_on = the VPN
change-vpn_off = that the VPN is off
change-proxy_on = the proxy
change-now_wireless = Wi-Fi in place of a cable
change-weaker_signal = a weaker Wi-Fi signal
change-larger_file = that there is more to download
change-longer_way = a longer way to the site
weekday-1 = Monday
weekday-2 = Tuesday
weekday-3 = Wednesday
weekday-4 = Thursday
weekday-5 = Friday
weekday-6 = Saturday
weekday-7 = Sunday

checkup-all_fine = { -Your } connection { $sure ->
        [high] is
       *[other] looks
    } fine
    .summary = { $count ->
        [one] The site that was tested shows no fault.
       *[other] None of the { $count } sites that were tested shows a fault.
    }{ $sure ->
        [high] { "" }
       *[other] { " " }They sent too little to test the line's speed; name a large file for that.
    }
checkup-just_you = It is { $sure ->
        [high] { "" }
       *[other] { "probably " }
    }at { -your } end
    .summary = The trouble is on the part of the way that every site shares.
checkup-not_you = It is { $sure ->
        [high] { "" }
       *[other] { "probably " }
    }not you
    .summary = The trouble is beyond { -your } own connection.
checkup-open = It is not clear whose trouble this is
    .summary = The probes did not show where, and no other site clears the connection. Name a large file on another site to compare with.
checkup-title = The sites that were tested
checkup-example = The test that shows it best

watch-steady = { $name } took about as long each time: { $title }
watch-always = { $name } failed every time: { $title }
watch-sometimes = { $name } { $trouble ->
        [failed] failed
        [both] failed or was slow
       *[slow] was slow
    } in { $slow } of { $runs } tests: { $title }
watch-hours = { $name } { $trouble ->
        [failed] fails
        [both] fails or is slow
       *[slow] is slow
    } between { $first } and { $last }: { $title }
watch-error-page = An error page came (HTTP { $status })
watch-span = { $count ->
        [one] One test, at { $from }.
       *[other] { $runs } tests from { $from } to { $until }.
    }{ $usual ->
        [none] { "" }
       *[other] { " " }It usually took { $usual }.
    }
watch-slow = { $trouble ->
        [failed] { $failed } of them failed.
        [both] { $failed } of them failed, and in { $slower } it was much slower, typically { $time }.
       *[slow] In { $slower } of them it was much slower, typically { $time }.
    }
watch-outcome = In { $slow }: { $title }.
watch-title = Each test's time
watch-example = One of these tests in full
overview-site = Site
overview-time = Time
overview-result = Result
overview-place = Where
overview-runs = Tests
