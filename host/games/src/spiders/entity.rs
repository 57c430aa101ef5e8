//! Heroes and monsters.

use super::Command;
use super::geometry::{BASES, Point, Vector};

pub const HERO_SPEED: f64 = 800.0;
pub const MONSTER_SPEED: f64 = 400.0;
/// A shield's counter in the turn of its cast, when it does not protect yet.
pub const FRESH_SHIELD: i32 = 13;
const BASE_HIT_RADIUS: i32 = 300;
const FORECAST_STEPS: u32 = 8000;

/// What spells act on.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub id: i32,
    pub position: Point,
    pub shield: i32,
    /// Where last turn's CONTROLs draw it in this one.
    pub pull: Option<Vector>,
}

impl Body {
    pub fn new(id: i32, position: Point) -> Body {
        Body { id, position, shield: 0, pull: None }
    }

    pub fn is_protected(&self) -> bool {
        (1..FRESH_SHIELD).contains(&self.shield)
    }

    /// Sets the pull to the mean of the steps towards those of last turn's CONTROLs that landed on this body.
    pub fn obey(&mut self, controls: &[(i32, Point)], speed: f64) {
        let steps = controls.iter().filter(|(id, _)| *id == self.id).map(|(_, to)| self.position.step(*to, speed));
        let (sum, count) = steps.fold((Vector::ZERO, 0), |(sum, count), step| (sum + step, count + 1));
        self.pull = (count > 0).then(|| sum * (1.0 / f64::from(count)));
    }
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub body: Body,
    /// The spell that it paid for in the last turn, for the picture.
    pub cast: Option<Cast>,
    /// The display message on its last line.
    pub message: String,
}

impl Hero {
    pub fn side(&self) -> usize {
        self.body.id as usize / 3
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cast {
    pub spell: Command,
    /// Where the caster stood.
    pub from: Point,
    /// Where the target stood, or where a WIND was aimed.
    pub at: Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The side whose zone the monster will enter.
    pub threatens: Option<usize>,
    /// It is there already.
    pub near_base: bool,
}

#[derive(Clone, Debug)]
pub struct Monster {
    pub body: Body,
    pub health: i32,
    pub velocity: Vector,
    /// The original keeps it until the monster is steered or pushed, and bots can see when it is stale.
    pub forecast: Option<Forecast>,
    /// By side.
    pub seen_by: [bool; 2],
    pub pushed: bool,
    /// It is deleted before the next turn.
    pub marked: bool,
}

impl Monster {
    pub fn new(id: i32, position: Point, velocity: Vector, health: i32) -> Monster {
        let body = Body::new(id, position);
        Monster { body, health, velocity, forecast: None, seen_by: [false; 2], pushed: false, marked: false }
    }

    pub fn steer(&mut self, velocity: Vector) {
        self.velocity = velocity;
        self.forecast = None;
    }

    pub fn face_pull(&mut self) {
        if let Some(way) = self.pulled_by().filter(|way| *way != Vector::ZERO) {
            self.steer(way.aim(MONSTER_SPEED));
        }
    }

    fn pulled_by(&self) -> Option<Vector> {
        self.body.pull.map(|pull| pull - self.body.position.vector())
    }

    pub fn advance(&mut self) {
        let from = self.body.position;
        self.face_pull();
        self.body.position = match self.body.pull {
            Some(pull) => from.wall(pull).unwrap_or(pull.grid()).clamp(),
            None => (from.vector() + self.velocity).grid(),
        };
    }

    /// Turns to the base whose zone it is in, or returns that base's side if it has arrived.
    pub fn home_in(&mut self) -> Option<usize> {
        let at = self.body.position;
        let side = at.zone()?;
        if self.health > 0 && at.within(BASE_HIT_RADIUS, BASES[side]) {
            return Some(side);
        }
        if at.on_map() {
            let way = at.to(BASES[side]);
            self.steer(way.aim(MONSTER_SPEED.min(f64::from(way.length() as i32))));
        } else {
            let away = if at.x < 0 || at.y < 0 { -282.0 } else { 282.0 };
            self.steer(Vector { x: away, y: away });
        }
        None
    }

    pub fn update_forecast(&mut self) {
        if self.forecast.is_none() || self.body.pull.is_some() {
            self.forecast = Some(self.look_ahead().unwrap_or_default());
        }
    }

    fn look_ahead(&self) -> Option<Forecast> {
        let course = Some(self.pulled_by().unwrap_or(self.velocity)).filter(|course| *course != Vector::ZERO)?;
        let path = std::iter::successors(Some(self.body.position), |at| Some((at.vector() + course).grid()));
        let mut path = path.zip(0..FORECAST_STEPS).take_while(|(at, _)| at.on_map());
        path.find_map(|(at, steps)| Some(Forecast { threatens: Some(at.zone()?), near_base: steps == 0 }))
    }
}
