//! A game's view and action, declared once. The memory layout, the JSON form and every language's bindings follow
//! from it. `docs/abi.md` describes the layout.

mod declaration;
mod types;
mod validate;

pub use declaration::{Declaration, Fields};
pub use types::{Choice, Member, Record, Type, Variant};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schema {
    pub game: String,
    pub fields: Vec<Field>,
    pub action: Type,
}

/// One named thing in the view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub doc: String,
    pub part: Part,
    pub shape: Shape,
    #[serde(rename = "type")]
    pub ty: Type,
    /// The byte offset of its value, or of its descriptor, in its part's header. It never depends on the rules.
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// The same for every seat.
    Shared,
    /// Written for one seat.
    Own,
}

/// Sizes depend on the rules, so bindings must not use them: they read the descriptor in the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Shape {
    One,
    /// Rewritten whole, at any length up to its capacity. Descriptor: offset, length.
    List {
        capacity: usize,
    },
    /// Changed an element at a time. Descriptor: offset, length.
    Array {
        len: usize,
    },
    /// An array in rows. Descriptor: offset, width, height.
    Grid {
        width: usize,
        height: usize,
    },
}

impl Field {
    /// The bytes that it takes in the header.
    pub fn slot_size(&self) -> usize {
        match self.shape {
            Shape::One => self.ty.size(),
            Shape::List { .. } | Shape::Array { .. } => 8,
            Shape::Grid { .. } => 12,
        }
    }

    /// The bytes that it takes after the header.
    fn data_size(&self) -> usize {
        let elements = match self.shape {
            Shape::One => 0,
            Shape::List { capacity: count } | Shape::Array { len: count } => count,
            Shape::Grid { width, height } => width.saturating_mul(height),
        };
        elements.saturating_mul(self.ty.size()).saturating_add(3) & !3
    }

    fn is_patched(&self) -> bool {
        matches!(self.shape, Shape::Array { .. } | Shape::Grid { .. })
    }
}

/// Where things lie in one part: its header, then its lists, then its arrays and grids.
#[derive(Clone, Debug)]
pub struct Layout {
    pub header: usize,
    /// Where the arrays and grids begin.
    pub patched: usize,
    pub size: usize,
    /// The index of each of the part's fields in the schema, and where its value or first element is.
    pub offsets: Vec<(usize, usize)>,
}

impl Schema {
    /// A change is an offset and a byte in one word, which leaves 24 bits for the offset.
    pub const MAX_PART_SIZE: usize = 1 << 24;
    pub const MAX_ACTION_WORDS: usize = 256;

    pub fn layout(&self, part: Part) -> Layout {
        let fields = || self.fields.iter().enumerate().filter(|(_, field)| field.part == part);
        let header = fields().map(|(_, field)| field.slot_size()).sum();
        let mut layout = Layout { header, patched: 0, size: header, offsets: Vec::new() };
        for patched in [false, true] {
            layout.patched = layout.size;
            for (index, field) in fields().filter(|(_, field)| field.is_patched() == patched) {
                layout.offsets.push((index, if field.shape == Shape::One { field.slot } else { layout.size }));
                layout.size = layout.size.saturating_add(field.data_size());
            }
        }
        layout.offsets.sort_unstable();
        layout
    }

    /// Every named type in the view and the action, once each, and after the types that it uses.
    pub fn named_types(&self) -> Vec<&Type> {
        let mut found = Vec::new();
        for ty in self.fields.iter().map(|field| &field.ty).chain([&self.action]) {
            ty.collect_named(&mut found);
        }
        found
    }

    /// The name of the empty export by which a bot says what it was built for. It changes with anything that
    /// bindings depend on, and not with the rules or the documentation.
    pub fn marker(&self) -> String {
        let mut signature = self.action.signature();
        for field in &self.fields {
            let shape = match field.shape {
                Shape::One => "one",
                Shape::List { .. } | Shape::Array { .. } => "sequence",
                Shape::Grid { .. } => "grid",
            };
            let part = if field.part == Part::Shared { "shared" } else { "own" };
            signature += &format!(";{} {part} {shape} {}", field.name, field.ty.signature());
        }
        let fnv1a =
            signature.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("{}{}_{fnv1a:08x}", Self::MARKER_PREFIX, self.game)
    }

    pub const MARKER_PREFIX: &str = "arena_for_";
}
