use super::*;
use InsteadKind::*;
use std::io::Write;

const ASKED: &str = "https://portal.test/orders";
const FORM: &str = "<form><input name=user><input type=PASSWORD name=p><button>Go</button></form>";

fn article() -> String {
    format!(
        "<h1>Quarterly figures</h1>{}",
        "<p>Sales rose in every region, and costs stayed level.</p>".repeat(12)
    )
}

fn landing(landed: &str, status: u16, headers: &str, body: impl AsRef<[u8]>) -> Option<Instead> {
    let head = format!("HTTP/2.0 {status} X\r\ncontent-type: text/html\r\n{headers}\r\n");
    instead(&ASKED.parse().unwrap(), &landed.parse().unwrap(), head.as_bytes(), body.as_ref())
}

fn kind(status: u16, headers: &str, body: &str) -> Option<InsteadKind> {
    landing(ASKED, status, headers, body).map(|instead| instead.kind)
}

#[test]
fn a_sign_in_form_is_found_in_its_usual_shapes() {
    let notice = "This system is for authorised use only. ".repeat(30);
    for page in [
        FORM.to_owned(),
        format!("<div class=navbar><div>Acme</div></div><main><h1>Acme</h1>{FORM}</main>"),
        format!("<title>Acme: Log in</title><nav><a href=/>Home</a></nav>{FORM}<p>{notice}"),
        "<title>登录</title><input type=email><button>下一步</button>".into(),
        "<body onload='document.forms[0].submit()'><form><input type=hidden name=SAMLRequest></form>".into(),
        "<script>location.replace('https://sso.corp.test/start')</script>".into(),
    ] {
        assert_eq!(kind(200, "", &page), Some(SignInForm), "{page}");
    }
    assert_eq!(kind(403, "", FORM), Some(SignInForm));
}

#[test]
fn an_identity_provider_is_known_by_its_address_though_a_script_draws_its_form() {
    for landed in ["https://id.test/common/oauth2/x", "https://id.test/x?client_id=1&response_type=code"] {
        let found = landing(landed, 200, "", "<div id=app></div><script src=/app.js></script>").unwrap();
        assert_eq!((found.kind, found.host.as_deref()), (SignInForm, Some("id.test")));
    }
}

#[test]
fn ordinary_pages_are_left_alone() {
    let article = article();
    for page in [
        format!("<header>{FORM}</header><p>Hello"),
        format!("<div style='float: right'><div>Members</div>{FORM}</div><h1>News</h1><p>None today"),
        format!("<div>{FORM}</div><main><h1>News</h1><p>None today</main>"),
        format!("<div>{FORM}</div>{article}"),
        format!("<div class=corner><h3>Sign in</h3>{FORM}</div>{article}"),
        format!("<div class=corner>{FORM}</div>{}", "<a href=p><img src=p.jpg></a>".repeat(9)),
        format!("<title>Proxy blocked? Verify you are human</title>{}", article.repeat(6)),
        "<h1>Contact</h1><input name=mail><textarea></textarea><div class=g-recaptcha>I'm not a robot</div>"
            .into(),
        "<h1>New account</h1><input type=password autocomplete=new-password>".into(),
        "<div id=app></div><script>if (old) location.href = '/old'</script><script src=/app.js></script>"
            .into(),
        "<noscript><meta http-equiv=refresh content='0;url=/plain'></noscript><p>Hello".into(),
        "<meta http-equiv=refresh content='1800; url=/logout'><p>Hello".into(),
        "<meta http-equiv=refresh content=5><p>3 jobs are running".into(),
        "<script>if (location.href == a) count()</script>".into(),
        format!("<!-- {FORM} --><script>box = '{FORM}'</script>"),
    ] {
        assert_eq!(kind(200, "", &page), None, "{page}");
    }
    assert_eq!(kind(200, "content-disposition: attachment\r\n", FORM), None);
    assert_eq!(landing("https://portal.test/auth/done", 200, "", article), None);
}

#[test]
fn a_refusal_is_told_by_who_refused() {
    let filter = "<h1>Website blocked</h1>Your organization does not allow it. Category: Games";
    for (status, headers, page, expected) in [
        (401, "www-authenticate: Basic realm=\"ntlm\"\r\n", "", Password),
        (401, "www-authenticate: Basic realm=x\r\nwww-authenticate: Negotiate\r\n", FORM, CompanyLogin),
        (403, "", "<h1>Access denied</h1>Your account lacks the permission.", Denied),
        (404, "", FORM, Missing),
        (500, "", "", ServerError),
        (503, "", "", Busy),
        (403, "", filter, ProxyBlock),
        (200, "", filter, ProxyBlock),
        (403, "x-squid-error: ERR_ACCESS_DENIED 0\r\n", "", ProxyBlock),
        (503, "x-squid-error: ERR_DNS_FAIL 0\r\n", "", ProxyError),
        (403, "cf-mitigated: challenge\r\n", "", BotCheck),
        (202, "x-amzn-waf-action: challenge\r\n", "", BotCheck),
        (503, "", "<title>Just a moment...</title><script>window._cf_chl_opt={}</script>", BotCheck),
        (200, "", "<p>One more step<div class=h-captcha></div>", BotCheck),
    ] {
        assert_eq!(kind(status, headers, page), Some(expected), "{status} {headers} {page}");
    }
}

#[test]
fn a_page_that_forwards_itself_names_its_target_without_the_query() {
    let next = Some("https://portal.test/next".to_owned());
    for (headers, page, expected) in [
        ("", "<META HTTP-EQUIV=Refresh CONTENT=\"0; URL='/next?key=hush'\">", &next),
        ("refresh: 2;https://ann:hush@portal.test/next;sid=hush\r\n", "", &next),
        ("", "<script>window.location.href = \"/next#hush\";</script>", &next),
        ("", "<script>location = '/next/' + language</script>", &None),
        ("", "<script>location = 'javascript:hush'</script>", &None),
    ] {
        let found = landing(ASKED, 200, headers, page).unwrap();
        assert_eq!((found.kind, &found.forwards_to), (Forwarding, expected), "{page}");
    }
}

#[test]
fn a_compressed_form_is_read_even_if_its_end_is_missing() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(FORM.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let found = landing(ASKED, 200, "content-encoding: gzip\r\n", &packed[..packed.len() - 6]);
    assert_eq!(found.unwrap().kind, SignInForm);
    assert_eq!(landing(ASKED, 200, "content-encoding: br\r\n", [0xff; 99]), None);
}
