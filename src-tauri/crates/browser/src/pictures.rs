//! A few screenshots of a load, to show what was timed. They are kept in memory.
//!
//! A screencast encodes every frame of a spinner, and a scaled screenshot resizes the page for a moment. So a plain one
//! is taken when the screen has changed and come to rest, and is made small once the measurement is over.

use crate::pipe::text;
use crate::{Browser, Snapshot};
use base64::prelude::{BASE64_STANDARD, Engine};
use burstscope_model::{LONGEST_PICTURE_EDGE, Load, MOST_PICTURES, Millis, Picture, Screen};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A page that has drawn nothing new for this long is waiting, and has the processor to spare.
const AT_REST: Duration = Duration::from_millis(150);
/// One that never rests is pictured all the same.
const RESTLESS: Duration = Duration::from_secs(1);
/// The pause before each grows with the time since the load or the last click began, so that their number stays small.
/// On a busy computer one can hold a frame up, which would show in a quick page. That gets none until it is drawn.
const LEAST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_SHARE: f64 = 0.25;
/// The first sets up what all the others use, so it is awaited. For the last, a page that cannot paint never answers.
const WAIT_FOR_FIRST: Duration = Duration::from_secs(5);
const WAIT_FOR_LAST: Duration = Duration::from_millis(700);
/// In a long recording the oldest go.
const MOST_SHOTS: usize = 60;
const QUALITY: u8 = 70;

struct Shot {
    /// When the change that it shows was noticed. It holds a frame from between the other two times.
    changed: Instant,
    asked: Instant,
    answered: Instant,
    jpeg: String,
}

/// A change that no screenshot shows yet.
#[derive(Clone, Copy)]
struct Change {
    first: Instant,
    latest: Instant,
}

pub(crate) struct Camera {
    shots: VecDeque<Shot>,
    /// The id of the screenshot that has not been answered.
    open: Option<(u64, Shot)>,
    unpictured: Option<Change>,
    changes: u32,
    clicks: usize,
    began: Instant,
}

impl Camera {
    fn new(now: Instant) -> Camera {
        let unpictured = Some(Change { first: now, latest: now });
        Camera { shots: VecDeque::new(), open: None, unpictured, changes: 0, clicks: 0, began: now }
    }

    fn notice(&mut self, changes: u32, clicks: usize, now: Instant) {
        if std::mem::replace(&mut self.clicks, clicks) != clicks {
            self.began = now;
        }
        if std::mem::replace(&mut self.changes, changes) != changes {
            self.unpictured = Some(Change { first: self.unpictured.map_or(now, |it| it.first), latest: now });
        }
    }

    fn is_due(&self, now: Instant) -> bool {
        let pause = LEAST_PAUSE.max((now - self.began).mul_f64(PAUSE_SHARE));
        let since = self.shots.back().map_or(self.began, |last| last.answered.max(self.began));
        let is_ripe = |change: Change| now - change.latest >= AT_REST || now - change.first >= RESTLESS;
        self.open.is_none() && now - since >= pause && self.unpictured.is_some_and(is_ripe)
    }

    fn note_asked(&mut self, id: u64, now: Instant) {
        let changed = self.unpictured.take().map_or(now, |change| change.latest);
        self.open = Some((id, Shot { changed, asked: now, answered: now, jpeg: String::new() }));
    }

    /// A screenshot fails when its page is replaced meanwhile, and that is a change of its own.
    pub fn hear(&mut self, message: &Value, arrived: Instant) {
        let Some((_, shot)) = self.open.take_if(|(id, _)| message["id"] == *id) else { return };
        let jpeg = text(&message["result"]["data"]);
        if !jpeg.is_empty() {
            self.shots.push_back(Shot { answered: arrived, jpeg: jpeg.into(), ..shot });
            self.shots.drain(..self.shots.len().saturating_sub(MOST_SHOTS));
        }
    }
}

impl Browser {
    /// Pictures the screen as it is now, and then as it changes, until [`Browser::pictures`] is called.
    pub async fn start_pictures(&mut self) {
        self.camera = Some(Camera::new(Instant::now()));
        self.finish_shots(WAIT_FOR_FIRST).await;
        // Whatever ends the browser or the test is met again at the next step.
        let _ = self.come_to_rest().await;
        self.camera.iter_mut().for_each(|camera| camera.began = Instant::now());
    }

