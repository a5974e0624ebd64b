# How whoever fixes it finds the request, and checks the finding. A cause's own expectation is its .check.

log-time = Time
    .value = { $at }, for { $took }
log-message = Wait for its message
log-request = Request
log-server = Reached
log-proxy = Through the proxy
log-timing-alone = Server-Timing, when repeated
log-slowest-step = By the server's own timing, “{ $name }” took { $took }.

command-wireshark = Wireshark filter
    .meaning = Shows this connection alone. Behind NAT, leave the second port out.
command-label = { $where ->
        [server] On the server, or beside it
       *[user] From { -your } network
    }{ $variant ->
        [none] {""}
        [proxy] , through the proxy
        [direct] , without the proxy
        [large] , large pings
        [small] , small pings
       *[other] , over { $variant }
    } ({ $system })
command-upload = It sends as much filler again, which the server may store.
command-proxy = Put the proxy's address in place of PROXY.
command-ping = If no ping at all is answered, that address ignores them, and this shows nothing.

check-same-answer = A run counts only if it shows status { $status }{ $size ->
        [none] {""}
       *[other] {" "}and about { $size }
    }, as the test did.
check-again = Ask for the same address from the same network, and from another. If only the first goes wrong, the cause is on the way and not at the site.
check-probes-loss = Expect some of the pings to be lost. Answers to all of them speak against this.
check-probes-queue = Run this during a transfer. Expect the round trips to rise while the data flows. Steady ones speak against this.
check-in-log = This request cannot be repeated from the report, which has no sign-in, query or body. Find it in the server's log instead. Expect the same status, and about as long a time; a short time there puts the delay outside the server.
check-in-capture = Capture a transfer at the server, and open the file in Burstscope. Expect the same verdict; another one puts the cause in a box between the two.
check-elsewhere = Test again from another network. The same slowness there proves this wrong.
check-without-script = Set the proxy by hand, in place of its script or automatic detection, and test again. The same wait proves this wrong.

remedy-foreign-host = If { $host } is not yours, stop the page from waiting for it: load its files with async, or serve them from your own host. The rest is for whoever runs it.
