//! The keys of a tournament file, and the forms that their values may take.

use super::{Mistake, Problem, Section};
use crate::invalid::{MAX_LANES, MAX_MATCHES, MAX_ROUNDS};
use crate::{Format, MAX_ENTRIES};
use arena_game_api::{Fuel, Seat};
use arena_kit::Language;
use arena_library::Pins;
use arena_play::{Digest, Limits, Quantity, StorageScope};
use std::time::Duration;
use toml::Table;

pub struct Keys {
    pub game: String,
    pub format: Format,
    pub matches: Option<u64>,
    pub seats: Option<usize>,
    pub rounds: Option<u32>,
    pub storage: StorageScope,
    pub lanes: Option<u32>,
    pub public_value: Option<String>,
    pub rules: Table,
    pub limits: LimitKeys,
    pub script_limits: Option<LimitKeys>,
    pub guard: Option<Duration>,
    pub interpreters: Pins,
    pub bots: Vec<BotKeys>,
    /// Left for whoever hosts a contest to read.
    pub contest: Option<Table>,
}

pub struct LimitKeys {
    startup: Option<u64>,
    turn: Option<u64>,
    bank: Option<u64>,
    memory: Option<u64>,
    storage: Option<u64>,
}

pub struct BotKeys {
    pub path: String,
    pub name: Option<String>,
    pub copies: usize,
    pub disqualified: bool,
    pub forfeits: bool,
}

/// How a limit is written. A bare number below `least_bare` is surely one whose unit was forgotten.
struct Measure {
    quantity: Quantity,
    least_bare: u64,
    bare_unit: &'static str,
    usual_unit: &'static str,
}

const TIME: Measure =
    Measure { quantity: Quantity::FUEL, least_bare: Fuel::micros(1).0, bare_unit: "fuel", usual_unit: "ms" };
/// A module's memory comes in pages of this size.
const MEMORY: Measure = Measure { quantity: Quantity::BYTES, least_bare: 1 << 16, bare_unit: "B", usual_unit: "MiB" };
/// Every key counts for more than this.
const QUOTA: Measure = Measure { quantity: Quantity::QUOTA, least_bare: 65, ..MEMORY };

impl Keys {
    pub fn read(mut file: Section) -> Result<Keys, Mistake> {
        let game = file.text("game")?;
        let scopes = [("tournament", StorageScope::Tournament), ("match", StorageScope::Match)];
        let mut limits = file.section("limits")?;
        let keys = Keys {
            game: String::new(),
            format: file.choice("format", Format::all().map(|format| (format.name(), format)))?.unwrap_or_default(),
            matches: file.count("matches", 1..=MAX_MATCHES)?,
            seats: file.count("seats", 1..=Seat::MAX_COUNT)?,
            rounds: file.count("rounds", 1..=MAX_ROUNDS)?,
            storage: file.choice("storage", scopes)?.unwrap_or_default(),
            lanes: file.count("lanes", 1..=MAX_LANES)?,
            public_value: file.text("public_value")?,
            rules: file.table("rules")?.unwrap_or_default(),
            guard: limits.duration("guard")?,
            script_limits: read_script_limits(&mut limits)?,
            limits: LimitKeys::read(limits)?,
            interpreters: read_pins(file.section("interpreters")?)?,
            bots: file.sections("bots")?.into_iter().map(BotKeys::read).collect::<Result<_, _>>()?,
            contest: file.table("contest")?,
        };
        // A misspelt `game` is better named as such than as missing.
        file.finish()?;
        Ok(Keys { game: game.ok_or_else(|| file.lacks("game"))?, ..keys })
    }
}

fn read_script_limits(limits: &mut Section) -> Result<Option<LimitKeys>, Mistake> {
    let is_given = limits.has("scripts");
    let keys = LimitKeys::read(limits.section("scripts")?)?;
    Ok(is_given.then_some(keys))
}

fn read_pins(mut section: Section) -> Result<Pins, Mistake> {
    let mut pins = Pins::new();
    for name in Language::scripts().map(Language::name) {
        let pin = section.parsed(name, |text| Digest::parse(text).ok_or("64 hexadecimal digits"))?;
        pins.extend(pin.map(|pin| (name.into(), pin)));
    }
    section.finish().map(|()| pins)
}

impl LimitKeys {
    fn read(mut section: Section) -> Result<LimitKeys, Mistake> {
        let keys = LimitKeys {
            startup: TIME.read(&mut section, "startup")?,
            turn: TIME.read(&mut section, "turn")?,
            bank: TIME.read(&mut section, "bank")?,
            memory: MEMORY.read(&mut section, "memory")?,
            storage: QUOTA.read(&mut section, "storage")?,
        };
        section.finish().map(|()| keys)
    }

    /// `base`, but for the limits that are given.
    pub fn over(&self, base: Limits) -> Limits {
        Limits {
            startup: self.startup.map_or(base.startup, Fuel),
            turn: self.turn.map_or(base.turn, Fuel),
            bank: self.bank.map_or(base.bank, Fuel),
            memory: self.memory.unwrap_or(base.memory),
            storage: self.storage.unwrap_or(base.storage),
        }
    }
}

impl Measure {
    fn read(&self, section: &mut Section, key: &'static str) -> Result<Option<u64>, Mistake> {
        let parse = |text: &str| self.quantity.parse(text).map(|amount| (amount, text.ends_with(char::is_alphabetic)));
        let Some((amount, has_unit)) = section.parsed(key, parse)? else { return Ok(None) };
        if !has_unit && (1..self.least_bare).contains(&amount) {
            let (bare_unit, usual_unit) = (self.bare_unit, self.usual_unit);
            return Err(section.mistake(key, Problem::NeedsUnit { key, amount, bare_unit, usual_unit }));
        }
        Ok(Some(amount))
    }
}

impl BotKeys {
    fn read(mut block: Section) -> Result<BotKeys, Mistake> {
        let (path, name) = (block.text("path")?, block.text("name")?);
        let copies = block.count("copies", 1..=MAX_ENTRIES)?.unwrap_or(1);
        let disqualified = block.flag("disqualified")?.unwrap_or(false);
        let forfeits = block.flag("forfeits")?.unwrap_or(false);
        block.finish()?;
        Ok(BotKeys { path: path.ok_or_else(|| block.lacks("path"))?, name, copies, disqualified, forfeits })
    }
}
