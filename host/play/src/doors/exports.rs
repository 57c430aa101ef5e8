//! The fast door: the view is kept up to date in a block of the bot's own memory, and the host calls it.

use super::Answered;
use arena_game_api::{FaultKind, Fuel, Page, Seat, Views, replies};
use arena_sandbox::{Allowance, Export, Program, Reactor, SharedServices, Stop};
use std::ops::Range;

pub const BLOCK: &str = "arena_block";
pub const TURN: &str = "arena_turn";
pub const FINISH: &str = "arena_finish";

/// The first word of an action that the bot has not written.
const UNWRITTEN: i32 = i32::MIN;

pub struct ExportsDoor {
    reactor: Reactor,
    turn: Export<(u32, u32, u32), ()>,
    /// Addresses in the bot's memory. What is written every turn is adjacent, to share cache lines.
    action: Range<usize>,
    own: Range<usize>,
    shared: Range<usize>,
    ranks: Range<usize>,
    /// How much of the shared page's log the bot has been sent.
    seen: Option<u64>,
}

impl ExportsDoor {
    pub fn open(
        program: &Program,
        services: &SharedServices,
        allowance: Allowance,
        views: &Views,
        action_size: usize,
    ) -> Result<(ExportsDoor, Fuel), Stop> {
        let sizes = [action_size, views.own[0].bytes().len(), views.shared.bytes().len(), 4 * views.own.len()];
        let size: usize = sizes.iter().sum();
        let mut reactor = Reactor::start(program, services, allowance)?;
        let lend = reactor.export::<u32, u32>(BLOCK)?;
        let mut end = reactor.call(&lend, size as u32)? as usize;
        let spent = reactor.end()?;
        if !end.is_multiple_of(4) || end + size > reactor.memory().len() {
            let message =
                format!("`{BLOCK}` returned {end}, which is not an aligned block of {size} bytes in its memory");
            return Err(Stop::fault(FaultKind::Trap, message));
        }
        let [action, own, shared, ranks] = sizes.map(|size| {
            end += size;
            end - size..end
        });
        Ok((ExportsDoor { turn: reactor.export(TURN)?, reactor, action, own, shared, ranks, seen: None }, spent))
    }

    #[inline(always)]
    fn show(&mut self, views: &Views, seat: Seat) -> &mut [u8] {
        let memory = self.reactor.memory();
        // An own page has no log, so any copy of it that exists is up to date but for its start.
        views.of(seat).update(&mut memory[self.own.clone()], self.seen.map(|_| 0));
        self.seen = Some(views.shared.update(&mut memory[self.shared.clone()], self.seen));
        memory
    }

    #[inline]
    pub fn ask(
        &mut self,
        views: &Views,
        seat: Seat,
        allowance: Allowance,
        replies: &mut Vec<u8>,
    ) -> Result<Answered, Stop> {
        let action = self.action.clone();
        if let Some((first, rest)) = self.show(views, seat)[action.clone()].as_chunks_mut().0.split_first_mut() {
            *first = UNWRITTEN.to_le_bytes();
            if !rest.is_empty() {
                rest.fill([0; 4]);
            }
        }
        self.reactor.begin(allowance);
        self.reactor.call(&self.turn, (self.shared.start as u32, self.own.start as u32, action.start as u32))?;
        let spent = self.reactor.end()?;
        let called_host = self.reactor.take_called();
        let words = self.reactor.memory()[action].as_chunks().0.iter().copied().map(i32::from_le_bytes);
        if words.clone().next() == Some(UNWRITTEN) {
            return Ok(Answered { spent, called_host, nonsense: Some("it returned without writing an action".into()) });
        }
        replies::put_action(replies, words);
        Ok(Answered { spent, called_host, nonsense: None })
    }

    /// `ranks` is in the order of the game's public numbers.
    pub fn finish(
        &mut self,
        views: &Views,
        seat: Seat,
        ranks: &[u32],
        rank: u32,
        allowance: Allowance,
    ) -> Result<Fuel, Stop> {
        let place = self.ranks.clone();
        for (word, rank) in self.show(views, seat)[place].as_chunks_mut().0.iter_mut().zip(ranks) {
            *word = rank.to_le_bytes();
        }
        let finish = self.reactor.export::<_, ()>(FINISH)?;
        let [shared, own, ranks_at] = [&self.shared, &self.own, &self.ranks].map(|part| part.start as u32);
        self.reactor.begin(allowance);
        self.reactor.call(&finish, (shared, own, ranks_at, ranks.len() as u32, rank))?;
        self.reactor.end()
    }

    /// Whether the bot's copy differs from the view that it was just shown.
    pub fn has_altered(&mut self, views: &Views, seat: Seat) -> bool {
        let memory = self.reactor.memory();
        let differs = |place: &Range<usize>, page: &Page| memory[place.clone()] != *page.bytes();
        differs(&self.own, views.of(seat)) || differs(&self.shared, &views.shared)
    }
}
