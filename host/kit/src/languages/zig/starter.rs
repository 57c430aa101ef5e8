//! A Zig bot's first file.

use super::bindings::{member_name, type_name, variant_literal};
use crate::codegen::joined;
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy, chosen};
use arena_game_api::schema::Type;

pub fn files(plan: &StarterPlan) -> StarterFiles {
    let action_type = qualified_type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("arena.random().enumValue({action_type})"),
        Strategy::Fixed(words) => literal(&plan.schema.action, words),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let helpers = plan.wander_function(include_str!("templates/walk.zig"), member_name);
    let unused = if plan.reads_view() { "" } else { "\n    _ = view;" };
    let blanks = [("$HELPERS", &*helpers), ("$UNUSED", unused), ("$TYPE", &action_type), ("$ACTION", &action)];
    let main_text = plan.fill(include_str!("templates/bot.zig"), &blanks);
    StarterFiles { main_path: "bot.zig", main_text, manifests: Vec::new() }
}

/// As the type is written outside the bindings.
fn qualified_type_name(ty: &Type) -> String {
    match ty {
        Type::Repeat { of, count } => format!("[{count}]{}", qualified_type_name(of)),
        _ => format!("arena.{}", type_name(ty)),
    }
}

/// The value with these words, as an expression.
fn literal(ty: &Type, words: &[i32]) -> String {
    match ty {
        Type::Int | Type::Byte => words[0].to_string(),
        Type::Bool => (words[0] != 0).to_string(),
        Type::Choice(choice) => {
            let (variant, carried) = chosen(choice, words);
            variant_literal(variant, |at| carried[at].to_string())
        }
        Type::Record(record) => {
            let members = joined(record.members.iter().zip(words), ", ", |(member, word)| {
                format!(".{} = {}", member_name(&member.name), literal(&member.ty, &[*word]))
            });
            format!(".{{ {members} }}")
        }
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| literal(of, piece));
            format!(".{{ {pieces} }}")
        }
    }
}
