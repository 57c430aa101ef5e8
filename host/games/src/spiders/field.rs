//! The state of a match, and the steps of one turn in their order.

use super::Command;
use super::entity::{Body, Cast, FRESH_SHIELD, HERO_SPEED, Hero, MONSTER_SPEED, Monster};
use super::generator::Generator;
use super::geometry::{BASES, Point, Vector, ZONE_RADIUS};
use std::f64::consts::PI;

pub const LAST_TURN: u32 = 220;
pub const BASE_SIGHT: i32 = 6000;
pub const HERO_SIGHT: i32 = 2200;
pub const WIND_RADIUS: i32 = 1280;
/// All that a match spawns.
pub const MAX_MONSTERS: usize = 2 * GATES.len() * LAST_TURN.div_ceil(WAVE_PERIOD) as usize;

const HERO_STARTS: [Point; 3] = [Point::new(1131, 1131), Point::new(1414, 849), Point::new(849, 1414)];
const BASE_HEALTH: i32 = 3;
const MARGIN: i32 = 800;
const ATTACK_RADIUS: i32 = 800;
const DAMAGE: i32 = 2;
const SPELL_COST: i32 = 10;
const SPELL_RANGE: i32 = 2200;
const WIND_PUSH: f64 = 2200.0;
const GATES: [Point; 2] = [Point::new(8815, -799), Point::new(12815, -799)];
const WAVE_PERIOD: u32 = 5;
const SPAWN_SPREAD: f64 = 5.0 * PI / 12.0;
/// From this turn on, waves are aimed at the bases.
const SUDDEN_DEATH: u32 = 200;

/// Why a side is out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Out {
    Destroyed,
    Timeout,
    BadCommand,
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub health: i32,
    pub mana: i32,
    pub wild_mana: i32,
    pub out: Option<Out>,
}

/// By hero. One with `None` neither moves nor casts, even under control.
pub type Orders = [Option<Command>; 6];

pub struct Field {
    pub turns_played: u32,
    pub sides: [Side; 2],
    /// By id.
    pub heroes: [Hero; 6],
    /// In id order.
    pub monsters: Vec<Monster>,
    /// The CONTROLs that have landed in this turn: on whom, and where to.
    controls: Vec<(i32, Point)>,
    /// Where this turn's ejected monsters landed, and the draw that each got.
    ejections: Vec<(Point, f64)>,
    next_id: i32,
    generator: Generator,
}

impl Field {
    pub fn new(generator: Generator) -> Field {
        let hero = |id: usize| {
            let start = if id < 3 { HERO_STARTS[id] } else { HERO_STARTS[id - 3].mirror() };
            Hero { body: Body::new(id as i32, start), cast: None, message: String::new() }
        };
        Field {
            turns_played: 0,
            sides: [Side { health: BASE_HEALTH, mana: 0, wild_mana: 0, out: None }; 2],
            heroes: std::array::from_fn(hero),
            monsters: Vec::with_capacity(64),
            controls: Vec::new(),
            ejections: Vec::new(),
            next_id: 6,
            generator,
        }
    }

    pub fn is_over(&self) -> bool {
        self.turns_played == LAST_TURN || self.sides.iter().any(|side| side.out.is_some())
    }

    pub fn scores(&self) -> [i32; 2] {
        let [first, second] = self.sides;
        if first.out.is_some() != second.out.is_some() {
            self.sides.map(|side| side.out.is_none().into())
        } else if first.health != second.health {
            self.sides.map(|side| side.health)
        } else {
            self.sides.map(|side| side.wild_mana)
        }
    }

    pub fn team(&self, side: usize) -> &[Hero] {
        &self.heroes[3 * side..3 * side + 3]
    }

    /// Whether a point is clear of one side's fog.
    pub fn sees(&self, side: usize, at: Point) -> bool {
        let near_hero = || self.team(side).iter().any(|hero| at.within(HERO_SIGHT, hero.body.position));
        at.on_map() && (at.within(BASE_SIGHT, BASES[side]) || near_hero())
    }

