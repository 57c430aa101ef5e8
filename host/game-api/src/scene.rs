//! A picture of one moment of a match, as data. One viewer draws it for every game. See `docs/scenes.md`.
//!
//! A scene holds numbers and plain text, never markup or addresses, so it cannot make a page run or fetch anything.
//!
//! ```
//! use arena_game_api::scene::{Colour, name};
//! use arena_game_api::{Scene, Seat};
//!
//! let mut scene = Scene::new(300, 300);
//! scene.grid(100, 3, [Colour::Ground, Colour::Faint], (0..9).map(|cell| cell % 2));
//! scene.circle(150, 150, 40).fill(Seat(0)).stroke(Colour::Ink, 4).tip("A king");
//! scene.label(150, 150, 48, "K").fill(Colour::Rgb(0xffffff));
//! scene.caption(format!("{} takes the centre.", name(Seat(0))));
//! assert!(scene.check().is_ok());
//! ```

use crate::Seat;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const MAX_SIDE: i32 = 1_000_000;
pub const MAX_CELLS: usize = 1 << 20;
pub const MAX_SHAPES: usize = 20_000;
/// In all of a scene's lines and polygons.
pub const MAX_POINTS: usize = 100_000;
/// In bytes, for any one text.
pub const MAX_TEXT: usize = 1_000;
pub const MAX_LEGEND: usize = 20;

/// `x` grows rightwards and `y` downwards, in units that the game chooses. The grid is drawn first, then the shapes
/// in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    pub grid: Option<Cells>,
    pub shapes: Vec<Shape>,
    pub caption: String,
    /// By seat, as far as any has one.
    pub notes: Vec<String>,
    pub legend: Vec<(Colour, String)>,
}

/// The named colours follow the page's light or dark theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    /// Pointing at anything of this colour names the seat's bot.
    Seat(Seat),
    /// `0xRRGGBB`, the same in both themes.
    Rgb(u32),
    /// The empty board.
    Ground,
    /// Just visible on the ground: rulings, chequers and empty bars.
    Faint,
    /// Walls and lesser text.
    Muted,
    /// Text and outlines.
    Ink,
    Good,
    Bad,
    Gold,
    Magic,
}

/// Square cells, row by row, each an index into the palette.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cells {
    pub x: i32,
    pub y: i32,
    pub side: i32,
    pub columns: usize,
    pub palette: Vec<Colour>,
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    pub x: i32,
    pub y: i32,
    /// In degrees, clockwise about `x` and `y`.
    pub angle: i32,
    pub piece: Option<u32>,
    pub look: Look,
}

/// What stays the same when a shape moves. A replay holds each look once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Look {
    pub form: Form,
    /// A shape with neither fill nor stroke is filled with ink.
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, i32)>,
    /// In per cent.
    pub opacity: u8,
    pub tip: String,
}

/// Points are relative to the shape's position.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Form {
    Rect { width: i32, height: i32, corner: i32 },
    Circle { radius: i32 },
    Path { points: Vec<(i32, i32)>, closed: bool },
    Label { text: String, size: i32, align: Align, room: Option<i32> },
}

/// Which part of a label is at its `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Stands for a seat's bot in any text. Games never learn names: the viewer fills them in.
pub fn name(seat: Seat) -> String {
    format!("{{{}}}", seat.0)
}

impl From<Seat> for Colour {
    fn from(seat: Seat) -> Colour {
        Colour::Seat(seat)
    }
}

impl Scene {
    pub fn new(width: i32, height: i32) -> Scene {
        Scene { width, height, ..Scene::default() }
    }

    /// Sets the one grid, with its top left corner at the scene's. Each cell is `side` units wide.
    pub fn grid(
        &mut self,
        side: i32,
        columns: usize,
        palette: impl IntoIterator<Item = Colour>,
        cells: impl IntoIterator<Item = u8>,
    ) -> &mut Cells {
        let (palette, cells) = (palette.into_iter().collect(), cells.into_iter().collect());
        self.grid.insert(Cells { x: 0, y: 0, side, columns, palette, cells })
    }

