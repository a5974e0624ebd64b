use super::showing::retypable;
use super::*;

const URL: &str = "https://site.test/a?f[0]=1&y=%20";
const CURL: &str = "curl 'https://site.test/a?f\\[0\\]=1&y=%20' \\\n  -H 'ua: \"A\";v=1' \\\n  -b $'id=7\\u0021; n=$é' \\\n  --compressed";
const POWERSHELL: &str = r#"$session = New-Object Microsoft.PowerShell.Commands.WebRequestSession
$session.Cookies.Add((New-Object System.Net.Cookie("id", "7!", "/", "site.test")))
$session.Cookies.Add((New-Object System.Net.Cookie("n", "`$$([char]233)", "/", ".site.test")))
Invoke-WebRequest -UseBasicParsing -Uri "https://site.test/a?f[0]=1&y=%20" `
-WebSession $session `
-Headers @{
"authority"="site.test"
  "method"="GET"
  "path"="/a?f[0]=1&y=%20"
  "scheme"="https"
  "ua"="`"A`";v=1"
}"#;
const FETCH: &str = r#"fetch("https://site.test/a?f[0]=1&y=%20", {
  "headers": {
    "ua": "\"A\";v=1",
    "Cookie": "id=7!; n=$é"
  },
  "body": null,
  "method": "GET"
});"#;
const OTHER_FORMS: [&str; 6] = [
    "curl --url 'https://site.test/a?f[0]=1&y=%20' --globoff -X GET -H 'ua: \"A\";v=1' -H $'Cookie: id=7\\041; n=$é'",
    "curl ^\"https://site.test/a?f^\\[0^\\]=1^&y=^%^20^\" ^\r\n  -H ^\"ua: ^\\^\"A^\\^\";v=1^\" ^\r\n  -b ^\"id=7^!; n=^$é^\"",
    "curl.exe \"https://site.test/a?f[0]=1&y=%20\" -H \"ua: \\\"A\\\";v=1\" -H \"Cookie: id=7!; n=$é\"",
    "wget -c --header='ua: \"A\";v=1' --header 'Cookie: id=7!; n=$é' 'https://site.test/a?f[0]=1&y=%20' -O a",
    "iwr https://site.test/a?f[0]=1&y=%20 -Method Get -Headers @{ua = '\"A\";v=1'; \"Cookie\" = 'id=7!; n=$é'}",
    "await fetch(\"https://site.test/a?f[0]=1&y=%20\", {\"credentials\": \"include\", \"headers\": {\"ua\": \"\\\"A\\\";v=1\", \"Cookie\": \"id=7!; n=$é\"}});",
];

fn request(text: &str) -> Result<(String, Vec<String>), Failure> {
    let Typed { address, headers } = Typed::parse(text)?;
    let mut headers = headers.unwrap_or_default();
    headers.sort();
    Ok((address.url.into(), headers))
}

#[test]
fn every_form_of_a_request_is_the_same_however_it_was_pasted() {
    let expected = Ok((URL.into(), vec!["Cookie: id=7!; n=$é".into(), "ua: \"A\";v=1".into()]));
    for command in [CURL, POWERSHELL, FETCH].into_iter().chain(OTHER_FORMS) {
        for around in [
            "§",
            "\u{feff}§\r\n",
            "$ §",
            "ann@laptop:~/work$ §",
            "PS C:\\Users\\Ann> §",
            "C:\\>§",
            "```bash\n$ §\n```",
            "```\n§\n```\n",
            "`§`",
            "{code:bash}\n§\n{code}",
            "{noformat}§{noformat}",
        ] {
            let text = around.replace('§', command);
            assert_eq!(request(&text), expected, "{text}");
            assert_eq!(
                request(&text.replace("\r\n", " ").replace('\n', " ")),
                expected,
                "in one line: {text}"
            );
        }
        let quoted = format!("> {}", command.replace('\n', "\n> "));
        assert_eq!(request(&quoted), expected, "{quoted}");
    }
}

#[test]
fn the_agent_and_the_referrer_become_headers_and_a_login_is_as_if_typed() {
    for (text, header) in [
        ("$session = 1\n$session.UserAgent = \"M/5 (X; Y)\"\niwr -Uri \"a.test\"", "User-Agent: M/5 (X; Y)"),
        ("fetch(\"a.test\", {\"referrer\": \"https://b.test/\"})", "Referer: https://b.test/"),
    ] {
        assert_eq!(request(text), Ok(("https://a.test/".into(), vec![header.into()])), "{text}");
    }
    for text in ["wget --user=ann --password p%41@ a.test", "curl ‘a.test’ -u ‘ann:p%41@’"] {
        let target = crate::Target::parse(text, &[]).unwrap();
        assert_eq!(target.login_for(&target.url), Some(("ann".into(), "p%41@".into())), "{text}");
    }
}

#[test]
fn what_is_refused_is_never_repeated() {
    use FailureKind::*;
    for (text, failure) in [
        ("curl site.test -X POST", NotAGet.about("POST")),
        ("curl site.test --data-raw 'pw=hush'", NotAGet.about("--data")),
        ("curl site.test --oauth2-bearer=hush", BadPaste.about("--oauth2-bearer")),
        ("curl site.test -uann:hush", BadPaste.about("-u")),
        ("curl site.test; rm hush", BadPaste.about("several")),
        ("curl 'site.test -b hush", BadPaste.about("quote")),
        ("curl 'no host?hush' -b hush", BadAddress.about("")),
        ("wget --post-data=hush site.test", NotAGet.about("--post-data")),
        ("wget --load-cookies hush site.test", BadPaste.about("--load-cookies")),
        ("iwr -Uri site.test -Method \"POST\" -Body hush", NotAGet.about("POST")),
        ("iwr -Uri site.test -Credential:hush", BadPaste.about("-Credential")),
        ("$session = hush", BadPaste.about("syntax")),
        ("fetch(\"site.test\", {\"body\": \"hush\"})", NotAGet.about("body")),
        ("fetch('site.test', {headers: {cookie: 'hush'}})", BadPaste.about("syntax")),
        ("fetch(\"a.test\"); fetch(\"b.test\");", BadPaste.about("several")),
        ("http GET site.test Cookie:hush", BadAddress.about("words")),
        ("GET /a HTTP/1.1\nHost: site.test\nCookie: hush", BadAddress.about("words")),
        ("https://site.test/a -H 'Cookie: hush'", BadAddress.about("words")),
        ("'https://site.test/a?b' -b hush", BadAddress.about("words")),
        ("https://site.test/a Cookie: hush", BadAddress.about("words")),
        ("https://site.test/a\nhush", BadAddress.about("words")),
        ("ann:hush", BadAddress.about("port")),
        ("https://ann:hu/sh@site.test/", BadAddress.about("login")),
        ("https://ann:12/hush@site.test/", BadAddress.about("login")),
        ("https://ann.lee:#hush@site.test/", BadAddress.about("login")),
        ("https://CORP/ann:hush@site.test/", BadAddress.about("login")),
        ("ftp://ann:hush@site.test/", UnsupportedScheme.about("ftp")),
    ] {
        assert_eq!(request(text), Err(failure), "{text}");
        assert_eq!(label(text), "-", "{text}");
    }
}

#[test]
fn no_part_of_a_request_puts_its_cookie_into_a_name_or_a_failure() {
    for command in [CURL, POWERSHELL, FETCH].into_iter().chain(OTHER_FORMS) {
        let command = command.replace("id=7", "id=hush").replace("\"7!", "\"hush");
        for (cut, _) in command.char_indices() {
            for part in [&command[..cut], &command[cut..]].into_iter().filter(|part| part.contains("://")) {
                let kept = crate::Target::parse(part, &[])
                    .map_or_else(|failure| failure.detail, |target| target.name());
                assert!(!kept.contains("hush"), "{part} gave {kept}");
            }
        }
    }
}

#[test]
fn a_label_is_the_address_as_written_unless_that_holds_more() {
    for (typed, shown) in [
        ("Site.test:8080/a?b", "Site.test:8080/a?b"),
        ("ftp://site.test", "ftp://site.test"),
        ("http://ann:hush@site.test/a", "http://site.test/a"),
        ("site.test/#token=hush", "https://site.test/"),
        ("fetch(\"https://site.test/a?hush\")", "https://site.test/a"),
    ] {
        assert_eq!(label(typed), shown);
    }
}

#[test]
fn an_address_that_really_ends_in_punctuation_survives_being_passed_on() {
    let name = request("<https://site.test/Acme_Inc.>").unwrap().0;
    assert_eq!(request(&retypable(&name)).unwrap().0, "https://site.test/Acme_Inc%2E");
    assert_eq!(retypable("https://site.test/Mercury_(planet)"), "https://site.test/Mercury_(planet)");
}

#[test]
fn a_secret_is_masked_in_every_form_also_where_it_is_refused() {
    for (typed, shown) in [
        ("wget --header='Cookie: id=hush' https://site.test/a?u=hush", "https://site.test/a"),
        ("$ curl https://site.test/a -b id=hush", "https://site.test/a"),
        ("curl 'https://site.test/a' -b 'id=hush", ""),
        ("curl site.test --data pw=hush", ""),
        ("http GET site.test Cookie:id=hush", ""),
        ("ann:hush@proxy.test:3128", "proxy.test:3128/"),
        ("socks5://ann:hush@proxy.test:1080", "proxy.test:1080"),
        ("https://site.test/a?v=1&token=hush", "https://site.test/a?v=1&token=..."),
    ] {
        let facts = describe(typed);
        assert_eq!((facts.has_secret, facts.shown.as_str()), (true, shown), "{typed}");
    }
    for typed in ["", "site.test:", "site.test/a?v=1", "two words", "https://site.test/a?token=..."] {
        let facts = describe(typed);
        assert_eq!((facts.has_secret, facts.opens_once, facts.shown.as_str()), (false, false, typed));
    }
}
