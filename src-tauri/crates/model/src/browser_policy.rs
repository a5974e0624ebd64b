//! How an organisation has told its browser to reach a site. A download does the same, and no report holds it.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BrowserPolicy {
    /// Where there is one, the browser ignores a proxy on its command line.
    pub proxy: Option<BrowserProxy>,
    pub service_naming: ServiceNaming,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BrowserProxy {
    System,
    Direct,
    /// Both lists have the form of Windows' own.
    Servers {
        list: String,
        bypassed: String,
    },
    /// A PAC script's address.
    Script(String),
}

/// How the name of a Kerberos service follows from a host.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ServiceNaming {
    /// The host is not replaced by its canonical name.
    pub keeps_alias: bool,
    /// A port other than 80 and 443 is part of the name.
    pub adds_port: bool,
}
