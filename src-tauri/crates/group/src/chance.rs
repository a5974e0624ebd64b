//! How often a factor would pick the slow ones out by chance: Fisher's exact test, with Bonferroni's bound over all
//! the factors that were tried. Each adds only the outcomes that it can have, so one that is too rare to fit as well
//! as the best costs nothing.

/// Of those who have a factor that matters, most are slow, and at least twice as large a share as of the others.
/// Among a thousand tests a far weaker link is significant, and is still no answer.
const MOST: f64 = 2.0 / 3.0;
const CONTRAST: f64 = 2.0;
/// Sums of the same terms in another order differ by less.
const ROUNDING: f64 = 1e-9;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Table {
    pub known: u32,
    pub slow: u32,
    pub with: u32,
    pub slow_with: u32,
}

fn ln_choose(all: u32, some: u32) -> f64 {
    (0..some).map(|taken| (f64::from(all - taken) / f64::from(taken + 1)).ln()).sum()
}

impl Table {
    /// From whether each has the factor, and is slow.
    pub fn of(tests: impl Iterator<Item = (Option<bool>, bool)>) -> Table {
        tests.filter_map(|(has, is_slow)| Some((has?, is_slow))).fold(
            Table::default(),
            |sum, (has, is_slow)| Table {
                known: sum.known + 1,
                slow: sum.slow + u32::from(is_slow),
                with: sum.with + u32::from(has),
                slow_with: sum.slow_with + u32::from(has && is_slow),
            },
        )
    }

    pub fn fits(self) -> bool {
        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole);
        let (with, without) =
            (share(self.slow_with, self.with), share(self.slow - self.slow_with, self.known - self.with));
        with >= MOST && with >= without * CONTRAST
    }

    pub fn is_perfect(self) -> bool {
        self.slow_with == self.slow && self.slow_with == self.with && self.fits()
    }

    /// Each count of slow ones with the factor that would fit, the highest first, with the chance of that many or more.
    fn tails(self) -> impl Iterator<Item = (u32, f64)> {
        let Table { known, slow, with, .. } = self;
        let (least, most) = ((slow + with).saturating_sub(known), slow.min(with));
        let mut ln_term =
            ln_choose(slow, most) + ln_choose(known - slow, with - most) - ln_choose(known, with);
        let mut tail = 0.0;
        (least..=most).rev().take_while(move |&slow_with| Table { slow_with, ..self }.fits()).map(
            move |count| {
                tail += ln_term.exp();
                let fewer = f64::from(count) * f64::from(known + count - slow - with);
                ln_term += (fewer / (f64::from(slow - count + 1) * f64::from(with - count + 1))).ln();
                (count, tail)
            },
        )
    }

    fn chance(self) -> Option<f64> {
        self.tails().find(|(count, _)| *count == self.slow_with).map(|(_, tail)| tail)
    }
}

/// The table that fits best, and the chance that any would fit as well. Of equals the earlier wins, so a later one
/// adds only the outcomes that would have beaten it.
pub fn best(tables: &[Table]) -> Option<(usize, f64)> {
    let chances = || tables.iter().enumerate().filter_map(|(index, table)| Some((index, table.chance()?)));
    let least = chances().map(|(_, chance)| chance).reduce(f64::min)?;
    let (winner, own) = chances().find(|(_, chance)| *chance <= least * (1.0 + ROUNDING))?;
    let as_good = |(index, table): (usize, &Table)| {
        let bound = own * if index <= winner { 1.0 + ROUNDING } else { 1.0 - ROUNDING };
        table.tails().map(|(_, tail)| tail).take_while(|tail| *tail <= bound).last()
    };
    Some((winner, tables.iter().enumerate().filter_map(as_good).sum::<f64>().min(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_factor_has_fishers_chance_and_an_earlier_rival_adds_its_own() {
        let table = |slow_with| Table { known: 8, slow: 4, with: 4, slow_with };
        let in_seventy = |tables: &[Table]| best(tables).map(|(index, it)| (index, (it * 70.0).round()));
        assert_eq!(in_seventy(&[table(4)]), Some((0, 1.0)));
        assert_eq!(in_seventy(&[table(3)]), Some((0, 17.0)));
        assert_eq!(in_seventy(&[table(2)]), None);
        assert_eq!(in_seventy(&[table(4), table(2)]), Some((0, 1.0)));
        assert_eq!(in_seventy(&[table(2), table(4)]), Some((1, 2.0)));
    }
}
