# These take the place of their namesakes in the exported page, whose reader did not run the test.

-you = the user
-your = the user's
-Your = The user's
-this = the user's
-This = The user's

owner-you = The user
owner-it_staff = The user's IT staff
owner-provider = The user's network provider

place-this_computer = Computer
    .subject = The user's computer
    .phrase = the user's computer
place-local_network = Wi-Fi or cable
    .subject = The user's Wi-Fi or cable
    .phrase = the user's Wi-Fi or cable
place-wifi = Wi-Fi
    .subject = The user's Wi-Fi
    .phrase = the user's Wi-Fi
place-cable = Cable
    .subject = The user's local network
    .phrase = the user's local network
place-mobile = Mobile network
    .subject = The user's mobile connection
    .phrase = the user's mobile connection
place-line = Line
    .subject = The user's internet line
    .phrase = the user's internet line
place-internet = Internet
    .subject = A link out on the internet
    .phrase = the internet beyond the user's provider
