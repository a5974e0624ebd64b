//! What passes between a helpdesk and its users.

pub mod link;
pub mod sites;
