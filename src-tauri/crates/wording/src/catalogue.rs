//! Looks sentences up in the Fluent files under `locales/`.

use super::Passage;
use super::units::{self, SpeedUnit};
use burstscope_model::{Figure, Figures, Rate, codes};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use std::sync::OnceLock;

codes! {
    pub enum Language {
        English = "en",
        Chinese = "zh-CN",
    }
}

impl Language {
    /// Any Chinese gives Simplified Chinese, and anything else English.
    pub fn of_tag(tag: &str) -> Language {
        if tag.to_ascii_lowercase().starts_with("zh") { Language::Chinese } else { Language::English }
    }

    pub fn of_system() -> Language {
        Language::of_tag(&sys_locale::get_locale().unwrap_or_default())
    }

    pub(super) fn sources(self) -> &'static [&'static str] {
        macro_rules! files {
            ($folder:literal) => {
                &[
                    include_str!(concat!("../locales/", $folder, "/answer.ftl")),
                    include_str!(concat!("../locales/", $folder, "/brief.ftl")),
                    include_str!(concat!("../locales/", $folder, "/causes.ftl")),
                    include_str!(concat!("../locales/", $folder, "/contrasts.ftl")),
                    include_str!(concat!("../locales/", $folder, "/checks.ftl")),
                    include_str!(concat!("../locales/", $folder, "/desktop.ftl")),
                    include_str!(concat!("../locales/", $folder, "/doctor.ftl")),
                    include_str!(concat!("../locales/", $folder, "/failures.ftl")),
                    include_str!(concat!("../locales/", $folder, "/group.ftl")),
                    include_str!(concat!("../locales/", $folder, "/login.ftl")),
                    include_str!(concat!("../locales/", $folder, "/remarks.ftl")),
                    include_str!(concat!("../locales/", $folder, "/page.ftl")),
                    include_str!(concat!("../locales/", $folder, "/browser.ftl")),
                    include_str!(concat!("../locales/", $folder, "/action.ftl")),
                    include_str!(concat!("../locales/", $folder, "/path.ftl")),
                    include_str!(concat!("../locales/", $folder, "/not_tested.ftl")),
                ]
            };
        }
        match self {
            Language::English => files!("en"),
            Language::Chinese => files!("zh-CN"),
        }
    }

    /// What replaces its namesakes in [`Words::for_fixer`].
    fn for_fixer(self) -> &'static str {
        match self {
            Language::English => include_str!("../locales/en/fixer.ftl"),
            Language::Chinese => include_str!("../locales/zh-CN/fixer.ftl"),
        }
    }
}

/// Marks where a message shows a value that is "none". No other value can hold it, since those are made [`inert`].
const GAP: &str = "\0";

/// How a reader wants things said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Locale {
    pub language: Language,
    pub speed_unit: SpeedUnit,
}

impl From<Language> for Locale {
    fn from(language: Language) -> Locale {
        Locale { language, speed_unit: SpeedUnit::default() }
    }
}

pub struct Words {
    bundle: FluentBundle<FluentResource>,
    locale: Locale,
    is_for_fixer: bool,
}

