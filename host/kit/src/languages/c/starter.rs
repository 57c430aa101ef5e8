//! A bot's first file in C or C++.

use super::bindings::{member_name, signature, type_name};
use crate::codegen::starter::{Compound, StarterFiles, StarterPlan, Strategy, literal};
use crate::codegen::{action_pieces, joined, names};
use arena_game_api::schema::Type;

/// Writes a record's value, given its type's name and its members. It is all that differs between the two languages.
type RecordLiteral = fn(&str, &str) -> String;

pub fn files(plan: &StarterPlan, main_path: &'static str, record_literal: RecordLiteral) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("({action_type})arena_random_below({action_type}_count)"),
        Strategy::Fixed(words) => literal(&plan.schema.action, words, &|ty, value| spell(ty, value, record_literal)),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let reply = match action_pieces(plan.schema) {
        (_, None) => format!("return {action};"),
        (piece, Some(_)) => {
            format!("const {} plan[] = {action};\n    memcpy(action, plan, sizeof plan);", type_name(piece))
        }
    };
    let helpers = plan.wander_function(include_str!("templates/walk.c"), member_name);
    let unused = if plan.reads_view() { "" } else { "\n    (void)view;" };
    let blanks = [
        ("$SIGNATURE", &*signature(plan.schema)),
        ("$HELPERS", &helpers),
        ("$UNUSED", unused),
        ("$TYPE", &action_type),
        ("$ACTION", &reply),
    ];
    StarterFiles { main_path, main_text: plan.fill(include_str!("templates/bot.c"), &blanks), manifests: Vec::new() }
}

/// C has no value for an array, so a repeat is written as an initialiser.
fn spell(ty: &Type, value: Compound, record_literal: RecordLiteral) -> String {
    let name = type_name(ty);
    match value {
        Compound::Variant { choice, variant, .. } if choice.is_plain() => names::tag(&name, variant),
        Compound::Variant { variant, carried, .. } => {
            format!("{name}_{}({})", variant.name, joined(carried, ", ", i32::to_string))
        }
        Compound::Record { members, .. } => record_literal(
            &name,
            &joined(members, ", ", |(member, value)| format!(".{} = {value}", member_name(member))),
        ),
        Compound::Repeat { pieces } => format!("{{{pieces}}}"),
    }
}
