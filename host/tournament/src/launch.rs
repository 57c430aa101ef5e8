//! From a tournament file to a field and the folder that it plays into. All that can refuse comes before the folder is
//! touched, or is undone with it.

use crate::file::Roll;
use crate::rulings::{self, Lifting};
use crate::{
    Defaults, Error, Field, Result, Results, ResultsWriter, Schedule, Seeding, Shard, Tournament, TournamentFile,
};
use arena_library::{Building, Library};
use arena_play::{Code, Digest, Game, Guard, Seed, Settings};
use std::path::{Path, PathBuf};

/// Where results go unless a folder is named.
const RESULTS: &str = "results";

pub struct Launch<'a> {
    pub file: &'a TournamentFile,
    pub game: &'a Game,
    pub building: Building,
    /// By default it is named after the inputs, so that the same ones resume and others start afresh.
    pub folder: Option<&'a Path>,
    /// A folder of the same tournament, whose seed and matches are taken over.
    pub earlier: Option<&'a Path>,
    /// By default that of a folder, or else a new one.
    pub secret: Option<Seed>,
    pub public_value: Option<String>,
    pub shard: Option<Shard>,
    pub jobs: Option<usize>,
}

/// A tournament that is ready to [run](crate::Run).
pub struct Launched {
    pub field: Field,
    pub writer: ResultsWriter,
    /// The entries whose forfeits no longer stand.
    pub reinstated: Vec<String>,
}

impl Launch<'_> {
    pub fn prepare(mut self, settings: &Settings) -> Result<Launched> {
        let earlier = self.earlier.map(Results::open).transpose()?;
        earlier.iter().for_each(|earlier| self.inherit(&earlier.seeding));
        let venue = self.file.venue(self.game)?;
        let mut roll = self.file.roll()?;
        let mut library = Library::new(&venue.table, self.file.pins(), self.building);
        let mut codes: Vec<_> =
            roll.playing.iter().map(|(name, origin)| library.code(name, origin)).collect::<Result<_, _>>()?;
        let mut defaults =
            earlier.as_ref().map_or_else(|| Defaults::of(self.game), |earlier| earlier.defaults(self.game));
        let folder = match self.folder {
            Some(folder) => folder.into(),
            None => self.default_folder(&defaults, &codes, &roll.disqualified)?,
        };
        if let Some(kept) = Results::open_if_any(&folder)? {
            self.inherit(&kept.seeding);
            defaults = kept.defaults(self.game);
            keep_seats(&kept, &mut roll, &mut codes)?;
        }

        let (terms, guard) = (self.file.terms(self.game, &defaults)?, Guard::new(self.file.guard()));
        let field = Field::admit(terms, self.game, codes, roll.disqualified, guard, settings, self.jobs)?;
        let seeding = self.seeding(&field.tournament)?;
        let mut writer = ResultsWriter::for_field(&folder, &field, seeding, defaults, earlier.as_ref())?;
        // Matches that were taken over must stay as the other shards have them.
        let lifting = if earlier.is_some() { Lifting::Forbidden } else { Lifting::Allowed };
        let reinstated = rulings::apply(&mut writer, &field, &roll.forfeiting, lifting)?;
        Ok(Launched { field, writer, reinstated })
    }

    fn seeding(&self, tournament: &Tournament) -> Result<Seeding> {
        let terms = &tournament.terms;
        let secret = match self.secret.clone() {
            None if self.shard.is_some() => return Err(Error::ShardNeedsSeed),
            secret => secret.map_or_else(Seed::generate, Ok)?,
        };
        let seeding = Seeding::new(terms, secret, self.public_value.as_deref())?;
        if let Some(shard) = self.shard {
            shard.check(terms, &Schedule::opening(terms, tournament.entries.len(), seeding.seed(), 0).stages[0])?;
        }
        Ok(seeding)
    }

    /// Takes from a folder whatever part of the seed has not been given.
    fn inherit(&mut self, seeding: &Seeding) {
        self.secret = self.secret.take().or(Some(seeding.secret.clone()));
        self.public_value = self.public_value.take().or(seeding.public_value.clone());
    }

    /// The folder that is named after these inputs. One that began under other defaults has another name, so it is
    /// looked for under those.
    fn default_folder(&self, defaults: &Defaults, codes: &[Code], disqualified: &[String]) -> Result<PathBuf> {
        let prefix = format!("{}-", self.file.stem());
        let named_under = |defaults: &Defaults| {
            let terms = self.file.terms(self.game, defaults)?;
            let tournament = Tournament::new(terms, self.game, &mut codes.to_vec(), disqualified.into())?;
            let public_value = self.public_value.as_deref().map(str::trim);
            let inputs = Digest::of_value("arena folder", &(tournament.identity(), &self.secret, public_value));
            let shard = self.shard.map_or(String::new(), |Shard { index, count }| format!("-shard-{index}-of-{count}"));
            Ok::<_, Error>(Path::new(RESULTS).join(format!("{prefix}{inputs:.12}{shard}")))
        };
        let folder = named_under(defaults)?;
        if folder.exists() {
            return Ok(folder);
        }
        let siblings = std::fs::read_dir(RESULTS).into_iter().flatten().flatten();
        let mut siblings: Vec<_> =
            siblings.filter(|sibling| sibling.file_name().to_string_lossy().starts_with(&prefix)).collect();
        siblings.sort_by_key(std::fs::DirEntry::file_name);
        let began_otherwise = |sibling: &PathBuf| {
            let own = Results::open(sibling).ok().map(|results| results.defaults(self.game));
            own.is_some_and(|own| own != *defaults && named_under(&own).is_ok_and(|named| named == *sibling))
        };
        Ok(siblings.iter().map(std::fs::DirEntry::path).find(began_otherwise).unwrap_or(folder))
    }
}

/// An entry that the file has disqualified since the folder began already has its seats there, so it forfeits.
fn keep_seats(kept: &Results, roll: &mut Roll, codes: &mut Vec<Code>) -> Result<()> {
    let late: Vec<_> = roll.disqualified.iter().filter_map(|name| kept.tournament.entry_called(name).ok()).collect();
    for code in kept.codes(&late)? {
        roll.disqualified.retain(|name| *name != code.name);
        roll.forfeiting.push(code.name.clone());
        codes.push(code);
    }
    Ok(())
}
