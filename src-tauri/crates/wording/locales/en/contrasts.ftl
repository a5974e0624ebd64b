# The same test with one thing changed.

so-far = So far: { $total }. { $title }. Ctrl-C ends the test with this.
waiting-for = Waiting for { $host }
contrasting = Trying another way to the site
way-address = { $which ->
        [usual] At the server { $address }
       *[other] At another server ({ $address })
    }
way-family = Over { $family }
way-quic = { $which ->
        [usual] Over HTTP/3
       *[other] Without HTTP/3
    }
way-site = { $which ->
        [usual] From this site
       *[other] From { $host }
    }
contrast-headline = { $other } it takes { $quick } instead of { $slow }
contrast-quicker = The two ways were tested in turns, and one was much quicker each time. On the slow way, the delay looks like { $cause ->
        [link_capacity] a narrow link
       *[other] { $symptom }
    }.
contrast-alike = { $other } it was not reliably quicker.
contrast-site = { $other }, as much data would have come in { $quick }, against { $slow } here.
proof-turns = The two ways, tested in turns

cause-slow_address = One of the site's addresses is much slower than another
    .phrase = a slow address
    .summary = { $party ->
        [server] The site has several servers, and { -your } computer was sent to a slow one.
       *[other] The site can be reached over IPv6 and over IPv4, and { -your } computer takes the slow way.
    }
    .next = { $party ->
        [server] Send this report to the site's administrator. It names the slow address.
       *[other] Give this report to your IT staff, who can make this computer take the quick way, or ask the provider to mend the slow one.
    }
    .remedy =
        One server of several: take its address out of DNS or out of the load balancer, and compare its load and settings with the others'.
        One family: look for a tunnel, a smaller MTU or a filter on that family's route. Until it is mended, prefer the other family on this network.
    .check = Test the site with each of the two addresses, from here and from another network. A slow server is slow from everywhere; a slow route is not.
cause-slow_quic = The page is much slower over HTTP/3
    .phrase = a slow HTTP/3
    .summary = The browser uses HTTP/3 (QUIC) for this site, and something on the way slows that down.
    .next = Give this report to your IT staff, who can turn HTTP/3 off in the browser, or ask the provider why it is slow.
    .remedy =
        Look for a rate limit or flood protection on UDP port 443, in the firewall, the VPN and at the provider.
        Until it is mended, set the browser policy QuicAllowed to false, or refuse UDP port 443 outright so that browsers use TCP at once.
    .check = Turn QUIC off in the browser's flags (enable-quic) and load the page. It should be quick; the same time proves this wrong.
