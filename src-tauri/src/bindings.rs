//! Keeps the files that are generated from the Rust types true. `UPDATE=1` rewrites them.

use crate::{opening, session, sharing, testing};
use std::collections::BTreeMap;
use std::path::Path;
use ts_rs::{TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.0.contains_key(&T::ident()) {
            self.0.insert(T::ident(), format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl()));
            T::visit_dependencies(self);
        }
    }
}

fn check(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == expected,
        "{file} is out of date: run `npm run generate`"
    );
}

#[test]
fn the_windows_types_are_the_rust_ones() {
    let mut all = Declarations::default();
    all.visit::<session::Shown>();
    all.visit::<opening::Opened>();
    all.visit::<crate::experimenting::Sample>();
    all.visit::<crate::early::EarlyAnswer>();
    all.visit::<testing::Pick>();
    all.visit::<crate::secrets::Secrets>();
    all.visit::<crate::secrets::AddressFacts>();
    all.visit::<crate::secrets::OfferedCertificate>();
    all.visit::<sharing::ExportChoice>();
    all.visit::<sharing::Preview>();
    all.visit::<sharing::SentBack>();
    all.visit::<crate::details::Details>();
    all.visit::<crate::menu::MenuItem>();
    all.visit::<crate::samples::Example>();
    all.visit::<crate::settings::StartUp>();
    all.visit::<burstscope_model::RequestLink>();
    all.visit::<burstscope_model::Progress>();
    all.visit::<burstscope_model::PageMode>();
    all.visit::<burstscope_model::Reply>();
    all.visit::<testing::Offered>();
    all.visit::<burstscope_history::Entry>();
    all.visit::<burstscope_helpdesk::sites::NamedSites>();
    let declarations: Vec<String> = all.0.into_values().collect();
    check(
        "src/bindings.ts",
        &format!("// Generated from the Rust types by `npm run generate`.\n\n{}", declarations.join("\n")),
    );
}

#[test]
fn the_published_schema_is_the_reports() {
    check("docs/report.schema.json", &burstscope_export::schema());
}
