//! How one seat's bot behaved in each frame: its fuel, faults and log.

use arena_game_api::{FaultKind, Fuel};
use arena_play::{FaultReport, SeatDetail, TurnDetail};
use serde::Serialize;
use std::collections::BTreeMap;

/// Shared among the seats, so that a page stays small whatever the bots do.
const LOG_BYTES: usize = 4 << 20;
const STORY_BYTES: usize = 1 << 20;

#[derive(Default, Serialize)]
pub struct Conduct {
    /// By frame: the fuel of its costliest move, or -1 if it made none. Empty without detail.
    spent: Vec<i64>,
    /// By frame: what that move could have spent.
    budget: Vec<i64>,
    /// These are by frame too, but sparse. Of a frame's faults, the first stands for all.
    faults: BTreeMap<usize, FaultKind>,
    stories: BTreeMap<usize, String>,
    log: BTreeMap<usize, String>,
    #[serde(skip)]
    story_bytes: usize,
}

/// The first frame that shows the outcome of `turn`. `turns` holds each frame's last turn.
fn frame_of(turn: u32, turns: &[u32]) -> usize {
    turns.partition_point(|last| *last < turn).max(1).min(turns.len() - 1)
}

impl Conduct {
    /// `story` is only asked for while there is room, of which this is one of `seats` shares.
    pub fn note_fault(&mut self, frame: usize, kind: FaultKind, seats: usize, story: impl FnOnce() -> Option<String>) {
        if *self.faults.entry(frame).or_insert(kind) == kind
            && !self.stories.contains_key(&frame)
            && self.story_bytes < STORY_BYTES / seats
            && let Some(mut story) = story()
        {
            story.truncate(story.floor_char_boundary(STORY_BYTES / seats));
            self.story_bytes += story.len();
            self.stories.insert(frame, story);
        }
    }

    pub fn note_fuel(&mut self, moves: &[TurnDetail], turns: &[u32]) {
        (self.spent, self.budget) = (vec![-1; turns.len()], vec![-1; turns.len()]);
        for TurnDetail { turn, spent, budget, .. } in moves {
            let frame = frame_of(*turn, turns);
            if three_figures(*spent) > self.spent[frame] {
                (self.spent[frame], self.budget[frame]) = (three_figures(*spent), three_figures(*budget));
            }
        }
    }

    /// Replaces the referee's stories with the host's fuller ones, and adds faults that the game never saw.
    pub fn note_reports(&mut self, reports: &[FaultReport], turns: &[u32], seats: usize, with_stories: bool) {
        (self.stories, self.story_bytes) = Default::default();
        for report in reports {
            self.note_fault(frame_of(report.turn, turns), report.kind, seats, || with_stories.then(|| story(report)));
        }
    }

    pub fn note_log(&mut self, detail: &SeatDetail, turns: &[u32], seats: usize) {
        let kept = &detail.log[..detail.log.len().min(LOG_BYTES / seats)];
        // What follows the last move was written when the match was over.
        let ends = detail.turns.iter().map(|made| (made.turn, made.log_end as usize)).chain([(u32::MAX, usize::MAX)]);
        let mut start = 0;
        for (turn, end) in ends {
            let end = end.clamp(start, kept.len());
            if start < end {
                let text = self.log.entry(frame_of(turn, turns)).or_default();
                *text += &String::from_utf8_lossy(&kept[start..end]);
                if end == kept.len() && end < detail.log.len() {
                    *text += "\n[the rest of this log is too long for the page]";
                }
            }
            start = end;
        }
    }
}

fn story(report: &FaultReport) -> String {
    let calls = report.backtrace.iter().map(|function| format!("\n  in {function}"));
    [report.message.clone()].into_iter().chain(calls).collect()
}

/// The viewer shows no more, and the other digits would be most of the page.
fn three_figures(Fuel(fuel): Fuel) -> i64 {
    let unit = 10u64.pow(fuel.max(100).ilog10() - 2);
    i64::try_from(fuel.saturating_add(unit / 2) / unit * unit).unwrap_or(i64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detail(log: &[u8], moves: &[(u32, u64, u32)]) -> SeatDetail {
        let made = |&(turn, spent, log_end)| TurnDetail { turn, spent: Fuel(spent), budget: Fuel(99_999), log_end };
        SeatDetail { turns: moves.iter().map(made).collect(), log: log.into(), ..SeatDetail::default() }
    }

    #[test]
    fn a_frame_gets_its_costliest_move_and_all_of_its_log() {
        let (detail, turns) = (detail(b"abcd", &[(1, 12_345, 1), (2, 7, 2), (5, 0, 3)]), [0, 2, 4, 5]);
        let mut conduct = Conduct::default();
        conduct.note_fuel(&detail.turns, &turns);
        conduct.note_log(&detail, &turns, 2);
        assert_eq!((conduct.spent, conduct.budget), (vec![-1, 12_300, -1, 0], vec![-1, 100_000, -1, 100_000]));
        assert_eq!(conduct.log, [(1, "ab".into()), (3, "cd".into())].into());
    }

    #[test]
    fn a_log_beyond_its_share_is_cut_and_says_so() {
        let mut conduct = Conduct::default();
        conduct.note_log(&detail(&[b'x'; 1 << 20], &[(1, 0, 1 << 20)]), &[0, 1], 64);
        assert!(conduct.log[&1].trim_start_matches('x').contains("too long"));
        assert_eq!(conduct.log[&1].find('\n'), Some(LOG_BYTES / 64));
    }
}
