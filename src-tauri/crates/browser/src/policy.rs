//! What an organisation's browser policies allow, and how they send the browser to a site.

use burstscope_model::{BrowserPolicy, BrowserProxy, ServiceNaming};
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;

/// By name, as JSON whatever the system keeps them in.
pub(crate) type Policies = HashMap<String, Value>;

pub(crate) const REMOTE_DEBUGGING: &str = "RemoteDebuggingAllowed";
const DEVELOPER_TOOLS: &str = "DeveloperToolsAvailability";
const OLD_DEVELOPER_TOOLS: &str = "DeveloperToolsDisabled";
const PROFILE_FOLDER: &str = "UserDataDir";
const CACHE_FOLDER: &str = "DiskCacheDir";
const CHROME_HEADLESS: &str = "HeadlessMode";
const EDGE_HEADLESS: &str = "HeadlessModeEnabled";
pub(crate) const SIGN_IN: &str = "BrowserSignin";
const OLD_SIGN_IN: &str = "ForceBrowserSignin";
const SITES_WITHOUT_TOOLS: &str = "DeveloperToolsAvailabilityBlocklist";
const INCOGNITO: &str = "IncognitoModeAvailability";
const IN_PRIVATE: &str = "InPrivateModeAvailability";
const GUEST: &str = "BrowserGuestModeEnforced";

/// Of the policies that are a choice among numbers, the one that means "not allowed".
const DISALLOWED: i64 = 2;
/// Of those for a sign-in and for private windows, the one that means "always".
const FORCED: i64 = 2;

/// The registry has no booleans, so they count as 0 and 1.
fn number(policies: &Policies, name: &str) -> Option<i64> {
    let value = policies.get(name)?;
    value.as_i64().or(value.as_bool().map(i64::from))
}

fn list<'a>(policies: &'a Policies, name: &str) -> impl Iterator<Item = &'a str> {
    policies.get(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

/// The registry holds a dictionary as JSON text.
fn dictionary(policies: &Policies, name: &str) -> Option<Policies> {
    match policies.get(name)? {
        Value::String(text) => serde_json::from_str(text).ok(),
        value => serde_json::from_value(value.clone()).ok(),
    }
}

/// The name of a policy that rules the browser out.
pub(crate) fn forbidding(policies: &Policies, has_display: bool) -> Option<&'static str> {
    let (tools, sign_in) = (number(policies, DEVELOPER_TOOLS), number(policies, SIGN_IN));
    let folder = policies.get(PROFILE_FOLDER).and_then(Value::as_str);
    [
        (REMOTE_DEBUGGING, number(policies, REMOTE_DEBUGGING) == Some(0)),
        (DEVELOPER_TOOLS, tools == Some(DISALLOWED)),
        (OLD_DEVELOPER_TOOLS, tools.is_none() && number(policies, OLD_DEVELOPER_TOOLS) == Some(1)),
        (SITES_WITHOUT_TOOLS, list(policies, SITES_WITHOUT_TOOLS).any(|pattern| pattern == "*")),
        // The tab would be outside our profile, where neither its cookies nor its ban on downloads apply.
        (INCOGNITO, number(policies, INCOGNITO) == Some(FORCED)),
        (IN_PRIVATE, number(policies, IN_PRIVATE) == Some(FORCED)),
        (GUEST, number(policies, GUEST) == Some(1)),
        // A profile opens no tab until it has an account, and ours never has.
        (SIGN_IN, sign_in == Some(FORCED)),
        (OLD_SIGN_IN, sign_in.is_none() && number(policies, OLD_SIGN_IN) == Some(1)),
        // It overrides our temporary profile, and the browser would open the user's own.
        (PROFILE_FOLDER, folder.is_some_and(|folder| !folder.is_empty())),
        // What a signed-in page left there could not be removed.
        (CACHE_FOLDER, cache_folder(policies).is_some_and(|folder| folder.to_string_lossy().contains("${"))),
    ]
    .into_iter()
    .find_map(|(name, forbids)| forbids.then_some(name))
    .or(forbidding_to_hide(policies).filter(|_| !has_display))
}

