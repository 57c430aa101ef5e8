//! The standings of a results folder, finished or not, or of any other matches.

use crate::counted::Counted;
use crate::schedule::Ranking;
use crate::{Entry, EntryIndex, Forfeit, Format, Pairing, Result, Results, Schedule, Terms, Totals};
use arena_game_api::{FaultKind, Fuel, Placing, RankBy};
use arena_play::{Digest, Limits, SeatResult};
use arena_stats::{Estimate, Meetings, RankRange, SeatBias, Seated, Tally};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Debug, Serialize)]
pub struct Standings {
    pub game: String,
    pub format: Format,
    pub rank_by: RankBy,
    /// Of the tournament and every match, once all have been played.
    pub digest: Option<Digest>,
    pub matches: u64,
    pub scheduled: u64,
    pub moves: u64,
    /// Best first, and without any that have forfeited.
    pub standings: Vec<Row>,
    /// How the row's entry placed against the column's, both in the order of the standings.
    #[serde(serialize_with = "as_triples")]
    pub head_to_head: Vec<Vec<Meetings>>,
    pub seat_bias: SeatBias,
    /// How many groups of entries never met, directly or through others. Ratings compare only within one.
    pub groups: usize,
    /// For a format that has any.
    pub rounds: Vec<Round>,
    pub limits: Limits,
    /// Set if scripts were granted other limits.
    pub script_limits: Option<Limits>,
    /// Those that were left out from the start.
    pub disqualified: Vec<String>,
    pub forfeits: Vec<Forfeit>,
}

#[derive(Debug, Default, Serialize)]
pub struct Row {
    pub bot: String,
    /// Its position in the tournament's entries.
    pub entry: EntryIndex,
    pub rank: u32,
    pub matches: u64,
    pub wins: u64,
    /// First places that were not wins.
    pub draws: u64,
    pub faults: u64,
    pub faults_by_kind: BTreeMap<FaultKind, u64>,
    /// What the game ranks by, per match.
    pub merit: Option<f64>,
    pub mean_score: Option<f64>,
    /// In a format that has any.
    pub points: Option<f64>,
    /// The ranks that it could plausibly hold by merit. Not given where the format decides the rank.
    pub rank_range: Option<RankRange>,
    pub win_rate: Option<Estimate>,
    pub rating: Option<Estimate>,
    pub group: Option<usize>,
    pub moves: u64,
    pub fuel: u64,
    pub is_script: bool,
}

/// One round's pairings, by name. A bye has one entry.
#[derive(Debug, Serialize)]
pub struct Round {
    pub pairings: Vec<NamedPairing>,
}

#[derive(Debug, Serialize)]
pub struct NamedPairing {
    pub bots: Vec<String>,
    pub merit: [f64; 2],
    pub winner: Option<String>,
}

/// Is given one match: each seat's entry and result.
type VisitMatch<'a> = &'a mut dyn FnMut(&[(EntryIndex, SeatResult)]);

impl Standings {
    /// Whether the seats differ by more than chance would give once in a hundred times.
    pub fn seats_matter(&self) -> bool {
        self.seat_bias.p_value.is_some_and(|p| p < 0.01)
    }

    pub fn of(results: &Results) -> Result<Standings> {
        let (tournament, schedule) = (&results.tournament, Schedule::of(results)?);
        let ranked = tournament.everyone().into_iter().filter(|entry| !results.forfeits.contains_key(entry));
        let row = |entry| {
            let Entry { name, fingerprint } = &tournament.entries[entry];
            Row::new(entry, name, fingerprint.script.is_some())
        };
        let mut totals = None;
        let each =
            |visit: VisitMatch| Totals::of(results, |result| visit(&result.seats)).map(|found| totals = Some(found));
        let standings =
            Standings::tally(&tournament.terms, ranked.map(row).collect(), schedule.ranking(&results.forfeits), each)?;
        let Totals { matches, moves, digest, forfeits } = totals.expect("the matches have been visited");
        let name = |entry: EntryIndex| tournament.entries[entry].name.clone();
        let named = |pairing: &Pairing| NamedPairing {
            bots: pairing.entries().map(name).collect(),
            merit: pairing.merit,
            winner: pairing.winner.map(name),
        };
        Ok(Standings {
            digest,
            matches,
            scheduled: schedule.total,
            moves,
            rounds: schedule.rounds.iter().map(|round| Round { pairings: round.iter().map(named).collect() }).collect(),
            disqualified: tournament.disqualified.clone(),
            forfeits,
            ..standings
        })
    }

