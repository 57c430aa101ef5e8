//! A panel for each seat, with a bar for each clone's score and, below it, a gauge of how often the clone acts.

use super::piece::{PIECES_PER_SEAT, Piece, STARTING_FREQ};
use arena_game_api::scene::{Align, Colour, name};
use arena_game_api::{Scene, Seat};

const PANEL: (i32, i32) = (420, 310);
const PITCH: i32 = 38;
const BAR_WIDTH: i32 = 30;
const BARS_TOP: i32 = 70;
const BARS_HEIGHT: i32 = 160;
/// With more seats, each clone's figures would be too small to read.
const MOST_SEATS_WITH_FIGURES: usize = 12;

/// The scores that the bars span, in every panel.
struct Axis {
    low: i64,
    high: i64,
}

impl Axis {
    /// The ends are round numbers, so that bars are seen to grow.
    fn spanning(pieces: &[Piece]) -> Axis {
        let (low, high) =
            pieces.iter().fold((0, 0), |(low, high), piece| (piece.score.min(low), piece.score.max(high)));
        let (low, high) = (i64::from(low), i64::from(high));
        let step = ((high - low) as u64 / 4).next_power_of_two().max(8) as i64;
        Axis { low: low.div_euclid(step) * step, high: (high / step + 1) * step }
    }

    fn y(&self, score: i32) -> i32 {
        BARS_TOP + (i64::from(BARS_HEIGHT) * (self.high - i64::from(score)) / (self.high - self.low)) as i32
    }
}

pub fn draw(pieces: &[Piece], seats: usize, seat_of: impl Fn(&Piece) -> Seat) -> Scene {
    let columns = (seats + 2).isqrt();
    let mut scene = Scene::new(PANEL.0 * columns as i32, PANEL.1 * seats.div_ceil(columns) as i32);
    let axis = Axis::spanning(pieces);
    let mut clones = pieces.to_vec();
    clones.sort_by_key(seat_of);
    let top = clones.iter().map(|piece| piece.score).max().unwrap_or(0);
    let mut leaders = Vec::new();

    for (seat, clones) in Seat::all(seats).zip(clones.chunks(PIECES_PER_SEAT)) {
        let (left, y) = (PANEL.0 * (seat.index() % columns) as i32, PANEL.1 * (seat.index() / columns) as i32);
        let leads = clones.iter().any(|piece| piece.score == top);
        leaders.extend(leads.then_some(seat));
        let edge = if leads && top > 0 { Colour::Gold } else { Colour::Faint };
        scene.rect(left + 8, y + 8, PANEL.0 - 16, PANEL.1 - 16).round(12).stroke(edge, 3);
        scene.label(left + 24, y + 34, 24, name(seat)).align(Align::Left).within(PANEL.0 - 48);
        scene.rect(left + 20, y + axis.y(0), PANEL.0 - 40, 1).fill(Colour::Muted);
        for (x, piece) in (left + 24..).step_by(PITCH as usize).zip(clones) {
            draw_clone(&mut scene, (x, y), seat, piece, &axis, seats <= MOST_SEATS_WITH_FIGURES);
        }
        let awake = clones.iter().filter(|piece| piece.freq > 0).count();
        scene.note(seat, format!("{awake} of {PIECES_PER_SEAT} clones can act"));
    }

    scene.caption(match leaders[..] {
        [leader] => format!("{} has the top clone.", name(leader)),
        _ => "Each bar is one clone's score. The highest bar wins.".into(),
    });
    scene.explain(Colour::Good, "Frequency: turns in ten rounds");
    scene.explain(Colour::Bad, "Frozen: no turns");
    scene.explain(Colour::Gold, "In the lead");
    scene
}

fn draw_clone(scene: &mut Scene, (x, y): (i32, i32), seat: Seat, piece: &Piece, axis: &Axis, with_figures: bool) {
    let (zero, end, middle) = (axis.y(0), axis.y(piece.score), x + BAR_WIDTH / 2);
    let (is_frozen, gauge) = (piece.freq <= 0, y + BARS_TOP + BARS_HEIGHT + 22);
    let bar = scene.rect(x, y + zero.min(end), BAR_WIDTH, (zero - end).abs().max(2));
    bar.round(3).fill(seat).opacity(if is_frozen { 45 } else { 100 });
    let filled = if is_frozen { BAR_WIDTH } else { BAR_WIDTH * piece.freq.min(STARTING_FREQ) / STARTING_FREQ };
    scene.rect(x, gauge, filled, 8).round(4).fill(if is_frozen { Colour::Bad } else { Colour::Good });
    if with_figures {
        let size = if piece.score.abs() < 1000 { 15 } else { 12 };
        scene.label(middle, y + zero.min(end) - 10, size, piece.score);
        scene.label(middle, gauge + 24, 13, piece.freq).fill(Colour::Muted);
    }
}
