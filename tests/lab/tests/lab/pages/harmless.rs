//! A page's test spends no link twice, locks no account, and leaves the user's own browser alone.

use super::{lab_with, load_of, visit};
use burstscope_lab::{PORTAL, PageLab};
use burstscope_model::*;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};

pub const PAGE: &str = "200 OK\r\nContent-Type: text/html\r\n\r\n<link rel=icon href=data:,><h1>Welcome</h1>";

fn times_asked(lab: &PageLab, path: &str) -> usize {
    lab.requests().iter().filter(|asked| asked.path == path).count()
}

/// A server on the client's loopback. `answer` gets all the requests so far. Returns its address, and those requests.
pub fn serve(lab: &PageLab, answer: fn(&[String]) -> &str) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = lab.lab.client.inside(|| Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?)).unwrap();
    let (address, requests) =
        (listener.local_addr().unwrap().to_string(), Arc::<Mutex<Vec<String>>>::default());
    let heard = requests.clone();
    std::thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let lines = BufReader::new(&socket).lines().map_while(Result::ok);
            let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
            let mut heard = heard.lock().unwrap();
            if !head.is_empty() && !head.contains("favicon") {
                heard.push(head);
                let _ = write!(socket, "HTTP/1.0 {}", answer(&heard));
            }
        }
    });
    (address, requests)
}

#[test]
fn a_link_with_a_token_is_loaded_once_with_whatever_it_posts() {
    need_lab!();
    let lab =
        lab_with(|portal| portal.extra = "<script>fetch('/accepted', { method: 'POST' })</script>".into());
    let side = visit(&lab, &[&format!("{PORTAL}?invite_token=hush"), "--locate"]);
    assert!(side.has_caveat(CaveatKind::OpenedOnce) && load_of(&side).warm.is_none());
    assert_eq!(["/", "/accepted"].map(|path| times_asked(&lab, path)), [1, 1]);
}

#[test]
fn a_second_visit_that_gets_another_status_is_no_sample() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (address, _) = serve(&lab, |heard| if heard.len() == 1 { PAGE } else { "410 Gone\r\n\r\nUsed up" });
    let side = visit(&lab, &[&format!("http://{address}/once")]);
    assert!(
        side.has_caveat(CaveatKind::RepeatDiffered) && load_of(&side).warm.is_none(),
        "{:?}",
        side.caveats
    );
}

#[test]
fn a_proxy_gets_the_environments_password_and_a_wrong_one_only_once() {
    need_lab!();
    let lab = lab_with(|_| ());
    for (login, site, came, sent) in [
        ("ann:hush@", "http://site.test/", None, None),
        ("ann:wrong@", "https://site.test/", Some(InsteadKind::ProxyPassword), Some(1)),
        ("", "http://site.test/", Some(InsteadKind::ProxyPassword), Some(0)),
        ("", "https://site.test/", Some(InsteadKind::ProxyPassword), Some(0)),
    ] {
        let (proxy, heard) = serve(&lab, |heard| {
            match heard[heard.len() - 1].contains("Basic YW5uOmh1c2g=") {
                true => PAGE,
                false => {
                    "407 Who\r\nProxy-Authenticate: Basic realm=a\r\nX-Squid-Error: ERR_CACHE_ACCESS_DENIED 0\r\n\r\nDenied"
                }
            }
        });
        // A second side shows whether a refusal is remembered.
        let sides = if login.contains("wrong") { 2 } else { 1 };
        let mut page = lab.page(&[vec![site; sides], vec!["--json"]].concat());
        page.env_remove("no_proxy").env_remove("NO_PROXY");
        page.envs(["http_proxy", "https_proxy"].map(|name| (name, format!("http://{login}{proxy}"))));
        let side = serde_json::from_slice::<Report>(&page.output().unwrap().stdout).unwrap().sides.remove(0);
        assert_eq!(side.instead.map(|instead| instead.kind), came, "{login} {site} {:?}", side.error);
        let passwords = heard.lock().unwrap().iter().filter(|head| head.contains("Basic ")).count();
        assert!(sent.is_none_or(|sent| sent == passwords), "{login} {site} {passwords}");
    }
}

#[test]
fn a_cache_that_a_policy_moves_is_still_our_own_and_is_removed() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (home, policy) = (lab.lab.path("home"), r#"{"DiskCacheDir": "${user_home}/cache"}"#);
    std::fs::create_dir_all(home.join("cache/Default")).unwrap();
    std::fs::write(home.join("policy.json"), policy).unwrap();
    let with_policy = format!(
        "for folder in /etc/chromium /etc/opt; do
           [ -d $folder ] || continue
           mount -t tmpfs none $folder
           [ $folder = /etc/chromium ] || folder=$folder/chrome
           mkdir -p $folder/policies/managed; cp {}/policy.json $folder/policies/managed
         done",
        home.display()
    );
    lab.lab.client.script(&with_policy).unwrap();
    for _ in 0..2 {
        let side = visit(&lab, &[PORTAL]);
        assert!(load_of(&side).requests.iter().all(|request| request.served == Served::Network));
    }
    let entries = |folder: &str| std::fs::read_dir(home.join(folder)).unwrap().count();
    assert_eq!((entries("cache"), entries("cache/Default")), (1, 0));
}

#[test]
fn a_page_that_a_redirect_gives_a_token_is_loaded_once() {
    need_lab!();
    let lab = lab_with(|_| ());
    let (address, heard) = serve(&lab, |heard| match heard.len() % 2 {
        1 => "302 Found\r\nLocation: /welcome?token=hush\r\n\r\n",
        _ => PAGE,
    });
    assert!(visit(&lab, &[&format!("http://{address}/click")]).has_caveat(CaveatKind::OpenedOnce));
    assert_eq!(heard.lock().unwrap().len(), 2);
}
