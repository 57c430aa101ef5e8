//! The original referee's arithmetic, operation for operation: its rounding decides games.

use arena_game_api::record;
use std::ops::{Add, Mul, Sub};

pub const WIDTH: i32 = 17630;
pub const HEIGHT: i32 = 9000;
pub const ZONE_RADIUS: i32 = 5000;
/// By seat.
pub const BASES: [Point; 2] = [Point::new(0, 0), Point::new(WIDTH, HEIGHT)];
const CENTRE: Point = Point::new(WIDTH / 2, HEIGHT / 2);

record! {
    /// The map is 0 to 17630 by 0 to 9000, edges included.
    pub struct Point { x: i32, y: i32 }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub fn vector(self) -> Vector {
        Vector { x: self.x.into(), y: self.y.into() }
    }

    /// For points on or near the map.
    pub fn within(self, radius: i32, other: Point) -> bool {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2) <= i64::from(radius).pow(2)
    }

    pub fn within_margin(self, margin: i32) -> bool {
        (-margin..=WIDTH + margin).contains(&self.x) && (-margin..=HEIGHT + margin).contains(&self.y)
    }

    pub fn on_map(self) -> bool {
        self.within_margin(0)
    }

    /// The seat whose zone holds this point.
    pub fn zone(self) -> Option<usize> {
        BASES.iter().position(|base| self.within(ZONE_RADIUS, *base))
    }

    pub fn clamp(self) -> Point {
        Point::new(self.x.clamp(0, WIDTH), self.y.clamp(0, HEIGHT))
    }

    pub fn mirror(self) -> Point {
        Point::new(WIDTH - self.x, HEIGHT - self.y)
    }

    pub fn to(self, target: Point) -> Vector {
        target.vector() - self.vector()
    }

    /// Where moving at most `speed` towards `target` ends.
    pub fn step(self, target: Point, speed: f64) -> Vector {
        let way = self.to(target);
        self.vector() + if way.length_squared() <= speed * speed { way } else { way.unit() * speed }
    }

    /// Where a move to `end` meets one of the map's edges beside a base.
    pub fn wall(self, end: Vector) -> Option<Point> {
        let edge = |leaves: bool, from: (i32, i32), to: (i32, i32)| {
            let (from, to) = (Point::new(from.0, from.1).vector(), Point::new(to.0, to.1).vector());
            leaves.then(|| cross(self.vector(), end, from, to))?
        };
        edge(end.y > HEIGHT.into(), (WIDTH - ZONE_RADIUS, HEIGHT), (WIDTH, HEIGHT))
            .or_else(|| edge(end.y < 0.0, (0, 0), (ZONE_RADIUS, 0)))
            .or_else(|| edge(end.x > WIDTH.into(), (WIDTH, HEIGHT - ZONE_RADIUS), (WIDTH, HEIGHT)))
            .or_else(|| edge(end.x < 0.0, (0, 0), (0, ZONE_RADIUS)))
            .map(Vector::grid)
    }
}

impl Vector {
    pub const ZERO: Vector = Vector { x: 0.0, y: 0.0 };

    fn length_squared(self) -> f64 {
        self.x * self.x + self.y * self.y
    }

    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    pub fn unit(self) -> Vector {
        let length = self.length();
        if length == 0.0 { Vector::ZERO } else { Vector { x: self.x / length, y: self.y / length } }
    }

    /// Rounds towards zero.
    pub fn trunc(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }

    /// The whole-number velocity of about `speed` in this direction.
    pub fn aim(self, speed: f64) -> Vector {
        (self.unit() * speed).trunc().vector()
    }

    /// Rounds towards the centre of the map, so that both sides round alike.
    pub fn grid(self) -> Point {
        let offset = (self - CENTRE.vector()).trunc();
        Point::new(CENTRE.x + offset.x, CENTRE.y + offset.y)
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, other: Vector) -> Vector {
        Vector { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, other: Vector) -> Vector {
        Vector { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;
    fn mul(self, factor: f64) -> Vector {
        Vector { x: self.x * factor, y: self.y * factor }
    }
}

/// Where segment `a`-`b` meets `c`-`d`. There is no tolerance, so rounding can make it miss, as the original's does.
fn cross(a: Vector, b: Vector, c: Vector, d: Vector) -> Option<Vector> {
    let determinant = |p: Vector, q: Vector| p.x * q.y - p.y * q.x;
    let (u, w) = (a - b, c - d);
    let divisor = determinant(u, w);
    if divisor == 0.0 {
        return None;
    }
    let scaled = w * determinant(a, b) - u * determinant(c, d);
    let point = Vector { x: scaled.x / divisor, y: scaled.y / divisor };
    let between = |value: f64, one: f64, other: f64| one.min(other) <= value && value <= one.max(other);
    let in_box = |p: Vector, q: Vector| between(point.x, p.x, q.x) && between(point.y, p.y, q.y);
    (in_box(a, b) && in_box(c, d)).then_some(point)
}
