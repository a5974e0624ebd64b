//! Scenarios are TOML files: a healthy setup, and a fault laid over it. Any value may be left to chance,
//! as `{ between = [low, high] }` (evenly on a log scale), `{ whole = [low, high] }` (the same, rounded down) or
//! `{ one_of = [...] }`.

use crate::{App, Role, Setup};
use anyhow::{Context, Result};
use burstscope_model::{Cause, Owner, Place};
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
    /// The one of a page's hosts that must be named.
    pub host: Option<Role>,
    pub place: Option<Place>,
    /// Those who may fairly be asked to fix it, where that is scored.
    #[serde(default)]
    pub owners: Vec<Owner>,
    /// A file is tested with `--locate` also over the single link, which is when contrasts run.
    #[serde(default)]
    pub locates: bool,
    /// What an app must offer for this fault to make sense.
    needs: Option<String>,
    /// The fault may keep a page from ever showing its content.
    #[serde(default)]
    pub never_shows: bool,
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
    /// The nearest `_common.toml`, which lies under all its draws in place of `_varieties.toml`.
    #[serde(skip)]
    common: Option<Table>,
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
    /// All in which `faulty` may differ from the defaults.
    pub settings: Table,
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

pub(crate) fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let parsed = std::fs::read_to_string(path)
        .map_err(anyhow::Error::from)
        .and_then(|text| Ok(toml::from_str(&text)?));
    parsed.with_context(|| format!("reading {}", path.display()))
}

impl Scenario {
    /// Such as `send_buffer`, or `routed/narrow_line`.
    pub fn named(name: &str) -> Result<Scenario> {
        Scenario::read(&folder().join(format!("{name}.toml")))
    }

    fn read(file: &Path) -> Result<Scenario> {
        let common =
            file.ancestors().map(|folder| folder.join("_common.toml")).find(|common| common.exists());
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Scenario { name, common: common.as_deref().map(read).transpose()?, ..read(file)? })
    }

    /// Those of one folder within `tests/scenarios`, or at an absolute path. "" is the downloads over the single link.
    pub fn set(name: &str) -> Result<Vec<Scenario>> {
        let files =
            std::fs::read_dir(folder().join(name)).with_context(|| format!("reading the set {name}"))?;
        let files = files.flatten().filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"_"));
        let mut files: Vec<PathBuf> = files.map(|file| file.path()).filter(|file| file.is_file()).collect();
        files.sort();
        files.iter().map(|file| Scenario::read(file)).collect()
    }

    /// The same without its fault.
    pub fn twin(self) -> Scenario {
        let (name, causes, accept) =
            (format!("{}_twin", self.name), vec![Cause::RoundTrips], vec![Cause::LinkCapacity]);
        Scenario {
            name,
            causes,
            accept,
            host: None,
            place: None,
            owners: Vec::new(),
            fault: Table::new(),
            ..self
        }
    }

    /// The same with `portal`, `gallery` or an app in place of the file. `None` if the fault makes no sense there.
    pub fn with_page(&self, name: &str) -> Result<Option<Scenario>> {
        let (mut scenario, mut page) =
            (Scenario { name: format!("{name}_{}", self.name), ..self.clone() }, Table::new());
        let mut offers = Default::default();
        match name {
            "portal" => {}
            "gallery" => _ = page.insert("is_gallery".into(), true.into()),
            _ => {
                let app = App::named(name)?;
                page.insert("app".into(), name.into());
                let is_healthy = self.causes == [Cause::RoundTrips];
                scenario.accept.extend((app.is_script_heavy && is_healthy).then_some(Cause::ScriptTime));
                offers = app.offers;
            }
        }
        let Some(offered) = self.needs.as_ref().map_or(Some(Table::new()), |need| offers.remove(need)) else {
            return Ok(None);
        };
        for layer in [Table::from_iter([("page".into(), page.into())]), offered] {
            overlay(&mut scenario.healthy, &layer, &mut None);
        }
        Ok(Some(scenario))
    }

    pub fn draw(&self, variety: Variety) -> Result<Draw> {
        let mut setup = Table::new();
        let mut random = match variety {
            Variety::Typical => None,
            Variety::Drawn(seed) | Variety::Rough(seed) => Some(StdRng::seed_from_u64(
                self.name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into())),
            )),
        };
        if let Some(common) = &self.common {
            overlay(&mut setup, common, &mut random.as_mut());
        } else if let Some(random) = &mut random {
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
        Ok(Draw { faulty: setup.clone().try_into()?, twin, settings: setup })
    }

    /// Whether the fault is the client's own, so that Burstscope's fetch cannot meet it.
    pub fn needs_other_client(&self) -> bool {
        let settings =
            [&self.fault, &self.healthy].into_iter().filter_map(|layer| layer.get("client")?.as_table());
        settings.flat_map(Table::keys).any(|name| name != "upload")
    }
}

fn overlay(setup: &mut Table, layer: &Table, random: &mut Option<&mut StdRng>) {
    for (key, value) in layer {
        let target = setup.entry(key).or_insert(Table::new().into());
        match (choose(value, random), value, target) {
            (None, Value::Table(layer), Value::Table(setup)) => overlay(setup, layer, random),
            (chosen, _, target) => *target = chosen.unwrap_or_else(|| value.clone()),
        }
    }
}

/// `None` unless the value is left to chance.
fn choose(value: &Value, random: &mut Option<&mut StdRng>) -> Option<Value> {
    let list = |name: &str| value.get(name).and_then(Value::as_array);
    if let Some(choices) = list("one_of") {
        return random.as_mut().and_then(|random| choices.choose(random)).or(choices.first()).cloned();
    }
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    let [low, high] = &list("between").or(list("whole"))?[..] else { return None };
    let (low, high) = (number(low)?, number(high)?);
    let drawn = low * (high / low).powf(random.as_mut().map_or(0.5, |random| random.random()));
    Some(if list("whole").is_some() { (drawn as i64).into() } else { drawn.into() })
}
