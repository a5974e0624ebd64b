//! Scenarios are TOML files: a healthy setup, and a fault laid over it. Any value may be left to chance,
//! as `{ between = [low, high] }` (evenly on a log scale) or `{ one_of = [...] }`.

use crate::Setup;
use anyhow::{Context, Result};
use burstscope_model::Cause;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng, rngs::StdRng};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(skip)]
    pub name: String,
    pub causes: Vec<Cause>,
    /// Other verdicts that are fair, since the evidence cannot exclude them.
    #[serde(default)]
    pub accept: Vec<Cause>,
    /// The fault need not double the time.
    #[serde(default)]
    pub mild: bool,
    /// Only the program that fetched can know the cause, so its capture alone is not scored.
    #[serde(default)]
    pub live_only: bool,
    #[serde(default)]
    healthy: Table,
    #[serde(default)]
    fault: Table,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Variety {
    /// The defaults, and the first or middle of each of the scenario's own choices.
    Typical,
    Drawn(u64),
    /// Drawn, on an untidy network.
    Rough(u64),
}

#[derive(Debug, Clone)]
pub struct Draw {
    pub faulty: Setup,
    /// The same without the fault.
    pub twin: Setup,
}

#[derive(Deserialize)]
struct Varieties {
    common: Table,
    untidy: Vec<Table>,
}

const UNTIDY_AT_ONCE: usize = 3;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios")
}

fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let parsed = std::fs::read_to_string(path)
        .map_err(anyhow::Error::from)
        .and_then(|text| Ok(toml::from_str(&text)?));
    parsed.with_context(|| format!("reading {}", path.display()))
}

impl Scenario {
    pub fn named(name: &str) -> Result<Scenario> {
        Scenario::read(&folder(), name)
    }

    fn read(folder: &Path, name: &str) -> Result<Scenario> {
        Ok(Scenario { name: name.into(), ..read(&folder.join(format!("{name}.toml")))? })
    }

    pub fn all() -> Result<Vec<Scenario>> {
        Scenario::all_in(&folder())
    }

    pub fn uploads() -> Result<Vec<Scenario>> {
        Scenario::all_in(&folder().join("uploads"))
    }

    pub fn all_in(folder: &Path) -> Result<Vec<Scenario>> {
        let files = std::fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
        let files = files.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut names: Vec<String> =
            files.filter_map(|file| file.strip_suffix(".toml").map(Into::into)).collect();
        names.sort();
        names.iter().filter(|name| !name.starts_with('_')).map(|name| Scenario::read(folder, name)).collect()
    }

    pub fn draw(&self, variety: Variety) -> Result<Draw> {
        let mut setup = Table::new();
        let mut random = match variety {
            Variety::Typical => None,
            Variety::Drawn(seed) | Variety::Rough(seed) => Some(StdRng::seed_from_u64(
                self.name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into())),
            )),
        };
        if let Some(random) = &mut random {
            let mut varieties: Varieties = read(&folder().join("_varieties.toml"))?;
            varieties.untidy.shuffle(random);
            let untidy = if matches!(variety, Variety::Rough(_)) { UNTIDY_AT_ONCE } else { 0 };
            for layer in [&varieties.common].into_iter().chain(&varieties.untidy[..untidy]) {
                overlay(&mut setup, layer, &mut Some(random));
            }
        }
        overlay(&mut setup, &self.healthy, &mut random.as_mut());
        let twin = setup.clone().try_into()?;
        overlay(&mut setup, &self.fault, &mut random.as_mut());
        Ok(Draw { faulty: setup.try_into()?, twin })
    }

    /// Whether the fault is the client's own, so that Burstscope's fetch cannot meet it.
    pub fn needs_other_client(&self) -> bool {
        let settings =
            [&self.fault, &self.healthy].into_iter().filter_map(|layer| layer.get("client")?.as_table());
        settings.flat_map(Table::keys).any(|name| name != "upload")
    }
}

fn overlay(setup: &mut Table, layer: &Table, random: &mut Option<&mut StdRng>) {
    for (part, values) in layer {
        let target = setup.entry(part).or_insert(Table::new().into());
        for (key, value) in values.as_table().into_iter().flatten() {
            target.as_table_mut().map(|target| target.insert(key.clone(), choose(key, value, random)));
        }
    }
}

fn choose(key: &str, value: &Value, random: &mut Option<&mut StdRng>) -> Value {
    let list = |name: &str| value.get(name).and_then(Value::as_array);
    let number =
        |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap_or(f64::NAN);
    if let Some(choices) = list("one_of") {
        random.as_mut().and_then(|random| choices.choose(random)).unwrap_or(&choices[0]).clone()
    } else if let Some([low, high]) = list("between").map(Vec::as_slice) {
        let drawn = number(low)
            * (number(high) / number(low)).powf(random.as_mut().map_or(0.5, |random| random.random()));
        if key == "seed" { (drawn as i64).into() } else { drawn.into() }
    } else {
        value.clone()
    }
}
