//! What gets a test in. It is used for that test, and never saved, logged or shared.

use crate::session::Session;
use crate::settings::preset;
use burstscope_engine::{Access, ClientCertificate, ProxyChoice, Settings};
use burstscope_history::History;
use burstscope_model::{LINK_PREFIX, TestRequest, UserAction, records};
use burstscope_saved as saved;
use burstscope_wording::{Language, Words};
use std::io::Read;
use std::path::{Path, PathBuf};
use tauri::{AppHandle, State, Url};
use tauri_plugin_dialog::DialogExt;

/// Enough to see a key after a long chain.
const MOST_READ: u64 = 1 << 20;

records! {
    #[derive(Default)]
    pub struct Secrets {
        /// Empty for the system's, or "direct".
        pub proxy: String,
        pub headers: Vec<String>,
        /// Those that the user has allowed their ticket.
        pub negotiate_hosts: Vec<String>,
        pub certificate: Option<ChosenCertificate>,
        /// The one that the headers and the certificate were given for. They go nowhere else.
        pub origin: Option<String>,
    }

    pub struct ChosenCertificate {
        pub id: String,
        pub password: String,
    }

    pub struct AddressFacts {
        /// Without its secrets. Empty where they cannot be told from the rest.
        pub shown: String,
        pub has_secret: bool,
        pub origin: Option<String>,
        /// It carries a token, so it is not watched or tested again.
        pub opens_once: bool,
        /// A request link, perhaps with words round it.
        pub is_link: bool,
    }

    pub struct OfferedCertificate {
        /// The window names no path, so it can use no key that the user did not choose.
        pub id: String,
        pub name: String,
        pub needs_password: bool,
    }
}

impl Secrets {
    pub fn settings(&self, request: &TestRequest, session: &Session) -> Settings {
        let proxy = match self.proxy.trim() {
            "" => ProxyChoice::System,
            direct if direct.eq_ignore_ascii_case("direct") => ProxyChoice::Direct,
            given => ProxyChoice::Given(given.into()),
        };
        let sign_ins = session.memory().sign_ins.clone();
        let action = request.action.clone().unwrap_or_default();
        let name = action.name.as_deref().and_then(UserAction::name_from);
        Settings {
            options: request.options.clone(),
            action: UserAction { kind: action.kind, name, control: None },
            sign_ins,
            takes_pictures: true,
            proxy,
            headers: self.headers.iter().filter(|_| self.origin.is_some()).cloned().collect(),
            headers_origin: self.origin.clone(),
            access: self.access(&request.addresses, session),
            replies: Some(session.memory().replies.clone()),
            history: Some(History::of_user()),
            ..Settings::default()
        }
    }

    fn access(&self, addresses: &[String], session: &Session) -> Access {
        let allowed = self.negotiate_hosts.iter().map(|host| as_typed(host, addresses));
        let access = Access::default().with_ticket_hosts(preset().negotiate_hosts).with_tickets_for(allowed);
        let certificate = self.certificate.as_ref().and_then(|chosen| {
            let mut certificate =
                session.memory().certificates.get(chosen.id.parse::<usize>().ok()?)?.clone();
            if let ClientCertificate::File { password, .. } = &mut certificate {
                *password = Some(chosen.password.clone());
            }
            Some(certificate)
        });
        certificate.into_iter().fold(access, |access, chosen| access.with_certificate(chosen, &self.origin))
    }
}

/// The address under test that names this host, so that a yes to `https` does not extend to plain HTTP.
fn as_typed<'a>(host: &'a String, addresses: &'a [String]) -> &'a String {
    let names_it = |typed: &&String| {
        let url = Url::parse(&format!("https://{host}"));
        url.is_ok_and(|url| Access::default().with_tickets_for([typed]).gives_ticket_to(&url))
    };
    addresses.iter().find(names_it).unwrap_or(host)
}

fn offer(certificate: ClientCertificate, session: &Session) -> String {
    let certificates = &mut session.memory().certificates;
    certificates.push(certificate);
    (certificates.len() - 1).to_string()
}

#[tauri::command]
pub fn describe_address(text: String) -> AddressFacts {
    if text.contains(LINK_PREFIX) {
        return AddressFacts {
            shown: text,
            has_secret: false,
            origin: None,
            opens_once: false,
            is_link: true,
        };
    }
    let burstscope_fetch::AddressFacts { shown, has_secret, origin, opens_once } =
        burstscope_fetch::describe(&text);
    AddressFacts { shown, has_secret, origin, opens_once, is_link: false }
}

/// The sites that the user has signed in to since the app started.
#[tauri::command]
pub fn list_sign_ins(session: State<'_, Session>) -> Vec<String> {
    session.memory().sign_ins.sites()
}

#[tauri::command]
pub fn forget_sign_ins(session: State<'_, Session>) {
    session.memory().sign_ins.forget_all();
}

/// The system's store is one offer: the server's list of issuers picks from it, as in a browser.
#[tauri::command(async)]
pub fn list_certificates(language: Language, session: State<'_, Session>) -> Vec<OfferedCertificate> {
    let store = || OfferedCertificate {
        id: offer(ClientCertificate::System { name: None }, &session),
        name: Words::of(language).plain("certificate-from-store"),
        needs_password: false,
    };
    burstscope_fetch::system_certificates().is_ok_and(|count| count > 0).then(store).into_iter().collect()
}

/// One file, or a certificate and its key in either order.
#[tauri::command(async)]
pub fn choose_certificate(app: AppHandle, session: State<'_, Session>) -> Option<OfferedCertificate> {
    let chosen = app.dialog().file().blocking_pick_files()?;
    let (certificate, key, needs_password) =
        sorted(chosen.into_iter().filter_map(|file| file.into_path().ok()).collect())?;
    let name = certificate.file_name()?.to_string_lossy().into_owned();
    let id = offer(ClientCertificate::File { certificate, key, password: None }, &session);
    Some(OfferedCertificate { id, name, needs_password })
}

/// The certificate, its key, and whether to ask for a password. The test itself says what is wrong with either.
fn sorted(mut files: Vec<PathBuf>) -> Option<(PathBuf, Option<PathBuf>, bool)> {
    let holds = |path: &Path, mark: &str| {
        let mut bytes = Vec::new();
        let _ = std::fs::File::open(path).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes));
        saved::decode(&bytes).contains(mark)
    };
    let is_key = |path: &Path| holds(path, "PRIVATE KEY-") || path.extension().is_some_and(|it| it == "key");
    files.sort_by_cached_key(|path| is_key(path));
    let (certificate, key) = (files.first()?.clone(), files[1..].last().cloned());
    let with_key = key.as_ref().unwrap_or(&certificate);
    let is_pkcs12 = key.is_none() && !holds(with_key, "-----BEGIN");
    let needs_password = is_pkcs12 || holds(with_key, "ENCRYPTED");
    Some((certificate, key, needs_password))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_yes_reaches_its_host_alone_and_no_plain_http_where_https_was_typed() {
        let secrets =
            Secrets { negotiate_hosts: vec!["portal.test".into(), "wiki.test".into()], ..Secrets::default() };
        let access =
            secrets.access(&["https://portal.test/a".into(), "other.test".into()], &Session::default());
        let gets = ["https://portal.test", "http://wiki.test", "http://portal.test", "https://other.test"]
            .map(|url| access.gives_ticket_to(&url.parse().unwrap()));
        assert_eq!(gets, [true, true, false, false]);
    }
}
