//! Loads a page in the installed Edge, Chrome or Chromium, over the DevTools protocol on a pipe and in a
//! temporary profile. It gathers, and judges nothing.

mod browser;
mod certificates;
mod clock;
mod events;
mod find;
mod flags;
mod interception;
mod net_log;
mod phases;
mod pictures;
mod pipe;
mod platform;
mod policy;
mod process;
mod processor;
mod profile;
mod protocol;
mod recording;
mod request;
mod sign_in;
mod snapshot;
mod start;

pub use browser::Browser;
pub use find::{BROWSER_VARIABLE, Installed, browser_policy};
pub use flags::{Launch, Route};
pub use interception::{RefusedLogins, Secrets};
pub use net_log::now;
pub use platform::has_display;
pub use recording::{Look, Recording, STUCK};
pub use request::Repeatable;
pub use sign_in::SignIn;
pub use snapshot::Snapshot;
