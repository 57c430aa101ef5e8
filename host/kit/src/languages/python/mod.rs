//! Python, run by CPython.

use crate::codegen::script::{guide, json_action, variants};
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy};
use crate::definition::{Definition, Implementation, InterpreterSources, sdk_file};
use arena_game_api::schema::Type;

pub const DEFINITION: Definition = Definition {
    name: "python",
    extensions: &["py"],
    line_comment: "#",
    starter,
    implementation: Implementation::Script(InterpreterSources {
        engine_script: sdk_file!("python/engine.sh"),
        link_script: sdk_file!("python/link.sh"),
        files: &[
            sdk_file!("python/_prelude.py"),
            sdk_file!("python/arena.py"),
            sdk_file!("python/bot.c"),
            sdk_file!("python/freeze.py"),
            sdk_file!("python/frequency.h"),
            sdk_file!("python/resources.h"),
            sdk_file!("python/services.h"),
            sdk_file!("python/value.h"),
        ],
    }),
};

fn starter(plan: &StarterPlan) -> StarterFiles {
    let action = match (plan.strategy, &plan.schema.action) {
        (Strategy::Random, Type::Choice(choice)) => format!("random.choice([{}])", variants(choice, ", ")),
        (Strategy::Random, ty) => literal(ty, &vec![0; ty.words()]),
        (Strategy::Fixed(words), ty) => literal(ty, words),
        (Strategy::Wander { .. }, _) => "wander(view)".into(),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.py"), str::to_string);
    let text = plan.fill(include_str!("templates/bot.py"), &[("$HELPERS", &helpers), ("$ACTION", &action)]);
    // The guide goes in last, since the game's own words may look like blanks.
    let main_text = text.replace("$GUIDE", &guide(plan.schema, DEFINITION.line_comment));
    StarterFiles { main_path: "bot.py", main_text, manifests: Vec::new() }
}

/// The action with these words, as an expression.
fn literal(ty: &Type, words: &[i32]) -> String {
    json_action(ty, words).replace(": true", ": True").replace(": false", ": False")
}