    pub fn play_turn(&mut self, orders: &Orders) {
        self.turns_played += 1;
        self.heroes.iter_mut().for_each(|hero| hero.cast = None);
        // A controlled hero's own command is never read.
        let commands: Orders = std::array::from_fn(|id| orders[id].filter(|_| self.heroes[id].body.pull.is_none()));
        self.cast_controls(&commands);
        self.cast_shields(&commands);
        self.move_heroes(orders);
        let earned = self.attack();
        self.cast_winds(&commands);
        self.move_monsters();
        self.bodies().for_each(|body| body.shield = (body.shield - 1).max(0));
        self.spawn();
        for (side, earned) in self.sides.iter_mut().zip(earned) {
            side.mana += earned;
            if side.health == 0 {
                side.out.get_or_insert(Out::Destroyed);
            }
        }
        self.prepare();
    }

    /// Makes ready what the players see before a turn.
    pub fn prepare(&mut self) {
        self.monsters.retain(|monster| !monster.marked);
        for hero in &mut self.heroes {
            hero.body.obey(&self.controls, HERO_SPEED);
        }
        for index in 0..self.monsters.len() {
            let at = self.monsters[index].body.position;
            let seen_by = [self.sees(0, at), self.sees(1, at)];
            let monster = &mut self.monsters[index];
            (monster.seen_by, monster.pushed) = (seen_by, false);
            monster.body.obey(&self.controls, MONSTER_SPEED);
            monster.face_pull();
            if seen_by.contains(&true) {
                monster.update_forecast();
            }
        }
        self.controls.clear();
    }

    fn bodies(&mut self) -> impl Iterator<Item = &mut Body> {
        let heroes = self.heroes.iter_mut().map(|hero| &mut hero.body);
        heroes.chain(self.monsters.iter_mut().map(|monster| &mut monster.body))
    }

    /// Whether the caster's side has the mana, which it then spends.
    fn pay(&mut self, caster: usize, spell: Command, at: Point) -> bool {
        let hero = &mut self.heroes[caster];
        let side = &mut self.sides[hero.side()];
        let affordable = side.mana >= SPELL_COST;
        if affordable {
            side.mana -= SPELL_COST;
            hero.cast = Some(Cast { spell, from: hero.body.position, at });
        }
        affordable
    }

    /// Casts a spell that has a target, and returns the target if it takes effect.
    fn cast_on(&mut self, caster: usize, spell: Command, id: i32) -> Option<&mut Body> {
        let from = self.heroes[caster].body.position;
        let target = *self.bodies().find(|body| body.id == id)?;
        let at = target.position;
        let lands =
            at.on_map() && at.within(SPELL_RANGE, from) && self.pay(caster, spell, at) && !target.is_protected();
        self.bodies().find(|body| lands && body.id == id)
    }

    fn cast_controls(&mut self, commands: &Orders) {
        for (caster, command) in commands.iter().enumerate() {
            if let Some(spell @ Command::Control { id, x, y }) = *command
                && self.cast_on(caster, spell, id).is_some()
            {
                self.controls.push((id, Point { x, y }));
            }
        }
    }

    fn cast_shields(&mut self, commands: &Orders) {
        for (caster, command) in commands.iter().enumerate() {
            if let Some(spell @ Command::Shield { id }) = *command
                && let Some(target) = self.cast_on(caster, spell, id)
            {
                target.shield = FRESH_SHIELD;
            }
        }
    }

    fn move_heroes(&mut self, orders: &Orders) {
        for (Hero { body, .. }, order) in self.heroes.iter_mut().zip(orders) {
            let destination = match (*order, body.pull) {
                (Some(_), Some(pull)) => pull,
                (Some(Command::Move { x, y }), None) => body.position.step(Point { x, y }, HERO_SPEED),
                _ => continue,
            };
            body.position = destination.grid().clamp();
        }
    }

    /// Returns the mana that each side earns, which it cannot spend until the next turn.
    fn attack(&mut self) -> [i32; 2] {
        let mut earned = [0; 2];
        for hero in &self.heroes {
            let (side, from) = (hero.side(), hero.body.position);
            for monster in &mut self.monsters {
                if monster.body.position.within(ATTACK_RADIUS, from) && monster.body.position.on_map() {
                    monster.health -= DAMAGE;
                    monster.marked |= monster.health <= 0;
                    earned[side] += DAMAGE;
                    if !from.within(ZONE_RADIUS, BASES[side]) {
                        self.sides[side].wild_mana += DAMAGE;
                    }
                }
            }
        }
        earned
    }

