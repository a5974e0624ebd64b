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
fn the_agent_the_referrer_and_a_login_become_headers() {
    for (text, header) in [
        ("$session = 1\n$session.UserAgent = \"M/5 (X; Y)\"\niwr -Uri \"a.test\"", "User-Agent: M/5 (X; Y)"),
        ("fetch(\"a.test\", {\"referrer\": \"https://b.test/\"})", "Referer: https://b.test/"),
        ("wget --user=ann --password pw a.test", "Authorization: Basic YW5uOnB3"),
        ("curl ‘a.test’ -u ‘ann:pw’", "Authorization: Basic YW5uOnB3"),
    ] {
        assert_eq!(request(text), Ok(("https://a.test/".into(), vec![header.into()])), "{text}");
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
