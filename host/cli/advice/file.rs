//! Mistakes in a tournament file, and terms that cannot be played.

use crate::failure::Failure;
use arena_tournament::file::Problem;
use arena_tournament::{Format, Invalid};

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        let help = match problem {
            Problem::Unreadable(error) => return error.into(),
            Problem::Invalid(invalid) => return invalid.into(),
            Problem::Syntax { ref line, .. } if line.contains('\\') => "write paths with `/`".into(),
            Problem::Syntax { ref line, .. } if line.contains('=') => {
                "text needs straight quotes, like \"this\", and a key is given only once".into()
            }
            Problem::Syntax { .. } => "the file is TOML; docs/tournaments.md describes it".into(),
            Problem::MalformedOverride => "for example: --set rules.rounds=100".into(),
            Problem::NotForOneMatch => "set `rules.KEY=VALUE` or `limits.KEY=VALUE`".into(),
            Problem::UnknownKey(ref unknown) | Problem::UnknownValue(ref unknown) => unknown.suggestion(),
            Problem::Misplaced(_) => "move it above the first `[heading]`".into(),
            Problem::Missing(_) => "add it; see docs/tournaments.md".into(),
            Problem::Unexpected { .. } => "docs/tournaments.md and docs/hosting.md describe every key".into(),
            Problem::NotAList(key) => format!("each block of a list needs double brackets, like `[[{key}]]`"),
            Problem::NeedsUnit { amount, bare_unit, usual_unit, .. } => {
                format!("give the unit: \"{amount}{usual_unit}\", or \"{amount}{bare_unit}\" if that is what you mean")
            }
            Problem::Pattern { .. } => "paths are relative to the tournament file".into(),
            Problem::NoChallenger => "put another entry first".into(),
        };
        Failure::input(problem, help)
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Failure {
        let format_that = |fits: &dyn Fn(Format) -> bool| {
            format!("`format = \"{}\"`", Format::all().find(|format| fits(*format)).unwrap_or_default())
        };
        let (paired, unpaired) = (format_that(&Format::is_paired), format_that(&|format| !format.is_paired()));
        let help = match invalid {
            Invalid::Rules(error) => return error.into(),
            Invalid::Misapplied { key, .. } => {
                let format = if key == "seats" { unpaired } else { format_that(&Format::takes_rounds) };
                format!("remove it, or set {format}; a game's own options go under `[rules]`")
            }
            Invalid::OneSeat => "raise it".into(),
            Invalid::Table { format, .. } if format.is_paired() => {
                format!("a {format} tournament is played in pairs; choose {unpaired}")
            }
            Invalid::Table { most_seats, .. } => format!("set `seats = {most_seats}`, or choose {paired}"),
            Invalid::TooFewEntries { .. } => "add `[[bots]]`, or `copies` of one".into(),
            Invalid::TooManyEntries => "hold qualifiers".into(),
            Invalid::TooFewMatches { least, .. } => format!("set `matches = {least}` or more"),
            Invalid::TooManyMatches(_) => "lower `matches`".into(),
            Invalid::BadName { .. } => "set its `name`".into(),
            Invalid::SameName { .. } => "give one another `name`; to enter a bot several times, set `copies`".into(),
            Invalid::OutOfRange(_) | Invalid::Unsorted => "docs/tournaments.md describes every key".into(),
        };
        Failure::input(invalid, help)
    }
}
