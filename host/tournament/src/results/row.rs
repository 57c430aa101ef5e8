//! One match as a row of the `matches` table.

use super::Recorded;
use crate::{Fixture, Tournament};
use arena_play::{Digest, Played, Record, SeatResult, Stored};
use std::io::Read as _;
use zstd::zstd_safe::CParameter;

pub type Read<T> = Result<T, Box<dyn std::error::Error>>;

/// Each seat's entry and result.
type Seats = Vec<(usize, SeatResult)>;

/// The first byte of `actions`.
const PLAIN: u8 = 0;
const ZSTD: u8 = 1;
/// Setting up a compressor takes longer than a short match does.
const COMPRESS_FROM: usize = 1_024;
const MAX_ACTIONS: u64 = 512 << 20;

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
    pub fn new(fixture: Fixture, played: Played) -> Finished {
        let seats: Vec<_> = fixture.entries.iter().zip(&played.record.seats).collect();
        let seats = postcard::to_extend(&seats, Vec::with_capacity(64)).expect("plain data");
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

fn unpack(actions: &[u8]) -> Read<Vec<u8>> {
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

/// Reads `number, digest, seats`.
pub fn read_result(row: &rusqlite::Row, tournament: &Tournament) -> Read<(u64, Digest, Seats)> {
    let number = row.get::<_, i64>(0)? as u64;
    let read = || -> Read<_> {
        let seats: Seats = postcard::from_bytes(row.get_ref(2)?.as_bytes()?)?;
        let mut entries: Vec<_> =
            seats.iter().map(|(entry, _)| *entry).filter(|entry| *entry < tournament.entries.len()).collect();
        entries.sort_unstable();
        entries.dedup();
        if seats.len() != tournament.seats() || entries.len() != seats.len() {
            return Err("its seats are not this tournament's".into());
        }
        Ok((number, Digest(row.get(1)?), seats))
    };
    read().map_err(|why| format!("match {number}: its result is damaged: {why}").into())
}

/// Reads `number, digest, seats, actions`.
pub fn read(row: &rusqlite::Row, tournament: &Tournament) -> Read<Recorded> {
    let (number, digest, seats) = read_result(row, tournament)?;
    let replies =
        unpack(row.get_ref(3)?.as_bytes()?).map_err(|why| format!("match {number}: its actions are damaged: {why}"))?;
    let (entries, seats) = seats.into_iter().unzip();
    Ok(Recorded { number, digest, entries, record: Record { seats, replies } })
}
