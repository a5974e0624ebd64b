use crate::servers::*;
use crate::*;
use burstscope_model::{Cause, InsteadKind, Owner};
use std::io::Write;

const HTML: &str = "Content-Type: text/html\r\n";
const FORM: &str = "<form><input name=user><input type=password><button>Go</button></form>";

fn page(status: &str, html: &str) -> Server {
    Server::saying(response(status, HTML, html))
}

#[test]
fn whatever_stands_in_for_the_site_is_not_tested_and_still_exits_with_0() {
    let provider = page("200 OK", "<div id=app></div><script src=/app.js></script>");
    for (server, kind, owner) in [
        (page("200 OK", FORM), InsteadKind::SignInForm, Owner::You),
        (Server::saying(redirect(&provider.url("/oauth2/authorize"))), InsteadKind::SignInForm, Owner::You),
        (page("401 Unauthorized", ""), InsteadKind::Password, Owner::You),
        (page("403 Forbidden", ""), InsteadKind::Denied, Owner::You),
        (page("404 Not Found", ""), InsteadKind::Missing, Owner::You),
        (page("502 Bad Gateway", ""), InsteadKind::ServerError, Owner::Site),
        (
            page("200 OK", "<h1>Blocked</h1>by your company's web filter"),
            InsteadKind::ProxyBlock,
            Owner::ItStaff,
        ),
        (
            Server::saying(response("403 No", "cf-mitigated: challenge\r\n", "")),
            InsteadKind::BotCheck,
            Owner::You,
        ),
        (
            page("200 OK", "<meta http-equiv=refresh content='0;url=/app'>"),
            InsteadKind::Forwarding,
            Owner::You,
        ),
    ] {
        let (status, report) = report(&["fetch", &server.url("/"), "--no-capture"]);
        let side = &report.sides[0];
        assert_eq!(
            (status, side.verdict.cause, side.verdict.owner),
            (0, Cause::NotTested, Some(owner)),
            "{kind:?}"
        );
        assert_eq!((side.instead.as_ref().unwrap().kind, side.verdict.total_if_fixed_ms), (kind, None));
    }
}

#[test]
fn a_page_with_a_sign_in_box_in_its_corner_is_tested() {
    let news =
        format!("<div style='float:right'>{FORM}</div>{}", "<p>The canteen opens at noon today.".repeat(20));
    let (_, report) = report(&["fetch", &page("200 OK", &news).url("/"), "--no-capture"]);
    assert_eq!(report.sides[0].instead, None);
}

#[test]
fn a_refusal_is_not_compared_with_a_working_site() {
    let (refusing, working) = (page("403 Forbidden", "No"), page("200 OK", "Yes"));
    let arguments = ["compare", &refusing.url("/"), &working.url("/"), "--no-capture"];
    assert_eq!(report(&arguments).1.comparison, None);
    let said = text(&run(&arguments).stdout);
    assert!(
        said.contains("Not tested: access was refused") && !said.contains("No real difference"),
        "{said}"
    );
}

#[test]
fn a_fault_on_the_way_to_an_error_page_is_still_a_finding() {
    let server = Server::start(|_, mut socket| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        let _ = socket.write_all(response("504 Gateway Timeout", "", "").as_bytes());
    });
    let side = report(&["fetch", &server.url("/"), "--no-capture"]).1.sides.remove(0);
    assert_eq!(side.verdict.cause, Cause::NotTested);
    assert!(side.findings[0].cause.is_fault() && side.findings[0].cost_ms.0 > 500.0, "{:?}", side.findings);
}

#[test]
fn a_proxy_that_forbids_the_tunnel_fails_the_side_and_says_who_blocked_it() {
    let proxy = page("403 Forbidden", "");
    let (status, report) = report(&["fetch", "https://site.test/", "--proxy", &proxy.url("")]);
    let verdict = &report.sides[0].verdict;
    assert_eq!((status, verdict.cause, verdict.owner), (1, Cause::NotTested, Some(Owner::ItStaff)));
}
