//! The queue against serial play, on made-up matches that read, write, stall and fail as their storage tells them to.

use super::*;
use crate::Lane;
use arena_game_api::Random;
use arena_play::{Digest, Seed, Stored};

const ENTRIES: usize = 6;

struct World {
    fixtures: Vec<Fixture>,
    lanes: u32,
    /// By entry: the chance in a hundred that it reads its storage in a match, and that it then writes.
    habits: Vec<(u32, u32)>,
    /// The chances in a thousand that a match fails, and that its last seat stalls it, for each state of the storage.
    failures: u32,
    stalls: u32,
}

/// How often the cases that matter came up.
#[derive(Debug, Default)]
struct Seen {
    /// Matches that failed on stale storage, and finished on the right one.
    false_alarms: usize,
    failures: usize,
    forfeits: usize,
}

impl World {
    fn draw(random: &mut Random) -> World {
        let (lanes, seats) = (1 + random.below(3), 2 + random.below(3) as usize);
        let fixture = |number| {
            let mut entries: Vec<_> = EntryIndex::all(ENTRIES).collect();
            random.shuffle(&mut entries);
            entries.truncate(seats);
            let seed = Seed::from_text("queue").for_match(random.below(u32::MAX).into());
            Fixture { number: MatchNumber(number), entries, lane: Lane(random.below(lanes)), seed }
        };
        let fixtures = (0..120).map(fixture).collect();
        let mut chance = || [0, 5, 50, 100][random.below(4) as usize];
        let habits = (0..ENTRIES).map(|_| (chance(), chance())).collect();
        let [failures, stalls] = [(); 2].map(|()| [0, 0, 5, 20][random.below(4) as usize]);
        World { fixtures, lanes, habits, failures, stalls }
    }

    /// Whatever a seat reads steers all that comes after it.
    fn play(&self, fixture: &Fixture, storage: &[Arc<Namespace>], absent: &[Seat]) -> Outcome {
        let mut state = fixture.seed.0;
        let mut stored = Vec::new();
        for ((seat, &entry), namespace) in Seat::all(storage.len()).zip(&fixture.entries).zip(storage) {
            let ((reads, writes), mut random) = (self.habits[entry], Random::new(state.0));
            let used = !absent.contains(&seat) && random.below(100) < reads;
            state = Digest::of_value("step", &(state, namespace.get("key").filter(|_| used)));
            let change = ("key".into(), Some(Arc::new(state.0.to_vec())));
            let changes = (used && random.below(100) < writes).then_some(change).into_iter().collect();
            stored.push(Stored { used, changes, size: 0 });
        }
        let (mut random, seat) = (Random::new(state.0), Seat(storage.len() as u8 - 1));
        let unfinished =
            |error| Err(Unfinished { error, used_storage: stored.iter().map(|stored| stored.used).collect() });
        if random.below(1_000) < self.failures {
            return unfinished(Error::Referee("it broke".into()));
        }
        if random.below(1_000) < self.stalls && !absent.contains(&seat) {
            return unfinished(Stall { seat, label: String::new(), turn: 1, why: String::new() }.into());
        }
        let seats = absent.iter().map(|seat| seat.0).collect();
        Ok(Finished { fixture: fixture.clone(), digest: state, seats, actions: Vec::new(), storage: stored })
    }

    /// Every match that was `kept` must be what serial play gives with the same absences, up to the one that `failed`.
    fn assert_serial(&self, kept: &[Finished], failed: Option<MatchNumber>, seed: u64) {
        let mut storages = Storages::default();
        for fixture in self.fixtures.iter().take_while(|fixture| Some(fixture.number) != failed) {
            let copies: Vec<_> = kept.iter().filter(|finished| finished.fixture == *fixture).collect();
            let [copy] = copies[..] else {
                panic!("seed {seed}: match {} is kept {} times", fixture.number, copies.len())
            };
            let absent: Vec<_> = copy.seats.iter().copied().map(Seat).collect();
            let serial = self.play(fixture, &storages.snapshot(fixture), &absent).ok();
            assert_eq!(serial.map(|serial| serial.digest), Some(copy.digest), "seed {seed}: match {}", fixture.number);
            apply(copy, &mut storages);
        }
        if let Some(fixture) = failed.map(|number| &self.fixtures[number.0 as usize]).filter(|_| self.stalls == 0) {
            assert!(self.play(fixture, &storages.snapshot(fixture), &[]).is_err(), "seed {seed}: serial play finishes");
        }
    }

    /// Plays what `kept` lacks, with matches finishing in any order, and gives the first failure.
    fn play_queued(&self, kept: &mut Vec<Finished>, random: &mut Random, seen: &mut Seen) -> Option<MatchNumber> {
        let mut storages = Storages::default();
        kept.iter().for_each(|finished| apply(finished, &mut storages));
        let upcoming = |lane| -> Upcoming {
            let is_missing = |fixture: &&Fixture| kept.iter().all(|finished| finished.fixture != **fixture);
            let fixtures = self.fixtures.iter().filter(|fixture| fixture.lane == lane).filter(is_missing);
            Box::new(fixtures.cloned().collect::<Vec<_>>().into_iter())
        };
        let mut queue = Queue::new(Lane::all(self.lanes).map(upcoming).collect(), storages, vec![false; ENTRIES]);
        let (workers, mut assignments, mut alarms) = (1 + random.below(12) as usize, Vec::new(), Vec::new());
        loop {
            let idle = workers - assignments.len();
            assignments.extend(std::iter::from_fn(|| queue.take()).take(idle));
            if queue.is_idle() {
                break;
            }
            // The oldest assignment is the least likely to finish, so that results pile up behind it.
            let assignment = assignments
                .remove(random.below(assignments.len() as u32).max(random.below(assignments.len() as u32)) as usize);
            let outcome = self.play(&assignment.fixture, &assignment.storage, &assignment.absent);
            alarms.extend(
                matches!(outcome, Err(Unfinished { error: Error::Referee(_), .. }))
                    .then_some(assignment.fixture.number),
            );
            queue.give(assignment, outcome);
        }
        seen.false_alarms +=
            queue.kept.matches.iter().filter(|finished| alarms.contains(&finished.fixture.number)).count();
        seen.failures += queue.failure.iter().count();
        seen.forfeits += queue.kept.stalls.len();
        kept.append(&mut queue.kept.matches);
        queue.failure.map(|(number, _)| number)
    }
}

fn apply(finished: &Finished, storages: &mut Storages) {
    for (&entry, stored) in finished.fixture.entries.iter().zip(&finished.storage) {
        stored.changes.iter().for_each(|change| storages.apply(finished.fixture.lane, entry, change.clone()));
    }
}

#[test]
fn any_order_of_completion_and_any_kill_give_the_matches_and_the_failure_of_serial_play() {
    let mut seen = Seen::default();
    for seed in 0..600 {
        let mut random = Random::new(Seed::from_text("world").for_match(seed).for_game());
        let world = World::draw(&mut random);
        let mut kept = Vec::new();
        if seed % 2 == 1 {
            world.play_queued(&mut kept, &mut random, &mut seen);
            kept.truncate(random.below(kept.len() as u32 + 1) as usize);
        }
        let failed = world.play_queued(&mut kept, &mut random, &mut seen);
        world.assert_serial(&kept, failed, seed);
    }
    assert!(seen.false_alarms > 10 && seen.failures > 10 && seen.forfeits > 10, "too few cases to tell: {seen:?}");
}
