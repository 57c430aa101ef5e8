//! The rules of the shop. Shoppers may join and leave at any time, so that a match and a live room can both run on it.

use super::{Item, Kind, Map, Position, Tile};
use arena_game_api::{Random, choice};
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

const FULL_HEALTH: i32 = 100;
const STARTING_MONEY: i32 = 5000;
const TRAP_DAMAGE: i32 = 10;
const FAULT_DAMAGE: i32 = 20;
const FATIGUE_DAMAGE: i32 = 10;
const FATIGUE_PERIOD: i32 = 50;
const WEAPON_DAMAGE: i32 = 50;
const WEAPON_HEALS: i32 = 50;
const POTION_HEALS: i32 = 20;
const SHOT_LIFETIME: i32 = 3;
const MAX_NAME_CHARS: usize = 20;

choice! {
    /// One round's move. There is no way to wait.
    pub enum Move {
        /// Towards y - 1.
        Up,
        /// Towards y + 1.
        Down,
        /// Towards x - 1.
        Left,
        /// Towards x + 1.
        Right,
        /// Work on buying the item underfoot.
        Pick,
        /// Spend a weapon: the farthest shopper loses 50 health, and you gain 50.
        Use,
    }
}

/// What a shopper does with a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Move(Move),
    /// It gave no move, which is a fault.
    Missed,
    /// It is passed over, at no cost.
    Excused,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Shopping,
    Finished,
    Dead,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shopper {
    /// Counts up from 0 in order of joining.
    pub id: u32,
    pub name: String,
    pub status: Status,
    pub position: Position,
    pub health: i32,
    pub money: i32,
    pub score: i32,
    /// Unfinished picks in a row.
    pub picked: i32,
    /// Oldest first.
    pub weapons: VecDeque<Item>,
    /// Moves made, valid or not.
    pub moves: i32,
    /// The last of them, or why it was a fault, for the picture.
    pub last_move: Option<Result<Move, &'static str>>,
}

impl Shopper {
    fn heal(&mut self, amount: i32) {
        self.health = FULL_HEALTH.min(self.health + amount);
    }

    fn die_if_spent(&mut self) {
        if self.health <= 0 && self.status == Status::Shopping {
            self.status = Status::Dead;
        }
    }
}

/// The line from a weapon's user to its victim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub from: Position,
    pub to: Position,
    /// In rounds.
    pub age: i32,
}

/// A move whose needs are met.
enum Deed {
    Step(Position),
    Pick { item: usize },
    Use,
}

pub struct Shop {
    map: Arc<Map>,
    random: Random,
    round: u32,
    joined: u32,
    arriving: Vec<Shopper>,
    shoppers: Vec<Shopper>,
    departed: Vec<Shopper>,
    finished: Vec<Shopper>,
    items: Vec<Item>,
    shots: Vec<Shot>,
    /// This round's order of moves, as indices into `shoppers`.
    order: Vec<usize>,
}

