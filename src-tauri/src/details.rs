//! What the user typed about a test, besides its addresses.

use burstscope_model::{Helpdesk, RanBy, Report, records};
use burstscope_report::saved::local_time::utc_offset_minutes;
use burstscope_report::without_logins;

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
    pub fn of_new_test(&self, ticket: Option<&str>, report: Report) -> Report {
        Report { ticket: ticket.map(without_logins), helpdesk: self.helpdesk.clone(), ..self.name(report) }
    }

    pub fn name(&self, report: Report) -> Report {
        let (name, location) = (Some(self.name.clone()), Some(self.location.clone()));
        report.named(&self.labels, RanBy { name, location, utc_offset_minutes: utc_offset_minutes() })
    }
}
