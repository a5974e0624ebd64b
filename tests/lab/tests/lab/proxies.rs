use crate::lab_with;
use burstscope_lab::{Lab, Process, SITE};
use burstscope_model::*;
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};

const PROXY: Ipv4Addr = Ipv4Addr::new(10, 77, 0, 4);

/// Wants the login ann:secret, and will not go to the healthy site.
fn squid(lab: &Lab) -> Process {
    let checker =
        "#!/bin/sh\nwhile read -r login; do [ \"$login\" = 'ann secret' ] && echo OK || echo ERR; done\n";
    std::fs::write(lab.path("logins"), checker).unwrap();
    let home = lab.path("");
    let home = home.display();
    let configuration = format!(
        "http_port {PROXY}:3128\nvisible_hostname proxy.test\npid_filename none\naccess_log none\ncache_log /dev/null\n\
         cache deny all\npinger_enable off\nauth_param basic program {home}logins\nacl known proxy_auth REQUIRED\n\
         acl blocked dstdomain healthy.test\nhttp_access deny blocked\nhttp_access allow known\n"
    );
    std::fs::write(lab.path("squid.conf"), configuration).unwrap();
    // Its shared memory gets a folder of its own, apart from any squid that the machine runs.
    lab.server.script(&format!("chmod 755 {home}logins; mount -t tmpfs none /dev/shm")).unwrap();
    lab.server
        .serve(
            lab.server.command("squid").args(["-N", "-f"]).arg(lab.path("squid.conf")).stderr(Stdio::null()),
            (PROXY, 3128),
        )
        .unwrap()
}

fn socks(lab: &Lab) -> Process {
    let mut command = lab.server.command("microsocks");
    lab.server
        .serve(
            command.args(["-i", "10.77.0.4", "-u", "ann", "-P", "secret"]).stderr(Stdio::null()),
            (PROXY, 1080),
        )
        .unwrap()
}

pub fn open_socks(lab: &Lab) -> Process {
    lab.server
        .serve(
            lab.server.command("microsocks").args(["-i", "10.77.0.4"]).stderr(Stdio::null()),
            (PROXY, 1080),
        )
        .unwrap()
}

fn through(lab: &Lab, command: Command, arguments: &[&str]) -> Side {
    lab.report(command, &[&["fetch"], arguments].concat()).unwrap().sides.remove(0)
}

#[test]
fn tunnels_work_and_say_whose_path_was_measured() {
    need_lab!();
    let lab =
        lab_with(|setup| (setup.site.nginx, setup.site.think_ms, setup.site.size) = (false, 1500.0, 1e5));
    let _proxies = (squid(&lab), socks(&lab));
    for proxy in ["http://ann:secret@proxy.test:3128", "socks5://ann:secret@proxy.test"] {
        for command in [lab.burstscope(), lab.burstscope_as_nobody()] {
            let side = through(&lab, command, &[SITE, "--proxy", proxy]);
            assert_eq!((&side.error, side.server.unwrap().ip()), (&None, PROXY.into()));
            assert!(side.has_caveat(CaveatKind::ViaProxy) && side.phases.proxy_setup_ms > Some(Millis(25.0)));
            assert_eq!(
                (side.verdict.cause, side.verdict.confidence),
                (Cause::ServerWait, Confidence::Medium),
                "{proxy}: {:?}",
                side.findings
            );
        }
    }
}

#[test]
fn a_slow_site_behind_a_proxy_is_not_pinned_on_anyone() {
    need_lab!();
    let lab = lab_with(|setup| (setup.site.limit_rate, setup.site.size) = (3e5, 6e5));
    let _squid = squid(&lab);
    let side =
        through(&lab, lab.burstscope(), &["http://site.test/file", "--proxy", "ann:secret@proxy.test:3128"]);
    assert_eq!((side.response().unwrap().status, side.verdict.cause), (200, Cause::Unexplained));
}

#[test]
fn each_refusal_by_a_proxy_has_its_own_message() {
    need_lab!();
    let lab = lab_with(|_| ());
    let _proxies = (squid(&lab), socks(&lab));
    for (url, proxy, expected) in [
        (SITE, "proxy.test:3128", FailureKind::ProxyLogin),
        ("http://site.test/file", "ann:wrong@proxy.test:3128", FailureKind::ProxyLogin),
        (SITE, "socks5://proxy.test", FailureKind::ProxyLogin),
        ("https://healthy.test/", "ann:secret@proxy.test:3128", FailureKind::ProxyRefused),
        (SITE, "proxy.test:9", FailureKind::ProxyUnreachable),
    ] {
        assert_eq!(
            through(&lab, lab.burstscope(), &[url, "--proxy", proxy]).error.unwrap().code,
            expected,
            "{proxy}"
        );
    }
}

#[test]
fn the_desktops_proxy_and_its_exceptions_are_followed() {
    need_lab!();
    let lab = lab_with(|setup| setup.site.size = 1e4);
    let _socks = open_socks(&lab);
    std::fs::create_dir_all(lab.path("config/glib-2.0/settings")).unwrap();
    let settings = "[system/proxy]\nmode='manual'\nignore-hosts=['healthy.test']\n[system/proxy/socks]\nhost='proxy.test'\nport=1080\n";
    std::fs::write(lab.path("config/glib-2.0/settings/keyfile"), settings).unwrap();
    let mut command = lab.burstscope();
    command
        .env("XDG_CURRENT_DESKTOP", "GNOME")
        .env("GSETTINGS_BACKEND", "keyfile")
        .env("XDG_CONFIG_HOME", lab.path("config"));
    let report = lab.report(command, &["compare", SITE, burstscope_lab::HEALTHY]).unwrap();
    let sources: Vec<_> = report
        .sides
        .iter()
        .map(|side| (side.error.clone(), side.hops[0].proxy.as_ref().map(|proxy| proxy.source)))
        .collect();
    assert_eq!(sources, [(None, Some(ProxySource::System)), (None, None)]);
}
