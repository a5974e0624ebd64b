use super::lab::{Lab, PASSWORD};
use super::{assert_measures_the_file, failure};
use burstscope_model::FailureKind::*;
use burstscope_model::InsteadKind;

const DEMANDING: &str = "ssl_client_certificate @/ca.pem; ssl_verify_client on;";

fn with_users() -> Lab {
    let lab = Lab::new();
    lab.certificate("ann", "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE");
    lab.certificate("stranger", "");
    lab
}

#[test]
fn a_server_that_demands_a_certificate_is_explained_or_gives_its_file() {
    let mut lab = with_users();
    let [nginx, optional] = lab.start_nginx([DEMANDING, &DEMANDING.replace(" on;", " optional;")]);
    let strict = "-Verify 2 -verify_return_error -CAfile ca.pem";
    let [tls12, tls13] =
        ["-tls1_2", "-tls1_3"].map(|version| lab.start_openssl(&format!("{strict} {version}")));
    // nginx refuses with a page, which is an answer like any other.
    let by_nginx = |more: &str| lab.fetch(&format!("https://site.corp.test:{nginx}/file {more}"));
    assert_eq!(by_nginx("").instead.unwrap().kind, InsteadKind::NoCertificate);
    assert_eq!(
        by_nginx("--cert stranger.pem --key stranger.key").instead.unwrap().kind,
        InsteadKind::WrongCertificate
    );
    assert_measures_the_file(&by_nginx("--cert ann.pem --key ann.key"));
    for port in [tls12, tls13] {
        let fetch = |more: &str| lab.fetch(&format!("https://site.corp.test:{port}/file {more}"));
        assert_eq!(failure(&fetch("")), Some(ClientCertificateNeeded));
        assert_eq!(failure(&fetch("--cert stranger.pem --key stranger.key")), Some(ClientCertificateRefused));
        assert_measures_the_file(&fetch("--cert ann.pem --key ann.key"));
    }
    let exports = lab.exports();
    assert!(lab.read("ann.key").lines().filter(|line| line.len() == 64).all(|line| !exports.contains(line)));
    assert_measures_the_file(&lab.fetch(&format!("https://site.corp.test:{optional}/file")));
    assert_eq!(failure(&lab.fetch(&format!("https://site.corp.test:{optional}/missing"))), None);
}

#[test]
fn a_certificate_does_not_follow_a_redirect_unless_that_host_is_named() {
    let mut lab = with_users();
    let asking = format!(
        "{} access_log @/shown.log shown; location = /away {{ return 302 https://other.corp.test:$server_port/file; }}",
        DEMANDING.replace(" on;", " optional;")
    );
    let [port] = lab.start_nginx([&asking]);
    for (more, to_other) in [("", "-"), ("--cert-host other.corp.test:PORT", "CN=ann")] {
        lab.write("shown.log", "");
        let more = more.replace("PORT", &port.to_string());
        assert_measures_the_file(
            &lab.fetch(&format!("https://site.corp.test:{port}/away --cert ann.pem --key ann.key {more}")),
        );
        assert_eq!(lab.read("shown.log"), format!("site.corp.test CN=ann\nother.corp.test {to_other}\n"));
    }
}

