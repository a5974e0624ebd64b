/// Declared, so that the window can call only those that its capability lists.
const COMMANDS: &[&str] = &[
    "annotate",
    "apply_settings",
    "cancel",
    "check_connection",
    "choose_certificate",
    "choose_files",
    "compose",
    "delete_kept",
    "describe_address",
    "experiment",
    "export",
    "forget_sign_ins",
    "list_certificates",
    "list_connections",
    "list_history",
    "list_sign_ins",
    "make_link",
    "name_sites",
    "named_sites",
    "open_kept",
    "preview_export",
    "read_link",
    "reply",
    "restore_kept",
    "reword",
    "run_test",
    "save_log",
    "save_picture",
    "save_request",
    "send_back",
    "set_zoom",
    "show_example",
    "show_sent",
    "start_up",
    "swap_page",
    "take_opened",
    "upload",
    "watch",
];

fn main() {
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("Tauri's build step");
}
