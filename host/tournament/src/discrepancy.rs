//! The ways in which a results folder can fail to be what it says, or what was published of it.

use crate::MatchNumber;
use arena_play::Digest;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    #[error("the seed and terms of these results are not the ones that were committed to")]
    Commitment,

    #[error("the seed was not mixed with a public value as the terms say")]
    PublicValue,

    #[error("`{entry}` was given other limits than the tournament's")]
    Limits { entry: String },

    #[error("the standings are not ranked by the game's own rule")]
    Ranking,

    #[error("`{entry}` ran on the {language} interpreter {used}, and not on the tournament's, which is {expected}")]
    Interpreter { entry: String, language: String, used: Digest, expected: Digest },

    #[error("`{entry}` ran on {used}, which is not the interpreter of one language")]
    NoInterpreter { entry: String, used: Digest },

    /// An export that does not hold the module cannot show that it is for a language which has no pin.
    #[error("`{entry}` ran on the interpreter {used}, which is none of those that the terms pin")]
    UnpinnedInterpreter { entry: String, used: Digest },

    #[error("match {0}: the recorded entries are not the ones that the schedule seats")]
    Seating(MatchNumber),

    #[error("match {0}: storage is recorded for an entry or lane that was not in it")]
    StrayStorage(MatchNumber),

    #[error("match {number}: the storage recorded for `{entry}` is not what it wrote")]
    Storage { number: MatchNumber, entry: String },

    #[error("cannot read the code of {owner}: {why}")]
    MissingCode { owner: String, why: arena_disk::Error },

    #[error("{}, the code of {owner}, has been changed", path.display())]
    ChangedCode { path: PathBuf, owner: String },

    #[error("match {number} differs between {} and another folder", folder.display())]
    OtherCopy { number: MatchNumber, folder: PathBuf },
}
