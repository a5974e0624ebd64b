# $detail is the name, address or system message concerned.

failure-bad_address = That is not a web address
    .advice = { $detail ->
        [port] The port, after the colon, must be a number up to 65535.
        [login] It is not clear where its password ends.
        [words] It has other text around it.
        [gap] A secret was taken out of it where it has “...”.
       *[other] Type it like example.org/file.zip, or paste it from your browser.
    }
    .advice-more = { $detail ->
        [login] In a password, write / as %2F, ? as %3F and # as %23.
        [words] Paste the address alone, or one whole request from the browser's “Copy as cURL”, “Copy as PowerShell” or “Copy as fetch”.
        [gap] Copy the whole address from where it came.
       *[other] {""}
    } { $detail ->
        [login] If it has no password, write @ as %40.
       *[other] {""}
    }
failure-unsupported_scheme = Only http and https can be tested
    .advice = The address begins with “{ $detail }:”.
    .advice-more = If it is a capture file, open it as one.
failure-bad_ca_file = The certificate file cannot be used
    .advice = It must hold certificates in PEM or DER form.
    .advice-more = { $detail }
failure-bad_header = A request header cannot be used
    .advice = Write it as “Name: value”, on one line.
    .advice-more = { $detail }
failure-private_address = A public page pointed to a private address
    .advice = { $detail } was not contacted.
    .advice-more = Type it in yourself if you mean to test it.
failure-no_such_name = There is no site by that name
    .advice = Check the spelling of { $detail }.
    .advice-more = An internal site may need the office network or VPN.
failure-dns_failed = The name could not be looked up
    .advice = No DNS server answered for { $detail }.
    .advice-ask = Check that you are online; if you are, tell your IT staff.
failure-refused = The server refused the connection
    .advice = Nothing is listening at { $detail }.
    .advice-more = Check the port; the site may be down.
failure-unreachable = There is no route to the server
    .advice = This computer has no way to reach { $detail }.
    .advice-more = Check your network connection and VPN. On a Mac, a server on your own network also needs Burstscope allowed under System Settings, Privacy & Security, Local Network.
failure-connect_timeout = The server did not answer
    .advice = Connecting to { $detail } timed out.
    .advice-more = The site may be down, or a firewall may be blocking it.
failure-certificate_untrusted = The site's certificate is not trusted
    .advice = This computer does not know who issued the certificate of { $detail }.
    .advice-more = The site may be set up wrongly, or a filter or Wi-Fi login page may be in the way.
    .advice-ask = Ask your IT staff.
failure-certificate_too_long = macOS refuses the site's certificate
    .advice = The certificate of { $detail } is valid for longer than macOS allows, which is 825 days for a company's own.
    .advice-more = Safari refuses it too, though Chrome and Edge may not. To test a download, give its issuer's certificate (--ca-file).
    .advice-ask = Ask whoever runs the site for a certificate with a shorter life.
failure-certificate_expired = The site's certificate has expired
    .advice = The certificate of { $detail } is not valid today.
    .advice-more = Check this computer's date; if that is right, the site must renew it.
failure-certificate_wrong_name = The certificate is for another site
    .advice = It does not name { $detail }.
    .advice-step = Check the address.
    .advice-more = On public Wi-Fi, a login page may be in the way.
failure-tls_failed = A secure connection could not be set up
    .advice = The server may not speak https on this port, or only with ciphers that Burstscope lacks.
    .advice-step = If a browser opens it, test it as a page.
    .advice-more = ({ $detail })
failure-tls_timeout = Securing the connection timed out
    .advice = { $detail } accepted the connection and then fell silent.
    .advice-more = It may be overloaded, or large packets may be vanishing on the way, as with some VPNs.
failure-no_response = The server never began its answer
    .advice = { $detail } was sent the request, but its answer was still not under way when time ran out.
    .advice-ask = If other sites work, tell the site's administrator.
