//! One part of a tournament that is split between machines.

use crate::stage::Stage;
use crate::{Error, Lane, MatchNumber, Result, Terms};
use arena_play::StorageScope;

/// A split is refused if one shard would get more than this many times the matches of another.
const MOST_UNEVEN: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Where storage lasts, a lane cannot be split, so the shards are as even as the lanes are. Every stage of a
    /// tournament fills its lanes alike.
    pub(crate) fn check(self, terms: &Terms, stage: &Stage) -> Result<()> {
        if terms.conditions.storage == StorageScope::Match {
            return Ok(());
        }
        if terms.lanes < self.count {
            return Err(Error::TooFewLanes { shards: self.count, lanes: terms.lanes });
        }
        let mut sizes = vec![0; self.count as usize];
        Lane::all(stage.lanes).for_each(|lane| sizes[(lane.0 % self.count) as usize] += stage.size_of(lane));
        sizes.sort_unstable();
        let (least, most) = (sizes[0], sizes[sizes.len() - 1]);
        if most > MOST_UNEVEN * least {
            let matches_needed = stage.matches_to_fill(self.count);
            return Err(Error::UnevenShards { shards: self.count, least, most, matches_needed });
        }
        Ok(())
    }

    pub(crate) fn has(self, terms: &Terms, lane: Lane, number: MatchNumber) -> bool {
        let unit = if terms.conditions.storage == StorageScope::Match { number.0 } else { lane.0.into() };
        unit % u64::from(self.count) == u64::from(self.index)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        parse().filter(|shard| shard.index < shard.count).ok_or("expected I/N, with I from 0 to N - 1")
    }
}