/// Where the caches of all profiles go instead, each in a folder of its profile's name.
pub(crate) fn cache_folder(policies: &Policies) -> Option<PathBuf> {
    const VARIABLES: [(&str, &str); 7] = [
        ("${local_app_data}", "LOCALAPPDATA"),
        ("${roaming_app_data}", "APPDATA"),
        ("${profile}", "USERPROFILE"),
        ("${machine_name}", "COMPUTERNAME"),
        ("${user_name}", "USERNAME"),
        ("${user_name}", "USER"),
        ("${user_home}", "HOME"),
    ];
    let folder = policies.get(CACHE_FOLDER)?.as_str()?.trim_matches('"').replace("${users}", "/Users");
    let expand = |folder: String, (variable, name): &(&str, &str)| match std::env::var(name) {
        Ok(value) => folder.replace(variable, &value),
        Err(_) => folder,
    };
    (!folder.is_empty()).then(|| VARIABLES.iter().fold(folder, expand).into())
}

pub(crate) fn forbidding_to_hide(policies: &Policies) -> Option<&'static str> {
    let forbidden = [(CHROME_HEADLESS, DISALLOWED), (EDGE_HEADLESS, 0)];
    forbidden.into_iter().find(|&(name, value)| number(policies, name) == Some(value)).map(|(name, _)| name)
}

pub(crate) fn for_downloads(policies: &Policies) -> BrowserPolicy {
    let is_on = |name| number(policies, name) == Some(1);
    let service_naming = ServiceNaming {
        keeps_alias: is_on("DisableAuthNegotiateCnameLookup"),
        adds_port: is_on("EnableAuthNegotiatePort"),
    };
    BrowserPolicy { proxy: proxy(policies), service_naming }
}

/// `ProxySettings` has replaced single policies of the same names as its fields. A mode that lacks its address is ignored.
fn proxy(policies: &Policies) -> Option<BrowserProxy> {
    const OLD_MODES: [&str; 4] = ["direct", "auto_detect", "manual", "system"];
    let together = dictionary(policies, "ProxySettings");
    let settings = together.as_ref().unwrap_or(policies);
    let text = |name| settings.get(name)?.as_str().filter(|text| !text.is_empty());
    let old_mode = || OLD_MODES.get(usize::try_from(number(settings, "ProxyServerMode")?).ok()?).copied();
    let script = text("ProxyPacUrl").map(|address| BrowserProxy::Script(address.into()));
    let bypassed = text("ProxyBypassList").unwrap_or_default().into();
    let servers = text("ProxyServer").map(|list| BrowserProxy::Servers { list: list.into(), bypassed });
    match text("ProxyMode").or_else(old_mode)? {
        "direct" => Some(BrowserProxy::Direct),
        "system" | "auto_detect" => Some(BrowserProxy::System),
        "pac_script" => script,
        "fixed_servers" => servers,
        "manual" => script.or(servers),
        _ => None,
    }
}

/// A token enrols the browser with its maker's cloud, whose policies we cannot read.
pub(crate) fn may_give_own_way(policies: &Policies) -> bool {
    const NAMES: [&str; 6] = [
        "CloudManagementEnrollmentToken",
        "EdgeManagementEnrollmentToken",
        "CACertificates",
        "CACertificatesWithConstraints",
        "DnsOverHttpsTemplates",
        "ProxyOverrideRules",
    ];
    proxy(policies).is_some() || NAMES.iter().any(|name| policies.contains_key(*name))
}

