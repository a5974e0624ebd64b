/// Declared, so that the window can call only those that its capability lists.
const COMMANDS: &[&str] = &[
    "annotate",
    "cancel",
    "check_connection",
    "choose_files",
    "compose",
    "delete_kept",
    "experiment",
    "export",
    "list_connections",
    "list_history",
    "make_link",
    "name_sites",
    "named_sites",
    "open_kept",
    "preview_export",
    "read_link",
    "reply",
    "reword",
    "run_test",
    "save_picture",
    "save_request",
    "show_example",
    "swap_page",
    "system_language",
    "take_opened",
    "watch",
];

fn main() {
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))
        .expect("Tauri's build step");
}
