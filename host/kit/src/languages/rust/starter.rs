//! A Rust bot's first files, which make a Cargo project.

use super::bindings::{gaps, member_name, type_name, variant_name};
use crate::codegen::joined;
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy, chosen};
use arena_game_api::Schema;
use arena_game_api::schema::Type;

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("random::pick(&{action_type}::ALL)"),
        Strategy::Fixed(words) => literal(plan.schema, &plan.schema.action, words),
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

/// The value with these words, as an expression.
fn literal(schema: &Schema, ty: &Type, words: &[i32]) -> String {
    let name = type_name(ty);
    match ty {
        Type::Int | Type::Byte => words[0].to_string(),
        Type::Bool => (words[0] != 0).to_string(),
        Type::Choice(choice) => {
            let (variant, carried) = chosen(choice, words);
            let path = format!("{name}::{}", variant_name(variant));
            let fields = joined(variant.carries.iter().zip(carried), ", ", |(field, word)| {
                format!("{}: {word}", member_name(field))
            });
            if fields.is_empty() { path } else { format!("{path} {{ {fields} }}") }
        }
        Type::Record(record) => {
            let members = joined(record.members.iter().zip(words), ", ", |(member, word)| {
                format!("{}: {}", member_name(&member.name), literal(schema, &member.ty, &[*word]))
            });
            if gaps(schema, record).is_empty() {
                format!("{name} {{ {members} }}")
            } else {
                format!("{name} {{ {members}, ..{name}::default() }}")
            }
        }
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| literal(schema, of, piece));
            format!("[{pieces}]")
        }
    }
}
