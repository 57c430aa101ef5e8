//! The organiser's own bots, which are the ones that the tournament file lists.

use crate::store::Store;
use crate::{Charter, Name, PersonId, StartError};
use arena_library::{BotFile, Building, Library};
use arena_play::Settings;
use arena_tournament::{Invalid, TournamentFile};
use std::collections::HashMap;

type Result<T> = std::result::Result<T, StartError>;

/// Reads and admits them, so that the organiser hears of a bad one at once. Scripts run on the contest's interpreters.
fn read(file: &TournamentFile, charter: &Charter, sandbox: &Settings) -> Result<Vec<(Name, BotFile)>> {
    let (venue, roll) = (charter.venue()?, file.roll()?);
    let mut library = Library::new(&venue.table, file.pins(), Building::Forbidden);
    let interpreter =
        |language| charter.interpreters.get(&language).cloned().ok_or(arena_library::Error::NoInterpreter(language));
    let (mut bots, mut codes, mut labels) = (Vec::new(), Vec::new(), HashMap::new());
    for (name, origin) in roll.playing.iter().filter(|(name, _)| !roll.forfeiting.contains(name)) {
        if let Some(first) = labels.insert(name.to_lowercase(), origin.to_string()) {
            return Err(StartError::below(Invalid::SameName { name: name.clone(), first, second: origin.to_string() }));
        }
        let file = library.file(origin).map_err(StartError::below)?;
        codes.push(file.code(name, &origin.to_string(), interpreter).map_err(StartError::below)?);
        bots.push((Name::parse(name).map_err(StartError::HouseBot)?, file));
    }
    venue.admit(&codes, sandbox, 0).map_err(StartError::below)?;
    Ok(bots)
}

/// Makes the organiser's bots those of the file.
pub fn enter(file: &TournamentFile, charter: &Charter, store: &Store, sandbox: &Settings) -> Result<()> {
    let (mut listed, taken) = (Vec::new(), store.places_taken()?);
    for (name, file) in read(file, charter, sandbox)? {
        let known = store.bot_called(PersonId::ORGANISER, &name)?;
        let id = known.as_ref().map_or_else(|| store.add_bot(PersonId::ORGANISER, &name), |known| Ok(known.id))?;
        if known.map(|known| store.file(known.version_id)).transpose()?.is_none_or(|kept| kept != file) {
            store.add_version(id, &file, None)?;
        }
        listed.push(id);
    }
    for bot in store.bots_of(PersonId::ORGANISER)?.into_iter().filter(|bot| !listed.contains(&bot.id)) {
        store.withdraw(bot.id)?;
    }
    // They must not make a field that the final cannot play.
    let entries = store.places_taken()?;
    if entries > taken && entries >= charter.terms.least_entries(&charter.game) {
        let venue = charter
            .terms
            .check_field(&charter.game, entries)
            .and_then(|()| charter.terms.venue(&charter.game, entries, arena_play::Guard::new(charter.guard)));
        venue.map_err(|invalid| file.locate(invalid))?;
    }
    Ok(())
}