failure-closed_early = The server hung up without answering
    .advice = { $detail } closed the connection after the request.
    .advice-more = The site, or a filter on the way, may be refusing it.
failure-bad_response = The server's answer made no sense
    .advice = It was not valid HTTP, or over HTTP/2 its headers were too large.
    .advice-more = ({ $detail })
failure-headers_too_large = The server's headers are too large
    .advice = They are far beyond what sites usually send.
    .advice-more = The site must send fewer, or smaller cookies.
failure-redirect_loop = The site redirects in a loop
    .advice = It kept sending the request on, last to { $detail }, though its cookies were sent back.
    .advice-more = It may need a login; otherwise the site must fix it.
failure-too_many_redirects = The site redirects too often
    .advice = It was still sending the request on after { $detail } redirects, where browsers give up too.
    .advice-more = The site must fix it.
failure-bad_redirect = The site redirects to something that is not a web address
    .advice = It pointed to “{ $detail }”.
failure-body_reset = The connection was reset during the download
    .advice = { $detail }, or a firewall on the way, broke it off.
    .advice-more = What was measured until then is shown.
failure-body_cut_short = The download ended early
    .advice = { $detail } closed the connection before sending all that it had promised.
    .advice-more = What was measured until then is shown.
failure-connection_lost = The connection was lost
    .advice = { $detail } could no longer be reached.
    .advice-step = Wi-Fi or a VPN may have dropped, or the server gone down; check your connection and test again.
    .advice-more = What was measured until then is shown.
failure-bad_proxy = The proxy's address cannot be used
    .advice = Write it as http://host:port, https://host:port or socks5://host:port.
    .advice-more = { $detail }
failure-proxy_unreachable = The proxy did not answer
    .advice = { $detail } could not be reached, or is not a proxy of that kind.
    .advice-ask = Check the proxy settings, or ask your IT staff.
failure-proxy_login = The proxy wants a user name and password
    .advice = Give them with the proxy, as user:password@{ $detail }.
    .advice-step = If you did, they were not accepted.
    .advice-more = If it usually lets you through unasked, this computer has no Kerberos ticket: log in again.
failure-proxy_scheme = The proxy wants a kind of login that Burstscope lacks
    .advice = It asks for { $detail }.
    .advice-more = Burstscope speaks Negotiate, NTLM, Digest and Basic.
    .advice-ask = Ask your IT staff for an exception, or test the site as a page.
failure-proxy_refused = The proxy would not connect to the site
    .advice = It answered “{ $detail }”.
    .advice-ask = The site may be blocked or down; ask your IT staff.
failure-cancelled = The test was cancelled
    .advice = What was measured until then is shown.
failure-file_unreadable = The file cannot be read
    .advice = { $detail }
failure-not_a_file = This is a folder, a pipe or a device
    .advice = Save the capture as an ordinary file, and open that.
failure-file_empty = The file is empty
    .advice = Record the capture again, and stop the recording before you copy the file.
failure-file_etl = This is a Windows event trace (.etl), not a packet capture
    .advice = Convert it with “pktmon etl2pcap FILE.etl”, or with etl2pcapng if it came from netsh trace, and open the result.
failure-file_har = This is a browser's HAR log, which holds no packets
    .advice = It has no connections to list.
    .advice-more = Use “burstscope analyze” to see what its page waited for.
failure-file_archive = This is an archive
    .advice = Unpack it, and open the capture inside.
    .advice-more = Only gzip, zstd and lz4 are opened directly.
failure-file_netmon = This is a Microsoft Network Monitor capture
    .advice = Convert it with “editcap -F pcapng”, or save it as pcapng in Wireshark.
failure-file_unknown = This is not a packet capture
    .advice = Burstscope opens pcap and pcapng files, as Wireshark and tcpdump write them, and a browser's HAR files.
failure-file_damaged = The capture is damaged
    .advice = Copy it again in binary mode, or record it anew.
    .advice-more = ({ $detail })
