//! The form in which terms are stored and hashed. Commitments and digests rest on its exact bytes, so it is written out
//! here and does not follow the shape of any type.
//!
//! A new key goes last, and is left out while it has the value that all earlier tournaments had. Then it changes no old
//! digest. The patterns below name every field, so a new one does not compile until it has its place.

use super::Draft;
use arena_play::{Conditions, GameId, Limits};
use serde_json::{Value, json};

pub fn terms(draft: &Draft) -> Value {
    let Draft {
        game: GameId { name, version, plugin },
        rules,
        rank_by,
        format,
        matches,
        seats,
        rounds,
        lanes,
        conditions: Conditions { storage, limits, script_limits },
        interpreters,
        public_value,
        cost_version,
    } = draft;
    json!({
        "game": { "name": name, "version": version, "plugin": plugin },
        "rules": rules,
        "rank_by": rank_by,
        "format": format,
        "matches": matches,
        "seats": seats,
        "rounds": rounds,
        "storage": storage,
        "lanes": lanes,
        "limits": self::limits(limits),
        "script_limits": script_limits.as_ref().map(self::limits),
        "interpreters": interpreters,
        "public_value": public_value,
        "cost_version": cost_version,
    })
}

pub fn limits(Limits { startup, turn, bank, memory, storage }: &Limits) -> Value {
    json!({ "startup": startup, "turn": turn, "bank": bank, "memory": memory, "storage": storage })
}

/// The first key that two frozen forms do not share, with the same value.
pub fn first_difference(ours: &Value, theirs: &Value) -> Option<String> {
    let mut keys = [ours, theirs].into_iter().filter_map(Value::as_object).flat_map(|terms| terms.keys());
    keys.find(|key| ours[key] != theirs[key]).cloned()
}
