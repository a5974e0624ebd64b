use super::lab::{Apache, Lab, PASSWORD};
use super::{assert_measures_the_file, failure};
use burstscope_model::*;
use std::time::Duration;

fn logins(side: &Side) -> Vec<(Asker, LoginScheme)> {
    let mut logins: Vec<_> =
        side.hops.iter().flat_map(|hop| &hop.logins).map(|it| (it.asker, it.scheme)).collect();
    logins.dedup();
    logins
}

fn status(side: &Side) -> Option<u16> {
    side.response().map(|response| response.status)
}

#[test]
fn apache_gets_a_kerberos_ticket_only_with_consent_and_no_other_host_does() {
    let mut lab = Lab::new();
    lab.start_kdc();
    let Apache { plain, secure, closing, .. } = lab.start_apache();
    let (http, https) =
        (format!("http://site.corp.test:{plain}"), format!("https://site.corp.test:{secure}"));
    assert_eq!(
        failure(&lab.fetch(&format!("{http}/negotiate/file --negotiate"))),
        Some(FailureKind::NoTicket)
    );

    lab.log_in();
    let unasked = lab.fetch(&format!("{http}/negotiate/file"));
    assert_eq!((status(&unasked), logins(&unasked)), (Some(401), vec![]));
    let away = lab.fetch(&format!("{http}/negotiate/away --negotiate"));
    assert_eq!(
        (status(&away), away.hops.iter().map(|hop| hop.logins.len()).collect()),
        (Some(401), vec![1, 0])
    );
    assert!(!lab.read("report.json").contains("code=hush"));
    let side = lab.fetch(&format!("http://site.corp.test:{closing}/negotiate/file --negotiate"));
    assert_measures_the_file(&side);
    assert_eq!((side.hops[0].repeated, side.phases.redirects_ms), (Some(Repeat::Login), None));
    for (site, protocol) in [(&http, "HTTP/1.1"), (&https, "HTTP/2")] {
        let side = lab.fetch(&format!("{site}/negotiate/file --negotiate"));
        assert_measures_the_file(&side);
        assert_eq!((logins(&side), side.hops.len()), (vec![(Asker::Site, LoginScheme::Negotiate)], 1));
        assert_eq!(side.response().unwrap().protocol.as_deref(), Some(protocol));
        assert!(side.phases.login_ms.is_some() && side.phases.redirects_ms.is_none());
    }

    let (requests, exports) = (lab.read("requests.log"), lab.exports());
    let to_other: Vec<&str> = requests.lines().filter(|line| line.contains("other.corp.test")).collect();
    assert!(to_other.len() == 1 && to_other[0].ends_with(" -"), "{to_other:?}");
    let tickets: Vec<&str> =
        requests.lines().filter_map(|line| Some(line.split_once(" Negotiate ")?.1)).collect();
    assert!(!tickets.is_empty() && tickets.iter().all(|ticket| !exports.contains(&ticket[..24])));

    // The server's key changes, so that the ticket which the user holds is no longer good.
    lab.script("rm services.keytab; kadmin.local ktadd -k services.keytab HTTP/site.corp.test");
    assert_eq!(
        failure(&lab.fetch(&format!("{http}/negotiate/file --negotiate"))),
        Some(FailureKind::LoginRefused)
    );
}

#[test]
fn apache_lets_in_by_ntlm_over_http1_and_by_digest() {
    let mut lab = Lab::new();
    lab.start_kdc();
    let Apache { plain, secure, .. } = lab.start_apache();
    lab.write("wrong-account", "CORP:ann:wrong\n");
    let ntlm = |url: &str, account: &str| {
        lab.side_of(
            lab.fetching(&format!("{url}/ntlm/file --negotiate")).env("NTLM_USER_FILE", lab.path(account)),
        )
    };
    let (http, https) =
        (format!("http://site.corp.test:{plain}"), format!("https://site.corp.test:{secure}"));
    for (url, first_hop) in [(&http, None), (&https, Some(Repeat::Http1Required))] {
        let side = ntlm(url, "ntlm-accounts");
        assert_measures_the_file(&side);
        assert_eq!(
            (logins(&side), side.hops[0].repeated),
            (vec![(Asker::Site, LoginScheme::Ntlm)], first_hop)
        );
        assert!(side.phases.redirects_ms.is_none());
    }
    assert_eq!(failure(&ntlm(&http, "wrong-account")), Some(FailureKind::LoginRefused));

    let digest =
        |password: &str| lab.fetch(&format!("http://ann:{password}@site.corp.test:{plain}/digest/file?a=b"));
    assert_eq!(status(&digest("wrong")), Some(401));
    let side = digest(PASSWORD);
    assert_measures_the_file(&side);
    assert_eq!(logins(&side), [(Asker::Site, LoginScheme::Digest)]);
    assert!(!lab.exports().contains(PASSWORD));

    // NTLM's last message holds the MD5 of GSS-API's record of bindings: no addresses, a length, and RFC 5929's data.
    lab.script(
        r"binding=$({ head -c 16 /dev/zero; printf '\065\0\0\0tls-server-end-point:'
            openssl x509 -in server.pem -outform der | openssl dgst -sha256 -binary; } | md5sum | cut -c-32)
          grep '^200.*/ntlm/' requests.log | sed 's/.* //' | while read token; do echo $token | base64 -d; done |
            od -An -vtx1 | tr -d ' \n' | grep -q $binding",
    );
}

