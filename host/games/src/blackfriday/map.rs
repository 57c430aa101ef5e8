//! A shop's floor plan, and the `.map` files that hold one.

use arena_game_api::record;

const MAX_SIDE: usize = 256;
const MAX_ITEMS: usize = 1000;
const MAX_NAME_CHARS: usize = 100;

const BUILT_IN: [(&str, &str); 3] = [
    ("kiosk", include_str!("../../maps/kiosk.map")),
    ("supermarket", include_str!("../../maps/supermarket.map")),
    ("warehouse", include_str!("../../maps/warehouse.map")),
];

record! {
    /// A tile's column and row, from the top left.
    pub struct Position { x: i32, y: i32 }
}

impl Position {
    pub fn plus(self, (dx, dy): (i32, i32)) -> Position {
        Position { x: self.x + dx, y: self.y + dy }
    }

    pub fn manhattan(self, other: Position) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

/// Bots know a tile by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor = 0,
    Wall = 1,
    Trap = 2,
    Exit = 3,
}

impl Tile {
    const ALL: [Tile; 4] = [Tile::Floor, Tile::Wall, Tile::Trap, Tile::Exit];

    pub fn letter(self) -> char {
        ['_', 'x', '#', 'o'][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub name: String,
    pub max_items: usize,
    pub exit: Position,
    width: usize,
    tiles: Vec<Tile>,
    /// The floor and trap tiles from which the exit can be reached, where shoppers and items appear.
    pub(super) open: Vec<Position>,
}

impl Map {
    pub fn built_in_names() -> [&'static str; 3] {
        BUILT_IN.map(|(name, _)| name)
    }

    pub fn built_in(name: &str) -> Result<Map, String> {
        let known = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (_, text) = known.ok_or_else(|| {
            let names = Map::built_in_names().join(", ");
            format!("there is no map called {name:?}; give one of {names}, or the path of a .map file")
        })?;
        Map::parse(text)
    }

    /// Reads a name, the most items on sale at once, and rows of tiles, a line each.
    pub fn parse(text: &str) -> Result<Map, String> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut lines = (1..).zip(text.split(['\n', '\r']).map(str::trim_end)).filter(|(_, line)| !line.is_empty());
        let mut header = |what| lines.next().ok_or(format!("the map ends before {what}"));
        let (number, name) = header("its name")?;
        if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(format!("line {number}: the name must be plain text of at most {MAX_NAME_CHARS} characters"));
        }
        let (number, count) = header("its item count, which follows the name")?;
        let max_items = count.trim().parse().ok().filter(|count| *count <= MAX_ITEMS).ok_or_else(|| {
            let found: String = count.chars().take(40).collect();
            format!("line {number}: expected the item count, from 0 to {MAX_ITEMS}, after the name, not {found:?}")
        })?;
        let (width, tiles, exit) = read_rows(lines)?;
        let mut map = Map { name: name.trim().into(), max_items, exit, width, tiles, open: Vec::new() };
        map.open = map.connected_to_exit();
        let (found, needed) = (map.open.len(), max_items.max(1));
        if found < needed {
            return Err(format!("only {found} floor or trap tiles lead to the exit, and the map needs {needed}"));
        }
        Ok(map)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// From the top, each padded to the full width.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width)
    }

    /// Outside the map is wall.
    pub fn tile(&self, at: Position) -> Tile {
        self.index(at).map_or(Tile::Wall, |index| self.tiles[index])
    }

    fn index(&self, at: Position) -> Option<usize> {
        let inside = (0..self.width as i32).contains(&at.x) && (0..self.height() as i32).contains(&at.y);
        inside.then(|| at.y as usize * self.width + at.x as usize)
    }

    fn connected_to_exit(&self) -> Vec<Position> {
        let mut unvisited: Vec<_> = self.tiles.iter().map(|tile| matches!(tile, Tile::Floor | Tile::Trap)).collect();
        let (mut found, mut frontier) = (Vec::new(), vec![self.exit]);
        while let Some(from) = frontier.pop() {
            for to in [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| from.plus(step)) {
                if self.index(to).is_some_and(|index| std::mem::take(&mut unvisited[index])) {
                    found.push(to);
                    frontier.push(to);
                }
            }
        }
        found
    }
}

/// The width, the tiles and the exit, from numbered lines.
fn read_rows<'a>(lines: impl Iterator<Item = (u32, &'a str)>) -> Result<(usize, Vec<Tile>, Position), String> {
    let (mut width, mut tiles, mut exit, mut previous) = (0, Vec::new(), None, None);
    for (y, (number, line)) in lines.enumerate() {
        // It could stand for a row of walls, or for nothing.
        if previous.replace(number).is_some_and(|previous| previous + 1 < number) {
            return Err(format!("line {}: a blank line between rows; remove it, or write `x` for a wall", number - 1));
        }
        for (x, letter) in line.chars().enumerate() {
            let place = || format!("line {number}, column {}", x + 1);
            if x >= MAX_SIDE || y >= MAX_SIDE {
                return Err(format!("{}: a map may be at most {MAX_SIDE} tiles each way", place()));
            }
            let tile = Tile::ALL.into_iter().find(|tile| tile.letter() == letter.to_ascii_lowercase());
            let tile = tile.ok_or_else(|| {
                format!("{}: {letter:?} is not a tile; use `x` wall, `_` floor, `#` trap or `o` exit", place())
            })?;
            if y > 0 && x >= width {
                return Err(format!("{}: this row is longer than the first, which has {width} tiles", place()));
            }
            if tile == Tile::Exit && exit.replace(Position { x: x as i32, y: y as i32 }).is_some() {
                return Err(format!("{}: a second exit; a map has exactly one `o`", place()));
            }
            tiles.push(tile);
        }
        if y == 0 {
            width = tiles.len();
        }
        tiles.resize((y + 1) * width, Tile::Wall);
    }
    Ok((width, tiles, exit.ok_or("the map has no exit; mark one tile `o`")?))
}
