//! The answer as it stands once every side is measured, while it is still being checked.

use burstscope_engine::{Settings, report_of};
use burstscope_model::{PageStage, Progress, Report, Side, records};
use burstscope_wording::{Explanation, Locale, explain};

records! {
    pub struct EarlyAnswer {
        pub report: Report,
        pub explanation: Explanation,
    }
}

pub struct SidesSoFar(Vec<Option<Side>>);

impl SidesSoFar {
    pub fn of(count: usize) -> SidesSoFar {
        SidesSoFar(vec![None; count])
    }

    /// Returns all the sides, where this news has changed one and none is missing.
    pub fn hear(&mut self, progress: &Progress) -> Option<Vec<Side>> {
        match progress {
            Progress::Finished { side, result } => {
                let slot = self.0.get_mut(*side as usize).filter(|slot| slot.as_ref() != Some(&**result))?;
                *slot = Some((**result).clone());
                self.0.iter().cloned().collect()
            }
            // The downloads until now only showed that these are pages.
            Progress::Page { live } if live.stage == PageStage::Notice => {
                self.0.fill(None);
                None
            }
            _ => None,
        }
    }
}

impl EarlyAnswer {
    pub fn of(sides: Vec<Side>, settings: &Settings, locale: Locale) -> EarlyAnswer {
        let report =
            settings.naming.apply(Report { options: Some(settings.options.clone()), ..report_of(sides) });
        EarlyAnswer { explanation: explain(&report, locale), report }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::{Evidence, LivePage, Millis, Source, SourceKind};

    #[test]
    fn there_is_an_answer_once_each_side_has_one_and_again_only_when_that_changes() {
        let finished = |side, name: &str| {
            let source = Source { kind: SourceKind::Url, name: name.into(), connection: None };
            Progress::Finished { side, result: Box::new(Side::empty(source, Evidence::Socket)) }
        };
        let live = LivePage {
            side: 0,
            stage: PageStage::Notice,
            host: None,
            elapsed_ms: Millis::ZERO,
            load: None,
            traffic: None,
        };
        let news = [
            finished(0, "download"),
            Progress::Page { live },
            finished(1, "b"),
            finished(0, "a"),
            finished(0, "a"),
            finished(1, "b, checked"),
        ];
        let mut sides = SidesSoFar::of(2);
        assert_eq!(
            news.map(|progress| sides.hear(&progress).is_some()),
            [false, false, false, true, false, true]
        );
    }
}
