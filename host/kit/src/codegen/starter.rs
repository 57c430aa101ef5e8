//! What a language is given to write a starter from, and what it gives back.

use crate::opening::Opening;
use arena_game_api::Schema;
use arena_game_api::schema::{Choice, Record, Type, Variant};

/// The starter that is wanted.
pub struct StarterPlan<'a> {
    pub name: &'a str,
    pub schema: &'a Schema,
    /// The command that the starter's comments suggest.
    pub play: &'a str,
    pub strategy: Strategy<'a>,
}

/// How a starter chooses its action.
#[derive(Clone, Copy)]
pub enum Strategy<'a> {
    /// Any variant of a plain choice.
    Random,
    /// The action with these words, every turn.
    Fixed(&'a [i32]),
    /// A step onto an open cell of the grid called `map`. In a game of walking, no fixed action stays legal.
    Wander { map: &'a str },
}

/// A starter's own files. Its bindings and `.gitignore` are added to them.
pub struct StarterFiles {
    pub main_path: &'static str,
    pub main_text: String,
    /// The path and text of each manifest or file of settings.
    pub manifests: Vec<(&'static str, String)>,
}

/// A value that is more than one number, with the values inside it already written.
pub enum Compound<'a> {
    Variant {
        choice: &'a Choice,
        variant: &'a Variant,
        carried: &'a [i32],
    },
    /// With each member's name and value.
    Record {
        record: &'a Record,
        members: Vec<(&'a str, String)>,
    },
    /// With commas between its pieces.
    Repeat {
        pieces: String,
    },
}

impl<'a> Strategy<'a> {
    pub fn new(opening: &'a Opening, schema: &'a Schema) -> Strategy<'a> {
        match (opening.crosses(schema), opening) {
            (Some(map), _) => Strategy::Wander { map },
            (None, Opening::Random) => Strategy::Random,
            (None, Opening::Fixed(words)) => Strategy::Fixed(words),
        }
    }
}

impl StarterPlan<'_> {
    /// Fills in the language's own `blanks`, and then `$NAME`, `$GAME` and `$PLAY`.
    pub fn fill(&self, template: &str, blanks: &[(&str, &str)]) -> String {
        // A line break would end the comment that the command is put in.
        let play = self.play.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " ");
        fill(&fill(template, blanks), &[("$NAME", self.name), ("$GAME", &self.schema.game), ("$PLAY", &play)])
    }

    /// The template of the function `wander` with `$GRID` filled in, or nothing if the starter does not wander.
    pub fn wander_function(&self, template: &str, field_name: fn(&str) -> String) -> String {
        match self.strategy {
            Strategy::Wander { map } => template.replace("$GRID", &field_name(map)) + "\n",
            Strategy::Random | Strategy::Fixed(_) => String::new(),
        }
    }

    /// Whether the starter looks at its view. Some compilers object to a parameter that is not used.
    pub fn reads_view(&self) -> bool {
        matches!(self.strategy, Strategy::Wander { .. })
    }
}

/// Fills in the blanks in order, so a value may hold blanks that come after its own.
pub fn fill(template: &str, blanks: &[(&str, &str)]) -> String {
    blanks.iter().fold(template.into(), |text, (blank, value)| text.replace(blank, value))
}

/// The value with these words, as an expression. `spell` writes the parts of it that differ between languages.
pub fn literal(ty: &Type, words: &[i32], spell: &dyn Fn(&Type, Compound) -> String) -> String {
    let compound = match ty {
        Type::Int | Type::Byte => return words[0].to_string(),
        Type::Bool => return (words[0] != 0).to_string(),
        Type::Choice(choice) => {
            let variant = &choice.variants[words[0] as usize];
            Compound::Variant { choice, variant, carried: &words[1..][..variant.carries.len()] }
        }
        Type::Record(record) => {
            let members = record.members.iter().zip(words);
            let members = members.map(|(member, word)| (&*member.name, literal(&member.ty, &[*word], spell))).collect();
            Compound::Record { record, members }
        }
        Type::Repeat { of, .. } => {
            let pieces: Vec<_> = words.chunks(of.words()).map(|piece| literal(of, piece, spell)).collect();
            Compound::Repeat { pieces: pieces.join(", ") }
        }
    };
    spell(ty, compound)
}
