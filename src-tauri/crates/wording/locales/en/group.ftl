# Who else has it. $slow of $all tests are slow.

## A factor: its row in the chart, the headline, what its people do, whom else to ask, and what to do about it.

factor-vpn =
    .lane = { $value ->
        [none] Through the VPN
       *[other] Through the VPN { $value }
    }
    .title = { $value ->
        [none] { $site } is slow through the VPN
       *[other] { $site } is slow through one of the VPNs
    }
    .have = go through the VPN{ $value ->
        [none] {""}
       *[other] {" "}{ $value }
    }
    .ask = does not use that VPN
    .advice = Pass this to whoever runs the VPN. Routing { $site } outside it should spare these people.
factor-proxy =
    .lane = { $value ->
        [none] Through a proxy
       *[other] Through the proxy { $value }
    }
    .title = { $value ->
        [none] { $site } is slow through the proxy
       *[other] { $site } is slow through one of the proxies
    }
    .have = { $value ->
        [none] go through a proxy
       *[other] go through the proxy { $value }
    }
    .ask = does not use that proxy
    .advice = Pass this to whoever runs the proxy. Letting { $site } bypass it should spare these people.
factor-ipv6 =
    .lane = With IPv6
    .title = { $site } is slow over IPv6
    .have = use IPv6
    .ask = has only IPv4
    .advice = Pass this to your network's staff and to the site. If other sites are quick over IPv6, it is the site's to fix.
factor-address =
    .lane = At { $value }
    .title = One of the servers of { $site } is slow
    .have = reach the site at { $value }
    .ask = reaches another of the site's addresses
    .advice = Pass this to the people who run { $site }. They can repair { $value }, or take it out of DNS.
factor-wifi =
    .lane = On Wi-Fi
    .title = { $site } is slow over Wi-Fi
    .have = are on Wi-Fi
    .ask = is on a cable
    .advice = Have them use a cable, and pass this to whoever runs the Wi-Fi.
factor-location =
    .lane = { $value }
    .title = { $site } is slow from “{ $value }”
    .have = are at “{ $value }”
    .ask = is somewhere else
    .advice = Pass this to whoever runs the network at “{ $value }”.
factor-resolver =
    .lane = With the DNS server { $value }
    .title = { $site } is slow with one DNS server
    .have = use the DNS server { $value }
    .ask = uses another DNS server
    .advice = Pass this to whoever runs that DNS server.
factor-direct =
    .lane = Without a VPN or proxy
    .title = { $site } is slow without the VPN or proxy
    .have = go to the site directly
    .ask = goes through the VPN or proxy
    .advice = Have them use the VPN or proxy for now, and pass this to the site and to their provider.
factor-hours =
    .lane = { $value }
    .title = { $site } is slow at one time of day
    .have = tested within { $value }
    .ask = can test at another time of day
    .advice = Pass this to the people who run { $site }, and ask them and your network's staff what runs at that time.

group-split = The { $slow-with } who are slow all { $have }; { $count ->
        [one] the one who is quick does
       *[other] the { $without } who are quick do
    } not.
    .partly = Of the { $with } who { $have }, { $slow-with } are slow, against { $slow-without } of the { $without } others.

## The answers

group-shared = { $title }
    .sentence = { $split }
    .advice = { $advice }
group-site = { $site } itself is slow
    .sentence = { $slow } of { $all } tests are slow, and share this: { $cause }.
    .advice = Pass this to the people who run { $site }, with one of the slow reports.
group-all_alike = { $slow } of { $all } are slow in the same way
    .sentence = { $cause }. { $have ->
        [none] All may be on one network, so it could be that network or the site.
       *[other] They all { $have }, so it could be that or the site.
    }
    .advice = Ask somebody who { $ask ->
        [none] is on another network
       *[other] { $ask }
    } to test.
group-only_one = Only { $who } has it
    .sentence = { $site } is slow for that one person, and quick for the others: { $cause }.
    .advice = Open that report in the table. It says who can fix it.
group-same_cause = { $slow } of { $all } are slow, and nothing sets them apart
    .sentence = Most have the same trouble: { $cause }.
    .advice = Ask a slow and a quick person to test at the same moment. If both are then alike, it comes and goes.
group-different_causes = { $slow } of { $all } are slow, for different reasons
    .sentence = No VPN, proxy, place, server or time of day sets the slow ones apart.
    .advice = Take them one at a time. Each report says who can fix it.
group-none_slow = { $site } is slow for nobody here
    .sentence = The { $all } tests typically took { $quick-time }.
    .advice = Ask whoever complains to test at the moment when it is slow.
group-too_few = { $slow } of { $all } { $count ->
        [one] is
       *[other] are
    } slow, which is too few to tell why
    .sentence = { $split ->
        [none] It takes several people's tests to show what the slow ones share.
       *[other] { $split } That may be chance.
    }
    .advice = { $ask ->
        [none] Ask a colleague beside the slow user to test, and somebody on another network.
       *[other] Ask two more people who { $have } to test, and somebody who { $ask }.
    }

## Beside the answer

group-times = The slow tests typically took { $slow-time }, and the others { $quick-time }.
group-alongside = The same people also { $list }, so that may be the reason instead.
group-one-cause = The slow reports all say: { $cause }.
group-failed = { $count ->
        [one] One test failed, and counts
       *[other] { $count } tests failed, and count
    } as slow.
group-uncounted = { $count ->
        [one] One test is not counted, since it
       *[other] { $count } tests are not counted, since they
    } measured something else.
group-unread = These files could not be read: { $list }.
group-and-more = { $named } and { $more } more
group-cause = { $cause } ({ $slow })
group-no-fault = Slow, with no fault found
group-other-test = Not counted: { $kind ->
        [page] a page
        [action] an action
        [upload] an upload
       *[download] a download
    } at { $site }
group-lane =
    .others = The others
    .unknown = Not known
    .slow = Slow
    .quick = Quick
group-column =
    .who = Who
    .where = Where
    .route = Route
    .when = When ({ $zone })
    .time = Took
    .cause = Cause
