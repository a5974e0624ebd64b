browsing-notice = Burstscope will load this page in a browser
    .why = A page is often slow because of a script, a picture or data that it waits for, and only a browser shows that.
    .hosts = The page contacts whatever hosts it names, advertisers and counters included, as on any visit.
    .profile = Your installed Edge or Chrome is started with a temporary profile, which is deleted afterwards. Your own tabs, passwords and history are not touched.
    .security = Security software may note that another program controls the browser.
    .once = Once you agree, you will not be asked again.
    .agree = Load the page
    .decline = Only download it
browsing-starting = Starting the browser…
browsing-cold = Loading the page…
browsing-warm = Loading it again, from the cache…
browsing-without_host = Loading it again without { $host }, to see whether that is the cause…
browsing-alone = Testing the request to { $host } by itself…
browsing-signing_in = Sign in in the browser that has opened
    .text = Sign in as you always do. Burstscope then loads the page again and measures that. It saves neither your password nor your session.
    .button = Measure now
    .hint = Press this if the test does not go on by itself, or if no sign-in is needed.
browsing-preparing = Get ready in the browser that has opened
    .text = Sign in if you need to, and go to where the slow step begins. Then come back here.
    .button = Start recording
    .hint = Nothing is measured until you press this.
browsing-recording = Recording: do the slow step now
    .text = Click in the browser as you always do, and wait for the result. Then come back here.
    .button = Done
    .hint = If you click several times, the click that took longest is explained.
browsing-requests = { $count ->
        [one] 1 request
       *[other] { $count } requests
    }
load-whole-page = Load the whole page
sign-in-first = Sign in first
record-action = Record an action
    .meaning = For when the page opens well, but a click in it is slow.
