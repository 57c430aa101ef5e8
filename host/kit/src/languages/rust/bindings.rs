//! Rust bindings. Every type is laid out as it is in the block, so that lists are plain slices.

use crate::codegen::names::{escaped, upper_camel};
use crate::codegen::{action_pieces, comment, each, joined, part_name};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Field, Record, Shape, Type, Variant};

const SDK: &str = include_str!("../../../../../bot-sdk/rust/sdk.rs");
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";
/// The SDK's names, and the prelude's, which `use arena::*` would hide from the bot.
const TAKEN_TYPES: &str = "Self Bot View Grid Flag Ranks Index Duration WORDS BOT Box Clone Copy Default Drop Eq Err \
    Fn FnMut FnOnce From Into Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync Vec";
const DERIVE: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash";

pub fn generate(schema: &Schema) -> String {
    let types = each(schema.named_types(), |ty| match ty {
        Type::Choice(of) => choice(of),
        Type::Record(of) => record(schema, of),
        _ => String::new(),
    });
    format!("#![cfg_attr(rustfmt, rustfmt::skip)]\n#![allow(clippy::all)]\n{SDK}{types}{}{}", view(schema), bot(schema))
}

pub fn member_name(name: &str) -> String {
    escaped(name, KEYWORDS)
}

pub fn variant_name(variant: &Variant) -> String {
    escaped(&upper_camel(&variant.name), "Self ALL")
}

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Bool => "bool".into(),
        Type::Byte => "u8".into(),
        Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => escaped(name, TAKEN_TYPES),
        Type::Repeat { of, count } => format!("[{}; {count}]", type_name(of)),
    }
}

fn is_in_view(schema: &Schema, record: &Record) -> bool {
    schema.fields.iter().any(|field| field.ty.name() == Some(&record.name))
}

/// The members that need padding after them, because a `bool` is one byte and the block gives it four.
pub fn gaps(schema: &Schema, record: &Record) -> Vec<usize> {
    let all_flags = record.members.iter().all(|member| member.ty == Type::Bool);
    let is_flag = |at: usize| record.members.get(at).map_or(all_flags, |member| member.ty == Type::Bool);
    (0..record.members.len()).filter(|&at| is_in_view(schema, record) && is_flag(at) && is_flag(at + 1)).collect()
}

fn choice(choice: &Choice) -> String {
    let name = escaped(&choice.name, TAKEN_TYPES);
    let carried = |variant: &Variant, suffix: &str| match joined(&variant.carries, ", ", |it| member_name(it) + suffix)
    {
        none if none.is_empty() => none,
        some => format!(" {{ {some} }}"),
    };
    let variants = each(&choice.variants, |variant| {
        format!("{}    {}{},\n", comment("    ///", &variant.doc, ""), variant_name(variant), carried(variant, ": i32"))
    });
    let (first, count) = (&choice.variants[0], choice.variants.len());
    let mut text = format!(
        "
{doc}{DERIVE})]
#[repr(i32)]
pub enum {name} {{
{variants}}}

impl Default for {name} {{
    fn default() -> Self {{ Self::{first_name}{zeros} }}
}}

impl layout::Element for {name} {{
    #[inline]
    fn is_valid(bytes: &[u8]) -> bool {{ layout::word_is_below(bytes, 0, {count}) }}
}}
",
        doc = comment("///", &choice.doc, ""),
        first_name = variant_name(first),
        zeros = carried(first, ": 0"),
    );
    if choice.is_plain() {
        let all = joined(&choice.variants, ", ", |variant| format!("Self::{}", variant_name(variant)));
        text += &format!("\nimpl {name} {{\n    pub const ALL: [Self; {count}] = [{all}];\n}}\n");
    }
    text
}

fn record(schema: &Schema, record: &Record) -> String {
    let gaps = gaps(schema, record);
    let name = escaped(&record.name, TAKEN_TYPES);
    let members = each(record.members.iter().enumerate(), |(at, member)| {
        let doc = comment("    ///", &member.doc, "");
        let has_gap = gaps.contains(&at);
        let gap = if has_gap { format!("    #[doc(hidden)]\n    pub _gap{at}: [i32; 0],\n") } else { String::new() };
        format!("{doc}    pub {}: {},\n{gap}", member_name(&member.name), type_name(&member.ty))
    });
    let doc = comment("///", &record.doc, "");
    let mut text = format!("\n{doc}{DERIVE}, Default)]\n#[repr(C)]\npub struct {name} {{\n{members}}}\n");
    if is_in_view(schema, record) {
        let checks = each(record.members.iter().enumerate(), |(at, member)| match &member.ty {
            Type::Bool => format!("layout::word_is_below(_bytes, {at}, 2) && "),
            Type::Choice(choice) => format!("layout::word_is_below(_bytes, {at}, {}) && ", choice.variants.len()),
            _ => String::new(),
        });
        text += &format!(
            "
impl layout::Element for {name} {{
    #[inline]
    fn is_valid(_bytes: &[u8]) -> bool {{ {checks}true }}
}}
"
        );
    }
    text
}

