//! A match as the browser gets it: a frame for each turn, so that the viewer needs no rules.

mod catalogue;
mod conduct;
mod pictures;
mod track;

use arena_game_api::{FaultKind, Reply, Seat};
use arena_play::{Playback, Replay, Result, Table, audit};
use base64::prelude::{BASE64_STANDARD, Engine};
use conduct::Conduct;
use pictures::Pictures;
use serde::Serialize;
use track::Track;

/// A match that would pass one of these gets a frame only every few turns.
const MAX_FRAMES: usize = 20_000;
const MAX_SIZE: usize = 16 << 20;
const MAX_EFFORT: usize = 6_000_000;
/// With more seats than this, only the whole picture is filmed.
const MAX_FOGGED_SEATS: usize = 32;
/// The difference of two such scores is exact in JavaScript.
const MAX_SCORE: i64 = 1 << 52;

/// Whether to show what a bot wrote: its log, and the messages and backtraces of its faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logs {
    Shown,
    Hidden,
}

#[derive(Default, Serialize)]
pub struct Film {
    names: Vec<String>,
    /// By frame: the last turn that it shows. Frame 0 is the start.
    turns: Vec<u32>,
    /// How many turns a frame covers.
    stride: usize,
    pictures: Pictures,
    scores: Track<i64>,
    ranks: Track<u32>,
    /// The rest is by seat.
    won: Vec<bool>,
    conduct: Vec<Conduct>,
}

impl Film {
    pub fn of(replay: &Replay, table: &Table, logs: Logs) -> Result<Film> {
        let mut stride = 1;
        loop {
            let mut film = Film { names: told_apart(&replay.names), stride, ..Film::default() };
            replay.absent().iter().for_each(|seat| film.names[seat.index()] += " (forfeited)");
            let Some(overshoot) = film.shoot(replay, table, logs)? else {
                film.add_detail(replay, logs);
                return Ok(film);
            };
            stride = (stride as f64 * overshoot * 1.1).ceil() as usize;
        }
    }

    /// Deflated JSON in base64, which is safe anywhere in a page.
    pub fn packed(&self) -> String {
        let json = serde_json::to_vec(self).expect("plain data");
        BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 5))
    }

    /// Films the match, or gives up and says by what factor it would be too large.
    fn shoot(&mut self, replay: &Replay, table: &Table, logs: Logs) -> Result<Option<f64>> {
        let seats = table.seats;
        let fogged = if table.game.about().fog && seats <= MAX_FOGGED_SEATS { seats } else { 0 };
        let viewers: Vec<_> = [None].into_iter().chain(Seat::all(fogged).map(Some)).collect();
        let mut playback = Playback::start(table, &replay.seed, &replay.record.replies)?;
        let absent = replay.absent();
        let (mut moves, mut turns_waiting) = (0, 0);
        self.conduct.resize_with(seats, Conduct::default);
        self.add_frame(0, &mut playback, &viewers)?;
        while !playback.is_over() {
            let (turn, frame) = (playback.step().turn, self.turns.len());
            playback.advance(|seat, reply| {
                moves += 1;
                if let Reply::Fault(kind) = reply
                    && !absent.contains(&seat)
                {
                    self.conduct[seat.index()].note_fault(frame, kind, seats, || None);
                }
            })?;
            for (seat, why) in &playback.step().fouls.0 {
                let story = || (logs == Logs::Shown).then(|| why.clone());
                self.conduct[seat.index()].note_fault(frame, FaultKind::BadAction, seats, story);
            }
            turns_waiting += usize::from(playback.step().turn > turn);
            if turns_waiting == self.stride || playback.is_over() {
                turns_waiting = 0;
                self.add_frame(turn.max(self.turns[frame - 1]), &mut playback, &viewers)?;
                // A fifth of what is allowed is enough to judge the rest by.
                let (used, done) = (self.share_used(), moves as f64 / replay.record.moves() as f64);
                if !playback.is_over() && used > 0.2 && used > (2.0 * done).min(1.0) {
                    return Ok(Some((used / done).max(1.0)));
                }
            }
        }
        let placings = playback.outcome()?;
        if !placings.iter().eq(replay.record.seats.iter().map(|seat| &seat.placing)) {
            // This names the difference.
            audit::check(&replay.record, table, &replay.seed)?;
        }
        self.won = placings.iter().map(|placing| placing.won).collect();
        Ok(None)
    }

    fn add_frame(&mut self, turn: u32, playback: &mut Playback, viewers: &[Option<Seat>]) -> Result<()> {
        for (reel, viewer) in viewers.iter().enumerate() {
            self.pictures.push(reel, playback.scene(*viewer)?);
        }
        let (scores, ranks): (Vec<_>, Vec<_>) = playback
            .outcome()?
            .iter()
            .map(|placing| (placing.score.clamp(-MAX_SCORE, MAX_SCORE), placing.rank))
            .unzip();
        self.scores.push(&scores);
        self.ranks.push(&ranks);
        self.turns.push(turn);
        Ok(())
    }

    /// How much of the tightest limit is used.
    fn share_used(&self) -> f64 {
        let frames = self.turns.len();
        // Each seat may yet get its fuel or a fault in each frame.
        let size = self.pictures.size() + self.scores.size() + self.ranks.size() + 16 * frames * self.names.len();
        let limits = [(frames, MAX_FRAMES), (size, MAX_SIZE), (self.pictures.effort, MAX_EFFORT)];
        limits.into_iter().map(|(used, most)| used as f64 / most as f64).fold(0.0, f64::max)
    }

    fn add_detail(&mut self, replay: &Replay, logs: Logs) {
        let (seats, has_logs) = (self.names.len(), logs == Logs::Shown);
        for (conduct, detail) in self.conduct.iter_mut().zip(&replay.detail) {
            conduct.note_fuel(&detail.turns, &self.turns);
            conduct.note_reports(&detail.faults, &self.turns, seats, has_logs);
            if has_logs {
                conduct.note_log(detail, &self.turns, seats);
            }
        }
    }
}

/// A bot may sit in several seats, and then each of its names gets the seat's number.
fn told_apart(names: &[String]) -> Vec<String> {
    let is_shared = |name| names.iter().filter(|other| *other == name).count() > 1;
    names
        .iter()
        .zip(0..)
        .map(|(name, seat)| if is_shared(name) { format!("{name} #{seat}") } else { name.clone() })
        .collect()
}