#[test]
fn squid_gets_a_kerberos_ticket_with_no_flag_also_over_tls() {
    let mut lab = Lab::new();
    lab.start_kdc();
    let Apache { plain, secure, .. } = lab.start_apache();
    let helper =
        "negotiate program /usr/lib/squid/negotiate_kerberos_auth -k @/services.keytab -s GSS_C_NO_NAME";
    let (squid, sealed) = lab.start_squid(&[helper]);
    let sites = [format!("http://site.corp.test:{plain}"), format!("https://site.corp.test:{secure}")];
    let proxies = [format!("proxy.corp.test:{squid}"), format!("https://proxy.corp.test:{sealed}")];
    for site in &sites {
        let side = lab.fetch(&format!("{site}/file --proxy {}", proxies[0]));
        assert_eq!(failure(&side), Some(FailureKind::ProxyNoTicket));
    }
    lab.script(
        "./burstscope export report.json --redact --to redacted.json; ! grep proxy.corp redacted.json",
    );

    lab.log_in();
    for (site, proxy) in sites.iter().flat_map(|site| proxies.iter().map(move |proxy| (site, proxy))) {
        let side = lab.fetch(&format!("{site}/file --proxy {proxy}"));
        assert_measures_the_file(&side);
        assert_eq!(logins(&side), [(Asker::Proxy, LoginScheme::Negotiate)]);
        assert_measures_the_file(&lab.fetch(&format!("{site}/negotiate/file --negotiate --proxy {proxy}")));
    }
    let by_another_name = lab.fetch(&format!("{}/file --proxy https://localhost:{sealed}", sites[0]));
    assert_eq!(failure(&by_another_name), Some(FailureKind::ProxyCertificate));
}

#[test]
fn proxies_let_in_by_ntlm_and_by_digest() {
    let mut lab = Lab::new();
    let Apache { plain, secure, ntlm_proxy, .. } = lab.start_apache();
    lab.write("passwords", &format!("ann:{PASSWORD}\n"));
    let (squid, _) = lab
        .start_squid(&["digest program /usr/lib/squid/digest_file_auth @/passwords", "digest realm company"]);
    for site in [format!("http://127.0.0.1:{plain}"), format!("https://127.0.0.1:{secure}")] {
        let through =
            |login: &str| lab.fetching(&format!("{site}/file --proxy {login}proxy.corp.test:{squid}"));
        let side = lab.side_of(&mut through(&format!("ann:{PASSWORD}@")));
        assert_measures_the_file(&side);
        assert_eq!(logins(&side), [(Asker::Proxy, LoginScheme::Digest)]);
        assert_eq!(failure(&lab.side_of(&mut through("ann:wrong@"))), Some(FailureKind::ProxyLogin));
        let mut by_ntlm = lab.fetching(&format!("{site}/file --proxy proxy.corp.test:{ntlm_proxy}"));
        let side = lab.side_of(by_ntlm.env("NTLM_USER_FILE", lab.path("ntlm-accounts")));
        assert_measures_the_file(&side);
        assert_eq!(logins(&side), [(Asker::Proxy, LoginScheme::Ntlm)]);
    }
}

#[test]
fn a_slow_domain_controller_is_a_cause_of_its_own() {
    let mut lab = Lab::new();
    lab.start_kdc();
    let Apache { secure, impatient, .. } = lab.start_apache();
    let sites = [format!("https://site.corp.test:{secure}"), format!("http://other.corp.test:{impatient}")];
    lab.log_in();
    lab.delay_kdc(Duration::from_secs(60));
    let side = lab.fetch(&format!("{}/negotiate/file --negotiate --max-time 3", sites[1]));
    assert_eq!(failure(&side), Some(FailureKind::LoginTimeout));
    assert_eq!(side.finding(Cause::SlowLogin).map(|finding| finding.owner), Some(Owner::ItStaff));

    lab.delay_kdc(Duration::from_secs(3));
    for site in sites {
        let side = lab.fetch(&format!("{site}/negotiate/file --negotiate"));
        assert_measures_the_file(&side);
        assert!(side.phases.login_ms >= Some(Millis(3000.0)));
        assert_eq!((side.verdict.cause, side.verdict.owner), (Cause::SlowLogin, Some(Owner::ItStaff)));
    }
}

#[test]
fn an_upload_logs_in_and_then_arrives_whole() {
    let mut lab = Lab::new();
    lab.start_kdc();
    let Apache { plain, secure, ntlm_proxy, .. } = lab.start_apache();
    lab.log_in();
    for address in [
        format!("http://site.corp.test:{plain}/negotiate/upload"),
        format!("https://site.corp.test:{secure}/negotiate/upload"),
        format!("https://site.corp.test:{secure}/ntlm/upload"),
        format!("http://127.0.0.1:{plain}/open/upload --proxy proxy.corp.test:{ntlm_proxy}"),
    ] {
        let mut command = lab.testing("upload", &format!("{address} --size 3 --negotiate"));
        let side = lab.side_of(command.env("NTLM_USER_FILE", lab.path("ntlm-accounts")));
        assert_eq!((failure(&side), status(&side)), (None, Some(201)), "{address}");
        assert_eq!(lab.path("upload").metadata().unwrap().len(), 3_000_000);
        assert!(!logins(&side).is_empty() && side.verdict.cause != Cause::NotTested, "{address}");
        assert!(side.hops.len() <= 3, "{address}: {:?}", side.hops);
        std::fs::remove_file(lab.path("upload")).unwrap();
    }
}
