# The answer that is read in five seconds. All that stands above its chart must stay under 60 words.

## A cause as the headline. $who is the machine where it sits.
## Without a message here a cause has its title, and without a .sentence the .summary without its .summary-more.
## One that probes have placed has the title that names the place, and only a sentence that holds .anywhere.

who-client = { -This } computer
who-server = The server
who-server-or-proxy = { $site } or a proxy
who-unknown = Something on the way

brief-send_window = { $who } sends too little at a time
    .sentence = It sends { $window }, then waits, which holds it to about { $ceiling }.
brief-receive_window = { $who } takes too little at a time
    .sentence = It accepts { $window } at once, so nothing goes faster than { $ceiling }.
brief-no_window_scaling = A network setting is switched off
    .sentence = Without window scaling, nothing goes faster than { $ceiling } over this distance.
brief-http2_window = An HTTP/2 setting lets too little through
    .sentence = Only about { $window } may travel at once, so nothing goes faster than { $ceiling }.
brief-receiver_stall = { $who } is not keeping up
    .sentence = It stopped taking data for { $duration } in all, while the network stood ready.
brief-sender_pacing = { $who } sends slowly by itself
    .sentence = { $duration ->
        [none] It sends at { $speed }, though the network could carry more.
       *[other] It holds small messages back { $count } times, for { $duration } in all.
    }
brief-link_capacity = The line is at its full speed
    .anywhere = It carries about { $line }, which is a limit and not a fault.
brief-packet_loss =
    .anywhere = { $loss } of the data is sent twice, and each loss slows it.
brief-server_wait = { $who } is slow to answer
    .sentence = It was silent for { $duration }, of which distance explains only { $expected }.
brief-slow_tls = Securing the connection to { $site } is slow
brief-slow_dns = Looking up { $site } is slow
brief-redirects = { $site } redirects before it answers
brief-connect_retry = { $site } did not answer at first
    .sentence = The request to connect had to be repeated, after { $duration }.
brief-ipv6_fallback = { $site } does not answer over IPv6
    .sentence = IPv6 was tried in vain for { $duration }, before IPv4 worked.
brief-policer =
    .sentence = Something on the way allows { $speed }, and throws the rest away.
brief-middlebox =
    .sentence = { $rounds ->
        [none] Something like a virus scanner or web filter took { $duration } over it.
       *[other] Something like a firewall damages the connection, so the data took { $duration }.
    }
brief-vpn_detour =
    .sentence = The way to its far end takes { $duration } of every round trip's { $rtt }.
brief-busy_line = Other traffic is filling the line
    .sentence = Every answer waited about { $queue } behind other traffic, such as a backup or somebody's download.

## The same in a page, where $host is at fault.

brief-never-drawn = { $fullness ->
        [full] The page never finishes loading
       *[other] The page never shows its content
    }
    .sentence = { $cause ->
        [unexplained] No request failed in the { $total } that it was watched, so its own scripts may have stopped on an error.
       *[other] { $why }.
    }
brief-page-blocked_host = The page waits for { $host }, which never answers
    .sentence = It is blocked or down, and the browser waits { $duration } for it.
brief-page-failed_request = A request to { $host } fails and holds the page up
brief-page-slow_transfer = A file from { $host } arrives very slowly
    .sentence = { $size } from it come at only { $speed }, and the page waits { $duration } for that.
brief-page-script_time = { $factor ->
        [none] The page's scripts keep the browser busy
       *[other] { -This } computer is too busy to run the page quickly
    }
brief-page-server_wait = { $who } is slow to answer
brief-page-request_chain = The page asks for one thing after another
    .sentence = { $count } requests, mostly to { $host }, each wait for the one before: { $duration } in all.
brief-page-connection_limit = Requests to { $host } stand in a queue
    .sentence = It takes only six at a time, so the rest queue for { $duration } in all.
brief-page-far_host = { $host } is far away
    .sentence = Each trip there and back takes { $rtt }, and the page needs many in a row.
brief-page-not_compressed = { $host } sends its text uncompressed
    .sentence = Its { $size } of scripts, styles and data could be a third of that.
brief-page-not_cached = Every visit fetches the same files again
    .sentence = A second visit still waits { $duration } for files from { $host } that could have been kept.
brief-page-slow_dns = Looking up { $host } is slow
brief-page-slow_tls = Securing the connection to { $host } is slow
brief-page-connect_retry = { $host } did not answer at first

brief-possibly = Possible cause: { $headline }
brief-upload = Upload: { $headline }
brief-minor = A small delay: it costs { $cost }.
brief-second = Second fault, { $cost }: { $headline }.
brief-other-side = { $name }: { $title }.
brief-left-open = It then stayed silent for { $duration }. If it never finished, the server stopped sending.
brief-on-the-way = On the way there, { $cost }: { $headline }.

## No fault

