//! All that differs between systems.
#![allow(unsafe_code)]

/// Sets WebKitGTK up through its environment. To be called before any thread is started.
pub fn prepare_webview() {
    if !cfg!(target_os = "linux") {
        return;
    }
    // JavaScriptCore's last optimising tier makes the page grow with every chart drawn, and draws no faster.
    set_unless_given("JSC_useFTLJIT", "0");
    // Without a graphics card, as on a virtual desktop, WebKitGTK would emulate one. That takes most of a
    // processor from the test, and draws half as often as painting directly does.
    if !std::path::Path::new("/dev/dri").exists() {
        set_unless_given("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
    }
}

fn set_unless_given(name: &str, value: &str) {
    if std::env::var_os(name).is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(name, value) };
    }
}
