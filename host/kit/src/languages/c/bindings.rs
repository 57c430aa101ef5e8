//! Bindings for C and C++, as one header.

use crate::codegen::names::{self, escaped};
use crate::codegen::{action_pieces, comment, definitions, each, joined, part_name};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Record, Shape, Type, Variant};

const SDK: &str = include_str!("../../../../../bot-sdk/c/sdk.h");
/// The keywords of both languages, and the libraries' lower-case macros.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum errno explicit export extern false float for \
    friend goto if imaginary inline int long math_errhandling mutable namespace new noexcept noreturn not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed \
    sizeof static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true \
    try typedef typeid typename typeof typeof_unqual uint8_t union unsigned using virtual void volatile wchar_t while \
    xor xor_eq";

pub fn generate(schema: &Schema) -> String {
    let types = definitions(schema, type_name, [plain_choice, carrying_choice], record);
    format!("#pragma once\n{SDK}{types}{}{}", view(schema), play(schema))
}

pub fn member_name(name: &str) -> String {
    escaped(name, KEYWORDS)
}

pub fn type_name(ty: &Type) -> String {
    match (ty, ty.name()) {
        // Any name in capitals may be a macro.
        (_, Some(name)) if name == name.to_ascii_uppercase() => format!("{name}_"),
        (_, Some(name)) => escaped(name, "View Ranks ArenaList ArenaGrid"),
        (Type::Byte, _) => "uint8_t".into(),
        _ => "int".into(),
    }
}

fn tags(name: &str, choice: &Choice) -> String {
    each(&choice.variants, |variant| {
        format!("{}    {},\n", comment("    //", &variant.doc, ""), names::tag(name, variant))
    })
}

fn plain_choice(name: &str, choice: &Choice) -> String {
    let (doc, tags, count) = (comment("//", &choice.doc, ""), tags(name, choice), choice.variants.len());
    format!("\n{doc}typedef enum {{\n{tags}}} {name};\n#define {name}_count {count}\n")
}

fn carrying_choice(name: &str, choice: &Choice) -> String {
    let payload_name = |variant: &Variant| escaped(&variant.name, &format!("{KEYWORDS} tag"));
    let payloads = each(choice.variants.iter().filter(|variant| !variant.carries.is_empty()), |variant| {
        let carried = joined(&variant.carries, ", ", |carried| member_name(carried));
        format!("        struct {{ int {carried}; }} {};\n", payload_name(variant))
    });
    let constructors = each(&choice.variants, |variant| {
        let parameters = joined(&variant.carries, ", ", |carried| format!("int {}", member_name(carried)));
        let parameters = if parameters.is_empty() { "void" } else { &parameters };
        let assignments = each(&variant.carries, |carried| {
            format!("    _value.{}.{1} = {1};\n", payload_name(variant), member_name(carried))
        });
        format!(
            "
static inline {name} {name}_{variant}({parameters}) {{
    {name} _value;
    __builtin_memset(&_value, 0, sizeof _value);
    _value.tag = {tag};
{assignments}    return _value;
}}
",
            variant = variant.name,
            tag = names::tag(name, variant),
        )
    });
    format!(
        "
// The tags of `{name}`.
enum {{
{tags}}};

{doc}typedef struct {{
    int tag;
    union {{
{payloads}    }};
}} {name};
{constructors}",
        tags = tags(name, choice),
        doc = comment("//", &choice.doc, ""),
    )
}

fn record(name: &str, record: &Record) -> String {
    let members = each(&record.members, |member| {
        let ty = if member.ty == Type::Bool { "ARENA_WORD bool".into() } else { type_name(&member.ty) };
        format!("{}    {ty} {};\n", comment("    //", &member.doc, ""), member_name(&member.name))
    });
    format!("\n{}typedef struct {{\n{members}}} {name};\n", comment("//", &record.doc, ""))
}

fn view(schema: &Schema) -> String {
    let mut fields = each(&schema.fields, |field| {
        let ty = match field.shape {
            Shape::One if field.ty == Type::Bool => "bool".into(),
            Shape::One => type_name(&field.ty),
            Shape::List { .. } | Shape::Array { .. } => format!("ARENA_LIST({})", type_name(&field.ty)),
            Shape::Grid { .. } => format!("ARENA_GRID({})", type_name(&field.ty)),
        };
        format!("{}    {ty} {};\n", comment("    //", &field.doc, ""), member_name(&field.name))
    });
    if fields.is_empty() {
        fields = "    char _nothing;\n".into();
    }
    let reads = each(&schema.fields, |field| {
        let (name, ty, part) = (member_name(&field.name), type_name(&field.ty), part_name(field.part));
        let word = |index: usize| format!("*(const int *)({part} + {})", field.slot + 4 * index);
        let start = format!("(const {ty} *)({part} + {})", word(0));
        let assignments = match field.shape {
            Shape::One => vec![("", format!("*(const {ty} *)({part} + {})", field.slot))],
            Shape::List { .. } | Shape::Array { .. } => vec![(".at", start), (".len", word(1))],
            Shape::Grid { .. } => vec![(".cells", start), (".width", word(1)), (".height", word(2))],
        };
        each(assignments, |(member, value)| format!("    _view.{name}{member} = {value};\n"))
    });
    format!(
        "
// What the bot is shown. A list has `at` and `len`; a grid has `cells`, `width` and `height`.
typedef struct {{
{fields}}} View;

static inline View arena_view(const char *_shared, const char *_own) {{
    View _view;
    (void)_shared, (void)_own;
{reads}    return _view;
}}
"
    )
}

/// Of the function that plays a turn.
pub fn signature(schema: &Schema) -> String {
    match action_pieces(schema) {
        (piece, None) => format!("{} turn(const View *view)", type_name(piece)),
        (piece, Some(count)) => format!("void turn(const View *view, {} action[{count}])", type_name(piece)),
    }
}

fn play(schema: &Schema) -> String {
    let (piece, count) = action_pieces(schema);
    let (name, words) = (type_name(piece), piece.words());
    let stores = match piece {
        Type::Record(record) => each(record.members.iter().enumerate(), |(at, member)| {
            format!("    _words[{at}] = _piece.{};\n", member_name(&member.name))
        }),
        _ => "    __builtin_memcpy(_words, &_piece, sizeof _piece);\n".into(),
    };
    let play = match count {
        None => "arena_encode(turn(view), words)".into(),
        Some(count) => format!(
            "\\
    {name} _pieces[{count}]; \\
    __builtin_memset(_pieces, 0, sizeof _pieces); \\
    turn(view, _pieces); \\
    for (int _at = 0; _at < {count}; _at++) arena_encode(_pieces[_at], words + _at * {words})"
        ),
    };
    format!(
        "
static inline void arena_encode({name} _piece, int *_words) {{
{stores}}}

// Give ARENA_BOT a function like `{signature}`.
#define ARENA_PLAY(turn, view, words) {play}
#define ARENA_MARKER \"{marker}\"
",
        signature = signature(schema),
        marker = schema.marker(),
    )
}
