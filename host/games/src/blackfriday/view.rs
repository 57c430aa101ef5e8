//! What bots are shown, which is everything.

use super::{Item, Kind, Map, Position, Shop, Shopper};
use arena_game_api::{Declaration, Grid, List, One, Page, record};

record! {
    /// A shopper.
    pub struct Player {
        /// Its number in this match, from 0.
        id: i32,
        x: i32,
        y: i32,
        health: i32,
        money: i32,
        /// The full prices of what it has bought. They count only if it gets out.
        score: i32,
        weapons: i32,
        /// Unfinished picks in a row.
        picked: i32,
        /// Moves made so far. Every 50th costs 10 health.
        moves: i32,
    }
}

record! {
    /// An item on sale.
    pub struct Offer {
        x: i32,
        y: i32,
        kind: Kind,
        /// What it adds to your score.
        price: i32,
        /// In per cent.
        discount: i32,
        /// What it takes from your money.
        cost: i32,
        /// How many picks in a row it takes.
        picks: i32,
    }
}

record! {
    /// The line from a weapon's user to its victim.
    pub struct Line {
        from_x: i32,
        from_y: i32,
        to_x: i32,
        to_y: i32,
        /// 1 or 2 rounds.
        age: i32,
    }
}

impl From<&Shopper> for Player {
    fn from(shopper: &Shopper) -> Player {
        let Shopper { position: Position { x, y }, health, money, score, picked, moves, .. } = *shopper;
        Player {
            id: shopper.id as i32,
            x,
            y,
            health,
            money,
            score,
            weapons: shopper.weapons.len() as i32,
            picked,
            moves,
        }
    }
}

impl From<&Item> for Offer {
    fn from(item: &Item) -> Offer {
        let Item { position: Position { x, y }, price, discount } = *item;
        Offer { x, y, kind: item.kind(), price, discount, cost: item.cost(), picks: item.picks() }
    }
}

#[derive(Clone, Copy)]
pub struct View {
    pub me: One<Player>,
    round: One<i32>,
    rounds: One<i32>,
    exit: One<Position>,
    players: List<Player>,
    shots: List<Line>,
    items: List<Offer>,
    tiles: Grid<u8>,
}

impl View {
    pub fn declare(map: &Map, seats: usize, view: &mut Declaration) -> View {
        let tiles = "The map: 0 is floor, 1 wall, 2 trap and 3 the exit. Outside is wall.";
        View {
            me: view.own().one("me", "You."),
            round: view.shared().one("round", "This round, from 1."),
            rounds: view.shared().one("rounds", "The last round. Be out by its end."),
            exit: view.shared().one("exit", "The cash register. Stepping on it ends your match."),
            players: view.shared().list("players", "Everyone in the shop, you included, in id order.", seats),
            shots: view.shared().list("shots", "Weapons used in the last two rounds.", 2 * seats),
            items: view.shared().list("items", "What is on sale, oldest first.", map.max_items),
            tiles: view.shared().grid("tiles", tiles, map.width(), map.height()),
        }
    }

    /// Writes what never changes.
    pub fn show_map(&self, map: &Map, rounds: u32, shared: &mut Page) {
        shared.set(self.rounds, rounds as i32);
        shared.set(self.exit, map.exit);
        for (y, row) in map.rows().enumerate() {
            for (x, tile) in row.iter().enumerate() {
                shared.put_at(self.tiles, x, y, *tile as u8);
            }
        }
    }

    pub fn show_round(&self, shop: &Shop, round: u32, shared: &mut Page) {
        let lines = shop.shots().iter().map(|shot| Line {
            from_x: shot.from.x,
            from_y: shot.from.y,
            to_x: shot.to.x,
            to_y: shot.to.y,
            age: shot.age,
        });
        shared.set(self.round, round as i32);
        shared.fill(self.players, shop.shoppers().iter().map(Player::from));
        shared.fill(self.shots, lines);
        shared.fill(self.items, shop.items().iter().map(Offer::from));
    }
}
