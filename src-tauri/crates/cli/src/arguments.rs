//! The commands and their flags.

use burstscope_engine::{Locating, ProxyChoice, Settings};
use burstscope_history::History;
use burstscope_model::{
    CaptureMode, ExperimentKind, Family, LIMIT_RANGE, MOST_CONNECTIONS, MOST_RUNS, TestOptions,
};
use burstscope_wording::{Language, Locale};
use clap::{Args, Parser, Subcommand};
use std::net::IpAddr;
use std::path::PathBuf;

/// Finds out why one site is slower than another, and who can fix it.
///
/// Exit status: 0 when every side was measured, however slow; 1 when a side failed or a file cannot be used;
/// 2 for wrong usage.
///
/// In place of a URL or a file to read, - stands for standard input.
#[derive(Debug, Parser)]
#[command(name = "burstscope", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Test two addresses, one after the other, and explain the difference
    Compare {
        #[arg(value_name = "URL")]
        first: String,
        /// [default: the one in the administrator's preset]
        #[arg(value_name = "URL")]
        second: Option<String>,
        #[command(flatten)]
        test: Test,
    },
    /// Test one address
    Fetch {
        url: String,
        #[command(flatten)]
        test: Test,
        #[command(flatten)]
        monitoring: crate::httptest::Flags,
    },
    /// Load one or two whole pages in the installed browser, and name what each waits for
    Page(crate::page::Arguments),
    /// Send filler to an address that may receive it, and explain the time
    Upload(crate::upload::Arguments),
    /// Is it just me? Test a few named sites, and judge this computer's own connection
    Check(crate::check::Arguments),
    /// Test at an interval, a line each time, and keep the slow runs whole
    Watch {
        #[arg(value_name = "URL", required = true, num_args = 1..=2)]
        addresses: Vec<String>,
        #[command(flatten)]
        watching: Watching,
        #[command(flatten)]
        test: Test,
    },
    /// Explain one capture, HAR, NetLog or Fiddler archive, or compare two
    Analyze {
        #[arg(value_name = "FILE", required = true, num_args = 1..=2)]
        files: Vec<PathBuf>,
        /// A number from `connections`, or of a HAR's page, once for each file [default: the one that lost the most
        /// time]
        #[arg(long, visible_alias = "page", value_name = "N")]
        connection: Vec<u32>,
        #[command(flatten)]
        meant: Meant,
        /// The two are one computer before and after a change, and not two people
        #[arg(long)]
        before_after: bool,
    },
    /// List a capture's TCP connections and QUIC flows, the slowest first
    Connections {
        file: PathBuf,
        #[command(flatten)]
        meant: Meant,
    },
    /// Explain a saved report, compare two, or say what the slow ones share among more or in a folder
    Show(crate::show::Arguments),
    /// Write a saved report as .html, .txt, .json, .burstscope, .csv, .har or .pcapng
    Export {
        report: PathBuf,
        /// Its extension names the form. Only an earlier export is replaced, and keeps its mode
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
        /// Take out credentials, local addresses, machine and user names, and query strings
        #[arg(long)]
        redact: bool,
        /// Put this test's keys from $SSLKEYLOGFILE into a .pcapng. Whoever gets it can read your cookies and passwords
        #[arg(long, conflicts_with = "redact")]
        tls_keys: bool,
    },
    /// Make a link that opens the app with a test filled in
    Request {
        #[arg(value_name = "URL", required = true, num_args = 1..=2)]
        addresses: Vec<String>,
        /// Also write it as a .burstscope-request file
        #[arg(long, value_name = "FILE")]
        to: Option<PathBuf>,
        /// The mail address that the result offers to go back to [default: the administrator's preset]
        #[arg(long, value_name = "ADDRESS")]
        helpdesk: Option<String>,
        #[command(flatten)]
        complaint: crate::page::Complaint,
        #[command(flatten)]
        shared: Shared,
    },
    /// Print what the administrator has preset on this computer, or what is wrong with that file
    Preset,
    /// Try each system call that Burstscope relies on, without leaving this computer
    Doctor,
    /// Print the JSON Schema of a report
    Schema,
    /// Print the script with which a shell completes these commands
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print the report as JSON, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Also print remedies, every attempt and hop, headers, certificates and context
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// The language of the explanation: en or zh [default: the preset's, or the system's]
    #[arg(long, global = true, value_parser = language)]
    lang: Option<Language>,
    #[command(flatten)]
    pub setup: crate::setup::Flags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Testing")]
pub struct Test {
    /// Trust these certificates besides the system's. A page's browser keeps its own trust
    #[arg(long, value_name = "PEM")]
    ca_file: Option<PathBuf>,
    /// http[s]://[user:password@]host:port or socks5://host:port [default: the environment's, then the system's]
    #[arg(long, value_name = "URL")]
    proxy: Option<String>,
    /// Use no proxy
    #[arg(long, conflicts_with = "proxy")]
    direct: bool,
    /// "Name: value", sent to the first address's origin only and never saved. A URL may also be a whole
    /// request from "Copy as cURL", "Copy as PowerShell" or "Copy as fetch"
    #[arg(short = 'H', long, value_name = "LINE")]
    header: Vec<String>,
    /// Use these addresses for a name, as curl does; the port is ignored
    #[arg(long, value_name = "NAME:PORT:ADDRESS[,ADDRESS]", value_parser = pinned)]
    resolve: Vec<Pinned>,
    /// Also probe the routers on the way, and say where the trouble is: at most 8 s more
    #[arg(long)]
    locate: bool,
    /// Run the experiments that tell the verdict from its look-alikes: at most 400 MB and 60 s a side
    #[arg(long)]
    confirm: bool,
    /// Run these experiments: parallel, pause, warm, addresses, protocols, route, again
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = experiment)]
    experiment: Vec<ExperimentKind>,
    /// The most connections at once in the parallel experiment [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=MOST_CONNECTIONS.into()))]
    connections: Option<u32>,
    #[command(flatten)]
    pub shared: Shared,
    #[command(flatten)]
    pub login: crate::login::Flags,
    #[command(flatten)]
    pub naming: crate::setup::Naming,
}

