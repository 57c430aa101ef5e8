//! One match as a row of the `matches` table.

use super::Facts;
use super::database::RowResult;
use crate::{EntryIndex, Fixture, MatchNumber};
use arena_game_api::Seat;
use arena_play::{Change, Digest, Played, Record, SeatResult, Stored};
use std::io::Read;
use zstd::zstd_safe::CParameter;

/// The first byte of `actions`.
const PLAIN: u8 = 0;
const ZSTD: u8 = 1;
/// Setting up a compressor takes longer than a short match does.
const COMPRESS_FROM: usize = 1_024;
const MAX_ACTIONS: u64 = 512 << 20;

/// A stored match, but for its actions.
pub struct MatchResult {
    pub number: MatchNumber,
    pub digest: Digest,
    /// Each seat's entry and result.
    pub seats: Vec<(EntryIndex, SeatResult)>,
    /// The seats whose entries had forfeited.
    pub absent: Vec<Seat>,
}

/// A stored match, whole.
pub struct Recorded {
    pub digest: Digest,
    /// By seat.
    pub entries: Vec<EntryIndex>,
    pub absent: Vec<Seat>,
    pub record: Record,
}

impl MatchResult {
    pub fn absentees(&self) -> impl Iterator<Item = EntryIndex> {
        self.absent.iter().map(|seat| self.seats[seat.index()].0)
    }

    pub fn present(&self) -> impl Iterator<Item = EntryIndex> {
        let seated = Seat::all(self.seats.len()).zip(&self.seats);
        seated.filter(|(seat, _)| !self.absent.contains(seat)).map(|(_, (entry, _))| *entry)
    }
}

/// A match that is ready to be written. Workers make these, so that the writer does little.
pub struct Finished {
    pub fixture: Fixture,
    pub digest: Digest,
    pub seats: Vec<u8>,
    pub actions: Vec<u8>,
    /// By seat.
    pub storage: Vec<Stored>,
}

impl Finished {
    pub fn new(fixture: Fixture, absent: &[Seat], played: Played) -> Finished {
        let seats: Vec<_> = fixture.entries.iter().zip(&played.record.seats).collect();
        let mut seats = postcard::to_extend(&seats, Vec::with_capacity(64)).expect("plain data");
        seats.extend(absent.iter().map(|seat| seat.0));
        Finished {
            fixture,
            digest: played.digest,
            seats,
            actions: pack(&played.record.replies),
            storage: played.storage,
        }
    }

    pub fn size(&self) -> usize {
        let values = self.storage.iter().flat_map(|stored| &stored.changes).filter_map(|(_, value)| value.as_ref());
        256 + self.seats.len() + self.actions.len() + values.map(|value| value.len()).sum::<usize>()
    }
}

/// About how many bytes a match adds to a folder: for itself, and for each seat's changes to storage.
pub fn stored_sizes(played: &Played) -> (usize, Vec<usize>) {
    const FOR_A_ROW: usize = 48;
    const FOR_A_SEAT: usize = 24;
    // A key is in the table's index too.
    let of_change = |(key, value): &Change| FOR_A_ROW + 2 * key.len() + value.as_ref().map_or(0, |value| value.len());
    let of_seats = played.storage.iter().map(|stored| stored.changes.iter().map(of_change).sum());
    (FOR_A_ROW + FOR_A_SEAT * played.storage.len() + pack(&played.record.replies).len(), of_seats.collect())
}

fn pack(replies: &[u8]) -> Vec<u8> {
    let compress = || {
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        // Replies come from a small alphabet and seldom repeat at length, so entropy coding is where the gain is.
        compressor.set_parameter(CParameter::MinMatch(7))?;
        compressor.compress(replies)
    };
    match (replies.len() >= COMPRESS_FROM).then(compress) {
        Some(Ok(compressed)) => [&[ZSTD], compressed.as_slice()].concat(),
        _ => [&[PLAIN], replies].concat(),
    }
}

fn unpack(actions: &[u8]) -> RowResult<Vec<u8>> {
    let mut replies = Vec::new();
    match actions.split_first() {
        Some((&PLAIN, plain)) => replies.extend_from_slice(plain),
        Some((&ZSTD, compressed)) => {
            _ = zstd::Decoder::with_buffer(compressed)?.take(MAX_ACTIONS).read_to_end(&mut replies)?
        }
        _ => return Err("unknown encoding".into()),
    }
    Ok(replies)
}

/// Reads `number`.
pub fn read_number(row: &rusqlite::Row) -> RowResult<MatchNumber> {
    Ok(MatchNumber(row.get::<_, i64>(0)? as u64))
}

/// Reads `number, digest, seats`.
pub fn read_result(row: &rusqlite::Row, facts: &Facts) -> RowResult<MatchResult> {
    let number = read_number(row)?;
    let read = || -> RowResult<_> {
        let (seats, absent): (Vec<(EntryIndex, SeatResult)>, _) =
            postcard::take_from_bytes(row.get_ref(2)?.as_bytes()?)?;
        let mut entries: Vec<_> = seats.iter().map(|(entry, _)| *entry).collect();
        entries.sort_unstable();
        entries.dedup();
        entries.retain(|entry| entry.0 < facts.tournament.entries.len());
        if seats.len() != facts.tournament.seats() || entries.len() != seats.len() {
            return Err("its seats are not this tournament's".into());
        }
        let has_forfeited =
            |seat: &u8| seats.get(usize::from(*seat)).is_some_and(|(entry, _)| facts.forfeits.contains_key(entry));
        if !absent.is_sorted_by(|a, b| a < b) || !absent.iter().all(has_forfeited) {
            return Err("it was played without an entry that has no forfeit".into());
        }
        Ok(MatchResult {
            number,
            digest: Digest(row.get(1)?),
            seats,
            absent: absent.iter().copied().map(Seat).collect(),
        })
    };
    read().map_err(|why| format!("match {number}: its result is damaged: {why}").into())
}

/// Reads `number, digest, seats, actions`.
pub fn read(row: &rusqlite::Row, facts: &Facts) -> RowResult<Recorded> {
    let MatchResult { number, digest, seats, absent } = read_result(row, facts)?;
    let replies =
        unpack(row.get_ref(3)?.as_bytes()?).map_err(|why| format!("match {number}: its actions are damaged: {why}"))?;
    let (entries, seats) = seats.into_iter().unzip();
    Ok(Recorded { digest, entries, absent, record: Record { seats, replies } })
}
