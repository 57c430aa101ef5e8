//! The standings of a results folder, finished or not, or of any other matches.

use crate::{Format, Results, Schedule, Tournament};
use arena_game_api::{FaultKind, Fuel, RankBy};
use arena_play::{Digest, Limits, Result, SeatResult};
use arena_stats::{Estimate, Meetings, RankRange, SeatBias, Seated, Tally};
use serde::Serialize;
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
    /// Best first.
    pub standings: Vec<Row>,
    /// How the row's entry placed against the column's, both in the order of the standings.
    #[serde(serialize_with = "as_triples")]
    pub head_to_head: Vec<Vec<Meetings>>,
    pub seat_bias: SeatBias,
    /// How many groups of entries never met, directly or through others. Ratings compare only within one.
    pub groups: usize,
    /// For Swiss and knockout.
    pub rounds: Vec<Round>,
    pub limits: Limits,
    /// Set if scripts were granted other limits.
    pub script_limits: Option<Limits>,
    pub disqualified: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Row {
    pub bot: String,
    /// Its position in the tournament's entries.
    pub entry: usize,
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
    /// In a Swiss tournament.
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
type VisitMatch<'a> = &'a mut dyn FnMut(&[(usize, SeatResult)]);

impl Standings {
    /// Whether the seats differ by more than chance would give once in a hundred times.
    pub fn seats_matter(&self) -> bool {
        self.seat_bias.p_value.is_some_and(|p| p < 0.01)
    }

    pub fn of(results: &Results) -> Result<Standings> {
        let (tournament, schedule) = (&results.tournament, Schedule::of(results)?);
        let mut digest = None;
        let standings = Standings::tally(tournament, schedule.ranks(), schedule.points(), |visit| {
            let digest = digest.insert(blake3::Hasher::new()).update(&tournament.identity().0);
            results.each_result(0..schedule.total, |_, match_digest, seats| {
                digest.update(&match_digest.0);
                visit(seats);
            })
        })?;
        let name = |entry: usize| tournament.entries[entry].name.clone();
        let named = |pairing: &crate::Pairing| NamedPairing {
            bots: pairing.entries().map(name).collect(),
            merit: pairing.merit,
            winner: pairing.winner.map(name),
        };
        Ok(Standings {
            digest: digest.filter(|_| standings.matches == schedule.total).map(|digest| digest.finalize().into()),
            scheduled: schedule.total,
            rounds: schedule.rounds.iter().map(|round| Round { pairings: round.iter().map(named).collect() }).collect(),
            ..standings
        })
    }

    /// The standings of matches that follow no schedule, such as a ladder's. `each` visits them all, and may be asked
    /// to twice.
    pub fn of_matches(tournament: &Tournament, each: impl FnMut(VisitMatch) -> Result<()>) -> Result<Standings> {
        Standings::tally(tournament, None, None, each)
    }

    /// `ranks` and `points` are by entry, where the format decides them.
    fn tally(
        tournament: &Tournament,
        ranks: Option<Vec<u32>>,
        points: Option<Vec<f64>>,
        mut each: impl FnMut(VisitMatch) -> Result<()>,
    ) -> Result<Standings> {
        let (terms, entries) = (&tournament.terms, &tournament.entries);
        let seated = |seats: &[(usize, SeatResult)]| -> Vec<_> {
            let seated = |(entry, SeatResult { placing, .. }): &(usize, SeatResult)| Seated {
                entry: *entry,
                rank: placing.rank,
                merit: terms.merit(placing),
                won: placing.won,
            };
            seats.iter().map(seated).collect()
        };

        let mut rows: Vec<Row> = entries.iter().map(|_| Row::default()).collect();
        let mut scores = vec![0i128; entries.len()];
        let mut tally = Tally::new(entries.len());
        each(&mut |seats| {
            tally.add(&seated(seats));
            for (entry, result) in seats {
                rows[*entry].add(result);
                scores[*entry] += i128::from(result.placing.score);
            }
        })?;
        let summary = tally.finish(|add| each(&mut |seats| add(&seated(seats))))?;

        for (entry, (row, figures)) in rows.iter_mut().zip(&summary.entries).enumerate() {
            *row = Row {
                bot: entries[entry].name.clone(),
                entry,
                rank: ranks.as_ref().map_or(figures.rank as u32, |ranks| ranks[entry]),
                matches: figures.matches,
                wins: figures.wins,
                merit: figures.mean_merit,
                mean_score: (figures.matches > 0).then(|| scores[entry] as f64 / figures.matches as f64),
                points: points.as_ref().map(|points| points[entry]),
                rank_range: figures.rank_range.filter(|_| ranks.is_none()),
                win_rate: figures.win_rate,
                rating: figures.rating,
                group: figures.group,
                is_script: entries[entry].contender.script.is_some(),
                ..std::mem::take(row)
            };
        }
        let rating = |row: &Row| row.rating.map_or(f64::MIN, |rating| rating.value);
        rows.sort_by(|a, b| a.rank.cmp(&b.rank).then(rating(b).total_cmp(&rating(a))));

        Ok(Standings {
            game: terms.game.name.clone(),
            format: terms.format,
            rank_by: terms.rank_by,
            digest: None,
            matches: summary.matches,
            scheduled: summary.matches,
            moves: rows.iter().map(|row| row.moves).sum(),
            head_to_head: rows
                .iter()
                .map(|a| rows.iter().map(|b| summary.head_to_head[a.entry][b.entry]).collect())
                .collect(),
            standings: rows,
            seat_bias: summary.seat_bias,
            groups: summary.groups.len(),
            rounds: Vec::new(),
            limits: terms.limits,
            script_limits: terms.script_limits,
            disqualified: tournament.disqualified.clone(),
        })
    }
}

impl Row {
    pub fn fuel_per_move(&self) -> Fuel {
        Fuel(self.fuel / self.moves.max(1))
    }

    fn add(&mut self, result: &SeatResult) {
        self.draws += u64::from(result.placing.rank == 1 && !result.placing.won);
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
