//! Those who have signed up, and the organiser.

use super::{PersonId, Store};
use crate::name::Name;
use crate::refusal::{Refusal, Result};
use crate::token::Token;
use rusqlite::Row;
use serde::Serialize;

/// Names that would lend an entrant the organiser's authority.
const RESERVED: [&str; 5] = ["house", "organiser", "organizer", "admin", "arena"];

impl PersonId {
    /// The organiser is called `house`, and owns the bots that the tournament file lists.
    pub const ORGANISER: PersonId = PersonId(0);
}

#[derive(Clone, Debug, Serialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    pub banned: bool,
}

impl Person {
    pub fn is_organiser(&self) -> bool {
        self.id == PersonId::ORGANISER
    }

    /// Whether they may see the modules, logs and storage of `owner`.
    pub fn is_privy_to(&self, owner: PersonId) -> bool {
        self.is_organiser() || (self.id == owner && !self.banned)
    }

    fn read(row: &Row) -> rusqlite::Result<Person> {
        Ok(Person { id: row.get(0)?, name: row.get(1)?, banned: row.get(2)? })
    }
}

impl Store {
    /// Everyone but the organiser.
    pub fn contestants(&self) -> Result<Vec<Person>> {
        self.all("SELECT id, name, banned FROM people WHERE id > 0 ORDER BY name", [], Person::read)
    }

    pub fn person(&self, id: PersonId) -> Result<Option<Person>> {
        self.one("SELECT id, name, banned FROM people WHERE id = ?", [id], Person::read)
    }

    pub fn holder_of(&self, token: &Token) -> Result<Option<Person>> {
        self.one("SELECT id, name, banned FROM people WHERE token_hash = ?", [token.hash().0], Person::read)
    }

    pub fn sign_up(&self, name: &Name, most: u32) -> Result<(PersonId, Token)> {
        let (name, people) = (name.as_str(), self.contestants()?);
        let mut taken = people.iter().map(|person| person.name.as_str()).chain(RESERVED);
        if taken.any(|other| other.eq_ignore_ascii_case(name)) {
            return Err(Refusal::conflict(format!("the name `{name}` is taken"), "choose another"));
        }
        if people.iter().filter(|person| !person.banned).count() >= most as usize {
            return Err(Refusal::conflict(format!("the contest has its {most} people"), "ask the organiser for room"));
        }
        let token = Token::generate()?;
        let id = self.insert("INSERT INTO people (name, token_hash) VALUES (?, ?)", (name, token.hash().0))?;
        Ok((PersonId(id), token))
    }

    pub fn appoint_organiser(&self) -> Result<Token> {
        self.run(
            "INSERT OR IGNORE INTO people (id, name, token_hash) VALUES (?, 'house', x'')",
            [PersonId::ORGANISER],
        )?;
        self.reset_token(PersonId::ORGANISER)
    }

    pub fn reset_token(&self, id: PersonId) -> Result<Token> {
        let token = Token::generate()?;
        self.run("UPDATE people SET token_hash = ? WHERE id = ?", (token.hash().0, id))?;
        Ok(token)
    }

    pub fn set_banned(&self, id: PersonId, banned: bool) -> Result<()> {
        self.run("UPDATE people SET banned = ? WHERE id = ?", (banned, id))
    }
}
