//! The board and its painters, and what a step does to them.

use arena_game_api::{Seat, choice, record, rules};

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

pub(super) struct Painter {
    pub id: u8,
    pub x: usize,
    pub y: usize,
    pub eliminated_in: Option<u32>,
}

pub struct Paint {
    pub(super) rules: Rules,
    pub(super) size: usize,
    pub(super) board: Vec<u8>,
    /// By seat.
    pub(super) painters: Vec<Painter>,
    /// In ascending id order.
    pub(super) living: Vec<Seat>,
    /// The cells of each colour, blank included.
    area: [i32; 256],
    /// The last round in which somebody stood on each cell, which finds collisions without comparing players.
    visited: Vec<u32>,
    /// Cells that have changed since the view was last shown.
    pub(super) repainted: Vec<(usize, usize)>,
    pub(super) rounds_played: u32,
}

impl Paint {
    /// `starts` holds each seat's id and cell.
    pub(super) fn with_starts(rules: &Rules, starts: impl ExactSizeIterator<Item = (u8, usize, usize)>) -> Paint {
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
    pub(super) fn step_and_paint(&mut self, seat: Seat, step: Move) {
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

    pub(super) fn eliminate(&mut self) {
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

    pub(super) fn score(&self, painter: &Painter) -> i64 {
        self.area[usize::from(painter.id)].into()
    }

    pub(super) fn player(&self, seat: Seat) -> Player {
        let painter = &self.painters[seat.index()];
        Player { id: painter.id.into(), x: painter.x as i32, y: painter.y as i32 }
    }

    pub(super) fn round(&self) -> u32 {
        (self.rounds_played + 1).min(self.rules.rounds)
    }
}