/// The ids of the extensions that every profile is made to install.
pub(crate) fn forced_extensions(policies: &Policies) -> Vec<String> {
    let listed = list(policies, "ExtensionInstallForcelist")
        .filter_map(|entry| entry.split(';').next())
        .map(String::from);
    let is_installed = |settings: &Value| {
        matches!(settings["installation_mode"].as_str(), Some("force_installed" | "normal_installed"))
    };
    let set = dictionary(policies, "ExtensionSettings").into_iter().flatten();
    listed.chain(set.filter(|(_, settings)| is_installed(settings)).map(|(id, _)| id)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn policies(value: Value) -> Policies {
        serde_json::from_value(value).unwrap()
    }

    #[test]
    fn each_forbidding_policy_is_named_in_json_and_in_the_registrys_form() {
        for (set, named) in [
            (json!({}), None),
            (
                json!({"RemoteDebuggingAllowed": true, "DeveloperToolsAvailability": 1, "UserDataDir": ""}),
                None,
            ),
            (json!({"RemoteDebuggingAllowed": false}), Some(REMOTE_DEBUGGING)),
            (json!({"RemoteDebuggingAllowed": 0}), Some(REMOTE_DEBUGGING)),
            (json!({"DeveloperToolsAvailability": 2}), Some(DEVELOPER_TOOLS)),
            (json!({"DeveloperToolsDisabled": true}), Some(OLD_DEVELOPER_TOOLS)),
            (json!({"DeveloperToolsDisabled": true, "DeveloperToolsAvailability": 1}), None),
            (json!({"UserDataDir": "${roaming_app_data}\\Edge"}), Some(PROFILE_FOLDER)),
            (json!({"DeveloperToolsAvailabilityBlocklist": ["*"]}), Some(SITES_WITHOUT_TOOLS)),
            (
                json!({"DeveloperToolsAvailabilityBlocklist": ["bank.test"], "IncognitoModeAvailability": 1}),
                None,
            ),
            (json!({"InPrivateModeAvailability": 2}), Some(IN_PRIVATE)),
            (json!({"BrowserSignin": 2}), Some(SIGN_IN)),
            (json!({"BrowserSignin": 1, "ForceBrowserSignin": true}), None),
            (json!({"ForceBrowserSignin": 1}), Some(OLD_SIGN_IN)),
            (json!({"DiskCacheDir": "D:\\Cache"}), None),
            (json!({"DiskCacheDir": "D:\\${session_name}"}), Some(CACHE_FOLDER)),
        ] {
            assert_eq!(forbidding(&policies(set.clone()), true), named, "{set}");
        }
    }

    #[test]
    fn a_browser_that_may_not_be_hidden_needs_a_display() {
        for (name, value) in [(CHROME_HEADLESS, 2), (EDGE_HEADLESS, 0)] {
            let set = policies(json!({name: value}));
            assert_eq!(forbidding_to_hide(&set), Some(name));
            assert_eq!([true, false].map(|has_display| forbidding(&set, has_display)), [None, Some(name)]);
        }
        assert_eq!(forbidding_to_hide(&policies(json!({"HeadlessMode": 1}))), None);
    }

    #[test]
    fn a_proxy_is_read_from_a_dictionary_from_the_registrys_text_and_from_the_old_policies() {
        let servers = Some(BrowserProxy::Servers { list: "p.test:8080".into(), bypassed: String::new() });
        let script = Some(BrowserProxy::Script("http://a.test/p.pac".into()));
        for (set, expected) in [
            (
                json!({"ProxySettings": {"ProxyMode": "fixed_servers", "ProxyServer": "p.test:8080"}}),
                &servers,
            ),
            (
                json!({"ProxySettings": r#"{"ProxyMode": "pac_script", "ProxyPacUrl": "http://a.test/p.pac"}"#}),
                &script,
            ),
            (
                json!({"ProxySettings": {"ProxyMode": "direct"}, "ProxyMode": "system"}),
                &Some(BrowserProxy::Direct),
            ),
            (json!({"ProxyMode": "system"}), &Some(BrowserProxy::System)),
            (json!({"ProxyServerMode": 2, "ProxyServer": "p.test:8080"}), &servers),
            (json!({"ProxyMode": "fixed_servers"}), &None),
            (json!({"ProxyServer": "p.test:8080"}), &None),
        ] {
            assert_eq!(&proxy(&policies(set.clone())), expected, "{set}");
        }
    }

    #[test]
    fn extensions_are_forced_by_either_policy() {
        let settings =
            r#"{"*": {"installation_mode": "blocked"}, "bbb": {"installation_mode": "force_installed"}}"#;
        let set =
            json!({"ExtensionInstallForcelist": ["aaa;https://a.test/u"], "ExtensionSettings": settings});
        assert_eq!(forced_extensions(&policies(set)), ["aaa", "bbb"]);
    }
}
