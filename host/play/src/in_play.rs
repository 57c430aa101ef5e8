//! What the players of one match share while it is played.

use crate::doors::stdio::Translator;
use crate::{Detail, Guard, MatchSeed, Table};
use arena_game_api::{Broken, Referee, Seat, Step};

pub struct InPlay<'a> {
    pub table: &'a Table,
    pub seed: MatchSeed,
    pub guard: Guard,
    pub referee: Box<dyn Referee + 'a>,
    pub step: Step,
    /// How many steps have been played.
    pub steps: u64,
    pub replies: Vec<u8>,
    pub translator: Translator<'a>,
    pub detail: Option<&'a mut Detail>,
}

impl<'a> InPlay<'a> {
    pub fn start(
        table: &'a Table,
        seed: MatchSeed,
        guard: Guard,
        detail: Option<&'a mut Detail>,
    ) -> Result<InPlay<'a>, Broken> {
        Ok(InPlay {
            table,
            seed,
            guard,
            referee: table.setup.start(seed.for_game())?,
            step: Step::new(table.schema(), table.seats),
            steps: 0,
            replies: Vec::with_capacity(256),
            translator: Translator::new(table),
            detail,
        })
    }

    /// Writes what a stdin/stdout bot is about to read. `first` is set if its program has just started.
    pub fn prepare_input(&mut self, seat: Seat, first: bool) -> Result<&[u8], Broken> {
        self.translator.prepare(&mut *self.referee, &self.step.views, seat, self.steps, first)
    }

    /// Adds this step's view to the detail, if the seat whose views are wanted is acting.
    pub fn collect_view(&mut self) -> Result<(), Broken> {
        if let Some(detail) = &mut self.detail
            && let Some(seat) = detail.views_of.filter(|seat| self.step.acting.contains(seat))
        {
            let first = detail.views.is_empty();
            let input = self.translator.prepare(&mut *self.referee, &self.step.views, seat, self.steps, first)?;
            detail.views.extend_from_slice(input);
        }
        Ok(())
    }
}
