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
browsing-over_http3 = Loading it over HTTP/3, as your own browser would…
browsing-contrast = Loading it another way, to compare…
browsing-waiting = The page is waiting for { $host }…
browsing-warm = Loading it again, from the cache…
browsing-without_host = Loading it again without { $host }, to see whether that is the cause…
browsing-alone = Testing the request to { $host } by itself…
browsing-signing_in = Sign in in the browser that has opened
    .text = Sign in as you always do. Burstscope then loads the page again and measures that. You stay signed in for its tests until you close it, and nothing of that is saved.
    .button = Measure now
    .hint = Press this if the test does not go on by itself, or if no sign-in is needed.
browsing-preparing = Get ready in the browser that has opened
    .text = Sign in if it asks you to. Then get as far as the last click before the wait, and come back here without making that click.
    .button = Start recording
    .hint = Nothing is measured until you press this.
browsing-recording = Recording: { $kind ->
        [saving] save now
       *[clicking] { $name ->
            [none] make the slow click now
           *[other] click “{ $name }” now
        }
    }
    .text = Do it in the browser as you always do, and wait until the result is there. Then come back here.
    .button = Done
    .hint = If you click several times, the click that took longest is explained.
browsing-requests = { $count ->
        [one] 1 request
       *[other] { $count } requests
    }
load-whole-page = Load the whole page
sign-in-first = Sign in first
test-opening = Test opening the page
record-action = Record an action
    .meaning = For when the page opens well, but a click in it is slow.
