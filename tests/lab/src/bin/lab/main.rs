//! The lab's commands: try the app in a scenario, score fresh draws, and remake the recordings.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the lab needs Linux's network namespaces")
}
