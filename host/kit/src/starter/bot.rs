//! A bot's first files: a template from `starters/` with the game's types filled in, and its bindings.

use super::{Opening, Project, literal, one_line, walk};
use crate::bindings::{self, action_pieces, joined};
use crate::{Error, Language};
use arena_game_api::Schema;

const TSCONFIG: &str = "{\n  \"extends\": \"assemblyscript/std/assembly.json\",\n  \"include\": [\"*.ts\"]\n}\n";

impl Project {
    /// A bot that plays at once. `play` is the command that its comments suggest.
    pub fn bot(
        name: &str,
        language: Language,
        schema: &Schema,
        opening: &Opening,
        play: &str,
    ) -> Result<Project, Error> {
        let mut project = Project::new(name)?;
        let map = opening.crosses(schema);
        let action = match opening {
            _ if map.is_some() => "wander(view)".into(),
            Opening::Random => literal::random(language, &schema.action),
            Opening::Fixed(words) => literal::fixed(language, schema, &schema.action, words),
        };
        let (main, source) = match language {
            Language::Rust => {
                project.add("Cargo.toml", include_str!("../../starters/bot.toml").replace("$NAME", name));
                ("src/lib.rs", include_str!("../../starters/bot.rs").into())
            }
            Language::C => ("bot.c", c_template(language, schema)),
            Language::Cpp => ("bot.cpp", c_template(language, schema)),
            Language::AssemblyScript => {
                project.add("tsconfig.json", TSCONFIG);
                let types = joined(schema.named_types(), ", ", |ty| literal::type_name(language, ty));
                ("bot.ts", include_str!("../../starters/bot.ts").replace("$IMPORTS", &types))
            }
            Language::Go => {
                project.add("go.mod", "module bot\n\ngo 1.24\n");
                let is_random = *opening == Opening::Random || map.is_some();
                let imports = if is_random { "\nimport \"math/rand/v2\"\n" } else { "" };
                ("bot.go", include_str!("../../starters/bot.go").replace("$IMPORTS", imports))
            }
            Language::Zig => ("bot.zig", include_str!("../../starters/bot.zig").into()),
        };
        let unused = match language {
            _ if map.is_some() => "",
            Language::Rust => "\n        let _ = view;",
            Language::Zig => "\n    _ = view;",
            _ => "\n    (void)view;",
        };
        let values = [
            ("$HELPERS", map.map(|map| walk::wander(language, map)).unwrap_or_default()),
            ("$UNUSED", unused.into()),
            ("$TYPE", literal::type_name(language, &schema.action)),
            ("$ACTION", action),
            ("$NAME", name.into()),
            ("$GAME", schema.game.clone()),
            ("$PLAY", one_line(play)),
        ];
        project.fill(main, &source, &values);
        let folder = if language == Language::Rust { "src/" } else { "" };
        project.add(&format!("{folder}{}", language.bindings_file()), bindings::generate(language, schema));
        Ok(project)
    }
}

fn c_template(language: Language, schema: &Schema) -> String {
    let (piece, count) = action_pieces(schema);
    let body = match count {
        None => "return $ACTION;".into(),
        Some(_) => format!(
            "const {} plan[] = $ACTION;\n    memcpy(action, plan, sizeof plan);",
            literal::type_name(language, piece)
        ),
    };
    include_str!("../../starters/bot.c")
        .replace("$SIGNATURE", &bindings::c::signature(schema))
        .replace("$ACTION", &body)
}