failure-file_link_type = The capture is of a kind of network that Burstscope cannot read
    .advice = Its link type is { $detail }.
    .advice-more = Capture on the Ethernet, Wi-Fi or VPN interface instead.
failure-only_quic = The capture holds only QUIC (HTTP/3)
    .advice = QUIC shows only its speed and bursts, and this carried too little for those.
    .advice-more = Turn HTTP/3 off in the browser and record again, or test the address itself here.
failure-no_tcp = The capture holds no TCP
    .advice = Check the interface and the filter, and record again during the download.
    .advice-more = Encrypted Wi-Fi and VPN traffic must be captured on the inside.
failure-no_such_connection = The capture has no such connection
    .advice = There is no number { $detail } in its list of connections.
failure-no_data = The connection carried no data
    .advice = Nothing was transferred with { $detail }.
    .advice-more = Pick another connection, or record the whole download.
failure-not_a_get = Only a plain download can be tested
    .advice = The pasted request uses { $detail }, which could change something on the site.
    .advice-more = Copy a GET request instead.
failure-bad_paste = The pasted request could not be read
    .advice = In the browser's network panel, choose “Copy as cURL”, “Copy as PowerShell” or “Copy as fetch” on one request, and paste all of it.
    .advice-more = { $detail ->
        [quote] A quote is not closed.
        [several] This holds more than one request.
        [syntax] This is cut short, or was changed.
       *[other] This cannot be used: { $detail }
    }
failure-link_too_long = The addresses are too long for a link
    .advice = The limit is { $detail } characters.
    .advice-more = Use a shorter address, such as the page that leads to the file.
failure-bad_link = The test request cannot be used
    .advice = The link or file is incomplete, or from a newer Burstscope.
    .advice-more = ({ $detail })
    .advice-ask = Ask the helpdesk to send it again.
failure-not_a_report = { $detail ->
        [folder] The folder holds no reports
       *[other] This is not a Burstscope report
    }
    .advice = Open a .burstscope, .json or .html file that Burstscope saved.
failure-too_many_reports = There are too many reports
    .advice = The limit is { $detail } at once. Put those of one site and one week into a folder of their own.
failure-report_damaged = The report is damaged
    .advice = Ask for it again, as an attachment.
    .advice-step = The file was left as it is.
    .advice-more = ({ $detail })
failure-report_too_new = The report is from a newer Burstscope
    .advice = It has format { $detail }.
    .advice-more = Update Burstscope to open it.
failure-report_too_large = The file is too large to be a report
    .advice = The limit is { $detail } MB, more than Burstscope ever writes.
    .advice-more = If it is a capture, open it as one.
failure-report_too_complex = The report holds more than Burstscope ever writes
    .advice = It has too many parts, or parts nested too deeply.
    .advice-more = Ask for it again, as it was saved.
failure-file_too_large = The capture is too large
    .advice = The limit is { $detail } GB.
    .advice-more = Split it with “editcap -c 1000000”, or filter it to the one site.
failure-unpacked_too_large = The capture unpacks to too much
    .advice = The limit for a compressed one is { $detail } GB.
    .advice-more = If you trust it, unpack it yourself and open the result.
failure-too_many_packets = The capture holds too many packets
    .advice = The limit is { $detail } million.
    .advice-more = Split it with “editcap -c 1000000”, or filter it to the one site.
failure-too_many_connections = The capture holds too many connections
    .advice = The limit is { $detail } million, and as many name look-ups.
    .advice-more = Filter it to the one site, as with “tcpdump -r FILE -w NEW host ADDRESS”.
failure-connection_too_long = The connection has too many packets
    .advice = The limit is { $detail } million.
    .advice-more = Split the capture with “editcap -c 1000000”, and open the first part.
failure-too_large = The request is too long
    .advice = The limit is { $detail }.
    .advice-more = Paste a single request, or leave out headers that the site does not need.
