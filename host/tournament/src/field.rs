//! The entries of a tournament, admitted and ready to play.

use crate::{Entry, Format, Schedule, Terms, Tournament, Workers};
use arena_play::{Bot, BotCode, Contender, Error, Game, Result, Sandbox, Settings, Table};
use rayon::prelude::*;
use std::sync::Arc;

pub const MAX_ENTRIES: usize = 2_000;
const MAX_WARM_SLOTS: usize = 4_000;
const MAX_NAME: usize = 100;

/// A bot that is to be entered.
#[derive(Clone)]
pub struct Submission {
    pub name: String,
    /// What messages call it, such as its path.
    pub label: String,
    pub code: BotCode,
}

pub struct Field {
    pub tournament: Tournament,
    pub table: Table,
    /// By entry.
    pub bots: Vec<Bot>,
    pub workers: Workers,
}

impl Field {
    pub fn load(
        terms: Terms,
        game: &Game,
        mut submissions: Vec<Submission>,
        mut disqualified: Vec<String>,
        settings: &Settings,
        jobs: Option<usize>,
    ) -> Result<Field> {
        check_names(&submissions)?;
        let table = choose_table(&terms, game, submissions.len())?;
        Schedule::check_size(&terms, submissions.len())?;
        submissions[usize::from(terms.format == Format::Gauntlet)..].sort_by(|a, b| a.name.cmp(&b.name));
        disqualified.sort();
        let workers = Workers::new(jobs, table.seats, &terms)?;
        let bots = load_bots(&submissions, &table, &terms, &workers.fit(settings), false)?;
        let entry = |(submission, bot): (Submission, &Bot)| Entry {
            name: submission.name,
            contender: Contender::new(bot, terms.limits_for(bot.script.is_some())),
        };
        let entries = submissions.into_iter().zip(&bots).map(entry).collect();
        Ok(Field { tournament: Tournament { terms, entries, disqualified }, table, bots, workers })
    }
}

/// Admits and compiles bots in a new sandbox, each distinct module once, and checks that they suit the table.
pub fn load_bots(
    submissions: &[Submission],
    table: &Table,
    terms: &Terms,
    settings: &Settings,
    profiled: bool,
) -> Result<Vec<Bot>> {
    let mut distinct: Vec<&Submission> = Vec::new();
    let mut positions = Vec::new();
    for submission in submissions {
        let module = &submission.code.module;
        let known =
            distinct.iter().position(|first| Arc::ptr_eq(&first.code.module, module) || first.code.module == *module);
        positions.push(known.unwrap_or(distinct.len()));
        distinct.extend(known.is_none().then_some(submission));
    }
    // An instance starts several times sooner in a slot that last held the same module. Wasmtime shares the slots out
    // among the cores, so where modules take turns, each core needs one for each.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let warm = if distinct.len() > table.seats { (cores * distinct.len()).min(MAX_WARM_SLOTS) } else { 0 };
    let settings = Settings { instances: settings.instances.max(warm), ..settings.clone() };
    let sandbox = Sandbox::new(&settings).map_err(|error| Error::loading("the sandbox", error))?;
    let loaded: Vec<_> =
        distinct.par_iter().map(|first| Bot::load(&sandbox, &first.label, &first.code.module, profiled)).collect();
    let finish = |(submission, position): (&Submission, usize)| {
        let bot = loaded[position].as_ref().map_err(Error::clone)?.with_script(submission.code.script.clone());
        bot.check_fit(&submission.label, table, &terms.limits_for(bot.script.is_some()))?;
        Ok(bot)
    };
    submissions.iter().zip(positions).map(finish).collect()
}

pub(crate) fn check_count(entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES {
        return Err(Error::input(format!("there are more entries than the limit of {MAX_ENTRIES}"), "hold qualifiers"));
    }
    Ok(())
}

fn check_names(submissions: &[Submission]) -> Result<()> {
    check_count(submissions.len())?;
    let mut seen = std::collections::HashMap::new();
    for Submission { name, label, .. } in submissions {
        if name.trim().is_empty() || name.chars().count() > MAX_NAME {
            return Err(Error::input(
                format!("the name of {label} must have 1 to {MAX_NAME} characters"),
                "set its `name`",
            ));
        }
        if let Some(first) = seen.insert(name, label) {
            let help = "give one another `name`; to enter a bot several times, set `copies`";
            return Err(Error::input(format!("two entries are called `{name}`: {first} and {label}"), help));
        }
    }
    Ok(())
}

fn choose_table(terms: &Terms, game: &Game, entries: usize) -> Result<Table> {
    let (seats, name, allowed) = (terms.seats_for(entries), &game.id.name, &game.about().seats);
    if terms.seats == Some(1) {
        return Err(Error::input("a tournament compares entries, so `seats` must be at least 2", "raise it"));
    }
    let needed = seats.max(*allowed.start()).max(2);
    if entries < needed {
        let message = format!("a match of {name} needs {needed} players here, and the tournament has {entries}");
        return Err(Error::input(message, "add `[[bots]]`, or `copies` of one"));
    }
    let help = match terms.format {
        Format::FreeForAll => format!("set `seats = {}`, or choose `format = \"round-robin\"`", allowed.end()),
        format => format!("a {format} tournament is played in pairs; choose `format = \"free-for-all\"`"),
    };
    game.table(&terms.rules, seats)
        .map_err(|error| if allowed.contains(&seats) { error } else { error.with_help(help) })
}
