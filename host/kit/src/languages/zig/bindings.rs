//! Zig bindings. Lists are plain slices. A choice that carries integers is a tagged union, which has no fixed layout,
//! so in a list it is packed.

use crate::codegen::names::escaped;
use crate::codegen::{action_pieces, comment, definitions, each, joined, part_name};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Part, Record, Shape, Type, Variant};

const SDK: &str = include_str!("../../../../../bot-sdk/zig/sdk.zig");
const KEYWORDS: &str = "addrspace align allowzero and anyframe anytype asm break callconv catch comptime const \
    continue defer else enum errdefer error export extern fn for if inline linksection noalias noinline nosuspend \
    opaque or orelse packed pub resume return struct suspend switch test threadlocal try union unreachable var \
    volatile while";

pub fn generate(schema: &Schema) -> String {
    let types = definitions(schema, type_name, [plain_choice, carrying_choice], record);
    format!("{SDK}{types}{}{}\nconst marker = \"{}\";\n", view(schema), reply(schema), schema.marker())
}

pub fn member_name(name: &str) -> String {
    escaped(name, KEYWORDS)
}

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Bool => "bool".into(),
        Type::Byte => "u8".into(),
        Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => {
            escaped(name, "View Grid Ranks Part Packed Bot T")
        }
        Type::Repeat { of, count } => format!("[{count}]{}", type_name(of)),
    }
}

fn plain_choice(name: &str, choice: &Choice) -> String {
    let variants =
        each(&choice.variants, |it| format!("{}    {},\n", comment("    ///", &it.doc, ""), member_name(&it.name)));
    format!("\n{}pub const {name} = enum(i32) {{\n{variants}}};\n", comment("///", &choice.doc, ""))
}

fn carrying_choice(name: &str, choice: &Choice) -> String {
    let variants = each(&choice.variants, |variant| {
        let carried = joined(&variant.carries, ", ", |carried| member_name(carried) + ": i32");
        let payload = if carried.is_empty() { carried } else { format!(": struct {{ {carried} }}") };
        format!("{}    {}{payload},\n", comment("    ///", &variant.doc, ""), member_name(&variant.name))
    });
    let cases = each(choice.variants.iter().enumerate(), |(tag, variant)| {
        format!("                {tag} => {},\n", variant_literal(variant, |at| format!("value.words[{}]", at + 1)))
    });
    format!(
        "
{doc}pub const {name} = union(enum) {{
{variants}
    pub const Packed = extern struct {{
        words: [{words}]i32,

        pub fn get(value: Packed) {name} {{
            return switch (value.words[0]) {{
{cases}                else => unreachable,
            }};
        }}
    }};
}};
",
        doc = comment("///", &choice.doc, ""),
        words = choice.words(),
    )
}

/// A variant, with an expression for the integer at each position.
pub fn variant_literal(variant: &Variant, carried: impl Fn(usize) -> String) -> String {
    let name = member_name(&variant.name);
    let fields =
        joined(variant.carries.iter().enumerate(), ", ", |(at, it)| format!(".{} = {}", member_name(it), carried(at)));
    if fields.is_empty() { format!(".{name}") } else { format!(".{{ .{name} = .{{ {fields} }} }}") }
}

fn record(name: &str, record: &Record) -> String {
    let members = each(&record.members, |member| {
        let alignment = if member.ty == Type::Bool { " align(4)" } else { "" };
        let doc = comment("    ///", &member.doc, "");
        format!("{doc}    {}: {}{alignment},\n", member_name(&member.name), type_name(&member.ty))
    });
    format!("\n{}pub const {name} = extern struct {{\n{members}}};\n", comment("///", &record.doc, ""))
}

fn view(schema: &Schema) -> String {
    let (mut fields, mut reads) = (String::new(), String::new());
    for field in &schema.fields {
        let (name, value) = (member_name(&field.name), type_name(&field.ty));
        let (element, unpack) = match &field.ty {
            Type::Bool => ("i32".into(), " != 0"),
            Type::Choice(choice) if !choice.is_plain() => (format!("{value}.Packed"), ".get()"),
            _ => (value.clone(), ""),
        };
        let (reader, ty, unpack) = match field.shape {
            Shape::One => ("readOne", value, unpack),
            Shape::List { .. } | Shape::Array { .. } => ("readList", format!("[]const {element}"), ""),
            Shape::Grid { .. } => ("readGrid", format!("Grid({element})"), ""),
        };
        fields += &format!("{}    {name}: {ty},\n", comment("    ///", &field.doc, ""));
        reads +=
            &format!("        .{name} = {reader}({element}, {}, {}){unpack},\n", part_name(field.part), field.slot);
    }
    let parameters = joined([Part::Shared, Part::Own], ", ", |part| {
        let is_used = schema.fields.iter().any(|field| field.part == part);
        format!("{}: Part", if is_used { part_name(part) } else { "_" })
    });
    format!(
        "
/// What the bot is shown.
pub const View = struct {{
{fields}}};

inline fn readView({parameters}) View {{
    return .{{
{reads}    }};
}}
"
    )
}

fn reply(schema: &Schema) -> String {
    let (piece, count) = action_pieces(schema);
    let encoded = match piece {
        Type::Choice(choice) if !choice.is_plain() => {
            let cases = each(choice.variants.iter().enumerate(), |(tag, variant)| {
                let capture = if variant.carries.is_empty() { "" } else { "|it| " };
                let words = each(&variant.carries, |carried| format!(", it.{}", member_name(carried)));
                let zeros = ", 0".repeat(choice.words() - 1 - variant.carries.len());
                format!("            .{} => {capture}.{{ {tag}{words}{zeros} }},\n", member_name(&variant.name))
            });
            format!("switch (piece) {{\n{cases}        }}")
        }
        Type::Record(record) => {
            let words = joined(&record.members, ", ", |member| match member.ty {
                Type::Int => format!("piece.{}", member_name(&member.name)),
                Type::Bool => format!("@intFromBool(piece.{})", member_name(&member.name)),
                _ => format!("@backingInt(piece.{})", member_name(&member.name)),
            });
            format!(".{{ {words} }}")
        }
        _ => ".{@backingInt(piece)}".into(),
    };
    format!(
        "
inline fn reply(action: {action}, words: [*]i32) void {{
    for ({pieces}, 0..) |piece, at| {{
        words[at * {size} ..][0..{size}].* = {encoded};
    }}
}}
",
        action = type_name(&schema.action),
        pieces = if count.is_some() { "action".into() } else { format!("[1]{}{{action}}", type_name(piece)) },
        size = piece.words(),
    )
}
