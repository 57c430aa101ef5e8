//! A match's scenes, taken apart into lists of numbers that change little. `assets/film.js` puts them together again.

use super::catalogue::Catalogue;
use super::track::Track;
use arena_game_api::Scene;
use arena_game_api::scene::{Form, Look, Shape};
use serde::Serialize;
use std::mem::take;

#[derive(Default, Serialize)]
pub struct Pictures {
    /// What is left of scenes without their cells, shapes, caption and notes.
    backdrops: Catalogue<Scene>,
    looks: Catalogue<Look>,
    texts: Catalogue<String>,
    /// The whole picture, and then each seat's if there is fog.
    reels: Vec<Reel>,
    /// The work done so far, in shapes or what costs as much.
    #[serde(skip)]
    pub effort: usize,
}

#[derive(Default, Serialize)]
struct Reel {
    /// The numbers of the backdrop, the caption and each note.
    setting: Track<i64>,
    cells: Track<u8>,
    /// For each shape: its look, x, y, angle, piece (-1 for none) and two measures.
    shapes: Track<i64>,
    /// The last frame's looks with their numbers. Comparing with these saves most look-ups.
    #[serde(skip)]
    recent: Vec<(Look, i64)>,
}

impl Pictures {
    /// Adds the next frame of one reel.
    pub fn push(&mut self, reel: usize, mut scene: Scene) {
        self.reels.resize_with(self.reels.len().max(reel + 1), Reel::default);
        let reel = &mut self.reels[reel];
        let cells = scene.grid.as_mut().map(|grid| take(&mut grid.cells)).unwrap_or_default();
        reel.cells.push(&cells);
        self.effort += scene.shapes.len() + scene.notes.len() + cells.len() / 256;

        let mut numbers = Vec::with_capacity(7 * scene.shapes.len());
        for (index, Shape { x, y, angle, piece, mut look }) in take(&mut scene.shapes).into_iter().enumerate() {
            let [a, b] = take_measures(&mut look.form);
            match reel.recent.get_mut(index) {
                Some((recent, _)) if *recent == look => {}
                Some(recent) => *recent = (look.clone(), self.looks.number(look)),
                None => reel.recent.push((look.clone(), self.looks.number(look))),
            }
            numbers.extend([reel.recent[index].1, x.into(), y.into(), angle.into(), piece.map_or(-1, i64::from)]);
            numbers.extend([a, b].map(i64::from));
        }
        reel.shapes.push(&numbers);

        let texts = [take(&mut scene.caption)].into_iter().chain(take(&mut scene.notes));
        let texts = texts.map(|text| self.texts.number(text));
        reel.setting.push(&[self.backdrops.number(scene)].into_iter().chain(texts).collect::<Vec<_>>());
    }

    /// Roughly its bytes as JSON.
    pub fn size(&self) -> usize {
        let reels = self.reels.iter().map(|reel| reel.setting.size() + reel.cells.size() + reel.shapes.size());
        self.backdrops.size() + self.looks.size() + self.texts.size() + reels.sum::<usize>()
    }
}

/// Takes the numbers out of a form, so that a growing bar or a counter is one look and not thousands.
fn take_measures(form: &mut Form) -> [i32; 2] {
    match form {
        Form::Rect { width, height, .. } => [take(width), take(height)],
        Form::Circle { radius } => [take(radius), 0],
        Form::Path { .. } => [0, 0],
        Form::Label { text, .. } => match text.parse::<i32>() {
            Ok(number) if number.to_string() == *text => {
                text.clear();
                [number, 1]
            }
            _ => [0, 0],
        },
    }
}
