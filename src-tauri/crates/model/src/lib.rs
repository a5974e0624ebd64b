//! The vocabulary that every other crate shares: quantities, evidence, findings and the report.

mod action;
mod browser_policy;
mod comparison;
mod connection;
mod context;
mod contrast;
mod evidence;
mod experiment;
mod failure;
mod figure;
mod finding;
mod hop;
mod instead;
mod live;
mod load;
pub mod media;
mod naming;
mod newer;
mod overview;
mod page;
mod path;
mod picture;
mod quantity;
mod remark;
mod report;
mod request;
mod route;
mod screen;
mod series;
mod upload;

pub use action::*;
pub use browser_policy::*;
pub use comparison::*;
pub use connection::*;
pub use context::*;
pub use contrast::*;
pub use evidence::*;
pub use experiment::*;
pub use failure::*;
pub use figure::*;
pub use finding::*;
pub use hop::*;
pub use instead::*;
pub use live::*;
pub use load::*;
pub use newer::*;
pub use overview::*;
pub use page::*;
pub use path::*;
pub use picture::*;
pub use quantity::*;
pub use remark::*;
pub use report::*;
pub use request::*;
pub use route::*;
pub use screen::*;
pub use series::*;
pub use upload::*;

/// Declares structs that are saved in reports and drawn by the window.
#[macro_export]
macro_rules! records {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        $item
    )*};
}

/// Declares an enum whose variants are stable codes: the same in JSON, TypeScript and the wording files.
#[macro_export]
macro_rules! codes {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $code:literal,)* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name { $($(#[$doc])* #[serde(rename = $code)] $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }
        }
    )*};
}
