//! An AssemblyScript bot's first files.

use super::bindings::{member_name, type_name};
use crate::codegen::joined;
use crate::codegen::names::upper_camel;
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy, chosen};
use arena_game_api::schema::Type;

const TSCONFIG: &str = "{\n  \"extends\": \"assemblyscript/std/assembly.json\",\n  \"include\": [\"*.ts\"]\n}\n";

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => {
            let count = if let Type::Choice(choice) = &plan.schema.action { choice.variants.len() } else { 1 };
            format!("<{action_type}>random.below({count})")
        }
        Strategy::Fixed(words) => literal(&plan.schema.action, words),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let imports = joined(plan.schema.named_types(), ", ", type_name);
    let helpers = plan.wander_function(include_str!("templates/walk.ts"), member_name);
    let blanks = [("$IMPORTS", &*imports), ("$HELPERS", &helpers), ("$TYPE", &action_type), ("$ACTION", &action)];
    StarterFiles {
        main_path: "bot.ts",
        main_text: plan.fill(include_str!("templates/bot.ts"), &blanks),
        manifests: vec![("tsconfig.json", TSCONFIG.into())],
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
                format!("{name}.{}", upper_camel(&variant.name))
            } else {
                format!("{name}.{}({})", member_name(&variant.name), joined(carried, ", ", i32::to_string))
            }
        }
        Type::Record(record) => {
            let members =
                joined(record.members.iter().zip(words), ", ", |(member, word)| literal(&member.ty, &[*word]));
            format!("new {name}({members})")
        }
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| literal(of, piece));
            format!("[{pieces}]")
        }
    }
}
