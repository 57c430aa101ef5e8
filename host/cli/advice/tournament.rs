//! Errors in playing a tournament, and in reading or checking its results.

use crate::failure::Failure;
use arena_tournament::file::Place;
use arena_tournament::{Discrepancy, Error};

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let message = error.to_string();
        let input = |help: &str| Failure::input(&message, help);
        let failed = |help: &str| Failure::failed(&message).with_help(help);
        match error {
            Error::File { place: Place::Override(text), problem } => {
                Failure::from(*problem).within(format!("--set {text}"))
            }
            Error::File { place, problem } => Failure::from(*problem).within(place),
            Error::InMatch { number, why } => Failure::from(why).within(format!("match {number}")),
            Error::Invalid(invalid) => invalid.into(),
            Error::Play(error) => error.into(),
            Error::Library(error) => error.into(),
            Error::Disk(error) => error.into(),

            Error::NeedsPublicValue(_) => input("give it with --public-value"),
            Error::NoPublicValue => input("describe it in the file's `public_value`"),
            Error::ShardNeedsSeed => {
                input("write one with `arena seed --out FILE`, and give each shard `--seed-file FILE`")
            }
            Error::TooFewLanes { shards, .. } => {
                input(&format!("set `lanes = {shards}` or more, or `storage = \"match\"`"))
            }
            Error::UnevenShards { matches_needed, .. } => input(&format!(
                "use fewer shards, or set `matches = {matches_needed}` or more, or `storage = \"match\"`"
            )),
            Error::NotResults(_) => input("give the folder that `arena run` named"),
            Error::LaterResults { .. } => input("upgrade arena"),
            Error::Occupied { .. } => input("nothing was changed; choose another folder with --out"),
            Error::Foreign { .. } => input("nothing was changed; every folder must be of the same file, bots and seed"),
            Error::IsExport(_) => input("use the folder that it was exported from"),
            Error::StorageEnded(_) => input("give a folder that was run with `storage = \"tournament\"`"),
            Error::NoShards => input("name the shards' folders"),
            Error::MergesIntoItself(_) => input("leave it out of the shards; what it holds is kept"),
            Error::Unfinished(_) => input("finish it first, since an export reveals the seed"),
            Error::NotEmpty(_) => input("export to a new folder, so that nothing else is published with it"),
            Error::UnknownEntry(entry) => input(&entry.suggestion()),
            Error::NoSuchMatch { total, .. } => input(&format!("the matches are 0 to {}", total - 1)),

            Error::CannotRecord { .. } => {
                failed("what was recorded before is safe; put it right and run again to resume")
            }
            Error::Gap { .. } => failed("nothing was merged; finish every shard, and name them all"),
            Error::NotPlayed { .. } => failed("if the tournament is not finished, run it again to resume"),
            Error::Discrepancy(Discrepancy::Commitment) => failed(
                "the seed, `matches`, `lanes`, or some rule or limit has been changed, or the hash is another tournament's",
            ),
            Error::Discrepancy(Discrepancy::OtherCopy { .. }) => failed("`arena verify` will tell which is right"),
            Error::Discrepancy(Discrepancy::UnpinnedInterpreter { .. }) => {
                failed("if that is the interpreter of a language with no pin, a new export of the results will show it")
            }
            Error::Discrepancy(_) | Error::Database { .. } => Failure::failed(message),
        }
    }
}
