use crate::*;
use url::Url;

const ID: &str = "3f2a9c1e7b4d8f6a0c5e2b9d1a7f4c8e";

fn url(rest: &str) -> Url {
    format!("https://site.test{}", rest.replace("ID", ID)).parse().unwrap()
}

#[test]
fn an_ordinary_address_is_kept_whole_and_may_be_opened_again() {
    for path in [
        ":8443/js/app.0123456789abcdef0123456789abcdef.js",
        "/news/2026/ten-ways-to-make-a-page-load-in-2-seconds",
        "/npm/vue@3.4.1/logo@2x.png",
        "/R&D/C%23/surveyJS/QuarterlyReport2026/getUserDetailsById/2026-12-31T0600",
        "/wiki/%E5%8C%97%E4%BA%AC%E5%A4%A7%E5%AD%A6%E5%9B%BE%E4%B9%A6%E9%A6%86",
        "/Shared%20Documents/Budget%202026%20for%20the%20board",
    ] {
        assert_eq!(clean_found(url(path).as_str()).0, url(path).as_str());
        for query in [
            "",
            "?code=zh-Hans&key=PROJ-1234&author=ann",
            "?spaceKey=FINANCE&sortKey=modified&zipcode=100001&productCode=AB1234&ticket=INC0012345&encode=base64",
            "?next=/a/b%3Fc%3D1&token=",
        ] {
            let url = url(&format!("{path}{query}"));
            assert_eq!((Secrecy::of(&url), clean_typed(&url)), (Secrecy::None, url.to_string()));
            assert_eq!(shareable(&url), Some(url.to_string()));
        }
    }
}

#[test]
fn each_kind_of_secret_is_told_and_taken_out() {
    use Secrecy::*;
    for (rest, secrecy, typed, found, shared) in [
        ("/f?v=2&access_token=x", Token, "/f?v=2&access_token=...", "/f", Some("/f?v=2")),
        ("/f?X-Amz-Signature=x", Token, "/f?X-Amz-Signature=...", "/f", Some("/f")),
        ("/f?code=481516", Token, "/f?code=...", "/f", Some("/f")),
        ("/f;jsessionid=x?v=2", Token, "/f;jsessionid=...?v=2", "/f", Some("/f?v=2")),
        ("/f?next=%2Fg%3Ftoken%3Dx", Token, "/f?next=...", "/f", Some("/f")),
        ("/app#access_token=x", Token, "/app", "/app", Some("/app")),
        ("/d/eyJhbGciOi.eyJzdWIi.c2ln/f", Token, "/d/.../f", "/d/.../f", Option::None),
        ("/(S(lit3py55t21z5v55vlm25s55))/f", Token, "/.../f", "/.../f", Option::None),
        ("/reset-password/ID", Token, "/reset-password/...", "/reset-password/...", Option::None),
        ("/verify?t=ID", Token, "/verify?t=...", "/verify", Option::None),
        ("/s/Zx81kQp0aLm3Rt7w", OpaqueId, "/s/...", "/s/...", Some("/s/Zx81kQp0aLm3Rt7w")),
        (
            "/s/Kq7TzRw4mNbXp2c/download",
            OpaqueId,
            "/s/.../download",
            "/s/.../download",
            Some("/s/Kq7TzRw4mNbXp2c/download"),
        ),
        ("/unsubscribe/QWERTYab3Xk9", Token, "/unsubscribe/...", "/unsubscribe/...", Option::None),
        ("/app?ticket=ST-7-aB3xYk9QzLm2Rt", Token, "/app?ticket=...", "/app", Some("/app")),
        ("/doc?id=ID", OpaqueId, "/doc?id=...", "/doc", Some("/doc?id=ID")),
        ("/u/ann%40corp.test/f", MailAddress, "/u/.../f", "/u/.../f", Option::None),
        ("/f?to=ann@corp.test", MailAddress, "/f?to=...", "/f", Some("/f")),
    ] {
        let whole = |rest: &str| url(rest).to_string();
        assert_eq!(Secrecy::of(&url(rest)), secrecy, "{rest}");
        assert_eq!(clean_typed(&url(rest)), whole(typed));
        assert_eq!(clean_found(url(rest).as_str()).0, whole(found));
        assert_eq!(shareable(&url(rest)), shared.map(whole), "{rest}");
        assert_eq!(has_gap(typed), typed.contains("..."));
    }
}

#[test]
fn no_form_keeps_a_login() {
    let url = "https://CORP%5Cann:hush@site.test:444/a".parse().unwrap();
    for clean in [clean_typed(&url), clean_found(url.as_str()).0, shareable(&url).unwrap()] {
        assert_eq!(clean, "https://site.test:444/a");
    }
}
