//! Scores `burstscope page` on the portal's troubles, or runs a command inside one.

#[cfg(target_os = "linux")]
mod score;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<std::process::ExitCode> {
    score::main()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The lab needs Linux's network namespaces.");
}
