use crate::{Scratch, run, text};

#[test]
fn completions_and_manual_pages_name_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = text(&run(&["completions", shell]).stdout);
        assert!(script.contains("analyze") && script.contains("no-capture"), "{shell}");
    }
    let scratch = Scratch::new();
    assert!(run(&["manual", &scratch.path("man")]).status.success());
    let page = |name| std::fs::read_to_string(scratch.path(name)).unwrap();
    assert!(page("man/burstscope.1").contains("compare"));
    assert!(page("man/burstscope-export.1").contains("redact"));
}
