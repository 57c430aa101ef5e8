//! A Rust bot's first files, which make a Cargo project.

use super::bindings::{gaps, member_name, type_name, variant_name};
use crate::codegen::joined;
use crate::codegen::starter::{Compound, StarterFiles, StarterPlan, Strategy, literal};
use arena_game_api::Schema;
use arena_game_api::schema::Type;

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("random::pick(&{action_type}::ALL)"),
        Strategy::Fixed(words) => literal(&plan.schema.action, words, &|ty, value| spell(plan.schema, ty, value)),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.rs"), member_name);
    let unused = if plan.reads_view() { "" } else { "\n        let _ = view;" };
    let blanks = [("$HELPERS", &*helpers), ("$UNUSED", unused), ("$TYPE", &action_type), ("$ACTION", &action)];
    StarterFiles {
        main_path: "src/lib.rs",
        main_text: plan.fill(include_str!("templates/bot.rs"), &blanks),
        manifests: vec![("Cargo.toml", plan.fill(include_str!("templates/bot.toml"), &[]))],
    }
}

fn spell(schema: &Schema, ty: &Type, value: Compound) -> String {
    let name = type_name(ty);
    match value {
        Compound::Variant { variant, carried, .. } => {
            let path = format!("{name}::{}", variant_name(variant));
            let fields = joined(variant.carries.iter().zip(carried), ", ", |(field, word)| {
                format!("{}: {word}", member_name(field))
            });
            if fields.is_empty() { path } else { format!("{path} {{ {fields} }}") }
        }
        Compound::Record { record, members } => {
            let members = joined(members, ", ", |(member, value)| format!("{}: {value}", member_name(member)));
            if gaps(schema, record).is_empty() {
                format!("{name} {{ {members} }}")
            } else {
                format!("{name} {{ {members}, ..{name}::default() }}")
            }
        }
        Compound::Repeat { pieces } => format!("[{pieces}]"),
    }
}
