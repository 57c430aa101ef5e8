//! `arena compare`

use crate::failure::{Failure, Result};
use crate::options::{self, Chosen};
use crate::output::{self, count};
use crate::process;
use arena_library::Origin;
use arena_play::Seed;
use arena_stats::{Conclusion, Sprt};
use arena_tournament::{Comparison, Opposition};
use arena_wall::Wall;
use serde_json::json;
use std::num::{NonZeroU64, NonZeroUsize};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A built-in game, a plugin, or a tournament file to take the game, rules, limits and `seats` from
    game: String,
    /// The bot that may be stronger
    new: String,
    /// The bot to measure it against
    old: String,
    /// In a game for more than two, the field that each of them faces [default: the house bots]
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<String>,
    /// In a game for more than two, let them play each other instead
    #[arg(long, conflicts_with = "against")]
    head_to_head: bool,
    /// A gain of this many Elo points is called stronger with chance --alpha
    #[arg(long, default_value_t = 0.0)]
    elo0: f64,
    /// A gain of this many is missed with chance --beta
    #[arg(long, default_value_t = 20.0)]
    elo1: f64,
    /// The chance of a wrong "stronger"
    #[arg(long, default_value_t = 0.05)]
    alpha: f64,
    /// The chance of a wrong "not stronger"
    #[arg(long, default_value_t = 0.05)]
    beta: f64,
    /// Give up undecided after this many pairs of matches
    #[arg(long, value_name = "N", default_value = "20000")]
    max_pairs: NonZeroU64,
    /// Matches to play at once
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: options::SeedOptions,
    #[command(flatten)]
    options: options::GameOptions,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut test = Sprt::new(self.elo0, self.elo1, self.alpha, self.beta)
            .map_err(|why| Failure::input(why.to_string(), "see docs/statistics.md"))?;
        let seed = self.seed.or_generate()?;
        let comparison = self.set_up(seed.clone())?;
        process::raise(Wall::default())?;
        let bar = output::progress_bar("{spinner} {msg}");
        let faults = comparison.run(&mut test, self.max_pairs.into(), &mut |test| bar.set_message(figures(test)))?;
        bar.finish_and_clear();
        let (verdict, sentence) = match test.verdict() {
            Some(Conclusion::Stronger) => ("stronger", format!("{} is stronger than {}.", self.new, self.old)),
            Some(Conclusion::NotStronger) => (
                "not_stronger",
                format!("{} is not stronger than {}, or by less than {} Elo.", self.new, self.old, self.elo1),
            ),
            None => (
                "undecided",
                format!(
                    "It is undecided whether {} is stronger than {}; raise --max-pairs, with the same --seed, to go on.",
                    self.new, self.old
                ),
            ),
        };
        if self.json {
            return output::json(&json!({
                "verdict": verdict, "pairs": test.pairs(), "matches": 2 * test.pairs(), "pair_scores": test.counts(), "elo": test.elo(),
                "llr": test.llr(), "bounds": test.bounds(), "faults": { "new": faults[0], "old": faults[1] }, "seed": seed,
            }));
        }
        let faulted = [&self.new, &self.old].into_iter().zip(faults).filter(|(_, faults)| *faults > 0);
        let faulted: String = faulted
            .map(|(bot, faults)| format!("{bot} had {}; `arena check` shows them\n", count(faults, "fault", "faults")))
            .collect();
        output::print(format!("seed {}\n{}\n{faulted}{sentence}", seed.reveal(), figures(&test)))
    }

    fn set_up(&self, seed: Seed) -> Result<Comparison> {
        let jobs = self.jobs.map(usize::from);
        let chosen @ Chosen { file, venue, settings } = &self.options.resolve(&self.game, jobs)?;
        let mut library = chosen.library();
        let (new, old) = (library.bot(&Origin::typed(&self.new))?, library.bot(&Origin::typed(&self.old))?);
        let opposition = if self.head_to_head {
            Opposition::EachOther
        } else if self.against.is_empty() {
            Opposition::usual(&venue.table.game, file.fixed_seats(), library.house_bots()?, &old)
        } else {
            Opposition::Field(library.typed(&self.against)?)
        };
        Ok(Comparison::new(venue, [new, old], opposition, seed, settings, jobs)?)
    }
}

fn figures(test: &Sprt) -> String {
    let elo = test
        .elo()
        .map_or(String::new(), |elo| format!(", {:+.0} Elo (95%: {:+.0} to {:+.0})", elo.value, elo.low, elo.high));
    let (low, high) = test.bounds();
    format!(
        "{}{elo}, evidence {:+.2} between {low:+.2} and {high:+.2}",
        count(test.pairs(), "pair", "pairs"),
        test.llr()
    )
}
