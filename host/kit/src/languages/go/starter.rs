//! A Go bot's first files.

use super::bindings::type_name;
use crate::codegen::joined;
use crate::codegen::names::{self, upper_camel};
use crate::codegen::starter::{Compound, StarterFiles, StarterPlan, Strategy, literal};
use arena_game_api::schema::Type;

const IMPORT_RAND: &str = "\nimport \"math/rand/v2\"\n";

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    // Go refuses an import that is not used.
    let (action, imports) = match plan.strategy {
        Strategy::Random => (format!("{action_type}(rand.IntN({action_type}_count))"), IMPORT_RAND),
        Strategy::Fixed(words) => (literal(&plan.schema.action, words, &spell), ""),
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

fn spell(ty: &Type, value: Compound) -> String {
    let name = type_name(ty);
    match value {
        Compound::Variant { choice, variant, .. } if choice.is_plain() => names::tag(&name, variant),
        Compound::Variant { variant, carried, .. } => {
            format!("{name}_{}({})", variant.name, joined(carried, ", ", i32::to_string))
        }
        Compound::Record { members, .. } => {
            let members = joined(members, ", ", |(member, value)| format!("{}: {value}", upper_camel(member)));
            format!("{name}{{{members}}}")
        }
        Compound::Repeat { pieces } => format!("{name}{{{pieces}}}"),
    }
}
