//! What a `Content-Type` says.

use mime::Mime;

/// Servers write its parameters in all manner of ways, and some send the header twice.
fn parsed(content_type: &str) -> Option<Mime> {
    content_type.split([';', ',']).next()?.trim().parse().ok()
}

pub fn is_html(content_type: &str) -> bool {
    parsed(content_type).is_some_and(|kind| kind.subtype() == mime::HTML || kind.subtype() == "xhtml")
}

pub fn is_text(content_type: &str) -> bool {
    parsed(content_type).is_some_and(|kind| {
        let format = kind.suffix().unwrap_or(kind.subtype());
        kind.type_() == mime::TEXT
            || [mime::JSON, mime::XML].contains(&format)
            || format.as_str().ends_with("javascript")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_type_counts_and_not_a_word_in_it() {
        for (content_type, expected) in [
            ("Text/HTML; charset=", (true, true)),
            ("application/xhtml+xml, text/html", (true, true)),
            ("application/problem+json", (false, true)),
            ("application/x-javascript", (false, true)),
            ("application/zip; name=page.html", (false, false)),
            ("application/vnd.openxmlformats-officedocument.wordprocessingml.document", (false, false)),
        ] {
            assert_eq!((is_html(content_type), is_text(content_type)), expected, "{content_type}");
        }
    }
}