failure-cannot_save = The file could not be saved
    .advice = Nothing that was there before is lost.
    .advice-step = Check for a full disk, or choose another folder.
    .advice-more = ({ $detail })
failure-unknown_form = The file's ending names no form of export
    .advice = End “{ $detail }” in .html, .txt, .json, .burstscope, .csv, .har or .pcapng.
failure-no_packets = This report holds no packets
    .advice = The test ran without packet capture.
    .advice-more = Export another form, or test again with capture.
failure-internal = Burstscope itself failed
    .advice = This says nothing about the site.
    .advice-more = ({ $detail })
failure-no_common_cipher = The server offers no encryption that Burstscope speaks
    .advice = { $detail } speaks https, but agreed to none of the forms offered.
    .advice-step = Most often it has only older ciphers, which a browser may still accept: test it as a page.
    .advice-more = It may also have no certificate for this name. The site should offer TLS 1.3, or TLS 1.2 with ECDHE and AES-GCM.
failure-bad_client_certificate = Your client certificate cannot be used
    .advice = { $detail ->
        [no_certificate] The file holds no certificate.
        [no_key] No private key was found.
        [mismatch] The key belongs to another certificate.
        [key_kind] The key is of a kind that Burstscope cannot use.
        [encryption] The key is protected in a way that Burstscope cannot open.
        [too_large] The file is larger than 1 MB, which no certificate is.
        [no_store] This system has no store of personal certificates.
        [none_stored] The system's store holds no valid personal certificate, or none by that name.
       *[other] { $detail }
    }
    .advice-more = { $detail ->
        [no_certificate] Give one in PEM or DER form, or a PKCS#12 file (.p12, .pfx).
        [no_key] Give its file as well (--key), or export the certificate again with its key.
        [mismatch] Give the two that were made together.
        [key_kind] It takes RSA of 2048 bits or more, ECDSA and Ed25519.
        [encryption] Convert it with “openssl pkcs8 -topk8”, or export it again with AES.
        [no_store] Give the certificate as a file (--cert).
       *[other] {""}
    }
    .advice-ask = { $detail ->
        [none_stored] Ask your IT staff for one.
       *[other] {""}
    }
failure-client_certificate_password = The certificate's password is missing or wrong
    .advice = { $detail } could not be opened.
    .advice-more = On the command line, put its password into the variable BURSTSCOPE_CERT_PASSWORD.
failure-client_certificate_needed = The site wants a client certificate
    .advice = { $detail } lets in only those who show a certificate of their own, and none that it accepts was at hand.
    .advice-ask = Choose yours (on the command line, with --cert or --system-cert), or ask your IT staff for one.
failure-client_certificate_refused = The site did not accept your client certificate
    .advice = { $detail } was shown it, and turned it down.
    .advice-more = It may have expired, or come from an issuer that the site does not trust.
    .advice-ask = Try another, or ask your IT staff.
failure-no_ticket = This computer has no ticket to sign in with
    .advice = The site wants your company login (Kerberos or NTLM), and the system gave none.
    .advice-step = Connect to the office network or VPN and log in again; on Linux or macOS, run kinit.
    .advice-more = ({ $detail })
failure-login_refused = The site did not accept your company login
    .advice = { $detail } was sent your Kerberos or NTLM login, and turned it down.
    .advice-more = Check this computer's clock, and use the site's full name.
    .advice-ask = Otherwise ask your IT staff whether your account may use it.
failure-login_timeout = Signing in timed out
    .advice = This computer was still waiting for a ticket from the company's domain controller when time ran out.
    .advice-more = That says nothing against { $detail }.
    .advice-ask = Check your VPN, and tell your IT staff.
failure-proxy_no_ticket = This computer has no ticket for the proxy
    .advice = The proxy wants your company login (Kerberos or NTLM), and the system gave none.
    .advice-step = Connect to the office network or VPN and log in again; on Linux or macOS, run kinit.
    .advice-more = ({ $detail })
