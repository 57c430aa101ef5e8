//! The board in its owners' colours, with a ring for each living player.

use super::Paint;
use arena_game_api::scene::{Colour, name};
use arena_game_api::{Scene, Seat};

const CELL: i32 = 20;

pub fn draw(game: &Paint) -> Scene {
    let side = CELL * game.size as i32;
    let mut scene = Scene::new(side, side);
    let mut palette = vec![Colour::Ground; game.painters.len() + 1];
    for (seat, painter) in Seat::all(game.painters.len()).zip(&game.painters) {
        palette[usize::from(painter.id)] = seat.into();
        if let Some(round) = painter.eliminated_in {
            scene.note(seat, format!("out in round {round}"));
        }
    }
    scene.grid(CELL, game.size, palette, game.board.iter().copied());

    // On a large board, a ring the size of a cell could not be seen.
    let radius = (CELL / 3).max(side / 140);
    for &seat in &game.living {
        let painter = &game.painters[seat.index()];
        let [x, y] = [painter.x, painter.y].map(|cell| CELL * cell as i32 + CELL / 2);
        scene.circle(x, y, radius).fill(seat).stroke(Colour::Ink, radius / 3).piece(seat.0.into());
    }

    let area = |seat: Seat| game.score(&game.painters[seat.index()]);
    let most = game.living.iter().map(|&seat| area(seat)).max().unwrap_or(0);
    let leaders: Vec<_> = game.living.iter().filter(|&&seat| area(seat) == most).collect();
    let share = 100 * most / game.board.len() as i64;
    scene.caption(match leaders[..] {
        _ if game.rounds_played == 0 => "Each ring is a player, who paints the cell that it stands on.".into(),
        [] => "Everyone is out.".into(),
        [&leader] => format!("{} leads with {share}% of the board.", name(leader)),
        _ => format!("{} players are level with {share}% of the board each.", leaders.len()),
    });
    scene
}
