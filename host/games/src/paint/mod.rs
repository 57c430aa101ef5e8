//! Paint: players walk a square board and colour the cells that they stand on. See `docs/games/paint.md`.

mod scene;
#[cfg(test)]
mod tests;

use arena_game_api::{
    About, Declaration, Fouls, Game, Grid, List, One, Page, Placing, Random, RankBy, Reply, Scene, Seat, choice,
    record, rules,
};

const FIRST_ELIMINATION_ROUND: u32 = 5;
const BLANK: u8 = 0;

rules! {
    pub struct Rules {
        /// How many rounds are played.
        rounds: u32 = 2000,
        /// Score as the original contest's controller did: 0 cells does not eliminate, and an eliminated player's
        /// cell can deny everyone the win.
        reference_scoring: bool = false,
    }
}

choice! {
    /// A step. One that would leave the board is a wait.
    pub enum Move {
        /// Towards y - 1.
        Up,
        /// Towards y + 1.
        Down,
        /// Towards x - 1.
        Left,
        /// Towards x + 1.
        Right,
        /// Stay, and paint the same cell again.
        Wait,
    }
}

record! {
    /// A living player.
    pub struct Player {
        /// From 1. It is also the player's colour.
        id: i32,
        x: i32,
        y: i32,
    }
}

#[derive(Clone, Copy)]
pub struct View {
    me: One<Player>,
    round: One<i32>,
    rounds: One<i32>,
    players: List<Player>,
    board: Grid<u8>,
}

struct Painter {
    id: u8,
    x: usize,
    y: usize,
    eliminated_in: Option<u32>,
}

pub struct Paint {
    rules: Rules,
    size: usize,
    board: Vec<u8>,
    /// By seat.
    painters: Vec<Painter>,
    /// In ascending id order.
    living: Vec<Seat>,
    /// The cells of each colour, blank included.
    area: [i32; 256],
    /// The last round in which somebody stood on each cell, which finds collisions without comparing players.
    visited: Vec<u32>,
    /// Cells that have changed since the view was last shown.
    repainted: Vec<(usize, usize)>,
    rounds_played: u32,
}

impl Paint {
    /// `starts` holds each seat's id and cell.
    fn with_starts(rules: &Rules, starts: impl ExactSizeIterator<Item = (u8, usize, usize)>) -> Paint {
        let size = 3 * starts.len();
        let painters: Vec<_> = starts.map(|(id, x, y)| Painter { id, x, y, eliminated_in: None }).collect();
        let mut living: Vec<_> = Seat::all(painters.len()).collect();
        living.sort_by_key(|seat| painters[seat.index()].id);
        let mut game = Paint {
            rules: rules.clone(),
            size,
            board: vec![BLANK; size * size],
            painters,
            living,
            area: [0; 256],
            visited: vec![0; size * size],
            repainted: Vec::new(),
            rounds_played: 0,
        };
        for seat in 0..game.painters.len() {
            let Painter { id, x, y, .. } = game.painters[seat];
            game.colour(x, y, id);
        }
        game
    }

    #[inline]
    fn colour(&mut self, x: usize, y: usize, colour: u8) {
        let old = std::mem::replace(&mut self.board[y * self.size + x], colour);
        self.area[usize::from(old)] -= 1;
        self.area[usize::from(colour)] += 1;
        self.repainted.push((x, y));
    }

    #[inline]
    fn step_and_paint(&mut self, seat: Seat, step: Move) {
        // Tables, not branches: moves are unpredictable, and this is the host's share of every one.
        let (dx, dy) = [(0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)][step as usize];
        let last = self.size - 1;
        let painter = &mut self.painters[seat.index()];
        painter.x = painter.x.saturating_add_signed(dx).min(last);
        painter.y = painter.y.saturating_add_signed(dy).min(last);
        let Painter { id, x, y, .. } = *painter;
        let cell = y * self.size + x;
        let old = self.board[cell];
        let reaction = usize::from(old != BLANK) * usize::from(id.abs_diff(old) % 3);
        // Whoever comes second blanks the cell, which is what step 2 of the round would do.
        let collides = std::mem::replace(&mut self.visited[cell], self.rounds_played) == self.rounds_played;
        self.colour(x, y, if collides { BLANK } else { [id, BLANK, old][reaction] });
    }

    fn eliminate(&mut self) {
        let Paint { living, painters, area, rules, rounds_played, .. } = self;
        living.retain(|seat| {
            let painter = &mut painters[seat.index()];
            let score = area[usize::from(painter.id)];
            let out = score == 1 || (score == 0 && !rules.reference_scoring);
            if out {
                painter.eliminated_in = Some(*rounds_played);
            }
            !out
        });
    }

    fn score(&self, painter: &Painter) -> i64 {
        self.area[usize::from(painter.id)].into()
    }

    fn player(&self, seat: Seat) -> Player {
        let painter = &self.painters[seat.index()];
        Player { id: painter.id.into(), x: painter.x as i32, y: painter.y as i32 }
    }

    fn round(&self) -> u32 {
        (self.rounds_played + 1).min(self.rules.rounds)
    }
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
        crate::check_rounds(rules.rounds)?;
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
