//! The sites that "Is it just me?" tests. The user or an administrator names them; there are none by default.

use burstscope_model::{Failure, FailureKind, MOST_CHECKED_SITES, records};
use burstscope_saved::{decode, write_atomically};
use std::io::Read;
use std::path::{Path, PathBuf};

const FILE: &str = "sites.txt";
/// Far more than the few addresses that are used.
const LARGEST: u64 = 64 * 1024;

records! {
    #[derive(Default)]
    pub struct NamedSites {
        pub by_administrator: Vec<String>,
        pub by_user: Vec<String>,
    }
}

/// Two text files, each with an address a line.
pub struct SiteLists {
    pub administrators: PathBuf,
    pub users: PathBuf,
}

fn read(path: &Path) -> Result<Vec<String>, Failure> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            return Err(FailureKind::FileUnreadable.about(format!("{}: {error}", path.display())));
        }
        _ => {}
    }
    let text = decode(&bytes);
    let addresses = text.lines().map(|line| without_comment(line).trim());
    Ok(addresses.filter(|address| !address.is_empty()).map(Into::into).collect())
}

/// A `#` within an address begins its fragment. One after a space begins a comment.
fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| &line[..at]);
    marks.find(|before| before.is_empty() || before.ends_with(char::is_whitespace)).unwrap_or(line)
}

impl SiteLists {
    pub fn of_this_computer() -> SiteLists {
        SiteLists {
            administrators: crate::preset::administrators_folder().join(FILE),
            users: dirs::config_dir().unwrap_or_default().join("burstscope").join(FILE),
        }
    }

    pub fn read(&self) -> Result<NamedSites, Failure> {
        Ok(NamedSites { by_administrator: read(&self.administrators)?, by_user: read(&self.users)? })
    }

    /// The addresses must hold no secrets.
    pub fn keep(&self, by_user: &[String]) -> Result<(), Failure> {
        let folder = self.users.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(|error| FailureKind::CannotSave.about(error))?;
        write_atomically(
            &self.users,
            by_user.iter().map(|site| format!("{site}\n")).collect::<String>().as_bytes(),
        )
    }
}

impl NamedSites {
    /// The user's own first, since they are the ones that the user is asking about.
    pub fn to_test(&self) -> Vec<String> {
        let mut sites: Vec<String> = Vec::new();
        for site in self.by_user.iter().chain(&self.by_administrator) {
            sites.extend((!sites.contains(site) && sites.len() < MOST_CHECKED_SITES).then(|| site.clone()));
        }
        sites
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_no_sites_until_someone_names_them() {
        let folder = tempfile::tempdir().unwrap();
        let [administrators, users] = ["all.txt", "user/sites.txt"].map(|name| folder.path().join(name));
        let lists = SiteLists { administrators, users };
        assert!(lists.read().unwrap().to_test().is_empty());

        let from_notepad =
            "\u{feff}# Ours\r\nportal.test/#/home\t# the portal \r\n\r\n  # mail:\r\nmail.test #new\r\n"
                .encode_utf16()
                .flat_map(u16::to_le_bytes);
        std::fs::write(&lists.administrators, from_notepad.collect::<Vec<u8>>()).unwrap();
        lists.keep(&["mail.test".into(), "news.test".into()]).unwrap();
        assert_eq!(lists.read().unwrap().to_test(), ["mail.test", "news.test", "portal.test/#/home"]);
    }
}
