//! The standings page, and the page of one entry.

use super::figures::{self, Interval};
use crate::page::{Page, render};
use arena_game_api::RankBy;
use arena_play::{Limits, Quantity, Replay};
use arena_stats::Meetings;
use arena_tournament::{Round, Row, Standings};
use askama::Template;

/// The heat map has the top entries, and an entry's page its nearest rivals. All pairs of 500 could not be read.
const MOST_RIVALS: usize = 40;
/// A bracket has a knockout's last rounds. Earlier ones are listed.
const BRACKET_ROUNDS: usize = 5;

/// A link to a match that can be watched.
pub struct MatchCard {
    pub address: String,
    /// Why it is shown.
    pub heading: String,
    /// Each seat's rank, bot and score, best first.
    seats: Vec<(u32, String, i64)>,
}

impl MatchCard {
    pub fn new(address: String, heading: String, replay: &Replay) -> MatchCard {
        let seats = replay.record.seats.iter().zip(&replay.names);
        let mut seats: Vec<_> =
            seats.map(|(seat, name)| (seat.placing.rank, name.clone(), seat.placing.score)).collect();
        seats.sort_by_key(|(rank, ..)| *rank);
        MatchCard { address, heading, seats }
    }
}

/// What the pages of one tournament are made from.
pub struct Pages<'a> {
    pub title: &'a str,
    pub standings: &'a Standings,
    pub cards: &'a [MatchCard],
    /// The address of an entry's page.
    pub entry_address: &'a dyn Fn(&Row) -> String,
}

/// A report's first page, without matches to watch.
pub fn standings_page(title: &str, standings: &Standings, entry_address: &dyn Fn(&Row) -> String) -> Page {
    Pages { title, standings, cards: &[], entry_address }.standings()
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage<'a> {
    pages: &'a Pages<'a>,
    all: &'a Standings,
    rows: &'a [Row],
    table: String,
    /// The entries in the heat map.
    top: &'a [Row],
    cards: Vec<&'a MatchCard>,
    listed_rounds: &'a [Round],
    bracket: &'a [Round],
}

#[derive(Template)]
#[template(path = "table.html")]
struct StandingsTable<'a> {
    all: &'a Standings,
    entry_address: &'a dyn Fn(&Row) -> String,
    rating_span: (f64, f64),
    has_ranges: bool,
    has_points: bool,
}

#[derive(Template)]
#[template(path = "entry.html")]
struct EntryPage<'a> {
    pages: &'a Pages<'a>,
    all: &'a Standings,
    row: &'a Row,
    limits: Limits,
    rivals: Vec<(&'a Row, &'a Meetings)>,
    rivals_met: usize,
    cards: Vec<&'a MatchCard>,
    storage: &'a [(String, String)],
}

/// The table alone, as HTML for the inside of an element of class `report`.
pub fn standings_table(all: &Standings, entry_address: &dyn Fn(&Row) -> String) -> String {
    let ratings = all.standings.iter().filter_map(|row| row.rating);
    render(&StandingsTable {
        all,
        entry_address,
        rating_span: ratings.fold((0.0, 0.0), |(low, high), rating| (rating.low.min(low), rating.high.max(high))),
        has_points: all.standings.iter().any(|row| row.points.is_some()),
        has_ranges: all.standings.iter().any(|row| row.rank_range.is_some()),
    })
}

impl Pages<'_> {
    pub fn standings(&self) -> Page {
        let all @ Standings { standings: rows, rounds, format, .. } = self.standings;
        let in_bracket = if format.is_bracket() { rounds.len().min(BRACKET_ROUNDS) } else { 0 };
        let (listed_rounds, bracket) = rounds.split_at(rounds.len() - in_bracket);
        let body = render(&StandingsPage {
            pages: self,
            all,
            rows,
            table: standings_table(all, self.entry_address),
            top: &rows[..rows.len().min(MOST_RIVALS)],
            cards: self.cards.iter().collect(),
            listed_rounds,
            bracket,
        });
        Page { title: self.title.into(), body, has_viewer: false }
    }

    /// The page of the entry at `place` in the standings, from 0. `storage` is captioned text, and may be empty.
    pub fn entry(&self, place: usize, storage: &[(String, String)]) -> Page {
        let (all, row) = (self.standings, &self.standings.standings[place]);
        let records = &all.head_to_head[place];
        let mut met: Vec<_> =
            (0..records.len()).filter(|&rival| rival != place && records[rival].matches() > 0).collect();
        let rivals_met = met.len();
        met.sort_by_key(|rival| rival.abs_diff(place));
        met.truncate(MOST_RIVALS);
        met.sort_unstable();
        let body = render(&EntryPage {
            pages: self,
            all,
            row,
            limits: all.script_limits.filter(|_| row.is_script).unwrap_or(all.limits),
            rivals: met.into_iter().map(|rival| (&all.standings[rival], &records[rival])).collect(),
            rivals_met,
            cards: self.cards.iter().filter(|card| card.seats.iter().any(|(_, bot, _)| *bot == row.bot)).collect(),
            storage,
        });
        Page { title: format!("{} · {}", row.bot, self.title), body, has_viewer: false }
    }

    fn address(&self, row: &Row) -> String {
        (self.entry_address)(row)
    }
}

impl StandingsPage<'_> {
    /// A tie that does not fit is left out whole.
    fn is_on_podium(&self, row: &Row) -> bool {
        self.rows.get(3).is_none_or(|fourth| row.rank < fourth.rank)
    }

    fn seat_verdict(&self) -> &'static str {
        if self.all.seats_matter() {
            "Seats matter in this game, which is why the schedule rotates them."
        } else {
            "The seats differ by no more than luck explains."
        }
    }

    fn round_name(&self, round: &Round, number: usize) -> String {
        match (self.all.format.is_bracket(), round.pairings.len()) {
            (true, 1) => "Final".into(),
            (true, 2) => "Semi-finals".into(),
            (true, 4) => "Quarter-finals".into(),
            _ => format!("Round {number}"),
        }
    }
}

fn describe_limits(Limits { startup, turn, bank, memory, .. }: &Limits) -> String {
    let memory = Quantity::show_bytes(*memory);
    format!("{turn} a turn, a bank of {bank}, {startup} to start, and {memory} of memory")
}
