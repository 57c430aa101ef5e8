//! A bot's first file in C or C++.

use super::bindings::{member_name, signature, type_name};
use crate::codegen::starter::{StarterFiles, StarterPlan, Strategy, chosen};
use crate::codegen::{action_pieces, joined, names};
use arena_game_api::schema::Type;

/// Writes a record's value, given its type's name and its members. It is all that differs between the two languages.
type RecordLiteral = fn(&str, &str) -> String;

pub fn files(plan: &StarterPlan, main_path: &'static str, record_literal: RecordLiteral) -> StarterFiles {
    let action_type = type_name(&plan.schema.action);
    let action = match plan.strategy {
        Strategy::Random => format!("({action_type})arena_random_below({action_type}_count)"),
        Strategy::Fixed(words) => literal(&plan.schema.action, words, record_literal),
        Strategy::Wander { .. } => "wander(view)".into(),
    };
    let reply = match action_pieces(plan.schema) {
        (_, None) => format!("return {action};"),
        (piece, Some(_)) => {
            format!("const {} plan[] = {action};\n    memcpy(action, plan, sizeof plan);", type_name(piece))
        }
    };
    let helpers = plan.wander_function(include_str!("templates/walk.c"), member_name);
    let unused = if plan.reads_view() { "" } else { "\n    (void)view;" };
    let blanks = [
        ("$SIGNATURE", &*signature(plan.schema)),
        ("$HELPERS", &helpers),
        ("$UNUSED", unused),
        ("$TYPE", &action_type),
        ("$ACTION", &reply),
    ];
    StarterFiles { main_path, main_text: plan.fill(include_str!("templates/bot.c"), &blanks), manifests: Vec::new() }
}

/// The value with these words, as an expression. C has no value for an array, so a repeat is written as an initialiser.
fn literal(ty: &Type, words: &[i32], record_literal: RecordLiteral) -> String {
    let name = type_name(ty);
    match ty {
        Type::Int | Type::Byte => words[0].to_string(),
        Type::Bool => (words[0] != 0).to_string(),
        Type::Choice(choice) => {
            let (variant, carried) = chosen(choice, words);
            if choice.is_plain() {
                names::tag(&name, variant)
            } else {
                format!("{name}_{}({})", variant.name, joined(carried, ", ", i32::to_string))
            }
        }
        Type::Record(record) => {
            let members = joined(record.members.iter().zip(words), ", ", |(member, word)| {
                format!(".{} = {}", member_name(&member.name), literal(&member.ty, &[*word], record_literal))
            });
            record_literal(&name, &members)
        }
        Type::Repeat { of, .. } => {
            let pieces = joined(words.chunks(of.words()), ", ", |piece| literal(of, piece, record_literal));
            format!("{{{pieces}}}")
        }
    }
}