impl Words {
    pub fn of(locale: impl Into<Locale>) -> &'static Words {
        Words::loaded(locale.into(), false)
    }

    /// The same words for a reader who did not run the test, and to whom "your computer" would mean another.
    pub(crate) fn for_fixer(locale: impl Into<Locale>) -> &'static Words {
        Words::loaded(locale.into(), true)
    }

    fn loaded(locale: Locale, is_for_fixer: bool) -> &'static Words {
        static LOADED: [[[OnceLock<Words>; 2]; SpeedUnit::ALL.len()]; Language::ALL.len()] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let slot = &LOADED[locale.language as usize][locale.speed_unit as usize][usize::from(is_for_fixer)];
        slot.get_or_init(|| if is_for_fixer { Words::load_for_fixer(locale) } else { Words::load(locale) })
    }

    fn load(locale: Locale) -> Words {
        let language = locale.language;
        let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
        // The marks that Fluent puts round arguments would show in terminals and be pasted into commands.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| {
            matches!(value, FluentValue::String(text) if text == "none").then(|| GAP.into())
        }));
        for &source in language.sources() {
            let resource =
                FluentResource::try_new(source.into()).expect("the wording files are tested to parse");
            bundle.add_resource(resource).expect("the wording files are tested to have no id twice");
        }
        Words { bundle, locale, is_for_fixer: false }
    }

    fn load_for_fixer(locale: Locale) -> Words {
        let mut words = Words { is_for_fixer: true, ..Words::load(locale) };
        let resource = FluentResource::try_new(locale.language.for_fixer().into());
        words.bundle.add_resource_overriding(resource.expect("the wording files are tested to parse"));
        words
    }

    pub(crate) fn is_for_fixer(&self) -> bool {
        self.is_for_fixer
    }

    /// A title as a sentence.
    pub(crate) fn ended(&self, title: &str) -> String {
        self.say("ended", &[("title", title)])
    }

    pub fn language(&self) -> Language {
        self.locale.language
    }

    pub fn locale(&self) -> Locale {
        self.locale
    }

    pub(crate) fn speed(&self, rate: Rate) -> String {
        units::speed(rate, self.locale.speed_unit)
    }

    pub fn plain(&self, key: &str) -> String {
        self.say(key, &[])
    }

    /// `key` is a message's id, or `id.attribute`.
    pub fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.about(key, &Figures::default(), values)
    }

    /// Each figure is an argument under its name without the unit, and is "none" where it is missing.
    pub fn about(&self, key: &str, figures: &Figures, values: &[(&str, &str)]) -> String {
        self.passage(key, figures, values).into()
    }

    pub(crate) fn passage(&self, key: &str, figures: &Figures, values: &[(&str, &str)]) -> Passage {
        let found = self.find_passage(key, figures, values);
        debug_assert!(found.is_some(), "no wording for {key}");
        found.unwrap_or_else(|| key.to_owned().into())
    }

    /// Statements as one paragraph.
    pub(crate) fn joined(&self, statements: &[String]) -> String {
        statements.join(&self.separator())
    }

    fn separator(&self) -> String {
        self.with_gaps("sentence-separator", &Figures::default(), &[]).unwrap_or_default()
    }

    pub(crate) fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    pub(super) fn find(&self, key: &str, figures: &Figures, values: &[(&str, &str)]) -> Option<String> {
        self.find_passage(key, figures, values).map(Into::into)
    }

    pub(super) fn find_passage(
        &self,
        key: &str,
        figures: &Figures,
        values: &[(&str, &str)],
    ) -> Option<Passage> {
        let joint = if key.contains('.') { '-' } else { '.' };
        let [step, more, ask] = ["step", "more", "ask"].map(|part| format!("{key}{joint}{part}"));
        let say = |key: &str| self.with_gaps(key, figures, values).map(|text| text.replace(GAP, "none"));
        let whom_to_ask = say(&ask).map(|ask| if self.is_for_fixer { String::new() } else { ask });
        let statements: Vec<String> =
            [say(key), say(&step), say(&more), whom_to_ask].into_iter().flatten().collect();
        let separator = if statements.len() > 1 { self.separator() } else { String::new() };
        (!statements.is_empty()).then(|| Passage::of(statements, &separator))
    }

    /// Only if all that the message shows is known.
    pub(super) fn find_complete(
        &self,
        key: &str,
        figures: &Figures,
        values: &[(&str, &str)],
    ) -> Option<String> {
        self.with_gaps(key, figures, values).filter(|text| !text.contains(GAP))
    }

    fn with_gaps(&self, key: &str, figures: &Figures, values: &[(&str, &str)]) -> Option<String> {
        let (id, attribute) =
            key.split_once('.').map_or((key, None), |(id, attribute)| (id, Some(attribute)));
        let message = self.bundle.get_message(id)?;
        let pattern = attribute
            .map_or(message.value(), |name| message.get_attribute(name).map(|found| found.value()))?;
        let mut arguments = FluentArgs::new();
        for &figure in Figure::ALL {
            let name = figure.code().split('_').next().unwrap_or_default();
            match figures.get(figure) {
                Some(count) if figure == Figure::Count => arguments.set(name, count),
                value => arguments.set(
                    name,
                    value.map_or("none".into(), |value| units::figure(figure, value, self.locale.speed_unit)),
                ),
            }
        }
        for (name, value) in values {
            arguments.set(*name, inert(value));
        }
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key}: {errors:?}");
        Some(text)
    }
}

/// Text from servers and files must not steer a terminal, break a line or turn the writing round.
pub fn inert(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, "\u{fffd}")
}
