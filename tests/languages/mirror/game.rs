//! Shows random values in the shapes that are hardest to lay out, and calls a foul unless the reply reflects them.
//! Each `bot` in this folder also uses its storage, and then fails on purpose, once the match is over.

use arena_game_api::*;

rules! { pub struct Rules {} }
choice! { pub enum Order { Wait, Go { x, y }, Cast { y } } }
choice! { pub enum Shade { Dark, Grey, Light } }
record! { pub struct Cell { lit: bool, wet: bool, shade: Shade, depth: i32 } }

type View = (List<Order>, List<bool>, Grid<Cell>, One<Order>, One<bool>, Array<i32>);

pub struct Mirror {
    random: Random,
    turns: u32,
    drawn: [i32; 9],
}

fn order(number: i32) -> Order {
    [Order::Wait, Order::Go { x: -number, y: number / 3 }, Order::Cast { y: number / 3 }][number as usize % 3]
}

impl Game for Mirror {
    type Rules = Rules;
    type View = View;
    type Action = [Order; 2];

    fn about() -> About {
        About::new("mirror", "Say what you see.", 2..=2)
    }

    fn declare(_: &Rules, _: usize, view: &mut Declaration) -> Result<View, String> {
        Ok((
            view.shared().list("orders", "", 2),
            view.shared().list("flags", "", 2),
            // Too large for any SDK's static block.
            view.shared().grid("cells", "", 70, 50),
            view.own().one("last", ""),
            view.own().one("ready", ""),
            view.own().array("numbers", "", 3),
        ))
    }

    fn start(_: &Rules, _: usize, random: Random) -> Mirror {
        Mirror { random, turns: 0, drawn: [0; 9] }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        self.drawn = self.drawn.map(|_| self.random.below(1000) as i32);
        self.turns += 1;
        acting.extend(Seat::all(2).filter(|_| self.turns <= 50));
        self.turns.min(50)
    }

    fn show(&mut self, &(orders, flags, cells, ..): &View, shared: &mut Page) {
        let [copied, flag, lit, wet, shade, depth, ..] = self.drawn;
        let shade = [Shade::Dark, Shade::Grey, Shade::Light][shade as usize % 3];
        shared.fill(orders, [Order::Wait, order(copied)]);
        shared.fill(flags, [true, flag % 2 == 1]);
        shared.put_at(cells, 68, 49, Cell { lit: lit % 2 == 1, wet: wet % 2 == 1, shade, depth });
    }

    fn show_seat(&self, &(.., last_field, ready_field, numbers): &View, _: Seat, own: &mut Page) {
        let [.., last, ready, number] = self.drawn;
        own.set(last_field, order(last));
        own.set(ready_field, ready % 2 == 1);
        own.put(numbers, 2, number);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<[Order; 2]>)], fouls: &mut Fouls) {
        let [copied, flag, lit, wet, shade, depth, last, ready, number] = self.drawn;
        let x = flag % 2 + 2 * (lit % 2) + 4 * (wet % 2) + 8 * (ready % 2) + 16 * (shade % 3) + depth + number;
        let expected = [order(copied), Order::Go { x, y: if last % 3 == 0 { 0 } else { last / 3 } }];
        for (seat, reply) in replies.iter().filter(|(_, reply)| reply.action() != Some(&expected)) {
            fouls.call(*seat, format!("expected {expected:?}, not {reply:?}"));
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&[0, 0])
    }

    fn scene(&self, _: Option<Seat>) -> Scene {
        Scene::new(1, 1)
    }
}

plugin!(Mirror);
