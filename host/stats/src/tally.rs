//! Counts matches as they stream past, in integers, so that their order leaves no trace.

use std::cmp::Ordering;

use crate::groups::Groups;
use crate::merit::{self, Mean, Moments};
use crate::ranks::{self, EntryTally};
use crate::rating::Ratings;
use crate::seats::SeatTally;
use crate::triangle::Triangle;
use crate::{Estimate, Meetings, Seated, Standing, Summary};

/// Running totals of fewer than 2^32 matches. Memory grows with the square of the entries, and not with the matches.
#[derive(Clone, Debug)]
pub struct Tally {
    matches: u64,
    most_seats: usize,
    entries: Vec<EntryTally>,
    /// From the side of the row's entry, which is also the `x` of the moments.
    records: Triangle<Meetings>,
    shared_merit: Triangle<Moments>,
    seats: SeatTally,
    /// The current match by entry, as (entry, rank, ticks). Kept for its allocation.
    sorted: Vec<(usize, u32, i64)>,
}

impl Tally {
    /// An empty tally for the entries `0..entries`.
    pub fn new(entries: usize) -> Self {
        Self {
            matches: 0,
            most_seats: 0,
            entries: vec![EntryTally::default(); entries],
            records: Triangle::from_fn(entries, |_, _| Meetings::default()),
            shared_merit: Triangle::from_fn(entries, |_, _| Moments::default()),
            seats: SeatTally::default(),
            sorted: Vec::new(),
        }
    }

    /// Counts one match, given in seat order.
    ///
    /// # Panics
    /// If an entry is out of range.
    pub fn add(&mut self, seats: &[Seated]) {
        self.seats.add(seats);
        self.add_part(seats);
    }

    /// Counts a match of which only some seats are given, and which therefore says nothing of seat bias.
    pub fn add_part(&mut self, seats: &[Seated]) {
        self.matches += 1;
        self.most_seats = self.most_seats.max(seats.len());
        self.sorted.clear();
        for seat in seats {
            let (entry, ticks) = (&mut self.entries[seat.entry], merit::ticks(seat.merit));
            entry.matches += 1;
            entry.wins += u64::from(seat.won);
            entry.merit.add(ticks, ticks);
            self.sorted.push((seat.entry, seat.rank, ticks));
        }
        self.sorted.sort_unstable_by_key(|&(entry, ..)| entry);
        for (place, &(entry, rank, ticks)) in self.sorted.iter().enumerate() {
            let (records, shared_merit) = (&mut self.records[entry], &mut self.shared_merit[entry]);
            for &(other, other_rank, other_ticks) in &self.sorted[..place] {
                let record = &mut records[other];
                record.above += u32::from(rank < other_rank);
                record.level += u32::from(rank == other_rank);
                record.below += u32::from(rank > other_rank);
                shared_merit[other].add(ticks, other_ticks);
            }
        }
    }

    /// Works out the statistics.
    ///
    /// The rating intervals of many-player matches need a second look at them, once the ratings are known. So if any
    /// match had more than two seats, `replay` is called once and must give its argument every match again, in any
    /// order. Its error is the only one returned.
    pub fn finish<E>(self, replay: impl FnOnce(&mut dyn FnMut(&[Seated])) -> Result<(), E>) -> Result<Summary, E> {
        let Self { matches, entries, records, shared_merit, seats, .. } = self;
        let ranks = ranks::by_mean_merit(&entries);
        let rank_ranges = ranks::plausible(&entries, &records, &shared_merit);
        drop(shared_merit);

        let played: Vec<u64> = entries.iter().map(|entry| entry.matches).collect();
        let groups = Groups::new(&records, &played);
        let ratings = Ratings::fit(&records, played.iter().sum::<u64>() as f64 / matches.max(1) as f64);
        let scatter =
            if self.most_seats > 2 { ratings.replayed_scatter(replay)? } else { ratings.duel_scatter(&records) };
        let ratings = ratings.estimates(scatter, &groups, &played);

        let standings = entries.iter().enumerate().map(|(i, entry)| Standing {
            matches: entry.matches,
            wins: entry.wins,
            mean_merit: entry.mean().map(Mean::merit),
            rank: ranks[i],
            rank_range: rank_ranges[i],
            win_rate: (entry.matches > 0).then(|| Estimate::proportion(entry.wins, entry.matches)),
            rating: ratings[i],
            group: groups.of_entry[i],
        });
        Ok(Summary {
            matches,
            entries: standings.collect(),
            groups: groups.members,
            head_to_head: both_ways(&records),
            seat_bias: seats.finish(),
        })
    }
}

fn both_ways(records: &Triangle<Meetings>) -> Vec<Vec<Meetings>> {
    let record = |a: usize, b: usize| match a.cmp(&b) {
        Ordering::Greater => records[a][b],
        Ordering::Equal => Meetings::default(),
        Ordering::Less => records[b][a].reversed(),
    };
    (0..records.size()).map(|a| (0..records.size()).map(|b| record(a, b)).collect()).collect()
}
