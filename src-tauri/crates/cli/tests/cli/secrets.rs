use crate::servers::{Server, redirect, response};
use crate::{command, report, run, text};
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
    let proxy = Server::saying(response("200 OK", "", "fetched for you"));
    let mut fetch = command();
    fetch.args(["fetch", "http://site.test/a?b", "--json"]).env_remove("no_proxy").env_remove("NO_PROXY");
    let output = fetch.env("http_proxy", format!("ann:hush@127.0.0.1:{}", proxy.port)).output().unwrap();
    assert!(
        proxy
            .requests()
            .starts_with("GET http://site.test/a?b HTTP/1.1\nProxy-Authorization: Basic YW5uOmh1c2g=")
    );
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
        "Proxy-Authenticate: Negotiate\r\nProxy-Authenticate: NTLM\r\n",
        "",
    ));
    for url in ["https://site.test/", "http://site.test/"] {
        assert!(
            text(&run(&["fetch", url, "--proxy", &proxy.url("")]).stdout)
                .contains("It asks for Negotiate, NTLM")
        );
    }
}
