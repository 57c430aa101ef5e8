//! Writes terms as a tournament file that needs no other, and that no later default of a limit can change.

use crate::Terms;
use arena_play::{Game, Limits, Quantity};
use serde_json::{Value, json};
use std::time::Duration;

/// The file has no entries. `plugin_path` is what it calls the game, unless that is built in.
pub fn spell_out(
    terms: &Terms,
    game: &Game,
    plugin_path: &str,
    guard: Duration,
) -> Result<toml::Table, toml::ser::Error> {
    // A default may be something that TOML cannot say, or would read back in another spelling.
    let (mut rules, defaults) = (terms.rules.clone(), game.default_rules());
    rules.retain(|rule, value| defaults.get(rule) != Some(value));
    let mut limits = spell_limits(&terms.conditions.limits);
    limits["guard"] = Quantity::MILLISECONDS.spell(guard.as_millis() as u64).into();
    limits["scripts"] = terms.conditions.script_limits.as_ref().map(spell_limits).into();
    let file = json!({
        "game": if game.plugin.is_some() { plugin_path } else { game.id.name.as_str() },
        "format": terms.format,
        "matches": terms.matches,
        "seats": terms.seats,
        "rounds": terms.rounds,
        "storage": terms.conditions.storage,
        "lanes": terms.lanes,
        "public_value": terms.public_value,
        "rules": rules,
        "limits": without_nulls(limits),
        "interpreters": terms.interpreters,
    });
    toml::Table::try_from(without_nulls(file))
}

fn spell_limits(limits: &Limits) -> Value {
    let [startup, turn, bank] = [limits.startup, limits.turn, limits.bank].map(|fuel| Quantity::FUEL.spell(fuel.0));
    let [memory, storage] = [limits.memory, limits.storage].map(|bytes| Quantity::BYTES.spell(bytes));
    json!({ "startup": startup, "turn": turn, "bank": bank, "memory": memory, "storage": storage })
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    object
}