    pub(crate) fn shoot_if_due(&mut self) {
        self.shoot_if(Camera::is_due);
    }

    fn shoot_if(&mut self, is_due: impl Fn(&Camera, Instant) -> bool) {
        let (Some(camera), now) = (&mut self.camera, Instant::now()) else { return };
        camera.notice(self.recording.screen_changes(), self.recording.inputs.len(), now);
        if is_due(camera, now) {
            let how = json!({"format": "jpeg", "quality": QUALITY, "optimizeForSpeed": true});
            camera.note_asked(self.pipe.send(&self.tab, "Page.captureScreenshot", how), now);
        }
    }

    /// Waits for the screenshot that is under way, and for one of whatever has changed since.
    async fn finish_shots(&mut self, wait: Duration) {
        let until = Instant::now() + wait;
        let is_idle = |browser: &Browser| browser.camera.as_ref().is_none_or(|camera| camera.open.is_none());
        for _ in 0..2 {
            self.shoot_if(|camera, _| camera.open.is_none() && camera.unpictured.is_some());
            if !is_idle(self) {
                let _ = self.listen(until, |browser, _| is_idle(browser)).await;
            }
        }
    }

    /// From before the snapshot's start until its content was drawn. `load` is the snapshot's, once it is judged.
    pub async fn pictures(&mut self, of: &Snapshot, load: &Load) -> Vec<Picture> {
        self.finish_shots(WAIT_FOR_LAST).await;
        let Some(camera) = self.camera.take() else { return Vec::new() };
        let time = |instant| self.recording.clock.at(instant) - of.origin;
        let timed = |shot: Shot| Timed {
            changed: time(shot.changed),
            asked: time(shot.asked),
            answered: time(shot.answered),
            jpeg: shot.jpeg,
        };
        let shots =
            camera.shots.into_iter().map(timed).filter(|shot| shot.asked + of.origin < of.until).collect();
        let chosen = strip(shots, load.screen.as_ref(), load.marks.ready_ms.unwrap_or_default());
        let shrunk = move || {
            chosen.into_iter().filter_map(|it| Some(Picture { jpeg: shrink(&it.jpeg)?, ..it })).collect()
        };
        tokio::task::spawn_blocking(shrunk).await.unwrap_or_default()
    }
}

/// A shot on its load's clock.
struct Timed {
    changed: Millis,
    asked: Millis,
    answered: Millis,
    jpeg: String,
}

/// The last before the start, the first once the page was ready, and an even choice of those between that differ.
fn strip(mut shots: Vec<Timed>, screen: Option<&Screen>, ready: Millis) -> Vec<Picture> {
    shots.truncate(shots.partition_point(|shot| shot.asked < ready) + 1);
    shots.drain(..shots.partition_point(|shot| shot.answered <= Millis::ZERO).saturating_sub(1));
    shots.dedup_by(|later, earlier| later.jpeg == earlier.jpeg);
    let progress = screen.map_or(&[][..], |screen| &screen.progress);
    let mut before = Millis::ZERO;
    let picture = |shot: Timed| {
        // The page's own time of its latest content is exact. A spinner has only the time when we noticed it.
        let drawn =
            progress.iter().map(|it| it.at_ms).rfind(|at| *at <= shot.asked).filter(|at| *at > before);
        before = shot.asked;
        let at_ms = drawn.unwrap_or(shot.changed).min(ready).positive();
        Picture { at_ms, jpeg: shot.jpeg }
    };
    let all: Vec<Picture> = shots.into_iter().map(picture).collect();
    match all.len() {
        ..=MOST_PICTURES => all,
        count => {
            (0..MOST_PICTURES).map(|step| all[step * (count - 1) / (MOST_PICTURES - 1)].clone()).collect()
        }
    }
}

