//! Spiders: three heroes a side defend a base from monsters, under fog. See `docs/games/spiders.md`.

mod command;
pub mod entity;
pub mod field;
mod generator;
pub mod geometry;
mod protocol;
mod scene;
#[cfg(test)]
mod tests;
mod view;

pub use command::Command;

use arena_game_api::{
    About, Budgets, Declaration, Fouls, Fuel, Game, Page, Placing, Random, Reply, Scene, Seat, rules,
};
use field::{Field, Out};
use generator::Generator;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use view::View;

rules! {
    pub struct Rules {
        /// What decides where monsters go: `secret`, or the original contest's `java`, which a bot can predict.
        rng: Rng = Rng::Secret,
        /// With `rng = "java"`: the original's game seed. Without it, each match draws its own.
        java_seed: Option<JavaSeed> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rng {
    Secret,
    Java,
}

/// It may be written as a string, since many JSON readers round large numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct JavaSeed(pub i64);

impl TryFrom<Value> for JavaSeed {
    type Error = String;

    fn try_from(given: Value) -> Result<JavaSeed, String> {
        let seed = given.as_i64().or_else(|| given.as_str()?.trim().parse().ok());
        seed.map(JavaSeed).ok_or_else(|| format!("expected a signed 64-bit integer, not {given}"))
    }
}

pub struct Spiders {
    field: Field,
}

impl Spiders {
    fn turn(&self) -> u32 {
        self.field.turns_played + u32::from(!self.field.is_over())
    }

    /// Fills in one side's three orders, as far as its reply is good.
    fn read(
        &mut self,
        seat: Seat,
        reply: &Reply<[Command; 3]>,
        orders: &mut [Option<Command>],
        fouls: &mut Fouls,
    ) -> Result<(), Out> {
        let heroes = &mut self.field.heroes[3 * seat.index()..][..3];
        heroes.iter_mut().for_each(|hero| hero.message.clear());
        match reply {
            Reply::Fault(_) => return Err(Out::Timeout),
            Reply::Action(commands) => orders.copy_from_slice(&commands.map(Some)),
            Reply::Text(text) => {
                let Some(lines) = protocol::three_lines(text) else {
                    fouls.call(seat, format!("a reply must be three lines in {} bytes", protocol::MAX_REPLY_BYTES));
                    return Err(Out::Timeout);
                };
                for ((hero, line), order) in heroes.iter_mut().zip(lines).zip(orders) {
                    // Under control, any text will do.
                    let controlled = hero.body.pull.map(|_| Command::Wait);
                    *order = controlled.or_else(|| protocol::read_command(line, &mut hero.message));
                    if order.is_none() {
                        let line = String::from_utf8_lossy(&line[..line.len().min(80)]);
                        let forms = "WAIT, MOVE x y, SPELL WIND x y, SPELL SHIELD id or SPELL CONTROL id x y";
                        fouls.call(seat, format!("{line:?} is not a command: expected {forms}"));
                        return Err(Out::BadCommand);
                    }
                }
            }
        }
        Ok(())
    }
}

impl Game for Spiders {
    type Rules = Rules;
    type View = View;
    type Action = [Command; 3];

    fn about() -> About {
        let summary = "Three heroes a side defend a base from spiders, and send them at the other, under fog of war.";
        About {
            budgets: Budgets { startup: Fuel::millis(950), turn: Fuel::millis(50), bank: Fuel(0), memory: 64 << 20 },
            fog: true,
            reply_lines: Some(3),
            ..About::new("spiders", summary, 2..=2)
        }
    }

    fn declare(rules: &Rules, _seats: usize, view: &mut Declaration) -> Result<View, String> {
        if rules.java_seed.is_some() && rules.rng != Rng::Java {
            return Err("`rules.java_seed` has no effect unless `rules.rng` is \"java\"; set that, or remove it".into());
        }
        Ok(View::declare(view))
    }

    fn start(rules: &Rules, _seats: usize, mut random: Random) -> Spiders {
        let generator = match rules.rng {
            Rng::Secret => Generator::Secret(random.into()),
            Rng::Java => Generator::java(rules.java_seed.map_or_else(|| random.next_u64() as i64, |seed| seed.0)),
        };
        Spiders { field: Field::new(generator) }
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        if !self.field.is_over() {
            acting.extend(Seat::all(2));
        }
        self.turn()
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        view.show(&self.field, self.turn(), seat.index(), own);
    }

    fn apply(&mut self, replies: &[(Seat, Reply<[Command; 3]>)], fouls: &mut Fouls) {
        let mut orders = [None; 6];
        for (seat, reply) in replies {
            let side = seat.index();
            self.field.sides[side].out = self.read(*seat, reply, &mut orders[3 * side..][..3], fouls).err();
        }
        self.field.play_turn(&orders);
    }

    fn outcome(&self) -> Vec<Placing> {
        Placing::by_score(&self.field.scores().map(i64::from))
    }

    fn scene(&self, viewer: Option<Seat>) -> Scene {
        scene::draw(&self.field, viewer)
    }

    fn write_input(&self, seat: Seat, first: bool, text: &mut Vec<u8>) {
        protocol::write_input(&self.field, seat.index(), first, text);
    }

    fn write_reply(commands: &[Command; 3], text: &mut Vec<u8>) {
        commands.iter().for_each(|command| protocol::write_command(*command, text));
    }
}
