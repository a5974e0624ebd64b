cause-slow_login = Signing in is slow
    .phrase = a slow company login
    .summary = The automatic company login took { $duration }, before the real request was even sent.
    .summary-more = { $party ->
        [server] The site was slow over each step of it.
       *[other] The time went on waiting for the company's domain controller or proxy.
    }
    .next = { $party ->
        [server] Send this report to the site's administrator.
       *[other] Test again: a ticket is kept for hours, so only the first visit should wait. If it stays slow, give this report to your IT staff.
    }
    .remedy = { $party ->
        [server]
            Check the server's load, and how quickly it reaches its domain controller.
            Register the site's service name (setspn -S HTTP/NAME ACCOUNT), so that Kerberos is used: NTLM takes a round trip more on every connection.
       *[other]
            Check that the computer is given a nearby domain controller (Windows: nltest /dsgetdc:DOMAIN), and that none in DNS is dead.
            Check that port 88 is open to it, over TCP and UDP, on the VPN too.
            If the ticket came quickly, check the proxy's login helpers and its load.
    }
    .check = Look this sign-in up, by its time, in the logs of the domain controller and of whoever asked for it. If both were prompt, the delay is on the way to them.

caveat-own_certificate_check = Burstscope's own check of the certificate took { $duration }, most likely to ask online whether it was revoked. Browsers mostly do not, so that time is in the total but is nobody's fault.
