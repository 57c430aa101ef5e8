//! The door for any WASI command: the view is text on standard input, and the action is text on standard output.

use super::Answered;
use crate::Table;
use arena_game_api::json::{ViewWriter, read_action};
use arena_game_api::{Broken, Referee, Seat, Views, replies};
use arena_sandbox::{Allowance, Command, Stop};

/// Turns views into text and text into replies, for all of a match's seats.
pub struct Translator<'a> {
    table: &'a Table,
    /// Made when first needed, as most matches have no use for it.
    json: Option<ViewWriter<'a>>,
    input: Vec<u8>,
    reply: Vec<u8>,
    words: Vec<i32>,
}

impl<'a> Translator<'a> {
    pub fn new(table: &'a Table) -> Translator<'a> {
        Translator { table, json: None, input: Vec::new(), reply: Vec::new(), words: Vec::new() }
    }

    /// Writes a seat's input for the next [`ask`](Self::ask). `step` counts the match's steps.
    pub fn prepare(
        &mut self,
        referee: &mut dyn Referee,
        views: &Views,
        seat: Seat,
        step: u64,
        first: bool,
    ) -> Result<&[u8], Broken> {
        self.input.clear();
        if self.speaks_json() {
            self.json.get_or_insert_with(|| ViewWriter::new(self.table.schema())).write(
                views,
                seat,
                step,
                &mut self.input,
            );
        } else {
            referee.input(seat, first, &mut self.input)?;
        }
        Ok(&self.input)
    }

    pub fn ask(
        &mut self,
        command: &mut Command,
        allowance: Allowance,
        replies: &mut Vec<u8>,
    ) -> Result<Answered, Stop> {
        self.reply.clear();
        let spent = command.exchange(&mut self.input, allowance, &mut self.reply)?;
        let mut nonsense = None;
        if self.speaks_json() {
            match command.read_reply(|| read_action(&self.table.schema().action, &self.reply, &mut self.words))? {
                Ok(()) => replies::put_action(replies, self.words.iter().copied()),
                Err(why) => nonsense = Some(why.into()),
            }
        } else {
            replies::put_text(replies, &self.reply);
        }
        Ok(Answered { spent, called_host: true, nonsense })
    }

    fn speaks_json(&self) -> bool {
        self.table.game.about().reply_lines.is_none()
    }
}
