//! Everything that is done with a report once it exists, under one name. Each job is a crate of its own.

pub use burstscope_export as export;
pub use burstscope_helpdesk::{link, mail, preset, sites};
pub use burstscope_history as history;
pub use burstscope_history::Watched;
pub use burstscope_redact::secrets::without_logins;
pub use burstscope_redact::{PrivateNames, redact};
pub use burstscope_saved as saved;
pub use burstscope_wording::*;
