//! The measured figures that findings, remarks and caveats carry.

use crate::{codes, records, rounded};
use std::collections::BTreeMap;

codes! {
    /// The name of a measured figure. Its ending gives the unit; rates are bytes per second.
    pub enum Figure {
        Bucket = "bucket_bytes",
        Ceiling = "ceiling_rate",
        Count = "count",
        Duration = "duration_ms",
        Expected = "expected_ms",
        Factor = "factor",
        Held = "held_ms",
        Line = "line_rate",
        Loss = "loss_percent",
        Missing = "missing_certificates",
        Offered = "offered_bytes",
        Period = "period_ms",
        Queue = "queue_ms",
        Request = "request_bytes",
        Rounds = "rounds",
        Rtt = "rtt_ms",
        Segment = "segment_bytes",
        Size = "size_bytes",
        Speed = "speed_rate",
        Status = "status",
        Window = "window_bytes",
    }
}

records! {
    #[derive(Default)]
    pub struct Figures(pub BTreeMap<Figure, f64>);
}

impl Figures {
    pub fn of(name: Figure, value: impl Into<f64>) -> Figures {
        Figures::default().and(name, value)
    }

    pub fn and(mut self, name: Figure, value: impl Into<f64>) -> Figures {
        self.0.insert(name, rounded(value.into()));
        self
    }

    pub fn and_known(self, name: Figure, value: Option<impl Into<f64>>) -> Figures {
        match value {
            Some(value) => self.and(name, value),
            None => self,
        }
    }

    pub fn get(&self, name: Figure) -> Option<f64> {
        self.0.get(&name).copied()
    }
}
