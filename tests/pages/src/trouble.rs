//! Reads `troubles.toml`, and draws each trouble's figures.

use crate::{Portal, Role};
use anyhow::{Context, Result};
use burstscope_lab::Network;
use burstscope_model::{Cause, Verdict};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Deserialize;
use toml::{Table, Value};

const TROUBLES: &str = include_str!("../troubles.toml");
/// What all troubles start from.
const EVERY: &str = "every";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trouble {
    pub causes: Vec<Cause>,
    pub host: Option<Role>,
    pub network: Network,
    pub portal: Portal,
}

impl Trouble {
    pub fn names() -> Result<Vec<String>> {
        Ok(TROUBLES.parse::<Table>()?.keys().filter(|name| *name != EVERY).cloned().collect())
    }

    pub fn draw(name: &str, seed: u64) -> Result<Trouble> {
        let all: Table = TROUBLES.parse()?;
        let mut random = StdRng::seed_from_u64(
            name.bytes().fold(seed, |seed, byte| seed.rotate_left(5) ^ u64::from(byte)),
        );
        let own = all.get(name).with_context(|| format!("no trouble is named {name}"))?;
        let mut trouble = drawn(&all[EVERY], &mut random);
        overlay(&mut trouble, drawn(own, &mut random));
        Ok(trouble.try_into()?)
    }

    pub fn is_told_by(&self, verdict: &Verdict) -> bool {
        self.causes.contains(&verdict.cause)
            && self.host.is_none_or(|role| verdict.host.as_deref() == Some(role.host()))
    }
}

fn drawn(value: &Value, random: &mut StdRng) -> Value {
    let list = |name: &str| value.get(name).and_then(Value::as_array).map(Vec::as_slice);
    if let Some([Value::Integer(least), Value::Integer(most)]) = list("between") {
        return random.random_range(*least..=*most).into();
    }
    match (list("one_of"), value) {
        (Some(choices), _) => choices[random.random_range(0..choices.len())].clone(),
        (_, Value::Table(table)) => {
            Value::Table(table.iter().map(|(key, value)| (key.clone(), drawn(value, random))).collect())
        }
        _ => value.clone(),
    }
}

fn overlay(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Table(base), Value::Table(over)) => {
            over.into_iter().for_each(|(key, value)| overlay(base.entry(key).or_insert(false.into()), value));
        }
        (base, over) => *base = over,
    }
}
