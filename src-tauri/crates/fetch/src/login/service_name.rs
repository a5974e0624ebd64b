//! The name under which Kerberos knows a web server, formed as the user's browser forms it.

use burstscope_model::ServiceNaming;

#[derive(Clone)]
pub(super) struct ServiceName {
    host: String,
    port: u16,
    naming: ServiceNaming,
}

impl ServiceName {
    pub fn new(host: &str, port: u16, naming: ServiceNaming) -> ServiceName {
        ServiceName { host: host.trim_matches(['[', ']']).trim_end_matches('.').into(), port, naming }
    }

    /// What follows `HTTP/`. A service is mostly registered under its server's own name, which `canonical` looks up.
    pub fn instance(&self, canonical: impl FnOnce(&str) -> Option<String>) -> String {
        let own = (!self.naming.keeps_alias).then(|| canonical(&self.host)).flatten();
        let host = own.as_ref().unwrap_or(&self.host);
        match self.port {
            80 | 443 => host.clone(),
            port if self.naming.adds_port => format!("{host}:{port}"),
            _ => host.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_browsers_two_policies_change_the_name() {
        for (keeps_alias, adds_port, port, expected) in [
            (false, false, 8443, "web7.corp.test"),
            (true, false, 8443, "wiki.corp.test"),
            (false, true, 8443, "web7.corp.test:8443"),
            (true, true, 443, "wiki.corp.test"),
        ] {
            let name = ServiceName::new("wiki.corp.test.", port, ServiceNaming { keeps_alias, adds_port });
            assert_eq!(name.instance(|_| Some("web7.corp.test".into())), expected);
        }
    }
}