failure-proxy_login_refused = The proxy did not accept your company login
    .advice = { $detail } was sent your Kerberos or NTLM login, and turned it down.
    .advice-more = If the proxy takes a password, give it as user:password@{ $detail }.
    .advice-ask = Check this computer's clock, and ask your IT staff.
failure-proxy_certificate = The proxy's certificate is not trusted
    .advice = The certificate of { $detail } is from an unknown issuer, has expired, or is for another name.
    .advice-more = Nothing was sent to it.
    .advice-ask = Ask your IT staff.
failure-bad_preset = The administrator's preset cannot be used
    .advice = Burstscope goes on without it.
    .advice-ask = Tell your helpdesk: { $detail }
failure-bad_mail_address = The helpdesk's address is not a mail address
    .advice = Give one address, such as help@example.com, in place of “{ $detail }”.
failure-cannot_open = No program could open it
    .advice = Open it yourself: { $detail }
failure-no_such_site = The capture holds nothing of that site
    .advice = No connection in it is to { $detail }.
    .advice-more = Check the name, or choose from the list of connections.
failure-tls_alert = The secure connection was broken off
    .advice = { $detail ->
        [encrypted] The client broke the handshake off, most likely over the certificate.
       *[other] One end refused the handshake with the alert “{ $detail }”.
    }
    .advice-ask = Tell the site's administrator, or your IT staff if a filter inspects your connections.
failure-would_replace = There is a file at that address already
    .advice = Nothing was replaced.
    .advice-step = The upload would overwrite { $detail } with filler.
    .advice-more = Choose a name that is not in use, or allow replacing it (--replace).
failure-may_replace = There may be a file at that address already
    .advice = Nothing was replaced.
    .advice-more = The site would not say whether there is a file at { $detail }, or sends the upload on to another address. If whatever is there may be overwritten with filler, allow replacing it (--replace).
failure-not_our_file = Another file has that name
    .advice = { $detail } was left as it is.
    .advice-more = Burstscope writes only over its own earlier exports, and never over a read-only file, a watch, or the file that a report was made from. Choose another name.
failure-other_watch = That file is not a watch of these addresses
    .advice = { $detail } was left as it is.
    .advice-step = Choose another name, or give the same addresses to go on with a watch.
    .advice-more = An address with a random id in it always needs a new file.
failure-opens_once = An address with a token is opened only once
    .advice = { $detail ->
        [file] It leads to a file, which a browser cannot time, and it may be a one-time link.
       *[other] It may be a one-time link, so it is not asked again and again.
    }
    .advice-more = { $detail ->
        [file] Test a fresh link as a download (burstscope fetch).
       *[other] Use the address without its token.
    } { $detail ->
        [file] {""}
       *[other] If the site needs the token, give it as a header.
    }
failure-secret_in_path = This address cannot be passed on
    .advice = Its path holds a token or a mail address.
    .advice-more = Use the address of the page that leads to it.
failure-password_refused = The password was refused
    .advice = { $detail } did not accept it.
    .advice-step = It was not sent again, since that could lock the account.
    .advice-more = Correct it, and start again.
failure-needs_newer = This needs a newer Burstscope
    .advice = The report is from a later version, and holds something here that this one cannot read.
    .advice-more = Update Burstscope, and open it again.

newer-verdict = The cause needs a newer Burstscope
    .summary = A later version of Burstscope reached a verdict that this one cannot read.
    .summary-more = Update Burstscope to see the cause, and who can fix it.
newer-value = Needs a newer Burstscope
newer-parts = Part of this report needs a newer Burstscope, and is not shown ({ $names }).
link-without-secret = The link leaves out the password, cookies or token. Whoever opens it must sign in by themselves.
file-replaced = Replaced the existing file { $file }
