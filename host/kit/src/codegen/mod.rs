//! What the languages share in writing bindings and starters from a game's schema.

pub mod names;
pub mod script;
pub mod starter;

use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Part, Record, Type};
use std::collections::BTreeMap;

/// Defines every named type, each by the function for its kind, which is given the type's name.
pub fn definitions(
    schema: &Schema,
    type_name: fn(&Type) -> String,
    [plain_choice, carrying_choice]: [fn(&str, &Choice) -> String; 2],
    record: fn(&str, &Record) -> String,
) -> String {
    each(schema.named_types(), |ty| match ty {
        Type::Choice(choice) if choice.is_plain() => plain_choice(&type_name(ty), choice),
        Type::Choice(choice) => carrying_choice(&type_name(ty), choice),
        Type::Record(of) => record(&type_name(ty), of),
        _ => String::new(),
    })
}

/// The type of the action's pieces, and their number if the action is a repeat.
pub fn action_pieces(schema: &Schema) -> (&Type, Option<usize>) {
    match &schema.action {
        Type::Repeat { of, count } => (of, Some(*count)),
        action => (action, None),
    }
}

/// For each name that a choice's variants carry: those variants' tags, and the name's position in each.
pub fn carried_places(choice: &Choice) -> BTreeMap<&str, Vec<(usize, usize)>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for (tag, variant) in choice.variants.iter().enumerate() {
        for (at, name) in variant.carries.iter().enumerate() {
            places.entry(name.as_str()).or_default().push((tag, at));
        }
    }
    places
}

/// A comment's line, or nothing if there is nothing to say.
pub fn comment(open: &str, doc: &str, close: &str) -> String {
    // Compilers refuse the marks that reorder text.
    let doc = doc.replace(|letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "");
    if doc.trim().is_empty() { String::new() } else { format!("{open} {}{close}\n", doc.trim()) }
}

/// Each item's text, one after another.
pub fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    joined(items, "", text)
}

pub fn joined<T>(items: impl IntoIterator<Item = T>, between: &str, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(between)
}

/// What generated code calls a part's address. No name from a schema starts with an underscore.
pub fn part_name(part: Part) -> &'static str {
    match part {
        Part::Shared => "_shared",
        Part::Own => "_own",
    }
}
