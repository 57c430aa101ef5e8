//! A script's first file. It has no bindings to read, so its comments describe the game's view and action.

use super::ScriptLanguage;
use crate::Error;
use crate::bindings::joined;
use crate::starter::{Opening, Project, one_line};
use arena_game_api::schema::{Choice, Field, Shape, Type, Variant};
use arena_game_api::{Schema, json};

impl Project {
    /// A script that plays at once. `play` is the command that its comments suggest.
    pub fn script(
        name: &str,
        language: ScriptLanguage,
        schema: &Schema,
        opening: &Opening,
        play: &str,
    ) -> Result<Project, Error> {
        let (template, wander, comment) = match language {
            ScriptLanguage::JavaScript => {
                (include_str!("../../starters/bot.js"), include_str!("../../starters/walk.js"), "//")
            }
            ScriptLanguage::Python => {
                (include_str!("../../starters/bot.py"), include_str!("../../starters/walk.py"), "#")
            }
        };
        let (helpers, action) = match opening.crosses(schema) {
            Some(map) => (wander.replace("$GRID", map), "wander(view)".into()),
            None => (String::new(), action(language, &schema.action, opening)),
        };
        let guide = joined(guide(schema), "\n", |line| format!("{comment} {line}").trim_end().into());
        let values = [
            ("$HELPERS", helpers),
            ("$ACTION", action),
            ("$NAME", name.into()),
            ("$GAME", schema.game.clone()),
            ("$PLAY", one_line(play)),
            ("$GUIDE", guide),
        ];
        let mut project = Project::new(name)?;
        project.fill(&format!("bot.{}", language.extension()), template, &values);
        Ok(project)
    }
}

fn action(language: ScriptLanguage, ty: &Type, opening: &Opening) -> String {
    let words = match (opening, ty) {
        (Opening::Fixed(words), _) => words.clone(),
        (Opening::Random, Type::Choice(choice)) => {
            let (all, count) = (variants(choice, ", "), choice.variants.len());
            return match language {
                ScriptLanguage::JavaScript => format!("[{all}][Math.floor(Math.random() * {count})]"),
                ScriptLanguage::Python => format!("random.choice([{all}])"),
            };
        }
        (Opening::Random, _) => vec![0; ty.words()],
    };
    let mut text = Vec::new();
    json::write_action(ty, &words, &mut text);
    let text = String::from_utf8_lossy(&text).replace(':', ": ").replace(',', ", ");
    match language {
        ScriptLanguage::JavaScript => text,
        ScriptLanguage::Python => text.replace(": true", ": True").replace(": false", ": False"),
    }
}

fn guide(schema: &Schema) -> Vec<String> {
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

fn variants(choice: &Choice, separator: &str) -> String {
    joined(&choice.variants, separator, |Variant { name, carries, .. }| match carries.as_slice() {
        [] => format!("\"{name}\""),
        _ => format!("{{\"{name}\": {{{}}}}}", carries.join(", ")),
    })
}
