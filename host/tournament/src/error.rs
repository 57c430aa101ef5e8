//! Why a tournament could not be read, played or checked.

use crate::file::{Place, Problem};
use crate::{Discrepancy, Invalid, MatchNumber};
use arena_play::Unknown;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{place}: {problem}")]
    File { place: Place, problem: Box<Problem> },

    #[error(transparent)]
    Invalid(#[from] Invalid),

    #[error("this tournament's seed needs a public value: {0}")]
    NeedsPublicValue(String),

    #[error("this tournament has no public value")]
    NoPublicValue,

    #[error("shards must share one seed")]
    ShardNeedsSeed,

    #[error(
        "this tournament cannot be split {shards} ways: storage carries from match to match, in {lanes} {}",
        if *lanes == 1 { "lane" } else { "lanes" }
    )]
    TooFewLanes { shards: u32, lanes: u32 },

    #[error(
        "this tournament cannot be split {shards} ways: one shard would get {most} matches and another {least}, since \
        storage ties each lane to one shard, and there are too few rotations of the seats to fill the lanes"
    )]
    UnevenShards { shards: u32, least: u64, most: u64, matches_needed: u64 },

    #[error("{} is not a results folder", .0.display())]
    NotResults(PathBuf),

    #[error("{} is in format {found}, which is later than this arena's", folder.display())]
    LaterResults { folder: PathBuf, found: u32 },

    /// It cannot be read, or does not hold what it should.
    #[error("{}: {why}", path.display())]
    Database { path: PathBuf, why: String },

    #[error("{}: {why}", path.display())]
    CannotRecord { path: PathBuf, why: String },

    /// The folder that was to be written to.
    #[error("{} holds another tournament: {difference}", folder.display())]
    Occupied { folder: PathBuf, difference: String },

    /// A folder that matches were to be taken from.
    #[error("{} holds another tournament: {difference}", folder.display())]
    Foreign { folder: PathBuf, difference: String },

    #[error("{} is an export, without bots or storage", .0.display())]
    IsExport(PathBuf),

    #[error("{} holds no storage: it ended with each match", .0.display())]
    StorageEnded(PathBuf),

    #[error("there is nothing to merge")]
    NoShards,

    #[error("{} is both a shard and the destination", .0.display())]
    MergesIntoItself(PathBuf),

    #[error("the shards leave a gap: match {number} is in none of them ({stored} of {drawn} are)")]
    Gap { number: MatchNumber, stored: u64, drawn: u64 },

    #[error("the tournament is not finished: match {0} has not been played")]
    Unfinished(MatchNumber),

    #[error("{} is not empty", .0.display())]
    NotEmpty(PathBuf),

    #[error("there is no entry called `{}`", .0.name)]
    UnknownEntry(Unknown),

    #[error("there is no match {number}")]
    NoSuchMatch { number: MatchNumber, total: u64 },

    #[error("match {number} is not in {}", folder.display())]
    NotPlayed { number: MatchNumber, folder: PathBuf },

    #[error(transparent)]
    Discrepancy(#[from] Discrepancy),

    #[error("match {number}: {why}")]
    InMatch { number: MatchNumber, why: arena_play::Error },

    #[error(transparent)]
    Play(#[from] arena_play::Error),

    #[error(transparent)]
    Library(#[from] arena_library::Error),

    #[error(transparent)]
    Disk(#[from] arena_disk::Error),
}

impl Error {
    /// For `map_err`.
    pub fn in_match(number: MatchNumber) -> impl FnOnce(arena_play::Error) -> Error {
        move |why| Error::InMatch { number, why }
    }
}