/// A JPEG can be decoded at a half, a quarter or an eighth of its size for less than it takes whole.
fn shrink(jpeg: &str) -> Option<String> {
    let whole = BASE64_STANDARD.decode(jpeg).ok()?;
    let mut decoder = jpeg_decoder::Decoder::new(&whole[..]);
    let info = decoder.read_info().ok().and_then(|()| decoder.info())?;
    let fits = |divisor: &u16| info.width.max(info.height).div_ceil(*divisor) <= LONGEST_PICTURE_EDGE;
    let divisor = [1, 2, 4, 8].into_iter().find(fits)?;
    let (width, height) = decoder.scale(info.width / divisor, info.height / divisor).ok()?;
    let mut small = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut small, QUALITY);
    encoder.encode(&decoder.decode().ok()?, width, height, jpeg_encoder::ColorType::Rgb).ok()?;
    Some(BASE64_STANDARD.encode(small))
}

#[cfg(test)]
mod tests {
    use super::*;
    use burstscope_model::Drawn;

    /// When screenshots are taken of a page whose screen has changed this often by each time, in milliseconds.
    fn shot_times(until: u64, changes_by: impl Fn(u64) -> u32) -> Vec<u64> {
        let began = Instant::now();
        let mut camera = Camera::new(began);
        let is_taken = |&ms: &u64| {
            let now = began + Duration::from_millis(ms);
            camera.notice(changes_by(ms), 0, now);
            let is_due = ms == 0 || camera.is_due(now);
            if is_due {
                camera.note_asked(ms, now);
                camera.hear(&json!({"id": ms, "result": {"data": "x"}}), now);
            }
            is_due
        };
        (0..until).step_by(100).filter(is_taken).collect()
    }

    #[test]
    fn a_screenshot_follows_each_change_at_rest_and_a_page_that_never_rests_gets_few() {
        assert_eq!(shot_times(30_000, |ms| u32::from(ms >= 500) + u32::from(ms >= 4000)), [0, 1000, 4200]);
        assert!((5..15).contains(&shot_times(30_000, |ms| ms as u32).len()));
    }

    fn times_shown(shots: &[(f64, &str)], drawn: f64) -> Vec<f64> {
        let timed = |&(at, jpeg): &(f64, &str)| Timed {
            changed: Millis(at - 150.0),
            asked: Millis(at),
            answered: Millis(at + 20.0),
            jpeg: jpeg.into(),
        };
        let screen =
            Screen { progress: vec![Drawn { at_ms: Millis(drawn), share: 1.0 }], ..Screen::default() };
        strip(shots.iter().map(timed).collect(), Some(&screen), Millis(drawn))
            .iter()
            .map(|it| it.at_ms.0)
            .collect()
    }

    #[test]
    fn the_strip_runs_from_before_the_start_to_the_content_at_its_own_time() {
        let shots = [
            (-900.0, "old"),
            (-50.0, "blank"),
            (300.0, "blank"),
            (650.0, "spinner"),
            (3300.0, "all"),
            (5000.0, "advert"),
        ];
        assert_eq!(times_shown(&shots, 3020.0), [0.0, 500.0, 3020.0]);
        let overtaken = [(-50.0, "blank"), (1000.0, "spinner"), (2100.0, "all")];
        assert_eq!(times_shown(&overtaken, 1010.0), [0.0, 850.0, 1010.0]);
        let many: Vec<(f64, &str)> =
            (0..9).map(|step| (f64::from(step) * 1000.0 - 50.0, ["a", "b"][step as usize % 2])).collect();
        assert_eq!(times_shown(&many, 7500.0), [0.0, 1800.0, 3800.0, 5800.0, 7500.0]);
    }

    #[test]
    fn a_screenshot_of_any_usual_screen_is_made_small() {
        for ((width, height), expected) in
            [((1366, 625), (342, 157)), ((2732, 1250), (342, 157)), ((400, 300), (400, 300))]
        {
            let (mut jpeg, pixels) = (Vec::new(), vec![200; usize::from(width) * usize::from(height) * 3]);
            jpeg_encoder::Encoder::new(&mut jpeg, QUALITY)
                .encode(&pixels, width, height, jpeg_encoder::ColorType::Rgb)
                .unwrap();
            let small = BASE64_STANDARD.decode(shrink(&BASE64_STANDARD.encode(jpeg)).unwrap()).unwrap();
            let mut decoder = jpeg_decoder::Decoder::new(&small[..]);
            decoder.read_info().unwrap();
            assert_eq!(decoder.info().map(|info| (info.width, info.height)), Some(expected));
        }
    }
}
