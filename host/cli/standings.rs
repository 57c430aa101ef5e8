//! `arena standings`, and how every command shows them.

use crate::failure::{Failure, Result};
use crate::output::{self, count};
use arena_game_api::RankBy;
use arena_play::{Limits, Quantity};
use arena_stats::Estimate;
use arena_tournament::{Results, Row, Standings};
use std::path::{Path, PathBuf};

/// The table of head-to-head results has only the top entries. One of all pairs of 2,000 could not be read.
const MOST_COMPARED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    /// Also show the rounds, head-to-head results, seats and faults
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    full: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(serialize_with = "lossy")]
    folder: &'a Path,
    #[serde(flatten)]
    standings: &'a Standings,
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Args {
    pub fn run(self) -> Result<()> {
        let standings = Standings::of(&Results::open(&self.dir)?)?;
        if self.csv {
            return output::raw(&csv(&standings).map_err(|why| Failure::failed(format!("cannot write CSV: {why}")))?);
        }
        if self.full {
            output::print(in_full(&standings))?;
        }
        print(&standings, &self.dir, self.json)
    }
}

pub fn print(standings: &Standings, folder: &Path, json: bool) -> Result<()> {
    if json { output::json(&Json { folder, standings }) } else { output::print(table(standings)) }
}

fn or_dash<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or("-".into(), show)
}

fn percentage(rate: Estimate) -> String {
    format!("{:.1}% ({:.0}-{:.0})", 100.0 * rate.value, 100.0 * rate.low, 100.0 * rate.high)
}

