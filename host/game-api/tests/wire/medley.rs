//! A game that does at random all that a game can: it has every shape in both parts of its view, names any seats in
//! any order, and calls fouls.

use arena_game_api::*;

rules! { pub struct Rules {} }
choice! { pub enum Order { Wait, GoTo { x, y }, Guard { id } } }
choice! { pub enum Side { Left, Middle, Right } }
record! { pub struct Unit { id: i32, side: Side, awake: bool } }

const MOST_UNITS: usize = 4;
const ORDERS: usize = 3;
const SIDE: usize = 3;

/// The fields of one part of the view.
#[derive(Clone, Copy)]
pub struct Fields {
    leader: One<Unit>,
    units: List<Unit>,
    orders: Array<Order>,
    board: Grid<u8>,
}

pub struct Medley {
    random: Random,
    seats: usize,
    turn: u32,
}

fn any<T: Value>(random: &mut Random) -> T {
    let mut words = Vec::new();
    T::describe().sample(random, &|random| random.next_u32() as i32, &mut words);
    T::decode(&words).unwrap()
}

impl Fields {
    fn declare(view: &mut Declaration, part: fn(&mut Declaration) -> schema::Fields, prefix: &str) -> Fields {
        Fields {
            leader: part(view).one(&format!("{prefix}_leader"), ""),
            units: part(view).list(&format!("{prefix}_units"), "", MOST_UNITS),
            orders: part(view).array(&format!("{prefix}_orders"), "", ORDERS),
            board: part(view).grid(&format!("{prefix}_board"), "", SIDE, SIDE),
        }
    }

    fn scribble(self, page: &mut Page, random: &mut Random) {
        page.set(self.leader, any(random));
        page.fill(self.units, (0..random.below(MOST_UNITS as u32 + 1)).map(|_| any(random)));
        for _ in 0..random.below(4) {
            page.put(self.orders, random.below(ORDERS as u32) as usize, any(random));
            let [x, y] = [(); 2].map(|()| random.below(SIDE as u32) as usize);
            page.put_at(self.board, x, y, random.next_u32() as u8);
        }
    }
}

impl Game for Medley {
    type Rules = Rules;
    /// The shared fields, and each seat's own.
    type View = (Fields, Fields);
    type Action = Order;

    fn about() -> About {
        About::new("medley", "", 1..=255)
    }

    fn declare(_: &Rules, _: usize, view: &mut Declaration) -> Result<Self::View, String> {
        Ok((Fields::declare(view, Declaration::shared, "shared"), Fields::declare(view, Declaration::own, "own")))
    }

    fn start(_: &Rules, seats: usize, random: Random) -> Medley {
        Medley { random, seats, turn: 0 }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        let is_over = self.random.below(100) == 0;
        if !is_over {
            acting.extend(Seat::all(self.seats));
            self.random.shuffle(acting);
            acting.truncate(1 + self.random.below(self.seats as u32) as usize);
        }
        self.turn += self.random.below(2);
        self.turn + 1
    }

    fn show(&mut self, (fields, _): &Self::View, shared: &mut Page) {
        fields.scribble(shared, &mut self.random);
    }

    fn show_seat(&self, (_, fields): &Self::View, seat: Seat, own: &mut Page) {
        let mut seed = [seat.0; 32];
        self.random.clone().fill(&mut seed[1..]);
        fields.scribble(own, &mut Random::new(seed));
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Order>)], fouls: &mut Fouls) {
        for (seat, reply) in replies {
            if let Some(Order::Guard { id }) = reply.action() {
                fouls.call(*seat, format!("№ {id} needs no guard"));
            }
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&vec![0; self.seats])
    }

    fn scene(&self, _: Option<Seat>) -> Scene {
        Scene::new(1, 1)
    }
}
