//! Which matches of a tournament are worth watching.

use arena_play::SeatResult;
use arena_tournament::{Archive, MatchNumber, MatchResult, Result, Standings};
use std::collections::BTreeMap;

/// Why a match is shown, in the order of showing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Final,
    Leaders,
    Closest,
    Upset,
    Widest,
    Faults,
    /// The best match of the entry at this place in the standings.
    Best(usize),
}

/// Up to `most` matches, each with its number and why it was picked. Of equals, the first played is picked.
pub fn pick(archive: &Archive, standings: &Standings, most: usize) -> Result<Vec<(MatchNumber, String)>> {
    let rows = &standings.standings;
    let mut places = vec![None; archive.results.tournament.entries.len()];
    rows.iter().enumerate().for_each(|(place, row)| places[row.entry] = Some(place));
    let has_final = standings.format.is_bracket() && standings.digest.is_some();

    let mut best: BTreeMap<Reason, ((i128, i128), MatchNumber)> = BTreeMap::new();
    archive.results.each_result(
        MatchNumber::first(standings.scheduled),
        |&MatchResult { number, ref seats, .. }| {
            let mut offer = |reason, appeal| {
                let held = best.entry(reason).or_insert((appeal, number));
                if appeal > held.0 {
                    *held = (appeal, number);
                }
            };
            // An entry that has forfeited has no place.
            let mut ranked: Vec<(usize, &SeatResult)> =
                seats.iter().filter_map(|(entry, seat)| Some((places[*entry]?, seat))).collect();
            ranked.sort_by_key(|(_, seat)| seat.placing.rank);
            for (place, SeatResult { placing, .. }) in ranked.iter().filter(|(place, _)| *place < most) {
                offer(Reason::Best(*place), (i128::from(placing.won) - i128::from(placing.rank), placing.score.into()));
            }
            let faults: i128 = ranked.iter().map(|(_, seat)| i128::from(seat.fault_count())).sum();
            if faults > 0 {
                offer(Reason::Faults, (faults, 0));
            }
            let [(winner, first), (runner_up, second), ..] = ranked[..] else { return };
            if !first.placing.won || second.placing.won {
                return;
            }
            let margin = (i128::from(first.placing.score) - i128::from(second.placing.score)).abs();
            if (winner, runner_up) == (0, 1) {
                if has_final {
                    offer(Reason::Final, (number.0.into(), 0));
                } else {
                    offer(Reason::Leaders, (-margin, 0));
                }
            }
            offer(Reason::Closest, (-margin, 0));
            offer(Reason::Widest, (margin, 0));
            let favourite = ranked.iter().map(|(place, _)| rows[*place].rank).min().unwrap_or(1);
            if rows[winner].rank > favourite {
                offer(Reason::Upset, ((rows[winner].rank - favourite).into(), margin));
            }
        },
    )?;

    let mut picked: Vec<(MatchNumber, String)> = Vec::new();
    for (reason, (_, number)) in best {
        if picked.len() < most && picked.iter().all(|(other, _)| *other != number) {
            let why = match reason {
                Reason::Final => "The final".into(),
                Reason::Leaders => "First against second".into(),
                Reason::Closest => "The closest finish".into(),
                Reason::Upset => "The biggest upset".into(),
                Reason::Widest => "The widest margin".into(),
                Reason::Faults => "The most faults".into(),
                Reason::Best(place) => format!("{} at its best", rows[place].bot),
            };
            picked.push((number, why));
        }
    }
    Ok(picked)
}
