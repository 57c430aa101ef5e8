//! An action's words as an expression in each language.

use crate::Language;
use crate::bindings::names::upper_camel;
use crate::bindings::{assemblyscript, c, go, joined, rust, zig};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Record, Type};

pub fn type_name(language: Language, ty: &Type) -> String {
    match (language, ty) {
        (Language::Rust, _) => rust::type_name(ty),
        (Language::C | Language::Cpp, _) => c::type_name(ty),
        (Language::AssemblyScript, _) => assemblyscript::type_name(ty),
        (Language::Go, _) => go::type_name(ty),
        (Language::Zig, Type::Repeat { of, count }) => format!("[{count}]{}", type_name(language, of)),
        (Language::Zig, _) => format!("arena.{}", zig::type_name(ty)),
    }
}

/// Any variant of a plain choice.
pub fn random(language: Language, ty: &Type) -> String {
    let name = type_name(language, ty);
    let count = if let Type::Choice(choice) = ty { choice.variants.len() } else { 1 };
    match language {
        Language::Rust => format!("random::pick(&{name}::ALL)"),
        Language::C | Language::Cpp => format!("({name})arena_random_below({name}_count)"),
        Language::AssemblyScript => format!("<{name}>random.below({count})"),
        Language::Go => format!("{name}(rand.IntN({name}_count))"),
        Language::Zig => format!("arena.random().enumValue({name})"),
    }
}

/// C has no value for a repeat, so there it is the list that would initialise one.
pub fn fixed(language: Language, schema: &Schema, ty: &Type, words: &[i32]) -> String {
    let name = type_name(language, ty);
    match ty {
        Type::Int | Type::Byte => words[0].to_string(),
        Type::Bool => (words[0] != 0).to_string(),
        Type::Choice(of) => choice(language, &name, of, words),
        Type::Record(of) => record(language, schema, ty, of, words),
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| fixed(language, schema, of, piece));
            match language {
                Language::Rust | Language::AssemblyScript => format!("[{pieces}]"),
                Language::C | Language::Cpp => format!("{{{pieces}}}"),
                Language::Go => format!("{name}{{{pieces}}}"),
                Language::Zig => format!(".{{ {pieces} }}"),
            }
        }
    }
}

fn choice(language: Language, name: &str, choice: &Choice, words: &[i32]) -> String {
    let variant = &choice.variants[words[0] as usize];
    let carried = || variant.carries.iter().zip(&words[1..]);
    let arguments = joined(carried(), ", ", |(_, word)| word.to_string());
    match (language, choice.is_plain()) {
        (Language::Rust, _) if variant.carries.is_empty() => format!("{name}::{}", rust::variant_name(variant)),
        (Language::Rust, _) => {
            let fields = joined(carried(), ", ", |(field, word)| format!("{}: {word}", rust::member_name(field)));
            format!("{name}::{} {{ {fields} }}", rust::variant_name(variant))
        }
        (Language::C | Language::Cpp | Language::Go, true) => crate::bindings::names::tag(name, variant),
        (Language::C | Language::Cpp | Language::Go, false) => format!("{name}_{}({arguments})", variant.name),
        (Language::AssemblyScript, true) => format!("{name}.{}", upper_camel(&variant.name)),
        (Language::AssemblyScript, false) => {
            format!("{name}.{}({arguments})", assemblyscript::member_name(&variant.name))
        }
        (Language::Zig, _) => zig::literal(variant, |at| words[at + 1].to_string()),
    }
}

fn record(language: Language, schema: &Schema, ty: &Type, record: &Record, words: &[i32]) -> String {
    let name = type_name(language, ty);
    let members = joined(record.members.iter().zip(words), ", ", |(member, word)| {
        let value = fixed(language, schema, &member.ty, &[*word]);
        match language {
            Language::Rust => format!("{}: {value}", rust::member_name(&member.name)),
            Language::C | Language::Cpp => format!(".{} = {value}", c::member_name(&member.name)),
            Language::AssemblyScript => value,
            Language::Go => format!("{}: {value}", upper_camel(&member.name)),
            Language::Zig => format!(".{} = {value}", zig::member_name(&member.name)),
        }
    });
    match language {
        Language::Rust if rust::gaps(schema, record).is_empty() => format!("{name} {{ {members} }}"),
        Language::Rust => format!("{name} {{ {members}, ..{name}::default() }}"),
        Language::C => format!("({name}){{{members}}}"),
        Language::Cpp | Language::Go => format!("{name}{{{members}}}"),
        Language::AssemblyScript => format!("new {name}({members})"),
        Language::Zig => format!(".{{ {members} }}"),
    }
}
