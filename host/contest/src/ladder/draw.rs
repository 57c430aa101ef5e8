//! Chooses who plays next.
//!
//! Each match is drawn for one entry, whose opponents are picked evenly from the rest, as they would be in the final.
//! Draws alternate between two queues of people: those with an uncertain entry, and everyone. So a new entry is placed
//! at once, uploading often earns no more than one place in one queue, and half of the ladder is shared out evenly.
//! The bots of people who are in debt for CPU time sit out, unless a table cannot be filled without them.

use crate::{BotId, Listing, PersonId, VersionId};
use arena_game_api::Random;
use std::collections::{HashMap, HashSet};

/// An entry is uncertain with fewer matches than this, or than half of the median entry's.
const SETTLED: u64 = 20;

#[derive(Default)]
pub struct Draw {
    /// The matches that each entry has in the standings, or has been drawn for since.
    pub played: HashMap<VersionId, u64>,
    /// A bot plays one match at a time, so that none of its writes is lost and a slow one holds up only one worker.
    playing: HashSet<BotId>,
    /// When each person was last served, in either queue.
    served: HashMap<(PersonId, Turn), u64>,
    draws: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Uncertain,
    Everyone,
}

pub struct Drawn {
    pub seated: Vec<Listing>,
    /// Whether any entry is still uncertain.
    pub is_urgent: bool,
}

impl Draw {
    /// `None` if too few are free. Those who are seated must be given back to [`release`](Self::release).
    pub fn next(
        &mut self,
        entries: &[Listing],
        seats: usize,
        debts: &HashMap<PersonId, f64>,
        random: &mut Random,
    ) -> Option<Drawn> {
        let played = |entry: &Listing| self.played.get(&entry.version_id).copied().unwrap_or(0);
        let debt = |entry: &Listing| debts.get(&entry.owner).copied().unwrap_or(0.0);
        let mut counts: Vec<_> = entries.iter().map(played).collect();
        counts.sort_unstable();
        let enough = SETTLED.max(counts.get(counts.len() / 2)? / 2);
        let is_urgent = entries.iter().any(|entry| played(entry) < enough && debt(entry) == 0.0);

        let mut free: Vec<_> = entries.iter().filter(|entry| !self.playing.contains(&entry.id)).collect();
        random.shuffle(&mut free);
        free.sort_by(|a, b| debt(a).total_cmp(&debt(b)));
        let solvent_in = |entries: &[&Listing]| entries.iter().filter(|entry| debt(entry) == 0.0).count();
        let debtors_needed = seats.saturating_sub(solvent_in(&entries.iter().collect::<Vec<_>>()));
        free.truncate(solvent_in(&free) + debtors_needed);
        if free.len() < seats {
            return None;
        }
        let first_in = |turn| {
            let waiting = (0..free.len()).filter(|&at| turn == Turn::Everyone || played(free[at]) < enough);
            Some((turn, waiting.min_by_key(|&at| (self.served.get(&(free[at].owner, turn)), played(free[at])))?))
        };
        let uncertain = self.draws.is_multiple_of(2).then(|| first_in(Turn::Uncertain)).flatten();
        let (turn, chosen) = uncertain.or_else(|| first_in(Turn::Everyone))?;
        self.draws += 1;
        self.served.insert((free[chosen].owner, turn), self.draws);

        let mut seated = vec![free.swap_remove(chosen).clone()];
        random.shuffle(&mut free);
        seated.extend(free.into_iter().take(seats - 1).cloned());
        random.shuffle(&mut seated);
        for entry in &seated {
            self.playing.insert(entry.id);
            *self.played.entry(entry.version_id).or_default() += 1;
        }
        Some(Drawn { seated, is_urgent })
    }

    pub fn release(&mut self, seated: &[Listing]) {
        seated.iter().for_each(|entry| _ = self.playing.remove(&entry.id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::State;
    use arena_library::FileKind;

    fn entry(id: i64, owner: i64) -> Listing {
        let (owner, version_id, language, state) = (PersonId(owner), VersionId(id), FileKind::Module, State::Active);
        Listing { id: BotId(id), name: String::new(), owner, version_id, version: 1, language, state }
    }

    /// A hundred people, each with one entry that has played a hundred matches.
    fn settled() -> (Vec<Listing>, Draw, Random) {
        let played = (0..100).map(|id| (VersionId(id), 100)).collect();
        ((0..100).map(|id| entry(id, id)).collect(), Draw { played, ..Draw::default() }, Random::new([7; 32]))
    }

    fn play(draw: &mut Draw, entries: &[Listing], random: &mut Random) -> Drawn {
        let drawn = draw.next(entries, 2, &HashMap::new(), random).unwrap();
        draw.release(&drawn.seated);
        drawn
    }

    #[test]
    fn a_new_entry_gets_every_other_match_until_it_is_placed() {
        let (mut entries, mut draw, mut random) = settled();
        entries.push(entry(100, 100));
        let urgent = (0..200).filter(|_| play(&mut draw, &entries, &mut random).is_urgent).count();
        assert!((90..=100).contains(&urgent), "{urgent}");
        assert!((50..60).contains(&draw.played[&VersionId(100)]));
    }

    #[test]
    fn someone_who_uploads_without_end_crowds_nobody_out() {
        let (mut entries, mut draw, mut random) = settled();
        entries.extend([entry(100, 100), entry(101, 101), entry(102, 101), entry(103, 101)]);
        for upload in 0..1_000 {
            entries[101 + upload % 3].version_id = VersionId(1_000 + upload as i64);
            play(&mut draw, &entries, &mut random);
            // The quiet newcomer has half of the uncertain queue, though the other has three entries in it.
            assert!(upload != 80 || draw.played[&VersionId(100)] >= 20);
        }
        assert!((0..100).all(|id| draw.played[&VersionId(id)] >= 104));
    }

    #[test]
    fn those_in_debt_play_only_to_fill_a_table_and_the_least_indebted_first() {
        let (entries, mut draw, mut random) = settled();
        let debts = HashMap::from([(PersonId(0), 9.0), (PersonId(1), 5.0)]);
        let mut owners = |seats| {
            let seated = draw.next(&entries[..5], seats, &debts, &mut random).unwrap().seated;
            draw.release(&seated);
            seated.iter().map(|entry| entry.owner.0).min().unwrap()
        };
        for _ in 0..20 {
            assert_eq!([owners(2) >= 2, owners(3) == 2, owners(4) == 1, owners(5) == 0], [true; 4]);
        }
    }

    #[test]
    fn a_bot_is_in_one_match_at_a_time_and_in_either_seat() {
        let (entries, mut draw, mut random) = settled();
        let [first, second] =
            [(); 2].map(|()| draw.next(&entries[..5], 2, &HashMap::new(), &mut random).unwrap().seated);
        assert!(first.iter().all(|entry| second.iter().all(|other| other.id != entry.id)));
        assert!(draw.next(&entries[..5], 2, &HashMap::new(), &mut random).is_none());
        let firsts = (0..400).filter(|_| play(&mut draw, &entries[5..7], &mut random).seated[0].id == BotId(5)).count();
        assert!((160..240).contains(&firsts), "{firsts}");
    }
}
