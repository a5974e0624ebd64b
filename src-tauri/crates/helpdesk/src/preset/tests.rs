use super::*;

const CLEAN: &str = "compare_with = https://quick.test/file?size=5
helpdesk_name = 服务台
helpdesk_address = it@corp.test
negotiate_hosts = portal.corp.test, *.intra.test
language = zh-CN
";

fn read(bytes: impl AsRef<[u8]>, language: Language) -> Result<Preset, Failure> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("preset.txt");
    std::fs::write(&path, bytes).unwrap();
    Preset::read(&path, language)
}

#[test]
fn no_file_sets_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Preset::read(&folder.path().join("none"), Language::English), Ok(Preset::default()));
    assert_eq!(parse(&Preset::default().to_text()), Ok(Preset::default()));
}

#[test]
fn it_reads_the_same_however_it_was_typed_and_saved() {
    let typed = "\u{feff}# Ours\r\n\r\nLanguage=ZH_cn\r\n helpdesk-name = “服务台” \r\n\
        helpdesk address = 'mailto:it@corp.test'\r\nnegotiate_hosts = https://Portal.corp.test/ # sales\r\n\
        negotiate_hosts = \".intra.test\";\r\ncompare_with = \"https://quick.test/file?size=5\"";
    let utf16 = |order: fn(u16) -> [u8; 2]| typed.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [CLEAN.into(), typed.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read(bytes, Language::English).unwrap().to_text(), CLEAN);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_in_both_languages() {
    let too_large = vec![b'#'; 64_001];
    let cases: [(&[u8], &str); 12] = [
        (b"\nhelpdesk_adress = it@corp.test", "line 2: “helpdesk_adress” is not a setting"),
        (b"{\"language\": \"en\"}", "line 1: write each setting as name = value"),
        (b"language = en\nlanguage = zh", "line 2: “language” is set twice"),
        (b"language = French", "“French” is not a language"),
        (b"helpdesk_address = https://desk.test", "“https://desk.test” is not one mail address"),
        (b"helpdesk_name = IT", "helpdesk_name needs a helpdesk_address"),
        (b"helpdesk_name = \xb7\xfe\xce\xf1", "save it as UTF-8"),
        (b"compare_with = https://ann:hush@quick.test", "without a password"),
        (b"negotiate_hosts = a.test *", "“*” is neither"),
        (b"negotiate_hosts = *corp.test", "“*corp.test” is neither"),
        (b"negotiate_hosts = a.test:8443", "“a.test:8443” is neither"),
        (&too_large, "larger than 64 KB"),
    ];
    for (bytes, expected) in cases {
        let [english, chinese] =
            [Language::English, Language::Chinese].map(|it| read(bytes, it).unwrap_err());
        assert!(english.detail.contains(expected) && !english.detail.contains("hush"), "{}", english.detail);
        assert!(chinese.detail.contains("preset.txt") && !chinese.detail.contains(expected));
    }
}