impl Shop {
    pub fn new(map: Arc<Map>, random: Random) -> Shop {
        Shop {
            map,
            random,
            round: 1,
            joined: 0,
            arriving: Vec::new(),
            shoppers: Vec::new(),
            departed: Vec::new(),
            finished: Vec::new(),
            items: Vec::new(),
            shots: Vec::new(),
            order: Vec::new(),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The round that is played next, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Those who have joined since the last round.
    pub fn arriving(&self) -> &[Shopper] {
        &self.arriving
    }

    /// Those in the shop, in id order.
    pub fn shoppers(&self) -> &[Shopper] {
        &self.shoppers
    }

    /// Those who died or got out in the last round.
    pub fn departed(&self) -> &[Shopper] {
        &self.departed
    }

    /// The best run of each name that has got out.
    pub fn finished(&self) -> &[Shopper] {
        &self.finished
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn check_name(name: &str) -> Result<(), String> {
        let fits = (1..=MAX_NAME_CHARS).contains(&name.chars().count());
        if fits { Ok(()) } else { Err(format!("a name must have 1 to {MAX_NAME_CHARS} characters")) }
    }

    /// Places a shopper, who comes in at the start of the next round. The error says what is wrong with the name.
    pub fn join(&mut self, name: &str) -> Result<&Shopper, String> {
        Shop::check_name(name)?;
        if self.shoppers.iter().chain(&self.arriving).any(|shopper| shopper.name == name) {
            return Err(format!("{name:?} is already in the shop"));
        }
        Ok(self.place(name.into()))
    }

    pub(super) fn place(&mut self, name: String) -> &Shopper {
        let position = self.open_tile();
        self.joined += 1;
        self.arriving.push_mut(Shopper {
            id: self.joined - 1,
            name,
            status: Status::Shopping,
            position,
            health: FULL_HEALTH,
            money: STARTING_MONEY,
            score: 0,
            picked: 0,
            weapons: VecDeque::new(),
            moves: 0,
            last_move: None,
        })
    }

    /// Lets in those who have joined. A round does it anyway; call it first to show them before they choose.
    pub fn admit(&mut self) {
        self.shoppers.append(&mut self.arriving);
    }

    /// Takes a shopper out, with no score.
    pub fn leave(&mut self, id: u32) {
        self.arriving.retain(|shopper| shopper.id != id);
        self.shoppers.retain(|shopper| shopper.id != id);
    }

    /// Why a move would be a fault if it were made now.
    pub fn objection(&self, shopper: &Shopper, chosen: Move) -> Option<&'static str> {
        self.allow(shopper, chosen).err()
    }

    /// Plays one round, in which `attempt` says what each shopper does.
    pub fn play_round(&mut self, attempt: impl Fn(&Shopper) -> Attempt) {
        self.admit();
        self.order.clear();
        self.order.extend(0..self.shoppers.len());
        self.random.shuffle(&mut self.order);
        self.play_in_order(attempt);
    }

    fn play_in_order(&mut self, attempt: impl Fn(&Shopper) -> Attempt) {
        for place in 0..self.order.len() {
            let mover = self.order[place];
            if self.shoppers[mover].status == Status::Shopping {
                self.take_turn(mover, attempt(&self.shoppers[mover]));
            }
        }
        self.see_off();
        self.round += 1;
        self.shots.retain_mut(|shot| {
            shot.age += 1;
            shot.age < SHOT_LIFETIME
        });
        self.restock();
    }

    fn take_turn(&mut self, mover: usize, attempt: Attempt) {
        let chosen = match attempt {
            Attempt::Move(chosen) => self.allow(&self.shoppers[mover], chosen).map(|deed| (chosen, deed)),
            Attempt::Missed => Err("no move was given"),
            Attempt::Excused => return,
        };
        let picked = std::mem::take(&mut self.shoppers[mover].picked);
        let made = chosen.map(|(chosen, deed)| {
            match deed {
                Deed::Step(to) => self.step(mover, to),
                Deed::Pick { item } => self.pick(mover, item, picked + 1),
                Deed::Use => self.shoot(mover),
            }
            chosen
        });
        let shopper = &mut self.shoppers[mover];
        shopper.moves += 1;
        shopper.last_move = Some(made);
        if made.is_err() {
            shopper.health -= FAULT_DAMAGE;
        } else if shopper.moves % FATIGUE_PERIOD == 0 {
            shopper.health -= FATIGUE_DAMAGE;
        }
        if shopper.position == self.map.exit {
            shopper.status = Status::Finished;
        }
        shopper.die_if_spent();
    }

    fn allow(&self, shopper: &Shopper, chosen: Move) -> Result<Deed, &'static str> {
        let step = |by| match shopper.position.plus(by) {
            to if self.map.tile(to) == Tile::Wall => Err("that step is into a wall"),
            to => Ok(Deed::Step(to)),
        };
        let is_rival = |other: &Shopper| other.id != shopper.id && other.status == Status::Shopping;
        match chosen {
            Move::Up => step((0, -1)),
            Move::Down => step((0, 1)),
            Move::Left => step((-1, 0)),
            Move::Right => step((1, 0)),
            Move::Pick => match self.item_at(shopper.position) {
                None => Err("there is nothing here to pick"),
                Some(item) if self.items[item].cost() > shopper.money => Err("you cannot afford this item"),
                Some(item) => Ok(Deed::Pick { item }),
            },
            Move::Use if shopper.weapons.is_empty() => Err("you have no weapon"),
            Move::Use if !self.shoppers.iter().any(is_rival) => Err("there is nobody to use a weapon on"),
            Move::Use => Ok(Deed::Use),
        }
    }

    fn step(&mut self, mover: usize, to: Position) {
        let shopper = &mut self.shoppers[mover];
        shopper.position = to;
        if self.map.tile(to) == Tile::Trap {
            shopper.health -= TRAP_DAMAGE;
        }
    }

    fn pick(&mut self, mover: usize, item: usize, picked: i32) {
        let shopper = &mut self.shoppers[mover];
        if picked < self.items[item].picks() {
            shopper.picked = picked;
            return;
        }
        let item = self.items.remove(item);
        shopper.money -= item.cost();
        shopper.score += item.price;
        match item.kind() {
            Kind::Junk => {}
            Kind::Potion => shopper.heal(POTION_HEALS),
            Kind::Weapon => shopper.weapons.push_back(item),
        }
    }

    fn shoot(&mut self, mover: usize) {
        let user = &mut self.shoppers[mover];
        user.weapons.pop_front();
        user.heal(WEAPON_HEALS);
        let from = user.position;
        let rivals =
            self.order.iter().filter(|&&rival| rival != mover && self.shoppers[rival].status == Status::Shopping);
        // Of equals, `min_by_key` takes the first, who is the earlier in this round's order.
        if let Some(&victim) = rivals.min_by_key(|&&rival| Reverse(self.shoppers[rival].position.manhattan(from))) {
            let victim = &mut self.shoppers[victim];
            victim.health -= WEAPON_DAMAGE;
            victim.die_if_spent();
            self.shots.push(Shot { from, to: victim.position, age: 0 });
        }
    }

    fn see_off(&mut self) {
        self.departed.clear();
        self.departed.extend(self.shoppers.extract_if(.., |shopper| shopper.status != Status::Shopping));
        for run in self.departed.iter().filter(|shopper| shopper.status == Status::Finished) {
            match self.finished.iter_mut().find(|best| best.name == run.name) {
                Some(best) if best.score < run.score => best.clone_from(run),
                Some(_) => {}
                None => self.finished.push(run.clone()),
            }
        }
    }

    fn restock(&mut self) {
        if self.items.len() < self.map.max_items
            && let Some((price, discount)) = Item::draw_offer(&mut self.random)
        {
            // A map has at least as many open tiles as items, so one is free.
            let mut position = self.open_tile();
            while self.item_at(position).is_some() {
                position = self.open_tile();
            }
            self.items.push(Item { position, price, discount });
        }
    }

    fn item_at(&self, position: Position) -> Option<usize> {
        self.items.iter().position(|item| item.position == position)
    }

    fn open_tile(&mut self) -> Position {
        self.map.open[self.random.below(self.map.open.len() as u32) as usize]
    }
}

#[cfg(test)]
mod tests;