    /// The standings of matches that follow no schedule, such as a ladder's. `each` visits every match, and may be
    /// asked to twice. Each counts among those of its entries that have one of the `rows`.
    pub fn of_matches<E>(
        terms: &Terms,
        rows: Vec<Row>,
        each: impl FnMut(VisitMatch) -> Result<(), E>,
    ) -> Result<Standings, E> {
        Standings::tally(terms, rows, None, each)
    }

    fn tally<E>(
        terms: &Terms,
        mut rows: Vec<Row>,
        ranking: Option<Ranking>,
        mut each: impl FnMut(VisitMatch) -> Result<(), E>,
    ) -> Result<Standings, E> {
        let counted = Counted::among(rows.iter().map(|row| row.entry));
        let seated = |&(place, placing, _): &(usize, Placing, &SeatResult)| Seated {
            entry: place,
            rank: placing.rank,
            merit: terms.merit(&placing),
            won: placing.won,
        };
        let mut scores = vec![0i128; rows.len()];
        let mut tally = Tally::new(rows.len());
        each(&mut |seats| {
            let Some(counted) = counted.seats(seats) else { return };
            let seated: Vec<_> = counted.iter().map(seated).collect();
            if counted.len() == seats.len() {
                tally.add(&seated)
            } else {
                tally.add_part(&seated)
            }
            for (place, placing, result) in counted {
                rows[place].add(placing, result);
                scores[place] += i128::from(placing.score);
            }
        })?;
        let summary = tally.finish(|add| {
            each(&mut |seats| {
                counted.seats(seats).iter().for_each(|seats| add(&seats.iter().map(seated).collect::<Vec<_>>()))
            })
        })?;

        let ranks: Vec<_> = match &ranking {
            // Closed up over any entries that are not ranked.
            Some(ranking) => {
                Placing::ranks(&rows.iter().map(|row| Reverse(ranking.ranks[row.entry])).collect::<Vec<_>>()).collect()
            }
            None => summary.entries.iter().map(|figures| figures.rank as u32).collect(),
        };
        for (place, (row, figures)) in rows.iter_mut().zip(&summary.entries).enumerate() {
            *row = Row {
                rank: ranks[place],
                matches: figures.matches,
                wins: figures.wins,
                merit: figures.mean_merit,
                mean_score: (figures.matches > 0).then(|| scores[place] as f64 / figures.matches as f64),
                points: ranking.as_ref().and_then(|ranking| Some(ranking.points.as_ref()?[row.entry])),
                rank_range: figures.rank_range.filter(|_| ranking.is_none()),
                win_rate: figures.win_rate,
                rating: figures.rating,
                group: figures.group,
                ..std::mem::take(row)
            };
        }
        let rating = |row: &Row| row.rating.map_or(f64::MIN, |rating| rating.value);
        let mut rows: Vec<_> = rows.into_iter().enumerate().collect();
        rows.sort_by(|(_, a), (_, b)| a.rank.cmp(&b.rank).then(rating(b).total_cmp(&rating(a))));
        let (places, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();

        Ok(Standings {
            game: terms.game.name.clone(),
            format: terms.format,
            rank_by: terms.rank_by,
            digest: None,
            matches: summary.matches,
            scheduled: summary.matches,
            moves: rows.iter().map(|row| row.moves).sum(),
            head_to_head: places
                .iter()
                .map(|&a| places.iter().map(|&b| summary.head_to_head[a][b]).collect())
                .collect(),
            standings: rows,
            seat_bias: summary.seat_bias,
            groups: summary.groups.len(),
            rounds: Vec::new(),
            limits: terms.conditions.limits,
            script_limits: terms.conditions.script_limits,
            disqualified: Vec::new(),
            forfeits: Vec::new(),
        })
    }
}

impl Row {
    /// An entry that has played nothing yet.
    pub fn new(entry: EntryIndex, name: &str, is_script: bool) -> Row {
        Row { bot: name.into(), entry, is_script, ..Row::default() }
    }

    pub fn fuel_per_move(&self) -> Fuel {
        Fuel(self.fuel / self.moves.max(1))
    }

    fn add(&mut self, placing: Placing, result: &SeatResult) {
        self.draws += u64::from(placing.rank == 1 && !placing.won);
        self.moves += u64::from(result.moves);
        self.fuel = self.fuel.saturating_add(result.fuel.0);
        for (kind, count) in FaultKind::ALL.into_iter().zip(result.faults).filter(|(_, count)| *count > 0) {
            *self.faults_by_kind.entry(kind).or_default() += u64::from(count);
            self.faults += u64::from(count);
        }
    }
}

/// `[above, level, below]`, as there is one for every pair of entries.
fn as_triples<S: serde::Serializer>(table: &[Vec<Meetings>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        table.iter().map(|row| row.iter().map(|cell| [cell.above, cell.level, cell.below]).collect::<Vec<_>>()),
    )
}
