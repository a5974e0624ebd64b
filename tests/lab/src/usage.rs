//! What a running process holds, as /proc tells it.

use anyhow::{Context, Result};
use std::fs;

#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Usage {
    /// Resident and its own, so without the libraries that it shares.
    pub megabytes: f64,
    pub threads: usize,
    pub descriptors: usize,
}

impl Usage {
    pub fn of(process: u32) -> Result<Usage> {
        let count = |folder: &str| fs::read_dir(format!("/proc/{process}/{folder}")).map(Iterator::count);
        let status = fs::read_to_string(format!("/proc/{process}/status"))?;
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.split_whitespace().next());
        let megabytes = kilobytes.context("no memory")?.parse::<f64>()? * 1024.0 / 1e6;
        Ok(Usage { megabytes, threads: count("task")?, descriptors: count("fd")? })
    }
}

/// The living processes of a group whose program has this file name.
pub fn processes_named(name: &str, group: u32) -> Vec<u32> {
    let is_match = |process: &u32| {
        let state = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
        let its_group =
            state.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(2)?.parse().ok());
        its_group == Some(group)
            && fs::read_link(format!("/proc/{process}/exe")).is_ok_and(|path| path.ends_with(name))
    };
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    all.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(is_match).collect()
}
