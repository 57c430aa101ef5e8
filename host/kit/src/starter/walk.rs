//! In a game of walking on a map no fixed action stays legal, so there a starter looks where it is going.

use super::Opening;
use crate::Language;
use crate::bindings::names::upper_camel;
use crate::bindings::{assemblyscript, c, rust, zig};
use arena_game_api::Schema;
use arena_game_api::schema::{Shape, Type};

const STEPS: [&str; 4] = ["up", "down", "left", "right"];

impl Opening {
    /// The name of the map, if this would walk `me` in a straight line across one. Its open cells are taken to be 0.
    pub fn crosses<'a>(&self, schema: &'a Schema) -> Option<&'a str> {
        let me = schema.fields.iter().find(|field| field.name == "me" && field.shape == Shape::One)?;
        let (Opening::Fixed(words), Type::Choice(action), Type::Record(me)) = (self, &schema.action, &me.ty) else {
            return None;
        };
        let has_place =
            ["x", "y"].iter().all(|axis| me.members.iter().any(|it| it.name == *axis && it.ty == Type::Int));
        let has_steps = action.is_plain() && STEPS.iter().all(|step| action.variants.iter().any(|it| it.name == *step));
        let is_step = STEPS.contains(&action.variants[words[0] as usize].name.as_str());
        let map = schema.fields.iter().find(|it| it.ty == Type::Byte && matches!(it.shape, Shape::Grid { .. }))?;
        (has_place && has_steps && is_step).then_some(&map.name)
    }
}

/// The function `wander(view)`, with `$TYPE` for the action's type.
pub fn wander(language: Language, map: &str) -> String {
    let (template, map) = match language {
        Language::Rust => (include_str!("../../starters/walk.rs"), rust::member_name(map)),
        Language::C | Language::Cpp => (include_str!("../../starters/walk.c"), c::member_name(map)),
        Language::AssemblyScript => (include_str!("../../starters/walk.ts"), assemblyscript::member_name(map)),
        Language::Go => (include_str!("../../starters/walk.go"), upper_camel(map)),
        Language::Zig => (include_str!("../../starters/walk.zig"), zig::member_name(map)),
    };
    template.replace("$GRID", &map) + "\n"
}
