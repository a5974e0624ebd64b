use crate::servers::{Server, redirect, response};
use crate::shell::piped;
use crate::{command, recording, report, run, text};
use burstscope_model::*;
use burstscope_redact::{PrivateNames, redact};
use burstscope_saved as saved;
use std::io::Write;

#[test]
fn a_pasted_requests_secrets_reach_its_origin_only_and_are_not_saved() {
    let elsewhere = Server::saying(response("200 OK", "", "file"));
    let origin = Server::saying(redirect(&elsewhere.url("/file?signature=hush3")));
    let output = run(&[
        "fetch",
        &format!("curl '{}' -b 'id=hush1' --compressed", origin.url("/?token=hush2")),
        "--json",
    ]);
    assert!(output.status.success());
    assert!(origin.requests().contains("id=hush1") && !elsewhere.requests().contains("hush1"));
    assert!(!text(&output.stdout).contains("hush"));
}

#[test]
fn a_typed_header_is_not_sent_to_the_site_compared_with() {
    let (own, other) =
        (Server::saying(response("200 OK", "", "a")), Server::saying(response("200 OK", "", "b")));
    assert!(
        run(&["compare", &own.url("/"), &other.url("/"), "-H", "Authorization: Bearer hush"])
            .status
            .success()
    );
    assert!(own.requests().contains("hush") && !other.requests().contains("hush"));
}

#[test]
fn a_request_link_carries_no_password() {
    let link = text(&run(&["request", "https://ann:hush@a.test/x", "b.test", "--ticket", "INC 7"]).stdout);
    assert_eq!(link, "burstscope://test?a=https%3A%2F%2Fa.test%2Fx&b=b.test%2F&ticket=INC+7&large_file=0");
}

#[test]
fn a_pages_largest_file_is_tested_as_well() {
    let server = Server::start(|request, mut socket| {
        let reply = match request.split(' ').nth(1).unwrap() {
            "/" => response(
                "200 OK",
                "Content-Type: text/html\r\n",
                "<img src=small.png><img src=large.jpg><a href=/logout>",
            ),
            "/large.jpg" => response("200 OK", "", &"x".repeat(600_000)),
            _ => response("200 OK", "", "small"),
        };
        let _ = socket.write_all(reply.as_bytes());
    });
    let side = report(&["fetch", &server.url("/"), "--large-file"]).1.sides.remove(0);
    let page = side.page.as_ref().unwrap();
    assert_eq!(page.resources.iter().map(|file| file.bytes.0).collect::<Vec<_>>(), [600_000, 5]);
    let mut tested = [side.source.name.clone(), page.companion.as_ref().unwrap().source.name.clone()];
    tested.sort();
    assert_eq!(tested, [server.url("/"), server.url("/large.jpg")]);
    assert!(!server.requests().contains("logout"));
}

#[test]
fn plain_http_goes_to_the_environments_proxy_by_its_full_address() {
    let proxy = Server::with_password("Proxy-");
    let mut fetch = command();
    fetch.args(["fetch", "http://site.test/a?b", "--json"]).env_remove("no_proxy").env_remove("NO_PROXY");
    let output = fetch.env("http_proxy", format!("ann:hush@127.0.0.1:{}", proxy.port)).output().unwrap();
    assert_eq!(proxy.count("GET http://site.test/a?b HTTP/1.1\nProxy-Authorization: Basic YW5uOmh1c2g="), 1);
    assert!(
        output.status.success()
            && text(&output.stdout).contains("via_proxy")
            && !text(&output.stdout).contains("hush")
    );
}

#[test]
fn a_proxy_login_that_we_lack_is_named() {
    let proxy = Server::saying(response(
        "407 Login",
        "Proxy-Authenticate: Bearer realm=\"a, b\"\r\nProxy-Authenticate: Mutual\r\n",
        "",
    ));
    for url in ["https://site.test/", "http://site.test/"] {
        assert!(
            text(&run(&["fetch", url, "--proxy", &proxy.url("")]).stdout)
                .contains("It asks for Bearer, Mutual")
        );
    }
}

#[test]
fn no_paste_leaves_its_secret_in_a_report_a_link_or_a_monitors_line() {
    let server = Server::saying(response("200 OK", "", "fine"));
    let url = server.url("/a?token=hush");
    let login = server.url("/a").replace("//", "//CORP\\ann:hush@");
    let powershell = "$session = New-Object Microsoft.PowerShell.Commands.WebRequestSession\n\
        $session.Cookies.Add((New-Object System.Net.Cookie(\"id\", \"hush\", \"/\", \"127.0.0.1\")))\n\
        Invoke-WebRequest -UseBasicParsing -Uri \"URL\" `\n-WebSession $session";
    let cookie = Some("cookie: id=hush");
    for (paste, sent) in [
        (powershell, cookie),
        ("fetch(\"URL\", {\"headers\": {\"cookie\": \"id=hush\"}, \"body\": null});", cookie),
        ("wget --header='Cookie: id=hush' 'URL'", cookie),
        ("```\n$ curl 'URL' -b id=hush\n```", cookie),
        (&login, Some("GET /a HTTP")),
        ("http GET URL Cookie:id=hush", None),
        ("URL -b id=hush", None),
        ("ann:hush", None),
    ] {
        let paste = paste.replace("URL", &url);
        let before = server.requests().len();
        for arguments in
            [&["fetch", "-", "--json"][..], &["fetch", "-", "--format", "httptest", "-d"], &["request", "-"]]
        {
            let output = piped(arguments, format!("\u{feff}{paste}\r\n").as_bytes());
            assert_eq!(output.status.success(), sent.is_some(), "{paste}");
            assert!(
                !text(&[output.stdout, output.stderr].concat()).contains("hush"),
                "{paste} {arguments:?}"
            );
        }
        let requests = server.requests().split_off(before);
        assert!(
            sent.map_or(requests.is_empty(), |header| requests.matches(header).count() == 2),
            "{requests}"
        );
    }
}

