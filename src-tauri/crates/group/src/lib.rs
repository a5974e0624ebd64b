//! Who else has it: which of several people's tests are slow, and what those share. No I/O and no clock.

mod chance;
mod factor;
mod judge;
mod member;
mod pace;
#[cfg(test)]
mod tests;

pub use factor::Factor;
pub use judge::judge;
pub use member::{Endpoint, Member};

use burstscope_model::{Failure, codes, records};

codes! {
    pub enum Pace {
        /// Or failed.
        Slow = "slow",
        Quick = "quick",
        /// Another site or kind of test, or one that never reached what was meant.
        Uncounted = "uncounted",
    }

    pub enum GroupAnswer {
        NoneSlow = "none_slow",
        /// The slow ones share a factor, by more than chance.
        Shared = "shared",
        /// Nearly all are slow in one way, and nothing but the site is left to explain it.
        Site = "site",
        /// Likewise, but they also share a way there, so that the site is not shown.
        AllAlike = "all_alike",
        OnlyOne = "only_one",
        /// Some are slow in one way, and no factor sets them apart.
        SameCause = "same_cause",
        DifferentCauses = "different_causes",
        TooFew = "too_few",
    }
}

records! {
    pub struct Group {
        /// The one that most tested.
        pub site: String,
        pub answer: GroupAnswer,
        /// With `shared`, what is named. With `too_few` and `all_alike`, what the next tests should differ in.
        pub split: Option<Split>,
        /// The slowest first, and the uncounted last.
        pub members: Vec<Member>,
        /// The files that could not be read, by name.
        pub unread: Vec<(String, Failure)>,
        /// Of the clock on which hours are given.
        pub utc_offset_minutes: i32,
    }

    /// The counts are of the tests that show whether they have the factor.
    pub struct Split {
        pub factor: Factor,
        pub slow_with: u32,
        pub quick_with: u32,
        pub slow_without: u32,
        pub quick_without: u32,
        /// At most how often any factor would fit as well if none mattered.
        pub chance: f64,
        /// Other factors that the very same people have.
        pub alongside: Vec<Factor>,
    }
}

impl Group {
    /// As redacted reports would have given it, and without the files' names.
    pub fn redacted(self) -> Group {
        let unread = (1..)
            .zip(self.unread)
            .map(|(number, (_, failure))| (format!("#{number}"), failure.code.about("")));
        let members = self.members.into_iter().map(Member::redacted).collect();
        Group { unread: unread.collect(), ..judge(members, self.utc_offset_minutes) }
    }
}
