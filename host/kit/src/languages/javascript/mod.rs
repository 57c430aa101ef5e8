//! JavaScript, run by QuickJS.

use crate::codegen::script::{guide, json_action, variants};
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy};
use crate::definition::{Definition, Implementation, InterpreterSources, sdk_file};
use arena_game_api::schema::Type;

pub const DEFINITION: Definition = Definition {
    name: "javascript",
    extensions: &["js"],
    line_comment: "//",
    starter,
    implementation: Implementation::Script(InterpreterSources {
        engine_script: sdk_file!("javascript/engine.sh"),
        link_script: sdk_file!("javascript/link.sh"),
        files: &[
            sdk_file!("javascript/bot.c"),
            sdk_file!("javascript/internals.c"),
            sdk_file!("javascript/internals.h"),
            sdk_file!("javascript/paint.h"),
            sdk_file!("javascript/prelude.js"),
            sdk_file!("javascript/services.h"),
            sdk_file!("javascript/value.h"),
        ],
    }),
};

fn starter(plan: &StarterPlan) -> StarterFiles {
    let action = match (plan.strategy, &plan.schema.action) {
        (Strategy::Random, Type::Choice(choice)) => {
            format!("[{}][Math.floor(Math.random() * {})]", variants(choice, ", "), choice.variants.len())
        }
        (Strategy::Random, ty) => json_action(ty, &vec![0; ty.words()]),
        (Strategy::Fixed(words), ty) => json_action(ty, words),
        (Strategy::Wander { .. }, _) => "wander(view)".into(),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.js"), str::to_string);
    let text = plan.fill(include_str!("templates/bot.js"), &[("$HELPERS", &helpers), ("$ACTION", &action)]);
    // The guide goes in last, since the game's own words may look like blanks.
    let main_text = text.replace("$GUIDE", &guide(plan.schema, DEFINITION.line_comment));
    StarterFiles { main_path: "bot.js", main_text, manifests: Vec::new() }
}
