//! What a match counts for when some of its entries are not ranked, such as those that have forfeited.
//!
//! They are struck from every match, whether they played it or not, and the others are placed among themselves. So
//! nobody gains by having met such an entry only after it dropped out, or loses by having met it before.

use crate::EntryIndex;
use arena_game_api::Placing;
use arena_play::SeatResult;

pub struct Counted {
    /// By entry: its place among those that are ranked, if it has one.
    places: Vec<Option<usize>>,
}

impl Counted {
    pub fn among(ranked: impl Iterator<Item = EntryIndex>) -> Counted {
        let mut places = Vec::new();
        for (place, entry) in ranked.enumerate() {
            places.resize(places.len().max(entry.0 + 1), None);
            places[entry] = Some(place);
        }
        Counted { places }
    }

    /// Each ranked seat's place, the placing that counts, and its result. `None` if no two of them met.
    pub fn seats<'a>(&self, seats: &'a [(EntryIndex, SeatResult)]) -> Option<Vec<(usize, Placing, &'a SeatResult)>> {
        let ranked = |(entry, result): &'a (EntryIndex, SeatResult)| {
            Some((self.places.get(entry.0).copied()??, result.placing, result))
        };
        let mut counted: Vec<_> = seats.iter().filter_map(ranked).collect();
        if counted.len() < seats.len() {
            let ranks: Vec<_> = counted.iter().map(|(_, placing, _)| placing.rank).collect();
            let winner_is_gone = seats.iter().any(|(_, result)| result.placing.won)
                && !counted.iter().any(|(_, placing, _)| placing.won);
            let is_level = ranks.windows(2).all(|pair| pair[0] == pair[1]);
            for (_, placing, _) in &mut counted {
                placing.rank = 1 + ranks.iter().filter(|other| **other < placing.rank).count() as u32;
                placing.won = (placing.won || winner_is_gone && placing.rank == 1) && !is_level;
            }
        }
        (counted.len() >= 2).then_some(counted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_game_api::Fuel;

    /// The rank and the win of each entry but the first, which is not ranked.
    fn without_the_first(scores: &[i64]) -> Option<Vec<(u32, bool)>> {
        let result = |placing| SeatResult { placing, fuel: Fuel(0), moves: 0, faults: [0; 6], stored: None };
        let seats: Vec<_> =
            EntryIndex::all(scores.len()).zip(Placing::by_score(scores).into_iter().map(result)).collect();
        let counted = Counted::among(EntryIndex::all(scores.len()).skip(1)).seats(&seats)?;
        Some(counted.iter().map(|(_, placing, _)| (placing.rank, placing.won)).collect())
    }

    #[test]
    fn how_an_unranked_entry_did_changes_nothing_for_the_others() {
        for its_score in [0, 5, 6, 7, 9] {
            assert_eq!(without_the_first(&[its_score, 7, 5]), Some(vec![(1, true), (2, false)]));
            assert_eq!(without_the_first(&[its_score, 7, 7]), Some(vec![(1, false), (1, false)]));
            assert_eq!(without_the_first(&[its_score, 7, 5, 7]), Some(vec![(1, true), (3, false), (1, true)]));
            assert_eq!(without_the_first(&[its_score, 7]), None);
        }
    }
}