#[derive(Debug, Args)]
pub struct Meant {
    /// In a capture of a whole computer: the site to look at, by its name or address. Names under it count too
    #[arg(long, value_name = "NAME")]
    pub site: Option<String>,
}

/// The options that a request can carry too.
#[derive(Debug, Args)]
#[command(next_help_heading = "Testing")]
pub struct Shared {
    /// Capture no packets, even with the rights to
    #[arg(long)]
    no_capture: bool,
    /// Ask the system for consent to capture packets, if that is needed
    #[arg(long, conflicts_with = "no_capture")]
    capture: bool,
    /// Where an address is a small page, list its largest files and test one as well
    #[arg(long)]
    large_file: bool,
    /// Use IPv4 only
    #[arg(short = '4', long)]
    ipv4: bool,
    /// Use IPv6 only
    #[arg(short = '6', long, conflicts_with = "ipv4")]
    ipv6: bool,
    /// End a download, with a result, after this many megabytes [default: 100]
    #[arg(long, value_name = "MB", value_parser = positive)]
    max_size: Option<f64>,
    /// End a side after this long [default: 30]
    #[arg(short = 'w', long, value_name = "SECONDS", value_parser = positive)]
    max_time: Option<f64>,
    /// Fetch each side this often, in turn, and report the typical run [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_RUNS.into()))]
    runs: Option<u32>,
    /// The helpdesk's number for the case
    #[arg(long)]
    pub ticket: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Watching")]
pub struct Watching {
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub every: u64,
    /// Stop after this many tests [default: at Ctrl-C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub count: Option<u64>,
    /// Where slow runs, and the first run of a fault or failure, are saved
    #[arg(long, value_name = "FOLDER", default_value = "burstscope-slow-runs")]
    pub keep: PathBuf,
    /// Also keep the whole watch in this file, as one report that `show` and `export` read. An earlier watch of
    /// the same addresses there goes on; any other file is refused
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Load a page in the browser, once for each test, instead of downloading its text. --sign-in and --browser imply it
    #[arg(long)]
    pub page: bool,
    #[command(flatten)]
    pub browsing: crate::page::Browsing,
}

#[derive(Debug, Clone)]
struct Pinned(Vec<(String, IpAddr)>);

fn pinned(text: &str) -> Result<Pinned, String> {
    let [name, _port, addresses] = text.splitn(3, ':').collect::<Vec<_>>()[..] else {
        return Err("expected NAME:PORT:ADDRESS".into());
    };
    let pair = |address: &str| {
        Ok((
            name.to_ascii_lowercase(),
            address.trim_matches(['[', ']']).parse().map_err(|_| format!("{address} is no IP address"))?,
        ))
    };
    addresses.split(',').map(pair).collect::<Result<_, _>>().map(Pinned)
}

fn experiment(name: &str) -> Result<ExperimentKind, String> {
    ExperimentKind::ALL.iter().copied().find(|kind| kind.code() == name).ok_or("no such experiment".into())
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value| LIMIT_RANGE.contains(value))
        .ok_or("expected a number above 0, up to 1000000".into())
}

fn language(tag: &str) -> Result<Language, String> {
    let is_known = ["en", "zh"].iter().any(|known| tag.to_ascii_lowercase().starts_with(known));
    is_known.then(|| Language::of_tag(tag)).ok_or("expected en or zh".into())
}

impl Output {
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(crate::setup::language)
    }

    pub fn locale(&self) -> Locale {
        Locale { language: self.language(), speed_unit: self.setup.speed_unit.unwrap_or_default() }
    }
}

impl Test {
    /// With the tickets and the certificate that the flags allow for these addresses.
    pub fn settings(&self, addresses: &[String]) -> Settings {
        let proxy = match &self.proxy {
            Some(proxy) => ProxyChoice::Given(proxy.clone()),
            None if self.direct => ProxyChoice::Direct,
            None => ProxyChoice::System,
        };
        let (confirm, experiments, connections) = (self.confirm, self.experiment.clone(), self.connections);
        let resolve = self.resolve.iter().flat_map(|pinned| pinned.0.clone()).collect();
        Settings {
            options: TestOptions { confirm, experiments, connections, ..self.shared.options() },
            resolve,
            ca_file: self.ca_file.clone(),
            proxy,
            headers: self.header.clone(),
            access: self.login.access(addresses),
            locating: if self.locate { Locating::On } else { Locating::Off },
            control: crate::setup::control().filter(|_| addresses.len() == 1),
            // Locating also sets a test beside the earlier ones in the window's History.
            history: self.locate.then(History::of_user),
            naming: self.naming.with_ticket(self.shared.ticket.clone()),
            ..Settings::default()
        }
    }
}

impl Shared {
    pub fn options(&self) -> TestOptions {
        TestOptions {
            large_file: self.large_file,
            capture: match (self.no_capture, self.capture) {
                (true, _) => CaptureMode::Off,
                (_, true) => CaptureMode::Ask,
                _ => CaptureMode::IfPossible,
            },
            family: self.ipv4.then_some(Family::V4).or(self.ipv6.then_some(Family::V6)),
            max_megabytes: self.max_size,
            max_seconds: self.max_time,
            runs: self.runs,
            ..TestOptions::default()
        }
    }
}
