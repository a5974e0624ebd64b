//! What an organisation's browser policies allow.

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

/// All that are read.
pub(crate) const NAMES: [&str; 7] = [
    REMOTE_DEBUGGING,
    DEVELOPER_TOOLS,
    OLD_DEVELOPER_TOOLS,
    PROFILE_FOLDER,
    CACHE_FOLDER,
    CHROME_HEADLESS,
    EDGE_HEADLESS,
];

/// Of the policies that are a choice among numbers, the one that means "not allowed".
const DISALLOWED: i64 = 2;

/// The registry has no booleans, so they count as 0 and 1.
fn number(policies: &Policies, name: &str) -> Option<i64> {
    let value = policies.get(name)?;
    value.as_i64().or(value.as_bool().map(i64::from))
}

/// The name of a policy that rules the browser out.
pub(crate) fn forbidding(policies: &Policies) -> Option<&'static str> {
    let tools = number(policies, DEVELOPER_TOOLS);
    let folder = policies.get(PROFILE_FOLDER).and_then(Value::as_str);
    [
        (REMOTE_DEBUGGING, number(policies, REMOTE_DEBUGGING) == Some(0)),
        (DEVELOPER_TOOLS, tools == Some(DISALLOWED)),
        (OLD_DEVELOPER_TOOLS, tools.is_none() && number(policies, OLD_DEVELOPER_TOOLS) == Some(1)),
        // It overrides our temporary profile, and the browser would open the user's own.
        (PROFILE_FOLDER, folder.is_some_and(|folder| !folder.is_empty())),
        // What a signed-in page left there could not be removed.
        (CACHE_FOLDER, cache_folder(policies).is_some_and(|folder| folder.to_string_lossy().contains("${"))),
    ]
    .into_iter()
    .find_map(|(name, forbids)| forbids.then_some(name))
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

pub(crate) fn forbids_hiding(policies: &Policies) -> bool {
    number(policies, CHROME_HEADLESS) == Some(DISALLOWED) || number(policies, EDGE_HEADLESS) == Some(0)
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
            (json!({"DiskCacheDir": "D:\\Cache"}), None),
            (json!({"DiskCacheDir": "D:\\${session_name}"}), Some(CACHE_FOLDER)),
        ] {
            assert_eq!(forbidding(&policies(set.clone())), named, "{set}");
        }
    }

    #[test]
    fn a_browser_that_may_not_be_hidden_may_still_be_used() {
        for set in [json!({"HeadlessMode": 2}), json!({"HeadlessModeEnabled": 0})] {
            assert!(forbids_hiding(&policies(set.clone())) && forbidding(&policies(set)).is_none());
        }
        assert!(!forbids_hiding(&policies(json!({"HeadlessMode": 1}))));
    }
}
