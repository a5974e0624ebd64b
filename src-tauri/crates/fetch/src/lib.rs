//! An instrumented HTTP fetch. reqwest does TLS and HTTP over a private pipe, which we relay to a TCP socket
//! of our own; that gives each phase's time, the ports to capture, raw read times and the kernel's figures.

mod address;
mod allowance;
mod awake;
mod clock;
mod connect;
mod context;
mod errors;
mod exchange;
pub mod facilities;
mod fetcher;
mod figures;
mod http3;
mod journal;
mod options;
mod paste;
mod platform;
mod proxy;
mod relay;
mod sender;
mod target;
mod timer;
mod tls;
mod typed;

pub use address::shown;
pub use awake::Awake;
pub use clock::Clock;
pub use context::Computer;
pub use fetcher::{Ending, Fetched, Fetcher};
pub use journal::{Event, Watcher};
pub use options::{Options, ProxyChoice};
pub use socket2::Socket;
pub use target::{Purpose, Target, Variation};
pub use tls::{Session, logs_keys};
pub use typed::{label, retypable};
