//! Scouts six spawns, recovers the state of the Java generator from them, and logs how well it then foresees the rest.
//! Under `rng = "java"` it is right. Under the default generator it is no better than chance. Its play is plain.
// arena: stack = 16KiB

mod arena;
mod java;
mod lattice;
use arena::*;
use java::{Generator, Spawn};

const FIRST_MONSTER: i32 = 6;
/// Later waves are aimed at the bases, with other draws.
const ANGLED_DRAWS: i64 = 80;
/// Where a wave's four monsters appear, in id order.
const GATES: [(i32, i32); 4] = [(8815, -799), (8815, 9799), (12815, -799), (4815, 9799)];
/// From its own corner: a guard, and a scout at each of the nearer gates.
const POSTS: [(i32, i32); 3] = [(3500, 3500), (8000, 1500), (4815, 7500)];
/// How many draws ejections may take between two sightings.
const MOST_SKIPPED: i64 = 8;

#[derive(Default)]
struct Seer {
    /// In order of sighting.
    spawns: Vec<Spawn>,
    generator: Option<Generator>,
}

impl Seer {
    fn learn(&mut self, spawn: Spawn) {
        self.spawns.push(spawn);
        if let Some(generator) = self.generator {
            log!("draw {}: foresaw {:?}, saw {:?}", spawn.draw, generator.velocity(spawn.draw), spawn.velocity);
            // A monster that is blown out of a zone takes a draw, perhaps unseen. One sighted late is from before it.
            let mut shifted = (0..=MOST_SKIPPED).flat_map(|draws| [draws, -draws]).map(|draws| generator.skip(draws));
            self.generator = shifted.find(|generator| generator.velocity(spawn.draw) == spawn.velocity);
        }
        if let (None, Some(latest)) = (self.generator, self.spawns.last_chunk()) {
            let generator = self.generator.insert(Generator::recover(latest));
            log!("after {} spawns, the state seems to have been {}", self.spawns.len(), generator.0);
        }
    }
}

impl Bot for Seer {
    fn turn(&mut self, view: &View) -> [Command; 3] {
        for spawn in view.monsters.iter().filter_map(|monster| spawn_of(monster, view.turn)) {
            if self.spawns.iter().all(|known| known.draw != spawn.draw) {
                self.learn(spawn);
            }
        }
        std::array::from_fn(|hero| patrol(view, POSTS[hero]))
    }
}

/// How a monster spawned, if it is still on its first course.
fn spawn_of(monster: &Monster, turn: i32) -> Option<Spawn> {
    let number = monster.id - FIRST_MONSTER;
    let ((x, y), age) = (GATES[number as usize % 4], turn - 5 * (number / 4) - 2);
    let on_course = (x + age * monster.vx, y + age * monster.vy) == (monster.x, monster.y);
    // The second of a pair mirrors the first.
    let sign = if number % 2 == 0 { 1 } else { -1 };
    let spawn = Spawn { draw: (number / 2).into(), velocity: (sign * monster.vx, sign * monster.vy) };
    (on_course && spawn.draw < ANGLED_DRAWS).then_some(spawn)
}

/// Goes for the monster that is nearest its base, of those that have entered the zone or are near the post.
fn patrol(view: &View, post: (i32, i32)) -> Command {
    let base = (view.me.x, view.me.y);
    let post = ((base.0 - post.0).abs(), (base.1 - post.1).abs());
    let squared = |monster: &Monster, (x, y): (i32, i32)| (monster.x - x).pow(2) + (monster.y - y).pow(2);
    let is_inside = |monster: &Monster| monster.near_base && monster.threat_for == Threat::Me;
    let quarry = view.monsters.iter().filter(|monster| is_inside(monster) || squared(monster, post) < 2500 * 2500);
    let (x, y) = quarry.min_by_key(|monster| squared(monster, base)).map_or(post, |at| (at.x + at.vx, at.y + at.vy));
    Command::Move { x, y }
}

bot!(Seer);
