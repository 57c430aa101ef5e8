//! Paint: players walk a square board and colour the cells that they stand on. See `docs/games/paint.md`.

mod scene;
mod state;
#[cfg(test)]
mod tests;

pub use state::{Move, Paint, Player, Rules};

use arena_game_api::{
    About, Declaration, Fouls, Game, Grid, List, One, Page, Placing, Random, RankBy, Reply, Scene, Seat,
};
use state::Painter;

const FIRST_ELIMINATION_ROUND: u32 = 5;

#[derive(Clone, Copy)]
pub struct View {
    me: One<Player>,
    round: One<i32>,
    rounds: One<i32>,
    players: List<Player>,
    board: Grid<u8>,
}

impl Game for Paint {
    type Rules = Rules;
    type View = View;
    type Action = Move;

    fn about() -> About {
        let summary = "Walk a board and colour the cells that you stand on. The largest area wins.";
        About { rank_by: RankBy::Wins, ..About::new("paint", summary, 2..=255) }
    }

    fn declare(rules: &Rules, seats: usize, view: &mut Declaration) -> Result<View, String> {
        crate::rounds::check(rules.rounds)?;
        Ok(View {
            me: view.own().one("me", "You."),
            round: view.shared().one("round", "This round, from 1."),
            rounds: view.shared().one("rounds", "The last round."),
            players: view.shared().list("players", "Every living player, you included, in ascending id order.", seats),
            board: view.shared().grid("board", "Each cell is 0 (blank) or its owner's id.", 3 * seats, 3 * seats),
        })
    }

    fn start(rules: &Rules, seats: usize, mut random: Random) -> Paint {
        let mut shuffled = |count: usize| {
            let mut numbers: Vec<usize> = (0..count).collect();
            random.shuffle(&mut numbers);
            numbers
        };
        // Columns and rows drawn without replacement are uniform over the cells that share neither with a start.
        let (ids, columns, rows) = (shuffled(seats), shuffled(3 * seats), shuffled(3 * seats));
        Paint::with_starts(rules, ids.into_iter().map(|id| (id as u8 + 1, columns[id], rows[id])))
    }

    fn next_turn(&mut self, acting: &mut Vec<Seat>) -> u32 {
        if self.rounds_played < self.rules.rounds {
            acting.extend_from_slice(&self.living);
        }
        self.round()
    }

    fn show(&mut self, view: &View, shared: &mut Page) {
        shared.set(view.round, self.round() as i32);
        shared.set(view.rounds, self.rules.rounds as i32);
        shared.fill(view.players, self.living.iter().map(|&seat| self.player(seat)));
        for (x, y) in self.repainted.drain(..) {
            shared.put_at(view.board, x, y, self.board[y * self.size + x]);
        }
    }

    fn show_seat(&self, view: &View, seat: Seat, own: &mut Page) {
        own.set(view.me, self.player(seat));
    }

    fn apply(&mut self, replies: &[(Seat, Reply<Move>)], _: &mut Fouls) {
        self.rounds_played += 1;
        for (seat, reply) in replies {
            self.step_and_paint(*seat, reply.action().copied().unwrap_or(Move::Wait));
        }
        if self.rounds_played >= FIRST_ELIMINATION_ROUND {
            self.eliminate();
        }
    }

    fn outcome(&self) -> Vec<Placing> {
        // The living rank by area. Below them, whoever lasted longer did better.
        let merit = |painter: &Painter| match painter.eliminated_in {
            None => (true, self.score(painter)),
            Some(round) => (false, round.into()),
        };
        let merits: Vec<_> = self.painters.iter().map(merit).collect();
        let highest = self.painters.iter().map(|painter| self.score(painter)).max();
        let placing = |(painter, rank): (&Painter, u32)| {
            let score = self.score(painter);
            let leads = if self.rules.reference_scoring { Some(score) == highest } else { rank == 1 };
            Placing { score, rank, won: leads && painter.eliminated_in.is_none() }
        };
        self.painters.iter().zip(Placing::ranks(&merits)).map(placing).collect()
    }

    fn scene(&self, _viewer: Option<Seat>) -> Scene {
        scene::draw(self)
    }

    fn public_number(&self, seat: Seat) -> usize {
        usize::from(self.painters[seat.index()].id) - 1
    }
}
