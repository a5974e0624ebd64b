//! All that differs between systems.
#![allow(unsafe_code)]

/// Sets WebKitGTK up through its environment. To be called before any thread is started.
pub fn prepare_webview() {
    const PAINT_DIRECTLY: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
    // Without a graphics card, as on a virtual desktop, WebKitGTK would emulate one. That takes most of a
    // processor from the test, and draws half as often as painting directly does.
    let lacks_graphics_card = cfg!(target_os = "linux") && !std::path::Path::new("/dev/dri").exists();
    if lacks_graphics_card && std::env::var_os(PAINT_DIRECTLY).is_none() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::set_var(PAINT_DIRECTLY, "1") };
    }
}
