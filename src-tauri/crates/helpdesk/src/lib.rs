//! What passes between a helpdesk and its users: the request, the way back, and what is set for a whole fleet.

pub mod link;
pub mod mail;
pub mod preset;
pub mod sites;
