//! A real app, as its `app.toml` describes it: how it is started, and how nginx serves it with a page's faults.

use super::{BACKEND, Page};
use crate::scenario::read;
use crate::{Lab, Process};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

const PORT: u16 = 8100;
const WATCH: &str = include_str!("watch.js");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct App {
    #[serde(skip)]
    pub name: String,
    /// It runs only when it is named, so that rules are not fitted to it.
    #[serde(default)]
    pub is_held_back: bool,
    /// A command for `scripts/install-apps`.
    pub install: String,
    /// A command that listens on `$PORT`. Without one, nginx serves the folder `site`.
    start: Option<String>,
    #[serde(default)]
    pub path: String,
    pub cookie: Option<String>,
    /// A selector for what the user came for.
    content: String,
    /// A pattern for the path at which a slow back end shows. Without one, the app itself waits `$THINK_SECONDS`.
    backend: Option<String>,
    /// Its scripts may fairly be named when nothing is broken.
    #[serde(default)]
    pub is_script_heavy: bool,
    /// What scenarios may need, each with the settings that suit this app.
    pub offers: BTreeMap<String, toml::Table>,
}

fn in_checkout(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)
}

impl App {
    pub fn named(name: &str) -> Result<App> {
        Ok(App { name: name.into(), ..read(&in_checkout("tests/apps").join(name).join("app.toml"))? })
    }

    pub fn all() -> Result<Vec<App>> {
        let folders =
            std::fs::read_dir(in_checkout("tests/apps"))?.flatten().filter(|entry| entry.path().is_dir());
        let mut all: Vec<App> =
            folders.map(|it| App::named(&it.file_name().to_string_lossy())).collect::<Result<_>>()?;
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }

    fn installed(&self) -> Result<PathBuf> {
        let folder = in_checkout("target/apps").join(&self.name).canonicalize();
        folder.with_context(|| format!("{0} is not installed: run `scripts/install-apps {0}`", self.name))
    }

    pub(super) fn start(&self, lab: &Lab) -> Result<Option<Process>> {
        let Some(start) = &self.start else { return Ok(None) };
        let (folder, scratch, log) = (self.installed()?, lab.path("app"), lab.path("app.log"));
        std::fs::create_dir(&scratch)?;
        let script = format!(
            "cd '{}'; PATH=$PWD/../python/bin:$PATH; exec >{} 2>&1; {start}",
            folder.display(),
            log.display()
        );
        let mut command = lab.server.command("sh");
        command.args(["-ec", &script]).env("HOME", scratch).env("PORT", PORT.to_string());
        command.env("THINK_SECONDS", (lab.setup.site.think_ms / 1e3).to_string());
        let started = lab.server.serve(&mut command, (Ipv4Addr::LOCALHOST, PORT));
        let app = started.with_context(|| std::fs::read_to_string(&log).unwrap_or_default())?;
        // Its first request loads modules and templates, which a server in daily use has long done.
        let mut first = lab.server.command("curl");
        first.args(["-sSfL", "--cookie", self.cookie.as_deref().unwrap_or_default()]);
        let answer = first.arg(format!("http://127.0.0.1:{PORT}/{}", self.path)).output()?;
        ensure!(answer.status.success(), "{}: {}", self.name, String::from_utf8_lossy(&answer.stderr));
        Ok(Some(app))
    }

    /// The inside of nginx's `server` block.
    pub(super) fn configuration(&self, page: &Page, think_ms: f64) -> Result<String> {
        let head =
            format!("<head><script>{{ const CONTENT = {:?}; {WATCH} }}</script>{}", self.content, page.extra);
        let head = head.replace('\'', "\\'");
        let gzip = if page.is_uncompressed { "off" } else { "on" };
        let caching = match page.is_uncached {
            true => {
                "proxy_hide_header Cache-Control; proxy_hide_header Expires; add_header Cache-Control no-store;"
            }
            false => "expires $lifetime;",
        };
        let source = match self.start {
            Some(_) => format!("proxy_pass http://127.0.0.1:{PORT};"),
            None => {
                format!("root '{}/site'; try_files $uri $uri/index.html =404;", self.installed()?.display())
            }
        };
        let on_socket =
            if page.refuses_sockets { "return 403".into() } else { format!("set $wait {}", page.socket_ms) };
        let backend = self.backend.as_deref().unwrap_or("$");
        Ok(format!(
            "sub_filter '<head>' '{head}'; charset utf-8; {caching}
             gzip {gzip}; gzip_types text/css text/plain text/javascript application/javascript application/json;
             proxy_http_version 1.1; proxy_set_header Host $host; proxy_set_header X-Forwarded-Proto https;
             proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $next_connection;
             proxy_set_header Accept-Encoding '';
             set $wait 0;
             if ($request_uri ~ '^{backend}') {{ set $wait {think_ms:.0}; }}
             if ($http_upgrade) {{ {on_socket}; }}
             location / {{ auth_request /lab-wait; {source} }}
             location = /lab-wait {{
               if ($wait = 0) {{ return 204; }}
               proxy_pass http://{BACKEND}/wait/$wait; proxy_pass_request_body off;
               proxy_set_header Host $host; proxy_set_header Content-Length '';
             }}"
        ))
    }
}

/// From the browser's log, when each load drew the content.
pub(super) fn times_shown(log: &str) -> Vec<Option<f64>> {
    let told =
        log.lines().filter_map(|line| line.split_once("\"lab-truth ")?.1.split('"').next()?.split_once(' '));
    let mut loads = BTreeMap::new();
    for (began, what) in told {
        loads.insert(began, what.parse().ok());
    }
    loads.into_values().collect()
}
