//! What the user typed about a test, besides its addresses.

use burstscope_engine::Naming;
use burstscope_model::{Helpdesk, records};

records! {
    /// What was left blank is empty.
    pub struct Details {
        /// For each side.
        pub labels: Vec<String>,
        pub name: String,
        pub location: String,
        pub helpdesk: Option<Helpdesk>,
    }
}

impl Details {
    pub fn with_ticket(self, ticket: Option<String>) -> Naming {
        let Details { labels, name, location, helpdesk } = self;
        Naming { ticket, labels, ran_by: Some(name), location: Some(location), helpdesk }
    }
}
