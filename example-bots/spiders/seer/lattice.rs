//! Finds lattice points near a target: LLL reduction (Lenstra, Lenstra and Lovász, 1982), then Babai's nearest plane.

pub const SIZE: usize = 6;
pub type Point = [i64; SIZE];
type Direction = [f64; SIZE];

/// The lattice points around `target`: Babai's, and every one within a step along each reduced basis vector.
pub fn points_near(mut basis: [Point; SIZE], target: Point) -> impl Iterator<Item = Point> {
    reduce(&mut basis);
    let nearest = add(target, remainder(&basis, target), -1);
    (0..3_i64.pow(SIZE as u32)).map(move |steps| {
        let step = |index: usize| steps / 3_i64.pow(index as u32) % 3 - 1;
        (0..SIZE).fold(nearest, |point, index| add(point, basis[index], step(index)))
    })
}

fn reduce(basis: &mut [Point; SIZE]) {
    let mut at = 1;
    while at < SIZE {
        basis[at] = remainder(&basis[..at], basis[at]);
        let planes = orthogonalise(&basis[..=at]);
        let slope = share(real(basis[at]), planes[at - 1]);
        if dot(planes[at], planes[at]) >= (0.99 - slope * slope) * dot(planes[at - 1], planes[at - 1]) {
            at += 1;
        } else {
            basis.swap(at - 1, at);
            at = (at - 1).max(1);
        }
    }
}

/// What is left of `point` once the nearest whole multiple of each basis vector is taken off, last first.
fn remainder(basis: &[Point], point: Point) -> Point {
    let take_off = |point, (vector, plane): (&Point, _)| add(point, *vector, -share(real(point), plane).round() as i64);
    basis.iter().zip(orthogonalise(basis)).rev().fold(point, take_off)
}

/// Gram-Schmidt.
fn orthogonalise(basis: &[Point]) -> Vec<Direction> {
    let mut planes: Vec<Direction> = Vec::new();
    for vector in basis {
        planes.push(planes.iter().fold(real(*vector), |rest, plane| {
            let along = share(rest, *plane);
            std::array::from_fn(|axis| rest[axis] - along * plane[axis])
        }));
    }
    planes
}

fn share(vector: Direction, of: Direction) -> f64 {
    dot(vector, of) / dot(of, of)
}

fn dot(a: Direction, b: Direction) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn real(point: Point) -> Direction {
    point.map(|coordinate| coordinate as f64)
}

fn add(point: Point, vector: Point, times: i64) -> Point {
    std::array::from_fn(|axis| point[axis].wrapping_add(vector[axis].wrapping_mul(times)))
}
