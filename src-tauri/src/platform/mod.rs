//! What each system does in its own way. Each file offers the same functions.
//!
//! Windows and macOS use Tauri's plugins. Linux uses GIO, which the window links anyway: there the same plugins
//! would add a second D-Bus library to the first build.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;
