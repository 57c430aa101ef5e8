//! Go bindings. Every type is laid out as it is in the block, so that lists are plain slices.

use crate::codegen::names::{self, escaped, upper_camel};
use crate::codegen::{carried_places, comment, definitions, each, joined, part_name};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Record, Shape, Type};

const SDK: &str = include_str!("../../../../../bot-sdk/go/sdk.go");

pub fn generate(schema: &Schema) -> String {
    let types = definitions(schema, type_name, [plain_choice, carrying_choice], record);
    format!("{SDK}{types}{}\n//go:wasmexport {}\nfunc _marker() {{}}\n", view(schema), schema.marker())
}

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int => "int32".into(),
        Type::Bool => "bool".into(),
        Type::Byte => "uint8".into(),
        Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => {
            escaped(name, "View Grid Ranks Clock FuelLeft")
        }
        Type::Repeat { of, count } => format!("[{count}]{}", type_name(of)),
    }
}

fn tags(name: &str, ty: &str, choice: &Choice) -> String {
    let constants = each(choice.variants.iter().enumerate(), |(tag, variant)| {
        format!("{}\t{} {ty} = {tag}\n", comment("\t//", &variant.doc, ""), names::tag(name, variant))
    });
    format!("\nconst (\n{constants})\n")
}

fn plain_choice(name: &str, choice: &Choice) -> String {
    let (doc, tags, count) = (comment("//", &choice.doc, ""), tags(name, name, choice), choice.variants.len());
    format!("\n{doc}type {name} int32\n{tags}\nconst {name}_count = {count}\n")
}

fn carrying_choice(name: &str, choice: &Choice) -> String {
    let constructors = each(choice.variants.iter().enumerate(), |(tag, variant)| {
        let parameters = joined(&variant.carries, ", ", |carried| format!("_{carried} int32"));
        let words = joined(&variant.carries, ", ", |carried| format!("_{carried}"));
        let value = format!("{name}{{{tag}, [{}]int32{{{words}}}}}", choice.words() - 1);
        format!("\nfunc {name}_{}({parameters}) {name} {{ return {value} }}\n", variant.name)
    });
    let getters = each(carried_places(choice), |(carried, places)| {
        let cases = each(places, |(tag, at)| format!("\tcase {tag}:\n\t\treturn value.carried[{at}]\n"));
        let getter = escaped(&upper_camel(carried), "Tag");
        format!("\nfunc (value {name}) {getter}() int32 {{\n\tswitch value.Tag {{\n{cases}\t}}\n\treturn 0\n}}\n")
    });
    format!(
        "\n{doc}type {name} struct {{\n\tTag int32\n\tcarried [{widest}]int32\n}}\n{tags}{constructors}{getters}",
        doc = comment("//", &choice.doc, ""),
        widest = choice.words() - 1,
        tags = tags(name, "int32", choice),
    )
}

fn record(name: &str, record: &Record) -> String {
    let members = each(&record.members, |member| {
        let padding = if member.ty == Type::Bool { "\t_ [3]byte\n" } else { "" };
        let doc = comment("\t//", &member.doc, "");
        format!("{doc}\t{} {}\n{padding}", upper_camel(&member.name), type_name(&member.ty))
    });
    format!("\n{}type {name} struct {{\n{members}}}\n", comment("//", &record.doc, ""))
}

fn view(schema: &Schema) -> String {
    let (mut fields, mut reads) = (String::new(), String::new());
    for field in &schema.fields {
        let is_word = field.ty == Type::Bool && field.shape != Shape::One;
        let (name, element) = (upper_camel(&field.name), type_name(if is_word { &Type::Int } else { &field.ty }));
        let (reader, ty) = match field.shape {
            Shape::One => ("_one", element.clone()),
            Shape::List { .. } | Shape::Array { .. } => ("_list", format!("[]{element}")),
            Shape::Grid { .. } => ("_grid", format!("Grid[{element}]")),
        };
        fields += &format!("{}\t{name} {ty}\n", comment("\t//", &field.doc, ""));
        reads += &format!("\t\t{name}: {reader}[{element}]({}, {}),\n", part_name(field.part), field.slot);
    }
    format!(
        "
// View is what the bot is shown. Its slices are the host's to change: copy what you keep, and write to none.
type View struct {{
{fields}}}

func _view(_shared, _own unsafe.Pointer) View {{
\treturn View{{
{reads}\t}}
}}
"
    )
}