brief-healthy = { $small ->
        [yes] Only small delays on { $site }
       *[no] No fault found on { $site }
    }
    .far = The time for { $site } goes on distance
    .long = No one delay explains the time for { $site }
brief-both-healthy = { $small ->
        [yes] Only small delays on both sites
       *[no] No fault found on either site
    }
brief-scope = { $scope ->
        [page] One page load was tested, but not what happens when you click, nor other times of day.
        [action] One action was tested, but not other actions, nor other times of day.
        [small] One small file was tested, too small to show how fast a large one would come.
        [upload] One upload was tested, but not downloads, whole pages or other times of day.
       *[download] One download was tested, but not whole pages, uploads or other times of day.
    }
brief-circumstance = { $reason ->
        [size] { $slow } only has more to send
        [distance] { $slow } is only farther away
       *[other] { $slow } is slower, but has no fault
    }
    .sentence = It took { $amount } longer than { $fast }, mostly because of { $phrase }.
brief-fixed = The later test no longer loses time to { $reason }.

## Who, and what next

owner-heading = { $tone ->
        [limit] Who could speed it up
       *[other] Who can fix it
    } · { $confidence ->
        [high] certain
        [medium] likely
       *[low] unsure
    }
    .plain = Who can fix it
owner-of-site = The people who run { $site }
owner-still-slow = Still slow for you?
owner-next = What next
step-label-send = Send them this report
step-label-share = Send this report
step-label-test_again = Test again
step-label-sign_in = Sign in and test
step-label-company_login = Use my company sign-in
step-label-follow = Test where it leads
step-label-change_upload = Change the upload
step-label-edit_address = Change the address
step-label-larger_file = Test a larger file
step-label-new_test = Test the site now
step-label-load_page = Load the whole page
step-label-record_action = Record the slow click
step-label-watch = Watch it over time
step-label-test_request = Test that request by itself


## The bars

bar-fixed = Once fixed
bar-about = about { $amount }
bar-second-visit = Second visit
bar-usual = Usually
bar-before = Before
bar-after = After
bar-untested = Not tested
bar-failed = Failed after { $amount }
bar-for-size = { $amount } for { $size }

## The chart that proves it

proof-bursts = Data { $sender ->
        [client] sent
       *[other] received
    } in each round trip
proof-speed = { $sender ->
        [client] Upload
       *[other] Download
    } speed over time
proof-sequence = Data { $sender ->
        [client] sent
       *[other] received
    } so far
proof-phases = Where the { $total } went
proof-hosts = What the page waited for, { $total } in all
proof-difference = Where the difference of { $total } comes from
proof-trail = What was asked for, and what came
proof-hops-loss = Probes lost, up to each router
proof-hops-queue = Round trip to each router while the data flowed
proof-hops-standing = Round trip to each router, with only the other traffic running
proof-hops-distance = Round trip to each router

key-window = Never more than { $window }
    .mostly = Held to about { $window }
key-rate = Held to { $rate }
key-line = The line is full at { $line }
key-grows = Grows to { $size } a round trip
key-peak = { $name }: { $size }
key-losses = { $loss ->
        [none] A lost packet stops the data
       *[other] { $loss } lost, and each loss slows it down
    }
key-pause = Stopped for { $duration } in all
key-cost = { $cost } lost here
    .partly = Part of the delay is here
key-failed = It stopped here
key-silent = No answer for { $duration }
key-waited = Waited { $duration } for the answer
key-hop = { $sign ->
        [loss] Loss
       *[other] Delay
    } begins here
row-hop = { $hop }. { $part }
row-probes-lost = { $lost } of { $sent }
row-other-hosts = Other hosts
row-asked = Asked for
row-came = { $status ->
        [none] Came instead
       *[other] Came instead, with status { $status }
    }
    .what = { $kind ->
        [sign_in_form] A sign-in form
        [password] A request for a password
        [company_login] A request for a company sign-in
        [denied] A refusal
        [missing] “No such page”
        [busy] “Too busy”
        [server_error] The server's error page
        [proxy_block] The proxy's block page
        [proxy_password] The proxy's request for a password
        [proxy_error] The proxy's error page
        [bot_check] A check for robots
        [forwarding] A page that only forwards
        [captive_portal] The network's own login page
        [too_large] “Too large”
        [unread] An answer before the data was taken
        [wrong_method] “Not with this method”
       *[other] A refusal
    }
row-redirected = Sent on to

## What was not looked at

unseen-page = The scripts, pictures and data that a whole page waits for.
unseen-clicks = What happens after a click in the page.
unseen-large = How fast a large file would be.
unseen-uploads = Uploads, such as saving a file to the site.
unseen-downloads = Downloads from the site.
unseen-path = The routers on the way.
unseen-times = Other times of day, and other computers.

## Who ran it

about-address = Address
about-file = File
about-when = Tested
about-name = By
about-location = At
