//! All that differs between systems.
#![allow(unsafe_code)]

/// Sets WebKitGTK up through its environment. To be called before any thread is started.
pub fn prepare_webview() {
    if !cfg!(target_os = "linux") {
        return;
    }
    // JavaScriptCore's last optimising tier makes the page grow with every chart drawn, and draws no faster.
    set_unless_given("JSC_useFTLJIT", "0");
    // Each report lives just long enough to count as old, and the old would be left for hundreds of tests.
    set_unless_given("JSC_useGenerationalGC", "0");
    // News reaches the page as scripts that run once each, so caching them only takes memory.
    set_unless_given("JSC_useCodeCache", "0");
    // Without a graphics card, as on a virtual desktop, WebKitGTK would emulate one. That takes most of a
    // processor from the test, and draws half as often as painting directly does.
    if !std::path::Path::new("/dev/dri").exists() {
        set_unless_given("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
    }
}

/// Left alone, glibc keeps the largest block that each thread ever freed, so the app would grow with every
/// long download until all its threads had seen one.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for limit in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        /// Above the size of any one read, so that reading stays on the heap.
        const KEPT: libc::c_int = 1 << 20;
        // SAFETY: takes only numbers.
        unsafe { libc::mallopt(limit, KEPT) };
    }
}

fn set_unless_given(name: &str, value: &str) {
    if std::env::var_os(name).is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(name, value) };
    }
}
