//! How a game names the fields of its view, and gets typed handles to write them with.

use super::{Field, Part, Shape, Type};
use crate::view::{Array, Grid, List, One};
use crate::{Element, Value};

/// The view's fields so far. JSON and the bindings keep their order.
#[derive(Default)]
pub struct Declaration {
    pub(crate) fields: Vec<Field>,
}

/// Adds fields to one part of the view.
pub struct Fields<'a> {
    all: &'a mut Vec<Field>,
    part: Part,
}

impl Declaration {
    /// For what every seat may see, written in [`Game::show`](crate::Game::show).
    pub fn shared(&mut self) -> Fields<'_> {
        Fields { all: &mut self.fields, part: Part::Shared }
    }

    /// For what one seat sees, written in [`Game::show_seat`](crate::Game::show_seat).
    pub fn own(&mut self) -> Fields<'_> {
        Fields { all: &mut self.fields, part: Part::Own }
    }
}

impl Fields<'_> {
    pub fn one<T: Value>(self, name: &str, doc: &str) -> One<T> {
        One::at(self.add(name, doc, Shape::One, T::describe()))
    }

    /// For something short that changes every turn: it is copied whole.
    pub fn list<T: Element>(self, name: &str, doc: &str, capacity: usize) -> List<T> {
        List::at(self.add(name, doc, Shape::List { capacity }, T::element_type()), capacity)
    }

    /// For something long that changes little: bots are sent only the changes.
    pub fn array<T: Element>(self, name: &str, doc: &str, len: usize) -> Array<T> {
        Array::at(self.add(name, doc, Shape::Array { len }, T::element_type()), len)
    }

    /// An array that bots index by `x` and `y`.
    pub fn grid<T: Element>(self, name: &str, doc: &str, width: usize, height: usize) -> Grid<T> {
        Grid::at(self.add(name, doc, Shape::Grid { width, height }, T::element_type()), width, height)
    }

    fn add(self, name: &str, doc: &str, shape: Shape, ty: Type) -> usize {
        let slot = self.all.iter().filter(|field| field.part == self.part).map(Field::slot_size).sum();
        self.all.push(Field { name: name.into(), doc: doc.into(), part: self.part, shape, ty, slot });
        slot
    }
}