#[test]
fn a_redirect_to_an_app_is_named_without_its_code() {
    let server = Server::saying(redirect("app://signed-in?code=hush"));
    let failure = report(&["fetch", &server.url("/")]).1.sides.remove(0).error.unwrap();
    assert_eq!(failure, FailureKind::BadRedirect.about("app://signed-in"));
}

fn redacted(report: &Report) -> Report {
    redact(report.clone(), &PrivateNames(vec!["ann-pc".into(), "intranet".into()])).unwrap()
}

#[test]
fn redaction_takes_a_tickets_token_and_keeps_a_servers_timing() {
    let server =
        Server::saying(response("200 OK", "Server-Timing: db;dur=53.2, app;dur=7;desc=\"id=hush\"\r\n", ""));
    let ticket = "https://ann:hush@desk.test/t/7?token=hush";
    let report = report(&["fetch", &server.url("/"), "--ticket", ticket]).1;
    assert_eq!(report.ticket.as_deref(), Some("https://desk.test/t/7"));
    let hidden = redacted(&Report { ticket: Some(ticket.into()), ..report.clone() });
    assert_eq!(hidden.ticket.as_deref(), Some("https://desk.test/t/7"));
    assert_eq!(hidden.sides[0].response().unwrap().header("server-timing"), Some("db;dur=53.2, app;dur=7"));
    assert_eq!(redacted(&Report { ticket: Some("INC #7".into()), ..report }).ticket.unwrap(), "INC #7");
}

#[test]
fn redaction_takes_out_what_the_first_release_kept_as_typed() {
    let mut report = report(&["compare", "ftp://a.test", "ftp://b.test"]).1;
    report.sides[0].source.name = "GET /a Session hush".into();
    report.sides[0].error = Some(FailureKind::BadAddress.about("GET /a Session hush"));
    for (name, left) in [
        ("https://corp/ann:hush@site.test/a", "https://site.test/a"),
        ("https://site.test/a%20-H%20'Cookie:%20hush'", "https://site.test/a"),
    ] {
        report.sides[1].source.name = name.into();
        let hidden = redacted(&report);
        assert!(!saved::to_json(&hidden).contains("hush"));
        assert_eq!(hidden.sides[1].source.name, left);
    }
}

#[test]
fn redaction_takes_out_the_pictures_and_both_names_of_an_action() {
    let mut report = report(&["analyze", &recording("send_buffer.send_window")]).1;
    let action =
        UserAction { kind: ActionKind::Saving, name: Some("hush".into()), control: Some("hush".into()) };
    let pictures = vec![Picture { at_ms: Millis::ZERO, jpeg: "hush".into() }];
    report.sides[0].load = Some(Load { action: Some(action), pictures, ..Load::default() });
    let load = redacted(&report).sides.remove(0).load.unwrap();
    assert_eq!(load.action, Some(UserAction { kind: ActionKind::Saving, ..UserAction::default() }));
    assert_eq!(load.pictures, []);
}

#[test]
fn redaction_reaches_hosts_other_connections_and_a_pages_requests() {
    let mut report = report(&["analyze", &recording("send_buffer.send_window")]).1;
    let side = &mut report.sides[0];
    let request = |url: &str, host: &str, server: &str| LoadRequest {
        url: url.into(),
        host: host.into(),
        server: server.parse().ok(),
        ..Default::default()
    };
    let requests = vec![
        request("https://intranet.test/a?token=hush", "intranet.test", "203.0.113.9"),
        request("http://ann:hush@10.9.8.7:81/users/hush/b#hush", "10.9.8.7", "10.9.8.7"),
        request("https://ann-pc.corp.test/c", "ann-pc.corp.test", "fd00::7"),
    ];
    let alone = Some(TestedAlone { request: 0, side: Box::new(side.clone()), is_from_log: false });
    side.load = Some(Load { url: "https://intranet.test/a".into(), requests, alone, ..Default::default() });
    (side.verdict.host, side.findings[0].host) = (Some("10.9.8.7".into()), Some("ann-pc.corp.test".into()));
    let (server, name) = ("192.168.1.9:445".parse().unwrap(), Some("ann-pc.local".into()));
    side.other_slow =
        vec![SlowConnection { number: 2, server, name, cause: Cause::ServerWait, cost_ms: Millis(900.0) }];

    let side = redacted(&report).sides.remove(0);
    let load = side.load.unwrap();
    assert_eq!(
        load.requests,
        [
            request("https://intranet.test/a", "intranet.test", "203.0.113.9"),
            request("http://redacted:81/users/redacted/b", "redacted", "192.0.2.3"),
            request("https://redacted.corp.test/c", "redacted.corp.test", "2001:db8::3"),
        ]
    );
    assert_eq!(load.alone.unwrap().side.client.unwrap().ip().to_string(), "192.0.2.1");
    assert_eq!(
        (side.verdict.host.as_deref(), side.findings[0].host.as_deref()),
        (Some("redacted"), Some("redacted.corp.test"))
    );
    let other = &side.other_slow[0];
    assert_eq!(
        (&*other.server.to_string(), other.name.as_deref()),
        ("192.0.2.3:445", Some("redacted.local"))
    );
}
