//! The mark by which one computer's tests are known.

use crate::data_folder;
use burstscope_model::Report;
use sha2::{Digest, Sha256};
use std::fs;

/// A random number that is made once, and never leaves this computer. `None` where it cannot be kept.
fn secret() -> Option<Vec<u8>> {
    let file = data_folder().join("computer");
    if !file.exists() {
        fs::create_dir_all(data_folder()).ok()?;
        burstscope_saved::write_atomically(&file, format!("{:x}\n", rand::random::<u128>()).as_bytes())
            .ok()?;
    }
    fs::read(file).ok().filter(|secret| !secret.is_empty())
}

/// Each site gets another mark, so that those who run two sites cannot tell that one person sent both reports.
pub fn mark_as_run_here(report: &mut Report) {
    let Some(secret) = secret() else { return };
    for side in &mut report.sides {
        let host = side.typed().split('/').nth(2).unwrap_or_default();
        let mark = format!("{:.12x}", Sha256::new().chain_update(&secret).chain_update(host).finalize());
        side.context.iter_mut().for_each(|context| context.computer = Some(mark.clone()));
    }
}
