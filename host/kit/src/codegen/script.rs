//! For scripts' starters. A script has no bindings: it sees the view, and gives its action, in the shape of their JSON.

use super::joined;
use arena_game_api::schema::{Choice, Field, Shape, Type, Variant};
use arena_game_api::{Schema, json};

/// An action as JSON, spaced as a person would write it.
pub fn json_action(ty: &Type, words: &[i32]) -> String {
    let mut text = Vec::new();
    json::write_action(ty, words, &mut text);
    String::from_utf8_lossy(&text).replace(':', ": ").replace(',', ", ")
}

/// Comments that describe the game's view and action.
pub fn guide(schema: &Schema, line_comment: &str) -> String {
    joined(guide_lines(schema), "\n", |line| format!("{line_comment} {line}").trim_end().into())
}

fn guide_lines(schema: &Schema) -> Vec<String> {
    let field = |Field { name, shape, ty, doc, .. }: &Field| {
        let index = match shape {
            Shape::One => "",
            Shape::List { .. } | Shape::Array { .. } => "[i]",
            Shape::Grid { .. } => "[y][x]",
        };
        format!("view.{name}{index}: {ty}. {doc}")
    };
    let definition = |ty: &Type| match ty {
        Type::Choice(choice) => format!("{} is {}", choice.name, variants(choice, " | ")),
        Type::Record(record) => {
            let members = joined(&record.members, ", ", |member| format!("{}: {}", member.name, member.ty));
            format!("{} is {{{members}}}", record.name)
        }
        _ => String::new(),
    };
    let action = [format!("The action: {}.", schema.action), String::new()];
    schema.fields.iter().map(field).chain(action).chain(schema.named_types().into_iter().map(definition)).collect()
}

/// Each variant of a choice, as a script writes it.
pub fn variants(choice: &Choice, separator: &str) -> String {
    joined(&choice.variants, separator, |Variant { name, carries, .. }| match carries.as_slice() {
        [] => format!("\"{name}\""),
        _ => format!("{{\"{name}\": {{{}}}}}", carries.join(", ")),
    })
}
