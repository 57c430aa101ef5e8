//! A Zig bot's first file.

use super::bindings::{member_name, type_name, variant_literal};
use crate::codegen::joined;
use crate::codegen::starter::{Compound, StarterFiles, StarterPlan, Strategy, literal};
use arena_game_api::schema::Type;

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = qualified_type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("arena.random().enumValue({action_type})"),
        Strategy::Fixed(words) => literal(&plan.schema.action, words, &|_, value| spell(value)),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.zig"), member_name);
    let unused = if plan.reads_view() { "" } else { "\n    _ = view;" };
    let blanks = [("$HELPERS", &*helpers), ("$UNUSED", unused), ("$TYPE", &action_type), ("$ACTION", &action)];
    let main_text = plan.fill(include_str!("templates/bot.zig"), &blanks);
    StarterFiles { main_path: "bot.zig", main_text, manifests: Vec::new() }
}

/// As the type is written outside the bindings.
fn qualified_type_name(ty: &Type) -> String {
    match ty {
        Type::Repeat { of, count } => format!("[{count}]{}", qualified_type_name(of)),
        _ => format!("arena.{}", type_name(ty)),
    }
}

fn spell(value: Compound) -> String {
    match value {
        Compound::Variant { variant, carried, .. } => variant_literal(variant, |at| carried[at].to_string()),
        Compound::Record { members, .. } => {
            let members = joined(members, ", ", |(member, value)| format!(".{} = {value}", member_name(member)));
            format!(".{{ {members} }}")
        }
        Compound::Repeat { pieces } => format!(".{{ {pieces} }}"),
    }
}
