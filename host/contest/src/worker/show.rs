//! A match as one asker may see it. This is the only way that a replay leaves the contest.

use super::job::{Medium, Recording, Shown};
use super::workshop::{Attempt, Workshop};
use arena_play::{Blob, Replay, SeatDetail};
use arena_tournament::Archive;
use arena_web::Logs;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Projector {
    /// The final, once a match of it has been asked for. By then it cannot change.
    archive: Option<Archive>,
}

impl Projector {
    pub fn show(
        &mut self,
        workshop: &Workshop,
        recording: Recording,
        own: &[String],
        medium: Medium,
    ) -> Attempt<Shown> {
        let has_own = |replay: &Replay| replay.names.iter().any(|name| own.contains(name));
        let mut replay = match recording {
            Recording::Replay(file) => {
                Replay { plugin: workshop.venue.table.game.plugin.clone(), ..Replay::read(&*file)? }
            }
            Recording::Results(folder, number) => {
                let open = || {
                    Archive::open(&folder, &workshop.settings, Archive::USUAL_GUARD.max(workshop.venue.guard.grace()))
                };
                let archive = self.archive.take().map_or_else(open, Ok)?;
                let archive = self.archive.insert(archive);
                let bare = archive.replay(number, false)?;
                if has_own(&bare) { archive.replay(number, true)? } else { bare }
            }
        };
        let logs = if has_own(&replay) { Logs::Shown } else { Logs::Hidden };
        match logs {
            Logs::Hidden => replay.detail.clear(),
            Logs::Shown => (replay.detail.iter_mut().zip(&replay.names))
                .filter(|(_, name)| !own.contains(name))
                .for_each(|(detail, _)| *detail = SeatDetail::default()),
        }
        Ok(match medium {
            Medium::Page => {
                let page = arena_web::viewer(&replay, &workshop.venue.for_seats(replay.names.len())?.table, logs)?;
                Shown { title: page.title, bytes: Blob::new(page.body.into_bytes()) }
            }
            Medium::Json => {
                Shown { title: String::new(), bytes: Blob::new(describe(&replay, own).to_string().into_bytes()) }
            }
            Medium::File => Shown { title: String::new(), bytes: Blob::new(replay.to_bytes()) },
        })
    }
}

fn describe(replay: &Replay, own: &[String]) -> Value {
    let seat = |(seat, (name, result)): (usize, (&String, &arena_play::SeatResult))| {
        let detail = replay.detail.get(seat).filter(|_| own.contains(name));
        json!({
            "bot": name,
            "rank": result.placing.rank,
            "score": result.placing.score,
            "fuel": result.fuel,
            "faults": result.fault_count(),
            "log": detail.map(|detail| String::from_utf8_lossy(&detail.log)),
            "fault_reports": detail.map(|detail| &detail.faults),
        })
    };
    let seats: Vec<_> = replay.names.iter().zip(&replay.record.seats).enumerate().map(seat).collect();
    json!({ "digest": replay.digest, "moves": replay.record.moves(), "seats": seats })
}
