//! AssemblyScript bindings. Every class is laid out as it is in the block. Those that a bot only reads are unmanaged
//! pointers into it, so looking at the view allocates nothing.

use crate::codegen::names::{escaped, lower_camel, upper_camel};
use crate::codegen::{action_pieces, carried_places, comment, each, joined, part_name};
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Member, Part, Record, Shape, Type};

const SDK: &str = include_str!("../../../../../bot-sdk/assemblyscript/sdk.ts");
const KEYWORDS: &str = "abstract as async await break case catch class const constructor continue debugger declare \
    default delete do else enum export extends false finally for from function get if implements import in instanceof \
    interface is keyof let module namespace new null of override package private protected public readonly return set \
    static super switch this throw true try type typeof var void while with yield";
/// The SDK's names, and the standard library's.
const TAKEN_TYPES: &str = "View List Grid Ranks T Array ArrayBuffer Boolean DataView Date Error Function Infinity Map \
    Math Mathf NaN Number Object RangeError Set StaticArray String Symbol";

pub fn generate(schema: &Schema) -> String {
    let (piece, count) = action_pieces(schema);
    let types = each(schema.named_types(), |ty| match ty {
        Type::Choice(choice) if choice.is_plain() => plain_choice(&type_name(ty), choice),
        Type::Choice(choice) => carrying_choice(&type_name(ty), choice, ty == piece),
        Type::Record(of) => record(&type_name(ty), of, ty == piece),
        _ => String::new(),
    });
    let name = type_name(piece);
    let reply = match count {
        None => format!("_write<{name}>(words, 0, action);"),
        Some(count) => format!(
            "if (action.length != {count}) throw new RangeError(\"an action must have {count} parts\");
  for (let at = 0; at < {count}; at++) _write<{name}>(words, at, action[at]);"
        ),
    };
    format!(
        "{SDK}{types}{view}
/** A bot exports `function turn(view: View): {action}`, and may export `finish(view: View, ranks: Ranks): void`. */
@inline export function _reply(words: usize, action: {action}): void {{
  {reply}
}}

@inline const _OWN_HEADER: usize = {header};
",
        view = view(schema),
        action = type_name(&schema.action),
        header = schema.layout(Part::Own).header,
    )
}

pub fn member_name(name: &str) -> String {
    escaped(&lower_camel(name), KEYWORDS)
}

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Bool => "bool".into(),
        Type::Byte => "u8".into(),
        Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => escaped(name, TAKEN_TYPES),
        Type::Repeat { of, .. } => type_name(of) + "[]",
    }
}

fn doc(indent: &str, text: &str) -> String {
    comment(&format!("{indent}/**"), text, " */")
}

fn class(name: &str, about: &str, is_action: bool, body: &str) -> String {
    format!(
        "\n{}{}@final export class {name} {{\n{body}}}\n",
        doc("", about),
        if is_action { "" } else { "@unmanaged " }
    )
}

fn plain_choice(name: &str, choice: &Choice) -> String {
    let variants = each(&choice.variants, |it| format!("{}  {},\n", doc("  ", &it.doc), upper_camel(&it.name)));
    format!("\n{}export enum {name} {{\n{variants}}}\n", doc("", &choice.doc))
}

fn carrying_choice(name: &str, choice: &Choice, is_action: bool) -> String {
    let variants = || choice.variants.iter().enumerate();
    let carried_name = |carried: &str| escaped(&lower_camel(carried), &format!("{KEYWORDS} tag"));
    let mut body = each(variants(), |(tag, variant)| {
        format!("{}  @inline static readonly {}: i32 = {tag};\n", doc("  ", &variant.doc), upper_camel(&variant.name))
    });
    let words = each(1..choice.words(), |at| format!(", private _{at}: i32 = 0"));
    body += &format!("\n  private constructor(readonly tag: i32{words}) {{}}\n");

    body += &each(carried_places(choice), |(carried, places)| {
        let cases = each(places, |(tag, at)| format!("this.tag == {tag} ? this._{} : ", at + 1));
        format!("\n  @inline get {}(): i32 {{ return {cases}0; }}\n", carried_name(carried))
    });
    if is_action {
        body += &each(variants(), |(tag, variant)| {
            let parameters = joined(&variant.carries, ", ", |carried| carried_name(carried) + ": i32");
            let arguments = each(&variant.carries, |carried| format!(", {}", carried_name(carried)));
            let method = member_name(&variant.name);
            format!("\n  static {method}({parameters}): {name} {{ return new {name}({tag}{arguments}); }}\n")
        });
    }
    class(name, &choice.doc, is_action, &body)
}

fn record(name: &str, record: &Record, is_action: bool) -> String {
    // A `bool` is one byte, and the block gives it four.
    let field =
        |member: &Member| format!("{}{}", if member.ty == Type::Bool { "_" } else { "" }, member_name(&member.name));
    let mut body = each(&record.members, |member| {
        let (doc, name, field) = (doc("  ", &member.doc), member_name(&member.name), field(member));
        match member.ty {
            Type::Bool => {
                format!("  private {field}: i32;\n{doc}  @inline get {name}(): bool {{ return this.{field} != 0; }}\n")
            }
            _ => format!("{doc}  readonly {field}: {};\n", type_name(&member.ty)),
        }
    });
    if is_action {
        let parameters =
            joined(&record.members, ", ", |it| format!("{}: {}", member_name(&it.name), type_name(&it.ty)));
        let stores = each(&record.members, |it| format!("    this.{} = <i32>{};\n", field(it), member_name(&it.name)));
        body += &format!("\n  constructor({parameters}) {{\n{stores}  }}\n");
    }
    class(name, &record.doc, is_action, &body)
}

fn view(schema: &Schema) -> String {
    let getters = each(&schema.fields, |field| {
        let (element, address) = (type_name(&field.ty), format!("{} + {}", part_name(field.part), field.slot));
        let in_place = |ty: String| (format!("changetype<{ty}>({address})"), ty);
        let (value, ty) = match field.shape {
            Shape::One => (format!("_read<{element}>({address}, 0)"), element),
            Shape::List { .. } | Shape::Array { .. } => in_place(format!("List<{element}>")),
            Shape::Grid { .. } => in_place(format!("Grid<{element}>")),
        };
        format!("{}  @inline get {}(): {ty} {{ return {value}; }}\n", doc("  ", &field.doc), member_name(&field.name))
    });
    class("View", "What the bot is shown.", false, &getters)
}