    fn cast_winds(&mut self, commands: &Orders) {
        // By caster: where each wind starts, and how it pushes.
        let winds: [_; 6] = std::array::from_fn(|caster| {
            let Some(spell @ Command::Wind { x, y }) = commands[caster] else { return None };
            let (from, at) = (self.heroes[caster].body.position, Point { x, y });
            self.pay(caster, spell, at).then(|| (from, from.to(at).unit() * WIND_PUSH))
        });
        if winds.iter().all(Option::is_none) {
            return;
        }
        for hero in &mut self.heroes {
            let opposing = &winds[3 * (1 - hero.side())..][..3];
            if let Some(end) = blown_to(&hero.body, opposing) {
                hero.body.position = hero.body.position.wall(end.vector()).unwrap_or(end).clamp();
            }
        }
        self.ejections.clear();
        for index in 0..self.monsters.len() {
            let Some(end) = blown_to(&self.monsters[index].body, &winds) else { continue };
            let start = self.monsters[index].body.position;
            let wall = start.wall(end.vector());
            if wall.is_none() && start.zone().is_some() && end.zone().is_none() {
                self.monsters[index].velocity = self.eject(end);
            }
            let monster = &mut self.monsters[index];
            monster.body.position = wall.map_or(end, Point::clamp);
            (monster.pushed, monster.forecast) = (true, None);
        }
    }

    /// The new velocity of a monster that is blown out of a zone. Mirrored play gets mirrored luck.
    fn eject(&mut self, landing: Point) -> Vector {
        let twin = self.ejections.iter().find(|(earlier, _)| [landing, landing.mirror()].contains(earlier));
        let angle = if let Some((_, draw)) = twin {
            draw * PI * 2.0 + PI
        } else {
            let draw = self.generator.next_double();
            self.ejections.push((landing, draw));
            draw * PI * 2.0
        };
        Vector { x: libm::cos(angle), y: libm::sin(angle) }.unit() * MONSTER_SPEED
    }

    fn move_monsters(&mut self) {
        for monster in &mut self.monsters {
            if !monster.body.position.within_margin(MARGIN) {
                monster.marked = true;
                continue;
            }
            if monster.health > 0 && !monster.pushed {
                monster.advance();
            }
            if let Some(side) = monster.home_in() {
                monster.marked = true;
                self.sides[side].health = (self.sides[side].health - 1).max(0);
            }
        }
    }

    fn spawn(&mut self) {
        if self.turns_played % WAVE_PERIOD != 1 {
            return;
        }
        let health = 10 + (self.turns_played / WAVE_PERIOD / 2) as i32;
        for gate in GATES {
            let velocity = self.heading_from(gate).aim(MONSTER_SPEED);
            self.monsters.push(Monster::new(self.next_id, gate, velocity, health));
            self.monsters.push(Monster::new(self.next_id + 1, gate.mirror(), velocity * -1.0, health));
            self.next_id += 2;
        }
    }

    fn heading_from(&mut self, gate: Point) -> Vector {
        let generator = &mut self.generator;
        if self.turns_played < SUDDEN_DEATH {
            let angle = generator.next_double() * SPAWN_SPREAD * 2.0 - SPAWN_SPREAD;
            return Vector { x: -libm::sin(angle), y: libm::cos(angle) };
        }
        let target = Point::new(generator.next_int(ZONE_RADIUS as u32), generator.next_int(ZONE_RADIUS as u32));
        let flip = generator.next_boolean();
        // The original draws an angle here too, and ignores it.
        generator.next_double();
        gate.to(if flip { target.mirror() } else { target })
    }
}

/// Where the winds that touch a body would take it, walls aside.
fn blown_to(body: &Body, winds: &[Option<(Point, Vector)>]) -> Option<Point> {
    let exposed = !body.is_protected() && body.position.on_map();
    let touching = winds.iter().flatten().filter(|(from, _)| exposed && body.position.within(WIND_RADIUS, *from));
    let sum = touching.map(|(_, push)| *push).reduce(|sum, push| sum + push)?;
    Some((body.position.vector() + sum).grid())
}
