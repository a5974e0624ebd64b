# Loading a page in the installed browser.

-record-it = To test the whole page, record it in your own browser and open that file in Burstscope. Chrome and Edge record at chrome://net-export. Firefox and Safari save a HAR from the Network tab of their developer tools.

failure-no_browser = No Edge, Chrome or Chromium was found
    .advice = Without one, only the page's own address is downloaded, and not the scripts, pictures and data that it waits for.
    .advice-more = { -record-it } Looked for: { $detail }
failure-browser_forbidden = Your organisation does not let Burstscope use the browser
    .advice = The policy { $detail } forbids it, so only the page's own address is downloaded, and not the scripts, pictures and data that it waits for.
    .advice-more = { -record-it }
failure-browser_failed = The browser stopped working
    .advice = It did not start, or crashed ({ $detail }).
    .advice-step = Try again.
    .advice-more = { -record-it }
failure-browser_closed = The browser was closed before the test ended
    .advice = Run the test again, and leave the browser's window open.
    .advice-more = Burstscope closes it when it is done.
failure-page_forbidden = Your organisation's browser does not open this page
    .advice = A policy blocks { $detail } in the browser, or allows it only over HTTPS.
    .advice-ask = If you need it, ask your IT staff.
failure-certificate_choice = The site asks you to choose a certificate
    .advice = { $detail } asks the browser for one of your certificates, and nobody was there to choose it.
    .advice-more = Test again and sign in first (--sign-in). The browser is then shown, and asks you.
failure-nothing_recorded = Nothing was recorded
    .advice = The page asked for nothing and did no long work during the recording.
    .advice-more = Start it first, and then do the slow thing in the browser that Burstscope opened.

caveat-only_document = This address is a page, and only its own text was downloaded.
    .more = The scripts, pictures and data that a browser also waits for were not tested.
caveat-not_a_page = This address is a file and not a page, so it was tested as one download.
caveat-sign_in_page = What came looks like a sign-in form or a check for robots.
    .more = If so, the page behind it was not tested: test again and sign in first.
caveat-signed_in = Measured after signing in, with that session's cookies and an empty cache.
caveat-page_dialogs = The page opened { $count ->
        [one] a message box, which was
       *[other] { $count } message boxes, which were
    } closed at once. A person would have had to answer first.
caveat-page_pop_ups = The page tried to open { $count ->
        [one] another window, which is
       *[other] { $count } other windows, which are
    } not part of the test.
caveat-page_download = The page started a download, which was refused and is not part of the test.

browser-notice = The page is loaded several times, in a browser with a temporary profile; an address with a token only once. Each time it contacts whatever hosts it names and does whatever it does on any visit.
browser-stage-starting = Starting the browser
browser-stage-cold = Loading the page
browser-stage-over_http3 = Loading it over HTTP/3, as your own browser would
browser-stage-contrast = Loading it another way, to compare
browser-stage-warm = Loading it again, from the cache
browser-stage-without_host = Loading it without { $host }
browser-stage-alone = Testing the slow request by itself
browser-stage-signing_in = Sign in in the browser that has opened. The test goes on by itself, or when you press Enter here.
browser-stage-preparing = In the browser that has opened, go to where the slow step begins. Then press Enter here.
browser-stage-recording = Recording. Do the slow step in the browser, wait for its result, and then press Enter here.
