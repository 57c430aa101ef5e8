//! An AssemblyScript bot's first files.

use super::bindings::{member_name, type_name};
use crate::codegen::joined;
use crate::codegen::names::upper_camel;
use crate::codegen::starter::{Compound, StarterFiles, StarterPlan, Strategy, literal};
use arena_game_api::schema::Type;

const TSCONFIG: &str = "{\n  \"extends\": \"assemblyscript/std/assembly.json\",\n  \"include\": [\"*.ts\"]\n}\n";

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => {
            let count = if let Type::Choice(choice) = &plan.schema.action { choice.variants.len() } else { 1 };
            format!("<{action_type}>random.below({count})")
        }
        Strategy::Fixed(words) => literal(&plan.schema.action, words, &spell),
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

fn spell(ty: &Type, value: Compound) -> String {
    let name = type_name(ty);
    match value {
        Compound::Variant { choice, variant, .. } if choice.is_plain() => {
            format!("{name}.{}", upper_camel(&variant.name))
        }
        Compound::Variant { variant, carried, .. } => {
            format!("{name}.{}({})", member_name(&variant.name), joined(carried, ", ", i32::to_string))
        }
        Compound::Record { members, .. } => format!("new {name}({})", joined(members, ", ", |(_, value)| value)),
        Compound::Repeat { pieces } => format!("[{pieces}]"),
    }
}
