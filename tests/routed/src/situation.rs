//! The situations of `situations.toml`, and draws of them.

use crate::Setup;
use anyhow::{Context, Result};
use burstscope_model::{Cause, Place};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Table, Value};

#[derive(Debug, Clone, Deserialize)]
pub struct Situation {
    #[serde(skip)]
    pub name: String,
    pub cause: Cause,
    pub place: Option<Place>,
    /// Scored apart from the plain downloads, which have none.
    pub group: Option<String>,
    #[serde(skip)]
    common: Table,
    #[serde(flatten)]
    settings: Table,
}

#[derive(Deserialize)]
struct File {
    common: Table,
    #[serde(flatten)]
    situations: BTreeMap<String, Situation>,
}

impl Situation {
    pub fn all() -> Result<Vec<Situation>> {
        let File { common, situations } = toml::from_str(include_str!("../situations.toml"))?;
        Ok(situations
            .into_iter()
            .map(|(name, it)| Situation { name, common: common.clone(), ..it })
            .collect())
    }

    pub fn named(name: &str) -> Result<Situation> {
        Situation::all()?
            .into_iter()
            .find(|it| it.name == name)
            .with_context(|| format!("no situation {name}"))
    }

    pub fn draw(&self, seed: u32) -> Result<Setup> {
        let mixed =
            self.name.bytes().fold(u64::from(seed), |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        self.with(&mut Some(StdRng::seed_from_u64(mixed))).map(|setup| Setup { seed, ..setup })
    }

    /// The middle of each range, and the first of each choice.
    pub fn typical(&self) -> Result<Setup> {
        self.with(&mut None)
    }

    fn with(&self, random: &mut Option<StdRng>) -> Result<Setup> {
        let mut setup = Table::new();
        overlay(&mut setup, &self.common, random);
        overlay(&mut setup, &self.settings, random);
        Ok(setup.try_into()?)
    }
}

fn overlay(setup: &mut Table, layer: &Table, random: &mut Option<StdRng>) {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    for (key, value) in layer {
        let target = setup.entry(key).or_insert(Table::new().into());
        match (value, &mut *target) {
            (Value::Table(layer), Value::Table(setup)) => overlay(setup, layer, random),
            (Value::Array(list), _) => {
                *target = match list.iter().map(number).collect::<Vec<_>>()[..] {
                    [Some(low), Some(high)] => (low
                        * (high / low).powf(random.as_mut().map_or(0.5, |random| random.random())))
                    .into(),
                    _ => random.as_mut().and_then(|random| list.choose(random)).unwrap_or(&list[0]).clone(),
                }
            }
            _ => *target = value.clone(),
        }
    }
}