#[test]
fn a_certificate_is_read_in_the_forms_that_people_have_it_in() {
    let mut lab = with_users();
    let [port] = lab.start_nginx([DEMANDING]);
    lab.script(&format!(
        "export='openssl pkcs12 -export -in ann.pem -inkey ann.key -certfile ca.pem'
         $export -passout pass:{PASSWORD} -out ann.p12
         $export -passout pass:{PASSWORD} -legacy -out windows.pfx
         $export -passout pass: -out open.p12
         openssl pkcs8 -topk8 -in ann.key -passout pass:{PASSWORD} -out locked.key
         openssl ec -in ann.key -aes128 -passout pass:{PASSWORD} -out old.key
         openssl x509 -in ann.pem -outform der -out ann.cer
         cat ca.pem ann.key ann.pem | sed 's/$/\\r/' | iconv -t UTF-16 >notepad.pem
         openssl req -new -newkey rsa:2048 -nodes -subj /CN=bob -keyout bob.key |
           openssl x509 -req -CA ca.pem -CAkey ca.key -out bob.pem"
    ));
    let fetch = |files: &str, password: &str| {
        let mut command = lab.fetching(&format!("https://site.corp.test:{port}/file --cert {files}"));
        lab.side_of(command.env("BURSTSCOPE_CERT_PASSWORD", password))
    };
    for (files, password) in [
        ("ann.p12", PASSWORD),
        ("windows.pfx", PASSWORD),
        ("open.p12", ""),
        ("ann.cer --key locked.key", PASSWORD),
        ("notepad.pem", ""),
        ("bob.pem --key bob.key", ""),
    ] {
        assert_measures_the_file(&fetch(files, password));
    }
    for (files, expected) in [
        ("ann.p12", ClientCertificatePassword.about("ann.p12")),
        ("ann.pem --key locked.key", ClientCertificatePassword.about("locked.key")),
        ("ann.pem --key old.key", BadClientCertificate.about("encryption")),
        ("ann.pem --key stranger.key", BadClientCertificate.about("mismatch")),
        ("ann.pem", BadClientCertificate.about("no_key")),
        ("ann.key", BadClientCertificate.about("no_certificate")),
        ("/dev/zero", BadClientCertificate.about("too_large")),
    ] {
        assert_eq!(fetch(files, "wrong").error, Some(expected), "{files}");
    }
}

#[test]
fn a_self_signed_certificate_can_be_trusted_and_old_ciphers_are_named() {
    let mut lab = Lab::new();
    lab.certificate("named", "-addext subjectAltName=DNS:site.corp.test");
    lab.certificate("site.corp.test", "");
    let [named, bare, old] = lab.start_nginx([
        "ssl_certificate @/named.pem; ssl_certificate_key @/named.key;",
        "ssl_certificate @/site.corp.test.pem; ssl_certificate_key @/site.corp.test.key;",
        "ssl_protocols TLSv1.2; ssl_ciphers ECDHE-ECDSA-AES128-SHA256;",
    ]);
    for (port, own) in [(named, "named.pem"), (bare, "site.corp.test.pem")] {
        let fetch =
            |host: &str, more: &str| lab.fetch(&format!("https://{host}.corp.test:{port}/file {more}"));
        assert_measures_the_file(&fetch("site", &format!("--ca-file {own}")));
        assert_eq!(failure(&fetch("other", &format!("--ca-file {own}"))), Some(CertificateWrongName));
        assert_eq!(failure(&fetch("site", "")), Some(CertificateUntrusted));
    }
    assert_eq!(failure(&lab.fetch(&format!("https://site.corp.test:{old}/file"))), Some(NoCommonCipher));

    let monitor = |more: &str| {
        let arguments = format!("fetch https://127.0.0.1:{named}/file --format httptest {more}");
        lab.burstscope(&arguments).output().unwrap().status.code()
    };
    assert_eq!((monitor(""), monitor("--no-check-certificate")), (Some(9), Some(0)));
    for reason_to_check in ["--ca-file ca.pem", "-H Cookie:a=1", "--negotiate"] {
        assert_eq!(
            monitor(&format!("--no-check-certificate {reason_to_check}")),
            Some(9),
            "{reason_to_check}"
        );
    }
    assert_eq!(monitor("--locate"), Some(8));
}

#[test]
fn a_chain_of_redirects_gets_its_cookies_back_and_none_is_saved() {
    let mut lab = Lab::new();
    let [port] = lab.start_nginx([r#"
        location = /file { if ($cookie_session != hush-two) { return 302 https://other.corp.test:$server_port/sso; } }
        location = /sso { add_header Set-Cookie "sso=hush-one; Domain=corp.test; Secure"; return 302 /back?sso=hush-one; }
        location = /back { return 302 https://site.corp.test:$server_port/landing; }
        location = /landing {
            if ($cookie_sso != hush-one) { return 403; }
            add_header Set-Cookie "session=hush-two; HttpOnly";
            return 302 /file;
        }"#]);
    let side = lab.fetch(&format!("https://site.corp.test:{port}/file -H Cookie:session=stale"));
    assert_measures_the_file(&side);
    assert_eq!(side.hops.len(), 5);
    assert!(!lab.exports().contains("hush-"));
}