fn table(standings: &Standings) -> String {
    type Column = (bool, &'static str, fn(&Row) -> String);
    let any = |has: fn(&Row) -> bool| standings.standings.iter().any(has);
    let columns: [Column; 13] = [
        (true, ">rank", |row| row.rank.to_string()),
        (true, "bot", |row| row.bot.clone()),
        (any(|row| row.rank_range.is_some()), ">could be", |row| {
            or_dash(row.rank_range, |range| {
                if range.best == range.worst {
                    range.best.to_string()
                } else {
                    format!("{}-{}", range.best, range.worst)
                }
            })
        }),
        (any(|row| row.points.is_some()), ">points", |row| or_dash(row.points, |points| points.to_string())),
        (true, ">matches", |row| row.matches.to_string()),
        (standings.rank_by == RankBy::Score, ">mean score", |row| {
            or_dash(row.mean_score, |score| format!("{score:.1}"))
        }),
        (true, ">wins", |row| row.wins.to_string()),
        (any(|row| row.draws > 0), ">draws", |row| row.draws.to_string()),
        (true, ">win rate (95%)", |row| or_dash(row.win_rate, percentage)),
        (true, ">rating", |row| {
            or_dash(row.rating, |rating| {
                format!("{:+} ±{:.0}", rating.value.round() as i64, rating.high - rating.value)
            })
        }),
        (standings.groups > 1, ">group", |row| or_dash(row.group, |group| (group + 1).to_string())),
        (true, ">faults", |row| row.faults.to_string()),
        (true, ">fuel a move", |row| row.fuel_per_move().to_string()),
    ];
    let shown = || columns.iter().filter(|(is_shown, ..)| *is_shown);
    let headings: Vec<_> = shown().map(|(_, heading, _)| *heading).collect();
    let rows = standings.standings.iter().map(|row| shown().map(|(.., cell)| cell(row)).collect());
    format!("{}\n\n{}", output::table(&headings, rows), remarks(standings).join("\n"))
}

fn remarks(standings: &Standings) -> Vec<String> {
    let mut remarks = Vec::new();
    if standings.groups > 1 {
        remarks.push("Some groups of entries never met, so ratings compare only within a group.".into());
    }
    let best_seat = standings.seat_bias.seats.iter().enumerate().min_by(|a, b| a.1.mean_rank.total_cmp(&b.1.mean_rank));
    if let Some((seat, figures)) = best_seat.filter(|_| standings.seats_matter()) {
        remarks.push(format!(
            "Seats matter: seat {seat} won {}. The schedule rotates them.",
            percentage(figures.win_rate)
        ));
    }
    if let Some(Limits { startup, turn, bank, memory, .. }) = standings.script_limits {
        let memory = Quantity::show_bytes(memory);
        let scripts: Vec<_> =
            standings.standings.iter().filter(|row| row.is_script).map(|row| output::inline(&row.bot)).collect();
        let who = if scripts.is_empty() { "none entered".into() } else { scripts.join(", ") };
        remarks.push(format!("Scripts ({who}) were granted their own limits: start-up {startup}, turn {turn}, bank {bank}, memory {memory}."));
    }
    if !standings.disqualified.is_empty() {
        remarks.push(format!("Disqualified: {}.", output::inline(&standings.disqualified.join(", "))));
    }
    remarks.extend(standings.forfeits.iter().map(|forfeit| format!("{} {forfeit}.", output::inline(&forfeit.bot))));
    let played =
        format!("{}, {}", count(standings.matches, "match", "matches"), count(standings.moves, "move", "moves"));
    remarks.push(match standings.digest {
        Some(digest) => format!("{played}\ndigest {digest}"),
        None => format!("{played}; unfinished, with {} to go", standings.scheduled - standings.matches),
    });
    remarks
}

fn in_full(standings: &Standings) -> String {
    let rows = &standings.standings;
    let mut parts = Vec::new();
    for (number, round) in (1..).zip(&standings.rounds) {
        let pairings = round.pairings.iter().map(|pairing| match pairing.bots.as_slice() {
            [first, second] => vec![
                first.clone(),
                format!("{} - {}", pairing.merit[0], pairing.merit[1]),
                second.clone(),
                pairing.winner.clone().unwrap_or_default(),
            ],
            alone => vec![alone.concat(), "bye".into()],
        });
        parts.push(output::table(&[&format!("round {number}"), "", "", "winner"], pairings));
    }

    let top = &rows[..rows.len().min(MOST_COMPARED)];
    let numbers: Vec<_> = (1..=top.len()).map(|position| format!(">{position}")).collect();
    let headings: Vec<_> = [">", "above-level-below"].into_iter().chain(numbers.iter().map(String::as_str)).collect();
    let meetings = (1..).zip(top).zip(&standings.head_to_head).map(|((position, row), records): ((u32, _), _)| {
        let cells = records[..top.len()].iter().map(|met| {
            if met.matches() == 0 { "".into() } else { format!("{}-{}-{}", met.above, met.level, met.below) }
        });
        [position.to_string(), row.bot.clone()].into_iter().chain(cells).collect()
    });
    parts.push(output::table(&headings, meetings));
    parts
        .extend((top.len() < rows.len()).then(|| format!("These are the top {MOST_COMPARED}; --json has every pair.")));

    let seats = standings.seat_bias.seats.iter().enumerate();
    let seats = seats.map(|(seat, figures)| {
        vec![seat.to_string(), percentage(figures.win_rate), format!("{:.2}", figures.mean_rank)]
    });
    let chance = or_dash(standings.seat_bias.p_value, |p| format!("{p:.3}"));
    parts.push(format!(
        "{}\nChance of such gaps if seats did not matter: {chance}",
        output::table(&[">seat", ">win rate (95%)", ">mean rank"], seats)
    ));

    let faults = rows.iter().flat_map(|row| {
        row.faults_by_kind.iter().map(|(kind, count)| vec![row.bot.clone(), kind.to_string(), count.to_string()])
    });
    parts.extend(rows.iter().any(|row| row.faults > 0).then(|| output::table(&["bot", "fault", ">count"], faults)));
    parts.join("\n\n") + "\n"
}

fn csv(standings: &Standings) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map_or(String::new(), |value| value.to_string())
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = "rank bot best_rank worst_rank points matches wins draws mean_score win_rate win_rate_low win_rate_high rating rating_low rating_high group faults moves fuel forfeit";
    writer.write_record(headings.split(' '))?;
    for row in &standings.standings {
        let interval = |estimate: Option<Estimate>| {
            [|e: Estimate| e.value, |e: Estimate| e.low, |e: Estimate| e.high].map(|end| cell(estimate.map(end)))
        };
        let mut record = vec![row.rank.to_string(), spreadsheet_text(&row.bot)];
        record.extend([
            cell(row.rank_range.map(|range| range.best)),
            cell(row.rank_range.map(|range| range.worst)),
            cell(row.points),
        ]);
        record.extend([row.matches, row.wins, row.draws].map(|number| number.to_string()));
        record.push(cell(row.mean_score));
        record.extend(interval(row.win_rate).into_iter().chain(interval(row.rating)));
        record.push(cell(row.group.map(|group| group + 1)));
        record.extend([row.faults, row.moves, row.fuel].map(|number| number.to_string()));
        record.push(String::new());
        writer.write_record(record)?;
    }
    for forfeit in &standings.forfeits {
        let mut record = vec![String::new(); headings.split(' ').count() - 1];
        record[1] = spreadsheet_text(&forfeit.bot);
        writer.write_record(record.into_iter().chain([forfeit.to_string()]))?;
    }
    Ok(writer.into_inner()?)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Some also start a new cell
/// at a semicolon.
fn spreadsheet_text(name: &str) -> String {
    let inert = |part: &str| {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    output::inline(name).split(';').map(inert).collect::<Vec<_>>().join(";")
}