    /// `x` and `y` are its top left corner.
    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32) -> &mut Shape {
        self.add(x, y, Form::Rect { width, height, corner: 0 })
    }

    pub fn circle(&mut self, x: i32, y: i32, radius: i32) -> &mut Shape {
        self.add(x, y, Form::Circle { radius })
    }

    /// A line in ink, one unit wide until it is given a [`stroke`](Shape::stroke).
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Shape {
        self.path(from.0, from.1, [(0, 0), (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1))])
    }

    /// A line through `points`, which are relative to `x` and `y`.
    pub fn path(&mut self, x: i32, y: i32, points: impl IntoIterator<Item = (i32, i32)>) -> &mut Shape {
        self.add(x, y, Form::Path { points: points.into_iter().collect(), closed: false }).stroke(Colour::Ink, 1)
    }

    /// The corners are relative to `x` and `y`.
    pub fn polygon(&mut self, x: i32, y: i32, corners: impl IntoIterator<Item = (i32, i32)>) -> &mut Shape {
        self.add(x, y, Form::Path { points: corners.into_iter().collect(), closed: true })
    }

    /// One line of text, `size` units high and centred on `x` and `y`. A stroke is drawn behind it, as a halo.
    pub fn label(&mut self, x: i32, y: i32, size: i32, text: impl ToString) -> &mut Shape {
        self.add(x, y, Form::Label { text: text.to_string(), size, align: Align::Centre, room: None })
    }

    /// A sentence under the picture, on what has just happened.
    pub fn caption(&mut self, text: impl Into<String>) {
        self.caption = text.into();
    }

    /// A few words beside a seat's score.
    pub fn note(&mut self, seat: Seat, text: impl Into<String>) {
        if self.notes.len() <= seat.index() {
            self.notes.resize(seat.index() + 1, String::new());
        }
        self.notes[seat.index()] = text.into();
    }

    /// Says under the picture what a colour means.
    pub fn explain(&mut self, colour: impl Into<Colour>, meaning: impl Into<String>) {
        self.legend.push((colour.into(), meaning.into()));
    }

    fn add(&mut self, x: i32, y: i32, form: Form) -> &mut Shape {
        let look = Look { form, fill: None, stroke: None, opacity: 100, tip: String::new() };
        self.shapes.push_mut(Shape { x, y, angle: 0, piece: None, look })
    }

    /// Says which limit the scene breaks, if any. Every scene that is read from a plugin is checked.
    pub fn check(&self) -> Result<(), String> {
        if ![self.width, self.height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!("a scene's sides must be from 1 to {MAX_SIDE}, not {} by {}", self.width, self.height));
        }
        let texts = [&self.caption].into_iter().chain(&self.notes).chain(self.legend.iter().map(|(_, text)| text));
        let (mut points, mut longest) = (0, texts.map(String::len).max().unwrap_or(0));
        for Shape { look, .. } in &self.shapes {
            longest = longest.max(look.tip.len());
            match &look.form {
                Form::Path { points: path, .. } => points += path.len(),
                Form::Label { text, .. } => longest = longest.max(text.len()),
                Form::Rect { .. } | Form::Circle { .. } => {}
            }
        }
        at_most(MAX_SHAPES, self.shapes.len(), "shapes")?;
        at_most(MAX_POINTS, points, "points")?;
        at_most(MAX_TEXT, longest, "bytes in one text")?;
        at_most(MAX_LEGEND, self.legend.len(), "lines in its legend")?;
        at_most(Seat::MAX_COUNT, self.notes.len(), "notes")?;
        self.grid.as_ref().map_or(Ok(()), Cells::check)
    }
}

fn at_most(most: usize, count: usize, what: &str) -> Result<(), String> {
    if count > most { Err(format!("a scene may have {most} {what}, not {count}")) } else { Ok(()) }
}

// `remote = "Self"` derives inherent functions, which leaves room here for the check.
impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Scene, D::Error> {
        let scene = Scene::deserialize(deserializer)?;
        scene.check().map_err(de::Error::custom)?;
        Ok(scene)
    }
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Scene::serialize(self, serializer)
    }
}

impl Cells {
    /// Moves the top left corner.
    pub fn at(&mut self, x: i32, y: i32) {
        (self.x, self.y) = (x, y);
    }

