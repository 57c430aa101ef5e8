//! Bindings and starters for schemas that no sensible game would have.

use arena_game_api::schema::{Choice, Field, Member, Part, Record, Shape, Type, Variant};
use arena_game_api::{Random, Schema};
use arena_kit::Language;
use arena_kit::starter::{Opening, Project};

/// Keywords of each language, names that the SDKs use, and names that differ only in underscores.
const NAMES: &str = "type type_ self super crate gen fn class int new delete default func range error test union \
    constructor get set tag kind len length view words piece value action turn count errno stdin bool true null log \
    random own shared a_b ab a__b a_1 a1 a_l_l uint8_t i32 u8 packed carried";
const TYPE_NAMES: &str = "Self View Grid List Bot Flag Ranks Option Some Result Vec String Array Math Map T I FILE EOF \
    Action Part Packed Clock Index Duration Element Log Refused Uint8Array Default WORDS";

fn names() -> impl Iterator<Item = String> {
    NAMES.split_whitespace().map(String::from)
}

fn choice(name: &str, carries: bool) -> Type {
    let carried = |at: usize| names().skip(at).take(if carries { at % 4 } else { 0 }).collect();
    let variant = |(at, name)| Variant { name, doc: "/ `a` * \u{202e}".into(), carries: carried(at) };
    Type::Choice(Choice { name: name.into(), doc: "*".into(), variants: names().enumerate().map(variant).collect() })
}

fn record(name: &str) -> Type {
    let types = [Type::Bool, Type::Bool, Type::Int, choice("Plain", false)];
    let member = |(name, ty)| Member { name, doc: String::new(), ty };
    let members = names().zip(types.into_iter().cycle()).map(member).collect();
    Type::Record(Record { name: name.into(), doc: String::new(), members })
}

fn schema(fields: impl IntoIterator<Item = (String, Shape, Type)>, action: Type) -> Schema {
    let mut schema = Schema { game: "type".into(), fields: Vec::new(), action };
    for ((name, shape, ty), part) in fields.into_iter().zip([Part::Shared, Part::Own].into_iter().cycle()) {
        let slot = schema.fields.iter().filter(|field| field.part == part).map(Field::slot_size).sum();
        schema.fields.push(Field { name, doc: "go:build ignore".into(), part, shape, ty, slot });
    }
    schema.validate().unwrap();
    schema
}

fn awkward_schemas() -> Vec<Schema> {
    let shapes =
        [Shape::List { capacity: 2 }, Shape::Grid { width: 2, height: 0 }, Shape::Array { len: 1 }, Shape::One];
    let kinds = [Type::Int, Type::Bool, Type::Byte, choice("Plain", false), choice("Carrying", true), record("Flat")];
    let pairs = shapes.iter().flat_map(|shape| kinds.iter().map(|ty| (*shape, ty.clone())));
    let pairs = pairs.filter(|pair| *pair != (Shape::One, Type::Byte));
    let every_shape = || names().zip(pairs.clone().cycle()).map(|(name, (shape, ty))| (name, shape, ty));
    let named = |make: fn(&str) -> Type| {
        let field = move |(at, name)| (format!("field{at}"), Shape::List { capacity: 1 }, make(name));
        TYPE_NAMES.split_whitespace().enumerate().map(field)
    };
    let repeat = |of| Type::Repeat { of: Box::new(of), count: 3 };
    vec![
        schema(every_shape(), repeat(choice("Carrying", true))),
        schema(every_shape(), record("Flat")),
        schema(named(record), repeat(choice("Plain", false))),
        schema(named(|name| choice(name, true)), choice("View", true)),
        schema([], repeat(record("Self"))),
    ]
}

#[test]
#[ignore = "needs the guest toolchains"]
fn starters_build_for_awkward_schemas() {
    let mut failures = Vec::new();
    for (index, schema) in awkward_schemas().iter().enumerate() {
        let mut words = Vec::new();
        schema.action.sample(&mut Random::new([1; 32]), &|random| random.below(9) as i32 - 4, &mut words);
        for language in Language::all().filter(|language| !language.is_script()) {
            let folder = tempfile::tempdir().unwrap();
            let project = Project::bot("bot", language, schema, &Opening::Fixed(words.clone()), "").unwrap();
            project.create(folder.path()).unwrap();
            match arena_kit::build_alone(folder.path()) {
                Ok(module) => {
                    let marker = schema.marker();
                    assert!(module.windows(marker.len()).any(|bytes| bytes == marker.as_bytes()), "{language}");
                }
                Err(why) => failures.push(format!("schema {index} in {language}: {:.1500}", why.to_string())),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
