//! What a page's own HTML shows, with no script run.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// What surrounds a page's content. A sign-in box here is an offer, and not the page.
const MARGINS: [&str; 5] = ["header", "nav", "aside", "footer", "dialog"];
/// The same, by the class or id of a plain element.
const MARGIN_NAMES: [&str; 6] = ["corner", "sidebar", "topbar", "navbar", "masthead", "dropdown"];
const UNSHOWN: [&str; 6] = ["style", "noscript", "template", "svg", "select", "iframe"];

#[derive(Debug, Default)]
pub struct Markup {
    /// The title and the first main heading, in lower case.
    pub heading: String,
    /// The content's words, in lower case and with single spaces.
    pub text: String,
    /// The content's pictures, links and frames.
    pub things: usize,
    pub asks_secret: bool,
    /// Whether it marks out its content, and that has words but no password field.
    pub has_own_article: bool,
    /// Whether the content has a field to type in.
    pub asks_text: bool,
    pub has_button: bool,
    pub hidden_fields: Vec<String>,
    /// The classes and ids of all elements.
    pub names: String,
    /// Inline scripts and the body's `onload`.
    pub script: String,
    /// The addresses of other scripts, and of frames.
    pub sources: Vec<String>,
    /// As in a `Refresh` header.
    pub refresh: Option<String>,
}

/// How many elements of each sort are open.
#[derive(Default)]
struct Inside {
    margin: u32,
    unshown: u32,
    script: u32,
    title: u32,
    main_heading: u32,
    article: u32,
    /// A plain element that is set aside, and how many of its name are open from there on.
    aside: Option<(String, u32)>,
}

/// Whether its name or style puts it at the page's edge.
fn is_set_aside(tag: &StartTag<()>) -> bool {
    let lower =
        |name: &[u8]| tag.attributes.get(name).map(|value| String::from_utf8_lossy(value).to_lowercase());
    let names = [lower(b"class"), lower(b"id")].map(Option::unwrap_or_default).join(" ");
    let style: String = lower(b"style").unwrap_or_default().split_whitespace().collect();
    let is_pinned = style.contains("position:") && style.contains("right:") && !style.contains("left:");
    is_pinned
        || style.contains("float:right")
        || names.split([' ', '-', '_']).any(|name| MARGIN_NAMES.contains(&name))
}

impl Inside {
    fn is_content(&self) -> bool {
        self.margin == 0 && self.aside.is_none()
    }

    fn open(&mut self, name: &str, tag: &StartTag<()>) {
        match &mut self.aside {
            Some((outer, depth)) => *depth += u32::from(outer == name),
            None if matches!(name, "div" | "form" | "span") && is_set_aside(tag) => {
                self.aside = Some((name.into(), 1))
            }
            None => {}
        }
        if let Some(depth) = self.depth(name) {
            *depth += 1;
        }
    }

    fn close(&mut self, name: &str) {
        self.aside.take_if(|(outer, depth)| {
            *depth -= u32::from(outer == name);
            *depth == 0
        });
        if let Some(depth) = self.depth(name) {
            *depth = depth.saturating_sub(1);
        }
    }

    fn depth(&mut self, name: &str) -> Option<&mut u32> {
        match name {
            "script" => Some(&mut self.script),
            "title" => Some(&mut self.title),
            "article" | "main" => Some(&mut self.article),
            "h1" => Some(&mut self.main_heading),
            _ if MARGINS.contains(&name) => Some(&mut self.margin),
            _ if UNSHOWN.contains(&name) => Some(&mut self.unshown),
            _ => None,
        }
    }
}

impl Markup {
    pub fn read(html: &str) -> Markup {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut page, mut inside, mut headings) = (Markup::default(), Inside::default(), 0);
        let mut article_asks = false;
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => {
                    let name = String::from_utf8_lossy(&tag.name);
                    let asked_before = page.asks_secret;
                    if inside.unshown == 0 {
                        page.note(&name, &tag, inside.is_content());
                    }
                    article_asks |= inside.article > 0 && page.asks_secret && !asked_before;
                    headings += u32::from(name == "h1");
                    if !tag.self_closing {
                        inside.open(&name, &tag);
                    }
                }
                Token::EndTag(tag) => inside.close(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) if inside.unshown == 0 => {
                    let text = String::from_utf8_lossy(&text);
                    if inside.script > 0 {
                        page.script += &text;
                        continue;
                    }
                    if inside.title > 0 || inside.main_heading > 0 && headings == 1 {
                        append_words(&mut page.heading, &text);
                    }
                    if inside.title == 0 && inside.is_content() {
                        page.has_own_article |= inside.article > 0 && !text.trim().is_empty();
                        append_words(&mut page.text, &text);
                    }
                }
                _ => {}
            }
        }
        Markup { has_own_article: page.has_own_article && !article_asks, ..page }
    }

    fn note(&mut self, name: &str, tag: &StartTag<()>, is_content: bool) {
        let attribute = |name: &str| {
            tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
        };
        let lower = |name: &str| attribute(name).unwrap_or_default().to_ascii_lowercase();
        append_words(&mut self.names, &format!("{} {}", lower("class"), lower("id")));
        self.things += usize::from(is_content && matches!(name, "a" | "img" | "video" | "iframe" | "canvas"));
        match name {
            "input" => match lower("type").as_str() {
                "hidden" => self.hidden_fields.push(lower("name")),
                "submit" | "button" | "image" => self.has_button = true,
                "password" => self.asks_secret |= is_content && lower("autocomplete") != "new-password",
                "" | "text" | "email" | "tel" => self.asks_text |= is_content,
                _ => {}
            },
            "textarea" => self.asks_text |= is_content,
            "button" => self.has_button = true,
            "script" | "iframe" => self.sources.extend(attribute("src")),
            "body" => self.script.extend(attribute("onload")),
            "meta" if lower("http-equiv") == "refresh" => self.refresh = attribute("content"),
            _ => {}
        }
    }
}

fn append_words(to: &mut String, text: &str) {
    for word in text.split_whitespace() {
        to.push_str(&word.to_lowercase());
        to.push(' ');
    }
}
