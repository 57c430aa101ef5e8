//! A match as one asker may see it. This is the only way that a replay leaves the server.

use super::child::Workshop;
use super::job::{Medium, Shown, Source};
use crate::finale;
use arena_play::{Error, Replay, Result, SeatDetail};
use arena_tournament::Archive;
use arena_web::Logs;
use serde_json::{Value, json};

impl Workshop {
    pub fn show(&mut self, source: Source, own: &[String], medium: Medium) -> Result<Shown> {
        // Nothing here is the asker's doing, and the messages may name paths.
        self.try_to_show(source, own, medium).map_err(|error| Error { is_input: false, ..error })
    }

    fn archive(&mut self) -> Result<&Archive> {
        let open = || Archive::open(&finale::results_in(&self.brief.folder), &self.settings);
        let mut archive = self.archive.take().map_or_else(open, Ok)?;
        archive.guard = archive.guard.max(self.brief.guard);
        Ok(self.archive.insert(archive))
    }

    fn try_to_show(&mut self, source: Source, own: &[String], medium: Medium) -> Result<Shown> {
        let has_own = |replay: &Replay| replay.names.iter().any(|name| own.contains(name));
        let mut replay = match source {
            Source::Ladder(number) => {
                Replay { plugin: self.brief.plugin.clone(), ..Replay::from_bytes(&self.store.replay(number)?)? }
            }
            Source::Final(number) => {
                let archive = self.archive()?;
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
                let page = arena_web::viewer(&replay, &self.game.table(&self.terms.rules, replay.names.len())?, logs)?;
                Shown { title: page.title, bytes: page.body.into() }
            }
            Medium::Json => Shown { title: String::new(), bytes: describe(&replay, own).to_string().into() },
            Medium::File => Shown { title: String::new(), bytes: replay.to_bytes() },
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
