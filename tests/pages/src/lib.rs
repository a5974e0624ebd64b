//! A portal with its pictures, data, widget, fonts, counter and sign-in service on hosts of their own, behind the
//! lab's link, for a real browser to load.
#![cfg(target_os = "linux")]

mod backend;
mod content;
mod front;
mod names;
mod page_lab;
mod portal;
mod trouble;

pub use backend::Asked;
pub use page_lab::{PORTAL, PageLab};
pub use portal::{Portal, Role};
pub use trouble::Trouble;
