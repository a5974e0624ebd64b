//! Drives the real window through WebDriver, inside a lab's client.

use crate::{Lab, Process, Screen, processes_named};
use burstscope_history::History;
use fantoccini::error::CmdError;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use tokio::runtime::Runtime;

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

pub struct Window<'a> {
    lab: &'a Lab,
    client: Client,
    runtime: Runtime,
    /// The app is in its process group.
    driver: Process,
    pub screen: Screen,
}

impl<'a> Window<'a> {
    /// `arguments` are what a double click or a link would pass.
    pub fn open(lab: &'a Lab, arguments: &[&str], environment: &[(&str, &str)]) -> Window<'a> {
        Window::of_program(lab, &lab.program("burstscope-desktop"), arguments, environment)
    }

    pub fn of_program(
        lab: &'a Lab,
        program: &Path,
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Window<'a> {
        let screen = Screen::start(lab).unwrap();
        let any_port = || Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port());
        let port = lab.client.inside(any_port).unwrap();
        let mut driver = lab.client.command("WebKitWebDriver");
        driver
            .args([&format!("--port={port}"), "--host=127.0.0.1"])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        driver
            .env("DISPLAY", &screen.display)
            .env("TAURI_WEBVIEW_AUTOMATION", "true")
            .env("SSL_CERT_FILE", lab.path("ca.pem"))
            .env("NO_AT_BRIDGE", "1");
        driver
            .env("HOME", lab.path("home"))
            .env("XDG_DATA_HOME", lab.path("home/data"))
            .env("XDG_CONFIG_HOME", lab.path("home/config"))
            // On the developer's own bus, it would hand its arguments to their copy of the app.
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .envs(environment.iter().copied());
        let driver = lab.client.serve(&mut driver, (Ipv4Addr::LOCALHOST, port)).unwrap();

        // Its worker is started inside the client's network, and so connects there.
        let runtime = lab
            .client
            .inside(|| {
                Ok(tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?)
            })
            .unwrap();
        let options = json!({"webkitgtk:browserOptions": {"binary": program, "args": arguments}});
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(options.as_object().unwrap().clone());
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}"))).unwrap();
        let window = Window { lab, client, runtime, driver, screen };
        window.wait_for("#address-0");
        window
    }

    /// The history that every window of this lab shares.
    pub fn history(lab: &Lab) -> History {
        History::at(lab.path("home/data/burstscope/history"))
    }

    /// The app's own process, and WebKit's for the page.
    pub fn processes(&self) -> [u32; 2] {
        ["burstscope-desktop", "WebKitWebProcess"].map(|name| processes_named(name, self.driver.0.id())[0])
    }

    /// A driver that hangs fails the test, rather than holding up all the others.
    fn ask<T>(&self, command: impl Future<Output = Result<T, CmdError>>) -> T {
        let answer =
            self.runtime.block_on(async { tokio::time::timeout(Duration::from_secs(120), command).await });
        answer.expect("an answer from WebDriver").unwrap()
    }

    pub fn script(&self, script: &str) -> Value {
        self.ask(self.client.execute(script, vec![]))
    }

    pub fn has(&self, selector: &str) -> bool {
        self.script(&format!(
            "return [...document.querySelectorAll({selector:?})].some((one) => !one.hidden)"
        )) == true
    }

    pub fn wait_for(&self, selector: &str) {
        eventually(selector, || self.has(selector));
    }

    pub fn text(&self, selector: &str) -> String {
        self.wait_for(selector);
        self.script(&format!(
            "const found = document.querySelector({selector:?}); return found.value ?? found.innerText"
        ))
        .as_str()
        .unwrap()
        .into()
    }

    pub fn wait_for_text(&self, selector: &str, words: &str) {
        eventually(words, || self.text(selector).contains(words));
    }

    pub fn click(&self, selector: &str) {
        self.wait_for(selector);
        self.ask(async { self.client.find(Locator::Css(selector)).await?.click().await });
    }

    pub fn type_in(&self, selector: &str, text: &str) {
        self.wait_for(selector);
        self.ask(async { self.client.find(Locator::Css(selector)).await?.send_keys(text).await });
    }

    /// A step of the result, which is either its main button or in the menu beside that.
    pub fn take_step(&self, selector: &str) {
        self.wait_for("#more:enabled");
        if !self.has(selector) {
            self.click("#more");
        }
        self.click(selector);
    }

    /// For what WebDriver cannot reach: the system's dialogs, the native menus and the window's frame.
    pub fn xdotool(&self, words: &[&str]) -> bool {
        let mut xdotool = self.lab.client.command("xdotool");
        xdotool.args(words).env("DISPLAY", &self.screen.display).output().unwrap().status.success()
    }

    pub fn on_frame(&self, words: &[&str]) {
        assert!(self.xdotool(&[&["search", "--onlyvisible", "--name", "^Burstscope$"], words].concat()));
    }

    /// By the native menu's shortcut, which the page does not know.
    pub fn quit(self) {
        let app = self.processes()[0];
        self.on_frame(&["windowfocus", "--sync", "key", "--window", "0", "ctrl+q"]);
        // It stays a zombie for as long as its driver does not wait for it.
        let status = || std::fs::read_to_string(format!("/proc/{app}/status"));
        eventually("the app to end", || status().map_or(true, |status| status.contains("zombie")));
    }

    /// Fills in the system's own file dialog, which has this title.
    pub fn choose_file(&self, title: &str, path: &Path) {
        eventually("the file dialog", || {
            self.xdotool(&["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"])
        });
        assert!(
            self.xdotool(&["key", "ctrl+a", "type", path.to_str().unwrap()])
                && self.xdotool(&["sleep", "0.3", "key", "Return"])
        );
    }

    pub fn save_as(&self, path: &Path) {
        self.choose_file("^Save", path);
        eventually("the file", || path.exists());
    }

    /// For people to look at, under `target/screenshots`. The window fills a small laptop's screen.
    pub fn screenshot(&self, name: &str) {
        if self.script("return innerWidth") != 1366 {
            self.on_frame(&["windowmove", "%1", "0", "0", "windowsize", "--sync", "%1", "1366", "768"]);
            eventually("the window to fill it", || self.script("return innerWidth") == 1366);
        }
        // Painting lags behind the page.
        std::thread::sleep(Duration::from_millis(600));
        let folder = crate::programs().unwrap().join("../screenshots");
        std::fs::create_dir_all(&folder).unwrap();
        // From the screen itself: WebDriver's own screenshot waits for a repaint, which a still page never has.
        let mut scrot = self.lab.client.command("scrot");
        scrot.args(["--overwrite", "--autoselect", "0,0,1366,768"]).arg(folder.join(format!("{name}.png")));
        assert!(scrot.env("DISPLAY", &self.screen.display).status().unwrap().success());
    }
}
