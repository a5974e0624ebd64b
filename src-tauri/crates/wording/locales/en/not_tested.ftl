# What came in place of the site. Each has a title, what came, and the next step.
# $host is who answered, if that is not the host that was asked; $to is where a page forwards; both may be "none".

cause-not_tested = The site itself was not tested
    .phrase = something other than the site
    .summary = Something else came in its place, so the times say nothing about the site.
    .next = Open the address in a browser to see what comes, and test again.
    .remedy = Test as a page and sign in, or paste the request from the browser's "Copy as cURL".
    .check = Open the address in a private window of a browser. If the real content comes at once, this is wrong.

instead-sign_in_form = Not tested: a sign-in form came
    .summary = { $host ->
        [none] The site wants { -you } to sign in first.
       *[other] The site sent { -you } to { $host } to sign in.
    } Only that form was measured.
    .next = Sign in through the browser, or paste the request from a browser where you are signed in.
    .remedy = From a terminal: burstscope page URL --sign-in, or paste the browser's "Copy as cURL" in place of the address.
instead-password = Not tested: the site wants a sign-in
    .summary = The site refused to answer without one (HTTP { $status }). Only that refusal was measured.
    .next = Sign in through the browser, or paste the request from a browser where you are signed in.
    .remedy = From a terminal: burstscope page URL --sign-in, or paste the browser's "Copy as cURL" in place of the address.
instead-company_login = Not tested: the site wants { -your } company sign-in
    .summary = The site asked who is there (HTTP { $status }). A company sign-in goes to a site only with permission.
    .next = If you trust this site, test again with your company sign-in (--negotiate).
    .remedy = An administrator can list the hosts that may get a ticket in the preset file.
instead-no_certificate = Not tested: the site wants a client certificate
    .summary = It lets in only those who show a certificate of their own. Only that refusal was measured.
    .next = Give yours (--cert, or --system-cert on Windows and macOS), or ask your IT staff for one.
    .remedy = The server's settings say which issuers it accepts (nginx: ssl_client_certificate).
instead-wrong_certificate = Not tested: the client certificate was refused
    .summary = It may have expired, or come from an issuer that the site does not trust.
    .next = Try another certificate, or ask your IT staff.
    .remedy = The server's log says why the certificate did not verify.
instead-denied = Not tested: access was refused
    .summary = The site, or a filter on the way, refused the request (HTTP { $status }). Only that refusal was measured.
    .next = If it opens in your browser, sign in through the browser or paste the request. If not, ask for access.
    .remedy = The server's log shows whether the request arrived, and which rule refused it.
instead-missing = Not tested: there is no such page
    .summary = The site has nothing at this address (HTTP { $status }). Only its error page was measured.
    .next = Correct the address, best by copying it from the browser, and test again.
    .remedy = Some sites also answer so to someone who is not signed in: paste the browser's "Copy as cURL".
instead-used_up = Not tested: the link may be used up
    .summary = The site has nothing at this address now (HTTP { $status }). It may be a one-time link that was opened before, perhaps by an earlier test.
    .next = Get a fresh link, and test that once.
    .remedy = The server's log shows when the link was first opened.
instead-wrong_password = Not tested: the password was refused
    .summary = The site did not accept the password or token that was sent (HTTP { $status }). Only that refusal was measured.
    .next = Correct it and test again. Too many wrong tries may lock the account.
    .remedy = The server's log says why the login was refused.
instead-busy = Not tested: the site turned the request away
    .summary = It is overloaded, under maintenance or limiting requests (HTTP { $status }). Only its error page was measured.
    .next = Test again in a few minutes. If it stays, tell the people who run the site.
    .remedy = Look for rate limits, full worker pools and failed health checks at the time of this test.
instead-server_error = Not tested: the site answered with an error
    .summary = It failed to produce the page (HTTP { $status }). Only its error page was measured.
    .next = Test again. If the error stays, tell the people who run the site.
    .remedy = Look in the server's error log at the time of this test. With 502 or 504, a gateway got no good answer from the server behind it.
instead-proxy_block = Not tested: a filter blocks this site
    .summary = A proxy or web filter answered in the site's place, and refused to let the request through.
    .next = If you need this site, ask your IT staff to allow it.
    .remedy = The proxy's log names the rule or category that matched at the time of this test.
instead-proxy_password = Not tested: the proxy wants a user name and password
    .summary = The proxy let nothing through without them, or did not accept those that it was given.
    .next = Give them with the proxy, as user:password@proxy:port, and test again.
    .remedy = The proxy's log says whether a login arrived, and why it was refused.
instead-proxy_error = Not tested: the proxy could not reach the site
    .summary = A proxy answered with its own error page (HTTP { $status }).
    .next = Check the address. If it is right, tell your IT staff.
    .remedy = On the proxy, check that the site's name resolves and that its port can be reached.
instead-bot_check = Not tested: a check for robots came
    .summary = The site wants proof that a person is asking. Only that check was measured.
    .next = Pass the check in the browser and test the page there, or paste the request from your browser.
    .remedy = From a terminal: burstscope page URL --sign-in. The site can also exempt this network from its check.
instead-forwarding = Not tested: this address only leads on
    .summary = { $to ->
        [none] It sends a browser on to another address.
       *[other] It sends a browser on to { $to }.
    } Only that first step was measured.
    .next = Test the address at which your browser ends up, or test this one as a page.
    .remedy = From a terminal: burstscope page URL follows it as a browser does. An upload never follows to another address.
instead-captive_portal = Not tested: the network wants a login first
    .summary = This network seems to have answered with its own login page instead of the site.
    .next = Sign in to the network with a browser, then test again.
    .remedy = A captive portal can only step into plain HTTP, so open an http:// address to get its login page.
instead-too_large = Not tested: the site refused this size
    .summary = It takes no upload this large (HTTP { $status }), so the speed was not measured.
    .next = Test with a smaller size. If you need to send this much, ask the site to raise its limit.
    .remedy = nginx: client_max_body_size. Apache: LimitRequestBody. IIS: maxAllowedContentLength. A proxy may have a limit of its own.
instead-wrong_method = Not tested: this address takes no such request
    .summary = The site does not allow this kind of request here (HTTP { $status }). Only that refusal was measured.
    .next = Correct the address. For an upload, try the other method, PUT or POST.
    .remedy = The browser's developer tools show the address and method that the page itself uses.
instead-unread = Not tested: the site did not take the data
    .summary = It answered before the upload had arrived, so the speed was not measured.
    .next = Correct the address to one that really accepts uploads.
    .remedy = The browser's developer tools show the address and method that the page itself uses.
instead-refused = Not tested: the site refused the request
    .summary = It answered with error { $status }. Only that refusal was measured.
    .next = Correct the address, or paste the request from your browser.
    .remedy = The server's log says what was wrong with the request.
