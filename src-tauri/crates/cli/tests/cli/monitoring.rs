use crate::servers::{Server, https, redirect, response};
use crate::{Scratch, report, run, text};
use burstscope_model::*;

fn httptest(url: &str, flags: &[&str]) -> (i32, String) {
    let output = run(&[&["fetch", url, "--format", "httptest"], flags].concat());
    (output.status.code().unwrap(), text(&output.stdout))
}

fn slow_at(slow: u32) -> Server {
    Server::counting(move |request| {
        std::thread::sleep(std::time::Duration::from_millis(if request == slow { 1500 } else { 0 }));
        response("200 OK", "", "fine")
    })
}

#[test]
fn the_httptest_line_has_its_fields_and_counts_the_headers() {
    let whole = response("200 OK", "", "all is well");
    let url = Server::saying(whole.clone()).url("/");
    let (status, line) = httptest(&url, &["-4", "-w", "20", "-r", "is well", "-d"]);
    let fields: Vec<&str> = line.split(' ').collect();
    assert_eq!((status, fields[0], fields[5], fields[7]), (0, "0", &*whole.len().to_string(), &*url));
    assert!(fields[1..5].iter().all(|seconds| seconds.split_once('.').unwrap().1.len() == 4));
    assert!(
        (whole.len() as f64 / fields[4].parse::<f64>().unwrap() - fields[6].parse::<f64>().unwrap()).abs()
            <= 1.0
    );
    assert!(httptest(&url, &["-p"]).1.starts_with("HTTP/1.1 200 OK content-length: 11 all is well 0 "));
    assert!(
        httptest(&url, &["-i", "web,site=a"])
            .1
            .starts_with("web,site=a code=10,dns_time=0.0000,connect_time=")
    );
}

#[test]
fn httptests_code_is_the_exit_status() {
    let fine = Server::saying(response("200 OK", "", "fine"));
    let closed =
        format!("http://{}", std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    for (url, flags, code) in [
        (fine.url("/"), &["-6"][..], 1),
        (closed, &[], 2),
        (Server::saying("").url("/"), &[], 3),
        (Server::saying(redirect(&fine.url("/"))).url("/"), &[], 4),
        (fine.url("/"), &["-r", "absent"], 5),
        (fine.url("/").replace("http", "https"), &[], 9),
        ("ftp://site.test".into(), &[], 10),
    ] {
        assert_eq!(httptest(&url, flags), (code, format!("{code} 0 0 0 0 0 {url}")));
    }
    assert_eq!(httptest(&fine.url("/"), &["-w", "soon"]).0, 8);
    let failed =
        "p code=5,dns_time=0,connect_time=0,response_time=0,transfer_time=0,content_len=0,transfer_rate=0";
    assert_eq!(httptest(&fine.url("/"), &["-r", "absent", "-i", "p"]).1, failed);
}

#[test]
fn repeats_tell_a_cold_start_and_report_the_typical_run() {
    let side = report(&["fetch", &slow_at(0).url("/"), "--runs", "3"]).1.sides.remove(0);
    let repeats = side.repeats.unwrap();
    assert_eq!((repeats.first_run_only, side.phases.total_ms), (Some(Cause::ServerWait), repeats.times()[1]));
}

#[test]
fn a_watch_keeps_its_slow_run_whole() {
    let scratch = Scratch::new();
    let output =
        run(&["watch", &slow_at(2).url("/"), "--every", "1", "--count", "3", "--keep", &scratch.path("")]);
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 3);
    let kept = std::fs::read_dir(scratch.path(""))
        .unwrap()
        .map(|file| burstscope_saved::read(&file.unwrap().path()).unwrap());
    assert_eq!(kept.filter(|report| report.sides[0].phases.total_ms > Millis(1500.0)).count(), 1);
}

#[test]
fn experiments_never_start_unasked_and_stop_when_the_server_is_busy() {
    let server = Server::counting(|request| {
        response(if request < 2 { "200 OK" } else { "429 Slow down" }, "", "fine")
    });
    assert_eq!(report(&["fetch", &server.url("/")]).1.sides[0].experiments, []);
    let side = report(&["fetch", &server.url("/"), "--experiment", "parallel,pause"]).1.sides.remove(0);
    assert_eq!(
        side.experiments.iter().map(|experiment| experiment.result).collect::<Vec<_>>(),
        [Showing::ServerBusy; 2]
    );
    assert_eq!(server.requests().matches("GET").count(), 3);
}

#[test]
fn a_monitor_fails_on_a_bad_certificate_unless_told_not_to_check() {
    let url = format!("https://localhost:{}/", https("localhost", "Test authority", 2020).0);
    for (flags, code) in [
        (&[][..], 9),
        (&["--no-check-certificate"], 0),
        (&["--no-check-certificate", "--check-certificate"], 9),
        (&["--check-certificate", "--no-check-certificate"], 0),
    ] {
        assert_eq!(httptest(&url, flags).0, code, "{flags:?}");
    }
}

#[test]
fn a_watch_tells_error_pages_as_errors() {
    let scratch = Scratch::new();
    let server =
        Server::counting(|request| response(if request == 0 { "200 OK" } else { "503 Busy" }, "", "a"));
    let (file, keep) = (scratch.path("watch.json"), scratch.path("kept"));
    run(&["watch", &server.url("/"), "--every", "1", "--count", "3", "--keep", &keep, "--save", &file]);
    let shown = text(&run(&["show", &file]).stdout);
    assert!(shown.contains("failed in 2 of 3 tests") && shown.contains("HTTP 503"), "{shown}");
    assert!(!shown.contains("was slow"), "{shown}");
}
