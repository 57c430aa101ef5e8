//! A Go bot's first files.

use super::bindings::type_name;
use crate::codegen::joined;
use crate::codegen::names::{self, upper_camel};
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy, chosen};
use arena_game_api::schema::Type;

const IMPORT_RAND: &str = "\nimport \"math/rand/v2\"\n";

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    // Go refuses an import that is not used.
    let (action, imports) = match plan.strategy {
        Strategy::Random => (format!("{action_type}(rand.IntN({action_type}_count))"), IMPORT_RAND),
        Strategy::Fixed(words) => (literal(&plan.schema.action, words), ""),
        Strategy::Wander { .. } => ("wander(view)".into(), IMPORT_RAND),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.go"), upper_camel);
    let blanks = [("$IMPORTS", imports), ("$HELPERS", &helpers), ("$TYPE", &action_type), ("$ACTION", &action)];
    StarterFiles {
        main_path: "bot.go",
        main_text: plan.fill(include_str!("templates/bot.go"), &blanks),
        manifests: vec![("go.mod", "module bot\n\ngo 1.24\n".into())],
    }
}

/// The value with these words, as an expression.
fn literal(ty: &Type, words: &[i32]) -> String {
    let name = type_name(ty);
    match ty {
        Type::Int | Type::Byte => words[0].to_string(),
        Type::Bool => (words[0] != 0).to_string(),
        Type::Choice(choice) => {
            let (variant, carried) = chosen(choice, words);
            if choice.is_plain() {
                names::tag(&name, variant)
            } else {
                format!("{name}_{}({})", variant.name, joined(carried, ", ", i32::to_string))
            }
        }
        Type::Record(record) => {
            let members = joined(record.members.iter().zip(words), ", ", |(member, word)| {
                format!("{}: {}", upper_camel(&member.name), literal(&member.ty, &[*word]))
            });
            format!("{name}{{{members}}}")
        }
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| literal(of, piece));
            format!("{name}{{{pieces}}}")
        }
    }
}