fn view(schema: &Schema) -> String {
    let element = |field: &Field| if field.ty == Type::Bool { "Flag".into() } else { type_name(&field.ty) };
    let call = |field: &Field| {
        let reader = match field.shape {
            Shape::One => "one",
            Shape::List { .. } | Shape::Array { .. } => "list",
            Shape::Grid { .. } => "grid",
        };
        format!("{reader}::<{}>({}, {})", element(field), part_name(field.part), field.slot)
    };
    let fields = each(&schema.fields, |field| {
        let ty = match field.shape {
            Shape::One => type_name(&field.ty),
            Shape::List { .. } | Shape::Array { .. } => format!("&'a [{}]", element(field)),
            Shape::Grid { .. } => format!("Grid<'a, {}>", element(field)),
        };
        format!("{}    pub {}: {ty},\n", comment("    ///", &field.doc, ""), member_name(&field.name))
    });
    let checks = each(&schema.fields, |field| format!("        layout::check_{}?;\n", call(field)));
    let reads = each(&schema.fields, |field| {
        let unwrap = if field.shape == Shape::One && field.ty == Type::Bool { ".0" } else { "" };
        format!("            {}: unsafe {{ layout::{}{unwrap} }},\n", member_name(&field.name), call(field))
    });
    format!(
        "
/// What the bot is shown. A test can write `View {{ some: fields, ..View::default() }}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View<'a> {{
{fields}    #[doc(hidden)]
    pub _turn: core::marker::PhantomData<&'a ()>,
}}

impl<'a> View<'a> {{
    /// Reads the two parts in place. `None` unless they are a view of this game, and aligned to 4.
    #[inline]
    pub fn from_bytes(_shared: &'a [u8], _own: &'a [u8]) -> Option<Self> {{
{checks}        // SAFETY: every field has just been checked.
        Some(unsafe {{ Self::from_raw(_shared.as_ptr(), _own.as_ptr()) }})
    }}

    #[doc(hidden)]
    #[inline(always)]
    pub unsafe fn from_raw(_shared: *const u8, _own: *const u8) -> Self {{
        View {{
{reads}            _turn: core::marker::PhantomData,
        }}
    }}
}}
"
    )
}

fn bot(schema: &Schema) -> String {
    let (piece, count) = action_pieces(schema);
    let (action, words, piece_words) = (type_name(&schema.action), schema.action.words(), piece.words());
    let pieces = if count.is_some() { "action" } else { "[action]" };
    format!(
        "
pub trait Bot {{
    /// Plays one turn.
    fn turn(&mut self, view: &View) -> {action};

    /// Called after the match, with the last view and one more turn's fuel.
    fn finish(&mut self, _view: &View, _ranks: Ranks) {{}}
}}

/// The number of words in an action.
pub const WORDS: usize = {words};

/// An action as the host reads it.
#[inline(always)]
pub fn encode(action: {action}) -> [i32; WORDS] {{
    let mut words = [0; WORDS];
    for (piece, place) in {pieces}.into_iter().zip(words.chunks_exact_mut({piece_words})) {{
        place.copy_from_slice(&{encoded});
    }}
    words
}}

#[cfg(target_family = \"wasm\")]
#[unsafe(no_mangle)]
extern \"C\" fn {marker}() {{}}
",
        encoded = encoded(piece),
        marker = schema.marker(),
    )
}

/// An array of the words of `piece`.
fn encoded(ty: &Type) -> String {
    match ty {
        Type::Choice(choice) if !choice.is_plain() => {
            let arms = each(choice.variants.iter().enumerate(), |(tag, variant)| {
                let carried = || variant.carries.iter().enumerate();
                let pattern = joined(carried(), ", ", |(at, name)| format!("{}: _{at}", member_name(name)));
                let words = each(carried(), |(at, _)| format!(", _{at}"));
                let zeros = ", 0".repeat(choice.words() - 1 - variant.carries.len());
                format!(
                    "            {}::{} {{ {pattern} }} => [{tag}{words}{zeros}],\n",
                    type_name(ty),
                    variant_name(variant)
                )
            });
            format!("match piece {{\n{arms}        }}")
        }
        Type::Record(record) => {
            format!(
                "[{}]",
                joined(&record.members, ", ", |member| format!("piece.{} as i32", member_name(&member.name)))
            )
        }
        _ => "[piece as i32]".into(),
    }
}
