//! Numbers as the report writes and draws them.

use arena_game_api::RankBy;
use arena_stats::{Estimate, Meetings, RankRange};
use arena_tournament::{Row, Standings};
use askama::Template;

const NONE: &str = "–";

/// A value within its range. Each is a percentage of the drawing's width.
#[derive(Template)]
#[template(path = "interval.html")]
pub struct Interval {
    low: f64,
    value: f64,
    high: f64,
}

impl Interval {
    fn new(Estimate { value, low, high }: Estimate, (least, most): (f64, f64)) -> Interval {
        let place = |figure: f64| if most > least { 100.0 * (figure - least) / (most - least) } else { 50.0 };
        Interval { low: place(low), value: place(value), high: place(high) }
    }

    pub fn of_rate(rate: &Estimate) -> Interval {
        Interval::new(*rate, (0.0, 1.0))
    }

    pub fn of_rank(row: &Row, range: &RankRange, entries: usize) -> Interval {
        let ranks = Estimate { value: row.rank.into(), low: range.best as f64, high: range.worst as f64 };
        Interval::new(ranks, (1.0, entries as f64))
    }

    /// `span` holds every rating's interval.
    pub fn of_rating(rating: &Estimate, span: &(f64, f64)) -> Interval {
        Interval::new(*rating, *span)
    }
}

pub fn thousands(number: &u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub fn percent(share: &f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn rank_range(range: &RankRange) -> String {
    if range.best == range.worst { range.best.to_string() } else { format!("{}–{}", range.best, range.worst) }
}

pub fn rating(rating: &Estimate) -> String {
    format!("{:+} ±{:.0}", rating.value.round() as i64, rating.high - rating.value).replace('-', "−")
}

/// The name of what the game ranks by.
pub fn merit_name(standings: &Standings) -> &'static str {
    match standings.rank_by {
        RankBy::Wins => "Win rate",
        RankBy::Points => "Points a match",
        RankBy::Score => "Mean score",
    }
}

pub fn merit(standings: &Standings, row: &Row) -> String {
    row.merit.map_or(NONE.into(), |merit| match standings.rank_by {
        RankBy::Wins => percent(&merit),
        RankBy::Points => format!("{merit:.3}"),
        RankBy::Score => format!("{merit:.1}"),
    })
}

/// How often one entry placed above another, as a percentage, with a level match counting half.
pub fn share_above(record: &Meetings) -> Option<u32> {
    let points = f64::from(record.above) + f64::from(record.level) / 2.0;
    (record.matches() > 0).then(|| (100.0 * points / f64::from(record.matches())).round() as u32)
}

/// The class that colours a percentage.
pub fn heat(share: &u32) -> String {
    format!("heat-{}", (share * 8 + 50) / 100)
}
