//! The types that a view or an action is made of.

use crate::Random;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Type {
    /// 32 bits, signed.
    Int,
    /// A word that is 0 or 1.
    Bool,
    /// Only as the element of a list, array or grid.
    Byte,
    Choice(Choice),
    Record(Record),
    /// Only as an action: one part for each of a seat's pieces.
    Repeat {
        of: Box<Type>,
        count: usize,
    },
}

/// The variant's position, then the integers that it carries, then zeros up to the widest variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub doc: String,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    pub doc: String,
    pub carries: Vec<String>,
}

/// One word for each member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub doc: String,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub doc: String,
    #[serde(rename = "type")]
    pub ty: Type,
}

impl Choice {
    /// Whether no variant carries anything.
    pub fn is_plain(&self) -> bool {
        self.variants.iter().all(|variant| variant.carries.is_empty())
    }

    pub fn words(&self) -> usize {
        1 + self.variants.iter().map(|variant| variant.carries.len()).max().unwrap_or(0)
    }
}

impl Type {
    pub fn words(&self) -> usize {
        self.size() / 4
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        match self {
            Type::Byte => 1,
            Type::Int | Type::Bool => 4,
            Type::Choice(choice) => 4 * choice.words(),
            Type::Record(record) => 4 * record.members.len(),
            Type::Repeat { of, count } => of.size().saturating_mul(*count),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => Some(name),
            _ => None,
        }
    }

    /// Appends the words of a random value, with integers from `integer`.
    pub fn sample(&self, random: &mut Random, integer: &impl Fn(&mut Random) -> i32, words: &mut Vec<i32>) {
        match self {
            Type::Int | Type::Byte => words.push(integer(random)),
            Type::Bool => words.push(random.below(2) as i32),
            Type::Choice(choice) => {
                let tag = random.below(choice.variants.len() as u32) as usize;
                let end = words.len() + choice.words();
                words.push(tag as i32);
                words.extend(choice.variants[tag].carries.iter().map(|_| integer(random)));
                words.resize(end, 0);
            }
            Type::Record(record) => record.members.iter().for_each(|member| member.ty.sample(random, integer, words)),
            Type::Repeat { of, count } => (0..*count).for_each(|_| of.sample(random, integer, words)),
        }
    }

    pub(super) fn collect_named<'a>(&'a self, found: &mut Vec<&'a Type>) {
        match self {
            Type::Record(record) => record.members.iter().for_each(|member| member.ty.collect_named(found)),
            Type::Repeat { of, .. } => of.collect_named(found),
            _ => {}
        }
        if self.name().is_some() && !found.contains(&self) {
            found.push(self);
        }
    }

    pub(super) fn signature(&self) -> String {
        match self {
            Type::Int => "int".into(),
            Type::Bool => "bool".into(),
            Type::Byte => "byte".into(),
            Type::Choice(choice) => choice
                .variants
                .iter()
                .map(|variant| format!("|{}({})", variant.name, variant.carries.join(",")))
                .collect(),
            Type::Record(record) => {
                record.members.iter().map(|member| format!("{{{}:{}}}", member.name, member.ty.signature())).collect()
            }
            Type::Repeat { of, count } => format!("{count}*{}", of.signature()),
        }
    }
}

/// As help for bot authors names it.
impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Type::Int => f.write_str("int"),
            Type::Bool => f.write_str("bool"),
            Type::Byte => f.write_str("byte"),
            Type::Choice(Choice { name, .. }) | Type::Record(Record { name, .. }) => f.write_str(name),
            Type::Repeat { of, count } => write!(f, "list of {count} {of}"),
        }
    }
}
