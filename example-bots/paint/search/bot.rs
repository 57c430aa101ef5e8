//! Searches every short path for the richest. Where there is nothing to gain, it floods outwards for a cell to head for.
// arena: stack = 4KiB
#![cfg_attr(target_family = "wasm", no_std)]

mod arena;
use arena::*;

const STEPS: [(Move, i32, i32); 4] = [(Move::Up, 0, -1), (Move::Down, 0, 1), (Move::Left, -1, 0), (Move::Right, 1, 0)];
/// No path this short can cross itself without turning back, so the search need not remember where it has been.
const DEPTH: u32 = 3;
const FLOOD_RADIUS: i32 = 24;
const TAKE: i32 = 4;

struct Search {
    /// What stepping on each colour is worth.
    worth: [i8; 256],
    goal: Option<(i32, i32)>,
}

impl Default for Search {
    fn default() -> Search {
        Search { worth: [0; 256], goal: None }
    }
}

impl Bot for Search {
    fn turn(&mut self, view: &View) -> Move {
        let Player { id, x, y } = view.me;
        if self.worth[0] == 0 {
            self.worth = core::array::from_fn(|owner| worth(id, owner as i32) as i8);
        }
        let first = random::below(4) as usize;
        let (mut best, mut richest) = (Move::Wait, 0);
        for heading in (first..first + 4).map(|heading| heading % 4) {
            let gain = self.gain(view, (x, y), heading, DEPTH);
            if gain > richest {
                (best, richest) = (STEPS[heading].0, gain);
            }
        }
        if richest > 0 { best } else { self.travel(view) }
    }
}

fn worth(me: i32, owner: i32) -> i32 {
    match (owner, me.abs_diff(owner) % 3) {
        (0, _) => TAKE,
        _ if owner == me => 0,
        (_, 0) => TAKE + 1,
        (_, 1) => 1,
        _ => 0,
    }
}

impl Search {
    fn worth_at(&self, view: &View, (x, y): (i32, i32)) -> Option<i32> {
        view.board.get(x, y).map(|owner| self.worth[usize::from(owner)].into())
    }

    /// The worth of the best path that starts with this heading. Nearer steps count for a little more.
    #[inline]
    fn gain(&self, view: &View, (x, y): (i32, i32), heading: usize, depth: u32) -> i32 {
        let (_, dx, dy) = STEPS[heading];
        let cell = (x + dx, y + dy);
        let Some(worth) = self.worth_at(view, cell) else { return 0 };
        let mut rest = 0;
        if depth > 1 {
            for next in (0..4).filter(|next| *next != heading ^ 1) {
                rest = rest.max(self.gain(view, cell, next, depth - 1));
            }
        }
        worth * (depth as i32 + 3) + rest
    }

    fn travel(&mut self, view: &View) -> Move {
        let Player { x, y, .. } = view.me;
        let anywhere = || random::below(view.board.width as u32) as i32;
        let is_near = |(to_x, to_y): (i32, i32)| (to_x - x).abs() + (to_y - y).abs() <= DEPTH as i32;
        let goal = self.goal.filter(|goal| !is_near(*goal)).or_else(|| self.flood(view));
        let (to_x, to_y) = *self.goal.insert(goal.unwrap_or_else(|| (anywhere(), anywhere())));
        match ((to_x - x).abs() > (to_y - y).abs(), to_x < x, to_y < y) {
            (true, true, _) => Move::Left,
            (true, false, _) => Move::Right,
            (false, _, true) => Move::Up,
            (false, _, false) => Move::Down,
        }
    }

    /// The nearest cell with any worth. The board has no walls, so the flood's front is a diamond.
    fn flood(&self, view: &View) -> Option<(i32, i32)> {
        let Player { x, y, .. } = view.me;
        let front = |radius: i32| {
            (0..radius).map(move |a| (a, radius - a)).flat_map(|(a, b)| [(a, b), (b, -a), (-a, -b), (-b, a)])
        };
        let offsets = (DEPTH as i32 + 1..FLOOD_RADIUS.min(2 * view.board.width)).flat_map(front);
        offsets.map(|(dx, dy)| (x + dx, y + dy)).find(|cell| self.worth_at(view, *cell) > Some(0))
    }
}

bot!(Search);