    fn check(&self) -> Result<(), String> {
        let Cells { columns, palette, cells, .. } = self;
        at_most(MAX_CELLS, cells.len(), "cells")?;
        at_most(256, palette.len(), "colours in its palette")?;
        match cells.iter().max() {
            Some(_) if !cells.len().is_multiple_of(*columns) => {
                Err(format!("a grid's {} cells do not fill rows of {columns}", cells.len()))
            }
            Some(&cell) if usize::from(cell) >= palette.len() => {
                Err(format!("a grid has the cell {cell}, but its palette has only {} colours", palette.len()))
            }
            Some(_) => Ok(()),
            None => Err("a grid must have a cell".into()),
        }
    }
}

impl Shape {
    pub fn fill(&mut self, colour: impl Into<Colour>) -> &mut Shape {
        self.look.fill = Some(colour.into());
        self
    }

    pub fn stroke(&mut self, colour: impl Into<Colour>, width: i32) -> &mut Shape {
        self.look.stroke = Some((colour.into(), width));
        self
    }

    pub fn opacity(&mut self, per_cent: u8) -> &mut Shape {
        self.look.opacity = per_cent;
        self
    }

    /// Text that is shown while the pointer is on the shape.
    pub fn tip(&mut self, text: impl Into<String>) -> &mut Shape {
        self.look.tip = text.into();
        self
    }

    pub fn rotate(&mut self, degrees: i32) -> &mut Shape {
        self.angle = degrees;
        self
    }

    /// Shapes with one number are one piece, which glides from where its first shape was in the turn before.
    pub fn piece(&mut self, number: u32) -> &mut Shape {
        self.piece = Some(number);
        self
    }

    /// Rounds a rectangle's corners.
    pub fn round(&mut self, radius: i32) -> &mut Shape {
        if let Form::Rect { corner, .. } = &mut self.look.form {
            *corner = radius;
        }
        self
    }

    /// Aligns a label.
    pub fn align(&mut self, side: Align) -> &mut Shape {
        if let Form::Label { align, .. } = &mut self.look.form {
            *align = side;
        }
        self
    }

    /// Cuts a label short if it is wider than `width`, as a name may be.
    pub fn within(&mut self, width: i32) -> &mut Shape {
        if let Form::Label { room, .. } = &mut self.look.form {
            *room = Some(width);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(draw: impl FnOnce(&mut Scene)) -> Result<bool, String> {
        let mut scene = Scene::new(10, 10);
        draw(&mut scene);
        let read: Scene = serde_json::from_value(serde_json::json!(scene)).map_err(|why| why.to_string())?;
        Ok(read == scene)
    }

    #[test]
    fn a_scene_survives_the_trip_from_a_plugin() {
        let same = read_back(|scene| {
            scene.grid(5, 2, [Colour::Ground, Seat(1).into()], [0, 1]).at(0, 5);
            scene.label(1, 2, 3, name(Seat(1))).align(Align::Left).within(8).fill(Colour::Rgb(0x123456));
            scene.line((1, 1), (2, 3)).piece(0);
            scene.note(Seat(1), "out");
        });
        assert_eq!(same, Ok(true));
    }

    #[test]
    fn a_scene_beyond_a_limit_is_refused_when_read() {
        let refused = |draw: fn(&mut Scene), why: &str| assert!(read_back(draw).unwrap_err().contains(why), "{why}");
        refused(|scene| scene.width = 0, "not 0 by 10");
        refused(|scene| (0..=MAX_SHAPES).for_each(|_| _ = scene.circle(0, 0, 1)), "20000 shapes");
        refused(|scene| _ = scene.path(0, 0, vec![(0, 0); MAX_POINTS + 1]), "100000 points");
        refused(|scene| _ = scene.circle(0, 0, 1).tip("x".repeat(MAX_TEXT + 1)), "bytes in one text");
        refused(|scene| _ = scene.grid(1, 0, [Colour::Ink], [0]), "rows of 0");
        refused(|scene| _ = scene.grid(1, 1, [Colour::Ink], [1]), "the cell 1");
    }
}
