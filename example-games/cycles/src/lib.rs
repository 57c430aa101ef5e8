//! Light cycles. Every rider moves at once and leaves a wall behind. Whoever crashes last wins.

use arena_game_api::{scene::Colour, *};

rules! {
    pub struct Rules {
        /// The width and height of the arena.
        size: usize = 25,
    }
}

choice! {
    /// Where to ride next. A rider who faults goes straight on.
    pub enum Heading { Up, Down, Left, Right }
}

record! {
    pub struct Rider {
        /// From 1. It is also the colour of the rider's wall.
        id: i32,
        x: i32,
        /// It grows downwards.
        y: i32,
        heading: Heading,
        crashed: bool,
    }
}

#[derive(Clone, Copy)]
pub struct View {
    me: One<Rider>,
    riders: List<Rider>,
    walls: Grid<u8>,
}

pub struct Cycles {
    size: usize,
    walls: Vec<u8>,
    riders: Vec<Rider>,
    /// How many moves each rider has survived.
    distances: Vec<i64>,
    turns: u32,
}

impl Cycles {
    fn cell(&self, x: i32, y: i32) -> Option<usize> {
        let inside = 0..self.size as i32;
        (inside.contains(&x) && inside.contains(&y)).then(|| y as usize * self.size + x as usize)
    }
}

impl Game for Cycles {
    type Rules = Rules;
    type View = View;
    type Action = Heading;

    fn about() -> About {
        About::new("cycles", "Ride a light cycle that leaves a wall behind it. Crash last.", 2..=8)
    }

    fn declare(rules: &Rules, seats: usize, view: &mut Declaration) -> Result<View, String> {
        if !(5..=200).contains(&rules.size) {
            return Err(format!("`rules.size` must be from 5 to 200, not {}", rules.size));
        }
        Ok(View {
            me: view.own().one("me", "You."),
            riders: view.shared().list("riders", "Every rider, in order of id.", seats),
            walls: view.shared().grid("walls", "0 is open. A wall holds its rider's id.", rules.size, rules.size),
        })
    }

    fn start(&Rules { size }: &Rules, seats: usize, mut random: Random) -> Cycles {
        let mut cells: Vec<usize> = (0..size * size).collect();
        random.shuffle(&mut cells);
        let mut walls = vec![0; size * size];
        let place = |(id, cell): (u8, usize)| {
            walls[cell] = id;
            let heading = if cell % size < size / 2 { Heading::Right } else { Heading::Left };
            Rider { id: id.into(), x: (cell % size) as i32, y: (cell / size) as i32, heading, crashed: false }
        };
        let riders = (1..=seats as u8).zip(cells).map(place).collect();
        Cycles { size, walls, riders, distances: vec![0; seats], turns: 0 }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        acting.extend(Seat::all(self.riders.len()).filter(|seat| !self.riders[seat.index()].crashed));
        if acting.len() < 2 {
            acting.clear();
            return self.turns;
        }
        self.turns + 1
    }

    fn show(&mut self, view: &View, shared: &mut Page) {
        shared.fill(view.riders, self.riders.iter().copied());
        for rider in &self.riders {
            shared.put_at(view.walls, rider.x as usize, rider.y as usize, rider.id as u8);
        }
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.me, self.riders[seat.index()]);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Heading>)], _: &mut Fouls) {
        self.turns += 1;
        let ride = |(seat, reply): &(Seat, Reply<Heading>)| {
            let rider = self.riders[seat.index()];
            let heading = reply.action().copied().unwrap_or(rider.heading);
            let (dx, dy) = [(0, -1), (0, 1), (-1, 0), (1, 0)][heading as usize];
            (seat.index(), Rider { x: rider.x + dx, y: rider.y + dy, heading, ..rider })
        };
        let moved: Vec<_> = replies.iter().map(ride).collect();
        for &(seat, rider) in &moved {
            let is_alone = moved.iter().filter(|(_, other)| (other.x, other.y) == (rider.x, rider.y)).count() == 1;
            match self.cell(rider.x, rider.y).filter(|cell| is_alone && self.walls[*cell] == 0) {
                Some(cell) => {
                    self.walls[cell] = rider.id as u8;
                    self.riders[seat] = rider;
                    self.distances[seat] += 1;
                }
                None => self.riders[seat].crashed = true,
            }
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&self.distances)
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        let mut scene = Scene::new(10 * self.size as i32, 10 * self.size as i32);
        let colours = Seat::all(self.riders.len()).map(Colour::Seat);
        scene.grid(10, self.size, [Colour::Ground].into_iter().chain(colours), self.walls.iter().copied());
        for rider in &self.riders {
            let colour = if rider.crashed { Colour::Bad } else { Colour::Ink };
            scene.circle(10 * rider.x + 5, 10 * rider.y + 5, 3).fill(colour).piece(rider.id as u32);
        }
        scene
    }
}

plugin!(Cycles);
