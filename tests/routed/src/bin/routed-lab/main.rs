//! The routed lab's commands, which `scripts/lab path` runs as root.

#[cfg(target_os = "linux")]
mod commands;
#[cfg(target_os = "linux")]
mod disturbance;
#[cfg(target_os = "linux")]
mod score;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    commands::run()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The lab needs Linux.");
    std::process::exit(1);
}
