//! Keeps the system from slowing a program whose window is hidden.

use crate::platform::Activity;

/// Hold one for as long as a test or a watch runs. Without it, App Nap on macOS and power throttling on Windows
/// delay the timers of a hidden window, and the delay would be measured as the network's.
pub struct Awake {
    _activity: Activity,
}

impl Awake {
    pub fn keep() -> Awake {
        Awake { _activity: Activity::begin() }
    }
}
