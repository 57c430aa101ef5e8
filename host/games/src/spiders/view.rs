//! What one side sees through the fog. Both the typed view and the text protocol are made from these functions.

use super::entity::Body;
use super::field::{Field, MAX_MONSTERS};
use super::geometry::{BASES, Point};
use arena_game_api::{Declaration, List, One, Page, choice, record};

record! {
    /// A player's base, and its mana.
    pub struct Base { x: i32, y: i32, health: i32, mana: i32 }
}

record! {
    /// A hero. Heroes cannot die.
    pub struct Hero {
        id: i32,
        x: i32,
        y: i32,
        /// The turns for which spells still cannot touch it.
        shield: i32,
        /// A CONTROL landed on it last turn, so its command for this turn is ignored.
        controlled: bool,
    }
}

choice! {
    /// Whose zone a monster will enter if it keeps its course.
    pub enum Threat { Nobody, Me, Opponent }
}

record! {
    /// A spider.
    pub struct Monster {
        id: i32,
        x: i32,
        y: i32,
        /// The turns for which spells still cannot touch it.
        shield: i32,
        /// A CONTROL landed on it last turn.
        controlled: bool,
        health: i32,
        vx: i32,
        vy: i32,
        /// It is within 5000 of a base, and makes for it.
        near_base: bool,
        threat_for: Threat,
    }
}

pub fn base(field: &Field, side: usize) -> Base {
    let Point { x, y } = BASES[side];
    Base { x, y, health: field.sides[side].health, mana: field.sides[side].mana }
}

/// The heroes of `side` that `viewer` sees.
pub fn heroes(field: &Field, side: usize, viewer: usize) -> impl Iterator<Item = Hero> {
    let bodies = field.team(side).iter().map(|hero| hero.body);
    bodies.filter(move |body| side == viewer || field.sees(viewer, body.position)).map(|body| {
        let Body { id, position: Point { x, y }, shield, pull } = body;
        Hero { id, x, y, shield, controlled: pull.is_some() }
    })
}

pub fn monsters(field: &Field, viewer: usize) -> impl Iterator<Item = Monster> {
    field.monsters.iter().filter(move |monster| monster.seen_by[viewer]).map(move |monster| {
        let Body { id, position: Point { x, y }, shield, pull } = monster.body;
        let (velocity, forecast) = (monster.velocity.trunc(), monster.forecast.unwrap_or_default());
        let threat = |side| if side == viewer { Threat::Me } else { Threat::Opponent };
        Monster {
            id,
            x,
            y,
            shield,
            controlled: pull.is_some(),
            health: monster.health,
            vx: velocity.x,
            vy: velocity.y,
            near_base: forecast.near_base,
            threat_for: forecast.threatens.map_or(Threat::Nobody, threat),
        }
    })
}

#[derive(Clone, Copy)]
pub struct View {
    turn: One<i32>,
    me: One<Base>,
    opponent: One<Base>,
    heroes: List<Hero>,
    rivals: List<Hero>,
    monsters: List<Monster>,
}

impl View {
    pub fn declare(view: &mut Declaration) -> View {
        View {
            turn: view.own().one("turn", "This turn, from 1 to 220."),
            me: view.own().one("me", "Your base."),
            opponent: view.own().one("opponent", "The other base."),
            heroes: view.own().list("heroes", "Your three heroes, in the order of your commands.", 3),
            rivals: view.own().list("rivals", "The opposing heroes that you can see.", 3),
            monsters: view.own().list("monsters", "The monsters that you can see, in id order.", MAX_MONSTERS),
        }
    }

    pub fn show(&self, field: &Field, turn: u32, side: usize, own: &mut Page) {
        own.set(self.turn, turn as i32);
        own.set(self.me, base(field, side));
        own.set(self.opponent, base(field, 1 - side));
        own.fill(self.heroes, heroes(field, side, side));
        own.fill(self.rivals, heroes(field, 1 - side, side));
        own.fill(self.monsters, monsters(field, side));
    }
}
