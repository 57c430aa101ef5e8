//! Those who have signed up, and the organiser.

use super::Store;
use crate::{Error, Name, Person, PersonId, Result, Token};
use rusqlite::Row;

/// Names that would lend an entrant the organiser's authority.
const RESERVED: [&str; 5] = ["house", "organiser", "organizer", "admin", "arena"];

fn read_person(row: &Row) -> rusqlite::Result<Person> {
    Ok(Person { id: row.get(0)?, name: row.get(1)?, banned: row.get(2)? })
}

impl Store {
    /// Everyone but the organiser.
    pub fn entrants(&self) -> Result<Vec<Person>> {
        self.all("SELECT id, name, banned FROM people WHERE id > 0 ORDER BY name", [], read_person)
    }

    pub fn person(&self, id: PersonId) -> Result<Option<Person>> {
        self.one("SELECT id, name, banned FROM people WHERE id = ?", [id], read_person)
    }

    pub fn holder_of(&self, token: &Token) -> Result<Option<Person>> {
        self.one("SELECT id, name, banned FROM people WHERE token_hash = ?", [token.hash().0], read_person)
    }

    pub(crate) fn sign_up(&self, name: &Name, most: u32) -> Result<(PersonId, Token)> {
        let (name, people) = (name.as_str(), self.entrants()?);
        let mut taken = people.iter().map(|person| person.name.as_str()).chain(RESERVED);
        if taken.any(|other| other.eq_ignore_ascii_case(name)) {
            return Err(Error::NameTaken(name.into()));
        }
        if people.iter().filter(|person| !person.banned).count() >= most as usize {
            return Err(Error::TooManyPeople(most));
        }
        let token = Token::generate()?;
        let id = self.insert("INSERT INTO people (name, token_hash) VALUES (?, ?)", (name, token.hash().0))?;
        Ok((PersonId(id), token))
    }

    pub(crate) fn appoint_organiser(&self) -> Result<Token> {
        self.run(
            "INSERT OR IGNORE INTO people (id, name, token_hash) VALUES (?, 'house', x'')",
            [PersonId::ORGANISER],
        )?;
        self.reset_token(PersonId::ORGANISER)
    }

    pub(crate) fn reset_token(&self, id: PersonId) -> Result<Token> {
        let token = Token::generate()?;
        self.run("UPDATE people SET token_hash = ? WHERE id = ?", (token.hash().0, id))?;
        Ok(token)
    }

    pub(crate) fn set_banned(&self, id: PersonId, banned: bool) -> Result<()> {
        self.run("UPDATE people SET banned = ? WHERE id = ?", (banned, id))
    }
}
