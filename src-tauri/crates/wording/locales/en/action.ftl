# What the user did in the browser: a sign-in, a click, a Save.

about-action = Timed
    .value = { $kind ->
        [saving] { $name ->
            [none] Saving
           *[other] Saving (“{ $name }”)
        }
       *[clicking] { $name ->
            [none] A click
           *[other] A click on “{ $name }”
        }
    }{ $size ->
        [none] {""}
       *[other] , which sent { $size }
    }
about-sign-in = User
    .yes = Signed in
    .no = Not signed in
action-offered-sign-in = The page offered a sign-in, and was tested without one. If it is slow only when you are signed in, sign in first and test again.
browser-notice-watch = Each test loads the page once, in a browser with a temporary profile. Each time it contacts whatever hosts it names and does whatever it does on any visit.

failure-sign_in_wanted = The site wants a sign-in, so the watch has stopped
    .advice = { $detail } showed its sign-in in place of the page. Start the watch again, and sign in (on the command line, with --sign-in). What it found until now is kept.

cause-slow_upload = Sending takes the time
    .phrase = data that is slow to send
    .summary = The page sends data, and that takes most of the time.
    .next = Give this report to your IT staff.
    .remedy =
        Compare the speed with the line's upload speed, which is often a tenth of its download speed.
        Run “burstscope upload” to an address that may receive filler. It tells a full line, lost packets and a server that reads slowly apart.
        The site: shrink pictures in the browser before sending them, and send only what has changed.
    .check = Save the same thing over a faster line. The time should fall in step; the same time points to the server.
page-slow_upload = The page sends { $size } to { $host } at { $speed }, which takes { $duration }. A browser does not show whether { -your } line or the site sets that speed.
    .next = If that is about your line's upload speed, only a smaller file or a faster line helps. Otherwise give this report to your IT staff.
brief-page-slow_upload = Sending to { $host } takes the time
    .sentence = Sending { $size } at { $speed } takes { $duration }.
