//! What a HAR says of a page as a whole: the browser's marks, and what WebPageTest and Browsertime saw of its screen.

use crate::entry::Page;
use crate::lenient::Amount;
use crate::timings::length;
use burstscope_model::*;

/// Two figures for one moment differ by up to a few frames of a video.
const SAME_MOMENT: f64 = 500.0;

/// All count from `started`.
pub struct PageMarks {
    pub started: Time,
    marks: Marks,
    drawn: Option<Millis>,
    long_tasks: Option<Vec<Stretch>>,
}

impl PageMarks {
    pub fn of(page: &Page, started: Time) -> PageMarks {
        let first =
            |amounts: &[&Amount]| amounts.iter().find_map(|it| length(it).filter(|ms| *ms > 0.0)).map(Millis);
        let (timings, video) = (&page.page_timings, &page.visual_metrics);
        let marks = Marks {
            first_paint_ms: first(&[
                &timings.start_render,
                &timings.first_contentful_paint,
                &timings.first_paint,
            ]),
            largest_paint_ms: first(&[
                &timings.largest_paint,
                &page.largest_paint,
                &page.web_vitals.largest_contentful_paint,
            ]),
            content_loaded_ms: first(&[&timings.on_content_load, &page.content_loaded]),
            load_ms: first(&[&timings.on_load]),
            ready_ms: None,
        };
        let complete = first(&[&page.mostly_complete, &video.mostly_complete, &page.complete]);
        // A video also sees adverts, carousels and cookie banners, which come after the load event. The largest paint
        // misses a table that follows its heading. So a later figure counts only where both agree.
        let is_content = |at: &Millis| {
            marks.load_ms.is_some_and(|loaded| *at <= loaded)
                || marks.largest_paint_ms.is_some_and(|paint| (paint - *at).abs().0 <= SAME_MOMENT)
        };
        let drawn = complete.filter(is_content).map(|at| at.max(marks.largest_paint_ms.unwrap_or_default()));
        let task = |ends: &[Amount]| {
            Some(Stretch { start_ms: Millis(length(ends.first()?)?), end_ms: Millis(length(ends.get(1)?)?) })
        };
        let long_tasks: Vec<Stretch> = page.long_tasks.iter().filter_map(|ends| task(ends)).collect();
        PageMarks { started, marks, drawn, long_tasks: (!long_tasks.is_empty()).then_some(long_tasks) }
    }

    pub fn loaded(&self) -> Option<Time> {
        self.marks.load_ms.map(|at| self.started + at)
    }

    /// A load with nothing but these, counted from `origin`.
    pub fn since(&self, origin: Time) -> Load {
        let later = self.started - origin;
        let Marks { first_paint_ms, largest_paint_ms, content_loaded_ms, load_ms, .. } = self.marks;
        let [first_paint_ms, largest_paint_ms, content_loaded_ms, load_ms, drawn] =
            [first_paint_ms, largest_paint_ms, content_loaded_ms, load_ms, self.drawn]
                .map(|at| Some(at? + later));
        let moved = |task: &Stretch| Stretch { start_ms: task.start_ms + later, end_ms: task.end_ms + later };
        Load {
            marks: Marks { first_paint_ms, largest_paint_ms, content_loaded_ms, load_ms, ready_ms: None },
            long_tasks: self.long_tasks.as_ref().map(|tasks| tasks.iter().map(moved).collect()),
            screen: drawn.map(|at_ms| Screen {
                progress: vec![Drawn { at_ms, share: 1.0 }],
                watched_ms: at_ms.max(load_ms.unwrap_or_default()),
                ..Screen::default()
            }),
            ..Load::default()
        }
    }
}
